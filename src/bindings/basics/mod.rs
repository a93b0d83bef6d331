//! What every script needs: assertions, random numbers, files and small helpers.

mod asserts;
mod compare;
mod datasets;
mod files;
mod input;
mod items;
mod key;
mod lists;
mod random;
mod strings;
mod tables;

pub use compare::equal;
pub use items::Items;
pub use random::{seed_random, with_random};

use super::prelude::*;
use crate::support::{Result, stop};

pub const TOPICS: &[Topic] = &[
    asserts::TOPIC,
    random::TOPIC,
    lists::TOPIC,
    strings::TOPIC,
    files::TOPIC,
    tables::TOPIC,
    datasets::TOPIC,
    input::TOPIC,
];

/// How far walks follow nested arrays and maps. It is also what a YAML file can hold.
const DEEPEST: usize = 120;

/// The depth one level further in, if the walk may go on.
fn descend(depth: usize) -> Result<usize> {
    if depth >= DEEPEST {
        bail!("the value is nested more than {DEEPEST} deep"; "flatten it: keep the parts in one array, linked by index");
    }
    stop::check().map(|()| depth + 1)
}
