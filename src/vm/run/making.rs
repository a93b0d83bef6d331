//! Arrays, maps, strings and closures from their parts, and imports.

use std::fmt::Write;

use rhai::{Array, Dynamic, Identifier, ImmutableString};

use super::calls::operand;
use crate::support::Res;
use crate::vm::Machine;
use crate::vm::code::{Code, Index, List, Pattern, Reg, Registers, Site};
use crate::vm::native::NativeSite;
use crate::vm::sharing::{int, letter, put};

#[inline(never)]
pub fn make(
    machine: &Machine,
    code: &Code,
    site: &Site,
    regs: &mut Registers,
    to: Reg,
    list: Index,
) -> Res<()> {
    let List { operands, pattern } = &code.lists[list as usize];
    let mut parts = operands.iter().map(|&part| operand(regs, part));
    let made = match pattern {
        Pattern::Array { is_continued: false } => Dynamic::from_array(parts.collect()),
        Pattern::Array { is_continued: true } => {
            let mut items: Array = parts.next().and_then(Dynamic::try_cast).unwrap_or_default();
            items.extend(parts);
            Dynamic::from_array(items)
        }
        Pattern::Map(entries, is_computed) => {
            let mut entries = entries.clone();
            for (slot, _) in entries.values_mut().zip(is_computed).filter(|(_, is)| **is) {
                put(slot, parts.next().unwrap_or_default());
            }
            Dynamic::from_map(entries)
        }
        Pattern::Text { between, to_string } => {
            let mut text = Identifier::new_const();
            let mut operands = operands.iter();
            for fixed in between {
                if !fixed.is_empty() {
                    text.push_str(fixed);
                }
                if let Some(&part) = operands.next()
                    && !write_plain(&mut text, &regs[usize::from(part.reg)])
                {
                    write(machine, site, to_string, &mut text, operand(regs, part))?;
                }
                if machine.watch.is_stopped() {
                    return Err(machine.why_stopped());
                }
            }
            ImmutableString::from(text).into()
        }
        Pattern::Closure(pointer) => {
            let mut pointer = pointer.clone();
            pointer.set_curry(parts);
            pointer.into()
        }
    };
    put(&mut regs[usize::from(to)], made);
    Ok(())
}

#[inline]
fn write(
    machine: &Machine,
    site: &Site,
    to_string: &NativeSite,
    text: &mut Identifier,
    mut value: Dynamic,
) -> Res<()> {
    let written = to_string.call(machine, &mut [&mut value], site.position)?;
    let _ = write!(text, "{written}");
    Ok(())
}

/// Adds a string, a letter or an integer to a text, and tells whether the value was one.
#[inline]
pub fn write_plain(text: &mut Identifier, value: &Dynamic) -> bool {
    if let Some(n) = int(value) {
        text.push_str(itoa::Buffer::new().format(n));
    } else if let Some(letter) = letter(value) {
        text.push(letter);
    } else if let Some(more) = value.read_lock::<ImmutableString>() {
        text.push_str(&more);
    } else {
        return false;
    }
    true
}

pub fn import(
    machine: &Machine,
    code: &Code,
    site: &Site,
    regs: &mut Registers,
    path: Reg,
    global: Index,
) -> Res<()> {
    let path = &regs[usize::from(path)];
    let Ok(path) = path.as_immutable_string_ref() else {
        return Err(machine.mismatch("string", path, site.position));
    };
    let module = machine.import(&code.source, &path, site.position)?;
    let alias = code.globals[global as usize].name.clone();
    code.library().globals.imports.borrow_mut().insert(alias, module);
    Ok(())
}
