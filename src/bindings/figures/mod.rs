mod charts;
mod data;
mod output;
mod shapes;
mod stepping;

pub use output::present;

use crate::values::prelude::*;

pub const TOPICS: &[Topic] = &[output::TOPIC, stepping::TOPIC, shapes::TOPIC, charts::TOPIC];
