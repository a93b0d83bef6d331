//! Edge lists as people save them: an edge a line, with any usual separator, heading or remark.

mod declared;
mod heading;
mod line;
mod numbers;
mod reader;
mod weights;

use std::borrow::Cow;

use declared::Declared;
use line::Separator;
use reader::{Columns, Reader};
pub use weights::Weights;

use super::{list, titles};
use crate::algo::graph::Graph;
use crate::bail;
use crate::support::text::shorten;
use crate::support::{Result, stop};

/// The lines that settle the separator and the heading.
const SAMPLE: usize = 200;
const SHAPE: &str =
    "write two names a line; if names hold spaces, put a comma or a tab between them";

/// What the user says about a file.
#[derive(Default)]
pub struct Dialect {
    pub directed: Option<bool>,
    /// The edges start below this line. With 0 there is no title or heading.
    pub header_line: Option<usize>,
    pub weights: Option<Weights>,
}

type Row<'a> = Vec<Cow<'a, str>>;

fn is_remark(line: &str) -> bool {
    line.starts_with(['#', '%']) || ["//", "sep=", "```"].iter().any(|mark| line.starts_with(mark))
}

pub fn parse(text: &str, dialect: &Dialect) -> Result<Graph> {
    let (fence, text) = titles::fenced(text);
    let below = |skipped: usize| {
        let lines = (1..).zip(list::lines(text)).skip(skipped);
        lines.filter(|(_, line)| !titles::is_blank(line) && !is_remark(line.trim_start()))
    };
    if let Some(line) = dialect.header_line.filter(|&line| line > list::lines(text).count()) {
        bail!("there is no line {line}"; "`header_line` counts from 1");
    }
    let top = dialect.header_line.map_or(fence, |line| line.saturating_sub(1));
    let (numbers, lines): (Vec<usize>, Vec<_>) = below(top).take(SAMPLE + 10).unzip();
    refuse_other_formats(&lines)?;
    let separator = Separator::of(&lines, below(top).map(|(_, line)| line));
    let rows: Vec<Row> = lines.iter().map(|line| separator.fields(line)).collect();
    let is_matrix_market =
        text.trim_start().get(..14).is_some_and(|s| s.eq_ignore_ascii_case("%%MatrixMarket"));
    let (at, is_headed) = match dialect.header_line {
        _ if is_matrix_market => (0, !rows.is_empty()),
        Some(line) => (0, numbers.first() == Some(&line)),
        None => heading::start(text, &numbers, &rows, separator)?,
    };
    let (heading, first) = (rows.get(at).filter(|_| is_headed), at + usize::from(is_headed));
    let skipped = numbers.get(first).map_or(usize::MAX, |line| line - 1);
    let mut declared = Declared::in_remarks(
        list::lines(text)
            .take(skipped)
            .filter(|line| !is_headed || !std::ptr::eq(*line, lines[at])),
    );
    if is_matrix_market && is_headed {
        declared
            .read_matrix_size(lines[0])
            .map_err(|e| e.at(format_args!("line {}", numbers[0])))?;
    }
    let sample = &rows[first..rows.len().min(first + SAMPLE)];
    let named = heading.and_then(heading::ends);
    let has_weights = match &dialect.weights {
        Some(said) => *said != Weights::Absent && !matches!(separator, Separator::Colon(_)),
        None if matches!(separator, Separator::Colon(_)) => numbers::follow_colons(sample)?,
        None if separator.makes_walks() => {
            let lines = || below(skipped).map(|(_, line)| line);
            lines()
                .any(|line| numbers::name_and_number(line.trim_end_matches([' ', ';'])).is_some())
                && numbers::follow_arrows(lines().map(|line| separator.fields(line)))?
        }
        None if named.is_some() || declared.nodes.is_some() => true,
        None => numbers::check_columns(sample, is_headed).map(|()| true)?,
    };
    let columns = match heading.filter(|_| !is_matrix_market) {
        Some(heading) => Columns::headed(heading, sample, dialect.weights.as_ref())?,
        None => Columns::plain(dialect.weights.as_ref(), declared.is_konect)?,
    };
    let mut reader = Reader::new(separator, has_weights, columns);
    let is_two_way = declared.directed == Some(false) && dialect.directed == Some(true);
    let mut count = 0;
    for (number, line) in below(skipped) {
        stop::check()?;
        reader.add(number, line, is_two_way).map_err(|e| e.at(format_args!("line {number}")))?;
        count += 1;
    }
    declared.complete(&mut reader.builder, count)?;
    let graph = reader.finish(dialect.directed.or(separator.direction()), declared.directed)?;
    if graph.names().any(is_remark) {
        for (number, line) in (1..).zip(list::lines(text)).filter(|(_, line)| is_remark(line)) {
            if separator.fields(line).first().is_some_and(|name| graph.find(name).is_some()) {
                bail!("line {number} could be a remark, or an edge";
                    "put its first name in quotes");
            }
        }
    }
    Ok(graph)
}

fn refuse_other_formats(lines: &[&str]) -> Result<()> {
    for (i, line) in lines.iter().map(|line| line.trim()).enumerate().take(4) {
        let keyword = line.split([' ', '{', '[']).next().unwrap_or_default().to_lowercase();
        let is_keyword = matches!(&*keyword, "graph" | "digraph" | "strict");
        if (is_keyword || line.len() == 1) && line.contains(['{', '['])
            || i == 0 && line.starts_with(['<', '{', '[', '*'])
        {
            bail!("this is not an edge list: it starts with `{}`", shorten(lines[0], 30);
                "export the edges as CSV or DOT; \
                for JSON or YAML pairs, use graph(read_yaml(path))");
        }
    }
    Ok(())
}
