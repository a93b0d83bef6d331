//! Jaro and Jaro-Winkler: what to count, and the score that the counts give.

use super::Metric;
use super::lanes::Bits;
use super::words::Alphabet;

/// Winkler's bonus: each letter of a common prefix, up to this many, closes a share of the gap to
/// 1, but only for scores above a threshold. These are the values of his paper.
pub const LONGEST_PREFIX: usize = 4;
const PREFIX_SCALE: f64 = 0.1;
/// The sum for a score of exactly 0.7 may round to a hair above it.
const BOOST_THRESHOLD: f64 = 0.7 + 1e-15;

/// How far apart two letters may stand and still match.
pub fn reach(longer: usize) -> usize {
    (longer / 2).saturating_sub(1)
}

#[derive(Clone, Copy)]
pub struct Counts<N> {
    pub matches: N,
    /// Matched letters that are out of order: twice the transpositions.
    pub misplaced: N,
    pub prefix: N,
}

impl Counts<i32> {
    #[inline(always)]
    pub fn score(self, metric: Metric, a: f64, b: f64) -> f64 {
        let matches = f64::from(self.matches);
        let in_order = f64::from(self.matches - self.misplaced / 2);
        let jaro = (matches / a + matches / b + in_order / matches) / 3.0;
        let bonus = f64::from(self.prefix) * PREFIX_SCALE * (1.0 - jaro);
        let is_boosted = metric == Metric::JaroWinkler && jaro > BOOST_THRESHOLD;
        let score = if is_boosted { jaro + bonus } else { jaro };
        let unmatched = if a + b == 0.0 { 1.0 } else { 0.0 };
        if self.matches == 0 { unmatched } else { score }
    }
}

/// Fits the three counts in one number, so that a matrix keeps exact scores in narrow cells.
#[derive(Debug, Clone, Copy)]
pub struct Packing {
    pub matches_shift: u32,
}

impl Packing {
    /// The counts of any longer word would overflow 32 bits.
    pub const LONGEST_WORD: usize = (1 << 15) - 1;
    /// The bits below hold the prefix, from 0 to 4.
    pub const TRANSPOSITIONS_SHIFT: u32 = 3;

    pub fn new(longest: usize) -> Self {
        Self { matches_shift: Self::TRANSPOSITIONS_SHIFT + longest.max(1).ilog2() }
    }

    pub fn pack(self, counts: Counts<i32>) -> u32 {
        ((counts.matches as u32) << self.matches_shift)
            | ((counts.misplaced as u32 / 2) << Self::TRANSPOSITIONS_SHIFT)
            | counts.prefix as u32
    }

    #[inline(always)]
    pub fn unpack(self, tally: u32) -> Counts<i32> {
        let low = tally & ((1 << self.matches_shift) - 1);
        Counts {
            matches: (tally >> self.matches_shift) as i32,
            misplaced: (low >> Self::TRANSPOSITIONS_SHIFT) as i32 * 2,
            prefix: (low & ((1 << Self::TRANSPOSITIONS_SHIFT) - 1)) as i32,
        }
    }
}

/// One machine word of a pattern, while its letters are being matched.
#[derive(Clone, Copy)]
pub struct Part<B> {
    /// The letters within reach of the text's current letter.
    pub window: B,
    pub taken: B,
}

/// Counts with bit vectors. `matches(j, part)` marks the letters equal to the text's letter `j`,
/// each window starts as the lowest `reach + 1` bits, and `missed` has room for the whole text.
#[inline(always)]
pub fn count_bits<B: Bits>(
    reach: B,
    parts: &mut [Part<B>],
    missed: &mut [B],
    matches: impl Fn(usize, usize) -> B,
) -> Counts<B> {
    let (zero, one) = (reach.all(0), reach.all(1));
    let mut still_growing = reach;
    for (j, missed) in missed.iter_mut().enumerate() {
        let mut carry = !still_growing.where_zero() & one;
        still_growing = still_growing.minus(carry);
        let mut seeking = !zero;
        for (p, part) in parts.iter_mut().enumerate() {
            let free = matches(j, p) & part.window & !part.taken & seeking;
            part.taken = part.taken | free.lowest_bit();
            seeking = seeking & free.where_zero();
            let shifted_out = part.window.top_bit();
            part.window = part.window.doubled() | carry;
            carry = shifted_out;
        }
        *missed = seeking;
    }
    let mut counts = Counts { matches: zero, misplaced: zero, prefix: zero };
    for part in parts.iter() {
        counts.matches = counts.matches.plus(part.taken.ones());
    }
    counts.misplaced = counts.matches;
    for (j, &missed) in missed.iter().enumerate() {
        let mut seeking = !missed;
        let mut agrees = zero;
        for (p, part) in parts.iter_mut().enumerate() {
            let partner = part.taken.lowest_bit() & seeking;
            part.taken = part.taken ^ partner;
            agrees = agrees | (partner & matches(j, p));
            seeking = seeking & partner.where_zero();
        }
        counts.misplaced = counts.misplaced.plus(!agrees.where_zero());
    }
    let mut run = one;
    let mut shared = zero;
    for j in 0..missed.len().min(LONGEST_PREFIX) {
        shared = shared | (run & matches(j, 0));
        run = (run & matches(j, 0)).doubled();
    }
    counts.prefix = shared.ones();
    counts
}

/// Counts in linear time: each letter's places are taken in order, so one cursor a letter suffices.
pub fn count_long(a: &[char], b: &[char]) -> Counts<i32> {
    let alphabet = Alphabet::of(a);
    let reach = reach(a.len().max(b.len()));
    let mut cursor = vec![usize::MAX; alphabet.size()];
    let mut next_place = vec![0; a.len()];
    for (i, &letter) in a.iter().enumerate().rev() {
        next_place[i] = std::mem::replace(&mut cursor[alphabet.symbol(letter) as usize], i);
    }
    let mut taken = vec![false; a.len()];
    let mut matched = Vec::with_capacity(a.len());
    for (j, &letter) in b.iter().enumerate() {
        let place = &mut cursor[alphabet.symbol(letter) as usize];
        while *place < j.saturating_sub(reach) {
            *place = next_place[*place];
        }
        if *place <= j + reach {
            taken[*place] = true;
            matched.push(letter);
            *place = next_place[*place];
        }
    }
    let partners = a.iter().zip(taken).filter(|(_, taken)| *taken);
    Counts {
        matches: matched.len() as i32,
        misplaced: partners.zip(&matched).filter(|((x, _), y)| x != y).count() as i32,
        prefix: a.iter().zip(b).take(LONGEST_PREFIX).take_while(|(x, y)| x == y).count() as i32,
    }
}
