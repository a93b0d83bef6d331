//! Text as the product compares and shows it.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Text as it is compared: in NFC.
#[inline]
pub fn composed(text: &str) -> Cow<'_, str> {
    // Nothing below the combining marks at U+0300 changes under NFC, nor does basic Cyrillic.
    let is_settled =
        text.is_ascii() || text.chars().all(|c| matches!(c, ..'\u{300}' | '\u{400}'..'\u{483}'));
    if is_settled { text.into() } else { text.nfc().collect() }
}

/// Appends the letters that distances count.
pub fn push_letters(text: &str, letters: &mut Vec<char>) {
    if text.is_ascii() {
        letters.extend(text.bytes().map(char::from));
    } else {
        letters.extend(composed(text).chars());
    }
}

/// The first eight bytes as a number in the same order, which settles most comparisons without a
/// memory fetch.
#[inline(always)]
pub fn leading_bytes(text: &[u8]) -> u64 {
    match (text.first_chunk(), text.first_chunk().zip(text.last_chunk())) {
        (Some(&first), _) => u64::from_be_bytes(first),
        // The two halves overlap where the text is short.
        (_, Some((&first, &last))) => {
            u64::from(u32::from_be_bytes(first)) << 32
                | u64::from(u32::from_be_bytes(last)) << (64 - 8 * text.len())
        }
        _ => text.iter().rfold(0, |rest, &byte| u64::from(byte) << 56 | rest >> 8),
    }
}

pub fn letters(text: &str) -> Vec<char> {
    let mut letters = Vec::with_capacity(text.len());
    push_letters(text, &mut letters);
    letters
}

/// Unicode keeps these for a program's own use. Figures mark formulas with some of them.
fn is_noncharacter(c: char) -> bool {
    matches!(c, '\u{fdd0}'..='\u{fdef}' | '\u{fffe}' | '\u{ffff}')
}

/// Replaces control characters with visible signs, so that text cannot steer a terminal or break
/// XML.
pub fn printable(text: &str) -> Cow<'_, str> {
    let hidden = |c: char| c.is_control() || is_noncharacter(c);
    if !text.contains(hidden) {
        return text.into();
    }
    let sign = |c: char| match c {
        ..' ' => char::from_u32(0x2400 + c as u32).unwrap_or(c),
        _ if hidden(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(sign).collect()
}

/// Printable text of at most `columns` terminal columns.
pub fn shorten(text: &str, columns: usize) -> String {
    let mut short = String::new();
    let mut before_last = 0;
    let mut used = 0;
    for grapheme in text.graphemes(true).map(printable) {
        used += grapheme.width();
        if used > columns {
            short.truncate(before_last);
            return short + "…";
        }
        before_last = short.len();
        short += &grapheme;
    }
    short
}

/// `1 word`, `1,200 words`.
pub fn counted(count: usize, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with("ch") || noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", with_commas(&count.to_string()))
}

/// `a graph`, `an array`.
pub fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// Groups the digits of a written number in thousands.
pub fn with_commas(number: &str) -> String {
    let start = number.find(|c: char| c.is_ascii_digit()).unwrap_or(0);
    let end = number.find('.').unwrap_or(number.len());
    let mut grouped = String::new();
    for (i, c) in number.char_indices() {
        if i > start && i < end && (end - i).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(c);
    }
    grouped
}

/// A number for a table cell or an axis: whole if it is, else about four digits.
pub fn brief(value: f64) -> String {
    let size = value.abs();
    if value == 0.0 {
        "0".into()
    } else if !(1e-4..1e12).contains(&size) {
        format!("{value:.2e}").replace(".00e", "e")
    } else {
        let decimals = (3 - size.log10().floor() as i32).clamp(1, 6) as usize;
        let written = format!("{value:.decimals$}");
        written.trim_end_matches('0').trim_end_matches('.').into()
    }
}

/// Lines up rows of cells. Columns of numbers go to the right.
pub fn columns(rows: &[Vec<String>]) -> String {
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let cells = |column: usize| rows.iter().filter_map(move |row| row.get(column));
    let is_number =
        |cell: &String| matches!(cell.as_str(), "" | "…") || cell.parse::<f64>().is_ok();
    let formats: Vec<(usize, bool)> = (0..count)
        .map(|c| {
            (cells(c).map(|cell| cell.width()).max().unwrap_or(0), cells(c).skip(1).all(is_number))
        })
        .collect();
    let line = |row: &Vec<String>| {
        let padded = row.iter().zip(&formats).map(|(cell, &(width, right))| {
            let padding = " ".repeat(width - cell.width());
            if right { format!("{padding}{cell}") } else { format!("{cell}{padding}") }
        });
        padded.collect::<Vec<_>>().join("  ").trim_end().to_string()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// The indices to show of `count` things: all, or the two ends around a `None`.
pub fn ends(count: usize, most: usize) -> Vec<Option<usize>> {
    if count <= most {
        return (0..count).map(Some).collect();
    }
    let tail = most / 4;
    (0..most - tail - 1).map(Some).chain([None]).chain((count - tail..count).map(Some)).collect()
}

/// What `written` gives for each of the [`ends`], and "…" for the gap.
pub fn abridged(count: usize, most: usize, written: impl Fn(usize) -> String) -> Vec<String> {
    ends(count, most).into_iter().map(|index| index.map_or("…".into(), &written)).collect()
}
