//! Edit distances, and memoization, which they teach.

mod cluster;
mod finder;
mod link;
mod lists;
mod matrix;
mod memo_distance;
mod memoize;
mod pairs;
mod table;

use crate::algo::distance::{Metric, Pair, Spelling};
use crate::support::choice::Choice;
use crate::support::text;
use crate::values::prelude::*;

pub const TOPICS: &[Topic] = &[
    pairs::TOPIC,
    table::TOPIC,
    lists::TOPIC,
    link::TOPIC,
    cluster::TOPIC,
    matrix::TOPIC,
    memoize::TOPIC,
    memo_distance::TOPIC,
];

/// Counts are integers to a script, and scores are floats.
fn number(value: f64, whole: bool) -> Dynamic {
    if whole && value.abs() < 9e15 { (value as i64).into() } else { value.into() }
}

fn pair_record(pair: Pair, whole: bool) -> Map {
    record! { "left": pair.left, "right": pair.right, "distance": number(pair.distance, whole) }
}

/// A metric of the user's own has no name.
fn metric_name(metric: Option<Metric>) -> &'static str {
    metric.map_or("distance", Metric::name)
}

/// A word for one line of output.
fn quoted(spelling: &Spelling, letters: &[char]) -> String {
    format!("\"{}\"", text::shorten(&spelling.opening(letters), 30))
}
