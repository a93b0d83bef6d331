//! Standard input, from a person or from another program.

use std::cell::RefCell;
use std::io::{self, BufRead, Read, stdin};
use std::sync::mpsc::{Receiver, channel};

use crate::support::{Error, stop};
use crate::values::prelude::*;

pub const TOPIC: Topic = Topic { title: "Input", functions: FUNCTIONS, kinds: &[] };

const LONGEST_LINE: usize = 16 << 20;

thread_local! {
    /// A read that Ctrl-C left waiting. The next call takes its line.
    static WAITING: RefCell<Option<Receiver<io::Result<Vec<u8>>>>> = const { RefCell::new(None) };
}

/// Reads on a thread of its own, since a blocked read cannot hear Ctrl-C.
fn start_reading() -> Receiver<io::Result<Vec<u8>>> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let mut line = Vec::new();
        let outcome = stdin().lock().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line);
        sender.send(outcome.map(|_| line)).ok()
    });
    receiver
}

natives!(
    /// The next line of standard input, without its line end, or `()` when there is no more.
    ///
    /// ```rhai
    /// assert_eq(read_line(), ()); // with nothing piped in
    /// ```
    fn read_line() -> Res<Option<String>> {
        let receiver = WAITING.take().unwrap_or_else(start_reading);
        let outcome = stop::receive(&receiver).inspect_err(|_| WAITING.set(Some(receiver)))?;
        let Some(outcome) = outcome else { return Ok(None) };
        let line =
            outcome.map_err(|error| Error::new(format!("cannot read standard input: {error}")))?;
        if line.len() > LONGEST_LINE {
            bail!("a line of standard input is longer than 16 MB"; "end each message with a line break");
        }
        Ok(String::from_utf8_lossy(&line).lines().next().map(Into::into))
    }

    /// Lets a lesson's reader catch up: on a terminal it waits for Enter, and elsewhere it does nothing.
    ///
    /// ```rhai
    /// print("Part one.");
    /// wait_for_enter();
    /// ```
    fn wait_for_enter() -> Res<()> {
        Ok(crate::screen::live::wait_for_enter()?)
    }

    /// The value that a JSON text stands for. A map's `to_json()` goes the other way.
    ///
    /// ```rhai
    /// assert_eq(from_json(`{"at": [1, 2.5], "name": null}`), #{at: [1, 2.5], name: ()});
    /// ```
    fn from_json(text: Text) -> Res<Dynamic> {
        let text = text.trim_start_matches('\u{feff}');
        Ok(serde_json::from_str(text)
            .map_err(|error| Error::new(format!("this is not JSON: {error}")))?)
    }
);
