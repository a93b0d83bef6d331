//! The leaf that every other module may use.

pub mod choice;
mod error;
pub mod memory;
pub mod outline;
pub mod output;
mod point;
mod progress;
pub mod stop;
pub mod text;
pub mod touched;

pub use error::{Error, Result};
pub use point::{Point, Rect};
pub use progress::Progress;
