//! One word against one other, in memory linear in their lengths.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x8};

use super::bit_parallel::{Carry, Column, INDEL, LEVENSHTEIN, OSA};
use super::words::Alphabet;
use super::{Metric, damerau, jaro};
use crate::support::{Result, stop};

pub fn measure(metric: Metric, a: &[char], b: &[char]) -> Result<f64> {
    Pattern::new(a).measure(metric, b)
}

/// A word made ready to meet many others.
pub(super) struct Pattern<'a> {
    letters: &'a [char],
    /// For each low byte, the places among the first 64 that hold a letter ending in it.
    places: [u64; 256],
    /// Whether the low byte alone settles equality with an ASCII letter.
    ascii: bool,
}

impl<'a> Pattern<'a> {
    #[inline]
    pub fn new(letters: &'a [char]) -> Self {
        let mut places = [0; 256];
        for (i, &letter) in letters.iter().take(64).enumerate() {
            places[letter as usize % 256] |= 1 << i;
        }
        Self { letters, places, ascii: letters.iter().take(64).all(char::is_ascii) }
    }

    #[inline(always)]
    fn matches(&self, letter: char) -> u64 {
        let mut places = self.places[letter as usize % 256];
        if !(self.ascii && letter.is_ascii()) {
            let mut unchecked = places;
            while unchecked != 0 {
                let i = unchecked.trailing_zeros();
                places ^= u64::from(self.letters[i as usize] != letter) << i;
                unchecked &= unchecked - 1;
            }
        }
        places
    }

    pub fn measure(&self, metric: Metric, text: &[char]) -> Result<f64> {
        let (m, n) = (self.letters.len() as f64, text.len() as f64);
        Ok(match metric {
            Metric::Jaro | Metric::JaroWinkler => self.jaro_counts(text).score(metric, m, n),
            _ => metric.of_edits(self.count_edits(metric, text)? as f64, m + n),
        })
    }

    /// The edits behind any metric but the two of Jaro.
    pub fn count_edits(&self, metric: Metric, text: &[char]) -> Result<usize> {
        match metric {
            Metric::Levenshtein => self.edits::<LEVENSHTEIN>(text),
            Metric::Osa => self.edits::<OSA>(text),
            Metric::Damerau => damerau_within(self.edits::<OSA>(text)?, self.letters, text),
            Metric::Hamming => {
                let equal = self.letters.iter().zip(text).filter(|(x, y)| x == y).count();
                Ok(self.letters.len().max(text.len()) - equal)
            }
            _ => self.edits::<INDEL>(text),
        }
    }

    fn edits<const KIND: u8>(&self, text: &[char]) -> Result<usize> {
        if self.letters.len() > 64 {
            let (short, long) = without_common_ends(self.letters, text);
            if short.len() <= 64 {
                return Pattern::new(short).edits::<KIND>(long);
            }
            return dispatch!(Level::new(), simd => in_stripes::<_, KIND>(simd, short, long));
        }
        let mut column = Column::<u64, KIND>::new(0);
        for &letter in text {
            column.advance(self.matches(letter), Column::<u64, KIND>::top(0));
        }
        Ok(text.len().wrapping_add(column.growth(low_bits(self.letters.len())) as usize))
    }

    pub fn jaro_counts(&self, text: &[char]) -> jaro::Counts<i32> {
        let longer = self.letters.len().max(text.len());
        if longer > 64 {
            return jaro::count_long(self.letters, text);
        }
        let reach = jaro::reach(longer);
        let part = jaro::Part { window: low_bits(reach + 1), taken: 0 };
        let counts =
            jaro::count_bits(reach as u64, &mut [part], &mut [0; 64][..text.len()], |j, _| self.matches(text[j]));
        jaro::Counts {
            matches: counts.matches as i32,
            misplaced: counts.misplaced as i32,
            prefix: counts.prefix as i32,
        }
    }
}

pub(super) fn low_bits(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

/// The parts that differ, shorter first.
fn without_common_ends<'a>(a: &'a [char], b: &'a [char]) -> (&'a [char], &'a [char]) {
    let prefix = a.iter().zip(b).take_while(|(x, y)| x == y).count();
    let (a, b) = (&a[prefix..], &b[prefix..]);
    let suffix = a.iter().rev().zip(b.iter().rev()).take_while(|(x, y)| x == y).count();
    let (a, b) = (&a[..a.len() - suffix], &b[..b.len() - suffix]);
    if a.len() <= b.len() { (a, b) } else { (b, a) }
}

/// The OSA distance bounds Damerau's from above, and so how far the best path strays.
fn damerau_within(osa: usize, a: &[char], b: &[char]) -> Result<usize> {
    let (short, long) = without_common_ends(a, b);
    let gap = long.len() - short.len();
    if osa <= 2 || osa == gap {
        return Ok(osa);
    }
    let codes = |word: &[char]| word.iter().map(|&letter| letter as u32).collect::<Vec<_>>();
    // A swap is noticed up to two cells off the path.
    let stray = (osa - gap) / 2 + 2;
    let mut columns = Vec::with_capacity(short.len());
    damerau::fill(0, &codes(long), &codes(short), (gap + stray, stray), &mut columns)?;
    Ok(columns.last().map_or(long.len(), |column| column.last as usize))
}

/// Takes the pattern 512 rows at a time. Each lane holds 64 of them and runs one letter behind the
/// lane above, whose carry it needs.
#[inline(always)]
fn in_stripes<S: Simd, const KIND: u8>(simd: S, pattern: &[char], text: &[char]) -> Result<usize> {
    const LANES: usize = 8;
    let alphabet = Alphabet::of(pattern);
    let padding = [0; LANES - 1];
    let symbols = [&padding[..], &alphabet.spell(text), &padding].concat();
    let zero = u64x8::splat(simd, 0);
    let mut carries = vec![[0; 3]; text.len() + LANES];
    let mut places = vec![[0u64; LANES]; alphabet.size()];
    let mut distance = text.len();
    for stripe in pattern.chunks(64 * LANES) {
        stop::check()?;
        for (i, &letter) in stripe.iter().enumerate() {
            places[alphabet.symbol(letter) as usize][i / 64] |= 1 << (i % 64);
        }
        let rows = u64x8::from_fn(simd, |lane| low_bits(stripe.len().saturating_sub(64 * lane)));
        let mut column = Column::<_, KIND>::new(zero);
        // This carry leaves a lane as it is, until its first letter comes.
        let mut out = Carry { no_rise: u64x8::splat(simd, 1), fall: zero, swap: zero };
        for (step, window) in symbols.windows(LANES).enumerate() {
            let mut matches = [0; LANES];
            for (lane, found) in matches.iter_mut().enumerate() {
                *found = places[window[LANES - 1 - lane] as usize][lane];
            }
            let [no_rise, fall, swap] = carries[step];
            let carry = Carry {
                no_rise: handed_down(no_rise, out.no_rise),
                fall: handed_down(fall, out.fall),
                swap: handed_down(swap, out.swap),
            };
            out = column.advance(u64x8::load_array(simd, matches), carry);
            if let Some(finished) = step.checked_sub(LANES - 1) {
                carries[finished] =
                    [out.no_rise[LANES - 1] as u8, out.fall[LANES - 1] as u8, out.swap[LANES - 1] as u8];
            }
            if let Some(lane) = (step + 1).checked_sub(text.len()) {
                distance = distance.wrapping_add(column.growth(rows)[lane] as usize);
            }
        }
        for &letter in stripe {
            places[alphabet.symbol(letter) as usize] = [0; LANES];
        }
    }
    Ok(distance)
}

/// Moves every lane down by one, with `first` on top.
#[inline(always)]
fn handed_down<S: Simd>(first: u8, lanes: u64x8<S>) -> u64x8<S> {
    u64x8::splat(lanes.simd, first.into()).slide::<7>(lanes)
}
