//! A console with nobody at it, which keeps what is said.

use std::cell::{Cell, RefCell};

use super::Console;
use crate::bail;
use crate::figure::{Figure, Metrics, resolve};
use crate::game::live::Screen;
use crate::support::Result;

/// As wide as output to a pipe.
const WIDTH: usize = 100;

#[derive(Default)]
pub struct Transcript {
    pub printed: RefCell<String>,
    pub notices: RefCell<String>,
    /// Whether a script has wanted a line.
    pub was_asked: Cell<bool>,
    /// Whether it takes the pages of `step_through`, as a browser would.
    pub takes_pages: bool,
}

impl Console for Transcript {
    fn print(&self, text: &str) {
        self.printed.borrow_mut().extend([text, "\n"]);
    }

    fn notice(&self, text: &str) {
        self.notices.borrow_mut().extend([text, "\n"]);
    }

    fn width(&self) -> usize {
        WIDTH
    }

    fn read_line(&self) -> Result<Option<String>> {
        self.was_asked.set(true);
        Ok(None)
    }

    fn wait_for_enter(&self) -> Result<()> {
        Ok(())
    }

    fn has_screen(&self) -> bool {
        false
    }

    fn would_squeeze(&self, _: &Figure) -> Result<bool> {
        Ok(false)
    }

    /// A figure is kept as its words.
    fn show(&self, figure: &Figure) -> Result<Vec<String>> {
        let scene = resolve(figure, figure.size, Metrics::Font)?;
        for mark in scene.texts() {
            self.print(&mark.text);
        }
        Ok(scene.remarks())
    }

    fn page_viewer(&self) -> Option<fn(&str)> {
        self.takes_pages.then_some(|_| ())
    }

    fn open_screen(&self) -> Result<Box<dyn Screen>> {
        bail!("`play` needs a screen, and there is none"; "use simulate(game, events)")
    }
}
