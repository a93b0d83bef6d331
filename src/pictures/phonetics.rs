//! A phonetic code's steps: a row for each rule, between the letters that it reads and the code so
//! far.

use std::ops::Range;

use crate::algo::phonetic::{Code, Step, Steps};
use crate::bail;
use crate::figure::{Align, Colour, Figure, Metrics, Style, Text};
use crate::support::choice::Choice;
use crate::support::text::shorten;
use crate::support::{Point, Rect, Result};

const LONGEST: usize = 60;
/// Pixels to a letter's box.
const UNIT: f64 = 24.0;
const ROW: f64 = 4.0 / 3.0;

/// "Soundex of Ashcroft".
pub fn question(trace: &Steps) -> String {
    let method = match trace.method {
        Code::Soundex => "Soundex",
        Code::Nysiis => "NYSIIS",
        Code::Metaphone => "Metaphone",
        other => other.name(),
    };
    format!("{method} of {}", shorten(&trace.name, LONGEST))
}

/// The first `shown` steps, in a frame that has room for them all.
pub fn steps(trace: &Steps, shown: usize) -> Result<Figure> {
    let widest = |size: fn(&Step) -> f64| trace.steps.iter().map(size).fold(3.0, f64::max);
    let letters = widest(|step| step.word.len() as f64);
    if letters > LONGEST as f64 {
        bail!("steps are drawn for names of up to {LONGEST} letters";
            "print them, or read `.steps`");
    }
    let rule_x = letters + 0.5;

    let rule_width = widest(|step| {
        Metrics::Font.width(&step.rule, &Style::PLAIN).max(Metrics::CELL.x * step.rule.len() as f64)
            / UNIT
    });
    let code_x = rule_x + rule_width.ceil() + 1.0;
    let right = code_x + widest(|step| step.code.len() as f64) - 0.5;

    let mut figure = Figure::diagram(UNIT);
    let code = if trace.code.is_empty() { "an empty code" } else { &trace.code };
    figure.title = Some(format!("{}: {code}", question(trace)));
    figure.include(Rect::new(
        Point::new(-0.5, ROW),
        Point::new(right, ROW * (0.5 - trace.steps.len() as f64)),
    ));
    let left = |x: f64, y: f64, text: &str| Text::new(Point::new(x, y), text).aligned(Align::Left);
    for (x, heading) in [(-0.5, "Letters"), (rule_x, "Rule"), (code_x - 0.5, "Code")] {
        figure.add(left(x, ROW, heading), Style::coloured(Colour::MUTED).bold());
    }
    for (row, step) in trace.steps.iter().take(shown).enumerate() {
        let y = -ROW * row as f64;
        let above = y + ROW / 2.0;
        figure.line(
            Point::new(-0.5, above),
            Point::new(right, above),
            Style::coloured(Colour::GRID).width(1.0),
        );
        spell(
            &mut figure,
            Point::new(0.0, y),
            &step.word,
            step.span.clone(),
            Colour::ORANGE,
            Colour::MUTED,
        );
        figure.add(left(rule_x, y, &step.rule), Style::default());
        let first_item = figure.items.len();
        spell(
            &mut figure,
            Point::new(code_x, y),
            &step.code,
            step.kept..step.code.len(),
            Colour::BLUE,
            Colour::INK,
        );
        figure.tie_to_cell(first_item, (row, 0));
    }
    Ok(figure)
}

/// A letter to a box, with those in `marked` picked out.
fn spell(
    figure: &mut Figure,
    start: Point,
    word: &str,
    marked: Range<usize>,
    mark: Colour,
    others: Colour,
) {
    for (i, letter) in word.chars().enumerate() {
        let at = start + Point::new(i as f64, 0.0);
        if marked.contains(&i) {
            figure.rect(Rect::centred(at, Point::new(1.0, 1.0)), Style::filled(mark.tint(0.35)));
        }
        figure.text(
            at,
            letter,
            if marked.contains(&i) { Style::default().bold() } else { Style::coloured(others) },
        );
    }
}
