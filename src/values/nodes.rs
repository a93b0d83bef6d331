//! The nodes of a graph, as scripts name them.

use super::prelude::*;
use crate::algo::graph::{Graph, Node};
use crate::support::{Result, choice};

pub const NAME: &str = "a node's name, which is a string or an integer";

/// The node that a script names.
pub fn node_named(graph: &Graph, name: &Dynamic) -> Result<Node> {
    let number = name.as_int().map(|number| number.to_string().into());
    let name = number.or_else(|_| Text::from_value(name).map_err(|_| expected(NAME, name)))?;
    graph.find(&name).ok_or_else(|| choice::unknown("node", &name, graph.names()))
}

/// A node's name as the script gave it.
pub fn node_value(graph: &Graph, node: Node) -> Dynamic {
    let name = graph.name(node);
    name.parse::<i64>()
        .ok()
        .filter(|_| graph.is_numbered())
        .map_or_else(|| name.into(), Dynamic::from)
}
