//! The sizes of things on a page, and the marks that all parts are made of. Here y runs downwards.

use unicode_segmentation::UnicodeSegmentation;

use super::{Window, Words};
use crate::figure::{Align, Colour, Figure, Metrics, Style, Text};
use crate::support::{Point, Rect};

/// In pixels.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub margin: f64,
    /// Between parts, and between rows of buttons.
    pub gap: f64,
    pub row_gap: f64,
    /// The heights of a line of text, and of anything to tap.
    pub line: f64,
    pub target: f64,
    /// Beside the text of a button, and between buttons.
    pub padding: f64,
    pub spacing: f64,
    /// The sides that a heading's blocks may have, from the best down.
    pub blocks: &'static [f64],
    pub least_picture: f64,
}

const BROWSER: Sizes = Sizes {
    margin: 12.0,
    gap: 16.0,
    row_gap: 6.0,
    line: 26.0,
    target: 44.0,
    padding: 10.0,
    spacing: 4.0,
    blocks: &[10.0, 9.0, 8.0, 7.0, 6.0, 5.0],
    least_picture: 170.0,
};

const TERMINAL: Sizes = Sizes {
    margin: 0.0,
    gap: Metrics::CELL.y,
    row_gap: 0.0,
    line: Metrics::CELL.y,
    target: Metrics::CELL.y,
    padding: Metrics::CELL.x,
    spacing: Metrics::CELL.x,
    blocks: &[Metrics::CELL.x],
    least_picture: 8.0 * Metrics::CELL.y,
};

/// A phone held at arm's length needs 16.
pub const BODY: Style = Style::PLAIN.text_size(18.0);
/// Lines that are longer than this are hard to follow.
const WIDEST_COLUMN: f64 = 608.0;

pub struct Pen {
    pub window: Window,
    pub sizes: Sizes,
    pub figure: Figure,
}

impl Pen {
    /// A tight pen writes headings as text, and leaves less room between parts.
    pub fn new(window: Window, is_tight: bool) -> Self {
        let mut sizes = if window.metrics == Metrics::Cells { TERMINAL } else { BROWSER };
        if is_tight {
            (sizes.gap, sizes.blocks) = (sizes.row_gap, &[]);
        }
        Self { window, sizes, figure: Figure::diagram(1.0) }
    }

    /// The width within the margins.
    pub fn full_width(&self) -> f64 {
        (self.window.size.x - 2.0 * self.sizes.margin).max(self.sizes.target)
    }

    pub fn column_width(&self) -> f64 {
        self.full_width().min(WIDEST_COLUMN)
    }

    /// An area in the middle of the window's width.
    pub fn centred(&self, top: f64, size: Point) -> Rect {
        let corner = Point::new((self.window.size.x - size.x) / 2.0, top);
        self.window.metrics.snap(Rect::new(corner, corner + size))
    }

    /// A height, lowered to whole rows in a terminal.
    pub fn whole_rows(&self, height: f64) -> f64 {
        let step = if self.window.metrics == Metrics::Cells { Metrics::CELL.y } else { 1.0 };
        (height / step).floor() * step
    }

    pub fn width(&self, text: &str, style: &Style) -> f64 {
        self.window.metrics.width(text, style)
    }

    pub fn wrapped(&self, text: &str, style: &Style) -> Vec<String> {
        let wrapped = self.window.metrics.wrap(text, style, self.column_width());
        wrapped.lines().map(Into::into).collect()
    }

    /// The text, or as much of its start as fits before an ellipsis.
    pub fn cut(&self, text: &str, style: &Style, width: f64) -> String {
        if self.width(text, style) <= width {
            return text.into();
        }
        let ends: Vec<usize> = text.grapheme_indices(true).map(|(at, _)| at).collect();
        let start = |end: usize| format!("{}…", &text[..end]);
        let fitting = ends.partition_point(|&end| self.width(&start(end), style) <= width);
        fitting.checked_sub(1).map(|last| start(ends[last])).unwrap_or_default()
    }

    pub fn write(&mut self, area: Rect, text: &str, align: Align, style: Style) {
        let at = Point::new(area.min.x + area.size().x * align.share(), -area.centre().y);
        self.figure.add(Text::new(at, text).aligned(align), style);
    }

    pub fn plate(&mut self, area: Rect, colour: Colour, id: Option<&str>) {
        self.figure.rect(upright(area), Style::filled(colour)).id = id.map(Into::into);
    }
}

/// An area in the figure's own coordinates.
pub fn upright(area: Rect) -> Rect {
    Rect::new(Point::new(area.min.x, -area.min.y), Point::new(area.max.x, -area.max.y))
}

impl Words {
    pub(super) fn style(&self) -> Style {
        Style { colour: Some(self.colour), bold: self.bold, ..BODY }
    }
}
