//! A task in the search's terms, and the search's moves as a construction.

use std::sync::Arc;

use super::search::{Aim, Board, Curve, Kit, Move, Stroke};
use super::task::{nudge, seeded};
use super::{Case, Construction, Goal, Id, Rule, Task};
use crate::algo::geometry::Shape;
use crate::support::{Point, Result};

/// An arbitrary point is put about this far from everything else, as a share of the figure's size.
const ELBOW_ROOM: f64 = 0.33;
/// Stands in for the endless room on an empty page.
const MOST_ROOM: f64 = 9.0;
/// Of places with equal room, this prefers the one nearer to the middle.
const OFF_CENTRE_COST: f64 = 0.05;
/// An arbitrary point is the best of this many places, scattered over about the figure.
const CANDIDATES: usize = 40;
const SCATTER: f64 = 0.4;

/// A slightly moved figure of a task, so that nothing lines up by accident, scaled to one unit.
pub struct Start<'a> {
    task: &'a Task,
    case: &'a Arc<Case>,
}

impl<'a> Start<'a> {
    pub fn new(task: &'a Task) -> Self {
        Self { task, case: &task.cases[1] }
    }

    fn scaled(&self, p: Point) -> Point {
        (p - self.case.centre) / self.case.size
    }

    fn unscaled(&self, p: Point) -> Point {
        p * self.case.size + self.case.centre
    }

    fn stroke(&self, shape: &Shape) -> Option<Stroke> {
        let at = |p| self.scaled(p);
        Some(match *shape {
            Shape::Segment(a, b) => Stroke::segment(at(a), at(b)),
            Shape::Ray(a, b) => Stroke::ray(at(a), at(b)),
            Shape::Line(a, b) => Stroke::whole(Curve::line(at(a), at(b))),
            Shape::Circle { centre, radius } => {
                Stroke::whole(Curve::Circle { centre: at(centre), radius: radius / self.case.size })
            }
            Shape::Arc { centre, sweep, .. } => {
                let arc = shape.curves().next()?;
                Stroke::arc(at(centre), at(arc.at(sweep / 2.0)), at(arc.at(0.0)))
            }
            Shape::Point(_) | Shape::Polygon(_) => return None,
        })
    }

    /// The givens with no arbitrary point, then with each way to add one, and so on up to
    /// `arbitrary` of them.
    pub fn boards(&self, arbitrary: Option<usize>) -> Vec<Vec<Board>> {
        let mut board = Board::default();
        for (_, shape) in &self.case.givens {
            match self.stroke(shape) {
                Some(stroke) => board.draw(stroke),
                None => board.add_point(self.scaled(shape.centre())),
            }
        }
        let arbitrary = arbitrary.unwrap_or(if board.points.len() < 2 { 2 } else { 1 });
        let curves =
            || self.case.givens.iter().map(|(_, shape)| shape).filter(|shape| !shape.is_point());
        let hosts: Vec<Option<&Shape>> = curves().map(Some).chain([None]).collect();
        let mut random = seeded();
        let mut boards = vec![vec![board.clone()]];
        // Each with the host of its last point. Hosts never go back, so no set comes twice.
        let mut newest = vec![(0, board)];
        for _ in 0..arbitrary {
            for (first, board) in std::mem::take(&mut newest) {
                for host in first..hosts.len() {
                    newest.push((host, board.clone()));
                }
            }
            for (host, board) in &mut newest {
                let awkwardness = |p: Point| {
                    let others = curves().filter(|&curve| Some(curve) != hosts[*host]);
                    let gaps =
                        others.map(|curve| curve.distance_to(self.unscaled(p)) / self.case.size);
                    let room = gaps
                        .chain(board.points.iter().map(|q| q.distance(p)))
                        .fold(f64::INFINITY, f64::min);
                    (room.min(MOST_ROOM) - ELBOW_ROOM).abs() + OFF_CENTRE_COST * p.length()
                };
                let mut places = Vec::with_capacity(CANDIDATES);
                for _ in 0..CANDIDATES {
                    let p = (nudge(&mut random) + nudge(&mut random)) * SCATTER;
                    places.push(match hosts[*host] {
                        Some(curve) => self.scaled(curve.nearest(self.unscaled(p))),
                        None => p,
                    });
                }
                let best =
                    places.into_iter().min_by(|&p, &q| awkwardness(p).total_cmp(&awkwardness(q)));
                board.add_point(best.unwrap_or_default());
            }
            boards.push(newest.iter().map(|(_, board)| board.clone()).collect());
        }
        boards
    }

    pub fn aims(&self) -> Vec<Aim> {
        let aim = |goal: &Goal| Aim {
            curves: goal.parts.iter().filter_map(|part| Some(self.stroke(part)?.curve)).collect(),
            points: goal
                .parts
                .iter()
                .filter(|part| part.straight().is_none())
                .map(|part| self.scaled(part.centre()))
                .collect(),
        };
        self.case.goals.iter().map(aim).collect()
    }

    pub fn kit(&self, larger_steps: bool) -> Kit {
        let lengths = self.marked_lengths().iter().map(|length| length / self.case.size).collect();
        Kit { compass: larger_steps || self.task.tools.rigid_compass, larger_steps, lengths }
    }

    /// What a marked ruler is good for: the goal's lengths that stay the same when the givens move.
    fn marked_lengths(&self) -> Vec<f64> {
        let lengths = |case: &Case| {
            let parts = || {
                case.goals
                    .iter()
                    .flat_map(|goal| &goal.parts)
                    .filter(|part| part.straight().is_none())
            };
            let givens =
                case.givens.iter().map(|(_, shape)| shape).filter(|shape| shape.is_point());
            let places: Vec<Point> = parts().chain(givens).map(Shape::centre).collect();
            let gaps = parts().flat_map(|part| places.iter().map(|p| p.distance(part.centre())));
            gaps.chain(parts().filter_map(|part| Some(part.circle()?.1))).collect::<Vec<f64>>()
        };
        if !self.task.tools.marked_ruler {
            return Vec::new();
        }
        let slack = self.case.slack;
        let pairs = lengths(&self.task.cases[0]).into_iter().zip(lengths(self.case));
        let mut fixed: Vec<f64> =
            pairs.filter(|&(a, b)| a > slack && (a - b).abs() <= slack).map(|(a, _)| a).collect();
        fixed.sort_by(f64::total_cmp);
        fixed.dedup_by(|a, b| (*a - *b).abs() <= slack);
        fixed
    }

    /// The moves as steps, in this figure, with nothing that the goal does not rest on.
    pub fn construction(&self, board: &Board, moves: &[Move<u16>]) -> Result<Construction> {
        let mut c = Construction::new(self.task.text.clone(), self.task.tools, self.case.clone());
        let mut strokes: Vec<Id> = c.curves().map(|(id, _)| id).collect();
        for &numbered in moves {
            let stroke = |number: u16| strokes[usize::from(number)];
            let drawn = match board.spell_out(numbered, |p| self.unscaled(p)) {
                Move::Line(p, q) => {
                    let rule = Rule::Line(c.locate(p)?, c.locate(q)?);
                    c.draw_once(rule)
                }
                Move::Circle { centre, through } => {
                    let rule =
                        Rule::Circle { centre: c.locate(centre)?, through: c.locate(through)? };
                    c.draw_once(rule)
                }
                Move::Measured { centre, length } => {
                    let rule = Rule::Measured {
                        centre: c.locate(centre)?,
                        radius: self.marked_lengths()[usize::from(length)],
                    };
                    c.draw_once(rule)
                }
                Move::Compass { centre, from, to } => {
                    let (centre, from, to) = (c.locate(centre)?, c.locate(from)?, c.locate(to)?);
                    c.compass(centre, from, to)
                }
                Move::Bisector(p, q) => {
                    let (p, q) = (c.locate(p)?, c.locate(q)?);
                    c.perpendicular_bisector(p, q)
                }
                Move::Perpendicular { line, through } => {
                    let through = c.locate(through)?;
                    c.perpendicular(stroke(line), through)
                }
                Move::Parallel { line, through } => {
                    let through = c.locate(through)?;
                    c.parallel(stroke(line), through)
                }
                Move::AngleBisector { lines, reversed } => {
                    let [first, second] = lines.map(|line| {
                        board.strokes[usize::from(line)].curve.normal().unwrap_or_default().left()
                    });
                    bisect_lines(
                        &mut c,
                        lines.map(stroke),
                        [first, if reversed { -second } else { second }],
                    )
                }
            };
            strokes.push(drawn?);
        }
        let goal = c.mark_goal()?;
        c.keep_only(goal);
        Ok(c)
    }
}

/// Bisects the angle between two lines' `headings`, starting from whichever has the point nearer to
/// the vertex.
fn bisect_lines(c: &mut Construction, lines: [Id; 2], headings: [Point; 2]) -> Result<Id> {
    let place = c.crossings(lines).first().copied().unwrap_or_default();
    let vertex = c.locate(place)?;
    let starts = [c.point_along(lines[0], &[place])?, c.point_along(lines[1], &[place])?];
    let near = usize::from(c.at(starts[1]).distance(place) < c.at(starts[0]).distance(place));
    let sign = (c.at(starts[near]) - place).dot(headings[near]).signum();
    c.bisect(vertex, starts[near], lines[1 - near], headings[1 - near] * sign)
}
