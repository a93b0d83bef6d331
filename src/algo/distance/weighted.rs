//! An edit distance with costs, without its table: by rising diagonals, whose cells do not depend
//! on each other.

use fearless_simd::{Level, dispatch};

use super::Metric;
use super::table::Costs;
use crate::support::Result;
use crate::support::Watch;

/// A diagonal is too quick to be worth a report of its own.
const DIAGONALS_PER_REPORT: usize = 256;

/// It makes the same additions as the table does, so the two agree to the last digit.
pub fn distance(
    a: &[char],
    b: &[char],
    metric: Metric,
    costs: &Costs,
    watch: &Watch,
) -> Result<f64> {
    let swaps = metric == Metric::Osa;
    match &costs.by_letter {
        _ if metric == Metric::Indel => {
            distance_with(a, b, costs, |_, _| f64::INFINITY, false, watch)
        }
        Some(table) => {
            let letter = |code| char::from_u32(code).unwrap_or_default();
            distance_with(a, b, costs, |x, y| table.cost(letter(x), letter(y)), swaps, watch)
        }
        None => {
            let cost = costs.substitute;
            distance_with(a, b, costs, move |_, _| cost, swaps, watch)
        }
    }
}

fn distance_with(
    a: &[char],
    b: &[char],
    costs: &Costs,
    substitute: impl Fn(u32, u32) -> f64 + Copy,
    swaps: bool,
    watch: &Watch,
) -> Result<f64> {
    dispatch!(Level::new(), _simd => if swaps {
        fill::<true>(a, b, costs, substitute, watch)
    } else {
        fill::<false>(a, b, costs, substitute, watch)
    })
}

#[inline(always)]
fn fill<const SWAPS: bool>(
    a: &[char],
    b: &[char],
    &Costs { insert, delete, transpose, .. }: &Costs,
    substitute: impl Fn(u32, u32) -> f64,
    watch: &Watch,
) -> Result<f64> {
    // With `b` backwards, the letters along a diagonal run the same way in both. The padding equals
    // nothing.
    let down: Vec<u32> =
        [u32::MAX; 2].into_iter().chain(a.iter().map(|&letter| letter.into())).collect();
    let across: Vec<u32> =
        b.iter().rev().map(|&letter| letter.into()).chain([u32::MAX - 1; 2]).collect();
    // The last five diagonals, newest first, each by row and with one row to spare above.
    let mut diagonals = [(); 5].map(|()| vec![f64::INFINITY; a.len() + 2]);
    diagonals[0][1] = 0.0;
    let progress = watch.progress("edit distance", a.len() + b.len());
    for sum in 1..=a.len() + b.len() {
        diagonals.rotate_right(1);
        let [next, last, corner, _, swap] = &mut diagonals;
        if sum <= b.len() {
            next[1] = last[1] + insert;
        }
        if sum <= a.len() {
            next[sum + 1] = last[sum] + delete;
        }
        // The cells off both edges of the table: `count` of them, from row `i` and letter `j` on.
        let i = sum.saturating_sub(b.len()).max(1);
        let j = (b.len() + i - sum).min(b.len());
        let count = sum.min(a.len() + 1).saturating_sub(i);
        let down = &down[i..][..=count];
        let across = &across[j..][..=count];
        let next = &mut next[i + 1..][..count];
        let last = &last[i..][..=count];
        let corner = &corner[i..][..count];
        let swap = &swap[i - 1..][..count];
        let least = |x: f64, y: f64| if x < y { x } else { y };
        for k in 0..count {
            let (x, y) = (down[k + 1], across[k]);
            let price = substitute(x, y);
            let kept = corner[k] + if x == y { 0.0 } else { price };
            let is_swap = SWAPS & (down[k + 1] == across[k + 1]) & (down[k] == across[k]);
            let swapped = swap[k] + if is_swap { transpose } else { f64::INFINITY };
            let best = least(kept, least(last[k] + delete, last[k + 1] + insert));
            next[k] = if SWAPS { least(best, swapped) } else { best };
        }
        if sum % DIAGONALS_PER_REPORT == 0 {
            progress.advance(DIAGONALS_PER_REPORT)?;
        }
    }
    Ok(diagonals[0][a.len() + 1])
}
