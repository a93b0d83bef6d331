//! Gathers nodes and edges, in any order and with repeats.

use rustc_hash::FxHashSet;

use super::{Adjacency, Details, Graph, Lookups, Names, Node, Side, canonical};
use crate::support::text::{composed, shorten};
use crate::support::{Error, Result, Watch};

#[derive(Default)]
pub struct GraphBuilder {
    names: Names,
    has_text: bool,
    /// One more than the node of each small number, which spares large graphs the hashing.
    by_number: Vec<Node>,
    edges: Vec<(Node, Node)>,
    details: Details,
    /// Each missing child's parent, and the number of edges that came before it.
    gaps: Vec<(Node, usize)>,
}

impl GraphBuilder {
    const SMALL: usize = 1 << 22;

    pub fn node(&mut self, name: &str) -> Node {
        self.has_text = true;
        let plain = name == "0" || name.starts_with(|c| matches!(c, '1'..='9'));
        match name.parse() {
            Ok(number) if plain => self.numbered_node(number),
            _ => self.hashed(name),
        }
    }

    pub fn numbered_node(&mut self, number: i64) -> Node {
        let Some(slot) = usize::try_from(number).ok().filter(|&slot| slot < Self::SMALL) else {
            return self.hashed(&number.to_string());
        };
        if slot >= self.by_number.len() {
            self.by_number.resize(slot + 1, 0);
        }
        if self.by_number[slot] == 0 {
            self.by_number[slot] = self.hashed(&number.to_string()) + 1;
        }
        self.by_number[slot] - 1
    }

    fn hashed(&mut self, name: &str) -> Node {
        let name = composed(name);
        self.names.get_index_of(&*name).unwrap_or_else(|| self.names.insert_full(name.into()).0)
            as Node
    }

    pub fn edge(&mut self, from: Node, to: Node) {
        self.edges.push((from, to));
    }

    pub fn weigh_last(&mut self, weight: f64) {
        self.details.weights.resize(self.edges.len().saturating_sub(1), None);
        self.details.weights.push(Some(weight));
    }

    pub fn label_last(&mut self, label: &str) {
        if !label.is_empty() {
            self.details.labels.insert(self.edges.len().saturating_sub(1), label.into());
        }
    }

    /// Makes the last edge lead back too.
    pub fn mirror_last(&mut self) {
        let Some(&(from, to)) = self.edges.last() else { return };
        let last = self.edges.len() - 1;
        self.edge(to, from);
        if let Some(&Some(weight)) = self.details.weights.get(last) {
            self.weigh_last(weight);
        }
        if let Some(label) = self.details.labels.get(&last).cloned() {
            self.label_last(&label);
        }
    }

    /// What a picture shows in place of a node's name.
    pub fn caption(&mut self, node: Node, text: &str) {
        self.details.captions.insert(node, text.into());
    }

    /// Keeps the place of a child that a node of a binary tree lacks.
    pub fn missing_child(&mut self, parent: Node) {
        self.gaps.push((parent, self.edges.len()));
    }

    /// Leaves the graph usable, and makes any use of its weights an error. The first doubt stands.
    pub fn doubt_weights(&mut self, doubt: impl FnOnce() -> Error) {
        self.details.doubt.get_or_insert_with(doubt);
    }

    pub fn name(&self, node: Node) -> &str {
        &self.names[node as usize]
    }

    pub fn node_count(&self) -> usize {
        self.names.len()
    }

    /// Adds any that are missing of `count` numbered nodes: from 0 if that is one, or else from 1.
    pub fn fill_numbers(&mut self, count: usize, watch: &Watch) -> Result<()> {
        let first = i64::from(!self.names.contains("0"));
        for number in (first..).take(count) {
            watch.check()?;
            self.numbered_node(number);
        }
        Ok(())
    }

    pub fn finish(mut self, directed: bool) -> Graph {
        self.settle_sides();
        self.merge_repeats(directed);
        let nodes = self.names.len();
        let adjacency = if directed {
            Adjacency::new(nodes, self.edges.iter().copied())
        } else {
            Adjacency::both_ways(nodes, &self.edges)
        };
        Graph {
            names: self.names,
            numbered: !self.has_text,
            directed,
            undecided: false,
            edges: self.edges,
            adjacency,
            details: self.details,
            lookups: Lookups::default(),
        }
    }

    /// For edges that may or may not be arrows. If each is given both ways, that makes no odds.
    pub fn finish_undecided(self) -> Graph {
        let given = self.edges.clone();
        let graph = self.finish(false);
        let arcs = graph.adjacency.arc_count();
        let distinct = || {
            let firsts = first_mentions(graph.node_count(), &given, true);
            firsts.into_iter().zip(0..).filter(|(first, edge)| first == edge).count()
        };
        Graph { undecided: given.len() < arcs || distinct() < arcs, ..graph }
    }

    fn settle_sides(&mut self) {
        if self.gaps.is_empty() {
            return;
        }
        let mut first_edge = vec![usize::MAX; self.names.len()];
        for (edge, &(from, _)) in self.edges.iter().enumerate().rev() {
            first_edge[from as usize] = edge;
        }
        for &(parent, earlier) in &self.gaps {
            let side = if first_edge[parent as usize] < earlier { Side::Left } else { Side::Right };
            self.details.sides.insert(parent, side);
        }
    }

    /// Keeps each edge once, with the labels of all its mentions.
    fn merge_repeats(&mut self, directed: bool) {
        let firsts = first_mentions(self.names.len(), &self.edges, directed);
        // Each mention's place among the edges that are kept.
        let mut places: Vec<u32> = Vec::with_capacity(firsts.len());
        let mut kept = 0;
        for (edge, &first) in firsts.iter().enumerate() {
            if first as usize == edge {
                self.edges[kept] = self.edges[edge];
                places.push(kept as u32);
                kept += 1;
            } else {
                places.push(places[first as usize]);
            }
        }
        self.edges.truncate(kept);
        self.merge_weights(&places);
        let mut seen = FxHashSet::default();
        for (edge, label) in &std::mem::take(&mut self.details.labels) {
            let place = places[*edge] as usize;
            if seen.insert((place, label)) {
                let merged = self.details.labels.entry(place).or_default();
                *merged += if merged.is_empty() { "" } else { ", " };
                *merged += label;
            }
        }
    }

    fn merge_weights(&mut self, places: &[u32]) {
        if self.details.weights.is_empty() {
            return;
        }
        let given = std::mem::replace(&mut self.details.weights, vec![None; self.edges.len()]);
        for (weight, &place) in given.into_iter().zip(places) {
            let Some(weight) = weight else { continue };
            let first = *self.details.weights[place as usize].get_or_insert(weight);
            if first != weight && self.details.doubt.is_none() {
                let (from, to) = self.edges[place as usize];
                let [from, to] = [from, to].map(|node| shorten(&self.names[node as usize], 40));
                let clash = format!(
                    "the edge from `{from}` to `{to}` is given twice, \
                    with the weights {first} and {weight}"
                );
                let cure = "give it once, or make the graph directed if the two ways differ";
                self.details.doubt = Some(Error::new(clash).hint(cure));
            }
        }
    }
}

/// For each edge, the index of the first that has the same ends.
fn first_mentions(nodes: usize, edges: &[(Node, Node)], directed: bool) -> Vec<u32> {
    let key = |edge| canonical(edge, directed);
    let leaving: Adjacency =
        Adjacency::new(nodes, edges.iter().zip(0..).map(|(&edge, index)| (key(edge).0, index)));
    let mut last_arrival = vec![(Node::MAX, 0); nodes];
    let mut firsts = vec![0; edges.len()];
    for (from, index) in leaving.arcs() {
        let arrival = &mut last_arrival[key(edges[index as usize]).1 as usize];
        if arrival.0 != from {
            *arrival = (from, index);
        }
        firsts[index as usize] = arrival.1;
    }
    firsts
}
