//! Turns round the edges that lead back to where a depth-first search came from.

use crate::algo::graph::{Adjacency, Node};
use crate::support::{Result, Watch};

/// The same edges in the same order, each from its upper end to its lower. Loops stay as they are.
pub fn without_cycles(
    count: usize,
    edges: &[(Node, Node)],
    watch: &Watch,
) -> Result<Vec<(Node, Node)>> {
    let leaving = Adjacency::new(count, edges.iter().copied());
    let mut is_entered = vec![false; count];
    for &(from, to) in edges {
        is_entered[to as usize] |= from != to;
    }
    let nodes = 0..count as Node;
    let sources = nodes.clone().filter(|&node| !is_entered[node as usize]);
    let mut is_seen = vec![false; count];
    let mut finished_at = vec![0; count];
    let mut clock = 0;
    let mut path = Vec::new();
    for start in sources.chain(nodes) {
        if !std::mem::replace(&mut is_seen[start as usize], true) {
            path.push((start, leaving.of(start).iter()));
        }
        while let Some((node, unexplored)) = path.last_mut() {
            watch.check()?;
            if let Some(&next) = unexplored.find(|&&next| !is_seen[next as usize]) {
                is_seen[next as usize] = true;
                path.push((next, leaving.of(next).iter()));
            } else {
                finished_at[*node as usize] = clock;
                clock += 1;
                path.pop();
            }
        }
    }
    let downwards = |&(from, to): &(Node, Node)| {
        if finished_at[from as usize] > finished_at[to as usize] { (from, to) } else { (to, from) }
    };
    Ok(edges.iter().map(downwards).collect())
}
