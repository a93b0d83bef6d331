//! The game loop, for any type of state. Keys, touches and time reach a game only as events.

pub mod browser;
pub mod controls;
mod event;
pub mod inputs;
pub mod live;
pub mod page;
pub mod recording;
pub mod saved;
pub mod scores;
pub mod scripted;
mod viewers;

use std::rc::Rc;

pub use event::{Browser, Event, Input, Seat, Touch};
use scores::Score;

use crate::figure::Figure;
use crate::support::{Error, Result, stop};

pub trait Game {
    type State;
    type Error: From<Error>;

    fn update(&self, state: &mut Self::State, event: &Event) -> Result<Requests, Self::Error>;
    /// This and `pace` leave the state as it is, but may have to mark it as shared.
    fn view(&self, state: &mut Self::State) -> Result<Rc<Figure>, Self::Error>;
    /// The seconds between ticks, or `None` while nothing moves.
    fn pace(&self, state: &mut Self::State) -> Result<Option<f64>, Self::Error>;

    /// A seat can ask nothing of the loop.
    fn seat_update(
        &self,
        state: &mut Self::State,
        event: &Event,
        _: Seat,
    ) -> Result<(), Self::Error> {
        self.update(state, event).map(drop)
    }

    fn seat_view(&self, state: &mut Self::State, _: Seat) -> Result<Rc<Figure>, Self::Error> {
        self.view(state)
    }
}

/// What a game asks the loop to do for it.
#[derive(Debug, Clone, Default)]
pub struct Requests {
    pub quit: bool,
    pub save: Option<(scores::TableName, Score)>,
}

pub enum Turn {
    /// A frame for a seat, or for the host's own screen.
    Show(Option<Seat>),
    Update(Input),
    End,
}

/// Where events come from and frames go: people at screens, or a list.
pub trait Stage {
    fn next_turn(&mut self, pace: Option<f64>) -> Result<Turn>;
    fn show(&mut self, seat: Option<Seat>, figure: Rc<Figure>) -> Result<()>;
    /// Answers with a `Scores` event.
    fn save_score(&mut self, table: &scores::TableName, score: Score);
}

/// Runs until the game quits or the events end.
pub fn run<G: Game>(game: &G, state: &mut G::State, stage: &mut dyn Stage) -> Result<(), G::Error> {
    loop {
        stop::check()?;
        match stage.next_turn(game.pace(state)?)? {
            Turn::Show(None) => stage.show(None, game.view(state)?)?,
            Turn::Show(Some(seat)) => stage.show(Some(seat), game.seat_view(state, seat)?)?,
            Turn::Update(Input { event, seat: Some(seat) }) => {
                game.seat_update(state, &event, seat)?;
            }
            Turn::Update(Input { event, seat: None }) => {
                let requests = game.update(state, &event)?;
                if let Some((table, score)) = requests.save {
                    stage.save_score(&table, score);
                }
                if requests.quit {
                    return Ok(());
                }
            }
            Turn::End => return Ok(()),
        }
    }
}
