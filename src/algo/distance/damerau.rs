//! Unrestricted Damerau-Levenshtein in three rows, after Zhao and Sahni (2019): a transposition
//! only pays when its two letters are adjacent in at least one of the words.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32};

use crate::support::Result;
use crate::support::Watch;

/// A distance or a letter, for one pair or for a vector of pairs.
pub trait Count: Copy {
    type Mask: Copy;
    /// Above any distance, with room to count on without wrapping.
    const FAR: u32;
    fn all(self, value: u32) -> Self;
    fn next(self) -> Self;
    fn least(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self::Mask;
    fn pick(mask: Self::Mask, yes: Self, no: Self) -> Self;
}

impl Count for u32 {
    type Mask = bool;
    const FAR: u32 = 1 << 31;
    #[inline(always)]
    fn all(self, value: u32) -> Self {
        value
    }
    #[inline(always)]
    fn next(self) -> Self {
        self + 1
    }
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        self.min(other)
    }
    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        self == other
    }
    #[inline(always)]
    fn pick(mask: bool, yes: Self, no: Self) -> Self {
        std::hint::select_unpredictable(mask, yes, no)
    }
}

impl<S: Simd> Count for u16x32<S> {
    type Mask = <Self as SimdBase<S>>::Mask;
    const FAR: u32 = 1 << 15;
    #[inline(always)]
    fn all(self, value: u32) -> Self {
        Self::splat(self.simd, value as u16)
    }
    #[inline(always)]
    fn next(self) -> Self {
        self + 1
    }
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        self.min(other)
    }
    #[inline(always)]
    fn equals(self, other: Self) -> <Self as Count>::Mask {
        self.simd_eq(other)
    }
    #[inline(always)]
    fn pick(mask: <Self as Count>::Mask, yes: Self, no: Self) -> Self {
        mask.select(yes, no)
    }
}

/// What one column remembers of the rows above.
#[derive(Clone, Copy)]
pub struct Above<C> {
    pub last: C,
    /// The row before the last, one column to the left.
    corner: C,
    /// The cost so far of a swap begun where this column's letter last matched.
    swap: C,
}

/// What one row remembers of the columns to the left.
#[derive(Clone, Copy)]
struct Before<C> {
    last: C,
    /// The row above, one and two columns back.
    diagonal: C,
    before_diagonal: C,
    /// The cost so far of a swap begun where this row's letter last matched.
    swap: C,
}

/// One cell, given whether the letters match in it, in the cell to its left and in the cell above.
#[inline(always)]
fn advance<C: Count>(
    [matched, matched_left, matched_above]: [C::Mask; 3],
    row: Before<C>,
    column: Above<C>,
) -> (Before<C>, Above<C>) {
    let far = row.last.all(C::FAR);
    let swapped =
        C::pick(matched_left, column.swap, far).least(C::pick(matched_above, row.swap, far));
    let edited = row.diagonal.least(column.last).least(swapped).next();
    let from_above = C::pick(matched, row.diagonal, edited);
    let last = from_above.least(row.last.next());
    let row_swap = C::pick(matched, column.corner, row.swap.next());
    let column_swap = C::pick(matched, row.before_diagonal, column.swap.next());
    (
        Before { last, diagonal: column.last, before_diagonal: row.diagonal, swap: row_swap },
        Above { last, corner: row.diagonal, swap: column_swap },
    )
}

const NO_LETTER: u32 = u32::MAX;
/// A row is too quick to be worth a look at the stop flag of its own.
const ROWS_PER_CHECK: usize = 64;

/// Fills the table of `down` against `across`, row by row. `columns[j].last` ends as the distance
/// to the first `j + 1` letters across.
#[inline(always)]
pub fn fill<C: Count>(
    zero: C,
    down: &[u32],
    across: &[C],
    columns: &mut Vec<Above<C>>,
    watch: &Watch,
) -> Result<()> {
    let far = zero.all(C::FAR);
    columns.clear();
    for j in 1..=across.len() {
        columns.push(Above { last: zero.all(j as u32), corner: far, swap: far });
    }
    let mut letters = [zero.all(NO_LETTER); 2];
    for (i, &letter) in down.iter().enumerate() {
        if i % ROWS_PER_CHECK == ROWS_PER_CHECK - 1 {
            watch.check()?;
        }
        letters = [zero.all(letter), letters[0]];
        let mut row = Before {
            last: zero.all(i as u32 + 1),
            diagonal: zero.all(i as u32),
            before_diagonal: far,
            swap: far,
        };
        let mut matched_left = letters[0].equals(zero.all(NO_LETTER));
        for (column, &other) in columns.iter_mut().zip(across) {
            let matched = letters[0].equals(other);
            let matched_above = letters[1].equals(other);
            (row, *column) = advance([matched, matched_left, matched_above], row, *column);
            matched_left = matched;
        }
    }
    Ok(())
}

/// The distance, given that a best path keeps within `band` columns left and right of the diagonal.
pub fn distance(
    down: &[u32],
    across: &[u32],
    band: (usize, usize),
    watch: &Watch,
) -> Result<usize> {
    /// Diagonals shorter than this do not repay setting up the vectors.
    const LONGEST_BY_ROWS: usize = 40;
    if across.len() > LONGEST_BY_ROWS {
        return dispatch!(Level::new(), _simd => by_diagonals(down, across, band, watch));
    }
    let mut columns = Vec::with_capacity(across.len());
    fill(0, down, across, &mut columns, watch)?;
    Ok(columns.last().map_or(down.len(), |column| column.last as usize))
}

/// The cells of a rising diagonal do not depend on each other, so their loop becomes vector code.
/// The columns are kept backwards, which makes them run the same way as the rows.
#[inline(always)]
fn by_diagonals(
    down: &[u32],
    across: &[u32],
    band: (usize, usize),
    watch: &Watch,
) -> Result<usize> {
    /// What this many rows remember fits the first cache.
    const STRIPE: usize = 512;
    let far = u32::FAR;
    let (height, width) = (down.len(), across.len());
    let down = [&[NO_LETTER], down].concat();
    let across: Vec<u32> = across.iter().rev().copied().chain([NO_LETTER]).collect();
    let mut columns = [(1..=width as u32).rev().collect(), vec![far; width], vec![far; width]];
    for top in (0..height).step_by(STRIPE) {
        let stripe = top..height.min(top + STRIPE);
        watch.check()?;
        let span = stripe.start.saturating_sub(band.0)..(stripe.end + band.1).min(width);
        let mut rows = [(); 4].map(|()| vec![far; stripe.len()]);
        if span.start == 0 {
            rows[0] = (stripe.start as u32 + 1..=stripe.end as u32).collect();
            rows[1] = (stripe.start as u32..stripe.end as u32).collect();
        } else {
            rows[1][0] = columns[0][width - span.start];
        }
        for sum in 0..stripe.len() + span.len() - 1 {
            let cells = (sum + 1).saturating_sub(span.len())..stripe.len().min(sum + 1);
            let [last, diagonal, before_diagonal, swap] = &mut rows;
            let [above, corner, column_swap] = &mut columns;
            let i = cells.start;
            let j = width - 1 - (span.start + sum - cells.start);
            let count = cells.len();
            one_diagonal(
                (&down[stripe.start + i..][..=count], &across[j..][..=count]),
                &mut last[cells.clone()],
                &mut diagonal[cells.clone()],
                &mut before_diagonal[cells.clone()],
                &mut swap[cells],
                &mut above[j..j + count],
                &mut corner[j..j + count],
                &mut column_swap[j..j + count],
            );
        }
    }
    Ok(columns[0][0] as usize)
}

#[inline(always)]
#[expect(
    clippy::too_many_arguments,
    reason = "only separate parameters tell the compiler that the slices do not overlap"
)]
fn one_diagonal(
    (down, across): (&[u32], &[u32]),
    last: &mut [u32],
    diagonal: &mut [u32],
    before_diagonal: &mut [u32],
    swap: &mut [u32],
    above: &mut [u32],
    corner: &mut [u32],
    column_swap: &mut [u32],
) {
    for k in 0..last.len() {
        let row = Before {
            last: last[k],
            diagonal: diagonal[k],
            before_diagonal: before_diagonal[k],
            swap: swap[k],
        };
        let column = Above { last: above[k], corner: corner[k], swap: column_swap[k] };
        let matches =
            [down[k + 1] == across[k], down[k + 1] == across[k + 1], down[k] == across[k]];
        let (row, column) = advance(matches, row, column);
        last[k] = row.last;
        diagonal[k] = row.diagonal;
        before_diagonal[k] = row.before_diagonal;
        swap[k] = row.swap;
        above[k] = column.last;
        corner[k] = column.corner;
        column_swap[k] = column.swap;
    }
}
