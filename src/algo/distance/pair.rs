//! One word against one other, in memory linear in their lengths.

use super::bit_parallel::{Column, DAMERAU, INDEL, LEVENSHTEIN, OSA};
use super::lanes::WORD_BITS;
use super::{Kernel, Metric, jaro, partial, stripes, tokens};
use crate::support::Result;
use crate::support::Watch;

const BYTE_VALUES: usize = 256;

/// The words must have been read as the metric needs them.
pub fn measure(metric: Metric, a: &[char], b: &[char], watch: &Watch) -> Result<f64> {
    Pattern::new(a).measure(metric, b, watch)
}

/// A word made ready to meet many others.
pub(super) struct Pattern<'a> {
    letters: &'a [char],
    /// For each low byte, the places among the first 64 that hold a letter ending in it.
    places: [u64; BYTE_VALUES],
    /// Whether the low byte alone settles equality with an ASCII letter.
    ascii: bool,
}

impl<'a> Pattern<'a> {
    #[inline]
    pub fn new(letters: &'a [char]) -> Self {
        let ascii = letters.iter().take(WORD_BITS).all(char::is_ascii);
        // The table is filled where it will stay, since moving it takes longer than a distance.
        let mut pattern = Self { letters, places: [0; BYTE_VALUES], ascii };
        for (i, &letter) in letters.iter().take(WORD_BITS).enumerate() {
            pattern.places[letter as usize % BYTE_VALUES] |= 1 << i;
        }
        pattern
    }

    #[inline(always)]
    fn matches(&self, letter: char) -> u64 {
        let mut places = self.places[letter as usize % BYTE_VALUES];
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

    /// At least as many letters as the two have in common, in any order. `None` unless the text is
    /// ASCII.
    #[inline]
    pub fn shared_letters(&self, text: impl ExactSizeIterator<Item = u8>) -> Option<usize> {
        let length = text.len();
        let mut free = u64::MAX;
        let mut shared = 0;
        let mut seen = 0;
        for byte in text {
            let places = self.places[usize::from(byte)] & free;
            free ^= places & places.wrapping_neg();
            shared += usize::from(places != 0);
            seen |= byte;
        }
        let unindexed = self.letters.len().saturating_sub(WORD_BITS);
        seen.is_ascii().then(|| length.min(shared + unindexed))
    }

    pub fn measure(&self, metric: Metric, text: &[char], watch: &Watch) -> Result<f64> {
        let (m, n) = (self.letters.len() as f64, text.len() as f64);
        let kernel = metric.kernel();
        Ok(match metric {
            Metric::Jaro | Metric::JaroWinkler => self.jaro_counts(text).score(metric, m, n),
            Metric::TokenSet => tokens::set_share(self.letters, text, watch)?.score(m + n),
            Metric::Partial => partial::share(self.letters, text, watch)?.score(m + n),
            _ => metric.of_edits(self.count_edits(kernel, text, watch)? as f64, m + n),
        })
    }

    /// For the kernels that count nothing else.
    pub fn count_edits(&self, kernel: Kernel, text: &[char], watch: &Watch) -> Result<usize> {
        match kernel {
            Kernel::Indel => self.edits::<INDEL>(text, watch),
            Kernel::Levenshtein => self.edits::<LEVENSHTEIN>(text, watch),
            Kernel::Osa => self.edits::<OSA>(text, watch),
            Kernel::Damerau => self.edits::<DAMERAU>(text, watch),
            Kernel::Hamming => {
                let equal = self.letters.iter().zip(text).filter(|(x, y)| x == y).count();
                Ok(self.letters.len().max(text.len()) - equal)
            }
            Kernel::Jaro | Kernel::Partial => unreachable!("these count more than edits"),
        }
    }

    fn edits<const KIND: u8>(&self, text: &[char], watch: &Watch) -> Result<usize> {
        if self.letters.len() > WORD_BITS {
            let (short, long) = without_common_ends(self.letters, text);
            if short.len() <= WORD_BITS {
                return Pattern::new(short).edits::<KIND>(long, watch);
            }
            return stripes::edits::<KIND>(short, long, watch);
        }
        let mut column = Column::<u64, KIND>::new(0);
        for &letter in text {
            column.advance(self.matches(letter), Column::<u64, KIND>::top(0));
        }
        Ok(text.len().wrapping_add(column.growth(low_bits(self.letters.len())) as usize))
    }

    pub fn jaro_counts(&self, text: &[char]) -> jaro::Counts<i32> {
        let longer = self.letters.len().max(text.len());
        if longer > WORD_BITS {
            return jaro::count_long(self.letters, text);
        }
        let reach = jaro::reach(longer);
        let part = jaro::Part { window: low_bits(reach + 1), taken: 0 };
        let missed = &mut [0; WORD_BITS][..text.len()];
        let counts =
            jaro::count_bits(reach as u64, &mut [part], missed, |j, _| self.matches(text[j]));
        jaro::Counts {
            matches: counts.matches as i32,
            misplaced: counts.misplaced as i32,
            prefix: counts.prefix as i32,
        }
    }
}

pub(super) fn low_bits(count: usize) -> u64 {
    if count >= WORD_BITS { u64::MAX } else { (1 << count) - 1 }
}

/// The parts that differ, shorter first.
fn without_common_ends<'a>(a: &'a [char], b: &'a [char]) -> (&'a [char], &'a [char]) {
    let prefix = a.iter().zip(b).take_while(|(x, y)| x == y).count();
    let (a, b) = (&a[prefix..], &b[prefix..]);
    let suffix = a.iter().rev().zip(b.iter().rev()).take_while(|(x, y)| x == y).count();
    let (a, b) = (&a[..a.len() - suffix], &b[..b.len() - suffix]);
    if a.len() <= b.len() { (a, b) } else { (b, a) }
}
