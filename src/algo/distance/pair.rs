//! One word against one other, in memory linear in their lengths.

use super::bit_parallel::{Column, INDEL, LEVENSHTEIN, OSA};
use super::{Metric, damerau, jaro, stripes};
use crate::support::Result;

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

    /// At least as many letters as the two have in common, in any order. `None` unless the text is ASCII.
    #[inline]
    pub fn shared_letters(&self, text: &str) -> Option<usize> {
        let (mut free, mut shared, mut seen) = (u64::MAX, 0, 0);
        for byte in text.bytes() {
            let places = self.places[usize::from(byte)] & free;
            free ^= places & places.wrapping_neg();
            shared += usize::from(places != 0);
            seen |= byte;
        }
        seen.is_ascii().then(|| text.len().min(shared + self.letters.len().saturating_sub(64)))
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
            return stripes::edits::<KIND>(short, long);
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
            jaro::count_bits(reach as u64, &mut [part], &mut [0; 64][..text.len()], |j, _| {
                self.matches(text[j])
            });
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
    damerau::distance(&codes(long), &codes(short), (gap + stray, stray))
}
