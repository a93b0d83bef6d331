mod charts;
mod data;
mod maths;
mod order;
mod output;
mod pdf;
mod questions;
mod shapes;
mod stepping;
mod worksheets;

pub use output::present;

use crate::values::prelude::*;

pub const TOPICS: &[Topic] = &[
    output::TOPIC,
    stepping::TOPIC,
    shapes::TOPIC,
    charts::TOPIC,
    maths::TOPIC,
    worksheets::TOPIC,
];
