//! Rhai's functions of floats, for integers too.

use std::any::TypeId;

use rhai::{Dynamic, Engine};

use super::reading;

/// `min` and `max` take up to this many arguments, and any number in an array.
const MOST_COMPARED: usize = 6;

pub fn install(engine: &mut Engine) {
    reading("log2")
        .with_params_info(["x: f64", "f64"])
        .with_comments(["/// The logarithm to base 2."])
        .register_into_engine(engine, f64::log2);
    engine.register_fn("log2", |x: i64| (x as f64).log2());
    for name in ["min", "max"] {
        for count in 3..=MOST_COMPARED {
            let types = vec![TypeId::of::<Dynamic>(); count];
            engine.register_raw_fn(name, types, move |context, args| {
                let mut list: Dynamic = args.iter().map(|arg| Dynamic::clone(arg)).collect();
                context.call_native_fn_raw(name, true, &mut [&mut list])
            });
        }
    }
    type Unary = fn(f64) -> f64;
    type Binary = fn(f64, f64) -> f64;
    let unary: [(&str, Unary); _] = [
        ("sqrt", f64::sqrt),
        ("exp", f64::exp),
        ("ln", f64::ln),
        ("log", f64::log10),
        ("sin", f64::sin),
        ("cos", f64::cos),
        ("tan", f64::tan),
        ("asin", f64::asin),
        ("acos", f64::acos),
        ("atan", f64::atan),
        ("sinh", f64::sinh),
        ("cosh", f64::cosh),
        ("tanh", f64::tanh),
        ("asinh", f64::asinh),
        ("acosh", f64::acosh),
        ("atanh", f64::atanh),
        ("to_radians", f64::to_radians),
        ("to_degrees", f64::to_degrees),
        ("fraction", f64::fract),
    ];
    for (name, function) in unary {
        engine.register_fn(name, move |x: i64| function(x as f64));
    }
    let binary: [(&str, Binary); _] =
        [("atan", f64::atan2), ("hypot", f64::hypot), ("log", f64::log)];
    for (name, function) in binary {
        engine.register_fn(name, move |x: i64, y: i64| function(x as f64, y as f64));
        engine.register_fn(name, move |x: i64, y: f64| function(x as f64, y));
        engine.register_fn(name, move |x: f64, y: i64| function(x, y as f64));
    }
    for name in ["floor", "ceiling", "round", "int"] {
        engine.register_fn(name, |x: i64| x);
    }
    for (name, answer) in [("is_nan", false), ("is_finite", true), ("is_infinite", false)] {
        engine.register_fn(name, move |_: i64| answer);
    }
}
