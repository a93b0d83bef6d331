//! The string functions that take a letter's index. Rhai's own first copy the text letter by
//! letter, at four bytes each, however few are wanted.

use std::any::TypeId;
use std::ops::{Range, RangeInclusive};

use rhai::{Array, Engine, Module};

use super::{changing, reading};
use crate::values::convert::Text;

const PIECE_BYTES: usize = 256;

/// What `chars` gives.
#[derive(Clone)]
struct Chars(Text);

/// Adds the ways to loop over a text's letters.
pub fn with_iterators(mut module: Module) -> Module {
    for kind in [TypeId::of::<Text>(), TypeId::of::<Chars>()] {
        module.set_iter(kind, |value| {
            let text = match value.try_cast_result::<Chars>() {
                Ok(Chars(text)) => text,
                Err(text) => text.into_immutable_string().unwrap_or_default(),
            };
            let mut offset = 0;
            Box::new(std::iter::from_fn(move || {
                let letter = text[offset..].chars().next()?;
                offset += letter.len_utf8();
                Some(letter.into())
            }))
        });
    }
    module
}

pub fn install(engine: &mut Engine) {
    macro_rules! cut_by {
        ($(|$($param:ident: $type:ty),*| $start_and_length:expr;)*) => {$(
            let sub_string = |text: &str, $($param: $type),*| -> Text {
                letters(text, $start_and_length).into()
            };
            let crop = |text: &mut Text, $($param: $type),*| {
                *text = letters(text, $start_and_length).into();
            };
            let chars = |text: &str, $($param: $type),*| {
                Chars(letters(text, $start_and_length).into())
            };
            reading("chars").register_into_engine(engine, chars);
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
    engine.register_type_with_name::<Chars>("range");
    engine.register_fn("chars", Chars).register_fn("get$chars", Chars);
    engine.register_global_module(with_iterators(Module::new()).into());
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
    let mut wanted = usize::try_from(from_start.max(0)).unwrap_or(usize::MAX);
    let mut start = 0;
    // Counting the letters of a piece is many times quicker than stepping over them.
    loop {
        let piece = &text[start..text.ceil_char_boundary(start + PIECE_BYTES)];
        let count = piece.chars().count();
        if wanted < count || piece.is_empty() {
            return start + piece.char_indices().nth(wanted).map_or(0, |(offset, _)| offset);
        }
        (start, wanted) = (start + piece.len(), wanted - count);
    }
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
