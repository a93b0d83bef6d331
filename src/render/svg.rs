//! The SVG backend. Text stays text, so that it can be searched and edited.

use std::convert::Infallible;
use std::fmt::{self, Display, Write};
use std::iter::repeat_n;

use base64::prelude::{BASE64_STANDARD, Engine};
use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, FontStyle,
    FontTransform,
};

use super::{AREA, Drawn, FINE, Surface, from_fine, paint, raster};
use crate::figure::{Colour, Rgb, Scene};
use crate::support::{Point, Result, stop};

/// Some viewers smooth an image whatever it asks, so small ones are enlarged to about this.
const LEAST_IMAGE_SIDE: usize = 600;

/// The document's own units are the scene's pixels; `scale` sets only the size at which it is first
/// shown.
pub fn svg(scene: &Scene, scale: f64) -> Result<String> {
    let [width, height, shown_width, shown_height] =
        [scene.size.x, scene.size.y, scene.size.x * scale, scene.size.y * scale].map(Number);
    let [r, g, b] = scene.theme.area(Colour::PAPER);
    let mut text = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" \
         width=\"{shown_width}\" height=\"{shown_height}\" \
         viewBox=\"0 0 {width} {height}\" fill=\"none\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\" \
         font-family=\"DejaVu Sans, Verdana, sans-serif\" xml:space=\"preserve\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#{r:02x}{g:02x}{b:02x}\"/>\n"
    );
    paint(Document(&mut text), scene.marks.iter())?;
    Ok(text + "</svg>\n")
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
    fn write(&mut self, text: fmt::Arguments) -> Drawn {
        self.0.write_fmt(text).expect("a string takes any text");
        Ok(())
    }

    fn through(
        &mut self,
        tag: &str,
        points: impl IntoIterator<Item = BackendCoord>,
        paint: impl Display,
    ) -> Drawn {
        self.write(format_args!("<{tag} {paint} points=\""))?;
        for p in points.into_iter().map(from_fine).take_while(|_| !stop::is_requested()) {
            self.write(format_args!("{},{} ", Number(p.x), Number(p.y)))?;
        }
        self.0.pop();
        self.write(format_args!("\"/>\n"))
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
        self.write(format_args!("<rect {place} {fill} shape-rendering=\"crispEdges\"/>\n"))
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
        self.write(format_args!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {paint}/>\n"))
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let [x, y, size] = [from_fine(at).x, from_fine(at).y, style.size()].map(Number);
        self.write(format_args!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" {}",
            Painted("fill", style.color())
        ))?;
        match style.anchor().h_pos {
            HPos::Left => {}
            HPos::Center => self.0.push_str(" text-anchor=\"middle\""),
            HPos::Right => self.0.push_str(" text-anchor=\"end\""),
        }
        if let FontStyle::Bold = style.style() {
            self.0.push_str(" font-weight=\"bold\"");
        }
        if let FontTransform::Rotate270 = style.transform() {
            self.write(format_args!(" transform=\"rotate(-90 {x} {y})\""))?;
        }
        self.write(format_args!(
            ">{}</text>\n",
            text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
        ))
    }
}

impl Surface for Document<'_> {
    fn stretch(&mut self, corners: [Point; 2], cols: usize, pixels: &[Rgb]) {
        let times =
            if cols == 1 { 1 } else { (LEAST_IMAGE_SIDE / cols.max(pixels.len() / cols)).max(1) };
        let widened = |row: &[Rgb]| {
            row.iter().flat_map(|&rgb| repeat_n(rgb, times)).collect::<Vec<_>>().repeat(times)
        };
        let pixels: Vec<Rgb> = pixels.chunks(cols).flat_map(widened).collect();
        // Encoding fails only when the work is called off, which the caller then reports.
        let data = BASE64_STANDARD.encode(raster::png(cols * times, &pixels).unwrap_or_default());
        *self.0 += &format!(
            "<image {} preserveAspectRatio=\"none\" image-rendering=\"optimizeSpeed\" \
             style=\"image-rendering:pixelated\" href=\"data:image/png;base64,{data}\"/>\n",
            placed(corners)
        );
    }
}
