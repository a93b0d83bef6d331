//! Counts the links that cross.

use super::{Mesh, Rows};

/// Two links cross if their upper ends are in one order and their lower ends in the other. A
/// Fenwick tree counts the lower ends that have been met to the right of each.
pub fn count(mesh: &Mesh, rows: &Rows, places: &[u32]) -> u64 {
    let mut crossings = 0;
    let mut tree: Vec<u32> = Vec::new();
    for [upper, lower] in rows.array_windows() {
        tree.clear();
        tree.resize(lower.len() + 1, 0);
        let from_right = |vertex: &u32| lower.len() - places[*vertex as usize] as usize;
        for &vertex in upper {
            for end in mesh.below.of(vertex).iter().map(from_right) {
                let mut slot = end - 1;
                while slot > 0 {
                    crossings += u64::from(tree[slot]);
                    slot &= slot - 1;
                }
            }
            for mut slot in mesh.below.of(vertex).iter().map(from_right) {
                while slot < tree.len() {
                    tree[slot] += 1;
                    slot += 1 << slot.trailing_zeros();
                }
            }
        }
    }
    crossings
}

/// The crossings that are saved when two neighbours in a row change places. Each list has the
/// sorted places of one's links on the same side.
#[inline]
pub fn saved_by_swapping(left: &[u32], right: &[u32]) -> i64 {
    if let ([a], [b]) = (left, right) {
        return a.cmp(b) as i64;
    }
    let (mut before, mut not_after, mut saved) = (0, 0, 0);
    for &end in left {
        while right.get(before).is_some_and(|&other| other < end) {
            before += 1;
        }
        while right.get(not_after).is_some_and(|&other| other <= end) {
            not_after += 1;
        }
        saved += before as i64 - (right.len() - not_after) as i64;
    }
    saved
}
