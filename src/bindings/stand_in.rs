//! Values that serve wherever an array does: a lexicon, a matrix and its rows, a range.

use std::any::TypeId;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::{Array, Dynamic, FuncRegistration, Module};

use super::basics::Items;
use super::native::register_raw;
use super::object::Object;

/// Rhai's own functions that read a whole array and leave it as it is, with their numbers of parameters.
const READERS: &[(&str, &[usize])] = &[
    ("all", &[2]),
    ("extract", &[2, 3]),
    ("filter", &[2]),
    ("find", &[2, 3]),
    ("index_of", &[2, 3]),
    ("map", &[2]),
    ("reduce", &[2, 3]),
    ("some", &[2]),
];

pub trait StandIn: Object {
    fn length(&self) -> usize;

    fn item(self: &Rc<Self>, index: usize) -> Dynamic;

    fn array(self: &Rc<Self>) -> Rc<Array> {
        Rc::new((0..self.length()).map(|index| self.item(index)).collect())
    }
}

pub fn register<T: StandIn>(module: &mut Module) {
    module.set_iter(TypeId::of::<Rc<T>>(), |value| {
        let items = |list: Rc<T>| (0..list.length()).map(move |index| list.item(index));
        Box::new(value.try_cast().into_iter().flat_map(items))
    });
    for prefix in ["", "get$"] {
        let global = |name| FuncRegistration::new(format!("{prefix}{name}")).in_global_namespace();
        global("len").set_into_module(module, |list: Rc<T>| list.length() as i64);
        global("is_empty").set_into_module(module, |list: Rc<T>| list.length() == 0);
    }
    lend_readers(module, TypeId::of::<Rc<T>>());
}

pub fn register_ranges(module: &mut Module) {
    lend_readers(module, TypeId::of::<Range<i64>>());
    lend_readers(module, TypeId::of::<RangeInclusive<i64>>());
}

fn lend_readers(module: &mut Module, receiver: TypeId) {
    for (name, count) in READERS.iter().flat_map(|&(name, counts)| counts.iter().map(move |&count| (name, count))) {
        let mut types = vec![TypeId::of::<Dynamic>(); count];
        types[0] = receiver;
        register_raw(module, name, &types, true, move |context, args| {
            let mut array = Dynamic::from_array(Items::of(context, args[0])?.into_array()?);
            let mut args: Vec<_> = [&mut array].into_iter().chain(args[1..].iter_mut().map(|arg| &mut **arg)).collect();
            context.call_native_fn_raw(name, true, &mut args)
        });
    }
}
