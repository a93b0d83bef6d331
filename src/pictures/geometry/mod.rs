//! Shapes as a textbook draws them, and the workspace.

mod instruments;
mod machine;
mod marks;
mod sketch;
mod workspace;

pub use machine::gesture_diagram;
pub use marks::{Marks, in_degrees};
pub use sketch::{Sketch, textbook, view_of};
pub use workspace::{problem_figure, workspace_figure};
