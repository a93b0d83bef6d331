//! The script API, a folder to a topic: names, docs and arguments. No algorithms.

mod basics;
mod constructions;
mod distances;
pub mod figures;
mod games;
mod geometry;
mod graphs;
mod phonetics;
mod points;
mod reach;
mod traces;

use crate::values::native::Topic;

/// In the order of the reference.
pub fn topics() -> impl Iterator<Item = &'static Topic> {
    let groups: [&[Topic]; _] = [
        basics::TOPICS,
        traces::TOPICS,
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
