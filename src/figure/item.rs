//! What a figure is made of. Positions are in the figure's coordinates; widths, gaps and text sizes
//! in pixels.

use std::sync::Arc;

use super::{Colour, Figure, Measure};
use crate::choice;
use crate::support::choice::Choice;
use crate::support::{Point, Rect};

#[derive(Debug, Clone)]
pub struct Item {
    pub shape: Shape,
    pub style: Style,
    /// Names the item to a pointer.
    pub id: Option<Arc<str>>,
    /// The row and column of the table cell that this gives away. An exercise that blanks the cell
    /// hides it.
    pub cell: Option<(usize, usize)>,
    /// Left out of an exercise, and kept for its key.
    pub is_blank: bool,
}

#[derive(Debug, Clone)]
pub enum Shape {
    Path {
        points: Vec<Point>,
        closed: bool,
    },
    /// Its fill is snapped to whole pixels, so that neighbours meet without a seam.
    Rect(Rect),
    /// Anticlockwise, in degrees. A sweep of 360 is a circle.
    Arc {
        centre: Point,
        radius: f64,
        start: f64,
        sweep: f64,
    },
    /// The radius is in pixels. It is filled with the style's fill, or else its colour.
    Dot {
        at: Point,
        radius: f64,
        marker: Marker,
    },
    Arrow(Arrow),
    /// An edge from a dot of radius `gap` to itself, on the side that `degrees` points to.
    Loop {
        at: Point,
        degrees: f64,
        gap: f64,
        head: bool,
    },
    /// The style's fill makes a plate behind it.
    Text(Text),
    Label(Label),
    Measure(Measure),
    Bitmap(Bitmap),
    Inset {
        area: Rect,
        figure: Arc<Figure>,
    },
}

#[derive(Debug, Clone, Copy)]
pub struct Arrow {
    pub from: Point,
    pub to: Point,
    /// How far its middle bows to the left, as a share of its length.
    pub bend: f64,
    /// Pixels left clear at the start and the end.
    pub gaps: [f64; 2],
    pub heads: [bool; 2],
}

impl Arrow {
    pub fn new(from: Point, to: Point) -> Self {
        Self { from, to, bend: 0.0, gaps: [0.0; 2], heads: [false, true] }
    }
}

#[derive(Debug, Clone)]
pub struct Text {
    pub at: Point,
    /// May have several lines. The block is centred on `at` from top to bottom.
    pub text: String,
    pub align: Align,
    /// In pixels, with y upwards.
    pub offset: Point,
    /// Reads from bottom to top.
    pub vertical: bool,
    /// The colour beneath. Text with no colour of its own turns black or white to stand out from
    /// it.
    pub over: Option<Colour>,
}

impl Text {
    pub fn new(at: Point, text: impl Into<String>) -> Self {
        Self {
            at,
            text: text.into(),
            align: Align::Centre,
            offset: Point::ZERO,
            vertical: false,
            over: None,
        }
    }

    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }
}

/// Never covers text, a dot or another label, and keeps off lines where it can.
#[derive(Debug, Clone)]
pub struct Label {
    pub at: Point,
    pub text: String,
    /// Pixels kept clear around the point.
    pub gap: f64,
    /// The side to try first, in degrees.
    pub towards: Option<f64>,
}

impl Label {
    /// Clears a dot of the usual size.
    pub const USUAL_GAP: f64 = 5.0;
}

/// Blocks of colour that fill an area, row by row from the top.
#[derive(Debug, Clone)]
pub struct Bitmap {
    pub area: Rect,
    pub cols: usize,
    pub cells: Arc<[Colour]>,
}

macro_rules! shapes {
    ($($type:ident),*) => {$(
        impl From<$type> for Shape {
            fn from(shape: $type) -> Self {
                Self::$type(shape)
            }
        }
    )*};
}

shapes!(Arrow, Text, Label, Measure, Bitmap);

choice! {
    /// Which part of a text lies at its point.
    pub enum Align as "alignment" {
        Left = "left",
        Centre = "centre",
        Right = "right",
    }
}

choice! {
    pub enum Marker as "marker" {
        Circle = "circle",
        Square = "square",
        Triangle = "triangle",
        Diamond = "diamond",
    }
}

impl Marker {
    /// The markers in turn, as [`Colour::series`] gives the colours.
    pub fn series(index: usize) -> Self {
        Self::ALL[index % Self::ALL.len()].1
    }
}

choice! {
    pub enum Dash as "dash" {
        Solid = "solid",
        Dashed = "dashed",
        Dotted = "dotted",
        DashDot = "dash-dot",
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Style {
    /// Of lines and text. Without one they are in ink, and a filled shape has no outline.
    pub colour: Option<Colour>,
    pub fill: Option<Colour>,
    pub width: f64,
    pub dash: Dash,
    pub opacity: f64,
    pub text_size: f64,
    pub bold: bool,
    /// Which series of a chart this belongs to, so that print can tell them apart without colour.
    pub series: Option<usize>,
}

impl Default for Style {
    fn default() -> Self {
        Self::PLAIN
    }
}

impl Style {
    pub const PLAIN: Self = Self {
        colour: None,
        fill: None,
        width: 1.5,
        dash: Dash::Solid,
        opacity: 1.0,
        text_size: 14.0,
        bold: false,
        series: None,
    };

    pub fn coloured(colour: Colour) -> Self {
        Self { colour: Some(colour), ..Self::default() }
    }

    pub fn filled(fill: Colour) -> Self {
        Self::default().fill(fill)
    }

    pub fn fill(self, fill: Colour) -> Self {
        Self { fill: Some(fill), ..self }
    }

    pub fn width(self, width: f64) -> Self {
        Self { width, ..self }
    }

    pub fn dash(self, dash: Dash) -> Self {
        Self { dash, ..self }
    }

    pub fn opacity(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }

    pub const fn text_size(self, text_size: f64) -> Self {
        Self { text_size, ..self }
    }

    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }
}
