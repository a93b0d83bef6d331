//! Plane geometry: shapes and their measures, problems, and the workspace.

pub mod crossing;
mod curve;
mod measure;
mod motion;
pub mod problem;
mod shape;
mod simple;
pub mod workspace;

pub use crossing::intersect;
pub use curve::Curve;
pub use measure::angle;
pub use motion::Motion;
pub use shape::{Labelled, Shape};

use crate::support::Point;

/// Lengths that differ by less than this share of the figure's size are equal.
pub const EPSILON: f64 = 1e-9;
/// The share of a coordinate that a few dozen roundings can spoil.
const COORDINATE_ROUNDING: f64 = 1e-14;
/// In slacks, how far from a curve a point on it may lie. The crossing of curves that only graze is
/// already up to one slack off.
pub const ON_CURVE: f64 = 2.0;
/// In slacks, how far apart two such points may lie and be one.
const SAME_CROSSING: f64 = 2.0 * ON_CURVE;

/// The distance within which two places are one, in a figure of some `size` that lies around
/// `place`.
pub fn tolerance(size: f64, place: Point) -> f64 {
    // Far from the origin, the coordinates' own rounding outweighs the share of the size.
    size * EPSILON + place.x.abs().max(place.y.abs()) * COORDINATE_ROUNDING
}

/// The same angle, above -180 and up to 180.
pub fn wrapped(degrees: f64) -> f64 {
    if degrees > -180.0 && degrees <= 180.0 {
        degrees
    } else {
        180.0 - (180.0 - degrees).rem_euclid(360.0)
    }
}

/// The first name that is free: each of `letters` alone, then each with 1, with 2 and so on.
pub fn unused_name(letters: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let round = |n: usize| {
        letters
            .chars()
            .map(move |letter| if n == 0 { letter.into() } else { format!("{letter}{n}") })
    };
    (0..).flat_map(round).find(|name: &String| !is_taken(name)).unwrap_or_default()
}
