//! The probes of observed code. In plain code, nothing here emits anything.

use std::rc::Rc;

use rhai::{Expr, FnCallExpr, Position};

use super::chains::Path;
use super::{Compiler, Local, add};
use crate::algo::trace::{Site, Variable};
use crate::vm::code::probe::{Cost, Given, Origin, Probe, Role, Verb};
use crate::vm::code::{Callee, Op, Reg, Right};
use crate::vm::run::quick::Quick;
use crate::vm::syntax::{self, LinkKind, Node};

impl Compiler<'_> {
    pub(super) fn is_observed(&self) -> bool {
        self.listing.is_some()
    }

    /// Gives the probe's site, to be filled in further.
    pub(super) fn probe(&mut self, probe: Probe, at: Position) -> Option<&mut Site> {
        self.listing.as_ref()?;
        let visible = self.locals.iter().filter(|local| {
            self.local(&local.name).is_some_and(|latest| latest.variable == local.variable)
        });
        let in_scope: Rc<[Variable]> = visible.filter_map(|local| local.variable).collect();
        let probe = add(&mut self.code.probes, probe);
        self.emit(Op::Observe { probe }, at);
        let line = at.line().unwrap_or(self.line);
        Some(self.listing.as_mut()?.sites.push_mut(Site { line, in_scope, ..Site::default() }))
    }

    fn probe_path(&mut self, probe: Probe, path: &Path) -> Option<&mut Site> {
        let changes_items = matches!(probe, Probe::Changed { .. }) || !path.is_whole();
        let site = self.probe(probe, path.position)?;
        (site.fields, site.changes_items) = (path.fields(), changes_items);
        (site.variable, site.indices) = (path.root.variable, path.indices.clone());
        Some(site)
    }

    /// The variables that give an index its place: `low` and `high` in `(low + high) / 2`, but only
    /// `i` in `i - gap`.
    pub(super) fn mentioned(&self, expr: &Expr) -> Vec<Variable> {
        match expr {
            _ if !self.is_observed() => Vec::new(),
            Expr::FnCall(call, _) if call.op_token.is_some() => {
                let count = if matches!(&*call.name, "+" | "*") { 2 } else { 1 };
                call.args.iter().take(count).flat_map(|arg| self.mentioned(arg)).collect()
            }
            _ => self.variable_of(expr).into_iter().collect(),
        }
    }

    fn variable_of(&self, expr: &Expr) -> Option<Variable> {
        self.local(syntax::variable_name(expr)?)?.variable
    }

    pub(super) fn origin(&self, expr: &Expr) -> Origin {
        let of_parts = |parts: &[&Expr]| {
            let is_steady = !parts.iter().any(|part| self.may_run_code(part));
            is_steady.then(|| parts.iter().map(|part| self.origin(part)).collect())
        };
        let origin = match expr {
            _ if !self.is_observed() => None,
            _ if expr.is_constant() => Some(Origin::Literal),
            Expr::Variable(..) | Expr::ThisPtr(_) => self.variable_of(expr).map(Origin::Variable),
            Expr::FnCall(call, _) => Some(self.origin_of_call(call)),
            Expr::Dot(..) | Expr::Index(..) => {
                let links = syntax::chain(expr).1;
                let is_method = |kind| matches!(kind, LinkKind::Method(_));
                match links.last().map(|link| link.kind) {
                    _ if !links.iter().any(|link| is_method(link.kind)) => Some(Origin::Part),
                    Some(LinkKind::Method(call)) if self.is_scripted(call) => Some(Origin::Result),
                    _ => None,
                }
            }
            Expr::Array(items, _) => of_parts(&Vec::from_iter(items)).map(Origin::Array),
            Expr::Map(parts, _) if parts.0.len() == parts.1.len() => {
                let mut entries = Vec::from_iter(&parts.0);
                entries.sort_by_key(|(key, _)| key.as_str());
                of_parts(&Vec::from_iter(entries.iter().map(|(_, value)| value))).map(Origin::Map)
            }
            _ => None,
        };
        origin.unwrap_or_default()
    }

    pub(super) fn origin_of_call(&self, call: &FnCallExpr) -> Origin {
        if self.is_observed() && self.is_scripted(call) { Origin::Result } else { Origin::Computed }
    }

    fn is_scripted(&self, call: &FnCallExpr) -> bool {
        call.is_qualified() || call.name == "call" || !self.library.named(&call.name).is_empty()
    }

    /// Whether working out an expression may change a variable, even a captured one.
    fn may_run_code(&self, expr: &Expr) -> bool {
        let mut calls = false;
        let has_cells = self.locals.iter().any(|local| local.is_cell);
        syntax::visit_expr(expr, &mut |node: Node| {
            calls |= node.call().is_some_and(|call| call.op_token.is_none());
        });
        self.has_changes(expr) || calls && has_cells
    }

    pub(super) fn note_entry(&mut self, at: Position) {
        let inputs = self.locals.iter().map(|local| (local.reg, local.is_cell)).collect();
        self.probe(Probe::Enter(inputs), at);
    }

    pub(super) fn emit_return(&mut self, from: Reg, origin: Origin) {
        let this = self.local("this").map(|local| local.reg);
        self.probe(Probe::Return { result: Given { reg: from, origin }, this }, Position::NONE);
        self.emit_sure(Op::Return { from });
    }

    /// For the variable that was declared last.
    pub(super) fn note_declaration(&mut self, origin: Origin, at: Position) {
        let Some(&Local { reg, is_cell, variable, .. }) = self.locals.last() else { return };
        if let Some(site) = self.probe(Probe::Declare { value: Given { reg, origin }, is_cell }, at)
        {
            site.variable = variable;
        }
    }

    pub(super) fn note_derivation(&mut self, name: &str, from: Vec<Variable>) {
        let variable = self.local(name).and_then(|local| local.variable);
        if let (Some(listing), Some(variable)) = (&mut self.listing, variable) {
            listing.derivations.extend(from.into_iter().map(|other| (variable, other)));
        }
    }

    pub(super) fn note_read(&mut self, path: &Path) {
        if self.is_observed() && !path.is_whole() {
            self.probe_path(Probe::Read(path.place()), path);
        }
    }

    pub(super) fn note_assignment(&mut self, path: &Path, origin: Origin, role: Role) {
        if self.is_observed() {
            self.probe_path(Probe::Assign { place: path.place(), origin, role }, path);
        }
    }

    pub(super) fn note_all_variables(&mut self) {
        for local in self.locals.clone() {
            self.note_assignment(
                &Path::of(local, Position::NONE),
                Origin::Computed,
                Role::AfterError,
            );
        }
    }

    pub(super) fn note_comparison(&mut self, call: &FnCallExpr, a: Reg, b: Right, at: Position) {
        let sides = [0, 1].map(|side| self.variable_of(&call.args[side]));
        if let Some(site) = self.probe(Probe::Compare(a, b), at) {
            (site.operator, site.sides) = (call.name.to_string(), sides);
        }
    }

    pub(super) fn note_work(&mut self, path: &Path, cost: Cost) {
        if self.is_observed() {
            self.probe(Probe::Work { place: path.place(), cost }, Position::NONE);
        }
    }

    /// `args` are the registers of the call's last arguments.
    pub(super) fn note_passing(&mut self, call: &FnCallExpr, object: Option<&Path>, args: &[Reg]) {
        let Some(listing) = &mut self.listing else { return };
        listing.makes_calls = true;
        let is_steady = !call.args.iter().any(|arg| self.may_run_code(arg));
        let given = args.iter().rev().zip(call.args.iter().rev()).filter(|_| is_steady);
        let args = given.map(|(&reg, arg)| Given { reg, origin: self.origin(arg) }).collect();
        let is_in_loop = !self.loops.is_empty();
        let probe = Probe::Passing { object: object.map(Path::place), args, is_in_loop };
        if let Some(site) = self.probe(probe, Position::NONE) {
            site.variable = object.and_then(|path| path.root.variable);
        }
    }

    /// Comes before any call but that of a plain function of the script's.
    pub(super) fn note_call(
        &mut self,
        call: &FnCallExpr,
        callee: &Callee,
        object: Option<&Path>,
        args: &[Reg],
    ) {
        match (callee, object) {
            (Callee::Methods(_) | Callee::Pointer, _) => self.note_passing(call, object, args),
            (Callee::Native, Some(object)) => {
                let quick = Quick::named(&call.name, args.len());
                // `max(t[i], x)` uses an item, where `t[i].len()` and `t[i].push(x)` go past one.
                if quick.is_none_or(Quick::is_maths) && !self.machine.may_change(&call.name) {
                    self.note_read(object);
                }
                if let (Some(Quick::Contains), &[key]) = (quick, args) {
                    let mut path = object.clone().item(key);
                    let sought = call.args.last().and_then(|sought| self.variable_of(sought));
                    path.indices.pop();
                    path.indices.push(Vec::from_iter(sought));
                    self.probe_path(Probe::Seek(path.place()), &path);
                }
                if let Some(cost) = cost_of(&call.name, quick) {
                    self.note_work(object, cost);
                }
            }
            _ => {}
        }
    }

    /// Comes after such a call.
    pub(super) fn note_effects(
        &mut self,
        call: &FnCallExpr,
        is_native: bool,
        object: Option<&Path>,
        args: &[Reg],
        result: Reg,
    ) {
        if is_native && builds_its_result(&call.name) {
            self.note_work(&Path::temporary(result), Cost::Linear);
        }
        let Some(path) = object.filter(|path| !path.root.is_constant) else { return };
        let last = call.args.last().map(|arg| self.origin(arg)).unwrap_or_default();
        let pushed = last.variable();
        let mut swapped = Vec::new();
        let verb = match (&*call.name, args) {
            _ if !is_native => Verb::Method,
            ("push", [_]) => Verb::Push(last),
            ("pop", []) => Verb::Pop,
            ("shift" | "pop_front", []) => Verb::Shift,
            ("swap", &[i, j]) => {
                swapped.extend(call.args.iter().rev().take(2).flat_map(|arg| self.mentioned(arg)));
                Verb::Swap(i, j)
            }
            ("remove", &[key]) => Verb::Remove(key),
            ("pad" | "clear", _) => Verb::Preparing,
            (name, _) if self.machine.may_change(name) => Verb::OtherNative,
            (name, _) if Quick::named(name, args.len()).is_none() => Verb::Unlikely,
            _ => return,
        };
        if let Some(site) = self.probe_path(Probe::Changed { place: path.place(), verb }, path) {
            (site.pushed, site.verb) = (pushed, call.name.to_string());
            site.indices.push(swapped);
        }
    }
}

/// Whether a built-in function takes time by the size of its result.
fn builds_its_result(name: &str) -> bool {
    matches!(name, "extract" | "sub_string" | "repeat" | "to_array")
}

/// `None` for a built-in function whose time does not grow with its first argument.
fn cost_of(name: &str, quick: Option<Quick>) -> Option<Cost> {
    match name {
        "contains" | "remove" => Some(Cost::Search),
        "sort" | "sort_by" | "sort_desc" | "sorted" | "order" | "order_by" => Some(Cost::Sort),
        "levenshtein"
        | "indel"
        | "osa"
        | "damerau"
        | "lcs_length"
        | "similarity"
        | "token_sort"
        | "token_set"
        | "partial"
        | "edit_distance"
        | "edit_table"
        | "memo_edit_distance"
        | "distance_matrix"
        | "nearest"
        | "link"
        | "cluster"
        | "layout"
        | "settle"
        | "repulse"
        | "reachability"
        | "closure_steps"
        | "strong_components"
        | "transitive_reduction"
        | "shortest_path"
        | "solve" => Some(Cost::Unknown),
        "get" | "set" | "chars" => None,
        _ if builds_its_result(name) => None,
        _ => quick.is_none().then_some(Cost::Linear),
    }
}
