//! Breadth-first search: distances in a graph, and its connected parts.

use crate::algo::graph::{Adjacency, Lengths, Node};

pub(super) const UNREACHED: u32 = u32::MAX;

/// The edges from `start` to each node.
pub(super) fn hops_from(links: &Adjacency, start: Node) -> Vec<u32> {
    let mut hops = vec![UNREACHED; links.node_count()];
    spread(links, start, &mut hops, &mut vec![0; links.node_count() + 1]);
    hops
}

/// Fills in `hops` for the unreached nodes that `start` leads to, and returns how many it put in
/// `queue`.
fn spread(links: &Adjacency, start: Node, hops: &mut [u32], queue: &mut [Node]) -> usize {
    queue[0] = start;
    hops[start as usize] = 0;
    let mut head = 0;
    let mut tail = 1;
    while head < tail && tail < hops.len() {
        let node = queue[head];
        let further = hops[node as usize] + 1;
        head += 1;
        // Without a branch: whether a neighbour is new cannot be predicted.
        for &next in links.of(node) {
            let known = hops[next as usize];
            hops[next as usize] = known.min(further);
            queue[tail] = next;
            tail += usize::from(known == UNREACHED);
        }
    }
    tail
}

/// Each connected part's nodes, and its links among their places in that list. The largest part
/// comes first.
pub(super) fn components(links: &Adjacency) -> Vec<(Vec<Node>, Adjacency)> {
    let count = links.node_count();
    let mut hops = vec![UNREACHED; count];
    let mut queue = vec![0; count + 1];
    let mut place = vec![0; count];
    let mut parts = Vec::new();
    for start in 0..count {
        if hops[start] != UNREACHED {
            continue;
        }
        let size = spread(links, start as Node, &mut hops, &mut queue);
        let members = queue[..size].to_vec();
        for (&node, i) in members.iter().zip(0..) {
            place[node as usize] = i;
        }
        let arcs =
            members.iter().flat_map(|&from| links.of(from).iter().map(move |&to| (from, to)));
        let arcs = arcs
            .filter(|(from, to)| from != to)
            .map(|(from, to)| (place[from as usize], place[to as usize]));
        let inside = Adjacency::new(size, arcs);
        parts.push((members, inside));
    }
    parts.sort_by_key(|(members, _)| std::cmp::Reverse(members.len()));
    parts
}

/// The same for edges with lengths.
pub(super) fn weighted_components(lengths: &Lengths) -> Vec<(Vec<Node>, Lengths)> {
    let links = Adjacency::new(lengths.node_count(), lengths.arcs().map(|(a, (b, _))| (a, b)));
    let mut place = vec![0; lengths.node_count()];
    let mut parts = Vec::new();
    for (members, _) in components(&links) {
        for (&node, i) in members.iter().zip(0..) {
            place[node as usize] = i;
        }
        let mut arcs = Vec::new();
        for &from in &members {
            for &(to, length) in lengths.of(from).iter().filter(|(to, _)| *to != from) {
                arcs.push((place[from as usize], (place[to as usize], length)));
            }
        }
        let inside = Lengths::new(members.len(), arcs.iter().copied());
        parts.push((members, inside));
    }
    parts
}
