use rustc_hash::FxHashMap;

use super::Reading;

/// A list of words in one allocation.
#[derive(Debug, Clone, Default)]
pub struct Words {
    letters: Vec<char>,
    ends: Vec<usize>,
    longest: usize,
    /// The words as they were written, if they are read in another spelling.
    written: Vec<Box<str>>,
}

impl Words {
    pub fn push(&mut self, word: &str, reading: Reading) {
        let start = self.letters.len();
        reading.push_letters(word, &mut self.letters);
        if reading.respells() {
            self.written.push(word.into());
        }
        self.end_word(start);
    }

    /// Adds a word of another list as it is. Read again as text, its folded letters might compose.
    pub fn push_letters(&mut self, letters: &[char]) {
        let start = self.letters.len();
        self.letters.extend_from_slice(letters);
        self.end_word(start);
    }

    fn end_word(&mut self, start: usize) {
        self.ends.push(self.letters.len());
        self.longest = self.longest.max(self.letters.len() - start);
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub fn longest(&self) -> usize {
        self.longest
    }

    pub fn total_letters(&self) -> usize {
        self.letters.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[char] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.letters[start..self.ends[index]]
    }

    pub fn text(&self, index: usize) -> String {
        let written = self.written.get(index).map(|text| text.to_string());
        written.unwrap_or_else(|| self.get(index).iter().collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = &[char]> {
        (0..self.len()).map(|index| self.get(index))
    }
}

impl<S: AsRef<str>> FromIterator<S> for Words {
    fn from_iter<I: IntoIterator<Item = S>>(texts: I) -> Self {
        let mut words = Self::default();
        for text in texts {
            words.push(text.as_ref(), Reading::default());
        }
        words
    }
}

/// Numbers letters from 1, so that tables need a row only for those in use. 0 is any other letter.
#[derive(Debug, Clone)]
pub(super) struct Alphabet {
    common: Vec<u32>,
    rare: FxHashMap<char, u32>,
    size: u32,
}

impl Alphabet {
    /// Latin, Greek and Cyrillic are looked up without hashing.
    const COMMON: usize = 0x530;

    pub fn of<'a>(letters: impl IntoIterator<Item = &'a char>) -> Self {
        let mut alphabet =
            Self { common: vec![0; Self::COMMON], rare: FxHashMap::default(), size: 1 };
        for &letter in letters {
            let symbol = match alphabet.common.get_mut(letter as usize) {
                Some(symbol) => symbol,
                None => alphabet.rare.entry(letter).or_default(),
            };
            if *symbol == 0 {
                *symbol = alphabet.size;
                alphabet.size += 1;
            }
        }
        alphabet
    }

    /// One more than the highest symbol.
    pub fn size(&self) -> usize {
        self.size as usize
    }

    #[inline]
    pub fn symbol(&self, letter: char) -> u32 {
        self.common.get(letter as usize).or_else(|| self.rare.get(&letter)).copied().unwrap_or(0)
    }

    pub fn spell(&self, word: &[char]) -> Vec<u32> {
        word.iter().map(|&letter| self.symbol(letter)).collect()
    }
}
