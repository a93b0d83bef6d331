//! What a cell means, and how to write one so that it reads back the same.

use std::fmt::Write;

use super::rows::Field;
use super::shape::SEPARATORS;
use crate::formats::list;

pub enum Cell<'a> {
    Empty,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(&'a str),
}

/// A column has one type, so that a name is never a number because of how it is spelt.
#[derive(Clone, Copy, PartialEq)]
pub enum ColumnType {
    Empty,
    Bool,
    Int,
    Float,
    Text,
}

impl ColumnType {
    /// The narrowest type that holds this column so far and `field` too.
    pub fn widened(self, field: &Field, separator: u8, quotes_everything: bool) -> Self {
        let is_text = field.quoted && !quotes_everything;
        if self == Self::Text || field.text.is_empty() || (!is_text && is_missing(&field.text)) {
            return self;
        }
        let own = if is_text { Self::Text } else { Self::of(&field.text, separator) };
        match (self, own) {
            (Self::Empty, _) => own,
            (Self::Int, Self::Float) | (Self::Float, Self::Int) => Self::Float,
            _ if self == own => own,
            _ => Self::Text,
        }
    }

    fn of(text: &str, separator: u8) -> Self {
        let digits = text.strip_prefix('-').unwrap_or(text).as_bytes();
        match digits {
            _ if text == "true" || text == "false" => Self::Bool,
            // A postcode or an identifier, such as 007.
            [b'0', b'0'..=b'9', ..] => Self::Text,
            [b'0'..=b'9', ..] if digits.iter().all(u8::is_ascii_digit) => {
                if text.parse::<i64>().is_ok() { Self::Int } else { Self::Text }
            }
            // Where cells are split by semicolons, it is because the comma is the decimal sign.
            [b'0'..=b'9' | b'.', ..]
                if (separator == b';' || !text.contains(',')) && float(text).is_some() =>
            {
                Self::Float
            }
            _ => Self::Text,
        }
    }

    pub fn read<'a>(self, field: &'a Field) -> Cell<'a> {
        let text = &*field.text;
        match self {
            Self::Text | Self::Empty => Cell::Text(unguarded(text)),
            Self::Bool => text.parse().map_or(Cell::Empty, Cell::Bool),
            Self::Int => text.parse().map_or(Cell::Empty, Cell::Int),
            Self::Float => float(text).map_or(Cell::Empty, Cell::Float),
        }
    }
}

/// What programs write for a value that they lack. Among names it is a name.
pub fn is_missing(text: &str) -> bool {
    matches!(text, "NA" | "N/A" | "n/a" | "NaN" | "nan" | "NULL" | "null" | "#N/A" | "#DIV/0!")
}

/// Whether this could be a whole number with a point between its thousands, such as 1.990.
pub fn looks_grouped(text: &str) -> bool {
    let parts = text.trim_start_matches('-').split_once('.');
    parts.is_some_and(|(front, back)| {
        (1..=3).contains(&front.len()) && front != "0" && back.len() == 3
    })
}

fn float(text: &str) -> Option<f64> {
    text.parse()
        .or_else(|_| text.replacen(',', ".", 1).parse())
        .ok()
        .filter(|x: &f64| x.is_finite())
}

/// Whether a spreadsheet would run this as a formula. Apostrophes in front are counted in, so that the one
/// that guards a formula can always be told from the user's own.
fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@'])
}

pub fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text)
}

impl Cell<'_> {
    pub(super) fn write(&self, out: &mut String, separator: u8) {
        // Writing to a string cannot fail.
        let _ = match *self {
            Self::Empty => Ok(()),
            Self::Bool(truth) => write!(out, "{truth}"),
            Self::Int(n) => write!(out, "{n}"),
            Self::Float(x) => write!(out, "{x:?}"),
            Self::Text(text) => {
                let guard = if needs_guard(text) { "'" } else { "" };
                let is_special =
                    |b: u8| b == separator || b"\"\r\n".contains(&b) || SEPARATORS.contains(&b);
                let looks_typed =
                    is_missing(text) || ColumnType::of(text, separator) != ColumnType::Text;
                if looks_typed || text.bytes().any(is_special) || list::trim(text) != text {
                    write!(out, "\"{guard}{}\"", text.replace('"', "\"\""))
                } else {
                    out.write_str(guard).and_then(|()| out.write_str(text))
                }
            }
        };
    }
}
