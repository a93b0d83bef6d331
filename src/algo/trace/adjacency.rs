//! Recognising a graph among a function's arguments.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Value;
use crate::algo::graph::{Graph, GraphBuilder, Node};

/// Plain data that is larger than this is not looked through.
const MOST_NODES: usize = 400;

impl Value {
    /// The name of the node that this could be.
    pub fn as_name(&self) -> Option<String> {
        matches!(self, Self::Int(_) | Self::Letter(_) | Self::Text(_)).then(|| match self {
            Self::Text(text) => text.to_string(),
            Self::Letter(letter) => letter.to_string(),
            number => number.written(usize::from(u8::MAX)),
        })
    }

    pub fn as_node(&self, graph: &Graph) -> Option<Node> {
        graph.find(&self.as_name()?)
    }

    /// A built-in graph, or the lists of neighbours that people keep in a map or an array.
    pub fn as_graph(&self) -> Option<Rc<Graph>> {
        let lists: Vec<(String, &Self)> = match self {
            Self::Other(other) => return other.graph.clone(),
            _ if self.length()? > MOST_NODES => return None,
            Self::Map(entries) => {
                entries.iter().map(|(key, list)| (key.to_string(), list)).collect()
            }
            // Rows of one length are more likely a table.
            Self::List(rows) if rows.iter().any(|row| row.length() != rows[0].length()) => {
                rows.iter().enumerate().map(|(index, row)| (index.to_string(), row)).collect()
            }
            _ => return None,
        };
        let mut builder = GraphBuilder::default();
        let nodes: BTreeMap<&str, Node> =
            lists.iter().map(|(name, _)| (&**name, builder.node(name))).collect();
        let mut arrows = BTreeMap::new();
        for (from, list) in &lists {
            for (to, weight) in neighbours(list)? {
                arrows.insert((nodes[&**from], *nodes.get(&*to)?), weight);
            }
        }
        let is_mirrored = |(&(from, to), weight)| arrows.get(&(to, from)) == Some(weight);
        let is_directed = !arrows.iter().all(is_mirrored);
        for (&(from, to), &weight) in &arrows {
            builder.edge(from, to);
            if let Some(weight) = weight {
                builder.weigh_last(weight);
            }
        }
        (!arrows.is_empty()).then(|| Rc::new(builder.finish(is_directed)))
    }
}

/// From `[name, …]`, `[[name, weight], …]` or `#{name: weight, …}`.
fn neighbours(list: &Value) -> Option<Vec<(String, Option<f64>)>> {
    let weight = |value: &Value| value.as_number().filter(|weight| weight.is_finite());
    let neighbour = |item: &Value| match item {
        Value::List(pair) if pair.len() == 2 => Some((pair[0].as_name()?, Some(weight(&pair[1])?))),
        name => Some((name.as_name()?, None)),
    };
    match list {
        Value::List(items) if items.len() <= MOST_NODES => items.iter().map(neighbour).collect(),
        Value::Map(entries) if entries.len() <= MOST_NODES => entries
            .iter()
            .map(|(name, value)| Some((name.to_string(), Some(weight(value)?))))
            .collect(),
        _ => None,
    }
}
