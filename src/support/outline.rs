//! What both shapes and pictures need to know of an outline.

use super::Point;

/// Each corner of a polygon with the next.
pub fn sides(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// How many times a polygon goes anticlockwise round a point.
pub fn winding(corners: &[Point], p: Point) -> i32 {
    let passes = |&(a, b): &(Point, Point)| {
        (a.y > p.y) != (b.y > p.y) && ((b - a).cross(p - a) > 0.0) == (b.y > a.y)
    };
    sides(corners).filter(passes).map(|(a, b)| if b.y > a.y { 1 } else { -1 }).sum()
}

/// The points of an arc that reach furthest: its ends, and where it passes a quarter turn.
pub fn extremes_of_arc(
    centre: Point,
    radius: f64,
    start: f64,
    sweep: f64,
) -> impl Iterator<Item = Point> {
    let is_swept =
        move |degrees: &f64| (degrees - start.min(start + sweep)).rem_euclid(360.0) <= sweep.abs();
    let angles =
        [0.0, 90.0, 180.0, 270.0].into_iter().filter(is_swept).chain([start, start + sweep]);
    angles.map(move |degrees| centre + Point::heading(degrees) * radius)
}
