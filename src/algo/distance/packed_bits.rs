//! Words packed side by side as bit patterns, 8 to 64 of them to a vector.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x32, u32x16, u64x8};

use super::Kernel;
use super::bit_parallel::{Column, DAMERAU, INDEL, LEVENSHTEIN, OSA};
use super::jaro::{self, Packing, Part};
use super::lanes::{Line, Vector, WORD_BITS};
use super::pair::low_bits;
use super::words::Alphabet;

/// As many words as fit one vector, in the narrowest lanes that hold the longest.
#[derive(Debug)]
pub struct BitBlock {
    lane_bits: usize,
    /// Machine words for each pattern; above 1 only with 64-bit lanes.
    parts: usize,
    /// Where each symbol's `parts` lines start. Symbols that no word has share the empty first row.
    row_of: Vec<u32>,
    matches: Vec<Line>,
    /// The bits that stand for letters.
    letters: Vec<Line>,
    /// Each word's own Jaro reach, and its opening window.
    reach: Line,
    window: Vec<Line>,
}

impl BitBlock {
    /// How many words share a block with a word of this length.
    pub fn capacity(length: usize) -> usize {
        Line::BITS / length.next_power_of_two().clamp(u8::BITS as usize, WORD_BITS)
    }

    pub fn new(words: &[&[char]], alphabet: &Alphabet) -> Self {
        let longest = words.iter().map(|word| word.len()).max().unwrap_or(0);
        let lane_bits = Line::BITS / Self::capacity(longest);
        let parts = longest.div_ceil(WORD_BITS).max(1);
        let empty = || vec![Line::ZERO; parts];
        let mut block = Self {
            lane_bits,
            parts,
            row_of: vec![0; alphabet.size()],
            matches: empty(),
            letters: empty(),
            reach: Line::ZERO,
            window: empty(),
        };
        for (lane, word) in words.iter().enumerate() {
            let reach = jaro::reach(word.len());
            for (i, &letter) in word.iter().enumerate() {
                let row = &mut block.row_of[alphabet.symbol(letter) as usize];
                if *row == 0 {
                    *row = block.matches.len() as u32;
                    block.matches.resize(block.matches.len() + parts, Line::ZERO);
                }
                let (part, bit) = (i / WORD_BITS, i % WORD_BITS);
                block.matches[*row as usize + part].set(lane_bits, lane, bit);
                block.letters[part].set(lane_bits, lane, bit);
            }
            for i in 0..=reach {
                block.window[i / WORD_BITS].set(lane_bits, lane, i % WORD_BITS);
            }
            for bit in (0..lane_bits).take_while(|bit| reach >> bit > 0) {
                if (reach >> bit) & 1 == 1 {
                    block.reach.set(lane_bits, lane, bit);
                }
            }
        }
        block
    }

    /// The longest text whose Jaro reach fits these lanes.
    pub fn longest_jaro_text(&self) -> usize {
        // Counts are handed on as signed 32-bit numbers.
        low_bits(self.lane_bits.min(i32::BITS as usize - 1)) as usize
    }

    /// Writes each word's tally against `text`. `out` has room for a full vector.
    #[inline(always)]
    pub fn tally<S: Simd>(
        &self,
        simd: S,
        kernel: Kernel,
        packing: Packing,
        text: &[u32],
        out: &mut [u32],
    ) {
        match (self.lane_bits, self.parts) {
            (8, _) => self.tally_in::<S, u8x64<S>, true>(simd, kernel, packing, text, out),
            (16, _) => self.tally_in::<S, u16x32<S>, true>(simd, kernel, packing, text, out),
            (32, _) => self.tally_in::<S, u32x16<S>, true>(simd, kernel, packing, text, out),
            (_, 1) => self.tally_in::<S, u64x8<S>, true>(simd, kernel, packing, text, out),
            _ => self.tally_in::<S, u64x8<S>, false>(simd, kernel, packing, text, out),
        }
    }

    #[inline(always)]
    fn tally_in<S: Simd, V: Vector<S>, const SHORT: bool>(
        &self,
        simd: S,
        kernel: Kernel,
        packing: Packing,
        text: &[u32],
        out: &mut [u32],
    ) {
        match kernel {
            Kernel::Indel => self.edits::<S, V, SHORT, INDEL>(simd, text, out),
            Kernel::Levenshtein => self.edits::<S, V, SHORT, LEVENSHTEIN>(simd, text, out),
            Kernel::Osa => self.edits::<S, V, SHORT, OSA>(simd, text, out),
            Kernel::Damerau => self.edits::<S, V, SHORT, DAMERAU>(simd, text, out),
            Kernel::Jaro => simd.vectorize(
                #[inline(always)]
                || self.jaro::<S, V, SHORT>(simd, packing, text, out),
            ),
            Kernel::Hamming | Kernel::Partial => unreachable!("these have blocks of letters"),
        }
    }

    #[inline(always)]
    fn edits<S: Simd, V: Vector<S>, const SHORT: bool, const KIND: u8>(
        &self,
        simd: S,
        text: &[u32],
        out: &mut [u32],
    ) {
        let zero = V::load(simd, &Line::ZERO);
        let start = Column::<V, KIND>::new(zero);
        let top = Column::<V, KIND>::top(zero);
        let mut growth = zero;
        if SHORT {
            let mut column = start;
            for &symbol in text {
                let row = self.row_of[symbol as usize] as usize;
                column.advance(V::load(simd, &self.matches[row]), top);
            }
            growth = column.growth(V::load(simd, &self.letters[0]));
        } else {
            let mut columns = vec![start; self.parts];
            for &symbol in text {
                let row = &self.matches[self.row_of[symbol as usize] as usize..][..self.parts];
                let mut carry = top;
                for (part, column) in columns.iter_mut().enumerate() {
                    carry = column.advance(V::load(simd, &row[part]), carry);
                }
            }
            for (part, column) in columns.iter().enumerate() {
                growth = growth.plus(column.growth(V::load(simd, &self.letters[part])));
            }
        }
        growth.spread(
            out,
            #[inline(always)]
            |_, growth| growth + text.len() as u32,
        );
    }

    #[inline(always)]
    fn jaro<S: Simd, V: Vector<S>, const SHORT: bool>(
        &self,
        simd: S,
        packing: Packing,
        text: &[u32],
        out: &mut [u32],
    ) {
        /// A text up to this long needs no allocation.
        const SHORT_TEXT: usize = 16;
        let zero = V::load(simd, &Line::ZERO);
        let text_reach = jaro::reach(text.len());
        let start = Part { window: zero, taken: zero };
        let mut lone = [start];
        let mut several = if SHORT { Vec::new() } else { vec![start; self.parts] };
        let parts = if SHORT { &mut lone[..] } else { &mut several[..] };
        for (p, part) in parts.iter_mut().enumerate() {
            part.window = V::load(simd, &self.window[p])
                | zero.all(low_bits((text_reach + 1).saturating_sub(WORD_BITS * p)));
        }
        // The larger reach of the two, by the sign of their difference.
        let own_reach = V::load(simd, &self.reach);
        let excess = own_reach.minus(zero.all(text_reach as u64));
        let reach = own_reach.minus(excess & !excess.top_bit().where_zero());
        let mut on_stack = [zero; SHORT_TEXT];
        let mut on_heap = Vec::new();
        let missed = if text.len() <= SHORT_TEXT {
            &mut on_stack[..text.len()]
        } else {
            on_heap.resize(text.len(), zero);
            &mut on_heap[..]
        };
        let counts = jaro::count_bits(
            reach,
            parts,
            missed,
            #[inline(always)]
            |j, p| V::load(simd, &self.matches[self.row_of[text[j] as usize] as usize + p]),
        );
        counts.matches.spread(
            out,
            #[inline(always)]
            |_, matches| matches << packing.matches_shift,
        );
        counts.misplaced.spread(
            out,
            #[inline(always)]
            |tally, misplaced| tally | ((misplaced >> 1) << Packing::TRANSPOSITIONS_SHIFT),
        );
        counts.prefix.spread(
            out,
            #[inline(always)]
            |tally, prefix| tally | prefix,
        );
    }
}
