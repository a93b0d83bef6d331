//! A workaround for recursion through closures.
//!
//! A Rhai closure keeps a copy of the lists of visible functions and imports, and calling it
//! appends that copy to the caller's lists. Under recursion they double at every level. Here each
//! newly appended stretch loses its repeats. What lies below it is left alone, because the calls in
//! progress restore their lists by length.

use std::cell::Cell;

use rhai::{GlobalRuntimeState, Shared};

const UNTRIMMED: usize = 8;

/// The longest that each list has been once trimmed. No running call relies on more.
pub struct Settled {
    functions: Cell<usize>,
    imports: Cell<usize>,
}

impl Settled {
    pub fn untrimmed() -> Self {
        Self { functions: UNTRIMMED.into(), imports: UNTRIMMED.into() }
    }

    pub fn keep_trimmed(&self, global: &mut GlobalRuntimeState) {
        if global.lib.len() > self.functions.get() || global.num_imports() > self.imports.get() {
            self.trim(global);
        }
    }

    /// Each walk has lists of its own. Those of the walk around it count again afterwards.
    pub fn for_new_state(&self) -> Restore<'_> {
        let functions = self.functions.replace(UNTRIMMED);
        Restore { settled: self, functions, imports: self.imports.replace(UNTRIMMED) }
    }

    #[cold]
    #[inline(never)]
    fn trim(&self, global: &mut GlobalRuntimeState) {
        if let Some(tail) = trimmed_tail(&global.lib, &self.functions, Shared::ptr_eq) {
            global.lib.truncate(self.functions.get() - tail.len());
            global.lib.extend(tail);
        }
        let imports: Vec<_> = global
            .scan_imports_raw()
            .map(|(name, module)| (name.clone(), module.clone()))
            .collect();
        if let Some(tail) =
            trimmed_tail(&imports, &self.imports, |a, b| a.0 == b.0 && Shared::ptr_eq(&a.1, &b.1))
        {
            global.truncate_imports(self.imports.get() - tail.len());
            global.extend(tail);
        }
    }
}

pub struct Restore<'a> {
    settled: &'a Settled,
    functions: usize,
    imports: usize,
}

impl Drop for Restore<'_> {
    fn drop(&mut self) {
        self.settled.functions.set(self.functions);
        self.settled.imports.set(self.imports);
    }
}

/// What should follow the settled part of `list`, which then counts as settled too.
fn trimmed_tail<T: Clone>(
    list: &[T],
    settled: &Cell<usize>,
    same: impl Fn(&T, &T) -> bool,
) -> Option<Vec<T>> {
    let (below, appended) = list.split_at_checked(settled.get())?;
    // Later entries win lookups, so the last of each is the one to keep.
    let mut tail: Vec<T> = Vec::new();
    for entry in appended.iter().rev() {
        if !tail.iter().any(|kept| same(kept, entry)) {
            tail.push(entry.clone());
        }
    }
    if tail.len() <= below.len() && tail.iter().zip(below.iter().rev()).all(|(a, b)| same(a, b)) {
        tail.clear();
    }
    tail.reverse();
    settled.set(below.len() + tail.len());
    Some(tail)
}
