//! Standard output and error, where a closed pipe is not a crash.

use std::io::{IsTerminal, Write, stderr, stdout};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::stop::{self, Reason};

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
    lines.into_iter().flatten().for_each(|(write, text)| write(&text));
}

pub fn line(text: &str) {
    if !postponed(line, text) && writeln!(stdout().lock(), "{text}").is_err() {
        stop::request(Reason::OutputClosed);
    }
}

/// A line on standard error, for what is not a result.
pub fn notice(text: &str) {
    if !postponed(notice, text) {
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
