mod measures;
mod problem;
mod shapes;
mod sketch;
mod tools;
mod workspace;

use crate::values::prelude::*;

pub const TOPICS: &[Topic] = &[
    shapes::TOPIC,
    measures::TOPIC,
    sketch::TOPIC,
    problem::TOPIC,
    workspace::TOPIC,
    tools::TOPIC,
];
