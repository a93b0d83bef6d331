//! Turns text into marks: one for each line, and within a line one for each formula.

use std::sync::Arc;

use super::maths::{self, Run};
use super::painter::Painter;
use super::{Align, Colour, Mark, Paint, Style, Text, TextMark, Theme, contrast, font};
use crate::support::text::printable;
use crate::support::{Point, Rect, stop};

impl Painter {
    pub fn text(&mut self, at: Point, text: &Text, style: &Style) {
        let metrics = self.metrics;
        let block = metrics.snap(metrics.text_box(text, style).moved(at));
        if let Some(fill) = style.fill {
            let padding = metrics.spacing().plate;
            let plate = Rect { min: block.min - padding, max: block.max + padding };
            let border = if metrics.shows_fine_detail() { style.colour } else { None };
            self.rect(plate, &Style { colour: border, ..Style::filled(fill).width(1.0) });
        }
        let (paint, whole) = (self.text_paint(text, style), turned(block.size(), text.vertical));
        let height: f64 = text.text.lines().map(|line| metrics.height(line, style)).sum();
        let mut top = 0.0;
        for line in text.text.lines().take_while(|_| !stop::is_requested()) {
            let is_alone = line.len() == text.text.len();
            let length = if is_alone { whole.x } else { metrics.width(line, style).min(whole.x) };
            let size = Point::new(length, whole.y * metrics.height(line, style) / height);
            let start = Point::new((whole.x - length) * text.align.share(), top);
            top += size.y;
            if line.is_empty() {
                continue;
            }
            let mark = TextMark {
                area: metrics.snap(part_of(block, start, size, text.vertical)),
                text: printable(&maths::readable(line)).into(),
                align: text.align,
                size: style.text_size,
                bold: style.bold,
                vertical: text.vertical,
                paint,
                typeface: metrics.typeface(),
                formula: None,
            };
            if metrics.sets_maths() && maths::is_in(line) {
                self.write_runs(line, style, &mark);
            } else {
                self.scene.marks.push(Mark::Text(mark));
            }
        }
    }

    fn text_paint(&self, text: &Text, style: &Style) -> Paint {
        let (theme, own) = (self.scene.theme, self.line_paint(style));
        match style.fill.or(text.over).filter(|&beneath| beneath != Colour::PAPER) {
            // Coloured text comes out grey in print, where only black and white are sure to show on
            // a fill.
            Some(beneath) if style.colour.is_none() || theme == Theme::Print => {
                Paint { rgb: contrast(theme.area(beneath)), ..own }
            }
            _ => own,
        }
    }

    /// Puts the words and formulas of a line side by side, on one baseline.
    fn write_runs(&mut self, line: &str, style: &Style, whole: &TextMark) {
        let mut runs: Vec<Run> = maths::runs(line).collect();
        if runs.iter().any(|run| matches!(run, Run::Words(words) if font::is_right_to_left(words)))
        {
            runs.reverse();
        }
        let baseline = self.metrics.rise_and_drop(line, style).0;
        let mut along = 0.0;
        for run in runs {
            let width = run.width(whole.typeface, whole.bold) * whole.size;
            let (text, size, formula) = match run {
                Run::Words(words) => (printable(words).into(), whole.size, None),
                Run::Maths(formula) => {
                    let is_grey = self.scene.theme == Theme::Print;
                    let formula = if is_grey { Arc::new(formula.in_grey()) } else { formula };
                    let size = whole.size * maths::enlargement(whole.typeface);
                    (formula.readable.clone(), size, Some(formula))
                }
            };
            let (rise, drop) = match &formula {
                Some(formula) => (formula.ascent * size, formula.descent * size),
                None => self.metrics.rise_and_drop("", style),
            };
            let (start, room) =
                (Point::new(along, baseline - rise), Point::new(width, rise + drop));
            let area = part_of(whole.area, start, room, whole.vertical);
            let mark = TextMark { area, text, size, formula, align: Align::Left, ..*whole };
            self.scene.marks.push(Mark::Text(mark));
            along += width;
        }
    }
}

fn turned(size: Point, vertical: bool) -> Point {
    if vertical { Point::new(size.y, size.x) } else { size }
}

/// A box within a block of text, measured along the lines and then down across them.
fn part_of(block: Rect, start: Point, size: Point, vertical: bool) -> Rect {
    let corner = match vertical {
        true => Point::new(block.min.x + start.y, block.max.y - start.x - size.x),
        false => block.min + start,
    };
    Rect { min: corner, max: corner + turned(size, vertical) }
}
