//! The axes of a chart. Plotters draws them, and what it draws is recorded into the scene.

use std::convert::Infallible;
use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, ValueFormatter};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::{BLACK, ChartBuilder, IntoDrawingArea, Ranged, WHITE};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontTransform,
};

use super::dates::{self, Precision};
use super::names::{abbreviated, told_apart};
use super::painter::Painter;
use super::{Align, Colour, Metrics, Style, Text, maths};
use crate::support::text::with_commas;
use crate::support::{Error, Point, Rect, Result, stop};

pub const TICK_TEXT: Style = Style::PLAIN.text_size(12.0);
const TICK: f64 = 4.0;
/// Plotters counts in whole numbers, so it is given sixteenths of a pixel.
const FINE: f64 = 16.0;
const MOST_TICKS: usize = 9;
const FEWEST_TICKS: usize = 3;
/// The least pixels from one tick to the next, and between their texts.
const TICK_SPACING: f64 = 40.0;
const TICK_TEXT_GAP: f64 = 8.0;
/// The pixels for an axis's name, its size, and the width of a typical letter of it.
const NAME_ROOM: f64 = 24.0;
const NAME_SIZE: f64 = 14.0;
const NAME_LETTER: f64 = 8.0;
/// The columns that a name beneath a chart is cut to.
const LONGEST_BENEATH: usize = 30;
/// The pixels along a chart of the usual size.
const USUAL_LENGTH: f64 = 560.0;
/// Room above the chart for the upper half of its top tick's text.
const HEADROOM: f64 = 4.0;
/// How far the last tick's text may run into the page's margin.
const MARGIN_BORROWED: f64 = 8.0;

#[derive(Debug, Clone, Default)]
pub struct Axes {
    pub x: Axis,
    pub y: Axis,
}

#[derive(Debug, Clone, Default)]
pub struct Axis {
    pub name: Option<String>,
    pub log: bool,
    /// Has ticks only at whole numbers.
    pub whole: bool,
    /// Has dates in place of numbers.
    pub time: Option<Precision>,
    /// Names at their places, in place of numbers.
    pub categories: Vec<(f64, String)>,
    /// A bar means nothing without its name, whereas names along a line can be thinned without
    /// remark.
    pub needs_every_name: bool,
}

type Tick = (f64, String);

impl Axis {
    /// The names that lie in a range, cut to some columns.
    fn names(&self, low: f64, high: f64, columns: usize) -> Vec<Tick> {
        let shown = self.categories.iter().filter(|(at, _)| (low..=high).contains(at));
        // There may be millions. If the work is called off, the page reports it.
        let names = told_apart(shown.clone().map(|(_, name)| name.as_str()), columns);
        shown.map(|(at, _)| *at).zip(names).collect()
    }

    /// Round numbers or dates.
    fn ticks(&self, low: f64, high: f64, most: usize) -> Vec<Tick> {
        if let Some(precision) = self.time {
            dates::ticks(low, high, most, precision)
        } else if self.log {
            log_ticks(low, high, most)
        } else {
            linear_ticks(low, high, most, self.whole)
        }
    }

    /// As many ticks as have room for their text along an axis of this many pixels.
    fn spaced(
        &self,
        (low, high): (f64, f64),
        pixels: f64,
        columns: usize,
        room: impl Fn(&str) -> f64,
    ) -> Vec<Tick> {
        let fit = |ticks: &[Tick]| {
            let apart = |[a, b]: &[Tick; 2]| {
                (b.0 - a.0).abs() / (high - low) * pixels >= (room(&a.1) + room(&b.1)) / 2.0
            };
            ticks.array_windows().all(apart)
        };
        let most = ((pixels / TICK_SPACING) as usize).clamp(FEWEST_TICKS, MOST_TICKS);
        let mut ticks = if self.categories.is_empty() {
            let mut choices = (FEWEST_TICKS..=most).rev().map(|most| self.ticks(low, high, most));
            choices.find(|ticks| fit(ticks)).unwrap_or_else(|| self.ticks(low, high, FEWEST_TICKS))
        } else {
            self.names(low, high, columns)
        };
        while !fit(&ticks) && !stop::is_requested() {
            ticks = ticks.into_iter().step_by(2).collect();
        }
        ticks
    }

    fn widest(&self, low: f64, high: f64, metrics: Metrics) -> f64 {
        let ticks = if self.categories.is_empty() {
            (FEWEST_TICKS..=MOST_TICKS).flat_map(|most| self.ticks(low, high, most)).collect()
        } else {
            self.names(low, high, metrics.longest_name())
        };
        ticks.iter().map(|(_, text)| metrics.width(text, &TICK_TEXT)).fold(0.0, f64::max)
    }

    /// How far the text beneath a chart may pass either of its ends.
    fn overhang(&self, low: f64, high: f64, metrics: Metrics) -> f64 {
        if self.categories.is_empty() {
            return self.widest(low, high, metrics) / 2.0;
        }
        let beyond = |(at, name): &Tick| {
            let inside = (at - low).min(high - at) / (high - low) * USUAL_LENGTH;
            metrics.width(name, &TICK_TEXT) / 2.0 - inside
        };
        let names = self.names(low, high, LONGEST_BENEATH);
        names.first().into_iter().chain(names.last()).map(beyond).fold(0.0, f64::max)
    }

    fn tallest(&self, metrics: Metrics) -> f64 {
        let formulas = self.categories.iter().filter(|(_, name)| maths::is_in(name));
        let heights = formulas.map(|(_, name)| metrics.height(name, &TICK_TEXT));
        heights.fold(metrics.line_height(&TICK_TEXT), f64::max)
    }

    fn name_room(&self, metrics: Metrics) -> f64 {
        let style = Style::PLAIN.text_size(NAME_SIZE);
        let extra = |name: &String| metrics.height(name, &style) - metrics.line_height(&style);
        self.name.as_ref().map_or(0.0, |name| NAME_ROOM + extra(name))
    }
}

/// Round numbers, with just enough digits to tell them apart.
pub fn linear_ticks(low: f64, high: f64, most: usize, whole: bool) -> Vec<Tick> {
    let (span, largest) = (high - low, low.abs().max(high.abs()));
    // Plotters never returns from a range that is lost in rounding.
    if !(span > largest * 1e-12 && (1e-200..1e200).contains(&span)) {
        return Vec::new();
    }
    let unit = 10f64.powf(span.log10().floor());
    let base = (low / unit / 10.0).floor() * 10.0;
    let near_zero =
        RangedCoordf64::from(low / unit - base - 1e-9..high / unit - base + 1e-9).key_points(most);
    let step = if let [a, b, ..] = near_zero[..] { (b - a) * unit } else { unit / 10.0 };
    let last_digit = (step.log10() + 1e-6).floor();
    let written = |value: f64| match value.abs() {
        size if size < step / 100.0 => "0".into(),
        size if !(1e-4..1e10).contains(&largest) => {
            format!("{value:.*e}", ((size.log10() + 1e-9).floor() - last_digit).max(0.0) as usize)
        }
        _ if largest >= 1e4 => with_commas(&format!("{value:.*}", (-last_digit).max(0.0) as usize)),
        _ => format!("{value:.*}", (-last_digit).max(0.0) as usize),
    };
    if whole && step < 1.0 {
        return (low.ceil() as i64..=high.floor() as i64)
            .map(|value| (value as f64, value.to_string()))
            .collect();
    }
    near_zero
        .into_iter()
        .map(|value| (value + base) * unit)
        .map(|value| (value, written(value)))
        .collect()
}

/// Ticks between two powers of ten.
fn log_ticks(low: f64, high: f64, most: usize) -> Vec<Tick> {
    let plain = low > -4.0 && high < 7.0;
    let tick = |power: i32, digit: i32| {
        let raise = |c: char| {
            "⁰¹²³⁴⁵⁶⁷⁸⁹"
                .chars()
                .nth(c.to_digit(10).map_or(usize::MAX, |d| d as usize))
                .unwrap_or('⁻')
        };
        let raised: String = power.to_string().chars().map(raise).collect();
        let text = match digit {
            _ if plain => with_commas(&format!(
                "{:.*}",
                (-power).max(0) as usize,
                f64::from(digit) * 10f64.powi(power)
            )),
            1 => format!("10{raised}"),
            _ => format!("{digit}×10{raised}"),
        };
        (f64::from(power) + f64::from(digit).log10(), text)
    };
    let ticks: Vec<Tick> = if high - low < 0.8 {
        let even = linear_ticks(10f64.powf(low), 10f64.powf(high), most, false);
        even.into_iter().map(|(value, text)| (value.log10(), text)).collect()
    } else if 2.4 * (high - low) < most as f64 {
        (low.floor() as i32..=high as i32)
            .flat_map(|power| [1, 2, 5].map(|digit| tick(power, digit)))
            .collect()
    } else {
        linear_ticks(low, high, most, true)
            .into_iter()
            .map(|(power, _)| tick(power.round() as i32, 1))
            .collect()
    };
    ticks.into_iter().filter(|(at, _)| (low - 1e-9..=high + 1e-9).contains(at)).collect()
}

impl Axes {
    /// Whether every name of another chart lies where this one has it.
    pub fn has_names_of(&self, other: &Self) -> bool {
        self.x.categories.starts_with(&other.x.categories)
            && (self.x.time.is_some() || other.x.time.is_none())
            && self.y.categories.starts_with(&other.y.categories)
    }

    /// The room for ticks and names, as a box around the origin.
    pub(super) fn margins(&self, Rect { min, max }: Rect, metrics: Metrics) -> Rect {
        let beyond_end = self.x.overhang(min.x, max.x, metrics);
        let left = self.y.widest(min.y, max.y, metrics) + 2.0 * TICK + self.y.name_room(metrics);
        let left = left.max(beyond_end);
        let below = 2.0 * TICK + self.x.tallest(metrics) + self.x.name_room(metrics);
        Rect::new(
            Point::new(-left.ceil(), -HEADROOM),
            Point::new((beyond_end - MARGIN_BORROWED).max(0.0).ceil(), below.ceil()),
        )
    }

    /// Draws around `room`, with ticks for the data's `bounds`.
    pub(super) fn paint(&self, painter: &mut Painter, bounds: Rect, room: Rect) -> Result<()> {
        let (metrics, transform) = (painter.metrics, painter.scene.transform);
        let shown =
            Rect::new(transform.pixel_to_logged(room.min), transform.pixel_to_logged(room.max));
        let filled =
            Point::new(bounds.size().x * transform.scale.x, bounds.size().y * transform.scale.y);
        let x_ticks =
            self.x.spaced((bounds.min.x, bounds.max.x), filled.x, LONGEST_BENEATH, |text| {
                metrics.width(text, &TICK_TEXT) + TICK_TEXT_GAP
            });
        let y_ticks =
            self.y.spaced((bounds.min.y, bounds.max.y), filled.y, metrics.longest_name(), |text| {
                metrics.height(text, &TICK_TEXT)
            });
        let named = [
            (&self.x, &x_ticks, bounds.min.x, bounds.max.x),
            (&self.y, &y_ticks, bounds.min.y, bounds.max.y),
        ];
        for (axis, ticks, low, high) in named.into_iter().filter(|(axis, ..)| axis.needs_every_name)
        {
            let names = axis.categories.iter().filter(|(at, _)| (low..=high).contains(at));
            painter.scene.labels_left_out += names.count().saturating_sub(ticks.len());
        }
        let margins = self.margins(bounds, metrics);
        let fine = |pixels: f64| (pixels * FINE).round() as i32;
        let area = Rect {
            min: room.min + Point::new(margins.min.x, 0.0),
            max: room.max + Point::new(0.0, margins.max.y),
        };
        let root = Recorder { painter, area }.into_drawing_area();
        let failed = |error| Error::new(format!("cannot draw the axes: {error}"));
        let mut chart = ChartBuilder::on(&root)
            .x_label_area_size(fine(margins.max.y))
            .y_label_area_size(fine(-margins.min.x))
            .build_cartesian_2d(
                Ruler(shown.min.x..shown.max.x, x_ticks),
                Ruler(shown.min.y..shown.max.y, y_ticks),
            )
            .map_err(failed)?;
        let mut mesh = chart.configure_mesh();
        mesh.axis_style(BLACK).bold_line_style(WHITE).set_all_tick_mark_size(fine(TICK));
        mesh.label_style(("sans-serif", TICK_TEXT.text_size))
            .axis_desc_style(("sans-serif", NAME_SIZE));
        if !self.x.categories.is_empty() {
            mesh.disable_x_mesh();
        }
        if !self.y.categories.is_empty() {
            mesh.disable_y_mesh();
        }
        let fitted = |name: &str, pixels: f64| abbreviated(name, (pixels / NAME_LETTER) as usize);
        if let Some(name) = &self.x.name {
            mesh.x_desc(fitted(name, room.size().x));
        }
        if let Some(name) = &self.y.name {
            mesh.y_desc(fitted(name, room.size().y / metrics.vertical_stretch()));
        }
        mesh.draw().map_err(failed)
    }
}

/// A range with its ticks already chosen.
struct Ruler(Range<f64>, Vec<Tick>);

impl Ranged for Ruler {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, limit: (i32, i32)) -> i32 {
        RangedCoordf64::from(self.range()).map(&value.max(self.0.start).min(self.0.end), limit)
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        self.1.iter().map(|(at, _)| *at).filter(|_| !hint.weight().allow_light_points()).collect()
    }

    fn range(&self) -> Range<f64> {
        self.0.clone()
    }
}

impl ValueFormatter<f64> for Ruler {
    fn format_ext(&self, value: &f64) -> String {
        self.1.iter().find(|(at, _)| at == value).map(|(_, text)| text.clone()).unwrap_or_default()
    }
}

/// Takes black for an axis and white for a grid line, and leaves the real colours to the theme.
struct Recorder<'a> {
    painter: &'a mut Painter,
    area: Rect,
}

type Drawn = std::result::Result<(), DrawingErrorKind<Infallible>>;

impl Recorder<'_> {
    fn pixel(&self, (x, y): BackendCoord) -> Point {
        self.area.min + Point::new(x.into(), y.into()) / FINE
    }
}

impl DrawingBackend for Recorder<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        let size = self.area.size() * FINE;
        (size.x.round() as u32, size.y.round() as u32)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, at: BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_line(at, at, &colour)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        let (colour, width) =
            if style.color().rgb == (0, 0, 0) { (Colour::MUTED, 1.0) } else { (Colour::GRID, 0.5) };
        let Some(Rect { min, max }) = Rect::around(path.into_iter().map(|at| self.pixel(at)))
        else {
            return Ok(());
        };
        let is_tick = min.distance(max) <= 2.0 * TICK;
        if !is_tick || self.painter.metrics.shows_fine_detail() {
            // Plotters stops each axis just short of the other.
            let extra = (max - min).unit() * 2.0 / FINE;
            self.painter
                .stroke(vec![min - extra, max + extra], &Style::coloured(colour).width(width));
        }
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, font: &S, at: BackendCoord) -> Drawn {
        let style = Style::PLAIN.text_size(font.size());
        let align = match font.anchor().h_pos {
            HPos::Left => Align::Left,
            HPos::Center => Align::Centre,
            HPos::Right => Align::Right,
        };
        let down = self.painter.metrics.height(text, &style)
            * match font.anchor().v_pos {
                VPos::Top => 0.5,
                VPos::Center => 0.0,
                VPos::Bottom => -0.5,
            };
        let vertical = matches!(font.transform(), FontTransform::Rotate270);
        let offset = if vertical { Point::new(down, 0.0) } else { Point::new(0.0, -down) };
        let text = Text { vertical, offset, ..Text::new(Point::ZERO, text).aligned(align) };
        self.painter.text(self.pixel(at), &text, &style);
        Ok(())
    }
}
