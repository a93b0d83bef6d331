//! A word list sorted by length and packed into vectors, and one word's sweep across it.
//!
//! A word's *slot* is its place in that order. A *tally* is what a kernel counts for a pair: its
//! edits, or its packed Jaro counts. With the two lengths, a tally gives the metric's value.

use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::{Level, Simd, dispatch};

use super::jaro::Packing;
use super::lanes::WORD_BITS;
use super::packed_bits::BitBlock;
use super::packed_letters::{LetterBlock, Scratch};
use super::pair::Pattern;
use super::sliced::SlicedBlock;
use super::words::{Alphabet, Words};
use super::{Kernel, Metric};
use crate::bail;
use crate::support::Result;
use crate::support::Watch;

/// Longer words are compared pair by pair, which keeps memory linear.
const LONGEST_PACKED: usize = 2048;
/// A kernel writes whole vectors, so its output runs this far past the slots asked for.
const OVERRUN: usize = 64;

#[derive(Debug)]
pub struct Lexicon {
    words: Words,
    index_of_slot: Vec<u32>,
    slot_of_index: Vec<u32>,
    length_of_slot: Vec<f64>,
    /// The slots below this are packed.
    packed: usize,
    /// The packed slots from this one on count their edits in sliced blocks.
    first_sliced: usize,
    alphabet: Alphabet,
    slices: OnceLock<Blocks<SlicedBlock>>,
    bits: OnceLock<Blocks<BitBlock>>,
    letters: OnceLock<Blocks<LetterBlock>>,
}

type Blocks<B> = Vec<(Range<usize>, B)>;

/// A word ready for sweeps across one lexicon.
pub(super) struct Query<'a> {
    letters: &'a [char],
    symbols: Vec<u32>,
    tallies: Vec<u32>,
}

impl Lexicon {
    pub fn new(words: Words) -> Self {
        let mut index_of_slot: Vec<u32> = (0..words.len() as u32).collect();
        index_of_slot.sort_by_key(|&index| words.get(index as usize).len());
        let mut slot_of_index = vec![0; words.len()];
        for (slot, &index) in index_of_slot.iter().enumerate() {
            slot_of_index[index as usize] = slot as u32;
        }
        let length_of_slot: Vec<f64> =
            index_of_slot.iter().map(|&index| words.get(index as usize).len() as f64).collect();
        let packed = length_of_slot.partition_point(|&length| length <= LONGEST_PACKED as f64);
        let alphabet = Alphabet::of(words.iter().flatten());
        let first_sliced = first_sliced(&length_of_slot[..packed], &alphabet);
        Self {
            words,
            index_of_slot,
            slot_of_index,
            length_of_slot,
            packed,
            first_sliced,
            slices: OnceLock::new(),
            alphabet,
            bits: OnceLock::new(),
            letters: OnceLock::new(),
        }
    }

    pub fn words(&self) -> &Words {
        &self.words
    }

    /// Packs the words for a metric now, and not on first use.
    pub fn prepare(&self, metric: Metric, watch: &Watch) -> Result<()> {
        match metric.kernel() {
            Kernel::Damerau | Kernel::Hamming => {
                self.letter_blocks(watch)?;
            }
            Kernel::Jaro => {
                self.bit_blocks(watch)?;
            }
            Kernel::Indel | Kernel::Levenshtein | Kernel::Osa => {
                self.bit_blocks(watch)?;
                self.sliced_blocks(watch)?;
            }
        }
        Ok(())
    }

    pub(super) fn slot(&self, index: usize) -> usize {
        self.slot_of_index[index] as usize
    }

    pub(super) fn index(&self, slot: usize) -> usize {
        self.index_of_slot[slot] as usize
    }

    pub(super) fn lengths(&self) -> &[f64] {
        &self.length_of_slot
    }

    pub(super) fn check_lengths(&self, metric: Metric) -> Result<()> {
        if metric.kernel() == Kernel::Jaro && self.words.longest() > Packing::LONGEST_WORD {
            bail!(
                "Jaro scores of a whole list take words of up to {} letters", Packing::LONGEST_WORD;
                "compare longer texts pair by pair, with jaro(a, b)"
            );
        }
        Ok(())
    }

    fn packing(&self) -> Packing {
        Packing::new(self.words.longest())
    }

    /// No tally against a word of this length is higher.
    pub(super) fn highest_tally(&self, metric: Metric, length: usize) -> usize {
        let longest = self.words.longest();
        match metric.kernel() {
            Kernel::Jaro => ((longest + 1) << self.packing().matches_shift) - 1,
            Kernel::Indel => longest + length,
            Kernel::Levenshtein | Kernel::Osa | Kernel::Damerau | Kernel::Hamming => {
                longest.max(length)
            }
        }
    }

    /// The value of a tally, for words of these lengths.
    #[inline(always)]
    pub(super) fn value(&self, metric: Metric, tally: u32, a: f64, b: f64) -> f64 {
        if metric.kernel() == Kernel::Jaro {
            self.packing().unpack(tally).score(metric, a, b)
        } else {
            metric.of_edits(f64::from(tally as i32), a + b)
        }
    }

    /// The values of the tallies of a word of `length` letters, from slot `first` on.
    pub(super) fn values<T: Copy + Into<u32>>(
        &self,
        metric: Metric,
        length: usize,
        first: usize,
        tallies: &[T],
        values: &mut Vec<f64>,
    ) {
        values.resize(tallies.len(), 0.0);
        let cells = values.iter_mut().zip(tallies).zip(&self.length_of_slot[first..]);
        // Naming the metric in each arm lets its loop compile to vector code.
        macro_rules! fill_as {
            ($metric:expr) => {
                dispatch!(Level::new(), _simd => for ((value, &tally), &other) in cells {
                    *value = self.value($metric, tally.into(), length as f64, other);
                })
            };
        }
        match metric {
            Metric::Jaro => fill_as!(Metric::Jaro),
            Metric::JaroWinkler => fill_as!(Metric::JaroWinkler),
            Metric::Similarity => fill_as!(Metric::Similarity),
            Metric::LcsLength => fill_as!(Metric::LcsLength),
            // For all of these, the value is the tally itself.
            Metric::Levenshtein
            | Metric::Indel
            | Metric::Osa
            | Metric::Damerau
            | Metric::Hamming => fill_as!(Metric::Levenshtein),
        }
    }

    /// For sweeps of up to `room` slots. A block may begin before the first, so there is spare room
    /// on both sides.
    pub(super) fn query<'a>(&self, letters: &'a [char], room: usize) -> Query<'a> {
        Query {
            letters,
            symbols: self.alphabet.spell(letters),
            tallies: vec![0; room + 2 * OVERRUN],
        }
    }

    /// The tallies of `query` against the words in `slots`.
    pub(super) fn sweep<'q>(
        &self,
        metric: Metric,
        query: &'q mut Query,
        slots: Range<usize>,
        watch: &Watch,
    ) -> Result<&'q [u32]> {
        let kernel = metric.kernel();
        let packed = slots.start.min(self.packed)..slots.end.min(self.packed);
        let done =
            dispatch!(Level::new(), simd => self.sweep_packed(simd, kernel, query, packed, watch))?;
        for slot in done.max(slots.start)..slots.end {
            watch.check()?;
            let pattern = Pattern::new(query.letters);
            let word = self.words.get(self.index(slot));
            query.tallies[slot + OVERRUN - slots.start] = if kernel == Kernel::Jaro {
                self.packing().pack(pattern.jaro_counts(word))
            } else {
                pattern.count_edits(kernel, word, watch)? as u32
            };
        }
        Ok(&query.tallies[OVERRUN..][..slots.len()])
    }

    /// Returns the slot where it stopped: early, if the query does not fit the lanes.
    #[inline(always)]
    fn sweep_packed<S: Simd>(
        &self,
        simd: S,
        kernel: Kernel,
        query: &mut Query,
        slots: Range<usize>,
        watch: &Watch,
    ) -> Result<usize> {
        match kernel {
            Kernel::Damerau | Kernel::Hamming => {
                self.sweep_letters(simd, kernel, query, slots, watch)
            }
            Kernel::Indel | Kernel::Levenshtein | Kernel::Osa | Kernel::Jaro => {
                self.sweep_bits(simd, kernel, query, slots, watch)
            }
        }
    }

    #[inline(always)]
    fn sweep_letters<S: Simd>(
        &self,
        simd: S,
        kernel: Kernel,
        query: &mut Query,
        slots: Range<usize>,
        watch: &Watch,
    ) -> Result<usize> {
        let text = &query.symbols[..];
        if text.len().max(self.alphabet.size()) > LetterBlock::LIMIT {
            return Ok(slots.start);
        }
        let mut scratch = Scratch::default();
        for (held, block) in covering(self.letter_blocks(watch)?, &slots) {
            let out = &mut query.tallies[held.start + OVERRUN - slots.start..];
            if kernel == Kernel::Damerau {
                block.damerau(simd, text, &mut scratch, out, watch)?;
            } else {
                block.hamming(simd, text, out);
            }
        }
        Ok(slots.end)
    }

    #[inline(always)]
    fn sweep_bits<S: Simd>(
        &self,
        simd: S,
        kernel: Kernel,
        query: &mut Query,
        slots: Range<usize>,
        watch: &Watch,
    ) -> Result<usize> {
        let text = &query.symbols[..];
        let is_jaro = kernel == Kernel::Jaro;
        let packing = self.packing();
        let split =
            if is_jaro { slots.end } else { self.first_sliced.clamp(slots.start, slots.end) };
        for (held, block) in covering(self.bit_blocks(watch)?, &(slots.start..split)) {
            watch.check()?;
            if is_jaro && text.len() > block.longest_jaro_text() {
                return Ok(held.start);
            }
            let out = &mut query.tallies[held.start + OVERRUN - slots.start..];
            block.tally(simd, kernel, packing, text, out);
        }
        if split < slots.end {
            for (held, block) in covering(self.sliced_blocks(watch)?, &(split..slots.end)) {
                watch.check()?;
                let first = held.start.max(split);
                let end = held.end.min(slots.end);
                let out = &mut query.tallies[first + OVERRUN - slots.start..];
                block.tally(simd, kernel, text, first - held.start..end - held.start, out);
            }
        }
        Ok(slots.end)
    }

    fn bit_blocks(&self, watch: &Watch) -> Result<&Blocks<BitBlock>> {
        self.blocks(&self.bits, 0, BitBlock::capacity, BitBlock::new, watch)
    }

    fn sliced_blocks(&self, watch: &Watch) -> Result<&Blocks<SlicedBlock>> {
        self.blocks(
            &self.slices,
            self.first_sliced,
            |_| SlicedBlock::CAPACITY,
            SlicedBlock::new,
            watch,
        )
    }

    fn letter_blocks(&self, watch: &Watch) -> Result<&Blocks<LetterBlock>> {
        self.blocks(&self.letters, 0, |_| LetterBlock::CAPACITY, LetterBlock::new, watch)
    }

    fn blocks<'a, B>(
        &self,
        cache: &'a OnceLock<Blocks<B>>,
        mut start: usize,
        capacity: fn(usize) -> usize,
        pack: fn(&[&[char]], &Alphabet) -> B,
        watch: &Watch,
    ) -> Result<&'a Blocks<B>> {
        if let Some(blocks) = cache.get() {
            return Ok(blocks);
        }
        let mut blocks = Vec::new();
        while start < self.packed {
            watch.check()?;
            let candidates =
                (start..self.packed).map(|slot| self.words.get(self.index(slot))).enumerate();
            let words: Vec<&[char]> = candidates
                .take_while(|(lane, word)| *lane < capacity(word.len()))
                .map(|(_, word)| word)
                .collect();
            blocks.push((start..start + words.len(), pack(&words, &self.alphabet)));
            start += words.len();
        }
        Ok(cache.get_or_init(|| blocks))
    }
}

/// Takes the longest words a full block at a time, for as long as slicing is the cheaper way.
fn first_sliced(lengths: &[f64], alphabet: &Alphabet) -> usize {
    /// A sliced block keeps a row for every symbol.
    const MOST_SYMBOLS: usize = 400;
    /// What one word's 64 letters cost in wide lanes, as measured against one row of a sliced
    /// block.
    const PART_COST: f64 = 0.7;
    const WIDE_LANE: f64 = WORD_BITS as f64;
    let wide_lanes = |&length: &f64| {
        if length > WIDE_LANE / 2.0 { (length / WIDE_LANE).ceil() } else { 0.0 }
    };
    let pays = |block: &&[f64]| {
        let parts: f64 = block.iter().map(wide_lanes).sum();
        let longest = block[block.len() - 1];
        alphabet.size() <= MOST_SYMBOLS && longest < PART_COST * parts
    };
    let sliced: usize =
        lengths.rchunks(SlicedBlock::CAPACITY).take_while(pays).map(<[f64]>::len).sum();
    lengths.len() - sliced
}

fn covering<'a, B>(blocks: &'a Blocks<B>, slots: &Range<usize>) -> &'a [(Range<usize>, B)] {
    let first = blocks.partition_point(|(held, _)| held.end <= slots.start);
    let end = blocks.partition_point(|(held, _)| held.start < slots.end);
    &blocks[first..end.max(first)]
}
