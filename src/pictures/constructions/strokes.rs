//! How much of each line and circle a pencil draws.

use crate::algo::construction::{Construction, Id, Rule};
use crate::algo::geometry::Shape;
use crate::support::Point;

/// How far a stroke runs past a point, as a share of the figure's size.
pub const OVERSHOOT: f64 = 0.11;
/// Arcs with fewer degrees than this between them are one swing.
const JOINED: f64 = 35.0;
/// The degrees that an arc runs past a point: enough to look curved, and too few to clutter.
const SHORTEST_REACH: f64 = 9.0;
const LONGEST_REACH: f64 = 22.0;

pub struct Strokes<'a> {
    pub construction: &'a Construction,
    pub answer: &'a [Id],
    pub whole_circles: bool,
}

impl Strokes<'_> {
    /// A step's strokes. A given's are itself, and then any extensions that its crossings need.
    pub fn of(&self, id: Id) -> Vec<Shape> {
        let c = self.construction;
        let (step, overshoot) = (&c.steps[id], OVERSHOOT * c.case.size);
        let rests_on_it = |rule: Rule| {
            matches!(rule, Rule::Meet([a, b], _) if a == id || b == id) || rule == Rule::On(id)
        };
        let mut used: Vec<Point> = c
            .points()
            .filter(|&(other, _)| rests_on_it(c.steps[other].rule))
            .map(|(_, p)| p)
            .collect();
        // An arc that carries a length from one given to another is shown crossing both.
        if let Rule::Circle { through, .. } = step.rule {
            let is_on_given = |p: Point| {
                c.case.givens.iter().any(|(_, given)| {
                    given.straight().is_some() && given.distance_to(p) <= c.case.slack
                })
            };
            let (start, centre) = (c.at(through), step.shape.centre());
            if is_on_given(start)
                && used.iter().any(|&p| {
                    is_on_given(p) && p.towards(start, 0.5).distance(centre) > c.case.slack
                })
            {
                used.push(start);
            }
        }
        match (step.rule, &step.shape) {
            (Rule::Given, shape) => {
                let gaps = used
                    .iter()
                    .map(|&p| (shape.nearest(p), p))
                    .filter(|(end, p)| end.distance(*p) > 1e3 * c.case.slack);
                let extensions = gaps
                    .filter(|_| shape.straight().is_some())
                    .map(|(end, p)| Shape::Segment(end, p));
                std::iter::once(shape.clone()).chain(extensions).collect()
            }
            (_, &Shape::Line(a, b)) => {
                let goal_points = self.answer.iter().filter_map(|&other| c.steps[other].point());
                used.extend(
                    goal_points
                        .filter(|&p| step.shape.distance_to(p) <= c.case.slack)
                        .chain([a, b]),
                );
                let along = (b - a).unit();
                let places = || used.iter().map(|&p| (p - a).dot(along));
                let (first, last) = (places().fold(0.0, f64::min), places().fold(0.0, f64::max));
                vec![Shape::Segment(
                    a + along * (first - overshoot),
                    a + along * (last + overshoot),
                )]
            }
            (_, &Shape::Circle { centre, radius })
                if !(self.whole_circles || used.is_empty() || self.answer.contains(&id)) =>
            {
                arcs(
                    centre,
                    radius,
                    &used,
                    (overshoot / radius).to_degrees().clamp(SHORTEST_REACH, LONGEST_REACH),
                )
            }
            (_, shape) => vec![shape.clone()],
        }
    }
}

/// Arcs that run `reach` degrees to either side of each of some points, of which there is at least
/// one.
fn arcs(centre: Point, radius: f64, points: &[Point], reach: f64) -> Vec<Shape> {
    let mut angles: Vec<f64> = points.iter().map(|&p| (p - centre).degrees()).collect();
    angles.sort_by(f64::total_cmp);
    let mut swings: Vec<[f64; 2]> = Vec::new();
    for angle in angles {
        match swings.last_mut() {
            Some([_, end]) if angle - reach - *end < JOINED => *end = angle + reach,
            _ => swings.push([angle - reach, angle + reach]),
        }
    }
    if let [first, .., last] = &mut swings[..]
        && first[0] + 360.0 - last[1] < JOINED
    {
        first[0] = last[0] - 360.0;
        swings.pop();
    }
    swings.into_iter().map(|[from, to]| Shape::arc(centre, radius, from, to)).collect()
}
