mod codes;
mod datasets;
mod steps;

use super::prelude::*;

pub const TOPICS: &[Topic] = &[codes::TOPIC, steps::TOPIC, datasets::TOPIC];
