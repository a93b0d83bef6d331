//! Splits text into rows of fields. Unlike a strict parser it allows spaces around quotes, and
//! tells which fields were quoted.

use std::borrow::Cow;

use crate::bail;
use crate::formats::list;
use crate::support::Result;

#[derive(Clone, Default)]
pub struct Field<'a> {
    /// Trimmed, unless it was quoted.
    pub text: Cow<'a, str>,
    pub quoted: bool,
}

/// The number of fields up to the last that holds something.
pub fn filled_width(row: &[Field]) -> usize {
    row.iter().rposition(|field| !field.text.is_empty()).map_or(0, |last| last + 1)
}

pub struct Rows<'a> {
    rest: &'a str,
    pub separator: u8,
    line: usize,
}

impl<'a> Rows<'a> {
    /// Starts at a line, counted from 1.
    pub fn new(text: &'a str, separator: u8, line: usize) -> Self {
        let mut rows = Self { rest: text, separator, line: 1 };
        while rows.line < line && !rows.rest.is_empty() {
            rows.rest = rows.rest.trim_start_matches(|c| c != '\n' && c != '\r');
            rows.end_line();
        }
        rows
    }

    /// Reads the next row that is not blank into `row`, and gives its line. With `keeps_quoted`,
    /// a row that starts with `""` is not blank.
    pub fn next(&mut self, row: &mut Vec<Field<'a>>, keeps_quoted: bool) -> Result<Option<usize>> {
        while !self.rest.is_empty() {
            let line = self.line;
            row.clear();
            row.push(self.field()?);
            while self.separator != b'\n' && self.rest.as_bytes().first() == Some(&self.separator) {
                self.rest = &self.rest[1..];
                row.push(self.field()?);
            }
            self.end_line();
            if filled_width(row) > 0 || keeps_quoted && row[0].quoted {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    fn end_line(&mut self) {
        self.rest = self.rest.strip_prefix("\r\n").or(self.rest.get(1..)).unwrap_or("");
        self.line += 1;
    }

    /// Splits text before the next separator or line end.
    fn up_to_break(&self, text: &'a str) -> (&'a str, &'a str) {
        let end = text.bytes().position(|b| b == self.separator || b == b'\n' || b == b'\r');
        text.split_at(end.unwrap_or(text.len()))
    }

    fn field(&mut self) -> Result<Field<'a>> {
        let (raw, after_raw) = self.up_to_break(self.rest);
        let plain = Field { text: list::trim(raw).into(), quoted: false };
        if !plain.text.starts_with('"') {
            self.rest = after_raw;
            return Ok(plain);
        }
        let inside = self.rest.split_once('"').map_or("", |(_, inside)| inside);
        let Some((text, beyond)) = unquote(inside) else {
            bail!("line {}: a quote is opened and never closed", self.line;
                "close it; inside quotes, write \" as \"\"");
        };
        let (trailing, after) = self.up_to_break(beyond);
        let line_ends = text.matches('\n').count();
        if !list::trim(trailing).is_empty() {
            if inside.len() - beyond.len() > raw.len() {
                bail!("line {}: text follows a closing quote", self.line + line_ends;
                    "check the quote that opens on line {}; inside quotes, write \" as \"\"",
                    self.line);
            }
            // Quotation marks that are part of the text, as in `"Ace" Smith`.
            self.rest = after_raw;
            return Ok(plain);
        }
        (self.rest, self.line) = (after, self.line + line_ends);
        Ok(Field { text, quoted: true })
    }
}

/// The text up to the closing quote, and what follows that. A doubled quote stands for one.
pub fn unquote(inside: &str) -> Option<(Cow<'_, str>, &str)> {
    let mut end = inside.find('"')?;
    while inside[end + 1..].starts_with('"') {
        end += 2 + inside[end + 2..].find('"')?;
    }
    let text = &inside[..end];
    Some((
        if text.contains('"') { text.replace("\"\"", "\"").into() } else { text.into() },
        &inside[end + 1..],
    ))
}
