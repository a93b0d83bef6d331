//! The one flag that script loops and native loops both watch.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Interrupted = 1,
    Terminated,
    TimedOut,
    OutOfMemory,
    TooDeep,
    OutputClosed,
    /// A watched file changed.
    Edited,
}

/// How long a wait goes without a look at the flag.
const PATIENCE: Duration = Duration::from_millis(10);

static REQUESTED: AtomicUsize = AtomicUsize::new(0);

/// Safe to call from a signal handler or the allocator. The first reason stands.
pub fn request(reason: Reason) {
    let _ = REQUESTED.compare_exchange(0, reason as usize, Relaxed, Relaxed);
}

pub fn clear() {
    REQUESTED.store(0, Relaxed);
}

#[inline]
pub fn is_requested() -> bool {
    REQUESTED.load(Relaxed) != 0
}

#[inline]
pub fn requested() -> Option<Reason> {
    use Reason::*;
    let index = REQUESTED.load(Relaxed).checked_sub(1)?;
    [Interrupted, Terminated, TimedOut, OutOfMemory, TooDeep, OutputClosed, Edited]
        .get(index)
        .copied()
}

#[inline]
pub fn check() -> Result<()> {
    requested().map_or(Ok(()), |reason| Err(Error::Stopped(reason)))
}

/// Collects items for as long as the work is not called off.
#[inline]
pub fn collect<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let items = items.into_iter().take_while(|_| !is_requested()).collect();
    check().map(|()| items)
}

/// Waits for another thread, which may be stuck where it cannot see the flag. `None` if it has ended without an answer.
pub fn receive<T>(receiver: &Receiver<T>) -> Result<Option<T>> {
    loop {
        match receiver.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) => check()?,
            outcome => return Ok(outcome.ok()),
        }
    }
}

pub fn sleep(duration: Duration) -> Result<()> {
    let start = Instant::now();
    while let Some(left) = duration.checked_sub(start.elapsed()) {
        check()?;
        std::thread::sleep(left.min(PATIENCE));
    }
    Ok(())
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Interrupted => "interrupted",
            Self::Terminated => "terminated",
            Self::TimedOut => "the time limit ran out",
            Self::OutOfMemory => "the memory limit was reached",
            Self::TooDeep => "the recursion is too deep",
            Self::OutputClosed => "the output was closed",
            Self::Edited => "a watched file changed",
        })
    }
}
