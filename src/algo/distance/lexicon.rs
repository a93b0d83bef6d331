//! A word list sorted by length and packed into vectors, and one word's sweep across it.
//!
//! A word's *slot* is its place in that order. A *tally* is what a kernel counts for a pair: its
//! edits, or its packed Jaro counts or share. With the two lengths, a tally gives its value.

use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::{Level, Simd, dispatch};

use super::jaro::Packing;
use super::lanes::WORD_BITS;
use super::packed_bits::BitBlock;
use super::packed_letters::{LetterBlock, Scratch};
use super::pair::Pattern;
use super::share::{self, Share};
use super::sieve::{self, STRETCH, Sieve};
use super::sliced::SlicedBlock;
use super::tokens::{self, TokenIndex};
use super::words::{Alphabet, Words};
use super::{Kernel, Metric, partial};
use crate::bail;
use crate::support::Result;
use crate::support::Watch;
use crate::support::choice::Choice;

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
    /// One for each stretch.
    sieves: Vec<OnceLock<Sieve>>,
    tokens: OnceLock<TokenIndex>,
}

/// Each block is packed when it is first swept, so threads share that work and a search skips most.
type Blocks<B> = Vec<(Range<usize>, OnceLock<B>)>;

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
            sieves: (0..words.len()).step_by(STRETCH).map(|_| OnceLock::new()).collect(),
            tokens: OnceLock::new(),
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

    /// Does now what the first search would have to.
    pub fn prepare(&self, watch: &Watch) -> Result<()> {
        let (metric, count) = (Metric::default(), self.packed);
        self.sweep(metric, &mut self.query(&[], count), 0..count, watch)?;
        for stretch in 0..self.sieves.len() {
            watch.check()?;
            self.sieve(stretch);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn word_at(&self, slot: usize) -> &[char] {
        self.words.get(self.index(slot))
    }

    pub(super) fn sieve(&self, stretch: usize) -> &Sieve {
        self.sieves[stretch].get_or_init(|| {
            let slots = (stretch * STRETCH..self.words.len()).take(STRETCH);
            Sieve::new(slots.map(|slot| self.word_at(slot)), &self.alphabet)
        })
    }

    pub(super) fn sieve_rows(&self, word: &[char]) -> Vec<usize> {
        sieve::rows_of(word, &self.alphabet).collect()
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

    /// Refuses words whose counts would not fit in a tally.
    pub(super) fn check_lengths(&self, metric: Metric, queries: &Words) -> Result<()> {
        let longest = match metric {
            Metric::Jaro | Metric::JaroWinkler => self.words.longest(),
            _ if metric.chooses_letters() => self.words.longest().max(queries.longest()),
            _ => 0,
        };
        if longest > Packing::LONGEST_WORD {
            let (name, most) = (metric.name(), Packing::LONGEST_WORD);
            bail!(
                "{name} scores of a whole list take words of up to {most} letters";
                "compare longer texts pair by pair, with {name}(a, b)"
            );
        }
        Ok(())
    }

    #[inline(always)]
    fn share_shift(&self) -> u32 {
        share::shift_for(self.words.longest())
    }

    fn packing(&self) -> Packing {
        Packing::new(self.words.longest())
    }

    /// No tally against a word of this length is higher.
    pub(super) fn highest_tally(&self, metric: Metric, length: usize) -> usize {
        let longest = self.words.longest();
        match metric.kernel() {
            _ if metric.chooses_letters() => ((longest + length + 2) << self.share_shift()) - 1,
            Kernel::Jaro => ((longest + 1) << self.packing().matches_shift) - 1,
            Kernel::Indel | Kernel::Partial => longest + length,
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
        } else if metric.chooses_letters() {
            share::score_of_packed(tally, self.share_shift(), a + b)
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
            Metric::TokenSort => fill_as!(Metric::TokenSort),
            Metric::TokenSet | Metric::Partial => fill_as!(Metric::Partial),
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

    pub(super) fn ask_next<'a>(&self, query: &mut Query<'a>, letters: &'a [char]) {
        (query.letters, query.symbols) = (letters, self.alphabet.spell(letters));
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
            let word = self.word_at(slot);
            query.tallies[slot + OVERRUN - slots.start] = match kernel {
                Kernel::Jaro => self.packing().pack(pattern.jaro_counts(word)),
                Kernel::Partial => {
                    partial::share(query.letters, word, watch)?.packed(self.share_shift())
                }
                _ => pattern.count_edits(kernel, word, watch)? as u32,
            };
        }
        let tallies = &mut query.tallies[OVERRUN..][..slots.len()];
        if metric == Metric::TokenSet {
            self.set_aside_common_tokens(query.letters, slots, tallies, watch)?;
        }
        Ok(tallies)
    }

    /// Turns indel edits into shares. Only the few words with a token in common are compared again.
    fn set_aside_common_tokens(
        &self,
        text: &[char],
        slots: Range<usize>,
        tallies: &mut [u32],
        watch: &Watch,
    ) -> Result<()> {
        let shift = self.share_shift();
        for tally in tallies.iter_mut() {
            *tally = if text.is_empty() { Share::NONE.packed(shift) } else { *tally << shift };
        }
        let all_words = (0..self.words.len()).map(|slot| self.word_at(slot));
        let index = self.tokens.get_or_init(|| TokenIndex::of(all_words));
        let mut sharing: Vec<usize> = index.sharing(text, slots.clone()).collect();
        sharing.sort_unstable();
        sharing.dedup();
        for slot in sharing {
            watch.check()?;
            let share = tokens::set_share(text, self.word_at(slot), watch)?;
            tallies[slot - slots.start] = share.packed(shift);
        }
        Ok(())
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
            Kernel::Partial if query.letters.is_empty() => Ok(slots.start),
            Kernel::Hamming | Kernel::Partial => {
                self.sweep_letters(simd, kernel, query, slots, watch)
            }
            Kernel::Indel | Kernel::Levenshtein | Kernel::Osa | Kernel::Damerau | Kernel::Jaro => {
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
        let blocks = self.blocks(&self.letters, 0, |_| LetterBlock::CAPACITY);
        for (held, block) in covering(blocks, &slots) {
            watch.check()?;
            let block = self.packed_block(block, held, LetterBlock::new);
            let out = &mut query.tallies[held.start + OVERRUN - slots.start..];
            if kernel == Kernel::Partial {
                block.partial(simd, (text, self.share_shift()), &mut scratch, out, watch)?;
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
        let blocks = self.blocks(&self.bits, 0, BitBlock::capacity);
        for (held, block) in covering(blocks, &(slots.start..split)) {
            watch.check()?;
            let block = self.packed_block(block, held, BitBlock::new);
            if is_jaro && text.len() > block.longest_jaro_text() {
                return Ok(held.start);
            }
            let out = &mut query.tallies[held.start + OVERRUN - slots.start..];
            block.tally(simd, kernel, packing, text, out);
        }
        if split < slots.end {
            let blocks = self.blocks(&self.slices, self.first_sliced, |_| SlicedBlock::CAPACITY);
            for (held, block) in covering(blocks, &(split..slots.end)) {
                watch.check()?;
                let block = self.packed_block(block, held, SlicedBlock::new);
                let first = held.start.max(split);
                let end = held.end.min(slots.end);
                let out = &mut query.tallies[first + OVERRUN - slots.start..];
                block.tally(simd, kernel, text, first - held.start..end - held.start, out);
            }
        }
        Ok(slots.end)
    }

    /// Parts the packed slots from `start` on into blocks, which hold `capacity` words of a length.
    #[inline]
    fn blocks<'a, B>(
        &self,
        cache: &'a OnceLock<Blocks<B>>,
        mut start: usize,
        capacity: fn(usize) -> usize,
    ) -> &'a Blocks<B> {
        cache.get_or_init(|| {
            let mut blocks = Vec::new();
            while start < self.packed {
                let lanes = self.length_of_slot[start..self.packed].iter().enumerate();
                let count =
                    lanes.take_while(|&(lane, &length)| lane < capacity(length as usize)).count();
                blocks.push((start..start + count, OnceLock::new()));
                start += count;
            }
            blocks
        })
    }

    #[inline(always)]
    fn packed_block<'a, B>(
        &self,
        block: &'a OnceLock<B>,
        slots: &Range<usize>,
        pack: fn(&[&[char]], &Alphabet) -> B,
    ) -> &'a B {
        block.get_or_init(|| {
            let words: Vec<&[char]> = slots.clone().map(|slot| self.word_at(slot)).collect();
            pack(&words, &self.alphabet)
        })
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

fn covering<'a, B>(
    blocks: &'a Blocks<B>,
    slots: &Range<usize>,
) -> &'a [(Range<usize>, OnceLock<B>)] {
    let first = blocks.partition_point(|(held, _)| held.end <= slots.start);
    let end = blocks.partition_point(|(held, _)| held.start < slots.end);
    &blocks[first..end.max(first)]
}
