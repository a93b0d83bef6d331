//! The functions that compare items. Rhai's own cannot be stopped, and misread a comparer that
//! gives a float. Here an array stays as it was if anything goes wrong.

use rhai::{Array, Dynamic, Engine, FnPtr, NativeCallContext};

use super::{changing, reading};
use crate::algo::sort::merge_sort;
use crate::support::stop;
use crate::values::compare::equal;
use crate::values::convert::{expected, verdict};
use crate::values::items::collect;
use crate::values::native::Res;
use crate::values::params::{Callback, Context};
use crate::vm::sharing::{int, letter};

pub fn install(engine: &mut Engine) {
    changing("sort").register_into_engine(engine, sort);
    changing("sort_desc").register_into_engine(engine, sort_descending);
    reading("order").register_into_engine(engine, order);
    reading("order_desc").register_into_engine(engine, order_descending);
    for name in ["sort", "sort_by"] {
        changing(name).register_into_engine(engine, sort_by);
    }
    for name in ["order", "order_by"] {
        reading(name).register_into_engine(engine, order_by);
    }
    changing("dedup").register_into_engine(engine, dedup);
    // Rhai also takes the name of a function, as a string.
    type Verb = fn(NativeCallContext, &mut Array, FnPtr) -> Res<()>;
    for (name, verb) in [("sort", sort_by as Verb), ("dedup", dedup)] {
        let by_name = move |context: NativeCallContext, items: &mut Array, comparer: &str| {
            verb(context, items, FnPtr::new(comparer)?)
        };
        changing(name).register_into_engine(engine, by_name);
    }
}

fn order(context: NativeCallContext, items: &mut Array) -> Res<Array> {
    let mut lent = Dynamic::from_array(std::mem::take(items));
    let sorted = context.call_native_fn_raw("sorted", true, &mut [&mut lent]);
    *items = lent.into_array()?;
    Ok(sorted?.into_array()?)
}

/// Reversed before and after, so that equal items keep their order.
fn order_descending(context: NativeCallContext, items: &mut Array) -> Res<Array> {
    items.reverse();
    let sorted = order(context, items);
    items.reverse();
    let mut sorted = sorted?;
    sorted.reverse();
    Ok(sorted)
}

/// Up to this many items, making keys for them takes longer than sorting them.
const FEW_ITEMS: usize = 64;

fn sort(context: NativeCallContext, items: &mut Array) -> Res<()> {
    let are_few = items.len() <= FEW_ITEMS;
    if are_few && items.iter().all(|item| int(item).is_some()) {
        items.sort_unstable_by_key(int);
    } else if are_few && items.iter().all(|item| letter(item).is_some()) {
        items.sort_unstable_by_key(letter);
    } else {
        *items = order(context, items)?;
    }
    Ok(())
}

fn sort_descending(context: NativeCallContext, items: &mut Array) -> Res<()> {
    *items = order_descending(context, items)?;
    Ok(())
}

struct Comparer<'a> {
    context: Context<'a>,
    function: Callback<'a>,
    /// Whether it gives true for equal items, as `x <= y` does. Known after its first bool.
    includes_ties: Option<bool>,
}

impl Comparer<'_> {
    /// Whether `x` must come before `y`, which is false if they tie.
    fn precedes(&mut self, x: &Dynamic, y: &Dynamic) -> Res<bool> {
        let mut answer = Dynamic::UNIT;
        if self.includes_ties == Some(true) {
            self.function.call_into(&[y, x], &mut answer)?;
            return Ok(!verdict(&answer)?);
        }
        self.function.call_into(&[x, y], &mut answer)?;
        if let Ok(difference) = answer.as_int() {
            return Ok(difference < 0);
        }
        if let Ok(is_first) = answer.as_bool() {
            if self.includes_ties.is_some() {
                return Ok(is_first);
            }
            self.function.call_into(&[x, x], &mut answer)?;
            self.includes_ties = Some(answer.as_bool() == Ok(true));
            return self.precedes(x, y);
        }
        match answer.as_float() {
            Ok(difference) if !difference.is_nan() => Ok(difference < 0.0),
            // Infinity less infinity is NaN.
            Ok(_) if equal(self.context, x, y)? => Ok(false),
            _ => Err(expected("a number or a bool from the comparer", &answer)
                .hint("give a number below 0 where x comes first, as in |x, y| x - y")
                .into()),
        }
    }
}

fn indices_by(context: Context, items: &[Dynamic], function: FnPtr) -> Res<Vec<usize>> {
    let mut comparer =
        Comparer { context, function: Callback::new(context, function), includes_ties: None };
    let mut indices = stop::collect(0..items.len())?;
    merge_sort(&mut indices, |i, j| comparer.precedes(&items[i], &items[j]))?;
    Ok(indices)
}

fn order_by(context: NativeCallContext, items: &mut Array, comparer: FnPtr) -> Res<Array> {
    let indices = indices_by(&context, items, comparer)?;
    Ok(collect(items.len(), indices.into_iter().map(|i| items[i].clone()))?)
}

fn sort_by(context: NativeCallContext, items: &mut Array, comparer: FnPtr) -> Res<()> {
    let indices = indices_by(&context, items, comparer)?;
    *items = indices.into_iter().map(|i| items[i].take()).collect();
    Ok(())
}

/// Drops each item that the test calls the same as the last one kept.
fn dedup(context: NativeCallContext, items: &mut Array, is_same: FnPtr) -> Res<()> {
    let Some(mut last_kept) = items.first() else { return Ok(()) };
    let is_same = Callback::new(&context, is_same);
    let mut keeps = vec![true];
    for item in &items[1..] {
        let answer = is_same.call([last_kept.clone(), item.clone()])?;
        let is_new = !verdict(&answer)?;
        if is_new {
            last_kept = item;
        }
        keeps.push(is_new);
    }
    let mut keeps = keeps.into_iter();
    items.retain(|_| keeps.next() == Some(true));
    Ok(())
}
