//! The script API, a file to a topic: names, docs and argument conversion. No algorithms.

mod basics;
mod constructions;
pub mod convert;
pub mod display;
mod distances;
pub mod figures;
pub mod games;
mod geometry;
mod graphs;
pub mod native;
pub mod object;
mod options;
pub mod params;
mod phonetics;
mod points;
mod reach;
mod stand_in;

pub use basics::seed_random;

/// What every topic's file needs.
mod prelude {
    pub use rhai::{Array, Dynamic, Map};

    pub(crate) use super::convert::record;
    pub use super::convert::{
        FromValue, Index, IntoValue, OneOrMore, Text, expected, field, position,
    };
    pub(crate) use super::native::natives;
    pub use super::native::{Res, Topic};
    pub use super::object::{Kind, Object};
    pub use super::options::Options;
    pub use super::params::{Callback, Context, List, Mut};
    pub use super::stand_in::StandIn;
    pub use crate::bail;
    pub use crate::support::Point;
}

/// In the order of the reference.
pub fn topics() -> impl Iterator<Item = &'static native::Topic> {
    let groups: [&[native::Topic]; _] = [
        basics::TOPICS,
        distances::TOPICS,
        phonetics::TOPICS,
        &[points::TOPIC],
        graphs::TOPICS,
        reach::TOPICS,
        geometry::TOPICS,
        constructions::TOPICS,
        figures::TOPICS,
        games::TOPICS,
    ];
    groups.into_iter().flatten()
}
