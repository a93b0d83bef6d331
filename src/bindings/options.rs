use std::cell::RefCell;

use rhai::{Dynamic, Map};

use super::convert::FromValue;
use super::params::{Context, Param, Passing, Slot};
use crate::support::{Result, choice};

/// The optional map that ends a call. Read each option, then [`Self::finish`] before any work.
#[derive(Default)]
pub struct Options {
    given: Map,
    known: RefCell<Vec<&'static str>>,
}

impl Options {
    pub fn new(given: Map) -> Self {
        Self { given, known: RefCell::default() }
    }

    pub fn get<T: FromValue>(&self, name: &'static str) -> Result<Option<T>> {
        if self.given.is_empty() {
            return Ok(None);
        }
        let mut known = self.known.borrow_mut();
        if !known.contains(&name) {
            known.push(name);
        }
        let value = self.given.get(name).filter(|value| !value.is_unit());
        value.map(T::from_value).transpose().map_err(|error| error.at(format_args!("option `{name}`")))
    }

    pub fn or<T: FromValue>(&self, name: &'static str, default: T) -> Result<T> {
        Ok(self.get(name)?.unwrap_or(default))
    }

    /// Refuses any option that nothing asked for.
    pub fn finish(&self) -> Result<()> {
        let known = self.known.borrow();
        match self.given.keys().find(|name| !known.contains(&name.as_str())) {
            Some(name) => Err(choice::unknown("option", name, known.iter().copied())),
            None => Ok(()),
        }
    }
}

impl<'a> Param<'a> for Options {
    const SLOT: Slot = Slot::any(Passing::Optional);
    fn take(_: Context<'a>, value: Option<&'a mut Dynamic>) -> Result<Self> {
        value.map_or(Ok(Self::default()), |value| Map::from_value(value).map(Self::new))
    }
}
