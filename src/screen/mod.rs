//! Where a figure is shown.

mod ansi;
mod cells;
mod inline;
pub mod live;

pub use ansi::Colours;
pub use cells::{Cell, Cells};

use crate::figure::Figure;
use crate::support::Result;

/// Puts a figure on the page if there is one, or else in the terminal, and returns what the user should know about it.
pub fn show(figure: &Figure) -> Result<Vec<String>> {
    match live::web::page() {
        Some(page) => page.post(figure).map(|scene| scene.remarks()),
        None => inline::show(figure),
    }
}
