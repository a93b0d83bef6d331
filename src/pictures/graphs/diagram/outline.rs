//! The room that nodes, texts and lines take, and the distances between them.

use crate::support::{Point, Rect};

/// Halving a stretch of the page this often finds a place to well within a pixel.
const HALVINGS: usize = 16;
const POINTS_PER_CORNER: i32 = 10;

/// A box with round corners: every point within `radius` of its core. That may be a circle, a
/// capsule or a plain box.
#[derive(Debug, Clone, Copy)]
pub struct Outline {
    pub centre: Point,
    /// Half the size of the core.
    pub core: Point,
    pub radius: f64,
}

impl Outline {
    pub fn plain(size: Point) -> Self {
        Self { centre: Point::ZERO, core: size / 2.0, radius: 0.0 }
    }

    pub fn at(self, centre: Point) -> Self {
        Self { centre, ..self }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { radius: self.radius + margin, ..self }
    }

    pub fn bounds(self) -> Rect {
        Rect::centred(self.centre, self.core * 2.0).grown(self.radius)
    }

    /// Negative inside.
    pub fn distance_to(self, point: Point) -> f64 {
        let off = point - self.centre;
        let beyond = Point::new(off.x.abs() - self.core.x, off.y.abs() - self.core.y);
        let outside = Point::new(beyond.x.max(0.0), beyond.y.max(0.0)).length();
        outside + beyond.x.max(beyond.y).min(0.0) - self.radius
    }

    /// Where the centre of `other` cannot go without the two meeting.
    pub fn swept_by(self, other: Self) -> Self {
        Self { core: self.core + other.core, ..self.grown(other.radius) }
    }

    pub fn gap_to(self, other: Self) -> f64 {
        self.swept_by(other).distance_to(other.centre)
    }

    /// Where the line from a point inside to one outside crosses the outline.
    pub fn exit(self, mut inside: Point, mut outside: Point) -> Point {
        for _ in 0..HALVINGS {
            let middle = inside.towards(outside, 0.5);
            *(if self.distance_to(middle) < 0.0 { &mut inside } else { &mut outside }) = middle;
        }
        outside
    }

    /// How far the outline is from its centre, along a direction of length 1.
    pub fn reach(self, direction: Point) -> f64 {
        let beyond = self.centre + direction * (self.core.length() + self.radius);
        self.exit(self.centre, beyond).distance(self.centre)
    }

    fn gap_to_segment(self, segment: [Point; 2]) -> f64 {
        let corners = Rect::centred(self.centre, self.core * 2.0).corners();
        if cross(segment, [corners[0], corners[2]]) || cross(segment, [corners[1], corners[3]]) {
            return -self.radius;
        }
        let to_corners = corners.map(|corner| distance_to_segment(corner, segment) - self.radius);
        let to_ends = segment.map(|end| self.distance_to(end));
        to_corners.into_iter().chain(to_ends).fold(f64::INFINITY, f64::min)
    }

    pub fn polygon(self) -> Vec<Point> {
        let mut points = Vec::new();
        for (quarter, (x, y)) in (0..).zip([(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]) {
            let corner = self.centre + Point::new(x * self.core.x, y * self.core.y);
            for step in 0..=POINTS_PER_CORNER {
                let turned = f64::from(quarter) + f64::from(step) / f64::from(POINTS_PER_CORNER);
                points.push(corner + Point::heading(90.0 * turned) * self.radius);
            }
        }
        points
    }
}

/// The line of an edge.
#[derive(Debug, Clone)]
pub struct Route {
    pub points: Vec<Point>,
    pub bounds: Rect,
}

impl Route {
    /// The part of a line between two nodes that lies outside them. It has at least two points.
    pub fn between(mut points: Vec<Point>, from: Outline, to: Outline) -> Self {
        for node in [to, from] {
            let last_outside = points.iter().rposition(|&point| node.distance_to(point) >= 0.0);
            if let Some(last) = last_outside.filter(|last| last + 1 < points.len()) {
                points[last + 1] = node.exit(points[last + 1], points[last]);
                points.truncate(last + 2);
            }
            points.reverse();
        }
        Self { bounds: Rect::around(points.iter().copied()).unwrap_or_default(), points }
    }

    pub fn segments(&self) -> impl Iterator<Item = [Point; 2]> {
        self.points.array_windows().copied()
    }

    pub fn comes_within(&self, room: f64, outline: Outline) -> bool {
        let near = outline.bounds().grown(room);
        near.overlaps(self.bounds)
            && self.segments().any(|[a, b]| {
                near.overlaps(Rect::new(a, b)) && outline.gap_to_segment([a, b]) < room
            })
    }

    /// The point at a share of the length, and the direction there.
    pub fn along(&self, share: f64) -> (Point, Point) {
        let mut left = share * self.segments().map(|[a, b]| a.distance(b)).sum::<f64>();
        let mut found = (self.points[0], Point::new(1.0, 0.0));
        for [a, b] in self.segments() {
            let direction = (b - a).unit();
            found = (a + direction * left, direction);
            left -= a.distance(b);
            if left <= 0.0 {
                break;
            }
        }
        found
    }

    pub fn crosses(&self, other: &Self) -> bool {
        let is_near = |&[a, b]: &[Point; 2]| Rect::new(a, b).overlaps(other.bounds);
        let meets = |own| other.segments().any(|theirs| cross(own, theirs));
        self.bounds.overlaps(other.bounds) && self.segments().filter(is_near).any(meets)
    }
}

pub fn cross([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let parts = |from: Point, to: Point, p: Point, q: Point| {
        (to - from).cross(p - from) * (to - from).cross(q - from) < 0.0
    };
    parts(a, b, c, d) && parts(c, d, a, b)
}

pub fn distance_to_segment(point: Point, [a, b]: [Point; 2]) -> f64 {
    let share = (point - a).dot(b - a) / (b - a).dot(b - a).max(f64::MIN_POSITIVE);
    point.distance(a.towards(b, share.clamp(0.0, 1.0)))
}
