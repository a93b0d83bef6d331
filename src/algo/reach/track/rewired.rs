//! Track for a layout whose ends have been exchanged, with its switches where they were.

use super::{FINE_STEPS, Strings, Track};
use crate::algo::reach::elastic::Wire;
use crate::algo::reach::railway::{End, Railway, opposite};
use crate::support::{Point, Result, Watch};

/// How far a new segment runs straight out of its switches before it turns.
const RUN_OUT: f64 = 4.0;
/// New segments are tried bowed to each side by this much, in case that avoids a crossing.
const BOWS: [f64; 5] = [0.0, 2.0, -2.0, 5.0, -5.0];

impl Track {
    /// This is the track of `old`, and `new` has the same number of switches.
    pub fn rewired(&self, old: &Railway, new: &Railway, watch: &Watch) -> Result<Self> {
        let fine = Strings::new(new, 2);
        let start = |bow: f64| {
            let mut beads = vec![Point::ZERO; fine.beads];
            for (segment, chain) in fine.chains.iter().enumerate() {
                let ends = [0, 1].map(|side| in_same_place(new, 2 * segment as End + side, old));
                for (i, &bead) in chain.iter().enumerate() {
                    beads[bead] = self.between(ends, i as f64 / (chain.len() - 1) as f64, bow);
                }
            }
            beads
        };
        let wire = Wire { pinned: fine.switches, ..fine.stiff_wire(new, false) };
        let beads = fine.best(&wire, BOWS.map(start).into(), FINE_STEPS, 1, watch)?.remove(0);
        Ok(Self::through(new, &fine, &beads))
    }

    /// A share of the way between the places of two old ends, by the old track if that joins them.
    fn between(&self, ends: [Option<End>; 2], share: f64, bow: f64) -> Point {
        let along = |end: End, share: f64| self.at(end, share * self.length(end)).0;
        match ends {
            [Some(from), Some(to)] if to != opposite(from) => {
                let [(a, leaving), (d, arriving)] = [from, to].map(|end| self.at(end, 0.0));
                let (b, c) = (a + leaving * RUN_OUT, d + arriving * RUN_OUT);
                let middle = b.towards(c, share);
                let first = a.towards(b, share).towards(middle, share);
                let second = middle.towards(c.towards(d, share), share);
                let aside = (leaving - arriving + leaving.left()).unit().left();
                first.towards(second, share) + aside * (4.0 * bow * share * (1.0 - share))
            }
            [Some(from), _] => along(from, share),
            [None, Some(to)] => along(to, 1.0 - share),
            // A segment that no switch touches any more.
            [None, None] => Point::new(share, bow),
        }
    }
}

/// The end of `old` that is where an end of `new` is, unless that is a dead end.
fn in_same_place(new: &Railway, end: End, old: &Railway) -> Option<End> {
    let joint = new.joint(end)?;
    Some(old.switches()[joint.switch][joint.branch.map_or(0, |branch| branch + 1)])
}
