use std::rc::Rc;

use super::drawing::{emphasis, laid_out};
use crate::algo::graph::{Graph, Node};
use crate::algo::reach::{reduction, shortest};
use crate::figure::{Figure, Steps};
use crate::pictures::graphs::{NoteRoom, Picture};
use crate::support::text::brief;
use crate::support::{Result, stop};
use crate::values::nodes::{node_named, node_value, weight_value};
use crate::values::prelude::*;

pub const TOPIC: Topic =
    Topic { title: "Paths in graphs", functions: FUNCTIONS, kinds: &[Kind::of::<ShortestPath>()] };

pub(super) struct ShortestPath {
    pub graph: Rc<Graph>,
    pub nodes: Vec<Node>,
}

impl ShortestPath {
    /// How far along the path each of its nodes is.
    fn distances(&self) -> Vec<f64> {
        let mut distances = vec![0.0];
        for (i, &[from, to]) in self.nodes.array_windows().enumerate() {
            let arcs = self.graph.forwards().of(from).iter();
            let arc = arcs.copied().find(|&(next, _)| next == to);
            distances.push(distances[i] + arc.map_or(0.0, |(_, weight)| weight));
        }
        distances
    }

    fn length(&self) -> Dynamic {
        weight_value(&self.graph, self.distances()[self.nodes.len() - 1])
    }

    /// The path growing by a node at a time, with the distance so far beside each.
    fn frames(&self, options: &Options) -> Result<Steps<'_>> {
        let given = emphasis(&self.graph, options)?;
        let (layout, look) = laid_out(&self.graph, options)?;
        let notes: Vec<String> = self.distances().into_iter().map(brief).collect();
        let mut room = NoteRoom::of(&given);
        for (&node, note) in self.nodes.iter().zip(&notes) {
            room.fit(node, note);
        }
        let picture = Picture::new(&layout, &look, &room)?;
        Ok(Steps::new(self.nodes.len(), move |step| {
            let (mut emphasis, so_far) = (given.clone(), &self.nodes[..=step]);
            emphasis.add_path(&self.graph, so_far);
            for (&node, note) in so_far.iter().zip(&notes) {
                emphasis.notes.entry(node).or_insert_with(|| note.clone());
            }
            picture.figure(&layout, &emphasis)
        }))
    }
}

impl Object for ShortestPath {
    const NAME: &str = "shortest_path";

    fn summary(&self) -> String {
        format!("path of length {}: {}", self.length(), self.graph.written(&self.nodes))
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

impl Drawable for ShortestPath {
    fn figure(&self, options: &Options) -> Res<Figure> {
        Ok((self.frames(options)?.frame)(self.nodes.len() - 1)?)
    }

    fn steps(&self, options: &Options) -> Res<Option<Steps<'_>>> {
        Ok(Some(self.frames(options)?))
    }
}

natives!(
    /// A path of the least total weight from one node to another, or () if there is none.
    ///
    /// An edge without a weight counts 1, and a negative weight is an error. The path has `.nodes`
    /// and `.length`, and draws on its graph.
    ///
    /// ```rhai
    /// let roads = graph([["a", "b", 2], ["b", "c", 3], ["a", "c", 9]]);
    /// let best = shortest_path(roads, "a", "c");
    /// assert_eq([best.nodes, best.length], [["a", "b", "c"], 5]);
    /// ```
    fn shortest_path(graph: Rc<Graph>, from: &Dynamic, to: &Dynamic) -> Res<Option<ShortestPath>> {
        let (from, to) = (node_named(&graph, from)?, node_named(&graph, to)?);
        let nodes = shortest::path(&graph, from, to, stop::watch())?;
        Ok(nodes.map(|nodes| ShortestPath { graph, nodes }))
    }

    /// The names along the path, with both its ends.
    #[script = ".nodes"]
    fn nodes(path: Rc<ShortestPath>) -> Res<Array> {
        Ok(path.nodes.iter().map(|&node| node_value(&path.graph, node)).collect())
    }

    /// A map for each node along the path: `#{node, distance}`.
    #[script = ".steps"]
    fn steps(path: Rc<ShortestPath>) -> Res<Vec<Map>> {
        let describe = |(&node, distance)| {
            let graph = &path.graph;
            record! { "node": node_value(graph, node), "distance": weight_value(graph, distance) }
        };
        Ok(path.nodes.iter().zip(path.distances()).map(describe).collect())
    }

    /// The sum of the weights along the path.
    #[script = ".length"]
    fn length(path: Rc<ShortestPath>) -> Res<Dynamic> {
        Ok(path.length())
    }

    /// A graph of arrows without those that a longer path implies. A cycle is an error.
    ///
    /// Every node stays, and the other arrows keep their weights and labels.
    ///
    /// ```rhai
    /// let courses = digraph([["sets", "logic"], ["logic", "proof"], ["sets", "proof"]]);
    /// assert_eq(transitive_reduction(courses).edges, [["sets", "logic"], ["logic", "proof"]]);
    /// ```
    fn transitive_reduction(graph: Rc<Graph>) -> Res<Graph> {
        Ok(reduction::reduced(&graph, stop::watch())?)
    }
);
