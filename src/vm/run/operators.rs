//! Arithmetic, comparison and `switch`. What is not handled here goes to Rhai's own operators,
//! which also word every error.

use std::hash::{Hash, Hasher};

use rhai::{Array, Dynamic, Identifier, ImmutableString};

use crate::bail;
use crate::support::Res;
use crate::vm::Machine;
use crate::vm::code::{
    Code, Index, Operator, OperatorSite, Reg, Registers, Right, Site, Switch, order,
};
use crate::vm::native::is_missing;
use crate::vm::sharing::{
    Scalar, clear, detached, float, int, is_scalar, is_unit, letter, number, own, put, share, truth,
};

/// `None` unless both are numbers and all goes well.
#[inline(always)]
pub fn calculate(operator: Operator, a: &Dynamic, b: &Dynamic) -> Option<Scalar> {
    match int(b) {
        Some(b) => calculate_with_int(operator, a, b),
        None => with_floats(operator, number(a)?, float(b)?),
    }
}

#[inline(always)]
pub fn calculate_with_int(operator: Operator, a: &Dynamic, b: i64) -> Option<Scalar> {
    let Some(a) = int(a) else { return with_floats(operator, float(a)?, b as f64) };
    let result = match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::Divide => a.checked_div(b),
        Operator::Remainder => a.checked_rem(b),
        Operator::Power => a.checked_pow(b.try_into().ok()?),
        Operator::And => Some(a & b),
        Operator::Or => Some(a | b),
        Operator::Xor => Some(a ^ b),
        Operator::ShiftLeft => a.checked_shl(b.try_into().ok()?),
        Operator::ShiftRight => a.checked_shr(b.try_into().ok()?),
        Operator::Other => None,
    };
    result.map(Scalar::Int)
}

#[inline(always)]
fn with_floats(operator: Operator, a: f64, b: f64) -> Option<Scalar> {
    Some(Scalar::Float(match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => a / b,
        Operator::Remainder => a % b,
        Operator::Power => a.powf(b),
        Operator::And
        | Operator::Or
        | Operator::Xor
        | Operator::ShiftLeft
        | Operator::ShiftRight
        | Operator::Other => return None,
    }))
}

/// One of the bits of [`order`], for two numbers or two letters. Floats compare exactly.
#[inline(always)]
pub fn ordering(a: &Dynamic, b: &Dynamic) -> Option<u8> {
    if let (Some(a), Some(b)) = (int(a), int(b)) {
        Some(order::of(a, b))
    } else if let (Some(a), Some(b)) = (number(a), number(b)) {
        Some(order::of(a, b))
    } else {
        Some(order::of(letter(a)?, letter(b)?))
    }
}

fn operator_of(site: &Site) -> Res<&OperatorSite> {
    site.operator.as_deref().ok_or_else(|| "internal error: an operator has no name".into())
}

/// The value of an operand, moved if this is its last use.
#[inline]
pub fn operand(site: &Site, regs: &mut Registers, reg: Reg) -> Dynamic {
    let slot = &mut regs[usize::from(reg)];
    if site.dying.contains(reg) { slot.take() } else { share(slot) }
}

#[inline(never)]
pub fn unary(
    machine: &Machine,
    _: &Code,
    site: &Site,
    regs: &mut Registers,
    to: Reg,
    a: Reg,
) -> Res<()> {
    let mut value = operand(site, regs, a);
    let function = &operator_of(site)?.plain;
    let result = match (function.name.as_str(), truth(&value)) {
        ("!", Some(value)) => (!value).into(),
        ("-", _) if value.is_int() => {
            return Err(rhai::EvalAltResult::ErrorArithmetic(
                "integer overflow".into(),
                site.position,
            )
            .into());
        }
        _ => function.call(machine, &mut [&mut value], site.position)?,
    };
    put(&mut regs[usize::from(to)], result);
    Ok(())
}

#[expect(clippy::too_many_arguments, reason = "the first four are those of every slow path")]
#[inline(never)]
pub fn binary(
    machine: &Machine,
    _: &Code,
    site: &Site,
    regs: &mut Registers,
    operator: Operator,
    to: Reg,
    a: Reg,
    b: Right,
) -> Res<()> {
    let mut right = match b.register() {
        Some(b) if b == a => share(&mut regs[usize::from(b)]),
        Some(b) => operand(site, regs, b),
        None => b.constant(),
    };
    let left = &mut regs[usize::from(a)];
    let functions = operator_of(site)?;
    if functions.assigning.is_some() {
        return update(machine, site, operator, left, right);
    }
    // In `text = text + more`, and where the left is not needed again, it grows in place.
    if operator == Operator::Add
        && (to == a || site.dying.contains(a))
        && grow(machine, left, &mut right)
    {
        let grown = left.take();
        put(&mut regs[usize::from(to)], grown);
        return Ok(());
    }
    let mut left = operand(site, regs, a);
    let result = match joined(operator, &left, &right) {
        Some(text) => text,
        None => functions.plain.call(machine, &mut [&mut left, &mut right], site.position)?,
    };
    put(&mut regs[usize::from(to)], result);
    Ok(())
}

/// Adds a string or a letter to a string, or an array to an array.
#[inline]
fn grow(machine: &Machine, left: &mut Dynamic, right: &mut Dynamic) -> bool {
    if left.is_array() && right.is_array() {
        own(left);
        own(right);
        let both = left.write_lock::<Array>().zip(right.write_lock::<Array>());
        return both.map(|(mut left, mut right)| left.append(&mut right)).is_some();
    }
    let Some(mut text) = left.write_lock::<ImmutableString>() else { return false };
    if let Some(letter) = letter(right) {
        machine.letters.append(&mut text, letter.encode_utf8(&mut [0; 4]));
        return true;
    }
    right
        .read_lock::<ImmutableString>()
        .map(|tail| machine.letters.append(&mut text, &tail))
        .is_some()
}

/// `+` on two values of which one is a string, and the other is text or an integer.
fn joined(operator: Operator, left: &Dynamic, right: &Dynamic) -> Option<Dynamic> {
    let mut text = Identifier::new_const();
    let is_joined = operator == Operator::Add
        && (left.is_string() || right.is_string())
        && super::making::write_plain(&mut text, left)
        && super::making::write_plain(&mut text, right);
    is_joined.then(|| ImmutableString::from(text).into())
}

/// `target += value`, and its like.
#[inline]
pub fn update(
    machine: &Machine,
    site: &Site,
    operator: Operator,
    target: &mut Dynamic,
    mut value: Dynamic,
) -> Res<()> {
    if let Some(result) = calculate(operator, target, &value) {
        result.store(target);
        return Ok(());
    }
    if operator == Operator::Add && grow(machine, target, &mut value) {
        return Ok(());
    }
    own(target);
    let functions = operator_of(site)?;
    if let Some(assigning) = &functions.assigning {
        match assigning.call(machine, &mut [target, &mut value], site.position) {
            Err(error) if is_missing(&error, &assigning.name) => {}
            outcome => return outcome.map(drop),
        }
    }
    *target = functions.plain.call(machine, &mut [target, &mut value], site.position)?;
    Ok(())
}

/// Whether a branch is taken.
#[inline(never)]
pub fn compare(
    machine: &Machine,
    _: &Code,
    site: &Site,
    regs: &mut Registers,
    a: Reg,
    b: Right,
    when: u8,
) -> Res<bool> {
    let (constant, b) = (b.constant(), b.register());
    let right = b.map_or(&constant, |b| &regs[usize::from(b)]);
    if let Some(found) = plain_ordering(&regs[usize::from(a)], right) {
        for reg in b.into_iter().chain([a]).filter(|&reg| site.dying.contains(reg)) {
            clear(&mut regs[usize::from(reg)]);
        }
        return Ok(found & when != 0);
    }
    let mut right = b.map_or(constant, |b| share(&mut regs[usize::from(b)]));
    let mut left = operand(site, regs, a);
    if let Some(b) = b.filter(|&b| site.dying.contains(b)) {
        clear(&mut regs[usize::from(b)]);
    }
    let function = &operator_of(site)?.plain;
    if !matches!(function.name.as_str(), "==" | "!=") {
        refuse_text_against_number(&function.name, &left, &right)?;
    }
    let answer = function.call(machine, &mut [&mut left, &mut right], site.position)?;
    let holds = truth(&answer).ok_or_else(|| machine.mismatch("bool", &answer, site.position))?;
    Ok(holds == (order::of_operator(&function.name) == Some(when)))
}

#[inline]
fn plain_ordering(a: &Dynamic, b: &Dynamic) -> Option<u8> {
    if let (Some(a), Some(b)) = (a.read_lock::<ImmutableString>(), b.read_lock::<ImmutableString>())
    {
        Some(order::of_sorted(a.as_str().cmp(b.as_str())))
    } else if let (Some(a), Some(b)) = (truth(a), truth(b)) {
        Some(order::of(a, b))
    } else if is_unit(a) != is_unit(b) && !a.is_variant() && !b.is_variant() {
        Some(order::UNORDERED)
    } else {
        None
    }
}

fn refuse_text_against_number(symbol: &str, left: &Dynamic, right: &Dynamic) -> Res<()> {
    let is_text = |value: &Dynamic| value.is_string() || value.is_char();
    if is_text(left) && number(right).is_some() || number(left).is_some() && is_text(right) {
        bail!("`{symbol}` cannot order text against a number";
            "convert the text first, with `parse_int` or `parse_float`, or a letter with `to_int`");
    }
    Ok(())
}

/// Where a `switch` goes for a value, which is hashed as Rhai's parser hashed the cases.
#[inline]
pub fn case(switch: &Switch, value: &Dynamic) -> Option<Index> {
    let mut hasher = ahash::AHasher::default();
    if is_scalar(value) || value.is_string() {
        value.hash(&mut hasher);
    } else {
        hashable(value)?.hash(&mut hasher);
    }
    switch.get(&hasher.finish()).copied()
}

#[inline(never)]
fn hashable(value: &Dynamic) -> Option<Dynamic> {
    let mut value = detached(value.clone());
    let mut is_data = true;
    value.deep_scan(|part| {
        is_data &= !(part.is_variant() || part.is_fnptr() || part.is_timestamp())
    });
    is_data.then_some(value)
}
