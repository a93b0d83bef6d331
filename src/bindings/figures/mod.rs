mod charts;
mod data;
mod output;
mod shapes;

pub use output::present;

use crate::values::prelude::*;

pub const TOPICS: &[Topic] = &[output::TOPIC, shapes::TOPIC, charts::TOPIC];
