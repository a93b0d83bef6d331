//! Finding a string's nth letter, or its length, without walking it each time.
//!
//! Rhai's strings are UTF-8. The last few long ones that were indexed are remembered here, with
//! where their letters are.

use std::cell::RefCell;

use rhai::ImmutableString;

/// A string of up to this many bytes is quicker to scan than to look up.
const SHORT: usize = 96;
const MOST_REMEMBERED: usize = 8;
/// Every so many letters get a mark.
const STRIDE: usize = 8;

#[derive(Default)]
pub struct Letters(RefCell<Vec<(ImmutableString, Marks)>>);

#[derive(Default)]
struct Marks {
    letters: usize,
    /// The byte at which each marked letter starts. There are none while all letters are ASCII.
    starts: Vec<usize>,
}

impl Marks {
    /// Takes in the part of a text from the byte `start` on.
    fn extend(&mut self, text: &str, start: usize) {
        if self.starts.is_empty() {
            if text[start..].is_ascii() {
                self.letters = text.len();
                return;
            }
            self.starts = (0..start).step_by(STRIDE).collect();
        }
        for (offset, _) in text[start..].char_indices() {
            if self.letters.is_multiple_of(STRIDE) {
                self.starts.push(start + offset);
            }
            self.letters += 1;
        }
    }

    fn offset(&self, text: &str, letter: usize) -> usize {
        if letter >= self.letters {
            return text.len();
        }
        match self.starts.get(letter / STRIDE) {
            Some(&start) => start + walk(&text[start..], letter % STRIDE),
            None => letter,
        }
    }
}

fn walk(text: &str, letters: usize) -> usize {
    text.char_indices().nth(letters).map_or(text.len(), |(offset, _)| offset)
}

impl Letters {
    #[inline]
    pub fn count(&self, text: &ImmutableString) -> usize {
        match text.len() {
            ..=SHORT if text.is_ascii() => text.len(),
            ..=SHORT => text.chars().count(),
            _ => self.with_marks(text, |marks| marks.letters),
        }
    }

    /// The byte at which a letter starts, or the text's length if there is no such letter.
    #[inline]
    pub fn offset(&self, text: &ImmutableString, letter: usize) -> usize {
        match text.len() {
            ..=SHORT if text.is_ascii() => letter.min(text.len()),
            ..=SHORT => walk(text, letter),
            _ => self.with_marks(text, |marks| marks.offset(text, letter)),
        }
    }

    /// A remembered string has a second owner, which would turn each addition into a copy.
    #[inline]
    pub fn append(&self, text: &mut ImmutableString, tail: &str) {
        let start = text.len();
        let marks = if start > SHORT { self.take_marks(text) } else { None };
        text.make_mut().push_str(tail);
        if let Some(mut marks) = marks {
            marks.extend(text, start);
            self.0.borrow_mut().push((text.clone(), marks));
        }
    }

    pub fn replace(&self, text: &mut ImmutableString, index: usize, letter: char) {
        let bytes = self.offset(text, index)..self.offset(text, index + 1);
        let marks = self.take_marks(text).filter(|_| bytes.len() == letter.len_utf8());
        let editable = text.make_mut();
        match editable.len() {
            ..=SHORT => {
                let (before, after) = (&editable[..bytes.start], &editable[bytes.end..]);
                let mut edited = rhai::Identifier::from(before);
                edited.push(letter);
                edited.push_str(after);
                *editable = edited;
            }
            _ => {
                // A long one is already a `String` inside, which changes a letter in place.
                let mut edited = String::from(std::mem::take(editable));
                edited.replace_range(bytes, letter.encode_utf8(&mut [0; 4]));
                *editable = edited.into();
            }
        }
        self.0.borrow_mut().extend(marks.map(|marks| (text.clone(), marks)));
    }

    pub fn forget(&self) {
        self.0.take();
    }

    fn take_marks(&self, text: &ImmutableString) -> Option<Marks> {
        let mut known = self.0.borrow_mut();
        let index = known.iter().position(|(other, _)| other.ptr_eq(text))?;
        Some(known.remove(index).1)
    }

    #[inline]
    fn with_marks<T>(&self, text: &ImmutableString, look: impl FnOnce(&Marks) -> T) -> T {
        let mut known = self.0.borrow_mut();
        if let Some((_, marks)) = known.iter().rev().find(|(other, _)| other.ptr_eq(text)) {
            return look(marks);
        }
        let mut marks = Marks::default();
        marks.extend(text, 0);
        let result = look(&marks);
        // The newest make way, so that one string that is used throughout outlasts passing ones.
        if known.len() == MOST_REMEMBERED {
            known.remove(MOST_REMEMBERED / 2);
        }
        known.push((text.clone(), marks));
        result
    }
}
