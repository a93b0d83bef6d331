mod drawing;
mod forces;
pub mod graph;
mod layout;

use super::prelude::*;

pub const TOPICS: &[Topic] = &[graph::TOPIC, layout::TOPIC, forces::TOPIC];
