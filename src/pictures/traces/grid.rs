//! A table of values with names along its sides, marked cells and arrows. One that is too large to
//! write out is shaded instead.

use rustc_hash::FxHashMap;

use super::cells::{self, CELL, CELL_COLUMNS, Mark, PLAIN, SMALL, add_cell, add_text};
use crate::algo::trace::Value;
use crate::bail;
use crate::figure::{Align, Arrow, Bitmap, Colour, Figure, Style};
use crate::support::text::counted;
use crate::support::{Point, Rect, Result};

/// A row and a column.
pub type Cell = (usize, usize);

/// Past this many rows or columns, colour takes the place of the values.
pub const MOST_WRITTEN: usize = 32;
const SHADED_SIDE: f64 = 448.0;
const MOST_BLOCKS: usize = 224;
/// The pixels that an arrow keeps clear around the middle of a cell.
const CLEARANCE: f64 = 9.0;

#[derive(Default)]
pub struct Grid {
    pub rows: usize,
    pub cols: usize,
    pub cell_width: f64,
    pub row_names: Vec<String>,
    pub col_names: Vec<String>,
    /// The least and the greatest number in it.
    pub range: Option<(f64, f64)>,
}

/// What one step adds to the values.
#[derive(Default)]
pub struct Marks {
    cells: FxHashMap<Cell, Mark>,
    pub arrows: Vec<(Cell, Cell)>,
    pub path: Vec<Cell>,
}

impl Marks {
    pub fn add(&mut self, cell: Cell, mark: Mark) {
        let known = self.cells.entry(cell).or_insert(mark);
        *known = mark.max(*known);
    }
}

impl Grid {
    pub fn is_shaded(&self) -> bool {
        self.rows.max(self.cols) > MOST_WRITTEN
    }

    /// Makes room for a value.
    pub fn admit(&mut self, value: &Value) {
        if !self.is_shaded() {
            self.cell_width = self.cell_width.max(cells::cell_width(&value.in_cell(CELL_COLUMNS)));
        }
        if let Some(x) = shade_of(value) {
            self.range = Some(self.range.map_or((x, x), |(low, high)| (low.min(x), high.max(x))));
        }
    }

    /// The user's names take the place of ours. One too few leaves out the first row or column.
    pub fn rename(&mut self, rows: &Option<Vec<String>>, cols: &Option<Vec<String>>) -> Result<()> {
        for (option, given, names, count) in [
            ("row_names", rows, &mut self.row_names, self.rows),
            ("col_names", cols, &mut self.col_names, self.cols),
        ] {
            let Some(given) = given else { continue };
            let Some(missing @ 0..=1) = count.checked_sub(given.len()) else {
                bail!("option `{option}` has {} where the table needs \
                    {count}", counted(given.len(), "name");
                    "give one for each, or for each but the first");
            };
            *names = [vec![String::new(); missing], given.clone()].concat();
        }
        Ok(())
    }

    fn cell_size(&self) -> Point {
        match self.is_shaded() {
            true => Point::new(SHADED_SIDE / self.cols as f64, SHADED_SIDE / self.rows as f64),
            false => {
                let headings = self.col_names.iter().map(|name| cells::cell_width(name));
                Point::new(headings.fold(self.cell_width.max(1.25 * CELL), f64::max), CELL)
            }
        }
    }

    /// `value` gives what a cell holds, and whether that is still to be replaced.
    pub fn draw(&self, value: impl Fn(Cell) -> Option<(Value, bool)>, marks: &Marks) -> Figure {
        let size = self.cell_size();
        let area = |(row, col): Cell| {
            cells::area(Point::new(size.x * col as f64, -size.y * row as f64), size.x, size.y)
        };
        let whole = cells::area(Point::ZERO, size.x * self.cols as f64, size.y * self.rows as f64);
        let mut figure = Figure::diagram(1.0);
        figure.include(whole);
        if self.is_shaded() {
            self.shade(&mut figure, whole, &value);
            let points: Vec<Point> = marks.path.iter().map(|&cell| area(cell).centre()).collect();
            figure.path(points.clone(), Style::coloured(Colour::PAPER).width(4.0));
            figure.path(points, Style::coloured(Colour::RED).width(2.0));
            for (&cell, _) in marks.cells.iter().filter(|(_, mark)| **mark == Mark::Written) {
                figure.dot(area(cell).centre(), 4.0, Style::coloured(Colour::RED));
            }
            return figure;
        }
        self.name_sides(&mut figure, &area, marks);
        let all = || (0..self.rows).flat_map(|row| (0..self.cols).map(move |col| (row, col)));
        let mark_of = |cell| {
            let mark = marks.cells.get(&cell).copied();
            if marks.path.contains(&cell) { Some(Mark::Path) } else { mark }
        };
        for cell in all() {
            add_cell(&mut figure, area(cell), mark_of(cell).map(Mark::fill));
        }
        let text_of = |cell| value(cell).map(|(value, _)| value.in_cell(CELL_COLUMNS));
        for cell in all() {
            let Some((value, is_stale)) = value(cell) else { continue };
            let colour = (is_stale && mark_of(cell).is_none()).then_some(Colour::MUTED.tint(0.5));
            let bold = matches!(mark_of(cell), Some(Mark::Written | Mark::Path));
            let style = Style { colour, bold, ..PLAIN };
            figure.text(area(cell).centre(), value.in_cell(CELL_COLUMNS), style).cell = Some(cell);
        }
        let walked = marks.path.array_windows().map(|&[from, to]| (from, to, Mark::Path));
        for (from, to, mark) in marks.arrows.iter().map(|&(a, b)| (a, b, Mark::Read)).chain(walked)
        {
            let gap = |cell: Cell| {
                let width = text_of(cell).map_or(0.0, |text| cells::width(&text, &PLAIN));
                if from.1 == to.1 { CLEARANCE } else { width / 2.0 + CLEARANCE / 2.0 }
            };
            let (start, end) = (area(from).centre(), area(to).centre());
            // One that passes other cells of its row or column goes round their values.
            let passes = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)) > 1;
            let is_in_line = from.0 == to.0 || from.1 == to.1;
            let bend = if passes && is_in_line { 0.5 * CELL / start.distance(end) } else { 0.0 };
            let arrow = Arrow { gaps: [gap(from), gap(to)], bend, ..Arrow::new(start, end) };
            figure.add(arrow, Style::coloured(mark.colour()).width(1.3)).cell = Some(to);
        }
        figure
    }

    fn name_sides(&self, figure: &mut Figure, area: &impl Fn(Cell) -> Rect, marks: &Marks) {
        let written = marks.cells.iter().filter(|(_, mark)| **mark == Mark::Written);
        let current = marks.path.last().or(written.map(|(cell, _)| cell).max());
        let style = |name: &str, is_current: bool| match is_current {
            true => Style { colour: Some(Colour::BLUE), ..PLAIN.bold() },
            false if name.is_empty() => SMALL,
            false => PLAIN.bold(),
        };
        let widths = self.row_names.iter().map(|name| cells::cell_width(name));
        let side = widths.fold(CELL, f64::max);
        for (row, name) in self.row_names.iter().enumerate() {
            let at = Point::new(-side / 2.0, area((row, 0)).centre().y);
            add_text(
                figure,
                at,
                name,
                Align::Centre,
                style(name, current.is_some_and(|c| c.0 == row)),
            );
        }
        for (col, name) in self.col_names.iter().enumerate() {
            let at = area((0, col)).centre() + Point::new(0.0, CELL);
            add_text(
                figure,
                at,
                name,
                Align::Centre,
                style(name, current.is_some_and(|c| c.1 == col)),
            );
        }
        figure.include(Rect::new(Point::ZERO, Point::new(-side, CELL)));
    }

    fn shade(
        &self,
        figure: &mut Figure,
        area: Rect,
        value: &impl Fn(Cell) -> Option<(Value, bool)>,
    ) {
        let (rows, cols) = (self.rows.min(MOST_BLOCKS), self.cols.min(MOST_BLOCKS));
        let (low, high) = self.range.unwrap_or_default();
        let block = |index: usize| {
            let cell = (index / cols * self.rows / rows, index % cols * self.cols / cols);
            let known = value(cell).filter(|(_, is_stale)| !is_stale);
            let shade = known.and_then(|(value, _)| shade_of(&value));
            let share = |x: f64| if high > low { (x - low) / (high - low) } else { 0.5 };
            shade.map_or(Colour::PAPER, |x| Colour::ramp(share(x)))
        };
        figure.add(Bitmap { area, cols, cells: (0..rows * cols).map(block).collect() }, PLAIN);
        figure.rect(area, Style::coloured(Colour::GRID).width(1.0));
        let size = format!("{}, {}", counted(self.rows, "row"), counted(self.cols, "column"));
        figure.text(Point::new(area.centre().x, CELL / 2.0), size, SMALL);
        figure.include(Rect::new(Point::ZERO, Point::new(0.0, CELL)));
        figure.colour_bar = (high > low).then_some((low, high));
    }
}

fn shade_of(value: &Value) -> Option<f64> {
    match *value {
        Value::Truth(truth) => Some(truth.into()),
        Value::Letter(letter) => Some(u32::from(letter).into()),
        _ => value.as_number().filter(|x| x.is_finite()),
    }
}
