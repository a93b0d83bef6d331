//! The browser as a screen: figures go out as SVG, and keys and touches come back.

mod frames;
mod message;
mod request;
mod server;
mod socket;

use std::net::{SocketAddr, TcpListener};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use super::{Event, Screen};
use crate::figure::{Figure, Metrics, Scene, resolve};
use crate::render;
use crate::support::{Error, Result};
use frames::Frames;

/// Events that may wait for a busy game. Later ones are dropped.
const MOST_WAITING: usize = 4096;

pub struct Page {
    frames: Arc<Frames>,
    events: Mutex<Receiver<Event>>,
    /// The latest resize, for games that start after the page has opened.
    size: Mutex<Option<Event>>,
    holds_picture: AtomicBool,
}

static PAGE: OnceLock<Page> = OnceLock::new();

pub fn page() -> Option<&'static Page> {
    PAGE.get()
}

/// Starts the server, and gives the page's URL.
pub fn serve(address: SocketAddr) -> Result<String> {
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
    PAGE.get_or_init(|| Page {
        frames,
        events: Mutex::new(events),
        size: Mutex::default(),
        holds_picture: false.into(),
    });
    Ok(url)
}

impl Page {
    pub fn post(&self, figure: &Figure) -> Result<Scene> {
        let scene = resolve(figure, figure.size, Metrics::Font)?;
        self.frames.post(render::svg(&scene, 1.0)?);
        self.holds_picture.store(true, Relaxed);
        Ok(scene)
    }

    /// Whether the last thing posted was a figure to look at, and not a game that has ended.
    pub fn holds_picture(&self) -> bool {
        self.holds_picture.load(Relaxed)
    }

    pub fn for_game(&self) -> impl Screen {
        // What was typed before the game began was not meant for it.
        while self.receive(Duration::ZERO).is_some() {}
        let size = self.size.lock().unwrap_or_else(PoisonError::into_inner).clone();
        GameOnPage { page: self, scene: Scene::default(), size }
    }

    fn receive(&self, wait: Duration) -> Option<Event> {
        let event =
            self.events.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(wait).ok()?;
        if let Event::Resize { .. } = event {
            *self.size.lock().unwrap_or_else(PoisonError::into_inner) = Some(event.clone());
        }
        Some(event)
    }
}

struct GameOnPage<'a> {
    page: &'a Page,
    scene: Scene,
    size: Option<Event>,
}

impl Screen for GameOnPage<'_> {
    fn show(&mut self, figure: &Figure) -> Result<()> {
        self.scene = self.page.post(figure)?;
        self.page.holds_picture.store(false, Relaxed);
        Ok(())
    }

    fn next_event(&mut self, wait: Duration) -> Result<Option<Event>> {
        Ok(self.size.take().or_else(|| self.page.receive(wait)).map(|event| match event {
            Event::Touch { touches, .. } => Event::touching(&self.scene, &touches),
            other => other,
        }))
    }
}
