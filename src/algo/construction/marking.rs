//! Marks a drawing as a teacher would: by what is on the paper, and with a school compass.

use super::mistakes::mistake;
use super::record::Reading;
use super::{Case, Construction, Goal, Rule, Task, Tools, Verdict, check};
use crate::algo::geometry::workspace::Workspace;
use crate::algo::geometry::{Curve, Shape, intersect};
use crate::support::{Point, Result, Watch};

/// Only so many strokes are each tried as the first.
const MOST_REORDERED: usize = 24;
/// A segment or a circle of the goal is looked for at this many places.
const SAMPLES: u32 = 24;
/// A ray must be drawn for this share of the figure's size.
const LEAST_ARM: f64 = 0.02;

pub fn check_drawing(task: &Task, workspace: &Workspace, watch: &Watch) -> Result<Verdict> {
    let tools = Tools { rigid_compass: true, ..task.tools };
    let task = &Task { tools, par: task.school_par.or(task.par), ..task.clone() };
    let case = &task.cases[0];
    let drawn = Construction::drawn_in(workspace, tools, watch)?;
    let mut verdict = check(task, &drawn, watch)?;
    if !case.has_givens_of(&drawn.case) {
        return Ok(verdict);
    }
    let own = drawn.carried_to(case, watch)?;
    if !verdict.ok && own.goal().is_some() {
        verdict = right_reading(task, workspace, &drawn, watch)?.unwrap_or(verdict);
    }
    if !verdict.ok {
        let (reason, shapes) = mistake(workspace, &own, verdict.fault.as_deref());
        let moves = verdict.moves.saturating_sub(free_strokes(&own)?);
        return Ok(Verdict { reason, shapes, moves, ..verdict });
    }
    verdict.moves -= free_strokes(&verdict.example)?;
    // The goal is known only in the task's own figure, which a script need not have drawn on.
    let is_same = |(ours, theirs): (&(String, Shape), &(String, Shape))| {
        case.gap(&theirs.1, &case.whole(&ours.1)) <= case.crossing_slack()
    };
    if !case.givens.iter().zip(&drawn.case.givens).all(is_same) {
        return Ok(verdict);
    }
    let paper = Paper::of(case, workspace);
    let reached: Vec<&Goal> = verdict.example.goals().collect();
    if let Some(goal) = reached.iter().find(|goal| goal.shapes.iter().all(|s| paper.shows(s))) {
        return Ok(Verdict { shapes: goal.shapes.clone(), ..verdict });
    }
    let unseen = reached.iter().flat_map(|goal| &goal.shapes).find(|shape| !paper.shows(shape));
    let reason = match unseen {
        Some(Shape::Point(_)) => "the strokes stop short: draw them on until they cross",
        Some(Shape::Circle { .. } | Shape::Arc { .. }) => "the arc stops short: draw all of it",
        _ => "the line stops short: draw it all the way",
    };
    Ok(Verdict { ok: false, reason: reason.into(), shapes: Vec::new(), ..verdict })
}

/// Tidy choices make curves pass through points by coincidence, so that the steps can be misread.
/// The paper does not show their order, and it is right if any steps that give it are.
fn right_reading(
    task: &Task,
    workspace: &Workspace,
    drawn: &Construction,
    watch: &Watch,
) -> Result<Option<Verdict>> {
    let (marks, strokes): (Vec<&Shape>, Vec<&Shape>) =
        workspace.drawn_shapes().partition(|shape| shape.is_point());
    for first in 0..strokes.len().min(MOST_REORDERED) {
        if first > 0 && strokes[first].circle().is_none() {
            continue;
        }
        let mut order = strokes.clone();
        order[..=first].rotate_right(1);
        for reading in [Reading::KeptOpenings, Reading::ThroughPoints] {
            let mut steps = Construction::new(String::new(), task.tools, drawn.case.clone());
            steps.record_as(order.iter().chain(&marks).copied(), reading, watch)?;
            let verdict = check(task, &steps, watch)?;
            if verdict.ok {
                return Ok(Some(verdict));
            }
        }
    }
    Ok(None)
}

/// How many strokes are no moves: they only took a length to carry, or extended a given line.
fn free_strokes(construction: &Construction) -> Result<usize> {
    let mut c = construction.clone();
    let mut used = c.mark_goal()?;
    used.extend(c.steps.iter().flat_map(|step| step.rule.inputs()));
    let only_measures = |&(id, shape): &(usize, &Shape)| {
        let Rule::Circle { through, .. } = c.steps[id].rule else { return false };
        let is_carried = c.steps[id..].iter().any(|later| {
            let radii = later.shape.circle().zip(shape.circle());
            matches!(later.rule, Rule::Compass { .. })
                && radii.is_some_and(|(a, b)| (a.1 - b.1).abs() <= c.case.slack)
        });
        is_carried && !used.contains(&id) && c.steps[through].rule != Rule::Anywhere
    };
    let extends = |&(id, shape): &(usize, &Shape)| {
        let is_along =
            |(_, given): &(String, Shape)| c.case.gap(given, &c.case.whole(shape)) <= c.case.slack;
        matches!(c.steps[id].rule, Rule::Line(..)) && c.case.givens.iter().any(is_along)
    };
    Ok(c.curves().filter(|curve| only_measures(curve) || extends(curve)).count())
}

/// The givens and the strokes, each as far as it was drawn.
struct Paper<'a> {
    case: &'a Case,
    shapes: Vec<Shape>,
}

impl<'a> Paper<'a> {
    fn of(case: &'a Case, workspace: &Workspace) -> Self {
        let mut shapes = Vec::new();
        for shape in case.givens.iter().map(|(_, shape)| shape).chain(workspace.drawn_shapes()) {
            shapes.extend(if shape.is_point() { vec![shape.clone()] } else { shape.pieces() });
        }
        Self { case, shapes }
    }

    fn at(&self, p: Point) -> impl Iterator<Item = &Shape> {
        self.shapes.iter().filter(move |shape| shape.distance_to(p) <= self.case.crossing_slack())
    }

    fn is_along(&self, stroke: &Shape, curve: &Shape) -> bool {
        self.case.gap(stroke, &self.case.whole(curve)) <= self.case.crossing_slack()
    }

    fn shows(&self, goal: &Shape) -> bool {
        let places: Vec<Point> = match *goal {
            Shape::Point(p) => {
                let is_crossed = |a: &Shape| self.at(p).any(|b| !self.is_along(b, a));
                return self.at(p).any(|shape| shape.is_point() || is_crossed(shape));
            }
            Shape::Polygon(_) => return goal.pieces().iter().all(|side| self.shows(side)),
            Shape::Ray(a, b) => vec![a, a + (b - a).unit() * LEAST_ARM * self.case.size],
            // An endless line must at least reach the given points and lines that it meets.
            Shape::Line(..) => {
                let givens = self.case.givens.iter().filter(|(_, given)| given.circle().is_none());
                let meetings = givens.flat_map(|(_, given)| match *given {
                    Shape::Point(p) if goal.distance_to(p) <= self.case.slack => vec![p],
                    Shape::Point(_) => Vec::new(),
                    _ => intersect(goal, given),
                });
                // Rounding can make parallels meet, far away.
                meetings.filter(|p| p.distance(self.case.centre) <= self.case.size).collect()
            }
            Shape::Segment(..) | Shape::Circle { .. } | Shape::Arc { .. } => {
                let share = |i| f64::from(i) / f64::from(SAMPLES);
                let samples =
                    |curve: Curve| (0..=SAMPLES).map(move |i| curve.at(curve.span()[1] * share(i)));
                goal.curves().flat_map(samples).collect()
            }
        };
        places.into_iter().all(|p| self.at(p).any(|stroke| self.is_along(stroke, goal)))
    }
}
