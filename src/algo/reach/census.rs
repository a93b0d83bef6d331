//! Every layout of a size, once each, by orderly generation (Read 1978).
//!
//! A layout is written as the mate of each place, with the switches numbered in the order that a
//! breadth-first walk meets them. Of all the ways to write one layout, only the least is kept, and
//! a partial layout is dropped as soon as some other start already gives a lesser one.

use super::railway::Railway;
use crate::bail;
use crate::support::Result;
use crate::support::Watch;

/// Ten switches already give millions of layouts.
const MOST_SWITCHES: usize = 10;
/// A place that is not yet joined, or a switch that is not yet met.
const OPEN: u8 = u8::MAX;

/// The connected layouts with no dead end, ignoring names and which branch is left.
pub fn census(switches: usize, watch: &Watch) -> Result<Vec<Railway>> {
    if switches > MOST_SWITCHES {
        bail!(
            "{switches} switches have too many layouts to list: the most is {MOST_SWITCHES}";
            "take samples with random_railway({switches})"
        );
    }
    let mut search = Search { mates: vec![OPEN; 3 * switches], found: Vec::new() };
    if switches > 0 && switches.is_multiple_of(2) {
        search.extend(0, 1, watch)?;
    }
    Ok(search.found)
}

struct Search {
    mates: Vec<u8>,
    found: Vec<Railway>,
}

/// Another numbering of the switches, as far as its walk has got.
#[derive(Clone, Copy)]
struct Walk {
    number_of: [u8; MOST_SWITCHES],
    switch_at: [u8; MOST_SWITCHES],
    /// A bit for each switch whose branches are swapped.
    swapped: u16,
    met: u8,
}

impl Walk {
    const START: Self = Self { number_of: [OPEN; _], switch_at: [OPEN; _], swapped: 0, met: 0 };

    fn meeting(mut self, switch: u8, swap: bool) -> Self {
        self.number_of[switch as usize] = self.met;
        self.switch_at[self.met as usize] = switch;
        self.swapped |= u16::from(swap) << switch;
        self.met += 1;
        self
    }

    /// Converts a place within a switch (0 for the stem) between the two numberings.
    fn turned(&self, switch: u8, side: u8) -> u8 {
        let is_swapped = (self.swapped >> switch) & 1 == 1;
        if side > 0 && is_swapped { 3 - side } else { side }
    }
}

impl Search {
    /// Joins the first open place from `from` on in every way, with `met` switches in use.
    fn extend(&mut self, from: usize, met: usize, watch: &Watch) -> Result<()> {
        watch.check()?;
        if (0..met as u8).any(|start| self.is_less_after_meeting(Walk::START, start, 0)) {
            return Ok(());
        }
        let Some(place) = (from..3 * met).find(|&place| self.mates[place] == OPEN) else {
            if 3 * met == self.mates.len() {
                self.found.push(Railway::joined(self.mates.iter().map(|&mate| mate.into())));
            }
            return Ok(());
        };
        // A new switch is met at its stem or at its first branch.
        for mate in place + 1..self.mates.len().min(3 * met + 2) {
            if self.mates[mate] == OPEN {
                self.mates[place] = mate as u8;
                self.mates[mate] = place as u8;
                self.extend(place + 1, met.max(mate / 3 + 1), watch)?;
                self.mates[place] = OPEN;
                self.mates[mate] = OPEN;
            }
        }
        Ok(())
    }

    /// A switch met at its stem can have its branches either way round.
    fn is_less_after_meeting(&self, walk: Walk, switch: u8, from: u8) -> bool {
        [false, true].into_iter().any(|swap| self.is_less(walk.meeting(switch, swap), from))
    }

    /// Whether this walk, equal so far, writes the layout less than it is written, whatever is
    /// joined later.
    fn is_less(&self, mut walk: Walk, from: u8) -> bool {
        let mut place = from;
        while place < 3 * walk.met {
            let switch = walk.switch_at[place as usize / 3];
            let own = self.mates[place as usize];
            let mate = self.mates[(3 * switch + walk.turned(switch, place % 3)) as usize];
            if own == OPEN || mate == OPEN {
                return false;
            }
            let (other, side) = (mate / 3, mate % 3);
            if walk.number_of[other as usize] == OPEN {
                if side == 0 && own == 3 * walk.met {
                    return self.is_less_after_meeting(walk, other, place + 1);
                }
                walk = walk.meeting(other, side == 2);
            }
            let written = 3 * walk.number_of[other as usize] + walk.turned(other, side);
            if written != own {
                return written < own;
            }
            place += 1;
        }
        false
    }
}
