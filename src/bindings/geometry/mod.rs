mod measures;
mod shapes;
mod sketch;

pub use shapes::shape_value;
pub use sketch::{is_geometry, labelled_shapes, sketch_of};

use super::prelude::*;

pub const TOPICS: &[Topic] = &[shapes::TOPIC, measures::TOPIC, sketch::TOPIC];
