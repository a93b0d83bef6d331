//! What the pictures of a trace share: their colours, their cells and their text.
//!
//! All sizes are whole numbers of a terminal's characters, so that they can be drawn there too.

use crate::figure::{Align, Colour, Figure, Item, Metrics, Sample, Style, Text, font};
use crate::support::{Point, Rect};

pub const CELL: f64 = 32.0;
pub const LINE: f64 = 16.0;
/// The columns for a value in a cell.
pub const CELL_COLUMNS: usize = 14;
pub const PLAIN: Style = Style::PLAIN;
pub const SMALL: Style = Style { colour: Some(Colour::MUTED), ..Style::PLAIN.text_size(12.0) };
const PADDING: f64 = 6.0;
const TINT: f64 = 0.35;

/// What a step does with an item, from the least notable.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Path,
    Read,
    Compared,
    Written,
}

impl Mark {
    pub fn colour(self) -> Colour {
        match self {
            Self::Path => Colour::PURPLE,
            Self::Read => Colour::BLUE,
            Self::Compared => Colour::ORANGE,
            Self::Written => Colour::GREEN,
        }
    }

    pub fn fill(self) -> Colour {
        self.colour().tint(TINT)
    }

    pub fn add_key(self, figure: &mut Figure) {
        let name = match self {
            Self::Path => "walked back",
            Self::Read => "read",
            Self::Compared => "compared",
            Self::Written => "written",
        };
        figure.key(name, Sample::Patch, Style::filled(self.fill()));
    }
}

/// The width that a text needs, in an image and in a terminal.
pub fn width(text: &str, style: &Style) -> f64 {
    let width =
        font::width(text, style.text_size, style.bold).max(Metrics::Cells.width(text, style));
    (width / Metrics::CELL.x).ceil() * Metrics::CELL.x
}

pub fn cell_width(text: &str) -> f64 {
    let width = width(text, &PLAIN.bold()) + 2.0 * PADDING;
    ((width / Metrics::CELL.x).ceil() * Metrics::CELL.x).max(CELL)
}

/// A terminal has the origin in the middle of a row, so a row starts this far above it.
pub const TOP: f64 = LINE / 2.0;

/// The nearest corner of a terminal's character, to the right and down.
pub fn on_the_grid(point: Point) -> Point {
    let cell = Metrics::CELL;
    Point::new(
        (point.x / cell.x).ceil() * cell.x,
        ((point.y - TOP) / cell.y).floor() * cell.y + TOP,
    )
}

/// The area with this top left corner.
pub fn area(corner: Point, width: f64, height: f64) -> Rect {
    Rect::new(corner, corner + Point::new(width, -height))
}

pub fn add_cell(figure: &mut Figure, area: Rect, fill: Option<Colour>) {
    if let Some(fill) = fill {
        figure.rect(area, Style::filled(fill));
    }
    figure.rect(area, Style::coloured(Colour::GRID).width(1.0));
}

pub fn add_text(
    figure: &mut Figure,
    at: Point,
    text: impl Into<String>,
    align: Align,
    style: Style,
) -> &mut Item {
    figure.add(Text::new(at, text).aligned(align), style)
}
