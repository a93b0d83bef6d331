//! The standard streams, and the page under `--web`.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write, stderr, stdout};
use std::rc::Rc;
use std::time::Duration;

use super::SystemClock;
use super::stream::Stoppable;
use crate::bail;
use crate::figure::Figure;
use crate::game::live::Screen;
use crate::host::{Clock, Console};
use crate::screen::live::web::Page;
use crate::screen::live::{Terminal, wait_for_enter};
use crate::screen::{inline, output};
use crate::support::{Error, Meter, Result, stop};

const LONGEST_LINE: usize = 16 << 20;

pub struct SystemConsole {
    page: Option<Rc<Page>>,
    input: RefCell<Option<BufReader<Stoppable>>>,
}

impl SystemConsole {
    pub fn new(page: Option<Rc<Page>>) -> Self {
        Self { page, input: RefCell::default() }
    }

    fn read_bytes_of_line(&self) -> io::Result<Vec<u8>> {
        let mut input = self.input.borrow_mut();
        let reader = match &mut *input {
            Some(reader) => reader,
            unopened => unopened.insert(BufReader::new(Stoppable::stdin()?)),
        };
        let mut line = Vec::new();
        reader.take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)?;
        Ok(line)
    }
}

impl Console for SystemConsole {
    fn print(&self, text: &str) {
        output::line(text);
    }

    fn notice(&self, text: &str) {
        output::notice(text);
    }

    fn width(&self) -> usize {
        output::width()
    }

    fn read_line(&self) -> Result<Option<String>> {
        output::flush();
        let outcome = self.read_bytes_of_line();
        stop::check()?;
        let line =
            outcome.map_err(|error| Error::new(format!("cannot read standard input: {error}")))?;
        if line.len() > LONGEST_LINE {
            bail!("a line of standard input is longer than 16 MB";
                "end each message with a line break");
        }
        Ok(String::from_utf8_lossy(&line).lines().next().map(Into::into))
    }

    fn wait_for_enter(&self) -> Result<()> {
        wait_for_enter()
    }

    fn has_screen(&self) -> bool {
        self.page.is_some() || stdout().is_terminal()
    }

    fn has_page(&self) -> bool {
        self.page.is_some()
    }

    fn would_squeeze(&self, figure: &Figure) -> Result<bool> {
        Ok(self.page.is_none() && inline::is_too_large(figure)?)
    }

    fn show(&self, figure: &Figure) -> Result<Vec<String>> {
        match &self.page {
            Some(page) => Ok(page.post(figure)?.remarks()),
            None => inline::show(figure),
        }
    }

    fn open_screen(&self) -> Result<Box<dyn Screen>> {
        Ok(match &self.page {
            Some(page) => Box::new(page.clone().for_game()),
            None => Box::new(Terminal::open()?),
        })
    }
}

/// Progress as one line of standard error, where that is a terminal.
pub struct TerminalMeter;

impl Meter for TerminalMeter {
    fn now(&self) -> Duration {
        SystemClock.now()
    }

    fn show(&self, line: &str) {
        if stderr().is_terminal() {
            let _ = write!(stderr().lock(), "\r{line}\x1b[K");
        }
    }
}
