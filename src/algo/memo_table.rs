//! The memory of a memoized function.

use std::cell::{Ref, RefCell};
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::calls::CallLog;

/// Answers of type `V` to arguments of type `A`, filed under keys of type `K`.
pub struct MemoTable<K, A, V> {
    answers: RefCell<FxHashMap<K, V>>,
    log: RefCell<CallLog<A, V>>,
}

impl<K, A, V> Default for MemoTable<K, A, V> {
    fn default() -> Self {
        Self { answers: RefCell::default(), log: RefCell::default() }
    }
}

impl<K: Hash + Eq, A: Clone, V: Clone> MemoTable<K, A, V> {
    /// The answer that is known, or else the one from `work_out`, which may ask this table in
    /// turn. A failure is not remembered.
    /// `describe` gives the arguments as the log keeps them, for as long as it keeps any.
    #[inline]
    pub fn answer<Given: ?Sized, E>(
        &self,
        key: K,
        given: &mut Given,
        describe: impl Fn(&mut Given) -> A,
        work_out: impl FnOnce(&mut Given) -> Result<V, E>,
    ) -> Result<V, E> {
        if let Some(known) = self.answers.borrow().get(&key) {
            self.log.borrow_mut().hit(|| (describe(given), known.clone()));
            return Ok(known.clone());
        }
        let call = self.log.borrow_mut().enter(|| describe(given));
        let outcome = work_out(given);
        self.log.borrow_mut().leave(call, || outcome.as_ref().ok().cloned());
        let value = outcome?;
        self.answers.borrow_mut().insert(key, value.clone());
        Ok(value)
    }

    pub fn log(&self) -> Ref<'_, CallLog<A, V>> {
        self.log.borrow()
    }
}
