//! A script's value, as a trace keeps it.

use std::any::Any;
use std::cmp::Ordering;
use std::collections::{BTreeMap, VecDeque};
use std::fmt::Write;
use std::rc::Rc;

use smallvec::SmallVec;

use crate::algo::graph::Graph;
use crate::support::text::{brief, shorten};

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Value {
    #[default]
    Unit,
    Truth(bool),
    Int(i64),
    Float(f64),
    Letter(char),
    Text(Rc<String>),
    /// An array, or the items of a queue.
    List(Rc<VecDeque<Value>>),
    Map(Rc<BTreeMap<Rc<String>, Value>>),
    Function,
    Other(Rc<Opaque>),
}

/// A value that a trace cannot look into, such as a point or a graph.
#[derive(Debug, Default)]
pub struct Opaque {
    pub summary: String,
    pub original: Option<Box<dyn Any>>,
    pub graph: Option<Rc<Graph>>,
}

impl PartialEq for Opaque {
    fn eq(&self, other: &Self) -> bool {
        self.summary == other.summary
    }
}

/// The indices and fields that lead into a value.
pub type Keys = SmallVec<[Value; 3]>;

impl Value {
    pub fn text(text: &str) -> Self {
        Self::Text(Rc::new(text.into()))
    }

    pub fn as_index(&self) -> Option<usize> {
        if let Self::Int(n) = *self { n.try_into().ok() } else { None }
    }

    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Int(n) => Some(n as f64),
            Self::Float(x) => Some(x),
            _ => None,
        }
    }

    pub fn is_container(&self) -> bool {
        matches!(self, Self::List(_) | Self::Map(_))
    }

    /// The items of a list or a map, or the letters of a text.
    pub fn length(&self) -> Option<usize> {
        match self {
            Self::List(items) => Some(items.len()),
            Self::Map(entries) => Some(entries.len()),
            Self::Text(text) => Some(text.chars().count()),
            _ => None,
        }
    }

    /// A key as it is meant: a negative index counts from the end.
    pub fn plain_key(&self, key: Self) -> Self {
        match key {
            Self::Int(n @ ..0) => Self::Int(n + self.length().unwrap_or(0) as i64),
            key => key,
        }
    }

    pub fn get(&self, key: &Self) -> Option<Self> {
        match (self, key) {
            (Self::List(items), _) => items.get(key.as_index()?).cloned(),
            (Self::Map(entries), Self::Text(name)) => entries.get(name).cloned(),
            (Self::Text(text), _) => {
                let index = key.as_index()?;
                let letter = match text.as_bytes().get(..=index)? {
                    start if start.is_ascii() => start[index].into(),
                    _ => text.chars().nth(index)?,
                };
                Some(Self::Letter(letter))
            }
            _ => None,
        }
    }

    pub fn at(&self, keys: &[Self]) -> Option<Self> {
        keys.iter().try_fold(self.clone(), |value, key| value.get(key))
    }

    /// A map gains the key if it lacks it.
    pub(super) fn get_mut(&mut self, key: &Self) -> Option<&mut Self> {
        match (self, key) {
            (Self::List(items), _) => Rc::make_mut(items).get_mut(key.as_index()?),
            (Self::Map(entries), Self::Text(name)) => {
                Some(Rc::make_mut(entries).entry(name.clone()).or_default())
            }
            _ => None,
        }
    }

    /// For two numbers or two pieces of text.
    pub fn order(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => Some(a.cmp(b)),
            (Self::Letter(a), Self::Letter(b)) => Some(a.cmp(b)),
            (Self::Text(a), Self::Text(b)) => Some(a.cmp(b)),
            _ => self.as_number()?.partial_cmp(&other.as_number()?),
        }
    }

    /// As a script would write it, cut to a number of columns.
    pub fn written(&self, columns: usize) -> String {
        let mut text = String::new();
        self.write(&mut text, columns * char::MAX_LEN_UTF8);
        let cut = shorten(&text, columns);
        match (self, cut.rsplit_once(", ")) {
            (Self::List(_), Some((whole_items, _))) if cut != text => {
                let open = whole_items
                    .matches('[')
                    .count()
                    .saturating_sub(whole_items.matches(']').count());
                format!("{whole_items}, …{}", "]".repeat(open))
            }
            _ => cut,
        }
    }

    /// As [`Self::written`], but text has no quotes, and () is blank.
    pub fn in_cell(&self, columns: usize) -> String {
        match self {
            Self::Unit => String::new(),
            Self::Letter(' ') => "␣".into(),
            Self::Letter(letter) => shorten(&letter.to_string(), columns),
            Self::Text(text) => shorten(text, columns),
            other => other.written(columns),
        }
    }

    /// Gives up soon after `most` bytes.
    fn write(&self, text: &mut String, most: usize) {
        let _ = match self {
            Self::Unit => write!(text, "()"),
            Self::Truth(truth) => write!(text, "{truth}"),
            Self::Int(n) => write!(text, "{n}"),
            Self::Float(f64::INFINITY) => write!(text, "∞"),
            Self::Float(x) => write!(text, "{}", brief(*x)),
            Self::Letter(letter) => write!(text, "'{letter}'"),
            Self::Text(words) => write!(text, "\"{words:.most$}\""),
            Self::Function => write!(text, "<function>"),
            Self::Other(other) => write!(text, "{}", other.summary),
            Self::List(items) => {
                text.push('[');
                write_items(text, most, items.iter().map(|item| (None, item)));
                write!(text, "]")
            }
            Self::Map(entries) => {
                text.push_str("#{");
                write_items(text, most, entries.iter().map(|(key, item)| (Some(&***key), item)));
                write!(text, "}}")
            }
        };
    }
}

fn write_items<'a>(
    text: &mut String,
    most: usize,
    items: impl Iterator<Item = (Option<&'a str>, &'a Value)>,
) {
    for (index, (key, item)) in items.enumerate() {
        if text.len() > most {
            return;
        }
        if index > 0 {
            text.push_str(", ");
        }
        if let Some(key) = key {
            let _ = write!(text, "{key:.most$}: ");
        }
        item.write(text, most);
    }
}
