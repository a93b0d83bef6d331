//! Where each node leads.

use super::Node;

/// Each neighbour, with the length of the edge that leads to it.
pub type Lengths = Adjacency<(Node, f64)>;

/// Each node's neighbours, all in one allocation.
#[derive(Debug, Clone)]
pub struct Adjacency<T = Node> {
    starts: Vec<usize>,
    targets: Vec<T>,
}

impl<T: Copy + Default> Adjacency<T> {
    /// A node's neighbours keep the order of `arcs`.
    pub fn new(nodes: usize, arcs: impl Iterator<Item = (Node, T)> + Clone) -> Self {
        // Shifted by one, so that filling leaves each start where it belongs.
        let mut starts = vec![0; nodes + 2];
        // `for_each` runs chained and flattened arcs as plain loops, which `for` does not.
        arcs.clone().for_each(|(from, _)| starts[from as usize + 2] += 1);
        for i in 2..starts.len() {
            starts[i] += starts[i - 1];
        }
        let mut targets = vec![T::default(); starts[nodes + 1]];
        arcs.for_each(|(from, to)| {
            let next = &mut starts[from as usize + 1];
            targets[*next] = to;
            *next += 1;
        });
        starts.pop();
        Self { starts, targets }
    }

    pub fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn arc_count(&self) -> usize {
        self.targets.len()
    }

    #[inline]
    pub fn of(&self, node: Node) -> &[T] {
        &self.targets[self.starts[node as usize]..self.starts[node as usize + 1]]
    }

    pub fn arcs(&self) -> impl Iterator<Item = (Node, T)> + Clone {
        (0..self.node_count() as Node)
            .flat_map(|from| self.of(from).iter().map(move |&to| (from, to)))
    }
}

impl Adjacency {
    /// Every edge in both directions, and a loop once.
    pub fn both_ways(nodes: usize, edges: &[(Node, Node)]) -> Self {
        let back = edges.iter().filter(|(from, to)| from != to).map(|&(from, to)| (to, from));
        Self::new(nodes, edges.iter().copied().chain(back))
    }
}
