//! The best few words of a list, skipping those whose length alone rules them out.

use std::collections::BinaryHeap;

use rayon::prelude::*;

use super::jaro::{Counts, LONGEST_PREFIX};
use super::matrix::PARALLEL_WORK;
use super::pair::Pattern;
use super::{Lexicon, Metric, Words};
use crate::support::text::push_letters;
use crate::support::{Progress, Result, stop};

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
    /// The least distance that words of these lengths can have.
    fn floor(self, a: f64, b: f64) -> f64 {
        self.metric.as_distance(match self.metric {
            Metric::Jaro | Metric::JaroWinkler => {
                Counts { matches: a.min(b) as i32, misplaced: 0, prefix: LONGEST_PREFIX as i32 }.score(
                    self.metric,
                    a,
                    b,
                )
            }
            _ => self.metric.of_edits((a - b).abs(), a + b),
        })
    }

    /// Compares pair by pair: quicker than packing a list that is searched only once.
    pub fn once(self, word: &[char], words: impl Iterator<Item = Result<impl AsRef<str>>>) -> Result<Vec<Neighbour>> {
        let pattern = Pattern::new(word);
        let floor = |length: usize| self.floor(word.len() as f64, length as f64);
        let floors: Vec<f64> = (0..32).map(floor).collect();
        let (mut shortlist, mut other) = (Shortlist::new(self), Vec::new());
        for (index, text) in words.enumerate() {
            stop::check()?;
            let text = text?;
            let text = text.as_ref();
            if text.is_ascii()
                && floors.get(text.len()).map_or_else(|| floor(text.len()), |&floor| floor) > shortlist.cutoff
            {
                continue;
            }
            other.clear();
            push_letters(text, &mut other);
            // A swap saves at most half of the OSA edits, and OSA is far quicker to count.
            if self.metric == Metric::Damerau && pattern.measure(Metric::Osa, &other)? > 2.0 * shortlist.cutoff {
                continue;
            }
            shortlist.offer(self.metric.as_distance(pattern.measure(self.metric, &other)?), || index);
        }
        Ok(shortlist.best.into_sorted_vec())
    }

    /// Works outwards from the word's own length, so the cutoff tightens early.
    fn in_lexicon(self, word: &[char], lexicon: &Lexicon) -> Result<Vec<Neighbour>> {
        const STRETCH: usize = 1024;
        let (lengths, length) = (lexicon.lengths(), word.len() as f64);
        let mut stretches: Vec<_> = (0..lengths.len())
            .step_by(STRETCH)
            .map(|start| start..lengths.len().min(start + STRETCH))
            .map(|slots| (self.floor(length, length.clamp(lengths[slots.start], lengths[slots.end - 1])), slots))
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

/// For each query its neighbours, best first, with ties in the lexicon's order.
pub fn nearest(queries: &Words, lexicon: &Lexicon, search: Search) -> Result<Vec<Vec<Neighbour>>> {
    lexicon.check_lengths(search.metric)?;
    lexicon.prepare(search.metric)?;
    let progress = Progress::new("nearest words", queries.len());
    let look_up = |index| {
        progress.advance(1)?;
        search.in_lexicon(queries.get(index), lexicon)
    };
    if queries.len() < 2 || queries.total_letters().saturating_mul(lexicon.words().total_letters()) < PARALLEL_WORK {
        (0..queries.len()).map(look_up).collect()
    } else {
        (0..queries.len()).into_par_iter().map(look_up).collect()
    }
}
