//! Values, operators and conditions.

use rhai::{Dynamic, Expr, FnCallExpr, ImmutableString, OpAssignment, Position};
use rustc_hash::FxHashSet;

use super::chains::Path;
use super::{Compiler, Dest, Label, add};
use crate::vm::code::probe::Cost;
use crate::vm::code::{
    Index, List, Op, Operand, Operator, OperatorSite, Pattern, Reg, Right, order,
};
use crate::vm::native::NativeSite;
use crate::vm::run::quick::Quick;
use crate::vm::syntax::{self, Change, LinkKind, Node};

/// An array is built from this many registers at a time.
const ITEMS_AT_ONCE: usize = 24;

impl Compiler<'_> {
    /// The register of a variable that is no more than that.
    pub(super) fn register_of(&self, expr: &Expr) -> Option<Reg> {
        let local = self.local(syntax::variable_name(expr)?)?;
        (!local.is_cell).then_some(local.reg)
    }

    /// A register that holds the value, to be read before any variable changes.
    pub(super) fn operand(&mut self, expr: &Expr) -> Reg {
        self.register_of(expr).unwrap_or_else(|| self.fresh(expr))
    }

    /// A new register that holds the value.
    pub(super) fn fresh(&mut self, expr: &Expr) -> Reg {
        if let Expr::Stmt(_) = expr {
            let to = self.register();
            self.value(expr, to);
            return to;
        }
        // The result may go where its first operand was, so `a + b + c + …` needs few registers.
        self.value(expr, self.next_register());
        self.register()
    }

    /// Registers for values that are worked out in turn. A variable is copied if any of them, or of
    /// `later`, may change it.
    pub(super) fn operands<'e>(&mut self, exprs: &[&'e Expr], later: &[&'e Expr]) -> Vec<Reg> {
        let mut changed = FxHashSet::default();
        if exprs.iter().any(|expr| self.register_of(expr).is_some()) {
            for expr in exprs.iter().chain(later) {
                syntax::visit_expr(expr, &mut |node| changed.extend(self.changed_by(node)));
            }
        }
        let is_changed =
            |expr| syntax::variable_name(expr).is_some_and(|name| changed.contains(name));
        let operand = |&expr| if is_changed(expr) { self.fresh(expr) } else { self.operand(expr) };
        exprs.iter().map(operand).collect()
    }

    pub(super) fn has_changes(&self, expr: &Expr) -> bool {
        let mut has_changes = false;
        syntax::visit_expr(expr, &mut |node| has_changes |= self.changed_by(node).is_some());
        has_changes
    }

    pub(super) fn changed_by<'e>(&self, node: Node<'e>) -> Option<&'e str> {
        let (name, change, _) = syntax::change(node)?;
        let may_change = match change {
            Change::Assignment => true,
            Change::Method(call) => {
                !Quick::only_reads(call) || !self.library.named(&call.name).is_empty()
            }
            Change::FirstArgument(call) => self.machine.may_change(&call.name),
        };
        may_change.then_some(name)
    }

    /// Writes to `to` last of all.
    pub(super) fn value(&mut self, expr: &Expr, to: Reg) {
        if let Some(value) = literal(expr) {
            return self.load(value, to);
        }
        self.with_temporaries(|this| match expr {
            Expr::Stmt(block) => this.block(block.statements(), Dest::Register(to)),
            Expr::FnCall(call, at) => this.call(call, *at, to),
            Expr::DynamicConstant(closure, at) => this.closure(closure, &[], *at, to),
            Expr::Array(items, at) => this.array(items, *at, to),
            Expr::Map(parts, at) => {
                let values: Vec<&Expr> = parts.0.iter().map(|(_, value)| value).collect();
                let regs = this.operands(&values, &[]);
                let mut by_key: Vec<_> =
                    parts.0.iter().map(|(key, _)| key.as_str()).zip(regs).collect();
                by_key.sort();
                let regs: Vec<Reg> = by_key.into_iter().map(|(_, reg)| reg).collect();
                let mut entries = parts.1.clone();
                let computed: FxHashSet<&str> =
                    parts.0.iter().map(|(key, _)| key.as_str()).collect();
                let is_computed =
                    entries.keys().map(|key| computed.contains(key.as_str())).collect();
                for constant in entries.values_mut() {
                    crate::vm::sharing::make_handle(constant);
                }
                let list = this.list(&regs, Pattern::Map(entries, is_computed));
                this.emit(Op::MakeMap { to, list }, *at);
            }
            Expr::InterpolatedString(parts, at) => this.text(parts, *at, to),
            Expr::And(..) | Expr::Or(..) => {
                this.truth_of(to, |this, no| this.branch(expr, false, no))
            }
            Expr::Coalesce(options, _) => {
                let (from, end) = (this.register(), this.label());
                for (index, option) in options.iter().enumerate() {
                    if index > 0 {
                        this.emit_sure(Op::JumpIfUnit { a: from, when: false, target: end });
                    }
                    this.value(option, from);
                }
                this.place_label(end);
                this.emit_sure(Op::Copy { to, from });
            }
            _ => this.chain(expr, to),
        });
    }

    pub(super) fn list(&mut self, regs: &[Reg], pattern: Pattern) -> Index {
        let operands = regs.iter().map(|&reg| Operand { reg, is_dying: false }).collect();
        add(&mut self.code.lists, List { operands, pattern })
    }

    fn array(&mut self, items: &[Expr], at: Position, to: Reg) {
        let items: Vec<&Expr> = items.iter().collect();
        let count = items.len().div_ceil(ITEMS_AT_ONCE).max(1);
        let so_far = if count > 1 { self.register() } else { to };
        for index in 0..count {
            let part = &items[index * ITEMS_AT_ONCE..items.len().min((index + 1) * ITEMS_AT_ONCE)];
            let is_continued = index > 0;
            let mut regs = Vec::from_iter(is_continued.then_some(so_far));
            regs.extend(self.with_temporaries(|this| this.operands(part, &[])));
            let list = self.list(&regs, Pattern::Array { is_continued });
            self.emit(Op::MakeArray { to: if index + 1 == count { to } else { so_far }, list }, at);
        }
    }

    fn text(&mut self, parts: &[Expr], at: Position, to: Reg) {
        let mut between = vec![ImmutableString::new()];
        let mut values = Vec::new();
        for part in parts {
            match (part, between.last_mut()) {
                (Expr::StringConstant(text, _), Some(last)) => *last += text,
                _ => {
                    values.push(unwrapped(part));
                    between.push(ImmutableString::new());
                }
            }
        }
        let regs = self.operands(&values, &[]);
        let to_string = NativeSite::new(rhai::FUNC_TO_STRING);
        let list = self.list(&regs, Pattern::Text { between, to_string });
        self.emit(Op::MakeText { to, list }, at);
    }

    /// True, unless `test` jumps to the label that it is given.
    fn truth_of(&mut self, to: Reg, test: impl FnOnce(&mut Self, Label)) {
        let (no, end) = (self.label(), self.label());
        test(self, no);
        self.load(Dynamic::TRUE, to);
        self.emit_sure(Op::Jump { target: end });
        self.place_label(no);
        self.load(Dynamic::FALSE, to);
        self.place_label(end);
    }

    pub(super) fn operator(&mut self, call: &FnCallExpr, at: Position, to: Reg) {
        let op = match &call.args[..] {
            [_, _] if comparison(call).is_some() => {
                return self.truth_of(to, |this, no| this.compare(call, at, false, no));
            }
            [left, right] => match small_int(right) {
                Some(b) => {
                    let a = self.operand(left);
                    self.with_int(operator_of(&call.name), to, a, b)
                }
                None => {
                    let regs = self.operands(&[left, right], &[]);
                    binary(operator_of(&call.name), to, regs[0], regs[1])
                }
            },
            [only] if call.name == "-" => Op::Negate { to, a: self.operand(only) },
            operands => Op::Unary { to, a: self.operand(&operands[0]) },
        };
        self.note_joining(op);
        self.emit(op, at).operator = Some(operator_site(&call.name, None));
    }

    /// Adding to an array or a string takes time by what is added.
    fn note_joining(&mut self, op: Op) {
        if let Op::Add { b, .. } = op {
            self.note_work(&Path::temporary(b), Cost::Linear);
        }
    }

    fn with_int(&mut self, operator: Operator, to: Reg, a: Reg, b: i32) -> Op {
        match operator {
            Operator::Add => Op::AddInt { to, a, b },
            Operator::Subtract => Op::SubtractInt { to, a, b },
            Operator::Multiply => Op::MultiplyInt { to, a, b },
            Operator::Divide => Op::DivideInt { to, a, b },
            Operator::Remainder => Op::RemainderInt { to, a, b },
            _ => {
                let reg = self.register();
                self.emit_sure(Op::Int { to: reg, value: b });
                binary(operator, to, a, reg)
            }
        }
    }

    /// `reg += value`, and its like.
    pub(super) fn update_register(&mut self, how: &OpAssignment, reg: Reg, value: &Expr) {
        let Some((operator, site)) = assigning(how) else { return };
        let op = match small_int(value) {
            Some(b) => self.with_int(operator, reg, reg, b),
            None => binary(operator, reg, reg, self.operand(value)),
        };
        self.note_joining(op);
        self.emit(op, how.position()).operator = Some(site);
    }

    /// Jumps if the condition's value is `when`, and otherwise goes on.
    pub(super) fn branch(&mut self, condition: &Expr, when: bool, target: Label) {
        match condition {
            Expr::BoolConstant(value, at) => {
                if *value == when {
                    self.emit(Op::Jump { target }, *at);
                }
            }
            Expr::And(parts, _) | Expr::Or(parts, _) => {
                // One part with this value settles the whole.
                let settling = matches!(condition, Expr::Or(..));
                let settled = if settling == when { target } else { self.label() };
                for (index, part) in parts.iter().enumerate() {
                    match index + 1 == parts.len() {
                        true => self.branch(part, when, target),
                        false => self.branch(part, settling, settled),
                    }
                }
                if settled != target {
                    self.place_label(settled);
                }
            }
            Expr::FnCall(call, at) if comparison(call).is_some() => {
                self.compare(call, *at, when, target);
            }
            Expr::FnCall(call, at) if call.name == "!" => match &call.args[0] {
                inner @ (Expr::And(..) | Expr::Or(..)) => self.branch(inner, !when, target),
                Expr::FnCall(inner, at) if comparison(inner).is_some() => {
                    self.compare(inner, *at, !when, target);
                }
                inner => {
                    let a = self.with_temporaries(|this| this.operand(inner));
                    let site = self.emit(Op::JumpIf { a, when: !when, target }, *at);
                    site.operator = Some(operator_site(&call.name, None));
                }
            },
            _ => {
                let a = self.with_temporaries(|this| this.operand(condition));
                self.emit(Op::JumpIf { a, when, target }, condition.position());
            }
        }
    }

    fn compare(&mut self, call: &FnCallExpr, at: Position, when: bool, target: Label) {
        let (Some(holds), [left, right]) = (comparison(call), &call.args[..]) else { return };
        let when = if when { holds } else { order::ANY & !holds };
        let op = self.with_temporaries(|this| match small_int(right) {
            None if matches!(right, Expr::Unit(_)) => {
                Op::BranchUnit { a: this.operand(left), when, target }
            }
            Some(b) => Op::BranchInt { a: this.operand(left), when, b, target },
            None => {
                let regs = this.operands(&[left, right], &[]);
                Op::Branch { a: regs[0], b: regs[1], when, target }
            }
        });
        match op {
            Op::Branch { a, b, .. } => self.note_comparison(call, a, Right::Register(b), at),
            Op::BranchInt { a, b, .. } => self.note_comparison(call, a, Right::Int(b.into()), at),
            Op::BranchUnit { a, .. } => self.note_comparison(call, a, Right::Unit, at),
            _ => {}
        }
        self.emit(op, at).operator = Some(operator_site(&call.name, None));
    }
}

/// The value of an expression that is the same each time, unless it is empty: `[]` is about to be
/// filled, and is cheaper to make than to share.
fn literal(expr: &Expr) -> Option<Dynamic> {
    let mut is_data = true;
    match expr {
        Expr::Array(items, _) if items.is_empty() => return None,
        Expr::Map(parts, _) if parts.1.is_empty() => return None,
        Expr::FnCall(..) | Expr::InterpolatedString(..) => return None,
        _ if !expr.is_constant() => return None,
        _ => syntax::visit_expr(expr, &mut |node| {
            is_data &= match node {
                Node::Expr(Expr::DynamicConstant(value, _)) => !value.is_fnptr(),
                Node::Expr(Expr::InterpolatedString(..)) => false,
                _ => true,
            };
        }),
    }
    expr.get_literal_value(None).filter(|_| is_data)
}

/// The expression in a block that holds nothing else, as each `${…}` is.
fn unwrapped(expr: &Expr) -> &Expr {
    match expr {
        Expr::Stmt(block) => match block.statements() {
            [rhai::Stmt::Expr(inner)] => inner,
            _ => expr,
        },
        _ => expr,
    }
}

fn small_int(expr: &Expr) -> Option<i32> {
    match expr {
        Expr::IntegerConstant(n, _) => (*n).try_into().ok(),
        _ => None,
    }
}

/// The index expressions and arguments of some links, in order.
pub(super) fn arguments<'e>(links: &[syntax::Link<'e>]) -> Vec<&'e Expr> {
    let mut exprs = Vec::new();
    for link in links {
        match link.kind {
            LinkKind::Index(Expr::IntegerConstant(..)) | LinkKind::Field(_) => {}
            LinkKind::Index(index) => exprs.push(index),
            LinkKind::Method(call) => exprs.extend(&call.args),
        }
    }
    exprs
}

fn comparison(call: &FnCallExpr) -> Option<u8> {
    call.op_token.as_ref().and_then(|_| order::of_operator(&call.name))
}

fn operator_of(symbol: &str) -> Operator {
    match symbol {
        "+" => Operator::Add,
        "-" => Operator::Subtract,
        "*" => Operator::Multiply,
        "/" => Operator::Divide,
        "%" => Operator::Remainder,
        "**" => Operator::Power,
        "&" => Operator::And,
        "|" => Operator::Or,
        "^" => Operator::Xor,
        "<<" => Operator::ShiftLeft,
        ">>" => Operator::ShiftRight,
        _ => Operator::Other,
    }
}

fn binary(operator: Operator, to: Reg, a: Reg, b: Reg) -> Op {
    match operator {
        Operator::Add => Op::Add { to, a, b },
        Operator::Subtract => Op::Subtract { to, a, b },
        Operator::Multiply => Op::Multiply { to, a, b },
        Operator::Divide => Op::Divide { to, a, b },
        _ => Op::Binary { to, a, b, operator },
    }
}

fn operator_site(plain: &str, assigning: Option<&str>) -> Box<OperatorSite> {
    Box::new(OperatorSite {
        plain: NativeSite::new(plain),
        assigning: assigning.map(NativeSite::new),
    })
}

/// The operator of an assignment, if it has one.
pub(super) fn assigning(how: &OpAssignment) -> Option<(Operator, Box<OperatorSite>)> {
    let (.., assigning, _, plain) = how.get_op_assignment_info()?;
    Some((operator_of(plain), operator_site(plain, Some(assigning))))
}
