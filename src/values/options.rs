use std::cell::RefCell;
use std::ops::RangeInclusive;

use rhai::{Dynamic, Map};

use super::convert::{FromValue, IntoValue};
use super::display::cell;
use super::params::{Context, Param, Passing, Slot};
use crate::bail;
use crate::support::choice::british;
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

    /// The options may take the place of an optional argument before them.
    pub fn after(
        argument: Option<&Dynamic>,
        options: Option<Map>,
    ) -> Result<(Option<&Dynamic>, Self)> {
        Ok(match (argument, options) {
            (Some(options), None) if options.is_map() => {
                (None, Self::new(Map::from_value(options)?))
            }
            (argument, options) => (argument, Self::new(options.unwrap_or_default())),
        })
    }

    pub fn get<T: FromValue>(&self, name: &'static str) -> Result<Option<T>> {
        if self.given.is_empty() {
            return Ok(None);
        }
        let mut known = self.known.borrow_mut();
        if !known.contains(&name) {
            known.push(name);
        }
        let value =
            self.given.iter().find(|(given, _)| british(given) == name).map(|(_, value)| value);
        let value = value.filter(|value| !value.is_unit());
        value
            .map(T::from_value)
            .transpose()
            .map_err(|error| error.at(format_args!("option `{name}`")))
    }

    pub fn or<T: FromValue>(&self, name: &'static str, default: T) -> Result<T> {
        Ok(self.get(name)?.unwrap_or(default))
    }

    /// A number that must lie in a range.
    pub fn within<T>(&self, name: &'static str, range: RangeInclusive<T>) -> Result<Option<T>>
    where
        T: FromValue + IntoValue + PartialOrd + Copy,
    {
        let written = |number: T| cell(&number.into_value(), 30);
        match self.get(name)? {
            Some(value) if !range.contains(&value) => {
                bail!("option `{name}` cannot be {}", written(value);
                "give a number from {} to {}", written(*range.start()), written(*range.end()))
            }
            value => Ok(value),
        }
    }

    /// Refuses any option that nothing asked for.
    pub fn finish(&self) -> Result<()> {
        let known = self.known.borrow();
        match self.given.keys().find(|name| !known.contains(&british(name))) {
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
