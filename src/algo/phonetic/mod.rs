//! Phonetic codes, which spell names that sound alike the same way.

mod metaphone;
mod nysiis;
mod padded;
mod rules;
mod soundex;
mod steps;

use std::sync::LazyLock;

use rayon::prelude::*;
use rphonetic::{Caverphone2, Cologne, DaitchMokotoffSoundex, DoubleMetaphone, Encoder as _};
use rphonetic::{MatchRatingApproach, RefinedSoundex};

use crate::bail;
use crate::support::Result;
use crate::support::Watch;
use crate::support::choice::Choice;
use padded::Padded;
use steps::{Observer, Unobserved};
pub use steps::{Step, Steps};

crate::choice! {
    pub enum Code as "phonetic code" {
        Soundex = "soundex",
        Nysiis = "nysiis",
        Metaphone = "metaphone",
        RefinedSoundex = "refined_soundex",
        DoubleMetaphone = "double_metaphone",
        Caverphone = "caverphone",
        Cologne = "cologne",
        MatchRating = "match_rating",
        DaitchMokotoff = "daitch_mokotoff",
    }
}

/// Parts the codes of a name that has several.
pub const OR: char = '|';

/// rphonetic cannot be interrupted within a name, so names are kept to what it does in a moment.
const LONGEST_FOR_RPHONETIC: usize = 100_000;
/// Fewer names than this are not worth handing to another thread.
const NAMES_PER_TASK: usize = 256;

static DAITCH_MOKOTOFF: LazyLock<DaitchMokotoffSoundex> =
    LazyLock::new(DaitchMokotoffSoundex::default);

impl Code {
    pub fn gives_several(self) -> bool {
        matches!(self, Self::DoubleMetaphone | Self::DaitchMokotoff)
    }

    /// Whether it is one of our own, which take less time than handing a name to another thread.
    pub fn is_quick(self) -> bool {
        matches!(self, Self::Soundex | Self::Nysiis | Self::Metaphone)
    }

    pub fn of(self, name: &str) -> Result<String> {
        Encoder::default().encode(self, name).map(String::from)
    }

    /// The codes of many names, on all cores.
    pub fn of_all(self, names: &[&str], watch: &Watch) -> Result<Vec<String>> {
        let progress = watch.progress("phonetic codes", names.len());
        names
            .par_iter()
            .with_min_len(NAMES_PER_TASK)
            .map(|name| {
                progress.advance(1)?;
                self.of(name)
            })
            .collect()
    }

    pub fn sounds_alike(self, a: &str, b: &str) -> Result<bool> {
        let (codes_a, codes_b) = (self.of(a)?, self.of(b)?);
        let (a, b) = (Padded::of(a), Padded::of(b));
        let (a, b) = (a.letters(), b.letters());
        if codes_a.trim_matches(OR).is_empty() || codes_b.trim_matches(OR).is_empty() {
            // A few real names, such as Hy, have only silent letters.
            return Ok(a == b && !a.is_empty());
        }
        if self == Self::MatchRating {
            return Ok(MatchRatingApproach.is_encoded_equals(ascii(a), ascii(b)));
        }
        let is_shared = |code: &str| codes_b.split(OR).any(|other| other == code);
        Ok(codes_a.split(OR).any(|code| !code.is_empty() && is_shared(code)))
    }

    /// Writes the code and gives its length, if it is one of our own.
    #[inline]
    fn run(
        self,
        word: &mut Padded,
        code: &mut [u8],
        observer: &mut impl Observer,
    ) -> Option<usize> {
        if word.letters().is_empty() {
            return Some(0);
        }
        match self {
            Self::Soundex => Some(soundex::encode(word.letters(), code, observer)),
            Self::Nysiis => Some(nysiis::encode(word, code, observer)),
            Self::Metaphone => Some(metaphone::encode(word, code, observer)),
            Self::RefinedSoundex
            | Self::DoubleMetaphone
            | Self::Caverphone
            | Self::Cologne
            | Self::MatchRating
            | Self::DaitchMokotoff => None,
        }
    }

    fn by_rphonetic(self, letters: &str) -> Result<String> {
        if letters.len() > LONGEST_FOR_RPHONETIC {
            bail!("{} takes names of up to {LONGEST_FOR_RPHONETIC} letters", self.name();
                "split the text into words, and pass the array to phonetic(words, code)");
        }
        Ok(match self {
            Self::RefinedSoundex => RefinedSoundex::default().encode(letters),
            Self::Caverphone => Caverphone2.encode(letters),
            Self::Cologne => Cologne.encode(letters),
            Self::MatchRating => MatchRatingApproach.encode(letters),
            Self::DoubleMetaphone => {
                let both = DoubleMetaphone::default().double_metaphone(letters);
                format!("{}{OR}{}", both.primary(), both.alternate())
            }
            Self::DaitchMokotoff => daitch_mokotoff(letters),
            Self::Soundex | Self::Nysiis | Self::Metaphone => {
                unreachable!("`run` makes our own codes")
            }
        })
    }
}

fn daitch_mokotoff(letters: &str) -> String {
    // rphonetic keeps every branch going to the end of the name, long after all six digits are
    // known. So it gets the rest of a long name only if this many letters leave a code unfilled.
    const OPENING: usize = 500;
    let opening = &letters[..letters.len().min(OPENING)];
    let mut branches = DAITCH_MOKOTOFF.inner_soundex(opening, true);
    if letters.len() > OPENING && branches.iter().any(|branch| branch.ends_with('0')) {
        branches = DAITCH_MOKOTOFF.inner_soundex(letters, true);
    }
    branches.sort();
    branches.dedup();
    branches.join(&OR.to_string())
}

/// Buffers that serve one name after another.
#[derive(Default)]
pub struct Encoder {
    word: Padded,
    code: Vec<u8>,
}

impl Encoder {
    #[inline(always)]
    pub fn encode(&mut self, code: Code, name: &str) -> Result<&str> {
        self.word.fold(name);
        if self.code.len() < self.word.room_for_code() {
            self.code.resize(self.word.room_for_code(), 0);
        }
        if let Some(length) = code.run(&mut self.word, &mut self.code, &mut Unobserved) {
            return Ok(ascii(&self.code[..length]));
        }
        self.code = code.by_rphonetic(ascii(self.word.letters()))?.into();
        Ok(ascii(&self.code))
    }
}

#[inline]
fn ascii(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or_default()
}
