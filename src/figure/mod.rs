//! One scene model for everything visible.
//!
//! A [`Figure`] holds items in the user's coordinates, with y upwards. [`resolve`] turns it into a
//! [`Scene`]: a flat, clipped list of marks in pixels, which `render` and `screen` paint.

mod axes;
pub mod chart;
pub mod clip;
mod colour;
pub mod dates;
pub mod font;
mod holes;
mod item;
mod labels;
mod limits;
pub mod maths;
mod measure;
mod metrics;
mod names;
mod painter;
mod panels;
pub mod paper;
mod plan;
mod resolve;
mod scene;
mod steps;
mod surround;
mod table;
pub mod worksheet;
mod writing;

use std::sync::Arc;

pub use axes::{Axes, Axis};
pub use colour::{Colour, Rgb, Theme, brightness, contrast, mix};
pub use font::Typeface;
pub use item::{Align, Arrow, Bitmap, Dash, Item, Label, Marker, Shape, Style, Text};
pub use measure::{Measure, Measured};
pub use metrics::Metrics;
pub use names::{abbreviated, told_apart};
pub use paper::Paper;
pub use plan::Plan;
pub use resolve::{natural_size, resolve};
pub use scene::{Mark, Paint, Scene, TextMark, Transform, is_square};
pub use steps::Steps;
pub use table::{Grid, Table, TableCell};

use crate::support::{Point, Rect};

#[derive(Debug, Clone, Default)]
pub struct Figure {
    /// Painted in order, but for labels, which come last.
    pub items: Vec<Item>,
    /// Exactly what is shown. Without it the view takes in every item.
    pub view: Option<Rect>,
    /// A region that the automatic view covers even where it is empty.
    pub extent: Option<Rect>,
    /// Pixels to a unit, for a diagram whose text must fit its shapes. It is then resized only as a
    /// whole.
    pub unit: Option<f64>,
    /// It must print at the size that its unit gives it, so it is never resized.
    pub has_real_size: bool,
    /// Lets x and y have different scales, so as to fill the picture.
    pub stretch: bool,
    /// Makes the figure a chart, whose coordinates are those of its data.
    pub axes: Option<Axes>,
    pub title: Option<String>,
    /// Goes beneath the picture, wrapped to its width.
    pub caption: Option<String>,
    /// The caption says what the cells hold, so an exercise goes without it.
    pub caption_gives_answers: bool,
    /// The caption's lines start beneath each other, and are not centred.
    pub caption_is_list: bool,
    /// The share of its cells that are blank, if chance chose them.
    pub blank_share: Option<f64>,
    /// Makes the figure a grid of panels, with this many in a row.
    pub panel_columns: Option<usize>,
    pub legend: Vec<Key>,
    /// The values at the two ends of [`Colour::ramp`].
    pub colour_bar: Option<(f64, f64)>,
    /// What the user is told when the figure is shown or saved.
    pub notes: Vec<String>,
    pub theme: Theme,
    /// In place of the embedded font.
    pub typeface: Option<Typeface>,
    /// Has no background.
    pub is_transparent: bool,
    /// The sheet that it lies on. Without one, the page is cropped to the figure.
    pub paper: Option<Paper>,
    /// In pixels, before `scale`.
    pub size: Option<Point>,
    pub scale: Option<f64>,
    /// The room that it shares with its neighbours among frames or panels.
    pub shared: Option<Arc<Plan>>,
}

/// An entry of the legend.
#[derive(Debug, Clone, PartialEq)]
pub struct Key {
    pub text: String,
    pub sample: Sample,
    pub style: Style,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Sample {
    Patch,
    Line,
    MarkedLine(Marker),
    Dot(Marker),
    Sign(char),
}

impl Figure {
    /// An empty diagram at `unit` pixels to a unit.
    pub fn diagram(unit: f64) -> Self {
        Self { unit: Some(unit), ..Self::default() }
    }

    pub fn add(&mut self, shape: impl Into<Shape>, style: Style) -> &mut Item {
        self.items.push_mut(Item {
            shape: shape.into(),
            style,
            id: None,
            cell: None,
            is_blank: false,
        })
    }

    pub fn line(&mut self, from: Point, to: Point, style: Style) -> &mut Item {
        self.path(vec![from, to], style)
    }

    pub fn path(&mut self, points: Vec<Point>, style: Style) -> &mut Item {
        self.add(Shape::Path { points, closed: false }, style)
    }

    pub fn polygon(&mut self, points: Vec<Point>, style: Style) -> &mut Item {
        self.add(Shape::Path { points, closed: true }, style)
    }

    pub fn rect(&mut self, area: Rect, style: Style) -> &mut Item {
        self.add(Shape::Rect(area), style)
    }

    /// A cubic Bézier curve: start, two controls, end.
    pub fn curve(&mut self, [a, b, c, d]: [Point; 4], style: Style) -> &mut Item {
        const PIECES: usize = 48;
        let at = |t: f64| {
            let middle = b.towards(c, t);
            a.towards(b, t).towards(middle, t).towards(middle.towards(c.towards(d, t), t), t)
        };
        self.path((0..=PIECES).map(|i| at(i as f64 / PIECES as f64)).collect(), style)
    }

    pub fn circle(&mut self, centre: Point, radius: f64, style: Style) -> &mut Item {
        self.add(Shape::Arc { centre, radius, start: 0.0, sweep: 360.0 }, style)
    }

    /// A round dot whose radius is in pixels.
    pub fn dot(&mut self, at: Point, radius: f64, style: Style) -> &mut Item {
        self.add(Shape::Dot { at, radius, marker: Marker::Circle }, style)
    }

    pub fn arrow(&mut self, from: Point, to: Point, style: Style) -> &mut Item {
        self.add(Arrow::new(from, to), style)
    }

    /// Text centred on a point.
    pub fn text(&mut self, at: Point, text: impl Into<String>, style: Style) -> &mut Item {
        self.add(Text::new(at, text), style)
    }

    /// Text that finds a free place near a point. When room runs out, the earlier labels are kept.
    pub fn label(&mut self, at: Point, text: impl Into<String>, style: Style) -> &mut Item {
        self.add(Label { at, text: text.into(), gap: Label::USUAL_GAP, towards: None }, style)
    }

    /// Another figure, fitted into an area of this one.
    pub fn inset(&mut self, area: Rect, figure: Figure) -> &mut Item {
        self.has_real_size |= figure.has_real_size;
        self.add(Shape::Inset { area, figure: Arc::new(figure) }, Style::default())
    }

    pub fn key(&mut self, text: impl Into<String>, sample: Sample, style: Style) {
        self.legend.push(Key { text: text.into(), sample, style });
    }

    /// Draws another figure's items over these, in the same coordinates.
    pub fn overlay(&mut self, other: Figure) {
        self.items.extend(other.items);
        self.notes.extend(other.notes);
        if let Some(area) = other.extent {
            self.include(area);
        }
        for key in other.legend {
            // Past the entries that are shown, a repeat does no harm.
            if !self.legend.iter().take(surround::MOST_KEYS + 1).any(|own| *own == key) {
                self.legend.push(key);
            }
        }
    }

    /// Makes the automatic view cover an area.
    pub fn include(&mut self, area: Rect) {
        self.extent = Some(self.extent.map_or(area, |extent| extent.union(area)));
    }
}
