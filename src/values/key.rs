//! Script values as what is sorted, hashed and counted.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use rhai::Identifier;

use super::descend;
use super::identity::{Identity, Strictness};
use super::prelude::*;
use crate::support::text::leading_bytes;
use crate::support::{Result, stop};

/// A string whose start is at hand, so that most are compared and hashed without a fetch from
/// memory.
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
        Ok(match Identity::of(value, Strictness::ByValue) {
            Identity::Nothing => Self::Nothing,
            Identity::Truth(truth) => Self::Truth(truth),
            Identity::Whole(n) => Self::Whole(n),
            Identity::Float(x) if x.is_nan() => bail!(
                "NaN has no place in an order";
                "drop it first, as in list.filter(|x| !x.is_nan)"
            ),
            Identity::Float(x) => Self::Fraction(x),
            Identity::Letter(letter) => Self::Text(Name::new(&letter.to_string().into())),
            Identity::Text(text) => Self::Text(Name::new(&text)),
            Identity::List(items) => {
                let depth = descend(depth)?;
                let keys = items.iter().map(|item| Self::nested(item, depth));
                Self::List(keys.collect::<Result<_>>()?)
            }
            Identity::Record(map) => {
                let depth = descend(depth)?;
                let entries = map
                    .iter()
                    .map(|(name, item)| Ok((name.as_str().into(), Self::nested(item, depth)?)));
                Self::Record(entries.collect::<Result<_>>()?)
            }
            Identity::Point(_) | Identity::Other => {
                return Err(expected("a number, a string or an array of them", value)
                    .hint("give a key function that returns one, such as |p| [p.x, p.y]"));
            }
        })
    }

    /// Its start as a number in the same order, among keys of one kind.
    pub fn prefix(&self) -> u64 {
        let ordered = |x: f64| if x < 0.0 { !x.to_bits() } else { x.to_bits() | 1 << 63 };
        match self {
            Self::Whole(n) => ordered(*n as f64),
            Self::Fraction(x) => ordered(*x),
            Self::Text(name) => name.prefix(),
            Self::Nothing | Self::Truth(_) | Self::List(_) | Self::Record(_) => 0,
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
            Self::List(items) => {
                items.len().hash(state);
                // Shared strings can add up to gigabytes. A table is dropped once work is stopped.
                for item in items.iter().take_while(|_| !stop::is_requested()) {
                    item.hash(state);
                }
            }
            Self::Record(entries) => entries.hash(state),
        }
    }
}
