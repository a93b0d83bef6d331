//! The state of a `for` loop, in three registers.
//!
//! | Over | First | Second | Third |
//! |---|---|---|---|
//! | A range | the step | the next number | how many are left |
//! | An array or a string | itself | the next index or byte | |
//! | Anything else | Rhai's iterator | | |

use std::cell::RefCell;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::packages::{BasicArrayPackage, BasicBlobPackage, BasicIteratorPackage, Package};
use rhai::{Array, Dynamic, EvalAltResult, GlobalRuntimeState, ImmutableString};

use super::shortcuts::Others;
use super::{calls, operators};
use crate::support::Res;
use crate::vm::Machine;
use crate::vm::code::{Code, Index, Reg, Registers, Site};
use crate::vm::sharing::{copy, int, is_cheap, put, share};

type Items = Rc<RefCell<Box<dyn Iterator<Item = Res<Dynamic>>>>>;

#[inline(always)]
fn slot(regs: &mut Registers, state: Reg, offset: Reg) -> &mut Dynamic {
    &mut regs[usize::from(state.wrapping_add(offset))]
}

/// The next number of a range, or the next plain item of an array. `None` for anything else.
#[inline(always)]
pub fn count_on(regs: &mut Registers, state: Reg, to: Reg) -> Option<bool> {
    let next = int(slot(regs, state, 1))?;
    if let Some(step) = int(slot(regs, state, 0)) {
        let left = int(slot(regs, state, 2))?;
        if left == 0 {
            return Some(false);
        }
        put(slot(regs, state, 2), left.wrapping_sub(1));
        put(slot(regs, state, 1), next.wrapping_add(step));
        put(&mut regs[usize::from(to)], next);
        return Some(true);
    }
    let (source, mut others) = Others::beside(regs, state)?;
    match source.read_lock::<Array>()?.get(next as usize) {
        Some(item) if is_cheap(item) => copy(item, others.get(to)?),
        Some(_) => return None,
        None => return Some(false),
    }
    put(slot(regs, state, 1), next.wrapping_add(1));
    Some(true)
}

#[inline(never)]
pub fn next_item(
    _: &Machine,
    _: &Code,
    _: &Site,
    regs: &mut Registers,
    state: Reg,
    to: Reg,
) -> Res<bool> {
    let next = int(slot(regs, state, 1)).unwrap_or(0) as usize;
    let source = slot(regs, state, 0);
    let mut stride = 1;
    let item = if source.is_array() {
        item_of(source, next)
    } else if let Some(text) = source.read_lock::<ImmutableString>() {
        let letter = text[next..].chars().next();
        stride = letter.map_or(0, char::len_utf8);
        letter.map(Dynamic::from)
    } else {
        let items = source.read_lock::<Items>();
        items.and_then(|items| items.borrow_mut().next()).transpose()?
    };
    let Some(item) = item else { return Ok(false) };
    put(slot(regs, state, 1), (next + stride) as i64);
    put(&mut regs[usize::from(to)], item);
    Ok(true)
}

fn item_of(array: &mut Dynamic, index: usize) -> Option<Dynamic> {
    let is_own = !array.is_shared();
    if let Some(mut items) = array.write_lock::<Array>() {
        return items.get_mut(index).map(|item| if is_own { item.take() } else { share(item) });
    }
    // A native function is reading it.
    array.read_lock::<Array>()?.get(index).cloned()
}

#[inline]
fn begin(regs: &mut Registers, state: Reg, source: Dynamic, first: i64, count: u64) {
    put(slot(regs, state, 0), source);
    put(slot(regs, state, 1), first);
    put(slot(regs, state, 2), count as i64);
}

#[inline]
fn begin_range(regs: &mut Registers, state: Reg, [first, end, step]: [i64; 3], is_inclusive: bool) {
    let is_backwards = if step > 0 { end < first } else { end > first };
    let count = match (is_backwards, is_inclusive, step) {
        (true, ..) => 0,
        (_, true, _) => end.abs_diff(first).saturating_add(1),
        (.., 1) => end.abs_diff(first),
        _ => end.abs_diff(first).div_ceil(step.unsigned_abs()),
    };
    begin(regs, state, step.into(), first, count);
}

#[inline(never)]
pub fn start_counting(
    machine: &Machine,
    code: &Code,
    site: &Site,
    regs: &mut Registers,
    state: Reg,
    call: Index,
) -> Res<()> {
    let call = &code.calls[call as usize];
    let number =
        |index: usize| call.args.get(index).map_or(Some(1), |arg| int(&regs[usize::from(arg.reg)]));
    if let (Some(first), Some(end), Some(step @ (..=-1 | 1..))) = (number(0), number(1), number(2))
    {
        begin_range(regs, state, [first, end, step], call.name.as_str() == "..=");
        return Ok(());
    }
    let mut args = calls::gather(regs, &call.args);
    let mut args: Vec<&mut Dynamic> = args.iter_mut().collect();
    let range = call.native.call(machine, &mut args, site.position)?;
    start_over(machine, site, regs, state, range)
}

#[inline(never)]
pub fn start(
    machine: &Machine,
    _: &Code,
    site: &Site,
    regs: &mut Registers,
    state: Reg,
    from: Reg,
) -> Res<()> {
    let source = operators::operand(site, regs, from);
    start_over(machine, site, regs, state, source)
}

fn start_over(
    machine: &Machine,
    site: &Site,
    regs: &mut Registers,
    state: Reg,
    source: Dynamic,
) -> Res<()> {
    if source.is_array() || source.is_string() {
        begin(regs, state, source, 0, 0);
    } else if let Some(range) = source.read_lock::<Range<i64>>() {
        begin_range(regs, state, [range.start, range.end, 1], false);
    } else if let Some(range) = source.read_lock::<RangeInclusive<i64>>() {
        begin_range(regs, state, [*range.start(), *range.end(), 1], true);
    } else {
        let iterate = iterators(machine).get_iter(source.type_id());
        let iterate = iterate.ok_or(EvalAltResult::ErrorFor(site.position))?;
        let items: Items = Rc::new(RefCell::new(iterate(source.flatten_clone())));
        begin(regs, state, Dynamic::from(items), 0, 0);
    }
    Ok(())
}

/// Rhai hands out the iterators of imported modules only, so its own are imported here.
fn iterators(machine: &Machine) -> &GlobalRuntimeState {
    let (natives, state) = &machine.iterators;
    state.get_or_init(|| {
        let mut module = natives();
        BasicIteratorPackage::init(&mut module);
        BasicBlobPackage::init(&mut module);
        BasicArrayPackage::init(&mut module);
        module.build_index();
        let mut state = machine.engine.new_global_runtime_state();
        state.push_import("iterators", module);
        state
    })
}
