//! The browser as a screen: figures go out as SVG, and keys and touches come back.

mod frames;
mod message;
mod request;
mod server;
mod socket;

use std::cell::{Cell, RefCell};
use std::net::{SocketAddr, TcpListener};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::Duration;

use crate::figure::{Figure, Metrics, Scene, resolve};
use crate::game::Event;
use crate::game::live::Screen;
use crate::render;
use crate::support::{Error, Result};
use frames::Frames;

/// Events that may wait for a busy game. Later ones are dropped.
const MOST_WAITING: usize = 4096;

pub struct Page {
    frames: Arc<Frames>,
    events: Receiver<Event>,
    /// The latest resize, for games that start after the page has opened.
    size: RefCell<Option<Event>>,
    holds_picture: Cell<bool>,
}

/// Starts the server, and gives the page and its URL.
pub fn serve(address: SocketAddr) -> Result<(Page, String)> {
    let failed = |error| {
        Error::new(format!("cannot listen on {address}: {error}"))
            .hint("name an address of this computer, and a free port")
    };
    let listener = TcpListener::bind(address).map_err(failed)?;
    let token = format!("{:032x}", rand::random::<u128>());
    let url = format!("http://{}/?token={token}", listener.local_addr().map_err(failed)?);
    let frames = Arc::new(Frames::default());
    let (sender, events) = sync_channel(MOST_WAITING);
    server::start(listener, server::Link { token, frames: frames.clone(), events: sender })
        .map_err(failed)?;
    Ok((Page { frames, events, size: RefCell::default(), holds_picture: false.into() }, url))
}

impl Page {
    pub fn post(&self, figure: &Figure) -> Result<Scene> {
        let scene = resolve(figure, figure.size, Metrics::Font)?;
        self.frames.post(render::svg(&scene, 1.0)?);
        self.holds_picture.set(true);
        Ok(scene)
    }

    /// Whether the last thing posted was a figure to look at, and not a game that has ended.
    pub fn holds_picture(&self) -> bool {
        self.holds_picture.get()
    }

    pub fn for_game(self: Rc<Self>) -> impl Screen {
        // What was typed before the game began was not meant for it.
        while self.receive(Duration::ZERO).is_some() {}
        let size = self.size.borrow().clone();
        GameOnPage { page: self, scene: Scene::default(), size }
    }

    fn receive(&self, wait: Duration) -> Option<Event> {
        let event = self.events.recv_timeout(wait).ok()?;
        if let Event::Resize { .. } = event {
            *self.size.borrow_mut() = Some(event.clone());
        }
        Some(event)
    }
}

struct GameOnPage {
    page: Rc<Page>,
    scene: Scene,
    size: Option<Event>,
}

impl Screen for GameOnPage {
    fn show(&mut self, figure: &Figure) -> Result<()> {
        self.scene = self.page.post(figure)?;
        self.page.holds_picture.set(false);
        Ok(())
    }

    fn next_event(&mut self, wait: Duration) -> Result<Option<Event>> {
        Ok(self.size.take().or_else(|| self.page.receive(wait)).map(|event| match event {
            Event::Touch { touches, .. } => Event::touching(&self.scene, &touches),
            other => other,
        }))
    }
}
