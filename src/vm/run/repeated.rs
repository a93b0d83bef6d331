//! Compiled code that a native function calls many times, with a stack kept ready for it.

use std::cell::Cell;
use std::rc::Rc;

use rhai::{Dynamic, Position};

use super::{Pause, Stack, WINDOW, dispatch};
use crate::support::Res;
use crate::vm::Machine;
use crate::vm::code::Code;
use crate::vm::sharing::{clear, copy};

pub struct Repeated {
    code: Rc<Code>,
    /// Its first registers keep the closure's captured variables from one call to the next.
    stack: Cell<Option<Box<Stack>>>,
}

impl Repeated {
    pub fn new(code: Rc<Code>) -> Self {
        Self { code, stack: Cell::new(None) }
    }

    pub fn arity(&self) -> usize {
        self.code.parameters
    }

    /// `curried` must be the same each time.
    #[inline(always)]
    pub fn call(
        &self,
        machine: &Machine,
        curried: &[Dynamic],
        args: &[&Dynamic],
        position: Position,
        result: &mut Dynamic,
    ) -> Res<()> {
        let code = &self.code;
        let kept = code.captures.min(curried.len());
        let mut stack = self.stack.take().unwrap_or_else(|| start(machine, &curried[..kept]));
        let (first, rest) = stack.registers.split_at_mut(curried.len());
        for (slot, value) in first[kept..].iter_mut().zip(&curried[kept..]) {
            copy(value, slot);
        }
        for (slot, value) in rest.iter_mut().zip(args) {
            copy(value, slot);
        }
        let outcome = machine.nested(position, || {
            // Most callbacks call nothing, and are over without the work of a whole run.
            match dispatch::run(
                machine,
                code,
                &mut stack.registers[..WINDOW],
                0,
                &mut stack.at,
                #[cfg(target_family = "wasm")]
                &mut { super::JUMPS_BETWEEN_RESTS },
            ) {
                Ok(Pause::Return(reg)) => Ok(reg),
                pause => stack.go_on(machine, code.clone(), Some(pause), position),
            }
        });
        let outcome = stack.finish(kept..code.registers, outcome, result);
        self.stack.set(Some(stack));
        outcome
    }

    pub fn retire(&self, machine: &Machine) {
        if let Some(mut stack) = self.stack.take() {
            for slot in &mut stack.registers[..self.code.captures] {
                clear(slot);
            }
            machine.spare_stacks.borrow_mut().push(stack);
        }
    }
}

#[cold]
fn start(machine: &Machine, captured: &[Dynamic]) -> Box<Stack> {
    let mut stack = machine.spare_stack();
    stack.registers[..captured.len()].clone_from_slice(captured);
    stack
}
