//! A name as the codes read it.

use crate::support::text::composed;

/// Stands for the letters beyond either end.
const END: u8 = b' ';
/// One `END` before the letters, and two after.
const PADDING: usize = 3;
/// The bit by which a small ASCII letter differs from its capital.
const LOWER_CASE_BIT: u8 = 0x20;

/// Capitals from A to Z, with one `END` before and two after. The buffer serves one name after
/// another.
#[derive(Default)]
pub(super) struct Padded {
    bytes: Vec<u8>,
    length: usize,
}

impl Padded {
    pub fn of(name: &str) -> Self {
        let mut word = Self::default();
        word.fold(name);
        word
    }

    /// Takes the letters of `name`, spelling those of other alphabets in A to Z.
    #[inline(always)]
    pub fn fold(&mut self, name: &str) {
        if self.bytes.len() < name.len() + PADDING {
            self.bytes.resize(name.len() + PADDING, END);
        }
        let letters = &mut self.bytes[1..];
        let mut length = 0;
        let mut seen = 0;
        for byte in name.bytes() {
            let capital = byte & !LOWER_CASE_BIT;
            letters[length] = capital;
            length += usize::from(capital.is_ascii_uppercase());
            seen |= byte;
        }
        letters[length] = END;
        letters[length + 1] = END;
        self.length = length;
        if !seen.is_ascii() {
            self.transliterate(name);
        }
    }

    #[cold]
    fn transliterate(&mut self, name: &str) {
        // Only letters: deunicode would also spell out symbols and emoji.
        let spelling: String = composed(name)
            .chars()
            .filter(|c| c.is_alphabetic())
            .filter_map(deunicode::deunicode_char)
            .collect();
        self.fold(&spelling);
    }

    #[inline]
    pub fn letters(&self) -> &[u8] {
        &self.bytes[1..][..self.length]
    }

    /// The letter before letter `i`, itself, and the next two.
    #[inline]
    pub fn around(&self, i: usize) -> [u8; 4] {
        let window = &self.bytes[i..i + 4];
        [window[0], window[1], window[2], window[3]]
    }

    #[inline]
    pub fn write(&mut self, start: usize, letters: &[u8]) {
        self.bytes[start + 1..][..letters.len()].copy_from_slice(letters);
    }

    pub fn remove(&mut self, i: usize) {
        self.bytes.copy_within(i + 2..self.length + PADDING, i + 1);
        self.length -= 1;
    }

    /// No code is longer than this, even while it is written.
    #[inline]
    pub fn room_for_code(&self) -> usize {
        2 * self.length + 5
    }
}
