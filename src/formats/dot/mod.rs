//! Graphviz's language, DOT. Nodes, edges, labels and weights are kept, and styles are skipped.

mod labels;
mod read;
mod tokens;
mod write;

pub use read::{is_dot, parse};
pub use write::text_of;

/// The endings of DOT files.
pub const EXTENSIONS: [&str; 2] = ["dot", "gv"];
