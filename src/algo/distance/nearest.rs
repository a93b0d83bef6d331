//! The best few words of a list, skipping those whose length or letters rule them out.

use std::collections::BinaryHeap;
use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::jaro::{Counts, LONGEST_PREFIX};
use super::matrix::PARALLEL_WORK;
use super::pair::Pattern;
use super::sieve::{Members, STRETCH, Sieve};
use super::{Kernel, Lexicon, Metric, Order, Reading, Wanted, Words, share};
use crate::support::Result;
use crate::support::Watch;

/// 1 - 0.7 is a hair above 0.3, and `max: 0.3` should keep it.
pub(super) const ROUNDING: f64 = 1e-12;
/// If more of a stretch pass the sieve, a sweep of all is quicker than measuring them one by one.
const MOST_SIFTED: usize = 24;
/// The tallies that are tested against the cutoff at once, by vector code.
const CHUNK: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Neighbour {
    pub index: usize,
    pub distance: f64,
}

impl Eq for Neighbour {}

impl Ord for Neighbour {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.distance.total_cmp(&other.distance).then(self.index.cmp(&other.index))
    }
}

impl PartialOrd for Neighbour {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Search {
    pub metric: Metric,
    pub count: usize,
    pub max: f64,
}

/// The best so far, with the worst of them on top.
pub struct Shortlist {
    best: BinaryHeap<Neighbour>,
    count: usize,
    cutoff: f64,
}

impl Shortlist {
    pub fn new(count: usize, max: f64) -> Self {
        Self { best: BinaryHeap::new(), count, cutoff: max + ROUNDING }
    }

    /// `index` is asked only for a word that is close enough, and may still refuse it.
    #[inline]
    pub fn offer(&mut self, distance: f64, index: impl FnOnce() -> Option<usize>) {
        if distance > self.cutoff {
            return;
        }
        let Some(near) = index().map(|index| Neighbour { index, distance }) else { return };
        if self.best.len() < self.count {
            self.best.push(near);
        } else if let Some(mut worst) = self.best.peek_mut().filter(|worst| near < **worst) {
            *worst = near;
        }
        if self.best.len() == self.count {
            self.cutoff = self.best.peek().map_or(f64::NEG_INFINITY, |worst| worst.distance);
        }
    }

    /// Offers the words from slot `first` on.
    #[inline]
    fn offer_all<T: Copy>(
        &mut self,
        cells: &[T],
        distance: impl Fn(T) -> f64,
        first: usize,
        index: impl Fn(usize) -> Option<usize>,
    ) {
        dispatch!(Level::new(), _simd => {
            for (first, chunk) in (first..).step_by(CHUNK).zip(cells.chunks(CHUNK)) {
                let cutoff = self.cutoff;
                if chunk.iter().fold(false, |close, &cell| close | (distance(cell) <= cutoff)) {
                    for (slot, &cell) in (first..).zip(chunk) {
                        self.offer(distance(cell), || index(slot));
                    }
                }
            }
        });
    }

    pub fn finish(self) -> Vec<Neighbour> {
        self.best.into_sorted_vec()
    }
}

impl Search {
    /// The least distance that words of these lengths can have, with at most `shared` letters in
    /// common.
    #[inline]
    fn floor(self, a: f64, b: f64, shared: f64) -> f64 {
        let best_value = match self.metric.kernel() {
            Kernel::Jaro => {
                Counts { matches: shared as i32, misplaced: 0, prefix: LONGEST_PREFIX as i32 }
                    .score(self.metric, a, b)
            }
            _ if self.metric == Metric::TokenSet => 1.0,
            Kernel::Partial => share::ratio(a.min(b) - shared, a.min(b) + shared),
            Kernel::Indel => self.metric.of_edits(a + b - 2.0 * shared, a + b),
            Kernel::Levenshtein | Kernel::Osa | Kernel::Damerau | Kernel::Hamming => {
                a.max(b) - shared
            }
        };
        self.metric.as_distance(best_value)
    }

    /// The most letters of a word that another of some lengths may lack and be within the cutoff,
    /// if that is few enough to sift by.
    fn most_missing(
        self,
        length: usize,
        [shortest, longest]: [f64; 2],
        cutoff: f64,
    ) -> Option<usize> {
        let is_too_far = |missing: usize| {
            let shared = (length - missing) as f64;
            shared <= longest && self.floor(length as f64, shortest.max(shared), shared) > cutoff
        };
        (1..=length.min(Sieve::MOST_MISSING + 1)).position(is_too_far)
    }

    /// Works outwards from the word's own length, so the cutoff tightens early.
    fn in_lexicon(
        self,
        word: &[char],
        lexicon: &Lexicon,
        is_wanted: impl Fn(usize) -> bool,
        watch: &Watch,
    ) -> Result<Vec<Neighbour>> {
        let lengths = lexicon.lengths();
        let length = word.len() as f64;
        let mut stretches = Vec::with_capacity(lengths.len().div_ceil(STRETCH));
        for start in (0..lengths.len()).step_by(STRETCH) {
            let end = lengths.len().min(start + STRETCH);
            let closest = length.clamp(lengths[start], lengths[end - 1]);
            stretches.push((self.floor(length, closest, length.min(closest)), start..end));
        }
        stretches.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut shortlist = Shortlist::new(self.count, self.max);
        let mut query = lexicon.query(word, STRETCH);
        let (pattern, rows) = (Pattern::new(word), lexicon.sieve_rows(word));
        let index_if_wanted = |slot| Some(lexicon.index(slot)).filter(|&index| is_wanted(index));
        let mut values = Vec::new();
        for (floor, slots) in stretches {
            if floor > shortlist.cutoff {
                break;
            }
            if let Some(few) = self.sifted(&rows, lexicon, &slots, shortlist.cutoff) {
                for slot in few.places().map(|place| slots.start + place) {
                    if let Some(index) = index_if_wanted(slot) {
                        let value = pattern.measure(self.metric, lexicon.word_at(slot), watch)?;
                        shortlist.offer(self.metric.as_distance(value), || Some(index));
                    }
                }
                continue;
            }
            let tallies = lexicon.sweep(self.metric, &mut query, slots.clone(), watch)?;
            if self.metric.higher_is_better() {
                lexicon.values(self.metric, word.len(), slots.start, tallies, &mut values);
                shortlist.offer_all(&values, |score| 1.0 - score, slots.start, index_if_wanted);
            } else {
                let distance = |edits| f64::from(edits as i32);
                shortlist.offer_all(tallies, distance, slots.start, index_if_wanted);
            }
        }
        Ok(shortlist.finish())
    }

    /// The words of a stretch that may be within the cutoff, if they are few.
    fn sifted(
        self,
        rows: &[usize],
        lexicon: &Lexicon,
        slots: &Range<usize>,
        cutoff: f64,
    ) -> Option<Members> {
        let lengths = [slots.start, slots.end - 1].map(|slot| lexicon.lengths()[slot]);
        let missing = self.most_missing(rows.len(), lengths, cutoff)?;
        let sieve = lexicon.sieve(slots.start / STRETCH);
        dispatch!(Level::new(), _simd => {
            let passed = sieve.sift(rows, missing);
            (passed.count() <= MOST_SIFTED).then_some(passed)
        })
    }
}

/// Compares word by word: quicker than packing a list that is searched only once.
pub struct Scan<'a> {
    search: Search,
    reading: Reading,
    pattern: Pattern<'a>,
    length: usize,
    shortlist: Shortlist,
    other: Vec<char>,
}

impl<'a> Scan<'a> {
    /// `word` has been read as the words that are offered will be.
    pub fn new(search: Search, word: &'a [char], reading: Reading) -> Self {
        Self {
            search,
            reading,
            pattern: Pattern::new(word),
            length: word.len(),
            shortlist: Shortlist::new(search.count, search.max),
            other: Vec::new(),
        }
    }

    #[inline]
    pub fn offer(&mut self, index: usize, text: &str, watch: &Watch) -> Result<()> {
        let shared = if self.reading.order != Order::AsWritten {
            None
        } else if self.reading.ignores_case {
            self.pattern.shared_letters(text.bytes().map(|byte| byte.to_ascii_lowercase()))
        } else {
            self.pattern.shared_letters(text.bytes())
        };
        if let Some(shared) = shared {
            let floor = self.search.floor(self.length as f64, text.len() as f64, shared as f64);
            if floor > self.shortlist.cutoff {
                return Ok(());
            }
        }
        self.measure(index, text, watch)
    }

    fn measure(&mut self, index: usize, text: &str, watch: &Watch) -> Result<()> {
        let Self { search: Search { metric, .. }, reading, pattern, shortlist, other, .. } = self;
        other.clear();
        reading.push_letters(text, other);
        let value = pattern.measure(*metric, other, watch)?;
        shortlist.offer(metric.as_distance(value), || Some(index));
        Ok(())
    }

    pub fn finish(self) -> Vec<Neighbour> {
        self.shortlist.finish()
    }
}

/// For each query its neighbours, best first, with ties in the lexicon's order.
pub fn nearest(
    queries: &Words,
    lexicon: &Lexicon,
    search: Search,
    watch: &Watch,
) -> Result<Vec<Vec<Neighbour>>> {
    let all: Vec<usize> = (0..queries.len()).collect();
    nearest_wanted((queries, &all), lexicon, search, &|_, _| true, watch)
}

/// As [`nearest`], for some of the queries and among the words that are wanted for each.
pub fn nearest_wanted(
    (queries, chosen): (&Words, &[usize]),
    lexicon: &Lexicon,
    search: Search,
    wanted: Wanted,
    watch: &Watch,
) -> Result<Vec<Vec<Neighbour>>> {
    lexicon.check_lengths(search.metric, queries)?;
    let progress = watch.progress("nearest words", chosen.len());
    let look_up = |&query: &usize| {
        progress.advance(1)?;
        search.in_lexicon(queries.get(query), lexicon, |word| wanted(query, word), watch)
    };
    let letters: usize = chosen.iter().map(|&query| queries.get(query).len()).sum();
    if chosen.len() < 2 || letters.saturating_mul(lexicon.words().total_letters()) < PARALLEL_WORK {
        chosen.iter().map(look_up).collect()
    } else {
        chosen.par_iter().map(look_up).collect()
    }
}
