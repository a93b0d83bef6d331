//! Rhai's own functions, replaced where they would abort, hang, crawl or refuse an integer.

use std::time::Duration;

use rhai::{
    Array, Blob, Dynamic, Engine, EvalAltResult, FnPtr, FuncRegistration, ImmutableString,
    NativeCallContext,
};

use crate::bail;
use crate::support::{memory, stop};
use crate::values::convert::field;
use crate::values::native::Res;

pub fn install(engine: &mut Engine) {
    accept_integers(engine);
    guard_allocations(engine);
    FuncRegistration::new("sort").with_purity(false).register_into_engine(engine, sort);
    engine.register_fn("map", map).register_fn("filter", filter);
    // Rhai would take these strings for the names of functions to call.
    FuncRegistration::new("map")
        .with_params_info(["rows: &mut Array", "field: &str", "Array"])
        .with_comments(["/// One field of each row, as in `rows.map(\"name\")`."])
        .register_into_engine(engine, |rows: &mut Array, name: &str| -> Res<Array> {
            rows.iter().map(|row| Ok(field(row, name)?)).collect()
        });
    engine.register_fn("index_of", |items: &mut Array, text: &str| index_of(items, text, 0));
    engine.register_fn("index_of", index_of);
    let sleeper = || FuncRegistration::new("sleep").with_volatility(true);
    sleeper().register_into_engine(engine, sleep);
    sleeper().register_into_engine(engine, |seconds: i64| sleep(seconds as f64));
}

/// Calls a function on each item: with the item, with its index too, or with the item as `this`.
/// Rhai finds out which anew for every item, by building an error; here the first item settles it.
fn call_on_each(
    context: &NativeCallContext,
    items: &mut Array,
    function: &FnPtr,
    mut take: impl FnMut(&Dynamic, Dynamic),
) -> Res<()> {
    let mut ways = [1, 2, 0].into_iter().peekable();
    for (index, item) in items.iter_mut().enumerate() {
        let result = loop {
            let outcome = match ways.peek() {
                Some(2) => function.call_raw(context, None, [item.clone(), (index as i64).into()]),
                Some(0) => function.call_raw(context, Some(item), []),
                _ => function.call_raw(context, None, [item.clone()]),
            };
            let is_misfit = |error: &EvalAltResult| matches!(error, EvalAltResult::ErrorFunctionNotFound(name, _) if name.starts_with(function.fn_name()));
            match outcome {
                // After the last way, the first is tried again for its error.
                Err(error) if index == 0 && is_misfit(&error) && ways.next().is_some() => {}
                outcome => break outcome?,
            }
        };
        take(item, result);
    }
    Ok(())
}

/// Rhai's own cannot be stopped.
fn sort(context: NativeCallContext, items: &mut Array) -> Res<()> {
    let mut unsorted = Dynamic::from_array(std::mem::take(items));
    let outcome = context.call_native_fn_raw("sorted", true, &mut [&mut unsorted]);
    let (kept, outcome) = match outcome {
        Ok(sorted) => (sorted, Ok(())),
        Err(error) => (unsorted, Err(error)),
    };
    *items = kept.into_array()?;
    outcome
}

fn map(context: NativeCallContext, items: &mut Array, function: FnPtr) -> Res<Array> {
    let mut results = Array::with_capacity(items.len());
    call_on_each(&context, items, &function, |_, result| results.push(result)).map(|()| results)
}

fn filter(context: NativeCallContext, items: &mut Array, function: FnPtr) -> Res<Array> {
    let mut kept = Array::new();
    call_on_each(&context, items, &function, |item, verdict| {
        kept.extend((verdict.as_bool() == Ok(true)).then(|| item.clone()))
    })
    .map(|()| kept)
}

fn index_of(items: &mut Array, text: &str, start: i64) -> i64 {
    let start = if start < 0 { (start + items.len() as i64).max(0) } else { start };
    let is_it = |item: &Dynamic| item.as_immutable_string_ref().is_ok_and(|item| *item == text);
    items.iter().skip(start as usize).position(is_it).map_or(-1, |found| start + found as i64)
}

fn sleep(seconds: f64) -> Res<()> {
    if seconds.is_nan() {
        bail!("cannot sleep for NaN seconds"; "give a number, as in sleep(0.5)");
    }
    Ok(stop::sleep(Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX))?)
}

fn accept_integers(engine: &mut Engine) {
    type Unary = fn(f64) -> f64;
    type Binary = fn(f64, f64) -> f64;
    let unary: [(&str, Unary); _] = [
        ("sqrt", f64::sqrt),
        ("exp", f64::exp),
        ("ln", f64::ln),
        ("log", f64::log10),
        ("sin", f64::sin),
        ("cos", f64::cos),
        ("tan", f64::tan),
        ("asin", f64::asin),
        ("acos", f64::acos),
        ("atan", f64::atan),
        ("sinh", f64::sinh),
        ("cosh", f64::cosh),
        ("tanh", f64::tanh),
        ("asinh", f64::asinh),
        ("acosh", f64::acosh),
        ("atanh", f64::atanh),
        ("to_radians", f64::to_radians),
        ("to_degrees", f64::to_degrees),
        ("fraction", f64::fract),
    ];
    for (name, function) in unary {
        engine.register_fn(name, move |x: i64| function(x as f64));
    }
    let binary: [(&str, Binary); _] =
        [("atan", f64::atan2), ("hypot", f64::hypot), ("log", f64::log)];
    for (name, function) in binary {
        engine.register_fn(name, move |x: i64, y: i64| function(x as f64, y as f64));
        engine.register_fn(name, move |x: i64, y: f64| function(x as f64, y));
        engine.register_fn(name, move |x: f64, y: i64| function(x, y as f64));
    }
    for name in ["floor", "ceiling", "round", "int"] {
        engine.register_fn(name, |x: i64| x);
    }
    for (name, answer) in [("is_nan", false), ("is_finite", true), ("is_infinite", false)] {
        engine.register_fn(name, move |_: i64| answer);
    }
}

/// The functions whose result can be far larger than their arguments.
fn guard_allocations(engine: &mut Engine) {
    let changing = |name| FuncRegistration::new(name).with_purity(false).with_volatility(true);
    changing("pad").register_into_engine(engine, pad_array);
    changing("pad").register_into_engine(engine, pad_blob);
    changing("pad")
        .register_into_engine(engine, |text: &mut ImmutableString, length: i64, with: &str| {
            pad_text(text, length, with)
        });
    changing("pad").register_into_engine(
        engine,
        |text: &mut ImmutableString, length: i64, with: char| {
            pad_text(text, length, &with.to_string())
        },
    );
    changing("replace")
        .register_into_engine(engine, |text: &mut ImmutableString, old: &str, new: &str| {
            replace(text, old, new)
        });
    changing("replace")
        .register_into_engine(engine, |text: &mut ImmutableString, old: char, new: &str| {
            replace(text, &old.to_string(), new)
        });
    let making = |name| FuncRegistration::new(name).with_volatility(true);
    making("blob").register_into_engine(engine, |length: i64| blob(length, 0));
    making("blob").register_into_engine(engine, blob);
    making("to_chars").register_into_engine(engine, |text: &str| gather(text.chars()));
    making("split").register_into_engine(engine, |text: &str| gather(text.split_whitespace()));
    macro_rules! splits {
        ($($at:ty),*) => {$(
            let most = |pieces: i64| pieces.max(1) as usize;
            making("split").register_into_engine(engine, |text: &str, at: $at| gather(text.split(at)));
            making("split_rev").register_into_engine(engine, |text: &str, at: $at| gather(text.rsplit(at)));
            making("split").register_into_engine(engine, move |text: &str, at: $at, pieces| gather(text.splitn(most(pieces), at)));
            making("split_rev").register_into_engine(engine, move |text: &str, at: $at, pieces| gather(text.rsplitn(most(pieces), at)));
        )*};
    }
    splits!(&str, char);
    making("to_array").register_into_engine(engine, |bytes: &mut Blob| {
        gather(bytes.iter().map(|&byte| i64::from(byte)))
    });
}

fn gather(items: impl Iterator<Item = impl Into<Dynamic>>) -> Res<Array> {
    Ok(stop::collect(items.map(Into::into))?)
}

fn shortfall(wanted: i64, have: usize) -> usize {
    usize::try_from(wanted).unwrap_or(0).saturating_sub(have)
}

fn pad_array(array: &mut Array, length: i64, item: Dynamic) -> Res<()> {
    let missing = shortfall(length, array.len());
    memory::reserve("the padded array", missing, size_of::<Dynamic>())?;
    array.reserve(missing);
    for _ in 0..missing {
        stop::check()?;
        array.push(item.clone());
    }
    Ok(())
}

fn pad_blob(bytes: &mut Blob, length: i64, byte: i64) -> Res<()> {
    let missing = shortfall(length, bytes.len());
    memory::reserve("the blob", missing, 1)?;
    bytes.resize(bytes.len() + missing, byte as u8);
    Ok(())
}

fn blob(length: i64, byte: i64) -> Res<Blob> {
    let mut bytes = Blob::new();
    pad_blob(&mut bytes, length, byte).map(|()| bytes)
}

fn pad_text(text: &mut ImmutableString, length: i64, with: &str) -> Res<()> {
    let missing = shortfall(length, text.chars().count());
    memory::reserve(
        "the padded string",
        missing,
        with.len().div_ceil(with.chars().count().max(1)),
    )?;
    let padded = text.make_mut();
    for letter in with.chars().cycle().take(missing) {
        stop::check()?;
        padded.push(letter);
    }
    Ok(())
}

fn replace(text: &mut ImmutableString, old: &str, new: &str) -> Res<()> {
    if new.len() > old.len() {
        memory::reserve("the replaced string", text.matches(old).count(), new.len() - old.len())?;
    }
    if !text.is_empty() {
        *text = text.replace(old, new).into();
    }
    Ok(())
}
