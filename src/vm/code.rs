//! Register code: what the compiler makes of one function, and the machine runs.

use std::cell::{Cell, OnceCell};
use std::rc::{Rc, Weak};

use rhai::{Dynamic, FnPtr, Identifier, ImmutableString, Map, Position};
use rustc_hash::FxHashMap;

use super::library::{Constant, Function, Library};
use super::native::NativeSite;
use super::run::quick::Quick;

/// One of a call's 256 registers. No index of this type needs a bounds check.
pub type Reg = u8;
pub const REGISTERS: usize = 256;
pub type Registers = [Dynamic; REGISTERS];

/// An index into one of the tables of a [`Code`], or into its operations.
pub type Index = u32;

/// How two values may compare, a bit each. A branch lists those for which it jumps.
pub mod order {
    pub const LESS: u8 = 1;
    pub const EQUAL: u8 = 2;
    pub const GREATER: u8 = 4;
    pub const UNORDERED: u8 = 8;
    pub const ANY: u8 = LESS | EQUAL | GREATER | UNORDERED;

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
            "!=" => ANY & !EQUAL,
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
    /// Lets go of the value in a place that is about to be assigned.
    Vacate {
        place: Index,
    },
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
}

/// A set of registers.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct RegSet([u128; 2]);

impl RegSet {
    fn position(reg: Reg) -> (usize, u128) {
        (usize::from(reg / 128), 1 << (reg % 128))
    }

    pub fn insert(&mut self, reg: Reg) {
        let (half, bit) = Self::position(reg);
        self.0[half] |= bit;
    }

    pub fn contains(&self, reg: Reg) -> bool {
        let (half, bit) = Self::position(reg);
        self.0[half] & bit != 0
    }

    pub fn with(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }

    pub fn without(self, other: Self) -> Self {
        Self([self.0[0] & !other.0[0], self.0[1] & !other.0[1]])
    }
}

impl FromIterator<Reg> for RegSet {
    fn from_iter<I: IntoIterator<Item = Reg>>(regs: I) -> Self {
        let mut set = Self::default();
        for reg in regs {
            set.insert(reg);
        }
        set
    }
}

/// What an operation needs only when it leaves its fast path.
#[derive(Default)]
pub struct Site {
    pub position: Position,
    /// The operands that nothing reads afterwards.
    pub dying: RegSet,
    pub handler: Option<Handler>,
    pub operator: Option<Box<OperatorSite>>,
}

#[derive(Clone, Copy)]
pub struct Handler {
    pub target: Index,
    /// Where the error is put.
    pub error: Reg,
}

pub struct OperatorSite {
    pub plain: NativeSite,
    /// For `a += b`, which is `a = a + b` only if there is no `+=` for those types.
    pub assigning: Option<NativeSite>,
}

/// A variable or a part of one, as in `rows[i].name`.
pub struct Place {
    pub root: Reg,
    pub is_cell: bool,
    pub is_constant: bool,
    pub name: ImmutableString,
    pub position: Position,
    pub steps: Vec<Step>,
}

impl Place {
    /// Whether the place is simply its register.
    pub fn is_plain(&self) -> bool {
        self.steps.is_empty() && !self.is_cell
    }
}

pub struct Step {
    pub key: Key,
    pub position: Position,
    /// That of the dot or the bracket.
    pub operator_position: Position,
    /// The property's getter or the indexer, where the owner is a native value.
    pub getter: NativeSite,
    /// Whether the getter has given a large array here.
    pub is_costly: Cell<bool>,
}

#[derive(Clone)]
pub enum Key {
    Register(Reg),
    Int(i64),
    Field(Identifier),
}

#[derive(Clone, Copy)]
pub struct Operand {
    pub reg: Reg,
    /// Whether the value may be moved out of its register.
    pub is_dying: bool,
}

/// The parts of an array, a map, a string or a closure.
pub struct List {
    pub operands: Vec<Operand>,
    pub pattern: Pattern,
}

pub enum Pattern {
    /// A long array is built in several goes, each added to the first operand.
    Array {
        is_continued: bool,
    },
    /// A map with its constant values, and whether each entry in turn takes an operand.
    Map(Map, Vec<bool>),
    /// One text before each operand, and one after the last.
    Text {
        between: Vec<ImmutableString>,
        to_string: NativeSite,
    },
    Closure(FnPtr),
}

pub struct Call {
    pub name: ImmutableString,
    pub callee: Callee,
    /// A method's object, or a first argument that is passed in place.
    pub receiver: Option<Place>,
    pub is_method: bool,
    pub args: Vec<Operand>,
    pub position: Position,
    pub first_argument_position: Position,
    pub native: NativeSite,
    pub quick: Option<Quick>,
    /// Whether a native function of this name may change its first argument.
    pub may_change: bool,
    /// Whether it may call back though it is given no closure, as in `list.map("square")`.
    pub takes_function_name: bool,
}

pub enum Callee {
    Native,
    /// With its code, once that has been compiled.
    Script(Weak<Function>, OnceCell<Weak<Code>>),
    /// The script's methods of this name, those for one type first. The native one is the default.
    Methods(Vec<Weak<Function>>),
    /// A function of the module at the end of this path.
    Imported(Vec<ImmutableString>, Position),
    /// `call`, `curry` and `Fn`, which Rhai builds in.
    Pointer,
    Curry,
    MakePointer,
}

/// A name with a module before it, or the name that an import gets.
pub struct Global {
    pub path: Vec<ImmutableString>,
    pub name: ImmutableString,
    /// For `global::NAME`.
    pub constant: Option<Constant>,
}

/// Where each case goes. Rhai's parser keeps only the hash of its value.
pub type Switch = FxHashMap<u64, Index>;

/// An error that the compiler foresees. It is raised only if the code is reached.
pub enum Fault {
    UnknownVariable(ImmutableString),
    AssignedConstant(ImmutableString),
    UnboundThis,
}

/// A variable of the top level that outlasts the code.
pub struct Output {
    pub name: ImmutableString,
    pub reg: Reg,
    pub is_constant: bool,
    pub is_cell: bool,
    /// It exists once the code has got this far.
    pub from: Index,
}

#[derive(Default)]
pub struct Code {
    pub ops: Vec<Op>,
    /// One for each operation.
    pub sites: Vec<Site>,
    pub constants: Vec<Dynamic>,
    pub places: Vec<Place>,
    pub lists: Vec<List>,
    pub calls: Vec<Call>,
    pub globals: Vec<Global>,
    pub switches: Vec<Switch>,
    pub ranges: Vec<rhai::RangeCase>,
    pub faults: Vec<Fault>,
    /// How many registers it uses. The parameters come first, and then `this`.
    pub registers: usize,
    pub parameters: usize,
    /// `None` for the top level of a script.
    pub name: Option<ImmutableString>,
    pub source: ImmutableString,
    pub library: Weak<Library>,
}

impl Code {
    pub fn library(&self) -> Rc<Library> {
        self.library.upgrade().expect("whoever runs code keeps its library")
    }
}
