//! Formulas as script values, and the text that a figure makes of any value.

use std::rc::Rc;

use super::display;
use super::prelude::*;
use crate::figure::maths;
use crate::support::Result;
use crate::support::text::{printable, shorten};

/// The columns kept of a value in a cell, and of a name, which may have to be told from another.
const WIDEST_CELL: usize = 60;
const WIDEST_NAME: usize = 400;

/// What `tex` gives: formulas, perhaps among words, as a figure's text holds them.
pub struct Tex(pub String);

impl Object for Tex {
    const NAME: &str = "formula";

    fn summary(&self) -> String {
        shorten(&maths::readable(&self.0), WIDEST_NAME)
    }

    fn describe(&self) -> String {
        maths::readable(&self.0).lines().map(printable).collect::<Vec<_>>().join("\n")
    }
}

/// A string or a formula, as a figure's text.
#[derive(Clone, PartialEq)]
pub struct Words(pub String);

impl FromValue for Words {
    fn from_value(value: &Dynamic) -> Result<Self> {
        match value.read_lock::<Rc<Tex>>() {
            Some(tex) => Ok(Self(tex.0.clone())),
            None => Ok(Self(maths::plain(&Text::from_value(value)?).into())),
        }
    }
}

impl Words {
    pub fn option(options: &Options, name: &'static str) -> Result<Option<String>> {
        Ok(options.get::<Self>(name)?.map(|words| words.0))
    }
}

pub fn is_words(value: &Dynamic) -> bool {
    value.is_string() || value.is_char() || value.is::<Rc<Tex>>()
}

/// A value as a cell shows it.
pub fn written(value: &Dynamic) -> String {
    cut(value, WIDEST_CELL)
}

/// A value as the name of a row, a bar or a series.
pub fn name_of(value: &Dynamic) -> String {
    cut(value, WIDEST_NAME)
}

/// A string whole, and any other value as in a cell.
pub fn words(value: &Dynamic) -> String {
    Words::from_value(value).map_or_else(|_| written(value), |words| words.0)
}

fn cut(value: &Dynamic, columns: usize) -> String {
    value.read_lock::<Rc<Tex>>().map_or_else(|| display::cell(value, columns), |tex| tex.0.clone())
}
