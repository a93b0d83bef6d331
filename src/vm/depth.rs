//! How deep a script may go.

use std::cell::Cell;

use rhai::{Dynamic, Engine};

use crate::support::Watch;
use crate::support::stop::Reason;

pub const CALL_LEVELS: usize = 30_000;
const EXPRESSION_DEPTH: usize = 1000;
/// The stack for an interpreter's thread, which is address space only until it is used. Compiled
/// calls take none of it. Half is for calls through native functions, and freeing deeply nested
/// values needs the rest.
pub const STACK_BYTES: usize = if cfg!(target_family = "wasm") { 8 << 20 } else { 1 << 30 };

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

#[inline(always)]
pub(super) fn is_stack_full() -> bool {
    stack_position() < STACK_FLOOR.get()
}

/// Holds the parser and the walker to the same limits as compiled code.
pub(super) fn install(engine: &mut Engine, watch: &'static Watch) {
    engine.set_max_call_levels(CALL_LEVELS).set_max_expr_depths(EXPRESSION_DEPTH, EXPRESSION_DEPTH);
    engine.on_progress(move |_| {
        let must_stop = watch.is_stopped() || is_stack_full();
        must_stop.then(|| Dynamic::from(watch.reason().unwrap_or(Reason::TooDeep)))
    });
}
