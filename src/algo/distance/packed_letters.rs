//! Words packed side by side as letters, for the metrics that have no bit-parallel form.

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u16x32};

use super::lanes::Vector;
use super::partial;
use super::words::Alphabet;
use crate::support::Result;
use crate::support::Watch;

#[derive(Debug)]
pub struct LetterBlock {
    /// The symbols at each position, one word to a lane.
    letters: Vec<[u16; Self::CAPACITY]>,
    lengths: [u16; Self::CAPACITY],
}

/// Working space that is reused from block to block.
pub struct Scratch<S: Simd> {
    across: Vec<i32x16<S>>,
    strands: Vec<i32x16<S>>,
}

impl<S: Simd> Default for Scratch<S> {
    fn default() -> Self {
        Self { across: Vec::new(), strands: Vec::new() }
    }
}

impl LetterBlock {
    pub const CAPACITY: usize = 32;
    /// Lengths and symbols stay below this, to fit 16-bit lanes.
    pub const LIMIT: usize = (1 << 15) - 1;
    const NO_LETTER: u16 = u16::MAX - 1;

    pub fn new(words: &[&[char]], alphabet: &Alphabet) -> Self {
        let longest = words.iter().map(|word| word.len()).max().unwrap_or(0);
        let mut block = Self {
            letters: vec![[Self::NO_LETTER; Self::CAPACITY]; longest],
            lengths: [0; Self::CAPACITY],
        };
        for (lane, word) in words.iter().enumerate() {
            block.lengths[lane] = word.len() as u16;
            for (position, &letter) in block.letters.iter_mut().zip(*word) {
                position[lane] = alphabet.symbol(letter) as u16;
            }
        }
        block
    }

    /// Writes each word's share, packed with `shift` bits for its letters.
    #[inline(always)]
    pub fn partial<S: Simd>(
        &self,
        simd: S,
        (text, shift): (&[u32], u32),
        scratch: &mut Scratch<S>,
        out: &mut [u32],
        watch: &Watch,
    ) -> Result<()> {
        /// Scores are compared by products, which need wider lanes than letters do.
        const LANES: usize = 16;
        for first in (0..Self::CAPACITY).step_by(LANES) {
            scratch.across.clear();
            for letters in &self.letters {
                let wide = std::array::from_fn(|lane| i32::from(letters[first + lane]));
                scratch.across.push(i32x16::load_array(simd, wide));
            }
            let lengths = std::array::from_fn(|lane| i32::from(self.lengths[first + lane]));
            let lengths = (i32x16::load_array(simd, lengths), usize::from(self.lengths[first]));
            let fit =
                partial::best_fit(text, &scratch.across, lengths, &mut scratch.strands, watch)?;
            let tallies = ((fit.letters - fit.kept) << shift) | fit.letters;
            tallies.cast_unsigned().store_slice(&mut out[first..][..LANES]);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn hamming<S: Simd>(&self, simd: S, text: &[u32], out: &mut [u32]) {
        let mut distances = u16x32::load_array(simd, self.lengths).max(text.len() as u16);
        for (&letters, &symbol) in self.letters.iter().zip(text) {
            distances = u16x32::load_array(simd, letters)
                .simd_eq(symbol as u16)
                .select(distances - 1, distances);
        }
        distances.spread(
            out,
            #[inline(always)]
            |_, distance| distance,
        );
    }
}
