//! Pairs two lists one to one: the closest pair first, then the closest of the rest, and so on.

use super::closest_first::{ClosestFirst, Find, Pair};
use crate::support::{Error, Watch};

#[derive(Debug)]
pub struct Link {
    /// In the order that they were made.
    pub pairs: Vec<Pair>,
    /// The items of the left and of the right list that found no partner.
    pub left_over: [Vec<usize>; 2],
}

impl Link {
    pub fn new<E: From<Error>>(sizes: [usize; 2], find: Find<E>, watch: &Watch) -> Result<Self, E> {
        let most = sizes[0].min(sizes[1]);
        let mut is_free = sizes.map(|size| vec![true; size]);
        // Most items get their first choice.
        let mut queue = ClosestFirst::new(find, sizes[0], 1, &|_, _| true)?;
        let mut pairs = Vec::new();
        let progress = watch.progress("linking", most);
        while pairs.len() < most
            && let Some(pair) = queue.closest(&|_, right| is_free[1][right])?
        {
            progress.advance(1)?;
            queue.retire(pair.left);
            (is_free[0][pair.left], is_free[1][pair.right]) = (false, false);
            pairs.push(pair);
        }
        let left_over = is_free.map(|side| (0..side.len()).filter(|&item| side[item]).collect());
        Ok(Self { pairs, left_over })
    }
}
