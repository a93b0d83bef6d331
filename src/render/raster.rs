//! The bitmap backend.

use std::convert::Infallible;

use plotters_backend::{BackendColor, BackendCoord, BackendStyle, DrawingBackend};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tiny_skia::Transform;

use super::canvas::{Canvas, Ink};
use super::segment::Segment;
use super::stamp::Stamp;
use super::{AREA, Drawn, FINE, Surface, from_fine, outline, paint, png};
use crate::bail;
use crate::figure::font::Glyph;
use crate::figure::font::built_in;
use crate::figure::{Colour, Mark, Rgb, Scene, TextMark, clip, is_square};
use crate::support::{Error, Point, Rect, Result, memory, stop};

const LONGEST_SIDE: usize = 32_000;
/// Rows that one thread paints at a time. Being fixed, it gives the same pixels with any number of
/// threads.
const BAND: usize = 96;
/// The places within a pixel at which a glyph can start, or a dot have its centre.
const SHIFTS: f64 = 4.0;
/// Filling takes quadratic time where sides cross, and cannot be interrupted. A polygon with more
/// corners than this is filled in tiles.
const MOST_CORNERS: usize = 4000;
/// A circle up to this radius is traced once, and its stamp kept.
const LARGEST_DOT: f64 = 16.0;
/// The window for a stamp that is kept, which may be wanted anywhere.
const EVERYWHERE: Rect =
    Rect { min: Point::new(f64::MIN, f64::MIN), max: Point::new(f64::MAX, f64::MAX) };

pub struct Image {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Rgb>,
}

impl Image {
    pub fn of(scene: Scene, scale: f64) -> Result<Self> {
        Self::on(scene.theme.area(Colour::PAPER), scene, scale)
    }

    pub(super) fn on(paper: Rgb, mut scene: Scene, scale: f64) -> Result<Self> {
        built_in::require_outlines()?;
        scene.place(scale, Point::ZERO);
        let [width, height] =
            [scene.size.x, scene.size.y].map(|side| (side.round() as usize).max(1));
        if width.max(height) > LONGEST_SIDE {
            bail!("the image would be {width} by {height} pixels, \
                and the most is {LONGEST_SIDE} a side";
                "give it a smaller `size` or `scale`, or save it as SVG");
        }
        memory::reserve(&format!("an image of {width} by {height} pixels"), width * height, 4)?;
        let bounds: Vec<Rect> = stop::collect(scene.marks.iter().map(reach))?;
        let mut pixels = vec![[0; 3]; width * height];
        let watch = stop::watch();
        pixels.par_chunks_mut(width * BAND).enumerate().try_for_each(|(i, pixels)| {
            let _obeying = stop::obey(watch);
            let rows = (i * BAND) as i32..(i * BAND + pixels.len() / width) as i32;
            let touches = |area: &Rect| {
                area.max.y >= f64::from(rows.start) && area.min.y <= f64::from(rows.end)
            };
            let marks = scene
                .marks
                .iter()
                .zip(&bounds)
                .filter(|(_, area)| touches(area))
                .map(|(mark, _)| mark);
            let mut canvas = Canvas::new(width, rows.clone(), paper);
            paint(
                Band {
                    canvas: &mut canvas,
                    glyphs: FxHashMap::default(),
                    dots: FxHashMap::default(),
                },
                marks,
            )?;
            canvas.copy_to(pixels);
            Ok::<(), Error>(())
        })?;
        Ok(Self { width, height, pixels })
    }

    pub fn row(&self, y: usize) -> &[Rgb] {
        &self.pixels[y * self.width..][..self.width]
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        png::of_pixels(self.width, &self.pixels)
    }
}

/// All that a mark may touch: accents rise above a line of text, and edges are snapped or smoothed.
fn reach(mark: &Mark) -> Rect {
    mark.bounds().grown(if let Mark::Text(text) = mark { text.size / 2.0 } else { 2.0 })
}

fn ink(BackendColor { rgb: (r, g, b), alpha }: BackendColor) -> Ink {
    Ink::new([r, g, b], alpha)
}

/// A font, a glyph, its size, its shifts and whether it is vertical.
type GlyphKey = (usize, u16, u32, [u8; 2], bool);

/// The inner and outer radii, and the centre's place within its pixel.
type DotKey = [u64; 4];

struct Band<'a> {
    canvas: &'a mut Canvas,
    glyphs: FxHashMap<GlyphKey, Option<Stamp>>,
    dots: FxHashMap<DotKey, Option<Stamp>>,
}

impl Band<'_> {
    /// `at` is measured along the text's line and down from it.
    fn glyph(&mut self, glyph: Glyph, at: Point, text: &TextMark, ink: Ink) {
        let [(along, shift), (down, drop)] = [at.x, at.y].map(|place| {
            let place = place + 0.5 / SHIFTS;
            (place.floor() as i32, ((place - place.floor()) * SHIFTS) as u8)
        });
        let origin = if text.vertical { (down, -along) } else { (along, down) };
        let trace = |window| {
            let outline = outline::of_glyph(glyph, text.size as f32)?;
            let shift = Point::new(shift.into(), drop.into()) / SHIFTS;
            Stamp::of_lettering(outline, shift, text.vertical, window)
        };
        let (font, size) = (std::ptr::from_ref(glyph.font).addr(), text.size * glyph.size);
        let key = (font, glyph.id.0, (size as f32).to_bits(), [shift, drop], text.vertical);
        // A glyph taller than the band is not worth keeping whole.
        let stamp = if size > BAND as f64 {
            &trace(self.canvas.area().moved(-Point::new(origin.0.into(), origin.1.into())))
        } else {
            &*self.glyphs.entry(key).or_insert_with(|| trace(EVERYWHERE))
        };
        if let Some(stamp) = stamp {
            self.canvas.stamp(stamp, origin, ink);
        }
    }

    /// Fills the part of a polygon that lies in a tile of whole pixels.
    fn fill_tile(&mut self, corners: Vec<Point>, tile: Rect, ink: Ink) {
        let Point { x: width, y: height } = tile.size();
        if corners.len() <= MOST_CORNERS || width * height <= 1.0 {
            if let Some(stamp) = Stamp::of_polygon(&corners, self.canvas.area()) {
                self.canvas.stamp(&stamp, (0, 0), ink);
            }
            return;
        }
        let (mut first, mut second) = (tile, tile);
        if height > 1.0 {
            first.max.y = tile.centre().y.floor();
            second.min.y = first.max.y;
        } else {
            first.max.x = tile.centre().x.floor();
            second.min.x = first.max.x;
        }
        for half in [first, second] {
            if !stop::is_requested() {
                self.fill_tile(clip::polygon(corners.clone(), half), half, ink);
            }
        }
    }
}

fn whole(p: Point) -> (i32, i32) {
    (p.x.round() as i32, p.y.round() as i32)
}

/// Moves horizontal and vertical lines onto whole pixels, where they are sharp. Returns their
/// width.
fn sharpen(points: &mut [Point], width: f64) -> f64 {
    if !is_square(points) {
        return width;
    }
    let pixels = width.round().max(1.0);
    let snap = |value: f64| (value - pixels / 2.0 + 0.1).round() + pixels / 2.0;
    for p in points {
        *p = Point::new(snap(p.x), snap(p.y));
    }
    if width < 1.0 { width } else { pixels }
}

impl DrawingBackend for Band<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        AREA
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, at: BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_rect(at, at, &colour, true)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        min: BackendCoord,
        max: BackendCoord,
        style: &S,
        _: bool,
    ) -> Drawn {
        let [min, max] = [min, max].map(from_fine).map(whole);
        self.canvas.block([min, (max.0.max(min.0 + 1), max.1.max(min.1 + 1))], ink(style.color()));
        Ok(())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        let mut points: Vec<Point> = path.into_iter().map(from_fine).collect();
        let width = sharpen(&mut points, f64::from(style.stroke_width()) / FINE);
        let ink = ink(style.color());
        if let [from, to] = points[..] {
            self.canvas.segment(Segment::new(from, to, width), ink);
        } else if let Some(stamp) = Stamp::of_line(&points, width, self.canvas.area()) {
            self.canvas.stamp(&stamp, (0, 0), ink);
        }
        Ok(())
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        fill: bool,
    ) -> Drawn {
        let (radius, half) =
            (f64::from(radius) / FINE, f64::from(style.stroke_width()) / FINE / 2.0);
        let (inner, outer) = if fill { (0.0, radius) } else { (radius - half, radius + half) };
        let centre = from_fine(centre);
        let (stamp, origin) = if outer > LARGEST_DOT {
            (&Stamp::of_ring(centre, inner, outer, self.canvas.area()), Point::ZERO)
        } else {
            let [x, y] = [centre.x, centre.y].map(|along| (along * SHIFTS).round() / SHIFTS);
            let pixel = Point::new(x.floor(), y.floor());
            let shift = Point::new(x, y) - pixel;
            let key = [inner, outer, shift.x, shift.y].map(f64::to_bits);
            let trace = || Stamp::of_ring(shift, inner, outer, EVERYWHERE);
            (&*self.dots.entry(key).or_insert_with(trace), pixel)
        };
        if let Some(stamp) = stamp {
            self.canvas.stamp(stamp, whole(origin), ink(style.color()));
        }
        Ok(())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        let points: Vec<Point> = corners.into_iter().map(from_fine).collect();
        self.fill_tile(points, self.canvas.area(), ink(style.color()));
        Ok(())
    }
}

impl Surface for Band<'_> {
    /// The baseline is moved onto a whole pixel, where the letters are sharp.
    fn write(&mut self, text: &TextMark, anchor: Point) {
        let mut glyphs = Vec::new();
        let before = text.set(|glyph, _| glyphs.push(glyph)) * text.align.share() * text.size;
        let start = match text.vertical {
            true => Point::new(-anchor.y - before, anchor.x.round()),
            false => Point::new(anchor.x - before, anchor.y.round()),
        };
        let ink = |own: Option<Rgb>| Ink::new(own.unwrap_or(text.paint.rgb), text.paint.opacity);
        let enlarged = Transform::from_scale(text.size as f32, text.size as f32);
        for (outline, colour) in text.formula.iter().flat_map(|formula| &formula.outlines) {
            let stamp = outline.clone().transform(enlarged).and_then(|outline| {
                Stamp::of_lettering(outline, start, text.vertical, self.canvas.area())
            });
            if let Some(stamp) = stamp {
                self.canvas.stamp(&stamp, (0, 0), ink(*colour));
            }
        }
        for glyph in glyphs.into_iter().take_while(|_| !stop::is_requested()) {
            self.glyph(glyph, start + glyph.at * text.size, text, ink(glyph.colour));
        }
    }

    /// A pixel that spans several blocks takes their mean, so that a lone mark in a large table
    /// still shows.
    fn stretch(&mut self, corners: [Point; 2], cols: usize, pixels: &[Rgb]) {
        let [min, max] = corners.map(whole);
        let blocks = |from: i32, to: i32, count: usize| -> Vec<std::ops::Range<usize>> {
            let length = (to - from).max(0) as usize;
            (0..length)
                .map(|i| i * count / length..((i + 1) * count / length).max(i * count / length + 1))
                .collect()
        };
        let (across, down) =
            (blocks(min.0, max.0, cols), blocks(min.1, max.1, pixels.len() / cols));
        self.canvas.fill_with([min, max], |col, row| {
            let (across, down) = (&across[(col - min.0) as usize], &down[(row - min.1) as usize]);
            let spanned = down.clone().flat_map(|row| &pixels[row * cols..][across.clone()]);
            match across.len() * down.len() {
                1 => pixels[down.start * cols + across.start],
                count => spanned
                    .fold([0; 3], |sum: [usize; 3], rgb| {
                        [0, 1, 2].map(|i| sum[i] + usize::from(rgb[i]))
                    })
                    .map(|sum| (sum / count) as u8),
            }
        });
    }
}
