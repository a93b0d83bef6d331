use std::path::PathBuf;

use indexmap::IndexSet;

use crate::formats::csv::{Cell, Dialect, Table, Writer};
use crate::support::{Result, choice, stop};
use crate::values::prelude::*;

pub const TOPIC: Topic = Topic { title: "Tables", functions: FUNCTIONS, kinds: &[] };

fn separator(options: &Options) -> Result<Option<u8>> {
    match options.get::<Text>("separator")?.as_ref().map(|text| text.as_bytes()) {
        None => Ok(None),
        Some(&[byte]) if b"\t ,;|:".contains(&byte) => Ok(Some(byte)),
        Some(_) => {
            bail!("that separator cannot be used";
                "choose \",\", \";\", \"|\", \":\", \" \" or \"\\t\"")
        }
    }
}

fn decimal(options: &Options) -> Result<Option<char>> {
    match options.get::<String>("decimal")?.as_deref() {
        None => Ok(None),
        Some(".") => Ok(Some('.')),
        Some(",") => Ok(Some(',')),
        Some(_) => bail!("that is not a decimal sign"; "choose \".\" or \",\""),
    }
}

fn to_value(cell: Cell) -> Dynamic {
    match cell {
        Cell::Empty => Dynamic::UNIT,
        Cell::Bool(truth) => truth.into(),
        Cell::Int(n) => n.into(),
        Cell::Float(x) => x.into(),
        Cell::Text(text) => text.into(),
    }
}

fn push(writer: &mut Writer, value: &Dynamic) -> Result<()> {
    if let Ok(n) = value.as_int() {
        writer.push(Cell::Int(n));
    } else if let Ok(x) = value.as_float() {
        writer.push(Cell::Float(x));
    } else if let Ok(truth) = value.as_bool() {
        writer.push(Cell::Bool(truth));
    } else if value.is_unit() {
        writer.push(Cell::Empty);
    } else {
        let misfit = |_| {
            expected("a number, a string or a bool in a cell", value)
                .hint("write_yaml saves nested values")
        };
        writer.push(Cell::Text(&Text::from_value(value).map_err(misfit)?));
    }
    stop::check()
}

fn write_row(writer: &mut Writer, row: &Dynamic, columns: &[String]) -> Result<()> {
    if let Ok(map) = row.as_map_ref() {
        columns
            .iter()
            .try_for_each(|name| push(writer, map.get(name.as_str()).unwrap_or(&Dynamic::UNIT)))?;
    } else {
        let cells = List::of(row).map_err(|_| expected("a map or an array", row))?;
        if !columns.is_empty() && cells.len() != columns.len() {
            bail!("it has {} cells for {} columns", cells.len(), columns.len();
                "write () for an empty cell");
        }
        cells.iter().try_for_each(|cell| push(writer, cell))?;
    }
    writer.end_row()
}

/// The columns that were asked for, or else every key of every row.
fn columns(rows: &[Dynamic], wanted: Option<Vec<String>>) -> Result<Vec<String>> {
    let mut keys = IndexSet::<String, rustc_hash::FxBuildHasher>::default();
    for row in rows.iter().filter_map(|row| row.as_map_ref().ok()) {
        stop::check()?;
        for key in row.keys() {
            if !keys.contains(key.as_str()) {
                keys.insert(key.to_string());
            }
        }
    }
    let Some(wanted) = wanted else { return Ok(keys.into_iter().collect()) };
    match wanted.iter().find(|name| !keys.is_empty() && !keys.contains(*name)) {
        Some(name) => Err(choice::unknown("column", name, keys.iter().map(String::as_str))),
        None => Ok(wanted),
    }
}

natives!(
    /// A table as an array of maps, one a row, keyed by the header.
    ///
    /// The separator (comma, semicolon, tab or bar) and the header's line are worked out; the
    /// options `separator` and `header_line` set them. A column that holds only numbers gives
    /// numbers, and `()` where a cell is empty. `decimal` is "." or ",", for numbers such as 1,245
    /// or 1.990. `text: true` keeps every cell a string.
    ///
    /// ```rhai
    /// write_text("people.csv", "Class of 1990\nname;height\nNull;1,75\n");
    /// assert_eq(read_csv("people.csv"), [#{name: "Null", height: 1.75}]);
    /// ```
    fn read_csv(path: PathBuf, options: Options) -> Res<Array> {
        let (header_line, all_text) = (options.get("header_line")?, options.or("text", false)?);
        let (separator, decimal) = (separator(&options)?, decimal(&options)?);
        let dialect = Dialect { separator, header_line, decimal, all_text };
        options.finish()?;
        let text = host::files().read_text(&path)?;
        let table = Table::parse(&text, &dialect).map_err(|error| error.at(path.display()))?;
        // A copy of one map needs no comparing of keys, and yields its slots in the keys' order.
        let blank: Map = table.columns.iter().map(|name| (name.into(), Dynamic::UNIT)).collect();
        let mut order: Vec<usize> = (0..blank.len()).collect();
        order.sort_by_key(|&i| &table.columns[i]);
        let mut values = Vec::new();
        let rows = table.rows().map(|cells| {
            stop::check()?;
            values.clear();
            values.extend(cells.map(to_value));
            let mut row = blank.clone();
            for (slot, &i) in row.values_mut().zip(&order) {
                *slot = values[i].take();
            }
            Ok(Dynamic::from_map(row))
        });
        rows.collect()
    }

    /// Writes an array of maps, or of arrays, as a table.
    ///
    /// The option `columns` picks and orders the columns (maps keep their keys in alphabetical
    /// order), and `separator` replaces the comma, or the tab of a `.tsv` file. `bom: true` adds
    /// the byte-order mark that Excel needs to show accents. Text that a spreadsheet would run as a
    /// formula gets an apostrophe in front, which `read_csv` takes off again.
    ///
    /// ```rhai
    /// write_csv("best.csv", [#{word: "cart", distance: 1}], #{columns: ["word", "distance"]});
    /// assert_eq(read_lines("best.csv"), ["word,distance", "cart,1"]);
    /// ```
    fn write_csv(path: PathBuf, rows: List, options: Options) -> Res<()> {
        let mut writer = Writer::new(&path, separator(&options)?);
        let (wanted, byte_order_mark) = (options.get("columns")?, options.or("bom", false)?);
        options.finish()?;
        let columns = columns(&rows, wanted)?;
        if !columns.is_empty() {
            for name in &columns {
                writer.push(Cell::Text(name));
            }
            writer.end_row()?;
        }
        for (i, row) in rows.iter().enumerate() {
            write_row(&mut writer, row, &columns)
                .map_err(|error| error.at(format_args!("row {i}")))?;
        }
        Ok(writer.finish(&*host::files(), byte_order_mark)?)
    }
);
