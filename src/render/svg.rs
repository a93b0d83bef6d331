//! The SVG backend. Each mark is one element on a line of its own.
//!
//! Text stays text, so that it can be searched and edited. Only what a viewer can have no font for
//! is drawn as outlines: a formula, and text in a font from a file.

use std::convert::Infallible;
use std::fmt::{self, Display, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use plotters_backend::{BackendColor, BackendCoord, BackendStyle, DrawingBackend};
use tiny_skia::{Path, PathSegment, Transform};

use super::{AREA, Drawn, FINE, Surface, enlarged, from_fine, outline, paint, png};
use crate::figure::paper::MM;
use crate::figure::{Align, Colour, Paint, Rgb, Scene, TextMark, font};
use crate::support::text::printable;
use crate::support::{Point, Result, stop};

const FONTS: &str = "DejaVu Sans, Verdana, sans-serif";

/// The document's own units are the scene's pixels; `scale` sets only the size at which it is first
/// shown, and not that of a scene with a real size.
pub fn svg(scene: &Scene, scale: f64) -> Result<String> {
    let (scale, unit) = if scene.has_real_size { (1.0 / MM, "mm") } else { (scale, "") };
    let [width, height, shown_width, shown_height] =
        [scene.size.x, scene.size.y, scene.size.x * scale, scene.size.y * scale].map(Number);
    let mut text = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" \
         width=\"{shown_width}{unit}\" height=\"{shown_height}{unit}\" \
         viewBox=\"0 0 {width} {height}\" fill=\"none\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\" \
         font-family=\"{FONTS}\" xml:space=\"preserve\">\n"
    );
    if !scene.is_transparent {
        let paper = filled(Paint { rgb: scene.theme.area(Colour::PAPER), opacity: 1.0 });
        text += &format!("<rect width=\"{width}\" height=\"{height}\" {paper}/>\n");
    }
    paint(Document(&mut text), scene.marks.iter())?;
    Ok(text + "</svg>\n")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// The value of an attribute.
fn quoted(text: &str) -> String {
    format!("\"{}\"", escaped(&printable(text)).replace('"', "&quot;"))
}

/// To two places, without the slow general way of writing floats.
struct Number(f64);

impl Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let hundredths = (self.0.abs() * 100.0 + 0.5) as u64;
        let sign = if self.0 < 0.0 { "-" } else { "" };
        match (hundredths / 100, hundredths % 100) {
            (whole, 0) => write!(f, "{sign}{whole}"),
            (whole, part) => write!(f, "{sign}{whole}.{part:02}"),
        }
    }
}

/// The attributes that paint a `fill` or a `stroke`.
struct Painted(&'static str, BackendColor);

impl Display for Painted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self(part, BackendColor { rgb: (r, g, b), alpha }) = *self;
        write!(f, "{part}=\"#{:06x}\"", u32::from_be_bytes([0, r, g, b]))?;
        if alpha < 1.0 { write!(f, " {part}-opacity=\"{}\"", Number(alpha)) } else { Ok(()) }
    }
}

fn filled(Paint { rgb: [r, g, b], opacity }: Paint) -> Painted {
    Painted("fill", BackendColor { rgb: (r, g, b), alpha: opacity })
}

fn traced(outline: &Path) -> impl Display {
    fmt::from_fn(move |f| {
        for segment in outline.segments() {
            let (command, points): (char, &[tiny_skia::Point]) = match segment {
                PathSegment::MoveTo(p) => ('M', &[p]),
                PathSegment::LineTo(p) => ('L', &[p]),
                PathSegment::QuadTo(control, p) => ('Q', &[control, p]),
                PathSegment::CubicTo(first, second, p) => ('C', &[first, second, p]),
                PathSegment::Close => ('Z', &[]),
            };
            f.write_char(command)?;
            for p in points {
                write!(f, "{},{} ", Number(p.x.into()), Number(p.y.into()))?;
            }
        }
        Ok(())
    })
}

fn stroked(style: &impl BackendStyle) -> impl Display {
    let (paint, width) =
        (Painted("stroke", style.color()), Number(f64::from(style.stroke_width()) / FINE));
    fmt::from_fn(move |f| write!(f, "{paint} stroke-width=\"{width}\""))
}

fn placed([min, max]: [Point; 2]) -> impl Display {
    let [x, y, width, height] = [min.x, min.y, max.x - min.x, max.y - min.y].map(Number);
    fmt::from_fn(move |f| write!(f, "x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\""))
}

struct Document<'a>(&'a mut String);

impl Document<'_> {
    fn put(&mut self, text: fmt::Arguments) -> Drawn {
        self.0.write_fmt(text).expect("a string takes any text");
        Ok(())
    }

    fn through(
        &mut self,
        tag: &str,
        points: impl IntoIterator<Item = BackendCoord>,
        paint: impl Display,
    ) -> Drawn {
        self.put(format_args!("<{tag} {paint} points=\""))?;
        for p in points.into_iter().map(from_fine).take_while(|_| !stop::is_requested()) {
            self.put(format_args!("{},{} ", Number(p.x), Number(p.y)))?;
        }
        self.0.pop();
        self.put(format_args!("\"/>\n"))
    }
}

impl DrawingBackend for Document<'_> {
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
        self.draw_rect(at, (at.0 + FINE as i32, at.1 + FINE as i32), &colour, true)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        min: BackendCoord,
        max: BackendCoord,
        style: &S,
        _: bool,
    ) -> Drawn {
        let (place, fill) = (placed([min, max].map(from_fine)), Painted("fill", style.color()));
        self.put(format_args!("<rect {place} {fill} shape-rendering=\"crispEdges\"/>\n"))
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        self.through("polyline", path, stroked(style))
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        self.through("polygon", corners, Painted("fill", style.color()))
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        fill: bool,
    ) -> Drawn {
        let [x, y, radius] =
            [from_fine(centre).x, from_fine(centre).y, f64::from(radius) / FINE].map(Number);
        let paint: &dyn Display =
            if fill { &Painted("fill", style.color()) } else { &stroked(style) };
        self.put(format_args!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {paint}/>\n"))
    }
}

impl Document<'_> {
    fn letters(&mut self, text: &TextMark, anchor: Point) {
        let [x, y, size] = [anchor.x, anchor.y, text.size].map(Number);
        *self.0 +=
            &format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" {}", filled(text.paint));
        let from_the_right = font::is_right_to_left(&text.text);
        if from_the_right {
            *self.0 += " direction=\"rtl\"";
        }
        *self.0 += match (text.align, from_the_right) {
            (Align::Centre, _) => " text-anchor=\"middle\"",
            (Align::Left, false) | (Align::Right, true) => "",
            (Align::Right, false) | (Align::Left, true) => " text-anchor=\"end\"",
        };
        if let Some(family) = text.typeface.and_then(|typeface| typeface.family) {
            let family = family.replace(['\'', '\\'], "");
            *self.0 += &format!(" font-family={}", quoted(&format!("'{family}', {FONTS}")));
        }
        if text.bold {
            *self.0 += " font-weight=\"bold\"";
        }
        if text.vertical {
            *self.0 += &format!(" transform=\"rotate(-90 {x} {y})\"");
        }
        // Chromium does not inherit this from the root.
        if text.text.contains("  ") || text.text.trim_matches(' ') != text.text {
            *self.0 += " xml:space=\"preserve\"";
        }
        *self.0 += &format!(">{}</text>\n", escaped(&text.text));
    }

    fn outlines(&mut self, text: &TextMark, anchor: Point) {
        let size = text.size as f32;
        let own = text.formula.iter().flat_map(|formula| &formula.outlines);
        let mut parts: Vec<(Option<Path>, Option<Rgb>)> = own
            .map(|(path, colour)| {
                (path.clone().transform(Transform::from_scale(size, size)), *colour)
            })
            .collect();
        let width = text.set(|glyph, _| {
            let moved =
                Transform::from_translate(glyph.at.x as f32 * size, glyph.at.y as f32 * size);
            let outline = outline::of_glyph(glyph, size).and_then(|path| path.transform(moved));
            parts.push((outline, glyph.colour));
        });
        let [x, y, back] =
            [anchor.x, anchor.y, -width * text.size * text.align.share()].map(Number);
        *self.0 += &format!(
            "<g role=\"img\" aria-label={} {} \
             transform=\"translate({x} {y}){} translate({back})\">",
            quoted(&text.text),
            filled(text.paint),
            if text.vertical { " rotate(-90)" } else { "" },
        );
        for (outline, colour) in parts.into_iter().take_while(|_| !stop::is_requested()) {
            let Some(outline) = outline else { continue };
            let fill = colour.map(|rgb| format!(" {}", filled(Paint { rgb, ..text.paint })));
            *self.0 += &format!("<path d=\"{}\"{}/>", traced(&outline), fill.unwrap_or_default());
        }
        *self.0 += "</g>\n";
    }
}

impl Surface for Document<'_> {
    fn write(&mut self, text: &TextMark, anchor: Point) {
        if text.formula.is_some() || text.typeface.is_some_and(|typeface| typeface.family.is_none())
        {
            self.outlines(text, anchor);
        } else {
            self.letters(text, anchor);
        }
    }

    /// Inkscape 1.2 knows only the older name for the link.
    fn stretch(&mut self, corners: [Point; 2], cols: usize, pixels: &[Rgb]) {
        let (cols, pixels) = enlarged(cols, pixels);
        // Encoding fails only when the work is called off, which the caller then reports.
        let data = BASE64_STANDARD.encode(png::of_pixels(cols, &pixels).unwrap_or_default());
        *self.0 += &format!(
            "<image {} preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\" \
             style=\"image-rendering:pixelated\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             xlink:href=\"data:image/png;base64,{data}\"/>\n",
            placed(corners)
        );
    }
}
