//! Named nodes and the edges between them.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::bail;
use crate::support::Result;
use crate::support::Watch;
use crate::support::text::composed;

/// A node's place in the order of first appearance.
pub type Node = u32;

/// Each node's neighbours, all in one allocation.
#[derive(Debug, Clone)]
pub struct Adjacency {
    starts: Vec<usize>,
    targets: Vec<Node>,
}

impl Adjacency {
    /// A node's neighbours keep the order of `arcs`.
    pub fn new(nodes: usize, arcs: impl Iterator<Item = (Node, Node)> + Clone) -> Self {
        // Shifted by one, so that filling leaves each start where it belongs.
        let mut starts = vec![0; nodes + 2];
        // `for_each` runs chained and flattened arcs as plain loops, which `for` does not.
        arcs.clone().for_each(|(from, _)| starts[from as usize + 2] += 1);
        for i in 2..starts.len() {
            starts[i] += starts[i - 1];
        }
        let mut targets = vec![0; starts[nodes + 1]];
        arcs.for_each(|(from, to)| {
            let next = &mut starts[from as usize + 1];
            targets[*next] = to;
            *next += 1;
        });
        starts.pop();
        Self { starts, targets }
    }

    /// Every edge in both directions, and a loop once.
    pub fn both_ways(nodes: usize, edges: &[(Node, Node)]) -> Self {
        let back = edges.iter().filter(|(from, to)| from != to).map(|&(from, to)| (to, from));
        Self::new(nodes, edges.iter().copied().chain(back))
    }

    pub fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn of(&self, node: Node) -> &[Node] {
        &self.targets[self.starts[node as usize]..self.starts[node as usize + 1]]
    }

    pub fn arcs(&self) -> impl Iterator<Item = (Node, Node)> + Clone {
        (0..self.node_count() as Node)
            .flat_map(|from| self.of(from).iter().map(move |&to| (from, to)))
    }
}

type Names = IndexSet<Box<str>, FxBuildHasher>;

#[derive(Debug, Clone)]
pub struct Graph {
    names: Names,
    numbered: bool,
    directed: bool,
    undecided: bool,
    edges: Vec<(Node, Node)>,
    adjacency: Adjacency,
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
}

#[derive(Default)]
pub struct GraphBuilder {
    names: Names,
    has_text: bool,
    /// One more than the node of each small number, which spares large graphs the hashing.
    by_number: Vec<Node>,
    edges: Vec<(Node, Node)>,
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

    /// Makes the last edge lead back too.
    pub fn mirror_last(&mut self) {
        if let Some(&(from, to)) = self.edges.last() {
            self.edge(to, from);
        }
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

    pub fn finish(self, directed: bool) -> Graph {
        let nodes = self.names.len();
        let edges = without_repeats(nodes, self.edges, directed);
        let adjacency = if directed {
            Adjacency::new(nodes, edges.iter().copied())
        } else {
            Adjacency::both_ways(nodes, &edges)
        };
        Graph {
            names: self.names,
            numbered: !self.has_text,
            directed,
            undecided: false,
            edges,
            adjacency,
        }
    }

    /// For edges that may or may not be arrows. If each is given both ways, that makes no odds.
    pub fn finish_undecided(self) -> Graph {
        let given = self.edges.clone();
        let graph = self.finish(false);
        let arcs = graph.adjacency.targets.len();
        let undecided =
            given.len() < arcs || without_repeats(graph.node_count(), given, true).len() < arcs;
        Graph { undecided, ..graph }
    }
}

fn without_repeats(
    nodes: usize,
    mut edges: Vec<(Node, Node)>,
    directed: bool,
) -> Vec<(Node, Node)> {
    let key =
        |(from, to): (Node, Node)| if directed || from <= to { (from, to) } else { (to, from) };
    let leaving =
        Adjacency::new(nodes, edges.iter().zip(0..).map(|(&edge, index)| (key(edge).0, index)));
    let mut last_reached_from = vec![Node::MAX; nodes];
    let mut is_first = vec![false; edges.len()];
    for (from, index) in leaving.arcs() {
        let to = key(edges[index as usize]).1;
        is_first[index as usize] =
            std::mem::replace(&mut last_reached_from[to as usize], from) != from;
    }
    let mut is_first = is_first.into_iter();
    edges.retain(|_| is_first.next() == Some(true));
    edges
}
