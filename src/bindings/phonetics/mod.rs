mod codes;
mod steps;

use crate::values::prelude::*;

pub const TOPICS: &[Topic] = &[codes::TOPIC, steps::TOPIC];
