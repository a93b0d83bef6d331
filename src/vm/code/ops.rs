//! The operations of register code.

use rhai::Dynamic;

use super::{Index, Reg};
use crate::vm::run::quick::Quick;

/// How two values may compare, a bit each. A branch lists those for which it jumps.
pub mod order {
    pub const LESS: u8 = 1;
    pub const EQUAL: u8 = 2;
    pub const GREATER: u8 = 4;
    pub const UNORDERED: u8 = 8;
    pub const ANY: u8 = LESS | EQUAL | GREATER | UNORDERED;
    pub const UNEQUAL: u8 = ANY & !EQUAL;

    #[inline(always)]
    pub fn of<T: PartialOrd>(a: T, b: T) -> u8 {
        a.partial_cmp(&b).map_or(UNORDERED, of_sorted)
    }

    #[inline(always)]
    pub fn of_sorted(ordering: std::cmp::Ordering) -> u8 {
        1 << (ordering as i8 + 1)
    }

    /// Those for which a comparison holds.
    pub fn of_operator(symbol: &str) -> Option<u8> {
        Some(match symbol {
            "<" => LESS,
            "<=" => LESS | EQUAL,
            "==" => EQUAL,
            "!=" => UNEQUAL,
            ">=" => GREATER | EQUAL,
            ">" => GREATER,
            _ => return None,
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    /// One that only a native function knows, such as `..`.
    Other,
}

/// The right operand of an operator.
#[derive(Clone, Copy)]
pub enum Right {
    Register(Reg),
    Int(i64),
    Unit,
}

impl Right {
    pub fn register(self) -> Option<Reg> {
        if let Self::Register(reg) = self { Some(reg) } else { None }
    }

    pub fn constant(self) -> Dynamic {
        if let Self::Int(n) = self { n.into() } else { Dynamic::UNIT }
    }
}

/// An operation writes `to` last of all, so `to` may be one of its operands. Those that have a
/// `place` or a `call` beside their registers are short cuts, and fall back on that description.
#[derive(Debug, Clone, Copy)]
pub enum Op {
    Int {
        to: Reg,
        value: i32,
    },
    Constant {
        to: Reg,
        constant: Index,
    },
    Copy {
        to: Reg,
        from: Reg,
    },
    Move {
        to: Reg,
        from: Reg,
    },
    /// Lets go of a value that is no longer needed, so that its other owner need not copy it.
    Clear {
        reg: Reg,
    },
    MakeCell {
        reg: Reg,
    },
    MakeArray {
        to: Reg,
        list: Index,
    },
    MakeMap {
        to: Reg,
        list: Index,
    },
    MakeText {
        to: Reg,
        list: Index,
    },
    MakeClosure {
        to: Reg,
        list: Index,
    },

    Add {
        to: Reg,
        a: Reg,
        b: Reg,
    },
    Subtract {
        to: Reg,
        a: Reg,
        b: Reg,
    },
    Multiply {
        to: Reg,
        a: Reg,
        b: Reg,
    },
    Divide {
        to: Reg,
        a: Reg,
        b: Reg,
    },
    Binary {
        to: Reg,
        a: Reg,
        b: Reg,
        operator: Operator,
    },
    AddInt {
        to: Reg,
        a: Reg,
        b: i32,
    },
    SubtractInt {
        to: Reg,
        a: Reg,
        b: i32,
    },
    MultiplyInt {
        to: Reg,
        a: Reg,
        b: i32,
    },
    DivideInt {
        to: Reg,
        a: Reg,
        b: i32,
    },
    RemainderInt {
        to: Reg,
        a: Reg,
        b: i32,
    },
    Negate {
        to: Reg,
        a: Reg,
    },
    /// Any other operator with one operand.
    Unary {
        to: Reg,
        a: Reg,
    },

    Jump {
        target: Index,
    },
    JumpIf {
        a: Reg,
        when: bool,
        target: Index,
    },
    JumpIfUnit {
        a: Reg,
        when: bool,
        target: Index,
    },
    Branch {
        a: Reg,
        b: Reg,
        when: u8,
        target: Index,
    },
    BranchInt {
        a: Reg,
        when: u8,
        b: i32,
        target: Index,
    },
    BranchUnit {
        a: Reg,
        when: u8,
        target: Index,
    },
    /// Jumps to the case that equals the value, and goes on if there is none.
    Switch {
        a: Reg,
        switch: Index,
    },
    JumpIfWithin {
        a: Reg,
        range: Index,
        target: Index,
    },

    /// A `for` loop keeps its place in three registers, from `state` on.
    StartLoop {
        state: Reg,
        from: Reg,
    },
    /// Starts a loop over the range that the call would give, without making that.
    StartCounting {
        state: Reg,
        call: Index,
    },
    /// Jumps if the loop has another item.
    Next {
        state: Reg,
        to: Reg,
        target: Index,
    },

    Get {
        to: Reg,
        place: Index,
    },
    GetItem {
        to: Reg,
        array: Reg,
        index: Reg,
        place: Index,
    },
    GetItemAt {
        to: Reg,
        array: Reg,
        index: u8,
        place: Index,
    },
    GetCell {
        to: Reg,
        table: Reg,
        row: Reg,
        column: Reg,
        place: Index,
    },
    GetField {
        to: Reg,
        record: Reg,
        place: Index,
    },
    GetGlobal {
        to: Reg,
        global: Index,
    },
    Set {
        from: Reg,
        place: Index,
    },
    SetItem {
        from: Reg,
        array: Reg,
        index: Reg,
        place: Index,
    },
    SetCell {
        from: Reg,
        table: Reg,
        row: Reg,
        column: Reg,
        place: Index,
    },
    /// An assignment such as `+=`.
    Update {
        from: Reg,
        operator: Operator,
        place: Index,
    },
    /// Moves the value out of a place that is about to be assigned.
    Take {
        to: Reg,
        place: Index,
    },
    /// As `Take`, where an error in the call that follows must leave the place as it was.
    Lend {
        to: Reg,
        place: Index,
    },
    /// Follows that call.
    Settle,
    SetConstant {
        from: Reg,
        global: Index,
    },

    /// A call of one of the script's own functions, known by its name.
    CallScript {
        to: Reg,
        call: Index,
    },
    Call {
        to: Reg,
        call: Index,
    },
    /// A call that is probably of a [`Quick`] function.
    Quick {
        to: Reg,
        call: Index,
    },
    Length {
        to: Reg,
        a: Reg,
        call: Index,
    },
    Push {
        to: Reg,
        array: Reg,
        item: Reg,
        call: Index,
    },
    /// A [`Quick`] function of one or two numbers.
    Maths {
        to: Reg,
        a: Reg,
        b: Reg,
        function: Quick,
        call: Index,
    },
    Return {
        from: Reg,
    },

    Throw {
        from: Reg,
    },
    /// The value that `catch` gives for the error that a handler was given.
    Caught {
        to: Reg,
        error: Reg,
    },
    /// Passes on an error from a `catch` block, where a bare `throw` means the one first caught.
    Rethrow {
        first: Reg,
        second: Reg,
    },
    Import {
        path: Reg,
        global: Index,
    },
    Fail {
        fault: Index,
    },
    Observe {
        probe: Index,
    },
}

impl Op {
    /// The place that an assignment changes.
    pub fn assigned_place(self) -> Option<Index> {
        match self {
            Self::Set { place, .. }
            | Self::SetItem { place, .. }
            | Self::SetCell { place, .. }
            | Self::Update { place, .. } => Some(place),
            _ => None,
        }
    }
}
