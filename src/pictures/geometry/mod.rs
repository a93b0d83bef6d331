//! Shapes as a textbook draws them.

mod marks;
mod sketch;

pub use marks::Marks;
pub use sketch::{Sketch, textbook, view_of};
