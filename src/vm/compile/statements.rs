//! Statements other than loops.

use rhai::{
    ASTFlags, Dynamic, Expr, FlowControl, Ident, OpAssignment, Position, Stmt,
    SwitchCasesCollection,
};

use super::chains::Path;
use super::{Compiler, Dest, Keep, Label, Local, add};
use crate::vm::code::probe::{Origin, Role};
use crate::vm::code::{Fault, Global, Handler, Op, Reg, Switch};

impl Compiler<'_> {
    pub(super) fn statements(&mut self, statements: &[Stmt], dest: Dest) {
        let Some((last, earlier)) = statements.split_last() else { return self.nothing(dest) };
        for statement in earlier {
            self.statement(statement, Dest::Discard);
        }
        self.statement(last, dest);
    }

    pub(super) fn block(&mut self, statements: &[Stmt], dest: Dest) {
        self.in_block(|this| this.statements(statements, dest));
    }

    /// Gives `()` as a statement's value.
    pub(super) fn nothing(&mut self, dest: Dest) {
        if dest != Dest::Discard {
            self.deliver(dest, |this, to| this.load(Dynamic::UNIT, to));
        }
    }

    /// Sends on the value that `produce` writes to a register, as the last thing that it does.
    pub(super) fn deliver(&mut self, dest: Dest, produce: impl FnOnce(&mut Self, Reg)) {
        self.deliver_from(Origin::Computed, dest, produce);
    }

    fn deliver_from(&mut self, origin: Origin, dest: Dest, produce: impl FnOnce(&mut Self, Reg)) {
        self.with_temporaries(|this| {
            let reg = if let Dest::Register(reg) = dest { reg } else { this.register() };
            produce(this, reg);
            if dest == Dest::Return {
                this.emit_return(reg, origin);
            }
        });
    }

    pub(super) fn expression_to(&mut self, expr: &Expr, dest: Dest) {
        match (expr, self.register_of(expr)) {
            (Expr::Stmt(block), _) => self.block(block.statements(), dest),
            (_, Some(_)) if dest == Dest::Discard => {}
            // A variable of the top level may yet be kept, and `this` goes back to its owner.
            (Expr::Variable(..), Some(from)) if dest == Dest::Return && self.keep.is_none() => {
                self.emit_return(from, self.origin(expr));
            }
            _ => self.deliver_from(self.origin(expr), dest, |this, to| this.value(expr, to)),
        }
    }

    fn statement(&mut self, statement: &Stmt, dest: Dest) {
        self.line = statement.position().line().unwrap_or(self.line);
        match statement {
            Stmt::Expr(expr) => self.expression_to(expr, dest),
            Stmt::FnCall(call, at) => {
                let origin = self.origin_of_call(call);
                self.deliver_from(origin, dest, |this, to| this.call(call, *at, to));
            }
            Stmt::Block(block) => self.block(block.statements(), dest),
            Stmt::If(flow, _) => self.choice(flow, dest),
            Stmt::Switch(parts, _) => self.in_block(|this| this.switch(&parts.0, &parts.1, dest)),
            Stmt::TryCatch(flow, _) => self.in_block(|this| this.attempt(flow, dest)),
            Stmt::While(..) | Stmt::Do(..) | Stmt::For(..) => self.repetition(statement, dest),
            Stmt::BreakLoop(value, flags, at) => {
                self.leave_loop(value.as_deref(), flags.contains(ASTFlags::BREAK), *at);
            }
            Stmt::Return(value, flags, at) => {
                let value = value.as_deref().unwrap_or(&Expr::Unit(Position::NONE));
                if flags.contains(ASTFlags::BREAK) {
                    let from = self.with_temporaries(|this| this.operand(value));
                    self.emit(Op::Throw { from }, *at);
                } else {
                    self.expression_to(value, Dest::Return);
                }
            }
            other => {
                self.declaration_or_change(other);
                self.nothing(dest);
            }
        }
    }

    fn declaration_or_change(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Var(parts, flags, _) => self.variable(&parts.0, &parts.1, *flags),
            Stmt::Assignment(parts) => {
                self.with_temporaries(|this| this.assignment(&parts.0, &parts.1.lhs, &parts.1.rhs));
            }
            Stmt::Import(parts, _) => {
                let path = self.with_temporaries(|this| this.operand(&parts.0));
                let alias = Global { path: Vec::new(), name: parts.1.name.clone(), constant: None };
                let global = add(&mut self.code.globals, alias);
                self.emit(Op::Import { path, global }, parts.0.start_position());
            }
            Stmt::Export(names, _) => {
                let (name, alias) = &**names;
                self.export(name, if alias.is_empty() { name } else { alias });
            }
            Stmt::Share(names) => {
                self.is_capturing = true;
                for (name, _) in names.iter() {
                    self.make_capturable(name);
                }
            }
            _ => {}
        }
    }

    /// A closure captures only variables, so a preset such as `ARGS` becomes one.
    fn make_capturable(&mut self, name: &Ident) {
        if self.local(&name.name).is_some() {
            return;
        }
        let Some(preset) = self.machine.presets.get(name.as_str()) else {
            return self.fail(Fault::UnknownVariable(name.name.clone()), name.pos);
        };
        let reg = self.register();
        self.load(preset.clone(), reg);
        self.declare(&name.name, reg, true, false);
        self.note_declaration(Origin::Computed, name.pos);
    }

    fn variable(&mut self, name: &Ident, value: &Expr, flags: ASTFlags) {
        let is_constant = flags.contains(ASTFlags::CONSTANT);
        // A second `let` in one block hides the first for good, and so takes over its register.
        let in_block = &self.locals[self.blocks.last().copied().unwrap_or(0)..];
        let hidden = in_block.iter().rev().find(|local| local.name == name.name);
        let is_free =
            |local: &&Local| !local.is_exported && usize::from(local.reg) >= self.code.captures;
        let reg = match hidden.filter(is_free).map(|local| local.reg) {
            Some(reg) => {
                self.value(value, reg);
                reg
            }
            None => self.fresh(value),
        };
        let keep = self.keep.filter(|_| self.blocks.is_empty());
        if keep.is_some() && is_constant {
            let constant = Some(self.library.globals.constant(&name.name));
            let global = Global { path: Vec::new(), name: name.name.clone(), constant };
            let global = add(&mut self.code.globals, global);
            self.emit_sure(Op::SetConstant { from: reg, global });
        }
        let (origin, mentioned) = (self.origin(value), self.mentioned(value));
        self.declare(&name.name, reg, is_constant, false);
        self.note_declaration(origin, name.pos);
        self.note_derivation(&name.name, mentioned);
        if keep == Some(Keep::All) {
            self.keep_latest(&name.name);
        }
        if flags.contains(ASTFlags::EXPORTED) {
            self.export(name, name);
        }
    }

    fn export(&mut self, name: &Ident, alias: &Ident) {
        let Some(local) = self.locals.iter_mut().rev().find(|local| local.name == name.name) else {
            return self.fail(Fault::UnknownVariable(name.name.clone()), name.pos);
        };
        if self.keep == Some(Keep::Exports) {
            local.is_exported = true;
            let local = local.clone();
            self.keep_local(&local, &alias.name);
        }
    }

    fn assignment(&mut self, how: &OpAssignment, target: &Expr, value: &Expr) {
        let variable = crate::vm::syntax::variable_name(target).and_then(|name| self.local(name));
        let Some(local) = variable.filter(|local| !local.is_cell && !local.is_constant).cloned()
        else {
            return self.assign_to_place(how, target, value);
        };
        let (to, mut origin) = (local.reg, self.origin(value));
        if how.is_op_assignment() {
            self.update_register(how, to, value);
            origin = Origin::Computed;
        } else if let Some(from) = self.call_that_replaces(how, target, value) {
            self.emit_sure(Op::Copy { to, from });
        } else {
            self.value(value, to);
        }
        self.note_derivation(&local.name, self.mentioned(value));
        self.note_assignment(&Path::of(local, target.position()), origin, Role::Assignment);
    }

    fn choice(&mut self, flow: &FlowControl, dest: Dest) {
        let (otherwise, end) = (self.label(), self.label());
        self.branch(&flow.expr, false, otherwise);
        self.block(flow.body.statements(), dest);
        if dest != Dest::Discard || !flow.branch.is_empty() {
            self.jump_past(end, dest);
        }
        self.place_label(otherwise);
        self.block(flow.branch.statements(), dest);
        self.place_label(end);
    }

    /// Ends one arm of a statement, which has not returned already.
    fn jump_past(&mut self, end: Label, dest: Dest) {
        if dest != Dest::Return {
            self.emit_sure(Op::Jump { target: end });
        }
    }

    fn switch(&mut self, subject: &Expr, cases: &SwitchCasesCollection, dest: Dest) {
        // A guard may change the variable, but not what is being matched.
        let is_guarded =
            cases.expressions.iter().any(|case| !matches!(case.lhs, Expr::BoolConstant(true, _)));
        let a = if is_guarded { self.fresh(subject) } else { self.operand(subject) };
        let arms: Vec<Label> = cases.expressions.iter().map(|_| self.label()).collect();
        let (unmatched, no_arm, end) = (self.label(), self.label(), self.label());
        let switch = add(&mut self.code.switches, Switch::default());
        self.emit_sure(Op::Switch { a, switch });

        self.place_label(unmatched);
        for range in &cases.ranges {
            let (within, beyond) = (self.label(), self.label());
            let index = add(&mut self.code.ranges, range.clone());
            self.emit_sure(Op::JumpIfWithin { a, range: index, target: within });
            self.emit_sure(Op::Jump { target: beyond });
            self.place_label(within);
            self.branch(&cases.expressions[range.index()].lhs, true, arms[range.index()]);
            self.place_label(beyond);
        }
        self.emit_sure(Op::Jump { target: cases.def_case.map_or(no_arm, |index| arms[index]) });

        for (&hash, case) in &cases.cases {
            let mut target = self.label_here();
            match case.blocks[..] {
                [only] if !is_guarded => target = arms[only],
                _ => {
                    for &index in &case.blocks {
                        self.branch(&cases.expressions[index].lhs, true, arms[index]);
                    }
                    self.emit_sure(Op::Jump { target: unmatched });
                }
            }
            self.code.switches[switch as usize].insert(hash, target);
        }

        for (case, label) in cases.expressions.iter().zip(arms) {
            self.place_label(label);
            self.expression_to(&case.rhs, dest);
            self.jump_past(end, dest);
        }
        self.place_label(no_arm);
        self.nothing(dest);
        self.place_label(end);
    }

    fn attempt(&mut self, flow: &FlowControl, dest: Dest) {
        let (first, second) = (self.register(), self.register());
        let (catch, rethrow, end) = (self.label(), self.label(), self.label());
        let outer = self.handler.replace(Handler { target: catch, error: first });
        self.block(flow.body.statements(), dest);
        self.jump_past(end, dest);

        self.handler = outer;
        self.place_label(rethrow);
        self.emit_sure(Op::Rethrow { first, second });

        self.place_label(catch);
        self.note_all_variables();
        if let Expr::Variable(parts, ..) = &flow.expr {
            let to = self.register();
            self.emit_sure(Op::Caught { to, error: first });
            self.declare(&parts.1, to, false, false);
            self.note_declaration(Origin::Computed, flow.expr.position());
        }
        self.handler = Some(Handler { target: rethrow, error: second });
        self.block(flow.branch.statements(), Dest::Discard);
        self.handler = outer;
        self.nothing(dest);
        self.place_label(end);
    }
}
