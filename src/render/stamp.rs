//! How much of each pixel a glyph or a polygon covers, from 0 to 255.

use std::ops::Range;

use tiny_skia::{FillRule, Mask, Path, PathBuilder, Transform};
use ttf_parser::OutlineBuilder;

use crate::figure::font::Glyph;
use crate::support::Point;

/// Coverage of a box of pixels.
pub struct Stamp {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
    /// Row by row, and then eight spare bytes.
    pub cover: Vec<u8>,
}

impl Stamp {
    /// Only the rows within `rows` are worked out.
    pub fn of_polygon(points: &[Point], rows: &Range<i32>) -> Option<Self> {
        let mut outline = PathBuilder::new();
        outline.move_to(points.first()?.x as f32, points[0].y as f32);
        for p in &points[1..] {
            outline.line_to(p.x as f32, p.y as f32);
        }
        outline.close();
        Self::of_path(&outline.finish()?, rows)
    }

    /// A glyph whose origin lies `shift` of a pixel along its line.
    pub fn of_glyph(
        glyph: Glyph,
        size: f32,
        shift: f32,
        vertical: bool,
        rows: &Range<i32>,
    ) -> Option<Self> {
        let mut outline = Outline(PathBuilder::new());
        glyph.font.outline_glyph(glyph.id, &mut outline)?;
        let scale = size / f32::from(glyph.font.units_per_em());
        let level = Transform::from_row(scale, 0.0, 0.0, -scale, shift, 0.0);
        let placed = if vertical { level.post_rotate(-90.0) } else { level };
        Self::of_path(&outline.0.finish()?.transform(placed)?, rows)
    }

    fn of_path(path: &Path, rows: &Range<i32>) -> Option<Self> {
        let bounds = path.bounds().round_out()?;
        let (left, top) = (bounds.left(), bounds.top().max(rows.start));
        let mut mask =
            Mask::new(bounds.width(), (bounds.bottom().min(rows.end) - top).try_into().ok()?)?;
        mask.fill_path(
            path,
            FillRule::Winding,
            true,
            Transform::from_translate(-left as f32, -top as f32),
        );
        Some(Self {
            left,
            top,
            width: mask.width() as i32,
            height: mask.height() as i32,
            cover: [mask.data(), &[0; 8]].concat(),
        })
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
