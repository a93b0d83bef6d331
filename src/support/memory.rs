//! Counts the heap, so that runaway memory is an error and not an abort.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

use super::Result;
use super::stop::{self, Reason};
use crate::bail;

static USED: AtomicIsize = AtomicIsize::new(0);
static LIMIT: AtomicIsize = AtomicIsize::new(isize::MAX);
static CEILING: AtomicIsize = AtomicIsize::new(isize::MAX);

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
    let used = USED.fetch_add(pending, Relaxed).saturating_add(pending);
    if pending > 0 && used > CEILING.load(Relaxed) {
        stop::request(Reason::OutOfMemory);
    }
}

pub struct CountingAllocator;

// SAFETY: every call goes to the system allocator unchanged, and counting never allocates.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize + OVERHEAD);
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize + OVERHEAD);
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize) - OVERHEAD);
        unsafe { System.dealloc(block, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }
}

/// Sets the limit for the evaluation that is about to start.
pub fn set_limit(bytes: usize) {
    let limit = isize::try_from(bytes).unwrap_or(isize::MAX);
    let used = USED.load(Relaxed);
    LIMIT.store(limit, Relaxed);
    CEILING.store(if used + BATCH > limit { used + HEADROOM } else { limit }, Relaxed);
}

/// Refuses `count` items of `size` bytes before they are allocated, if they cannot fit.
pub fn reserve(what: &str, count: usize, size: usize) -> Result<()> {
    let wanted = count as f64 * size as f64;
    if wanted > CEILING.load(Relaxed) as f64 - USED.load(Relaxed) as f64 {
        let (wanted, limit) = (in_units(wanted), in_units(LIMIT.load(Relaxed) as f64));
        bail!("{what} needs {wanted}, which does not fit in the memory limit of {limit}";
            "use less data, or raise the limit with --max-memory");
    }
    Ok(())
}

fn in_units(bytes: f64) -> String {
    let units = ["bytes", "KiB", "MiB", "GiB", "TiB"];
    let power = ((bytes.max(1.0).log2() / 10.0) as usize).min(units.len() - 1);
    format!("{:.1} {}", bytes / 1024f64.powi(power as i32), units[power])
}
