//! Whole values as text, within the memory limit and open to Ctrl-C.

use std::fmt::{self, Write};
use std::rc::Rc;

use rhai::FnPtr;

use super::pieces::pieces;
use super::prelude::*;
use crate::support::stop::{self, Reason};
use crate::support::{Error, Result};

/// Far beyond any real data, and well within the interpreter's stack.
const DEEPEST: usize = 100_000;

/// A text that takes nothing more once the work is called off, as it is at the memory limit.
#[derive(Default)]
struct Stoppable(String);

impl Write for Stoppable {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if stop::is_requested() {
            return Err(fmt::Error);
        }
        self.0.push_str(text);
        Ok(())
    }
}

impl Stoppable {
    fn push(&mut self, part: impl fmt::Display) -> Result<()> {
        let outcome = write!(self, "{part}");
        stop::check()?;
        outcome.map_err(|_| Error::new("the value cannot be written as text"))
    }
}

/// `to_string` for what may hold a great deal of text.
pub fn formatted(value: impl fmt::Display) -> Result<String> {
    let mut text = Stoppable::default();
    text.push(value)?;
    Ok(text.0)
}

#[derive(Clone, Copy)]
pub enum Notation {
    /// As `print` writes.
    Rhai,
    Json,
}

pub struct Writer<'a> {
    context: Context<'a>,
    notation: Notation,
    text: Stoppable,
    depth: usize,
}

impl<'a> Writer<'a> {
    pub fn new(context: Context<'a>, notation: Notation) -> Self {
        Self { context, notation, text: Stoppable::default(), depth: 0 }
    }

    pub fn finish(self) -> String {
        self.text.0
    }

    pub fn array(&mut self, items: &[Dynamic]) -> Res<()> {
        self.text.push('[')?;
        for (i, item) in items.iter().enumerate() {
            if i > 0 {
                self.punctuation(',')?;
            }
            self.value(item)?;
        }
        Ok(self.text.push(']')?)
    }

    pub fn map(&mut self, entries: &Map) -> Res<()> {
        self.text.push(match self.notation {
            Notation::Rhai => "#{",
            Notation::Json => "{",
        })?;
        for (i, (key, item)) in entries.iter().enumerate() {
            if i > 0 {
                self.punctuation(',')?;
            }
            self.quoted(key)?;
            self.punctuation(':')?;
            self.value(item)?;
        }
        Ok(self.text.push('}')?)
    }

    fn punctuation(&mut self, mark: char) -> Result<()> {
        match self.notation {
            Notation::Rhai => self.text.push(format_args!("{mark} ")),
            Notation::Json => self.text.push(mark),
        }
    }

    pub fn quoted(&mut self, text: &str) -> Result<()> {
        self.text.push('"')?;
        for piece in pieces(text) {
            let quoted = match self.notation {
                Notation::Rhai => format!("{piece:?}"),
                Notation::Json => json(piece)?,
            };
            self.text.push(&quoted[1..quoted.len() - 1])?;
        }
        self.text.push('"')
    }

    fn value(&mut self, value: &Dynamic) -> Res<()> {
        if self.depth == DEEPEST {
            return Err(Error::Stopped(Reason::TooDeep).into());
        }
        self.depth += 1;
        if let Ok(number) = value.as_int() {
            self.text.push(number)?;
        } else if let Ok(text) = value.as_immutable_string_ref() {
            self.quoted(&text)?;
        } else if let Ok(items) = value.as_array_ref() {
            self.array(&items)?;
        } else if let Ok(entries) = value.as_map_ref() {
            self.map(&entries)?;
        } else {
            match self.notation {
                Notation::Rhai => self.other_in_rhai(value)?,
                Notation::Json => self.other_in_json(value)?,
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn other_in_rhai(&mut self, value: &Dynamic) -> Res<()> {
        let mut value = value.flatten_clone();
        let text = self.context.call_native_fn_raw("to_debug", true, &mut [&mut value])?;
        Ok(self.text.push(text)?)
    }

    fn other_in_json(&mut self, value: &Dynamic) -> Res<()> {
        if let Some(items) = List::find(value) {
            self.array(&items)
        } else if let Some(point) = value.read_lock::<Rc<Point>>() {
            self.array(&[point.x.into(), point.y.into()])
        } else if let Some(function) = value.read_lock::<FnPtr>()
            && function.is_curried()
        {
            self.array(&[&[function.fn_name().into()], function.curry()].concat())
        } else if value.is_variant() || value.is_timestamp() {
            Err(unwritable(value).into())
        } else {
            Ok(self.text.push(json(value)?)?)
        }
    }
}

fn json(value: &(impl serde::Serialize + ?Sized)) -> Result<String> {
    serde_json::to_string(value).map_err(|error| Error::new(error.to_string()))
}

/// The error for a value that has no form in YAML or JSON.
pub fn unwritable(value: &Dynamic) -> Error {
    expected("data that a file can hold", value).hint(
        "write its properties instead: numbers, strings, bools, points, arrays and maps can be \
         saved",
    )
}
