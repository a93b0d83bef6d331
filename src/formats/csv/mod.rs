//! Tables as spreadsheets save them and people type them.

mod cell;
mod rows;
mod shape;

use std::fmt::Write;
use std::path::Path;

pub use cell::{Cell, is_missing, looks_grouped, plain_number};
pub use rows::unquote;
use rows::{Field, Rows};
use shape::Shape;

use crate::bail;
use crate::files::{self, Files};
use crate::support::text::{counted, shorten};
use crate::support::{Result, stop};

/// What the user says about a file. Whatever is missing is worked out from its first rows.
#[derive(Default)]
pub struct Dialect {
    pub separator: Option<u8>,
    /// The header's line, counted from 1.
    pub header_line: Option<usize>,
    pub decimal: Option<char>,
    /// Keeps numbers as text.
    pub all_text: bool,
}

#[derive(Default)]
pub struct Table<'a> {
    pub columns: Vec<String>,
    /// A cell of each column's one type: a name is never a number because of how it is spelt.
    types: Vec<Cell<'static>>,
    /// Row after row, each as wide as the header.
    fields: Vec<Field<'a>>,
    lines: Vec<usize>,
}

impl<'a> Table<'a> {
    pub fn parse(text: &'a str, dialect: &Dialect) -> Result<Self> {
        let Some(Shape { columns, mut body, quotes_everything }) = Shape::of(text, dialect)? else {
            return Ok(Self::default());
        };
        let (width, mut row) = (columns.len(), Vec::new());
        let mut table = Self { columns, ..Self::default() };
        while let Some(line) = body.next(&mut row, !quotes_everything)? {
            stop::check()?;
            let filled = rows::filled_width(&row);
            if filled > width {
                bail!("line {line} has {}, but the header has {width}", counted(filled, "cell");
                    "put a cell that contains the separator in quotes, \
                    or set the option `separator` or `header_line`");
            }
            row.resize(width, Field::default());
            for field in &mut row {
                field.quoted &= !quotes_everything;
            }
            table.fields.append(&mut row);
            table.lines.push(line);
        }
        for column in 0..width {
            let kind = match dialect.all_text {
                true => Cell::Text(""),
                false => table.settle(column, dialect.decimal, body.separator)?,
            };
            table.types.push(kind);
        }
        Ok(table)
    }

    /// Finds a column's type, and respells its numbers plainly.
    fn settle(&mut self, at: usize, decimal: Option<char>, separator: u8) -> Result<Cell<'static>> {
        let width = self.columns.len();
        // Where cells are split by semicolons, it is mostly because the comma is the decimal sign.
        let sign = decimal.or((separator == b';').then_some(','));
        let (mut kind, mut respelt, mut doubtful) = (Cell::Empty, Vec::new(), None);
        let (mut has_point, mut is_odd, mut worded) = (false, false, 0);
        for (i, field) in self.fields.iter().enumerate().skip(at).step_by(width) {
            stop::check()?;
            let text = &*field.text;
            let mut cell = Cell::of(text);
            // Quotes mean text, unless a comma made them necessary.
            let is_comma_quoted = separator == b',' && text.contains(',');
            if field.quoted && !text.is_empty() && !is_comma_quoted {
                return Ok(Cell::Text(""));
            }
            if matches!(cell, Cell::Float(_) | Cell::Text(_)) {
                match sign.and_then(|sign| cell::plain_number(text, sign)) {
                    Some(_) if decimal.is_none() && text.contains('.') => {
                        doubtful.get_or_insert(i);
                        is_odd |= matches!(cell, Cell::Text(_));
                        cell = Cell::Float(0.0);
                    }
                    Some(plain) => {
                        let is_whole = matches!(Cell::of(&plain), Cell::Int(_));
                        cell = if is_whole { Cell::Int(0) } else { Cell::Float(0.0) };
                        respelt.push((i, plain));
                    }
                    None if matches!(cell, Cell::Float(_)) => has_point = true,
                    None if cell::holds_number(text) => {
                        worded += usize::from(!cell::is_number(text));
                        (doubtful, is_odd) = (doubtful.or(Some(i)), true);
                        continue;
                    }
                    None => {}
                }
            }
            kind = match (kind, cell) {
                (_, Cell::Empty) => kind,
                (Cell::Empty | Cell::Bool(_), Cell::Bool(_)) => Cell::Bool(true),
                (Cell::Empty | Cell::Int(_), Cell::Int(_)) => Cell::Int(0),
                (Cell::Empty | Cell::Int(_) | Cell::Float(_), Cell::Int(_) | Cell::Float(_)) => {
                    Cell::Float(0.0)
                }
                _ => return Ok(Cell::Text("")),
            };
        }
        // Beside 1.5 and no 1,5 the point of 1.990 is a decimal point.
        if let Some(i) = doubtful.filter(|_| is_odd || !has_point || !respelt.is_empty()) {
            if matches!(kind, Cell::Empty | Cell::Bool(_)) || 2 * worded >= self.lines.len() {
                return Ok(Cell::Text(""));
            }
            let text = &self.fields[i].text;
            let readings = ['.', ','].into_iter().filter_map(|sign| {
                let plain = cell::plain_number(text, sign)?;
                Some(format!("#{{decimal: \"{sign}\"}} reads it as {plain}; "))
            });
            bail!("line {}: `{}` is not plainly a number, in the column of numbers `{}`",
                self.lines[i / width], shorten(text, 40), shorten(&self.columns[at], 40);
                "{}#{{text: true}} keeps every cell as text", readings.collect::<String>());
        }
        for (i, plain) in respelt {
            self.fields[i].text = plain.into();
        }
        Ok(kind)
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = impl Iterator<Item = Cell<'_>>> {
        self.fields.chunks(self.columns.len().max(1)).map(|row| {
            row.iter().zip(&self.types).map(|(Field { text, .. }, kind)| match kind {
                Cell::Text(_) | Cell::Empty => Cell::Text(cell::unguarded(text)),
                Cell::Float(_) if !is_missing(text) => {
                    text.parse().map_or(Cell::Empty, Cell::Float)
                }
                Cell::Bool(_) | Cell::Int(_) | Cell::Float(_) => Cell::of(text),
            })
        })
    }
}

/// A table on its way to a file.
pub struct Writer<'a> {
    path: &'a Path,
    separator: u8,
    text: String,
    row_start: usize,
    cells_in_row: usize,
}

impl<'a> Writer<'a> {
    /// A `.tsv` file gets tabs unless another separator is given.
    pub fn new(path: &'a Path, separator: Option<u8>) -> Self {
        let separator =
            separator.unwrap_or(if files::extension(path) == "tsv" { b'\t' } else { b',' });
        Self { path, separator, text: String::new(), row_start: 0, cells_in_row: 0 }
    }

    pub fn push(&mut self, cell: Cell) {
        let out = &mut self.text;
        if self.cells_in_row > 0 {
            out.push(self.separator.into());
        }
        self.cells_in_row += 1;
        // Writing to a string cannot fail.
        let _ = match cell {
            Cell::Empty | Cell::Text("") => Ok(()),
            Cell::Bool(truth) => write!(out, "{truth}"),
            Cell::Int(n) => write!(out, "{n}"),
            Cell::Float(x) if self.separator == b';' && cell::looks_grouped(&x.to_string()) => {
                write!(out, "{x}0")
            }
            Cell::Float(x) => write!(out, "{x:?}"),
            Cell::Text(text) => {
                let guard = if cell::needs_guard(text) { "'" } else { "" };
                let looks_typed =
                    !matches!(Cell::of(text), Cell::Text(_)) || cell::holds_number(text);
                if looks_typed && self.row_start > 0 || cell::needs_quotes(text, self.separator) {
                    write!(out, "\"{guard}{}\"", text.replace('"', "\"\""))
                } else {
                    out.write_str(guard).and_then(|()| out.write_str(text))
                }
            }
        };
    }

    pub fn end_row(&mut self) -> Result<()> {
        // Quotes tell a row of empty cells from a blank line.
        if self.text.len() + 1 == self.row_start + self.cells_in_row {
            self.text.insert_str(self.row_start, "\"\"");
        }
        self.text.push('\n');
        (self.row_start, self.cells_in_row) = (self.text.len(), 0);
        stop::check()
    }

    /// Excel needs the byte-order mark to see that a file is UTF-8.
    pub fn finish(mut self, files: &dyn Files, byte_order_mark: bool) -> Result<()> {
        if byte_order_mark {
            self.text.insert(0, '\u{feff}');
        }
        files.write(self.path, self.text.as_bytes())
    }
}
