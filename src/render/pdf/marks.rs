//! A scene's marks as the content of a page.

use std::collections::BTreeSet;

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Finish, Name, Str, TextStr};
use tiny_skia::{Path, PathSegment};

use super::fonts::{EM, Fonts};
use crate::figure::font::Glyph;
use crate::figure::{Colour, Mark, Paint, Rgb, Scene, TextMark};
use crate::support::{Point, Rect, Result, stop};

/// A disc up to this radius is the round end of a line, in a sixth of the bytes of four curves.
const LARGEST_DOT: f64 = 6.0;
/// Some readers leave out a line that has no length.
const DOT_LENGTH: f64 = 0.02;
/// From the end of a quarter circle to its control point, as a share of the radius.
const HANDLE: f64 = 0.552_284_75;

pub enum Resource {
    Font,
    Image,
    Opacity,
}

impl Resource {
    pub fn name(self, number: usize) -> Vec<u8> {
        let letter = match self {
            Self::Font => 'F',
            Self::Image => 'I',
            Self::Opacity => 'O',
        };
        format!("{letter}{number}").into_bytes()
    }
}

/// A page's content, and what that refers to.
#[derive(Default)]
pub struct Drawing<'a> {
    pub content: Vec<u8>,
    /// In per cent.
    pub opacities: BTreeSet<usize>,
    pub fonts: BTreeSet<usize>,
    /// The columns and the pixels of each.
    pub images: Vec<(usize, &'a [Rgb])>,
}

/// `scale` is the points to a pixel.
pub fn draw<'a>(scene: &'a Scene, scale: f64, fonts: &mut Fonts) -> Result<Drawing<'a>> {
    let (content, drawing) = (Content::new(), Drawing::default());
    let mut pen = Pen { content, drawing, fonts, state: State::default() };
    let [scale, height] = [scale, scene.size.y * scale].map(|value| value as f32);
    pen.content.transform([scale, 0.0, 0.0, -scale, 0.0, height]);
    pen.content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    if !scene.is_transparent {
        let paper = Paint { rgb: scene.theme.area(Colour::PAPER), opacity: 1.0 };
        pen.block(Rect::new(Point::ZERO, scene.size), paper);
    }
    for mark in &scene.marks {
        stop::check()?;
        pen.mark(mark);
    }
    stop::check()?;
    Ok(Drawing { content: pen.content.finish().into_vec(), ..pen.drawing })
}

/// What has been set already.
#[derive(Default)]
struct State {
    fill: Option<Rgb>,
    stroke: Option<Rgb>,
    width: Option<f64>,
    /// In per cent.
    clearness: usize,
}

struct Pen<'a, 'b> {
    content: Content,
    drawing: Drawing<'a>,
    fonts: &'b mut Fonts,
    state: State,
}

/// To two places, which keeps the file short.
fn short(value: f64) -> f32 {
    ((value * 100.0).round() / 100.0) as f32
}

fn shares(rgb: Rgb) -> [f32; 3] {
    rgb.map(|level| (f32::from(level) / 255.0 * 1e4).round() / 1e4)
}

impl<'a> Pen<'a, '_> {
    fn mark(&mut self, mark: &'a Mark) {
        match *mark {
            Mark::Stroke { ref points, width, paint } => self.stroke(points, width, paint),
            Mark::Fill { ref points, paint } => {
                self.fill_with(paint);
                self.trace(points);
                self.content.fill_nonzero();
            }
            Mark::Circle { centre, radius, ring: None, paint } if radius <= LARGEST_DOT => {
                self.stroke(&[centre, centre + Point::new(DOT_LENGTH, 0.0)], 2.0 * radius, paint);
            }
            Mark::Circle { centre, radius, ring: None, paint } => {
                self.fill_with(paint);
                self.circle(centre, radius);
                self.content.fill_nonzero();
            }
            Mark::Circle { centre, radius, ring: Some(width), paint } => {
                self.stroke_with(paint, width);
                self.circle(centre, radius);
                self.content.close_and_stroke();
            }
            Mark::Block { area, paint } => self.block(area, paint),
            Mark::Text(ref text) => self.text(text),
            Mark::Pixels { area, cols, ref pixels } => {
                let name = Resource::Image.name(self.drawing.images.len());
                self.drawing.images.push((cols, pixels));
                self.set_opacity(1.0);
                let Point { x: width, y: height } = area.size();
                let placed = [width, 0.0, 0.0, -height, area.min.x, area.max.y].map(short);
                self.content.save_state().transform(placed).x_object(Name(&name)).restore_state();
            }
        }
    }

    fn set_opacity(&mut self, opacity: f64) {
        let percent = ((opacity * 100.0).round() as usize).min(100);
        if std::mem::replace(&mut self.state.clearness, 100 - percent) != 100 - percent {
            self.drawing.opacities.insert(percent);
            self.content.set_parameters(Name(&Resource::Opacity.name(percent)));
        }
    }

    /// A grey is given as one, so that a printer uses only black ink for it.
    fn fill_with(&mut self, Paint { rgb, opacity }: Paint) {
        self.set_opacity(opacity);
        if self.state.fill.replace(rgb) != Some(rgb) {
            match shares(rgb) {
                [r, g, b] if r == g && g == b => self.content.set_fill_gray(r),
                [r, g, b] => self.content.set_fill_rgb(r, g, b),
            };
        }
    }

    fn stroke_with(&mut self, Paint { rgb, opacity }: Paint, width: f64) {
        self.set_opacity(opacity);
        if self.state.stroke.replace(rgb) != Some(rgb) {
            match shares(rgb) {
                [r, g, b] if r == g && g == b => self.content.set_stroke_gray(r),
                [r, g, b] => self.content.set_stroke_rgb(r, g, b),
            };
        }
        if self.state.width.replace(width) != Some(width) {
            self.content.set_line_width(short(width));
        }
    }

    fn stroke(&mut self, points: &[Point], width: f64, paint: Paint) {
        // A PDF takes no width to mean the thinnest that can be seen.
        if width > 0.0 {
            self.stroke_with(paint, width);
            self.trace(points);
            self.content.stroke();
        }
    }

    fn trace(&mut self, points: &[Point]) {
        for (i, p) in points.iter().enumerate().take_while(|_| !stop::is_requested()) {
            if i == 0 {
                self.content.move_to(short(p.x), short(p.y));
            } else {
                self.content.line_to(short(p.x), short(p.y));
            }
        }
    }

    fn circle(&mut self, centre: Point, radius: f64) {
        let mut from = Point::new(radius, 0.0);
        self.content.move_to(short(centre.x + radius), short(centre.y));
        for _quarter in 0..4 {
            let to = from.left();
            let [a, b, end] = [from + to * HANDLE, to + from * HANDLE, to].map(|p| p + centre);
            let [x1, y1, x2, y2, x, y] = [a.x, a.y, b.x, b.y, end.x, end.y].map(short);
            self.content.cubic_to(x1, y1, x2, y2, x, y);
            from = to;
        }
    }

    fn block(&mut self, area: Rect, paint: Paint) {
        self.fill_with(paint);
        let [x, y, width, height] =
            [area.min.x, area.min.y, area.size().x, area.size().y].map(short);
        self.content.rect(x, y, width, height).fill_nonzero();
    }

    fn text(&mut self, text: &TextMark) {
        let mut glyphs = Vec::new();
        let width = text.set(|glyph, letters| glyphs.push((glyph, letters.to_string())));
        let along = if text.vertical { Point::new(0.0, -1.0) } else { Point::new(1.0, 0.0) };
        let start = text.anchor() - along * (width * text.size * text.align.share());
        let line = Line { start, along: along * text.size, paint: text.paint };
        for (outline, colour) in text.formula.iter().flat_map(|formula| &formula.outlines) {
            self.fill_with(line.paint_in(*colour));
            self.outline(outline, &line);
        }
        self.content.begin_text();
        if text.formula.is_some() {
            self.spelt_as(&text.text, |pen| pen.show(&glyphs, &line));
            for (glyph, letter) in &glyphs {
                let code = self.fonts.code(*glyph);
                self.fonts.claim(code, letter);
            }
        } else {
            self.words(&glyphs, &line);
        }
        self.content.end_text();
    }

    /// Where a glyph alone does not say which letters it stands for, they are given beside it.
    fn words(&mut self, glyphs: &[(Glyph, String)], line: &Line) {
        let (mut shown, mut next) = (0, 0);
        for cluster in glyphs.chunk_by(|_, (_, letters)| letters.is_empty()) {
            let ((glyph, letters), start) = (&cluster[0], next);
            next += cluster.len();
            let code = self.fonts.code(*glyph);
            if cluster.len() > 1 || !self.fonts.claim(code, letters) {
                self.show(&glyphs[shown..start], line);
                self.spelt_as(letters, |pen| pen.show(cluster, line));
                shown = next;
            }
        }
        self.show(&glyphs[shown..], line);
    }

    fn spelt_as(&mut self, letters: &str, draw: impl FnOnce(&mut Self)) {
        let mut span = self.content.begin_marked_content_with_properties(Name(b"Span"));
        span.properties().actual_text(TextStr(letters));
        span.finish();
        draw(self);
        self.content.end_marked_content();
    }

    fn show(&mut self, glyphs: &[(Glyph, String)], line: &Line) {
        let look = |glyph: &Glyph| (glyph.font, glyph.size, glyph.at.y, glyph.colour);
        for run in glyphs.chunk_by(|(a, _), (b, _)| look(a) == look(b)) {
            let first = run[0].0;
            let (font, _) = self.fonts.code(first);
            self.drawing.fonts.insert(font);
            self.fill_with(line.paint_in(first.colour));
            let (way, at) = (line.along.unit(), line.place(first.at));
            let size = line.along.length() * first.size;
            self.content.set_font(Name(&Resource::Font.name(font)), size as f32);
            self.content.set_text_matrix([way.x, way.y, way.y, -way.x, at.x, at.y].map(short));
            let mut operation = self.content.show_positioned();
            let mut items = operation.items();
            let (mut codes, mut x) = (Vec::new(), first.at.x);
            for (glyph, _) in run {
                let back = short((x - glyph.at.x) / glyph.size * EM);
                if back != 0.0 {
                    items.show(Str(&std::mem::take(&mut codes))).adjust(back);
                }
                codes.extend(self.fonts.code(*glyph).1.to_be_bytes());
                x = glyph.at.x + glyph.font.advance(glyph.id) * glyph.size;
            }
            items.show(Str(&codes));
        }
    }

    fn outline(&mut self, outline: &Path, line: &Line) {
        let place = |p: tiny_skia::Point| line.place(Point::new(p.x.into(), p.y.into()));
        let mut last = Point::ZERO;
        for segment in outline.segments() {
            let [a, b, end] = match segment {
                PathSegment::Close => {
                    self.content.close_path();
                    continue;
                }
                PathSegment::MoveTo(p) => {
                    last = place(p);
                    self.content.move_to(short(last.x), short(last.y));
                    continue;
                }
                PathSegment::LineTo(p) => {
                    last = place(p);
                    self.content.line_to(short(last.x), short(last.y));
                    continue;
                }
                PathSegment::QuadTo(control, p) => {
                    let handle = |end: Point| end.towards(place(control), 2.0 / 3.0);
                    [handle(last), handle(place(p)), place(p)]
                }
                PathSegment::CubicTo(a, b, p) => [a, b, p].map(place),
            };
            let [x1, y1, x2, y2, x, y] = [a.x, a.y, b.x, b.y, end.x, end.y].map(short);
            self.content.cubic_to(x1, y1, x2, y2, x, y);
            last = end;
        }
        self.content.fill_nonzero();
    }
}

/// Where a text's baseline lies on the page.
struct Line {
    start: Point,
    /// As long as the text size.
    along: Point,
    paint: Paint,
}

impl Line {
    fn place(&self, p: Point) -> Point {
        self.start + self.along * p.x + self.along.left() * p.y
    }

    fn paint_in(&self, colour: Option<Rgb>) -> Paint {
        Paint { rgb: colour.unwrap_or(self.paint.rgb), ..self.paint }
    }
}
