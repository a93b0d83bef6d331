//! The transitive closure, as one compressed row for each strongly connected component (Purdom
//! 1970, with the intervals of Nuutila 1995).

use fearless_simd::{Level, dispatch};

use super::components::Components;
use super::sets::{RankSet, Sets};
use crate::algo::graph::{Adjacency, Node};
use crate::support::Result;
use crate::support::Watch;

struct Row {
    /// With the component's own nodes, whether or not they reach themselves.
    ranks: RankSet,
    reached: u32,
    is_cyclic: bool,
}

pub struct Closure {
    pub components: Components,
    rows: Vec<Row>,
    sets: Sets,
}

impl Closure {
    pub fn new(graph: &Adjacency, watch: &Watch) -> Result<Self> {
        let components = Components::new(graph, watch)?;
        let mut sets = Sets::new(graph.node_count());
        let rows = dispatch!(Level::new(), _simd => rows(graph, &components, &mut sets, watch))?;
        Ok(Self { components, rows, sets })
    }

    fn row(&self, node: Node) -> &Row {
        &self.rows[self.components.of(node) as usize]
    }

    /// Whether a path of one or more edges leads from one node to the other.
    pub fn reaches(&self, from: Node, to: Node) -> bool {
        let row = self.row(from);
        if from == to {
            row.is_cyclic
        } else {
            self.sets.contains(&row.ranks, self.components.ranks(self.components.of(to)).start)
        }
    }

    pub fn count_from(&self, node: Node) -> usize {
        self.row(node).reached as usize
    }

    /// The number of marked cells.
    pub fn count(&self) -> usize {
        self.rows
            .iter()
            .zip(0..)
            .map(|(row, component)| row.reached as usize * self.components.ranks(component).len())
            .sum()
    }

    /// What a node reaches, in the nodes' order.
    pub fn reached_from(&self, node: Node) -> Vec<Node> {
        let row = self.row(node);
        let ranks = self.sets.runs(&row.ranks).into_iter().flatten();
        let mut reached: Vec<Node> = ranks
            .map(|rank| self.components.node_at(rank))
            .filter(|&other| other != node || row.is_cyclic)
            .collect();
        reached.sort_unstable();
        reached
    }
}

#[inline(always)]
fn rows(
    graph: &Adjacency,
    components: &Components,
    sets: &mut Sets,
    watch: &Watch,
) -> Result<Vec<Row>> {
    let mut rows: Vec<Row> = Vec::with_capacity(components.count());
    let mut successors = Vec::new();
    let mut last_listed_by = vec![u32::MAX; components.count()];
    for component in 0..components.count() as u32 {
        successors.clear();
        for &node in components.members(component) {
            watch.check()?;
            for next in graph.of(node).iter().map(|&next| components.of(next)) {
                if std::mem::replace(&mut last_listed_by[next as usize], component) != component {
                    successors.push(next);
                }
            }
        }
        // The highest first: it may reach the others, whose rows then add nothing.
        successors.sort_unstable();
        let is_cyclic = successors.pop_if(|last| *last == component).is_some();
        let parts = successors
            .iter()
            .rev()
            .map(|&next| (components.ranks(next).start, &rows[next as usize].ranks));
        let ranks = sets.union(components.ranks(component), parts);
        rows.push(Row {
            reached: sets.size(&ranks) as u32 - u32::from(!is_cyclic),
            ranks,
            is_cyclic,
        });
    }
    Ok(rows)
}
