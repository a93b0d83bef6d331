//! How deep a script may go.

use std::cell::Cell;

use rhai::{Dynamic, Engine};

use crate::support::Watch;
use crate::support::stop::Reason;

/// A call through a closure and `map` takes three levels.
pub const CALL_LEVELS: usize = 30_000;
const EXPRESSION_DEPTH: usize = 1000;
/// The stack for an interpreter's thread, which is address space only until it is used. Half is
/// for calls, and freeing deeply nested values needs the rest.
pub const STACK_BYTES: usize = 1 << 30;

thread_local! {
    static STACK_FLOOR: Cell<usize> = const { Cell::new(0) };
}

#[inline(always)]
fn stack_position() -> usize {
    let marker = 0u8;
    &raw const marker as usize
}

/// To be called at the start of a thread that has [`STACK_BYTES`].
pub fn note_top_of_stack() {
    STACK_FLOOR.set(stack_position().saturating_sub(STACK_BYTES / 2));
}

pub(super) fn install(engine: &mut Engine, watch: &'static Watch) {
    engine.set_max_call_levels(CALL_LEVELS).set_max_expr_depths(EXPRESSION_DEPTH, EXPRESSION_DEPTH);
    let floor = STACK_FLOOR.get();
    engine.on_progress(move |_| {
        let must_stop = watch.is_stopped() || stack_position() < floor;
        must_stop.then(|| Dynamic::from(watch.reason().unwrap_or(Reason::TooDeep)))
    });
}
