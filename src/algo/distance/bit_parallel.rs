//! One column of the edit table as bit vectors of its differences.
//!
//! Levenshtein is Myers (1999), OSA adds Hyyrö's (2003) transposition term, and indel is the
//! Allison-Dix (1986) common subsequence. The pattern runs down the column; the text advances it.
//!
//! Damerau's swaps may have letters between them, but pay only if they are adjacent in one of the
//! words (Zhao and Sahni 2019). Such a swap keeps a cell level with its diagonal exactly when it
//! began at a cell that was not, and every letter between has raised the count. So it is handed on
//! down a column's rises by an addition, and along a row's rises by one more vector.

use super::lanes::Bits;

pub const INDEL: u8 = 0;
pub const LEVENSHTEIN: u8 = 1;
pub const OSA: u8 = 2;
pub const DAMERAU: u8 = 3;

/// The rows that one machine word holds.
#[derive(Clone, Copy)]
pub struct Column<B, const KIND: u8> {
    rises: B,
    falls: B,
    same_as_diagonal: B,
    last_matches: B,
    /// The rows in which a swap with the row above has begun, in some earlier column.
    open_swaps: B,
}

/// What a word hands to the word below it, one bit each.
#[derive(Clone, Copy)]
pub struct Carry<B> {
    /// Set where the row does not rise. Kept this way round, it saves a fifth of the instructions.
    pub no_rise: B,
    /// For indel, the carry of its addition.
    pub fall: B,
    pub swap: B,
    /// For Damerau: whether the row's letter matches, and whether its cell is above its diagonal.
    pub matched: B,
    pub raised: B,
}

impl<B: Bits, const KIND: u8> Column<B, KIND> {
    #[inline(always)]
    pub fn new(zero: B) -> Self {
        Self {
            rises: !zero,
            falls: zero,
            same_as_diagonal: zero,
            last_matches: zero,
            open_swaps: zero,
        }
    }

    /// What enters the first word from the table's top row.
    #[inline(always)]
    pub fn top(zero: B) -> Carry<B> {
        Carry { no_rise: zero, fall: zero, swap: zero, matched: zero, raised: zero }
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
        let mut starts = matches | carry.fall;
        let mut out = carry;
        let swappable = !self.same_as_diagonal & matches;
        let begun = swappable.doubled() | carry.swap;
        if KIND == DAMERAU {
            let reached = ((begun & rises).plus(rises) ^ rises) | begun;
            let matches_above = matches.doubled() | carry.matched;
            starts = starts | (reached & self.last_matches) | (self.open_swaps & matches_above);
            out.swap = (swappable | (reached & rises)).top_bit();
        }
        let mut same = ((starts & rises).plus(rises) ^ rises) | starts | falls;
        if KIND == OSA {
            same = same | (begun & self.last_matches);
            out.swap = swappable.top_bit();
        }
        if KIND == OSA || KIND == DAMERAU {
            self.same_as_diagonal = same;
            self.last_matches = matches;
        }
        let no_rise = !falls & (same | rises);
        let row_falls = same & rises;
        let no_rise_above = no_rise.doubled() | carry.no_rise;
        self.rises = row_falls.doubled() | carry.fall | (!same & no_rise_above);
        self.falls = !no_rise_above & same;
        if KIND == DAMERAU {
            let opened = matches & ((!same).doubled() | carry.raised);
            self.open_swaps = opened | (self.open_swaps & !no_rise_above);
            (out.matched, out.raised) = (matches.top_bit(), (!same).top_bit());
        }
        Carry { no_rise: no_rise.top_bit(), fall: row_falls.top_bit(), ..out }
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
