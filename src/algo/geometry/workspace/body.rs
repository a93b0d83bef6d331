//! The things that a hand moves, each by its spine.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Workspace, check_point};
use crate::algo::geometry::problem::Statement;
use crate::algo::geometry::{Labelled, Motion, Shape, wrapped};
use crate::bail;
use crate::support::{Point, Result};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    Ruler,
    Protractor,
    Paper,
    Shape(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spine {
    pub pos: Point,
    pub angle: f64,
    pub length: f64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub mirrored: bool,
    /// The point that it was turned to face, until it moves again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aim: Option<Point>,
}

impl Spine {
    pub fn new(pos: Point, angle: f64, length: f64) -> Self {
        Self { pos, angle: wrapped(angle), length, mirrored: false, aim: None }
    }

    pub fn between(start: Point, end: Point) -> Self {
        Self::new(start, 0.0, 0.0).reaching(end)
    }

    pub fn way(&self) -> Point {
        Point::heading(self.angle)
    }

    pub fn end(&self) -> Point {
        self.pos + self.way() * self.length
    }

    pub fn moved_to(self, pos: Point) -> Self {
        if pos == self.pos { self } else { Self { pos, aim: None, ..self } }
    }

    pub fn turned_to(self, angle: f64) -> Self {
        Self { angle: wrapped(angle), aim: None, ..self }
    }

    pub fn facing(self, aim: Point) -> Self {
        Self { aim: Some(aim), ..self.turned_to((aim - self.pos).degrees()) }
    }

    pub fn reaching(self, end: Point) -> Self {
        Self { length: self.pos.distance(end), ..self.facing(end) }
    }

    pub fn flipped(self) -> Self {
        Self { mirrored: !self.mirrored, ..self }
    }

    pub fn stretched_to(self, length: f64) -> Self {
        Self { length, ..self }
    }

    pub(super) fn check(&self) -> Result<()> {
        if !(self.length >= 0.0 && self.angle.is_finite()) {
            bail!(
                "a spine has the length {} and the angle {}", self.length, self.angle;
                "both are numbers, the length from 0 up"
            );
        }
        check_point(self.pos)?;
        check_point(self.end())?;
        if let Some(aim) = self.aim {
            check_point(aim)?;
        }
        Ok(())
    }
}

/// A shape of the problem, or the sheet of patty paper.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Body {
    pub spine: Spine,
    pub manipulable: bool,
    pub scalable: bool,
    /// The parts lie as if the spine ran this far along the x axis, from the origin.
    base: f64,
    /// Where the problem put it, if it can be moved from there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stated: Option<Spine>,
    parts: Rc<Vec<Labelled>>,
}

impl Body {
    pub(super) fn stated(statement: &Statement) -> Self {
        let spine = Spine::new(statement.pos, statement.angle, statement.spine_length());
        Self {
            spine,
            stated: statement.manipulable.then_some(spine),
            manipulable: statement.manipulable,
            scalable: statement.scalable,
            base: statement.spine_length(),
            parts: Rc::new(vec![Labelled {
                shape: statement.local_shape(),
                label: statement.label.clone(),
            }]),
        }
    }

    pub(super) fn fixed(given: Labelled) -> Self {
        Self {
            manipulable: false,
            parts: Rc::new(vec![given]),
            ..Self::sheet(Spine::new(Point::ZERO, 0.0, 0.0))
        }
    }

    pub(super) fn sheet(spine: Spine) -> Self {
        Self {
            spine,
            manipulable: true,
            scalable: false,
            base: spine.length,
            stated: None,
            parts: Rc::default(),
        }
    }

    /// Whether a problem says of it what it said of `other`, but for the label.
    pub(super) fn restates(&self, other: &Self) -> bool {
        self.stated.is_some()
            && (self.stated, self.scalable) == (other.stated, other.scalable)
            && self.parts.iter().map(|part| &part.shape).eq(other.parts.iter().map(|p| &p.shape))
    }

    fn motion(&self) -> Motion {
        let factor = if self.base > 0.0 { self.spine.length / self.base } else { 1.0 };
        Motion {
            axis: self.spine.way() * factor,
            mirrored: self.spine.mirrored,
            shift: self.spine.pos,
        }
    }

    /// Its parts, where they now lie.
    pub fn shapes(&self) -> impl Iterator<Item = Labelled> {
        let motion = self.motion();
        self.parts.iter().map(move |part| Labelled {
            shape: motion.shape(&part.shape),
            label: part.label.clone(),
        })
    }

    /// Takes on a shape where it now lies, unless it has it already.
    pub(super) fn take_on(&mut self, shape: &Shape) {
        let motion = self.motion();
        let unit = Point::new(1.0, 0.0);
        let on_sheet = (motion.shift, motion.point(unit));
        let back = Motion::matching(on_sheet, (Point::ZERO, unit), motion.mirrored);
        let part = back.shape(shape).into();
        if !self.parts.contains(&part) {
            Rc::make_mut(&mut self.parts).push(part);
        }
    }

    /// 0 from inside it.
    pub(super) fn distance_to(&self, p: Point) -> f64 {
        let gap = |part: Labelled| {
            if part.shape.contains(&Shape::Point(p)) { 0.0 } else { part.shape.distance_to(p) }
        };
        self.shapes().map(gap).fold(f64::INFINITY, f64::min)
    }

    pub(super) fn check(&self) -> Result<()> {
        self.spine.check()?;
        for part in self.shapes() {
            part.shape.check()?;
        }
        Ok(())
    }
}

impl Workspace {
    pub(super) fn body(&self, target: Target) -> Option<&Body> {
        match target {
            Target::Ruler | Target::Protractor => None,
            Target::Paper => self.paper.as_ref(),
            Target::Shape(i) => self.bodies.get(i),
        }
    }

    pub fn spine(&self, target: Target) -> Option<Spine> {
        match target {
            Target::Ruler => Some(self.ruler),
            Target::Protractor => Some(self.protractor),
            Target::Paper | Target::Shape(_) => self.body(target).map(|body| body.spine),
        }
    }

    /// Gives the spine that it replaces.
    pub(super) fn set_spine(&mut self, target: Target, spine: Spine) -> Option<Spine> {
        let slot = match target {
            Target::Ruler => &mut self.ruler,
            Target::Protractor => &mut self.protractor,
            Target::Paper => &mut self.paper.as_mut()?.spine,
            Target::Shape(i) => &mut Rc::make_mut(&mut self.bodies).get_mut(i)?.spine,
        };
        Some(std::mem::replace(slot, spine))
    }
}
