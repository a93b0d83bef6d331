//! The parts of strings, blobs, integers and native values, which are worked out and not stored.

use std::any::Any;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

use rhai::{Array, Dynamic, EvalAltResult, ImmutableString, Map, Position, Scope};

use super::errors::placed;
use super::places::{Walk, from_either_end};
use super::quick::Quick;
use crate::support::Res;
use crate::vm::Machine;
use crate::vm::code::{Key, Step};
use crate::vm::sharing::{detached, share};

/// A property with more items than this is worth remembering.
const FEW_ITEMS: usize = 16;
const MOST_REMEMBERED: usize = 8;

/// The owner, the name and the value.
type Property = (Weak<dyn Any>, ImmutableString, Dynamic);

/// The last few large properties that were read, so that `graph.nodes[i]` does not list all the
/// nodes each time.
pub struct Remembered {
    identify: fn(&Dynamic) -> Option<Rc<dyn Any>>,
    known: RefCell<Vec<Property>>,
}

impl Remembered {
    pub fn new(identify: fn(&Dynamic) -> Option<Rc<dyn Any>>) -> Self {
        Self { identify, known: RefCell::default() }
    }

    pub fn forget(&self) {
        self.known.take();
    }

    fn recall(&self, owner: &Dynamic, getter: &ImmutableString) -> Option<Dynamic> {
        let owner = Rc::downgrade(&(self.identify)(owner)?);
        let known = self.known.borrow();
        let found = known.iter().find(|(other, name, _)| other.ptr_eq(&owner) && name == getter);
        found.map(|(.., value)| value.clone())
    }

    /// A native value that is changed moves to a new allocation if a weak pointer has the old one.
    fn remember(&self, owner: &Dynamic, getter: &ImmutableString, value: &mut Dynamic) {
        let Some(owner) = (self.identify)(owner) else { return };
        let mut known = self.known.borrow_mut();
        known.retain(|(owner, ..)| owner.strong_count() > 0);
        if known.len() == MOST_REMEMBERED {
            drop(known.remove(0));
        }
        known.push((Rc::downgrade(&owner), getter.clone(), share(value)));
    }
}

pub fn read(walk: &Walk, owner: &mut Dynamic, step: &Step) -> Res<Dynamic> {
    let machine = walk.machine;
    if let Key::Field(name) = &step.key {
        let length = (name == "len").then(|| Quick::Length.of_sequence(machine, owner)).flatten();
        let Some(length) = length else { return property(machine, owner, step) };
        let mut result = Dynamic::UNIT;
        length.store(&mut result);
        return Ok(result);
    }
    if let (Some(text), Some(index)) = (owner.read_lock::<ImmutableString>(), walk.int_key(step)) {
        return letter_at(machine, &text, index).map(Dynamic::from).ok_or_else(|| {
            let length = machine.letters.count(&text);
            EvalAltResult::ErrorStringBounds(length, index, step.position).into()
        });
    }
    if let (Some(bytes), Some(index)) = (owner.read_lock::<rhai::Blob>(), walk.int_key(step))
        && let Some(index) = from_either_end(index, bytes.len())
    {
        return Ok(i64::from(bytes[index]).into());
    }
    if owner.is_variant() {
        let at = step.operator_position;
        let item = step.getter.call(machine, &mut [owner, &mut walk.key(step)], at);
        return item.map_err(|error| placed(error, at));
    }
    by_walker(walk, "owner[key]", &mut owner.flatten_clone(), step, Dynamic::UNIT)
}

#[inline(always)]
pub fn letter_at(machine: &Machine, text: &ImmutableString, index: i64) -> Option<char> {
    let index = match usize::try_from(index) {
        Ok(index) => index,
        Err(_) => from_either_end(index, machine.letters.count(text))?,
    };
    text[machine.letters.offset(text, index)..].chars().next()
}

fn property(machine: &Machine, owner: &mut Dynamic, step: &Step) -> Res<Dynamic> {
    let getter = &step.getter;
    if step.is_costly.get()
        && let Some(value) = machine.properties.recall(owner, &getter.name)
    {
        return Ok(value);
    }
    let value = getter.call(machine, &mut [owner], step.position);
    let mut value = value.map_err(|error| placed(error, step.position))?;
    let items = value.read_lock::<Array>().map(|items| items.len());
    let items = items.or_else(|| Some(value.read_lock::<Map>()?.len()));
    if items.is_some_and(|items| items > FEW_ITEMS) {
        step.is_costly.set(true);
        machine.properties.remember(owner, &getter.name, &mut value);
    }
    Ok(value)
}

pub fn write(walk: &Walk, owner: &mut Dynamic, step: &Step, mut part: Dynamic) -> Res<()> {
    if let (Some(mut bytes), Some(index), Ok(byte)) =
        (owner.write_lock::<rhai::Blob>(), walk.int_key(step), part.as_int())
        && let Some(index) = from_either_end(index, bytes.len())
    {
        bytes[index] = byte as u8;
        return Ok(());
    }
    if let (Some(mut text), Some(index), Ok(letter)) =
        (owner.write_lock::<ImmutableString>(), walk.int_key(step), part.as_char())
        && let Some(index) = from_either_end(index, walk.machine.letters.count(&text))
    {
        walk.machine.letters.replace(&mut text, index, letter);
        return Ok(());
    }
    let Key::Field(name) = &step.key else {
        return by_walker(walk, "owner[key] = part", owner, step, detached(part)).map(drop);
    };
    let setter = format!("set${name}");
    let context = walk.machine.context(&setter, step.position);
    context.call_native_fn_raw(&setter, true, &mut [owner, &mut part]).map(drop)
}

/// Offers a part that may have changed to its owner. As in Rhai, it need not have a setter.
pub fn write_if_possible(walk: &Walk, owner: &mut Dynamic, step: &Step, part: Dynamic) -> Res<()> {
    match write(walk, owner, step, part).map_err(|error| *error) {
        Ok(()) | Err(EvalAltResult::ErrorDotExpr(..) | EvalAltResult::ErrorIndexingType(..)) => {
            Ok(())
        }
        Err(error) => Err(error.into()),
    }
}

/// Slices of strings, bits of integers and all the errors are left to Rhai.
#[cold]
fn by_walker(
    walk: &Walk,
    code: &'static str,
    owner: &mut Dynamic,
    step: &Step,
    part: Dynamic,
) -> Res<Dynamic> {
    let machine = walk.machine;
    let script = machine.snippet(code)?;
    let mut scope = Scope::new();
    scope.push_dynamic("key", walk.key(step)).push_dynamic("part", part);
    scope.push_dynamic("owner", owner.take());
    let outcome = machine.engine.eval_ast_with_scope(&mut scope, &script);
    *owner = scope.remove("owner").unwrap_or_default();
    outcome.map_err(|mut error| {
        let position = match error.position().position() {
            Some(column) if code[column - 1..].starts_with("key") => step.position,
            Some(column) if code[column - 1..].starts_with('[') => step.operator_position,
            _ => Position::NONE,
        };
        error.set_position(position);
        error
    })
}
