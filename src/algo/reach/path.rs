//! The witness for a marked cell.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::algo::graph::{Adjacency, Node};
use crate::support::Result;
use crate::support::Watch;

/// A shortest path of one or more edges, with both its ends. The search enters only the nodes that
/// are `useful`.
pub fn shortest(
    graph: &Adjacency,
    from: Node,
    to: Node,
    useful: impl Fn(Node) -> bool,
    watch: &Watch,
) -> Result<Option<Vec<Node>>> {
    // A map, so that a short path in a huge graph costs little.
    let mut came_from = FxHashMap::default();
    let mut queue = VecDeque::from([from]);
    while let Some(node) = queue.pop_front() {
        watch.check()?;
        for &next in graph.of(node) {
            if next == to {
                let back = std::iter::successors(Some(node), |node| came_from.get(node).copied());
                let mut path: Vec<Node> = std::iter::once(to).chain(back).collect();
                path.reverse();
                return Ok(Some(path));
            }
            if next != from && !came_from.contains_key(&next) && useful(next) {
                came_from.insert(next, node);
                queue.push_back(next);
            }
        }
    }
    Ok(None)
}
