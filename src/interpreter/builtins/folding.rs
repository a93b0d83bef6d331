//! `reduce`, `zip` and `for_each`, which call a script's function as quickly as compiled code does.

use rhai::{Array, Dynamic, Engine, FnPtr, NativeCallContext};

use super::callbacks::is_misfit;
use super::changing;
use crate::values::native::Res;
use crate::values::params::Callback;
use crate::vm::sharing::{is_scalar, transfer};

pub fn install(engine: &mut Engine) {
    for (name, is_reversed) in [("reduce", false), ("reduce_rev", true)] {
        let from = move |context: NativeCallContext,
                         items: &mut Array,
                         function: FnPtr,
                         first: Dynamic| {
            reduce(&Callback::new(&context, function), items, first, is_reversed)
        };
        engine.register_fn(name, from);
        engine.register_fn(
            name,
            move |context: NativeCallContext, items: &mut Array, function: FnPtr| {
                from(context, items, function, Dynamic::UNIT)
            },
        );
        // Rhai also takes the name of a function, as a string.
        engine.register_fn(
            name,
            move |context: NativeCallContext, items: &mut Array, function: &str, first: Dynamic| {
                from(context, items, FnPtr::new(function)?, first)
            },
        );
        engine.register_fn(
            name,
            move |context: NativeCallContext, items: &mut Array, function: &str| {
                from(context, items, FnPtr::new(function)?, Dynamic::UNIT)
            },
        );
    }
    engine.register_fn("zip", zip);
    changing("for_each").register_into_engine(engine, for_each);
}

/// Finds which of several ways of calling a function takes, and keeps to that one from then on.
struct Ways {
    count: usize,
    settled: Option<usize>,
}

impl Ways {
    fn among(count: usize) -> Self {
        Self { count, settled: None }
    }

    fn call(&mut self, mut call: impl FnMut(usize) -> Res<Dynamic>) -> Res<Dynamic> {
        if let Some(way) = self.settled {
            return call(way);
        }
        for way in 0..self.count {
            match call(way) {
                Err(error) if is_misfit(&error) => {}
                outcome => {
                    self.settled = Some(way);
                    return outcome;
                }
            }
        }
        // None fits, and the usual one gives the clearest error.
        call(0)
    }
}

fn reduce(
    function: &Callback,
    items: &[Dynamic],
    first: Dynamic,
    is_reversed: bool,
) -> Res<Dynamic> {
    let mut ways = Ways::among(3);
    let mut total = first;
    for step in 0..items.len() {
        let index = if is_reversed { items.len() - 1 - step } else { step };
        let is_settled = ways.settled.is_some();
        if ways.settled == Some(0) && is_scalar(&total) {
            let mut before = Dynamic::UNIT;
            transfer(&mut total, &mut before);
            function.call_into(&[&before, &items[index]], &mut total)?;
            continue;
        }
        total = ways.call(|way| {
            // Moved, so that a total which is an array grows in place.
            let total = if is_settled { total.take() } else { total.clone() };
            let mut item = items[index].clone();
            match way {
                0 => function.call([total, item]),
                1 => function.call([total, item, (index as i64).into()]),
                _ => function.call_on(Some(&mut item), &mut [total]),
            }
        })?;
    }
    Ok(total)
}

fn zip(
    context: NativeCallContext,
    first: &mut Array,
    second: Array,
    function: FnPtr,
) -> Res<Array> {
    let function = Callback::new(&context, function);
    let mut ways = Ways::among(2);
    let mut results = Array::new();
    for ((a, b), index) in first.iter().zip(&second).zip(0_i64..) {
        results.push(ways.call(|way| match way {
            0 => function.call([a.clone(), b.clone()]),
            _ => function.call([a.clone(), b.clone(), index.into()]),
        })?);
    }
    Ok(results)
}

/// The item is `this`, and so can be changed.
fn for_each(context: NativeCallContext, items: &mut Array, function: FnPtr) -> Res<()> {
    let function = Callback::new(&context, function);
    let mut ways = Ways::among(2);
    for (item, index) in items.iter_mut().zip(0_i64..) {
        drop(ways.call(|way| match way {
            0 => function.call_on(Some(item), &mut []),
            _ => function.call_on(Some(item), &mut [index.into()]),
        })?);
    }
    Ok(())
}
