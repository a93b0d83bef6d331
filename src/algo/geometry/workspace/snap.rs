//! Finds the exact point that a finger means.

use super::{Target, Tool, Workspace};
use crate::algo::geometry::crossing::curve_curve;
use crate::algo::geometry::{Curve, Shape, tolerance};
use crate::support::Point;

/// In pixels. It reaches from the middle of a terminal's cell to the corners.
const SNAP: f64 = 9.0;
/// Only so many of the curves near a finger are crossed with each other.
const MOST_CURVES: usize = 24;

/// What lies near a place.
#[derive(Default)]
struct Near {
    points: Vec<Point>,
    /// The nearest first.
    curves: Vec<Curve>,
}

fn closest(points: impl IntoIterator<Item = Point>, to: Point, within: f64) -> Option<Point> {
    points
        .into_iter()
        .filter(|p| p.distance(to) <= within)
        .min_by(|a, b| a.distance(to).total_cmp(&b.distance(to)))
}

/// The points of a shape that can be seen.
fn corners(shape: &Shape) -> Vec<Point> {
    match *shape {
        Shape::Ray(start, _) => vec![start],
        Shape::Line(..) | Shape::Arc { .. } => Vec::new(),
        Shape::Point(_) | Shape::Segment(..) | Shape::Circle { .. } | Shape::Polygon(_) => {
            shape.vertices()
        }
    }
}

impl Workspace {
    /// Calls `each` with every shape on the sheet but those of one body, and the holes left by the
    /// compass.
    fn each_shape(&self, except: Option<Target>, mut each: impl FnMut(&Shape)) {
        let shapes = self.bodies.iter().enumerate().map(|(i, body)| (Target::Shape(i), body));
        let paper = self.paper.iter().map(|sheet| (Target::Paper, sheet));
        for (target, body) in shapes.chain(paper) {
            if except != Some(target) {
                for part in body.shapes() {
                    each(&part.shape);
                }
            }
        }
        for drawn in self.drawn().filter(|drawn| drawn.tool != Tool::Text) {
            each(&drawn.shape);
            if let (Tool::Compass, Some((centre, _))) = (drawn.tool, drawn.shape.circle()) {
                each(&Shape::Point(centre));
            }
        }
    }

    fn near(&self, at: Point, within: f64, except: Option<Target>) -> Near {
        let mut near = Near::default();
        self.each_shape(except, |shape| {
            near.points.extend(corners(shape).into_iter().filter(|p| p.distance(at) <= within));
            near.curves.extend(shape.curves().filter(|curve| curve.distance(at) <= within));
        });
        near.curves.sort_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
        near.curves.truncate(MOST_CURVES);
        near
    }

    pub(super) fn slack(&self, at: Point) -> f64 {
        tolerance(self.view.size().length(), at)
    }

    /// A marked point or a corner wins over a crossing, unless that is clearly nearer.
    fn point_near(&self, at: Point, within: f64, near: &Near) -> Option<Point> {
        /// A crossing is clearly nearer if it is so by one part in this many of the snap radius.
        const CLEARLY: f64 = 3.0;
        let mut crossings = Vec::new();
        for (i, &a) in near.curves.iter().enumerate() {
            for &b in &near.curves[..i] {
                crossings.extend_from_slice(&curve_curve(a, b, self.slack(at)));
            }
        }
        let marked = closest(near.points.iter().copied(), at, within);
        let within = marked.map_or(within, |p| p.distance(at) - within / CLEARLY);
        closest(crossings, at, within).or(marked)
    }

    fn snap_radius(&self) -> Option<f64> {
        self.snaps.then(|| self.pixels(SNAP))
    }

    pub(super) fn snap_to_point(&self, at: Point, except: Option<Target>) -> Option<Point> {
        let within = self.snap_radius()?;
        self.point_near(at, within, &self.near(at, within, except))
    }

    pub(super) fn snap_to_curve(&self, at: Point) -> Option<Point> {
        Some(self.near(at, self.snap_radius()?, None).curves.first()?.nearest(at))
    }

    /// Where a finger at this place lands: on a point or a crossing, on a curve, or else just
    /// there.
    pub fn snapped(&self, at: Point) -> Point {
        self.snap_to_point(at, None).or_else(|| self.snap_to_curve(at)).unwrap_or(at)
    }

    /// A point or a crossing on the ruler's edge, or else the ruler's end.
    pub(super) fn snap_along_ruler(&self, at: Point) -> Option<Point> {
        let within = self.snap_radius()?;
        let slack = self.slack(at);
        let edge = Curve::segment(self.ruler.pos, self.ruler.end());
        let near = self.near(at, within, None);
        let crossings =
            near.curves.iter().flat_map(|&curve| curve_curve(edge, curve, slack).to_vec());
        let marked = near
            .points
            .iter()
            .copied()
            .chain(self.ruler.aim)
            .filter(|&p| edge.distance(p) <= slack);
        closest(marked, at, within).or_else(|| closest(crossings, at, within))
    }
}
