//! What a cell means, and how to write one so that it reads back the same.

use unicode_normalization::UnicodeNormalization;

use super::shape::SEPARATORS;
use crate::formats::list;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cell<'a> {
    Empty,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(&'a str),
}

impl<'a> Cell<'a> {
    /// What unquoted text would be on its own.
    pub(super) fn of(text: &'a str) -> Self {
        let digits = text.strip_prefix('-').unwrap_or(text).as_bytes();
        let typed = match digits {
            // A postcode or an identifier, such as 007.
            [b'0', b'0'..=b'9', ..] => None,
            [b'0'..=b'9', ..] if digits.iter().all(u8::is_ascii_digit) => {
                text.parse().ok().map(Self::Int)
            }
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
                text.parse().ok().filter(|x: &f64| x.is_finite()).map(Self::Float)
            }
            _ if matches!(text, "true" | "True" | "TRUE") => Some(Self::Bool(true)),
            _ if matches!(text, "false" | "False" | "FALSE") => Some(Self::Bool(false)),
            _ => (text.is_empty() || is_missing(text)).then_some(Self::Empty),
        };
        typed.unwrap_or(Self::Text(text))
    }
}

/// What is written for a value that is lacking. Among names it is a name.
pub fn is_missing(text: &str) -> bool {
    matches!(text, "NA" | "N/A" | "n/a" | "NaN" | "nan" | "NULL" | "null" | "None")
        || matches!(text, "-" | "--" | "–" | "—" | "?" | "." | "#N/A" | "#DIV/0!" | "#VALUE!")
}

/// A number with this decimal sign, and maybe marks between its thousands, as Rust writes it.
pub fn plain_number(text: &str, decimal: char) -> Option<String> {
    let (whole, fraction) = text.split_at(text.find(decimal).unwrap_or(text.len()));
    let groups: Vec<_> = whole.split([',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}']).collect();
    let is_grouped = matches!(groups[0].trim_start_matches('-').as_bytes(), [b'1'..=b'9', rest @ ..]
        if rest.len() < 3 && groups[1..].iter().all(|group| group.len() == 3));
    let plain = (groups.concat() + &*fraction.replacen(decimal, ".", 1)).replace('−', "-");
    let is_number = matches!(Cell::of(&plain), Cell::Int(_) | Cell::Float(_));
    (is_number && (groups.len() == 1 || is_grouped)).then_some(plain)
}

/// Whether a person would take this for a number, however it is written.
pub fn is_number(text: &str) -> bool {
    let bare = text.trim_matches(['+', '%', '$', '€', '£', '¥', ' ', '\u{a0}']);
    bare.contains(char::is_numeric) && {
        let bare: String = bare.nfkc().collect();
        plain_number(&bare, '.').or_else(|| plain_number(&bare, ',')).is_some()
    }
}

/// Whether this is a number, or has one among its words, as `5 kg` and `about 3` do.
pub fn holds_number(text: &str) -> bool {
    is_number(text) || text.contains(' ') && text.split(' ').any(is_number)
}

/// Whether this could be a whole number with a point between its thousands, such as 1.990.
pub fn looks_grouped(text: &str) -> bool {
    text.contains('.') && plain_number(text, ',').is_some()
}

/// Whether a spreadsheet would run this as a formula. Apostrophes in front are counted in, so that
/// the one that guards a formula can always be told from the user's own.
pub fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@'])
}

pub fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(text)
}

/// Whether text would be split, trimmed or taken for a remark.
pub fn needs_quotes(text: &str, separator: u8) -> bool {
    text.bytes().any(|b| b == separator || b"\"\r\n".contains(&b) || SEPARATORS.contains(&b))
        || ["#", "```", "sep="].iter().any(|mark| text.starts_with(mark))
        || list::trim(text) != text
}
