//! `==` and its relatives on arrays and maps. Rhai's own lock the values that they compare, and
//! take floats that are nearly equal for equal.

use std::any::TypeId;

use rhai::{Array, Dynamic, Engine, Map, Module};

use super::callbacks::first_index;
use crate::support::stop;
use crate::values::native::{Res, register_raw};
use crate::values::params::Context;
use crate::vm::same;

pub fn install(engine: &mut Engine) {
    let mut module = Module::new();
    let [array, map, float, int, any] = [
        TypeId::of::<Array>(),
        TypeId::of::<Map>(),
        TypeId::of::<f64>(),
        TypeId::of::<i64>(),
        TypeId::of::<Dynamic>(),
    ];
    for types in [[array, array], [map, map], [float, float], [float, int], [int, float]] {
        for (name, wanted) in [("==", true), ("!=", false)] {
            register_raw(&mut module, name, &types, true, move |context, args| {
                Ok((same(context, args[0], args[1])? == wanted).into())
            });
        }
    }
    register_raw(&mut module, "contains", &[array, any], true, |context, args| {
        Ok((index_of(context, args[0], args[1], 0)? >= 0).into())
    });
    register_raw(&mut module, "index_of", &[array, any], true, |context, args| {
        Ok(index_of(context, args[0], args[1], 0)?.into())
    });
    register_raw(&mut module, "index_of", &[array, any, int], true, |context, args| {
        Ok(index_of(context, args[0], args[1], args[2].as_int()?)?.into())
    });
    engine.register_global_module(module.into());
}

fn index_of(context: Context, array: &Dynamic, sought: &Dynamic, start: i64) -> Res<i64> {
    let items = array.as_array_ref()?;
    for (index, item) in items.iter().enumerate().skip(first_index(&items, start)) {
        stop::check()?;
        if same(context, item, sought)? {
            return Ok(index as i64);
        }
    }
    Ok(-1)
}
