//! All that an algorithm needs of its host: whether to go on, and room to work in.

use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use super::memory::Budget;
use super::stop::Reason;
use super::{Error, Meter, Progress, Result};

/// One interpreter's stop flag, memory limit and progress display. Threads may share it.
pub struct Watch {
    /// A [`Reason`], or zero.
    stop: AtomicU8,
    is_busy: AtomicBool,
    pub(super) budget: Budget,
    pub(super) meter: Option<&'static dyn Meter>,
}

impl Watch {
    const fn with(meter: Option<&'static dyn Meter>) -> Self {
        Self {
            stop: AtomicU8::new(0),
            is_busy: AtomicBool::new(false),
            budget: Budget::new(),
            meter,
        }
    }

    /// It is never freed, since a signal handler or an abandoned thread may still hold it.
    pub fn new(meter: Option<&'static dyn Meter>) -> &'static Self {
        Box::leak(Box::new(Self::with(meter)))
    }

    /// For work that nothing can stop.
    pub fn idle() -> &'static Self {
        static IDLE: Watch = Watch::with(None);
        &IDLE
    }

    pub fn begin(&'static self, memory_limit: usize) {
        self.stop.store(0, Relaxed);
        self.is_busy.store(true, Relaxed);
        self.limit_memory(memory_limit);
    }

    pub fn end(&'static self) {
        self.lift_memory_limit();
        self.is_busy.store(false, Relaxed);
        self.stop.store(0, Relaxed);
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy.load(Relaxed)
    }

    /// Calls off the work in hand, if there is any. The first reason stands. This is safe to call
    /// from a signal handler or the allocator.
    pub fn request_stop(&self, reason: Reason) {
        if self.is_busy() {
            let _ = self.stop.compare_exchange(0, reason as u8, Relaxed, Relaxed);
        }
    }

    #[inline(always)]
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed) != 0
    }

    #[inline]
    pub fn reason(&self) -> Option<Reason> {
        let index = self.stop.load(Relaxed).checked_sub(1)?;
        Reason::ALL.get(usize::from(index)).copied()
    }

    #[inline]
    pub fn check(&self) -> Result<()> {
        match self.reason() {
            Some(reason) => Err(Error::Stopped(reason)),
            None => Ok(()),
        }
    }

    /// Collects items for as long as the work is not called off.
    #[inline]
    pub fn collect<T>(&self, items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
        let items = items.into_iter().take_while(|_| !self.is_stopped()).collect();
        self.check()?;
        Ok(items)
    }

    pub fn progress(&self, label: &'static str, total: usize) -> Progress<'_> {
        Progress::new(self, label, total)
    }
}
