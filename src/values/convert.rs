//! Script values to Rust values, and back.

use std::any::TypeId;
use std::path::PathBuf;
use std::rc::Rc;

use rhai::{Dynamic, FnPtr, ImmutableString, Map};

use super::object::{Object, type_name};
use super::params::List;
use crate::support::choice::{self, Choice};
use crate::support::{Error, Point, Result, text};

pub trait FromValue: Sized {
    fn from_value(value: &Dynamic) -> Result<Self>;

    fn receiver() -> TypeId {
        TypeId::of::<Dynamic>()
    }
}

/// The usual causes of a value that is missing.
pub const NOTHING: &str = "the value is (), nothing. A missing map key gives that. So do verbs \
    such as `trim`, `sort`, `push` and `replace`, which change their value in place: for a \
    changed copy, use `trimmed`, `sorted` or `replaced`";

/// "expected a string, got the integer 5".
pub fn expected(what: &str, value: &Dynamic) -> Error {
    let name = type_name(value);
    let got = match name {
        "()" => "nothing, ()".into(),
        "string" => format!("the string \"{}\"", text::shorten(&value.to_string(), 30)),
        "integer" | "float" | "bool" => format!("the {name} {value}"),
        _ => text::with_article(name),
    };
    let error = Error::new(format!("expected {what}, got {got}"));
    if value.is_unit() { error.hint(NOTHING) } else { error }
}

/// The answer of a test, such as the one that `filter` takes.
#[inline]
pub fn verdict(answer: &Dynamic) -> Result<bool> {
    answer.as_bool().map_err(|_| {
        expected("true or false from the test", answer)
            .hint("end the test with a comparison, as in |n| n % 2 != 0")
    })
}

impl FromValue for Dynamic {
    fn from_value(value: &Dynamic) -> Result<Self> {
        Ok(value.flatten_clone())
    }
}

impl FromValue for bool {
    fn from_value(value: &Dynamic) -> Result<Self> {
        value.as_bool().map_err(|_| expected("true or false", value))
    }
}

impl FromValue for i64 {
    fn from_value(value: &Dynamic) -> Result<Self> {
        value.as_int().map_err(|_| expected("a whole number", value))
    }
}

impl FromValue for usize {
    fn from_value(value: &Dynamic) -> Result<Self> {
        value
            .as_int()
            .ok()
            .and_then(|n| u64::try_from(n).ok())
            // In a browser the largest is smaller, and still more than any limit allows.
            .map(|n| n.try_into().unwrap_or(Self::MAX))
            .ok_or_else(|| expected("a whole number from 0 up", value))
    }
}

/// An integer or a float, but never NaN or infinite.
impl FromValue for f64 {
    fn from_value(value: &Dynamic) -> Result<Self> {
        let number = value.as_float().or_else(|_| value.as_int().map(|n| n as f64));
        match number {
            Ok(number) if number.is_finite() => Ok(number),
            Ok(_) => Err(expected("a finite number", value)),
            Err(_) => Err(expected("a number", value)),
        }
    }
}

/// A string or a char. Copying one is cheap.
pub type Text = ImmutableString;

impl FromValue for Text {
    fn from_value(value: &Dynamic) -> Result<Self> {
        match value.as_immutable_string_ref() {
            Ok(text) => Ok(text.clone()),
            Err(_) => value
                .as_char()
                .map(|letter| letter.to_string().into())
                .map_err(|_| expected("a string", value)),
        }
    }
}

impl FromValue for String {
    fn from_value(value: &Dynamic) -> Result<Self> {
        Text::from_value(value).map(Into::into)
    }
}

impl FromValue for PathBuf {
    fn from_value(value: &Dynamic) -> Result<Self> {
        String::from_value(value).map(Into::into)
    }
}

impl FromValue for Map {
    fn from_value(value: &Dynamic) -> Result<Self> {
        value
            .as_map_ref()
            .map(|map| map.clone())
            .map_err(|_| expected("a map, as in #{name: value}", value))
    }
}

impl FromValue for FnPtr {
    fn from_value(value: &Dynamic) -> Result<Self> {
        value
            .read_lock::<FnPtr>()
            .map(|function| function.clone())
            .ok_or_else(|| expected("a function, as in |x| x + 1", value))
    }
}

impl FromValue for Point {
    fn from_value(value: &Dynamic) -> Result<Self> {
        if let Some(point) = value.read_lock::<Rc<Point>>() {
            return Ok(**point);
        }
        match List::of(value).as_deref() {
            Ok([x, y]) => Ok(Self::new(f64::from_value(x)?, f64::from_value(y)?)),
            _ => Err(expected("a point or [x, y]", value)),
        }
    }
}

impl<T: FromValue> FromValue for Vec<T> {
    fn from_value(value: &Dynamic) -> Result<Self> {
        List::of(value)?.convert()
    }
}

/// An array, or one item without its brackets.
pub struct OneOrMore<T>(pub Vec<T>);

impl<T: FromValue> FromValue for OneOrMore<T> {
    fn from_value(value: &Dynamic) -> Result<Self> {
        Ok(Self(if value.is_array() {
            Vec::from_value(value)?
        } else {
            vec![T::from_value(value)?]
        }))
    }
}

impl<T: Choice> FromValue for T {
    fn from_value(value: &Dynamic) -> Result<Self> {
        T::named(&Text::from_value(value)?)
    }
}

impl<T: Object> FromValue for Rc<T> {
    fn from_value(value: &Dynamic) -> Result<Self> {
        value
            .read_lock::<Self>()
            .map(|object| object.clone())
            .ok_or_else(|| expected(&text::with_article(T::NAME), value))
    }

    fn receiver() -> TypeId {
        TypeId::of::<Self>()
    }
}

pub trait IntoValue {
    fn into_value(self) -> Dynamic;
}

macro_rules! known_to_rhai {
    ($($type:ty),*) => {$(
        impl IntoValue for $type {
            fn into_value(self) -> Dynamic {
                self.into()
            }
        }
    )*};
}

known_to_rhai!((), bool, i64, f64, char, String, Text, FnPtr, Dynamic);

/// Rhai's own conversion would build the whole map again.
impl IntoValue for Map {
    fn into_value(self) -> Dynamic {
        Dynamic::from_map(self)
    }
}

impl IntoValue for &str {
    fn into_value(self) -> Dynamic {
        self.into()
    }
}

impl IntoValue for usize {
    fn into_value(self) -> Dynamic {
        (self as i64).into()
    }
}

impl<T: IntoValue> IntoValue for Option<T> {
    fn into_value(self) -> Dynamic {
        self.map_or(Dynamic::UNIT, T::into_value)
    }
}

impl<T: IntoValue> IntoValue for Vec<T> {
    fn into_value(self) -> Dynamic {
        Dynamic::from_array(self.into_iter().map(T::into_value).collect())
    }
}

impl<T: Object> IntoValue for Rc<T> {
    fn into_value(self) -> Dynamic {
        Dynamic::from(self)
    }
}

impl<T: Object> IntoValue for T {
    fn into_value(self) -> Dynamic {
        Rc::new(self).into_value()
    }
}

/// A script map: `record! { "word": word, "index": 3_usize }`.
macro_rules! record {
    ($($key:literal: $value:expr),* $(,)?) => {
        rhai::Map::from([
            $(($key.into(), $crate::values::convert::IntoValue::into_value($value))),*
        ])
    };
}

pub(crate) use record;

/// What goes in square brackets. Rhai matches its type, or it would take an unknown property for an
/// index.
pub struct Index(pub i64);

impl FromValue for Index {
    fn from_value(value: &Dynamic) -> Result<Self> {
        i64::from_value(value).map(Self)
    }

    fn receiver() -> TypeId {
        TypeId::of::<i64>()
    }
}

/// An index into `count` things; a negative one counts from the end, as in arrays.
pub fn position(index: i64, count: usize, noun: &str) -> Result<usize> {
    let from_start = if index < 0 { index + count as i64 } else { index };
    usize::try_from(from_start).ok().filter(|&i| i < count).ok_or_else(|| {
        Error::new(format!("there is no {noun} {index} among {}", text::counted(count, noun)))
            .hint("indices start at 0")
    })
}

/// One field of a row that is a map.
pub fn field(row: &Dynamic, name: &str) -> Result<Dynamic> {
    let map = row.as_map_ref().map_err(|_| expected("a map to take a field from", row))?;
    map.get(name)
        .cloned()
        .ok_or_else(|| choice::unknown("field", name, map.keys().map(|key| key.as_str())))
}
