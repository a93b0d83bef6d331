mod measures;
mod problem;
mod shapes;
mod sketch;
mod tools;
mod workspace;

pub use shapes::shape_value;
pub use sketch::{is_geometry, labelled_shapes, sketch_of};

use super::prelude::*;

pub const TOPICS: &[Topic] = &[
    shapes::TOPIC,
    measures::TOPIC,
    sketch::TOPIC,
    problem::TOPIC,
    workspace::TOPIC,
    tools::TOPIC,
];
