//! The functions that call a script's function on each item. Rhai's own take any answer but
//! `true` for false, and are slow to find out which parameters the function has.

use rhai::{Array, Dynamic, Engine, EvalAltResult, FnPtr, Map, NativeCallContext};

use super::{changing, reading};
use crate::support::stop;
use crate::values::convert::{field, verdict};
use crate::values::native::Res;
use crate::values::params::{Callback, Context};

pub fn install(engine: &mut Engine) {
    // Rhai also takes the name of a function, as a string.
    macro_rules! by_pointer_or_name {
        ($($registration:ident $function:ident),*) => {$(
            let name = stringify!($function);
            $registration(name).register_into_engine(engine, $function);
            $registration(name).register_into_engine(
                engine,
                |context: NativeCallContext, items: &mut Array, test: &str| {
                    $function(context, items, FnPtr::new(test)?)
                },
            );
        )*};
    }
    by_pointer_or_name!(reading filter, reading some, reading all, changing drain, changing retain);
    engine.register_fn("map", map);
    reading("map")
        .with_params_info(["rows: &mut Array", "field: &str", "Array"])
        .with_comments(["/// One field of each row, as in `rows.map(\"name\")`."])
        .register_into_engine(engine, map_by_name);

    macro_rules! from_the_start_or_an_index {
        ($($name:literal $function:ident($sought:ty)),*) => {$(
            engine.register_fn($name, $function);
            engine.register_fn(
                $name,
                |context: NativeCallContext, items: &mut Array, sought: $sought| {
                    $function(context, items, sought, 0)
                },
            );
        )*};
    }
    from_the_start_or_an_index!(
        "find" find(FnPtr), "find_map" find_map(FnPtr),
        "index_of" index_of(FnPtr), "index_of" index_of_text(&str)
    );

    engine.register_fn("filter", filter_entries).register_fn("map", map_entries);
    for (name, removed_if) in [("drain", true), ("retain", false)] {
        let remove = move |context: NativeCallContext, entries: &mut Map, test: FnPtr| {
            remove_entries(&context, entries, &test, removed_if)
        };
        changing(name).register_into_engine(engine, remove);
    }
}

/// The parameters that a function may have. An item's place is its index or its key.
#[derive(Clone, Copy)]
enum Parameters {
    Item,
    ItemAndPlace,
    PlaceAndItem,
    /// The item is `this`.
    None,
    /// The item is `this`.
    Place,
}

const FOR_ARRAYS: &[Parameters] = &[Parameters::Item, Parameters::ItemAndPlace, Parameters::None];
const FOR_MAPS: &[Parameters] = &[Parameters::PlaceAndItem, Parameters::Place];

/// Calls a function on one item after another. The first call settles which parameters it has.
struct Visitor<'a> {
    function: Callback<'a>,
    candidates: &'static [Parameters],
    settled: Option<Parameters>,
}

impl<'a> Visitor<'a> {
    fn new(context: Context<'a>, function: &FnPtr, candidates: &'static [Parameters]) -> Self {
        Self { function: Callback::new(context, function.clone()), candidates, settled: None }
    }

    fn call(&mut self, item: &Dynamic, place: &Dynamic) -> Res<Dynamic> {
        let mut result = Dynamic::UNIT;
        self.call_into(item, place, &mut result)?;
        Ok(result)
    }

    fn call_into(&mut self, item: &Dynamic, place: &Dynamic, result: &mut Dynamic) -> Res<()> {
        if let Some(parameters) = self.settled {
            return self.call_with(parameters, item, place, result);
        }
        for &parameters in self.candidates {
            match self.call_with(parameters, item, place, result) {
                Err(error) if is_misfit(&error) => {}
                outcome => {
                    self.settled = Some(parameters);
                    return outcome;
                }
            }
        }
        // None fits, and the usual one gives the clearest error.
        self.call_with(self.candidates[0], item, place, result)
    }

    fn call_with(
        &self,
        taken: Parameters,
        item: &Dynamic,
        place: &Dynamic,
        result: &mut Dynamic,
    ) -> Res<()> {
        let function = &self.function;
        *result = match taken {
            Parameters::Item => return function.call_into(&[item], result),
            Parameters::ItemAndPlace => return function.call_into(&[item, place], result),
            Parameters::PlaceAndItem => return function.call_into(&[place, item], result),
            Parameters::None => function.call_on(Some(&mut item.clone()), &mut [])?,
            Parameters::Place => function.call_on(Some(&mut item.clone()), &mut [place.clone()])?,
        };
        Ok(())
    }

    fn passes(&mut self, item: &Dynamic, place: impl Into<Dynamic>) -> Res<bool> {
        let mut answer = Dynamic::UNIT;
        self.call_into(item, &place.into(), &mut answer)?;
        Ok(verdict(&answer)?)
    }
}

/// Whether a function does not take these arguments. An error inside it would be wrapped.
pub(super) fn is_misfit(error: &EvalAltResult) -> bool {
    matches!(error, EvalAltResult::ErrorFunctionNotFound(..))
}

fn map_entries(context: NativeCallContext, entries: &mut Map, function: FnPtr) -> Res<Map> {
    let mut visitor = Visitor::new(&context, &function, FOR_MAPS);
    let mut results = Map::new();
    for (key, item) in entries {
        results.insert(key.clone(), visitor.call(item, &key.as_str().into())?);
    }
    Ok(results)
}

fn find_map(
    context: NativeCallContext,
    items: &mut Array,
    function: FnPtr,
    start: i64,
) -> Res<Dynamic> {
    let mut visitor = Visitor::new(&context, &function, FOR_ARRAYS);
    let first = first_index(items, start);
    for (item, index) in items.iter().zip(0_i64..).skip(first) {
        let result = visitor.call(item, &index.into())?;
        if !result.is_unit() {
            return Ok(result);
        }
    }
    Ok(Dynamic::UNIT)
}

fn map(context: NativeCallContext, items: &mut Array, function: FnPtr) -> Res<Array> {
    let mut visitor = Visitor::new(&context, &function, FOR_ARRAYS);
    let mut results = Array::with_capacity(items.len());
    for (item, index) in items.iter().zip(0_i64..) {
        visitor.call_into(item, &index.into(), results.push_mut(Dynamic::UNIT))?;
    }
    Ok(results)
}

/// The name is that of a field, unless it can only be that of a function.
fn map_by_name(context: NativeCallContext, rows: &mut Array, name: &str) -> Res<Array> {
    let has_field = |row: &Dynamic| row.as_map_ref().is_ok_and(|row| row.contains_key(name));
    let has_maps = rows.iter().any(Dynamic::is_map);
    if !rows.iter().any(has_field)
        && (!has_maps || is_scripted(&context, name))
        && let Ok(function) = FnPtr::new(name)
    {
        return map(context, rows, function);
    }
    let mut fields = Array::with_capacity(rows.len());
    for row in rows {
        stop::check()?;
        fields.push(field(row, name)?);
    }
    Ok(fields)
}

fn is_scripted(context: Context, name: &str) -> bool {
    crate::vm::Machine::of(context).library_with(name).is_some()
}

fn filter(context: NativeCallContext, items: &mut Array, test: FnPtr) -> Res<Array> {
    let mut visitor = Visitor::new(&context, &test, FOR_ARRAYS);
    let mut kept = Array::new();
    for (item, index) in items.iter().zip(0_i64..) {
        if visitor.passes(item, index)? {
            kept.push(item.clone());
        }
    }
    Ok(kept)
}

/// Where a search begins. A negative `start` counts from the end.
pub(super) fn first_index(items: &[Dynamic], start: i64) -> usize {
    let from_start = if start < 0 { start + items.len() as i64 } else { start };
    usize::try_from(from_start.clamp(0, items.len() as i64)).unwrap_or(0)
}

/// The index of the first item from `start` on for which the test gives `wanted`.
fn search(
    context: Context,
    items: &mut Array,
    test: &FnPtr,
    start: i64,
    wanted: bool,
) -> Res<Option<usize>> {
    let mut visitor = Visitor::new(context, test, FOR_ARRAYS);
    let first = first_index(items, start);
    for (index, item) in items.iter().enumerate().skip(first) {
        if visitor.passes(item, index as i64)? == wanted {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

fn some(context: NativeCallContext, items: &mut Array, test: FnPtr) -> Res<bool> {
    Ok(search(&context, items, &test, 0, true)?.is_some())
}

fn all(context: NativeCallContext, items: &mut Array, test: FnPtr) -> Res<bool> {
    Ok(search(&context, items, &test, 0, false)?.is_none())
}

fn find(context: NativeCallContext, items: &mut Array, test: FnPtr, start: i64) -> Res<Dynamic> {
    let found = search(&context, items, &test, start, true)?;
    Ok(found.map_or(Dynamic::UNIT, |index| items[index].clone()))
}

fn index_of(context: NativeCallContext, items: &mut Array, test: FnPtr, start: i64) -> Res<i64> {
    Ok(search(&context, items, &test, start, true)?.map_or(-1, |index| index as i64))
}

/// Rhai first calls any function that has the text for its name. Here the text is data, unless
/// the array holds no text and it names a test: one of the script's own, or one like `is_even`.
fn index_of_text(
    context: NativeCallContext,
    items: &mut Array,
    text: &str,
    start: i64,
) -> Res<i64> {
    let letter = text.parse::<char>().ok();
    for (index, item) in items.iter().enumerate().skip(first_index(items, start)) {
        stop::check()?;
        let is_it = match item.as_immutable_string_ref() {
            Ok(item) => *item == text,
            Err(_) => letter.is_some() && item.as_char().ok() == letter,
        };
        if is_it {
            return Ok(index as i64);
        }
    }
    if items.iter().any(|item| item.is_string() || item.is_char()) {
        return Ok(-1);
    }
    let is_own = is_scripted(&context, text);
    match FnPtr::new(text) {
        Ok(test) if is_own => index_of(context, items, test, start),
        Ok(test) if text.starts_with("is_") => match index_of(context, items, test, start) {
            Err(error) if matches!(*error, EvalAltResult::ErrorFunctionNotFound(..)) => Ok(-1),
            outcome => outcome,
        },
        _ => Ok(-1),
    }
}

fn drain(context: NativeCallContext, items: &mut Array, test: FnPtr) -> Res<Array> {
    remove_items(&context, items, &test, true)
}

fn retain(context: NativeCallContext, items: &mut Array, test: FnPtr) -> Res<Array> {
    remove_items(&context, items, &test, false)
}

/// Every item is tested before any is removed, so that an error loses none.
fn remove_items(context: Context, items: &mut Array, test: &FnPtr, removed_if: bool) -> Res<Array> {
    let mut visitor = Visitor::new(context, test, FOR_ARRAYS);
    let mut verdicts = Vec::with_capacity(items.len());
    for (item, index) in items.iter().zip(0_i64..) {
        verdicts.push(visitor.passes(item, index)?);
    }
    let mut verdicts = verdicts.into_iter();
    Ok(items.extract_if(.., |_| verdicts.next() == Some(removed_if)).collect())
}

fn filter_entries(context: NativeCallContext, entries: &mut Map, test: FnPtr) -> Res<Map> {
    let mut visitor = Visitor::new(&context, &test, FOR_MAPS);
    let mut kept = Map::new();
    for (key, item) in entries {
        if visitor.passes(item, key.as_str())? {
            kept.insert(key.clone(), item.clone());
        }
    }
    Ok(kept)
}

fn remove_entries(context: Context, entries: &mut Map, test: &FnPtr, removed_if: bool) -> Res<Map> {
    let mut visitor = Visitor::new(context, test, FOR_MAPS);
    let mut keys = Vec::new();
    for (key, item) in entries.iter_mut() {
        if visitor.passes(item, key.as_str())? == removed_if {
            keys.push(key.clone());
        }
    }
    Ok(keys.iter().filter_map(|key| entries.remove_entry(key)).collect())
}
