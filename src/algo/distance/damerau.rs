//! Unrestricted Damerau-Levenshtein in three rows, after Zhao and Sahni (2019): a transposition
//! only pays when its two letters are adjacent in at least one of the words.

use fearless_simd::prelude::*;
use fearless_simd::u16x32;

use crate::support::{Result, stop};

/// A table cell or letter, for one pair or for a vector of pairs.
pub trait Cell: Copy {
    type Mask: Copy;
    /// Above any distance, with room to count on without wrapping.
    const FAR: u32;
    fn all(self, value: u32) -> Self;
    fn next(self) -> Self;
    fn least(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self::Mask;
    fn pick(mask: Self::Mask, yes: Self, no: Self) -> Self;
}

impl Cell for u32 {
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

impl<S: Simd> Cell for u16x32<S> {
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
    fn equals(self, other: Self) -> <Self as Cell>::Mask {
        self.simd_eq(other)
    }
    #[inline(always)]
    fn pick(mask: <Self as Cell>::Mask, yes: Self, no: Self) -> Self {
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

/// Fills the table of `down` against `across`, within `band` columns left and right of the diagonal.
/// `columns[j].last` ends as the distance to the first `j + 1` letters across.
#[inline(always)]
pub fn fill<C: Cell>(
    zero: C,
    down: &[u32],
    across: &[C],
    band: (usize, usize),
    columns: &mut Vec<Above<C>>,
) -> Result<()> {
    let far = zero.all(C::FAR);
    let no_letter = zero.all(u32::MAX);
    columns.clear();
    for j in 1..=across.len() {
        columns.push(Above { last: zero.all(j as u32), corner: far, swap: far });
    }
    let mut letter_above = no_letter;
    for (i, &letter) in down.iter().enumerate() {
        if i % 64 == 63 {
            stop::check()?;
        }
        let letter = zero.all(letter);
        let span = i.saturating_sub(band.0)..(i + 1 + band.1).min(across.len());
        let (mut diagonal, mut left) = match span.start {
            0 => (zero.all(i as u32), zero.all(i as u32 + 1)),
            start => (columns[start - 1].last, far),
        };
        let (mut before_diagonal, mut row_swap) = (far, far);
        let mut matched_left = letter.equals(no_letter);
        for (column, &other) in columns[span.clone()].iter_mut().zip(&across[span]) {
            let matched = letter.equals(other);
            let swapped =
                C::pick(matched_left, column.swap, far).least(C::pick(letter_above.equals(other), row_swap, far));
            let from_above = C::pick(matched, diagonal, diagonal.least(column.last).least(swapped).next());
            left = from_above.least(left.next());
            row_swap = C::pick(matched, column.corner, row_swap.next());
            let swap = C::pick(matched, before_diagonal, column.swap.next());
            before_diagonal = diagonal;
            diagonal = column.last;
            *column = Above { last: left, corner: before_diagonal, swap };
            matched_left = matched;
        }
        letter_above = letter;
    }
    Ok(())
}
