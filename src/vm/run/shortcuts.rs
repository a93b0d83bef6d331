//! The usual cases of reading and changing a place: up to three steps through arrays and maps, to
//! something that is there. Each gives `None` for any other case, which `places` then handles.

use std::collections::btree_map::Entry;

use rhai::{Array, Dynamic, DynamicReadLock, DynamicWriteLock, ImmutableString, Map};

use super::operators::calculate;
use super::places::{Intent, from_either_end};
use super::quick::Quick;
use super::{fields, properties};
use crate::vm::Machine;
use crate::vm::code::{Call, Global, Key, Operator, Place, Reg, Registers, Site, Step};
use crate::vm::sharing::{
    Scalar, clear, copy, int, is_cheap, is_scalar, make_handle, own, plain_text, put, transfer,
};

/// Keeps a container open while one of its items is looked at.
#[derive(Default)]
struct Reading<'a> {
    array: Option<DynamicReadLock<'a, Array>>,
    map: Option<DynamicReadLock<'a, Map>>,
}

/// The registers but one, which is being changed.
pub struct Others<'a> {
    before: &'a mut [Dynamic],
    after: &'a mut [Dynamic],
}

impl<'a> Others<'a> {
    #[inline(always)]
    pub fn beside(regs: &'a mut Registers, reg: Reg) -> Option<(&'a mut Dynamic, Self)> {
        let (before, rest) = regs.split_at_mut(usize::from(reg));
        let (chosen, after) = rest.split_first_mut()?;
        Some((chosen, Self { before, after }))
    }

    #[inline(always)]
    pub fn get(&mut self, reg: Reg) -> Option<&mut Dynamic> {
        match usize::from(reg).checked_sub(self.before.len() + 1) {
            Some(index) => self.after.get_mut(index),
            None => self.before.get_mut(usize::from(reg)),
        }
    }
}

/// A key that a map lacks is `Some(None)`.
#[inline(always)]
fn step_into<'a, 'b>(
    value: &'a Dynamic,
    step: &Step,
    regs: &Registers,
    open: &'b mut Reading<'a>,
) -> Option<Option<&'b Dynamic>> {
    if let Some(index) = step.key.as_int(regs) {
        let items = open.array.insert(value.read_lock()?);
        return Some(Some(&items[from_either_end(index, items.len())?]));
    }
    let entries = open.map.insert(value.read_lock()?);
    let text;
    let key: &str = match step.key {
        Key::Field(ref name) => name,
        Key::Register(reg) => {
            text = regs[usize::from(reg)].read_lock::<ImmutableString>()?;
            &text
        }
        Key::Int(_) => return None,
    };
    Some(fields::get(entries, key))
}

/// Hands `look` the value that up to two steps lead to.
#[inline(always)]
fn peek<T>(
    place: &Place,
    steps: &[Step],
    regs: &Registers,
    look: impl FnOnce(&Dynamic) -> Option<T>,
) -> Option<T> {
    let root = &regs[usize::from(place.root)];
    let cell;
    let value = match place.is_cell {
        true => {
            cell = root.read_lock::<Dynamic>()?;
            &*cell
        }
        false => root,
    };
    let mut first = Reading::default();
    let value = match steps {
        [] => value,
        [step] | [step, _] => step_into(value, step, regs, &mut first)??,
        _ => return None,
    };
    let mut second = Reading::default();
    let value = match steps {
        [_, step] => step_into(value, step, regs, &mut second)??,
        _ => value,
    };
    look(value)
}

#[inline(never)]
pub fn get(machine: &Machine, place: &Place, regs: &mut Registers, to: Reg) -> Option<()> {
    let (last, earlier) = match place.steps.split_last() {
        Some((last, earlier)) => (Some(last), earlier),
        None => (None, &[][..]),
    };
    let (mut text, mut other) = (None, None);
    let scalar = peek(place, earlier, regs, |owner| {
        let mut open = Reading::default();
        let value = match last {
            None => owner,
            Some(step) => match step_into(owner, step, regs, &mut open) {
                Some(Some(value)) => value,
                Some(None) => return Some(Some(Scalar::Unit)),
                None => return worked_out(machine, owner, step, regs).map(Some),
            },
        };
        let scalar = Scalar::of(value);
        if scalar.is_none() {
            text = plain_text(value);
            if text.is_none() {
                other = Some(is_cheap(value).then(|| value.clone())?);
            }
        }
        Some(scalar)
    })?;
    let slot = &mut regs[usize::from(to)];
    match (scalar, text) {
        (Some(scalar), _) => scalar.store(slot),
        (_, Some(text)) => put(slot, text),
        _ => put(slot, other?),
    }
    Some(())
}

/// A field of a variable, whose value goes to another register.
#[inline(never)]
pub fn field(place: &Place, regs: &mut Registers, record: Reg, to: Reg) -> Option<()> {
    let [Step { key: Key::Field(name), .. }] = &place.steps[..] else { return None };
    let [record, slot] = regs.get_disjoint_mut([usize::from(record), usize::from(to)]).ok()?;
    pass(fields::find(&mut *record.write_lock()?, name)?, false, slot);
    Some(())
}

#[inline(always)]
pub fn constant(global: &Global, slot: &mut Dynamic) -> Option<()> {
    copy(global.constant.as_ref()?.borrow().as_ref()?, slot);
    Some(())
}

/// A letter of a string, or `.len`.
#[inline(always)]
fn worked_out(machine: &Machine, owner: &Dynamic, step: &Step, regs: &Registers) -> Option<Scalar> {
    match &step.key {
        Key::Field(name) if name.as_bytes() == b"len" => Quick::Length.of_sequence(machine, owner),
        _ => {
            let letter =
                properties::letter_at(machine, &*owner.read_lock()?, step.key.as_int(regs)?);
            letter.map(Scalar::Letter)
        }
    }
}

#[derive(Default)]
struct Writing<'a> {
    array: Option<DynamicWriteLock<'a, Array>>,
    map: Option<DynamicWriteLock<'a, Map>>,
}

#[inline(always)]
fn step_to_change<'a, 'b>(
    value: &'a mut Dynamic,
    step: &Step,
    may_add: bool,
    others: &mut Others,
    open: &'b mut Writing<'a>,
) -> Option<&'b mut Dynamic> {
    own(value);
    if value.is_shared() {
        return None;
    }
    let text;
    let key: Result<i64, &str> = match step.key {
        Key::Field(ref name) => Err(name),
        Key::Int(index) => Ok(index),
        Key::Register(reg) => {
            let key = others.get(reg)?;
            match int(key) {
                Some(index) => Ok(index),
                None => {
                    text = key.read_lock::<ImmutableString>()?;
                    Err(&text)
                }
            }
        }
    };
    match key {
        Ok(index) => {
            let items = open.array.insert(value.write_lock()?);
            let index = from_either_end(index, items.len())?;
            Some(&mut items[index])
        }
        // One search serves whether the key is there or not, but is the slower if it is.
        Err(key) if may_add && step.was_new.get() => {
            let entry = open.map.insert(value.write_lock()?).entry(key.into());
            step.was_new.set(matches!(entry, Entry::Vacant(_)));
            Some(entry.or_default())
        }
        Err(key) => fields::find(open.map.insert(value.write_lock()?), key),
    }
}

/// Hands `change` the slot of a place, and the other registers.
#[inline(always)]
fn reach<T>(
    place: &Place,
    intent: Intent,
    regs: &mut Registers,
    change: impl FnOnce(&mut Dynamic, &mut Others) -> Option<T>,
) -> Option<T> {
    if place.is_constant || place.steps.len() > 3 {
        return None;
    }
    let (root, mut others) = Others::beside(regs, place.root)?;
    let mut cell;
    let value = match place.is_cell {
        true => {
            cell = root.write_lock::<Dynamic>()?;
            &mut *cell
        }
        false => root,
    };
    macro_rules! follow {
        ($value:ident, $open:ident, $index:literal) => {
            let mut $open = Writing::default();
            let $value = match place.steps.get($index) {
                Some(step) => {
                    let may_add = intent == Intent::Replace && place.steps.len() == $index + 1;
                    step_to_change($value, step, may_add, &mut others, &mut $open)?
                }
                None => $value,
            };
        };
    }
    follow!(value, first, 0);
    follow!(value, second, 1);
    follow!(value, third, 2);
    // It may be the mark of a value that a method is using.
    if value.is_variant() { None } else { change(value, &mut others) }
}

/// Moves or copies an operand to a slot.
#[inline(always)]
pub fn pass(from: &mut Dynamic, is_dying: bool, to: &mut Dynamic) {
    if is_dying || is_scalar(from) {
        transfer(from, to);
    } else {
        make_handle(from);
        copy(from, to);
    }
}

#[inline(never)]
pub fn set(place: &Place, site: &Site, regs: &mut Registers, from: Reg) -> Option<()> {
    reach(place, Intent::Replace, regs, |slot, others| {
        pass(others.get(from)?, site.dying.contains(from), slot);
        Some(())
    })
}

#[inline(never)]
pub fn take(place: &Place, regs: &mut Registers, to: Reg) -> Option<()> {
    clear(&mut regs[usize::from(to)]);
    reach(place, Intent::Borrow, regs, |slot, others| {
        transfer(slot, others.get(to)?);
        Some(())
    })
}

#[inline(never)]
pub fn update(place: &Place, regs: &mut Registers, from: Reg, operator: Operator) -> Option<()> {
    reach(place, Intent::Update, regs, |slot, others| {
        calculate(operator, slot, others.get(from)?)?.store(slot);
        Some(())
    })
}

/// A call of a [`Quick`] function, whose first argument stays in its place.
#[inline(never)]
pub fn quick(machine: &Machine, call: &Call, regs: &mut Registers, to: Reg) -> Option<()> {
    let (function, place) = (call.quick?, call.receiver.as_ref()?);
    let mut result = Dynamic::UNIT;
    if function.is_verb() {
        reach(place, Intent::Call, regs, |first, others| {
            function.change(first, &call.args, others, &mut result)
        })?;
    } else {
        peek(place, &place.steps, regs, |first| {
            let is_hidden = call.is_method && super::calls::has_method(first, &call.name);
            let arg = |index: usize| Some(&regs[usize::from(call.args.get(index)?.reg)]);
            (!is_hidden).then(|| function.read(machine, first, [arg(0), arg(1)], &mut result))?
        })?;
    }
    transfer(&mut result, &mut regs[usize::from(to)]);
    std::mem::forget(result);
    Some(())
}
