//! Paints on some rows of an image, eight pixels at a time.
//!
//! Lines and circles take their coverage from each pixel's distance to them, which is many times
//! quicker than filling their outlines.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, u32x8};

use super::stamp::Stamp;
use crate::figure::Rgb;
use crate::support::{Point, Rect, stop};

const LANES: usize = 8;

#[derive(Clone, Copy)]
pub struct Ink {
    packed: u32,
    /// Of 256.
    opacity: f32,
}

impl Ink {
    pub fn new([r, g, b]: Rgb, opacity: f64) -> Self {
        Self { packed: u32::from_le_bytes([r, g, b, 0]), opacity: 256.0 * opacity as f32 }
    }

    /// Red and blue are far enough apart in a word to be mixed together.
    #[inline(always)]
    fn put<S: Simd>(self, simd: S, pixels: &mut [u32], cover: f32x8<S>) {
        let (pixels, share) =
            (&mut pixels[..LANES], (cover * self.opacity + 0.5).to_int::<u32x8<S>>());
        let (old, rest) = (u32x8::from_slice(simd, pixels), u32x8::splat(simd, 256) - share);
        let red_and_blue =
            ((old & 0xff00ff) * rest + share * (self.packed & 0xff00ff) + 0x800080) >> 8;
        let green = ((old & 0xff00) * rest + share * (self.packed & 0xff00) + 0x8000) >> 8;
        ((red_and_blue & 0xff00ff) | (green & 0xff00)).store_slice(pixels);
    }
}

pub struct Canvas {
    level: Level,
    width: i32,
    pub rows: Range<i32>,
    /// Each row ends in spare pixels, so that eight can be written from anywhere.
    pixels: Vec<u32>,
    /// The coverage of the path being drawn, so that its joints are not painted twice, and its
    /// columns in each row.
    cover: Vec<f32>,
    covered: Vec<Range<i32>>,
}

impl Canvas {
    pub fn new(width: usize, rows: Range<i32>, paper: Rgb) -> Self {
        let pixels = vec![Ink::new(paper, 1.0).packed; (width + LANES) * rows.len()];
        Self {
            level: Level::new(),
            width: width as i32,
            pixels,
            cover: Vec::new(),
            covered: vec![0..0; rows.len()],
            rows,
        }
    }

    pub fn area(&self) -> Rect {
        Rect::new(
            Point::new(0.0, self.rows.start.into()),
            Point::new(self.width.into(), self.rows.end.into()),
        )
    }

    pub fn copy_to(&self, image: &mut [Rgb]) {
        let width = self.width as usize;
        dispatch!(self.level, _simd => for (to, from) in image.chunks_mut(width).zip(self.pixels.chunks(width + LANES)) {
            for (rgb, &packed) in to.iter_mut().zip(from) {
                *rgb = [packed as u8, (packed >> 8) as u8, (packed >> 16) as u8];
            }
        });
    }

    #[inline(always)]
    fn index(&self, col: i32, row: i32) -> usize {
        (row - self.rows.start) as usize * (self.width as usize + LANES) + col as usize
    }

    /// The columns and the rows of a box that lie on the canvas.
    #[inline(always)]
    fn clip(
        &self,
        (left, top): (i32, i32),
        (right, bottom): (i32, i32),
    ) -> (Range<i32>, Range<i32>) {
        let cols = left.max(0)..right.min(self.width);
        let rows = if cols.is_empty() {
            0..0
        } else {
            top.max(self.rows.start)..bottom.min(self.rows.end)
        };
        (cols, rows)
    }

    /// Paints a box, where `cover` gives the coverage of the eight pixels that start at a column
    /// and a row.
    #[inline(always)]
    fn shade<S: Simd>(
        &mut self,
        simd: S,
        corners: [(i32, i32); 2],
        ink: Ink,
        cover: impl Fn(i32, i32) -> f32x8<S>,
    ) {
        let (cols, rows) = self.clip(corners[0], corners[1]);
        for row in rows {
            for col in cols.clone().step_by(LANES) {
                let is_inside = middles(simd, col).simd_lt(cols.end as f32);
                let start = self.index(col, row);
                ink.put(
                    simd,
                    &mut self.pixels[start..],
                    is_inside.select(cover(col, row), f32x8::splat(simd, 0.0)),
                );
            }
        }
    }

    pub fn block(&mut self, corners: [(i32, i32); 2], ink: Ink) {
        dispatch!(self.level, simd => self.shade(simd, corners, ink, #[inline(always)] |_, _| f32x8::splat(simd, 1.0)));
    }

    pub fn stamp(&mut self, stamp: &Stamp, (x, y): (i32, i32), ink: Ink) {
        let (left, top) = (x + stamp.left, y + stamp.top);
        let corners = [(left, top), (left + stamp.width, top + stamp.height)];
        dispatch!(self.level, simd => self.shade(simd, corners, ink, #[inline(always)] |col, row| {
            let bytes = &stamp.cover[((row - top) * stamp.width + col - left) as usize..][..LANES];
            f32x8::from_fn(simd, #[inline(always)] |i| f32::from(bytes[i])) * (1.0 / 255.0)
        }));
    }

    /// Paints what lies between two distances from a centre.
    pub fn ring(&mut self, centre: Point, inner: f64, outer: f64, ink: Ink) {
        let (x, y, inner, outer) =
            (centre.x as f32, centre.y as f32, inner as f32 - 0.5, outer as f32 + 0.5);
        let corner = |by: f32| ((x + by + 0.5) as i32, (y + by + 0.5) as i32);
        dispatch!(self.level, simd => self.shade(simd, [corner(-outer), corner(outer)], ink, #[inline(always)] |col, row| {
            let (across, down) = (middles(simd, col) - x, row as f32 + 0.5 - y);
            let distance = (across * across + down * down).sqrt();
            (-distance + outer).min(distance - inner).min(1.0).max(0.0)
        }));
    }

    /// Gives each pixel of a box its own colour.
    pub fn fill_with(&mut self, corners: [(i32, i32); 2], colour: impl Fn(i32, i32) -> Rgb) {
        let (cols, rows) = self.clip(corners[0], corners[1]);
        for row in rows {
            for col in cols.clone() {
                let i = self.index(col, row);
                self.pixels[i] = Ink::new(colour(col, row), 1.0).packed;
            }
        }
    }

    pub fn stroke(&mut self, points: &[Point], width: f64, ink: Ink) {
        dispatch!(self.level, simd => match *points {
            [a, b] => self.segment(simd, Capsule::new(a, b, width), ink),
            _ => self.path(simd, points, width, ink),
        });
    }

    #[inline(always)]
    fn segment<S: Simd>(&mut self, simd: S, capsule: Capsule, ink: Ink) {
        for row in capsule.rows(&self.rows) {
            let Range { start: mut col, end } = capsule.cols(row, self.width);
            while col < end {
                let start = self.index(col, row);
                ink.put(simd, &mut self.pixels[start..], capsule.cover(simd, col, row));
                col += LANES as i32;
            }
        }
    }

    #[inline(always)]
    fn path<S: Simd>(&mut self, simd: S, points: &[Point], width: f64, ink: Ink) {
        self.cover.resize(self.pixels.len(), 0.0);
        for &[a, b] in points.array_windows().take_while(|_| stop::requested().is_none()) {
            let capsule = Capsule::new(a, b, width);
            for row in capsule.rows(&self.rows) {
                let cols = capsule.cols(row, self.width);
                for col in cols.clone().step_by(LANES) {
                    let start = self.index(col, row);
                    let cover = &mut self.cover[start..start + LANES];
                    capsule
                        .cover(simd, col, row)
                        .max(f32x8::from_slice(simd, cover))
                        .store_slice(cover);
                }
                let span = &mut self.covered[(row - self.rows.start) as usize];
                if !cols.is_empty() {
                    *span = if span.end == 0 {
                        cols
                    } else {
                        span.start.min(cols.start)..span.end.max(cols.end)
                    };
                }
            }
        }
        for row in self.rows.clone() {
            for col in
                std::mem::take(&mut self.covered[(row - self.rows.start) as usize]).step_by(LANES)
            {
                let start = self.index(col, row);
                let cover = &mut self.cover[start..start + LANES];
                ink.put(simd, &mut self.pixels[start..], f32x8::from_slice(simd, cover));
                cover.fill(0.0);
            }
        }
    }
}

/// The middles of eight pixels along a row.
#[inline(always)]
fn middles<S: Simd>(simd: S, col: i32) -> f32x8<S> {
    f32x8::from_slice(simd, &[0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]) + col as f32
}

/// A straight piece of line with round ends.
#[derive(Clone, Copy)]
struct Capsule {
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

impl Capsule {
    #[inline(always)]
    fn new(a: Point, b: Point, width: f64) -> Self {
        let (a, b) = ([a.x as f32, a.y as f32], [b.x as f32, b.y as f32]);
        let (start, end) = if a[1] <= b[1] { (a, b) } else { (b, a) };
        let (dx, dy) = (end[0] - start[0], end[1] - start[1]);
        let (length, reach) = ((dx * dx + dy * dy).sqrt(), width as f32 / 2.0 + 0.5);
        let way = if length > 0.0 { [dx / length, dy / length] } else { [1.0, 0.0] };
        let (slope, spread) =
            if way[1] > 1e-4 { (dx / dy, reach / way[1]) } else { (0.0, f32::INFINITY) };
        Self { start, end, way, length, reach, most: width.min(1.0) as f32, slope, spread }
    }

    #[inline(always)]
    fn rows(&self, within: &Range<i32>) -> Range<i32> {
        ((self.start[1] - self.reach + 0.5) as i32).max(within.start)
            ..((self.end[1] + self.reach + 0.5) as i32).min(within.end)
    }

    #[inline(always)]
    fn cols(&self, row: i32, width: i32) -> Range<i32> {
        let middle = self.start[0] + (row as f32 + 0.5 - self.start[1]) * self.slope;
        let left = (middle - self.spread).max(self.start[0].min(self.end[0]) - self.reach);
        let right = (middle + self.spread).min(self.start[0].max(self.end[0]) + self.reach);
        ((left + 0.5) as i32).max(0)..((right + 0.5) as i32).min(width)
    }

    #[inline(always)]
    fn cover<S: Simd>(&self, simd: S, col: i32, row: i32) -> f32x8<S> {
        let (x, y) = (middles(simd, col) - self.start[0], row as f32 + 0.5 - self.start[1]);
        let (along, across) =
            (x * self.way[0] + y * self.way[1], x * self.way[1] - y * self.way[0]);
        let beyond = along - along.max(0.0).min(self.length);
        (-(across * across + beyond * beyond).sqrt() + self.reach).min(self.most).max(0.0)
    }
}
