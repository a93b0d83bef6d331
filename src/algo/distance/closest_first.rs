//! All pairs of two lists, the closest first, without a matrix of them.
//!
//! Each item on the left keeps a few of its nearest, and looks again only when they are used up.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use super::Neighbour;

/// How many neighbours an item asks for when it looks again, and how many items do so together.
pub(super) const BATCH: usize = 8;

/// Two items by their indices. Pairs are ordered by distance, and then by those.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pair {
    pub left: usize,
    pub right: usize,
    pub distance: f64,
}

impl Eq for Pair {}

impl Ord for Pair {
    fn cmp(&self, other: &Self) -> Ordering {
        let indices = |pair: &Self| (pair.left, pair.right);
        self.distance.total_cmp(&other.distance).then(indices(self).cmp(&indices(other)))
    }
}

impl PartialOrd for Pair {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Whether a left and a right item may still be paired. Once they may not, they never may again.
pub type Wanted<'a> = &'a (dyn Fn(usize, usize) -> bool + Sync);

/// For each of some left items, at least so many of its nearest wanted ones, or else all of them.
pub type Find<'a, E> = &'a dyn Fn(&[usize], usize, Wanted) -> Result<Vec<Vec<Neighbour>>, E>;

#[derive(Default, Clone)]
struct Candidates {
    furthest_first: Vec<Neighbour>,
    may_have_more: bool,
}

pub(super) struct ClosestFirst<'a, E> {
    find: Find<'a, E>,
    /// The nearest candidate of each left item. Its others wait in `candidates`.
    queue: BinaryHeap<Reverse<Pair>>,
    candidates: Vec<Candidates>,
}

impl<'a, E> ClosestFirst<'a, E> {
    /// Starts each of `lefts` items with `count` candidates.
    pub fn new(find: Find<'a, E>, lefts: usize, count: usize, wanted: Wanted) -> Result<Self, E> {
        let candidates = vec![Candidates::default(); lefts];
        let mut pairs = Self { find, queue: BinaryHeap::new(), candidates };
        pairs.look_up(&Vec::from_iter(0..lefts), count, wanted)?;
        Ok(pairs)
    }

    fn look_up(&mut self, lefts: &[usize], count: usize, wanted: Wanted) -> Result<(), E> {
        for (&left, mut found) in lefts.iter().zip((self.find)(lefts, count, wanted)?) {
            found.reverse();
            self.candidates[left] =
                Candidates { may_have_more: found.len() >= count, furthest_first: found };
            self.queue_next(left);
        }
        Ok(())
    }

    fn queue_next(&mut self, left: usize) -> bool {
        let next = self.candidates[left].furthest_first.pop();
        let pair = |near: Neighbour| Pair { left, right: near.index, distance: near.distance };
        self.queue.extend(next.map(pair).map(Reverse));
        next.is_some()
    }

    /// The closest pair that is wanted.
    pub fn closest(&mut self, wanted: Wanted) -> Result<Option<Pair>, E> {
        let mut used_up = Vec::new();
        loop {
            match self.queue.peek() {
                Some(&Reverse(Pair { left, right, .. }))
                    if used_up.len() < BATCH && !wanted(left, right) =>
                {
                    self.queue.pop();
                    if !self.queue_next(left) && self.candidates[left].may_have_more {
                        used_up.push(left);
                    }
                }
                first if used_up.is_empty() => return Ok(first.map(|&Reverse(pair)| pair)),
                _ => self.look_up(&std::mem::take(&mut used_up), BATCH, wanted)?,
            }
        }
    }

    /// Spares a left item that is wanted in no more pairs from looking again.
    pub fn retire(&mut self, left: usize) {
        self.candidates[left] = Candidates::default();
    }
}
