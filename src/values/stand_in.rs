//! Values that serve wherever an array does: a lexicon, a matrix and its rows, a range.

use std::any::TypeId;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, FuncRegistration, Module};

use super::compare::equal;
use super::convert::position;
use super::items::Items;
use super::native::register_raw;
use super::object::Object;

/// Rhai's own functions that read a whole array and leave it as it is, with their numbers of
/// parameters.
const READERS: &[(&str, &[usize])] = &[
    ("+", &[2]),
    ("all", &[2]),
    ("extract", &[2, 3]),
    ("filter", &[2]),
    ("find", &[2, 3]),
    ("find_map", &[2, 3]),
    ("for_each", &[2]),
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
    FuncRegistration::new("get").in_global_namespace().set_into_module(
        module,
        |list: Rc<T>, index: i64| {
            position(index, list.length(), "item").map_or(Dynamic::UNIT, |index| list.item(index))
        },
    );
    let (own, array) = (TypeId::of::<Rc<T>>(), TypeId::of::<Array>());
    for types in [[own, own], [own, array], [array, own]] {
        for (name, wanted) in [("==", true), ("!=", false)] {
            register_raw(module, name, &types, true, move |context, args| {
                Ok((equal(context, args[0], args[1])? == wanted).into())
            });
        }
    }
    lend(module, own, READERS);
    lend(module, own, &[("contains", &[2])]);
}

pub fn register_ranges(engine: &Engine, module: &mut Module) {
    // Rhai keeps the type of a stepped range private.
    let stepped = engine.eval_expression::<Dynamic>("range(0, 1, 1)").map(|range| range.type_id());
    for range in
        [TypeId::of::<Range<i64>>(), TypeId::of::<RangeInclusive<i64>>()].into_iter().chain(stepped)
    {
        lend(module, range, READERS);
        for name in ["len", "get$len"] {
            register_raw(module, name, &[range], true, |context, args| {
                Ok(Items::count(context, args[0])?.into())
            });
        }
    }
}

fn lend(module: &mut Module, receiver: TypeId, functions: &'static [(&str, &[usize])]) {
    for (name, count) in
        functions.iter().flat_map(|&(name, counts)| counts.iter().map(move |&count| (name, count)))
    {
        let mut types = vec![TypeId::of::<Dynamic>(); count];
        types[0] = receiver;
        register_raw(module, name, &types, true, move |context, args| {
            let mut array = Dynamic::from_array(Items::of(context, args[0])?.into_array()?);
            let mut args: Vec<_> = [&mut array]
                .into_iter()
                .chain(args[1..].iter_mut().map(|arg| &mut **arg))
                .collect();
            context.call_native_fn_raw(name, true, &mut args)
        });
    }
}
