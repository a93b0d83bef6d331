mod moves;
mod tasks;
mod value;

use crate::values::prelude::*;

pub const TOPICS: &[Topic] = &[tasks::TOPIC, value::TOPIC, moves::TOPIC];
