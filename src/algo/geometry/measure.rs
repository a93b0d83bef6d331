//! Distances, angles, areas, containment and likeness.

use super::crossing::curve_curve;
use super::{Curve, EPSILON, Motion, Shape};
use crate::support::Point;
use crate::support::outline::{sides, winding};

/// The angle at `vertex`, from 0 to 180 degrees.
pub fn angle(a: Point, vertex: Point, b: Point) -> f64 {
    let (u, v) = (a - vertex, b - vertex);
    u.cross(v).abs().atan2(u.dot(v)).to_degrees()
}

impl Shape {
    /// The point of its outline that is nearest to `p`.
    pub fn nearest(&self, p: Point) -> Point {
        if let Self::Point(own) = *self {
            return own;
        }
        let candidates = self.curves().map(|curve| curve.nearest(p));
        candidates.min_by(|a, b| a.distance(p).total_cmp(&b.distance(p))).unwrap_or(p)
    }

    pub fn distance_to(&self, p: Point) -> f64 {
        self.nearest(p).distance(p)
    }

    /// The gap between two outlines.
    pub fn distance(&self, other: &Self) -> f64 {
        if let (&Self::Point(p), shape) | (shape, &Self::Point(p)) = (self, other) {
            return shape.distance_to(p);
        }
        let slack = self.slack_with(other);
        let gap = |a, b| {
            if curve_curve(a, b, slack).is_empty() {
                approach(a, b).min(approach(b, a))
            } else {
                0.0
            }
        };
        let pairs = self.curves().flat_map(|a| other.curves().map(move |b| (a, b)));
        pairs.fold(
            f64::INFINITY,
            |least, (a, b)| if a.least_gap(b) < least { least.min(gap(a, b)) } else { least },
        )
    }

    /// The length of its outline: infinite for a line or a ray.
    pub fn length(&self) -> f64 {
        self.curves().fold(0.0, |sum, curve| sum + curve.length())
    }

    /// Of a circle or a polygon; other shapes enclose nothing.
    pub fn area(&self) -> f64 {
        match *self {
            Self::Circle { radius, .. } => std::f64::consts::PI * radius * radius,
            Self::Polygon(ref corners) => signed_area(corners).abs(),
            _ => 0.0,
        }
    }

    /// A circle's or an arc's centre, a polygon's centroid, or the point midway between the two that define it.
    pub fn centre(&self) -> Point {
        match *self {
            Self::Circle { centre, .. } | Self::Arc { centre, .. } => centre,
            Self::Polygon(ref corners) if self.area() > self.slack() * self.length() => {
                let origin = corners[0];
                let moment = |(a, b): (Point, Point)| {
                    (a + b - origin * 2.0) * (a - origin).cross(b - origin)
                };
                origin
                    + sides(corners).map(moment).fold(Point::ZERO, |sum, p| sum + p)
                        / (6.0 * signed_area(corners))
            }
            _ => Point::mean(&self.vertices()),
        }
    }

    /// A polygon's inner angle at each corner.
    pub fn angles(&self) -> Vec<f64> {
        let Self::Polygon(corners) = self else { return Vec::new() };
        let (count, winding) = (corners.len(), signed_area(corners));
        let inner = |i: usize| {
            let (before, here, after) =
                (corners[(i + count - 1) % count], corners[i], corners[(i + 1) % count]);
            let is_reflex = (here - before).cross(after - here) * winding.signum() < 0.0;
            if is_reflex { 360.0 - angle(before, here, after) } else { angle(before, here, after) }
        };
        (0..count).map(inner).collect()
    }

    /// Whether all of `other` is on this shape, or inside it if this is a circle or a polygon.
    pub fn contains(&self, other: &Self) -> bool {
        let slack = self.slack_with(other);
        let holds = |p: Point| self.surrounds(p) || self.distance_to(p) <= 2.0 * slack;
        if let Self::Point(p) = *other {
            return holds(p);
        }
        // Between two places where it meets the outline, a piece is all in or all out.
        other.curves().all(|curve| {
            let meetings = self.curves().flat_map(|own| curve_curve(curve, own, slack).to_vec());
            let corners_on_it =
                self.vertices().into_iter().filter(|&p| curve.distance(p) <= 2.0 * slack);
            let mut cuts: Vec<f64> =
                meetings.chain(corners_on_it).map(|p| curve.place(p)).collect();
            let beyond = cuts.iter().fold(1.0, |far, cut| cut.abs().max(far)) * 2.0 + 360.0;
            cuts.extend(curve.span().map(|end| end.clamp(-beyond, beyond)));
            cuts.sort_by(f64::total_cmp);
            cuts.dedup();
            cuts.windows(2).all(|pair| {
                [0.0, 0.5, 1.0].iter().all(|t| holds(curve.at(pair[0] + (pair[1] - pair[0]) * t)))
            })
        })
    }

    fn surrounds(&self, p: Point) -> bool {
        match *self {
            Self::Circle { centre, radius } => p.distance(centre) < radius,
            Self::Polygon(ref corners) => winding(corners, p) % 2 != 0,
            _ => false,
        }
    }

    /// How many times larger `other` is, if the two are similar. Mirror images count.
    pub fn ratio_to(&self, other: &Self) -> Option<f64> {
        match (self, other) {
            _ if self.kind() != other.kind() => None,
            (Self::Point(_) | Self::Line(..) | Self::Ray(..), _) => Some(1.0),
            (Self::Arc { sweep, .. }, Self::Arc { sweep: theirs, .. })
                if (sweep - theirs).abs() > 360.0 * EPSILON =>
            {
                None
            }
            (Self::Polygon(own), Self::Polygon(theirs)) => {
                let slack = other.slack() + self.slack() * other.length() / self.length();
                fits(own, theirs, slack).then(|| other.length() / self.length())
            }
            _ => Some(other.length() / self.length()),
        }
    }

    pub fn is_congruent(&self, other: &Self) -> bool {
        let slack = 4.0 * (self.slack() + other.slack());
        self.ratio_to(other)
            .is_some_and(|ratio| ratio == 1.0 || (ratio - 1.0).abs() * self.length() <= slack)
    }
}

/// The least distance to `other` from the points of `curve` where it can be least, given that they do not cross.
fn approach(curve: Curve, other: Curve) -> f64 {
    let facing = match (curve, other) {
        (Curve::Straight { .. }, _) => None,
        (Curve::Round { centre, .. }, Curve::Straight { a, b, .. }) => {
            Some((centre, (b - a).left()))
        }
        (Curve::Round { centre, .. }, Curve::Round { centre: theirs, .. }) => {
            Some((centre, theirs - centre))
        }
    };
    let turning = facing
        .into_iter()
        .flat_map(|(centre, way)| [centre + way, centre - way].map(|p| curve.nearest(p)));
    curve.ends().chain(turning).map(|p| other.distance(p)).fold(f64::INFINITY, f64::min)
}

fn signed_area(corners: &[Point]) -> f64 {
    sides(corners).map(|(a, b)| (a - corners[0]).cross(b - corners[0])).sum::<f64>() / 2.0
}

/// Whether some motion lays each corner on one of `theirs`, in order around them.
fn fits(own: &[Point], theirs: &[Point], slack: f64) -> bool {
    let count = own.len();
    // The farthest corner fixes the motion most exactly.
    let far = (1..count)
        .max_by(|&i, &j| own[i].distance(own[0]).total_cmp(&own[j].distance(own[0])))
        .unwrap_or(0);
    let fits_from = |start: usize, step: usize, mirrored: bool| {
        let partner = |i: usize| theirs[(start + i * step) % count];
        let motion = Motion::matching((own[0], own[far]), (partner(0), partner(far)), mirrored);
        (1..count).all(|i| motion.point(own[i]).distance(partner(i)) <= slack)
    };
    let ways = [(1, false), (1, true), (count - 1, false), (count - 1, true)];
    count == theirs.len()
        && (0..count)
            .any(|start| ways.iter().any(|&(step, mirrored)| fits_from(start, step, mirrored)))
}
