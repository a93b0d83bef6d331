//! Why work is called off, and the [`Watch`] of the interpreter that this thread works for.
//!
//! Algorithms are handed their watch. The code around them, down to each conversion of an argument,
//! finds it here.

use std::cell::Cell;
use std::fmt;
use std::time::Duration;

use super::{Result, Watch};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Interrupted = 1,
    Terminated,
    HungUp,
    TimedOut,
    OutOfMemory,
    TooDeep,
    OutputClosed,
    OutputFailed,
    /// A watched file changed.
    Edited,
    /// A host that cannot wait for a person has left the script standing, to resume it later.
    Waiting,
}

impl Reason {
    /// In the order of their numbers.
    pub(super) const ALL: &[Self] = &[
        Self::Interrupted,
        Self::Terminated,
        Self::HungUp,
        Self::TimedOut,
        Self::OutOfMemory,
        Self::TooDeep,
        Self::OutputClosed,
        Self::OutputFailed,
        Self::Edited,
        Self::Waiting,
    ];
}

/// How long a wait goes without a look at the flag.
pub const PATIENCE: Duration = Duration::from_millis(10);

thread_local! {
    static CURRENT: Cell<Option<&'static Watch>> = const { Cell::new(None) };
}

#[inline]
pub fn watch() -> &'static Watch {
    CURRENT.get().unwrap_or(Watch::idle())
}

/// Makes a watch this thread's, until the result is dropped. A thread that helps another does this
/// first.
#[must_use]
pub fn obey(watch: &'static Watch) -> Obeying {
    Obeying { before: CURRENT.replace(Some(watch)) }
}

pub fn obeying<T>(watch: &'static Watch, work: impl FnOnce() -> T) -> T {
    let _obeying = obey(watch);
    work()
}

pub struct Obeying {
    before: Option<&'static Watch>,
}

impl Drop for Obeying {
    fn drop(&mut self) {
        CURRENT.set(self.before);
    }
}

#[inline]
pub fn is_requested() -> bool {
    watch().is_stopped()
}

#[inline]
pub fn check() -> Result<()> {
    watch().check()
}

/// Collects items for as long as the work is not called off.
#[inline]
pub fn collect<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    watch().collect(items)
}

/// Runs work that cannot look at the flag on a thread of its own, and abandons it if the flag
/// rises.
#[cfg(not(target_family = "wasm"))]
pub fn abandonable<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    use std::sync::mpsc::{RecvTimeoutError, channel};

    let (sender, receiver) = channel();
    let watch = watch();
    std::thread::spawn(move || {
        let _obeying = obey(watch);
        sender.send(work()).ok()
    });
    loop {
        match receiver.recv_timeout(PATIENCE) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => watch.check()?,
            Err(RecvTimeoutError::Disconnected) => crate::bail!("internal error: a thread failed"),
        }
    }
}

/// A browser has no threads, and stops a script by ending its worker.
#[cfg(target_family = "wasm")]
pub fn abandonable<T>(work: impl FnOnce() -> T) -> Result<T> {
    Ok(work())
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Interrupted => "interrupted",
            Self::Terminated => "terminated",
            Self::HungUp => "the terminal was closed",
            Self::TimedOut => "the time limit ran out",
            Self::OutOfMemory => "the memory limit was reached",
            Self::TooDeep => "the recursion is too deep",
            Self::OutputClosed => "the output was closed, so the script did not finish",
            Self::OutputFailed => "the output could not be written",
            Self::Edited => "a watched file changed",
            Self::Waiting => "a page cannot wait for a person here",
        })
    }
}
