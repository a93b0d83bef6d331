//! Sets of ranks, in three forms. A depth-first search gives nearby ranks to what a node reaches, so a small set
//! fills few words of a bit row, and a large one is often a few long runs.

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

/// Sets to unite. Each comes with one of its ranks, whose presence in the sets before it means that it adds nothing.
pub trait Parts<'a>: Iterator<Item = (u32, &'a RankSet)> + Clone {}

impl<'a, T: Iterator<Item = (u32, &'a RankSet)> + Clone> Parts<'a> for T {}

/// A set of more words than this is worth testing for a smaller form.
const FEW_WORDS: usize = 32;
/// Sorting a run into place takes about as long as a pass over this many words.
const WORDS_PER_RUN: usize = 16;

#[inline(always)]
pub fn has_bit(bits: &[u64], place: usize) -> bool {
    bits.get(place / 64).is_some_and(|word| word >> (place % 64) & 1 == 1)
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

// The passes over words are plain loops, inlined so that they become the vector instructions of whatever level the
// caller dispatched to.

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
        let words = ranks.div_ceil(64);
        Self {
            words: Vec::with_capacity(ranks),
            scratch: vec![0; words],
            touched: vec![0; words + 1],
        }
    }

    pub fn contains(&self, set: &RankSet, rank: u32) -> bool {
        match set {
            RankSet::Words(at) => self.words[at.clone()]
                .iter()
                .any(|word| word.index == rank / 64 && word.bits >> (rank % 64) & 1 == 1),
            RankSet::Runs(runs) => runs
                .get(runs.partition_point(|run| run.end <= rank))
                .is_some_and(|run| run.start <= rank),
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
        let words = (highest.end as usize).div_ceil(64);
        let (mut is_small, mut runs) = (highest.len() <= 64, 0);
        for (_, set) in sets.clone() {
            is_small &= matches!(set, RankSet::Words(_));
            runs += match set {
                RankSet::Words(at) => 4 * at.len(),
                RankSet::Runs(runs) => runs.len(),
                RankSet::Bits(_) => words,
            };
        }
        if is_small {
            self.union_of_words(highest, sets, words)
        } else if runs * WORDS_PER_RUN < words {
            RankSet::Runs(joined(
                sets.flat_map(|(_, set)| self.runs(set)).chain([highest]).collect(),
            ))
        } else {
            self.union_of_bits(highest, sets, words)
        }
    }

    #[inline(always)]
    fn union_of_words<'a>(&mut self, highest: Run, sets: impl Parts<'a>, words: usize) -> RankSet {
        let (scratch, touched, mut count) = (&mut self.scratch[..], &mut self.touched[..], 0);
        // Without a branch, which would be mispredicted half the time.
        let mut add = |scratch: &mut [u64], Word { index, bits }| {
            touched[count] = index;
            count += usize::from(scratch[index as usize] == 0);
            scratch[index as usize] |= bits;
        };
        for rank in highest {
            add(scratch, Word { index: rank / 64, bits: 1 << (rank % 64) });
        }
        for (witness, set) in sets {
            if let (RankSet::Words(at), false) = (set, has_bit(scratch, witness as usize)) {
                for &word in &self.words[at.clone()] {
                    add(scratch, word);
                }
            }
        }
        if count > FEW_WORDS.max(words / 4) {
            return self.take_bits(words);
        }
        let start = self.words.len();
        let take =
            |&index: &u32| Word { index, bits: std::mem::take(&mut scratch[index as usize]) };
        self.words.extend(touched[..count].iter().map(take));
        let is_full = |word: &&Word| word.bits == u64::MAX;
        if count > FEW_WORDS
            && self.words[start..].iter().filter(is_full).count() > count - count / 4
        {
            return RankSet::Runs(joined(runs_of(self.words.drain(start..))));
        }
        RankSet::Words(start..self.words.len())
    }

    #[inline(always)]
    fn union_of_bits<'a>(&mut self, highest: Run, sets: impl Parts<'a>, words: usize) -> RankSet {
        let scratch = &mut self.scratch[..];
        fill(scratch, &highest);
        for (witness, set) in sets {
            match set {
                _ if has_bit(scratch, witness as usize) => {}
                RankSet::Words(at) => self.words[at.clone()]
                    .iter()
                    .for_each(|word| scratch[word.index as usize] |= word.bits),
                RankSet::Runs(runs) => runs.iter().for_each(|run| fill(scratch, run)),
                RankSet::Bits(bits) => add_bits(scratch, bits),
            }
        }
        self.take_bits(words)
    }

    /// Empties the scratch row into runs if they are few, and else into bits.
    #[inline(always)]
    fn take_bits(&mut self, words: usize) -> RankSet {
        let bits = &mut self.scratch[..words];
        let runs = count_ones(
            bits.iter().zip(&bits[1..]).map(|(before, word)| word & !(word << 1 | before >> 63)),
        );
        let set = if 4 * runs < words {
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
            push_run(&mut runs, 64 * index + start..64 * index + end);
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
    runs.into_iter().for_each(|run| push_run(&mut joined, run));
    joined.into()
}

#[inline(always)]
fn fill(bits: &mut [u64], run: &Run) {
    let (first, last) = (run.start as usize / 64, (run.end - 1) as usize / 64);
    let (from_start, up_to_end) =
        (u64::MAX << (run.start % 64), u64::MAX >> (63 - (run.end - 1) % 64));
    if first == last {
        bits[first] |= from_start & up_to_end;
    } else {
        bits[first] |= from_start;
        bits[first + 1..last].fill(u64::MAX);
        bits[last] |= up_to_end;
    }
}
