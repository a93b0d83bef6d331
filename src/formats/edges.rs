//! Edge lists as people save them: an edge a line, with any usual separator, heading or comment.

use std::borrow::Cow;

use super::csv::unquote;
use super::list;
use crate::algo::graph::{Graph, GraphBuilder};
use crate::bail;
use crate::support::text::{counted, shorten};
use crate::support::{Result, stop};

/// The lines that settle the separator and the heading.
const SAMPLE: usize = 200;
const FROM_HEADINGS: &str = "from source src start origin parent node1 nodea id1 fromnode fromnodeid sourceid fromid package module caller user follower";
const TO_HEADINGS: &str = "to target dst dest end destination child node2 nodeb id2 tonode tonodeid targetid toid dependency dependson requires imports callee friend follows";
const SHAPE: &str =
    "write two names a line; if names hold spaces, put a comma or a tab between them";

#[derive(Clone, Copy, PartialEq)]
enum Separator {
    Mark(&'static str),
    Blanks,
    /// A node, a colon, and then all that it leads to, as in a makefile.
    Colon {
        commas: bool,
    },
}

impl Separator {
    const MARKS: [&str; 9] = ["-->", "->", "→", " -- ", "\t", ";", ",", "|", " - "];

    /// The mark that splits the most lines, if it splits about as many as blanks do.
    fn of(lines: &[(usize, &str)]) -> Self {
        let has_colon = |line: &str| {
            split_at_colon(line).is_some_and(|(node, _)| !node.contains(['{', ',', ';', '\t', '>']))
        };
        let listed = || lines.iter().filter(|(_, line)| has_colon(line));
        if 2 * listed().count() > lines.len() {
            return Self::Colon { commas: listed().any(|(_, line)| line.contains(',')) };
        }
        let lines_split = |separator: Self| {
            lines.iter().filter(|(_, line)| separator.splits(without_attributes(line))).count()
        };
        let marks = Self::MARKS.into_iter().rev().map(Self::Mark);
        match marks.map(|mark| (lines_split(mark), mark)).max_by_key(|(count, _)| *count) {
            Some((count, mark)) if count > 0 && 2 * count >= lines_split(Self::Blanks) => mark,
            _ => Self::Blanks,
        }
    }

    fn splits(self, line: &str) -> bool {
        match self {
            Self::Mark(arrow) if self.is_directed() => line.contains(arrow),
            _ => self.fields(line).len() > 1,
        }
    }

    /// For a first look. A faulty line is reported when it is read.
    fn fields(self, line: &str) -> Vec<Cow<'_, str>> {
        let mut fields = Vec::new();
        self.split(line, &mut fields).map_or(Vec::new(), |()| fields)
    }

    /// The fields of a line, trimmed and unquoted, without empty ones at the end.
    fn split<'a>(self, line: &'a str, fields: &mut Vec<Cow<'a, str>>) -> Result<()> {
        if let Self::Colon { commas } = self {
            let (node, others) = split_at_colon(line).unwrap_or((line, ""));
            if commas { Self::Mark(",") } else { Self::Blanks }
                .split(others.trim_matches([' ', '[', ']']), fields)?;
            fields.insert(0, list::trim(node).into());
            return Ok(());
        }
        fields.clear();
        if self.is_arrow() && line.contains("<-") {
            bail!("only arrows to the right can be read"; "write a -> b, and b -> a on another line");
        }
        let line = if self.is_arrow() && !line.contains('"') {
            line.split(" # ").next().unwrap_or(line)
        } else {
            line
        };
        let mut rest =
            Some(if self.is_arrow() { line.trim_end().trim_end_matches(';') } else { line });
        while let Some(text) = rest {
            let text =
                if self == Self::Blanks { text.trim_start() } else { text.trim_start_matches(' ') };
            let (quoted, text) = match text.strip_prefix('"') {
                Some(inside) => match unquote(inside) {
                    Some((field, after)) => (Some(field), after),
                    None => bail!("a quote is never closed"; "close it on the same line"),
                },
                None if self == Self::Blanks
                    && (text.starts_with("# ") || text.starts_with('{')) =>
                {
                    break;
                }
                None => (None, text),
            };
            let cut = match self {
                Self::Mark(mark) if mark.len() == 1 => {
                    text.split_once(char::from(mark.as_bytes()[0]))
                }
                Self::Mark(mark) => text.split_once(mark),
                _ => text.split_once(char::is_whitespace),
            };
            if self.is_arrow() && cut.map_or(text, |(field, _)| field).contains(',') {
                bail!("a comma beside an arrow could part two names, or be part of one"; "write an edge a line, or put the name in quotes");
            }
            rest = cut.map(|(_, after)| after);
            fields.push(
                quoted.unwrap_or_else(|| list::trim(cut.map_or(text, |(field, _)| field)).into()),
            );
        }
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        Ok(())
    }

    fn is_arrow(self) -> bool {
        matches!(self, Self::Mark("-->" | "->" | "→" | " -- "))
    }

    fn is_colon(self) -> bool {
        matches!(self, Self::Colon { .. })
    }

    fn is_directed(self) -> bool {
        self.is_colon() || self.is_arrow() && self != Self::Mark(" -- ")
    }
}

fn split_at_colon(line: &str) -> Option<(&str, &str)> {
    line.split_once(':')
        .filter(|(_, rest)| rest.is_empty() || rest.starts_with(char::is_whitespace))
}

/// networkx ends each line with the edge's attributes, as in `a b {'weight': 2, 'kind': 'road'}`.
fn without_attributes(line: &str) -> &str {
    if line.trim_end().ends_with('}') {
        line.split_once(" {").map_or(line, |(edge, _)| edge)
    } else {
        line
    }
}

fn is_number(field: &str) -> bool {
    field.contains(|c: char| c.is_ascii_digit())
        && field
            .chars()
            .all(|c| c.is_ascii_digit() || matches!(c, '.' | ',' | '-' | '+' | 'e' | 'E'))
        && !field.starts_with(['e', 'E'])
}

fn before_number(field: &str) -> Option<&str> {
    field
        .rsplit_once(char::is_whitespace)
        .filter(|(_, last)| is_number(last))
        .map(|(name, _)| name.trim_end())
}

/// Where the edges are.
struct Table {
    separator: Separator,
    /// The count of lines that are titles and headings.
    skip: usize,
    /// The columns of the two ends, if a heading names them.
    named: Option<(usize, usize)>,
}

impl Table {
    fn of(lines: &[(usize, &str)]) -> Self {
        let separator = Separator::of(lines);
        let rows: Vec<_> = lines.iter().map(|(_, line)| separator.fields(line)).collect();
        let column = |row: &[Cow<str>], headings: &str| {
            let plain = |field: &str| field.to_lowercase().replace([' ', '_', '-'], "");
            row.iter().position(|field| headings.split(' ').any(|heading| heading == plain(field)))
        };
        for (i, row) in rows
            .iter()
            .enumerate()
            .take(10)
            .filter(|_| !separator.is_arrow() && !separator.is_colon())
        {
            let named = column(row, FROM_HEADINGS).zip(column(row, TO_HEADINGS));
            // `start end` may well be an edge: it is a heading only if neither word is also a node.
            let is_node =
                |name: &str| rows.iter().flatten().filter(|field| *field == name).count() > 1;
            if named.is_some_and(|(from, to)| !is_node(&row[from]) && !is_node(&row[to])) {
                return Self { separator, skip: i + 1, named };
            }
        }
        // Words above nothing but numbered edges are a title or a heading.
        let is_numeric = |row: &Vec<Cow<str>>| row.iter().take(2).all(|field| is_number(field));
        let wordy =
            rows.iter().take_while(|row| !row.iter().take(2).any(|field| is_number(field))).count();
        let numeric_below = rows.len() > 2 * wordy && rows[wordy..].iter().all(is_numeric);
        // So is a line that stands apart and is no edge.
        let stands_apart = matches!(lines, [(first, _), (second, _), (third, _), ..] if second - first > 1 && third - second == 1);
        let is_no_edge = || match separator {
            Separator::Colon { .. } => split_at_colon(lines[0].1).is_none(),
            _ => lines[0].1.trim().contains(' ') && rows[0].len() != rows[1].len(),
        };
        let is_unknown = |word: &Cow<str>| {
            !is_number(word) && !rows[1..].iter().flatten().any(|name| name == word)
        };
        let is_title = stands_apart && is_no_edge() && rows[0].iter().all(is_unknown);
        Self {
            separator,
            skip: if numeric_below { wordy } else { usize::from(is_title) },
            named: None,
        }
    }
}

/// The numbered lines that hold something.
fn content(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_remark = |line: &str| {
        line.starts_with(['#', '%'])
            || ["//", "sep=", "```"].iter().any(|mark| line.starts_with(mark))
    };
    let is_blank =
        |line: &str| line.chars().all(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
    (1..)
        .zip(list::lines(text))
        .filter(move |(_, line)| !is_blank(line) && !is_remark(line.trim_start()))
}

/// With `directed` unsaid, the graph is directed if its edges are written with arrows or colons. The edges start below
/// `header_line`, if that is given.
pub fn parse(text: &str, directed: Option<bool>, header_line: Option<usize>) -> Result<Graph> {
    let content = || content(text).skip_while(|&(number, _)| Some(number) < header_line);
    let sample: Vec<_> = content().take(SAMPLE).collect();
    if let Some(line) = header_line.filter(|&line| line > list::lines(text).count()) {
        bail!("there is no line {line}"; "`header_line` counts from 1");
    }
    refuse_other_formats(sample.first().map_or("", |(_, line)| line.trim()))?;
    let mut table = Table::of(&sample);
    if header_line.is_some() {
        table.skip = usize::from(sample.first().map(|(number, _)| *number) == header_line);
    }
    if let Some((number, line)) =
        sample.first().filter(|_| table.skip == 0 && !table.separator.is_colon())
        && matches!(&table.separator.fields(line)[..], [lone] if lone.contains(' '))
        && sample.len() > 1
    {
        bail!("line {number}: `{}` could be a title or a node without edges", shorten(line.trim(), 40);
            "start a title with #, or move a lone node below the first edge");
    }
    // Matrix Market's first line of numbers is the size.
    table.skip += usize::from(text.starts_with("%%MatrixMarket"));
    // `a -> b 3` has a weight, and `Room 1 -> Room 2` has none.
    let has_weights = sample.iter().skip(table.skip).all(|(_, line)| {
        matches!(&table.separator.fields(line)[..], [first, .., last] if before_number(first).is_none() && before_number(last).is_some())
    });
    let mut builder = GraphBuilder::default();
    let mut fields = Vec::new();
    let mut width = None;
    for (number, line) in content().skip(table.skip) {
        stop::check()?;
        let added = table.separator.split(line, &mut fields).and_then(|()| match table.named {
            _ if table.separator.is_arrow() => {
                if let Some(last) = fields.last_mut().filter(|_| has_weights)
                    && let Some(name) = before_number(last)
                {
                    *last = name.to_string().into();
                }
                add_path(&mut builder, &fields)
            }
            _ if table.separator.is_colon() => {
                add_path(&mut builder, &fields[..1])?;
                fields[1..]
                    .iter()
                    .try_for_each(|other| add_path(&mut builder, &[&fields[0], other]))
            }
            Some((from, to)) if fields.len() > 1 => add_path(
                &mut builder,
                &[from, to].map(|column| fields.get(column).map_or("", |field| &**field)),
            ),
            _ => check_width(&fields, table.separator, &mut width)
                .and_then(|()| add_path(&mut builder, &fields[..fields.len().min(2)])),
        });
        added.map_err(|error| error.at(format_args!("line {number}")))?;
    }
    Ok(builder.finish(directed.unwrap_or(table.separator.is_directed())))
}

fn refuse_other_formats(first: &str) -> Result<()> {
    let keyword = first.split([' ', '{', '[']).next().unwrap_or_default().to_lowercase();
    let opens_block =
        matches!(&*keyword, "graph" | "digraph" | "strict") && first.contains(['{', '[']);
    if opens_block || first.starts_with(['<', '{', '[', '*']) {
        bail!("this is not an edge list: it starts with `{}`", shorten(first, 30);
            "export the edges as CSV, two names a line; for JSON or YAML pairs, use graph(read_yaml(path))");
    }
    Ok(())
}

/// Without a heading, only weights may follow the two names: anything else could be part of a name.
fn check_width(fields: &[Cow<str>], separator: Separator, width: &mut Option<usize>) -> Result<()> {
    if let [name] = fields {
        if Separator::MARKS
            .iter()
            .any(|&mark| separator != Separator::Mark(mark) && name.contains(mark))
            || name.contains(' ') && name.split_whitespace().all(is_number)
        {
            bail!("`{}` has another separator than the other lines", shorten(name, 40); "use one separator throughout");
        }
        return Ok(());
    }
    if let Some(extra) = fields.iter().skip(2).find(|field| !is_number(field)) {
        bail!("there are {}, and `{}` is not a weight", counted(fields.len(), "field"), shorten(extra, 30);
            "{SHAPE}. Start a title with #, and head further columns with a line like `source,target,kind`");
    }
    let expected = *width.get_or_insert(fields.len());
    if expected != fields.len() && expected.max(fields.len()) > 3 {
        bail!("there are {}, where earlier lines have {expected}", counted(fields.len(), "field"); "{SHAPE}");
    }
    Ok(())
}

/// Joins each name to the next. One name alone is a node without edges.
fn add_path(builder: &mut GraphBuilder, names: &[impl AsRef<str>]) -> Result<()> {
    let mut previous = None;
    for name in names.iter().map(AsRef::as_ref) {
        if name.is_empty() {
            bail!("one end of the edge has no name"; "{SHAPE}");
        }
        let node = builder.node(name);
        if let Some(from) = previous.replace(node) {
            builder.edge(from, node);
        }
    }
    Ok(())
}
