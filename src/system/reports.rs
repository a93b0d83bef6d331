//! An error on the terminal, and as an exit status.

use std::io::stderr;

use super::output;
use crate::interpreter::Report;
use crate::support::stop::Reason;

pub const FAILED: i32 = 1;
/// As if SIGPIPE had ended the process, which is what shells expect of `program | head`.
pub const OUTPUT_CLOSED: i32 = 141;

impl Report {
    /// For a signal, 128 and the signal's number.
    pub fn exit_status(&self) -> i32 {
        match self.stopped {
            Some(Reason::HungUp) => 129,
            Some(Reason::Interrupted) => 130,
            Some(Reason::OutputClosed) => OUTPUT_CLOSED,
            Some(Reason::Terminated) => 143,
            Some(
                Reason::TimedOut
                | Reason::OutOfMemory
                | Reason::TooDeep
                | Reason::OutputFailed
                | Reason::Edited
                | Reason::Waiting,
            )
            | None => FAILED,
        }
    }

    /// Whether nothing more should run, at a prompt or in a list of tests.
    pub fn is_final(&self) -> bool {
        use Reason::{HungUp, OutputClosed, OutputFailed, Terminated};
        matches!(self.stopped, Some(HungUp | OutputClosed | OutputFailed | Terminated))
    }

    pub fn print(&self) {
        match self.stopped {
            // The cause of a failed write is given once, as the process ends.
            Some(Reason::Edited | Reason::OutputFailed) => {}
            Some(Reason::OutputClosed) => {
                output::notice(&format!("error: {}", Reason::OutputClosed))
            }
            _ => output::styled_notice(&self.render(output::wants_colour(&stderr()))),
        }
    }
}
