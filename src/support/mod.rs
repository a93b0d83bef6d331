//! The leaf that every other module may use.

pub mod choice;
mod error;
pub mod memory;
pub mod outline;
mod point;
pub mod pool;
mod progress;
pub mod stop;
pub mod text;
mod watch;

pub use error::{Error, Res, Result};
pub use point::{Point, Rect};
pub use progress::{Meter, Progress};
pub use watch::Watch;
