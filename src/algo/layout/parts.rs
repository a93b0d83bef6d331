//! Connected parts are relaxed one by one and set side by side, so that none can fly off.

use super::{Model, Pins, Random};
use crate::algo::geometry::Motion;
use crate::algo::graph::Node;
use crate::support::Watch;
use crate::support::{Point, Rect, Result};

/// The width of the picture that parts are packed for, over its height.
const ASPECT: f64 = 1.4;
/// The room around a part, in edges.
const MARGIN: f64 = 0.5;
/// The least such room, as a share of the largest part, beside which an edge may be too short to
/// see.
const LEAST_MARGIN: f64 = 0.01;
/// In edges. See [`Model::nudge`].
const NUDGE: f64 = 1e-2;
/// How firmly a part keeps its direction against being levelled, so that it turns without a jump.
const INERTIA: f64 = 3.0;

/// A method's forces within one connected part.
pub(super) trait Relax {
    fn schedule() -> usize;

    /// The usual length of an edge.
    fn unit(&self) -> f64;

    fn scatter(&self, random: &mut Random, watch: &Watch) -> Result<Vec<Point>>;

    fn relax(
        &self,
        points: &mut [Point],
        cooled: usize,
        random: &mut Random,
        watch: &Watch,
    ) -> Result<()>;
}

/// Each part's items and its forces, largest first.
pub(super) struct Parts<R>(pub Vec<(Vec<Node>, R)>);

impl<R: Relax> Parts<R> {
    fn unit(&self) -> f64 {
        self.0.first().map_or(1.0, |(_, forces)| forces.unit())
    }

    /// Sets the parts that hold no pin on shelves, beside those that do.
    fn pack(&self, positions: &mut [Point], pins: &Pins) {
        let mut held: Option<Rect> = None;
        let mut free = Vec::new();
        for (members, _) in &self.0 {
            let area = Rect::around(members.iter().map(|&item| positions[item as usize]))
                .unwrap_or_default();
            if members.iter().any(|&item| pins.contains_key(&(item as usize))) {
                held = Some(held.map_or(area, |held| held.union(area)));
            } else {
                free.push((members, area));
            }
        }
        let largest = held.or(free.first().map(|(_, area)| *area)).unwrap_or_default();
        let margin = (MARGIN * self.unit()).max(LEAST_MARGIN * largest.size().length());
        let sizes: Vec<Point> = free.iter().map(|(_, area)| area.grown(margin).size()).collect();
        let (corners, whole) = shelve(&sizes);
        let origin = match held {
            Some(held) => held.grown(margin).max,
            None => Point::new(-whole.x, whole.y) / 2.0,
        };
        for ((members, area), corner) in free.into_iter().zip(corners) {
            let shift = origin
                + Point::new(corner.x + margin - area.min.x, -corner.y - margin - area.max.y);
            for &item in members {
                positions[item as usize] += shift;
            }
        }
    }
}

/// The top left corner of each box, measured right and down, and the size of the whole. Boxes fill
/// columns, and columns fill shelves.
fn shelve(sizes: &[Point]) -> (Vec<Point>, Point) {
    let width = (ASPECT * sizes.iter().map(|size| size.x * size.y).sum::<f64>()).sqrt();
    let mut shelf_top = 0.0;
    let mut column = Rect::default();
    let mut whole = Point::ZERO;
    let mut corners = Vec::with_capacity(sizes.len());
    for size in sizes {
        let corner = if column.max.y + size.y <= whole.y {
            Point::new(column.min.x, column.max.y)
        } else {
            if column.max.x + size.x / 2.0 > width && column.max.x > 0.0 {
                shelf_top = whole.y;
                column = Rect::default();
            }
            column.min.x = column.max.x;
            Point::new(column.min.x, shelf_top)
        };
        column.max = Point::new(column.max.x.max(corner.x + size.x), corner.y + size.y);
        whole = Point::new(whole.x.max(column.max.x), whole.y.max(column.max.y));
        corners.push(corner);
    }
    (corners, whole)
}

impl<R: Relax> Model for Parts<R> {
    fn schedule(&self) -> usize {
        R::schedule()
    }

    fn scatter(&self, random: &mut Random, watch: &Watch) -> Result<Vec<Point>> {
        let count = self.0.iter().map(|(members, _)| members.len()).sum();
        let mut positions = vec![Point::ZERO; count];
        for (members, forces) in &self.0 {
            for (&item, point) in members.iter().zip(forces.scatter(random, watch)?) {
                positions[item as usize] = point;
            }
        }
        self.pack(&mut positions, &Pins::new());
        Ok(positions)
    }

    fn step(
        &self,
        positions: &mut [Point],
        pins: &Pins,
        cooled: usize,
        random: &mut Random,
        watch: &Watch,
    ) -> Result<()> {
        for (members, forces) in self.0.iter().filter(|(members, _)| members.len() > 1) {
            watch.check()?;
            let before: Vec<Point> = members.iter().map(|&item| positions[item as usize]).collect();
            let mut points = before.clone();
            forces.relax(&mut points, cooled, random, watch)?;
            // Hot steps would set a part spinning, so it is turned back to where it was.
            let back = Motion::fitting_rigidly(&points, &before);
            for point in &mut points {
                *point = back.point(*point);
            }
            let mut from = Vec::new();
            let mut to = Vec::new();
            for (&item, &point) in members.iter().zip(&points) {
                if let Some(&pin) = pins.get(&(item as usize)) {
                    from.push(point);
                    to.push(pin);
                }
            }
            // As a rigid body, a part follows a pin whatever its size.
            let motion = if from.is_empty() {
                levelling(&points)
            } else {
                Motion::fitting_rigidly(&from, &to)
            };
            for (&item, point) in members.iter().zip(points) {
                positions[item as usize] = motion.point(point);
            }
        }
        self.pack(positions, pins);
        Ok(())
    }

    fn nudge(&self) -> f64 {
        NUDGE * self.unit()
    }
}

/// Turns a long part some way towards lying flat, as pictures are wider than high.
fn levelling(points: &[Point]) -> Motion {
    let centre = Point::mean(points);
    // Squaring as complex numbers doubles each angle, so that the two ends of an axis agree.
    let mut axis = Point::ZERO;
    let mut spread = 0.0;
    for out in points.iter().map(|&point| point - centre) {
        axis += Point::new(out.x * out.x - out.y * out.y, -2.0 * out.x * out.y);
        spread += out.dot(out);
    }
    Motion::taking(centre, centre, (axis + Point::new(INERTIA * spread, 0.0)).unit(), false)
}
