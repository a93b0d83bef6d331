//! A resolved figure: marks in pixels, with y downwards, in the order they are painted.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::font::{self, Glyph};
use super::maths::Formula;
use super::{Align, Rgb, Theme, Typeface};
use crate::support::text::counted;
use crate::support::{Point, Rect, stop};

#[derive(Debug, Clone, Default)]
pub struct Scene {
    pub size: Point,
    pub theme: Theme,
    pub is_transparent: bool,
    /// Whether it must print with exactly 96 pixels to an inch.
    pub has_real_size: bool,
    pub marks: Vec<Mark>,
    pub transform: Transform,
    /// Items with an id, and the box around each.
    pub targets: Vec<(Arc<str>, Rect)>,
    pub labels_left_out: usize,
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Paint {
    pub rgb: Rgb,
    pub opacity: f64,
}

#[derive(Debug, Clone)]
pub enum Mark {
    /// With round ends and joins.
    Stroke {
        points: Vec<Point>,
        width: f64,
        paint: Paint,
    },
    Fill {
        points: Vec<Point>,
        paint: Paint,
    },
    /// A disc, or a ring of the given width.
    Circle {
        centre: Point,
        radius: f64,
        ring: Option<f64>,
        paint: Paint,
    },
    /// Snapped to whole pixels.
    Block {
        area: Rect,
        paint: Paint,
    },
    Text(TextMark),
    Pixels {
        area: Rect,
        cols: usize,
        pixels: Vec<Rgb>,
    },
}

/// One line of printable text or one formula, which fills its area.
#[derive(Debug, Clone)]
pub struct TextMark {
    pub area: Rect,
    pub text: String,
    pub align: Align,
    pub size: f64,
    pub bold: bool,
    pub vertical: bool,
    pub paint: Paint,
    pub typeface: Option<Typeface>,
    /// Drawn in place of the text, which spells it out.
    pub formula: Option<Arc<Formula>>,
}

impl TextMark {
    /// Gives each glyph as [`font::set`] does, and then the width.
    pub fn set(&self, mut each: impl FnMut(Glyph, &str)) -> f64 {
        let Some(formula) = &self.formula else {
            return font::set(&self.text, self.typeface, self.bold, each);
        };
        for (glyph, letter) in &formula.glyphs {
            each(*glyph, letter.encode_utf8(&mut [0; 4]));
        }
        formula.width
    }

    /// The point on the baseline that the text is aligned to.
    pub fn anchor(&self) -> Point {
        let Self { area, align, size, .. } = self;
        let below_middle = |formula: &Arc<Formula>| (formula.ascent - formula.descent) / 2.0;
        let drop = size * self.formula.as_ref().map_or(font::BASELINE, below_middle);
        match self.vertical {
            true => Point::new(area.centre().x + drop, area.max.y - area.size().y * align.share()),
            false => Point::new(area.min.x + area.size().x * align.share(), area.centre().y + drop),
        }
    }
}

impl Mark {
    pub fn bounds(&self) -> Rect {
        let around = |points: &[Point]| Rect::around(points.iter().copied()).unwrap_or_default();
        match self {
            Self::Stroke { points, width, .. } => around(points).grown(width / 2.0),
            Self::Fill { points, .. } => around(points),
            Self::Circle { centre, radius, ring, .. } => {
                around(&[*centre]).grown(radius + ring.unwrap_or(0.0) / 2.0)
            }
            Self::Block { area, .. }
            | Self::Pixels { area, .. }
            | Self::Text(TextMark { area, .. }) => *area,
        }
    }

    fn place(&mut self, zoom: f64, origin: Point) {
        let place = |p: &mut Point| *p = *p * zoom + origin;
        let place_all = |points: &mut [Point]| {
            for p in points {
                place(p);
            }
        };
        let placed =
            |area: Rect| Rect { min: area.min * zoom + origin, max: area.max * zoom + origin };
        match self {
            Self::Stroke { points, width, .. } => {
                place_all(points);
                *width *= zoom;
            }
            Self::Fill { points, .. } => place_all(points),
            Self::Circle { centre, radius, ring, .. } => {
                place(centre);
                *radius *= zoom;
                *ring = ring.map(|width| width * zoom);
            }
            Self::Block { area, .. } | Self::Pixels { area, .. } => *area = placed(*area),
            Self::Text(text) => {
                text.area = placed(text.area);
                text.size *= zoom;
            }
        }
    }
}

/// Whether a line is a rule or a box: a few pieces, all horizontal or vertical.
pub fn is_square(points: &[Point]) -> bool {
    points.len() <= 5 && points.array_windows().all(|[a, b]| a.x == b.x || a.y == b.y)
}

impl Scene {
    /// Magnifies everything, and then moves it.
    pub fn place(&mut self, zoom: f64, origin: Point) {
        self.size = self.size * zoom;
        for mark in &mut self.marks {
            mark.place(zoom, origin);
        }
        for (_, area) in &mut self.targets {
            *area = Rect::new(area.min * zoom, area.max * zoom).moved(origin);
        }
        self.transform.scale = self.transform.scale * zoom;
        self.transform.pixel = self.transform.pixel * zoom + origin;
    }

    /// The id of the topmost item whose box holds a pixel.
    pub fn item_at(&self, pixel: Point) -> Option<&str> {
        self.targets.iter().rev().find(|(_, area)| area.contains(pixel)).map(|(id, _)| &**id)
    }

    pub fn texts(&self) -> impl Iterator<Item = &TextMark> {
        self.marks
            .iter()
            .filter_map(|mark| if let Mark::Text(text) = mark { Some(text) } else { None })
    }

    /// What the user should know about the picture.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = self.notes.clone();
        remarks.dedup();
        if self.labels_left_out > 0 {
            let labels = counted(self.labels_left_out, "label");
            remarks.push(format!("{labels} left out for lack of room; a larger `size` fits more"));
        }
        remarks
    }

    /// The same for a picture whose text is drawn here, and not by a viewer with fonts of its own.
    pub fn remarks_on_pixels(&self) -> Vec<String> {
        self.remarks().into_iter().chain(self.missing_letters()).collect()
    }

    fn missing_letters(&self) -> Option<String> {
        const MOST_LISTED: usize = 5;
        let mut missing = BTreeSet::new();
        let marks = self.texts().take_while(|_| !stop::is_requested());
        for mark in marks.filter(|mark| !mark.text.is_ascii()) {
            mark.set(|glyph, letters| {
                missing.extend(letters.chars().take(1).filter(|_| glyph.id == font::MISSING));
            });
        }
        let listed: Vec<String> = missing
            .iter()
            .take(MOST_LISTED)
            .map(|&c| format!("{c} (U+{:04X})", c as u32))
            .collect();
        let rest = if missing.len() > listed.len() { " and more" } else { "" };
        (!missing.is_empty()).then(|| {
            format!("no font has {}{rest}; install one, or save as SVG", listed.join(", "))
        })
    }
}

/// Between a figure's coordinates and pixels.
#[derive(Debug, Clone, Copy, Default)]
pub struct Transform {
    /// For x and y.
    pub log: [bool; 2],
    /// This point, after logarithms, lies at that pixel.
    pub anchor: Point,
    pub pixel: Point,
    /// Pixels to a unit.
    pub scale: Point,
}

impl Transform {
    /// Takes the logarithms. Zero and below go far off the picture.
    pub fn take_logs(log: [bool; 2], p: Point) -> Point {
        let along =
            |log: bool, value: f64| if log { value.max(f64::MIN_POSITIVE).log10() } else { value };
        Point::new(along(log[0], p.x), along(log[1], p.y))
    }

    pub fn to_pixel(&self, p: Point) -> Point {
        self.logged_to_pixel(Self::take_logs(self.log, p))
    }

    pub fn logged_to_pixel(&self, p: Point) -> Point {
        let from_anchor = p - self.anchor;
        self.pixel + Point::new(from_anchor.x * self.scale.x, -from_anchor.y * self.scale.y)
    }

    pub fn pixel_to_logged(&self, pixel: Point) -> Point {
        let from_anchor = pixel - self.pixel;
        self.anchor + Point::new(from_anchor.x / self.scale.x, -from_anchor.y / self.scale.y)
    }

    pub fn to_figure(&self, pixel: Point) -> Point {
        let along = |log: bool, value: f64| if log { 10f64.powf(value) } else { value };
        let logged = self.pixel_to_logged(pixel);
        Point::new(along(self.log[0], logged.x), along(self.log[1], logged.y))
    }

    pub fn area(&self, area: Rect) -> Rect {
        Rect::new(self.to_pixel(area.min), self.to_pixel(area.max))
    }
}
