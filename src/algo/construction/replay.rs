//! The same steps on other givens.

use std::sync::Arc;

use super::{Case, Construction, Id, Pick, Rule};
use crate::algo::geometry::crossing::{Crossings, circle_circle, line_circle, line_line};
use crate::algo::geometry::{Motion, Shape};
use crate::support::Point;

/// Givens that a motion brings within this share of the figure's size have kept their shape.
const SIMILAR: f64 = 1e-6;

/// Where two curves cross once they are made whole, in their stable order.
pub fn crossings(first: &Shape, second: &Shape, slack: f64) -> Crossings {
    match (first.straight(), first.circle(), second.straight(), second.circle()) {
        (Some(a), _, Some(b), _) => line_line(a, b).into_iter().collect(),
        (Some(line), _, _, Some(circle)) | (_, Some(circle), Some(line), _) => {
            line_circle(line, circle, slack)
        }
        (_, Some(a), _, Some(b)) => circle_circle(a, b, slack),
        _ => Crossings::default(),
    }
}

/// The shape that a move or a meeting gives, unless it does not exist.
pub fn evaluate<'a>(rule: Rule, shape: impl Fn(Id) -> &'a Shape, slack: f64) -> Option<Shape> {
    let at = |id: Id| if let Shape::Point(p) = *shape(id) { Some(p) } else { None };
    let apart = |a: Id, b: Id| Some(at(a)?.distance(at(b)?)).filter(|&gap| gap > slack);
    let circle = |centre: Id, radius: f64| Some(Shape::Circle { centre: at(centre)?, radius });
    match rule {
        Rule::Given | Rule::Anywhere | Rule::On(_) => None,
        Rule::Meet([a, b], pick) => {
            let found = crossings(shape(a), shape(b), slack);
            let &[p, q] = &found[..] else { return found.first().copied().map(Shape::Point) };
            let is_first = match pick {
                Pick::Side(side) => side != 1,
                Pick::Besides(known) => p.distance(at(known)?) > q.distance(at(known)?),
            };
            Some(Shape::Point(if is_first { p } else { q }))
        }
        Rule::Line(a, b) => {
            apart(a, b)?;
            Some(Shape::Line(at(a)?, at(b)?))
        }
        Rule::Circle { centre, through } => circle(centre, apart(centre, through)?),
        Rule::Compass { centre, from, to } => circle(centre, apart(from, to)?),
        Rule::Measured { centre, radius } => circle(centre, radius),
    }
}

/// How a replay departs from the recorded choices.
#[derive(Default, Clone, Copy)]
pub struct Choices<'a> {
    /// How far each step's arbitrary point is moved, if the list is that long.
    pub nudges: &'a [Point],
    /// The meetings that take their other crossing.
    pub swaps: &'a [Id],
}

/// Carries a construction's arbitrary points along with its givens.
pub struct Replay<'a> {
    construction: &'a Construction,
    pub case: &'a Arc<Case>,
    motion: Motion,
    /// Whether the givens are only moved, turned and scaled.
    pub is_similar: bool,
}

impl<'a> Replay<'a> {
    /// The case must have the construction's givens.
    pub fn new(construction: &'a Construction, case: &'a Arc<Case>) -> Self {
        let (from, to) = (landmarks(&construction.case), landmarks(case));
        let motion = Motion::fitting(&from, &to);
        let is_similar =
            from.iter().zip(&to).all(|(&p, &q)| motion.point(p).distance(q) <= SIMILAR * case.size);
        Self { construction, case, motion, is_similar }
    }

    /// Each step's shape, up to the first that cannot be made.
    pub fn shapes(&self, choices: Choices) -> Vec<Shape> {
        let mut shapes: Vec<Shape> = Vec::with_capacity(self.construction.steps.len());
        for (id, step) in self.construction.steps.iter().enumerate() {
            let placed = || {
                self.motion.point(step.shape.centre())
                    + choices.nudges.get(id).copied().unwrap_or_default()
            };
            let rule = if choices.swaps.contains(&id) { swapped(step.rule) } else { step.rule };
            let shape = match rule {
                Rule::Given => Some(self.case.givens[id].1.clone()),
                Rule::Anywhere => Some(Shape::Point(placed())),
                // Held to a segment, a point could land exactly on its end, and so be no longer
                // arbitrary.
                Rule::On(curve) => {
                    Some(Shape::Point(self.case.whole(&shapes[curve]).nearest(placed())))
                }
                Rule::Meet(..)
                | Rule::Line(..)
                | Rule::Circle { .. }
                | Rule::Compass { .. }
                | Rule::Measured { .. } => evaluate(rule, |id| &shapes[id], self.case.slack),
            };
            let Some(shape) = shape else { break };
            shapes.push(shape);
        }
        shapes
    }

    /// The steps that could be made, as a construction on the new givens.
    pub fn construction(&self, choices: Choices) -> Construction {
        let mut replayed = Construction { case: self.case.clone(), ..self.construction.clone() };
        let shapes = self.shapes(choices);
        replayed.steps.truncate(shapes.len());
        for (id, (step, shape)) in replayed.steps.iter_mut().zip(shapes).enumerate() {
            step.shape = shape;
            if choices.swaps.contains(&id) {
                step.rule = swapped(step.rule);
            }
        }
        replayed
    }
}

fn swapped(rule: Rule) -> Rule {
    let Rule::Meet(curves, Pick::Side(side)) = rule else { return rule };
    Rule::Meet(curves, Pick::Side(1 - side))
}

/// Points that move as the givens do.
fn landmarks(case: &Case) -> Vec<Point> {
    let mut points = Vec::new();
    for (_, shape) in &case.givens {
        if let Shape::Circle { centre, radius } = *shape {
            points.extend([-radius, radius].map(|x| centre + Point::new(x, 0.0)));
        } else {
            points.extend(shape.vertices());
        }
    }
    points
}
