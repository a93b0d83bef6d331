//! Rhai's own functions, replaced where they would abort, hang, crawl, refuse an integer or give
//! a wrong answer in silence. `docs/rhai-for-python-users.md` lists what a script can notice.

mod callbacks;
mod equality;
mod folding;
mod letters;
mod numbers;
mod padding;
mod printing;
mod sorting;
mod strings;

use std::time::Duration;

pub use letters::with_iterators;
use rhai::{Engine, FnPtr, FuncRegistration};

use crate::values::native::Res;
use crate::{bail, host};

pub fn install(engine: &mut Engine) {
    callbacks::install(engine);
    equality::install(engine);
    folding::install(engine);
    letters::install(engine);
    numbers::install(engine);
    padding::install(engine);
    printing::install(engine);
    sorting::install(engine);
    strings::install(engine);
    engine.register_fn("is_anonymous", is_anonymous).register_get("is_anonymous", is_anonymous);
    reading("sleep").register_into_engine(engine, sleep);
    reading("sleep").register_into_engine(engine, |seconds: i64| sleep(seconds as f64));
}

/// A function that leaves its arguments alone. As it is volatile, it never runs at compile time.
fn reading(name: &str) -> FuncRegistration {
    FuncRegistration::new(name).with_volatility(true)
}

/// A function that changes its first argument, which therefore cannot be a constant.
fn changing(name: &str) -> FuncRegistration {
    reading(name).with_purity(false)
}

fn is_anonymous(function: &mut FnPtr) -> bool {
    crate::vm::is_closure(function)
}

fn sleep(seconds: f64) -> Res<()> {
    if seconds.is_nan() {
        bail!("cannot sleep for NaN seconds"; "give a number, as in sleep(0.5)");
    }
    Ok(host::current()
        .sleep(Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX))?)
}
