//! A game played by people, in real time.

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use super::scores::{Score, TableName};
use super::viewers::Viewers;
use super::{Event, Input, Seat, Stage, Turn};
use crate::figure::Figure;
use crate::support::{Result, stop};

/// How often an idle game looks for Ctrl-C.
const LONGEST_WAIT: Duration = Duration::from_millis(50);
/// While events queue up, the frame that answers one is put off, but not for longer than this.
const LONGEST_UNANSWERED: Duration = Duration::from_millis(15);
/// An onlooker's frame that is this late goes ahead of one event.
const LONGEST_OVERDUE: Duration = Duration::from_millis(100);

/// What a game asks of a screen, beyond frames and presses.
#[derive(Debug, Clone, Copy, Default)]
pub struct Needs {
    /// How many other devices may join.
    pub seats: usize,
    pub releases: bool,
}

pub trait Screen {
    /// Meets the needs as far as this screen can.
    fn provide(&mut self, needs: Needs);

    fn show(&mut self, figure: &Figure) -> Result<()>;

    /// Only for a seat that this screen has reported.
    fn show_seat(&mut self, _: Seat, _: &Figure) -> Result<()> {
        Ok(())
    }

    /// The next event, if one comes in time. Touches are in the last figure's coordinates.
    fn next_input(&mut self, wait: Duration) -> Result<Option<Input>>;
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
    surroundings: Rc<dyn Surroundings>,
    pub waiting: VecDeque<Input>,
    log: Option<&'a mut Vec<Input>>,
    viewers: Viewers,
    /// `None` while the game wants no ticks, so that idle time is never charged to it.
    last_tick: Option<Duration>,
    /// Ticks and onlookers' frames take turns with events, so that none can shut the others out.
    tick_may_jump_queue: bool,
    refresh_may_jump_queue: bool,
}

impl<'a> Live<'a> {
    pub fn new(
        screen: Box<dyn Screen>,
        surroundings: Rc<dyn Surroundings>,
        log: Option<&'a mut Vec<Input>>,
    ) -> Self {
        Self {
            screen,
            viewers: Viewers::new(surroundings.now()),
            surroundings,
            waiting: VecDeque::new(),
            log,
            last_tick: None,
            tick_may_jump_queue: false,
            refresh_may_jump_queue: false,
        }
    }

    pub fn without_log(self) -> Live<'static> {
        Live { log: None, ..self }
    }

    fn due_frame(&mut self, now: Duration, is_tick_due: bool) -> Option<Option<Seat>> {
        let is_busy = !self.waiting.is_empty();
        let patience = if is_busy { LONGEST_UNANSWERED } else { Duration::ZERO };
        if let Some((due, seat)) = self.viewers.to_answer()
            && now >= due + patience
        {
            return Some(seat);
        }
        let (due, seat) = self.viewers.to_refresh()?;
        let is_its_turn = match is_busy || is_tick_due {
            true => now > due + LONGEST_OVERDUE && std::mem::take(&mut self.refresh_may_jump_queue),
            false => now >= due,
        };
        is_its_turn.then_some(seat)
    }

    fn due_input(&mut self, now: Duration, is_tick_due: bool) -> Option<Input> {
        let ticks = is_tick_due && (self.waiting.is_empty() || self.tick_may_jump_queue);
        self.tick_may_jump_queue = !ticks;
        let Some(last_tick) = self.last_tick.as_mut().filter(|_| ticks) else {
            return self.waiting.pop_front();
        };
        // Whole milliseconds keep recordings short. The rest goes to the next tick.
        let millis = now.saturating_sub(*last_tick).as_millis() as u64;
        *last_tick += Duration::from_millis(millis);
        Some(Event::Tick { dt: millis as f64 / 1000.0 }.into())
    }
}

impl Stage for Live<'_> {
    fn next_turn(&mut self, pace: Option<f64>) -> Result<Turn> {
        self.last_tick = pace.map(|_| self.last_tick.unwrap_or(self.surroundings.now()));
        let next_tick =
            self.last_tick.zip(pace).map(|(last, pace)| last + Duration::from_secs_f64(pace));
        let mut wait = Duration::ZERO;
        loop {
            stop::check()?;
            if self.waiting.is_empty() {
                self.waiting.extend(self.screen.next_input(wait)?);
            }
            let now = self.surroundings.now();
            let is_tick_due = next_tick.is_some_and(|due| due <= now);
            if let Some(seat) = self.due_frame(now, is_tick_due) {
                return Ok(Turn::Show(seat));
            }
            if let Some(input) = self.due_input(now, is_tick_due) {
                self.viewers.note(&input, now);
                self.refresh_may_jump_queue = true;
                if let Some(log) = &mut self.log {
                    log.push(input.clone());
                }
                return Ok(Turn::Update(input));
            }
            let frames = self.viewers.to_answer().into_iter().chain(self.viewers.to_refresh());
            let deadlines = frames.map(|(due, _)| due).chain(next_tick);
            wait = deadlines.map(|due| due.saturating_sub(now)).fold(LONGEST_WAIT, Duration::min);
        }
    }

    fn show(&mut self, seat: Option<Seat>, figure: Rc<Figure>) -> Result<()> {
        match seat {
            Some(seat) => self.screen.show_seat(seat, &figure)?,
            None => self.screen.show(&figure)?,
        }
        self.viewers.shown(seat, self.surroundings.now());
        Ok(())
    }

    fn save_score(&mut self, table: &TableName, score: Score) {
        self.waiting.push_front(self.surroundings.save_score(table, score).into());
        self.tick_may_jump_queue = false;
    }
}
