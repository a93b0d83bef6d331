//! How much of each pixel a shape covers, from 0 to 255.

use tiny_skia::{FillRule, Mask, Path, PathBuilder, Transform};
use ttf_parser::OutlineBuilder;

use crate::figure::font::Glyph;
use crate::support::Point;

/// Coverage of a box of pixels.
pub struct Stamp {
    pub left: i32,
    pub top: i32,
    pub mask: Mask,
}

impl Stamp {
    /// Only the rows within `rows` are worked out.
    pub fn of_polygon(points: &[Point], rows: (i32, i32)) -> Option<Self> {
        let mut outline = PathBuilder::new();
        outline.move_to(points.first()?.x as f32, points[0].y as f32);
        points[1..].iter().for_each(|p| outline.line_to(p.x as f32, p.y as f32));
        outline.close();
        Self::of_path(&outline.finish()?, rows)
    }

    /// A glyph whose origin lies `shift` of a pixel along its line.
    pub fn of_glyph(glyph: Glyph, size: f32, shift: f32, upright: bool) -> Option<Self> {
        let mut outline = Outline(PathBuilder::new());
        glyph.font.outline_glyph(glyph.id, &mut outline)?;
        let scale = size / f32::from(glyph.font.units_per_em());
        let level = Transform::from_row(scale, 0.0, 0.0, -scale, shift, 0.0);
        let placed = if upright { level.post_rotate(-90.0) } else { level };
        Self::of_path(&outline.0.finish()?.transform(placed)?, (i32::MIN, i32::MAX))
    }

    fn of_path(path: &Path, rows: (i32, i32)) -> Option<Self> {
        let bounds = path.bounds().round_out()?;
        let (left, top) = (bounds.left(), bounds.top().max(rows.0));
        let mut mask = Mask::new(bounds.width(), (bounds.bottom().min(rows.1) - top).try_into().ok()?)?;
        mask.fill_path(path, FillRule::Winding, true, Transform::from_translate(-left as f32, -top as f32));
        Some(Self { left, top, mask })
    }
}

struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

/// A straight piece of line with round ends. Its coverage comes from each pixel's distance to it, which is many
/// times quicker than filling its outline.
pub struct Capsule {
    start: [f32; 2],
    /// Of length one, and never upwards.
    way: [f32; 2],
    length: f32,
    /// The distance at which coverage ends.
    reach: f32,
    /// A line thinner than a pixel never covers one.
    most: f32,
}

impl Capsule {
    pub fn new(a: Point, b: Point, width: f64) -> Self {
        let (start, end) = if a.y <= b.y { (a, b) } else { (b, a) };
        let narrow = |p: Point| [p.x as f32, p.y as f32];
        let (length, reach, most) = (start.distance(end) as f32, width as f32 / 2.0 + 0.5, width.min(1.0) as f32);
        Self { start: narrow(start), way: narrow((end - start).unit()), length, reach, most }
    }

    /// Calls `each` with the row, first column and end column of every run of pixels that it may touch.
    #[inline(always)]
    pub fn runs(&self, rows: (i32, i32), width: i32, mut each: impl FnMut(i32, i32, i32)) {
        let ([x, y], [dx, dy]) = (self.start, self.way);
        let (end_x, end_y) = (x + dx * self.length, y + dy * self.length);
        let (leftmost, rightmost) = (x.min(end_x) - self.reach, x.max(end_x) + self.reach);
        let (slope, half) = if dy > 1e-4 { (dx / dy, self.reach / dy) } else { (0.0, f32::INFINITY) };
        for row in ((y - self.reach + 0.5) as i32).max(rows.0)..((end_y + self.reach + 0.5) as i32).min(rows.1) {
            let middle = x + (row as f32 + 0.5 - y) * slope;
            let first = (((middle - half).max(leftmost) + 0.5) as i32).max(0);
            let end = (((middle + half).min(rightmost) + 0.5) as i32).min(width);
            if first < end {
                each(row, first, end);
            }
        }
    }

    #[inline(always)]
    pub fn cover(&self, col: i32, row: i32) -> u8 {
        let (x, y) = (col as f32 + 0.5 - self.start[0], row as f32 + 0.5 - self.start[1]);
        let (along, across) = (x * self.way[0] + y * self.way[1], x * self.way[1] - y * self.way[0]);
        let beyond = along - along.clamp(0.0, self.length);
        let distance = if beyond == 0.0 { across.abs() } else { (across * across + beyond * beyond).sqrt() };
        ((self.reach - distance).min(self.most) * 255.0 + 0.5) as u8
    }
}
