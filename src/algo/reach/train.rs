//! A train that nobody steers.

use rustc_hash::FxHashMap;

use super::railway::{End, Joint, Railway, opposite};
use crate::choice;
use crate::support::Result;
use crate::support::Watch;

/// Without a number of steps, a run that has not repeated by now is cut off.
const MOST_STEPS: usize = 10_000_000;
/// A point and a throw, with room for their lists to grow.
const BYTES_PER_STEP: usize = 24;

choice! {
    pub enum SwitchKind as "kind of switch" {
        /// Stays set for the branch that a train last came from.
        Lazy = "lazy",
        Sprung = "sprung",
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ending {
    DeadEnd,
    /// The train and all the switches are as they were this many steps before.
    Repeats {
        period: usize,
    },
    StillGoing,
}

pub struct Run {
    /// Where the train is after each step, from step 0.
    pub points: Vec<End>,
    pub ending: Ending,
    first_settings: Vec<usize>,
    /// Each step that threw a switch over, and that switch.
    throws: Vec<(usize, usize)>,
}

/// A switch's share of the fingerprint of all the settings. At 128 bits, two states will not
/// collide.
fn fingerprint(switch: usize) -> u128 {
    const ODD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
    const MIXING_ROUNDS: usize = 4;
    let mut mixed = switch as u128 + 1;
    for _ in 0..MIXING_ROUNDS {
        mixed = (mixed ^ (mixed >> u64::BITS)).wrapping_mul(ODD);
    }
    mixed
}

impl Run {
    /// Runs for `steps`, or else until everything repeats. A dead end stops it either way.
    pub fn new(
        railway: &Railway,
        start: End,
        kinds: &[SwitchKind],
        first_settings: Vec<usize>,
        steps: Option<usize>,
        watch: &Watch,
    ) -> Result<Self> {
        watch.reserve("the run", steps.unwrap_or(0), BYTES_PER_STEP)?;
        let mut settings = first_settings.clone();
        let mut run = Self {
            points: vec![start],
            ending: Ending::StillGoing,
            first_settings,
            throws: Vec::new(),
        };
        let mut point = start;
        let mut thrown = 0;
        let mut seen = FxHashMap::default();
        for step in 0.. {
            watch.check()?;
            if run.ending == Ending::StillGoing
                && let Some(earlier) = seen.insert((point, thrown), step)
            {
                run.ending = Ending::Repeats { period: step - earlier };
            }
            let Some(Joint { switch, branch }) = railway.joint(opposite(point)) else {
                run.ending = Ending::DeadEnd;
                break;
            };
            let is_over = match steps {
                Some(steps) => step == steps,
                None => run.ending != Ending::StillGoing || step == MOST_STEPS,
            };
            if is_over {
                break;
            }
            if let Some(branch) = branch
                && kinds[switch] == SwitchKind::Lazy
                && branch != settings[switch]
            {
                settings[switch] = branch;
                thrown ^= fingerprint(switch);
                run.throws.push((step + 1, switch));
            }
            let [stem, branches @ ..] = &railway.switches()[switch];
            point = if branch.is_some() { *stem } else { branches[settings[switch]] };
            run.points.push(point);
        }
        Ok(run)
    }

    pub fn last_step(&self) -> usize {
        self.points.len() - 1
    }

    /// The branch that each switch is set for, after a step.
    pub fn settings_after(&self, step: usize) -> Vec<usize> {
        let mut settings = self.first_settings.clone();
        for &(_, switch) in self.throws.iter().take_while(|(when, _)| *when <= step) {
            settings[switch] ^= 1;
        }
        settings
    }
}
