//! Named nodes and the edges between them.

mod adjacency;
mod builder;

use std::cell::OnceCell;
use std::collections::BTreeMap;

pub use adjacency::{Adjacency, Lengths};
pub use builder::GraphBuilder;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::bail;
use crate::support::text::{abridged, composed, shorten};
use crate::support::{Error, Result};

/// A node's place in the order of first appearance.
pub type Node = u32;

type Names = IndexSet<Box<str>, FxBuildHasher>;

#[derive(Debug, Clone)]
pub struct Graph {
    names: Names,
    numbered: bool,
    directed: bool,
    undecided: bool,
    edges: Vec<(Node, Node)>,
    adjacency: Adjacency,
    details: Details,
    lookups: Lookups,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Side {
    Left,
    Right,
}

/// What only some graphs have. An edge is known by its index.
#[derive(Debug, Clone, Default)]
struct Details {
    /// Empty if no edge has one.
    weights: Vec<Option<f64>>,
    /// Why the weights cannot be trusted.
    doubt: Option<Error>,
    labels: BTreeMap<usize, String>,
    captions: FxHashMap<Node, String>,
    /// Where a node's only child stands.
    sides: FxHashMap<Node, Side>,
}

/// Each is made on its first use.
#[derive(Debug, Clone, Default)]
struct Lookups {
    edges: OnceCell<FxHashMap<(Node, Node), u32>>,
    has_whole_weights: OnceCell<bool>,
    negative_edge: OnceCell<Option<usize>>,
    forwards: OnceCell<Lengths>,
    backwards: OnceCell<Lengths>,
}

/// The same pair for both ways of writing an edge that has no direction.
fn canonical((from, to): (Node, Node), directed: bool) -> (Node, Node) {
    if directed || from <= to { (from, to) } else { (to, from) }
}

impl Graph {
    pub fn node_count(&self) -> usize {
        self.names.len()
    }

    pub fn name(&self, node: Node) -> &str {
        &self.names[node as usize]
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.names.iter().map(|name| &**name)
    }

    pub fn find(&self, name: &str) -> Option<Node> {
        self.names.get_index_of(&*composed(name)).map(|node| node as Node)
    }

    /// Whether every name was given as an integer, and so should be handed back as one.
    pub fn is_numbered(&self) -> bool {
        self.numbered
    }

    pub fn is_directed(&self) -> bool {
        self.directed
    }

    /// For a question whose answer depends on which way the edges lead.
    pub fn require_direction(&self) -> Result<()> {
        if self.undecided {
            bail!("the graph's file does not say whether its edges lead one way or both";
                "give read_graph #{{directed: true}} for one way, or #{{directed: false}}");
        }
        Ok(())
    }

    /// Each edge once, in order of first appearance.
    pub fn edges(&self) -> &[(Node, Node)] {
        &self.edges
    }

    /// Where each node leads: along the arrows, or both ways if there are none.
    pub fn adjacency(&self) -> &Adjacency {
        &self.adjacency
    }

    /// The index of the edge that leads from one node to another.
    pub fn edge_between(&self, from: Node, to: Node) -> Option<usize> {
        let index = self.lookups.edges.get_or_init(|| {
            self.edges.iter().map(|&edge| canonical(edge, self.directed)).zip(0..).collect()
        });
        index.get(&canonical((from, to), self.directed)).map(|&edge| edge as usize)
    }

    /// Nodes with their edges between them, as in `a -> b -> c`. A long walk loses its middle.
    pub fn written(&self, walk: &[Node]) -> String {
        const MOST_NODES: usize = 12;
        let names = abridged(walk.len(), MOST_NODES, |i| shorten(self.name(walk[i]), 40));
        names.join(if self.directed { " -> " } else { " -- " })
    }

    pub fn written_edge(&self, edge: usize) -> String {
        self.written(&<[Node; 2]>::from(self.edges[edge]))
    }

    pub fn is_weighted(&self) -> bool {
        !self.details.weights.is_empty() || self.details.doubt.is_some()
    }

    /// For a question whose answer depends on the weights.
    pub fn require_weights(&self) -> Result<()> {
        self.details.doubt.clone().map_or(Ok(()), Err)
    }

    pub fn given_weight(&self, edge: usize) -> Option<f64> {
        self.details.weights.get(edge).copied().flatten()
    }

    /// An edge that was given no weight has 1.
    pub fn weight(&self, edge: usize) -> f64 {
        self.given_weight(edge).unwrap_or(1.0)
    }

    pub fn has_whole_weights(&self) -> bool {
        let weights = self.details.weights.iter().flatten();
        *self.lookups.has_whole_weights.get_or_init(|| weights.clone().all(|w| w.fract() == 0.0))
    }

    pub fn negative_edge(&self) -> Option<usize> {
        let is_negative = |weight: &Option<f64>| weight.is_some_and(|weight| weight < 0.0);
        *self
            .lookups
            .negative_edge
            .get_or_init(|| self.details.weights.iter().position(is_negative))
    }

    pub fn label(&self, edge: usize) -> Option<&str> {
        self.details.labels.get(&edge).map(String::as_str)
    }

    /// What a picture calls a node.
    pub fn caption(&self, node: Node) -> &str {
        self.details.captions.get(&node).map_or(self.name(node), String::as_str)
    }

    pub fn side_of_only_child(&self, parent: Node) -> Option<Side> {
        self.details.sides.get(&parent).copied()
    }

    /// The adjacency, with the weights.
    pub fn forwards(&self) -> &Lengths {
        self.lookups.forwards.get_or_init(|| self.lengths(true, !self.directed, |weight| weight))
    }

    /// The same against the arrows.
    pub fn backwards(&self) -> &Lengths {
        if !self.directed {
            return self.forwards();
        }
        self.lookups.backwards.get_or_init(|| self.lengths(false, true, |weight| weight))
    }

    /// The edges taken `along` their arrows, `against` them or both, each as long as `length` makes
    /// its weight.
    pub fn lengths(&self, along: bool, against: bool, length: fn(f64) -> f64) -> Lengths {
        let edges = self.edges.iter().enumerate();
        let arcs = edges.map(move |(edge, &(from, to))| (from, (to, length(self.weight(edge)))));
        let back = arcs.clone().filter(|_| against).map(|(from, (to, long))| (to, (from, long)));
        Lengths::new(self.node_count(), arcs.filter(|_| along).chain(back))
    }

    /// The same graph, whose names are handed back as strings even if they are numbers.
    pub fn with_text_names(&self) -> Self {
        Self { numbered: false, ..self.clone() }
    }

    /// All the nodes of a directed graph, and only the edges with these indices.
    pub fn with_arrows(&self, kept: &[usize]) -> Self {
        let edges: Vec<_> = kept.iter().map(|&edge| self.edges[edge]).collect();
        let labels = kept.iter().enumerate();
        let details = Details {
            weights: kept.iter().filter_map(|&i| self.details.weights.get(i).copied()).collect(),
            labels: labels.filter_map(|(i, &edge)| Some((i, self.label(edge)?.into()))).collect(),
            doubt: self.details.doubt.clone(),
            captions: self.details.captions.clone(),
            sides: self.details.sides.clone(),
        };
        Self {
            names: self.names.clone(),
            adjacency: Adjacency::new(self.node_count(), edges.iter().copied()),
            edges,
            details,
            lookups: Lookups::default(),
            ..*self
        }
    }
}
