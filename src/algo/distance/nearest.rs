//! The best few words of a list, skipping those whose length alone rules them out.

use std::collections::BinaryHeap;

use rayon::prelude::*;

use super::jaro::{Counts, LONGEST_PREFIX};
use super::matrix::PARALLEL_WORK;
use super::pair::Pattern;
use super::{Case, Kernel, Lexicon, Metric, Words};
use crate::support::Result;
use crate::support::Watch;

/// 1 - 0.7 is a hair above 0.3, and `max: 0.3` should keep it.
const ROUNDING: f64 = 1e-12;
/// The words of a lexicon that are swept, or skipped for their length, together.
const STRETCH: usize = 1024;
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
struct Shortlist {
    best: BinaryHeap<Neighbour>,
    count: usize,
    cutoff: f64,
}

impl Shortlist {
    fn new(search: Search) -> Self {
        Self { best: BinaryHeap::new(), count: search.count, cutoff: search.max + ROUNDING }
    }

    #[inline]
    fn offer(&mut self, distance: f64, index: impl FnOnce() -> usize) {
        if distance > self.cutoff {
            return;
        }
        self.best.push(Neighbour { index: index(), distance });
        if self.best.len() > self.count {
            self.best.pop();
        }
        if self.best.len() == self.count {
            self.cutoff = self.best.peek().map_or(f64::NEG_INFINITY, |worst| worst.distance);
        }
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
            Kernel::Indel => self.metric.of_edits(a + b - 2.0 * shared, a + b),
            Kernel::Levenshtein | Kernel::Osa | Kernel::Damerau | Kernel::Hamming => {
                a.max(b) - shared
            }
        };
        self.metric.as_distance(best_value)
    }

    /// Works outwards from the word's own length, so the cutoff tightens early.
    fn in_lexicon(self, word: &[char], lexicon: &Lexicon, watch: &Watch) -> Result<Vec<Neighbour>> {
        let lengths = lexicon.lengths();
        let length = word.len() as f64;
        let mut stretches = Vec::with_capacity(lengths.len().div_ceil(STRETCH));
        for start in (0..lengths.len()).step_by(STRETCH) {
            let end = lengths.len().min(start + STRETCH);
            let closest = length.clamp(lengths[start], lengths[end - 1]);
            stretches.push((self.floor(length, closest, length.min(closest)), start..end));
        }
        stretches.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut shortlist = Shortlist::new(self);
        let mut query = lexicon.query(word, STRETCH);
        let mut values = Vec::new();
        for (floor, slots) in stretches {
            if floor > shortlist.cutoff {
                break;
            }
            let tallies = lexicon.sweep(self.metric, &mut query, slots.clone(), watch)?;
            if self.metric.higher_is_better() {
                lexicon.values(self.metric, word.len(), slots.start, tallies, &mut values);
                for (slot, &value) in slots.zip(&values) {
                    shortlist.offer(self.metric.as_distance(value), || lexicon.index(slot));
                }
                continue;
            }
            for (first, chunk) in slots.step_by(CHUNK).zip(tallies.chunks(CHUNK)) {
                let cutoff = shortlist.cutoff as i32;
                if chunk.iter().fold(false, |close, &edits| close | (edits as i32 <= cutoff)) {
                    for (slot, &edits) in (first..).zip(chunk) {
                        shortlist.offer(edits.into(), || lexicon.index(slot));
                    }
                }
            }
        }
        Ok(shortlist.best.into_sorted_vec())
    }
}

/// Compares word by word: quicker than packing a list that is searched only once.
pub struct Scan<'a> {
    search: Search,
    case: Case,
    pattern: Pattern<'a>,
    length: usize,
    shortlist: Shortlist,
    other: Vec<char>,
}

impl<'a> Scan<'a> {
    /// `word` has been read under `case`, as the words that are offered will be.
    pub fn new(search: Search, word: &'a [char], case: Case) -> Self {
        Self {
            search,
            case,
            pattern: Pattern::new(word),
            length: word.len(),
            shortlist: Shortlist::new(search),
            other: Vec::new(),
        }
    }

    #[inline]
    pub fn offer(&mut self, index: usize, text: &str, watch: &Watch) -> Result<()> {
        let shared = match self.case {
            Case::Sensitive => self.pattern.shared_letters(text.bytes()),
            Case::Ignored => {
                self.pattern.shared_letters(text.bytes().map(|byte| byte.to_ascii_lowercase()))
            }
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
        let Self { search: Search { metric, .. }, case, pattern, shortlist, other, .. } = self;
        other.clear();
        case.push_letters(text, other);
        // A swap saves at most half of the OSA edits, and OSA is far quicker to count.
        if *metric != Metric::Damerau
            || pattern.measure(Metric::Osa, other, watch)? <= 2.0 * shortlist.cutoff
        {
            shortlist.offer(metric.as_distance(pattern.measure(*metric, other, watch)?), || index);
        }
        Ok(())
    }

    pub fn finish(self) -> Vec<Neighbour> {
        self.shortlist.best.into_sorted_vec()
    }
}

/// For each query its neighbours, best first, with ties in the lexicon's order.
pub fn nearest(
    queries: &Words,
    lexicon: &Lexicon,
    search: Search,
    watch: &Watch,
) -> Result<Vec<Vec<Neighbour>>> {
    lexicon.check_lengths(search.metric)?;
    lexicon.prepare(search.metric, watch)?;
    let progress = watch.progress("nearest words", queries.len());
    let look_up = |index| {
        progress.advance(1)?;
        search.in_lexicon(queries.get(index), lexicon, watch)
    };
    let work = queries.total_letters().saturating_mul(lexicon.words().total_letters());
    if queries.len() < 2 || work < PARALLEL_WORK {
        (0..queries.len()).map(look_up).collect()
    } else {
        (0..queries.len()).into_par_iter().map(look_up).collect()
    }
}
