mod moves;
mod tasks;
mod value;

use super::prelude::*;

pub const TOPICS: &[Topic] = &[tasks::TOPIC, value::TOPIC, moves::TOPIC];
