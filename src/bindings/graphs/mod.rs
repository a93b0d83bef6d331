mod drawing;
mod files;
mod forces;
mod graph;
mod highlight;
mod layout;
mod paths;

use crate::values::prelude::*;

pub const TOPICS: &[Topic] =
    &[graph::TOPIC, files::TOPIC, paths::TOPIC, layout::TOPIC, forces::TOPIC];
