//! Two lists side by side, with a line for each pair.

use crate::algo::distance::link::Link;
use crate::figure::{Align, Colour, Figure, Sample, Style, Text, font, told_apart};
use crate::support::text::{brief, counted};
use crate::support::{Point, Rect};

/// Longer lists are shown by their latest pairs, which are the furthest and so the ones to check.
const MOST_ROWS: usize = 24;
const MOST_LEFT_OVER: usize = 4;
const NAME_COLUMNS: usize = 32;
/// In pixels.
const ROW: f64 = 26.0;
const SPAN: f64 = 130.0;
const GAP: f64 = 10.0;

pub struct LinkPicture<'a> {
    pub link: &'a Link,
    /// Of an item, by its side and its index there.
    pub name: Box<dyn Fn(usize, usize) -> String + 'a>,
}

impl LinkPicture<'_> {
    /// Once so many pairs are made.
    pub fn after(&self, made: usize) -> Figure {
        let Link { pairs, left_over } = self.link;
        let is_finished = made == pairs.len();
        let is_whole = left_over.iter().all(|side| pairs.len() + side.len() <= MOST_ROWS);
        let shown = &pairs[made.saturating_sub(MOST_ROWS)..made];
        let paired = if is_whole { pairs } else { shown };
        let rows = [0, 1].map(|side| {
            let spare = if is_whole {
                MOST_ROWS
            } else if is_finished {
                MOST_LEFT_OVER
            } else {
                0
            };
            let mut items: Vec<usize> =
                paired.iter().map(|pair| [pair.left, pair.right][side]).collect();
            items.extend(left_over[side].iter().take(spare));
            if is_whole {
                items.sort_unstable();
            }
            items
        });
        let place = |side: usize, item: usize| {
            let row = rows[side].iter().position(|&other| other == item).unwrap_or_default();
            Point::new(SPAN * side as f64, -ROW * row as f64)
        };

        let mut figure = Figure::diagram(1.0);
        figure.include(Rect::new(Point::ZERO, Point::new(SPAN, ROW / 2.0)));
        let small = Style::coloured(Colour::BLUE).text_size(12.0);
        let widths = paired.iter().map(|pair| font::width(&brief(pair.distance), 12.0, false));
        let indent = [widths.fold(0.0, f64::max) + 2.0 * GAP, GAP];
        for (i, pair) in shown.iter().enumerate() {
            let is_newest = !is_finished && i + 1 == shown.len();
            let colour = if is_newest { Colour::ORANGE } else { Colour::BLUE };
            let (from, to) = (place(0, pair.left), place(1, pair.right));
            figure.line(from, to, Style::coloured(colour).width(if is_newest { 3.0 } else { 1.5 }));
            let beside = from - Point::new(GAP, 0.0);
            figure.add(Text::new(beside, brief(pair.distance)).aligned(Align::Right), small);
        }
        let over = Style::coloured(Colour::RED);
        for (side, items) in rows.iter().enumerate() {
            let names: Vec<String> = items.iter().map(|&item| (self.name)(side, item)).collect();
            let names = told_apart(names.iter().map(String::as_str), NAME_COLUMNS);
            for (&item, name) in items.iter().zip(names) {
                let is_over = is_finished && left_over[side].binary_search(&item).is_ok();
                let style = if is_over { over } else { Style::default() };
                let (way, align) = [(-1.0, Align::Right), (1.0, Align::Left)][side];
                let at = place(side, item);
                figure.dot(at, 3.5, style);
                let beside = at + Point::new(way * indent[side], 0.0);
                figure.add(Text::new(beside, name).aligned(align), style);
            }
        }

        let spare = left_over[0].len() + left_over[1].len();
        if !pairs.is_empty() {
            figure.key("pair, with its distance", Sample::Line, Style::coloured(Colour::BLUE));
        }
        if is_finished && spare > 0 {
            figure.key("left over", Sample::Patch, Style::filled(Colour::RED));
        }
        figure.caption = Some(match shown.last() {
            _ if is_finished => {
                let cut = if is_whole { "" } else { " The furthest pairs are shown." };
                format!("{}, and {spare} left over.{cut}", counted(made, "pair"))
            }
            Some(pair) => {
                format!("Pair {made} is the closest of the rest, at {}.", brief(pair.distance))
            }
            None => "No pair is made yet.".into(),
        });
        figure
    }
}
