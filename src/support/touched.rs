//! The files that a run has read, for `--watch` and for replays.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

static FILES: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Called before the read, so that a missing file is watched too.
pub fn note(path: &Path) {
    FILES.lock().unwrap_or_else(PoisonError::into_inner).insert(path.into());
}

pub fn files() -> BTreeSet<PathBuf> {
    FILES.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

pub fn forget() {
    FILES.lock().unwrap_or_else(PoisonError::into_inner).clear();
}
