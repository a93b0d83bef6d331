//! Some rows of an image, into which ink is blended eight pixels at a time.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, u32x8};

use super::segment::Segment;
use super::stamp::Stamp;
use crate::figure::Rgb;
use crate::support::{Point, Rect};

pub const LANES: usize = 8;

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
    rows: Range<i32>,
    /// Each row ends in spare pixels, so that eight can be written from anywhere.
    pixels: Vec<u32>,
}

impl Canvas {
    pub fn new(width: usize, rows: Range<i32>, paper: Rgb) -> Self {
        let pixels = vec![Ink::new(paper, 1.0).packed; (width + LANES) * rows.len()];
        Self { level: Level::new(), width: width as i32, pixels, rows }
    }

    pub fn area(&self) -> Rect {
        Rect::new(
            Point::new(0.0, self.rows.start.into()),
            Point::new(self.width.into(), self.rows.end.into()),
        )
    }

    pub fn copy_to(&self, image: &mut [Rgb]) {
        let width = self.width as usize;
        let rows = image.chunks_mut(width).zip(self.pixels.chunks(width + LANES));
        dispatch!(self.level, _simd => for (to, from) in rows {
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
        dispatch!(self.level, simd => self.shade(simd, corners, ink, #[inline(always)] |_, _| {
            f32x8::splat(simd, 1.0)
        }));
    }

    pub fn stamp(&mut self, stamp: &Stamp, (x, y): (i32, i32), ink: Ink) {
        let (left, top) = (x + stamp.left, y + stamp.top);
        let corners = [(left, top), (left + stamp.width, top + stamp.height)];
        dispatch!(self.level, simd => self.shade(simd, corners, ink, #[inline(always)] |col, row| {
            let bytes = &stamp.cover[((row - top) * stamp.width + col - left) as usize..][..LANES];
            f32x8::from_fn(simd, #[inline(always)] |i| f32::from(bytes[i])) * (1.0 / 255.0)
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

    pub fn segment(&mut self, segment: Segment, ink: Ink) {
        dispatch!(self.level, simd => self.shade_segment(simd, segment, ink));
    }

    #[inline(always)]
    fn shade_segment<S: Simd>(&mut self, simd: S, segment: Segment, ink: Ink) {
        for row in segment.rows(&self.rows) {
            let Range { start: mut col, end } = segment.cols(row, self.width);
            while col < end {
                let start = self.index(col, row);
                ink.put(simd, &mut self.pixels[start..], segment.cover(simd, col, row));
                col += LANES as i32;
            }
        }
    }
}

/// The middles of eight pixels along a row.
#[inline(always)]
pub fn middles<S: Simd>(simd: S, col: i32) -> f32x8<S> {
    f32x8::from_slice(simd, &[0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]) + col as f32
}
