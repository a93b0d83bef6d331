//! Shortest paths, by Dijkstra's search or by breadth-first search. A single question is searched
//! from both ends at once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::algo::graph::{Adjacency, Graph, Lengths, Node};
use crate::bail;
use crate::support::{Result, Watch};

/// The node before each on its best path from the start.
struct Trails {
    /// One more than that node, or 0 if there is none yet. Zeros cost nothing until they are
    /// touched, so a short search in a huge graph is quick.
    before: Vec<Node>,
}

impl Trails {
    fn new(count: usize, start: Node) -> Self {
        let mut trails = Self { before: vec![0; count] };
        trails.link(start, start);
        trails
    }

    #[inline]
    fn reaches(&self, node: Node) -> bool {
        self.before[node as usize] != 0
    }

    #[inline]
    fn link(&mut self, from: Node, to: Node) {
        self.before[to as usize] = from + 1;
    }

    fn back_from(&self, node: Node) -> impl Iterator<Item = Node> {
        let before = |&node: &Node| Some(self.before[node as usize] - 1).filter(|&n| n != node);
        std::iter::successors(Some(node), before)
    }

    /// From this start to the other's, through a node that both have reached.
    fn joined(&self, other: &Self, meeting: Node) -> Vec<Node> {
        let mut path: Vec<Node> = self.back_from(meeting).collect();
        path.reverse();
        path.extend(other.back_from(meeting).skip(1));
        path
    }
}

struct Dijkstra<'a> {
    lengths: &'a Lengths,
    trails: Trails,
    distances: Vec<f64>,
    /// Each distance is held as its bits, which for floats that are not negative keep their order.
    frontier: BinaryHeap<Reverse<(u64, Node)>>,
}

impl<'a> Dijkstra<'a> {
    fn new(lengths: &'a Lengths, start: Node) -> Self {
        let count = lengths.node_count();
        let frontier = BinaryHeap::from([Reverse((0.0_f64.to_bits(), start))]);
        Self { lengths, trails: Trails::new(count, start), distances: vec![0.0; count], frontier }
    }

    #[inline]
    fn distance(&self, node: Node) -> Option<f64> {
        self.trails.reaches(node).then(|| self.distances[node as usize])
    }

    fn nearest(&self) -> Option<f64> {
        self.frontier.peek().map(|Reverse((bits, _))| f64::from_bits(*bits))
    }

    /// Settles the nearest node, and reports each neighbour that this brings nearer.
    #[inline]
    fn advance(&mut self, mut improved: impl FnMut(Node, f64)) {
        let Some(Reverse((bits, node))) = self.frontier.pop() else { return };
        let distance = f64::from_bits(bits);
        if distance > self.distances[node as usize] {
            return;
        }
        for &(next, length) in self.lengths.of(node) {
            let further = distance + length;
            if self.distance(next).is_none_or(|known| further < known) {
                self.trails.link(node, next);
                self.distances[next as usize] = further;
                self.frontier.push(Reverse((further.to_bits(), next)));
                improved(next, further);
            }
        }
    }
}

/// The distance to every node. Those that cannot be reached are infinitely far.
pub fn distances_from(lengths: &Lengths, start: Node) -> Vec<f64> {
    let mut search = Dijkstra::new(lengths, start);
    while !search.frontier.is_empty() {
        search.advance(|_, _| {});
    }
    let nodes = 0..lengths.node_count() as Node;
    nodes.map(|node| search.distance(node).unwrap_or(f64::INFINITY)).collect()
}

/// A path of the least total weight, with both its ends.
pub fn path(graph: &Graph, from: Node, to: Node, watch: &Watch) -> Result<Option<Vec<Node>>> {
    graph.require_direction()?;
    graph.require_weights()?;
    if let Some(edge) = graph.negative_edge() {
        bail!("the edge {} has the negative weight {}",
            graph.written_edge(edge), graph.weight(edge);
            "a shortest path needs weights of 0 or more");
    }
    if from == to {
        Ok(Some(vec![from]))
    } else if graph.is_weighted() {
        by_weight(graph, from, to, watch)
    } else {
        by_edges(graph, from, to, watch)
    }
}

fn by_weight(graph: &Graph, from: Node, to: Node, watch: &Watch) -> Result<Option<Vec<Node>>> {
    let mut ahead = Dijkstra::new(graph.forwards(), from);
    let mut behind = Dijkstra::new(graph.backwards(), to);
    let mut best: Option<(f64, Node)> = None;
    while let (Some(near), Some(far)) = (ahead.nearest(), behind.nearest()) {
        watch.check()?;
        // Any path that is still unseen is at least this long.
        if best.is_some_and(|(length, _)| length <= near + far) {
            break;
        }
        let (smaller, other) = if ahead.frontier.len() <= behind.frontier.len() {
            (&mut ahead, &behind)
        } else {
            (&mut behind, &ahead)
        };
        smaller.advance(|node, distance| {
            if let Some(rest) = other.distance(node)
                && best.is_none_or(|(length, _)| distance + rest < length)
            {
                best = Some((distance + rest, node));
            }
        });
    }
    Ok(best.map(|(_, meeting)| ahead.trails.joined(&behind.trails, meeting)))
}

/// Each side spreads by a whole ring at a time, so the first meeting is as good as any.
fn by_edges(graph: &Graph, from: Node, to: Node, watch: &Watch) -> Result<Option<Vec<Node>>> {
    let links: [&Adjacency; 2] = [graph.adjacency(), graph.arrivals()];
    let [mut ahead, mut behind] = [from, to].map(|start| Trails::new(graph.node_count(), start));
    let mut rings = [vec![from], vec![to]];
    let mut next_ring = Vec::new();
    while rings.iter().all(|ring| !ring.is_empty()) {
        watch.check()?;
        let side = usize::from(rings[1].len() < rings[0].len());
        let (own, other) = if side == 0 { (&mut ahead, &behind) } else { (&mut behind, &ahead) };
        for &node in &rings[side] {
            for &next in links[side].of(node) {
                if !own.reaches(next) {
                    own.link(node, next);
                    next_ring.push(next);
                }
            }
        }
        if let Some(&meeting) = next_ring.iter().find(|&&node| other.reaches(node)) {
            return Ok(Some(ahead.joined(&behind, meeting)));
        }
        std::mem::swap(&mut rings[side], &mut next_ring);
        next_ring.clear();
    }
    Ok(None)
}
