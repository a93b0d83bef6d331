//! Working backwards from the goal: how many moves it still needs, and which moves can lead to it.

use fearless_simd::{Level, Simd, dispatch, f32x8, prelude::*};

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
        let is_drawn =
            |curve: Curve| board.strokes.iter().any(|drawn| drawn.is_whole() && drawn.curve.coincides(curve));
        self.curves.clear();
        self.curves.extend(aim.curves.iter().filter(|&&curve| !is_drawn(curve)));
        self.points.clear();
        self.crossings = 0;
        for &p in aim.points.iter().filter(|&&p| !board.has(p)) {
            let drawn = board.strokes.iter().filter(|stroke| stroke.spans(p)).map(|stroke| stroke.curve);
            let mut through = drawn.chain(self.curves.iter().copied()).filter(|curve| curve.passes(p));
            let lacks = through.next().map_or(2, |first| usize::from(through.all(|other| other.coincides(first))));
            if lacks > 0 {
                self.points.insert(if lacks > self.crossings { 0 } else { self.points.len() }, p);
                self.crossings = self.crossings.max(lacks);
            }
        }
    }

    pub fn moves(&self) -> usize {
        self.curves.len() + self.crossings
    }

    /// The points that would help to draw a needed curve, if one more curve passed through them.
    pub fn footholds(&self, board: &Board, footholds: &mut Vec<Point>) {
        footholds.clear();
        for &curve in &self.curves {
            if matches!(curve, Curve::Circle { centre, .. } if !board.has(centre)) {
                continue;
            }
            for stroke in &board.strokes {
                let (points, count) = curve.crossings(stroke.curve);
                footholds.extend(points[..count].iter().filter(|&&p| in_reach(stroke, p) && !board.has(p)));
            }
        }
    }
}

const LANES: usize = 8;

/// Looks one move ahead: would a curve's crossings allow a line or a circle through the target?
///
/// Nearly all of a search's time goes here. Single precision is enough, since a yes is then tried in full.
#[derive(Default)]
pub struct Lookout {
    target: Point,
    known: usize,
    /// The points, as seen from the target, and then NaN.
    xs: Vec<f32>,
    ys: Vec<f32>,
}

impl Lookout {
    pub fn watch(&mut self, target: Point, board: &Board) {
        (self.target, self.known) = (target, board.points.len());
        let room = (self.known + 2 * board.strokes.len()).next_multiple_of(LANES);
        let seen = || board.points.iter().map(|&p| p - target).chain(std::iter::repeat(Point::ZERO * f64::NAN));
        self.xs.clear();
        self.xs.extend(seen().take(room).map(|p| p.x as f32));
        self.ys.clear();
        self.ys.extend(seen().take(room).map(|p| p.y as f32));
    }

    pub fn sights(&mut self, level: Level, curve: Curve, board: &Board) -> bool {
        let mut end = self.known;
        let sighted = dispatch!(level, simd => self.scan(simd, curve, board, &mut end));
        self.xs[self.known..end].fill(f32::NAN);
        sighted
    }

    #[inline(always)]
    fn scan<S: Simd>(&mut self, simd: S, curve: Curve, board: &Board, end: &mut usize) -> bool {
        for stroke in &board.strokes {
            let (points, count) = curve.crossings(stroke.curve);
            for &p in points[..count].iter().filter(|&&p| in_reach(stroke, p)) {
                let (x, y) = ((p.x - self.target.x) as f32, (p.y - self.target.y) as f32);
                let (is_known, lines_up) = self.compare(simd, x, y, *end);
                if is_known {
                    continue;
                }
                if lines_up {
                    return true;
                }
                (self.xs[*end], self.ys[*end]) = (x, y);
                *end += 1;
            }
        }
        false
    }

    /// Whether a point is among the first `count`, and whether it and one of those make a curve through the target.
    #[inline(always)]
    fn compare<S: Simd>(&self, simd: S, x: f32, y: f32, count: usize) -> (bool, bool) {
        let all = |value: f32| f32x8::splat(simd, value);
        let (square, x, y) = (all(x * x + y * y), all(x), all(y));
        let mut is_known = x.simd_lt(x);
        let mut lines_up = is_known;
        for (xs, ys) in self.xs.chunks_exact(LANES).zip(self.ys.chunks_exact(LANES)).take(count.div_ceil(LANES)) {
            let (u, v) = (f32x8::from_slice(simd, xs), f32x8::from_slice(simd, ys));
            is_known |= ((u - x).abs() + (v - y).abs()).simd_lt(all(BLUR as f32));
            let (other_square, twice_dot) = (u * u + v * v, (u * x + v * y) * all(2.0));
            let slack = (square + other_square) * all(1e-6);
            let on_line = (u * y - v * x).abs().simd_lt(slack);
            let on_its_circle = (square - twice_dot).abs().simd_lt(slack);
            let on_our_circle = (other_square - twice_dot).abs().simd_lt(slack);
            lines_up |= on_line | on_its_circle | on_our_circle;
        }
        (is_known.any_true(), lines_up.any_true())
    }
}
