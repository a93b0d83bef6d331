use std::io::{IsTerminal, Write, stderr};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::{Result, stop};

const QUIET_MILLIS: u64 = 500;
const REDRAW_MILLIS: u64 = 100;

/// A percentage on the terminal for work that turns out to be long. Threads may share it.
pub struct Progress {
    label: &'static str,
    total: u64,
    done: AtomicU64,
    start: Instant,
    next_draw: AtomicU64,
}

impl Progress {
    pub fn new(label: &'static str, total: usize) -> Self {
        Self {
            label,
            total: total.max(1) as u64,
            done: AtomicU64::new(0),
            start: Instant::now(),
            next_draw: AtomicU64::new(QUIET_MILLIS),
        }
    }

    /// Records finished work, and fails if the rest is called off.
    pub fn advance(&self, amount: usize) -> Result<()> {
        let done = self.done.fetch_add(amount as u64, Relaxed) + amount as u64;
        let now = self.start.elapsed().as_millis() as u64;
        if now >= self.next_draw.load(Relaxed) {
            self.next_draw.store(now + REDRAW_MILLIS, Relaxed);
            let percent = (100.0 * done as f64 / self.total as f64).min(100.0);
            redraw(&format!("{} {percent:.0}% ({} s, Ctrl-C stops)", self.label, now / 1000));
        }
        stop::check()
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if *self.next_draw.get_mut() > QUIET_MILLIS {
            redraw("");
        }
    }
}

fn redraw(line: &str) {
    if stderr().is_terminal() {
        let _ = write!(stderr().lock(), "\r{line}\x1b[K");
    }
}
