//! Calls of functions and methods, and closures.

use std::cell::OnceCell;
use std::rc::Rc;

use rhai::{Dynamic, Expr, FnCallExpr, FnPtr, ImmutableString, Position};

use super::chains::Path;
use super::{Compiler, add};
use crate::vm::code::{Call, Callee, Index, Op, Operand, Pattern, Reg};
use crate::vm::library::Function;
use crate::vm::native::NativeSite;
use crate::vm::pointer::{CLOSURE, Target};
use crate::vm::run::quick::Quick;
use crate::vm::syntax;

impl Compiler<'_> {
    pub(super) fn call(&mut self, call: &FnCallExpr, at: Position, to: Reg) {
        let is_capturing = std::mem::take(&mut self.is_capturing);
        self.with_temporaries(|this| {
            if this.is_operator(call) {
                return this.operator(call, at, to);
            }
            if let (true, [Expr::DynamicConstant(closure, _), captured @ ..]) =
                (is_capturing, &call.args[..])
            {
                return this.closure(closure, captured, at, to);
            }
            if let Some(callee) = this.script_callee(call) {
                let args = this.arguments_of(call);
                return this.call_script(call, callee, &args, at, to);
            }
            let (callee, (object, args)) = match (&*call.name, call.args.len()) {
                ("call", 1..) => (Callee::Pointer, this.plain_arguments(call)),
                ("curry", 2..) => (Callee::Curry, this.plain_arguments(call)),
                ("Fn", 1) => (Callee::MakePointer, this.plain_arguments(call)),
                _ => (Callee::Native, this.native_arguments(call)),
            };
            let description =
                Call { position: at, ..this.describe(call, callee, object.as_ref(), &args) };
            this.emit_call(call, description, object.as_ref(), to);
        });
    }

    /// `item in list` is a call of `contains`, unless the order of the two could show.
    fn is_operator(&self, call: &FnCallExpr) -> bool {
        call.op_token.is_some() && (call.name != "contains" || self.has_changes(&call.args[1]))
    }

    /// The function of the script's, or of a module's, that a call names.
    pub(super) fn script_callee(&self, call: &FnCallExpr) -> Option<Callee> {
        if self.is_operator(call) {
            return None;
        }
        if call.is_qualified() {
            let path = call.namespace.path.iter().map(|part| part.name.clone()).collect();
            return Some(Callee::Imported(path, call.namespace.position()));
        }
        let function = self.library.function(&call.name, call.args.len())?;
        Some(Callee::Script(Rc::downgrade(&function), OnceCell::new()))
    }

    /// As in Rhai, a variable that comes first is read last.
    pub(super) fn arguments_of(&mut self, call: &FnCallExpr) -> Vec<Reg> {
        let args: Vec<&Expr> = call.args.iter().collect();
        match args.split_first() {
            Some((first @ (Expr::Variable(..) | Expr::ThisPtr(_)), rest)) => {
                let mut regs = self.operands(rest, &[]);
                regs.insert(0, self.operand(first));
                regs
            }
            _ => self.operands(&args, &[]),
        }
    }

    pub(super) fn call_script(
        &mut self,
        call: &FnCallExpr,
        callee: Callee,
        args: &[Reg],
        at: Position,
        to: Reg,
    ) {
        let description = Call { position: at, ..self.describe(call, callee, None, args) };
        self.note_passing(call, None, args);
        let call = add(&mut self.code.calls, description);
        self.emit(Op::CallScript { to, call }, at);
    }

    fn plain_arguments(&mut self, call: &FnCallExpr) -> (Option<Path>, Vec<Reg>) {
        (None, self.operands(&call.args.iter().collect::<Vec<_>>(), &[]))
    }

    /// A native function gets its first argument in place.
    fn native_arguments(&mut self, call: &FnCallExpr) -> (Option<Path>, Vec<Reg>) {
        let Some((first, rest)) = call.args.split_first() else {
            return (None, Vec::new());
        };
        let rest: Vec<&Expr> = rest.iter().collect();
        let may_change = self.machine.may_change(&call.name);
        let is_simple = |expr: &&Expr| self.register_of(expr).is_some() || expr.is_constant();
        let (path, mut args) = if let Expr::Variable(..) | Expr::ThisPtr(_) = first {
            let args = self.operands(&rest, &[]);
            // As in Rhai, a function that is given a constant changes a copy.
            let is_copied = match syntax::variable_name(first).and_then(|name| self.local(name)) {
                Some(local) => local.is_constant && local.name != "this",
                None => true,
            };
            match may_change && is_copied {
                true => (Path::temporary(self.fresh(first)), args),
                false => (self.root(first), args),
            }
        } else if let Expr::Dot(..) | Expr::Index(..) = first
            && !may_change
            && rest.iter().all(is_simple)
            && let Some(path) = self.simple_path(first)
        {
            (path, self.operands(&rest, &[]))
        } else {
            (Path::temporary(self.fresh(first)), self.operands(&rest, &[]))
        };
        // The receiver leaves its register during the call.
        let root = path.root.reg;
        for arg in args.iter_mut().filter(|arg| **arg == root) {
            *arg = self.register();
            self.emit_sure(Op::Copy { to: *arg, from: root });
        }
        (Some(path), args)
    }

    pub(super) fn method(
        &mut self,
        call: &FnCallExpr,
        path: &Path,
        args: &[Reg],
        at: Position,
        to: Reg,
    ) {
        let overloads = self.library.overloads(&call.name).unwrap_or_default();
        let methods = overloads.iter().filter(|function| function.arity() == args.len());
        let methods: Vec<_> = methods.map(Rc::downgrade).collect();
        let callee = match &*call.name {
            "call" => Callee::Pointer,
            "curry" => Callee::Curry,
            _ if methods.is_empty() => Callee::Native,
            _ => Callee::Methods(methods),
        };
        let description =
            Call { is_method: true, position: at, ..self.describe(call, callee, Some(path), args) };
        self.emit_call(call, description, Some(path), to);
    }

    fn describe(
        &self,
        call: &FnCallExpr,
        callee: Callee,
        path: Option<&Path>,
        args: &[Reg],
    ) -> Call {
        let is_native = matches!(callee, Callee::Native);
        Call {
            name: call.name.clone(),
            callee,
            receiver: path.map(Path::place),
            is_method: false,
            args: args.iter().map(|&reg| Operand { reg, is_dying: false }).collect(),
            position: Position::NONE,
            takes_function_name: matches!(&*call.name, "map" | "filter" | "some" | "all"),
            first_argument_position: call.args.first().map_or(Position::NONE, Expr::start_position),
            native: NativeSite::new(call.name.clone()),
            quick: Quick::named(&call.name, args.len()).filter(|_| is_native && path.is_some()),
            may_change: self.machine.may_change(&call.name),
        }
    }

    fn emit_call(&mut self, call: &FnCallExpr, description: Call, object: Option<&Path>, to: Reg) {
        if !self.is_observed() {
            return self.emit_plain_call(description, to);
        }
        let args: Vec<Reg> = description.args.iter().map(|arg| arg.reg).collect();
        let is_native = matches!(description.callee, Callee::Native);
        self.note_call(call, &description.callee, object, &args);
        // The probes that follow need the object and the arguments, of which `to` may be one.
        let from = self.register();
        self.emit_plain_call(description, from);
        self.note_effects(call, is_native, object, &args, from);
        if from != to {
            self.emit_sure(Op::Copy { to, from });
        }
    }

    fn emit_plain_call(&mut self, description: Call, to: Reg) {
        let at = description.position;
        let receiver = description.receiver.as_ref().filter(|place| place.is_plain());
        let receiver = receiver.map(|place| (place.root, place.is_constant));
        let second = description.args.first().map(|arg| arg.reg);
        let quick = description.quick;
        let call = add(&mut self.code.calls, description);
        let op = match (quick, receiver, second) {
            (Some(Quick::Length), Some((a, _)), _) => Op::Length { to, a, call },
            (Some(Quick::Push), Some((array, false)), Some(item)) => {
                Op::Push { to, array, item, call }
            }
            (Some(function), Some((a, _)), b) if function.is_maths() => {
                Op::Maths { to, a, b: b.unwrap_or(a), function, call }
            }
            (Some(_), ..) => Op::Quick { to, call },
            _ => Op::Call { to, call },
        };
        self.emit(op, at);
    }

    /// The call that makes a range to loop over, if the expression is one.
    pub(super) fn range_call(&mut self, expr: &Expr) -> Option<Index> {
        let Expr::FnCall(call, _) = expr else { return None };
        let is_range =
            matches!((&*call.name, call.args.len()), (".." | "..=", 2) | ("range", 2 | 3));
        if !is_range || self.script_callee(call).is_some() {
            return None;
        }
        let args = match call.op_token {
            Some(_) => self.operands(&[&call.args[0], &call.args[1]], &[]),
            None => self.arguments_of(call),
        };
        let description = self.describe(call, Callee::Native, None, &args);
        Some(add(&mut self.code.calls, description))
    }

    pub(super) fn closure(&mut self, closure: &Dynamic, captured: &[Expr], at: Position, to: Reg) {
        let locals = captured.iter().filter_map(|expr| self.local(syntax::variable_name(expr)?));
        let (cells, captures): (Vec<Reg>, Vec<bool>) =
            locals.map(|local| (local.reg, local.is_constant)).unzip();
        let pointer = closure.read_lock::<FnPtr>().and_then(|closure| {
            let definition = self.library.named(closure.fn_name()).first()?.clone();
            let function = Function::new(definition, self.library, captures);
            self.machine.pointer(CLOSURE, Target::Closure(function, self.library.clone())).ok()
        });
        match pointer {
            Some(pointer) if cells.is_empty() => self.load(pointer.into(), to),
            Some(pointer) => {
                let list = self.list(&cells, Pattern::Closure(pointer));
                self.emit(Op::MakeClosure { to, list }, at);
            }
            None => self.load(closure.clone(), to),
        }
    }

    /// A function's bare name is a pointer to it.
    pub(super) fn pointer_to(&self, name: &ImmutableString) -> Option<FnPtr> {
        self.library.named(name).first()?;
        self.machine.pointer(name, Target::Named(name.clone(), self.library.clone())).ok()
    }
}
