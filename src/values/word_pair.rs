//! The two things that a distance compares: texts, or arrays whose items serve as letters.

use rustc_hash::FxHashMap;

use super::display;
use super::key::Key;
use super::prelude::*;
use super::words::Comparison;
use crate::algo::distance::{Order, Reading, Spelling};
use crate::support::{Result, stop};

/// The columns of the name that an item other than a text goes by.
const ITEM_WIDTH: usize = 40;

#[derive(Default)]
pub struct WordPair {
    pub a: Vec<char>,
    pub b: Vec<char>,
    pub spelling: Spelling,
    /// What each letter of the spelling stands for.
    items: Vec<Dynamic>,
}

impl WordPair {
    #[inline]
    pub fn read(a: &Dynamic, b: &Dynamic, how: Comparison) -> Result<Self> {
        let reading = how.reading;
        if let (Ok(a), Ok(b)) = (a.as_immutable_string_ref(), b.as_immutable_string_ref()) {
            return Ok(Self { a: reading.letters(&a), b: reading.letters(&b), ..Self::default() });
        }
        let mut pair = Self::default();
        let has_items = List::find(a).is_some() || List::find(b).is_some();
        let mut known = FxHashMap::default();
        let mut letters_of = |word: &Dynamic| match List::find(word) {
            // The items of an array are its tokens.
            Some(tokens) if reading.order != Order::AsWritten => {
                let tokens: Vec<Text> = tokens.convert()?;
                Ok(reading.letters(&Vec::from_iter(tokens.iter().map(Text::as_str)).join(" ")))
            }
            Some(items) => {
                items.iter().map(|item| pair.letter(item, reading, &mut known)).collect()
            }
            None => {
                let text =
                    Text::from_value(word).map_err(|_| expected("a string or an array", word))?;
                let letters = reading.letters(&text);
                if !has_items || reading.order != Order::AsWritten {
                    return Ok(letters);
                }
                letters.into_iter().map(|c| pair.letter(&c.into(), reading, &mut known)).collect()
            }
        };
        let a = letters_of(a).map_err(|error| error.at("the first word"))?;
        let b = letters_of(b).map_err(|error| error.at("the second word"))?;
        Ok(Self { a, b, ..pair })
    }

    fn letter(
        &mut self,
        item: &Dynamic,
        reading: Reading,
        known: &mut FxHashMap<Key, char>,
    ) -> Result<char> {
        stop::check()?;
        let text = as_read(item, reading);
        let item = text.as_ref().unwrap_or(item);
        let key = Key::of(item)?;
        if let Some(&letter) = known.get(&key) {
            return Ok(letter);
        }
        let name =
            text.as_ref().map_or_else(|| display::cell(item, ITEM_WIDTH), Dynamic::to_string);
        let letter = self.spelling.add(name)?;
        known.insert(key, letter);
        self.items.push(item.clone());
        Ok(letter)
    }

    /// A letter as the script knows it.
    pub fn item(&self, letter: char) -> Dynamic {
        self.items.get(Spelling::number(letter)).cloned().unwrap_or_else(|| letter.into())
    }
}

/// A string or a char as it is compared, or `None` for any other value.
pub fn as_read(item: &Dynamic, reading: Reading) -> Option<Dynamic> {
    let text = (item.is_string() || item.is_char()).then(|| Text::from_value(item).ok())??;
    Some(String::from_iter(reading.letters(&text)).into())
}
