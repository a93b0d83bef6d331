//! The page as a console, and as a game's screen.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use super::page;
use crate::figure::{Figure, Metrics, Scene, resolve};
use crate::game::browser::{self, frame, message};
use crate::game::live::{Needs, Screen};
use crate::game::{Event, Input};
use crate::host::Console;
use crate::support::stop::Reason;
use crate::support::{Error, Result};
use crate::{bail, render};

const COLUMNS: usize = 80;
/// A wait for a line ends only when the line comes.
const FOR_EVER: Duration = Duration::from_secs(86_400);

/// What the page has said, and how long the script will wait for more.
#[derive(Default)]
struct Inbox {
    events: RefCell<VecDeque<Event>>,
    line: RefCell<Option<String>>,
    wait: Cell<Duration>,
    is_playing: Cell<bool>,
}

impl Inbox {
    fn wait_for(&self, wait: Duration) -> Error {
        self.wait.set(wait);
        Error::Stopped(Reason::Waiting)
    }
}

#[derive(Default)]
pub struct PageConsole(Rc<Inbox>);

impl PageConsole {
    pub fn hear_event(&self, text: &str) {
        self.0.events.borrow_mut().extend(message::parse(text));
    }

    pub fn hear_line(&self, line: String) {
        self.0.line.replace(Some(line));
    }

    pub fn wait(&self) -> Duration {
        self.0.wait.get()
    }
}

impl Console for PageConsole {
    fn print(&self, text: &str) {
        page::post("print", text);
    }

    fn notice(&self, text: &str) {
        page::post("notice", text);
    }

    fn width(&self) -> usize {
        COLUMNS
    }

    fn read_line(&self) -> Result<Option<String>> {
        if self.0.is_playing.get() {
            bail!("a game cannot read a line"; "take its `text` events instead");
        }
        self.0.line.take().map(Some).ok_or_else(|| {
            page::post("ask", "");
            self.0.wait_for(FOR_EVER)
        })
    }

    /// A page scrolls, so its reader never falls behind.
    fn wait_for_enter(&self) -> Result<()> {
        Ok(())
    }

    fn has_screen(&self) -> bool {
        true
    }

    fn has_page(&self) -> bool {
        true
    }

    fn would_squeeze(&self, _: &Figure) -> Result<bool> {
        Ok(false)
    }

    fn show(&self, figure: &Figure) -> Result<Vec<String>> {
        let scene = resolve(figure, figure.size, Metrics::Font)?;
        page::post("figure", &render::svg(&scene, 1.0)?);
        Ok(scene.remarks())
    }

    fn page_viewer(&self) -> Option<fn(&str)> {
        Some(|html| page::post("page", html))
    }

    fn open_screen(&self) -> Result<Box<dyn Screen>> {
        self.0.events.take();
        self.0.is_playing.set(true);
        page::post("open", "");
        Ok(Box::new(PageScreen {
            inbox: self.0.clone(),
            scene: Scene::default(),
            needs: Needs::default(),
        }))
    }
}

/// It has no seats, so a game for several devices is played on one.
struct PageScreen {
    inbox: Rc<Inbox>,
    scene: Scene,
    needs: Needs,
}

impl Screen for PageScreen {
    fn provide(&mut self, needs: Needs) {
        self.needs = needs;
    }

    fn show(&mut self, figure: &Figure) -> Result<()> {
        self.scene = resolve(figure, figure.size, Metrics::Font)?;
        page::post("frame", &frame::of_game(figure, &self.scene, None)?);
        Ok(())
    }

    fn next_input(&mut self, wait: Duration) -> Result<Option<Input>> {
        match self.inbox.events.borrow_mut().pop_front() {
            Some(event) => Ok(browser::for_game(event, &self.scene, self.needs).map(Input::from)),
            None if wait.is_zero() => Ok(None),
            None => Err(self.inbox.wait_for(wait)),
        }
    }
}

impl Drop for PageScreen {
    fn drop(&mut self) {
        self.inbox.is_playing.set(false);
        page::post("close", "");
    }
}
