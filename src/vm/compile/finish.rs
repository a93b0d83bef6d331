//! Finds where each value is used for the last time, and gives the labels their addresses.
//!
//! A last use moves the value, or lets go of it. Its other owners then have it to themselves, and
//! change it without a copy. That is why `a = f(a)` takes constant time.

use std::rc::Rc;

use super::{Compiler, Label};
use crate::vm::code::{Code, Index, Op, Operand, Output, Place, REGISTERS, Reg, RegSet, Site};

/// The registers that an operation reads and writes.
#[derive(Default)]
struct Effects {
    reads: RegSet,
    writes: RegSet,
    /// One that it looks into, or whose result may be large and unwanted.
    holders: [Option<Reg>; 2],
}

impl Compiler<'_> {
    pub(super) fn finish(mut self) -> Option<(Code, Vec<Output>)> {
        if self.code.registers >= REGISTERS {
            return None;
        }
        let effects: Vec<Effects> =
            self.code.ops.iter().map(|&op| effects(op, &self.code)).collect();
        let live_before = self.liveness(&effects);
        let after: Vec<_> =
            (0..effects.len()).map(|at| self.live_after(at, &live_before)).collect();

        let ops = std::mem::take(&mut self.code.ops);
        let sites = std::mem::take(&mut self.code.sites);
        let mut addresses = Vec::with_capacity(ops.len() + 1);
        for (((op, mut site), effects), (on_success, on_error)) in
            ops.into_iter().zip(sites).zip(effects).zip(after)
        {
            addresses.push(self.code.ops.len() as Index);
            site.dying =
                effects.reads.without(on_success.without(effects.writes)).without(on_error);
            let op = self.with_moves(op, site.dying);
            self.code.ops.push(op);
            self.code.sites.push(site);
            for reg in effects.holders.into_iter().flatten() {
                if !on_success.with(on_error).contains(reg) {
                    self.code.ops.push(Op::Clear { reg });
                    self.code.sites.push(Site::default());
                }
            }
        }
        addresses.push(self.code.ops.len() as Index);

        let resolve = |label: &mut Label| *label = addresses[self.labels[*label as usize] as usize];
        let code = &mut self.code;
        let jumps = code.ops.iter_mut().filter_map(target);
        let handlers =
            code.sites.iter_mut().filter_map(|site| Some(&mut site.handler.as_mut()?.target));
        let cases = code.switches.iter_mut().flat_map(|switch| switch.values_mut());
        let outputs = self.outputs.iter_mut().map(|output| &mut output.from);
        for label in jumps.chain(handlers).chain(cases).chain(outputs) {
            resolve(label);
        }
        self.code.listing = self.listing.map(Rc::new);
        Some((self.code, self.outputs))
    }

    /// For each operation, the registers whose values it or a later one may read.
    fn liveness(&self, effects: &[Effects]) -> Vec<RegSet> {
        let mut live_before = vec![RegSet::default(); effects.len() + 1];
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (at, effects) in effects.iter().enumerate().rev() {
                let (on_success, on_error) = self.live_after(at, &live_before);
                let live = on_success.without(effects.writes).with(on_error).with(effects.reads);
                has_grown |= std::mem::replace(&mut live_before[at], live) != live;
            }
        }
        live_before
    }

    /// What is live once an operation has succeeded, and once it has failed.
    fn live_after(&self, at: usize, live_before: &[RegSet]) -> (RegSet, RegSet) {
        let at_label = |label: Label| live_before[self.labels[label as usize] as usize];
        let mut op = self.code.ops[at];
        let mut on_success = match op {
            Op::Jump { .. } | Op::Return { .. } | Op::Throw { .. } | Op::Rethrow { .. } => {
                RegSet::default()
            }
            _ => live_before[at + 1],
        };
        if let Some(&mut label) = target(&mut op) {
            on_success = on_success.with(at_label(label));
        }
        if let Op::Switch { switch, .. } = op {
            for &label in self.code.switches[switch as usize].values() {
                on_success = on_success.with(at_label(label));
            }
        }
        let handler = self.code.sites[at].handler.map(|handler| at_label(handler.target));
        (on_success, handler.unwrap_or_default().with(self.always_live))
    }

    fn with_moves(&mut self, op: Op, dying: RegSet) -> Op {
        match op {
            Op::Copy { to, from } if dying.contains(from) => return Op::Move { to, from },
            Op::MakeArray { list, .. }
            | Op::MakeMap { list, .. }
            | Op::MakeText { list, .. }
            | Op::MakeClosure { list, .. } => {
                mark_last_uses(&mut self.code.lists[list as usize].operands, dying);
            }
            Op::CallScript { call, .. }
            | Op::Call { call, .. }
            | Op::Quick { call, .. }
            | Op::Length { call, .. }
            | Op::Push { call, .. }
            | Op::Maths { call, .. }
            | Op::StartCounting { call, .. } => {
                let call = &mut self.code.calls[call as usize];
                let in_place = call.receiver.iter().flat_map(Place::registers).collect();
                mark_last_uses(&mut call.args, dying.without(in_place));
            }
            _ => {}
        }
        op
    }
}

fn mark_last_uses(operands: &mut [Operand], dying: RegSet) {
    let mut later = RegSet::default();
    for operand in operands.iter_mut().rev() {
        operand.is_dying = dying.without(later).contains(operand.reg);
        later.insert(operand.reg);
    }
}

fn target(op: &mut Op) -> Option<&mut Label> {
    match op {
        Op::Jump { target }
        | Op::JumpIf { target, .. }
        | Op::JumpIfUnit { target, .. }
        | Op::JumpIfWithin { target, .. }
        | Op::Branch { target, .. }
        | Op::BranchInt { target, .. }
        | Op::BranchUnit { target, .. }
        | Op::Next { target, .. } => Some(target),
        _ => None,
    }
}

fn effects(op: Op, code: &Code) -> Effects {
    let set = |regs: &[Reg]| regs.iter().copied().collect::<RegSet>();
    let plain = |reads: &[Reg], writes: &[Reg]| Effects {
        reads: set(reads),
        writes: set(writes),
        holders: [None; 2],
    };
    let of_place = |place: Index| code.places[place as usize].registers().collect::<RegSet>();
    let of_operands =
        |operands: &[Operand]| operands.iter().map(|operand| operand.reg).collect::<RegSet>();
    let of_call = |call: Index| {
        let call = &code.calls[call as usize];
        of_operands(&call.args).with(call.receiver.iter().flat_map(Place::registers).collect())
    };
    let receiver =
        |call: Index| code.calls[call as usize].receiver.as_ref().map(|place| place.root);
    let loop_state = |state: Reg| [state, state + 1, state + 2];
    match op {
        Op::Int { to, .. } | Op::Constant { to, .. } | Op::GetGlobal { to, .. } => {
            plain(&[], &[to])
        }
        Op::Copy { to, from } | Op::Move { to, from } | Op::Caught { to, error: from } => {
            plain(&[from], &[to])
        }
        Op::Clear { .. } | Op::Settle | Op::Jump { .. } | Op::Fail { .. } => Effects::default(),
        Op::Observe { probe } => {
            Effects { reads: code.probes[probe as usize].registers(), ..Effects::default() }
        }
        Op::MakeCell { reg } => plain(&[reg], &[reg]),
        Op::MakeArray { to, list }
        | Op::MakeMap { to, list }
        | Op::MakeText { to, list }
        | Op::MakeClosure { to, list } => {
            Effects { reads: of_operands(&code.lists[list as usize].operands), ..plain(&[], &[to]) }
        }
        Op::Add { to, a, b }
        | Op::Subtract { to, a, b }
        | Op::Multiply { to, a, b }
        | Op::Divide { to, a, b }
        | Op::Binary { to, a, b, .. } => plain(&[a, b], &[to]),
        Op::AddInt { to, a, .. }
        | Op::SubtractInt { to, a, .. }
        | Op::MultiplyInt { to, a, .. }
        | Op::DivideInt { to, a, .. }
        | Op::RemainderInt { to, a, .. }
        | Op::Negate { to, a }
        | Op::Unary { to, a } => plain(&[a], &[to]),
        Op::Branch { a, b, .. } | Op::Rethrow { first: a, second: b } => plain(&[a, b], &[]),
        Op::JumpIf { a, .. }
        | Op::JumpIfUnit { a, .. }
        | Op::JumpIfWithin { a, .. }
        | Op::BranchInt { a, .. }
        | Op::BranchUnit { a, .. }
        | Op::Switch { a, .. }
        | Op::SetConstant { from: a, .. }
        | Op::Return { from: a }
        | Op::Throw { from: a }
        | Op::Import { path: a, .. } => plain(&[a], &[]),
        Op::StartLoop { state, from } => plain(&[from], &loop_state(state)),
        Op::StartCounting { state, call } => {
            Effects { reads: of_call(call), ..plain(&[], &loop_state(state)) }
        }
        Op::Next { state, to, .. } => plain(&loop_state(state), &[to]),
        Op::Get { to, place }
        | Op::GetItem { to, place, .. }
        | Op::GetItemAt { to, place, .. }
        | Op::GetField { to, place, .. }
        | Op::GetCell { to, place, .. } => {
            let place_itself = &code.places[place as usize];
            let holder = (!place_itself.is_cell).then_some(place_itself.root);
            Effects { reads: of_place(place), writes: set(&[to]), holders: [holder, None] }
        }
        Op::Set { from, place }
        | Op::SetItem { from, place, .. }
        | Op::SetCell { from, place, .. }
        | Op::Update { from, place, .. } => {
            Effects { reads: of_place(place).with(set(&[from])), ..Effects::default() }
        }
        Op::Take { to, place } | Op::Lend { to, place } => {
            Effects { reads: of_place(place), ..plain(&[], &[to]) }
        }
        Op::CallScript { to, call } | Op::Call { to, call } => Effects {
            reads: of_call(call),
            writes: set(&[to]),
            holders: [receiver(call), Some(to)],
        },
        Op::Length { to, call, .. } | Op::Quick { to, call } => {
            Effects { reads: of_call(call), writes: set(&[to]), holders: [receiver(call), None] }
        }
        Op::Push { to, call, .. } | Op::Maths { to, call, .. } => {
            Effects { reads: of_call(call), ..plain(&[], &[to]) }
        }
    }
}
