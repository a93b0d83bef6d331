//! Sets of ranks, in three forms. A depth-first search gives nearby ranks to what a node reaches,
//! so a small set fills few words of a bit row, and a large one is often a few long runs.

use std::ops::Range;

type Run = Range<u32>;

/// The ranks from `64 * index` on.
#[derive(Clone, Copy)]
struct Word {
    index: u32,
    bits: u64,
}

pub enum RankSet {
    /// The words that are not empty, in no order, as a stretch of [`Sets::words`].
    Words(Range<usize>),
    /// In rising order, with a gap between each two.
    Runs(Box<[Run]>),
    Bits(Box<[u64]>),
}

/// Makes sets, and holds the small ones in one allocation.
pub struct Sets {
    words: Vec<Word>,
    /// All zero between two unions.
    scratch: Vec<u64>,
    touched: Vec<u32>,
}

/// Sets to unite. Each comes with one of its ranks, whose presence in the sets before it means that
/// it adds nothing.
pub trait Parts<'a>: Iterator<Item = (u32, &'a RankSet)> + Clone {}

impl<'a, T: Iterator<Item = (u32, &'a RankSet)> + Clone> Parts<'a> for T {}

/// A set of more words than this is worth testing for a smaller form.
const FEW_WORDS: usize = 32;
/// Sorting a run into place takes about as long as a pass over this many words.
const WORDS_PER_RUN: usize = 16;
/// A guess at the runs in a word that is not empty.
const RUNS_PER_WORD: usize = 4;
/// Words or runs are kept only while a bit row has this many times as many words. Beyond that the
/// row is hardly larger, and quicker to unite.
const SPARSENESS: usize = 4;
pub const WORD_BITS: usize = u64::BITS as usize;

#[inline(always)]
pub fn has_bit(bits: &[u64], place: usize) -> bool {
    bits.get(place / WORD_BITS).is_some_and(|word| (word >> (place % WORD_BITS)) & 1 == 1)
}

/// The places of the set bits of a word, plus `base`.
#[inline(always)]
pub fn ones(mut word: u64, base: usize) -> impl Iterator<Item = usize> {
    (0..word.count_ones()).map(move |_| {
        let place = word.trailing_zeros() as usize;
        word &= word - 1;
        base + place
    })
}

// The passes over words are plain loops, inlined so that they become the vector instructions of
// whatever level the caller dispatched to.

#[inline(always)]
pub fn add_bits(bits: &mut [u64], more: &[u64]) {
    for (word, more) in bits.iter_mut().zip(more) {
        *word |= more;
    }
}

#[inline(always)]
pub fn count_ones(words: impl Iterator<Item = u64>) -> usize {
    let mut count = 0;
    for word in words {
        count += word.count_ones() as usize;
    }
    count
}

impl Sets {
    pub fn new(ranks: usize) -> Self {
        let words = ranks.div_ceil(WORD_BITS);
        Self {
            words: Vec::with_capacity(ranks),
            scratch: vec![0; words],
            touched: vec![0; words + 1],
        }
    }

    pub fn contains(&self, set: &RankSet, rank: u32) -> bool {
        match set {
            RankSet::Words(at) => {
                let (index, bit) = (rank / u64::BITS, rank % u64::BITS);
                let holds = |word: &Word| word.index == index && (word.bits >> bit) & 1 == 1;
                self.words[at.clone()].iter().any(holds)
            }
            RankSet::Runs(runs) => {
                let next = runs.partition_point(|run| run.end <= rank);
                runs.get(next).is_some_and(|run| run.start <= rank)
            }
            RankSet::Bits(bits) => has_bit(bits, rank as usize),
        }
    }

    #[inline(always)]
    pub fn size(&self, set: &RankSet) -> usize {
        match set {
            RankSet::Words(at) => count_ones(self.words[at.clone()].iter().map(|word| word.bits)),
            RankSet::Runs(runs) => runs.iter().map(|run| run.len()).sum(),
            RankSet::Bits(bits) => count_ones(bits.iter().copied()),
        }
    }

    /// In no order, and perhaps with neighbours that touch.
    pub fn runs(&self, set: &RankSet) -> Vec<Run> {
        match set {
            RankSet::Words(at) => runs_of(self.words[at.clone()].iter().copied()),
            RankSet::Runs(runs) => runs.to_vec(),
            RankSet::Bits(bits) => runs_of_bits(bits),
        }
    }

    /// The union of a run with sets of lower ranks.
    #[inline(always)]
    pub fn union<'a>(&mut self, highest: Run, sets: impl Parts<'a>) -> RankSet {
        let words = (highest.end as usize).div_ceil(WORD_BITS);
        let mut is_small = highest.len() <= WORD_BITS;
        let mut runs = 0;
        for (_, set) in sets.clone() {
            is_small &= matches!(set, RankSet::Words(_));
            runs += match set {
                RankSet::Words(at) => RUNS_PER_WORD * at.len(),
                RankSet::Runs(runs) => runs.len(),
                RankSet::Bits(_) => words,
            };
        }
        if is_small {
            self.union_of_words(highest, sets, words)
        } else if runs * WORDS_PER_RUN < words {
            let all = sets.flat_map(|(_, set)| self.runs(set)).chain([highest]).collect();
            RankSet::Runs(joined(all))
        } else {
            self.union_of_bits(highest, sets, words)
        }
    }

    #[inline(always)]
    fn union_of_words<'a>(&mut self, highest: Run, sets: impl Parts<'a>, words: usize) -> RankSet {
        let scratch = &mut self.scratch[..];
        let touched = &mut self.touched[..];
        let mut count = 0;
        // Without a branch, which would be mispredicted half the time.
        let mut add = |scratch: &mut [u64], Word { index, bits }| {
            touched[count] = index;
            count += usize::from(scratch[index as usize] == 0);
            scratch[index as usize] |= bits;
        };
        for rank in highest {
            add(scratch, Word { index: rank / u64::BITS, bits: 1 << (rank % u64::BITS) });
        }
        for (witness, set) in sets {
            if !has_bit(scratch, witness as usize)
                && let RankSet::Words(at) = set
            {
                for &word in &self.words[at.clone()] {
                    add(scratch, word);
                }
            }
        }
        if count > FEW_WORDS.max(words / SPARSENESS) {
            return self.take_bits(words);
        }
        let start = self.words.len();
        let take =
            |&index: &u32| Word { index, bits: std::mem::take(&mut scratch[index as usize]) };
        self.words.extend(touched[..count].iter().map(take));
        let is_full = |word: &&Word| word.bits == u64::MAX;
        let mostly = count - count / SPARSENESS;
        if count > FEW_WORDS && self.words[start..].iter().filter(is_full).count() > mostly {
            return RankSet::Runs(joined(runs_of(self.words.drain(start..))));
        }
        RankSet::Words(start..self.words.len())
    }

    #[inline(always)]
    fn union_of_bits<'a>(&mut self, highest: Run, sets: impl Parts<'a>, words: usize) -> RankSet {
        let scratch = &mut self.scratch[..];
        fill(scratch, &highest);
        for (witness, set) in sets {
            if has_bit(scratch, witness as usize) {
                continue;
            }
            match set {
                RankSet::Words(at) => {
                    for word in &self.words[at.clone()] {
                        scratch[word.index as usize] |= word.bits;
                    }
                }
                RankSet::Runs(runs) => {
                    for run in runs {
                        fill(scratch, run);
                    }
                }
                RankSet::Bits(bits) => add_bits(scratch, bits),
            }
        }
        self.take_bits(words)
    }

    /// Empties the scratch row into runs if they are few, and else into bits.
    #[inline(always)]
    fn take_bits(&mut self, words: usize) -> RankSet {
        let bits = &mut self.scratch[..words];
        let run_starts =
            |(before, word): (&u64, &u64)| word & !((word << 1) | (before >> (u64::BITS - 1)));
        let runs = count_ones(bits.iter().zip(&bits[1..]).map(run_starts));
        let set = if SPARSENESS * runs < words {
            RankSet::Runs(joined(runs_of_bits(bits)))
        } else {
            RankSet::Bits((&*bits).into())
        };
        bits.fill(0);
        set
    }
}

fn runs_of_bits(bits: &[u64]) -> Vec<Run> {
    runs_of(bits.iter().zip(0..).map(|(&bits, index)| Word { index, bits }))
}

fn runs_of(words: impl Iterator<Item = Word>) -> Vec<Run> {
    let mut runs = Vec::new();
    for Word { index, mut bits } in words {
        while bits != 0 {
            let start = bits.trailing_zeros();
            let end = start + (bits >> start).trailing_ones();
            bits &= u64::MAX.unbounded_shl(end);
            let base = u64::BITS * index;
            push_run(&mut runs, base + start..base + end);
        }
    }
    runs
}

fn push_run(runs: &mut Vec<Run>, run: Run) {
    match runs.last_mut() {
        Some(last) if (last.start..=last.end).contains(&run.start) => {
            last.end = last.end.max(run.end)
        }
        _ => runs.push(run),
    }
}

fn joined(mut runs: Vec<Run>) -> Box<[Run]> {
    runs.sort_by_key(|run| run.start);
    let mut joined = Vec::with_capacity(runs.len());
    for run in runs {
        push_run(&mut joined, run);
    }
    joined.into()
}

#[inline(always)]
fn fill(bits: &mut [u64], run: &Run) {
    let first = run.start as usize / WORD_BITS;
    let last = (run.end - 1) as usize / WORD_BITS;
    let from_start = u64::MAX << (run.start % u64::BITS);
    let up_to_end = u64::MAX >> (u64::BITS - 1 - (run.end - 1) % u64::BITS);
    if first == last {
        bits[first] |= from_start & up_to_end;
    } else {
        bits[first] |= from_start;
        bits[first + 1..last].fill(u64::MAX);
        bits[last] |= up_to_end;
    }
}
