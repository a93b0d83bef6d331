//! The user's choices that do not move the nodes.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::algo::graph::{Graph, Node};
use crate::algo::layout::{Layout, Method};
use crate::figure::{Colour, maths};
use crate::support::Point;

/// Groups past this many share a colour, and have no key.
pub(super) const MOST_KEYS: usize = 12;
/// The nodes and the edges of a graph that is drawn as in a textbook without being asked.
const SMALL: (usize, usize) = (30, 60);
/// The most for which that can be asked.
pub(super) const LARGEST_DIAGRAM: (usize, usize) = (400, 1200);

crate::choice! {
    pub enum Manner as "style" {
        Textbook = "textbook",
        Dots = "dots",
    }
}

crate::choice! {
    /// Which way the levels of a tree or of layers follow one another.
    #[derive(Default)]
    pub enum Direction as "direction" {
        #[default]
        Down = "down",
        Up = "up",
        Right = "right",
        Left = "left",
    }
}

impl Direction {
    /// Turns a point of a picture that leads down.
    pub(super) fn turned(self, Point { x, y }: Point) -> Point {
        match self {
            Self::Down => Point::new(x, y),
            Self::Up => Point::new(x, -y),
            Self::Right => Point::new(-y, -x),
            Self::Left => Point::new(y, -x),
        }
    }

    /// A size, as its width along a level and its depth from level to level.
    pub(super) fn along_and_between(self, size: Point) -> (f64, f64) {
        match self {
            Self::Down | Self::Up => (size.x, size.y),
            Self::Right | Self::Left => (size.y, size.x),
        }
    }
}

#[derive(Default, Clone)]
pub struct Look {
    pub manner: Option<Manner>,
    pub labels: Option<bool>,
    pub edges: Option<bool>,
    pub edge_labels: Option<bool>,
    /// What is shown in place of some nodes' names.
    pub names: BTreeMap<Node, String>,
    pub colour: Option<Colour>,
    /// The names of the groups, and each item's place among them.
    pub groups: Option<(Vec<String>, Vec<usize>)>,
    pub direction: Direction,
    /// Whether the layout was made just for this picture. Its pins then get no ring, and if it has
    /// none it may be turned or mirrored.
    pub is_own_layout: bool,
}

pub(super) fn is_small(graph: &Graph) -> bool {
    fits(graph, SMALL)
}

pub(super) fn fits(graph: &Graph, (nodes, edges): (usize, usize)) -> bool {
    graph.node_count() <= nodes && graph.edges().len() <= edges
}

impl Look {
    pub(super) fn manner_for(&self, layout: &Layout) -> Manner {
        let suits_diagram = |graph: &Graph| match layout.method() {
            Method::Layers | Method::Tree => fits(graph, LARGEST_DIAGRAM),
            Method::Stress | Method::Spring => is_small(graph),
            // Its picture is a target.
            Method::Guesser => false,
        };
        let is_textbook = layout.source().graph().is_some_and(|graph| suits_diagram(graph));
        self.manner.unwrap_or(if is_textbook { Manner::Textbook } else { Manner::Dots })
    }

    pub(super) fn caption<'a>(&'a self, graph: &'a Graph, node: Node) -> Cow<'a, str> {
        self.names.get(&node).map_or_else(|| maths::plain(graph.caption(node)), Cow::from)
    }

    pub(super) fn group_of(&self, item: usize) -> Option<usize> {
        self.groups.as_ref().map(|(_, of_item)| of_item[item])
    }

    /// The groups that have a key, with their numbers.
    pub(super) fn keys(&self) -> impl Iterator<Item = (usize, &String)> {
        self.groups.iter().flat_map(|(names, _)| names).enumerate().take(MOST_KEYS)
    }
}
