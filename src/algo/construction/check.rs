//! Whether a construction is right: it must reach the goal on every moved figure, wherever its
//! arbitrary points are.

use std::sync::Arc;

use super::replay::{Choices, Replay};
use super::task::{distance_to_whole, nudge, seeded};
use super::{Case, Construction, Goal, Id, Pick, Rule, Task};
use crate::algo::geometry::{ON_CURVE, Shape};
use crate::bail;
use crate::support::Watch;
use crate::support::{Point, Result};

/// How far arbitrary points move in each attempt, as shares of the figure's size. There are several
/// attempts since "any point" means any suitable one, such as a radius long enough for two circles
/// to meet.
const NUDGES: [f64; 12] = [0.08, 0.03, 0.15, 0.01, 0.05, 0.25, 0.1, 0.4, 0.003, 0.2, 0.6, 0.3];
/// What is within this share of the figure's size of the goal was meant to be it.
const NEAR_MISS: f64 = 0.04;
/// With more meetings than this, only one at a time may take its other crossing.
const MOST_PAIRED: usize = 16;
/// What is within this share was at least aimed at the goal.
const FAR_MISS: f64 = 5.0 * NEAR_MISS;
/// From the first failure on, this many figures are seen, for one in which the fault shows plainly.
const FAILURES_COMPARED: usize = 6;
/// A fault shows as plainly as the largest of these shares by which it misses the goal.
const PLAIN_MISSES: [f64; 3] = [0.08, 0.04, 0.01];
/// A step that cannot be made at all shows as plainly as a miss by this share.
const BREAK_PLAINNESS: f64 = 0.02;
/// The test of a point that may be placed by eye: a tiny move, in a direction that no line of a
/// figure is likely to have.
const PROBE_DIRECTION: Point = Point::new(0.8, 0.59);
const PROBE_SHARE: f64 = 1e-4;
/// What then moves by more than this many slacks has not merely been rounded.
const MOVED_SLACKS: f64 = 10.0;

#[derive(Debug, Clone)]
pub struct Verdict {
    pub ok: bool,
    /// Counted with the task's tools.
    pub moves: usize,
    pub par: Option<usize>,
    pub reason: String,
    /// The name of the step at fault.
    pub fault: Option<String>,
    /// What to point at on a drawing: its answer, or the strokes that the reason speaks of.
    pub shapes: Vec<Shape>,
    /// The construction on the task's own figure, or on one where it fails.
    pub example: Construction,
}

impl Case {
    /// The steps within `reach` of being a part of a goal: the curve itself, the point, or curves
    /// that cross there.
    fn makers(&self, shapes: &[&Shape], part: &Shape, reach: f64) -> Vec<Id> {
        let is_given_curve = |id: Id| id < self.givens.len() && !part.is_point();
        if let Some(id) =
            (0..shapes.len()).find(|&id| !is_given_curve(id) && self.gap(shapes[id], part) <= reach)
        {
            return vec![id];
        }
        let Shape::Point(p) = *part else { return Vec::new() };
        // In a moved figure the point may slip past a given's end, and extending that is taken as
        // read.
        let reaches = |shape: &Shape| {
            distance_to_whole(shape, p) <= reach
                && (self.is_moved || shape.distance_to(p) <= ON_CURVE * reach)
        };
        let mut through = (0..shapes.len()).filter(|&id| reaches(shapes[id]));
        let Some(first) = through.next() else { return Vec::new() };
        let whole = self.whole(shapes[first]);
        match through.find(|&id| self.gap(shapes[id], &whole) > reach) {
            Some(second) => vec![first, second],
            None => Vec::new(),
        }
    }

    fn reached(&self, shapes: &[&Shape], reach: f64) -> Option<&Goal> {
        self.goals.iter().find(|goal| self.is_reached(goal, shapes, reach))
    }

    fn is_reached(&self, goal: &Goal, shapes: &[&Shape], reach: f64) -> bool {
        goal.parts.iter().all(|part| !self.makers(shapes, part, reach).is_empty())
    }
}

impl Construction {
    fn shapes(&self) -> Vec<&Shape> {
        self.steps.iter().map(|step| &step.shape).collect()
    }

    /// The alternative of the goal that it has reached in its own figure.
    pub fn goal(&self) -> Option<&Goal> {
        self.case.reached(&self.shapes(), self.case.slack)
    }

    /// Every alternative that it has reached.
    pub(super) fn goals(&self) -> impl Iterator<Item = &Goal> {
        let (case, shapes) = (&self.case, self.shapes());
        case.goals.iter().filter(move |goal| case.is_reached(goal, &shapes, case.slack))
    }

    /// The alternative that it has reached, or else the one that it has come nearest to.
    pub fn likeliest_goal(&self) -> Option<&Goal> {
        let shapes = self.shapes();
        let misses = |goal: &&Goal| {
            let missed = |reach| {
                goal.parts
                    .iter()
                    .filter(|part| self.case.makers(&shapes, part, reach).is_empty())
                    .count()
            };
            [self.case.slack, NEAR_MISS * self.case.size, FAR_MISS * self.case.size].map(missed)
        };
        self.case.goals.iter().min_by_key(misses)
    }

    /// Marks the points of the goal that it has reached, and gives the steps that make that goal.
    pub fn mark_goal(&mut self) -> Result<Vec<Id>> {
        let parts = self.goal().map(|goal| goal.parts.clone()).unwrap_or_default();
        for part in &parts {
            if let Shape::Point(p) = *part {
                self.fixed_point(p)?;
            }
        }
        Ok(parts
            .iter()
            .flat_map(|part| self.case.makers(&self.shapes(), part, self.case.slack))
            .collect())
    }

    /// As many of the steps as can be made in another case with the same givens.
    pub(super) fn carried_to(&self, case: &Arc<Case>, watch: &Watch) -> Result<Self> {
        let replay = Replay::new(self, case);
        let swaps = if replay.is_similar {
            None
        } else {
            Trial::new(self).swaps_that_work(&replay, &[], watch)?
        };
        Ok(replay.construction(Choices { nudges: &[], swaps: &swaps.unwrap_or_default() }))
    }

    /// The same steps on other givens, reaching their goal if any choice of crossings does.
    pub fn replayed(&self, case: &Arc<Case>, watch: &Watch) -> Result<Self> {
        if !case.has_givens_of(&self.case) {
            bail!(
                "{}", other_givens(&self.case, case);
                "replay it on givens with the same names and kinds"
            );
        }
        let replayed = self.carried_to(case, watch)?;
        match self.steps.get(replayed.steps.len()) {
            Some(step) => {
                bail!(
                    "on these givens {}", self.why_not(step.rule);
                    "`check` draws a figure where it breaks"
                )
            }
            None => Ok(Self { lower_bound: None, ..replayed }),
        }
    }
}

fn other_givens(own: &Case, wanted: &Case) -> String {
    format!(
        "it starts from other givens ({}, and not {})",
        own.givens_in_words(),
        wanted.givens_in_words()
    )
}

struct Trial<'a> {
    construction: &'a Construction,
    /// Which crossing "looks right" can change as a figure moves. These are the changes to try,
    /// none first.
    swaps: Vec<Vec<Id>>,
}

impl<'a> Trial<'a> {
    fn new(construction: &'a Construction) -> Self {
        let mut open = Vec::new();
        let mut mirrored = Vec::new();
        for (id, step) in construction.steps.iter().enumerate() {
            let Rule::Meet(curves, Pick::Side(_)) = step.rule else { continue };
            let [first_is_round, second_is_round] =
                curves.map(|curve| construction.steps[curve].shape.circle().is_some());
            if first_is_round || second_is_round {
                open.push(id);
            }
            if first_is_round && second_is_round {
                mirrored.push(id);
            }
        }
        let mut swaps = vec![Vec::new(), mirrored];
        swaps.extend(open.iter().map(|&id| vec![id]));
        if open.len() <= MOST_PAIRED {
            for (i, &b) in open.iter().enumerate() {
                swaps.extend(open[..i].iter().map(|&a| vec![a, b]));
            }
        }
        Self { construction, swaps }
    }

    fn works(&self, replay: &Replay, choices: Choices) -> bool {
        let shapes = replay.shapes(choices);
        replay.case.reached(&shapes.iter().collect::<Vec<_>>(), replay.case.slack).is_some()
    }

    fn swaps_that_work(
        &self,
        replay: &Replay,
        nudges: &[Point],
        watch: &Watch,
    ) -> Result<Option<Vec<Id>>> {
        watch.check()?;
        Ok(self.swaps.iter().find(|swaps| self.works(replay, Choices { nudges, swaps })).cloned())
    }

    /// A moved figure on which no attempt reaches the goal.
    fn counterexample(&self, cases: &[Arc<Case>], watch: &Watch) -> Result<Option<Construction>> {
        let steps = &self.construction.steps;
        let attempts =
            if steps.iter().any(|step| step.rule.is_arbitrary()) { 2 * NUDGES.len() } else { 1 };
        let mut random = seeded();
        let mut worst: Option<(f64, Construction)> = None;
        let mut spare = FAILURES_COMPARED;
        for case in cases.iter().rev() {
            let replay = Replay::new(self.construction, case);
            let mut first_nudges = None;
            let mut works = false;
            for &share in NUDGES.iter().cycle().take(if worst.is_some() { 1 } else { attempts }) {
                let nudges: Vec<Point> =
                    steps.iter().map(|_| nudge(&mut random) * share * case.size).collect();
                works = self.swaps_that_work(&replay, &nudges, watch)?.is_some();
                first_nudges.get_or_insert(nudges);
                if works {
                    break;
                }
            }
            if !works {
                let example = replay.construction(Choices {
                    nudges: &first_nudges.unwrap_or_default(),
                    swaps: &[],
                });
                let shapes = example.shapes();
                let misses_by = |share: &&f64| case.reached(&shapes, **share * case.size).is_none();
                let plainness = if example.steps.len() < steps.len() {
                    BREAK_PLAINNESS
                } else {
                    *PLAIN_MISSES.iter().find(misses_by).unwrap_or(&0.0)
                };
                if worst.as_ref().is_none_or(|(other, _)| plainness > *other) {
                    worst = Some((plainness, example));
                }
            }
            spare -= usize::from(worst.is_some());
            if spare == 0 {
                break;
            }
        }
        Ok(worst.map(|(_, example)| example))
    }
}

pub fn check(task: &Task, answer: &Construction, watch: &Watch) -> Result<Verdict> {
    let verdict = |ok: bool, reason: String, fault: Option<Id>, example: Construction| Verdict {
        ok,
        moves: answer.moves_with(task.tools),
        par: task.par,
        reason: match fault {
            Some(id) => format!("step {}: {reason}", answer.stages()[id].max(1)),
            None => reason,
        },
        fault: fault.map(|id| answer.steps[id].name.clone()),
        shapes: Vec::new(),
        example: Construction { text: task.text.clone(), tools: task.tools, ..example },
    };
    let case = &task.cases[0];
    if !case.has_givens_of(&answer.case) {
        return Ok(verdict(false, other_givens(&answer.case, case), None, task.start()));
    }
    let own = answer.carried_to(case, watch)?;
    let measured = answer.steps.iter().position(|step| matches!(step.rule, Rule::Measured { .. }));
    if let Some(id) = measured.filter(|_| !task.tools.marked_ruler) {
        let reason = "the task's ruler has no marks to measure a radius with";
        return Ok(verdict(false, reason.into(), Some(id), own));
    }
    let failed = match own.goal() {
        Some(_) => Trial::new(&own).counterexample(&task.cases[1..], watch)?,
        None => Some(own.clone()),
    };
    Ok(match failed {
        None => verdict(true, format!("it holds on all {} figures", task.cases.len()), None, own),
        Some(failed) => {
            let (fault, reason) = blame(answer, &own, &failed);
            verdict(false, reason, fault, failed)
        }
    })
}

/// The step at fault and the reason, from the answer on the task's own figure and on one where it
/// fails.
fn blame(answer: &Construction, own: &Construction, failed: &Construction) -> (Option<Id>, String) {
    let case = &own.case;
    let shapes = own.shapes();
    let is_exact = own.goal().is_some();
    let reach = if is_exact { case.slack } else { NEAR_MISS * case.size };
    let broken = answer
        .steps
        .get(failed.steps.len())
        .map(|step| (failed.steps.len(), answer.why_not(step.rule)));
    let Some(goal) = case.reached(&shapes, reach) else {
        if let Some((id, why)) = broken {
            return (Some(id), why);
        }
        let parts = own.likeliest_goal().map_or(&[][..], |goal| &goal.parts);
        let missing = parts.iter().find(|part| case.makers(&shapes, part, case.slack).is_empty());
        let kind = missing.map_or("whole", Shape::kind);
        return (None, format!("the {kind} of the goal has not been constructed"));
    };
    let makers = |part: &Shape| case.makers(&shapes, part, reach);
    let suspects = own.ancestry(goal.parts.iter().flat_map(makers));

    // An arbitrary point was placed by eye if moving it alone, even a little, moves what was meant
    // as the goal.
    let replay = Replay::new(own, case);
    for (id, step) in own.steps.iter().enumerate().rev() {
        if !(suspects[id] && step.rule.is_arbitrary()) {
            continue;
        }
        let mut nudges = vec![Point::ZERO; id + 1];
        nudges[id] = PROBE_DIRECTION * PROBE_SHARE * case.size;
        let nudged = replay.shapes(Choices { nudges: &nudges, swaps: &[] });
        let has_moved = |part: &Shape, maker: Id| {
            let Some(shape) = nudged.get(maker) else { return true };
            let change = miss(case, shape, part) - miss(case, shapes[maker], part);
            change.abs() > MOVED_SLACKS * case.slack
        };
        let follows = |part: &Shape| makers(part).into_iter().any(|maker| has_moved(part, maker));
        if goal.parts.iter().any(follows) {
            let name = &step.name;
            return (
                Some(id),
                format!("{name} is placed by eye: no line or circle fixes it there"),
            );
        }
    }
    if let Some((id, why)) = broken {
        return (Some(id), format!("it holds only in a special case: when the givens move, {why}"));
    }
    let parts = failed.likeliest_goal().map_or(&[][..], |goal| &goal.parts);
    let is_right = |id: Id| {
        parts
            .iter()
            .any(|part| miss(&failed.case, &failed.steps[id].shape, part) <= failed.case.slack)
    };
    let drawn = || goal.parts.iter().flat_map(makers).filter(|&id| id >= case.givens.len());
    match drawn().filter(|&id| !is_right(id)).min().or(drawn().max()) {
        Some(id) if is_exact => (
            Some(id),
            format!(
                "{} meets the goal only in a special case, and misses it when the givens move",
                own.mention(id)
            ),
        ),
        Some(id) => (Some(id), format!("{} is near the goal, but not on it", own.mention(id))),
        None => (None, "the goal has not been constructed".into()),
    }
}

/// How far a step is from being a part of the goal, or from passing through it.
fn miss(case: &Case, shape: &Shape, part: &Shape) -> f64 {
    let gap = case.gap(shape, part);
    if let Shape::Point(p) = *part { gap.min(distance_to_whole(shape, p)) } else { gap }
}
