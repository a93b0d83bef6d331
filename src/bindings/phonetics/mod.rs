mod codes;
mod steps;

use super::prelude::*;

pub const TOPICS: &[Topic] = &[codes::TOPIC, steps::TOPIC];
