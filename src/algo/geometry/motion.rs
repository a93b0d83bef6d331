use super::{Shape, direction, wrapped};
use crate::support::Point;

/// A map that keeps shapes similar: mirror in the x axis or not, turn and scale about the origin, then shift.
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
        Self::taking(about, about, direction(degrees), false)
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

    fn taking(from: Point, to: Point, axis: Point, mirrored: bool) -> Self {
        Self { axis, mirrored, shift: to - Self { axis, mirrored, shift: Point::ZERO }.point(from) }
    }

    pub fn point(self, p: Point) -> Point {
        self.axis * p.x + self.axis.left() * if self.mirrored { -p.y } else { p.y } + self.shift
    }

    pub fn shape(self, shape: &Shape) -> Shape {
        let factor = self.axis.length();
        match *shape {
            Shape::Point(p) => Shape::Point(self.point(p)),
            Shape::Segment(a, b) => Shape::Segment(self.point(a), self.point(b)),
            Shape::Line(a, b) => Shape::Line(self.point(a), self.point(b)),
            Shape::Ray(a, b) => Shape::Ray(self.point(a), self.point(b)),
            Shape::Circle { centre, radius } => Shape::Circle { centre: self.point(centre), radius: radius * factor },
            Shape::Arc { centre, radius, start, sweep } => {
                let start = wrapped(self.axis.degrees() + if self.mirrored { -start - sweep } else { start });
                Shape::Arc { centre: self.point(centre), radius: radius * factor, start, sweep }
            }
            Shape::Polygon(ref corners) => Shape::Polygon(corners.iter().map(|&p| self.point(p)).collect()),
        }
    }
}
