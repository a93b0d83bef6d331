//! The parameters that the list helpers share.

use std::borrow::Cow;
use std::ops::{Deref, Range, RangeInclusive};

use rhai::{DynamicWriteLock, FnPtr, Scope};

use super::convert::NOTHING;
use super::params::{Param, Passing, Slot};
use super::prelude::*;
use crate::support::{Error, Result, memory, stop};

/// An array, or anything else that `for` can walk: a range, a string's letters.
pub enum Items<'a> {
    Borrowed(List<'a>),
    Collected(Array),
}

impl Deref for Items<'_> {
    type Target = [Dynamic];
    fn deref(&self) -> &[Dynamic] {
        match self {
            Self::Borrowed(list) => list,
            Self::Collected(array) => array,
        }
    }
}

/// Builds an array of a known length, within the memory limit and open to Ctrl-C.
pub fn collect(count: usize, items: impl IntoIterator<Item = Dynamic>) -> Result<Array> {
    memory::reserve("the array", count, size_of::<Dynamic>())?;
    let mut array = Array::with_capacity(count);
    for item in items.into_iter().take(count) {
        stop::check()?;
        array.push(item);
    }
    Ok(array)
}

/// The first and last number of `a..b` or `a..=b`.
pub fn as_range(value: &Dynamic) -> Option<RangeInclusive<i64>> {
    match value.read_lock::<Range<i64>>() {
        Some(range) if range.is_empty() => Some(RangeInclusive::new(1, 0)),
        Some(range) => Some(range.start..=range.end - 1),
        None => value.read_lock::<RangeInclusive<i64>>().map(|range| range.clone()),
    }
}

impl<'a> Param<'a> for Items<'a> {
    fn take(context: Context<'a>, value: Option<&'a mut Dynamic>) -> Result<Self> {
        Self::of(context, <&Dynamic>::take(context, value)?)
    }
}

impl<'a> Items<'a> {
    pub fn into_array(self) -> Result<Array> {
        match self {
            Self::Collected(array) => Ok(array),
            list => collect(list.len(), list.iter().cloned()),
        }
    }

    /// How many there are. A range is counted without being walked.
    pub fn count(context: Context, value: &'a Dynamic) -> Result<i64> {
        let count = match as_range(value) {
            Some(range) => range.size_hint().1,
            None => Some(Self::of(context, value)?.len()),
        };
        count.and_then(|count| count.try_into().ok()).ok_or_else(|| {
            Error::new("the range has too many items to count").hint("use a shorter one")
        })
    }

    pub fn of(context: Context, value: &'a Dynamic) -> Result<Self> {
        let misfit = || expected("an array, a range or a string", value);
        if let Ok(list) = List::of(value) {
            Ok(Self::Borrowed(list))
        } else if let Some(range) = as_range(value) {
            collect(range.size_hint().0, range.map(Dynamic::from)).map(Self::Collected)
        } else if let Ok(text) = Text::from_value(value) {
            collect(text.chars().count(), text.chars().map(Dynamic::from)).map(Self::Collected)
        } else if value.is_map() {
            Err(misfit().hint("take the map's .keys() or .values()"))
        } else if value.is_variant() {
            // Rhai keeps the type of a stepped range private, so only a script can walk one.
            let mut scope = Scope::new();
            scope.push_dynamic("items", value.flatten_clone());
            let walked = context
                .engine()
                .eval_with_scope(&mut scope, "let all = []; for x in items { all += x } all");
            stop::check()?;
            walked.map(Self::Collected).map_err(|_| misfit())
        } else {
            Err(misfit())
        }
    }
}

/// An array that is changed in place.
pub struct Changed<'a>(pub DynamicWriteLock<'a, Array>);

impl<'a> Param<'a> for Changed<'a> {
    const SLOT: Slot = Slot::any(Passing::Changed);
    fn take(_: Context<'a>, value: Option<&'a mut Dynamic>) -> Result<Self> {
        let value = value.ok_or_else(|| Error::new("it is missing"))?;
        let misfit = expected("an array", value);
        let misfit = if List::of(value).is_ok() {
            misfit.hint("this changes its array, so copy the value with to_array first")
        } else {
            misfit
        };
        value.write_lock().map(Self).ok_or(misfit)
    }
}

/// What to look at in each item: the item itself, a function of it, or one of its fields.
pub enum Selector<'a> {
    Whole,
    Function(Callback<'a>),
    Field(Text),
}

impl<'a> Param<'a> for Selector<'a> {
    const SLOT: Slot = Slot::any(Passing::Optional);
    fn take(context: Context<'a>, value: Option<&'a mut Dynamic>) -> Result<Self> {
        let Some(value) = value else { return Ok(Self::Whole) };
        if let Ok(function) = FnPtr::from_value(value) {
            return Ok(Self::Function(Callback::new(context, function)));
        }
        Text::from_value(value)
            .map(Self::Field)
            .map_err(|_| expected("a function or a field's name", value))
    }
}

impl Selector<'_> {
    /// Hands `visit` the index and the selected part of each item.
    pub fn each(
        &self,
        items: &[Dynamic],
        mut visit: impl FnMut(usize, &Dynamic) -> Result<()>,
    ) -> Res<()> {
        let mut is_all_nothing = matches!(self, Self::Function(_)) && items.len() > 1;
        for (i, item) in items.iter().enumerate() {
            stop::check()?;
            let at_item = |error: Error| error.at(format_args!("item {i}"));
            let selected = match self {
                Self::Whole => Cow::Borrowed(item),
                Self::Function(function) => {
                    let mut result = Dynamic::UNIT;
                    function.call_into(&[item], &mut result)?;
                    Cow::Owned(result)
                }
                Self::Field(name) => Cow::Owned(field(item, name).map_err(at_item)?),
            };
            is_all_nothing &= selected.is_unit();
            visit(i, &selected).map_err(at_item)?;
        }
        if is_all_nothing {
            bail!("the function gave () for every item"; "{NOTHING}");
        }
        Ok(())
    }
}
