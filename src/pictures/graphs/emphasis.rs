//! What one frame of a graph's picture picks out.

use std::collections::BTreeMap;

use crate::algo::graph::{Graph, Node};
use crate::figure::Colour;

/// Ink is easy to read on a colour of this strength.
const FILL_STRENGTH: f64 = 0.35;

#[derive(Debug, Clone, Default)]
pub struct Emphasis {
    /// Painted as it is, behind the node's name. [`Self::fill_for`] makes a colour pale enough.
    pub fills: BTreeMap<Node, Colour>,
    /// A few letters beside a node, such as its distance so far.
    pub notes: BTreeMap<Node, String>,
    /// By the edge's index, which [`Graph::edge_between`] gives. These edges are also thicker.
    pub edges: BTreeMap<usize, Colour>,
}

impl Emphasis {
    pub const USUAL: Colour = Colour::RED;

    pub fn fill_for(colour: Colour) -> Colour {
        colour.tint(FILL_STRENGTH)
    }

    pub fn add_nodes(&mut self, nodes: &[Node], colour: Colour) {
        self.fills.extend(nodes.iter().map(|&node| (node, Self::fill_for(colour))));
    }

    /// The nodes, and the edges that lead from each to the next.
    pub fn add_path(&mut self, graph: &Graph, nodes: &[Node]) {
        self.add_nodes(nodes, Self::USUAL);
        let edges = nodes.array_windows().filter_map(|&[from, to]| graph.edge_between(from, to));
        self.edges.extend(edges.map(|edge| (edge, Self::USUAL)));
    }

    /// A colour for each group, and for the edges within it.
    pub fn add_groups(&mut self, graph: &Graph, groups: &[Vec<Node>]) {
        let mut group_of = vec![None; graph.node_count()];
        for (group, nodes) in groups.iter().enumerate() {
            self.add_nodes(nodes, Colour::series(group));
            for &node in nodes {
                group_of[node as usize] = Some(group);
            }
        }
        for (edge, &(from, to)) in graph.edges().iter().enumerate() {
            if let Some(group) = group_of[from as usize]
                && group_of[to as usize] == Some(group)
            {
                self.edges.insert(edge, Colour::series(group));
            }
        }
    }
}
