//! Scores of the form 1 - edits / letters, where a metric chooses which letters it compares.

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Share {
    pub edits: usize,
    /// How many were compared, or 0 for all those of both words.
    pub letters: usize,
}

impl Share {
    /// The score 0.
    pub const NONE: Self = Self { edits: 1, letters: 1 };

    /// The score 1.
    pub const ALL: Self = Self { edits: 0, letters: 0 };

    pub fn score(self, all_letters: f64) -> f64 {
        score(self.edits as f64, self.letters as f64, all_letters)
    }

    /// As one tally, with `shift` bits for the letters.
    pub fn packed(self, shift: u32) -> u32 {
        (self.edits << shift | self.letters) as u32
    }
}

/// The bits for a count of letters, which is never above twice the shorter word's.
#[inline(always)]
pub(super) fn shift_for(longest: usize) -> u32 {
    (2 * longest).max(1).ilog2() + 1
}

#[inline(always)]
pub(super) fn score_of_packed(tally: u32, shift: u32, all_letters: f64) -> f64 {
    let (edits, letters) = (tally >> shift, tally & ((1 << shift) - 1));
    score(f64::from(edits as i32), f64::from(letters as i32), all_letters)
}

#[inline(always)]
fn score(edits: f64, letters: f64, all_letters: f64) -> f64 {
    ratio(edits, if letters == 0.0 { all_letters } else { letters })
}

#[inline(always)]
pub(super) fn ratio(edits: f64, letters: f64) -> f64 {
    if letters == 0.0 { 1.0 } else { 1.0 - edits / letters }
}
