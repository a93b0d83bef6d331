//! The table that one writes when tracing by hand: a column for each variable, and a row for each
//! step.

use std::collections::VecDeque;
use std::rc::Rc;

use indexmap::IndexMap;

use super::cells::{self, CELL, Mark, PLAIN, SMALL, add_cell};
use super::survey::sample;
use super::{Survey, View};
use crate::algo::trace::{Replay, Trace, Value};
use crate::figure::Figure;
use crate::support::{Point, Result, stop};

const MOST_ROWS: usize = 14;
const MOST_COLUMNS: usize = 8;
const COLUMNS_FOR_A_VALUE: usize = 24;

pub struct History {
    /// Each variable, and the width of its column.
    columns: IndexMap<String, f64>,
    height: usize,
    /// The latest steps, and their cells.
    rows: VecDeque<(usize, Vec<String>)>,
}

impl History {
    pub fn new(trace: &Rc<Trace>, survey: &Survey, wanted: &[String]) -> Result<Self> {
        let mut columns: IndexMap<String, f64> =
            wanted.iter().map(|name| (name.clone(), 0.0)).collect();
        sample(trace, |replay| {
            let variables =
                replay.frames.last().into_iter().flat_map(|frame| replay.variables(frame));
            for (_, name, value) in variables.filter(|(.., value)| **value != Value::Function) {
                if wanted.is_empty() || columns.contains_key(name) {
                    let width = columns.entry(name.into()).or_default();
                    *width = width.max(cells::cell_width(&value.written(COLUMNS_FOR_A_VALUE)));
                }
            }
        })?;
        if wanted.is_empty() && columns.len() > MOST_COLUMNS {
            columns.sort_by_key(|name, _| !survey.reassigned.contains(name));
            columns.truncate(MOST_COLUMNS);
        }
        for (name, width) in &mut columns {
            *width = width.max(cells::cell_width(name)).max(1.5 * CELL);
        }
        Ok(Self { columns, height: trace.step_count().min(MOST_ROWS), rows: VecDeque::new() })
    }

    fn catch_up(&mut self, replay: &mut Replay, step: usize) -> Result<()> {
        let first = (step + 1).saturating_sub(self.height);
        if self.rows.front().is_some_and(|row| row.0 > first) {
            self.rows.clear();
        }
        self.rows.retain(|row| (first..=step).contains(&row.0));
        for step in first + self.rows.len()..=step {
            replay.go_to(step, stop::watch())?;
            let text =
                |name: &String| replay.find(name).map(|value| value.written(COLUMNS_FOR_A_VALUE));
            self.rows.push_back((
                step,
                self.columns.keys().map(text).map(Option::unwrap_or_default).collect(),
            ));
        }
        replay.go_to(step, stop::watch())
    }
}

impl View for History {
    fn draw(&mut self, replay: &mut Replay, step: usize) -> Result<Figure> {
        self.catch_up(replay, step)?;
        let mut figure = Figure::diagram(1.0);
        let side = cells::cell_width(&replay.step_count().to_string());
        let y_of = |row: usize| -CELL * row as f64;
        for (row, (number, _)) in self.rows.iter().enumerate() {
            let at = Point::new(-side / 2.0, y_of(row) - CELL / 2.0);
            figure.text(at, (number + 1).to_string(), SMALL);
        }
        let mut left = 0.0;
        for (col, (name, &width)) in self.columns.iter().enumerate() {
            figure.text(Point::new(left + width / 2.0, CELL / 2.0), name, PLAIN.bold());
            for (row, (number, texts)) in self.rows.iter().enumerate() {
                let area = cells::area(Point::new(left, y_of(row)), width, CELL);
                let is_new =
                    row > 0 && self.rows[row - 1].1[col] != texts[col] && !texts[col].is_empty();
                add_cell(
                    &mut figure,
                    area,
                    (is_new && *number == step).then(|| Mark::Written.fill()),
                );
                figure.text(area.centre(), &texts[col], PLAIN).cell = Some((row, col));
            }
            left += width;
        }
        figure.include(cells::area(
            Point::new(-side, CELL),
            side + left,
            CELL * (self.height + 1) as f64,
        ));
        Ok(figure)
    }

    fn shows(&self, name: &str) -> bool {
        self.columns.contains_key(name)
    }
}
