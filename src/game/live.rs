//! A game played by a person, in real time.

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use super::scores::{Score, TableName};
use super::{Event, Stage};
use crate::figure::Figure;
use crate::support::{Result, stop};

/// How often an idle game looks for Ctrl-C.
const LONGEST_WAIT: Duration = Duration::from_millis(50);
/// While events queue up, frames are skipped, but not for longer than this.
const LONGEST_UNSHOWN: Duration = Duration::from_millis(30);

pub trait Screen {
    fn show(&mut self, figure: &Figure) -> Result<()>;

    /// The next event, if one comes in time. Touches are in the last figure's coordinates.
    fn next_event(&mut self, wait: Duration) -> Result<Option<Event>>;
}

/// What a live game needs of its host, besides a screen.
pub trait Surroundings {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// Answers with a `Scores` event.
    fn save_score(&self, table: &TableName, score: Score) -> Event;
}

pub struct Live<'a> {
    screen: Box<dyn Screen>,
    surroundings: &'a dyn Surroundings,
    pub waiting: VecDeque<Event>,
    log: Option<&'a mut Vec<Event>>,
    /// `None` while the game wants no ticks, so that idle time is never charged to it.
    last_tick: Option<Duration>,
    last_frame: Duration,
}

impl<'a> Live<'a> {
    pub fn new(
        screen: Box<dyn Screen>,
        surroundings: &'a dyn Surroundings,
        log: Option<&'a mut Vec<Event>>,
    ) -> Self {
        let last_frame = surroundings.now();
        Self { screen, surroundings, waiting: VecDeque::new(), log, last_tick: None, last_frame }
    }

    fn wait_for_event(&mut self, pace: Option<f64>) -> Result<Event> {
        self.last_tick = pace.map(|_| self.last_tick.unwrap_or(self.surroundings.now()));
        loop {
            stop::check()?;
            if let Some(event) = self.waiting.pop_front() {
                return Ok(event);
            }
            let mut wait = LONGEST_WAIT;
            if let (Some(pace), Some(last_tick)) = (pace, &mut self.last_tick) {
                let elapsed = self.surroundings.now().saturating_sub(*last_tick);
                wait = wait.min(Duration::from_secs_f64(pace).saturating_sub(elapsed));
                if wait.is_zero() {
                    // Whole milliseconds keep recordings short. The rest goes to the next tick.
                    let millis = elapsed.as_millis() as u64;
                    *last_tick += Duration::from_millis(millis);
                    return Ok(Event::Tick { dt: millis as f64 / 1000.0 });
                }
            }
            self.waiting.extend(self.screen.next_event(wait)?);
        }
    }
}

impl Stage for Live<'_> {
    fn next_event(&mut self, pace: Option<f64>) -> Result<Option<Event>> {
        let event = self.wait_for_event(pace)?;
        if let Some(log) = &mut self.log {
            log.push(event.clone());
        }
        Ok(Some(event))
    }

    fn wants_frame(&mut self) -> Result<bool> {
        if self.waiting.is_empty() {
            self.waiting.extend(self.screen.next_event(Duration::ZERO)?);
        }
        let unshown = self.surroundings.now().saturating_sub(self.last_frame);
        Ok(self.waiting.is_empty() || unshown > LONGEST_UNSHOWN)
    }

    fn show(&mut self, figure: Rc<Figure>) -> Result<()> {
        self.screen.show(&figure)?;
        self.last_frame = self.surroundings.now();
        Ok(())
    }

    fn save_score(&mut self, table: &TableName, score: Score) {
        self.waiting.push_front(self.surroundings.save_score(table, score));
    }
}
