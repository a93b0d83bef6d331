//! Sorts that can be stopped, and that keep equal items in their order.

use crate::support::Result;
use crate::support::Watch;

/// The standard sort gets through this many numbers in a few milliseconds.
const LONGEST_UNWATCHED: usize = 1 << 17;

/// The indices of the keys, in the keys' order and then their own. `prefix` is a key's start as a
/// number in the same order, which settles most comparisons.
pub fn sorted_indices<K: Ord>(
    keys: &[K],
    prefix: impl Fn(&K) -> u64,
    watch: &Watch,
) -> Result<Vec<usize>> {
    let mut order: Vec<(u64, usize)> = watch.collect(keys.iter().map(prefix).zip(0..))?;
    sort_by_number(&mut order, |&(prefix, _)| prefix, watch)?;
    for ties in order.chunk_by_mut(|a, b| a.0 == b.0).filter(|ties| ties.len() > 1) {
        sort_by_number(ties, |&(_, index)| index as u64, watch)?;
        // Most often the keys are repeats of one, which a single pass confirms.
        let first = &keys[ties[0].1];
        if !ties[1..].iter().all(|tie| !watch.is_stopped() && keys[tie.1] == *first) {
            merge_sort(ties, |a, b| watch.check().map(|()| keys[a.1] < keys[b.1]))?;
        }
    }
    Ok(order.into_iter().map(|(_, index)| index).collect())
}

/// Quicksort's splits down to short runs, so that Ctrl-C gets a look in between them.
fn sort_by_number<T>(
    items: &mut [T],
    number: impl Fn(&T) -> u64 + Copy,
    watch: &Watch,
) -> Result<()> {
    watch.check()?;
    if items.len() <= LONGEST_UNWATCHED {
        items.sort_unstable_by_key(number);
    } else if !items.is_sorted_by_key(number) {
        let (before, _, after) = items.select_nth_unstable_by_key(items.len() / 2, number);
        sort_by_number(before, number, watch)?;
        sort_by_number(after, number, watch)?;
    }
    Ok(())
}

/// A stable sort that ends at the first error, and then leaves `items` unfit for use. If
/// `precedes` contradicts itself, the items come out in some order.
pub fn merge_sort<T: Copy, E>(
    items: &mut [T],
    mut precedes: impl FnMut(T, T) -> Result<bool, E>,
) -> Result<(), E> {
    sort_halves(items, &mut Vec::new(), &mut precedes)
}

fn sort_halves<T: Copy, E>(
    items: &mut [T],
    first_half: &mut Vec<T>,
    precedes: &mut impl FnMut(T, T) -> Result<bool, E>,
) -> Result<(), E> {
    if items.len() < 2 {
        return Ok(());
    }
    let middle = items.len() / 2;
    sort_halves(&mut items[..middle], first_half, precedes)?;
    sort_halves(&mut items[middle..], first_half, precedes)?;
    if !precedes(items[middle], items[middle - 1])? {
        return Ok(());
    }
    if items.len() == 2 {
        items.swap(0, 1);
        return Ok(());
    }
    first_half.clear();
    first_half.extend_from_slice(&items[..middle]);
    let (mut next, mut second) = (0, middle);
    for &item in first_half.iter() {
        while second < items.len() && precedes(items[second], item)? {
            items[next] = items[second];
            next += 1;
            second += 1;
        }
        items[next] = item;
        next += 1;
    }
    Ok(())
}
