//! `play`, on whatever stage the host has set up.

use std::rc::Rc;

use super::ending;
use super::script_game::ScriptGame;
use crate::game::live::Live;
use crate::game::{self, Event, Game};
use crate::host::{Host, Venue, WaitingGame};
use crate::support::Error;
use crate::support::stop::Reason;
use crate::values::prelude::*;
use crate::vm::sharing::detached;

pub fn play(game: &ScriptGame) -> Res<Dynamic> {
    let host = host::current();
    let Ok(mut venue) = host.venue.try_borrow_mut() else {
        bail!("`play` was called inside a game";
            "return quit(state) from `update`, and then play the next");
    };
    game.keeps_last_state.set(venue.keeps_state || venue.log.is_some());
    game.outlives_seat_faults.set(true);
    if let Some(WaitingGame { mut state, stage, windows }) = venue.waiting.take() {
        game.windows.replace(windows);
        return run_live(game, &mut state, stage, &mut venue.waiting).map(|()| state);
    }
    let mut state = game.init()?;
    let outcome = match &mut venue.replay {
        Some(replay) => game::run(game, &mut state, replay),
        None => play_live(game, &mut state, &host, &mut venue),
    };
    if let Some(log) = &mut venue.log {
        log.endings.push(ending::checksum(&state));
    }
    outcome.map(|()| state)
}

fn play_live(
    game: &ScriptGame,
    state: &mut Dynamic,
    host: &Rc<Host>,
    venue: &mut Venue,
) -> Res<()> {
    match venue.kept_state.clone() {
        Some(kept) => *state = adopted(kept, state.take()),
        // A fault in the first screen is reported before the terminal changes.
        None => drop(game.view(state)?),
    }
    let logged_before = venue.log.as_ref().map_or(0, |log| log.events.len());
    let events = venue.log.as_mut().map(|log| &mut log.events);
    let mut screen = host.console.open_screen()?;
    screen.provide(game.needs);
    let mut stage = Live::new(screen, host.clone(), events);
    stage.waiting.extend(venue.kept_state.take().map(|_| Event::Reload.into()));
    let outcome = run_live(game, state, stage, &mut venue.waiting);
    if outcome.is_err() && venue.keeps_state {
        venue.kept_state = Some(detached(state.clone()));
    }
    if let Some(log) = &mut venue.log
        && host.watch.is_stopped()
    {
        // An update that was cut short had no effect, so a replay must not finish it.
        log.events.truncate(logged_before + game.updates.get());
    }
    outcome
}

/// The screen closes at the end, unless the game is left `waiting`.
fn run_live(
    game: &ScriptGame,
    state: &mut Dynamic,
    mut stage: Live,
    waiting: &mut Option<WaitingGame>,
) -> Res<()> {
    game.follows_resizes.set(true);
    game::run(game, state, &mut stage).inspect_err(|error| {
        if Error::from_script(error) == Error::Stopped(Reason::Waiting) {
            let (stage, windows) = (stage.without_log(), game.windows.take());
            *waiting = Some(WaitingGame { state: state.take(), stage, windows });
        }
    })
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
