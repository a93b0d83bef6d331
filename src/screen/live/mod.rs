//! Screens that stay up, show one figure after another, and send events back.

mod event;
mod terminal;
pub mod web;

use std::time::Duration;

pub use event::{Event, Score, Touch};
pub use terminal::{Terminal, wait_for_enter};

use crate::figure::Figure;
use crate::support::Result;

pub trait Screen {
    fn show(&mut self, figure: &Figure) -> Result<()>;

    /// The next event, if one comes in time. Touches are in the last figure's coordinates.
    fn next_event(&mut self, wait: Duration) -> Result<Option<Event>>;
}
