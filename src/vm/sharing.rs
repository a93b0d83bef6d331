//! Copies that cost nothing until one of them is changed.
//!
//! Cloning an array or a map in Rhai copies all of it. Here the value is instead moved into one of
//! Rhai's shared cells, and both owners get a *handle* to it. Nobody changes a value through a
//! handle: a writer first calls [`own`], which copies only if another handle still exists.
//!
//! Native functions read through handles without noticing. Rhai's own evaluator would write through
//! them, so whatever it is given is first [`detach`]ed.

use rhai::{Array, Dynamic, ImmutableString, Map};

/// Before a container of up to this many items is copied, its items are shared. A record's copy
/// then costs nothing for the large arrays in it.
const FEW_ITEMS: usize = 32;

#[inline(always)]
pub fn int(value: &Dynamic) -> Option<i64> {
    if !value.is_shared() && value.is_int() { value.as_int().ok() } else { None }
}

#[inline(always)]
pub fn float(value: &Dynamic) -> Option<f64> {
    if !value.is_shared() && value.is_float() { value.as_float().ok() } else { None }
}

#[inline(always)]
pub fn number(value: &Dynamic) -> Option<f64> {
    float(value).or_else(|| int(value).map(|n| n as f64))
}

#[inline(always)]
pub fn truth(value: &Dynamic) -> Option<bool> {
    if !value.is_shared() && value.is_bool() { value.as_bool().ok() } else { None }
}

#[inline(always)]
pub fn letter(value: &Dynamic) -> Option<char> {
    if !value.is_shared() && value.is_char() { value.as_char().ok() } else { None }
}

#[inline(always)]
pub fn is_unit(value: &Dynamic) -> bool {
    !value.is_shared() && value.is_unit()
}

/// Whether a value owns no memory.
#[inline(always)]
pub fn is_scalar(value: &Dynamic) -> bool {
    !value.is_shared()
        && (value.is_int()
            || value.is_float()
            || value.is_bool()
            || value.is_unit()
            || value.is_char())
}

/// Whether a clone would allocate, where a handle would not.
#[inline(always)]
pub fn is_bulky(value: &Dynamic) -> bool {
    !value.is_shared()
        && (value.is_array() || value.is_map() || value.is_fnptr() || value.is_blob())
}

/// An assignment that skips the call to `drop` for a scalar.
///
/// Pass a number as it is. A `Dynamic` that exists before the slot is cleared waits in memory, in
/// case of a panic, and copying it from there takes longer than all the rest of an addition.
#[inline(always)]
pub fn put(slot: &mut Dynamic, value: impl Into<Dynamic>) {
    clear(slot);
    std::mem::forget(std::mem::replace(slot, value.into()));
}

/// Leaves a scalar in a slot.
#[inline(always)]
pub fn clear(slot: &mut Dynamic) {
    if !is_scalar(slot) {
        free(slot);
    }
}

#[cold]
#[inline(never)]
fn free(slot: &mut Dynamic) {
    *slot = Dynamic::UNIT;
}

/// A value that stays in the processor's registers on its way from one slot to another.
///
/// A `Dynamic` is written a field at a time but copied whole, and a processor stalls on reading
/// whole what it has just written in parts.
#[derive(Clone, Copy)]
pub enum Scalar {
    Int(i64),
    Float(f64),
    Truth(bool),
    Letter(char),
    Unit,
}

impl Scalar {
    #[inline(always)]
    pub fn of(value: &Dynamic) -> Option<Self> {
        if let Some(n) = int(value) {
            return Some(Self::Int(n));
        }
        if let Some(x) = float(value) {
            return Some(Self::Float(x));
        }
        // Or all the tests become one jump through a table, which is slower for numbers.
        let value = std::hint::black_box(value);
        if let Some(truth) = truth(value) {
            Some(Self::Truth(truth))
        } else if let Some(letter) = letter(value) {
            Some(Self::Letter(letter))
        } else {
            is_unit(value).then_some(Self::Unit)
        }
    }

    #[inline(always)]
    pub fn store(self, slot: &mut Dynamic) {
        match self {
            Self::Int(n) => put(slot, n),
            Self::Float(x) => put(slot, x),
            Self::Truth(truth) => put(slot, truth),
            Self::Letter(letter) => put(slot, letter),
            Self::Unit => put(slot, ()),
        }
    }
}

/// Moves a value. A scalar stays where it was, too.
#[inline(always)]
pub fn transfer(from: &mut Dynamic, to: &mut Dynamic) {
    match Scalar::of(from) {
        Some(scalar) => scalar.store(to),
        None => {
            clear(to);
            std::mem::swap(from, to);
        }
    }
}

#[inline(always)]
pub fn copy(from: &Dynamic, to: &mut Dynamic) {
    match Scalar::of(from) {
        Some(scalar) => scalar.store(to),
        None => copy_slowly(from, to),
    }
}

#[inline(never)]
fn copy_slowly(from: &Dynamic, to: &mut Dynamic) {
    match plain_text(from) {
        Some(text) => put(to, text),
        None => put(to, from.clone()),
    }
}

/// A string without a tag, which is quicker to copy than the `Dynamic` around it.
#[inline(always)]
pub fn plain_text(value: &Dynamic) -> Option<ImmutableString> {
    let is_plain = !value.is_shared() && value.is_string() && value.tag() == 0;
    if is_plain { value.as_immutable_string_ref().ok().map(|text| text.clone()) } else { None }
}

/// Whether a value is a scalar, a string or a handle.
#[inline(always)]
pub fn is_cheap(value: &Dynamic) -> bool {
    value.is_shared() || is_scalar(value) || value.is_string()
}

/// A copy of any value, in constant time.
#[inline(always)]
pub fn share(slot: &mut Dynamic) -> Dynamic {
    int(slot).map_or_else(|| share_slowly(slot), Dynamic::from)
}

#[inline(never)]
fn share_slowly(slot: &mut Dynamic) -> Dynamic {
    make_handle(slot);
    slot.clone()
}

#[inline]
pub fn make_handle(slot: &mut Dynamic) {
    if is_bulky(slot) {
        *slot = slot.take().into_shared();
    }
}

/// Makes every item of a container cheap to clone, unless it has more than `most`.
pub fn share_items(container: &mut Dynamic, most: usize) {
    if let Some(mut items) = container.write_lock::<Array>() {
        if items.len() <= most {
            for item in items.iter_mut() {
                make_handle(item);
            }
        }
        return;
    }
    if let Some(mut entries) = container.write_lock::<Map>()
        && entries.len() <= most
    {
        for item in entries.values_mut() {
            make_handle(item);
        }
    }
}

/// Makes a value the slot's own, so that it can be changed.
#[inline(always)]
pub fn own(slot: &mut Dynamic) {
    if slot.is_shared() {
        own_slowly(slot);
    }
}

#[inline(never)]
fn own_slowly(slot: &mut Dynamic) {
    share_items(slot, FEW_ITEMS);
    *slot = slot.take().flatten();
}

/// Leaves no handle anywhere in a value.
pub fn detach(value: &mut Dynamic) {
    if value.is_shared() {
        *value = value.take().flatten();
    }
    if let Some(mut items) = value.write_lock::<Array>() {
        for item in items.iter_mut() {
            detach(item);
        }
        return;
    }
    if let Some(mut entries) = value.write_lock::<Map>() {
        for item in entries.values_mut() {
            detach(item);
        }
    }
}

pub fn detached(mut value: Dynamic) -> Dynamic {
    detach(&mut value);
    value
}

/// The cell of a variable that a closure captures. It is of the same type as a handle, but all its
/// owners see each other's changes. The compiler knows which registers hold cells.
pub fn cell(value: Dynamic) -> Dynamic {
    let mut cell = Dynamic::UNIT.into_shared();
    if let Some(mut inside) = cell.write_lock::<Dynamic>() {
        *inside = value;
    }
    cell
}
