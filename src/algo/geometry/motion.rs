use super::{Shape, wrapped};
use crate::support::Point;

/// A map that keeps shapes similar: mirror in the x axis or not, turn and scale about the origin,
/// then shift.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Motion {
    /// Where the unit vector along x goes.
    pub axis: Point,
    pub mirrored: bool,
    pub shift: Point,
}

impl Motion {
    pub fn shift(by: Point) -> Self {
        Self { axis: Point::new(1.0, 0.0), mirrored: false, shift: by }
    }

    pub fn turn(degrees: f64, about: Point) -> Self {
        Self::taking(about, about, Point::heading(degrees), false)
    }

    pub fn scale(factor: f64, about: Point) -> Self {
        Self::taking(about, about, Point::new(factor, 0.0), false)
    }

    pub fn mirror(a: Point, b: Point) -> Self {
        Self::matching((a, b), (a, b), true)
    }

    /// The motion that lays one segment on another.
    pub fn matching((a, b): (Point, Point), (c, d): (Point, Point), mirrored: bool) -> Self {
        let (u, v) = (b - a, d - c);
        let u = if mirrored { Point::new(u.x, -u.y) } else { u };
        Self::taking(a, c, Point::new(u.dot(v), u.cross(v)) / u.dot(u), mirrored)
    }

    /// The turn, scaling and shift that bring points nearest to their goals.
    pub fn fitting(points: &[Point], goals: &[Point]) -> Self {
        let (from, to, axis) = fit(points, goals);
        Self::taking(from, to, axis, false)
    }

    /// The same without the scaling.
    pub fn fitting_rigidly(points: &[Point], goals: &[Point]) -> Self {
        let (from, to, axis) = fit(points, goals);
        Self::taking(from, to, axis.unit(), false)
    }

    /// Takes one point to another, and the unit vector along x to `axis`.
    pub fn taking(from: Point, to: Point, axis: Point, mirrored: bool) -> Self {
        let unshifted = Self { axis, mirrored, shift: Point::ZERO };
        Self { shift: to - unshifted.point(from), ..unshifted }
    }

    pub fn point(self, p: Point) -> Point {
        let y = if self.mirrored { -p.y } else { p.y };
        self.axis * p.x + self.axis.left() * y + self.shift
    }

    pub fn shape(self, shape: &Shape) -> Shape {
        let factor = self.axis.length();
        match *shape {
            Shape::Point(p) => Shape::Point(self.point(p)),
            Shape::Segment(a, b) => Shape::Segment(self.point(a), self.point(b)),
            Shape::Line(a, b) => Shape::Line(self.point(a), self.point(b)),
            Shape::Ray(a, b) => Shape::Ray(self.point(a), self.point(b)),
            Shape::Circle { centre, radius } => {
                Shape::Circle { centre: self.point(centre), radius: radius * factor }
            }
            Shape::Arc { centre, radius, start, sweep } => {
                let start = wrapped(
                    self.axis.degrees() + if self.mirrored { -start - sweep } else { start },
                );
                Shape::Arc { centre: self.point(centre), radius: radius * factor, start, sweep }
            }
            Shape::Polygon(ref corners) => {
                Shape::Polygon(corners.iter().map(|&p| self.point(p)).collect())
            }
        }
    }
}

/// The two centres, and the axis with the least squared error.
fn fit(points: &[Point], goals: &[Point]) -> (Point, Point, Point) {
    let (from, to) = (Point::mean(points), Point::mean(goals));
    let mut axis = Point::ZERO;
    let mut spread = 0.0;
    for (u, v) in points.iter().zip(goals).map(|(&p, &q)| (p - from, q - to)) {
        axis += Point::new(u.dot(v), u.cross(v));
        spread += u.dot(u);
    }
    if spread > 0.0 && axis != Point::ZERO {
        (from, to, axis / spread)
    } else {
        (from, to, Point::new(1.0, 0.0))
    }
}
