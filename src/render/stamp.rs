//! How much of each pixel a glyph, a polygon, a circle or a bent line covers, by tiny-skia.

use tiny_skia::{FillRule, LineCap, LineJoin, Mask, Path, PathBuilder, Stroke, Transform};

use super::canvas::LANES;
use crate::figure::clip;
use crate::support::{Point, Rect, stop};

/// A long line is traced this many pieces at a time, as one call cannot be interrupted.
const PIECES: usize = 64;
/// Tiny-skia makes a small circle squarish, so a large one is shrunk.
const MODEL_RADIUS: f32 = 1024.0;

/// Coverage of a box of pixels, from 0 to 255. Each maker works out only what lies in a `window`.
pub struct Stamp {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
    /// Row by row, and then [`LANES`] spare bytes.
    pub cover: Vec<u8>,
}

impl Stamp {
    pub fn of_polygon(corners: &[Point], window: Rect) -> Option<Self> {
        Self::of_path(&path_through(corners)?, FillRule::Winding, window)
    }

    /// What lies between two distances from a centre. With no inner one it is a disc.
    pub fn of_ring(centre: Point, inner: f64, outer: f64, window: Rect) -> Option<Self> {
        let mut model = PathBuilder::new();
        model.push_circle(0.0, 0.0, MODEL_RADIUS);
        if inner > 0.0 {
            model.push_circle(0.0, 0.0, MODEL_RADIUS * (inner / outer) as f32);
        }
        let scale = outer as f32 / MODEL_RADIUS;
        let placed = Transform::from_row(scale, 0.0, 0.0, scale, centre.x as f32, centre.y as f32);
        Self::of_path(&model.finish()?.transform(placed)?, FillRule::EvenOdd, window)
    }

    /// A line with round ends and joins.
    pub fn of_line(points: &[Point], width: f64, window: Rect) -> Option<Self> {
        let reach = |points: &[Point]| Some(Rect::around(points.iter().copied())?.grown(width));
        let pen = Stroke {
            width: width as f32,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        let mut stencil = Stencil::new(reach(points)?, window)?;
        for first in (0..points.len() - 1).step_by(PIECES) {
            if stop::is_requested() {
                return None;
            }
            let part = &points[first..points.len().min(first + PIECES + 1)];
            if reach(part)?.overlaps(window)
                && let Some(outline) = path_through(part).and_then(|path| path.stroke(&pen, 1.0))
            {
                stencil.fill(&outline, FillRule::Winding);
            }
        }
        Some(stencil.into_stamp())
    }

    /// Part of a text, moved by `shift` along its line and down from it.
    pub fn of_lettering(outline: Path, shift: Point, vertical: bool, window: Rect) -> Option<Self> {
        let level = Transform::from_translate(shift.x as f32, shift.y as f32);
        let placed = if vertical { level.post_rotate(-90.0) } else { level };
        Self::of_path(&outline.transform(placed)?, FillRule::Winding, window)
    }

    fn of_path(path: &Path, rule: FillRule, window: Rect) -> Option<Self> {
        let bounds = path.bounds();
        let min = Point::new(bounds.left().into(), bounds.top().into());
        let max = Point::new(bounds.right().into(), bounds.bottom().into());
        let mut stencil = Stencil::new(Rect { min, max }, window)?;
        stencil.fill(path, rule);
        Some(stencil.into_stamp())
    }
}

fn path_through(points: &[Point]) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.x as f32, first.y as f32);
    for p in rest {
        path.line_to(p.x as f32, p.y as f32);
    }
    path.finish()
}

/// A stamp in the making.
struct Stencil {
    left: i32,
    top: i32,
    mask: Mask,
}

impl Stencil {
    /// Over the whole pixels that an area touches in a window, if there are any.
    fn new(area: Rect, window: Rect) -> Option<Self> {
        let Rect { min, max } = clip::rect(area, window)?;
        let (left, top) = (min.x.floor(), min.y.floor());
        let mask = Mask::new((max.x.ceil() - left) as u32, (max.y.ceil() - top) as u32)?;
        Some(Self { left: left as i32, top: top as i32, mask })
    }

    fn fill(&mut self, path: &Path, rule: FillRule) {
        let onto_mask = Transform::from_translate(-self.left as f32, -self.top as f32);
        self.mask.fill_path(path, rule, true, onto_mask);
    }

    fn into_stamp(self) -> Stamp {
        let Self { left, top, mask } = self;
        let (width, height) = (mask.width() as i32, mask.height() as i32);
        Stamp { left, top, width, height, cover: [mask.data(), &[0; LANES]].concat() }
    }
}
