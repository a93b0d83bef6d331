//! The files that a run has read, for `--watch` and for replays.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

type Stamp = Option<(SystemTime, u64)>;

fn stamps() -> MutexGuard<'static, BTreeMap<PathBuf, Stamp>> {
    static STAMPS: Mutex<BTreeMap<PathBuf, Stamp>> = Mutex::new(BTreeMap::new());
    STAMPS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn stamp(path: &Path) -> Stamp {
    let about = path.metadata().ok().filter(|about| about.is_file())?;
    Some((about.modified().ok()?, about.len()))
}

/// Called before the read, so that a missing file is watched too.
pub fn note(path: &Path) {
    stamps().insert(path.into(), stamp(path));
}

/// A script's own output is not an edit, or it would run for ever.
pub fn note_own_write(path: &Path) {
    stamps().entry(path.into()).and_modify(|old| *old = stamp(path));
}

/// For a file of the product's own, which is no input of the script.
pub fn ignore(path: &Path) {
    stamps().remove(path);
}

pub fn files() -> Vec<PathBuf> {
    stamps().keys().cloned().collect()
}

pub fn any_changed() -> bool {
    stamps().iter().any(|(path, old)| stamp(path) != *old)
}

pub fn forget() {
    stamps().clear();
}
