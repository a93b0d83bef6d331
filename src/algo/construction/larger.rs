//! The five larger steps, each spelled out in lines and circles. A curve that is there already is
//! used again.

use super::replay::crossings;
use super::task::distance_to_whole;
use super::{Construction, Id, Rule};
use crate::algo::geometry::Shape;
use crate::bail;
use crate::support::{Point, Result};

/// Ends whose middle is nearer to the vertex than this share of an arm make an angle too flat to
/// bisect by a mirror image.
const NEARLY_STRAIGHT: f64 = 0.1;
/// Makes a crossing on the stroke win over any beyond its end, however much nearer that is.
const OFF_STROKE_PENALTY: f64 = 1e6;
/// How far a point must be from those it is to be clear of, as a share of the figure's size. A
/// known one is put up with much sooner than a new one.
const KNOWN_CLEARANCE: f64 = 0.01;
const NEW_CLEARANCE: f64 = 0.2;
/// Where along a line a new point is tried, in sizes of the figure. They are uneven, so that
/// nothing lines up by accident.
const TRIAL_OFFSETS: [f64; 3] = [-0.29, 0.23, 0.53];

impl Construction {
    pub fn perpendicular_bisector(&mut self, a: Id, b: Id) -> Result<Id> {
        let [p, q] = self.equidistant(a, b)?;
        self.draw_once(Rule::Line(p, q))
    }

    /// Of the angle at `vertex` between the arms through `a` and `b`.
    pub fn angle_bisector(&mut self, a: Id, vertex: Id, b: Id) -> Result<Id> {
        let reach = |id: Id| self.at(id).distance(self.at(vertex));
        let (near, far) = if reach(a) <= reach(b) { (a, b) } else { (b, a) };
        let joins = |&(id, shape): &(Id, &Shape)| {
            shape.straight().is_some()
                && self.reaches(id, self.at(vertex))
                && self.reaches(id, self.at(far))
        };
        let drawn = self.curves().find(joins).map(|(id, _)| id);
        let arm = match drawn {
            Some(arm) => arm,
            None => self.draw_once(Rule::Line(vertex, far))?,
        };
        self.bisect(vertex, near, arm, self.at(far) - self.at(vertex))
    }

    /// Of the angle at `vertex` between the point `start` and the part of the line `arm` that runs
    /// `outwards`.
    pub(super) fn bisect(&mut self, vertex: Id, start: Id, arm: Id, outwards: Point) -> Result<Id> {
        let (v, s) = (self.at(vertex), self.at(start));
        let place = v + outwards.unit() * v.distance(s);
        if place.distance(s) <= self.case.slack {
            bail!(
                "the two arms of the angle are the same";
                "name a point on each arm, with the vertex between them"
            );
        }
        let end = match self.point_at(place) {
            Some(known) => known,
            None => {
                self.circle(vertex, start)?;
                self.point_of(arm, place)?
            }
        };
        if v.distance(s.towards(place, 0.5)) < NEARLY_STRAIGHT * v.distance(s) {
            return self.perpendicular_bisector(start, end);
        }
        let opposite = self.mirror_image(vertex, [start, end])?;
        self.draw_once(Rule::Line(vertex, opposite))
    }

    pub fn perpendicular(&mut self, line: Id, through: Id) -> Result<Id> {
        let p = self.at(through);
        if distance_to_whole(&self.steps[line].shape, p) <= self.case.slack {
            let start = self.point_along(line, &[p])?;
            self.circle(through, start)?;
            let end = self.point_of(line, p * 2.0 - self.at(start))?;
            return self.perpendicular_bisector(start, end);
        }
        let foot = self.case.whole(&self.steps[line].shape).nearest(p);
        let first = self.point_along(line, &[foot])?;
        let second = self.point_along(line, &[foot, self.at(first)])?;
        let image = self.mirror_image(through, [first, second])?;
        self.draw_once(Rule::Line(through, image))
    }

    /// By a rhombus with one side on the line.
    pub fn parallel(&mut self, line: Id, through: Id) -> Result<Id> {
        let p = self.at(through);
        let shape = self.steps[line].shape.clone();
        if distance_to_whole(&shape, p) <= self.case.slack {
            bail!(
                "`{}` is on `{}`", self.steps[through].name, self.steps[line].name;
                "choose a point off the line"
            );
        }
        let corner = self.point_along(line, &[])?;
        let circle = self.circle(corner, through)?;
        let places = crossings(&shape, &self.steps[circle].shape, self.case.slack);
        let rank = |&q: &Point| shape.distance_to(q) * OFF_STROKE_PENALTY + q.distance(p);
        let place = places.iter().copied().min_by(|a, b| rank(a).total_cmp(&rank(b))).unwrap_or(p);
        let next = self.point_of(line, place)?;
        let opposite = self.mirror_image(corner, [through, next])?;
        self.draw_once(Rule::Line(through, opposite))
    }

    /// The circle about `centre` whose radius is the distance between two points. A collapsing
    /// compass reflects one of them in the bisector of the other and the centre.
    pub fn compass(&mut self, centre: Id, from: Id, to: Id) -> Result<Id> {
        if centre == from || centre == to {
            return self.circle(centre, if centre == from { to } else { from });
        }
        if self.tools.rigid_compass || from == to {
            return self.draw(Rule::Compass { centre, from, to });
        }
        let axis = self.equidistant(from, centre)?;
        let image = self.mirror_image(to, axis)?;
        self.circle(centre, image)
    }

    fn circle(&mut self, centre: Id, through: Id) -> Result<Id> {
        self.draw_once(Rule::Circle { centre, through })
    }

    /// The two points that make an equilateral triangle with `a` and `b`.
    fn equidistant(&mut self, a: Id, b: Id) -> Result<[Id; 2]> {
        let circles = [self.circle(a, b)?, self.circle(b, a)?];
        let (p, q) = (self.at(a), self.at(b));
        let [left, right] = [60.0, -60.0].map(|degrees| p + (q - p).turned(degrees));
        Ok([self.crossing_of(circles, left)?, self.crossing_of(circles, right)?])
    }

    /// The image of a point in the line through two others: where their circles through it meet
    /// again.
    fn mirror_image(&mut self, point: Id, [a, b]: [Id; 2]) -> Result<Id> {
        let p = self.at(point);
        let axis = Shape::Line(self.at(a), self.at(b));
        let image = axis.nearest(p) * 2.0 - p;
        if self.point_at(image).is_none() {
            self.circle(a, point)?;
            self.circle(b, point)?;
        }
        self.locate(image)
    }

    /// The point at a place where a curve crosses `line`, which is extended if it stops short.
    fn point_of(&mut self, line: Id, place: Point) -> Result<Id> {
        if !self.reaches(line, place) {
            let first = self.point_along(line, &[])?;
            let second = self.point_along(line, &[self.at(first)])?;
            self.draw_once(Rule::Line(first, second))?;
        }
        self.locate(place)
    }

    /// A point of a straight step that is clear of some places: a known one, or else an arbitrary
    /// one.
    pub(super) fn point_along(&mut self, line: Id, clear_of: &[Point]) -> Result<Id> {
        let shape = &self.steps[line].shape;
        let size = self.case.size;
        let clearance =
            |p: Point| clear_of.iter().fold(f64::INFINITY, |least, q| least.min(q.distance(p)));
        let known = self
            .points()
            .filter(|&(_, p)| self.reaches(line, p) && clearance(p) > KNOWN_CLEARANCE * size);
        if let Some((id, _)) = known.min_by(|a, b| clearance(a.1).total_cmp(&clearance(b.1))) {
            return Ok(id);
        }
        let (a, b) = shape.straight().unwrap_or_default();
        let base = shape.nearest(clear_of.first().copied().unwrap_or(self.case.centre));
        let places = TRIAL_OFFSETS.map(|share| shape.nearest(base + (b - a).unit() * share * size));
        let clear = places.into_iter().find(|&p| clearance(p) > NEW_CLEARANCE * size);
        let place = clear.unwrap_or(places[2]);
        self.pick(place, Some(line))
    }
}
