//! Standard output and error, where a closed pipe is not a crash.

use std::io::{IsTerminal, Write, stderr, stdout};

use super::stop::{self, Reason};

pub fn line(text: &str) {
    if writeln!(stdout().lock(), "{text}").is_err() {
        stop::request(Reason::OutputClosed);
    }
}

/// A line on standard error, for what is not a result.
pub fn notice(text: &str) {
    let _ = writeln!(stderr().lock(), "{text}");
}

pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}
