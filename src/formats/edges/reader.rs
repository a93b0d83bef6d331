//! Turns the lines of an edge list into nodes and edges, once its shape is known.

use std::borrow::Cow;

use super::line::{MARKS, Separator, is_number};
use super::weights::{self, Scales, Weights};
use super::{Row, SHAPE, heading, numbers};
use crate::algo::graph::{Graph, GraphBuilder};
use crate::bail;
use crate::figure::maths;
use crate::formats::csv::is_missing;
use crate::support::text::{counted, shorten};
use crate::support::{Error, Result};

/// What may join two names that have no blanks between them.
const JOINERS: [char; 8] = ['-', '–', '—', '>', '<', ':', '=', '/'];

/// What each field of a line is.
pub struct Columns {
    /// The two ends and the number of all the columns, if a heading names the ends.
    named: Option<(usize, usize, usize)>,
    weight: Result<Option<usize>>,
    /// Whether a second number after the names leaves the weight in no doubt.
    is_weight_certain: bool,
    label: Option<usize>,
    /// Gephi says of each edge whether it is directed.
    kind: Option<usize>,
}

impl Columns {
    pub fn plain(said: Option<&Weights>, is_konect: bool) -> Result<Self> {
        if let Some(Weights::Headed(name)) = said {
            bail!("there is no heading, and so no column `{}`", shorten(name, 40);
                "give the heading's line in `header_line`, or use #{{weights: true}}");
        }
        let is_weight_certain = is_konect || said.is_some();
        Ok(Self { named: None, weight: Ok(Some(2)), is_weight_certain, label: None, kind: None })
    }

    pub fn headed(heading: &Row, rows: &[Row], said: Option<&Weights>) -> Result<Self> {
        let ends = heading::ends(heading);
        if ends.is_none() && heading.len() < 3 {
            return Self::plain(said, false);
        }
        Ok(Self {
            named: ends.map(|(from, to)| (from, to, heading.len())),
            weight: weights::column(heading, rows, ends.unwrap_or((0, 1)).into(), said)?,
            is_weight_certain: true,
            label: heading::column(heading, "label"),
            kind: heading::column(heading, "type"),
        })
    }
}

pub struct Reader<'a> {
    pub builder: GraphBuilder,
    separator: Separator,
    has_weights: bool,
    columns: Columns,
    scales: Scales,
    /// The number of fields in the first edge.
    width: Option<usize>,
    /// What the edges say of themselves.
    directed: Option<bool>,
    /// Names that stand alone and could be two, with their lines.
    doubtful: Vec<(usize, String)>,
    /// Working room.
    fields: Row<'a>,
}

impl<'a> Reader<'a> {
    pub fn new(separator: Separator, has_weights: bool, columns: Columns) -> Self {
        let mut builder = GraphBuilder::default();
        if let Err(doubt) = &columns.weight {
            builder.doubt_weights(|| doubt.clone());
        }
        let scales = Scales::new(separator == Separator::Mark(";"));
        let (width, directed, doubtful, fields) = Default::default();
        Self { builder, separator, has_weights, columns, scales, width, directed, doubtful, fields }
    }

    /// Reads the line with this number. Its edge also leads back if it `is_two_way`.
    pub fn add(&mut self, number: usize, line: &'a str, is_two_way: bool) -> Result<()> {
        let mut fields = std::mem::take(&mut self.fields);
        self.separator.split(line, &mut fields)?;
        match &fields[..] {
            [] => {}
            [name] => self.lone(name, number, line)?,
            [walk @ .., last] if self.separator.makes_walks() => {
                self.walk(walk, last, number, line)?
            }
            [node, others @ ..] if !self.has_weights && self.columns.named.is_none() => {
                for other in others {
                    self.edge(node, other)?;
                }
            }
            _ => self.row(&fields, number, line)?,
        }
        let kind = self.columns.kind.and_then(|column| fields.get(column));
        match kind.map(|kind| kind.to_lowercase()).as_deref() {
            Some("directed") => self.directed = Some(true),
            Some("undirected") => {
                self.directed.get_or_insert(false);
                self.builder.mirror_last();
            }
            _ if is_two_way => self.builder.mirror_last(),
            _ => {}
        }
        self.fields = fields;
        Ok(())
    }

    fn lone(&mut self, name: &str, number: usize, line: &str) -> Result<()> {
        let is_other = |&mark: &&'static str| self.separator != Separator::Mark(mark);
        if MARKS.into_iter().filter(is_other).any(|mark| name.contains(mark))
            || name.contains(' ') && name.split_whitespace().all(is_number)
        {
            bail!("`{}` has another separator than the other lines", shorten(name, 40);
                "use one separator throughout");
        }
        let is_marked_as_one = line.contains('"') || line.trim_end().ends_with([':', ',']);
        if name.trim_matches(JOINERS).contains(JOINERS) && !is_marked_as_one {
            self.doubtful.push((number, name.into()));
        }
        self.builder.node(name);
        Ok(())
    }

    fn walk(&mut self, walk: &[Cow<str>], last: &str, number: usize, line: &str) -> Result<()> {
        let is_quoted = line.trim_end_matches([' ', ';']).ends_with('"');
        let weighed = numbers::name_and_number(last).filter(|_| self.has_weights && !is_quoted);
        let last = weighed.map_or(last, |(name, _)| name);
        if !is_quoted && (last.contains(": ") || last.ends_with(']') && last.contains('=')) {
            bail!("`{}` could be a name, or a name and a label", shorten(last, 40);
                "take the label off, or put the name in quotes");
        }
        let heads = walk[1..].iter().map(|name| &**name).chain([last]);
        for (from, to) in walk.iter().zip(heads) {
            self.edge(from, to)?;
            self.scales.weigh(weighed.map(|(_, weight)| weight), number, &mut self.builder);
        }
        Ok(())
    }

    fn row(&mut self, fields: &Row, number: usize, line: &str) -> Result<()> {
        let (from, to, known) = self.columns.named.unwrap_or((0, 1, 2));
        // Without a heading, anything but a weight could be part of a name.
        let is_weight = |f: &&Cow<str>| is_number(f) || f.is_empty() || is_missing(f);
        let count = || counted(fields.len(), "field");
        if let Some(extra) = fields.iter().skip(known).find(|field| !is_weight(field)) {
            bail!("there are {}, and `{}` is not a weight", count(), shorten(extra, 30);
                "{SHAPE}. Head further columns with a line like `source,target,kind`");
        }
        let width = *self.width.get_or_insert(fields.len());
        if self.columns.named.is_none() && width != fields.len() && width.max(fields.len()) > 3 {
            bail!("there are {}, where earlier lines have {width}", count(); "{SHAPE}");
        }
        if fields.len() > 3 && !self.columns.is_weight_certain {
            self.builder.doubt_weights(|| {
                Error::new(format!("line {number} of the file has several numbers after its names"))
                    .hint("give read_graph #{weights: true} if the first of them is the weight")
            });
        }
        let field = |column: usize| fields.get(column).map(|field| &**field);
        self.edge(field(from).unwrap_or_default(), field(to).unwrap_or_default())?;
        if self.separator == Separator::Blanks && line.trim_end().ends_with('}') {
            // To networkx, an edge without a weight has 1.
            if let Some(weight) = weights::in_braces(line.trim_end()) {
                self.scales.weigh(Some(weight), number, &mut self.builder);
            }
        } else if let Ok(Some(column)) = self.columns.weight {
            self.scales.weigh(field(column), number, &mut self.builder);
        }
        let label = self.columns.label.and_then(field).unwrap_or_default();
        self.builder.label_last(&maths::plain(label));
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

    /// The direction is what is `stated`, or else what the edges say, or else what was `declared`.
    pub fn finish(self, stated: Option<bool>, declared: Option<bool>) -> Result<Graph> {
        let graph = match stated.or(self.directed).or(declared) {
            Some(directed) => self.builder.finish(directed),
            None => self.builder.finish_undecided(),
        };
        if !self.doubtful.is_empty() {
            refuse_joined_names(&graph, &self.doubtful)?;
        }
        Ok(graph)
    }
}

/// A lone `b-c` is a name if an edge has it too, or if edges have such names and none has a part
/// of it.
fn refuse_joined_names(graph: &Graph, lone: &[(usize, String)]) -> Result<()> {
    let mut has_edge = vec![false; graph.node_count()];
    for &(from, to) in graph.edges() {
        (has_edge[from as usize], has_edge[to as usize]) = (true, true);
    }
    let is_end = |name: &str| graph.find(name.trim()).is_some_and(|node| has_edge[node as usize]);
    let are_usual = graph.names().any(|name| name.contains(JOINERS) && is_end(name));
    for (line, name) in lone {
        if !is_end(name) && (!are_usual || name.split(JOINERS).any(is_end)) {
            let lack = if graph.edges().is_empty() { "there are no edges, and " } else { "" };
            bail!("line {line}: {lack}`{}` could be an edge, or one name", shorten(name, 40);
                "for an edge, part the names by a blank or as on the other lines; \
                put one name in quotes");
        }
    }
    Ok(())
}
