//! Arrays, strings and maps as rows of cells, with their index variables as pointers beneath.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::cells::{self, CELL, CELL_COLUMNS, LINE, Mark, PLAIN, SMALL, add_cell, add_text};
use super::survey::{Subject, sample};
use super::{Survey, View, Wishes};
use crate::algo::trace::{Frame, Happening, Replay, Trace, Value};
use crate::figure::{Align, Arrow, Colour, Figure, Style};
use crate::support::{Point, Rect, Result, stop};

const MOST_SUBJECTS: usize = 6;
/// A longer row goes on in another line, and one of more lines shows the part that is in use.
const WIDEST: f64 = 640.0;
const MOST_LINES: usize = 5;
const BAR_HEIGHT: f64 = 128.0;
const MOST_BARS: usize = 320;
/// From the top of a line of cells to that of the next: room for arrows, indices and pointers.
const ABOVE_CELLS: f64 = 2.0 * LINE;
const BELOW_CELLS: f64 = 2.0 * LINE;

pub struct Rows {
    survey: Rc<Survey>,
    /// By the subject's place in the survey.
    shapes: IndexMap<usize, Shape>,
    /// Whether the user has named the subjects.
    is_chosen: bool,
    col_names: Option<Vec<String>>,
    label_width: f64,
    size: Point,
}

/// How one subject is drawn at every step.
#[derive(Default)]
struct Shape {
    longest: usize,
    cell_width: f64,
    /// The least and the greatest item, while all are numbers.
    range: Option<(f64, f64)>,
    has_others: bool,
    has_bars: bool,
    pointers: IndexSet<String>,
    /// The two pointers from which a third is worked out, as in a binary search.
    bounds: Option<[String; 2]>,
}

/// A subject's keys and items at one step.
fn entries(value: &Value) -> Box<dyn Iterator<Item = (Value, Value)> + '_> {
    match value {
        Value::Map(entries) => {
            Box::new(entries.iter().map(|(key, item)| (Value::Text(key.clone()), item.clone())))
        }
        Value::List(items) => Box::new((0..).map(Value::Int).zip(items.iter().cloned())),
        Value::Text(text) => Box::new((0..).map(Value::Int).zip(text.chars().map(Value::Letter))),
        _ => Box::new(std::iter::empty()),
    }
}

impl Shape {
    fn admit(&mut self, value: &Value) {
        let length = value.length().unwrap_or(0);
        self.longest = self.longest.max(length);
        for (key, item) in entries(value).step_by(length / MOST_BARS + 1) {
            for part in
                [&key, &item].into_iter().skip(usize::from(matches!(key, Value::Int(..1000))))
            {
                self.cell_width =
                    self.cell_width.max(cells::cell_width(&part.in_cell(CELL_COLUMNS)));
            }
            match item.as_number().filter(|x| x.is_finite() && matches!(key, Value::Int(_))) {
                Some(x) => {
                    self.range = Some(self.range.map_or((x, x), |r| (r.0.min(x), r.1.max(x))))
                }
                None => self.has_others = true,
            }
        }
        self.cell_width = self.cell_width.max(CELL);
    }

    fn across(&self) -> usize {
        let most = (WIDEST / self.cell_width) as usize;
        // Tens make a long row easy to count along.
        if self.longest > most && most > 10 {
            most / 10 * 10
        } else {
            most.min(self.longest).max(1)
        }
    }

    /// Whether it has too many items for cells, and is drawn as bars alone.
    fn is_dense(&self) -> bool {
        let most = if self.has_bars { 1 } else { MOST_LINES };
        !self.has_others && self.longest > most * self.across()
    }

    fn lines(&self) -> usize {
        if self.is_dense() { 1 } else { self.longest.div_ceil(self.across()).clamp(1, MOST_LINES) }
    }

    fn line_height(&self) -> f64 {
        let bars = if self.has_bars || self.is_dense() { BAR_HEIGHT } else { 0.0 };
        let pointers = if self.pointers.is_empty() { 0.0 } else { BELOW_CELLS };
        bars + ABOVE_CELLS + if self.is_dense() { 0.0 } else { CELL } + pointers
    }

    fn size(&self) -> Point {
        let width = if self.is_dense() { WIDEST } else { self.cell_width * self.across() as f64 };
        Point::new(width, self.line_height() * self.lines() as f64)
    }

    /// The variables that index a subject, and those that they are worked out from.
    fn find_pointers(&mut self, subject: &Subject, trace: &Trace) {
        self.pointers = subject.pointers[0].clone();
        for listing in trace.listings.iter().chain(&trace.listings) {
            let name = |variable: usize| &listing.variables[variable];
            for pointer in self.pointers.clone() {
                let sources = listing.derivations.iter().filter(|&&(to, _)| *name(to) == pointer);
                let sources: IndexSet<String> = sources
                    .map(|&(_, from)| name(from).clone())
                    .filter(|from| *from != pointer)
                    .collect();
                if let (Ok(bounds), 0) =
                    (Vec::from_iter(sources.clone()).try_into(), subject.writes)
                {
                    self.bounds.get_or_insert(bounds);
                }
                self.pointers.extend(sources);
            }
        }
    }
}

impl Rows {
    /// `None` if there is no array, string or map to show.
    pub fn new(trace: &Rc<Trace>, survey: &Rc<Survey>, wishes: &Wishes) -> Result<Option<Self>> {
        let all = || survey.subjects.iter().enumerate();
        let is_parameter = |subject: &Subject| {
            let mut listings = trace.listings.iter().filter(|listing| listing.name.is_some());
            listings.any(|listing| {
                listing.variables[listing.parameters.clone()].contains(&subject.label)
            })
        };
        let mut chosen: Vec<(usize, &Subject)> = match &wishes.show[..] {
            [] => all().filter(|(_, subject)| subject.is_used() || is_parameter(subject)).collect(),
            names => {
                names.iter().filter_map(|name| all().find(|(_, s)| s.label == *name)).collect()
            }
        };
        if wishes.show.is_empty() && chosen.len() > MOST_SUBJECTS {
            chosen.sort_by_key(|(_, subject)| std::cmp::Reverse(subject.reads + subject.writes));
            chosen.truncate(MOST_SUBJECTS);
        }
        let mut rows = Self {
            survey: survey.clone(),
            shapes: chosen.iter().map(|&(index, _)| (index, Shape::default())).collect(),
            is_chosen: !wishes.show.is_empty(),
            col_names: wishes.col_names.clone(),
            label_width: 0.0,
            size: Point::ZERO,
        };
        let mut together: IndexSet<Vec<usize>> = IndexSet::new();
        sample(trace, |replay| {
            let Some((_, present)) = rows.present(replay) else { return };
            for (index, value) in &present {
                rows.shapes[index].admit(value);
            }
            together.insert(present.into_iter().map(|(index, _)| index).collect());
        })?;
        rows.shapes.retain(|_, shape| shape.cell_width > 0.0);
        let is_sorting = survey.used().any(|subject| subject.is_ordered && subject.writes > 0);
        let is_alone = together.iter().all(|present| present.len() == 1);
        for (&index, shape) in &mut rows.shapes {
            let subject = &survey.subjects[index];
            let names = rows.col_names.iter().flatten().map(|name| cells::cell_width(name));
            shape.cell_width = names.fold(shape.cell_width, f64::max);
            shape.has_bars = is_alone && is_sorting && !shape.has_others;
            shape.find_pointers(subject, trace);
            let label = cells::width(&format!("{}  ", subject.label), &PLAIN.bold());
            rows.label_width = rows.label_width.max(label);
            rows.size.x = rows.size.x.max(shape.size().x);
        }
        let height = |present: &Vec<usize>| present.iter().map(|i| rows.shapes[i].size().y).sum();
        rows.size.y = together.iter().map(height).fold(0.0, f64::max);
        Ok((!rows.shapes.is_empty()).then_some(rows))
    }

    /// The innermost call that has any of the subjects, and their values there.
    fn present<'a>(&self, replay: &'a Replay) -> Option<(&'a Frame, Vec<(usize, Value)>)> {
        replay.frames.iter().rev().find_map(|frame| {
            let value = |&index: &usize| {
                let subject = &self.survey.subjects[index];
                let value = subject.in_frame(replay, frame)?;
                let is_shown =
                    self.is_chosen || subject.is_used() || matches!(value, Value::List(_));
                is_shown.then_some((index, value))
            };
            let present: Vec<_> = self.shapes.keys().filter_map(value).collect();
            (!present.is_empty()).then_some((frame, present))
        })
    }
}

/// One subject at one step.
struct Row<'a> {
    shape: &'a Shape,
    entries: Vec<(Value, Value)>,
    /// The index of the first entry.
    start: usize,
    top: f64,
    marks: FxHashMap<usize, Mark>,
    arrows: Vec<(usize, usize)>,
    /// The names that stand at each index.
    pointers: IndexMap<i64, Vec<&'a str>>,
    /// The part that a search still has in play.
    in_play: Option<std::ops::RangeInclusive<i64>>,
}

impl<'a> Row<'a> {
    fn new(
        subject: &Subject,
        shape: &'a Shape,
        value: &Value,
        frame: &Frame,
        replay: &Replay,
    ) -> Self {
        let index_of = |key: &Value| match (value, key) {
            (Value::Map(entries), Value::Text(key)) => {
                entries.keys().position(|other| other == key)
            }
            _ => key.as_index(),
        };
        let (mut marks, mut arrows, mut sources) = (FxHashMap::default(), Vec::new(), Vec::new());
        let is_call = replay.happenings.last().is_some_and(Happening::is_call_or_return);
        for (place, happening) in replay.happenings.iter().enumerate().filter(|_| !is_call) {
            let Some(access) = happening.as_read().or(happening.as_write()) else { continue };
            let keys = subject.keys_of(access).filter(|_| access.call == frame.number);
            let Some(index) = keys.and_then(|keys| index_of(keys.first()?)) else { continue };
            let is_comparison = |later: &Happening| matches!(later, Happening::Compare { .. });
            let mark = match happening {
                Happening::Write(_) => Mark::Written,
                _ if replay.happenings[place..].iter().any(is_comparison) => Mark::Compared,
                _ => Mark::Read,
            };
            if mark == Mark::Written {
                arrows.extend(
                    sources.drain(..).filter(|&from| from != index).map(|from| (from, index)),
                );
            } else if !sources.contains(&index) {
                sources.push(index);
            }
            let known = marks.entry(index).or_insert(mark);
            *known = mark.max(*known);
        }
        let length = value.length().unwrap_or(0) as i64;
        let position = |name: &str| match replay.variables(frame).find(|v| v.1 == name)?.2 {
            &Value::Int(index) => Some(index),
            key => index_of(key).map(|index| index as i64),
        };
        let mut pointers: IndexMap<i64, Vec<&str>> = IndexMap::new();
        for name in &shape.pointers {
            // Past the end stands an index that has run out, or else just the length.
            let end = if subject.pointers[0].contains(name) { length } else { length - 1 };
            if let Some(index) = position(name).filter(|index| (-1..=end).contains(index)) {
                pointers.entry(index).or_default().push(name);
            }
        }
        let bounds = shape.bounds.as_ref().and_then(|[a, b]| position(a).zip(position(b)));
        let in_play = bounds.map(|(a, b)| a.min(b)..=a.max(b));
        let page = if shape.is_dense() { usize::MAX } else { shape.across() * shape.lines() };
        let focus =
            marks.iter().max_by_key(|&(&index, &mark)| (mark, index)).map_or(0, |(&i, _)| i);
        let start = focus / page * page;
        let entries = entries(value).skip(start).take(page).collect();
        Self { shape, entries, start, top: 0.0, marks, arrows, pointers, in_play }
    }

    /// A pointer may stand one place beyond either end.
    fn cell(&self, index: i64) -> Option<Rect> {
        let (shape, offset) = (self.shape, index - self.start as i64);
        if shape.is_dense() {
            let width = WIDEST / shape.longest as f64;
            let top = self.top - ABOVE_CELLS - BAR_HEIGHT;
            return Some(cells::area(Point::new(width * index as f64, top), width, 0.0));
        }
        let (across, last) = (shape.across() as i64, shape.lines() as i64 - 1);
        let line = (offset / across).clamp(0, last);
        let column =
            Some(offset - line * across).filter(|column| (-1..=across).contains(column))?;
        let above = ABOVE_CELLS + if shape.has_bars { BAR_HEIGHT } else { 0.0 };
        let top = self.top - shape.line_height() * line as f64 - above;
        Some(cells::area(Point::new(shape.cell_width * column as f64, top), shape.cell_width, CELL))
    }

    fn is_in_play(&self, index: usize) -> bool {
        self.in_play.as_ref().is_none_or(|range| range.contains(&(index as i64)))
    }

    fn draw(&self, figure: &mut Figure, names: Option<&[String]>) {
        let shape = self.shape;
        let stride = if shape.is_dense() { shape.longest.div_ceil(MOST_BARS) } else { 1 };
        for (index, (key, item)) in (self.start..).zip(&self.entries).step_by(stride) {
            let Some(cell) = self.cell(index as i64) else { continue };
            let mark =
                (index..index + stride).filter_map(|index| self.marks.get(&index).copied()).max();
            if shape.has_bars || shape.is_dense() {
                self.draw_bar(figure, cell, stride, index, item, mark);
            }
            if shape.is_dense() {
                continue;
            }
            add_cell(figure, cell, mark.map(Mark::fill));
            let is_faint = !self.is_in_play(index) || *item == Value::Truth(false);
            let colour = (is_faint && mark.is_none()).then_some(Colour::MUTED.tint(0.6));
            let style = Style { colour, bold: mark == Some(Mark::Written), ..PLAIN };
            figure.text(cell.centre(), item.in_cell(CELL_COLUMNS), style).cell = Some((0, index));
            let name = names.and_then(|names| names.get(index).cloned());
            let above = Point::new(cell.centre().x, cell.max.y + LINE / 2.0);
            figure.text(above, name.unwrap_or_else(|| key.in_cell(CELL_COLUMNS)), SMALL);
        }
        for &(from, to) in self.arrows.iter().filter(|_| !shape.has_bars && !shape.is_dense()) {
            let over = |index: usize| {
                self.cell(index as i64).map(|cell| Point::new(cell.centre().x, cell.max.y + LINE))
            };
            if let Some((from, to)) = over(from).zip(over(to)).filter(|(from, to)| from.y == to.y) {
                let arrow = Arrow { bend: 0.8 * LINE / (to.x - from.x), ..Arrow::new(from, to) };
                figure.add(arrow, Style::coloured(Mark::Read.colour()).width(1.3));
            }
        }
        self.draw_pointers(figure);
    }

    fn draw_bar(
        &self,
        figure: &mut Figure,
        cell: Rect,
        stride: usize,
        index: usize,
        item: &Value,
        mark: Option<Mark>,
    ) {
        let (Some((low, high)), Some(x)) = (self.shape.range, item.as_number()) else { return };
        let floor = low.min(0.0);
        let share =
            if high > floor { ((x - floor) / (high - floor)).clamp(0.02, 1.0) } else { 0.5 };
        let (foot, margin) = match self.shape.is_dense() {
            true => (cell.max.y, 0.0),
            false => (cell.max.y + LINE, 3.0),
        };
        let right = cell.min.x + cell.size().x * stride as f64;
        let bar = Rect::new(
            Point::new(cell.min.x + margin, foot),
            Point::new(right - margin, foot + share * BAR_HEIGHT),
        );
        let plain = Colour::MUTED.tint(if self.is_in_play(index) { 0.45 } else { 0.15 });
        figure.rect(bar, Style::filled(mark.map_or(plain, Mark::colour)));
    }

    /// Names that would run into each other are joined.
    fn draw_pointers(&self, figure: &mut Figure) {
        let style = Style { colour: Some(Colour::PURPLE), ..PLAIN.text_size(13.0) };
        let mut pointers = self.pointers.clone();
        pointers.sort_keys();
        let mut labels: Vec<(Point, f64, String)> = Vec::new();
        for (&index, names) in &pointers {
            let Some(cell) = self.cell(index) else { continue };
            let tip = Point::new(cell.centre().x, cell.min.y - LINE / 2.0);
            figure.text(tip, "▲", style);
            let mut label = (tip - Point::new(0.0, LINE), tip.x, names.join(", "));
            let half = |text: &str| cells::width(text, &style) / 2.0 + 2.0;
            while let Some((at, first_x, text)) = labels.pop_if(|(at, _, text)| {
                at.y == label.0.y && at.x + half(text) > label.0.x - half(&label.2)
            }) {
                label = (
                    Point::new((first_x + tip.x) / 2.0, at.y),
                    first_x,
                    format!("{text}  {}", label.2),
                );
            }
            labels.push(label);
        }
        for (at, _, text) in labels {
            figure.text(at, text, style);
        }
    }
}

impl View for Rows {
    fn draw(&mut self, replay: &mut Replay, step: usize) -> Result<Figure> {
        replay.go_to(step, stop::watch())?;
        let mut figure = Figure::diagram(1.0);
        let mut top = cells::TOP;
        if let Some((frame, present)) = self.present(replay) {
            for (index, value) in present {
                let (subject, shape) = (&self.survey.subjects[index], &self.shapes[&index]);
                let row = Row { top, ..Row::new(subject, shape, &value, frame, replay) };
                row.draw(&mut figure, self.col_names.as_deref());
                let first = row.cell(row.start as i64).unwrap_or_default();
                let height =
                    if shape.is_dense() { first.max.y + LINE / 2.0 } else { first.centre().y };
                add_text(
                    &mut figure,
                    Point::new(-LINE, height),
                    &subject.label,
                    Align::Right,
                    PLAIN.bold(),
                );
                top -= shape.size().y;
            }
        }
        let side = self.label_width.max(1.5 * CELL);
        figure.include(cells::area(
            Point::new(-side, cells::TOP),
            side + self.size.x + CELL,
            self.size.y,
        ));
        let subjects = || self.shapes.keys().map(|&index| &self.survey.subjects[index]);
        let is_written = subjects().any(|subject| subject.writes > 0);
        for mark in
            [Mark::Read, Mark::Compared].into_iter().chain(is_written.then_some(Mark::Written))
        {
            mark.add_key(&mut figure);
        }
        Ok(figure)
    }

    fn shows(&self, name: &str) -> bool {
        self.shapes.keys().any(|&index| self.survey.subjects[index].label == name)
    }
}
