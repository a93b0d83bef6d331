use super::prelude::*;

pub const TOPICS: &[Topic] = &[];
