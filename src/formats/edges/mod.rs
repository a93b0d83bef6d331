//! Edge lists as people save them: an edge a line, with any usual separator, heading or remark.

mod declared;
mod line;
mod weights;

use std::borrow::Cow;

use declared::Declared;
use line::{MARKS, Separator, is_number};

use super::csv::is_missing;
use super::list;
use super::titles::{self, Role};
use crate::algo::graph::{Graph, GraphBuilder};
use crate::bail;
use crate::support::text::{counted, shorten};
use crate::support::{Result, stop};

/// The lines that settle the separator and the heading.
const SAMPLE: usize = 200;
const FROM: &str = "from source src start origin parent node1 nodea id1 fromnode fromnodeid \
    sourceid fromid package module caller user follower";
const TO: &str = "to target dst dest end destination child node2 nodeb id2 tonode tonodeid \
    targetid toid dependency dependson requires imports callee friend follows";
const SHAPE: &str =
    "write two names a line; if names hold spaces, put a comma or a tab between them";

/// What the user says about a file.
#[derive(Default)]
pub struct Dialect {
    pub directed: Option<bool>,
    /// The edges start below this line. With 0 there is no title or heading.
    pub header_line: Option<usize>,
    /// Whether numbers after two names are weights, or else names.
    pub weights: Option<bool>,
}

type Row<'a> = Vec<Cow<'a, str>>;

fn column(row: &Row, headings: &str) -> Option<usize> {
    let plain = |field: &str| field.to_lowercase().replace([' ', '_', '-'], "");
    row.iter().position(|field| headings.split(' ').any(|heading| heading == plain(field)))
}

fn ends(heading: &Row) -> Option<(usize, usize)> {
    column(heading, FROM).zip(column(heading, TO))
}

/// The index of the first row that is no title, and whether that is a heading.
fn start(text: &str, numbers: &[usize], rows: &[Row], by: Separator) -> Result<(usize, bool)> {
    let is_table = by.direction() != Some(true) && !by.is_arrow();
    let is_node = |name: &Cow<str>, i: usize| rows[i + 1..].iter().flatten().any(|n| n == name);
    let is_new = |i: usize| rows[i].iter().all(|name| is_number(name) || !is_node(name, i));
    let is_numeric = |row: &Row| row.iter().take(2).all(|field| is_number(field));
    let is_wordy = |i: usize| !rows[i].iter().take(2).any(|field| is_number(field));
    let above_numbers = |i: usize| rows.len() > 2 * i + 2 && rows[i + 1..].iter().all(is_numeric);
    let is_edge = |row: &Row| row.len() > 1 && (!is_table || row[2..].iter().all(|f| is_number(f)));
    // `start end` and `parent child` may well be edges.
    let is_everyday = |row: &Row| {
        let is_plain = by == Separator::Blanks && column(row, "from source src node1").is_none();
        is_edge(row) && (is_plain || column(row, "start").is_some())
    };
    let heading = (0..rows.len().min(10)).find(|&i| {
        let is_named = is_table && ends(&rows[i]).is_some() && !is_everyday(&rows[i]);
        is_named && is_new(i) || is_wordy(i) && above_numbers(i) && (is_table || rows[i].len() < 2)
    });
    let role = |i: usize| {
        let (row, has_gap) = (&rows[i], titles::has_gap_above(text, numbers, i + 1));
        let is_lone_word = matches!(&row[..], [word] if !word.contains(' '));
        match heading {
            Some(at) if at == i => Role::Heading,
            Some(at) if is_edge(row) && !((has_gap || above_numbers(at)) && is_new(i)) => {
                Role::Twofold
            }
            Some(_) => Role::Odd,
            None if is_table && ends(row).is_some() && is_everyday(row) == is_new(i) => {
                Role::Twofold
            }
            None if is_edge(row) || row.is_empty() || i + 1 == rows.len() => Role::Row,
            None if row.len() == 1 && (is_numeric(row) || !is_new(i)) => Role::Row,
            None if matches!(by, Separator::Colon(_)) => {
                let has_colon = titles::shown(text, numbers[i]).contains(':');
                if has_gap && !has_colon { Role::Odd } else { Role::Row }
            }
            None if is_lone_word && !has_gap => Role::Row,
            None if is_lone_word || !is_new(i) => Role::Twofold,
            None => Role::Odd,
        }
    };
    let cure = |i: usize, start: usize| {
        let line = numbers[if heading == Some(start) { start } else { i }];
        format!(
            "#{{header_line: {line}}} starts below line {line}, and #{{header_line: 0}} \
            reads every line as data; {SHAPE}"
        )
    };
    titles::count(text, numbers, role, cure).map(|at| (at, heading == Some(at)))
}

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
        None => start(text, &numbers, &rows, separator)?,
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
    let named = heading.and_then(ends);
    let has_weights = match dialect.weights {
        Some(has_weights) => has_weights && !matches!(separator, Separator::Colon(_)),
        None if matches!(separator, Separator::Colon(_)) => weights::follow_colons(&rows[first..])?,
        None if separator.is_arrow() || separator == Separator::Mark(" - ") => {
            below(skipped).any(|(_, line)| {
                weights::before_number(line.trim_end_matches([' ', ';'])).is_some()
            }) && weights::follow_arrows(below(skipped).map(|(_, line)| separator.fields(line)))?
        }
        None if named.is_some() || declared.nodes.is_some() => true,
        None => weights::check_columns(&rows[first..rows.len().min(first + SAMPLE)], is_headed)
            .map(|()| true)?,
    };
    let kind = heading.and_then(|row| column(row, "type"));
    let mut reader = Reader {
        separator,
        has_weights,
        named: named.map(|(from, to)| (from, to, rows[at].len())),
        builder: GraphBuilder::default(),
        width: None,
    };
    let (mut fields, mut count, mut directed) = (Vec::new(), 0, declared.directed);
    for (number, line) in below(skipped) {
        stop::check()?;
        let added = separator.split(line, &mut fields).and_then(|()| reader.add(&fields, line));
        added.map_err(|error| error.at(format_args!("line {number}")))?;
        count += 1;
        // Gephi says of each edge whether it is directed.
        let kind = kind.and_then(|column| fields.get(column)).map(|kind| kind.to_lowercase());
        if kind.as_deref() == Some("directed") {
            directed = Some(true);
        } else if kind.as_deref() == Some("undirected") {
            directed.get_or_insert(false);
            reader.builder.mirror_last();
        } else if declared.directed == Some(false) && dialect.directed == Some(true) {
            reader.builder.mirror_last();
        }
    }
    declared.complete(&mut reader.builder, count)?;
    let graph = match dialect.directed.or(separator.direction()).or(directed) {
        Some(directed) => reader.builder.finish(directed),
        None => reader.builder.finish_undecided(),
    };
    if graph.edges().is_empty()
        && let Some(name) = graph.names().find(|name| name.contains(['-', ':', '>', '=', '/']))
    {
        bail!("there are no edges, and `{}` could be one, or a name", shorten(name, 40); "{SHAPE}");
    }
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
                "export the edges as CSV; for JSON or YAML pairs, use graph(read_yaml(path))");
        }
    }
    Ok(())
}

struct Reader {
    separator: Separator,
    has_weights: bool,
    /// The columns of the two ends and the number of all, if a heading names them.
    named: Option<(usize, usize, usize)>,
    width: Option<usize>,
    builder: GraphBuilder,
}

impl Reader {
    fn add(&mut self, fields: &[Cow<str>], line: &str) -> Result<()> {
        let is_line = self.separator.is_arrow() || self.separator == Separator::Mark(" - ");
        let (from, to, known) = self.named.unwrap_or((0, 1, 2));
        match fields {
            [] => {}
            [name] => {
                let is_other = |&mark: &&'static str| self.separator != Separator::Mark(mark);
                if MARKS.iter().filter(|mark| is_other(mark)).any(|mark| name.contains(mark))
                    || name.contains(' ') && name.split_whitespace().all(is_number)
                {
                    bail!("`{}` has another separator than the other lines", shorten(name, 40);
                        "use one separator throughout");
                }
                self.builder.node(name);
            }
            [path @ .., last] if is_line => {
                let is_quoted = line.trim_end_matches([' ', ';']).ends_with('"');
                let last = weights::before_number(last)
                    .filter(|_| self.has_weights && !is_quoted)
                    .unwrap_or(last);
                if !is_quoted && (last.contains(": ") || last.ends_with(']') && last.contains('='))
                {
                    bail!("`{}` could be a name, or a name and a label", shorten(last, 40);
                        "take the label off, or put the name in quotes");
                }
                for pair in path.windows(2) {
                    self.edge(&pair[0], &pair[1])?;
                }
                self.edge(&path[path.len() - 1], last)?;
            }
            [node, others @ ..] if !self.has_weights && self.named.is_none() => {
                for other in others {
                    self.edge(node, other)?;
                }
            }
            _ => {
                // Without a heading, anything but a weight could be part of a name.
                let is_weight = |f: &&Cow<str>| is_number(f) || f.is_empty() || is_missing(f);
                let count = || counted(fields.len(), "field");
                if let Some(extra) = fields.iter().skip(known).find(|field| !is_weight(field)) {
                    bail!("there are {}, and `{}` is not a weight", count(), shorten(extra, 30);
                        "{SHAPE}. Head further columns with a line like `source,target,kind`");
                }
                let width = *self.width.get_or_insert(fields.len());
                if self.named.is_none() && width != fields.len() && width.max(fields.len()) > 3 {
                    bail!("there are {}, where earlier lines have {width}", count(); "{SHAPE}");
                }
                let name = |column: usize| fields.get(column).map_or("", |field| &**field);
                self.edge(name(from), name(to))?;
            }
        }
        Ok(())
    }

    fn edge(&mut self, from: &str, to: &str) -> Result<()> {
        if from.is_empty() || to.is_empty() {
            bail!("one end of the edge has no name"; "{SHAPE}");
        }
        let (from, to) = (self.builder.node(from), self.builder.node(to));
        self.builder.edge(from, to);
        Ok(())
    }
}
