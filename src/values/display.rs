//! Values as the prompt shows them: nested ones indented, records as tables, huge ones shortened.

use rhai::{Dynamic, FnPtr};
use unicode_width::UnicodeWidthStr;

use super::object::as_object;
use crate::host;
use crate::support::text::{brief, columns, counted, ends, printable, shorten};

const MOST_ITEMS: usize = 100;
const MOST_ROWS: usize = 30;
const MOST_COLUMNS: usize = 12;
const MOST_LETTERS: usize = 2000;
/// A float that takes more characters than this has been computed, and is rounded in a cell.
const LONGEST_TYPED: usize = 12;
const DEEPEST: usize = 8;
/// Values shown in all, so that nested arrays cannot multiply the limits above.
const BUDGET: usize = 3000;

pub fn pretty(value: &Dynamic) -> String {
    match as_object(value) {
        Some(object) => object.described(),
        None => Printer { budget: BUDGET, width: host::current().console.width() }.block(value, 0),
    }
}

/// One line of at most `width` columns.
pub fn inline(value: &Dynamic, width: usize) -> String {
    shorten(&Printer { budget: width, width }.line(value, 0), width)
}

/// As [`inline`], but text loses its quotes and a long float its last digits.
pub fn cell(value: &Dynamic, width: usize) -> String {
    match (value.as_immutable_string_ref(), value.as_float()) {
        (Ok(text), _) => shorten(&text, width),
        (_, Ok(number)) => Some(number.to_string())
            .filter(|typed| typed.len() <= LONGEST_TYPED)
            .unwrap_or_else(|| brief(number)),
        _ if value.is_unit() => String::new(),
        _ if value.is_char() => shorten(&value.to_string(), width),
        _ => inline(value, width),
    }
}

struct Printer {
    budget: usize,
    width: usize,
}

impl Printer {
    fn line(&mut self, value: &Dynamic, depth: usize) -> String {
        self.budget = self.budget.saturating_sub(1);
        match self.parts(value, depth, Self::line) {
            Some((open, parts, close)) => format!("{open}{}{close}", parts.join(", ")),
            None => scalar(value),
        }
    }

    fn block(&mut self, value: &Dynamic, depth: usize) -> String {
        if let Some(table) =
            value.as_array_ref().ok().filter(|_| depth == 0).and_then(|rows| records(&rows))
        {
            return table;
        }
        let line = Printer { budget: self.budget.min(self.width), ..*self }.line(value, depth);
        if line.width() + 2 * depth <= self.width {
            self.budget = self.budget.saturating_sub(1 + line.len() / 4);
            return line;
        }
        let Some((open, parts, close)) = self.parts(value, depth, Self::block) else { return line };
        let indent = "  ".repeat(depth + 1);
        let packs =
            value.is_array() && parts.iter().all(|part| !part.contains('\n') && part.width() < 30);
        let mut lines: Vec<String> = Vec::new();
        for part in parts {
            match lines.last_mut() {
                Some(last) if packs && last.width() + part.width() + 2 <= self.width => {
                    *last += &format!(" {part},")
                }
                _ => lines.push(format!("{indent}{part},")),
            }
        }
        format!("{open}\n{}\n{}{close}", lines.join("\n"), "  ".repeat(depth))
    }

    /// The brackets and shown items of an array or map.
    fn parts(
        &mut self,
        value: &Dynamic,
        depth: usize,
        show: fn(&mut Self, &Dynamic, usize) -> String,
    ) -> Option<(&'static str, Vec<String>, &'static str)> {
        let mut shown = |count: usize, items: &mut dyn Iterator<Item = (String, &Dynamic)>| {
            let mut parts = Vec::new();
            for (key, item) in items.take(if depth < DEEPEST { MOST_ITEMS } else { 0 }) {
                if self.budget == 0 {
                    break;
                }
                parts.push(key + show(self, item, depth + 1).as_str());
            }
            if parts.len() < count {
                parts.push(format!("… {}", counted(count - parts.len(), "more item")));
            }
            parts
        };
        if let Ok(items) = value.as_array_ref() {
            return Some((
                "[",
                shown(items.len(), &mut items.iter().map(|item| (String::new(), item))),
                "]",
            ));
        }
        let map = value.as_map_ref().ok()?;
        let key = |key: &str| {
            if rhai::is_valid_identifier(key) {
                format!("{key}: ")
            } else {
                format!("{}: ", quoted(key))
            }
        };
        Some(("#{", shown(map.len(), &mut map.iter().map(|(name, item)| (key(name), item))), "}"))
    }
}

fn scalar(value: &Dynamic) -> String {
    if let Some(object) = as_object(value) {
        object.summarised()
    } else if let Ok(text) = value.as_immutable_string_ref() {
        quoted(&text)
    } else if let Some(function) = value.read_lock::<FnPtr>() {
        // A function made in Rust carries the object that it is named after.
        let carried = function.curry().first().and_then(as_object);
        if let Some(object) = carried.filter(|object| object.name() == function.fn_name()) {
            object.summarised()
        } else if crate::vm::is_closure(&function) {
            "<closure>".into()
        } else {
            format!("<function {}>", function.fn_name())
        }
    } else if let Some(bytes) = value.as_blob_ref().ok().filter(|bytes| bytes.len() > MOST_ITEMS) {
        format!("<blob of {}>", counted(bytes.len(), "byte"))
    } else if value.is_unit() || value.is_char() {
        format!("{value:?}")
    } else {
        value.to_string()
    }
}

fn quoted(text: &str) -> String {
    let end = text.char_indices().nth(MOST_LETTERS).map_or(text.len(), |(i, _)| i);
    let escapes = [("\\", "\\\\"), ("\"", "\\\""), ("\n", "\\n"), ("\r", "\\r"), ("\t", "\\t")];
    let escaped =
        escapes.iter().fold(text[..end].to_string(), |text, (from, to)| text.replace(from, to));
    let rest = if end < text.len() {
        format!("… ({} in all)", counted(text.chars().count(), "letter"))
    } else {
        String::new()
    };
    format!("\"{}\"{rest}", printable(&escaped))
}

/// Two or more maps with the same keys and short values, as a table.
fn records(rows: &[Dynamic]) -> Option<String> {
    const CELL: usize = 60;
    let keys: Vec<_> =
        rows.get(1)?.as_map_ref().ok()?.keys().take(MOST_COLUMNS + 1).cloned().collect();
    if keys.is_empty() || keys.len() > MOST_COLUMNS {
        return None;
    }
    let mut lines = vec![
        std::iter::once(String::new()).chain(keys.iter().map(|key| shorten(key, CELL))).collect(),
    ];
    for index in ends(rows.len(), MOST_ROWS) {
        let Some(index) = index else {
            lines.push(vec!["…".into(); keys.len() + 1]);
            continue;
        };
        let row = rows[index].as_map_ref().ok().filter(|row| row.keys().eq(&keys))?;
        lines.push(
            std::iter::once(index.to_string())
                .chain(row.values().map(|value| cell(value, CELL)))
                .collect(),
        );
    }
    let total = if rows.len() > MOST_ROWS {
        format!("\n({})", counted(rows.len(), "row"))
    } else {
        String::new()
    };
    Some(columns(&lines) + total.as_str())
}

/// A table with headings on two sides, cut in the middle when it is large.
pub fn grid(
    (rows, cols): (usize, usize),
    (most_rows, most_cols): (usize, usize),
    row_name: impl Fn(usize) -> String,
    col_name: impl Fn(usize) -> String,
    cell: impl Fn(usize, usize) -> String,
) -> String {
    let line = |shown: &[Option<usize>], row: Option<Option<usize>>| {
        let name = match row {
            None => String::new(),
            Some(i) => i.map_or("…".into(), |i| shorten(&row_name(i), 16)),
        };
        let cells = shown.iter().map(|&col| match (row, col) {
            (None, Some(j)) => shorten(&col_name(j), 10),
            (Some(Some(i)), Some(j)) => cell(i, j),
            _ => "…".into(),
        });
        std::iter::once(name).chain(cells).collect()
    };
    let with_columns = |most: usize| {
        let (shown, lines) = (
            ends(cols, most),
            std::iter::once(None).chain(ends(rows, most_rows).into_iter().map(Some)),
        );
        columns(&lines.map(|row| line(&shown, row)).collect::<Vec<_>>())
    };
    let width = host::current().console.width();
    let fits = |table: &String| table.lines().all(|line| line.width() <= width);
    (4..=most_cols).rev().map(with_columns).find(fits).unwrap_or_else(|| with_columns(3))
}
