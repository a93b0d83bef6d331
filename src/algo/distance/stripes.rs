//! Two long texts, 512 rows of their table at a time, and of each stripe only the columns that a
//! best path can cross (Ukkonen 1985). What lies outside is taken to be reached the long way round,
//! so no value is ever too low.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x8};

use super::bit_parallel::{Carry, Column, DAMERAU, INDEL, OSA};
use super::lanes::WORD_BITS;
use super::pair::low_bits;
use super::words::Alphabet;
use crate::support::Result;
use crate::support::Watch;

const LANES: usize = 8;
const ROWS: usize = WORD_BITS * LANES;
/// How far to each side of the straight way the first estimate looks.
const CORRIDOR: usize = 128;
/// The bounds that are tried in turn are the estimate divided by these. A bound that is too low
/// fails early, and the estimate is far too high where a passage has moved.
const BOUND_DIVISORS: [usize; 3] = [64, 8, 1];

/// The pattern is the shorter.
pub fn edits<const KIND: u8>(pattern: &[char], text: &[char], watch: &Watch) -> Result<usize> {
    let alphabet = Alphabet::of(pattern);
    let table = Table::<KIND> {
        pattern: alphabet.spell(pattern),
        text: alphabet.spell(text),
        symbols: alphabet.size(),
    };
    let (rows, cols) = (pattern.len(), text.len());
    let corridor = if rows <= 2 * ROWS { cols } else { CORRIDOR };
    let straight = |row: usize| (row as u64 * cols as u64 / rows as u64) as usize;
    let along = |stripe: Range<usize>, _: &Edge<KIND>| {
        Some(straight(stripe.start).saturating_sub(corridor)..straight(stripe.end) + corridor)
    };
    let estimate = table.sweep(along, watch)?.unwrap_or(rows + cols);
    if corridor == cols {
        return Ok(estimate);
    }
    for divisor in BOUND_DIVISORS {
        let bound = estimate / divisor;
        let found =
            table.sweep(|stripe, edge| edge.columns_within(bound, cols - rows, stripe), watch)?;
        if let Some(distance) = found.filter(|&distance| distance <= bound) {
            return Ok(distance);
        }
    }
    Ok(estimate)
}

/// A [`Carry`] in a size that vector code can add up. Its last two bits share a byte.
type Stored = [u8; 4];

/// The row above a stripe: its value in one column, and the carries that say how it goes on from
/// there.
struct Edge<const KIND: u8> {
    first: usize,
    value: usize,
    carries: Vec<Stored>,
}

impl<const KIND: u8> Edge<KIND> {
    /// By how much a step to the right falls short of rising.
    fn saving(&[no_rise, fall, ..]: &Stored) -> u32 {
        let unrisen = if KIND == INDEL { fall } else { no_rise };
        u32::from(unrisen + fall)
    }

    fn value_at(&self, column: usize) -> usize {
        let steps = column - self.first;
        let saved: u32 =
            self.carries[..steps.min(self.carries.len())].iter().map(Self::saving).sum();
        self.value + steps - saved as usize
    }

    /// The columns in which a path of at most `bound` edits can cross a stripe, if there is such a
    /// path.
    fn columns_within(
        &self,
        bound: usize,
        gap: usize,
        stripe: Range<usize>,
    ) -> Option<Range<usize>> {
        // The path must end on the diagonal that meets this row here, and each diagonal on the way
        // costs an edit.
        let goal = stripe.start + gap;
        let is_closed = |column: usize, value: usize| value + column.abs_diff(goal) > bound;
        let saving = |column: usize| {
            self.carries.get(column - self.first).map(|carry| Self::saving(carry) as usize)
        };
        let mut left = self.first;
        let mut left_value = self.value;
        while is_closed(left, left_value) {
            left_value = left_value + 1 - saving(left)?;
            left += 1;
        }
        let mut right = self.first + self.carries.len();
        let mut right_value = self.value_at(right);
        while is_closed(right, right_value) {
            right -= 1;
            right_value = right_value + saving(right)? - 1;
        }
        let furthest = (bound - right_value + right + goal) / 2 + stripe.len();
        // A swap needs one more column on each side.
        Some(left.saturating_sub(1)..furthest + 1)
    }
}

struct Table<const KIND: u8> {
    pattern: Vec<u32>,
    text: Vec<u32>,
    symbols: usize,
}

impl<const KIND: u8> Table<KIND> {
    /// The last cell, when each stripe keeps to the `columns` chosen for it.
    fn sweep(
        &self,
        columns: impl Fn(Range<usize>, &Edge<KIND>) -> Option<Range<usize>>,
        watch: &Watch,
    ) -> Result<Option<usize>> {
        let mut edge = Edge { first: 0, value: 0, carries: Vec::new() };
        let mut places = vec![[0; LANES]; self.symbols.next_power_of_two()];
        let mut corner = 0;
        for (top, stripe) in (0..).step_by(ROWS).zip(self.pattern.chunks(ROWS)) {
            watch.check()?;
            let Some(span) = columns(top..top + stripe.len(), &edge) else { return Ok(None) };
            let span = span.start.max(edge.first)..span.end.min(self.text.len());
            edge.value = edge.value_at(span.start);
            edge.carries.drain(..span.start - edge.first);
            edge.first = span.start;
            edge.carries.resize(span.len(), Stored::default());
            let above = edge.value_at(span.end);

            for (i, &symbol) in stripe.iter().enumerate() {
                places[symbol as usize][i / WORD_BITS] |= 1 << (i % WORD_BITS);
            }
            let text = &self.text[span.clone()];
            let carries = &mut edge.carries;
            let growth = dispatch!(Level::new(), simd => {
                Self::cross(simd, stripe.len(), &places, text, carries)
            });
            for &symbol in stripe {
                places[symbol as usize] = [0; LANES];
            }
            edge.value += stripe.len();
            corner = above.wrapping_add(growth) + self.text.len() - span.end;
        }
        Ok(Some(corner))
    }

    /// Turns the carries above a stripe into those below it, and gives the growth of its last
    /// column. Each lane holds 64 rows and runs one letter behind the lane above, whose carry it
    /// needs.
    #[inline(always)]
    fn cross<S: Simd>(
        simd: S,
        rows: usize,
        places: &[[u64; LANES]],
        text: &[u32],
        carries: &mut [Stored],
    ) -> usize {
        let padding = [0; LANES - 1];
        let symbols = [&padding[..], text, &padding].concat();
        let zero = u64x8::splat(simd, 0);
        let last_symbol = places.len().max(1) - 1;
        let places = &places[..=last_symbol];
        let rows = u64x8::from_fn(simd, |lane| low_bits(rows.saturating_sub(WORD_BITS * lane)));
        let mut column = Column::<_, KIND>::new(zero);
        // This carry leaves a lane as it is, until its first letter comes.
        let mut out = Carry { no_rise: u64x8::splat(simd, 1), ..Column::<_, KIND>::top(zero) };
        let mut growth = 0_usize;
        for (step, window) in symbols.array_windows::<LANES>().enumerate() {
            let mut matches = [0; LANES];
            for (lane, found) in matches.iter_mut().enumerate() {
                *found = places[window[LANES - 1 - lane] as usize & last_symbol][lane];
            }
            let [no_rise, fall, swap, last_two] = carries.get(step).copied().unwrap_or_default();
            let carry = Carry {
                no_rise: if KIND == INDEL { zero } else { handed_down(no_rise, out.no_rise) },
                fall: handed_down(fall, out.fall),
                swap: if matches!(KIND, OSA | DAMERAU) {
                    handed_down(swap, out.swap)
                } else {
                    zero
                },
                matched: if KIND == DAMERAU {
                    handed_down(last_two & 1, out.matched)
                } else {
                    zero
                },
                raised: if KIND == DAMERAU { handed_down(last_two >> 1, out.raised) } else { zero },
            };
            out = column.advance(u64x8::load_array(simd, matches), carry);
            if let Some(finished) = carries.get_mut(step.wrapping_sub(LANES - 1)) {
                *finished = [
                    out.no_rise[LANES - 1] as u8,
                    out.fall[LANES - 1] as u8,
                    out.swap[LANES - 1] as u8,
                    (out.matched[LANES - 1] | out.raised[LANES - 1] << 1) as u8,
                ];
            }
            if let Some(lane) = (step + 1).checked_sub(text.len()) {
                growth = growth.wrapping_add(column.growth(rows)[lane] as usize);
            }
        }
        growth
    }
}

/// Moves every lane down by one, with `first` on top.
#[inline(always)]
fn handed_down<S: Simd>(first: u8, lanes: u64x8<S>) -> u64x8<S> {
    u64x8::splat(lanes.simd, first.into()).slide::<{ LANES - 1 }>(lanes)
}
