//! Loops. Each has its test at the bottom, so that a round takes one jump.

use rhai::{ASTFlags, Dynamic, Expr, FlowControl, Ident, Position, Stmt};

use super::{Compiler, Dest, Label, Loop};
use crate::vm::code::Op;

impl Compiler<'_> {
    pub(super) fn repetition(&mut self, statement: &Stmt, dest: Dest) {
        let compile = |this: &mut Self, result| {
            let (again, exit) = (this.label(), this.label());
            let parts = Loop { again, exit, result };
            this.in_block(|this| match statement {
                Stmt::While(flow, at) => this.while_loop(flow, parts, *at),
                Stmt::Do(flow, flags, _) => {
                    this.do_loop(flow, parts, !flags.contains(ASTFlags::NEGATED));
                }
                Stmt::For(header, at) => {
                    this.for_loop(&header.0, header.1.as_ref(), &header.2, parts, *at);
                }
                _ => {}
            });
        };
        match dest {
            Dest::Discard => compile(self, None),
            _ => self.deliver(dest, |this, to| compile(this, Some(to))),
        }
    }

    fn body(&mut self, flow: &FlowControl, parts: Loop) {
        self.loops.push(parts);
        self.block(flow.body.statements(), Dest::Discard);
        self.loops.pop();
    }

    /// Where a loop has run its course, and gives ().
    fn end_loop(&mut self, parts: Loop) {
        if let Some(result) = parts.result {
            self.load(Dynamic::UNIT, result);
        }
        self.place_label(parts.exit);
    }

    fn enter_at_test(&mut self, parts: Loop, at: Position) -> Label {
        self.emit(Op::Jump { target: parts.again }, at);
        self.label_here()
    }

    fn while_loop(&mut self, flow: &FlowControl, parts: Loop, at: Position) {
        let top = self.enter_at_test(parts, at);
        self.body(flow, parts);
        self.place_label(parts.again);
        match flow.expr {
            Expr::BoolConstant(true, _) | Expr::Unit(_) => {
                self.emit(Op::Jump { target: top }, at);
            }
            _ => self.branch(&flow.expr, true, top),
        }
        self.end_loop(parts);
    }

    /// As in Rhai, `continue` goes to the top without the test.
    fn do_loop(&mut self, flow: &FlowControl, parts: Loop, goes_on_when: bool) {
        self.place_label(parts.again);
        self.body(flow, parts);
        self.branch(&flow.expr, goes_on_when, parts.again);
        self.end_loop(parts);
    }

    fn for_loop(
        &mut self,
        name: &Ident,
        counter: Option<&Ident>,
        flow: &FlowControl,
        parts: Loop,
        at: Position,
    ) {
        let [state, ..] = [self.register(), self.register(), self.register()];
        self.with_temporaries(|this| match this.range_call(&flow.expr) {
            Some(call) => {
                this.emit(Op::StartCounting { state, call }, flow.expr.position());
            }
            None => {
                let from = this.operand(&flow.expr);
                this.emit(Op::StartLoop { state, from }, flow.expr.start_position());
            }
        });
        let count = counter.map(|_| self.register());
        if let Some(to) = count {
            self.emit_sure(Op::Int { to, value: -1 });
        }
        // As in Rhai, closures that capture the variable all share one cell.
        for name in counter.into_iter().chain([name]) {
            let reg = self.register();
            if self.captured.contains(name.as_str()) {
                self.load(Dynamic::UNIT, reg);
            }
            self.declare(&name.name, reg, false, false);
        }
        let direct = self.local(&name.name).filter(|local| !local.is_cell).map(|local| local.reg);
        let item = direct.unwrap_or_else(|| self.register());

        let top = self.enter_at_test(parts, at);
        if let (Some(counter), Some(count)) = (counter, count) {
            self.emit_sure(Op::AddInt { to: count, a: count, b: 1 });
            self.store(counter, count);
        }
        if direct.is_none() {
            self.store(name, item);
        }
        self.body(flow, parts);
        self.place_label(parts.again);
        self.emit(Op::Next { state, to: item, target: top }, flow.expr.position());
        self.end_loop(parts);
        self.emit_sure(Op::Clear { reg: state });
    }

    pub(super) fn leave_loop(&mut self, value: Option<&Expr>, is_break: bool, at: Position) {
        let Some(&Loop { again, exit, result }) = self.loops.last() else { return };
        if is_break {
            let dest = result.map_or(Dest::Discard, Dest::Register);
            match value {
                Some(value) => self.expression_to(value, dest),
                None => self.nothing(dest),
            }
        }
        self.emit(Op::Jump { target: if is_break { exit } else { again } }, at);
    }
}
