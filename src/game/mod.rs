//! The game loop, for any type of state. Keys, touches and time reach a game only as events.

mod event;
pub mod inputs;
pub mod live;
pub mod recording;
pub mod scores;
pub mod scripted;

use std::rc::Rc;

pub use event::{Event, Touch};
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
}

/// What a game asks the loop to do for it.
#[derive(Debug, Clone, Default)]
pub struct Requests {
    pub quit: bool,
    pub save: Option<(scores::TableName, Score)>,
}

/// Where events come from and frames go: a person at a screen, or a list.
pub trait Stage {
    /// `None` once there will be no more.
    fn next_event(&mut self, pace: Option<f64>) -> Result<Option<Event>>;
    fn wants_frame(&mut self) -> Result<bool>;
    fn show(&mut self, figure: Rc<Figure>) -> Result<()>;
    /// Answers with a `Scores` event.
    fn save_score(&mut self, table: &scores::TableName, score: Score);
}

/// Runs until the game quits or the events end.
pub fn run<G: Game>(game: &G, state: &mut G::State, stage: &mut dyn Stage) -> Result<(), G::Error> {
    loop {
        stop::check()?;
        if stage.wants_frame()? {
            stage.show(game.view(state)?)?;
        }
        let Some(event) = stage.next_event(game.pace(state)?)? else { return Ok(()) };
        let requests = game.update(state, &event)?;
        if let Some((table, score)) = requests.save {
            stage.save_score(&table, score);
        }
        if requests.quit {
            return Ok(());
        }
    }
}
