//! Rhai's `==`, for the items of arrays and maps. It only reads, as it must where values are
//! shared, and it compares floats exactly.

use rhai::{Array, Dynamic, ImmutableString, Map, NativeCallContext};

use super::operators::ordering;
use crate::support::{Res, stop};
use crate::vm::code::order;
use crate::vm::native::is_missing;
use crate::vm::sharing::is_scalar;

#[inline]
pub fn same(context: &NativeCallContext, a: &Dynamic, b: &Dynamic) -> Res<bool> {
    if let Some(found) = ordering(a, b) {
        return Ok(found == order::EQUAL);
    }
    if let (Some(a), Some(b)) = (a.read_lock::<ImmutableString>(), b.read_lock::<ImmutableString>())
    {
        return Ok(a.as_str() == b.as_str());
    }
    same_otherwise(context, a, b)
}

fn same_otherwise(context: &NativeCallContext, a: &Dynamic, b: &Dynamic) -> Res<bool> {
    stop::check()?;
    if let (Some(a), Some(b)) = (a.read_lock::<Array>(), b.read_lock::<Array>()) {
        return Ok(a.len() == b.len() && all_same(context, a.iter().zip(b.iter()))?);
    }
    if let (Some(a), Some(b)) = (a.read_lock::<Map>(), b.read_lock::<Map>()) {
        return Ok(a.keys().eq(b.keys()) && all_same(context, a.values().zip(b.values()))?);
    }
    if is_scalar(a) && is_scalar(b) {
        return Ok(a.is_unit() && b.is_unit() || a.is_bool() && a.as_bool() == b.as_bool());
    }
    let is_alike = a.type_id() == b.type_id();
    let is_text = |value: &Dynamic| value.is_string() || value.is_char();
    if !(is_alike || a.is_variant() || b.is_variant() || is_text(a) && is_text(b)) {
        return Ok(false);
    }
    match context.call_native_fn_raw(
        "==",
        true,
        &mut [&mut a.flatten_clone(), &mut b.flatten_clone()],
    ) {
        Err(error) if !is_alike && is_missing(&error, "==") => Ok(false),
        answer => Ok(answer?.as_bool() == Ok(true)),
    }
}

fn all_same<'a>(
    context: &NativeCallContext,
    pairs: impl Iterator<Item = (&'a Dynamic, &'a Dynamic)>,
) -> Res<bool> {
    for (a, b) in pairs {
        if !same(context, a, b)? {
            return Ok(false);
        }
    }
    Ok(true)
}
