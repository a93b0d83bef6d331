//! Variables, and chains of indices, properties and methods on them.
//!
//! As in Rhai, all the indices and arguments of a chain are worked out first. Then the chain is
//! followed in place, so that nothing along it is copied.

use std::cell::Cell;

use rhai::{Dynamic, Expr, Ident, OpAssignment, Position};

use super::expressions::{arguments, assigning};
use super::{Compiler, Label, Local, add};
use crate::algo::trace::Variable;
use crate::vm::code::probe::{Origin, Role};
use crate::vm::code::{Fault, Global, Key, Op, Place, Reg, Step};
use crate::vm::native::NativeSite;
use crate::vm::syntax::{self, Link, LinkKind};

/// A place while it is being put together, which may be used more than once.
#[derive(Clone)]
pub(super) struct Path {
    pub root: Local,
    pub position: Position,
    steps: Vec<(Key, Position, Position)>,
    /// For a trace: the variables that each step mentions.
    pub indices: Vec<Vec<Variable>>,
}

impl Path {
    pub(super) fn of(root: Local, position: Position) -> Self {
        Self { root, position, steps: Vec::new(), indices: Vec::new() }
    }

    pub(super) fn temporary(reg: Reg) -> Self {
        Self::of(Local { reg, ..Local::default() }, Position::NONE)
    }

    pub(super) fn is_whole(&self) -> bool {
        self.steps.is_empty()
    }

    /// How many of its steps, from the first on, are fields.
    pub(super) fn fields(&self) -> usize {
        self.steps.iter().take_while(|(key, ..)| matches!(key, Key::Field(_))).count()
    }

    /// The item at the index that a register holds.
    pub(super) fn item(mut self, index: Reg) -> Self {
        self.steps.push((Key::Register(index), self.position, self.position));
        self.indices.push(Vec::new());
        self
    }

    pub(super) fn place(&self) -> Place {
        let step = |(key, position, operator_position): &(Key, Position, Position)| Step {
            getter: NativeSite::new(match key {
                Key::Field(name) => format!("get${name}"),
                Key::Register(_) | Key::Int(_) => "index$get$".into(),
            }),
            key: key.clone(),
            position: *position,
            operator_position: *operator_position,
            is_costly: Cell::new(false),
            was_new: Cell::new(false),
        };
        Place {
            root: self.root.reg,
            is_cell: self.root.is_cell,
            is_constant: self.root.is_constant,
            name: self.root.name.clone(),
            position: self.position,
            steps: self.steps.iter().map(step).collect(),
        }
    }
}

impl Compiler<'_> {
    /// `regs` gives the register of each index that is not a plain number.
    fn follow(&self, path: &mut Path, link: &Link, regs: &mut impl Iterator<Item = Reg>) {
        let key = match link.kind {
            LinkKind::Field(name) => Key::Field(name.as_str().into()),
            LinkKind::Index(Expr::IntegerConstant(n, _)) => Key::Int(*n),
            LinkKind::Index(_) | LinkKind::Method(_) => Key::Register(regs.next().unwrap_or(0)),
        };
        path.steps.push((key, link.position, link.operator_position));
        path.indices.push(match link.kind {
            LinkKind::Index(index) => self.mentioned(index).into_iter().take(1).collect(),
            LinkKind::Field(_) | LinkKind::Method(_) => Vec::new(),
        });
    }

    pub(super) fn chain(&mut self, expr: &Expr, to: Reg) {
        let (root, links) = syntax::chain(expr);
        let mut regs = self.link_operands(root, &links).into_iter();
        let mut path = self.root(root);
        let mut skipped = None;
        let mut is_done = false;
        for (index, link) in links.iter().enumerate() {
            self.skip_if_nothing(link, &path, &mut skipped);
            let LinkKind::Method(call) = link.kind else {
                self.follow(&mut path, link, &mut regs);
                continue;
            };
            is_done = index + 1 == links.len();
            let result = if is_done { to } else { self.register() };
            let args: Vec<Reg> = regs.by_ref().take(call.args.len()).collect();
            self.method(call, &path, &args, link.position, result);
            path = Path::temporary(result);
        }
        if !is_done {
            self.note_read(&path);
            self.read(&path, to);
        }
        if let Some(skipped) = skipped {
            let end = self.label();
            self.emit_sure(Op::Jump { target: end });
            self.place_label(skipped);
            self.load(Dynamic::UNIT, to);
            self.place_label(end);
        }
    }

    /// The place that a chain names, if it has only indices and properties.
    pub(super) fn simple_path(&mut self, expr: &Expr) -> Option<Path> {
        let (root, links) = syntax::chain(expr);
        if links.iter().any(|link| link.is_optional || matches!(link.kind, LinkKind::Method(_))) {
            return None;
        }
        let mut regs = self.link_operands(root, &links).into_iter();
        let mut path = self.root(root);
        for link in &links {
            self.follow(&mut path, link, &mut regs);
        }
        Some(path)
    }

    fn link_operands(&mut self, root: &Expr, links: &[Link]) -> Vec<Reg> {
        let mut regs = self.operands(&arguments(links), &[root]);
        // The root leaves its register while the chain is followed.
        for reg in &mut regs {
            if Some(*reg) == self.register_of(root) {
                *reg = self.fresh(root);
            }
        }
        regs
    }

    fn skip_if_nothing(&mut self, link: &Link, path: &Path, skipped: &mut Option<Label>) {
        if link.is_optional {
            let target = *skipped.get_or_insert_with(|| self.label());
            let a = self.with_temporaries(Self::register);
            self.read(path, a);
            self.emit_sure(Op::JumpIfUnit { a, when: true, target });
            self.emit_sure(Op::Clear { reg: a });
        }
    }

    /// Where a chain starts: in a variable, or in a register that this fills.
    pub(super) fn root(&mut self, expr: &Expr) -> Path {
        let position = expr.start_position();
        if let Some(local) = syntax::variable_name(expr).and_then(|name| self.local(name)) {
            return Path::of(local.clone(), position);
        }
        let Expr::Variable(parts, ..) = expr else {
            if let Expr::ThisPtr(_) = expr {
                self.fail(Fault::UnboundThis, position);
                return Path::temporary(self.register());
            }
            return Path::temporary(self.fresh(expr));
        };
        let (_, name, modules, _) = &**parts;
        let to = self.register();
        let mut path = Path { position, ..Path::temporary(to) };
        path.root.name = name.clone();
        if !modules.is_empty() {
            path.root.is_constant = true;
            let modules: Vec<_> = modules.path.iter().map(|module| module.name.clone()).collect();
            let constant = (modules == ["global"]).then(|| self.library.globals.constant(name));
            let global = Global { path: modules, name: name.clone(), constant };
            let global = add(&mut self.code.globals, global);
            self.emit(Op::GetGlobal { to, global }, position);
        } else if let Some(pointer) = self.pointer_to(name) {
            self.load(pointer.into(), to);
        } else if let Some(preset) = self.machine.presets.get(name.as_str()) {
            self.load(preset.clone(), to);
        } else {
            self.fail(Fault::UnknownVariable(name.clone()), position);
        }
        path
    }

    fn read(&mut self, path: &Path, to: Reg) {
        let root = path.root.reg;
        if path.steps.is_empty() && !path.root.is_cell {
            if to != root {
                self.emit_sure(Op::Copy { to, from: root });
            }
            return;
        }
        let place = add(&mut self.code.places, path.place());
        let op = match path.steps[..] {
            _ if path.root.is_cell => Op::Get { to, place },
            [(Key::Register(index), ..)] => Op::GetItem { to, array: root, index, place },
            [(Key::Int(index @ 0..=255), ..)] => {
                Op::GetItemAt { to, array: root, index: index as u8, place }
            }
            [(Key::Field(_), ..)] => Op::GetField { to, record: root, place },
            [(Key::Register(row), ..), (Key::Register(column), ..)] => {
                Op::GetCell { to, table: root, row, column, place }
            }
            _ => Op::Get { to, place },
        };
        self.emit(op, path.position);
    }

    /// Sets a variable that has just been declared.
    pub(super) fn store(&mut self, name: &Ident, from: Reg) {
        let Some(root) = self.local(&name.name).cloned() else { return };
        if root.is_cell {
            let path = Path::of(root, name.pos);
            let place = add(&mut self.code.places, path.place());
            self.emit(Op::Set { from, place }, name.pos);
        } else {
            self.emit_sure(Op::Copy { to: root.reg, from });
        }
    }

    pub(super) fn assign_to_place(&mut self, how: &OpAssignment, target: &Expr, value: &Expr) {
        let (root, links) = syntax::chain(target);
        let from = match self.call_that_replaces(how, target, value) {
            Some(from) => from,
            None if self.register_of(value).is_some()
                && syntax::root_name(value) == syntax::root_name(target) =>
            {
                self.fresh(value)
            }
            None => self.operands(&[value], &arguments(&links))[0],
        };
        let mut regs = self.link_operands(root, &links).into_iter();
        let mut path = self.root(root);
        if links.is_empty() && self.local(&path.root.name).is_none() {
            return self.fail(Fault::AssignedConstant(path.root.name), target.position());
        }
        let mut skipped = None;
        for link in &links {
            self.skip_if_nothing(link, &path, &mut skipped);
            self.follow(&mut path, link, &mut regs);
        }
        let place = add(&mut self.code.places, path.place());
        let reg = path.root.reg;
        let (op, operator) = match (assigning(how), &path.steps[..]) {
            (Some((operator, site)), _) => (Op::Update { from, operator, place }, Some(site)),
            _ if path.root.is_cell || path.root.is_constant => (Op::Set { from, place }, None),
            (_, &[(Key::Register(index), ..)]) => {
                (Op::SetItem { from, array: reg, index, place }, None)
            }
            (_, &[(Key::Register(row), ..), (Key::Register(column), ..)]) => {
                (Op::SetCell { from, table: reg, row, column, place }, None)
            }
            _ => (Op::Set { from, place }, None),
        };
        if how.is_op_assignment() {
            self.note_read(&path);
        }
        self.emit(op, how.position()).operator = operator;
        let is_plain = !how.is_op_assignment() && !self.has_changes(target);
        let origin = if is_plain { self.origin(value) } else { Origin::Computed };
        self.note_assignment(&path, origin, Role::Assignment);
        if let Some(skipped) = skipped {
            self.place_label(skipped);
        }
    }

    /// In `s.items = f(s.items)`, the items are moved or lent to `f`, which can then change them
    /// without a copy. This gives the register of the result.
    pub(super) fn call_that_replaces(
        &mut self,
        how: &OpAssignment,
        target: &Expr,
        value: &Expr,
    ) -> Option<Reg> {
        let Expr::FnCall(call, at) = value else { return None };
        let (root, links) = syntax::chain(target);
        let local = self.local(syntax::variable_name(root)?)?;
        let could_be_seen = self.handler.is_some() || self.always_live.contains(local.reg);
        let index = call.args.iter().position(|arg| is_same_place(arg, target))?;
        let is_root = |arg: &Expr| self.register_of(arg) == Some(local.reg);
        let roots_passed = call.args.iter().filter(|arg| is_root(arg)).count();
        if how.is_op_assignment()
            || local.is_cell
            || local.is_constant
            // The last use of a whole variable moves it anyway.
            || links.is_empty() && !could_be_seen
            || roots_passed > usize::from(links.is_empty())
            || call.args.iter().any(|arg| self.has_changes(arg))
        {
            return None;
        }
        let callee = self.script_callee(call)?;
        let result = self.register();
        self.with_temporaries(|this| {
            let is_simple = |arg: &Expr| this.register_of(arg).is_some() || arg.is_constant();
            // An error in reading it must come before whatever the later arguments do.
            let is_read_first = !call.args[index + 1..].iter().all(is_simple);
            let mut args = Vec::new();
            for (other, arg) in call.args.iter().enumerate() {
                args.push(match other == index {
                    true if is_read_first => this.fresh(arg),
                    true => this.register(),
                    false => this.operand(arg),
                });
            }
            let Some(path) = this.simple_path(&call.args[index]) else { return };
            let (to, place) = (args[index], add(&mut this.code.places, path.place()));
            let op = if could_be_seen { Op::Lend { to, place } } else { Op::Take { to, place } };
            if !is_read_first {
                this.note_read(&path);
            }
            this.emit(op, path.position);
            this.call_script(call, callee, &args, *at, result);
            if could_be_seen {
                this.emit_sure(Op::Settle);
            }
        });
        Some(result)
    }
}

/// Whether two chains are alike, with only properties, variables and numbers for links.
fn is_same_place(one: &Expr, other: &Expr) -> bool {
    let is_same_variable =
        |a, b| syntax::variable_name(a).is_some_and(|a| syntax::variable_name(b) == Some(a));
    let is_same_link = |(a, b): (&Link, &Link)| match (a.kind, b.kind) {
        (LinkKind::Field(a), LinkKind::Field(b)) => a == b,
        (
            LinkKind::Index(Expr::IntegerConstant(a, _)),
            LinkKind::Index(Expr::IntegerConstant(b, _)),
        ) => a == b,
        (LinkKind::Index(a), LinkKind::Index(b)) => {
            syntax::variable_name(a).is_some_and(|a| syntax::variable_name(b) == Some(a))
        }
        _ => false,
    };
    let ((root, links), (other_root, other_links)) = (syntax::chain(one), syntax::chain(other));
    is_same_variable(root, other_root)
        && links.len() == other_links.len()
        && links.iter().zip(&other_links).all(is_same_link)
}
