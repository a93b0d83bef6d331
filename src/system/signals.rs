//! Ctrl-C, SIGTERM and a closed terminal, as an orderly stop.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level;

use super::WATCH;
use crate::support::stop::Reason;

/// This many presses of Ctrl-C end the process, if the work goes on regardless.
const INSISTENT: usize = 3;

static UNANSWERED: AtomicUsize = AtomicUsize::new(0);
static IS_EXIT_DEFERRED: AtomicBool = AtomicBool::new(false);

/// With nothing running, a signal ends the process at once.
pub fn catch() -> io::Result<()> {
    catch_as(SIGINT, Reason::Interrupted)?;
    catch_as(SIGTERM, Reason::Terminated)
}

fn catch_as(signal: i32, reason: Reason) -> io::Result<()> {
    let watch = *WATCH;
    let handler = move || {
        let count = if watch.is_stopped() { UNANSWERED.load(Relaxed) + 1 } else { 1 };
        UNANSWERED.store(count, Relaxed);
        let is_idle = !watch.is_busy() && !IS_EXIT_DEFERRED.load(Relaxed);
        // A closing terminal hangs up several times, and nobody is insisting.
        if is_idle || count >= INSISTENT && reason != Reason::HungUp {
            low_level::exit(128 + signal);
        }
        watch.request_stop(reason);
    };
    // SAFETY: the handler only touches atomics and calls `_exit`.
    unsafe { low_level::register(signal, handler) }?;
    Ok(())
}

/// For work that must be saved however it ends. While the result lives, a closed terminal stops
/// the script and not the process, and a signal that finds no script running is ignored.
pub fn defer_exit() -> io::Result<Deferral> {
    IS_EXIT_DEFERRED.store(true, Relaxed);
    #[cfg(unix)]
    catch_as(signal_hook::consts::SIGHUP, Reason::HungUp)?;
    Ok(Deferral)
}

pub struct Deferral;

impl Drop for Deferral {
    fn drop(&mut self) {
        IS_EXIT_DEFERRED.store(false, Relaxed);
    }
}
