//! Reading a word with or without its case.

use crate::support::text::push_letters;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Case {
    #[default]
    Sensitive,
    Ignored,
}

impl Case {
    /// The letters that distances count.
    pub fn letters(self, text: &str) -> Vec<char> {
        let mut letters = Vec::with_capacity(text.len());
        self.push_letters(text, &mut letters);
        letters
    }

    /// Folds after composing, and never composes again, so that every letter keeps its place and
    /// equal letters stay equal. That is why ignoring case cannot add an edit.
    #[inline]
    pub(super) fn push_letters(self, text: &str, letters: &mut Vec<char>) {
        let start = letters.len();
        push_letters(text, letters);
        if self == Self::Ignored {
            for letter in &mut letters[start..] {
                *letter = folded(*letter);
            }
        }
    }
}

/// The one small letter that stands for all cases of a letter.
fn folded(letter: char) -> char {
    // The dotless ı is a letter of its own in Turkish, though its capital is I.
    if letter.is_ascii() || letter == 'ı' {
        return letter.to_ascii_lowercase();
    }
    // The capital unites small letters that have two forms, such as σ and ς. That of ß is two
    // letters, and so of no use.
    let mut capitals = letter.to_uppercase();
    let capital = if capitals.len() == 1 { capitals.next().unwrap_or(letter) } else { letter };
    // Only İ gives more than one: an i, and a second dot to go on it.
    capital.to_lowercase().next().unwrap_or(letter)
}
