//! The one shape that tiny-skia does not trace: a lone straight line.
//!
//! Its coverage comes from each pixel's distance to it. Filling its outline instead makes a large
//! graph three to four times slower, which misses the benchmark's target.

use std::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::canvas::middles;
use crate::support::Point;

/// A line that rises less than this share of its length counts as horizontal.
const LEAST_RISE: f32 = 1e-4;

/// A straight piece of line with round ends.
#[derive(Clone, Copy)]
pub struct Segment {
    start: [f32; 2],
    end: [f32; 2],
    /// Of length one, and never upwards.
    way: [f32; 2],
    length: f32,
    /// The distance at which coverage ends.
    reach: f32,
    /// A line thinner than a pixel never covers one.
    most: f32,
    /// How far its middle moves from row to row, and how far it spreads to each side of that.
    slope: f32,
    spread: f32,
}

impl Segment {
    #[inline(always)]
    pub fn new(a: Point, b: Point, width: f64) -> Self {
        let (a, b) = ([a.x as f32, a.y as f32], [b.x as f32, b.y as f32]);
        let (start, end) = if a[1] <= b[1] { (a, b) } else { (b, a) };
        let (dx, dy) = (end[0] - start[0], end[1] - start[1]);
        let (length, reach) = ((dx * dx + dy * dy).sqrt(), width as f32 / 2.0 + 0.5);
        let way = if length > 0.0 { [dx / length, dy / length] } else { [1.0, 0.0] };
        let (slope, spread) =
            if way[1] > LEAST_RISE { (dx / dy, reach / way[1]) } else { (0.0, f32::INFINITY) };
        Self { start, end, way, length, reach, most: width.min(1.0) as f32, slope, spread }
    }

    #[inline(always)]
    pub fn rows(&self, within: &Range<i32>) -> Range<i32> {
        ((self.start[1] - self.reach + 0.5) as i32).max(within.start)
            ..((self.end[1] + self.reach + 0.5) as i32).min(within.end)
    }

    #[inline(always)]
    pub fn cols(&self, row: i32, width: i32) -> Range<i32> {
        let middle = self.start[0] + (row as f32 + 0.5 - self.start[1]) * self.slope;
        let left = (middle - self.spread).max(self.start[0].min(self.end[0]) - self.reach);
        let right = (middle + self.spread).min(self.start[0].max(self.end[0]) + self.reach);
        ((left + 0.5) as i32).max(0)..((right + 0.5) as i32).min(width)
    }

    #[inline(always)]
    pub fn cover<S: Simd>(&self, simd: S, col: i32, row: i32) -> f32x8<S> {
        let (x, y) = (middles(simd, col) - self.start[0], row as f32 + 0.5 - self.start[1]);
        let (along, across) =
            (x * self.way[0] + y * self.way[1], x * self.way[1] - y * self.way[0]);
        let beyond = along - along.max(0.0).min(self.length);
        (-(across * across + beyond * beyond).sqrt() + self.reach).min(self.most).max(0.0)
    }
}
