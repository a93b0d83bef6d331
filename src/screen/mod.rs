//! Where a figure is shown.

mod ansi;
mod cells;
pub mod inline;
mod legible;
pub mod live;
pub mod output;
mod protocol;
mod sheet;
pub mod sixel;

pub use ansi::Colours;
pub use cells::{Cell, Cells};

/// Has the terminal obey escape codes. On Windows, the line editor does so only while it reads.
pub fn enable_escape_codes() {
    #[cfg(windows)]
    crossterm::ansi_support::supports_ansi();
}
