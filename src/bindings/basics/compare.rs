//! Deep equality and ordering of script values.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rhai::EvalAltResult;

use super::descend;
use crate::bindings::display::inline;
use crate::bindings::object::type_name;
use crate::bindings::prelude::*;
use crate::support::Result;
use crate::support::text::{counted, shorten};

pub struct Difference {
    /// As a script would reach it: `[2].name`.
    pub path: String,
    pub detail: String,
}

/// The first place where two values differ, with numbers allowed to be `tolerance` apart.
pub fn difference(context: Context, left: &Dynamic, right: &Dynamic, tolerance: f64) -> Res<Option<Difference>> {
    Comparison { context, tolerance }.values(left, right, 0)
}

pub fn equal(context: Context, left: &Dynamic, right: &Dynamic) -> Res<bool> {
    let comparison = Comparison { context, tolerance: 0.0 };
    if left.is_array() || left.is_map() {
        return Ok(comparison.values(left, right, 0)?.is_none());
    }
    comparison.leaves_match(left, right)
}

struct Comparison<'a> {
    context: Context<'a>,
    tolerance: f64,
}

fn here(detail: String) -> Res<Option<Difference>> {
    Ok(Some(Difference { path: String::new(), detail }))
}

fn as_number(value: &Dynamic) -> Option<f64> {
    value.as_float().or_else(|_| value.as_int().map(|n| n as f64)).ok()
}

fn as_text(value: &Dynamic) -> Option<Text> {
    (value.is_string() || value.is_char()).then(|| Text::from_value(value).ok())?
}

impl Comparison<'_> {
    fn values(&self, left: &Dynamic, right: &Dynamic, depth: usize) -> Res<Option<Difference>> {
        if let (Ok(left), Ok(right)) = (left.as_array_ref(), right.as_array_ref()) {
            return self.arrays(&left, &right, descend(depth)?);
        }
        if let (Ok(left), Ok(right)) = (left.as_map_ref(), right.as_map_ref()) {
            return self.maps(&left, &right, descend(depth)?);
        }
        if self.leaves_match(left, right)? {
            return Ok(None);
        }
        let (left_type, right_type) = (type_name(left), type_name(right));
        here(match (as_text(left), as_text(right)) {
            (Some(left), Some(right)) if left.len().min(right.len()) > 30 => parting(&left, &right),
            _ if depth > 0 => format!("{} against {}", inline(left, 60), inline(right, 60)),
            _ if left_type != right_type => format!("the types are {left_type} and {right_type}"),
            _ => String::new(),
        })
    }

    fn arrays(&self, left: &Array, right: &Array, depth: usize) -> Res<Option<Difference>> {
        for (i, (left, right)) in left.iter().zip(right).enumerate() {
            if let Some(Difference { path, detail }) = self.values(left, right, depth)? {
                return Ok(Some(Difference { path: format!("[{i}]{path}"), detail }));
            }
        }
        if left.len() == right.len() {
            return Ok(None);
        }
        here(format!("{} against {}", counted(left.len(), "item"), right.len()))
    }

    fn maps(&self, left: &Map, right: &Map, depth: usize) -> Res<Option<Difference>> {
        for (side, one, other) in [("left", left, right), ("right", right, left)] {
            if let Some(key) = one.keys().find(|key| !other.contains_key(*key)) {
                return here(format!("only the {side} has the key `{}`", shorten(key, 60)));
            }
        }
        for ((key, left), right) in left.iter().zip(right.values()) {
            if let Some(Difference { path, detail }) = self.values(left, right, depth)? {
                return Ok(Some(Difference { path: format!(".{}{path}", shorten(key, 60)), detail }));
            }
        }
        Ok(None)
    }

    fn leaves_match(&self, left: &Dynamic, right: &Dynamic) -> Res<bool> {
        if let (Ok(left), Ok(right)) = (left.as_int(), right.as_int()) {
            return Ok(left.abs_diff(right) as f64 <= self.tolerance);
        }
        if let (Some(left), Some(right)) = (as_number(left), as_number(right)) {
            return Ok(left == right || (left - right).abs() <= self.tolerance);
        }
        if let (Some(left), Some(right)) = (as_text(left), as_text(right)) {
            return Ok(left == right);
        }
        if left.is::<Rc<Point>>() || right.is::<Rc<Point>>() {
            let (Ok(p), Ok(q)) = (Point::from_value(left), Point::from_value(right)) else { return Ok(false) };
            return Ok((p.x - q.x).abs().max((p.y - q.y).abs()) <= self.tolerance);
        }
        let name = type_name(left);
        if name != type_name(right) {
            return Ok(false);
        }
        match self.context.call_native_fn("==", (left.flatten_clone(), right.flatten_clone())) {
            Err(error) if matches!(*error, EvalAltResult::ErrorFunctionNotFound(..)) => {
                bail!("one {name} cannot be compared with another"; "compare their properties instead")
            }
            equal => equal,
        }
    }
}

/// Where two long strings part.
fn parting(left: &str, right: &str) -> String {
    let shared = left.chars().zip(right.chars()).take_while(|(a, b)| a == b).count();
    let rest = |text: &str| inline(&text.chars().skip(shared).take(30).collect::<String>().into(), 60);
    format!("from letter {shared}, {} against {}", rest(left), rest(right))
}

/// A value that can be sorted and hashed. Equal numbers are one key, whatever their type.
#[derive(Clone)]
pub enum Key {
    Nothing,
    Truth(bool),
    Whole(i64),
    /// Never NaN, nor a value that `Whole` can hold.
    Fraction(f64),
    Text(Text),
    List(Box<[Key]>),
    Record(Box<[(Text, Key)]>),
}

impl Key {
    pub fn of(value: &Dynamic) -> Result<Self> {
        Self::nested(value, 0)
    }

    fn nested(value: &Dynamic, depth: usize) -> Result<Self> {
        Ok(if let Ok(n) = value.as_int() {
            Self::Whole(n)
        } else if let Some(text) = as_text(value) {
            Self::Text(text)
        } else if let Ok(x) = value.as_float() {
            if x.is_nan() {
                bail!("NaN has no place in an order"; "drop it first, as in list.filter(|x| !x.is_nan)");
            }
            if x.fract() == 0.0 && x.abs() < i64::MAX as f64 { Self::Whole(x as i64) } else { Self::Fraction(x) }
        } else if let Ok(items) = value.as_array_ref() {
            let depth = descend(depth)?;
            Self::List(items.iter().map(|item| Self::nested(item, depth)).collect::<Result<_>>()?)
        } else if let Ok(map) = value.as_map_ref() {
            let depth = descend(depth)?;
            let entries = map.iter().map(|(name, item)| Ok((name.as_str().into(), Self::nested(item, depth)?)));
            Self::Record(entries.collect::<Result<_>>()?)
        } else if let Ok(truth) = value.as_bool() {
            Self::Truth(truth)
        } else if value.is_unit() {
            Self::Nothing
        } else {
            return Err(expected("a number, a string or an array of them", value)
                .hint("give a key function that returns one, such as |p| [p.x, p.y]"));
        })
    }

    /// Keys of different kinds are never equal, and their order means nothing to users.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Nothing => "()",
            Self::Truth(_) => "a bool",
            Self::Whole(_) | Self::Fraction(_) => "a number",
            Self::Text(_) => "a string",
            Self::List(_) => "an array",
            Self::Record(_) => "a map",
        }
    }
}

impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        // A fraction beyond the integers' range can still round to the same float as one of them.
        let mixed = |n: i64, x: f64| (n as f64).total_cmp(&x).then(0f64.total_cmp(&x));
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => a.cmp(b),
            (Self::Text(a), Self::Text(b)) => a.as_str().cmp(b.as_str()),
            (Self::Fraction(a), Self::Fraction(b)) => a.total_cmp(b),
            (Self::Whole(n), Self::Fraction(x)) => mixed(*n, *x),
            (Self::Fraction(x), Self::Whole(n)) => mixed(*n, *x).reverse(),
            (Self::Truth(a), Self::Truth(b)) => a.cmp(b),
            (Self::List(a), Self::List(b)) => a.cmp(b),
            (Self::Record(a), Self::Record(b)) => a.cmp(b),
            _ => self.kind().cmp(other.kind()),
        }
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Nothing => {}
            Self::Truth(truth) => truth.hash(state),
            Self::Whole(n) => n.hash(state),
            Self::Fraction(x) => x.to_bits().hash(state),
            Self::Text(text) => text.as_str().hash(state),
            Self::List(items) => items.hash(state),
            Self::Record(entries) => entries.hash(state),
        }
    }
}
