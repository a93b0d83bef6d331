//! What makes two values the same. Comparing, sorting, counting and memoizing all start here.

use std::rc::Rc;

use rhai::DynamicReadLock;

use super::prelude::*;
use crate::support::{Result, stop};

#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    /// 1.0 is 1, 'a' is "a", and a lexicon or a matrix is the array that it stands in for.
    ByValue,
    /// Values of two types always differ, since a memoized function may tell them apart.
    ByType,
}

/// A value as far as sameness goes: two are the same if their cases and their contents are.
pub enum Identity<'a> {
    Nothing,
    Truth(bool),
    Whole(i64),
    Float(f64),
    Letter(char),
    Text(Text),
    List(List<'a>),
    Record(DynamicReadLock<'a, Map>),
    Point(Point),
    /// Only its own type knows: a range, a blob, a function, a graph.
    Other,
}

impl<'a> Identity<'a> {
    #[inline(always)]
    pub fn of(value: &'a Dynamic, strictness: Strictness) -> Self {
        let by_value = strictness == Strictness::ByValue;
        if let Ok(n) = value.as_int() {
            Self::Whole(n)
        } else if let Ok(text) = value.as_immutable_string_ref() {
            Self::Text(text.clone())
        } else if let Ok(x) = value.as_float() {
            let is_whole = by_value && x.fract() == 0.0 && x.abs() < i64::MAX as f64;
            if is_whole { Self::Whole(x as i64) } else { Self::Float(x) }
        } else if let Ok(letter) = value.as_char() {
            if by_value { Self::Text(letter.to_string().into()) } else { Self::Letter(letter) }
        } else if let Some(items) = value.read_lock() {
            Self::List(List::Array(items))
        } else if let Some(entries) = value.read_lock() {
            Self::Record(entries)
        } else if let Ok(truth) = value.as_bool() {
            Self::Truth(truth)
        } else if value.is_unit() {
            Self::Nothing
        } else if let Some(point) = value.read_lock::<Rc<Point>>() {
            Self::Point(**point)
        } else if by_value && let Some(items) = List::find(value) {
            Self::List(items)
        } else {
            Self::Other
        }
    }
}

/// Equal only for values that are the same [`Strictness::ByType`].
#[derive(PartialEq, Eq, Hash)]
pub enum Fingerprint {
    /// Up to three integers, as most memoized functions take, and how many there are.
    Integers(u8, [i64; 3]),
    Bytes(Box<[u8]>),
}

#[inline]
pub fn fingerprint(values: &[Dynamic]) -> Result<Fingerprint> {
    let mut integers = [0; 3];
    let mut count = 0;
    for (slot, n) in integers.iter_mut().zip(values.iter().map_while(crate::vm::sharing::int)) {
        *slot = n;
        count += 1;
    }
    if usize::from(count) == values.len() {
        return Ok(Fingerprint::Integers(count, integers));
    }
    let mut bytes = Vec::new();
    for value in values {
        encode(value, &mut bytes, 0)?;
    }
    Ok(Fingerprint::Bytes(bytes.into()))
}

fn put(bytes: &mut Vec<u8>, tag: u8, number: u64) {
    bytes.push(tag);
    bytes.extend_from_slice(&number.to_le_bytes());
}

fn put_text(bytes: &mut Vec<u8>, tag: u8, text: &str) {
    put(bytes, tag, text.len() as u64);
    bytes.extend_from_slice(text.as_bytes());
}

fn encode(value: &Dynamic, bytes: &mut Vec<u8>, depth: usize) -> Result<()> {
    const DEEPEST: usize = 1000;
    if depth > DEEPEST {
        bail!("this argument is nested more than {DEEPEST} deep"; "memoize on a flatter value");
    }
    stop::check()?;
    match Identity::of(value, Strictness::ByType) {
        Identity::Nothing => put(bytes, b'n', 0),
        Identity::Truth(truth) => put(bytes, b'b', truth.into()),
        Identity::Whole(n) => put(bytes, b'i', n as u64),
        Identity::Float(x) => put(bytes, b'f', x.to_bits()),
        Identity::Letter(letter) => put(bytes, b'c', letter.into()),
        Identity::Text(text) => put_text(bytes, b's', &text),
        Identity::List(items) => {
            put(bytes, b'a', items.len() as u64);
            for item in items.iter() {
                encode(item, bytes, depth + 1)?;
            }
        }
        Identity::Record(entries) => {
            put(bytes, b'm', entries.len() as u64);
            for (name, item) in entries.iter() {
                put_text(bytes, b's', name);
                encode(item, bytes, depth + 1)?;
            }
        }
        Identity::Point(point) => {
            put(bytes, b'p', point.x.to_bits());
            put(bytes, b'p', point.y.to_bits());
        }
        Identity::Other if value.is_blob() || super::object::type_name(value) == "range" => {
            put_text(bytes, b'o', &super::writing::formatted(format_args!("{value:?}"))?);
        }
        Identity::Other => {
            let cure =
                "use numbers, strings, points, arrays or maps; let a closure capture the rest";
            return Err(expected("a plain value to remember", value).hint(cure));
        }
    }
    Ok(())
}
