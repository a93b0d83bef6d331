//! A train that nobody steers.

use rustc_hash::FxHashMap;

use super::railway::{End, Joint, Railway, opposite};
use crate::choice;
use crate::support::{Result, memory, stop};

/// Without a number of steps, a run that has not repeated by now is cut off.
const MOST_STEPS: usize = 10_000_000;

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

/// A switch's share of the fingerprint of all the settings. At 128 bits, two states will not collide.
fn fingerprint(switch: usize) -> u128 {
    const ODD: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
    (0..4).fold(switch as u128 + 1, |mixed, _| (mixed ^ mixed >> 64).wrapping_mul(ODD))
}

impl Run {
    /// Runs for `steps`, or else until everything repeats. A dead end stops it either way.
    pub fn new(
        railway: &Railway,
        start: End,
        kinds: &[SwitchKind],
        first_settings: Vec<usize>,
        steps: Option<usize>,
    ) -> Result<Self> {
        memory::reserve("the run", steps.unwrap_or(0), 24)?;
        let mut settings = first_settings.clone();
        let mut run = Self {
            points: vec![start],
            ending: Ending::StillGoing,
            first_settings,
            throws: Vec::new(),
        };
        let (mut point, mut thrown, mut seen) = (start, 0, FxHashMap::default());
        for step in 0.. {
            stop::check()?;
            if run.ending == Ending::StillGoing
                && let Some(earlier) = seen.insert((point, thrown), step)
            {
                run.ending = Ending::Repeats { period: step - earlier };
            }
            let Some(Joint { switch, branch }) = railway.joint(opposite(point)) else {
                run.ending = Ending::DeadEnd;
                break;
            };
            if steps.map_or(run.ending != Ending::StillGoing || step == MOST_STEPS, |steps| {
                step == steps
            }) {
                break;
            }
            if let Some(branch) = branch
                .filter(|&branch| kinds[switch] == SwitchKind::Lazy && branch != settings[switch])
            {
                settings[switch] = branch;
                thrown ^= fingerprint(switch);
                run.throws.push((step + 1, switch));
            }
            point =
                railway.switches()[switch][if branch.is_some() { 0 } else { 1 + settings[switch] }];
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
        self.throws
            .iter()
            .take_while(|(when, _)| *when <= step)
            .for_each(|&(_, switch)| settings[switch] ^= 1);
        settings
    }
}
