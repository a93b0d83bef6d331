//! What every script needs: assertions, random numbers, files and small helpers.

mod asserts;
mod calendar;
mod datasets;
mod files;
mod input;
mod lists;
mod queues;
mod random;
mod strings;
mod tables;

use crate::values::prelude::*;

pub const TOPICS: &[Topic] = &[
    asserts::TOPIC,
    random::TOPIC,
    lists::TOPIC,
    queues::TOPIC,
    strings::TOPIC,
    files::TOPIC,
    tables::TOPIC,
    datasets::TOPIC,
    calendar::TOPIC,
    input::TOPIC,
];
