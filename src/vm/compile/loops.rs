//! Loops. Each has its test at the bottom, so that a round takes one jump.

use rhai::{ASTFlags, Dynamic, Expr, FlowControl, Ident, Position, Stmt};

use super::chains::Path;
use super::{Compiler, Dest, Label, Loop};
use crate::vm::code::Op;
use crate::vm::code::probe::{Origin, Probe, Role};
use crate::vm::syntax::{self, Link, LinkKind};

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

    /// A round, after its start.
    fn body(&mut self, flow: &FlowControl, parts: Loop) {
        let ending = self.label();
        self.loops.push(Loop { again: ending, ..parts });
        self.block(flow.body.statements(), Dest::Discard);
        self.loops.pop();
        self.place_label(ending);
        self.probe(Probe::EndRound, Position::NONE);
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
        let top = self.label_here();
        self.probe(Probe::BeginRound, at);
        top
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
        self.probe(Probe::BeginRound, Position::NONE);
        self.loops.push(parts);
        self.block(flow.body.statements(), Dest::Discard);
        self.loops.pop();
        self.probe(Probe::EndRound, Position::NONE);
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
        let looped = self.looped_over(flow);
        let count = (counter.is_some() || looped.is_some()).then(|| self.register());
        if let Some(to) = count {
            self.emit_sure(Op::Int { to, value: -1 });
        }
        // As in Rhai, closures that capture the variable all share one cell.
        for name in counter.into_iter().chain([name]) {
            let reg = self.register();
            if self.captured.contains(name.as_str()) || self.is_observed() {
                self.load(Dynamic::UNIT, reg);
            }
            self.declare(&name.name, reg, false, false);
            self.note_declaration(Origin::Computed, name.pos);
        }
        let direct = self.local(&name.name).filter(|local| !local.is_cell).map(|local| local.reg);
        let item = direct.unwrap_or_else(|| self.register());

        let top = self.enter_at_test(parts, at);
        if let Some(count) = count {
            self.emit_sure(Op::AddInt { to: count, a: count, b: 1 });
        }
        if let (Some(counter), Some(count)) = (counter, count) {
            self.store(counter, count);
            self.note_loop_variable(counter, Origin::Computed);
        }
        if direct.is_none() {
            self.store(name, item);
        }
        let mut origin = Origin::Computed;
        if let (Some(path), Some(count)) = (looped, count) {
            let mut path = path.item(count);
            path.indices[0].extend(counter.and_then(|name| self.local(&name.name)?.variable));
            self.note_read(&path);
            origin = Origin::Part;
        }
        self.note_loop_variable(name, origin);
        self.body(flow, parts);
        self.place_label(parts.again);
        self.emit(Op::Next { state, to: item, target: top }, flow.expr.position());
        self.end_loop(parts);
        self.emit_sure(Op::Clear { reg: state });
    }

    /// For a trace: the variable whose items a `for` goes through, if its body leaves that alone.
    fn looped_over(&self, flow: &FlowControl) -> Option<Path> {
        self.listing.as_ref()?;
        let (root, links) = syntax::chain(&flow.expr);
        let is_letters = |link: &Link| match link.kind {
            LinkKind::Method(call) => call.name == "chars" && call.args.is_empty(),
            LinkKind::Index(_) | LinkKind::Field(_) => false,
        };
        let name = syntax::variable_name(root).filter(|_| links.iter().all(is_letters))?;
        let mut is_changed = false;
        syntax::visit_all(flow.body.statements(), &mut |node| {
            is_changed |= self.changed_by(node) == Some(name);
        });
        (!is_changed).then_some(Path::of(self.local(name)?.clone(), root.position()))
    }

    fn note_loop_variable(&mut self, name: &Ident, origin: Origin) {
        if let Some(local) = self.local(&name.name).cloned() {
            self.note_assignment(&Path::of(local, name.pos), origin, Role::LoopVariable);
        }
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
