//! Reads the option `highlight`, which takes what the graph functions return.

use std::rc::Rc;

use super::paths::ShortestPath;
use crate::algo::graph::{Graph, Node};
use crate::pictures::graphs::Emphasis;
use crate::support::Result;
use crate::support::text::shorten;
use crate::values::nodes::{edge_between, node_named, node_value};
use crate::values::prelude::*;

const PARTS: [&str; 4] = ["nodes", "edges", "path", "components"];

pub fn highlighted(graph: &Graph, value: &Dynamic) -> Result<Emphasis> {
    let mut picker = Picker { graph, emphasis: Emphasis::default() };
    if let Ok(map) = Map::from_value(value) {
        picker.stated(map)?;
    } else if let Ok(path) = Rc::<ShortestPath>::from_value(value) {
        picker.path(&picker.nodes_of(&path.graph, &path.nodes)?)?;
    } else if let Ok(other) = Rc::<Graph>::from_value(value) {
        let pair = |&(from, to): &(Node, Node)| picker.nodes_of(&other, &[from, to]);
        picker.edges(&other.edges().iter().map(pair).collect::<Result<Vec<_>>>()?)?;
    } else if List::find(value).is_some_and(|list| list.first().and_then(List::find).is_some()) {
        picker.edges_or_components(&picker.lists(value)?)?;
    } else {
        picker.nodes_or_path(&picker.nodes(value)?);
    }
    Ok(picker.emphasis)
}

struct Picker<'a> {
    graph: &'a Graph,
    emphasis: Emphasis,
}

impl Picker<'_> {
    /// An array of names, or one name.
    fn nodes(&self, value: &Dynamic) -> Result<Vec<Node>> {
        match List::find(value) {
            Some(names) => names.iter().map(|name| node_named(self.graph, name)).collect(),
            None => Ok(vec![node_named(self.graph, value)?]),
        }
    }

    fn lists(&self, value: &Dynamic) -> Result<Vec<Vec<Node>>> {
        List::of(value)?.iter().map(|list| self.nodes(list)).collect()
    }

    /// The nodes here that have the names of some in another graph.
    fn nodes_of(&self, other: &Graph, nodes: &[Node]) -> Result<Vec<Node>> {
        nodes.iter().map(|&node| node_named(self.graph, &node_value(other, node))).collect()
    }

    fn stated(&mut self, map: Map) -> Result<()> {
        if let Some(key) = map.keys().find(|key| !PARTS.contains(&key.as_str())) {
            bail!("`{}` is not one of {}", shorten(key, 40), PARTS.join(", ");
                "to write a value beside each node, give the map as the option `notes`");
        }
        let part = |name: &str| map.get(name).filter(|value| !value.is_unit());
        if let Some(groups) = part("components") {
            self.emphasis.add_groups(self.graph, &self.lists(groups)?);
        }
        if let Some(nodes) = part("nodes") {
            self.emphasis.add_nodes(&self.nodes(nodes)?, Emphasis::USUAL);
        }
        if let Some(edges) = part("edges") {
            self.edges(&self.lists(edges)?)?;
        }
        part("path").map_or(Ok(()), |path| self.path(&self.nodes(path)?))
    }

    fn path(&mut self, nodes: &[Node]) -> Result<()> {
        for &[from, to] in nodes.array_windows() {
            edge_between(self.graph, from, to)?;
        }
        self.emphasis.add_path(self.graph, nodes);
        Ok(())
    }

    fn edges(&mut self, pairs: &[Vec<Node>]) -> Result<()> {
        for pair in pairs {
            let &[from, to] = &pair[..] else {
                bail!("an edge has two ends, not {}", pair.len();
                    "write each edge as [from, to], and groups as #{{components: [...]}}");
            };
            self.emphasis.edges.insert(edge_between(self.graph, from, to)?, Emphasis::USUAL);
        }
        Ok(())
    }

    fn nodes_or_path(&mut self, nodes: &[Node]) {
        if nodes.array_windows().all(|&[from, to]| self.graph.edge_between(from, to).is_some()) {
            self.emphasis.add_path(self.graph, nodes);
        } else {
            self.emphasis.add_nodes(nodes, Emphasis::USUAL);
        }
    }

    /// Pairs are edges, unless they hold every node once, as components do.
    fn edges_or_components(&mut self, lists: &[Vec<Node>]) -> Result<()> {
        let mut named = lists.concat();
        named.sort_unstable();
        let is_partition = named.into_iter().eq(0..self.graph.node_count() as Node);
        if !is_partition && lists.iter().all(|list| list.len() == 2) {
            return self.edges(lists);
        }
        self.emphasis.add_groups(self.graph, lists);
        Ok(())
    }
}
