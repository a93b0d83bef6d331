//! Counts the heap, so that runaway memory is an error and not an abort.
//!
//! A process has one heap and so one count. Each interpreter holds it against a limit of its own.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::stop::{self, Reason};
use super::{Result, Watch, pool};
use crate::bail;

static USED: AtomicIsize = AtomicIsize::new(0);
/// The watches that have a limit now.
static LIMITED: Mutex<Vec<&'static Watch>> = Mutex::new(Vec::new());

/// Threads report in batches: an atomic on every allocation would slow scripts.
const BATCH: isize = 1 << 16;
/// About what the system allocator adds to each block.
const OVERHEAD: isize = 16;
/// Room to work in when the variables alone fill the limit, so that they can be freed.
const HEADROOM: isize = 8 << 20;

thread_local! {
    static UNREPORTED: Cell<isize> = const { Cell::new(0) };
}

#[inline]
fn count(change: isize) {
    let pending = UNREPORTED.get().saturating_add(change);
    if pending.abs() < BATCH {
        return UNREPORTED.set(pending);
    }
    UNREPORTED.set(0);
    report(pending);
}

#[cold]
fn report(change: isize) {
    let used = USED.fetch_add(change, Relaxed).saturating_add(change);
    // This thread may hold the lock already. If another does, the next report will do.
    if change > 0
        && let Ok(limited) = LIMITED.try_lock()
    {
        for watch in limited.iter().filter(|watch| used > watch.budget.ceiling.load(Relaxed)) {
            watch.request_stop(Reason::OutOfMemory);
        }
    }
}

pub struct CountingAllocator;

// SAFETY: each block goes back to where it came from, the pool or the system, with the size that it
// was asked for. Counting never allocates.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize + OVERHEAD);
        pool::take(layout)
            .unwrap_or_else(|| advised(unsafe { System.alloc(layout) }, layout.size()))
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize + OVERHEAD);
        match pool::take(layout) {
            Some(block) => {
                unsafe { block.write_bytes(0, layout.size()) };
                block
            }
            None => advised(unsafe { System.alloc_zeroed(layout) }, layout.size()),
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize) - OVERHEAD);
        if pool::holds(block) {
            unsafe { pool::give_back(block, layout.size()) }
        } else {
            unsafe { System.dealloc(block, layout) }
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if !pool::holds(block) {
            count(size as isize - layout.size() as isize);
            return advised(unsafe { System.realloc(block, layout, size) }, size);
        }
        if pool::list_for(size) == pool::list_for(layout.size()) {
            count(size as isize - layout.size() as isize);
            return block;
        }
        unsafe {
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}

#[inline]
fn advised(block: *mut u8, size: usize) -> *mut u8 {
    pool::ask_for_huge_pages(block, size);
    block
}

pub(super) struct Budget {
    limit: AtomicIsize,
    /// The limit, or a little more than is used where that is past the limit already.
    ceiling: AtomicIsize,
}

impl Budget {
    pub(super) const fn new() -> Self {
        Self { limit: AtomicIsize::new(isize::MAX), ceiling: AtomicIsize::new(isize::MAX) }
    }
}

impl Watch {
    pub(super) fn limit_memory(&'static self, bytes: usize) {
        let limit = isize::try_from(bytes).unwrap_or(isize::MAX);
        let used = USED.load(Relaxed);
        let ceiling = if used + BATCH > limit { used + HEADROOM } else { limit };
        self.budget.limit.store(limit, Relaxed);
        self.budget.ceiling.store(ceiling, Relaxed);
        LIMITED.lock().unwrap_or_else(PoisonError::into_inner).push(self);
    }

    pub(super) fn lift_memory_limit(&'static self) {
        let mut limited = LIMITED.lock().unwrap_or_else(PoisonError::into_inner);
        limited.retain(|&watch| !std::ptr::eq(watch, self));
        self.budget.ceiling.store(isize::MAX, Relaxed);
    }

    /// Refuses `count` items of `size` bytes before they are allocated, if they cannot fit.
    pub fn reserve(&self, what: &str, count: usize, size: usize) -> Result<()> {
        let wanted = count as f64 * size as f64;
        if wanted > self.budget.ceiling.load(Relaxed) as f64 - USED.load(Relaxed) as f64 {
            let wanted = in_units(wanted);
            let limit = in_units(self.budget.limit.load(Relaxed) as f64);
            bail!("{what} needs {wanted}, which does not fit in the memory limit of {limit}";
                "use less data, or raise the limit with --max-memory");
        }
        Ok(())
    }
}

/// [`Watch::reserve`], for the interpreter that this thread works for.
pub fn reserve(what: &str, count: usize, size: usize) -> Result<()> {
    stop::watch().reserve(what, count, size)
}

fn in_units(bytes: f64) -> String {
    let units = ["bytes", "KiB", "MiB", "GiB", "TiB"];
    let power = ((bytes.max(1.0).log2() / 10.0) as usize).min(units.len() - 1);
    format!("{:.1} {}", bytes / 1024f64.powi(power as i32), units[power])
}
