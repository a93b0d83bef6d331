//! The texts of a diagram, and the room that each takes.

use std::collections::BTreeMap;

use super::outline::Outline;
use crate::algo::graph::{Graph, Node};
use crate::figure::{Metrics, Style, abbreviated};
use crate::pictures::graphs::{Emphasis, Look};
use crate::support::Point;
use crate::support::text::brief;

pub const NAME: Style = Style::PLAIN.text_size(15.0);
pub const LABEL: Style = Style::PLAIN.text_size(13.0);
pub const NOTE: Style = Style { bold: true, ..LABEL };

/// Longer texts are cut, and so are those of more lines.
const MOST_COLUMNS: usize = 40;
const MOST_NOTE_COLUMNS: usize = 24;
const MOST_LINES: usize = 8;
/// In pixels, as are the rest.
const RADIUS: f64 = 17.0;
/// If circles of this radius can hold every name, all the nodes are circles of one size.
const LARGEST_CIRCLE: f64 = 25.0;
/// Between a name and the side of its circle, or the end of its capsule.
const CIRCLE_PADDING: f64 = 7.0;
const CAPSULE_PADDING: f64 = 11.0;

/// The room that each node needs for its notes, over all the frames that will be drawn.
#[derive(Default)]
pub struct NoteRoom(BTreeMap<Node, Point>);

impl NoteRoom {
    /// Room for the notes of one frame.
    pub fn of(emphasis: &Emphasis) -> Self {
        let mut room = Self::default();
        for (&node, note) in &emphasis.notes {
            room.fit(node, note);
        }
        room
    }

    pub fn fit(&mut self, node: Node, note: &str) {
        if !note.is_empty() {
            let size = Metrics::Font.size(&cut_note(note), &NOTE);
            let known = self.0.entry(node).or_insert(size);
            known.x = known.x.max(size.x);
        }
    }
}

pub fn cut_note(note: &str) -> String {
    abbreviated(note, MOST_NOTE_COLUMNS)
}

pub struct Words {
    pub names: Vec<String>,
    /// Each centred on the origin, as are the boxes below.
    pub shapes: Vec<Outline>,
    /// For each edge.
    pub labels: Vec<Option<(String, Outline)>>,
    pub notes: BTreeMap<Node, Outline>,
}

impl Words {
    pub fn new(graph: &Graph, look: &Look, room: &NoteRoom) -> Self {
        let is_named = look.labels != Some(false);
        let name = |node| if is_named { cut(&look.caption(graph, node)) } else { String::new() };
        let names: Vec<String> = (0..graph.node_count() as Node).map(name).collect();
        let sizes: Vec<Point> = names.iter().map(|name| Metrics::Font.size(name, &NAME)).collect();
        let line = Metrics::Font.line_height(&NAME);
        let to_hold = |size: &Point| size.x / 2.0 + CIRCLE_PADDING + (size.y - line).max(0.0);
        let circle = sizes.iter().map(to_hold).fold(RADIUS, f64::max);
        let shape = |size: &Point| {
            if circle <= LARGEST_CIRCLE {
                return Outline::plain(Point::ZERO).grown(circle);
            }
            let core = Point::new(size.x + 2.0 * (CAPSULE_PADDING - RADIUS), size.y - line);
            Outline::plain(Point::new(core.x.max(0.0), core.y.max(0.0))).grown(RADIUS)
        };
        let is_labelled = look.edges != Some(false) && look.edge_labels != Some(false);
        let label = |edge: usize| {
            let text = cut(&edge_text(graph, edge).filter(|_| is_labelled)?);
            let size = Metrics::Font.size(&text, &LABEL);
            Some((text, Outline::plain(size)))
        };
        Self {
            shapes: sizes.iter().map(shape).collect(),
            names,
            labels: (0..graph.edges().len()).map(label).collect(),
            notes: room.0.iter().map(|(&node, &size)| (node, Outline::plain(size))).collect(),
        }
    }
}

fn cut(text: &str) -> String {
    let mut lines: Vec<String> =
        text.lines().take(MOST_LINES + 1).map(|line| abbreviated(line, MOST_COLUMNS)).collect();
    if let Some(extra) = lines.get_mut(MOST_LINES) {
        *extra = "…".into();
    }
    lines.join("\n")
}

fn edge_text(graph: &Graph, edge: usize) -> Option<String> {
    let weight = graph.given_weight(edge).filter(|_| graph.require_weights().is_ok());
    match (graph.label(edge), weight) {
        (Some(label), Some(weight)) if label.trim().parse() != Ok(weight) => {
            Some(format!("{label}: {}", brief(weight)))
        }
        (Some(label), _) => Some(label.into()),
        (None, weight) => weight.map(brief),
    }
}
