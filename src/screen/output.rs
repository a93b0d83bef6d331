//! Standard output and error, where a closed pipe is not a crash.

use std::io::{self, ErrorKind, IsTerminal, Write, stderr, stdout};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use crate::support::stop::{self, Reason};
use crate::support::text::printable;

/// Lines that wait while a game has the terminal, each with the function that will write it.
static HELD: Mutex<Option<Vec<Line>>> = Mutex::new(None);
type Line = (fn(&str), String);

fn held() -> MutexGuard<'static, Option<Vec<Line>>> {
    HELD.lock().unwrap_or_else(PoisonError::into_inner)
}

fn postponed(write: fn(&str), text: &str) -> bool {
    held().as_mut().map(|lines| lines.push((write, text.into()))).is_some()
}

pub fn hold() {
    *held() = Some(Vec::new());
}

pub fn release() {
    let lines = held().take();
    for (write, text) in lines.into_iter().flatten() {
        write(&text);
    }
}

static FIRST_FAILURE: OnceLock<io::Error> = OnceLock::new();

/// Why standard output could not be written, if ever it could not.
pub fn failure() -> Option<&'static io::Error> {
    flush();
    FIRST_FAILURE.get()
}

/// Past this many, the lines for a pipe or a file are written in batches, which is much quicker.
const LINES_WRITTEN_SINGLY: usize = 1000;
const BATCH_BYTES: usize = 1 << 16;
const LONGEST_WAIT: Duration = Duration::from_millis(10);

static LINES_WRITTEN: AtomicUsize = AtomicUsize::new(0);
static BATCH: Mutex<Vec<u8>> = Mutex::new(Vec::new());

pub fn line(text: &str) {
    if postponed(line, text) {
        return;
    }
    let mut batch = BATCH.lock().unwrap_or_else(PoisonError::into_inner);
    let is_batched = LINES_WRITTEN.fetch_add(1, Relaxed) >= LINES_WRITTEN_SINGLY && has_flusher();
    if is_batched && batch.len() + text.len() < BATCH_BYTES {
        batch.extend_from_slice(text.as_bytes());
    } else {
        write_out(&mut batch, text);
    }
    batch.push(b'\n');
    if !is_batched {
        write_out(&mut batch, "");
    }
    if let Some(error) = FIRST_FAILURE.get() {
        let is_closed = error.kind() == ErrorKind::BrokenPipe;
        let reason = if is_closed { Reason::OutputClosed } else { Reason::OutputFailed };
        stop::watch().request_stop(reason);
    }
}

/// Starts the thread that sees to it that no line waits long, unless the output is a terminal.
fn has_flusher() -> bool {
    static HAS_STARTED: LazyLock<bool> = LazyLock::new(|| {
        let keep_flushing = || loop {
            thread::sleep(LONGEST_WAIT);
            flush();
        };
        !stdout().is_terminal() && thread::Builder::new().spawn::<_, ()>(keep_flushing).is_ok()
    });
    *HAS_STARTED
}

/// Writes the lines that wait, which must come before anything else is written or read.
pub fn flush() {
    write_out(&mut BATCH.lock().unwrap_or_else(PoisonError::into_inner), "");
}

fn write_out(batch: &mut Vec<u8>, more: &str) {
    let mut out = stdout().lock();
    if let Err(error) = out.write_all(batch).and_then(|()| out.write_all(more.as_bytes())) {
        FIRST_FAILURE.get_or_init(|| error);
    }
    batch.clear();
}

/// Lines on standard error, for what is not a result. They may quote a name from anywhere, so
/// control characters are shown and not obeyed.
pub fn notice(text: &str) {
    styled_notice(&text.split('\n').map(printable).collect::<Vec<_>>().join("\n"));
}

/// As [`notice`], for text with escape codes of our own.
pub fn styled_notice(text: &str) {
    if !postponed(styled_notice, text) {
        flush();
        let _ = writeln!(stderr().lock(), "{text}");
    }
}

/// The columns that a printed value may take.
pub fn width() -> usize {
    const WIDEST: u16 = 100;
    let size = stdout().is_terminal().then(|| crossterm::terminal::size().ok()).flatten();
    size.filter(|(columns, _)| *columns > 0)
        .map_or(WIDEST, |(columns, _)| columns.clamp(40, WIDEST))
        .into()
}

pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
