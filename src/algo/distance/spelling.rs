//! Arrays as words: each distinct item is given a letter of its own.

use unicode_segmentation::UnicodeSegmentation;

use crate::bail;
use crate::support::Result;

/// No letter has one of these numbers.
const SURROGATES: std::ops::Range<u32> = 0xD800..0xE000;
const MOST_ITEMS: usize = 1_000_000;

/// What letters stand for. With no items, they stand for themselves.
#[derive(Debug, Clone, Default)]
pub struct Spelling {
    items: Vec<String>,
    has_words: bool,
}

impl Spelling {
    /// The letter for a new item.
    pub fn add(&mut self, item: String) -> Result<char> {
        let number = self.items.len() as u32;
        let code =
            if number < SURROGATES.start { number } else { number + SURROGATES.len() as u32 };
        let Some(letter) = char::from_u32(code).filter(|_| self.items.len() < MOST_ITEMS) else {
            bail!("the arrays have over {MOST_ITEMS} different items"; "compare them in parts");
        };
        self.has_words |= item.graphemes(true).nth(1).is_some();
        self.items.push(item);
        Ok(letter)
    }

    /// How many items were added before this letter's.
    pub fn number(letter: char) -> usize {
        let code = u32::from(letter);
        code as usize - if code < SURROGATES.start { 0 } else { SURROGATES.len() }
    }

    /// Words are parted by spaces, and letters are not.
    pub fn text(&self, letters: &[char]) -> String {
        if self.items.is_empty() {
            return letters.iter().collect();
        }
        let items: Vec<&str> =
            letters.iter().map(|&letter| self.items[Self::number(letter)].as_str()).collect();
        items.join(if self.has_words { " " } else { "" })
    }

    /// The start of a word's text, which is more than a title has room for.
    pub fn opening(&self, letters: &[char]) -> String {
        self.text(&letters[..letters.len().min(100)])
    }
}
