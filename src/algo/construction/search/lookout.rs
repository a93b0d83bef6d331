//! Looks one move ahead, which is where nearly all of a search's time goes.
//!
//! Single precision and a loose tolerance are enough, since a yes is then tried in full.

use fearless_simd::{Simd, f32x8, prelude::*};

use super::aim::Need;
use super::board::{BLUR, Board, in_reach};
use super::curve::Curve;
use crate::support::Point;

const LANES: usize = 8;
/// The share of a sum of squares that rounding in single precision can spoil.
const ROUNDING: f64 = 2e-6;

/// Points, eight to a block. The unused places hold NaN.
#[derive(Default)]
struct Cloud {
    blocks: Vec<[[f32; LANES]; 2]>,
    count: usize,
}

impl Cloud {
    #[inline(always)]
    fn push(&mut self, p: Point) {
        if self.count == self.blocks.len() * LANES {
            self.blocks.push([[f32::NAN; LANES]; 2]);
        }
        let [xs, ys] = &mut self.blocks[self.count / LANES];
        xs[self.count % LANES] = p.x as f32;
        ys[self.count % LANES] = p.y as f32;
        self.count += 1;
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.blocks.clear();
        self.count = 0;
    }

    /// With everything seen from `origin`: whether `p` is one of the points; and whether the
    /// origin, `p` and another of them are in line, or two are on a circle about the third. That
    /// centre is `p`, or else the origin if `about_origin` and the cloud's point if not.
    #[inline(always)]
    fn compare<S: Simd>(
        &self,
        simd: S,
        origin: Point,
        p: Point,
        about_origin: bool,
    ) -> (bool, bool) {
        let (x, y) = (splat(simd, p.x), splat(simd, p.y));
        let square = splat(simd, p.x * p.x + p.y * p.y);
        // False in every lane.
        let mut is_known = x.simd_lt(x);
        let mut lines_up = is_known;
        for [xs, ys] in &self.blocks {
            let u = f32x8::from_slice(simd, xs) - splat(simd, origin.x);
            let v = f32x8::from_slice(simd, ys) - splat(simd, origin.y);
            let is_same = ((u - x).abs() + (v - y).abs()).simd_lt(splat(simd, BLUR));
            is_known |= is_same;
            let other_square = u * u + v * v;
            let dot = u * x + v * y;
            let least_size = splat(simd, if about_origin { 1.0 } else { 0.0 });
            let slack = (square + other_square + least_size) * splat(simd, ROUNDING);
            let on_line = (u * y - v * x).abs().simd_lt(slack);
            let about_p = (other_square - dot - dot).abs().simd_lt(slack);
            let square_if_on_circle = if about_origin { other_square } else { dot + dot };
            let about_other = (square - square_if_on_circle).abs().simd_lt(slack);
            lines_up |= (on_line | about_p | about_other) & !is_same;
        }
        (is_known.any_true(), lines_up.any_true())
    }
}

#[inline(always)]
fn splat<S: Simd>(simd: S, value: f64) -> f32x8<S> {
    f32x8::splat(simd, value as f32)
}

/// Tells whether a needed move could follow a curve.
#[derive(Default)]
pub struct Lookout {
    footholds: Cloud,
    /// The point that most needs a curve through it, and the board's points as seen from there.
    target: Option<Point>,
    seen: Cloud,
    /// Room for one curve's crossings, and for those that are new.
    crossings: Vec<Point>,
    new: Cloud,
}

impl Lookout {
    pub fn watch(&mut self, need: &Need, board: &Board) {
        self.footholds.clear();
        need.footholds(board, |p| self.footholds.push(p));
        self.seen.clear();
        self.crossings.resize(2 * board.strokes.len(), Point::ZERO);
        self.target = need.points.first().copied();
        if let Some(target) = self.target {
            for &p in &board.points {
                self.seen.push(p - target);
            }
        }
    }

    /// Whether the line through two points, or a circle about one through the other, has a
    /// foothold.
    #[inline(always)]
    pub fn pair_has_foothold<S: Simd>(&self, simd: S, p: Point, q: Point) -> bool {
        self.footholds.compare(simd, q, Point::new(p.x - q.x, p.y - q.y), true).1
    }

    #[inline(always)]
    pub fn sights<S: Simd>(&mut self, simd: S, curve: Curve, board: &Board) -> bool {
        if self.has_foothold(simd, curve) {
            return true;
        }
        let Some(target) = self.target else { return false };
        self.leads_through(simd, target, curve, board)
    }

    #[inline(always)]
    pub fn has_foothold<S: Simd>(&self, simd: S, curve: Curve) -> bool {
        for [xs, ys] in &self.footholds.blocks {
            let (x, y) = (f32x8::from_slice(simd, xs), f32x8::from_slice(simd, ys));
            let (miss, scale) = match curve {
                Curve::Line { normal, offset } => (
                    x * splat(simd, normal.x) + y * splat(simd, normal.y) - splat(simd, offset),
                    1.0,
                ),
                Curve::Circle { centre, radius } => {
                    let (u, v) = (x - splat(simd, centre.x), y - splat(simd, centre.y));
                    (u * u + v * v - splat(simd, radius * radius), 2.0 * radius)
                }
            };
            if miss.abs().simd_lt(splat(simd, BLUR * scale)).any_true() {
                return true;
            }
        }
        false
    }

    /// Whether a curve's crossings would allow a line or a circle through the target.
    #[inline(always)]
    fn leads_through<S: Simd>(
        &mut self,
        simd: S,
        target: Point,
        curve: Curve,
        board: &Board,
    ) -> bool {
        // Three short loops with no hard branch in them run well ahead of one that does it all.
        let crossings = &mut self.crossings[..];
        let mut count = 0;
        for stroke in &board.strokes {
            let (points, found) = curve.crossings(stroke.curve);
            for (i, p) in points.into_iter().enumerate() {
                crossings[count] = p - target;
                count += usize::from((i < found) & in_reach(stroke, p));
            }
        }
        let mut sighted = false;
        let mut new = 0;
        for i in 0..count {
            let (is_known, lines_up) = self.seen.compare(simd, Point::ZERO, crossings[i], false);
            crossings[new] = crossings[i];
            sighted |= lines_up & !is_known;
            new += usize::from(!is_known);
        }
        self.new.clear();
        for &p in &crossings[..new] {
            self.new.push(p);
        }
        for &p in crossings[..new].iter().skip(1) {
            sighted |= self.new.compare(simd, Point::ZERO, p, false).1;
        }
        sighted
    }
}
