//! A game played by a person, in real time.

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::Stage;
use super::scores::{self, TableName};
use crate::figure::Figure;
use crate::screen::live::{Event, Score, Screen};
use crate::support::{Result, stop};

/// How often an idle game looks for Ctrl-C.
const LONGEST_WAIT: Duration = Duration::from_millis(50);
/// While events queue up, frames are skipped, but not for longer than this.
const LONGEST_UNSHOWN: Duration = Duration::from_millis(30);

pub struct Live<'a> {
    screen: &'a mut dyn Screen,
    pub waiting: VecDeque<Event>,
    log: Option<&'a mut Vec<Event>>,
    /// `None` while the game wants no ticks, so that idle time is never charged to it.
    last_tick: Option<Instant>,
    last_frame: Instant,
}

impl<'a> Live<'a> {
    pub fn new(screen: &'a mut dyn Screen, log: Option<&'a mut Vec<Event>>) -> Self {
        Self { screen, waiting: VecDeque::new(), log, last_tick: None, last_frame: Instant::now() }
    }

    fn wait_for_event(&mut self, pace: Option<f64>) -> Result<Event> {
        self.last_tick = pace.map(|_| self.last_tick.unwrap_or_else(Instant::now));
        loop {
            stop::check()?;
            if let Some(event) = self.waiting.pop_front() {
                return Ok(event);
            }
            let due = pace
                .zip(self.last_tick)
                .map(|(pace, last)| Duration::from_secs_f64(pace).saturating_sub(last.elapsed()));
            if let (Some(Duration::ZERO), Some(last)) = (due, &mut self.last_tick) {
                // Whole milliseconds keep recordings short; the rest counts towards the next tick.
                let millis = last.elapsed().as_millis() as u64;
                *last += Duration::from_millis(millis);
                return Ok(Event::Tick { dt: millis as f64 / 1000.0 });
            }
            self.waiting
                .extend(self.screen.next_event(due.unwrap_or(LONGEST_WAIT).min(LONGEST_WAIT))?);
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
        Ok(self.waiting.is_empty() || self.last_frame.elapsed() > LONGEST_UNSHOWN)
    }

    fn show(&mut self, figure: Rc<Figure>) -> Result<()> {
        self.screen.show(&figure)?;
        self.last_frame = Instant::now();
        Ok(())
    }

    fn save_score(&mut self, table: &TableName, score: Score) {
        self.waiting.push_front(scores::save(table, score));
    }
}
