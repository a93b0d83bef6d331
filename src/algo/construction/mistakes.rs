//! What is wrong with a drawing, in a pupil's words. It names no point that the pupil has not.

use super::replay::{Choices, Replay, evaluate};
use super::{Construction, Id, Rule};
use crate::algo::geometry::Shape;
use crate::algo::geometry::workspace::{Tool, Workspace};
use crate::support::Point;

/// Only the latest circles are compared with each other.
const MOST_COMPARED: usize = 16;
/// A finger may take one point for another that is within this share of the figure's size.
const CROWDED: f64 = 0.05;
/// Only so many such neighbours are tried in all.
const MOST_NEIGHBOURS: usize = 64;

/// The words, and the shapes that they speak of. `own` is the drawing on the task's own figure.
pub fn mistake(
    workspace: &Workspace,
    own: &Construction,
    fault: Option<&str>,
) -> (String, Vec<Shape>) {
    let shapes = |ids: &[Id]| ids.iter().map(|&id| own.steps[id].shape.clone()).collect();
    for (tool, aid) in [(Tool::Paper, "folding or tracing"), (Tool::Protractor, "the protractor")] {
        let made = workspace.drawn().filter(|drawn| drawn.tool == tool);
        let made: Vec<Shape> = made.map(|drawn| drawn.shape.clone()).collect();
        if !made.is_empty() && fault.is_some() {
            return (format!("{aid} does not count here: use compass and straightedge"), made);
        }
    }
    if let Some(pair) = unequal_arcs(own) {
        return ("these two arcs need the same opening".into(), shapes(&pair));
    }
    if let Some([stroke, point]) = fault.and_then(|_| mistaken_point(own)) {
        let words = "this stroke caught a point just beside the right one: zoom in, and redo it";
        return (words.into(), shapes(&[stroke, point]));
    }
    if let Some((words, id)) = fault.and_then(|name| faulty_step(own, own.find(name).ok()?)) {
        return (words, shapes(&[id]));
    }
    if let Some(pair) = arcs_apart(own) {
        return ("these two arcs do not cross: open the compass wider".into(), shapes(&pair));
    }
    let goal = own.likeliest_goal().and_then(|goal| goal.shapes.first());
    let wanted = match goal {
        Some(Shape::Point(_)) => "nothing crosses yet at the point",
        Some(Shape::Circle { .. } | Shape::Arc { .. }) => "you have not yet drawn the circle",
        Some(Shape::Polygon(_)) => "you have not yet drawn every side",
        _ => "you have not yet drawn the line",
    };
    (format!("{wanted} that the task asks for"), Vec::new())
}

fn drawn_circles(c: &Construction) -> Vec<Id> {
    let is_drawn =
        |&(id, shape): &(Id, &Shape)| c.steps[id].rule.is_move() && shape.circle().is_some();
    let mut circles: Vec<Id> = c.curves().filter(is_drawn).map(|(id, _)| id).collect();
    circles.split_off(circles.len().saturating_sub(MOST_COMPARED))
}

fn have_same_opening(c: &Construction, pair: [Id; 2]) -> bool {
    let [a, b] = pair.map(|id| c.steps[id].shape.circle().unwrap_or_default().1);
    (a - b).abs() <= c.case.slack
}

/// Two arcs that would give the goal if they were equal; or else two of unlike, chosen openings,
/// with a line through their crossing.
fn unequal_arcs(c: &Construction) -> Option<[Id; 2]> {
    if c.goal().is_some() {
        return None;
    }
    let circles = drawn_circles(c);
    let mut pairs = Vec::new();
    for (i, &b) in circles.iter().enumerate().rev() {
        pairs.extend(circles[..i].iter().rev().map(|&a| [a, b]));
    }
    pairs.retain(|&pair| !have_same_opening(c, pair));
    let would_mend = |&[a, b]: &[Id; 2]| {
        let (Some([from, to]), Some(&centre)) =
            (c.steps[a].rule.opening(), c.steps[b].rule.inputs().first())
        else {
            return false;
        };
        let mut mended = c.clone();
        mended.steps[b].rule = Rule::Compass { centre, from, to };
        Replay::new(&mended, &c.case).construction(Choices::default()).goal().is_some()
    };
    let is_chosen = |id: Id| {
        c.steps[id].rule.opening().is_some_and(|[_, to]| c.steps[to].rule == Rule::Anywhere)
    };
    let is_ruled_through = |pair: [Id; 2]| {
        let is_crossing =
            |id: Id| matches!(c.steps[id].rule, Rule::Meet(curves, _) if curves == pair);
        c.steps
            .iter()
            .any(|step| matches!(step.rule, Rule::Line(p, q) if is_crossing(p) || is_crossing(q)))
    };
    let is_suspect = |pair: &[Id; 2]| {
        pair.iter().all(|&id| is_chosen(id))
            && matches!(c.steps[pair[1]].rule, Rule::Circle { .. })
            && is_ruled_through(*pair)
    };
    pairs.iter().copied().find(would_mend).or_else(|| pairs.iter().copied().find(is_suspect))
}

/// A stroke and one of its points, if a close neighbour of that point would give the goal.
fn mistaken_point(c: &Construction) -> Option<[Id; 2]> {
    if c.goal().is_some() {
        return None;
    }
    let mut places: Vec<(Id, Point)> = c.points().collect();
    let mut suspects = Vec::new();
    let strokes: Vec<Id> = c.curves().map(|(id, _)| id).take(2 * MOST_COMPARED).collect();
    for (i, &stroke) in strokes.iter().enumerate() {
        let inputs = c.steps[stroke].rule.inputs();
        for &point in inputs.iter().filter(|&&point| !c.steps[point].rule.is_arbitrary()) {
            let is_beside = |&&(made, p): &&(Id, Point)| {
                let gaps = c.case.crossing_slack()..CROWDED * c.case.size;
                made < stroke && gaps.contains(&p.distance(c.at(point)))
            };
            suspects.extend(places.iter().filter(is_beside).map(|&(_, p)| ([stroke, point], p)));
        }
        for &earlier in &strokes[..i] {
            places.extend(c.crossings([earlier, stroke]).into_iter().map(|p| (stroke, p)));
        }
    }
    let gap = |&([_, point], place): &([Id; 2], Point)| place.distance(c.at(point));
    suspects.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
    let mut suspects = suspects.into_iter().take(MOST_NEIGHBOURS);
    suspects.find(|&(ids, place)| is_mended_by(c, ids, place)).map(|(ids, _)| ids)
}

/// Whether the goal is reached if one of a stroke's points is elsewhere: for that stroke alone, or
/// for all that follows it too.
fn is_mended_by(c: &Construction, [stroke, point]: [Id; 2], place: Point) -> bool {
    let moved = Shape::Point(place);
    [stroke, c.steps.len()].into_iter().any(|last_use| {
        let mut mended = c.clone();
        for id in (stroke..c.steps.len()).filter(|&id| !c.steps[id].rule.is_arbitrary()) {
            let shape_of = |input: Id| {
                if input == point && id <= last_use { &moved } else { &mended.steps[input].shape }
            };
            mended.steps[id].shape = match c.steps[id].shape.circle() {
                // A compass that is stuck in elsewhere keeps its opening.
                Some((centre, radius)) if id == last_use && centre == c.at(point) => {
                    Shape::Circle { centre: place, radius }
                }
                _ => match evaluate(c.steps[id].rule, shape_of, c.case.slack) {
                    Some(shape) => shape,
                    None => return false,
                },
            };
        }
        mended.goal().is_some()
    })
}

/// The last two strokes, if they are equal arcs about the ends of a given line or on it, and miss.
fn arcs_apart(c: &Construction) -> Option<[Id; 2]> {
    let &[.., a, b] = &drawn_circles(c)[..] else { return None };
    let centres = [a, b].map(|id| c.steps[id].shape.centre());
    let givens = 0..c.case.givens.len();
    let are_joined = givens.len() == 2
        || givens.into_iter().any(|given| centres.iter().all(|&p| c.reaches(given, p)));
    let is_last = c.steps.iter().rposition(|step| step.rule.is_move()) == Some(b);
    (are_joined && is_last && have_same_opening(c, [a, b]) && c.crossings([a, b]).is_empty())
        .then_some([a, b])
}

/// Words for the step that the checker blames, and the step that shows it on the paper.
fn faulty_step(c: &Construction, id: Id) -> Option<(String, Id)> {
    let step = &c.steps[id];
    if step.rule.is_arbitrary() && step.is_chosen {
        return Some((format!("{} is placed by eye: nothing crosses there", step.name), id));
    }
    if step.rule.is_arbitrary() {
        let user = c.steps.iter().position(|later| later.rule.inputs().contains(&id))?;
        let what = match c.steps[user].rule {
            Rule::Line(..) => "this line is placed by eye: it needs two points or crossings",
            Rule::Circle { through, .. } if through == id => "this opening is set by eye",
            _ => "the centre of this arc is placed by eye",
        };
        return Some((format!("{what}. Any arcs that fix it must stay on the paper"), user));
    }
    let kind = match step.shape {
        Shape::Point(_) => "point",
        Shape::Circle { .. } | Shape::Arc { .. } => "arc",
        Shape::Segment(..) | Shape::Line(..) | Shape::Ray(..) | Shape::Polygon(_) => "line",
    };
    let words = match c.goal() {
        Some(_) => format!("this {kind} fits only by luck, and would miss on another figure"),
        None => format!("this {kind} comes close to the answer, but misses it"),
    };
    Some((words, id))
}
