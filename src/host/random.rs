//! A script's random numbers.

use std::cell::{Cell, RefCell};

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

pub struct Random {
    /// ChaCha gives the same sequence on every platform, which replays depend on.
    generator: RefCell<ChaCha8Rng>,
    detours: Cell<u64>,
    given_seed: Cell<Option<u64>>,
}

impl Random {
    pub(super) fn new() -> Self {
        let generator = RefCell::new(rand::make_rng());
        Self { generator, detours: Cell::new(0), given_seed: Cell::new(None) }
    }

    /// Makes the numbers that follow repeatable.
    pub fn seed(&self, seed: i64) {
        self.generator.replace(ChaCha8Rng::seed_from_u64(seed as u64));
        self.given_seed.set(Some(seed as u64));
    }

    /// The last seed, for what must be the same on every run unless there is one.
    pub fn given_seed(&self) -> Option<u64> {
        self.given_seed.get()
    }

    /// Lends the generator. `work` must not call back into a script.
    pub fn with<T>(&self, work: impl FnOnce(&mut ChaCha8Rng) -> T) -> T {
        work(&mut self.generator.borrow_mut())
    }

    /// Runs `work` on other numbers, so that it uses up none of these.
    pub fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        let seed = self.detours.replace(self.detours.get() + 1);
        self.seeded(seed, work)
    }

    /// Runs `work` on the numbers of a seed, and then goes back to these.
    pub fn seeded<T>(&self, seed: u64, work: impl FnOnce() -> T) -> T {
        let given = self.given_seed.get();
        let usual = self.generator.replace(ChaCha8Rng::seed_from_u64(seed));
        let result = work();
        self.generator.replace(usual);
        self.given_seed.set(given);
        result
    }
}
