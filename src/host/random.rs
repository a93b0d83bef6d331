//! A script's random numbers.

use std::cell::{Cell, RefCell};

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

pub struct Random {
    /// ChaCha gives the same sequence on every platform, which replays depend on.
    generator: RefCell<ChaCha8Rng>,
    detours: Cell<u64>,
}

impl Random {
    pub(super) fn new() -> Self {
        Self { generator: RefCell::new(rand::make_rng()), detours: Cell::new(0) }
    }

    /// Makes the numbers that follow repeatable.
    pub fn seed(&self, seed: i64) {
        self.generator.replace(ChaCha8Rng::seed_from_u64(seed as u64));
    }

    /// Lends the generator. `work` must not call back into a script.
    pub fn with<T>(&self, work: impl FnOnce(&mut ChaCha8Rng) -> T) -> T {
        work(&mut self.generator.borrow_mut())
    }

    /// Runs `work` on other numbers, so that it uses up none of these.
    pub fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        let seed = self.detours.replace(self.detours.get() + 1);
        let usual = self.generator.replace(ChaCha8Rng::seed_from_u64(seed));
        let result = work();
        self.generator.replace(usual);
        result
    }
}
