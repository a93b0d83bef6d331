//! Rules that turn a letter into a sound, depending on the letters around it.

/// A letter is looked up by its low five bits: 1 to 26, or 0 for the space at either end.
const SYMBOLS: usize = 32;
/// One for each bit of a set of rules, and one more for the case that no rule fits.
const SOUNDS: usize = u64::BITS as usize + 1;

pub(super) struct Rule {
    /// What the letter before, the letter itself and the next two may be: any (`""`), one of these
    /// (`"EIY"`), or none of these (`"^EIY"`). A space is the end of the name.
    around: [&'static str; 4],
    /// Up to three letters, or `"="` for the letter itself, or `"<"` for the one before.
    gives: &'static str,
    text: &'static str,
}

pub(super) const fn rule(
    around: [&'static str; 4],
    gives: &'static str,
    text: &'static str,
) -> Rule {
    Rule { around, gives, text }
}

/// Finds the first rule that fits without a branch, since no processor can predict the letters of a
/// name.
pub(super) struct Rulebook {
    rules: &'static [Rule],
    /// For each of the four places and each letter, a bit for every rule that accepts it there.
    accepting: [[u64; SYMBOLS]; 4],
    sounds: [Sound; SOUNDS],
}

/// What a rule gives. Its first letter is put together by masks.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Sound {
    letters: [u8; 3],
    length: u8,
    of_same: u8,
    of_before: u8,
}

impl Sound {
    const NONE: Self = Self { letters: [0; 3], length: 0, of_same: 0, of_before: 0 };

    const fn new(gives: &[u8]) -> Self {
        let mut sound = Self { length: gives.len() as u8, ..Self::NONE };
        match gives {
            b"=" => sound.of_same = u8::MAX,
            b"<" => sound.of_before = u8::MAX,
            _ => sound.letters.split_at_mut(gives.len()).0.copy_from_slice(gives),
        }
        sound
    }
}

/// A rule that fits, and the letters that it gives.
pub(super) struct Match {
    index: usize,
    pub letters: [u8; 3],
    pub length: usize,
}

impl Rulebook {
    pub const fn new(rules: &'static [Rule]) -> Self {
        let mut book = Self { rules, accepting: [[0; SYMBOLS]; 4], sounds: [Sound::NONE; SOUNDS] };
        let mut i = 0;
        while i < 4 * rules.len() {
            let (index, place) = (i / 4, i % 4);
            let accepted = letter_set(rules[index].around[place].as_bytes());
            let mut letter = 0;
            while letter < SYMBOLS {
                book.accepting[place][letter] |= (accepted >> letter & 1) << index;
                letter += 1;
            }
            book.sounds[index] = Sound::new(rules[index].gives.as_bytes());
            i += 1;
        }
        book
    }

    /// The first rule that fits, leaving out the first `skipped`.
    #[inline(always)]
    pub fn find(&self, around: [u8; 4], skipped: usize) -> Match {
        let accept = |place: usize| self.accepting[place][usize::from(around[place]) % SYMBOLS];
        let fitting = accept(1) & accept(2) & accept(3) & (u64::MAX << skipped) & accept(0);
        let index = fitting.trailing_zeros() as usize;
        let Sound { mut letters, length, of_same, of_before } = self.sounds[index];
        letters[0] |= (around[1] & of_same) | (around[0] & of_before);
        Match { index, letters, length: length.into() }
    }

    #[inline(always)]
    pub fn text(&self, found: &Match) -> &'static str {
        self.rules.get(found.index).map_or("", |rule| rule.text)
    }
}

const fn letter_set(pattern: &[u8]) -> u64 {
    match pattern {
        [] => u64::MAX,
        [b'^', rest @ ..] => !letter_set(rest),
        [letter] => 1 << (*letter as usize % SYMBOLS),
        [letter, rest @ ..] => (1 << (*letter as usize % SYMBOLS)) | letter_set(rest),
    }
}
