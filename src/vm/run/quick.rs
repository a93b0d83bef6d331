//! The commonest native functions, done on the spot. Each gives `None` for whatever it does not
//! expect, and the call then goes to Rhai.

use rhai::{Array, Dynamic, FnCallExpr, ImmutableString, Map, Position};

use super::places::from_either_end;
use super::shortcuts::{Others, pass};
use super::{equality, fields};
use crate::vm::Machine;
use crate::vm::code::Operand;
use crate::vm::sharing::{Scalar, float, int, letter, number, own, put, transfer};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Quick {
    Length,
    IsEmpty,
    Contains,
    SubString,
    TypeOf,
    Push,
    Pop,
    Swap,
    Abs,
    Sqrt,
    Floor,
    ToFloat,
    ToInt,
    Min,
    Max,
}

impl Quick {
    /// `more` is the number of arguments after the first.
    pub fn named(name: &str, more: usize) -> Option<Self> {
        Some(match (name, more) {
            ("len", 0) => Self::Length,
            ("is_empty", 0) => Self::IsEmpty,
            ("contains", 1) => Self::Contains,
            ("sub_string", 1 | 2) => Self::SubString,
            ("type_of", 0) => Self::TypeOf,
            ("push", 1) => Self::Push,
            ("pop", 0) => Self::Pop,
            ("swap", 2) => Self::Swap,
            ("abs", 0) => Self::Abs,
            ("sqrt", 0) => Self::Sqrt,
            ("floor", 0) => Self::Floor,
            ("to_float", 0) => Self::ToFloat,
            ("to_int", 0) => Self::ToInt,
            ("min", 1) => Self::Min,
            ("max", 1) => Self::Max,
            _ => return None,
        })
    }

    /// Whether a method is one of these, and leaves its object alone.
    pub fn only_reads(method: &FnCallExpr) -> bool {
        Self::named(&method.name, method.args.len()).is_some_and(|quick| !quick.is_verb())
    }

    pub fn is_verb(self) -> bool {
        matches!(self, Self::Push | Self::Pop | Self::Swap)
    }

    pub fn is_maths(self) -> bool {
        use Quick::{Abs, Floor, Max, Min, Sqrt, ToFloat, ToInt};
        matches!(self, Abs | Sqrt | Floor | ToFloat | ToInt | Min | Max)
    }

    /// A function of one number ignores `b`.
    #[inline(always)]
    pub fn maths(self, a: &Dynamic, b: &Dynamic) -> Option<Scalar> {
        if let (Some(a), Some(b)) = (int(a), int(b)) {
            return Some(match self {
                Self::Min => Scalar::Int(a.min(b)),
                Self::Max => Scalar::Int(a.max(b)),
                Self::Abs => Scalar::Int(a.checked_abs()?),
                Self::Floor | Self::ToInt => Scalar::Int(a),
                Self::ToFloat => Scalar::Float(a as f64),
                Self::Sqrt => Scalar::Float((a as f64).sqrt()),
                _ => return None,
            });
        }
        if let (Self::ToInt, Some(letter)) = (self, letter(a)) {
            return Some(Scalar::Int(u32::from(letter).into()));
        }
        let (x, y) = (number(a)?, number(b)?);
        Some(Scalar::Float(match self {
            Self::Min if x <= y => x,
            Self::Max if x >= y => x,
            Self::Min | Self::Max => y,
            Self::Abs => x.abs(),
            Self::Sqrt => x.sqrt(),
            Self::Floor => x.floor(),
            Self::ToFloat => x,
            Self::ToInt if float(a)?.abs() < i64::MAX as f64 => return Some(Scalar::Int(x as i64)),
            _ => return None,
        }))
    }

    /// `len` or `is_empty`, of an array or a string.
    #[inline(always)]
    pub fn of_sequence(self, machine: &Machine, value: &Dynamic) -> Option<Scalar> {
        let length = match value.read_lock::<Array>() {
            Some(items) => items.len(),
            None => machine.letters.count(&*value.read_lock::<ImmutableString>()?),
        };
        Some(if self == Self::IsEmpty {
            Scalar::Truth(length == 0)
        } else {
            Scalar::Int(length as i64)
        })
    }

    /// For a function that is no verb.
    #[inline(always)]
    pub fn read(
        self,
        machine: &Machine,
        first: &Dynamic,
        [second, third]: [Option<&Dynamic>; 2],
        result: &mut Dynamic,
    ) -> Option<()> {
        match self {
            Self::Length | Self::IsEmpty => self.of_sequence(machine, first)?.store(result),
            Self::Contains => Scalar::Truth(contains(machine, first, second?)?).store(result),
            Self::SubString => {
                let length = third.map_or(Some(i64::MAX), int)?;
                put(result, sub_string(machine, &*first.read_lock()?, int(second?)?, length)?);
            }
            Self::TypeOf if !first.is_variant() => put(result, machine.type_name(first)),
            _ => self.maths(first, second.unwrap_or(first))?.store(result),
        }
        Some(())
    }

    /// For a verb.
    #[inline(always)]
    pub fn change(
        self,
        first: &mut Dynamic,
        args: &[Operand],
        others: &mut Others,
        result: &mut Dynamic,
    ) -> Option<()> {
        first.is_array().then(|| own(first))?;
        let mut items = first.write_lock::<Array>()?;
        match (self, args) {
            (Self::Push, [item]) => {
                pass(others.get(item.reg)?, item.is_dying, items.push_mut(Dynamic::UNIT));
            }
            (Self::Pop, []) => {
                transfer(items.last_mut()?, result);
                // What is left there is a scalar.
                std::mem::forget(items.pop());
            }
            (Self::Swap, [i, j]) => {
                let i = from_either_end(int(others.get(i.reg)?)?, items.len())?;
                let j = from_either_end(int(others.get(j.reg)?)?, items.len())?;
                items.swap(i, j);
            }
            _ => return None,
        }
        Some(())
    }
}

#[inline]
fn contains(machine: &Machine, container: &Dynamic, sought: &Dynamic) -> Option<bool> {
    if let Some(entries) = container.read_lock::<Map>() {
        return Some(fields::get(&entries, &sought.read_lock::<ImmutableString>()?).is_some());
    }
    let items = container.read_lock::<Array>()?;
    let context = machine.context("contains", Position::NONE);
    for item in items.iter() {
        if equality::same(&context, item, sought).ok()? {
            return Some(true);
        }
    }
    Some(false)
}

fn sub_string(
    machine: &Machine,
    text: &ImmutableString,
    start: i64,
    length: i64,
) -> Option<Dynamic> {
    let start = usize::try_from(start).ok()?;
    let length = usize::try_from(u64::try_from(length).ok()?).unwrap_or(usize::MAX);
    let [from, to] =
        [start, start.saturating_add(length)].map(|letter| machine.letters.offset(text, letter));
    Some(text[from..to].into())
}
