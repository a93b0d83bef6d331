//! What a font and a terminal differ in: the room that text takes, and what else can be shown.
//!
//! Only this file knows which of the two it has. Other code asks for the value that it needs.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::painter::PLATE;
use super::{Align, Style, Text, font};
use crate::support::text::printable;
use crate::support::{Point, Rect};

/// Added before rounding, so that every tie falls the same way.
const NUDGE: f64 = 0.01;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Metrics {
    Font,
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

    pub(super) fn spacing(self) -> Spacing {
        match self {
            Self::Font => Spacing {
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
            Self::Font => true,
            Self::Cells => false,
        }
    }

    /// Whether things smaller than a letter can be seen: ticks, faint rules, the shapes of
    /// markers, the border of a plate and the veil behind a label.
    pub(super) fn shows_fine_detail(self) -> bool {
        match self {
            Self::Font => true,
            Self::Cells => false,
        }
    }

    /// The cells that text must lie in, unless it can lie anywhere.
    pub(super) fn text_grid(self) -> Option<Point> {
        match self {
            Self::Font => None,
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
            Self::Font => wanted + 1.0,
            // Rounding to cells must not put the label on its own dot.
            Self::Cells => wanted.max(Self::CELL.x),
        }
    }

    pub(super) fn arrowhead_length(self, line_width: f64) -> f64 {
        match self {
            Self::Font => 5.0 + 2.6 * line_width,
            Self::Cells => 13.0,
        }
    }

    pub fn line_height(self, style: &Style) -> f64 {
        match self {
            Self::Font => style.text_size * font::LINE_HEIGHT,
            Self::Cells => Self::CELL.y,
        }
    }

    pub fn width(self, line: &str, style: &Style) -> f64 {
        match self {
            Self::Font => font::width(&printable(line), style.text_size, style.bold),
            Self::Cells => printable(line).width() as f64 * Self::CELL.x,
        }
    }

    pub fn size(self, text: &str, style: &Style) -> Point {
        let add = |size: Point, line| {
            Point::new(size.x.max(self.width(line, style)), size.y + self.line_height(style))
        };
        text.lines().fold(Point::ZERO, add)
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

    /// Breaks lines between words, and within a word that is itself too long.
    pub fn wrap(self, text: &str, style: &Style, width: f64) -> String {
        let mut wrapped = Vec::new();
        for paragraph in text.lines() {
            let (mut line, mut used) = (String::new(), 0.0);
            for word in paragraph.split_inclusive(' ') {
                let fits = self.width(word.trim_end(), style) <= width;
                for piece in if fits { vec![word] } else { word.graphemes(true).collect() } {
                    if used + self.width(piece.trim_end(), style) > width + 0.5 && !line.is_empty()
                    {
                        wrapped.push(line.trim_end().to_string());
                        (line, used) = (String::new(), 0.0);
                    }
                    line += piece;
                    used += self.width(piece, style);
                }
            }
            wrapped.push(line);
        }
        wrapped.join("\n")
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
