//! The best few words of a list, skipping those whose length alone rules them out.

use std::collections::BinaryHeap;

use rayon::prelude::*;

use super::jaro::{Counts, LONGEST_PREFIX};
use super::matrix::PARALLEL_WORK;
use super::pair::Pattern;
use super::{Lexicon, Metric, Words};
use crate::support::text::push_letters;
use crate::support::{Progress, Result};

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
        // 1 - 0.7 is a hair above 0.3, and `max: 0.3` should keep it.
        Self { best: BinaryHeap::new(), count: search.count, cutoff: search.max + 1e-12 }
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
    /// The least distance that words of these lengths can have, with at most `shared` letters in common.
    #[inline]
    fn floor(self, a: f64, b: f64, shared: f64) -> f64 {
        self.metric.as_distance(match self.metric {
            Metric::Jaro | Metric::JaroWinkler => {
                Counts { matches: shared as i32, misplaced: 0, prefix: LONGEST_PREFIX as i32 }
                    .score(self.metric, a, b)
            }
            Metric::Indel | Metric::LcsLength | Metric::Similarity => {
                self.metric.of_edits(a + b - 2.0 * shared, a + b)
            }
            _ => a.max(b) - shared,
        })
    }

    /// Works outwards from the word's own length, so the cutoff tightens early.
    fn in_lexicon(self, word: &[char], lexicon: &Lexicon) -> Result<Vec<Neighbour>> {
        const STRETCH: usize = 1024;
        let (lengths, length) = (lexicon.lengths(), word.len() as f64);
        let mut stretches: Vec<_> = (0..lengths.len())
            .step_by(STRETCH)
            .map(|start| start..lengths.len().min(start + STRETCH))
            .map(|slots| (length.clamp(lengths[slots.start], lengths[slots.end - 1]), slots))
            .map(|(closest, slots)| (self.floor(length, closest, length.min(closest)), slots))
            .collect();
        stretches.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut shortlist = Shortlist::new(self);
        let (mut query, mut values) = (lexicon.query(word, STRETCH), Vec::new());
        for (floor, slots) in stretches {
            if floor > shortlist.cutoff {
                break;
            }
            let tallies = lexicon.sweep(self.metric, &mut query, slots.clone())?;
            if self.metric.higher_is_better() {
                lexicon.values(self.metric, word.len(), slots.start, tallies, &mut values);
                for (slot, &value) in slots.zip(&values) {
                    shortlist.offer(self.metric.as_distance(value), || lexicon.index(slot));
                }
                continue;
            }
            for (first, chunk) in slots.step_by(64).zip(tallies.chunks(64)) {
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
    pattern: Pattern<'a>,
    length: usize,
    shortlist: Shortlist,
    other: Vec<char>,
}

impl<'a> Scan<'a> {
    pub fn new(search: Search, word: &'a [char]) -> Self {
        Self {
            search,
            pattern: Pattern::new(word),
            length: word.len(),
            shortlist: Shortlist::new(search),
            other: Vec::new(),
        }
    }

    #[inline]
    pub fn offer(&mut self, index: usize, text: &str) -> Result<()> {
        let floor =
            |shared: usize| self.search.floor(self.length as f64, text.len() as f64, shared as f64);
        if self
            .pattern
            .shared_letters(text)
            .is_some_and(|shared| floor(shared) > self.shortlist.cutoff)
        {
            return Ok(());
        }
        self.measure(index, text)
    }

    fn measure(&mut self, index: usize, text: &str) -> Result<()> {
        let Self { search: Search { metric, .. }, pattern, shortlist, other, .. } = self;
        other.clear();
        push_letters(text, other);
        // A swap saves at most half of the OSA edits, and OSA is far quicker to count.
        if *metric != Metric::Damerau
            || pattern.measure(Metric::Osa, other)? <= 2.0 * shortlist.cutoff
        {
            shortlist.offer(metric.as_distance(pattern.measure(*metric, other)?), || index);
        }
        Ok(())
    }

    pub fn finish(self) -> Vec<Neighbour> {
        self.shortlist.best.into_sorted_vec()
    }
}

/// For each query its neighbours, best first, with ties in the lexicon's order.
pub fn nearest(queries: &Words, lexicon: &Lexicon, search: Search) -> Result<Vec<Vec<Neighbour>>> {
    lexicon.check_lengths(search.metric)?;
    lexicon.prepare(search.metric)?;
    let progress = Progress::new("nearest words", queries.len());
    let look_up = |index| {
        progress.advance(1)?;
        search.in_lexicon(queries.get(index), lexicon)
    };
    if queries.len() < 2
        || queries.total_letters().saturating_mul(lexicon.words().total_letters()) < PARALLEL_WORK
    {
        (0..queries.len()).map(look_up).collect()
    } else {
        (0..queries.len()).into_par_iter().map(look_up).collect()
    }
}
