//! The kinds of parameter that a native function can declare.

use std::any::TypeId;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use rhai::{Array, Dynamic, DynamicReadLock, DynamicWriteLock, FnPtr, NativeCallContext};

use super::convert::{FromValue, expected};
use super::native::Res;
use super::object::{Object, as_stand_in};
use crate::support::text::with_article;
use crate::support::{Error, Result, stop};
pub use crate::vm::Callback;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Passing {
    Required,
    Optional,
    /// Changed in place, so it cannot be a constant.
    Changed,
    /// Supplied by the engine, not the script.
    Implicit,
}

#[derive(Clone, Copy)]
pub struct Slot {
    pub passing: Passing,
    /// The type that Rhai matches when this is the first parameter.
    pub receiver: fn() -> TypeId,
}

impl Slot {
    pub const fn any(passing: Passing) -> Self {
        Self { passing, receiver: TypeId::of::<Dynamic> }
    }
}

/// Lets a native function call back into the script.
pub type Context<'a> = &'a NativeCallContext<'a>;

pub trait Param<'a>: Sized {
    const SLOT: Slot = Slot::any(Passing::Required);
    fn take(context: Context<'a>, value: Option<&'a mut Dynamic>) -> Result<Self>;
}

pub struct Arguments<'a, 'b> {
    function: &'static str,
    context: Context<'a>,
    rest: std::slice::IterMut<'a, &'b mut Dynamic>,
}

impl<'a, 'b> Arguments<'a, 'b> {
    pub fn new(
        function: &'static str,
        context: Context<'a>,
        args: &'a mut [&'b mut Dynamic],
    ) -> Self {
        Self { function, context, rest: args.iter_mut() }
    }

    // In a page, a copy for each argument of each function would take too much room.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline)]
    pub fn take<P: Param<'a>>(&mut self, name: &str) -> Res<P> {
        let value = if P::SLOT.passing == Passing::Implicit { None } else { self.rest.next() };
        P::take(self.context, value.map(|value| &mut **value))
            .map_err(|error| misfit(error, self.function, name))
    }
}

#[cold]
fn misfit(error: Error, function: &str, param: &str) -> Box<rhai::EvalAltResult> {
    let overloads = super::native::declared()
        .flat_map(|topic| topic.functions)
        .filter(|native| native.name == function);
    let signatures: Vec<String> = overloads.map(|native| native.signature()).collect();
    let place = format!("`{}` of {function}", param.trim_matches('_'));
    error.at(place).hint(format!("call it as {}", signatures.join(" or "))).into()
}

fn given(value: Option<&mut Dynamic>) -> Result<&mut Dynamic> {
    value.ok_or_else(|| Error::new("it is missing"))
}

impl<'a, T: FromValue> Param<'a> for T {
    const SLOT: Slot = Slot { passing: Passing::Required, receiver: T::receiver };
    fn take(_: Context<'a>, value: Option<&'a mut Dynamic>) -> Result<Self> {
        T::from_value(given(value)?)
    }
}

impl<'a, P: Param<'a>> Param<'a> for Option<P> {
    const SLOT: Slot = Slot::any(Passing::Optional);
    fn take(context: Context<'a>, value: Option<&'a mut Dynamic>) -> Result<Self> {
        value.map(|value| P::take(context, Some(value))).transpose()
    }
}

impl<'a> Param<'a> for Context<'a> {
    const SLOT: Slot = Slot::any(Passing::Implicit);
    fn take(context: Context<'a>, _: Option<&'a mut Dynamic>) -> Result<Self> {
        Ok(context)
    }
}

/// Any value, without a copy.
impl<'a> Param<'a> for &'a Dynamic {
    fn take(_: Context<'a>, value: Option<&'a mut Dynamic>) -> Result<Self> {
        Ok(given(value)?)
    }
}

/// Any value, moved out of the call. It cannot be the first argument, which the caller keeps.
pub struct Owned(pub Dynamic);

impl<'a> Param<'a> for Owned {
    fn take(_: Context<'a>, value: Option<&'a mut Dynamic>) -> Result<Self> {
        Ok(Self(given(value)?.take()))
    }
}

/// An array, without a copy.
pub enum List<'a> {
    Array(DynamicReadLock<'a, Array>),
    StandIn(Rc<Array>),
}

impl<'a> List<'a> {
    pub fn of(value: &'a Dynamic) -> Result<Self> {
        Self::find(value).ok_or_else(|| expected("an array", value))
    }

    pub fn find(value: &'a Dynamic) -> Option<Self> {
        value.read_lock().map(Self::Array).or_else(|| as_stand_in(value).map(Self::StandIn))
    }

    /// Converts each item, naming the one that does not fit.
    pub fn convert<T: FromValue>(&self) -> Result<Vec<T>> {
        let mut converted = Vec::with_capacity(self.len());
        for (i, item) in self.iter().enumerate() {
            // Each copy of a shared string takes memory of its own.
            stop::check()?;
            converted
                .push(T::from_value(item).map_err(|error| error.at(format_args!("item {i}")))?);
        }
        Ok(converted)
    }
}

impl Deref for List<'_> {
    type Target = [Dynamic];
    fn deref(&self) -> &[Dynamic] {
        match self {
            Self::Array(items) => items,
            Self::StandIn(items) => items,
        }
    }
}

impl<'a> Param<'a> for List<'a> {
    fn take(_: Context<'a>, value: Option<&'a mut Dynamic>) -> Result<Self> {
        Self::of(given(value)?)
    }
}

/// The object that a verb changes. It is copied on the first write if another variable shares it.
pub struct Mut<'a, T: Object + Clone>(DynamicWriteLock<'a, Rc<T>>);

impl<T: Object + Clone> Deref for Mut<'_, T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Object + Clone> DerefMut for Mut<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        Rc::make_mut(&mut self.0)
    }
}

impl<'a, T: Object + Clone> Param<'a> for Mut<'a, T> {
    const SLOT: Slot = Slot { passing: Passing::Changed, receiver: TypeId::of::<Rc<T>> };
    fn take(_: Context<'a>, value: Option<&'a mut Dynamic>) -> Result<Self> {
        given(value)?
            .write_lock()
            .map(Self)
            .ok_or_else(|| Error::new(format!("expected {}", with_article(T::NAME))))
    }
}

impl<'a> Param<'a> for Callback<'a> {
    fn take(context: Context<'a>, value: Option<&'a mut Dynamic>) -> Result<Self> {
        Ok(Self::new(context, FnPtr::from_value(given(value)?)?))
    }
}
