//! Small blocks for the thread that runs scripts, which makes and drops millions of them.
//!
//! They are cut from one region, and a freed block waits on a list for the next of its size. The
//! region is never given back, so its size is modest, and the system takes over when it is full.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering};

/// Sizes are rounded up to this, and it is every block's alignment.
const STEP: usize = 16;
const SIZES: usize = 64;
const REGION: usize = if cfg!(target_family = "wasm") { 128 << 20 } else { 256 << 20 };
const HUGE_PAGE: usize = 2 << 20;

/// A free block holds the address of the next one.
type Link = *mut u8;

struct Pool {
    is_owner: Cell<bool>,
    used: Cell<usize>,
    free: [Cell<Link>; SIZES],
}

static START: AtomicPtr<u8> = AtomicPtr::new(null_mut());
/// The blocks that other threads have freed.
static RETURNED: [AtomicPtr<u8>; SIZES] = [const { AtomicPtr::new(null_mut()) }; SIZES];

thread_local! {
    static POOL: Pool = const {
        Pool {
            is_owner: Cell::new(false),
            used: Cell::new(0),
            free: [const { Cell::new(null_mut()) }; SIZES],
        }
    };
}

/// Gives the pool to this thread, unless another has it.
pub fn claim() {
    static CLAIM: std::sync::Once = std::sync::Once::new();
    CLAIM.call_once(|| {
        let Ok(layout) = Layout::from_size_align(REGION, HUGE_PAGE) else { return };
        // SAFETY: the size is not zero.
        let start = unsafe { System.alloc(layout) };
        ask_for_huge_pages(start, REGION);
        START.store(start, Ordering::Relaxed);
        POOL.with(|pool| pool.is_owner.set(!start.is_null()));
    });
}

/// Which list holds the blocks for a size above zero.
#[inline(always)]
pub(super) fn list_for(size: usize) -> usize {
    size.wrapping_sub(1) / STEP
}

#[inline(always)]
pub(super) fn holds(block: *mut u8) -> bool {
    // A thread that has been handed a block has also seen the store that came before it.
    let start = START.load(Ordering::Relaxed);
    !start.is_null() && block.addr().wrapping_sub(start.addr()) < REGION
}

#[inline(always)]
pub(super) fn take(layout: Layout) -> Option<*mut u8> {
    let list = Some(list_for(layout.size())).filter(|&n| n < SIZES && layout.align() <= STEP)?;
    POOL.with(|pool| {
        let block = pool.free[list].get();
        if block.is_null() {
            return pool.find_more(list);
        }
        // SAFETY: `give_back` wrote a link there, and nothing has used the block since.
        pool.free[list].set(unsafe { block.cast::<Link>().read() });
        Some(block)
    })
}

impl Pool {
    #[inline(never)]
    fn find_more(&self, list: usize) -> Option<*mut u8> {
        if !self.is_owner.get() {
            return None;
        }
        if !RETURNED[list].load(Ordering::Relaxed).is_null() {
            // Only this thread takes from the list, so it is still not empty.
            let block = RETURNED[list].swap(null_mut(), Ordering::Acquire);
            // SAFETY: as in `take`.
            self.free[list].set(unsafe { block.cast::<Link>().read() });
            return Some(block);
        }
        let end = Some(self.used.get() + (list + 1) * STEP).filter(|&end| end <= REGION)?;
        Some(START.load(Ordering::Relaxed).wrapping_add(self.used.replace(end)))
    }
}

/// # Safety
///
/// [`take`] gave the block for this size, and nothing will use it again.
#[inline(always)]
pub(super) unsafe fn give_back(block: *mut u8, size: usize) {
    let list = list_for(size) % SIZES;
    // SAFETY: the block is ours again, and has the room and the alignment for a link.
    let link_to = |next: Link| unsafe { block.cast::<Link>().write(next) };
    POOL.with(|pool| {
        if pool.is_owner.get() {
            return link_to(pool.free[list].replace(block));
        }
        RETURNED[list].update(Ordering::Release, Ordering::Relaxed, |next| {
            link_to(next);
            block
        });
    });
}

/// The first touch of each 4 KB would otherwise cost more than filling it with distances does.
#[inline]
pub(super) fn ask_for_huge_pages(block: *mut u8, size: usize) {
    if size >= HUGE_PAGE && !block.is_null() {
        #[cfg(target_os = "linux")]
        {
            // Advice for a part of a mapping would split it, and it could then not grow in place.
            let ahead = block.addr() % rustix::param::page_size();
            let first_page = block.wrapping_sub(ahead).cast();
            // SAFETY: this advice changes no contents.
            let _ = unsafe {
                rustix::mm::madvise(first_page, ahead + size, rustix::mm::Advice::LinuxHugepage)
            };
        }
    }
}
