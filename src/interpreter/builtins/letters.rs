//! The string functions that take a letter's index. Rhai's own first copy the text letter by
//! letter, at four bytes each, however few are wanted.

use std::ops::{Range, RangeInclusive};

use rhai::{Array, Engine};

use super::{changing, reading};
use crate::values::convert::Text;

pub fn install(engine: &mut Engine) {
    macro_rules! cut_by {
        ($(|$($param:ident: $type:ty),*| $start_and_length:expr;)*) => {$(
            let sub_string = |text: &str, $($param: $type),*| -> Text {
                letters(text, $start_and_length).into()
            };
            let crop = |text: &mut Text, $($param: $type),*| {
                *text = letters(text, $start_and_length).into();
            };
            reading("sub_string").register_into_engine(engine, sub_string);
            changing("crop").register_into_engine(engine, crop);
        )*};
    }
    cut_by! {
        |start: i64, length: i64| (start, length);
        |start: i64| (start, i64::MAX);
        |range: Range<i64>| span(range.start, range.end);
        |range: RangeInclusive<i64>| span(*range.start(), range.end().saturating_add(1));
    }
    changing("truncate").register_into_engine(engine, truncate);
    changing("pop").register_into_engine(engine, pop);
    changing("set").register_into_engine(engine, set);
    reading("split").register_into_engine(engine, split);
    reading("index_of").register_into_engine(engine, index_of);
    reading("index_of").register_into_engine(engine, |text: &str, sought: char, start: i64| {
        index_of(text, sought.encode_utf8(&mut [0; 4]), start)
    });
}

/// The start and the length of a range, which cannot count from the end.
fn span(start: i64, end: i64) -> (i64, i64) {
    (start.max(0), end.saturating_sub(start.max(0)))
}

/// The byte at which a letter starts, or the nearer end of the text if there is no such letter.
/// A negative index counts from the end.
fn offset(text: &str, index: i64) -> usize {
    let from_start = if index < 0 { index + text.chars().count() as i64 } else { index };
    let mut letters = text.chars();
    if from_start > 0 {
        letters.nth(usize::try_from(from_start - 1).unwrap_or(usize::MAX));
    }
    text.len() - letters.as_str().len()
}

fn letters(text: &str, (start, length): (i64, i64)) -> &str {
    let rest = &text[offset(text, start)..];
    &rest[..offset(rest, length.max(0))]
}

fn truncate(text: &mut Text, length: i64) {
    let end = offset(text, length.max(0));
    if end < text.len() {
        text.make_mut().truncate(end);
    }
}

fn pop(text: &mut Text, count: i64) -> Text {
    if count <= 0 {
        return Text::new();
    }
    let start = offset(text, -count);
    let popped = text[start..].into();
    text.make_mut().truncate(start);
    popped
}

fn set(text: &mut Text, index: i64, letter: char) {
    if index < -(text.chars().count() as i64) {
        return;
    }
    let (before, rest) = text.split_at(offset(text, index));
    if let Some(old) = rest.chars().next() {
        *text = format!("{before}{letter}{}", &rest[old.len_utf8()..]).into();
    }
}

fn split(text: &str, index: i64) -> Array {
    let (before, rest) = text.split_at(offset(text, index));
    vec![before.into(), rest.into()]
}

fn index_of(text: &str, sought: &str, start: i64) -> i64 {
    let skipped = offset(text, start);
    match text[skipped..].find(sought) {
        Some(found) if skipped < text.len() => text[..skipped + found].chars().count() as i64,
        _ => -1,
    }
}
