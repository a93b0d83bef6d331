//! Working backwards from the goal: how many moves it still needs.

use super::board::{BLUR, Board, in_reach};
use super::curve::Curve;
use crate::support::Point;

/// What is left to draw.
#[derive(Debug, Clone, Default)]
pub struct Aim {
    pub curves: Vec<Curve>,
    /// These include the centres of the circles.
    pub points: Vec<Point>,
}

/// The moves that an aim needs at the least.
#[derive(Default)]
pub struct Need {
    /// One move each.
    pub curves: Vec<Curve>,
    /// The points that those curves alone cannot fix, the one that lacks most first.
    pub points: Vec<Point>,
    /// How many more curves must pass through the first of them.
    crossings: usize,
}

impl Need {
    pub fn assess(&mut self, aim: &Aim, board: &Board) {
        let is_drawn = |curve: Curve| {
            board.strokes.iter().any(|drawn| drawn.is_whole() && drawn.curve.coincides(curve))
        };
        self.curves.clear();
        self.curves.extend(aim.curves.iter().filter(|&&curve| !is_drawn(curve)));
        self.points.clear();
        self.crossings = 0;
        for &p in aim.points.iter().filter(|&&p| !board.has(p)) {
            let drawn =
                board.strokes.iter().filter(|stroke| stroke.spans(p)).map(|stroke| stroke.curve);
            let mut through =
                drawn.chain(self.curves.iter().copied()).filter(|curve| curve.passes(p));
            let lacks = match through.next() {
                None => 2,
                Some(first) => usize::from(through.all(|other| other.coincides(first))),
            };
            if lacks > self.crossings {
                self.points.insert(0, p);
                self.crossings = lacks;
            } else if lacks > 0 {
                self.points.push(p);
            }
        }
    }

    pub fn moves(&self) -> usize {
        self.curves.len() + self.crossings
    }

    /// Whether one of some new points might let a needed curve be drawn.
    pub fn is_helped_by(&self, points: &[Point]) -> bool {
        let is_centre = |curve: Curve, p: Point| match curve {
            Curve::Circle { centre, .. } => centre.distance(p) < BLUR,
            Curve::Line { .. } => false,
        };
        self.curves
            .iter()
            .any(|&curve| points.iter().any(|&p| curve.passes(p) || is_centre(curve, p)))
    }

    /// The points that would help to draw a needed curve, if one more curve passed through them.
    pub fn footholds(&self, board: &Board, mut each: impl FnMut(Point)) {
        for &curve in &self.curves {
            if matches!(curve, Curve::Circle { centre, .. } if !board.has(centre)) {
                continue;
            }
            for stroke in &board.strokes {
                let (points, count) = curve.crossings(stroke.curve);
                for &p in &points[..count] {
                    if in_reach(stroke, p) && !board.has(p) {
                        each(p);
                    }
                }
            }
        }
    }
}
