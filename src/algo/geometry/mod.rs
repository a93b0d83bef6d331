//! Plane geometry: shapes and their measures, problems, and the workspace.

pub mod crossing;
mod curve;
mod measure;
mod motion;
pub mod problem;
mod shape;
pub mod workspace;

pub use crossing::intersect;
pub use curve::Curve;
pub use measure::angle;
pub use motion::Motion;
pub use shape::{Labelled, Shape};

use crate::support::Point;

/// Lengths that differ by less than this share of the figure's size are equal.
pub const EPSILON: f64 = 1e-9;

/// The distance within which two places are one, in a figure of some `size` that lies around `place`.
pub fn tolerance(size: f64, place: Point) -> f64 {
    // Far from the origin, the coordinates' own rounding outweighs the share of the size.
    size * EPSILON + place.x.abs().max(place.y.abs()) * 1e-14
}

/// The unit vector at an angle in degrees, exact at the right angles.
pub fn direction(degrees: f64) -> Point {
    let near = Point::heading(degrees % 360.0);
    if degrees % 90.0 == 0.0 { Point::new(near.x.round() + 0.0, near.y.round() + 0.0) } else { near }
}

/// The same angle, above -180 and up to 180.
pub fn wrapped(degrees: f64) -> f64 {
    if degrees > -180.0 && degrees <= 180.0 { degrees } else { 180.0 - (180.0 - degrees).rem_euclid(360.0) }
}
