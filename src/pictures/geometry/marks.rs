//! Ticks on equal lengths, arcs in equal angles, and squares in right ones.

use super::Sketch;
use crate::algo::geometry::{Curve, Shape, angle, intersect};
use crate::figure::{self, Colour, Style};
use crate::support::text::brief;
use crate::support::{Point, Rect, Result, stop};

/// More strokes than this cannot be counted at a glance.
const MOST_STROKES: usize = 4;
/// A figure with more sides than this has no room for marks.
const MOST_SIDES: usize = 48;
/// Measures within this share of each other are marked as equal.
const SAME: f64 = 1e-7;
/// A corner within this many degrees of a straight line is not marked.
const FLAT: f64 = 0.1;
/// In pixels: from tick to tick, a tick's reach to each side, from arc to arc, and a square's side.
const TICK_SPACING: f64 = 5.0;
const TICK_REACH: f64 = 7.0;
const ARC_SPACING: f64 = 4.5;
const SQUARE: f64 = 13.0;

/// A point on one arm, the vertex, and a point on the other arm.
type Corner = [Point; 3];

/// One of the two angles at a corner.
#[derive(Clone, Copy)]
struct Angle {
    corner: Corner,
    is_reflex: bool,
}

impl Angle {
    fn smaller(corner: Corner) -> Self {
        Self { corner, is_reflex: false }
    }

    fn size(self) -> f64 {
        let [a, vertex, b] = self.corner;
        if self.is_reflex { 360.0 - angle(a, vertex, b) } else { angle(a, vertex, b) }
    }

    fn is_right(self) -> bool {
        !self.is_reflex && is_right(self.corner)
    }
}

#[derive(Debug, Clone, Default)]
pub struct Marks {
    /// Finds the equal sides, equal corners and right angles.
    pub automatic: bool,
    /// Writes each side's length and each corner's angle.
    pub measures: bool,
    /// More angles to mark.
    pub angles: Vec<Corner>,
    /// More lengths to compare.
    pub lengths: Vec<[Point; 2]>,
    /// What the user wants shown, which lines must cross and marks are sized for.
    pub view: Option<Rect>,
    /// The page that the user asked for. On a small one, marks and numbers take more of the figure.
    pub page: Option<Point>,
    /// The pixels to a unit, if the user fixed them.
    pub unit: Option<f64>,
}

fn pen() -> Style {
    Style::coloured(Colour::RED).width(1.4)
}

/// For each measure, which set of equal ones it is in, counting from 1.
fn equal_sets(measures: &[f64]) -> Result<Vec<Option<usize>>> {
    let same = |a: f64, b: f64| (a - b).abs() <= SAME * a;
    let mut repeated: Vec<f64> = Vec::new();
    for (i, &measure) in measures.iter().enumerate() {
        stop::check()?;
        if repeated.len() == MOST_STROKES {
            break;
        }

        if measures[i + 1..].iter().any(|&m| same(m, measure))
            && !repeated.iter().any(|&m| same(m, measure))
        {
            repeated.push(measure);
        }
    }
    let set_of = |&measure| Some(repeated.iter().position(|&m| same(m, measure))? + 1);
    Ok(measures.iter().map(set_of).collect())
}

fn is_right([a, vertex, b]: Corner) -> bool {
    (angle(a, vertex, b) - 90.0).abs() <= 90.0 * SAME
}

fn rounded(measure: f64) -> String {
    let step = 10_f64.powi(2 - measure.max(f64::MIN_POSITIVE).log10().floor() as i32);
    brief((measure * step).round() / step)
}

pub fn in_degrees(angle: f64) -> String {
    format!("{}°", brief((angle * 10.0).round() / 10.0))
}

impl Sketch {
    /// Short strokes across the middle of a length.
    pub fn ticks(&mut self, a: Point, b: Point, count: usize) {
        let along = (b - a).unit() * self.pixel;
        for i in 0..count {
            let middle =
                a.towards(b, 0.5) + along * (TICK_SPACING * (i as f64 - (count - 1) as f64 / 2.0));
            self.figure.line(
                middle - along.left() * TICK_REACH,
                middle + along.left() * TICK_REACH,
                pen(),
            );
        }
    }

    /// Arcs in the angle, or a square if it is a right one. Gives their reach, in units.
    fn angle_mark(&mut self, marked: Angle, count: usize) -> f64 {
        let [a, vertex, b] = marked.corner;
        let (u, v) = ((a - vertex).unit(), (b - vertex).unit());
        let room = 0.35 * a.distance(vertex).min(b.distance(vertex));
        if marked.is_right() {
            let side = room.min(SQUARE * self.pixel);
            self.figure
                .path(vec![vertex + u * side, vertex + (u + v) * side, vertex + v * side], pen());
            return side * 1.4;
        }
        let first_arm = if (u.cross(v) > 0.0) != marked.is_reflex { u } else { v };
        let (start, sweep) = (first_arm.degrees(), marked.size());
        // A narrow angle has room only farther out.
        let inner = room.min(self.pixel * (1100.0 / sweep).clamp(20.0, 60.0));
        let radii =
            (0..count).map(|i| inner + ARC_SPACING * self.pixel * i as f64).collect::<Vec<_>>();
        for &radius in &radii {
            self.figure.add(figure::Shape::Arc { centre: vertex, radius, start, sweep }, pen());
        }
        radii.last().copied().unwrap_or(inner)
    }

    pub fn marks<'a>(
        &mut self,
        shapes: impl Iterator<Item = &'a Shape>,
        marks: &Marks,
    ) -> Result<()> {
        let shapes: Vec<&Shape> = shapes.filter(|shape| shape.circle().is_none()).collect();
        let has_room = shapes.iter().flat_map(|shape| shape.curves()).nth(MOST_SIDES).is_none();
        let shapes =
            if has_room && (marks.automatic || marks.measures) { &shapes[..] } else { &[] };
        self.mark_lengths(shapes, marks)?;
        self.mark_angles(shapes, marks)?;
        if marks.automatic {
            for corner in perpendiculars(shapes) {
                self.angle_mark(Angle::smaller(corner), 1);
            }
        }
        Ok(())
    }

    fn mark_lengths(&mut self, shapes: &[&Shape], marks: &Marks) -> Result<()> {
        let given = marks.lengths.iter().map(|&[a, b]| (a, b, self.view.centre()));
        let own = shapes.iter().flat_map(|shape| {
            let inside = if shape.area() > 0.0 { shape.centre() } else { self.view.centre() };
            shape.curves().filter_map(move |curve| match curve {
                Curve::Straight { a, b, from: 0.0, to: 1.0 } => Some((a, b, inside)),
                _ => None,
            })
        });
        let mut sides: Vec<(Point, Point, Point)> = Vec::new();
        for side @ (a, b, _) in given.chain(own) {
            stop::check()?;
            let near = |p: Point, q: Point| p.distance(q) < self.pixel;
            if !sides
                .iter()
                .any(|&(c, d, _)| (near(a, c) && near(b, d)) || (near(a, d) && near(b, c)))
            {
                sides.push(side);
            }
        }
        let lengths: Vec<f64> = sides.iter().map(|(a, b, _)| a.distance(*b)).collect();
        for (i, (&(a, b, inside), set)) in sides.iter().zip(equal_sets(&lengths)?).enumerate() {
            if let Some(count) = set.filter(|_| marks.automatic || i < marks.lengths.len()) {
                self.ticks(a, b, count);
            }
            if marks.measures {
                let (middle, left) = (a.towards(b, 0.5), (b - a).unit().left());
                let out = if left.dot(middle - inside) < 0.0 { -left } else { left };
                self.label_at(
                    middle + out * 4.0 * self.pixel,
                    &rounded(lengths[i]),
                    Some(out),
                    Style::coloured(Colour::MUTED),
                );
            }
        }
        Ok(())
    }

    fn mark_angles(&mut self, shapes: &[&Shape], marks: &Marks) -> Result<()> {
        let mut angles: Vec<Angle> = marks.angles.iter().copied().map(Angle::smaller).collect();
        for shape in shapes {
            let (points, inner) = (shape.vertices(), shape.angles());
            let corner =
                |i: usize| [points.len() - 1, 0, 1].map(|step| points[(i + step) % points.len()]);
            let bent = (0..inner.len()).filter(|&i| (inner[i] - 180.0).abs() > FLAT);
            angles.extend(bent.map(|i| Angle { corner: corner(i), is_reflex: inner[i] > 180.0 }));
        }
        let unless_right = |angle: &Angle| if angle.is_right() { f64::NAN } else { angle.size() };
        let sets = equal_sets(&angles.iter().map(unless_right).collect::<Vec<_>>())?;
        let mut strokes_used = sets.iter().flatten().copied().max().unwrap_or(0);
        for (i, (&angle, set)) in angles.iter().zip(sets).enumerate() {
            stop::check()?;
            let count = match set {
                _ if angle.is_right() || marks.measures => 1,
                Some(count) if marks.automatic || i < marks.angles.len() => count,
                // A mark of its own, so that it is not read as equal to another.
                None if i < marks.angles.len() => {
                    strokes_used += 1;
                    strokes_used
                }
                _ => continue,
            };
            let reach = self.angle_mark(angle, count);
            if marks.measures && !angle.is_right() {
                self.write_angle(angle, reach);
            }
        }
        Ok(())
    }

    /// Between the arms, as far out as they need to open; or, in a small shape or a reflex angle,
    /// wherever there is room.
    fn write_angle(&mut self, marked: Angle, reach: f64) {
        let [a, vertex, b] = marked.corner;
        let (size, style) = (marked.size(), Style::coloured(Colour::RED).text_size(13.0));
        let between = ((a - vertex).unit() + (b - vertex).unit()).unit();
        let (text, inwards) = (in_degrees(size), if marked.is_reflex { -between } else { between });
        let opening =
            (12.0 + 20.0 * inwards.y.abs()) * self.pixel / (size / 2.0).to_radians().tan();
        let out = opening.max(reach) + (14.0 + 18.0 * inwards.x.abs()) * self.pixel;
        if !marked.is_reflex && out < 0.45 * a.distance(vertex).min(b.distance(vertex)) {
            self.figure.text(vertex + inwards * out, text, style);
        } else {
            self.label_at(vertex + inwards * reach, &text, Some(inwards), style);
        }
    }
}

/// One corner at each place where two shapes meet squarely, with both arms on the shapes.
fn perpendiculars(shapes: &[&Shape]) -> Vec<Corner> {
    let ends = |curve: Curve| curve.span().map(|end| curve.at(end.clamp(-1e3, 1e3)));
    let piece = |curve: Curve| Shape::Segment(ends(curve)[0], ends(curve)[1]);
    let arm = |curve: Curve, from: Point| {
        let [start, end] = ends(curve);
        if start.distance(from) > end.distance(from) * 1.001 { start } else { end }
    };
    let mut found: Vec<Corner> = Vec::new();
    for (i, shape) in shapes.iter().enumerate() {
        let others = || shapes[..i].iter().flat_map(|other| other.curves());
        for (one, other) in shape.curves().flat_map(|one| others().map(move |other| (one, other))) {
            let corners = intersect(&piece(one), &piece(other))
                .into_iter()
                .map(|at| [arm(one, at), at, arm(other, at)]);
            for corner in corners.filter(|&corner| is_right(corner)) {
                let is_marked =
                    |p: Point| p.distance(corner[1]) <= SAME * corner[0].distance(corner[1]);
                let is_square_corner = |shape: &&Shape| {
                    let mut corners = shape.vertices().into_iter().zip(shape.angles());
                    corners.any(|(p, inner)| is_marked(p) && (inner - 90.0).abs() <= 90.0 * SAME)
                };
                if !found.iter().any(|old| is_marked(old[1]))
                    && !shapes.iter().any(is_square_corner)
                {
                    found.push(corner);
                }
            }
        }
    }
    found
}
