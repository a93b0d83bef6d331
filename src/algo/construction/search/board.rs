//! What has been drawn, every point where it crosses, and the moves that those allow.

use super::curve::{Curve, Stroke};
use crate::support::Point;

/// Crossings further from the figure than this many times its size are off the paper.
const PAPER: f64 = 12.0;
/// Points closer than this count as one.
pub const BLUR: f64 = 1e-5;

/// A move, by the points (`P`) that it uses and the numbers of the strokes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Move<P> {
    Line(P, P),
    Circle {
        centre: P,
        through: P,
    },
    Compass {
        centre: P,
        from: P,
        to: P,
    },
    /// A circle whose radius is one of [`Kit::lengths`].
    Measured {
        centre: P,
        length: u16,
    },
    Bisector(P, P),
    /// Between the two lines' directions, or between one and the other's reverse.
    AngleBisector {
        lines: [u16; 2],
        reversed: bool,
    },
    Perpendicular {
        line: u16,
        through: P,
    },
    Parallel {
        line: u16,
        through: P,
    },
}

/// The moves allowed beside the line and the collapsing circle.
#[derive(Debug, Clone, Default)]
pub struct Kit {
    pub compass: bool,
    pub larger_steps: bool,
    pub lengths: Vec<f64>,
}

impl Kit {
    /// Whether a circle can be drawn with no point on it.
    pub fn carries_lengths(&self) -> bool {
        self.compass || !self.lengths.is_empty()
    }
}

#[derive(Debug, Clone, Default)]
pub struct Board {
    pub points: Vec<Point>,
    pub strokes: Vec<Stroke>,
}

/// How much a board held at some time.
#[derive(Debug, Clone, Copy, Default)]
pub struct Mark {
    points: usize,
    strokes: usize,
}

impl Board {
    pub fn mark(&self) -> Mark {
        Mark { points: self.points.len(), strokes: self.strokes.len() }
    }

    pub fn rewind(&mut self, mark: Mark) {
        self.points.truncate(mark.points);
        self.strokes.truncate(mark.strokes);
    }

    pub fn has(&self, p: Point) -> bool {
        self.points.iter().any(|q| (p.x - q.x).abs() + (p.y - q.y).abs() < BLUR)
    }

    pub fn add_point(&mut self, p: Point) {
        if !self.has(p) {
            self.points.push(p);
        }
    }

    pub fn draw(&mut self, stroke: Stroke) {
        for i in 0..self.strokes.len() {
            let other = self.strokes[i];
            let (points, count) = stroke.curve.crossings(other.curve);
            for &p in points[..count].iter().filter(|&&p| in_reach(&other, p) && stroke.spans(p)) {
                self.add_point(p);
            }
        }
        self.strokes.push(stroke);
    }

    pub fn points_since(&self, mark: Mark) -> &[Point] {
        &self.points[mark.points..]
    }

    /// Offers each move that uses something newer than `since`, but for those of a pair of points
    /// that is not `worthy`.
    #[inline(always)]
    pub fn moves(
        &self,
        kit: &Kit,
        since: Mark,
        worthy: impl Fn(Point, Point) -> bool,
        mut offer: impl FnMut(Curve, Move<u16>),
    ) {
        let numbered = |count: usize| (0..).zip(self.points[..count].iter().copied());
        let circle = |centre, radius| Curve::Circle { centre, radius };
        for (j, q) in numbered(self.points.len()).skip(since.points) {
            for (length, &radius) in (0..).zip(&kit.lengths) {
                offer(circle(q, radius), Move::Measured { centre: j, length });
            }
            for (i, p) in numbered(j.into()) {
                if !worthy(p, q) {
                    continue;
                }
                let radius = p.distance(q);
                offer(circle(p, radius), Move::Circle { centre: i, through: j });
                offer(circle(q, radius), Move::Circle { centre: j, through: i });
                offer(Curve::line(p, q), Move::Line(i, j));
                if kit.larger_steps {
                    offer(Curve::facing(p.towards(q, 0.5), q - p), Move::Bisector(i, j));
                }
            }
            if !kit.compass {
                continue;
            }
            for (i, p) in numbered(j.into()) {
                for (h, o) in numbered(i.into()) {
                    offer(circle(q, o.distance(p)), Move::Compass { centre: j, from: h, to: i });
                    offer(circle(p, o.distance(q)), Move::Compass { centre: i, from: h, to: j });
                    offer(circle(o, p.distance(q)), Move::Compass { centre: h, from: i, to: j });
                }
            }
        }
        if kit.larger_steps {
            self.moves_from_lines(since, offer);
        }
    }

    fn moves_from_lines(&self, since: Mark, mut offer: impl FnMut(Curve, Move<u16>)) {
        let lines = || {
            (0..)
                .zip(&self.strokes)
                .filter_map(|(i, stroke)| Some((i, stroke, stroke.curve.normal()?)))
        };
        for (line, stroke, normal) in lines() {
            let is_new = usize::from(line) >= since.strokes;
            let first_point = if is_new { 0 } else { since.points };
            for (through, &p) in (0..).zip(&self.points).skip(first_point) {
                offer(Curve::facing(p, normal.left()), Move::Perpendicular { line, through });
                if !stroke.curve.passes(p) {
                    offer(Curve::facing(p, normal), Move::Parallel { line, through });
                }
            }
            if !is_new {
                continue;
            }
            for (first, other, other_normal) in lines().take_while(|&(first, ..)| first < line) {
                let ([vertex, _], count) = stroke.curve.crossings(other.curve);
                if count > 0 && stroke.spans(vertex) && in_reach(other, vertex) {
                    for (reversed, across) in
                        [(false, other_normal + normal), (true, other_normal - normal)]
                    {
                        offer(
                            Curve::facing(vertex, across),
                            Move::AngleBisector { lines: [first, line], reversed },
                        );
                    }
                }
            }
        }
    }

    /// A move with its points in place of their numbers.
    pub fn spell_out(&self, numbered: Move<u16>, place: impl Fn(Point) -> Point) -> Move<Point> {
        let at = |i: u16| place(self.points[usize::from(i)]);
        match numbered {
            Move::Line(p, q) => Move::Line(at(p), at(q)),
            Move::Circle { centre, through } => {
                Move::Circle { centre: at(centre), through: at(through) }
            }
            Move::Compass { centre, from, to } => {
                Move::Compass { centre: at(centre), from: at(from), to: at(to) }
            }
            Move::Measured { centre, length } => Move::Measured { centre: at(centre), length },
            Move::Bisector(p, q) => Move::Bisector(at(p), at(q)),
            Move::AngleBisector { lines, reversed } => Move::AngleBisector { lines, reversed },
            Move::Perpendicular { line, through } => {
                Move::Perpendicular { line, through: at(through) }
            }
            Move::Parallel { line, through } => Move::Parallel { line, through: at(through) },
        }
    }
}

/// Whether a crossing with a stroke's curve is one that can be used.
#[inline(always)]
pub fn in_reach(stroke: &Stroke, p: Point) -> bool {
    stroke.spans(p) & (p.dot(p) < PAPER * PAPER)
}
