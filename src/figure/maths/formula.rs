//! A formula as glyphs and outlines. RaTeX lays it out, in the fonts of KaTeX.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use ratex_font::{FontId, katex_ttf_glyph_char};
use ratex_layout::{
    FallbackGlyphMetrics, LayoutOptions, layout_with_fallback_metrics, to_display_list,
    validate_layout,
};
use ratex_types::color::Color;
use ratex_types::display_item::DisplayItem;
use ratex_types::math_style::MathStyle;
use ratex_types::path_command::PathCommand;
use tiny_skia::{Path, PathBuilder, Stroke, StrokeDash, Transform};

use super::{readable, source};
use crate::bail;
use crate::figure::font::{self, Font, FontFile, Glyph, built_in};
use crate::figure::{Rgb, brightness};
use crate::support::text::{printable, shorten};
use crate::support::{Point, Result, stop};

/// Of a formula's width and height, in ems.
const LARGEST: f64 = 2000.0;
const MOST_PARTS: usize = 5000;
/// TeX's usual rule, in ems.
const LINE_WIDTH: f32 = 0.04;
/// A dash and its gap, in line widths.
const DASH: f32 = 4.0;
/// Curves are outlined as finely as if an em had this many pixels.
const FINENESS: f32 = 200.0;

/// Its lengths are multiples of the text size. Places are from the left end of the baseline, with y
/// downwards.
#[derive(Debug, Clone)]
pub struct Formula {
    pub width: f64,
    pub ascent: f64,
    pub descent: f64,
    pub glyphs: Vec<(Glyph, char)>,
    /// Rules, roots and braces, to be filled beneath the glyphs, each with any colour of its own.
    pub outlines: Vec<(Path, Option<Rgb>)>,
    /// The same in ordinary letters, on one line.
    pub readable: String,
}

impl Formula {
    pub(super) fn new(tex: &str) -> Result<Self> {
        built_in::require_outlines()?;
        let nodes = source::parse(tex)?;
        let options = LayoutOptions::default().with_style(MathStyle::Text);
        let boxes = layout_with_fallback_metrics(&nodes, &options, Arc::new(other_letters(tex)));
        let list = validate_layout(&boxes).ok().map(|()| to_display_list(&boxes));
        let Some(list) = list.filter(|list| {
            let sides = [list.width, list.height, list.depth];
            list.items.len() <= MOST_PARTS && sides.iter().all(|side| side.abs() <= LARGEST)
        }) else {
            bail!("the formula `{}` is too large to draw", shorten(tex, 40);
                "split it into several");
        };
        let mut formula = Self {
            width: list.width.max(0.0),
            ascent: list.height.max(0.0),
            descent: list.depth.max(0.0),
            glyphs: Vec::new(),
            outlines: Vec::new(),
            readable: printable(&readable::spelt(&nodes)).into(),
        };
        for item in &list.items {
            formula.add(item, list.height);
        }
        // The search for a font gives up when the work is called off.
        stop::check()?;
        Ok(formula)
    }

    pub fn in_grey(&self) -> Self {
        let mut grey = self.clone();
        let of_glyphs = grey.glyphs.iter_mut().map(|(glyph, _)| &mut glyph.colour);
        for colour in of_glyphs.chain(grey.outlines.iter_mut().map(|(_, colour)| colour)) {
            *colour = colour.map(|rgb| [brightness(rgb); 3]);
        }
        grey
    }

    fn add(&mut self, item: &DisplayItem, baseline: f64) {
        let (x, y, outline, colour) = match *item {
            DisplayItem::GlyphPath { x, y, scale, ref font, char_code, color } => {
                if let Some((glyph, letter)) = glyph_of(font, char_code) {
                    let (at, colour) = (Point::new(x, y - baseline), own_colour(color));
                    self.glyphs.push((Glyph { at, size: scale, colour, ..glyph }, letter));
                }
                return;
            }
            DisplayItem::Line { x, y, width, thickness, color, dashed } => {
                (x, y, rule(width as f32, thickness as f32, dashed), color)
            }
            DisplayItem::Rect { x, y, width, height, color } => {
                let area = tiny_skia::Rect::from_xywh(0.0, 0.0, width as f32, height as f32);
                (x, y, area.map(PathBuilder::from_rect), color)
            }
            DisplayItem::Path { x, y, ref commands, fill, color } => {
                let pen = Stroke { width: LINE_WIDTH, ..Stroke::default() };
                let path = path_of(commands);
                let outline = if fill { path } else { path.and_then(|p| p.stroke(&pen, FINENESS)) };
                (x, y, outline, color)
            }
        };
        let placed = Transform::from_translate(x as f32, (y - baseline) as f32);
        if let Some(outline) = outline.and_then(|outline| outline.transform(placed)) {
            self.outlines.push((outline, own_colour(colour)));
        }
    }
}

/// Black is what the layout gives to all that has no colour.
fn own_colour(colour: Color) -> Option<Rgb> {
    let rgb = [colour.r, colour.g, colour.b].map(|share| (share * 255.0).round() as u8);
    (rgb != [0; 3]).then_some(rgb)
}

fn glyph_of(font_name: &str, code: u32) -> Option<(Glyph, char)> {
    let letter = char::from_u32(code)?;
    let own = FontId::parse(font_name).and_then(|id| {
        let font = katex_font(id)?;
        Some(Glyph::new(font, font.face.glyph_index(katex_ttf_glyph_char(id, code))?, Point::ZERO))
    });
    Some((own.or_else(|| ordinary_glyph(letter))?, letter))
}

fn ordinary_glyph(letter: char) -> Option<Glyph> {
    let mut first = None;
    font::set(letter.encode_utf8(&mut [0; 4]), None, false, |glyph, _| {
        first.get_or_insert(glyph);
    });
    first
}

fn katex_font(id: FontId) -> Option<Font> {
    static LOADED: Mutex<BTreeMap<&str, Option<Font>>> = Mutex::new(BTreeMap::new());
    let load = || {
        let file = FontFile::new(built_in::bytes(&built_in::maths_font(id))?, 0)?;
        Some(&*Box::leak(Box::new(file)))
    };
    *LOADED.lock().unwrap_or_else(PoisonError::into_inner).entry(id.as_str()).or_insert_with(load)
}

/// The room for the letters that TeX's fonts may lack, such as Cyrillic ones.
fn other_letters(tex: &str) -> HashMap<char, FallbackGlyphMetrics> {
    let measured = |letter: char| {
        let Glyph { font, id, .. } = ordinary_glyph(letter)?;
        let ink = font.face.glyph_bounding_box(id)?;
        let (height, depth) = (font.in_ems(ink.y_max).max(0.0), (-font.in_ems(ink.y_min)).max(0.0));
        Some((letter, FallbackGlyphMetrics { width: font.advance(id), height, depth }))
    };
    tex.chars().filter(|letter| !letter.is_ascii()).filter_map(measured).collect()
}

fn rule(length: f32, width: f32, is_dashed: bool) -> Option<Path> {
    let mut line = PathBuilder::new();
    line.move_to(0.0, 0.0);
    line.line_to(length, 0.0);
    let mut line = line.finish()?;
    if is_dashed {
        line = line.dash(&StrokeDash::new(vec![DASH * LINE_WIDTH; 2], 0.0)?, FINENESS)?;
    }
    line.stroke(&Stroke { width, ..Stroke::default() }, FINENESS)
}

fn path_of(commands: &[PathCommand]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for &command in commands {
        match command {
            PathCommand::MoveTo { x, y } => path.move_to(x as f32, y as f32),
            PathCommand::LineTo { x, y } => path.line_to(x as f32, y as f32),
            PathCommand::QuadTo { x1, y1, x, y } => {
                path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32)
            }
            PathCommand::CubicTo { x1, y1, x2, y2, x, y } => {
                path.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32)
            }
            PathCommand::Close => path.close(),
        }
    }
    path.finish()
}
