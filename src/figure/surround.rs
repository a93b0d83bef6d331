//! What lies around a picture: margins, title, legend, caption and colour bar.

use std::borrow::Cow;

use super::axes::{TICK_TEXT, linear_ticks};
use super::chart::LINE_DOT_RADIUS;
use super::names::told_apart;
use super::painter::Painter;
use super::{Align, Colour, Figure, Key, Mark, Metrics, Plan, Sample, Style, Text};
use crate::support::text::brief;
use crate::support::{Point, Rect};

pub const MOST_KEYS: usize = 40;
/// The columns that a key's text is cut to.
const LONGEST_KEY: usize = 50;
/// For the caption and the legend.
const SMALL_TEXT: Style = Style::PLAIN.text_size(13.0);

// The rest are in pixels.
/// The widths of a key's sample and of the colour bar.
const SAMPLE: f64 = 24.0;
const BAR: f64 = 16.0;
const SAMPLE_DOT_RADIUS: f64 = 4.5;
/// From a sample or the colour bar to its text, and from one key to the next.
const TEXT_GAP: f64 = 8.0;
const KEY_GAP: f64 = 16.0;
/// The least from one number of the colour bar to the next.
const BAR_TICK_SPACING: f64 = 20.0;
/// Words widen a page, or an inset, up to this much before they are wrapped.
const WIDEST_WORDS: f64 = 520.0;
const WIDEST_INSET_WORDS: f64 = 240.0;
const SHORTEST_SIDE: f64 = 32.0;

type Words<'a> = (Cow<'a, str>, Style);

pub struct Surround<'a> {
    pub figure: &'a Figure,
    pub metrics: Metrics,
    pub is_inset: bool,
}

impl Surround<'_> {
    /// A bare view runs to the edge of the page, as a game's screen should.
    fn margin(&self) -> Point {
        let Figure { view, title, caption, legend, axes, .. } = self.figure;
        let has_words = title.is_some() || caption.is_some() || !legend.is_empty();
        if view.is_some() && !has_words && axes.is_none() {
            return Point::ZERO;
        }
        let spacing = self.metrics.spacing();
        let margin = if self.is_inset { spacing.inset_margin } else { spacing.margin };
        Point::new(margin, margin)
    }

    fn gap(&self) -> f64 {
        self.metrics.spacing().block_gap
    }

    fn title(&self) -> Option<Words<'_>> {
        let style = Style::default().bold().text_size(if self.is_inset { 14.0 } else { 18.0 });
        self.figure.title.as_deref().map(|title| (self.metrics.spelt(title), style))
    }

    fn caption(&self) -> Option<Words<'_>> {
        self.figure.caption.as_deref().map(|caption| (self.metrics.spelt(caption), SMALL_TEXT))
    }

    /// The room that the axes and the colour bar take, as a box around the origin.
    fn sides(&self, plan: &Plan) -> Rect {
        let bounds = plan.bounds.unwrap_or_default();
        let mut sides = self
            .figure
            .axes
            .as_ref()
            .map(|axes| axes.margins(bounds, self.metrics))
            .unwrap_or_default();
        if let Some((low, high)) = self.figure.colour_bar {
            let widest = bar_ticks(low, high)
                .map(|(_, text)| self.metrics.width(&text, &TICK_TEXT))
                .fold(0.0, f64::max);
            sides.max.x += 2.0 * BAR + TEXT_GAP + widest;
        }
        sides
    }

    /// The width of a page for a picture this wide. Words beside a narrow picture widen it, up to a
    /// point.
    pub fn width_for(&self, plan: &Plan, picture: f64) -> f64 {
        self.width_with_words(
            plan,
            picture,
            if self.is_inset { WIDEST_INSET_WORDS } else { WIDEST_WORDS },
        )
    }

    fn width_with_words(&self, plan: &Plan, picture: f64, most: f64) -> f64 {
        let lines = || [self.title(), self.caption()].into_iter().flatten();
        let texts = lines().map(|(text, style)| self.metrics.size(&text, &style).x);
        let formulas = lines().map(|(text, style)| self.metrics.widest_formula(&text, &style));
        let keys: Vec<f64> = self.keys().map(|(_, _, width)| width).collect();
        let words = texts.chain([keys.iter().sum()]).fold(0.0, f64::max).min(most);
        let unbroken = keys.into_iter().chain(formulas);
        let widest = unbroken.fold(words, f64::max).max(picture + self.sides(plan).size().x);
        (widest + 2.0 * self.margin().x).max(SHORTEST_SIDE).ceil()
    }

    pub fn page_for(&self, plan: &Plan, picture: Point) -> Point {
        let height = picture.y
            + self.sides(plan).size().y
            + plan.header
            + plan.footer
            + 2.0 * self.margin().y;
        Point::new(
            self.width_for(plan, picture.x).max(plan.width),
            height.max(SHORTEST_SIDE).ceil(),
        )
    }

    /// The page with its words wrapped to a width.
    pub fn page_within(&self, plan: &Plan, picture: Point, most: f64) -> Point {
        let width = self.width_with_words(plan, picture.x, most - 2.0 * self.margin().x);
        let (header, footer) = self.heights(width);
        Point::new(width, self.page_for(&Plan { header, footer, ..plan.clone() }, picture).y)
    }

    /// The heights above and below the picture, on a page this wide.
    pub fn heights(&self, page_width: f64) -> (f64, f64) {
        let width = page_width - 2.0 * self.margin().x;
        let height = |words: Option<Words>| {
            words.map_or(0.0, |(text, style)| {
                self.metrics.size(&self.metrics.wrap(&text, &style, width), &style).y + self.gap()
            })
        };
        let rows = self.legend_rows(width).len() as f64;
        let legend = if rows > 0.0 { rows * self.key_height() + self.gap() } else { 0.0 };
        (height(self.title()).ceil(), (legend + height(self.caption())).ceil())
    }

    /// What is left of a page for the picture.
    pub fn inside(&self, plan: &Plan, page: Point) -> Rect {
        let sides = self.sides(plan);
        let min = self.margin() + Point::new(0.0, plan.header) - sides.min;
        let max = page - self.margin() - Point::new(0.0, plan.footer) - sides.max;
        Rect { min, max: Point::new(max.x.max(min.x + 1.0), max.y.max(min.y + 1.0)) }
    }

    fn key_height(&self) -> f64 {
        let heights = self.keys().map(|(_, text, _)| self.metrics.height(&text, &SMALL_TEXT));
        heights.fold(self.metrics.spacing().key_height, f64::max)
    }

    fn keys(&self) -> impl Iterator<Item = (&Key, String, f64)> {
        let keys = self.figure.legend.iter().take(MOST_KEYS);
        let texts = told_apart(keys.clone().map(|key| key.text.as_str()), LONGEST_KEY);
        keys.zip(texts).map(|(key, text)| {
            let width = SAMPLE + TEXT_GAP + self.metrics.width(&text, &SMALL_TEXT) + KEY_GAP;
            (key, text, width)
        })
    }

    fn legend_rows(&self, width: f64) -> Vec<Vec<(&Key, String, f64)>> {
        let mut rows: Vec<Vec<(&Key, String, f64)>> = Vec::new();
        for key in self.keys() {
            match rows.last_mut() {
                Some(row) if row.iter().map(|key| key.2).sum::<f64>() + key.2 <= width + 0.5 => {
                    row.push(key)
                }
                _ => rows.push(vec![key]),
            }
        }
        rows
    }

    /// `picture` is the part of the page that the picture came to fill.
    pub fn paint(&self, painter: &mut Painter, plan: &Plan, picture: Rect) {
        let (page, margin) = (painter.scene.size, self.margin());
        let width = page.x - 2.0 * margin.x;
        let write = |painter: &mut Painter, words: Option<Words>, top: f64, align: Align| {
            if let Some((text, style)) = words {
                let text = Text::new(Point::ZERO, self.metrics.wrap(&text, &style, width));
                let size = self.metrics.size(&text.text, &style);
                let x = page.x / 2.0 + size.x * (align.share() - 0.5);
                painter.text(Point::new(x, top + size.y / 2.0), &text.aligned(align), &style);
            }
        };
        write(painter, self.title(), margin.y - self.metrics.spacing().title_lift, Align::Centre);
        let key_height = self.key_height();
        let mut top = page.y - margin.y - plan.footer + self.gap();
        for row in self.legend_rows(width) {
            let mut left = (page.x + KEY_GAP - row.iter().map(|key| key.2).sum::<f64>()) / 2.0;
            for (key, text, width) in row {
                let area = Rect::new(Point::ZERO, Point::new(SAMPLE, key_height))
                    .moved(Point::new(left, top));
                paint_key(painter, self.metrics.snap(area), key, text);
                left += width;
            }
            top += key_height;
        }
        if !self.figure.legend.is_empty() {
            top += self.gap();
        }
        if self.figure.legend.len() > MOST_KEYS {
            painter
                .scene
                .notes
                .push(format!("the legend shows only its first {MOST_KEYS} entries"));
        }
        let align = if self.figure.caption_is_list { Align::Left } else { Align::Centre };
        write(painter, self.caption(), top, align);
        if let Some(range) = self.figure.colour_bar {
            let left = picture.max.x + plan.overhang.max.x + BAR;
            paint_bar(
                painter,
                Rect::new(Point::new(left, picture.min.y), Point::new(left + BAR, picture.max.y)),
                range,
            );
        }
    }
}

fn paint_key(painter: &mut Painter, area: Rect, key: &Key, text: String) {
    let (middle, style) = (area.centre(), key.style.themed(painter.scene.theme));
    match key.sample {
        Sample::Patch => {
            let height = painter.metrics.spacing().patch_height;
            painter.rect(Rect::centred(middle, Point::new(SAMPLE, height)), &style);
        }
        Sample::Line | Sample::MarkedLine(_) => {
            painter.stroke(
                vec![Point::new(area.min.x, middle.y), Point::new(area.max.x, middle.y)],
                &style,
            );
            if let Sample::MarkedLine(marker) = key.sample {
                painter.dot(middle, LINE_DOT_RADIUS, marker, &key.style);
            }
        }
        Sample::Sign(sign) => painter.text(middle, &Text::new(Point::ZERO, sign), &key.style),
        Sample::Dot(marker) => painter.dot(middle, SAMPLE_DOT_RADIUS, marker, &key.style),
    }
    let text = Text::new(Point::ZERO, text).aligned(Align::Left);
    painter.text(Point::new(area.max.x + TEXT_GAP, middle.y), &text, &SMALL_TEXT);
}

/// The two ends, and then round numbers between them.
fn bar_ticks(low: f64, high: f64) -> impl Iterator<Item = (f64, String)> {
    let has_whole_ends = low.fract() == 0.0 && high.fract() == 0.0 && high - low >= 2.0;
    let round = linear_ticks(low, high, 6, has_whole_ends);
    [high, low].into_iter().map(|end| (end, brief(end))).chain(round)
}

fn paint_bar(painter: &mut Painter, area: Rect, (low, high): (f64, f64)) {
    let shades = (0..=255)
        .rev()
        .map(|level| painter.scene.theme.area(Colour::ramp(f64::from(level) / 255.0)));
    painter.scene.marks.push(Mark::Pixels { area, cols: 1, pixels: shades.collect() });
    painter.rect(area, &Style::coloured(Colour::GRID).width(1.0));
    let mut taken: Vec<f64> = Vec::new();
    for (value, text) in bar_ticks(low, high) {
        let at = Point::new(area.max.x, area.max.y - area.size().y * (value - low) / (high - low));
        if !at.y.is_finite() || taken.iter().any(|y| (y - at.y).abs() < BAR_TICK_SPACING) {
            continue;
        }
        taken.push(at.y);
        painter.stroke(
            vec![at, at + Point::new(3.0, 0.0)],
            &Style::coloured(Colour::MUTED).width(1.0),
        );
        painter.text(
            at + Point::new(TEXT_GAP, 0.0),
            &Text::new(Point::ZERO, text).aligned(Align::Left),
            &TICK_TEXT,
        );
    }
}
