//! `==` and its relatives on arrays and maps. Rhai's own lock the values that they compare, and
//! take floats that are nearly equal for equal.

use std::any::TypeId;

use rhai::{Array, Dynamic, Engine, Map, Module};

use crate::support::stop;
use crate::values::native::register_raw;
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
        for item in args[0].as_array_ref()?.iter() {
            stop::check()?;
            if same(context, item, args[1])? {
                return Ok(Dynamic::TRUE);
            }
        }
        Ok(Dynamic::FALSE)
    });
    engine.register_global_module(module.into());
}
