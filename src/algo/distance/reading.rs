//! What is overlooked when a text is read: its case, its accents, and the order of its words.

use unicode_normalization::char::decompose_canonical;

use super::{Metric, tokens};
use crate::support::text::push_letters;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Reading {
    pub ignores_case: bool,
    pub ignores_accents: bool,
    pub order: Order,
}

/// Of the parts between spaces.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    AsWritten,
    Sorted,
    SortedOnce,
}

impl Reading {
    /// As a metric needs its words, with nothing else overlooked.
    pub fn of(metric: Metric) -> Self {
        let order = match metric {
            Metric::TokenSort => Order::Sorted,
            Metric::TokenSet => Order::SortedOnce,
            _ => Order::AsWritten,
        };
        Self { order, ..Self::default() }
    }

    /// Whether what is read may be too far from the text to serve as its name.
    pub(super) fn respells(self) -> bool {
        self.ignores_accents || self.order != Order::AsWritten
    }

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
        if self.ignores_accents && !text.is_ascii() {
            let accented = letters.split_off(start);
            letters.extend(accented.into_iter().filter(|&letter| !is_accent(letter)).map(bare));
        }
        if self.ignores_case {
            for letter in &mut letters[start..] {
                *letter = folded(*letter);
            }
        }
        if self.order != Order::AsWritten {
            let written = letters.split_off(start);
            tokens::push_sorted(&written, self.order == Order::SortedOnce, letters);
        }
    }
}

/// Also the optional vowel points of Hebrew and Arabic. Marks in other scripts spell the word.
fn is_accent(mark: char) -> bool {
    matches!(mark, '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5bd}' | '\u{64b}'..='\u{655}')
}

fn bare(letter: char) -> char {
    let (mut base, mut has_other_parts) = (None, false);
    decompose_canonical(letter, |part| match base {
        None => base = Some(part),
        Some(_) => has_other_parts |= !is_accent(part),
    });
    // Unicode does not take a stroke for an accent, but people who type without accents do.
    match base.filter(|_| !has_other_parts).unwrap_or(letter) {
        'ø' => 'o',
        'Ø' => 'O',
        'ł' => 'l',
        'Ł' => 'L',
        'đ' => 'd',
        'Đ' => 'D',
        'ħ' => 'h',
        'Ħ' => 'H',
        'ı' => 'i',
        other => other,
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
