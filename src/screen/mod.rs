//! Where a figure is shown.

mod ansi;
mod cells;
mod inline;
mod legible;
pub mod live;
mod protocol;
mod sheet;
pub mod sixel;

pub use ansi::Colours;
pub use cells::{Cell, Cells};

use crate::figure::Figure;
use crate::support::Result;

/// Has the terminal obey escape codes. On Windows, the line editor does so only while it reads.
pub fn enable_escape_codes() {
    #[cfg(windows)]
    crossterm::ansi_support::supports_ansi();
}

/// Puts a figure on the page if there is one, or else in the terminal, and returns what the user
/// should know about it.
pub fn show(figure: &Figure) -> Result<Vec<String>> {
    match live::web::page() {
        Some(page) => page.post(figure).map(|scene| scene.remarks()),
        None => inline::show(figure),
    }
}

/// Whether a diagram would be shown in characters, and is too wide or tall for the terminal.
pub fn would_squeeze(figure: &Figure) -> Result<bool> {
    Ok(live::web::page().is_none() && inline::is_too_large(figure)?)
}
