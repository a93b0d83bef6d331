//! Where a figure is shown.

mod ansi;
mod cells;
mod inline;
pub mod live;

pub use ansi::Colours;
pub use cells::{Cell, Cells};
pub use inline::show;
