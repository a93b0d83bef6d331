//! Edit distances, and memoization, which they teach.

mod lists;
mod matrix;
mod memo_distance;
mod memoize;
mod pairs;
mod table;

use std::borrow::Cow;

pub use memoize::summarise_memoized;

use super::prelude::*;
use crate::algo::distance::Metric;
use crate::support::{Result, text};

pub const TOPICS: &[Topic] = &[
    pairs::TOPIC,
    table::TOPIC,
    lists::TOPIC,
    matrix::TOPIC,
    memoize::TOPIC,
    memo_distance::TOPIC,
];

/// The options that every comparison takes.
#[derive(Clone, Copy, Default)]
pub struct Comparison {
    pub metric: Metric,
    ignore_case: bool,
}

impl Comparison {
    fn read(options: &Options) -> Result<Self> {
        Self::with_metric(options.or("metric", Metric::default())?, options)
    }

    pub fn with_metric(metric: Metric, options: &Options) -> Result<Self> {
        Ok(Self { metric, ignore_case: options.or("ignore_case", false)? })
    }

    fn fold(self, word: &str) -> Cow<'_, str> {
        if self.ignore_case { word.to_lowercase().into() } else { word.into() }
    }

    fn letters(self, word: &str) -> Vec<char> {
        text::letters(&self.fold(word))
    }
}

/// Counts are integers to a script, and scores are floats.
fn number(value: f64, whole: bool) -> Dynamic {
    if whole && value.abs() < 9e15 { (value as i64).into() } else { value.into() }
}

/// A word for one line of output.
fn quoted(letters: &[char]) -> String {
    format!("\"{}\"", text::shorten(&String::from_iter(letters.iter().take(100)), 30))
}
