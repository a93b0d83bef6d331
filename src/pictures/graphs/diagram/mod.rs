//! A graph as a textbook draws it: names inside the nodes, and weights beside the edges.
//!
//! Everything is placed once, in pixels, so that any number of frames can differ only in their
//! [`Emphasis`](super::Emphasis).

mod captions;
mod levels;
mod outline;
mod paint;
mod routes;
mod spread;
mod words;

use std::collections::BTreeMap;
use std::rc::Rc;

use captions::Page;
use levels::Levels;
use outline::{Outline, Route};
use routes::Router;
pub(super) use spread::tangles;
pub use words::NoteRoom;
use words::Words;

use super::look::{LARGEST_DIAGRAM, fits};
use super::{Look, Placement};
use crate::algo::graph::{Graph, Node};
use crate::algo::layout::Layout;
use crate::bail;
use crate::support::text::counted;
use crate::support::{Point, Result, stop};

/// While some edge or text has no clear place, the nodes move apart by steps, to at most this many
/// times their distances.
const GREATEST_GROWTH: f64 = 4.3;
const MOST_GROWTHS: usize = 8;
/// A large graph gets fewer tries: as many as this has room for its edges.
const EDGES_FOR_GROWTHS: usize = 1000;

/// What stays the same wherever the nodes are.
struct Subject {
    graph: Rc<Graph>,
    look: Look,
    words: Words,
    /// The pixels to a unit of a free layout, before any growth.
    scale: f64,
    /// Where the x and the y axis of a free layout go.
    axes: [Point; 2],
}

pub struct Diagram {
    subject: Rc<Subject>,
    growth: f64,
    nodes: Vec<Outline>,
    ringed: Vec<usize>,
    routes: Vec<Route>,
    /// The middle of each edge's label.
    labels: Vec<Option<Point>>,
    notes: BTreeMap<Node, Outline>,
    /// How many edges and texts have no clear place.
    faults: usize,
}

impl Diagram {
    /// Lays a graph out and makes its diagram, in the usual look.
    pub fn of(graph: &Rc<Graph>, placement: &Placement, room: &NoteRoom) -> Result<Self> {
        Self::check_size(graph)?;
        Self::new(&placement.layout(graph)?, &Look { is_own_layout: true, ..Look::default() }, room)
    }

    /// Whether a graph is small enough to have a diagram.
    pub fn can_draw(graph: &Graph) -> bool {
        fits(graph, LARGEST_DIAGRAM)
    }

    fn check_size(graph: &Graph) -> Result<()> {
        let size = |(nodes, edges)| [counted(nodes, "node"), counted(edges, "edge")].join(" and ");
        if !Self::can_draw(graph) {
            bail!("the graph has {}, and a textbook picture holds at most {}",
                size((graph.node_count(), graph.edges().len())), size(LARGEST_DIAGRAM);
                "use a smaller graph, or draw this one with #{{style: \"dots\"}}");
        }
        Ok(())
    }

    pub fn new(layout: &Layout, look: &Look, room: &NoteRoom) -> Result<Self> {
        let graph = layout.source().require_graph()?.clone();
        Self::check_size(&graph)?;
        let words = Words::new(&graph, look, room);
        let scale = spread::scale(&graph, layout, &words);
        let has_pins = (0..graph.node_count()).any(|node| layout.is_pinned(node));
        let is_free = look.is_own_layout && !has_pins && layout.tiers().is_none();
        let axes = if is_free {
            spread::orientation(&graph, layout.positions())
        } else {
            spread::AS_IT_IS
        };
        let subject = Rc::new(Subject { graph, look: look.clone(), words, scale, axes });
        let attempt = |growth| Self::place(&subject, layout, layout.positions(), growth, true);
        let mut best = attempt(1.0)?;
        let mut growth = 1.0;
        let tries = (EDGES_FOR_GROWTHS / best.routes.len().max(1)).clamp(1, MOST_GROWTHS);
        for _ in 0..tries {
            if best.faults == 0 {
                break;
            }
            growth *= GREATEST_GROWTH.powf(1.0 / tries as f64);
            let larger = attempt(growth)?;
            if larger.faults < best.faults {
                best = larger;
            }
        }
        Ok(best)
    }

    /// The same diagram at the same scale, while its layout is still on the move.
    pub(super) fn earlier(&self, past: &Layout, positions: &[Point]) -> Result<Self> {
        let moving =
            Self::place(&self.subject, past, positions, self.growth, past.tiers().is_some());
        Ok(Self { faults: 0, ..moving? })
    }

    fn place(
        subject: &Rc<Subject>,
        layout: &Layout,
        positions: &[Point],
        growth: f64,
        detours: bool,
    ) -> Result<Self> {
        let Subject { graph, look, words, scale, axes } = &**subject;
        let on_levels = |tiers| Levels::new(graph, tiers, words, look.direction, growth);
        let levels = layout.tiers().map(on_levels).transpose()?;
        let mut nodes = words.shapes.clone();
        for (node, outline) in nodes.iter_mut().enumerate() {
            let free =
                (axes[0] * positions[node].x + axes[1] * positions[node].y) * (scale * growth);
            outline.centre = levels.as_ref().map_or(free, |levels| levels.centre(node));
        }
        if levels.is_none() {
            spread::push_apart(&mut nodes, layout)?;
        }
        let (routes, blocked) = match look.edges {
            Some(false) => (Vec::new(), 0),
            Some(true) | None => {
                Router::new(graph, &nodes, growth).run(levels.as_ref(), detours)?
            }
        };
        let mut page = Page::new(&nodes, &routes);
        let notes = words.notes.iter().map(|(&node, &area)| (node, page.note(node as usize, area)));
        let notes = notes.collect();
        let labels = words.labels.iter().enumerate();
        let labels =
            stop::collect(labels.map(|(edge, label)| {
                label.as_ref().map(|(_, area)| page.label(edge, *area).centre)
            }))?;
        let faults = blocked + page.faults;
        let is_ringed = |&node: &usize| layout.is_pinned(node) && !look.is_own_layout;
        let ringed = (0..nodes.len()).filter(is_ringed).collect();
        Ok(Self { subject: subject.clone(), growth, nodes, ringed, routes, labels, notes, faults })
    }
}
