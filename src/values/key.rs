//! Script values as what is sorted, hashed and counted.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use rhai::Identifier;

use super::descend;
use super::prelude::*;
use crate::support::Result;
use crate::support::text::leading_bytes;

/// A string whose start is at hand, so that most are compared and hashed without a fetch from memory.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name {
    /// The first bytes and then the length, or one more than `SHORT` for all longer ones.
    head: [u64; 2],
    long: Option<Text>,
}

impl Name {
    const SHORT: usize = 15;

    #[inline]
    pub fn new(text: &Text) -> Self {
        let (first, second) = text.as_bytes().split_at(text.len().min(8));
        let head = [
            leading_bytes(first),
            leading_bytes(second) & !0xff | text.len().min(Self::SHORT + 1) as u64,
        ];
        Self { head, long: (text.len() > Self::SHORT).then(|| text.clone()) }
    }

    pub fn prefix(&self) -> u64 {
        self.head[0]
    }

    pub fn map_key(&self) -> Identifier {
        let head = self.head.map(u64::to_be_bytes);
        let short =
            || str::from_utf8(&head.as_flattened()[..usize::from(head[1][7])]).unwrap_or_default();
        self.long.as_deref().unwrap_or_else(short).into()
    }
}

/// A value that can be sorted and hashed. Equal numbers are one key, whatever their type.
#[derive(Clone)]
pub enum Key {
    Nothing,
    Truth(bool),
    Whole(i64),
    /// Never NaN, nor a value that `Whole` can hold.
    Fraction(f64),
    Text(Name),
    List(Box<[Key]>),
    Record(Box<[(Text, Key)]>),
}

impl Key {
    #[inline]
    pub fn of(value: &Dynamic) -> Result<Self> {
        Self::nested(value, 0)
    }

    fn nested(value: &Dynamic, depth: usize) -> Result<Self> {
        Ok(if let Ok(n) = value.as_int() {
            Self::Whole(n)
        } else if let Ok(text) = value.as_immutable_string_ref() {
            Self::Text(Name::new(&text))
        } else if let Ok(letter) = value.as_char() {
            Self::Text(Name::new(&letter.to_string().into()))
        } else if let Ok(x) = value.as_float() {
            if x.is_nan() {
                bail!("NaN has no place in an order"; "drop it first, as in list.filter(|x| !x.is_nan)");
            }
            if x.fract() == 0.0 && x.abs() < i64::MAX as f64 {
                Self::Whole(x as i64)
            } else {
                Self::Fraction(x)
            }
        } else if let Some(items) = List::find(value) {
            let depth = descend(depth)?;
            Self::List(items.iter().map(|item| Self::nested(item, depth)).collect::<Result<_>>()?)
        } else if let Ok(map) = value.as_map_ref() {
            let depth = descend(depth)?;
            let entries = map
                .iter()
                .map(|(name, item)| Ok((name.as_str().into(), Self::nested(item, depth)?)));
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

    /// Its start as a number in the same order, among keys of one kind.
    pub fn prefix(&self) -> u64 {
        let ordered = |x: f64| if x < 0.0 { !x.to_bits() } else { x.to_bits() | 1 << 63 };
        match self {
            Self::Whole(n) => ordered(*n as f64),
            Self::Fraction(x) => ordered(*x),
            Self::Text(name) => name.prefix(),
            _ => 0,
        }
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
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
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
            Self::Text(text) => text.hash(state),
            Self::List(items) => items.hash(state),
            Self::Record(entries) => entries.hash(state),
        }
    }
}
