//! Where `play` plays, as the command line has set it up.

use std::cell::RefCell;

use super::script_game::ScriptGame;
use crate::formats::file;
use crate::game::live::Live;
use crate::game::scripted::Scripted;
use crate::game::{self, Game};
use crate::screen::live::{Event, Screen, Terminal, web};
use crate::values::prelude::*;

#[derive(Default)]
pub struct Venue {
    /// Events in place of a screen.
    pub replay: Option<Scripted>,
    /// Collects the events for a recording.
    pub log: Option<Vec<Event>>,
    /// Whether a game that is cut short hands its state to the next one.
    pub keeps_state: bool,
    kept: Option<Dynamic>,
}

thread_local! {
    static VENUE: RefCell<Venue> = RefCell::default();
}

/// Not while a game runs.
pub fn with_venue<T>(work: impl FnOnce(&mut Venue) -> T) -> T {
    VENUE.with_borrow_mut(work)
}

pub fn play(game: &ScriptGame) -> Res<Dynamic> {
    VENUE.with(|venue| match venue.try_borrow_mut() {
        Ok(mut venue) => venue.play(game),
        Err(_) => bail!("`play` was called inside a game"; "return quit(state) from `update`, and then play the next"),
    })
}

impl Venue {
    fn play(&mut self, game: &ScriptGame) -> Res<Dynamic> {
        let mut state = game.init()?;
        if let Some(replay) = &mut self.replay {
            return file::without_writing(|| game::run(game, &mut state, replay)).map(|()| state);
        }
        if let Some(kept) = self.kept.clone() {
            state = adopted(kept, state);
        } else {
            // A fault in the first screen is reported before the terminal changes.
            game.view(&state)?;
        }
        let mut screen: Box<dyn Screen> = match web::page() {
            Some(page) => Box::new(page.for_game()),
            None => Box::new(Terminal::open()?),
        };
        let mut stage = Live::new(&mut *screen, self.log.as_mut());
        stage.waiting.extend(self.kept.take().map(|_| Event::Reload));
        let outcome = game::run(game, &mut state, &mut stage);
        if outcome.is_err() && self.keeps_state {
            self.kept = Some(state.clone());
        }
        outcome.map(|()| state)
    }
}

/// The old state, with any fields that the edited `init` has added.
fn adopted(mut old: Dynamic, fresh: Dynamic) -> Dynamic {
    if let (Ok(mut old), Some(fresh)) = (old.as_map_mut(), fresh.try_cast::<Map>()) {
        for (name, value) in fresh {
            old.entry(name).or_insert(value);
        }
    }
    old
}
