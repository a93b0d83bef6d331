//! Distances, angles, areas, containment and likeness.

use super::crossing::curve_curve;
use super::simple::self_crossing;
use super::{Curve, EPSILON, Motion, ON_CURVE, Shape};
use crate::bail;
use crate::support::outline::{sides, winding};
use crate::support::text::brief;
use crate::support::{Point, Result, Watch};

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
        let mut least = f64::INFINITY;
        for a in self.curves() {
            for b in other.curves() {
                if a.least_gap(b) < least {
                    least = least.min(gap(a, b));
                }
            }
        }
        least
    }

    /// The length of its outline: infinite for a line or a ray.
    pub fn length(&self) -> f64 {
        self.curves().fold(0.0, |sum, curve| sum + curve.length())
    }

    /// Refuses a polygon that crosses itself: it has no one inside to take a `measure` of.
    pub fn check_simple(&self, measure: &str, watch: &Watch) -> Result<()> {
        if let Self::Polygon(corners) = self
            && let Some(Point { x, y }) = self_crossing(corners, self.slack(), watch)?
        {
            bail!(
                "the polygon crosses itself near ({}, {}), so it has no {measure}",
                brief(x), brief(y);
                "give the corners in order around the outline, or make a polygon of each part"
            );
        }
        Ok(())
    }

    /// Refuses a polygon that runs back along the side it came by, where the inner angle might be
    /// 0 or 360.
    pub fn check_corners(&self) -> Result<()> {
        let Self::Polygon(corners) = self else { return Ok(()) };
        let slack = self.slack();
        for i in 0..corners.len() {
            let [before, here, after] = corner_at(corners, i);
            let (back, on) = (before - here, after - here);
            let width = back.cross(on).abs() / back.length().max(on.length());
            if back.dot(on) > 0.0 && width <= slack {
                bail!(
                    "the polygon doubles back at corner {i}, so it has no angle there";
                    "leave that corner out"
                );
            }
        }
        Ok(())
    }

    /// Of a circle, or a polygon that passes [`Shape::check_simple`]. Other shapes enclose nothing.
    pub fn area(&self) -> f64 {
        match *self {
            Self::Circle { radius, .. } => std::f64::consts::PI * radius * radius,
            Self::Polygon(ref corners) => signed_area(corners).abs(),
            Self::Point(_)
            | Self::Segment(..)
            | Self::Line(..)
            | Self::Ray(..)
            | Self::Arc { .. } => 0.0,
        }
    }

    /// A circle's or an arc's centre, a polygon's centroid, or the point midway between the two
    /// that define it. A polygon with no centroid gives the mean of its corners, which serves to
    /// place a label.
    pub fn centre(&self) -> Point {
        self.centre_watched(Watch::idle())
    }

    /// For a polygon of any size. The answer means nothing once the work has been called off.
    pub fn centre_watched(&self, watch: &Watch) -> Point {
        match *self {
            Self::Circle { centre, .. } | Self::Arc { centre, .. } => centre,
            Self::Polygon(ref corners) => {
                let slack = self.slack();
                let has_centroid = self.area() > slack * self.length()
                    && matches!(self_crossing(corners, slack, watch), Ok(None));
                if has_centroid { centroid(corners) } else { Point::mean(corners) }
            }
            Self::Point(_) | Self::Segment(..) | Self::Line(..) | Self::Ray(..) => {
                Point::mean(&self.vertices())
            }
        }
    }

    /// A polygon's inner angle at each corner.
    pub fn angles(&self) -> Vec<f64> {
        let Self::Polygon(corners) = self else { return Vec::new() };
        let way_round = signed_area(corners).signum();
        let inner = |i: usize| {
            let [before, here, after] = corner_at(corners, i);
            let is_reflex = (here - before).cross(after - here) * way_round < 0.0;
            if is_reflex { 360.0 - angle(before, here, after) } else { angle(before, here, after) }
        };
        (0..corners.len()).map(inner).collect()
    }

    /// Whether all of `other` is on this shape, or inside it if this is a circle or a polygon.
    pub fn contains(&self, other: &Self) -> bool {
        let slack = self.slack_with(other);
        let holds = |p: Point| self.surrounds(p) || self.distance_to(p) <= ON_CURVE * slack;
        if let Self::Point(p) = *other {
            return holds(p);
        }
        // Between two places where it meets the outline, a piece is all in or all out.
        other.curves().all(|curve| {
            let meetings = self.curves().flat_map(|own| curve_curve(curve, own, slack).to_vec());
            let corners_on_it =
                self.vertices().into_iter().filter(|&p| curve.distance(p) <= ON_CURVE * slack);
            let mut cuts: Vec<f64> =
                meetings.chain(corners_on_it).map(|p| curve.place(p)).collect();
            // A place past every cut and past a full turn stands in for an infinite end.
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
            Self::Point(_)
            | Self::Segment(..)
            | Self::Line(..)
            | Self::Ray(..)
            | Self::Arc { .. } => false,
        }
    }

    /// How many times larger `other` is, if the two are similar. Mirror images count.
    pub fn ratio_to(&self, other: &Self) -> Option<f64> {
        if self.kind() != other.kind() {
            return None;
        }
        let is_similar = match (self, other) {
            (Self::Point(_) | Self::Line(..) | Self::Ray(..), _) => return Some(1.0),
            (Self::Segment(..) | Self::Circle { .. }, _) => true,
            (Self::Arc { sweep, .. }, Self::Arc { sweep: theirs, .. }) => {
                (sweep - theirs).abs() <= 360.0 * EPSILON
            }
            (Self::Polygon(own), Self::Polygon(theirs)) => {
                let slack = other.slack() + self.slack() * other.length() / self.length();
                fits(own, theirs, slack)
            }
            (Self::Arc { .. } | Self::Polygon(_), _) => false,
        };
        is_similar.then(|| other.length() / self.length())
    }

    pub fn is_congruent(&self, other: &Self) -> bool {
        /// An outline is a few times as long as its shape is wide, and its error likewise.
        const LENGTH_SLACKS: f64 = 4.0;
        let slack = LENGTH_SLACKS * (self.slack() + other.slack());
        self.ratio_to(other)
            .is_some_and(|ratio| ratio == 1.0 || (ratio - 1.0).abs() * self.length() <= slack)
    }
}

/// The least distance to `other` from the points of `curve` where it can be least, given that they
/// do not cross.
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

/// Corner `i`, between its neighbours.
fn corner_at(corners: &[Point], i: usize) -> [Point; 3] {
    let count = corners.len();
    [corners[(i + count - 1) % count], corners[i], corners[(i + 1) % count]]
}

/// The mean of the centroids of a fan of triangles, each weighted by its signed area.
fn centroid(corners: &[Point]) -> Point {
    let origin = corners[0];
    let mut moment = Point::ZERO;
    for (a, b) in sides(corners) {
        moment += (a + b - origin * 2.0) * (a - origin).cross(b - origin);
    }
    // Each term holds three times a centroid, and twice an area.
    origin + moment / (6.0 * signed_area(corners))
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
