//! Where a value is: a variable, and the way into it.

use std::cell::Cell;

use rhai::{Dynamic, Identifier, ImmutableString, Position};

use super::{Reg, Registers};
use crate::vm::native::NativeSite;
use crate::vm::sharing::int;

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

    pub fn registers(&self) -> impl Iterator<Item = Reg> {
        let keys = self.steps.iter().filter_map(|step| match step.key {
            Key::Register(reg) => Some(reg),
            Key::Int(_) | Key::Field(_) => None,
        });
        keys.chain([self.root])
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
    /// Whether the last assignment here added a key to a map.
    pub was_new: Cell<bool>,
}

#[derive(Clone)]
pub enum Key {
    Register(Reg),
    Int(i64),
    Field(Identifier),
}

impl Key {
    #[inline(always)]
    pub fn as_int(&self, regs: &Registers) -> Option<i64> {
        match *self {
            Self::Register(reg) => int(&regs[usize::from(reg)]),
            Self::Int(n) => Some(n),
            Self::Field(_) => None,
        }
    }

    pub fn value(&self, regs: &Registers) -> Dynamic {
        match self {
            Self::Register(reg) => regs[usize::from(*reg)].flatten_clone(),
            Self::Int(n) => (*n).into(),
            Self::Field(name) => name.as_str().into(),
        }
    }
}
