//! Finds the exact point that a finger means.

use super::{Mode, Target, Tool, Workspace};
use crate::algo::geometry::crossing::curve_curve;
use crate::algo::geometry::{Curve, Shape, tolerance};
use crate::support::Point;

/// In pixels. It reaches from the middle of a terminal's cell to the corners.
const SNAP: f64 = 9.0;
/// The compass and the straightedge are used by a finger, which hides what it aims at.
const WIDE_SNAP: f64 = 18.0;
/// A crossing is clearly nearer if it is so by one part in this many of the snap radius.
const CLEARLY: f64 = 3.0;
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

/// Where crossings crowd, that of two lines is most likely meant. So is that of two arcs of one
/// opening, if a line is being drawn.
fn is_likely(mode: Mode, a: Curve, b: Curve, slack: f64) -> bool {
    match (a, b) {
        (Curve::Round { radius, .. }, Curve::Round { radius: other, .. }) => {
            mode == Mode::Straightedge && (radius - other).abs() <= slack
        }
        (Curve::Straight { .. }, Curve::Straight { .. }) => mode.draws_by_drag(),
        (Curve::Round { .. }, Curve::Straight { .. })
        | (Curve::Straight { .. }, Curve::Round { .. }) => false,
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
        let (mut crossings, mut likely) = (Vec::new(), Vec::new());
        for (i, &a) in near.curves.iter().enumerate() {
            for &b in &near.curves[..i] {
                let found = curve_curve(a, b, self.slack(at));
                crossings.extend_from_slice(&found);
                if is_likely(self.mode, a, b, self.slack(at)) {
                    likely.extend_from_slice(&found);
                }
            }
        }
        let marked = closest(near.points.iter().copied(), at, within);
        let clearly_nearer =
            |rival: Option<Point>| rival.map_or(within, |p| p.distance(at) - within / CLEARLY);
        let likely = closest(likely, at, clearly_nearer(marked)).or(marked);
        closest(crossings, at, clearly_nearer(likely)).or(likely)
    }

    fn snap_radius(&self) -> Option<f64> {
        self.snaps.then(|| self.pixels(if self.mode.draws_by_drag() { WIDE_SNAP } else { SNAP }))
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

    /// The centre of an arc that repeats the one about `first`. Such centres are usually where
    /// one arc cuts lines, so where crossings crowd, a cut by an arc through `first` wins.
    pub(super) fn snap_second_centre(&self, at: Point, first: Point) -> Point {
        let usual = self.snapped(at);
        let Some(within) = self.snap_radius() else { return usual };
        let (near, slack) = (self.near(at, within, None), self.slack(at));
        if near.points.contains(&usual) {
            return usual;
        }
        let (arcs, lines): (Vec<Curve>, Vec<Curve>) =
            near.curves.iter().partition(|curve| matches!(curve, Curve::Round { .. }));
        let cuts = arcs.into_iter().filter(|arc| arc.distance(first) <= slack).flat_map(|arc| {
            lines.iter().flat_map(move |&line| curve_curve(arc, line, slack).to_vec())
        });
        closest(cuts, at, within.min(usual.distance(at) + within / CLEARLY)).unwrap_or(usual)
    }

    /// The last point or crossing that a stroke passes over between its ends.
    pub(super) fn snap_on_the_way(&self, from: Point, to: Point) -> Option<Point> {
        let within = self.snap_radius()?.min(self.pixels(SNAP));
        let stroke = Curve::segment(from, to);
        let mut places = Vec::new();
        self.each_shape(None, |shape| {
            places.extend(corners(shape).into_iter().filter(|&p| stroke.distance(p) <= within));
            for curve in shape.curves() {
                places.extend_from_slice(&curve_curve(stroke, curve, self.slack(to)));
            }
        });
        places.sort_by(|a, b| a.distance(to).total_cmp(&b.distance(to)));
        // A point near the start would fix the direction poorly.
        let is_passed =
            |p: &Point| stroke.distance(*p) <= within && p.distance(from) > p.distance(to);
        let mut points = places.into_iter().take(MOST_CURVES);
        points.find_map(|p| self.snap_to_point(p, None).filter(is_passed))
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
