//! Register code: what the compiler makes of one function, and the machine runs.

mod ops;
mod place;
pub mod probe;
mod reg_set;

use std::cell::OnceCell;
use std::rc::{Rc, Weak};

pub use ops::{Op, Operator, Right, order};
pub use place::{Key, Place, Step};
pub use reg_set::RegSet;
use rhai::{Dynamic, FnPtr, ImmutableString, Map, Position};
use rustc_hash::FxHashMap;

use super::library::{Constant, Function, Library};
use super::native::NativeSite;
use super::run::quick::Quick;
use crate::algo::trace::Listing;

/// One of a call's 256 registers. No index of this type needs a bounds check.
pub type Reg = u8;
pub const REGISTERS: usize = 256;
pub type Registers = [Dynamic; REGISTERS];

/// An index into one of the tables of a [`Code`], or into its operations.
pub type Index = u32;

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
    /// Only observed code has these two.
    pub probes: Vec<probe::Probe>,
    pub listing: Option<Rc<Listing>>,
    /// How many registers it uses. The parameters come first, and then `this`.
    pub registers: usize,
    pub parameters: usize,
    /// How many of the parameters are a closure's captured variables. They never leave their
    /// registers.
    pub captures: usize,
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
