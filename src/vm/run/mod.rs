//! Running register code: the stack of calls, and what happens when one begins, ends or fails.

mod calls;
mod dispatch;
pub mod equality;
pub mod errors;
mod fields;
pub mod loans;
mod loops;
mod making;
mod operators;
pub mod places;
pub mod properties;
pub mod quick;
pub mod repeated;
mod shortcuts;

use std::iter::once_with;
use std::ops::{ControlFlow, Range};
use std::rc::Rc;

use rhai::{Dynamic, EvalAltResult, Position};

use super::code::{Code, Op, REGISTERS, Reg, Registers};
use super::library::{Function, This};
use super::sharing::{clear, put, transfer};
use super::{CALL_LEVELS, Machine, depth, walker};
use crate::support::stop::Reason;
use crate::support::{Error, Res};

/// The native functions that wait for a person.
const WAITING_FUNCTIONS: [&str; 2] = ["play", "read_line"];

/// A call that waits for the one that it made.
struct Frame {
    code: Rc<Code>,
    /// The operation that made the call.
    at: usize,
    base: usize,
    result: Reg,
    /// Whether a method's object has been moved into the call, and must go back.
    has_lent: bool,
}

/// Why the loop over one call's operations has paused.
enum Pause {
    /// The arguments are in the registers after the caller's.
    Call {
        code: Rc<Code>,
        result: Reg,
        has_lent: bool,
    },
    Return(Reg),
    /// The call is to go on at this operation.
    #[cfg(target_family = "wasm")]
    Rest(usize),
}

/// A browser optimises a function while it runs, but uses the result only from its next call on. So
/// the loop is left now and then. Only the allocator can raise the stop flag there, and can wait.
#[cfg(target_family = "wasm")]
const JUMPS_BETWEEN_RESTS: u32 = 1000;

#[cfg(target_family = "wasm")]
#[cold]
fn rest(machine: &Machine, at: &mut usize, jump: usize, target: usize) -> Res<Pause> {
    *at = jump;
    if machine.watch.is_stopped() { Err(machine.why_stopped()) } else { Ok(Pause::Rest(target)) }
}

/// The registers and frames of compiled calls. A native function that calls back starts another.
pub struct Stack {
    registers: Vec<Dynamic>,
    frames: Vec<Frame>,
    /// The operation that the innermost call has reached.
    at: usize,
    /// Only a script's outermost stack can be left standing.
    pub may_wait: bool,
    /// The code and the base of the innermost call, while the stack is left standing.
    waiting: Option<(Rc<Code>, usize)>,
}

/// A call's own registers, and room for the arguments of the next.
const WINDOW: usize = 2 * REGISTERS;

#[inline(always)]
fn registers_from(slots: &mut [Dynamic], base: usize) -> &mut Registers {
    slots[base..].first_chunk_mut().expect("the stack grows before each call")
}

impl Stack {
    pub fn new() -> Box<Self> {
        let registers = std::iter::repeat_with(|| Dynamic::UNIT).take(WINDOW).collect();
        Box::new(Self { registers, frames: Vec::new(), at: 0, may_wait: false, waiting: None })
    }

    /// The registers of the first call.
    pub fn window(&mut self) -> &mut Registers {
        registers_from(&mut self.registers, 0)
    }

    pub fn progress_of_first_call(&self) -> usize {
        self.frames.first().map_or(self.at, |frame| frame.at)
    }

    /// Runs code whose arguments are in the window, and tells which register has the result.
    pub fn run(&mut self, machine: &Machine, code: Rc<Code>, position: Position) -> Res<Reg> {
        self.go_on(machine, code, None, position)
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    /// Makes the call that had to wait once more, and goes on from there.
    pub fn resume(&mut self, machine: &Machine) -> Res<Reg> {
        let code = self.waiting.as_ref().ok_or("internal error: no script is waiting")?.0.clone();
        self.go_on(machine, code, None, Position::NONE)
    }

    /// Such a call has at most one argument, which stays in its place, so it can be made again.
    #[cold]
    fn must_wait(&self, code: &Code, error: &EvalAltResult) -> bool {
        let Op::Call { call, .. } = code.ops[self.at] else { return false };
        self.may_wait
            && WAITING_FUNCTIONS.contains(&code.calls[call as usize].name.as_str())
            && Error::from_script(error) == Error::Stopped(Reason::Waiting)
    }

    /// As [`Self::run`], for code that may have run as far as its first pause already.
    #[inline]
    fn go_on(
        &mut self,
        machine: &Machine,
        code: Rc<Code>,
        paused: Option<Res<Pause>>,
        position: Position,
    ) -> Res<Reg> {
        let mut result = self.go_on_until_rest(machine, code, paused, position)?;
        loop {
            match result {
                ControlFlow::Break(reg) => return Ok(reg),
                ControlFlow::Continue(code) => {
                    result = self.go_on_until_rest(machine, code, None, position)?;
                }
            }
        }
    }

    #[inline(never)]
    fn go_on_until_rest(
        &mut self,
        machine: &Machine,
        mut code: Rc<Code>,
        mut paused: Option<Res<Pause>>,
        position: Position,
    ) -> Res<ControlFlow<Reg, Rc<Code>>> {
        #[cfg(target_family = "wasm")]
        let mut jumps_left = JUMPS_BETWEEN_RESTS;
        let (mut base, mut next) = self.waiting.take().map_or((0, 0), |(_, base)| (base, self.at));
        loop {
            let window = &mut self.registers[base..base + WINDOW];
            let pause = match paused.take() {
                Some(pause) => pause,
                None => dispatch::run(
                    machine,
                    &code,
                    window,
                    next,
                    &mut self.at,
                    #[cfg(target_family = "wasm")]
                    &mut jumps_left,
                ),
            };
            let error = match pause {
                Ok(Pause::Call { code: callee, result, has_lent }) => {
                    let caller = std::mem::replace(&mut code, callee);
                    let end = base + caller.registers;
                    // Unlike `push`, this makes room first, and so writes the frame only once.
                    let at = self.at;
                    self.frames.extend(once_with(|| Frame {
                        code: caller,
                        at,
                        base,
                        result,
                        has_lent,
                    }));
                    (base, next, self.at) = (end, 0, 0);
                    if self.registers.len() < base + WINDOW {
                        self.registers.resize_with(2 * (base + WINDOW), || Dynamic::UNIT);
                    }
                    match machine.descend() {
                        Ok(()) => continue,
                        Err(error) => error,
                    }
                }
                Ok(Pause::Return(from)) => {
                    let Some(caller) = self.frames.pop() else {
                        return Ok(ControlFlow::Break(from));
                    };
                    let from = base + usize::from(from);
                    let to = caller.base + usize::from(caller.result);
                    let outcome = if caller.has_lent {
                        // The object goes back first, since the result may be meant to replace it.
                        let value = self.registers[from].take();
                        let outcome = self.leave(machine, caller, &mut code, &mut base);
                        outcome.map(|()| put(&mut self.registers[to], value))
                    } else {
                        let (below, above) = self.registers.split_at_mut(from);
                        transfer(&mut above[0], &mut below[to]);
                        self.leave(machine, caller, &mut code, &mut base)
                    };
                    match outcome {
                        Ok(()) => {
                            next = self.at + 1;
                            continue;
                        }
                        Err(error) => error,
                    }
                }
                #[cfg(target_family = "wasm")]
                Ok(Pause::Rest(target)) => {
                    (self.at, self.waiting) = (target, Some((code.clone(), base)));
                    return Ok(ControlFlow::Continue(code));
                }
                Err(error) => error,
            };
            if self.must_wait(&code, &error) {
                self.waiting = Some((code, base));
                return Err(error);
            }
            match self.unwind(machine, error, &mut code, &mut base) {
                Ok(handler) => next = handler,
                Err(error) => return Err(errors::leaving(&code, error, position)),
            }
        }
    }

    /// Moves out the result of the first call, and empties its registers.
    #[inline(always)]
    fn finish(&mut self, used: Range<usize>, outcome: Res<Reg>, result: &mut Dynamic) -> Res<()> {
        if let Ok(reg) = outcome {
            transfer(&mut self.registers[usize::from(reg)], result);
        }
        for slot in &mut self.registers[used] {
            clear(slot);
        }
        outcome.map(|_| ())
    }

    /// Ends the innermost call, and makes `code` and `base` its caller's.
    #[inline(always)]
    fn leave(
        &mut self,
        machine: &Machine,
        caller: Frame,
        code: &mut Rc<Code>,
        base: &mut usize,
    ) -> Res<()> {
        let callee = std::mem::replace(code, caller.code);
        let used = &mut self.registers[*base..*base + callee.registers];
        let this = caller.has_lent.then(|| used[callee.parameters].take());
        for slot in used {
            clear(slot);
        }
        machine.depth.set(machine.depth.get() - 1);
        (*base, self.at) = (caller.base, caller.at);
        match (this, code.ops[self.at]) {
            (Some(this), Op::Call { call, .. }) => {
                let registers = registers_from(&mut self.registers, *base);
                calls::give_back(machine, &code.calls[call as usize], registers, this)
            }
            _ => Ok(()),
        }
    }

    /// Ends calls until one catches the error, and gives the operation where that goes on.
    #[cold]
    fn unwind(
        &mut self,
        machine: &Machine,
        mut error: Box<EvalAltResult>,
        code: &mut Rc<Code>,
        base: &mut usize,
    ) -> Res<usize> {
        error = errors::placed(error, code.sites[self.at].position);
        loop {
            if let [.., Op::Lend { place, .. }] | [.., Op::Lend { place, .. }, Op::Observe { .. }] =
                code.ops[..self.at]
            {
                let registers = registers_from(&mut self.registers, *base);
                loans::recall(machine, &code.places[place as usize], registers);
            }
            if let Some(handler) = code.sites[self.at].handler
                && error.is_catchable()
            {
                put(&mut self.registers[*base + usize::from(handler.error)], errors::held(error));
                return Ok(handler.target as usize);
            }
            let Some(caller) = self.frames.pop() else { return Err(error) };
            error = errors::leaving(code, error, caller.code.sites[caller.at].position);
            // The first error is the one to report.
            let _ = self.leave(machine, caller, code, base);
        }
    }
}

impl Machine {
    /// Counts one more call, which `Stack::leave` or the caller takes off again even on an error.
    #[inline(always)]
    fn descend(&self) -> Res<()> {
        let depth = self.depth.get() + 1;
        self.depth.set(depth);
        if depth > CALL_LEVELS || self.watch.is_stopped() {
            return Err(self.why_stopped());
        }
        Ok(())
    }

    #[cold]
    fn why_stopped(&self) -> Box<EvalAltResult> {
        match self.watch.check() {
            Err(stopped) => stopped.into(),
            Ok(()) => EvalAltResult::ErrorStackOverflow(Position::NONE).into(),
        }
    }

    /// Calls a function from Rust. `args` are used up, and `this` is changed in place.
    pub(super) fn call_function(
        &self,
        function: &Function,
        this: Option<&mut Dynamic>,
        mode: This,
        args: &mut [Dynamic],
        position: Position,
    ) -> Res<Dynamic> {
        match &function.definition.wrapper {
            Some(wrapper) => wrapper(self, args, &|args| {
                self.call_body(function, None, This::Unbound, args, position)
            }),
            None => self.call_body(function, this, mode, args, position),
        }
    }

    #[inline]
    fn call_body(
        &self,
        function: &Function,
        this: Option<&mut Dynamic>,
        mode: This,
        args: &mut [Dynamic],
        position: Position,
    ) -> Res<Dynamic> {
        self.nested(position, || match function.code(self, mode) {
            Some(code) => self.call_code(code, this, args, position),
            None => walker::function(self, function, this, mode, args).map_err(|error| {
                let definition = &function.definition;
                errors::in_function(&definition.syntax.name, &definition.source, error, position)
            }),
        })
    }

    /// Makes a call that takes room on the machine's own stack.
    #[inline(always)]
    fn nested<T>(&self, position: Position, call: impl FnOnce() -> Res<T>) -> Res<T> {
        let depth = self.depth.get();
        let outcome = match self.descend() {
            Ok(()) if !depth::is_stack_full() => call(),
            _ => Err(errors::placed(self.why_stopped(), position)),
        };
        self.depth.set(depth);
        outcome
    }

    #[inline]
    fn spare_stack(&self) -> Box<Stack> {
        self.spare_stacks.borrow_mut().pop().unwrap_or_else(Stack::new)
    }

    #[inline]
    fn call_code(
        &self,
        code: &Rc<Code>,
        mut this: Option<&mut Dynamic>,
        args: &mut [Dynamic],
        position: Position,
    ) -> Res<Dynamic> {
        let mut stack = self.spare_stack();
        for (slot, arg) in stack.registers.iter_mut().zip(args) {
            transfer(arg, slot);
        }
        if let Some(this) = &mut this {
            transfer(this, &mut stack.registers[code.parameters]);
        }
        let outcome = stack.run(self, code.clone(), position);
        if let Some(this) = this {
            transfer(&mut stack.registers[code.parameters], this);
        }
        let mut result = Dynamic::UNIT;
        let outcome = stack.finish(0..code.registers, outcome, &mut result);
        self.spare_stacks.borrow_mut().push(stack);
        outcome.map(|()| result)
    }
}
