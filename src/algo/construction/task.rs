//! A task is its figure, and that figure again with its free points moved in many ways.

use std::sync::Arc;

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::{Construction, unused_name};
use crate::algo::geometry::{Labelled, Motion, Shape, tolerance};
use crate::bail;
use crate::support::Watch;
use crate::support::{Error, Point, Rect, Result};

const MOVED_CASES: usize = 48;
/// A task that is undefined in nearly every moved figure cannot be checked.
const FEWEST_CASES: usize = 8;
const MOST_SHAPES: usize = 200;
/// Some moved figures are undefined, so more are tried than are wanted.
const MOST_TRIES: usize = 4 * MOVED_CASES;
/// A free point moves by at most this share of the figure's size, and of its distance from any
/// other, so that no two meet.
const ROOM_OF_SIZE: f64 = 0.25;
const ROOM_OF_GAP: f64 = 0.35;
/// The share of that room which is used starts from this, and grows to all of it over these cases.
const LEAST_SHARE: f64 = 0.05;
const GROWING_CASES: f64 = 16.0;
/// Any number would do, but another would change the solutions.
const SEED: u64 = 300;
/// A shorter nudge would hardly test anything.
const SHORTEST_NUDGE: f64 = 0.3;
/// A shallow crossing magnifies the rounding of its curves, up to about this many times.
const CROSSING_MAGNIFICATION: f64 = 1e3;
/// A varied task takes one of this many least moved figures, and turns it by up to these degrees.
const GENTLE_CASES: usize = 3;
const MOST_TURN: f64 = 25.0;
/// Its multiples spread evenly, and never repeat.
const GOLDEN_SECTION: f64 = 0.618_033_988_749_895;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Tools {
    pub rigid_compass: bool,
    pub marked_ruler: bool,
}

#[derive(Debug, Clone)]
pub struct Task {
    pub name: Option<String>,
    pub text: String,
    pub par: Option<usize>,
    /// The par for a drawing by hand, if the textbook's method needs more moves than the best.
    pub school_par: Option<usize>,
    pub tools: Tools,
    /// The task's own figure first, then the moved ones, the least moved first.
    pub cases: Vec<Arc<Case>>,
}

impl Task {
    /// A construction with only the givens.
    pub fn start(&self) -> Construction {
        Construction::new(self.text.clone(), self.tools, self.cases[0].clone())
    }

    /// The same task on a figure of its own for each number: slightly moved, and turned.
    pub fn varied(&self, number: usize) -> Self {
        let base = &self.cases[1 + number % GENTLE_CASES];
        let share = ((number + 1) as f64 * GOLDEN_SECTION).fract();
        let turn = Motion::turn((2.0 * share - 1.0) * MOST_TURN, base.centre);
        let turned = |shapes: &[Shape]| shapes.iter().map(|shape| turn.shape(shape)).collect();
        let goal = |goal: &Goal| Goal { shapes: turned(&goal.shapes), parts: turned(&goal.parts) };
        let mut task = self.clone();
        task.cases[0] = Arc::new(Case {
            givens: base.givens.iter().map(|(name, at)| (name.clone(), turn.shape(at))).collect(),
            goals: base.goals.iter().map(goal).collect(),
            is_moved: false,
            ..**base
        });
        task
    }

    /// The figures that `build` makes from the free points as they are, and moved.
    pub fn cases<E: From<Error>>(
        free: &[Point],
        mut build: impl FnMut(&[Point]) -> Result<Case, E>,
        watch: &Watch,
    ) -> Result<Vec<Arc<Case>>, E> {
        let own = Arc::new(build(free)?);
        if own.goals.is_empty() {
            bail!(
                "the goal has no alternatives";
                "return a list of alternatives, each a list of shapes: [[shape]]"
            );
        }
        let room = |p: &Point| {
            let gaps = free.iter().map(|q| q.distance(*p)).filter(|&gap| gap > own.slack);
            gaps.fold(ROOM_OF_SIZE * own.size, |room, gap| room.min(ROOM_OF_GAP * gap))
        };
        let rooms: Vec<f64> = free.iter().map(room).collect();
        let mut random = seeded();
        let mut cases = vec![own.clone()];
        for _ in 0..MOST_TRIES {
            let share = (LEAST_SHARE + cases.len() as f64 / GROWING_CASES).min(1.0);
            let mut moved = Vec::with_capacity(free.len());
            for (&p, &room) in free.iter().zip(&rooms) {
                moved.push(p + nudge(&mut random) * room * share);
            }
            // Moved points may leave a task undefined, as with three lengths that make no triangle.
            match build(&moved) {
                Ok(case) if case.has_givens_of(&own) && !case.goals.is_empty() => {
                    cases.push(Arc::new(Case { is_moved: true, ..case }))
                }
                _ => watch.check()?,
            }
            if cases.len() > MOVED_CASES {
                break;
            }
        }
        if cases.len() <= FEWEST_CASES {
            bail!(
                "the task fails, or has other givens, whenever its free points move";
                "free points move independently: \
                 compute any that must stay on a line or a circle inside `given`"
            );
        }
        Ok(cases)
    }
}

/// The same numbers on every run, so that verdicts and solutions are too.
pub(super) fn seeded() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(SEED)
}

/// A vector in any direction, at most 1 long.
pub(super) fn nudge(random: &mut ChaCha8Rng) -> Point {
    Point::heading(random.random_range(0.0..360.0)) * random.random_range(SHORTEST_NUDGE..1.0)
}

/// One figure of a task.
#[derive(Debug, Clone)]
pub struct Case {
    /// The points and then the curves, by name. The ends of curves are among the points, and a
    /// polygon is its sides.
    pub givens: Vec<(String, Shape)>,
    /// Any one of these will do.
    pub goals: Vec<Goal>,
    pub centre: Point,
    pub size: f64,
    /// The distance within which two places are one.
    pub slack: f64,
    /// Whether this is not the task's own figure.
    pub is_moved: bool,
}

#[derive(Debug, Clone)]
pub struct Goal {
    pub shapes: Vec<Shape>,
    /// The points, whole lines and circles that make them, less the curves that are given.
    pub parts: Vec<Shape>,
}

impl Case {
    pub fn new(shapes: Vec<Labelled>, goals: Vec<Vec<Shape>>) -> Result<Self> {
        let pieces = |shape: &Shape| shape.curves().count().max(1);
        let given_pieces: usize = shapes.iter().map(|item| pieces(&item.shape)).sum();
        let is_too_large = |goal: &Vec<Shape>| goal.iter().map(pieces).sum::<usize>() > MOST_SHAPES;
        if given_pieces > MOST_SHAPES || goals.len() > MOST_SHAPES || goals.iter().any(is_too_large)
        {
            bail!(
                "the figure is too large";
                "the givens, and each goal, may have {MOST_SHAPES} shapes and sides"
            );
        }
        let mut bounds =
            shapes.iter().map(|item| item.shape.bounds()).reduce(Rect::union).unwrap_or_default();
        if bounds.size() == Point::ZERO {
            bounds = goals.iter().flatten().map(Shape::bounds).fold(bounds, Rect::union);
        }
        let longer_side = bounds.size().x.max(bounds.size().y);
        let size = if longer_side > 0.0 { longer_side } else { 1.0 };
        let centre = bounds.centre();
        let slack = tolerance(size, centre);
        let mut case = Self {
            givens: named_pieces(shapes, slack),
            goals: Vec::new(),
            centre,
            size,
            slack,
            is_moved: false,
        };
        for shapes in goals {
            if shapes.is_empty() {
                bail!("an alternative of the goal is empty"; "each lists the shapes to construct");
            }
            case.goals.push(Goal { parts: case.parts_of(&shapes), shapes });
        }
        Ok(case)
    }

    /// The distance within which a place is a computed crossing.
    pub(super) fn crossing_slack(&self) -> f64 {
        CROSSING_MAGNIFICATION * self.slack
    }

    /// "point A, segment AB".
    pub fn givens_in_words(&self) -> String {
        let givens: Vec<String> =
            self.givens.iter().map(|(name, shape)| format!("{} {name}", shape.kind())).collect();
        if givens.is_empty() { "none".into() } else { givens.join(", ") }
    }

    pub fn has_givens_of(&self, other: &Self) -> bool {
        let same =
            |((a, p), (b, q)): (&(String, Shape), &(String, Shape))| a == b && p.kind() == q.kind();
        self.givens.len() == other.givens.len() && self.givens.iter().zip(&other.givens).all(same)
    }

    fn parts_of(&self, shapes: &[Shape]) -> Vec<Shape> {
        let mut parts: Vec<Shape> = Vec::new();
        let is_given = |piece: &Shape| {
            self.givens.iter().any(|(_, given)| {
                self.gap(given, &self.whole(piece)) <= self.slack && given.contains(piece)
            })
        };
        for shape in shapes {
            let curves = shape
                .pieces()
                .into_iter()
                .filter(|piece| !is_given(piece))
                .map(|piece| self.whole(&piece));
            for part in curves.chain(ends(shape).into_iter().map(Shape::Point)) {
                if parts.iter().all(|other| self.gap(other, &part) > self.slack) {
                    parts.push(part);
                }
            }
        }
        parts
    }

    /// The whole line or circle that a curve is part of. A line's two points then span the figure.
    pub(super) fn whole(&self, shape: &Shape) -> Shape {
        match (shape.straight(), shape.circle()) {
            (Some((a, b)), _) => {
                let middle = Shape::Line(a, b).nearest(self.centre);
                let half = (b - a).unit() * self.size / 2.0;
                Shape::Line(middle - half, middle + half)
            }
            (_, Some((centre, radius))) => Shape::Circle { centre, radius },
            _ => shape.clone(),
        }
    }

    /// How far a shape, made whole, is from being `target`: a point, a circle, or a line made by
    /// [`Self::whole`].
    pub(super) fn gap(&self, shape: &Shape, target: &Shape) -> f64 {
        match (target, shape.straight(), shape.circle(), shape) {
            (Shape::Point(p), _, _, Shape::Point(q)) => p.distance(*q),
            (&Shape::Line(p, q), Some(_), ..) => {
                distance_to_whole(shape, p).max(distance_to_whole(shape, q))
            }
            (Shape::Circle { centre, radius }, _, Some((c, r)), _) => {
                centre.distance(c).max((radius - r).abs())
            }
            _ => f64::INFINITY,
        }
    }
}

/// The distance from a point to the whole line or circle that a curve is part of.
pub(super) fn distance_to_whole(curve: &Shape, p: Point) -> f64 {
    match (curve.straight(), curve.circle()) {
        (Some((a, b)), _) => (b - a).unit().cross(p - a).abs(),
        (_, Some((centre, radius))) => (centre.distance(p) - radius).abs(),
        _ => f64::INFINITY,
    }
}

/// The points that come with a shape. A line's are not among them, nor is a circle's centre.
fn ends(shape: &Shape) -> Vec<Point> {
    match *shape {
        Shape::Line(..) => Vec::new(),
        Shape::Ray(from, _) => vec![from],
        Shape::Point(_)
        | Shape::Segment(..)
        | Shape::Circle { .. }
        | Shape::Arc { .. }
        | Shape::Polygon(_) => shape.vertices(),
    }
}

fn named_pieces(shapes: Vec<Labelled>, slack: f64) -> Vec<(String, Shape)> {
    let mut points: Vec<(String, Shape)> = Vec::new();
    let mut curves: Vec<(String, Shape)> = Vec::new();
    let mut taken: Vec<String> = shapes.iter().filter_map(|item| item.label.clone()).collect();
    let mut claim = |wish: Option<String>, is_point: bool| {
        let name = wish.filter(|wish| !taken.contains(wish));
        let name = name.unwrap_or_else(|| {
            unused_name(is_point, |name| taken.iter().any(|other| other == name))
        });
        taken.push_mut(name).clone()
    };
    let (dots, others): (Vec<_>, Vec<_>) =
        shapes.into_iter().partition(|item| item.shape.is_point());
    for dot in dots {
        let name = dot.label.unwrap_or_else(|| claim(None, true));
        points.push((name, dot.shape));
    }
    for Labelled { shape, label } in others {
        let corners = ends(&shape);
        // A segment called AB, or a triangle called ABC, names its corners.
        let mut wishes =
            label.as_ref().and_then(|label| shape.named_corners(label)).into_iter().flatten();
        let mut names = Vec::new();
        for &p in &corners {
            let wish = wishes.next().map(|(name, _)| name.into());
            let known = points.iter().position(|(_, other)| other.distance_to(p) <= slack);
            if known.is_none() {
                points.push((claim(wish, true), Shape::Point(p)));
            }
            names.push(points[known.unwrap_or(points.len() - 1)].0.clone());
        }
        let own = label.as_ref().filter(|_| !matches!(shape, Shape::Polygon(_)));
        for (i, piece) in shape.pieces().into_iter().enumerate() {
            let by_ends =
                (names.len() > 1).then(|| format!("{}{}", names[i], names[(i + 1) % names.len()]));
            curves.push((own.cloned().unwrap_or_else(|| claim(by_ends, false)), piece));
        }
    }
    points.sort_by(|a, b| a.0.cmp(&b.0));
    curves.sort_by(|a, b| a.0.cmp(&b.0));
    points.extend(curves);
    points
}
