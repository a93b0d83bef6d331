//! The marks for an angle and for a length. They are sized in pixels, whatever the figure's scale.

use super::{Metrics, Style, Text};
use crate::support::{Point, Rect};

// In pixels.
const SQUARE: f64 = 13.0;
const ARC_SPACING: f64 = 4.5;
/// A narrow angle has room for its arc only farther out.
const ARC_LENGTH: f64 = 19.0;
const SMALLEST_RADIUS: f64 = 18.0;
const LARGEST_RADIUS: f64 = 60.0;
/// This one leaves no side free for the name of its vertex, which must go outside it.
const REFLEX_RADIUS: f64 = 10.0;
/// From a length to its measuring line, and how far the strokes at its ends pass that.
const OFFSET: f64 = 14.0;
const OVERSHOOT: f64 = 5.0;
const TEXT_GAP: f64 = 4.0;
const USUAL_ARM: f64 = 200.0;

/// An arc takes at most this share of the shorter arm, and its text lies within the second.
const ARC_SHARE: f64 = 0.4;
const TEXT_SHARE: f64 = 0.7;
const DEGREES_IN_A_PIECE: f64 = 4.0;

#[derive(Debug, Clone)]
pub struct Measure {
    pub of: Measured,
    pub text: String,
}

#[derive(Debug, Clone, Copy)]
pub enum Measured {
    /// A point on one arm, the vertex, and a point on the other. With no arcs it gets a square.
    Angle { corner: [Point; 3], is_reflex: bool, arcs: usize },
    /// Marked on the right of the way from the first end to the second.
    Length([Point; 2]),
}

/// A measure in pixels, with y downwards.
pub(super) struct Drawn {
    pub lines: Vec<Vec<Point>>,
    /// The ends of a line with two heads.
    pub arrow: Option<[Point; 2]>,
    pub text: Text,
}

impl Measure {
    /// The box that it takes around each point that it marks, before the scale is known.
    pub(super) fn reach(&self, metrics: Metrics, style: &Style) -> Vec<(Point, Rect)> {
        let around = |anchor: Point, arm: f64| {
            let away = |p: Point| Point::new(p.x - anchor.x, anchor.y - p.y).unit() * arm;
            self.drawn(away, metrics, style)
        };
        let text_box = |text: &Text| metrics.text_box(text, style).moved(text.at);
        match self.of {
            Measured::Angle { corner: [_, vertex, _], .. } => {
                let Drawn { lines, text, .. } = around(vertex, USUAL_ARM);
                let arcs = Rect::around(lines.into_iter().flatten()).unwrap_or_default();
                vec![(vertex, arcs.union(text_box(&text)))]
            }
            Measured::Length([a, b]) => {
                let middle = a.towards(b, 0.5);
                let stop = Point::new(b.x - a.x, a.y - b.y).unit().left() * (OFFSET + OVERSHOOT);
                let stop = Rect::new(Point::ZERO, stop);
                vec![(a, stop), (b, stop), (middle, text_box(&around(middle, USUAL_ARM).text))]
            }
        }
    }

    pub(super) fn drawn(
        &self,
        to_pixel: impl Fn(Point) -> Point,
        metrics: Metrics,
        style: &Style,
    ) -> Drawn {
        let size = metrics.size(&self.text, style);
        let (lines, arrow, at) = match self.of {
            Measured::Angle { corner, is_reflex, arcs } => {
                let (lines, at) = angle(corner.map(to_pixel), is_reflex, arcs, size);
                (lines, None, at)
            }
            Measured::Length(ends) => {
                let [a, b] = ends.map(to_pixel);
                let out = (b - a).unit().left();
                let stop =
                    |end: Point| vec![end + out * TEXT_GAP, end + out * (OFFSET + OVERSHOOT)];
                let at = a.towards(b, 0.5) + out * (OFFSET + TEXT_GAP + half_extent(size, out));
                (vec![stop(a), stop(b)], Some([a + out * OFFSET, b + out * OFFSET]), at)
            }
        };
        Drawn { lines, arrow, text: Text::new(at, &self.text) }
    }
}

/// How far a box goes from its middle in a direction.
fn half_extent(size: Point, way: Point) -> f64 {
    (size.x * way.x.abs() + size.y * way.y.abs()) / 2.0
}

/// The lines of an angle's mark, and the place for a text of this size.
fn angle(
    [a, vertex, b]: [Point; 3],
    is_reflex: bool,
    arcs: usize,
    text: Point,
) -> (Vec<Vec<Point>>, Point) {
    let (u, v) = ((a - vertex).unit(), (b - vertex).unit());
    let (u, v) = if (u.cross(v) < 0.0) == is_reflex { (u, v) } else { (v, u) };
    let smaller = u.cross(v).abs().atan2(u.dot(v)).to_degrees();
    let sweep = if is_reflex { 360.0 - smaller } else { smaller };
    let arm = a.distance(vertex).min(b.distance(vertex));
    let (lines, outer) = if arcs == 0 {
        let side = SQUARE.min(ARC_SHARE * arm);
        let square = vec![vertex + u * side, vertex + (u + v) * side, vertex + v * side];
        (vec![square], (u + v).length() * side)
    } else {
        let inner = (ARC_LENGTH / sweep.to_radians()).clamp(SMALLEST_RADIUS, LARGEST_RADIUS);
        let inner = if is_reflex { REFLEX_RADIUS } else { inner };
        let radius = |i: usize| inner.min(ARC_SHARE * arm) + ARC_SPACING * i as f64;
        let pieces = (sweep / DEGREES_IN_A_PIECE).ceil().max(1.0);
        let arc = |i: usize| {
            let along = |piece| u.turned(sweep * f64::from(piece) / pieces);
            (0..=pieces as u32).map(|piece| vertex + along(piece) * radius(i)).collect()
        };
        ((0..arcs).map(arc).collect(), radius(arcs - 1))
    };
    let middle = u.turned(sweep / 2.0);
    let past_arcs = outer + TEXT_GAP + half_extent(text, middle);
    let widest = half_extent(text, u.left()).max(half_extent(text, v.left()));
    let between_arms = widest / (sweep.min(180.0) / 2.0).to_radians().sin();
    if between_arms <= past_arcs.max(TEXT_SHARE * arm) {
        return (lines, vertex + middle * past_arcs.max(between_arms));
    }
    // The arms never open far enough, so the text goes beside the arc.
    (lines, vertex + v * outer + v.left() * (TEXT_GAP + half_extent(text, v.left())))
}
