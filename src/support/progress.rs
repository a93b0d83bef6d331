//! A percentage for work that turns out to be long.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::{Result, Watch};

/// Work that ends sooner than this shows nothing.
const QUIET_MILLIS: u64 = 500;
const REDRAW_MILLIS: u64 = 100;

/// Where a host shows progress.
pub trait Meter: Sync {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// Replaces the line that was last shown.
    fn show(&self, line: &str);
}

/// Threads may share it.
pub struct Progress<'a> {
    watch: &'a Watch,
    label: &'static str,
    total: u64,
    done: AtomicU64,
    start: Duration,
    next_draw: AtomicU64,
}

impl<'a> Progress<'a> {
    pub(super) fn new(watch: &'a Watch, label: &'static str, total: usize) -> Self {
        Self {
            watch,
            label,
            total: total.max(1) as u64,
            done: AtomicU64::new(0),
            start: watch.meter.map(Meter::now).unwrap_or_default(),
            next_draw: AtomicU64::new(QUIET_MILLIS),
        }
    }

    /// Records finished work, and fails if the rest is called off.
    pub fn advance(&self, amount: usize) -> Result<()> {
        if let Some(meter) = self.watch.meter {
            let done = self.done.fetch_add(amount as u64, Relaxed) + amount as u64;
            let elapsed = meter.now().saturating_sub(self.start);
            let millis = elapsed.as_millis() as u64;
            if millis >= self.next_draw.load(Relaxed) {
                self.next_draw.store(millis + REDRAW_MILLIS, Relaxed);
                let percent = (100.0 * done as f64 / self.total as f64).min(100.0);
                let seconds = elapsed.as_secs();
                meter.show(&format!("{} {percent:.0}% ({seconds} s, Ctrl-C stops)", self.label));
            }
        }
        self.watch.check()
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        if let Some(meter) = self.watch.meter
            && *self.next_draw.get_mut() > QUIET_MILLIS
        {
            meter.show("");
        }
    }
}
