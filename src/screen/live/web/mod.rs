//! The browser as a screen: figures go out as SVG, and keys and touches come back.

mod frames;
mod invitation;
mod request;
mod room;
mod server;
mod socket;

use std::cell::Cell;
use std::collections::HashMap;
use std::net::{SocketAddr, TcpListener};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use crate::figure::{Figure, Metrics, Scene, resolve};
use crate::game::browser::{self, frame};
use crate::game::live::{Needs, Screen};
use crate::game::{Input, Seat};
use crate::screen::output;
use crate::support::{Error, Result, stop};
use invitation::Invitation;
use room::Room;

pub struct Page {
    room: Arc<Room>,
    invitation: Invitation,
    has_invited: Cell<bool>,
    holds_picture: Cell<bool>,
}

/// The page's own HTML. Its script runs only if `nonce` is the one that its policy names.
pub fn html(nonce: &str) -> String {
    let (markup, script) = (include_str!("page.html"), include_str!("page.js"));
    format!("{markup}<script type=\"module\" nonce=\"{nonce}\">\n{script}</script>\n")
}

/// Starts the server, and gives the page and its URL.
pub fn serve(address: SocketAddr) -> Result<(Page, String)> {
    let failed = |error| {
        Error::new(format!("cannot listen on {address}: {error}"))
            .hint("name an address of this computer, and a free port")
    };
    let listener = TcpListener::bind(address).map_err(failed)?;
    let address = listener.local_addr().map_err(failed)?;
    let token = format!("{:032x}", rand::random::<u128>());
    let url = format!("http://{address}/?token={token}");
    let (room, invitation) = (Arc::new(Room::default()), Invitation::new(address));
    let link = server::Link { token, join_code: invitation.code.clone(), room: room.clone() };
    server::start(listener, link).map_err(failed)?;
    Ok((Page { room, invitation, has_invited: false.into(), holds_picture: false.into() }, url))
}

impl Page {
    pub fn post(&self, figure: &Figure) -> Result<Scene> {
        let scene = resolve(figure, figure.size, Metrics::Font)?;
        self.room.frames(None).post(frame::of_figure(&scene)?);
        self.holds_picture.set(true);
        Ok(scene)
    }

    pub fn clear(&self) {
        self.room.frames(None).post(String::new());
        self.holds_picture.set(false);
    }

    /// Whether the last thing posted was a figure to look at, and not a game that has ended.
    pub fn holds_picture(&self) -> bool {
        self.holds_picture.get()
    }

    pub fn for_game(self: Rc<Self>) -> impl Screen {
        self.room.begin_game();
        GameOnPage { page: self, scenes: HashMap::new(), invitation: None, needs: Needs::default() }
    }
}

struct GameOnPage {
    page: Rc<Page>,
    /// What the host and each seat were last shown.
    scenes: HashMap<Option<Seat>, Scene>,
    invitation: Option<serde_json::Value>,
    needs: Needs,
}

impl GameOnPage {
    fn post(&mut self, seat: Option<Seat>, figure: &Figure) -> Result<()> {
        let scene = resolve(figure, figure.size, Metrics::Font)?;
        let invitation = self.invitation.as_ref().filter(|_| seat.is_none());
        self.page.room.frames(seat).post(frame::of_game(figure, &scene, invitation)?);
        self.scenes.insert(seat, scene);
        Ok(())
    }

    fn translate(&mut self, Input { event, seat }: Input) -> Option<Input> {
        let event = browser::for_game(event, self.scenes.entry(seat).or_default(), self.needs)?;
        Some(Input { event, seat })
    }
}

impl Screen for GameOnPage {
    fn provide(&mut self, needs: Needs) {
        self.needs = needs;
        self.page.room.set_limit(needs.seats);
        if needs.seats == 0 {
            return;
        }
        let invitation = &self.page.invitation;
        self.invitation = Some(invitation.for_page());
        if !self.page.has_invited.replace(true) {
            output::notice(&format!("Players join at {}", invitation.link()));
            if let Some(caveat) = invitation.caveat() {
                output::notice(caveat);
            }
        }
    }

    fn show(&mut self, figure: &Figure) -> Result<()> {
        self.page.holds_picture.set(false);
        self.post(None, figure)
    }

    fn show_seat(&mut self, seat: Seat, figure: &Figure) -> Result<()> {
        // What one seat's figure holds must not end the game for the rest.
        if let Err(error) = self.post(Some(seat), figure) {
            stop::check()?;
            let notice = format!("The game cannot draw this screen: {error}");
            self.page.room.frames(Some(seat)).post(frame::refusal(&notice));
        }
        Ok(())
    }

    fn next_input(&mut self, wait: Duration) -> Result<Option<Input>> {
        Ok(self.page.room.next_input(wait).and_then(|input| self.translate(input)))
    }
}

impl Drop for GameOnPage {
    fn drop(&mut self) {
        self.page.room.set_limit(0);
        for frames in self.page.room.all_frames() {
            frames.post(frame::ended(&frames.latest()));
        }
    }
}
