//! Strongly connected components, by Tarjan's search with Pearce's single array, and without
//! recursion.

use std::ops::Range;

use crate::algo::graph::{Adjacency, Node};
use crate::support::Result;
use crate::support::Watch;

/// Components are numbered as they are completed, so every edge leads to the same or a lower
/// number.
pub struct Components {
    component_of: Vec<u32>,
    /// The nodes, one component after another. A node's place here is its rank.
    ranked: Vec<Node>,
    starts: Vec<u32>,
}

struct Visit<'a> {
    node: Node,
    arrival: u32,
    unexplored: std::slice::Iter<'a, Node>,
}

impl Components {
    pub fn new(graph: &Adjacency, watch: &Watch) -> Result<Self> {
        const UNSEEN: u32 = 0;
        let count = graph.node_count();
        // The earliest arrival that an open node is known to reach. A finished node holds the
        // complement of its component, which is above every arrival.
        let mut low = vec![UNSEEN; count];
        let mut ranked = Vec::with_capacity(count);
        let mut starts = vec![0];
        let mut path: Vec<Visit> = Vec::new();
        let mut waiting: Vec<Node> = Vec::new();
        let mut clock = 0;
        let mut arrive = |node: Node, low: &mut [u32]| {
            clock += 1;
            low[node as usize] = clock;
            Visit { node, arrival: clock, unexplored: graph.of(node).iter() }
        };
        for root in 0..count as Node {
            if low[root as usize] == UNSEEN {
                path.push(arrive(root, &mut low));
            }
            while let Some(visit) = path.last_mut() {
                watch.check()?;
                let node = visit.node;
                let mut lowest = low[node as usize];
                let mut unseen = None;
                for &next in &mut visit.unexplored {
                    let reached = low[next as usize];
                    if reached == UNSEEN {
                        unseen = Some(next);
                        break;
                    }
                    lowest = lowest.min(reached);
                }
                low[node as usize] = lowest;
                if let Some(next) = unseen {
                    path.push(arrive(next, &mut low));
                    continue;
                }
                let is_root = lowest == visit.arrival;
                path.pop();
                waiting.push(node);
                if is_root {
                    while let Some(member) =
                        waiting.pop_if(|member| low[*member as usize] >= lowest)
                    {
                        low[member as usize] = !(starts.len() as u32 - 1);
                        ranked.push(member);
                    }
                    starts.push(ranked.len() as u32);
                } else if let Some(parent) = path.last() {
                    low[parent.node as usize] = low[parent.node as usize].min(lowest);
                }
            }
        }
        for component in &mut low {
            *component = !*component;
        }
        Ok(Self { component_of: low, ranked, starts })
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn of(&self, node: Node) -> u32 {
        self.component_of[node as usize]
    }

    #[inline]
    pub fn ranks(&self, component: u32) -> Range<u32> {
        self.starts[component as usize]..self.starts[component as usize + 1]
    }

    #[inline]
    pub fn members(&self, component: u32) -> &[Node] {
        let Range { start, end } = self.ranks(component);
        &self.ranked[start as usize..end as usize]
    }

    pub fn node_at(&self, rank: u32) -> Node {
        self.ranked[rank as usize]
    }

    /// Each component's nodes in order, with every component before those that it leads to.
    pub fn in_topological_order(&self) -> Vec<Vec<Node>> {
        let mut groups = vec![Vec::new(); self.count()];
        for (&component, node) in self.component_of.iter().zip(0..) {
            groups[component as usize].push(node);
        }
        groups.reverse();
        groups
    }
}
