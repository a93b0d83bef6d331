//! Many long words at once, one to each bit of a vector.
//!
//! With lanes one bit wide, every row of the table is a machine word of its own. The additions and
//! shifts of the bit-parallel step then vanish, which leaves under half of its instructions.

use std::ops::{BitAnd, BitOr, BitXor, Not, Range};

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::Kernel;
use super::bit_parallel::{Column, DAMERAU, INDEL, LEVENSHTEIN, OSA};
use super::lanes::{Bits, WORD_BITS};
use super::words::Alphabet;

const PLANE_WORDS: usize = 4;
/// The letters of the text that one pass down the rows takes: as many as the registers hold.
const LETTERS_PER_PASS: usize = 4;

/// One bit for each word of a block.
type Plane = [u64; PLANE_WORDS];

#[derive(Clone, Copy)]
struct OneBitLanes<S: Simd>(u64x4<S>);

macro_rules! operators {
    ($($trait:ident $method:ident),*) => {$(
        impl<S: Simd> $trait for OneBitLanes<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}

operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<S: Simd> Not for OneBitLanes<S> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<S: Simd> Bits for OneBitLanes<S> {
    #[inline(always)]
    fn all(self, value: u64) -> Self {
        Self(u64x4::splat(self.0.simd, (value & 1).wrapping_neg()))
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self ^ other
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self ^ other
    }
    #[inline(always)]
    fn top_bit(self) -> Self {
        self
    }
    #[inline(always)]
    fn ones(self) -> Self {
        self
    }
    #[inline(always)]
    fn where_zero(self) -> Self {
        !self
    }
}

#[derive(Debug)]
pub struct SlicedBlock {
    /// For each symbol and then each place, the words that have it there.
    matches: Vec<Plane>,
    /// For each place, the words that reach it.
    letters: Vec<Plane>,
}

impl SlicedBlock {
    pub const CAPACITY: usize = PLANE_WORDS * WORD_BITS;

    pub fn new(words: &[&[char]], alphabet: &Alphabet) -> Self {
        let longest = words.iter().map(|word| word.len()).max().unwrap_or(0);
        let mut block = Self {
            matches: vec![[0; PLANE_WORDS]; alphabet.size() * longest],
            letters: vec![[0; PLANE_WORDS]; longest],
        };
        for (lane, word) in words.iter().enumerate() {
            let part = lane / WORD_BITS;
            let bit = 1 << (lane % WORD_BITS);
            for (i, &letter) in word.iter().enumerate() {
                block.matches[alphabet.symbol(letter) as usize * longest + i][part] |= bit;
                block.letters[i][part] |= bit;
            }
        }
        block
    }

    /// Writes the edits between `text` and each word in `lanes`.
    #[inline(always)]
    pub fn tally<S: Simd>(
        &self,
        simd: S,
        kernel: Kernel,
        text: &[u32],
        lanes: Range<usize>,
        out: &mut [u32],
    ) {
        let planes = simd.vectorize(
            #[inline(always)]
            || match kernel {
                Kernel::Indel => self.growth::<S, INDEL>(simd, text),
                Kernel::Levenshtein => self.growth::<S, LEVENSHTEIN>(simd, text),
                Kernel::Osa => self.growth::<S, OSA>(simd, text),
                Kernel::Damerau => self.growth::<S, DAMERAU>(simd, text),
                Kernel::Hamming | Kernel::Jaro | Kernel::Partial => {
                    unreachable!("these are never sliced")
                }
            },
        );
        let out = &mut out[..lanes.len()];
        out.fill((text.len() as u32).wrapping_sub(self.letters.len() as u32));
        for (power, plane) in planes.iter().enumerate() {
            for (lane, tally) in (lanes.start..).zip(out.iter_mut()) {
                // The remainder changes nothing, but spares a bounds check.
                let part = plane[lane / WORD_BITS % PLANE_WORDS];
                let digit = (part >> (lane % WORD_BITS)) & 1;
                *tally = tally.wrapping_add((digit as u32) << power);
            }
        }
    }

    /// The binary digits of each word's growth down the last column, plus one for every row.
    #[inline(always)]
    fn growth<S: Simd, const KIND: u8>(&self, simd: S, text: &[u32]) -> Vec<Plane> {
        let zero = OneBitLanes(u64x4::splat(simd, 0));
        let mut rows = vec![Column::<_, KIND>::new(zero); self.letters.len()];
        let (passes, rest) = text.as_chunks::<LETTERS_PER_PASS>();
        for &symbols in passes {
            self.advance(simd, &mut rows, symbols);
        }
        for &symbol in rest {
            self.advance(simd, &mut rows, [symbol]);
        }
        let mut digits = vec![zero; (2 * rows.len()).max(1).ilog2() as usize + 1];
        for (row, &letters) in rows.iter().zip(&self.letters) {
            let (rises, falls) = row.changes(OneBitLanes(u64x4::load_array(simd, letters)));
            // Each row adds 0, 1 or 2: it falls, stays level or rises.
            let level = !(rises | falls);
            let mut carry = rises | (digits[0] & level);
            digits[0] = digits[0] ^ level;
            for digit in &mut digits[1..] {
                let overflow = *digit & carry;
                *digit = *digit ^ carry;
                carry = overflow;
            }
        }
        digits.iter().map(|digit| digit.0.to_array()).collect()
    }

    /// Several letters in one pass, so that each row is loaded and stored once for all of them.
    #[inline(always)]
    fn advance<S: Simd, const KIND: u8, const N: usize>(
        &self,
        simd: S,
        rows: &mut [Column<OneBitLanes<S>, KIND>],
        symbols: [u32; N],
    ) {
        let count = rows.len();
        let mut matches = [&self.matches[..count]; N];
        for n in 0..N {
            matches[n] = &self.matches[symbols[n] as usize * count..][..count];
        }
        let mut carries = [Column::<_, KIND>::top(OneBitLanes(u64x4::splat(simd, 0))); N];
        for (i, stored) in rows.iter_mut().enumerate() {
            let mut row = *stored;
            for n in 0..N {
                let found = OneBitLanes(u64x4::load_array_ref(simd, &matches[n][i]));
                carries[n] = row.advance(found, carries[n]);
            }
            *stored = row;
        }
    }
}
