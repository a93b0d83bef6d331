//! How well the shorter of two words fits into the longer: the best indel score of a window.
//!
//! Tiskin's combing gives the common subsequence with every window from one table. A strand enters
//! at each row and column. Two strands cross in a cell, unless its letters match or they have
//! crossed before. A window then has as many letters in common as it has ends of strands that
//! entered before it.

use std::ops::{Add, Mul, Sub};

use fearless_simd::i32x16;
use fearless_simd::prelude::*;

use super::share::Share;
use crate::support::{Result, Watch};

/// A number for one pair, or for a vector of pairs.
pub trait Number: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    fn all(self, value: usize) -> Self;
    fn least(self, other: Self) -> Self;
    fn if_less(self, other: Self, yes: Self, no: Self) -> Self;
    fn if_equal(self, other: Self, yes: Self, no: Self) -> Self;
}

impl Number for i64 {
    #[inline(always)]
    fn all(self, value: usize) -> Self {
        value as Self
    }
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        self.min(other)
    }
    #[inline(always)]
    fn if_less(self, other: Self, yes: Self, no: Self) -> Self {
        std::hint::select_unpredictable(self < other, yes, no)
    }
    #[inline(always)]
    fn if_equal(self, other: Self, yes: Self, no: Self) -> Self {
        std::hint::select_unpredictable(self == other, yes, no)
    }
}

impl<S: Simd> Number for i32x16<S> {
    #[inline(always)]
    fn all(self, value: usize) -> Self {
        Self::splat(self.simd, value as i32)
    }
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        self.min(other)
    }
    #[inline(always)]
    fn if_less(self, other: Self, yes: Self, no: Self) -> Self {
        self.simd_lt(other).select(yes, no)
    }
    #[inline(always)]
    fn if_equal(self, other: Self, yes: Self, no: Self) -> Self {
        self.simd_eq(other).select(yes, no)
    }
}

/// The letters of the shorter word and its window together, and how many of them need no edit.
#[derive(Clone, Copy)]
pub struct Fit<N> {
    pub kept: N,
    pub letters: N,
}

pub(super) fn share(a: &[char], b: &[char], watch: &Watch) -> Result<Share> {
    if a.is_empty() && b.is_empty() {
        return Ok(Share::ALL);
    }
    let text: Vec<u32> = a.iter().map(|&letter| letter.into()).collect();
    let across: Vec<i64> = b.iter().map(|&letter| letter as i64).collect();
    let fit = best_fit(&text, &across, (b.len() as i64, b.len()), &mut Vec::new(), watch)?;
    Ok(Share { edits: (fit.letters - fit.kept) as usize, letters: fit.letters as usize })
}

/// `across` holds words of these `lengths`, none under `shortest`, padded with what is no letter.
#[inline(always)]
pub fn best_fit<N: Number>(
    text: &[u32],
    across: &[N],
    (lengths, shortest): (N, usize),
    ends: &mut Vec<N>,
    watch: &Watch,
) -> Result<Fit<N>> {
    let zero = lengths.all(0);
    ends.clear();
    ends.resize(across.len() + text.len(), zero);
    let (bottom, right) = ends.split_at_mut(across.len());
    // Strands from the top are numbered from 1, and those from the left from -1.
    for (j, strand) in bottom.iter_mut().enumerate() {
        *strand = zero.all(j + 1);
    }
    for (i, &letter) in text.iter().enumerate() {
        watch.check()?;
        let letter = zero.all(letter as usize);
        let mut level = zero - zero.all(i + 1);
        for (down, &other) in bottom.iter_mut().zip(across) {
            let onwards = letter.if_equal(other, *down, level.least(*down));
            (level, *down) = (onwards, level + *down - onwards);
        }
        right[i] = zero - level;
    }
    let mut best = Fit { kept: zero, letters: zero.all(1) };
    let length = zero.all(text.len());
    if text.len() <= across.len() {
        best = best.among(bottom, lengths, (length, text.len()), watch)?;
    }
    if text.len() >= shortest {
        best = best.among(right, length, (lengths, across.len()), watch)?;
    }
    Ok(best)
}

impl<N: Number> Fit<N> {
    /// Tries the windows of a word that is `long`, for one that is `short` and at most `widest`.
    /// They may hang over either end.
    #[inline(always)]
    fn among(
        mut self,
        ends: &[N],
        long: N,
        (short, widest): (N, usize),
        watch: &Watch,
    ) -> Result<Self> {
        let (zero, two) = (long.all(0), long.all(2));
        // Where the other word is the shorter, every window is empty.
        let full = long.if_less(short, zero, short);
        for start in 0..ends.len() {
            watch.check()?;
            let first = zero.all(start);
            let width = full.least(long.if_less(first, zero, long - first));
            let mut kept = zero;
            for (k, &end) in ends[start..].iter().take(widest).enumerate() {
                kept = zero.all(k).if_less(width, first.if_less(end, kept, kept + two), kept);
                if start == 0 {
                    self = self.or_better(kept, short + width.least(zero.all(k + 1)));
                }
            }
            self = self.or_better(kept, short + width);
        }
        Ok(self)
    }

    #[inline(always)]
    fn or_better(self, kept: N, letters: N) -> Self {
        let (old, new) = (self.kept * letters, kept * self.letters);
        Self {
            kept: old.if_less(new, kept, self.kept),
            letters: old.if_less(new, letters, self.letters),
        }
    }
}
