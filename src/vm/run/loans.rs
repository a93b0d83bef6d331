//! Lending a value that must survive an error.
//!
//! In `a = f(a)` at the prompt or inside `try`, an error in `f` must leave `a` as it was. Instead
//! of copying `a`, `f` changes it in place, and each change is noted so that it can be undone. A
//! change that cannot be noted makes the usual copy.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rhai::{Array, Dynamic, Identifier, ImmutableString, Map};

use super::places::{self, Intent, from_either_end};
use super::quick::Quick;
use super::shortcuts;
use crate::support::Res;
use crate::vm::Machine;
use crate::vm::code::{Call, Code, Index, Op, Place, Reg, Registers, Site};
use crate::vm::sharing::{clear, int, own, put, share};

/// The loan itself, the lender's variable and the borrower's.
const OWNERS_OF_A_LOAN: usize = 3;
/// One note costs about as much as copying this many items.
const ITEMS_FOR_A_NOTE: usize = 16;
const FEWEST_NOTES_ALLOWED: usize = 32;

/// One entry for each lending call that has not returned. It is `None` if nothing was lent.
#[derive(Default)]
pub struct Loans {
    open: RefCell<Vec<Option<Loan>>>,
    has_latest: Cell<bool>,
}

struct Loan {
    value: Rc<RefCell<Dynamic>>,
    /// Each with the keys that lead to its container.
    notes: Vec<(Vec<Dynamic>, Undo)>,
    /// A guess at how many items a copy would take.
    size: usize,
}

enum Undo {
    Items(Vec<(usize, Dynamic)>),
    Entry(Identifier, Option<Dynamic>),
    /// Cuts an array to a length, and then perhaps adds an item.
    End(usize, Option<Dynamic>),
}

impl Loans {
    #[inline(always)]
    pub fn is_any_running(&self) -> bool {
        self.has_latest.get()
    }

    fn begin(&self, loan: Option<Loan>) {
        self.has_latest.set(loan.is_some());
        self.open.borrow_mut().push(loan);
    }

    fn end(&self) -> Option<Loan> {
        let mut open = self.open.borrow_mut();
        let loan = open.pop().flatten();
        self.has_latest.set(matches!(open.last(), Some(Some(_))));
        loan
    }

    pub fn settle(&self) {
        self.end();
    }

    pub fn forget(&self) {
        self.open.take();
        self.has_latest.set(false);
    }
}

impl Loan {
    fn is_behind(&self, handle: &Dynamic) -> bool {
        let inside = handle.read_lock::<Dynamic>();
        inside.is_some_and(|inside| std::ptr::eq(&*inside, self.value.as_ptr()))
    }
}

pub fn lend(
    machine: &Machine,
    code: &Code,
    regs: &mut Registers,
    to: Reg,
    place: Index,
) -> Res<()> {
    clear(&mut regs[usize::from(to)]);
    let mut lent = None;
    let place = &code.places[place as usize];
    let copy = places::visit(machine, place, regs, Intent::Borrow, |slot, _| {
        if slot.is_array() || slot.is_map() {
            own(slot);
            let value = lent.insert(Rc::new(RefCell::new(slot.take())));
            *slot = value.clone().into();
        }
        Ok(share(slot))
    })?;
    put(&mut regs[usize::from(to)], copy);
    // A native value's property is a copy, which no variable of the lender's holds.
    let lent = lent.filter(|value| Rc::strong_count(value) == OWNERS_OF_A_LOAN);
    machine.loans.begin(lent.map(|value| Loan { value, notes: Vec::new(), size: 0 }));
    Ok(())
}

/// Restores the lender's variable, once the call has failed.
pub fn recall(machine: &Machine, place: &Place, regs: &mut Registers) {
    let Some(loan) = machine.loans.end() else { return };
    // The place was there when the loan began, and nothing has had the chance to move it.
    let _ = places::visit(machine, place, regs, Intent::Borrow, |slot, _| {
        if loan.is_behind(slot) {
            drop(loan.value);
            for (keys, undo) in loan.notes.into_iter().rev() {
                follow(slot, &keys, &mut 1, |container| undo.apply(container));
            }
        }
        Ok(())
    });
}

/// Does an operation that changes a place, if that is within the lent value. False if it did not.
#[inline(never)]
pub fn change(
    machine: &Machine,
    code: &Code,
    site: &Site,
    regs: &mut Registers,
    op: Op,
) -> Res<bool> {
    let (place, verb) = match op {
        Op::Quick { call, .. } | Op::Push { call, .. } => {
            let call = &code.calls[call as usize];
            (call.receiver.as_ref(), Some(call))
        }
        _ => (op.assigned_place().map(|place| &code.places[place as usize]), None),
    };
    let Some(place) = place.filter(|place| !place.is_cell && !place.is_constant) else {
        return Ok(false);
    };
    let Some(value) = note(machine, place, verb, regs) else { return Ok(false) };

    let root = usize::from(place.root);
    let handle = std::mem::replace(&mut regs[root], value.take());
    let is_done = match (op, verb) {
        (Op::Quick { to, .. } | Op::Push { to, .. }, Some(call)) if to != place.root => {
            Ok(shortcuts::quick(machine, call, regs, to).is_some())
        }
        (Op::Update { from, operator, place }, _) => {
            places::update(machine, code, site, regs, from, operator, place).map(|()| true)
        }
        (
            Op::Set { from, place }
            | Op::SetItem { from, place, .. }
            | Op::SetCell { from, place, .. },
            _,
        ) => places::set(machine, code, site, regs, from, place).map(|()| true),
        _ => Ok(false),
    };
    *value.borrow_mut() = std::mem::replace(&mut regs[root], handle);
    is_done
}

/// Notes how to undo a change that is about to be made, and gives the value to make it in.
fn note(
    machine: &Machine,
    place: &Place,
    verb: Option<&Call>,
    regs: &Registers,
) -> Option<Rc<RefCell<Dynamic>>> {
    let mut open = machine.loans.open.borrow_mut();
    let loan = open.last_mut()?.as_mut()?;
    if !loan.is_behind(&regs[usize::from(place.root)])
        || Rc::strong_count(&loan.value) != OWNERS_OF_A_LOAN
        || loan.notes.len() > FEWEST_NOTES_ALLOWED + loan.size / ITEMS_FOR_A_NOTE
        || verb.is_some_and(|call| !call.quick.is_some_and(Quick::is_verb))
    {
        return None;
    }
    let mut keys: Vec<Dynamic> = place.steps.iter().map(|step| step.key.value(regs)).collect();
    let last = if verb.is_none() { keys.pop() } else { None };
    let mut size = 1;
    let undo =
        follow(
            &mut *loan.value.try_borrow_mut().ok()?,
            &keys,
            &mut size,
            |container| match verb {
                Some(call) => Undo::of_verb(call, &mut *container.write_lock()?, regs),
                None => Undo::of_assignment(container, &last?),
            },
        )?;
    loan.size = loan.size.max(size);
    loan.notes.push((keys, undo));
    Some(loan.value.clone())
}

/// Hands `act` the container that some keys lead to. `size` is multiplied by each length met.
fn follow<T>(
    value: &mut Dynamic,
    keys: &[Dynamic],
    size: &mut usize,
    act: impl FnOnce(&mut Dynamic) -> Option<T>,
) -> Option<T> {
    own(value);
    let length = value.read_lock::<Array>().map(|items| items.len());
    let length = length.or_else(|| Some(value.read_lock::<Map>()?.len()))?;
    *size = size.saturating_mul(length);
    let Some((key, rest)) = keys.split_first() else { return act(value) };
    if let Some(index) = int(key) {
        let index = from_either_end(index, length)?;
        return follow(&mut value.write_lock::<Array>()?[index], rest, size, act);
    }
    let name = key.read_lock::<ImmutableString>()?;
    follow(value.write_lock::<Map>()?.get_mut(name.as_str())?, rest, size, act)
}

impl Undo {
    fn of_assignment(container: &mut Dynamic, key: &Dynamic) -> Option<Self> {
        if let Some(index) = int(key) {
            return Self::of_items(&mut *container.write_lock()?, &[index]);
        }
        let name = Identifier::from(key.read_lock::<ImmutableString>()?.as_str());
        let old = container.write_lock::<Map>()?.get_mut(&name).map(share);
        Some(Self::Entry(name, old))
    }

    fn of_verb(call: &Call, items: &mut Array, regs: &Registers) -> Option<Self> {
        let index = |argument: usize| int(&regs[usize::from(call.args.get(argument)?.reg)]);
        match call.quick? {
            Quick::Push => Some(Self::End(items.len(), None)),
            Quick::Pop => Some(Self::End(items.len().checked_sub(1)?, items.last_mut().map(share))),
            Quick::Swap => Self::of_items(items, &[index(0)?, index(1)?]),
            _ => None,
        }
    }

    fn of_items(items: &mut Array, indices: &[i64]) -> Option<Self> {
        let old = |&index: &i64| {
            let index = from_either_end(index, items.len())?;
            Some((index, share(&mut items[index])))
        };
        indices.iter().map(old).collect::<Option<_>>().map(Self::Items)
    }

    fn apply(self, container: &mut Dynamic) -> Option<()> {
        match self {
            Self::Items(old) => {
                let mut items = container.write_lock::<Array>()?;
                for (index, item) in old {
                    *items.get_mut(index)? = item;
                }
            }
            Self::Entry(name, Some(old)) => drop(container.write_lock::<Map>()?.insert(name, old)),
            Self::Entry(name, None) => drop(container.write_lock::<Map>()?.remove(&name)),
            Self::End(length, last) => {
                let mut items = container.write_lock::<Array>()?;
                items.truncate(length);
                items.extend(last);
            }
        }
        Some(())
    }
}
