//! Scenes as PNG, SVG, GIF and PDF. For all but PDF, plotters hands each mark to one of two
//! backends of our own, which keep fractions of a pixel.

mod animation;
mod canvas;
mod gif_frame;
mod outline;
mod page;
mod pdf;
mod png;
mod raster;
mod segment;
mod stamp;
mod svg;

use std::convert::Infallible;
use std::iter::repeat_n;

use plotters::element::{Drawable, PointCollection};
use plotters::prelude::{
    Circle, Color, IntoDrawingArea, PathElement, Polygon, RGBColor, Rectangle,
};
use plotters_backend::{BackendCoord, DrawingBackend, DrawingErrorKind};

pub use animation::gif;
pub use gif_frame::palette;
pub use page::page;
pub use pdf::Pdf;
pub use png::png;
pub use raster::Image;
pub use svg::svg;

use crate::figure::{Mark, Paint, Rgb, TextMark};
use crate::support::{Error, Point, Result, stop};

/// Plotters counts in whole numbers, so it is given this many to a pixel.
const FINE: f64 = 32.0;
/// It also pulls stray points onto its area, so that is made to start well before the page.
const BORDER: f64 = 65536.0;
const AREA: (u32, u32) = (1 << 30, 1 << 30);
/// Some viewers smooth an image whatever it asks, so small ones are enlarged to about this.
const LEAST_IMAGE_SIDE: usize = 600;

type Drawn = std::result::Result<(), DrawingErrorKind<Infallible>>;

/// A plotters backend that can also stretch an image over an area, and set text in any font.
trait Surface: DrawingBackend<ErrorType = Infallible> {
    fn stretch(&mut self, corners: [Point; 2], cols: usize, pixels: &[Rgb]);

    fn write(&mut self, text: &TextMark, anchor: Point);
}

fn to_fine(p: Point) -> BackendCoord {
    (((p.x + BORDER) * FINE + 0.5) as i32, ((p.y + BORDER) * FINE + 0.5) as i32)
}

fn from_fine((x, y): BackendCoord) -> Point {
    Point::new(f64::from(x) / FINE - BORDER, f64::from(y) / FINE - BORDER)
}

fn paint<'a>(surface: impl Surface, marks: impl Iterator<Item = &'a Mark>) -> Result<()> {
    let root = surface.into_drawing_area();
    let colour = |&Paint { rgb: [r, g, b], opacity }| RGBColor(r, g, b).mix(opacity);
    let length = |pixels: f64| ((pixels * FINE).round() as u32).max(1);
    let fine = |points: &[Point]| points.iter().copied().map(to_fine).collect::<Vec<_>>();
    for mark in marks {
        stop::check()?;
        let drawn = match mark {
            Mark::Stroke { points, width, paint } => root
                .draw(&PathElement::new(fine(points), colour(paint).stroke_width(length(*width)))),
            Mark::Fill { points, paint } => root.draw(&Polygon::new(fine(points), colour(paint))),
            Mark::Circle { centre, radius, ring, paint } => {
                let style = ring.map_or(colour(paint).filled(), |width| {
                    colour(paint).stroke_width(length(width))
                });
                root.draw(&Circle::new(to_fine(*centre), length(*radius), style))
            }
            Mark::Block { area, paint } => root
                .draw(&Rectangle::new([area.min, area.max].map(to_fine), colour(paint).filled())),
            Mark::Text(text) => root.draw(&Written { anchor: [to_fine(text.anchor())], text }),
            Mark::Pixels { area, cols, pixels } => root.draw(&Stretched {
                corners: [area.min, area.max].map(to_fine),
                cols: *cols,
                pixels,
            }),
        };
        drawn.map_err(|error| Error::new(format!("cannot draw: {error}")))?;
    }
    // A surface gives up on a long mark when it is asked to stop.
    stop::check()?;
    root.present().map_err(|error| Error::new(format!("cannot draw: {error}")))
}

/// An image's columns and pixels, with each pixel repeated if it is small.
fn enlarged(cols: usize, pixels: &[Rgb]) -> (usize, Vec<Rgb>) {
    let times =
        if cols == 1 { 1 } else { (LEAST_IMAGE_SIDE / cols.max(pixels.len() / cols)).max(1) };
    let widened = |row: &[Rgb]| {
        row.iter().flat_map(|&rgb| repeat_n(rgb, times)).collect::<Vec<_>>().repeat(times)
    };
    (cols * times, pixels.chunks(cols).flat_map(widened).collect())
}

struct Written<'a> {
    anchor: [BackendCoord; 1],
    text: &'a TextMark,
}

impl<'a> PointCollection<'a, BackendCoord> for &'a Written<'_> {
    type Point = &'a BackendCoord;
    type IntoIter = &'a [BackendCoord];

    fn point_iter(self) -> Self::IntoIter {
        &self.anchor
    }
}

impl<S: Surface> Drawable<S> for Written<'_> {
    fn draw<I: Iterator<Item = BackendCoord>>(
        &self,
        _: I,
        surface: &mut S,
        _: (u32, u32),
    ) -> Drawn {
        surface.write(self.text, from_fine(self.anchor[0]));
        Ok(())
    }
}

struct Stretched<'a> {
    corners: [BackendCoord; 2],
    cols: usize,
    pixels: &'a [Rgb],
}

impl<'a> PointCollection<'a, BackendCoord> for &'a Stretched<'_> {
    type Point = &'a BackendCoord;
    type IntoIter = &'a [BackendCoord];

    fn point_iter(self) -> Self::IntoIter {
        &self.corners
    }
}

impl<S: Surface> Drawable<S> for Stretched<'_> {
    fn draw<I: Iterator<Item = BackendCoord>>(
        &self,
        _: I,
        surface: &mut S,
        _: (u32, u32),
    ) -> Drawn {
        surface.stretch(self.corners.map(from_fine), self.cols, self.pixels);
        Ok(())
    }
}
