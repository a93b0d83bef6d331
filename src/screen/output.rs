//! Standard output and error, where a closed pipe is not a crash.

use std::io::{ErrorKind, IsTerminal, Write, stderr, stdout};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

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

static FIRST_FAILURE: OnceLock<std::io::Error> = OnceLock::new();

/// Why standard output could not be written, if ever it could not.
pub fn failure() -> Option<&'static std::io::Error> {
    FIRST_FAILURE.get()
}

pub fn line(text: &str) {
    if postponed(line, text) {
        return;
    }
    if let Err(error) = writeln!(stdout().lock(), "{text}") {
        let is_closed = error.kind() == ErrorKind::BrokenPipe;
        stop::watch().request_stop(if is_closed {
            Reason::OutputClosed
        } else {
            Reason::OutputFailed
        });
        FIRST_FAILURE.get_or_init(|| error);
    }
}

/// Lines on standard error, for what is not a result. They may quote a name from anywhere, so
/// control characters are shown and not obeyed.
pub fn notice(text: &str) {
    styled_notice(&text.split('\n').map(printable).collect::<Vec<_>>().join("\n"));
}

/// As [`notice`], for text with escape codes of our own.
pub fn styled_notice(text: &str) {
    if !postponed(styled_notice, text) {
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
