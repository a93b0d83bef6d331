//! Time, memory, depth and Ctrl-C: everything that ends a script early.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;
use std::{io, thread};

use rhai::{Dynamic, Engine};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level;

use crate::support::memory;
use crate::support::stop::{self, Reason};

/// A call through a closure and `map` takes three levels.
pub const CALL_LEVELS: usize = 30_000;
const EXPRESSION_DEPTH: usize = 1000;
/// Address space only, until it is used. Half is for calls; freeing deeply nested values needs the rest.
const STACK_BYTES: usize = 1 << 30;

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub memory: usize,
    pub time: Option<Duration>,
}

static EVALUATING: AtomicBool = AtomicBool::new(false);
static UNANSWERED_SIGNALS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static STACK_FLOOR: Cell<usize> = const { Cell::new(0) };
}

#[inline(always)]
fn stack_position() -> usize {
    let marker = 0u8;
    &raw const marker as usize
}

/// Runs `work` on a thread with room for deep recursion.
pub fn on_large_stack<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<T> {
    let evaluator = thread::Builder::new().stack_size(STACK_BYTES).spawn(|| {
        STACK_FLOOR.set(stack_position().saturating_sub(STACK_BYTES / 2));
        work()
    })?;
    evaluator.join().map_err(|_| io::Error::other("the interpreter failed"))
}

pub(super) fn install(engine: &mut Engine) {
    engine.set_max_call_levels(CALL_LEVELS).set_max_expr_depths(EXPRESSION_DEPTH, EXPRESSION_DEPTH);
    let floor = STACK_FLOOR.get();
    engine.on_progress(move |_| {
        if stop::is_requested() || stack_position() < floor { why_stopped() } else { None }
    });
}

/// Out of line, because the check above runs before every operation of a script.
#[cold]
#[inline(never)]
fn why_stopped() -> Option<Dynamic> {
    Some(Dynamic::from(stop::requested().unwrap_or(Reason::TooDeep)))
}

/// Turns Ctrl-C and SIGTERM into an orderly stop. With nothing running, or on a third unanswered
/// signal (a read that blocks, say), the process ends at once.
pub fn catch_signals() -> io::Result<()> {
    for (signal, reason) in [(SIGINT, Reason::Interrupted), (SIGTERM, Reason::Terminated)] {
        let handler = move || {
            if !EVALUATING.load(Relaxed) || UNANSWERED_SIGNALS.fetch_add(1, Relaxed) >= 2 {
                low_level::exit(128 + signal);
            }
            stop::request(reason);
        };
        // SAFETY: the handler only touches atomics and calls `_exit`.
        unsafe { low_level::register(signal, handler) }?;
    }
    Ok(())
}

/// The limits apply for as long as this lives.
pub(super) struct Armed {
    timer: Option<(Sender<()>, thread::JoinHandle<()>)>,
}

impl Limits {
    pub(super) fn arm(self) -> Armed {
        memory::set_limit(self.memory);
        stop::clear();
        UNANSWERED_SIGNALS.store(0, Relaxed);
        EVALUATING.store(true, Relaxed);
        let start_timer = |limit| {
            let (cancel, cancelled) = channel();
            let timer = thread::spawn(move || {
                if cancelled.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) {
                    stop::request(Reason::TimedOut);
                }
            });
            (cancel, timer)
        };
        Armed { timer: self.time.map(start_timer) }
    }
}

impl Drop for Armed {
    fn drop(&mut self) {
        if let Some((cancel, timer)) = self.timer.take() {
            drop(cancel);
            let _ = timer.join();
        }
        EVALUATING.store(false, Relaxed);
        memory::set_limit(usize::MAX);
        stop::clear();
    }
}
