//! Tables of styled cells, and bitmaps for those too large to write out.

use rayon::prelude::*;

use super::names::{abbreviated, told_apart};
use super::{Align, Bitmap, Colour, Figure, Metrics, Shape, Style, Text, font, maths};
use crate::bail;
use crate::support::text::{brief, counted};
use crate::support::{Point, Rect, Result, stop};

const MOST_CELLS: usize = 40_000;
const MOST_LETTERS: usize = 60;
/// Blocks along a side of a bitmap.
const MOST_BLOCKS: usize = 1024;
/// The pixels between a cell's text and its sides.
const PADDING: f64 = 7.0;
/// The rows or columns up to which a heatmap shows its numbers, and a bitmap its names.
const MOST_NUMBERED: usize = 20;
const MOST_NAMED: usize = 64;
/// A bitmap with names aims at this many pixels a side, but its rows must fit a line of text.
const NAMED_SIDE: f64 = 480.0;
const LOWEST_NAMED_ROW: f64 = 18.0;
/// The pixels that a name leaves free in its cell.
const NAME_SLACK: f64 = 4.0;
/// The pixels from a table or its names to the middle of a side's name.
const SIDE_NAME_GAP: f64 = 16.0;

#[derive(Debug, Clone, Default)]
pub struct TableCell {
    pub text: String,
    pub colour: Option<Colour>,
    pub fill: Option<Colour>,
    pub bold: bool,
}

impl TableCell {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

/// The frame of a table. Either list of names may be empty.
#[derive(Debug, Clone, Default)]
pub struct Table {
    pub rows: usize,
    pub cols: usize,
    pub row_names: Vec<String>,
    pub col_names: Vec<String>,
    /// Gives each column its own width and alignment, as records need. Otherwise all cells are
    /// alike.
    pub fit_columns: bool,
}

/// A drawn table. Rows are one unit high; where cells are square, row `r` and column `c` is centred
/// on `(c, -r)`.
pub struct Grid {
    pub figure: Figure,
    edges: Vec<f64>,
}

impl Grid {
    pub fn cell(&self, row: usize, col: usize) -> Rect {
        Rect::new(
            Point::new(self.edges[col], 0.5 - row as f64),
            Point::new(self.edges[col + 1], -0.5 - row as f64),
        )
    }
}

impl Table {
    /// The height of a row, in pixels.
    pub const UNIT: f64 = 32.0;

    pub fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols, ..Self::default() }
    }

    pub fn named(row_names: Vec<String>, col_names: Vec<String>) -> Self {
        Self {
            rows: row_names.len(),
            cols: col_names.len(),
            row_names,
            col_names,
            fit_columns: false,
        }
    }

    /// Writes out every cell.
    pub fn draw(&self, mut cell: impl FnMut(usize, usize) -> TableCell) -> Result<Grid> {
        if self.rows.max(1).saturating_mul(self.cols.max(1)) > MOST_CELLS {
            let (rows, cols) = (counted(self.rows, "row"), counted(self.cols, "column"));
            let most = counted(MOST_CELLS, "cell");
            bail!("a table of {rows} and {cols} is too large to draw: the most is {most}";
                "draw a part of it, or use heatmap");
        }
        let cells = stop::collect((0..self.rows * self.cols).map(|i| {
            let cell = cell(i / self.cols, i % self.cols);
            TableCell { text: abbreviated(&cell.text, MOST_LETTERS), ..cell }
        }))?;
        let column = |col: usize| cells.iter().skip(col).step_by(self.cols);
        let unit = self.row_height(&cells)?;
        let widths = self.column_widths(&cells, unit)?;
        let align = |col| match self.fit_columns {
            false => Align::Centre,
            true if column(col)
                .all(|cell| cell.text.is_empty() || cell.text.parse::<f64>().is_ok()) =>
            {
                Align::Right
            }
            true => Align::Left,
        };
        let aligns: Vec<Align> = (0..self.cols).map(align).collect();

        let mut grid = self.frame(&widths);
        grid.figure.unit = Some(unit);
        for (i, cell) in cells.iter().enumerate() {
            let (row, col) = (i / self.cols, i % self.cols);
            if let Some(fill) = cell.fill {
                grid.figure.rect(grid.cell(row, col), Style::filled(fill)).cell = Some((row, col));
            }
        }
        self.rule(&mut grid);
        self.name_sides(&mut grid, &aligns)?;
        for (i, cell) in cells.into_iter().enumerate().filter(|(_, cell)| !cell.text.is_empty()) {
            let (row, col) = (i / self.cols, i % self.cols);
            let text =
                Text { over: cell.fill, ..within(grid.cell(row, col), cell.text, aligns[col]) };
            let style = Style { colour: cell.colour, bold: cell.bold, ..Style::default() };
            grid.figure.add(text, style).cell = Some((row, col));
        }
        Ok(grid)
    }

    /// In pixels. Only a tall formula needs more than the usual.
    fn row_height(&self, cells: &[TableCell]) -> Result<f64> {
        let texts =
            cells.iter().map(|cell| &cell.text).chain(&self.row_names).chain(&self.col_names);
        let mut tallest = Self::UNIT;
        for text in texts.filter(|text| maths::is_in(text)) {
            stop::check()?;
            tallest = tallest.max(Metrics::Font.height(text, &Style::PLAIN) + NAME_SLACK);
        }
        Ok((tallest / Metrics::CELL.y).ceil() * Metrics::CELL.y)
    }

    /// In units.
    fn column_widths(&self, cells: &[TableCell], unit: f64) -> Result<Vec<f64>> {
        let room_for = |text: &str, bold| width_of_cell(text, bold) / unit;
        let mut widths = vec![1.0_f64; self.cols];
        for (i, cell) in cells.iter().enumerate() {
            stop::check()?;
            let width = &mut widths[i % self.cols];
            *width = width.max(room_for(&cell.text, cell.bold));
        }
        let names = self.col_names.iter().take(self.cols);
        let headings = stop::collect(names.map(|name| room_for(name, true)))?;
        if self.fit_columns {
            for (width, heading) in widths.iter_mut().zip(headings) {
                *width = width.max(heading);
            }
        } else {
            // A heading that needs more than half a unit extra is turned instead.
            let widest = widths.iter().copied().fold(1.0, f64::max);
            let headed = headings.into_iter().fold(widest, f64::max);
            widths.fill(if headed <= widest + 0.5 { headed } else { widest });
        }
        Ok(widths)
    }

    /// A block of colour for each cell, with the names if they fit. Past 1,024 rows or columns, a
    /// block stands for several cells and shows the first.
    pub fn bitmap(&self, colour: impl Fn(usize, usize) -> Colour + Sync) -> Result<Figure> {
        let (rows, cols) = (self.rows.min(MOST_BLOCKS), self.cols.min(MOST_BLOCKS));
        let mut cells = vec![Colour::PAPER; rows * cols];
        let watch = stop::watch();
        cells.par_chunks_mut(cols.max(1)).enumerate().try_for_each(|(row, blocks)| {
            for (col, block) in blocks.iter_mut().enumerate() {
                *block = colour(row * self.rows / rows, col * self.cols / cols);
            }
            watch.check()
        })?;
        let mut grid = self.frame(&vec![1.0; self.cols]);
        let area = grid.figure.extent.unwrap_or_default();
        let longest = self.rows.max(self.cols);
        if longest <= MOST_NAMED {
            grid.figure.unit =
                Some((NAMED_SIDE / longest as f64).floor().clamp(LOWEST_NAMED_ROW, Self::UNIT));
            self.name_sides(&mut grid, &vec![Align::Centre; self.cols])?;
        } else {
            grid.figure.unit = None;
            grid.figure.stretch = longest > 4 * self.rows.min(self.cols);
            grid.figure.caption =
                Some(format!("{}, {}", counted(self.rows, "row"), counted(self.cols, "column")));
        }
        grid.figure.add(Bitmap { area, cols, cells: cells.into() }, Style::default());
        grid.figure.rect(area, Style::coloured(Colour::GRID).width(1.0));
        Ok(grid.figure)
    }

    /// Colours values from low to high, with a colour bar. A small table shows its numbers too.
    pub fn heatmap(&self, value: impl Fn(usize, usize) -> f64 + Sync) -> Result<Figure> {
        let widen = |a: (f64, f64), b: (f64, f64)| (a.0.min(b.0), a.1.max(b.1));
        let nothing = (f64::INFINITY, f64::NEG_INFINITY);
        let watch = stop::watch();
        let of_row = |row| {
            watch.check().map(|()| {
                (0..self.cols).map(|col| value(row, col)).map(|v| (v, v)).fold(nothing, widen)
            })
        };
        let (low, high) = (0..self.rows)
            .into_par_iter()
            .map(of_row)
            .try_reduce(|| nothing, |a, b| Ok(widen(a, b)))?;
        let shade = |value: f64| match value.is_nan() {
            true => Colour::PAPER,
            false => Colour::ramp(if high > low { (value - low) / (high - low) } else { 0.5 }),
        };
        let mut figure = if self.rows.max(self.cols) <= MOST_NUMBERED {
            let written = |value: f64| if value.is_nan() { String::new() } else { brief(value) };
            let cell =
                |value| TableCell { fill: Some(shade(value)), ..TableCell::new(written(value)) };
            self.draw(|row, col| cell(value(row, col)))?.figure
        } else {
            self.bitmap(|row, col| shade(value(row, col)))?
        };
        figure.colour_bar = (high > low).then_some((low, high));
        Ok(figure)
    }

    fn frame(&self, widths: &[f64]) -> Grid {
        let mut edges = vec![-0.5];
        for width in widths {
            edges.push(edges[edges.len() - 1] + width);
        }
        let mut figure = Figure::diagram(Self::UNIT);
        figure.include(Rect::new(
            Point::new(-0.5, 0.5),
            Point::new(edges[self.cols], 0.5 - self.rows as f64),
        ));
        Grid { figure, edges }
    }

    fn rule(&self, Grid { figure, edges }: &mut Grid) {
        let style = Style::coloured(Colour::GRID).width(1.0);
        for y in (0..=self.rows).map(|row| 0.5 - row as f64) {
            figure.line(Point::new(edges[0], y), Point::new(edges[self.cols], y), style);
        }
        for &x in edges.iter() {
            figure.line(Point::new(x, 0.5), Point::new(x, 0.5 - self.rows as f64), style);
        }
    }

    fn name_sides(&self, grid: &mut Grid, aligns: &[Align]) -> Result<()> {
        let unit = grid.figure.unit.unwrap_or(Self::UNIT);
        let style = if unit < Self::UNIT {
            Style::default().text_size(12.0)
        } else {
            Style::default().bold()
        };
        let width = |name: &str| font::width(name, style.text_size, style.bold);
        let cut = |names: &[String]| told_apart(names.iter().map(String::as_str), MOST_LETTERS);
        let names = cut(&self.row_names);
        let centred = names.iter().all(|name| width(name) < unit - NAME_SLACK);
        for (row, name) in names.into_iter().enumerate() {
            let area = Rect::centred(Point::new(-1.0, -(row as f64)), Point::new(1.0, 1.0));
            let align = if centred { Align::Centre } else { Align::Right };
            grid.figure.add(within(area, name, align), style);
        }
        let names = cut(&self.col_names[..self.cols.min(self.col_names.len())]);
        let mut level = true;
        for (col, name) in names.iter().enumerate() {
            stop::check()?;
            level = level && width(name) + NAME_SLACK <= grid.cell(0, col).size().x * unit;
        }
        for (col, name) in names.into_iter().enumerate() {
            let area = grid.cell(0, col).moved(Point::new(0.0, 1.0));
            let text = if level {
                within(area, name, aligns[col])
            } else {
                let foot =
                    Text::new(Point::new(area.centre().x, area.min.y), name).aligned(Align::Left);
                Text { vertical: true, offset: Point::new(0.0, PADDING), ..foot }
            };
            grid.figure.add(text, style);
        }
        stop::check()
    }
}

impl Figure {
    /// Says what a table's columns are, beneath it, and what its rows are, beyond their names.
    pub fn name_table_sides(&mut self, columns: Option<String>, rows: Option<String>) {
        let (area, unit) = (self.extent.unwrap_or_default(), self.unit.unwrap_or(0.0));
        let extra = |name: &str| {
            (Metrics::Font.size(name, &Style::PLAIN).y - Metrics::Font.line_height(&Style::PLAIN))
                / 2.0
        };
        if let Some(name) = rows {
            let beside = self.items.iter().filter_map(|item| match &item.shape {
                Shape::Text(text) if text.at.x <= area.min.x => {
                    Some((width_of_cell(&text.text, item.style.bold) - PADDING).max(unit))
                }
                _ => None,
            });
            let offset =
                Point::new(-beside.fold(0.0, f64::max) - SIDE_NAME_GAP - extra(&name), 0.0);
            let text = Text::new(Point::new(area.min.x, area.centre().y), name);
            self.add(Text { offset, vertical: true, ..text }, Style::PLAIN);
        }
        if let Some(name) = columns {
            let offset = Point::new(0.0, -SIDE_NAME_GAP - extra(&name));
            let text = Text::new(Point::new(area.centre().x, area.min.y), name);
            self.add(Text { offset, ..text }, Style::PLAIN);
        }
    }
}

/// The pixels across a cell for this text, in whole columns of a terminal.
fn width_of_cell(text: &str, bold: bool) -> f64 {
    let text = abbreviated(text, MOST_LETTERS);
    let in_terminal = Metrics::Cells.width(&text, &Style::PLAIN);
    let pixels =
        font::width(&text, Style::default().text_size, bold).max(in_terminal) + 2.0 * PADDING;
    (pixels / Metrics::CELL.x).ceil() * Metrics::CELL.x
}

fn within(area: Rect, text: String, align: Align) -> Text {
    let (x, inwards) = match align {
        Align::Left => (area.min.x, PADDING),
        Align::Centre => (area.centre().x, 0.0),
        Align::Right => (area.max.x, -PADDING),
    };
    Text {
        offset: Point::new(inwards, 0.0),
        ..Text::new(Point::new(x, area.centre().y), text).aligned(align)
    }
}
