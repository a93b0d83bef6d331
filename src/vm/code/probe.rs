//! What observed code tells a trace. Each probe has the [`Site`](crate::algo::trace::Site) of the
//! same number.

use super::{Place, Reg, RegSet, Right};
use crate::algo::trace::Variable;

pub enum Probe {
    /// The captured variables, the parameters and `this`, with whether each is a cell.
    Enter(Vec<(Reg, bool)>),
    Return {
        result: Given,
        this: Option<Reg>,
    },
    /// Comes just before a call of a script's function.
    Passing {
        object: Option<Place>,
        args: Vec<Given>,
        is_in_loop: bool,
    },
    Declare {
        value: Given,
        is_cell: bool,
    },
    /// Comes before the read.
    Read(Place),
    /// `key in container`, as the place that the key would have.
    Seek(Place),
    Compare(Reg, Right),
    /// Comes after the assignment.
    Assign {
        place: Place,
        origin: Origin,
        role: Role,
    },
    /// Comes after a method or a function that may have changed its object.
    Changed {
        place: Place,
        verb: Verb,
    },
    /// A built-in function goes through a value.
    Work {
        place: Place,
        cost: Cost,
    },
    BeginRound,
    EndRound,
}

pub struct Given {
    pub reg: Reg,
    pub origin: Origin,
}

/// How a value came about, so that a trace need not keep what it has already.
#[derive(Default)]
pub enum Origin {
    #[default]
    Computed,
    Literal,
    Variable(Variable),
    /// It has just been read from a part of a variable.
    Part,
    /// A script's function has just returned it.
    Result,
    Array(Vec<Origin>),
    /// In the order of the keys.
    Map(Vec<Origin>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Assignment,
    LoopVariable,
    /// An error may have come between a change and its probe.
    AfterError,
}

pub enum Verb {
    Push(Origin),
    Pop,
    Shift,
    Swap(Reg, Reg),
    Remove(Reg),
    /// `pad` or `clear`.
    Preparing,
    OtherNative,
    /// One of the script's.
    Method,
    /// A native function that only reads, unless a map has a closure of that name.
    Unlikely,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cost {
    Linear,
    /// Linear in an array or a string, and constant in a map.
    Search,
    Sort,
    /// An algorithm of our own, whose work the size of an argument does not tell.
    Unknown,
}

impl Origin {
    pub fn variable(&self) -> Option<Variable> {
        if let Self::Variable(variable) = self { Some(*variable) } else { None }
    }
}

impl Probe {
    pub fn registers(&self) -> RegSet {
        match self {
            Self::Enter(inputs) => inputs.iter().map(|&(reg, _)| reg).collect(),
            Self::Return { result, this } => this.iter().copied().chain([result.reg]).collect(),
            Self::Passing { object, args, .. } => {
                let args = args.iter().map(|arg| arg.reg);
                object.iter().flat_map(Place::registers).chain(args).collect()
            }
            Self::Declare { value, .. } => RegSet::from_iter([value.reg]),
            Self::Compare(a, b) => b.register().into_iter().chain([*a]).collect(),
            Self::Changed { place, verb: Verb::Swap(i, j) } => {
                place.registers().chain([*i, *j]).collect()
            }
            Self::Changed { place, verb: Verb::Remove(key) } => {
                place.registers().chain([*key]).collect()
            }
            Self::Read(place)
            | Self::Seek(place)
            | Self::Assign { place, .. }
            | Self::Changed { place, .. }
            | Self::Work { place, .. } => place.registers().collect(),
            Self::BeginRound | Self::EndRound => RegSet::default(),
        }
    }
}
