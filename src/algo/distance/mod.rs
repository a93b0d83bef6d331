//! Edit distances: one pair, its table, and whole lists at once.

mod bit_parallel;
mod closest_first;
pub mod cluster;
mod jaro;
mod lanes;
mod lexicon;
pub mod link;
mod matrix;
pub mod memo;
mod nearest;
mod packed_bits;
mod packed_letters;
mod pair;
mod partial;
mod reading;
mod share;
mod sieve;
mod sliced;
mod spelling;
mod stripes;
mod substitutions;
pub mod table;
mod tokens;
mod weighted;
mod words;

pub use closest_first::{Find, Pair, Wanted};
pub use lexicon::Lexicon;
pub use matrix::DistanceMatrix;
pub use nearest::{Neighbour, Scan, Search, Shortlist, nearest, nearest_wanted};
pub use pair::measure;
pub use reading::{Order, Reading};
pub use spelling::Spelling;
pub use substitutions::Substitutions;
pub use words::Words;

crate::choice! {
    #[derive(Default)]
    pub enum Metric as "metric" {
        #[default]
        Levenshtein = "levenshtein",
        Indel = "indel",
        Osa = "osa",
        Damerau = "damerau",
        Hamming = "hamming",
        LcsLength = "lcs_length",
        Jaro = "jaro",
        JaroWinkler = "jaro_winkler",
        Similarity = "similarity",
        TokenSort = "token_sort",
        TokenSet = "token_set",
        Partial = "partial",
    }
}

/// What is counted for a pair of words. Several metrics follow from one count.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kernel {
    Indel,
    Levenshtein,
    Osa,
    Damerau,
    Hamming,
    Jaro,
    Partial,
}

impl Metric {
    #[inline(always)]
    fn kernel(self) -> Kernel {
        match self {
            Self::Indel | Self::LcsLength | Self::Similarity | Self::TokenSort | Self::TokenSet => {
                Kernel::Indel
            }
            Self::Partial => Kernel::Partial,
            Self::Levenshtein => Kernel::Levenshtein,
            Self::Osa => Kernel::Osa,
            Self::Damerau => Kernel::Damerau,
            Self::Hamming => Kernel::Hamming,
            Self::Jaro | Self::JaroWinkler => Kernel::Jaro,
        }
    }

    pub fn is_whole(self) -> bool {
        match self {
            Self::Levenshtein
            | Self::Indel
            | Self::Osa
            | Self::Damerau
            | Self::Hamming
            | Self::LcsLength => true,
            Self::Jaro
            | Self::JaroWinkler
            | Self::Similarity
            | Self::TokenSort
            | Self::TokenSet
            | Self::Partial => false,
        }
    }

    /// Whether it chooses the letters that it compares, so that its tally is a packed share.
    #[inline(always)]
    fn chooses_letters(self) -> bool {
        matches!(self, Self::TokenSet | Self::Partial)
    }

    pub fn higher_is_better(self) -> bool {
        self == Self::LcsLength || !self.is_whole()
    }

    /// A value of this metric, turned so that lower is better.
    pub fn as_distance(self, value: f64) -> f64 {
        if self.higher_is_better() { 1.0 - value } else { value }
    }

    /// The value for two words whose lengths add up to `letters`, from their count of edits.
    #[inline(always)]
    fn of_edits(self, edits: f64, letters: f64) -> f64 {
        match self {
            Self::LcsLength => (letters - edits) / 2.0,
            Self::Similarity => (letters - edits) / (letters + 1.0),
            Self::Levenshtein | Self::Indel | Self::Osa | Self::Damerau | Self::Hamming => edits,
            Self::TokenSort => share::ratio(edits, letters),
            Self::Jaro | Self::JaroWinkler | Self::TokenSet | Self::Partial => {
                unreachable!("these count more than edits")
            }
        }
    }
}
