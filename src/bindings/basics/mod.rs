use super::prelude::*;

pub const TOPICS: &[Topic] = &[];

/// Makes the random numbers that follow repeatable.
pub fn seed_random(_seed: u64) {}
