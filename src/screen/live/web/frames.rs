//! The latest frame, which is all that a tab needs, however late it comes or slowly it reads.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use tungstenite::Utf8Bytes;

#[derive(Default)]
pub struct Frames {
    latest: Mutex<Utf8Bytes>,
    changed: Condvar,
}

impl Frames {
    pub fn post(&self, frame: String) {
        let mut latest = self.lock();
        if latest.as_str() != frame {
            *latest = frame.into();
            self.changed.notify_all();
        }
    }

    pub fn latest(&self) -> Utf8Bytes {
        self.lock().clone()
    }

    /// Waits for a frame that differs from the one shown, or gives `None` once the tab is closed.
    pub fn next(&self, shown: Option<&Utf8Bytes>, is_closed: &AtomicBool) -> Option<Utf8Bytes> {
        let must_wait = |latest: &mut Utf8Bytes| shown == Some(latest) && !is_closed.load(Relaxed);
        let latest =
            self.changed.wait_while(self.lock(), must_wait).unwrap_or_else(PoisonError::into_inner);
        (!is_closed.load(Relaxed)).then(|| latest.clone())
    }

    /// Ends one tab's wait in [`Self::next`].
    pub fn close(&self, is_closed: &AtomicBool) {
        // Under the lock, or the tab could look at its flag just before and then sleep for ever.
        let _latest = self.lock();
        is_closed.store(true, Relaxed);
        self.changed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, Utf8Bytes> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
