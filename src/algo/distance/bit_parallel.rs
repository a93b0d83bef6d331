//! One column of the edit table as bit vectors of its differences.
//!
//! Levenshtein is Myers (1999), OSA adds Hyyrö's (2003) transposition term, and indel is the
//! Allison-Dix (1986) common subsequence. The pattern runs down the column; the text advances it.

use super::lanes::Bits;

pub const INDEL: u8 = 0;
pub const LEVENSHTEIN: u8 = 1;
pub const OSA: u8 = 2;

/// The rows that one machine word holds.
#[derive(Clone, Copy)]
pub struct Column<B, const KIND: u8> {
    rises: B,
    falls: B,
    same_as_diagonal: B,
    last_matches: B,
}

/// What a word hands to the word below it, one bit each.
#[derive(Clone, Copy)]
pub struct Carry<B> {
    /// Set where the row does not rise. Kept this way round, it saves a fifth of the instructions.
    pub no_rise: B,
    /// For indel, the carry of its addition.
    pub fall: B,
    pub swap: B,
}

impl<B: Bits, const KIND: u8> Column<B, KIND> {
    #[inline(always)]
    pub fn new(zero: B) -> Self {
        Self { rises: !zero, falls: zero, same_as_diagonal: zero, last_matches: zero }
    }

    /// What enters the first word from the table's top row.
    #[inline(always)]
    pub fn top(zero: B) -> Carry<B> {
        Carry { no_rise: zero, fall: zero, swap: zero }
    }

    /// Moves one letter along the text; `matches` marks the rows that hold that letter.
    #[inline(always)]
    pub fn advance(&mut self, matches: B, carry: Carry<B>) -> Carry<B> {
        let Self { rises, falls, .. } = *self;
        if KIND == INDEL {
            let taken = rises & matches;
            let sum = rises.plus(taken).plus(carry.fall);
            self.rises = sum | (rises & !matches);
            return Carry { fall: (taken | (rises & !sum)).top_bit(), ..carry };
        }
        let starts = matches | carry.fall;
        let mut same = ((starts & rises).plus(rises) ^ rises) | starts | falls;
        let mut swap = carry.swap;
        if KIND == OSA {
            let swappable = !self.same_as_diagonal & matches;
            same = same | ((swappable.doubled() | carry.swap) & self.last_matches);
            swap = swappable.top_bit();
            self.same_as_diagonal = same;
            self.last_matches = matches;
        }
        let no_rise = !falls & (same | rises);
        let row_falls = same & rises;
        let no_rise_above = no_rise.doubled() | carry.no_rise;
        self.rises = row_falls.doubled() | carry.fall | (!same & no_rise_above);
        self.falls = !no_rise_above & same;
        Carry { no_rise: no_rise.top_bit(), fall: row_falls.top_bit(), swap }
    }

    /// How much the column grows over `rows`, as a signed number in each lane.
    #[inline(always)]
    pub fn growth(&self, rows: B) -> B {
        let (rises, falls) = self.changes(rows);
        rises.ones().minus(falls.ones())
    }

    /// Which of `rows` are one more than the row above, and which one less.
    #[inline(always)]
    pub fn changes(&self, rows: B) -> (B, B) {
        let falls = if KIND == INDEL { !self.rises } else { self.falls };
        (self.rises & rows, rows & falls)
    }
}
