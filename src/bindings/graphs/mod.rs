mod drawing;
mod forces;
mod graph;
mod layout;

use crate::values::prelude::*;

pub const TOPICS: &[Topic] = &[graph::TOPIC, layout::TOPIC, forces::TOPIC];
