//! The scripts' random numbers.

use std::cell::RefCell;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

thread_local! {
    // ChaCha gives the same sequence on every platform, which replays depend on.
    static GENERATOR: RefCell<ChaCha8Rng> = RefCell::new(rand::make_rng());
}

/// Makes the random numbers that follow repeatable. Call it on the thread that runs the script.
pub fn seed_random(seed: u64) {
    GENERATOR.set(ChaCha8Rng::seed_from_u64(seed));
}

/// Lends the scripts' generator. `work` must not call back into a script.
pub fn with_random<T>(work: impl FnOnce(&mut ChaCha8Rng) -> T) -> T {
    GENERATOR.with_borrow_mut(work)
}
