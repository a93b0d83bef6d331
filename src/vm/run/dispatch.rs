//! The loop over one call's operations.
//!
//! Each arm handles integers, floats and plain arrays on the spot, and leaves everything else to a
//! function that is not inlined, so that the loop stays small.

use rhai::{Array, Dynamic};

use super::operators::{self, calculate, calculate_with_int, ordering};
use super::quick::Quick;
use super::{Pause, calls, errors, loans, loops, making, places, registers_from, shortcuts};
use crate::support::Res;
use crate::vm::code::{Code, Op, Operator, Place, Reg, Registers, Right, order};
use crate::vm::sharing::{Scalar, cell, clear, copy, float, int, is_unit, put, share, truth};
use crate::vm::{Machine, observer};

/// Runs from the operation `next` until a call begins or this one ends. `at` is then the operation
/// that paused or failed.
#[inline(always)]
pub(super) fn run(
    machine: &Machine,
    code: &Code,
    window: &mut [Dynamic],
    mut next: usize,
    at: &mut usize,
    #[cfg(target_family = "wasm")] jumps_left: &mut u32,
) -> Res<Pause> {
    let ops = &code.ops[..];
    let watch = machine.watch;
    let mut regs = registers_from(window, 0);

    macro_rules! reg {
        ($reg:expr) => {
            regs[usize::from($reg)]
        };
    }
    /// Runs what may fail or take long.
    macro_rules! slowly {
        ($function:path $(, $arg:expr)*) => {{
            off_the_quick_path();
            *at = next - 1;
            let result = $function(machine, code, &code.sites[next - 1], regs $(, $arg)*)?;
            if watch.is_stopped() {
                return Err(machine.why_stopped());
            }
            result
        }};
    }
    /// Every loop takes a jump, so this is where a script hears Ctrl-C.
    macro_rules! jump {
        ($target:expr) => {{
            #[cfg(not(target_family = "wasm"))]
            if watch.is_stopped() {
                *at = next - 1;
                return Err(machine.why_stopped());
            }
            #[cfg(target_family = "wasm")]
            match jumps_left.checked_sub(1) {
                Some(fewer) => *jumps_left = fewer,
                None => return super::rest(machine, at, next - 1, $target as usize),
            }
            next = $target as usize;
        }};
    }
    macro_rules! arithmetic {
        ($operator:expr, $to:expr, $a:expr, $b:expr) => {
            match calculate($operator, &reg!($a), &reg!($b)) {
                Some(result) => result.store(&mut reg!($to)),
                None => slowly!(operators::binary, $operator, $to, $a, Right::Register($b)),
            }
        };
    }
    macro_rules! arithmetic_with_int {
        ($operator:expr, $to:expr, $a:expr, $b:expr) => {
            match calculate_with_int($operator, &reg!($a), $b.into()) {
                Some(result) => result.store(&mut reg!($to)),
                None => slowly!(operators::binary, $operator, $to, $a, Right::Int($b.into())),
            }
        };
    }
    macro_rules! get {
        ($to:expr, $place:expr) => {
            if shortcuts::get(machine, &code.places[$place as usize], regs, $to).is_none() {
                slowly!(places::get, $to, $place);
            }
        };
        ($to:expr, $place:expr, $item:expr) => {
            match $item {
                Some(item) => item.store(&mut reg!($to)),
                None => get!($to, $place),
            }
        };
    }
    /// Whether an operation has been done to a lent value.
    macro_rules! on_loan {
        () => {
            machine.loans.is_any_running() && slowly!(loans::change, ops[next - 1])
        };
    }
    macro_rules! set {
        ($from:expr, $place:expr) => {{
            let site = &code.sites[next - 1];
            if !on_loan!()
                && shortcuts::set(&code.places[$place as usize], site, regs, $from).is_none()
            {
                slowly!(places::set, $from, $place);
            }
        }};
    }
    macro_rules! call {
        ($to:expr, $call:expr) => {{
            off_the_quick_path();
            *at = next - 1;
            if let Some(pause) = calls::any(machine, code, window, $to, $call)? {
                return Ok(pause);
            }
            if watch.is_stopped() {
                return Err(machine.why_stopped());
            }
            regs = registers_from(window, 0);
        }};
    }

    macro_rules! quick {
        ($to:expr, $call:expr) => {
            if !on_loan!()
                && shortcuts::quick(machine, &code.calls[$call as usize], regs, $to).is_none()
            {
                call!($to, $call);
            }
        };
    }

    loop {
        let op = &ops[next];
        next += 1;
        match *op {
            Op::Int { to, value } => put(&mut reg!(to), i64::from(value)),
            Op::Constant { to, constant } => {
                copy(&code.constants[constant as usize], &mut reg!(to))
            }
            Op::Copy { to, from } | Op::Move { to, from } => match Scalar::of(&reg!(from)) {
                Some(scalar) => scalar.store(&mut reg!(to)),
                None => copy_or_move(*op, regs, to, from),
            },
            Op::Clear { reg } => clear(&mut reg!(reg)),
            Op::MakeCell { reg } => reg!(reg) = cell(reg!(reg).take()),
            Op::MakeArray { to, list }
            | Op::MakeMap { to, list }
            | Op::MakeText { to, list }
            | Op::MakeClosure { to, list } => slowly!(making::make, to, list),

            Op::Add { to, a, b } => arithmetic!(Operator::Add, to, a, b),
            Op::Subtract { to, a, b } => arithmetic!(Operator::Subtract, to, a, b),
            Op::Multiply { to, a, b } => arithmetic!(Operator::Multiply, to, a, b),
            Op::Divide { to, a, b } => arithmetic!(Operator::Divide, to, a, b),
            Op::Binary { to, a, b, operator } => arithmetic!(operator, to, a, b),
            Op::AddInt { to, a, b } => arithmetic_with_int!(Operator::Add, to, a, b),
            Op::SubtractInt { to, a, b } => arithmetic_with_int!(Operator::Subtract, to, a, b),
            Op::MultiplyInt { to, a, b } => arithmetic_with_int!(Operator::Multiply, to, a, b),
            Op::DivideInt { to, a, b } => arithmetic_with_int!(Operator::Divide, to, a, b),
            Op::RemainderInt { to, a, b } => arithmetic_with_int!(Operator::Remainder, to, a, b),
            Op::Negate { to, a } => {
                match (int(&reg!(a)).and_then(i64::checked_neg), float(&reg!(a))) {
                    (Some(n), _) => put(&mut reg!(to), n),
                    (_, Some(x)) => put(&mut reg!(to), -x),
                    _ => slowly!(operators::unary, to, a),
                }
            }
            Op::Unary { to, a } => slowly!(operators::unary, to, a),

            Op::Jump { target } => jump!(target),
            Op::JumpIf { a, when, target } => match truth(&reg!(a)) {
                Some(value) if value == when => jump!(target),
                Some(_) => {}
                None => slowly!(errors::not_a_condition, a),
            },
            Op::JumpIfUnit { a, when, target } => {
                if is_unit(&reg!(a)) == when {
                    jump!(target);
                }
            }
            Op::Branch { a, b, when, target } => {
                let holds = match ordering(&reg!(a), &reg!(b)) {
                    Some(found) => found & when != 0,
                    None => slowly!(operators::compare, a, Right::Register(b), when),
                };
                if holds {
                    jump!(target);
                }
            }
            Op::BranchInt { a, when, b, target } => {
                let holds = match (int(&reg!(a)), float(&reg!(a))) {
                    (Some(n), _) => order::of(n, b.into()) & when != 0,
                    (_, Some(x)) => order::of(x, b.into()) & when != 0,
                    _ => slowly!(operators::compare, a, Right::Int(b.into()), when),
                };
                if holds {
                    jump!(target);
                }
            }
            Op::BranchUnit { a, when, target } => {
                let value = &reg!(a);
                let holds = match (is_unit(value), when) {
                    // It may have to be let go of, or be a native value with an `==` of its own.
                    (false, _) if code.sites[next - 1].dying.contains(a) || value.is_variant() => {
                        slowly!(operators::compare, a, Right::Unit, when)
                    }
                    (false, _) => order::UNORDERED & when != 0,
                    (true, order::EQUAL) => true,
                    (true, order::UNEQUAL) => false,
                    (true, _) => slowly!(operators::compare, a, Right::Unit, when),
                };
                if holds {
                    jump!(target);
                }
            }
            Op::Switch { a, switch } => {
                if let Some(target) = operators::case(&code.switches[switch as usize], &reg!(a)) {
                    next = target as usize;
                }
            }
            Op::JumpIfWithin { a, range, target } => {
                if code.ranges[range as usize].contains(&reg!(a)) {
                    next = target as usize;
                }
            }

            Op::StartLoop { state, from } => slowly!(loops::start, state, from),
            Op::StartCounting { state, call } => slowly!(loops::start_counting, state, call),
            Op::Next { state, to, target } => {
                let has_item = match loops::count_on(regs, state, to) {
                    Some(has_item) => has_item,
                    None => slowly!(loops::next_item, state, to),
                };
                if has_item {
                    jump!(target);
                }
            }

            Op::Get { to, place } => get!(to, place, captured(&code.places[place as usize], regs)),
            Op::GetItem { to, array, index, place } => {
                get!(to, place, int(&reg!(index)).and_then(|index| item(&reg!(array), index)));
            }
            Op::GetItemAt { to, array, index, place } => {
                get!(to, place, item(&reg!(array), index.into()));
            }
            Op::GetCell { to, table, row, column, place } => {
                get!(to, place, table_cell(regs, table, row, column));
            }
            Op::GetField { to, record, place } => {
                if shortcuts::field(&code.places[place as usize], regs, record, to).is_none() {
                    get!(to, place);
                }
            }
            Op::GetGlobal { to, global } => {
                if shortcuts::constant(&code.globals[global as usize], &mut reg!(to)).is_none() {
                    slowly!(places::get_global, to, global);
                }
            }
            Op::Set { from, place } => set!(from, place),
            Op::SetItem { from, array, index, place } => {
                if set_item(regs, from, array, index).is_none() {
                    set!(from, place);
                }
            }
            Op::SetCell { from, table, row, column, place } => {
                if set_table_cell(regs, from, table, row, column).is_none() {
                    set!(from, place);
                }
            }
            Op::Update { from, operator, place } => {
                if !on_loan!()
                    && shortcuts::update(&code.places[place as usize], regs, from, operator)
                        .is_none()
                {
                    slowly!(places::update, from, operator, place);
                }
            }
            Op::Take { to, place } => {
                if shortcuts::take(&code.places[place as usize], regs, to).is_none() {
                    slowly!(places::take, to, place);
                }
            }
            Op::Lend { to, place } => {
                // Unlike `slowly!`, this cannot be stopped between the loan and its call.
                *at = next - 1;
                loans::lend(machine, code, regs, to, place)?;
            }
            Op::Settle => machine.loans.settle(),
            Op::SetConstant { from, global } => slowly!(places::set_constant, from, global),

            Op::CallScript { to, call } => match calls::compiled(code, window, call) {
                Some(code) => {
                    *at = next - 1;
                    return Ok(Pause::Call { code, result: to, has_lent: false });
                }
                None => call!(to, call),
            },
            Op::Call { to, call } => call!(to, call),
            Op::Quick { to, call } => quick!(to, call),
            Op::Length { to, a, call } => match Quick::Length.of_sequence(machine, &reg!(a)) {
                Some(length) => length.store(&mut reg!(to)),
                None => call!(to, call),
            },
            Op::Push { to, array, item, call } => match push(regs, array, item) {
                Some(()) => put(&mut reg!(to), ()),
                None => quick!(to, call),
            },
            Op::Maths { to, a, b, function, call } => match function.maths(&reg!(a), &reg!(b)) {
                Some(result) => result.store(&mut reg!(to)),
                None => call!(to, call),
            },
            Op::Return { from } => {
                *at = next - 1;
                return Ok(Pause::Return(from));
            }

            Op::Throw { from } => slowly!(errors::throw, from),
            Op::Caught { to, error } => slowly!(errors::caught, to, error),
            Op::Rethrow { first, second } => slowly!(errors::rethrow, first, second),
            Op::Import { path, global } => slowly!(making::import, path, global),
            Op::Fail { fault } => slowly!(errors::fail, fault),
            Op::Observe { probe } => slowly!(observer::observe, probe),
        }
    }
}

/// Tells the optimiser to spend the processor's registers on the other branch.
#[cold]
fn off_the_quick_path() {}

#[inline(never)]
fn copy_or_move(op: Op, regs: &mut Registers, to: Reg, from: Reg) {
    let source = &mut regs[usize::from(from)];
    let value = if let Op::Move { .. } = op { source.take() } else { share(source) };
    put(&mut regs[usize::from(to)], value);
}

#[inline(always)]
fn captured(place: &Place, regs: &Registers) -> Option<Scalar> {
    if !place.steps.is_empty() || !place.is_cell {
        return None;
    }
    Scalar::of(&*regs[usize::from(place.root)].read_lock::<Dynamic>()?)
}

/// A negative index becomes a huge one, and so takes the slower path.
#[inline(always)]
fn item(array: &Dynamic, index: i64) -> Option<Scalar> {
    Scalar::of(array.read_lock::<Array>()?.get(position(index)?)?)
}

#[inline(always)]
fn table_cell(regs: &Registers, table: Reg, row: Reg, column: Reg) -> Option<Scalar> {
    let row = int(&regs[usize::from(row)])?;
    let column = int(&regs[usize::from(column)])?;
    item(regs[usize::from(table)].read_lock::<Array>()?.get(position(row)?)?, column)
}

/// A negative index becomes one that no array has. In a browser, a plain cast would wrap round.
#[inline(always)]
fn position(index: i64) -> Option<usize> {
    usize::try_from(index as u64).ok()
}

#[inline(always)]
fn own_array(value: &mut Dynamic) -> Option<rhai::DynamicWriteLock<'_, Array>> {
    if value.is_shared() { None } else { value.write_lock() }
}

#[inline(always)]
fn set_item(regs: &mut Registers, from: Reg, array: Reg, index: Reg) -> Option<()> {
    let index = int(&regs[usize::from(index)])?;
    let value = Scalar::of(&regs[usize::from(from)])?;
    value.store(own_array(&mut regs[usize::from(array)])?.get_mut(position(index)?)?);
    Some(())
}

#[inline(always)]
fn set_table_cell(
    regs: &mut Registers,
    from: Reg,
    table: Reg,
    row: Reg,
    column: Reg,
) -> Option<()> {
    let row = int(&regs[usize::from(row)])?;
    let column = int(&regs[usize::from(column)])?;
    let value = Scalar::of(&regs[usize::from(from)])?;
    let mut rows = own_array(&mut regs[usize::from(table)])?;
    value.store(own_array(rows.get_mut(position(row)?)?)?.get_mut(position(column)?)?);
    Some(())
}

#[inline(always)]
fn push(regs: &mut Registers, array: Reg, item: Reg) -> Option<()> {
    let item = Scalar::of(&regs[usize::from(item)])?;
    item.store(own_array(&mut regs[usize::from(array)])?.push_mut(Dynamic::UNIT));
    Some(())
}
