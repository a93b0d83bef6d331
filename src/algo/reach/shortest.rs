//! Shortest paths by Dijkstra's search, which a single question runs from both ends at once.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::algo::graph::{Graph, Lengths, Node};
use crate::bail;
use crate::support::{Result, Watch};

/// The nodes that wait to be settled, nearest first.
trait Frontier: Default {
    fn add(&mut self, distance: f64, node: Node);
    fn nearest(&self) -> Option<f64>;
    fn take(&mut self) -> Option<(f64, Node)>;
    fn size(&self) -> usize;
}

/// The bits of floats that are not negative are in the order of the floats.
type Heap = BinaryHeap<Reverse<(u64, Node)>>;

impl Frontier for Heap {
    fn add(&mut self, distance: f64, node: Node) {
        self.push(Reverse((distance.to_bits(), node)));
    }

    fn nearest(&self) -> Option<f64> {
        self.peek().map(|Reverse((bits, _))| f64::from_bits(*bits))
    }

    fn take(&mut self) -> Option<(f64, Node)> {
        self.pop().map(|Reverse((bits, node))| (f64::from_bits(bits), node))
    }

    fn size(&self) -> usize {
        self.len()
    }
}

/// When all edges are alike, nodes arrive in the order of their distances.
type Queue = VecDeque<(f64, Node)>;

impl Frontier for Queue {
    fn add(&mut self, distance: f64, node: Node) {
        self.push_back((distance, node));
    }

    fn nearest(&self) -> Option<f64> {
        self.front().map(|(distance, _)| *distance)
    }

    fn take(&mut self) -> Option<(f64, Node)> {
        self.pop_front()
    }

    fn size(&self) -> usize {
        self.len()
    }
}

struct Search<'a, F> {
    lengths: &'a Lengths,
    /// One more than the node before each on its best path, or 0 if it is not reached. Zeros cost
    /// nothing until they are touched, so a short search in a huge graph is quick.
    came_from: Vec<Node>,
    distances: Vec<f64>,
    frontier: F,
}

impl<'a, F: Frontier> Search<'a, F> {
    fn new(lengths: &'a Lengths, start: Node) -> Self {
        let count = lengths.node_count();
        let (mut came_from, mut frontier) = (vec![0; count], F::default());
        came_from[start as usize] = start + 1;
        frontier.add(0.0, start);
        Self { lengths, came_from, distances: vec![0.0; count], frontier }
    }

    #[inline]
    fn distance(&self, node: Node) -> Option<f64> {
        (self.came_from[node as usize] != 0).then(|| self.distances[node as usize])
    }

    /// Settles the nearest node, and reports each neighbour that this brings nearer.
    #[inline]
    fn advance(&mut self, mut improved: impl FnMut(Node, f64)) {
        let Some((distance, node)) = self.frontier.take() else { return };
        if distance > self.distances[node as usize] {
            return;
        }
        for &(next, length) in self.lengths.of(node) {
            let further = distance + length;
            if self.distance(next).is_none_or(|known| further < known) {
                self.came_from[next as usize] = node + 1;
                self.distances[next as usize] = further;
                self.frontier.add(further, next);
                improved(next, further);
            }
        }
    }

    /// From a node that has been reached back to the start.
    fn trail(&self, node: Node) -> Vec<Node> {
        let before = |&node: &Node| Some(self.came_from[node as usize] - 1).filter(|&n| n != node);
        std::iter::successors(Some(node), before).collect()
    }
}

/// The distance to every node. Those that cannot be reached are infinitely far.
pub fn distances_from(lengths: &Lengths, start: Node) -> Vec<f64> {
    let mut search = Search::<Heap>::new(lengths, start);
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
        from_both_ends::<Heap>(graph, from, to, watch)
    } else {
        from_both_ends::<Queue>(graph, from, to, watch)
    }
}

fn from_both_ends<F: Frontier>(
    graph: &Graph,
    from: Node,
    to: Node,
    watch: &Watch,
) -> Result<Option<Vec<Node>>> {
    let mut ahead = Search::<F>::new(graph.forwards(), from);
    let mut behind = Search::<F>::new(graph.backwards(), to);
    let mut best: Option<(f64, Node)> = None;
    while let (Some(near), Some(far)) = (ahead.frontier.nearest(), behind.frontier.nearest()) {
        watch.check()?;
        // Any path that is still unseen is at least this long.
        if best.is_some_and(|(length, _)| length <= near + far) {
            break;
        }
        let (smaller, other) = if ahead.frontier.size() <= behind.frontier.size() {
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
    Ok(best.map(|(_, meeting)| {
        let mut path = ahead.trail(meeting);
        path.reverse();
        path.extend(&behind.trail(meeting)[1..]);
        path
    }))
}
