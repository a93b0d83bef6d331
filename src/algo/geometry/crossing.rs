//! Intersections, in an order that holds while a figure moves a little.

use std::ops::Deref;

use super::{Curve, EPSILON, ON_CURVE, SAME_CROSSING, Shape};
use crate::support::Point;

/// Up to two points, without an allocation.
#[derive(Debug, Clone, Copy, Default)]
pub struct Crossings {
    points: [Point; 2],
    count: usize,
}

impl Crossings {
    /// `middle` alone if the two would be within `slack` of touching, or else a point on either
    /// side of it.
    fn around(
        middle: Point,
        across: Point,
        radius: f64,
        offset: f64,
        overlap: f64,
        slack: f64,
    ) -> Self {
        if overlap < -slack {
            return Self::default();
        }
        if overlap <= slack {
            return Self { points: [middle; 2], count: 1 };
        }
        let half = across * ((radius - offset) * (radius + offset)).max(0.0).sqrt();
        Self { points: [middle - half, middle + half], count: 2 }
    }
}

impl FromIterator<Point> for Crossings {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut found = Self::default();
        for (slot, point) in found.points.iter_mut().zip(points) {
            *slot = point;
            found.count += 1;
        }
        found
    }
}

impl Deref for Crossings {
    type Target = [Point];
    fn deref(&self) -> &[Point] {
        &self.points[..self.count]
    }
}

/// Where the whole lines `ab` and `cd` cross, unless they are parallel.
pub fn line_line((a, b): (Point, Point), (c, d): (Point, Point)) -> Option<Point> {
    let (u, v) = (b - a, d - c);
    let turn = u.cross(v);
    (turn.abs() > EPSILON * u.length() * v.length()).then(|| a + u * ((c - a).cross(v) / turn))
}

/// In order along the whole line `ab`. A line within `slack` of touching gives one point.
pub fn line_circle(
    (a, b): (Point, Point),
    (centre, radius): (Point, f64),
    slack: f64,
) -> Crossings {
    let along = (b - a).unit();
    let offset = along.cross(centre - a);
    Crossings::around(
        centre - along.left() * offset,
        along,
        radius,
        offset,
        radius - offset.abs(),
        slack,
    )
}

/// First the point to the left of the line from the first centre to the second.
pub fn circle_circle((first, r): (Point, f64), (second, s): (Point, f64), slack: f64) -> Crossings {
    let apart = first.distance(second);
    if apart <= slack {
        return Crossings::default();
    }
    let along = (second - first) / apart;
    let offset = ((apart + (r - s) * (r + s) / apart) / 2.0).clamp(-r, r);
    let overlap = (r + s - apart).min(apart - (r - s).abs());
    Crossings::around(first + along * offset, -along.left(), r, offset, overlap, slack)
}

/// Where two pieces cross or touch. A stretch that they share gives nothing.
pub fn curve_curve(first: Curve, second: Curve, slack: f64) -> Crossings {
    use Curve::{Round, Straight};
    if first.least_gap(second) > SAME_CROSSING * slack {
        return Crossings::default();
    }
    let candidates = match (first, second) {
        (Straight { a, b, .. }, Straight { a: c, b: d, .. }) => match line_line((a, b), (c, d)) {
            Some(p) => [p].into_iter().collect(),
            None => return end_to_end(first, second, slack),
        },
        (Straight { a, b, .. }, Round { centre, radius, .. })
        | (Round { centre, radius, .. }, Straight { a, b, .. }) => {
            line_circle((a, b), (centre, radius), slack)
        }
        (Round { centre, .. }, Round { centre: other, .. }) if centre.distance(other) <= slack => {
            return end_to_end(first, second, slack);
        }
        (Round { centre, radius, .. }, Round { centre: other, radius: other_radius, .. }) => {
            circle_circle((centre, radius), (other, other_radius), slack)
        }
    };
    let reaches = |curve: Curve, p: Point| {
        let place = curve.place(p);
        let [from, to] = curve.span();
        (from < place && place < to) || curve.distance(p) <= ON_CURVE * slack
    };
    candidates.iter().copied().filter(|&p| reaches(first, p) && reaches(second, p)).collect()
}

/// The ends that parallel or concentric pieces share, where one stops and the other starts.
fn end_to_end(first: Curve, second: Curve, slack: f64) -> Crossings {
    let inward = |curve: Curve, end: Point| match curve {
        Curve::Straight { from: f64::NEG_INFINITY, .. } | Curve::Round { sweep: 360.0, .. } => None,
        Curve::Straight { .. } | Curve::Round { .. } => {
            let place =
                curve.span().into_iter().find(|&place| curve.at(place).distance(end) <= slack)?;
            let forward = match curve {
                Curve::Straight { a, b, .. } => (b - a).unit(),
                Curve::Round { centre, .. } => (end - centre).unit().left(),
            };
            Some(if place == 0.0 { forward } else { -forward })
        }
    };
    let is_joint = |&end: &Point| match (inward(first, end), inward(second, end)) {
        (Some(u), Some(v)) => u.dot(v) < 0.0,
        _ => false,
    };
    first.ends().filter(is_joint).collect()
}

/// Where two outlines meet: in order along the first straight shape, or else around the first
/// polygon. Of two circles, the point to the left of the line of centres comes first.
pub fn intersect(first: &Shape, second: &Shape) -> Vec<Point> {
    let precedence = |shape: &Shape| match shape {
        Shape::Point(_) => 0,
        Shape::Segment(..) | Shape::Line(..) | Shape::Ray(..) => 1,
        Shape::Polygon(_) => 2,
        Shape::Circle { .. } | Shape::Arc { .. } => 3,
    };
    let (leader, other) =
        if precedence(second) < precedence(first) { (second, first) } else { (first, second) };
    let slack = first.slack_with(second);
    if let Shape::Point(p) = *leader {
        return if other.distance_to(p) <= slack { vec![p] } else { Vec::new() };
    }
    let mut found: Vec<Point> = Vec::new();
    for curve in leader.curves() {
        let start = found.len();
        for piece in other.curves() {
            found.extend_from_slice(&curve_curve(curve, piece, slack));
        }
        if let Curve::Straight { .. } = curve {
            found[start..].sort_by(|&p, &q| curve.place(p).total_cmp(&curve.place(q)));
        }
    }
    // Two sides meet at each corner, and both report it.
    found.dedup_by(|p, q| p.distance(*q) <= SAME_CROSSING * slack);
    if matches!(found[..], [p, .., q] if p.distance(q) <= SAME_CROSSING * slack) {
        found.pop();
    }
    found
}
