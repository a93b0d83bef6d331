//! Reachability in graphs and on railways.

mod closure;
mod network;
mod railway;
mod rounds;
mod route;
mod train;

use crate::values::prelude::*;

pub const TOPICS: &[Topic] =
    &[closure::TOPIC, rounds::TOPIC, railway::TOPIC, route::TOPIC, train::TOPIC];
