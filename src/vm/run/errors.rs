//! Raising and catching, with the same errors at the same places as Rhai's evaluator gives.

use std::cell::Cell;
use std::rc::Rc;

use rhai::{Dynamic, Engine, EvalAltResult, Position, Scope};

use super::operators;
use crate::support::Res;
use crate::vm::Machine;
use crate::vm::code::{Code, Fault, Index, Reg, Registers, Site};
use crate::vm::sharing::{detached, put};

type Failure = Box<EvalAltResult>;

/// An error on its way through a register.
#[derive(Clone)]
struct Held(Rc<Cell<Option<Failure>>>);

pub fn held(error: Failure) -> Dynamic {
    Dynamic::from(Held(Rc::new(Cell::new(Some(error)))))
}

impl Held {
    fn within(value: &Dynamic) -> Res<Self> {
        value.clone().try_cast().ok_or_else(lost)
    }

    fn take(&self) -> Failure {
        self.0.take().unwrap_or_else(lost)
    }
}

fn lost() -> Failure {
    "internal error: a caught error has been lost".into()
}

pub fn install(engine: &mut Engine) {
    engine.register_fn("-", |error: Held| -> Res<()> { Err(error.take()) });
}

pub fn placed(mut error: Failure, position: Position) -> Failure {
    if error.position().is_none() {
        error.set_position(position);
    }
    error
}

/// An error as it leaves some code for its caller.
pub fn leaving(code: &Code, error: Failure, position: Position) -> Failure {
    match &code.name {
        Some(name) => in_function(name, &code.source, error, position),
        None => error,
    }
}

pub fn in_function(name: &str, source: &str, mut error: Failure, position: Position) -> Failure {
    if error.is_system_exception() || matches!(*error, EvalAltResult::Exit(..)) {
        error.set_position(position);
        return error;
    }
    EvalAltResult::ErrorInFunctionCall(name.into(), source.into(), error, position).into()
}

pub fn throw(_: &Machine, _: &Code, site: &Site, regs: &mut Registers, from: Reg) -> Res<()> {
    // The walker may be the one that catches it.
    let thrown = detached(operators::operand(site, regs, from));
    Err(EvalAltResult::ErrorRuntime(thrown, site.position).into())
}

pub fn caught(
    machine: &Machine,
    code: &Code,
    _: &Site,
    regs: &mut Registers,
    to: Reg,
    error: Reg,
) -> Res<()> {
    let holder = Held::within(&regs[usize::from(error)])?;
    let error = holder.take();
    let (value, error) = match error.unwrap_inner() {
        EvalAltResult::ErrorRuntime(thrown, _) => (thrown.clone(), error),
        _ => described(machine, code, error)?,
    };
    holder.0.set(Some(error));
    put(&mut regs[usize::from(to)], value);
    Ok(())
}

/// The map that Rhai makes of an error, and the error back. Only its evaluator knows the fields,
/// so that is made to catch it: negating a held error raises it.
fn described(machine: &Machine, code: &Code, error: Failure) -> Res<(Dynamic, Failure)> {
    let mut script =
        rhai::AST::clone(&*machine.snippet("try { -error } catch (map) { error = map; throw; }")?);
    script.set_source(code.source.clone());
    let mut scope = Scope::new();
    scope.push_dynamic("error", held(error));
    let error = machine.engine.run_ast_with_scope(&mut scope, &script).err().ok_or_else(lost)?;
    if !error.is_catchable() {
        return Err(error);
    }
    Ok((scope.remove("error").unwrap_or_default(), error))
}

pub fn rethrow(
    _: &Machine,
    _: &Code,
    _: &Site,
    regs: &mut Registers,
    first: Reg,
    second: Reg,
) -> Res<()> {
    let second = Held::within(&regs[usize::from(second)])?.take();
    match *second {
        EvalAltResult::ErrorRuntime(ref thrown, position) if thrown.is_unit() => {
            let mut first = Held::within(&regs[usize::from(first)])?.take();
            first.set_position(position);
            Err(first)
        }
        _ => Err(second),
    }
}

pub fn fail(_: &Machine, code: &Code, site: &Site, _: &mut Registers, fault: Index) -> Res<()> {
    let at = site.position;
    Err(Box::new(match &code.faults[fault as usize] {
        Fault::UnknownVariable(name) => EvalAltResult::ErrorVariableNotFound(name.to_string(), at),
        Fault::AssignedConstant(name) => {
            EvalAltResult::ErrorAssignmentToConstant(name.to_string(), at)
        }
        Fault::UnboundThis => EvalAltResult::ErrorUnboundThis(at),
    }))
}

#[cold]
pub fn not_a_condition(
    machine: &Machine,
    _: &Code,
    site: &Site,
    regs: &mut Registers,
    a: Reg,
) -> Res<()> {
    let value = &regs[usize::from(a)];
    Err(match &site.operator {
        Some(negation) => {
            crate::vm::native::missing(machine, &negation.plain.name, std::slice::from_ref(value))
        }
        None => machine.mismatch("bool", value, site.position),
    })
}

pub fn data_race(name: &str, position: Position) -> Failure {
    EvalAltResult::ErrorDataRace(name.into(), position).into()
}
