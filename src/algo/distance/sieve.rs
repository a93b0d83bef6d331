//! Which words of a stretch have enough of a query's letters to be close to it, in any order.
//!
//! One bit for each word answers that for hundreds at a time, so a search seldom has to measure.

use super::lanes::WORD_BITS;
use super::words::Alphabet;

/// The words of a lexicon that are swept, sifted or skipped together.
pub(super) const STRETCH: usize = 1024;
/// Beyond these, letters share a row, which only lets more words through.
const CLASSES: usize = 64;
const COPIES: usize = 3;

/// One bit for each word of a stretch.
#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
pub(super) struct Members(pub [u64; STRETCH / WORD_BITS]);

impl Members {
    const NONE: Self = Self([0; STRETCH / WORD_BITS]);

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.0.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(part, &bits)| {
            let rest = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            rest.take_while(|&bits| bits != 0)
                .map(move |bits| part * WORD_BITS + bits.trailing_zeros() as usize)
        })
    }
}

#[derive(Debug)]
pub(super) struct Sieve {
    /// For each letter, the words that have at least one copy of it, at least two, and so on.
    rows: Vec<Members>,
}

/// The row that stands for each letter of a word.
#[inline]
pub(super) fn rows_of(word: &[char], alphabet: &Alphabet) -> impl Iterator<Item = usize> {
    let mut copies = [0u8; CLASSES];
    word.iter().map(move |&letter| {
        let class = alphabet.symbol(letter) as usize % CLASSES;
        let copy = copies[class];
        copies[class] = (copy + 1).min(COPIES as u8 - 1);
        usize::from(copy) * CLASSES + class
    })
}

impl Sieve {
    /// With more letters missing than this, nearly every word would pass.
    pub const MOST_MISSING: usize = 7;

    pub fn new<'a>(words: impl Iterator<Item = &'a [char]>, alphabet: &Alphabet) -> Self {
        let mut rows = vec![Members::NONE; CLASSES * COPIES];
        for (place, word) in words.enumerate() {
            for row in rows_of(word, alphabet) {
                rows[row].0[place / WORD_BITS] |= 1 << (place % WORD_BITS);
            }
        }
        Self { rows }
    }

    /// The words that lack at most `missing` of the letters that these rows stand for.
    #[inline(always)]
    pub fn sift(&self, rows: &[usize], missing: usize) -> Members {
        let mut within = [Members([u64::MAX; STRETCH / WORD_BITS]); Self::MOST_MISSING + 1];
        let within = &mut within[..=missing];
        for &row in rows {
            let has = &self.rows[row];
            let mut with_fewer = Members::NONE;
            for level in within.iter_mut() {
                let before = *level;
                level.0 = std::array::from_fn(|i| before.0[i] & has.0[i] | with_fewer.0[i]);
                with_fewer = before;
            }
        }
        within[missing]
    }
}
