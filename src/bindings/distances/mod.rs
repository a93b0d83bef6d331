//! Edit distances, and memoization, which they teach.

mod lists;
mod matrix;
mod memo_distance;
mod memoize;
mod pairs;
mod table;

use crate::support::text;
use crate::values::prelude::*;

pub const TOPICS: &[Topic] = &[
    pairs::TOPIC,
    table::TOPIC,
    lists::TOPIC,
    matrix::TOPIC,
    memoize::TOPIC,
    memo_distance::TOPIC,
];

/// Counts are integers to a script, and scores are floats.
fn number(value: f64, whole: bool) -> Dynamic {
    if whole && value.abs() < 9e15 { (value as i64).into() } else { value.into() }
}

/// A word for one line of output.
fn quoted(letters: &[char]) -> String {
    format!("\"{}\"", text::shorten(&String::from_iter(letters.iter().take(100)), 30))
}
