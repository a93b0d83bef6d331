//! Tables as spreadsheets save them and people type them.

mod cell;
mod rows;
mod shape;

use std::path::Path;

pub use cell::Cell;
use cell::ColumnType;
pub use rows::unquote;
use rows::{Field, Rows};
use shape::Shape;

use super::file;
use crate::bail;
use crate::support::text::counted;
use crate::support::{Result, stop};

/// What the user says about a file. Whatever is missing is worked out from its first rows.
#[derive(Default)]
pub struct Dialect {
    pub separator: Option<u8>,
    /// The header's line, counted from 1.
    pub header_line: Option<usize>,
    /// Keeps numbers as text.
    pub all_text: bool,
}

pub struct Table<'a> {
    pub columns: Vec<String>,
    types: Vec<ColumnType>,
    /// Row after row, each as wide as the header.
    fields: Vec<Field<'a>>,
}

impl<'a> Table<'a> {
    pub fn parse(text: &'a str, dialect: &Dialect) -> Result<Self> {
        let Some(Shape { columns, mut body, quotes_everything }) = Shape::of(text, dialect)? else {
            return Ok(Self { columns: Vec::new(), types: Vec::new(), fields: Vec::new() });
        };
        let width = columns.len();
        let mut types =
            vec![if dialect.all_text { ColumnType::Text } else { ColumnType::Empty }; width];
        let mut fields = Vec::new();
        let (mut row, mut lines) = (Vec::new(), Vec::new());
        while let Some(line) = body.next_filled(&mut row)? {
            stop::check()?;
            let filled = rows::filled_width(&row);
            if filled > width {
                bail!("line {line} has {}, but the header has {width}", counted(filled, "cell");
                    "put a cell that contains the separator in quotes, or set the option `separator` or `header_line`");
            }
            row.resize(width, Field::default());
            for (column, field) in types.iter_mut().zip(&row) {
                *column = column.widened(field, body.separator, quotes_everything);
            }
            fields.append(&mut row);
            lines.push(line);
        }
        let table = Self { columns, types, fields };
        if body.separator == b';' {
            table.refuse_mixed_decimal_signs(&lines)?;
        }
        Ok(table)
    }

    fn refuse_mixed_decimal_signs(&self, lines: &[usize]) -> Result<()> {
        let typed = self.fields.iter().zip(self.types.iter().cycle()).enumerate();
        let mut floats = typed
            .filter(|(_, (_, column))| **column == ColumnType::Float)
            .map(|(i, (field, _))| (i, &field.text));
        if let Some((_, comma)) = floats.clone().find(|(_, text)| text.contains(','))
            && let Some((i, point)) = floats.find(|(_, text)| cell::looks_grouped(text))
        {
            bail!("line {}: {point} may be in thousands, as {comma} has a decimal comma", lines[i / self.types.len()];
                "save the numbers without thousands separators, or read them as strings with #{{text: true}}");
        }
        Ok(())
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = impl Iterator<Item = Cell<'_>>> {
        let rows = self.fields.chunks(self.columns.len().max(1));
        rows.map(|row| row.iter().zip(&self.types).map(|(field, column)| column.read(field)))
    }
}

/// A table on its way to a file.
pub struct Writer<'a> {
    path: &'a Path,
    separator: u8,
    text: String,
    cells_in_row: usize,
}

impl<'a> Writer<'a> {
    /// A `.tsv` file gets tabs unless another separator is given.
    pub fn new(path: &'a Path, separator: Option<u8>) -> Self {
        let separator =
            separator.unwrap_or(if file::extension(path) == "tsv" { b'\t' } else { b',' });
        Self { path, separator, text: String::new(), cells_in_row: 0 }
    }

    pub fn push(&mut self, cell: Cell) {
        if self.cells_in_row > 0 {
            self.text.push(self.separator.into());
        }
        self.cells_in_row += 1;
        cell.write(&mut self.text, self.separator);
    }

    pub fn end_row(&mut self) -> Result<()> {
        self.text.push('\n');
        self.cells_in_row = 0;
        stop::check()
    }

    pub fn finish(self) -> Result<()> {
        file::write(self.path, self.text.as_bytes())
    }
}
