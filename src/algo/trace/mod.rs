//! The record of one run of a user's function.
//!
//! It keeps changes and not snapshots. [`Recording`] takes the events as they happen, and groups
//! them into steps. [`Replay`] makes the variables again at any step.

mod adjacency;
mod listing;
mod log;
mod recording;
mod replay;
mod value;

use std::rc::Rc;

pub use listing::{Listing, Site, Variable};
pub use log::{Kind, Source};
pub use recording::{Change, MOST_BYTES, MOST_STEPS, Recording};
pub use replay::{Access, Frame, Happening, Replay};
pub use value::{Keys, Opaque, Value};

#[derive(Debug, Clone, Copy, Default)]
pub struct Counts {
    pub calls: u64,
    pub reads: u64,
    pub writes: u64,
    pub comparisons: u64,
    /// The rounds of loops, and the items that built-in functions went through.
    pub other_work: u64,
    /// Whether a built-in algorithm did work that could not be counted.
    pub is_incomplete: bool,
}

impl Counts {
    pub fn operations(&self) -> u64 {
        self.calls + self.reads + self.writes + self.comparisons + self.other_work
    }
}

#[derive(Default)]
pub struct Trace {
    pub counts: Counts,
    /// Whether the run went on past the last step that was kept.
    pub is_cut: bool,
    pub listings: Vec<Rc<Listing>>,
    log: log::Log,
    /// Where in the log each step ends.
    step_ends: Vec<u32>,
}

impl Trace {
    pub fn step_count(&self) -> usize {
        self.step_ends.len()
    }
}
