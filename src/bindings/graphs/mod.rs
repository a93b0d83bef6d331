pub mod graph;

use super::prelude::*;

pub const TOPICS: &[Topic] = &[graph::TOPIC];
