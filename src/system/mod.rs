//! The parts of a host on a computer of one's own: its terminal, disk, clock and signals.

mod clock;
mod console;
mod disk;
pub mod reports;
pub mod signals;
mod stream;

use std::rc::Rc;
use std::sync::LazyLock;
use std::{io, thread};

pub use clock::SystemClock;
use console::{SystemConsole, TerminalMeter};
pub use disk::{Disk, failure};

use crate::files::Files;
use crate::host::Host;
use crate::screen::live::web::Page;
pub use crate::screen::output;
use crate::support::Watch;
use crate::vm::{self, STACK_BYTES};

/// A process has one Ctrl-C, so the hosts that use its terminal share a watch.
pub static WATCH: LazyLock<&Watch> = LazyLock::new(|| Watch::new(Some(&TerminalMeter)));

/// A host on this process's standard streams. Figures and games go to the page, if there is one.
pub fn host(files: Rc<dyn Files>, page: Option<Rc<Page>>) -> Rc<Host> {
    Host::new(Rc::new(SystemConsole::new(page)), files, &SystemClock, &WATCH)
}

/// Runs `work` on a thread with room for deep recursion.
pub fn on_large_stack<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<T> {
    let evaluator = thread::Builder::new().stack_size(STACK_BYTES).spawn(|| {
        vm::note_top_of_stack();
        crate::support::pool::claim();
        work()
    })?;
    Ok(evaluator.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}
