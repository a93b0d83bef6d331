//! Edit distances: one pair, its table, and whole lists at once.

mod bit_parallel;
mod case;
mod damerau;
mod jaro;
mod lanes;
mod lexicon;
mod matrix;
pub mod memo;
mod nearest;
mod packed_bits;
mod packed_letters;
mod pair;
mod sliced;
mod stripes;
pub mod table;
mod weighted;
mod words;

pub use case::Case;
pub use lexicon::Lexicon;
pub use matrix::DistanceMatrix;
pub use nearest::{Neighbour, Scan, Search, nearest};
pub use pair::measure;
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
}

impl Metric {
    #[inline(always)]
    fn kernel(self) -> Kernel {
        match self {
            Self::Indel | Self::LcsLength | Self::Similarity => Kernel::Indel,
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
            Self::Jaro | Self::JaroWinkler | Self::Similarity => false,
        }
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
            Self::Jaro | Self::JaroWinkler => unreachable!("Jaro counts matches, not edits"),
        }
    }
}
