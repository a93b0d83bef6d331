//! A table being filled, and the walk back through it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cells::{CELL_COLUMNS, Mark};
use super::grid::{Cell, Grid, Marks};
use super::survey::{Subject, sample};
use super::{Survey, View, Wishes};
use crate::algo::trace::{Access, Happening, Listing, Replay, Trace, Value};
use crate::figure::Figure;
use crate::support::{Result, stop};

/// A table with more cells than this is sized from a part of them.
const MOST_MEASURED: usize = 2048;

pub struct Table {
    survey: Rc<Survey>,
    label: String,
    grid: Grid,
    /// The step at which each cell is first written, row by row.
    first_writes: Vec<Option<u32>>,
    /// Whether the table is an argument, so that its first values are no mere blanks.
    is_given: bool,
    /// Each step of the walk back, and where it stands.
    walk: Vec<(usize, Cell)>,
}

/// The table as it stands at one step.
struct Rows<'a> {
    subject: &'a Subject,
    rows: Vec<Value>,
    /// The other variables that hold one of the rows.
    aliases: Vec<(&'a str, usize)>,
}

impl<'a> Rows<'a> {
    fn find(survey: &'a Survey, label: &str, replay: &'a Replay) -> Option<Self> {
        let chosen = survey.subject(label)?;
        // The walk back may be in a function that has another name for the table.
        let others = survey.tables().filter(|table| table.writes == 0 && chosen.writes > 0);
        let subjects: Vec<&Subject> = [chosen].into_iter().chain(others).collect();
        let (subject, frame, table) = replay.frames.iter().rev().find_map(|frame| {
            let mut found = subjects.iter().filter_map(|&s| Some((s, s.in_frame(replay, frame)?)));
            found.next().map(|(subject, table)| (subject, frame, table))
        })?;
        let Value::List(rows) = table else { return None };
        let mut rows = Vec::from_iter(rows.iter().cloned());
        let mut aliases = Vec::new();
        for (_, name, value) in replay.variables(frame) {
            let Value::List(items) = value else { continue };
            let is_same =
                |row: &Value| matches!(row, Value::List(other) if Rc::ptr_eq(items, other));
            if let Some(row) = rows.iter().rposition(is_same) {
                aliases.push((name, row));
            } else if subject.next_row.as_deref() == Some(name) {
                aliases.push((name, rows.len()));
                rows.push(value.clone());
            }
        }
        Some(Self { subject, rows, aliases })
    }

    fn cell_of(&self, access: &Access) -> Option<Cell> {
        if let Some([row, col]) = self.subject.keys_of(access) {
            return Some((row.as_index()?, col.as_index()?));
        }
        let &(_, row) = self.aliases.iter().find(|(name, _)| *name == access.name())?;
        let [col] = &access.keys[..] else { return None };
        Some((row, col.as_index()?))
    }

    fn get(&self, (row, col): Cell) -> Option<Value> {
        self.rows.get(row)?.get(&Value::Int(col as i64))
    }
}

impl Table {
    pub fn new(
        trace: &Rc<Trace>,
        survey: &Rc<Survey>,
        subject: &Subject,
        wishes: &Wishes,
    ) -> Result<Self> {
        let label = subject.label.clone();
        let mut grid = Grid::default();
        let mut inputs: Vec<(&Subject, Value)> = Vec::new();
        sample(trace, |replay| {
            let Some(table) = Rows::find(survey, &label, replay) else { return };
            grid.rows = grid.rows.max(table.rows.len());
            grid.cols = table.rows.iter().filter_map(Value::length).fold(grid.cols, usize::max);
            let count = grid.rows * grid.cols;
            for index in (0..count).rev().step_by((count / MOST_MEASURED) | 1) {
                grid.admit(&table.get((index / grid.cols, index % grid.cols)).unwrap_or_default());
            }
            for input in survey.used().filter(|input| input.writes == 0) {
                if inputs.iter().all(|(known, _)| known.label != input.label) {
                    let mut frames = replay.frames.iter();
                    inputs.extend(frames.find_map(|f| Some((input, input.in_frame(replay, f)?))));
                }
            }
        })?;
        (grid.rows, grid.cols) = (grid.rows.max(1), grid.cols.max(1));
        stop::watch().reserve("the picture", grid.rows * grid.cols, size_of::<Option<u32>>())?;
        let first_writes = vec![None; grid.rows * grid.cols];
        let mut table = Self {
            survey: survey.clone(),
            label,
            grid,
            first_writes,
            is_given: false,
            walk: Vec::new(),
        };
        table.follow(trace)?;
        table.name_sides(subject, inputs);
        table.grid.rename(&wishes.row_names, &wishes.col_names)?;
        Ok(table)
    }

    /// Finds when each cell is written, and where the walk back goes once they all are.
    fn follow(&mut self, trace: &Rc<Trace>) -> Result<()> {
        let (survey, cols) = (self.survey.clone(), self.grid.cols);
        let is_by_rows = survey.subject(&self.label).is_some_and(|table| table.next_row.is_some());
        let mut replay = Replay::new(trace.clone());
        let mut last_write = None;
        // How often each pair of variables has indexed the table since then.
        let mut cursors: FxHashMap<[String; 2], usize> = FxHashMap::default();
        // The walk back is code of its own, and not the tail of the loop that fills the table.
        let mut first_reads: FxHashMap<(*const Listing, usize), usize> = FxHashMap::default();
        for step in 0..trace.step_count() {
            replay.go_to(step, stop::watch())?;
            self.is_given |= step == 0 && Rows::find(&survey, &self.label, &replay).is_some();
            for access in replay.happenings.iter().filter_map(Happening::as_write) {
                let cell =
                    match (survey.subject(&self.label).and_then(|s| s.keys_of(access)), is_by_rows)
                    {
                        (Some([row, col]), _) => row.as_index().zip(col.as_index()),
                        (_, true) if access.keys.len() == 1 => {
                            self.cell_in_next_row(access, &replay)
                        }
                        _ => None,
                    };
                let Some((row, col)) = cell.filter(|&(_, col)| col < cols) else { continue };
                if let Some(first) = self.first_writes.get_mut(row * cols + col) {
                    first.get_or_insert(step as u32);
                }
                last_write = Some(step);
                cursors.clear();
            }
            for read in replay.happenings.iter().filter_map(Happening::as_read) {
                let first =
                    *first_reads.entry((Rc::as_ptr(&read.listing), read.site)).or_insert(step);
                if last_write.is_some_and(|last| last < first)
                    && let [.., row, col] = &read.site().indices[..]
                    && let (Some(&row), Some(&col)) = (row.first(), col.first())
                {
                    let names = [row, col].map(|variable| read.listing.variables[variable].clone());
                    *cursors.entry(names).or_default() += 1;
                }
            }
        }
        let cursor = cursors.into_iter().max_by_key(|(names, count)| (*count, names.clone()));
        match (last_write, cursor) {
            (Some(last), Some((names, _))) => self.follow_walk(trace, last, &names),
            _ => Ok(()),
        }
    }

    /// It looks only at the innermost call, since it is asked for every cell.
    fn cell_in_next_row(&self, access: &Access, replay: &Replay) -> Option<Cell> {
        let table = self.survey.subject(&self.label)?;
        table.next_row.as_deref().filter(|&name| name == access.name())?;
        let Value::List(rows) = table.in_frame(replay, replay.frames.last()?)? else { return None };
        // The step that fills a row's last cell may go on to push the row.
        let is_pushed = rows.back() == replay.find(access.name())
            && replay
                .happenings
                .last()?
                .as_write()
                .is_some_and(|last| table.keys_of(last).is_some());
        Some((rows.len() - usize::from(is_pushed), access.keys[0].as_index()?))
    }

    fn follow_walk(
        &mut self,
        trace: &Rc<Trace>,
        last_write: usize,
        names: &[String; 2],
    ) -> Result<()> {
        let (rows, cols) = (self.grid.rows, self.grid.cols);
        let position = |replay: &Replay| {
            let frame = replay.frames.last()?;
            let value = |name: &String| replay.variables(frame).find(|variable| variable.1 == name);
            let [row, col] = names.each_ref().map(|name| value(name)?.2.as_index());
            row.zip(col).filter(|&(row, col)| row < rows && col < cols)
        };
        let mut replay = Replay::new(trace.clone());
        replay.go_to(last_write, stop::watch())?;
        for step in last_write + 1..trace.step_count() {
            // A step may move on after it has looked, so its place is where it first reads.
            let mut at_first_read = None;
            replay.go_to_seeing(step, stop::watch(), |replay| {
                if at_first_read.is_none()
                    && replay.happenings.last().is_some_and(|h| h.as_read().is_some())
                {
                    at_first_read = position(replay);
                }
            })?;
            let has_begun = !self.walk.is_empty();
            let cell = at_first_read.or_else(|| position(&replay).filter(|_| has_begun));
            if let Some(cell) =
                cell.filter(|&cell| self.walk.last().is_none_or(|last| last.1 != cell))
            {
                self.walk.push((step, cell));
            }
        }
        // A walk keeps its direction. Reading every cell in turn, to add them up, does not.
        let moves =
            || self.walk.array_windows().map(|[(_, a), (_, b)]| (a.0.cmp(&b.0), a.1.cmp(&b.1)));
        let turns = |way: fn(_) -> std::cmp::Ordering| {
            moves().map(way).any(|o| o.is_lt()) && moves().map(way).any(|o| o.is_gt())
        };
        if turns(|step| step.0) && turns(|step| step.1) || self.walk.len() > rows + cols {
            self.walk.clear();
        }
        Ok(())
    }

    /// A side is named after the input that shares its index, and otherwise numbered.
    fn name_sides(&mut self, table: &Subject, mut inputs: Vec<(&Subject, Value)>) {
        let cols = self.grid.cols;
        let written =
            || self.first_writes.iter().zip(0..).filter_map(|(step, i)| Some(((*step)?, i)));
        let is_backwards = written().min().zip(written().max()).is_some_and(|(a, b)| a.1 > b.1);
        let row_pointers = table.pointers[0].clone();
        let mut col_pointers = table.pointers[1].clone();
        let next_row = table.next_row.as_ref().and_then(|name| self.survey.subject(name));
        col_pointers.extend(next_row.iter().flat_map(|row| row.pointers[0].iter().cloned()));
        inputs.retain(|(_, value)| {
            value.get(&Value::Int(0)).is_some_and(|item| !item.is_container())
        });
        let mut side = |count: usize, pointers: &indexmap::IndexSet<String>| {
            let fit = |(index, (input, value)): (usize, &(&Subject, Value))| {
                let extra @ 0..=1 = count.checked_sub(value.length()?)? else { return None };
                let shares_index = !input.pointers[0].is_disjoint(pointers);
                let is_text = matches!(value, Value::Text(_));
                (shares_index || is_text).then_some((!shares_index, index, extra))
            };
            let Some((_, index, extra)) = inputs.iter().enumerate().filter_map(fit).min() else {
                return (0..count).map(|index| index.to_string()).collect();
            };
            // One input may name both sides, as in a table of its own pieces.
            let (input, value) = inputs.remove(index);
            let item = |index: usize| value.get(&Value::Int(index as i64)).unwrap_or_default();
            let mut names: Vec<String> =
                (0..count - extra).map(|i| item(i).in_cell(CELL_COLUMNS)).collect();
            if extra == 1 {
                let nothing = if matches!(item(0), Value::Letter(_)) { "ε" } else { "" };
                names.insert(if is_backwards { names.len() } else { 0 }, nothing.into());
            }
            inputs.push((input, value));
            names
        };
        if !self.grid.is_shaded() {
            self.grid.row_names = side(self.grid.rows, &row_pointers);
            self.grid.col_names = side(cols, &col_pointers);
        }
    }

    fn marks(&self, table: &Rows, replay: &Replay, step: usize) -> Marks {
        let mut marks = Marks::default();
        let mut sources = Vec::new();
        for happening in &replay.happenings {
            match happening {
                Happening::Read(read) => {
                    sources.extend(table.cell_of(read));
                }
                Happening::Write(write) if let Some(cell) = table.cell_of(write) => {
                    marks.add(cell, Mark::Written);
                    sources.sort_unstable();
                    sources.dedup();
                    for source in sources.drain(..).filter(|&source| source != cell) {
                        marks.add(source, Mark::Read);
                        marks.arrows.push((source, cell));
                    }
                }
                _ => {}
            }
        }
        for source in sources {
            marks.add(source, Mark::Read);
        }
        marks.path = self.walk.iter().take_while(|walked| walked.0 <= step).map(|w| w.1).collect();
        marks
    }
}

impl View for Table {
    fn draw(&mut self, replay: &mut Replay, step: usize) -> Result<Figure> {
        replay.go_to(step, stop::watch())?;
        let table = Rows::find(&self.survey, &self.label, replay);
        let marks = table.as_ref().map(|table| self.marks(table, replay, step)).unwrap_or_default();
        let value = |cell: Cell| {
            let first_write =
                self.first_writes[cell.0 * self.grid.cols + cell.1].filter(|_| !self.is_given);
            Some((
                table.as_ref()?.get(cell)?,
                first_write.is_some_and(|first| first as usize > step),
            ))
        };
        let mut figure = self.grid.draw(value, &marks);
        if !self.grid.is_shaded() {
            let is_filled = self.first_writes.iter().any(Option::is_some);
            let keys = [
                (Mark::Read, true),
                (Mark::Written, is_filled),
                (Mark::Path, !self.walk.is_empty()),
            ];
            for (mark, _) in keys.into_iter().filter(|key| key.1) {
                mark.add_key(&mut figure);
            }
        }
        Ok(figure)
    }

    fn shows(&self, name: &str) -> bool {
        let is_table = self.survey.tables().any(|table| table.label == name && table.writes == 0);
        let next_row = self.survey.subject(&self.label).and_then(|table| table.next_row.as_deref());
        name == self.label || is_table || next_row == Some(name)
    }
}
