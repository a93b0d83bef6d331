//! A script's values, as a trace keeps them.

use std::rc::Rc;

use rhai::{Array, Dynamic, ImmutableString, Map};

use super::Observer;
use crate::algo::trace::{Keys, Opaque, Source, Value};
use crate::vm::code::probe::Origin;
use crate::vm::code::{Key, Place, Registers, Step};
use crate::vm::run::places::from_either_end;
use crate::vm::sharing::{Scalar, int};

/// About what the allocations for one array or one entry of a map take.
const CONTAINER_BYTES: usize = 80;

/// What a trace should keep of a value that is not plain data.
pub enum Likeness {
    Items(Array),
    Opaque(Opaque),
}

/// The address of an array, a map or a string. It stays the same while the value is passed about.
pub type Address = *const ();

pub fn address(value: &Dynamic) -> Option<Address> {
    if let Some(items) = value.read_lock::<Array>() {
        return Some(std::ptr::from_ref(&*items).cast());
    }
    if let Some(entries) = value.read_lock::<Map>() {
        return Some(std::ptr::from_ref(&*entries).cast());
    }
    Some(value.read_lock::<ImmutableString>()?.as_ptr().cast())
}

/// Hands `see` the value that some of a place's steps lead to, if they all go through arrays and
/// maps.
#[inline]
pub fn look<T>(
    place: &Place,
    steps: &[Step],
    regs: &Registers,
    see: impl FnOnce(&Dynamic) -> T,
) -> Option<T> {
    let root = &regs[usize::from(place.root)];
    match place.is_cell {
        true => follow(&*root.read_lock::<Dynamic>()?, steps, regs, see),
        false => follow(root, steps, regs, see),
    }
}

fn follow<T>(
    value: &Dynamic,
    steps: &[Step],
    regs: &Registers,
    see: impl FnOnce(&Dynamic) -> T,
) -> Option<T> {
    let Some((step, rest)) = steps.split_first() else { return Some(see(value)) };
    if let Some(index) = step.key.as_int(regs) {
        let items = value.read_lock::<Array>()?;
        return follow(&items[from_either_end(index, items.len())?], rest, regs, see);
    }
    let entries = value.read_lock::<Map>()?;
    let item = match &step.key {
        Key::Field(name) => entries.get(name),
        Key::Register(reg) => {
            entries.get(regs[usize::from(*reg)].read_lock::<ImmutableString>()?.as_str())
        }
        Key::Int(_) => None,
    };
    follow(item?, rest, regs, see)
}

impl Observer {
    #[inline]
    pub(super) fn convert(&mut self, value: &Dynamic) -> Value {
        match Scalar::of(value) {
            Some(Scalar::Int(n)) => Value::Int(n),
            Some(Scalar::Float(x)) => Value::Float(x),
            Some(Scalar::Truth(truth)) => Value::Truth(truth),
            Some(Scalar::Letter(letter)) => Value::Letter(letter),
            Some(Scalar::Unit) => Value::Unit,
            None => self.convert_large(value).unwrap_or_default(),
        }
    }

    /// `None` once the trace is full.
    fn convert_large(&mut self, value: &Dynamic) -> Option<Value> {
        if let Some(text) = value.read_lock::<ImmutableString>() {
            return Some(self.recording.text(&text));
        }
        if let Some(items) = value.read_lock::<Array>() {
            let bytes = CONTAINER_BYTES + items.len() * size_of::<Value>();
            self.recording.spend(bytes).then_some(())?;
            return Some(Value::List(Rc::new(
                items.iter().map(|item| self.convert(item)).collect(),
            )));
        }
        if let Some(entries) = value.read_lock::<Map>() {
            self.recording.spend((entries.len() + 4) * CONTAINER_BYTES).then_some(())?;
            let entries =
                entries.iter().map(|(key, item)| (Rc::new(key.to_string()), self.convert(item)));
            return Some(Value::Map(Rc::new(entries.collect())));
        }
        if value.is_fnptr() {
            return Some(Value::Function);
        }
        self.recording.spend(2 * CONTAINER_BYTES).then_some(())?;
        Some(match (self.how.likeness)(value) {
            Likeness::Items(items) => self.convert(&items.into()),
            Likeness::Opaque(opaque) => Value::Other(Rc::new(opaque)),
        })
    }

    /// What the trace has of a value already, if anything.
    pub(super) fn known(&mut self, value: &Dynamic, origin: &Origin) -> Option<Source> {
        let source = match origin {
            Origin::Computed | Origin::Literal => return None,
            _ if Scalar::of(value).is_some() => return None,
            Origin::Variable(variable) => Source::Variable(*variable, Box::default()),
            Origin::Part => {
                let address = address(value)?;
                self.parts.iter().rev().find(|(other, _)| *other == address)?.1.clone()
            }
            Origin::Result => (self.ended?.result? == address(value)?).then_some(Source::Result)?,
            Origin::Array(origins) => {
                let items = value.read_lock::<Array>()?;
                let parts = items.iter().zip(origins);
                Source::List(parts.map(|(item, origin)| self.source(item, origin)).collect())
            }
            Origin::Map(origins) => {
                let entries = value.read_lock::<Map>()?;
                let parts = entries.iter().zip(origins).map(|((key, item), origin)| {
                    self.recording.spend(CONTAINER_BYTES);
                    (Rc::new(key.to_string()), self.source(item, origin))
                });
                Source::Map(parts.collect())
            }
        };
        self.recording.spend(CONTAINER_BYTES);
        Some(source)
    }

    #[inline]
    pub(super) fn source(&mut self, value: &Dynamic, origin: &Origin) -> Source {
        self.known(value, origin).unwrap_or_else(|| Source::Value(self.convert(value)))
    }

    #[inline]
    pub(super) fn add(&mut self, value: &Dynamic, origin: &Origin) {
        if let Some(n) = int(value) {
            return self.recording.add(Source::Value(Value::Int(n)));
        }
        match (self.known(value, origin), value.read_lock::<ImmutableString>()) {
            (Some(source), _) => self.recording.add(source),
            (None, Some(text)) => self.recording.add_text(&text),
            (None, None) => {
                let value = self.convert(value);
                self.recording.add(Source::Value(value));
            }
        }
    }

    #[inline]
    pub(super) fn add_keys(&mut self, steps: &[Step], regs: &Registers) {
        for step in steps {
            match &step.key {
                Key::Register(reg) => self.add(&regs[usize::from(*reg)], &Origin::Computed),
                Key::Int(n) => self.recording.add(Source::Value(Value::Int(*n))),
                Key::Field(name) => self.recording.add_text(name),
            }
        }
    }

    pub(super) fn keys(&mut self, steps: &[Step], regs: &Registers) -> Box<Keys> {
        Box::new(steps.iter().map(|step| self.convert(&step.key.value(regs))).collect())
    }
}
