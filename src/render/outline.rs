//! The outlines of glyphs.

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::OutlineBuilder;

use crate::figure::font::Glyph;

/// A glyph with its origin at the origin, and y downwards. A space has no outline.
pub fn of_glyph(glyph: Glyph, text_size: f32) -> Option<Path> {
    let mut outline = Outline(PathBuilder::new());
    glyph.font.face.outline_glyph(glyph.id, &mut outline)?;
    let scale = text_size * glyph.size as f32 / f32::from(glyph.font.face.units_per_em());
    outline.0.finish()?.transform(Transform::from_scale(scale, -scale))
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
