//! What a table is made from: a graph's nodes or a railway's points.

use std::rc::Rc;

use super::railway::RailLayout;
use crate::algo::graph::{Adjacency, Graph, Node};
use crate::support::{Result, stop};
use crate::values::nodes::{node_named, node_value};
use crate::values::prelude::*;

pub enum Network {
    Graph(Rc<Graph>),
    Railway(Rc<RailLayout>),
}

impl FromValue for Network {
    fn from_value(value: &Dynamic) -> Result<Self> {
        if let Ok(graph) = Rc::<Graph>::from_value(value) {
            graph.require_direction()?;
            return Ok(Self::Graph(graph));
        }
        Rc::from_value(value).map(Self::Railway).map_err(|_| {
            expected("a graph or a railway", value)
                .hint("make one with digraph(edges) or railway(text)")
        })
    }
}

impl Network {
    pub fn adjacency(&self) -> &Adjacency {
        match self {
            Self::Graph(graph) => graph.adjacency(),
            Self::Railway(layout) => layout.railway.moves(),
        }
    }

    pub fn size(&self) -> usize {
        self.adjacency().node_count()
    }

    pub fn name(&self, node: Node) -> String {
        match self {
            Self::Graph(graph) => graph.name(node).into(),
            Self::Railway(layout) => layout.railway.name(node),
        }
    }

    pub fn find(&self, name: &Dynamic) -> Result<Node> {
        match self {
            Self::Graph(graph) => node_named(graph, name),
            Self::Railway(layout) => layout.point(name),
        }
    }

    pub fn value(&self, node: Node) -> Dynamic {
        match self {
            Self::Graph(graph) => node_value(graph, node),
            Self::Railway(_) => self.name(node).into(),
        }
    }

    pub fn values(&self, nodes: impl IntoIterator<Item = Node>) -> Result<Array> {
        stop::collect(nodes.into_iter().map(|node| self.value(node)))
    }

    /// The table as text, cut in the middle when it is large.
    pub fn grid(&self, cell: impl Fn(Node, Node) -> String) -> String {
        let name = |node: usize| self.name(node as Node);
        let size = self.size();
        crate::values::display::grid((size, size), (24, 24), name, name, |row, col| {
            cell(row as Node, col as Node)
        })
    }
}
