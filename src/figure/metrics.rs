//! What a font and a terminal differ in: the room that text takes, and what else can be shown.
//!
//! Only this file knows which of the two it has. Other code asks for the value that it needs.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::maths::{self, Run};
use super::painter::PLATE;
use super::{Align, Style, Text, Typeface, font};
use crate::support::text::printable;
use crate::support::{Point, Rect, stop};

/// Added before rounding, so that every tie falls the same way.
const NUDGE: f64 = 0.01;
/// A longer line is measured in parts, with a look at the stop flag after each.
const MOST_BYTES_AT_ONCE: usize = 1 << 16;
/// The room above and below a tall formula, as a multiple of the text size.
const FORMULA_LEADING: f64 = 0.1;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Metrics {
    Font,
    /// A font of the user's.
    Typeface(Typeface),
    /// A terminal, where all text is one size and lies in cells of [`Metrics::CELL`] pixels.
    Cells,
}

/// Fixed lengths, in pixels.
pub(super) struct Spacing {
    /// Around a page, and around an inset.
    pub margin: f64,
    pub inset_margin: f64,
    /// Between the picture, the title, the legend and the caption.
    pub block_gap: f64,
    /// Raises the title, so that it is rounded into the top row.
    pub title_lift: f64,
    /// The heights of a row of the legend, and of a patch of colour in it.
    pub key_height: f64,
    pub patch_height: f64,
    /// Between a label and whatever is beside it.
    pub beside_label: f64,
    /// What a plate adds around its text.
    pub plate: Point,
    /// Dashes are measured in line widths, but never in less than this.
    pub least_dash_unit: f64,
}

impl Metrics {
    pub const CELL: Point = Point::new(8.0, 16.0);

    /// The metrics for a figure that may have a font of its own.
    pub(super) fn in_typeface(self, typeface: Option<Typeface>) -> Self {
        match self {
            Self::Font | Self::Typeface(_) => typeface.map_or(self, Self::Typeface),
            Self::Cells => self,
        }
    }

    pub(super) fn typeface(self) -> Option<Typeface> {
        match self {
            Self::Typeface(typeface) => Some(typeface),
            Self::Font | Self::Cells => None,
        }
    }

    /// Whether formulas can be set as TeX would. If not, they are spelt out on the line.
    pub(super) fn sets_maths(self) -> bool {
        match self {
            Self::Font | Self::Typeface(_) => true,
            Self::Cells => false,
        }
    }

    /// A text as it is to be wrapped.
    pub(super) fn spelt(self, text: &str) -> Cow<'_, str> {
        if self.sets_maths() { text.into() } else { maths::readable(text) }
    }

    /// The columns that a name down the side of a chart is cut to.
    pub(super) fn longest_name(self) -> usize {
        match self {
            Self::Font | Self::Typeface(_) => 60,
            Self::Cells => 30,
        }
    }

    pub(super) fn spacing(self) -> Spacing {
        match self {
            Self::Font | Self::Typeface(_) => Spacing {
                margin: 16.0,
                inset_margin: 10.0,
                block_gap: 10.0,
                title_lift: 0.0,
                key_height: 20.0,
                patch_height: 13.0,
                beside_label: 2.0,
                plate: PLATE,
                least_dash_unit: 1.3,
            },
            Self::Cells => Spacing {
                margin: Self::CELL.x,
                inset_margin: Self::CELL.x,
                block_gap: Self::CELL.y,
                title_lift: 1.0,
                key_height: Self::CELL.y,
                patch_height: Self::CELL.y,
                beside_label: 1.0,
                plate: Point::ZERO,
                least_dash_unit: Self::CELL.x / 2.0,
            },
        }
    }

    /// Whether text can be magnified and shrunk with the picture. If not, the page is laid out
    /// afresh for the room that there is.
    pub(super) fn can_zoom(self) -> bool {
        match self {
            Self::Font | Self::Typeface(_) => true,
            Self::Cells => false,
        }
    }

    /// Whether things smaller than a letter can be seen: ticks, faint rules, the shapes of
    /// markers, the border of a plate and the veil behind a label.
    pub(super) fn shows_fine_detail(self) -> bool {
        match self {
            Self::Font | Self::Typeface(_) => true,
            Self::Cells => false,
        }
    }

    /// The cells that text must lie in, unless it can lie anywhere.
    pub(super) fn text_grid(self) -> Option<Point> {
        match self {
            Self::Font | Self::Typeface(_) => None,
            Self::Cells => Some(Self::CELL),
        }
    }

    /// How many times longer a text is when it is vertical. A terminal cannot turn letters, so it
    /// stacks them.
    pub(super) fn vertical_stretch(self) -> f64 {
        self.text_grid().map_or(1.0, |cell| cell.y / cell.x)
    }

    /// The room between a point and a label that asks for `wanted`.
    pub(super) fn label_gap(self, wanted: f64) -> f64 {
        match self {
            Self::Font | Self::Typeface(_) => wanted + 1.0,
            // Rounding to cells must not put the label on its own dot.
            Self::Cells => wanted.max(Self::CELL.x),
        }
    }

    pub(super) fn arrowhead_length(self, line_width: f64) -> f64 {
        match self {
            Self::Font | Self::Typeface(_) => 5.0 + 2.6 * line_width,
            Self::Cells => 13.0,
        }
    }

    pub fn line_height(self, style: &Style) -> f64 {
        match self {
            Self::Font | Self::Typeface(_) => style.text_size * font::LINE_HEIGHT,
            Self::Cells => Self::CELL.y,
        }
    }

    /// How far one line reaches above its baseline, and below it.
    pub(super) fn rise_and_drop(self, line: &str, style: &Style) -> (f64, f64) {
        let half = font::LINE_HEIGHT / 2.0;
        let (mut rise, mut drop) = (half + font::BASELINE, half - font::BASELINE);
        for run in maths::runs(line) {
            if let Run::Maths(formula) = run {
                let size = maths::enlargement(self.typeface());
                rise = rise.max(formula.ascent * size + FORMULA_LEADING);
                drop = drop.max(formula.descent * size + FORMULA_LEADING);
            }
        }
        (rise * style.text_size, drop * style.text_size)
    }

    /// The height of one line, which a formula may add to.
    pub(super) fn height(self, line: &str, style: &Style) -> f64 {
        if !(self.sets_maths() && maths::is_in(line)) {
            return self.line_height(style);
        }
        let (rise, drop) = self.rise_and_drop(line, style);
        rise + drop
    }

    /// The width of one line. It is too small if the work is called off.
    pub fn width(self, line: &str, style: &Style) -> f64 {
        let of_part = |part: &str| match self {
            Self::Font | Self::Typeface(_) => {
                maths::width(part, self.typeface(), style.bold) * style.text_size
            }
            Self::Cells => printable(&maths::readable(part)).width() as f64 * Self::CELL.x,
        };
        let (mut width, mut rest) = (0.0, line);
        while !rest.is_empty() && !stop::is_requested() {
            let (part, after) = rest.split_at(rest.floor_char_boundary(MOST_BYTES_AT_ONCE));
            width += of_part(part);
            rest = after;
        }
        width
    }

    /// The least width that a text can be wrapped to.
    pub(super) fn widest_formula(self, text: &str, style: &Style) -> f64 {
        let formulas = maths::pieces(text).filter(|piece| maths::is_formula(piece));
        formulas.map(|formula| self.width(formula, style)).fold(0.0, f64::max)
    }

    pub fn size(self, text: &str, style: &Style) -> Point {
        let add = |size: Point, line| {
            Point::new(size.x.max(self.width(line, style)), size.y + self.height(line, style))
        };
        text.lines().take_while(|_| !stop::is_requested()).fold(Point::ZERO, add)
    }

    /// The box of a text whose point lies at the origin, with y downwards.
    pub fn text_box(self, text: &Text, style: &Style) -> Rect {
        let size = self.size(&text.text, style);
        let along = size.x * (0.5 - text.align.share());
        let offset = Point::new(text.offset.x, -text.offset.y);
        if !text.vertical {
            return Rect::centred(offset + Point::new(along, 0.0), size);
        }
        let stretch = self.vertical_stretch();
        let turned = Point::new(size.y / stretch, size.x * stretch);
        Rect::centred(offset - Point::new(0.0, along * stretch), turned)
    }

    /// Moves a box onto the nearest cells.
    pub fn snap(self, area: Rect) -> Rect {
        let Some(cell) = self.text_grid() else { return area };
        let nearest = |value: f64, step: f64| (value / step + NUDGE).round() * step;
        let min = Point::new(nearest(area.min.x, cell.x), nearest(area.min.y, cell.y));
        Rect { min, max: min + area.size() }
    }

    /// Breaks lines between words, and within a word that is itself too long. It leaves off if the
    /// work is called off.
    pub fn wrap(self, text: &str, style: &Style, width: f64) -> String {
        let mut wrapped = String::new();
        for (i, paragraph) in text.lines().enumerate().take_while(|_| !stop::is_requested()) {
            if i > 0 {
                wrapped.push('\n');
            }
            let (mut line_start, mut used) = (wrapped.len(), 0.0);
            let mut add = |piece: &str, inked: f64| {
                if used + inked > width + 0.5 && wrapped.len() > line_start {
                    wrapped.truncate(line_start + wrapped[line_start..].trim_end().len());
                    wrapped.push('\n');
                    (line_start, used) = (wrapped.len(), 0.0);
                }
                wrapped += piece;
                let is_all_ink = !piece.ends_with(char::is_whitespace);
                used += if is_all_ink { inked } else { self.width(piece, style) };
            };
            for word in paragraph.split_inclusive(' ') {
                let inked = self.width(word.trim_end(), style);
                if stop::is_requested() {
                    break;
                } else if inked <= width {
                    add(word, inked);
                    continue;
                }
                for atom in maths::atoms(word).take_while(|_| !stop::is_requested()) {
                    add(atom, self.width(atom.trim_end(), style));
                }
            }
        }
        wrapped
    }
}

impl Align {
    /// The share of a text that lies before its point.
    pub fn share(self) -> f64 {
        match self {
            Self::Left => 0.0,
            Self::Centre => 0.5,
            Self::Right => 1.0,
        }
    }
}
