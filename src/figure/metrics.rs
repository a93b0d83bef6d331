//! How much room text takes.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{Align, Style, Text, font};
use crate::support::text::printable;
use crate::support::{Point, Rect};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Metrics {
    Font,
    /// A terminal, where all text is one size and lies in cells of [`Metrics::CELL`] pixels.
    Cells,
}

impl Metrics {
    pub const CELL: Point = Point::new(8.0, 16.0);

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
        match (text.upright, self) {
            (false, _) => Rect::centred(offset + Point::new(along, 0.0), size),
            (true, Self::Font) => {
                Rect::centred(offset - Point::new(0.0, along), Point::new(size.y, size.x))
            }
            // A terminal cannot turn letters, so it stacks them.
            (true, Self::Cells) => Rect::centred(
                offset - Point::new(0.0, 2.0 * along),
                Point::new(size.y / 2.0, 2.0 * size.x),
            ),
        }
    }

    /// Moves a box onto the nearest cells.
    pub fn snap(self, area: Rect) -> Rect {
        // The nudge makes every tie fall the same way.
        let nearest = |value: f64, step: f64| (value / step + 0.01).round() * step;
        match self {
            Self::Font => area,
            Self::Cells => {
                let min = Point::new(
                    nearest(area.min.x, Self::CELL.x),
                    nearest(area.min.y, Self::CELL.y),
                );
                Rect { min, max: min + area.size() }
            }
        }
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
