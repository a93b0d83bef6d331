//! The transitive reduction: the fewest arrows with which each node reaches what it did.

use std::cmp::Reverse;

use super::closure::Closure;
use super::components::Components;
use super::path;
use crate::algo::graph::{Adjacency, Graph, Node};
use crate::bail;
use crate::support::{Result, Watch};

/// A shortest cycle through the first node that lies on any, with that node at both ends.
pub fn cycle(graph: &Adjacency, watch: &Watch) -> Result<Option<Vec<Node>>> {
    cycle_among(graph, &Components::new(graph, watch)?, watch)
}

fn cycle_among(graph: &Adjacency, groups: &Components, watch: &Watch) -> Result<Option<Vec<Node>>> {
    let is_on_cycle =
        |&node: &Node| groups.ranks(groups.of(node)).len() > 1 || graph.of(node).contains(&node);
    match (0..graph.node_count() as Node).find(is_on_cycle) {
        Some(node) => path::shortest(graph, node, node, |_| true, watch),
        None => Ok(None),
    }
}

/// The graph without each arrow that a longer path implies.
pub fn reduced(graph: &Graph, watch: &Watch) -> Result<Graph> {
    graph.require_direction()?;
    if !graph.is_directed() {
        bail!("a transitive reduction needs arrows, and this graph has none";
            "make it with digraph(edges), or give read_graph #{{directed: true}}");
    }
    let closure = Closure::new(graph.adjacency(), watch)?;
    if let Some(cycle) = cycle_among(graph.adjacency(), &closure.components, watch)? {
        bail!("a transitive reduction needs a graph without cycles, and this has {}",
            graph.written(&cycle);
            "take out one of those edges; strong_components lists the nodes on every cycle");
    }
    let count = graph.node_count();
    let numbered = graph.edges().iter().enumerate();
    let leaving = Adjacency::new(count, numbered.map(|(edge, &(from, to))| (from, (to, edge))));
    // The last node that was found to reach each by a longer path.
    let mut implied_for = vec![Node::MAX; count];
    let mut is_kept = vec![false; graph.edges().len()];
    let mut open = Vec::new();
    for node in 0..count as Node {
        leaving.of(node).clone_into(&mut open);
        // A node can reach only those that come after it here.
        open.sort_unstable_by_key(|&(next, _)| Reverse(closure.components.of(next)));
        for (place, &(next, edge)) in open.iter().enumerate() {
            watch.check()?;
            if implied_for[next as usize] == node {
                continue;
            }
            is_kept[edge] = true;
            let later = &open[place + 1..];
            // Going through the shorter list keeps a node of very many arrows from being quadratic.
            if closure.count_from(next) < later.len() {
                for reached in closure.reached_from(next) {
                    implied_for[reached as usize] = node;
                }
                continue;
            }
            for &(other, _) in later {
                if implied_for[other as usize] != node && closure.reaches(next, other) {
                    implied_for[other as usize] = node;
                }
            }
        }
    }
    let kept: Vec<usize> = (0..is_kept.len()).filter(|&edge| is_kept[edge]).collect();
    Ok(graph.with_arrows(&kept))
}
