//! The source with its current line, and the small variables beneath it.

use std::collections::BTreeSet;
use std::rc::Rc;

use indexmap::IndexSet;

use super::Survey;
use super::cells::{self, LINE, Mark, PLAIN, SMALL, add_text};
use crate::algo::trace::{Happening, Listing, Replay, Trace, Value};
use crate::figure::{Align, Colour, Figure, Metrics, Style};
use crate::support::text::shorten;
use crate::support::{Point, Result, stop};

const CODE: Style = PLAIN.text_size(13.0);
const MOST_ROWS_FOR_A_LINE: usize = 4;
const DEEPEST_INDENT: usize = 24;
const CONTINUATION_INDENT: usize = 4;
const VALUE_COLUMNS: usize = 28;
/// Each variable starts at a multiple of this many pixels.
const TAB: f64 = 104.0;
const MOST_VARIABLES: usize = 12;

/// A longer line is continued on the next row, and a longer listing scrolls.
#[derive(Clone, Copy)]
pub struct Room {
    columns: usize,
    rows: usize,
}

impl Room {
    pub const USUAL: Self = Self { columns: 64, rows: 32 };
    pub const PHONE: Self = Self { columns: 40, rows: 8 };
}

struct Row {
    source: Rc<str>,
    line: usize,
    is_continued: bool,
    indent: usize,
    text: String,
}

pub struct Panel {
    room: Room,
    rows: Vec<Row>,
    /// The variables to list, whenever they exist.
    names: IndexSet<String>,
    most_at_once: usize,
    gutter: f64,
    width: f64,
}

impl Panel {
    pub fn new(
        trace: &Trace,
        survey: &Survey,
        wanted: &[String],
        room: Room,
        is_drawn: impl Fn(&str) -> bool,
    ) -> Self {
        let is_stepped_in =
            |listing: &&Rc<Listing>| survey.stepped_in.contains(&Rc::as_ptr(listing));
        let listings: Vec<&Rc<Listing>> = trace.listings.iter().filter(is_stepped_in).collect();
        let mut rows = Vec::new();
        for source in listings.iter().map(|listing| &listing.source).collect::<IndexSet<_>>() {
            let own = listings.iter().filter(|listing| listing.source == *source);
            let lines: BTreeSet<usize> = own.flat_map(|listing| listing.lines()).collect();
            for (line, text) in (1..).zip(source.lines()).filter(|(line, _)| lines.contains(line)) {
                rows.extend(rows_of(source, line, text, room.columns));
            }
        }
        let is_chosen = wanted.iter().any(|name| survey.names.contains(name));
        let is_listed = |name: &&String| !is_drawn(name) && (!is_chosen || wanted.contains(name));
        let names: IndexSet<String> = survey.names.iter().filter(is_listed).cloned().collect();
        let listed_at = |listing: &Listing, in_scope: &[usize]| {
            in_scope
                .iter()
                .filter(|&&variable| names.contains(&listing.variables[variable]))
                .count()
        };
        let counts = listings.iter().flat_map(|listing| {
            listing.sites.iter().map(|site| listed_at(listing, &site.in_scope))
        });
        let most_at_once = counts.max().unwrap_or(0).min(MOST_VARIABLES);
        let last_line = rows.iter().map(|row| row.line).max().unwrap_or(0);
        let gutter = cells::width(&format!("{last_line}  "), &SMALL);
        let widths = rows.iter().map(|row| indented(row) + cells::width(&row.text, &CODE.bold()));
        let width = widths.fold(3.0 * TAB, f64::max) + gutter;
        Self { room, rows, names, most_at_once, gutter, width }
    }

    fn is_current(row: &Row, replay: &Replay) -> bool {
        let frame = replay.frames.last();
        frame.is_some_and(|frame| {
            row.line == frame.site().line && Rc::ptr_eq(&row.source, &frame.listing.source)
        })
    }

    /// Each as `name = value`, with whether this step has set it.
    fn variables(&self, replay: &Replay) -> Vec<(String, bool)> {
        let Some(frame) = replay.frames.last() else { return Vec::new() };
        let is_listed = |&(_, name, value): &(usize, &str, &Value)| {
            self.names.contains(name) && *value != Value::Function
        };
        let written = |(variable, name, value): (usize, &str, &Value)| {
            let mut writes = replay.happenings.iter().filter_map(Happening::as_write);
            let is_set =
                writes.any(|write| (write.call, write.variable) == (frame.number, variable));
            (format!("{name} = {}", value.written(VALUE_COLUMNS)), is_set)
        };
        let mut all: Vec<_> = replay.variables(frame).filter(is_listed).map(written).collect();
        all.split_off(all.len().saturating_sub(MOST_VARIABLES))
    }

    pub fn in_words(&self, replay: &Replay) -> String {
        let row = self.rows.iter().find(|row| Self::is_current(row, replay));
        let line = row.map(|row| format!("Line {}: {}\n", row.line, row.text)).unwrap_or_default();
        let variables = self.variables(replay).into_iter();
        let variables: Vec<String> = variables.map(|(text, _)| text).collect();
        format!("{line}{}", variables.join(", ")).trim_end().into()
    }

    pub fn figure(&self, replay: &mut Replay, step: usize) -> Result<Figure> {
        replay.go_to(step, stop::watch())?;
        let mut figure = Figure::diagram(1.0);
        self.draw(&mut figure, Point::ZERO, replay);
        Ok(figure)
    }

    pub fn draw(&self, figure: &mut Figure, corner: Point, replay: &Replay) {
        let shown = self.rows.len().min(self.room.rows);
        let current = self.rows.iter().position(|row| Self::is_current(row, replay));
        // It scrolls by half a panel at a time, so that it mostly stands still.
        let half = self.room.rows / 2;
        let page = current.unwrap_or(0).saturating_sub(shown / 4) / half * half;
        let middle_of = |row: usize| corner + Point::new(0.0, -LINE * (row as f64 + 0.5));
        for (index, row) in
            self.rows[page.min(self.rows.len() - shown)..][..shown].iter().enumerate()
        {
            let left = middle_of(index);
            let is_current = Self::is_current(row, replay);
            if is_current {
                let band = cells::area(left + Point::new(0.0, LINE / 2.0), self.width, LINE);
                figure.rect(band, Style::filled(Colour::ORANGE.tint(0.25)));
            }
            if !row.is_continued {
                let at = left + Point::new(self.gutter - Metrics::CELL.x, 0.0);
                add_text(figure, at, row.line.to_string(), Align::Right, SMALL);
            }
            let at = left + Point::new(self.gutter + indented(row), 0.0);
            add_text(figure, at, &row.text, Align::Left, Style { bold: is_current, ..CODE });
        }
        let room = self.width - self.gutter;
        let (mut x, mut row) = (0.0, shown + 1);
        for (text, is_set) in self.variables(replay) {
            let width = (cells::width(&text, &CODE) / TAB + 0.2).ceil() * TAB;
            if x > 0.0 && x + width > room {
                (x, row) = (0.0, row + 1);
            }
            let style = Style { colour: is_set.then_some(Mark::Written.colour()), ..CODE };
            add_text(
                figure,
                middle_of(row) + Point::new(self.gutter + x, 0.0),
                text,
                Align::Left,
                style,
            );
            x += width;
        }
        let usual_rows = self.most_at_once.div_ceil((room / TAB) as usize);
        let rows = (row + 1).max(shown + 1 + usual_rows);
        figure.include(cells::area(corner, self.width, LINE * rows as f64));
    }
}

fn indented(row: &Row) -> f64 {
    // Half as deep as it is written, which leaves more room for the code.
    row.indent.div_ceil(2) as f64 * Metrics::CELL.x
}

fn rows_of(source: &Rc<str>, line: usize, text: &str, columns: usize) -> Vec<Row> {
    let text = shorten(&text.replace('\t', "    "), columns * MOST_ROWS_FOR_A_LINE);
    let indent = (text.len() - text.trim_start().len()).min(DEEPEST_INDENT);
    let room = (columns - indent / 2 - CONTINUATION_INDENT / 2) as f64 * Metrics::CELL.x;
    let wrapped = Metrics::Cells.wrap(text.trim(), &CODE, room);
    let row = |(index, text): (usize, &str)| Row {
        source: source.clone(),
        line,
        is_continued: index > 0,
        indent: indent + if index > 0 { CONTINUATION_INDENT } else { 0 },
        text: text.into(),
    };
    wrapped.split('\n').enumerate().map(row).collect()
}
