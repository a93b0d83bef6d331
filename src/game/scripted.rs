//! A game played from a list, with no screen and no clock: tests and replays. It writes nothing.

use std::collections::VecDeque;
use std::path::Path;
use std::rc::Rc;

use super::scores::{self, Score, TableName};
use super::{Event, Input, Seat, Stage, Turn};
use crate::figure::{Figure, Steps};
use crate::files::Files;
use crate::support::Result;
use crate::{bail, render};

pub enum Cue {
    Input(Input),
    /// Seconds, passed in ticks of the game's own length for as long as it wants them.
    Wait(f64),
}

pub struct Scripted {
    cues: VecDeque<Cue>,
    /// A recording holds the score tables that the player saw.
    is_replay: bool,
    is_shown: bool,
    pub film: Option<Film>,
}

impl Scripted {
    pub fn new(cues: Vec<Cue>) -> Self {
        Self { cues: cues.into(), is_replay: false, is_shown: false, film: None }
    }

    pub fn replay(events: Vec<Input>, film: Option<Film>) -> Self {
        let cues = events.into_iter().map(Cue::Input).collect();
        Self { cues, is_replay: true, is_shown: false, film }
    }

    /// Each game is set up, and ends before its first event.
    pub fn without_events() -> Self {
        Self::replay(Vec::new(), None)
    }

    pub fn left(&self) -> usize {
        self.cues.len()
    }

    fn next_input(&mut self, pace: Option<f64>) -> Option<Input> {
        loop {
            match (self.cues.pop_front()?, pace) {
                (Cue::Input(input), _) => return Some(input),
                (Cue::Wait(seconds), Some(pace)) if seconds > 1e-9 => {
                    self.cues.push_front(Cue::Wait(seconds - pace));
                    return Some(Event::Tick { dt: pace.min(seconds) }.into());
                }
                (Cue::Wait(_), _) => {}
            }
        }
    }

    fn wants_frame(&self) -> bool {
        self.film.as_ref().is_some_and(|film| {
            film.frames.is_empty() || film.owed >= film.interval || self.cues.len() <= 1
        })
    }
}

impl Stage for Scripted {
    fn next_turn(&mut self, pace: Option<f64>) -> Result<Turn> {
        if !self.is_shown && self.wants_frame() {
            return Ok(Turn::Show(None));
        }
        let Some(input) = self.next_input(pace) else { return Ok(Turn::End) };
        self.is_shown = false;
        if let Some(film) = &mut self.film {
            film.owed +=
                if let Event::Tick { dt } = input.event { dt } else { Film::FRAME_SECONDS };
        }
        Ok(Turn::Update(input))
    }

    fn show(&mut self, _: Option<Seat>, figure: Rc<Figure>) -> Result<()> {
        self.is_shown = true;
        if let Some(film) = &mut self.film {
            film.add(figure);
        }
        Ok(())
    }

    fn save_score(&mut self, _: &TableName, score: Score) {
        if !self.is_replay {
            self.cues.push_front(Cue::Input(scores::ranked(Vec::new(), score).into()));
        }
    }
}

/// Frames of a replay. A long one plays faster, so that their number stays bounded.
pub struct Film {
    frames: Vec<Rc<Figure>>,
    interval: f64,
    owed: f64,
}

impl Default for Film {
    fn default() -> Self {
        Self { frames: Vec::new(), interval: Self::FRAME_SECONDS, owed: 0.0 }
    }
}

impl Film {
    const FRAME_SECONDS: f64 = 0.1;
    const MOST_FRAMES: usize = 400;

    fn add(&mut self, frame: Rc<Figure>) {
        if self.frames.len() == Self::MOST_FRAMES {
            self.frames = self.frames.iter().step_by(2).cloned().collect();
            self.interval *= 2.0;
        }
        self.frames.push(frame);
        self.owed = 0.0;
    }

    pub fn save(&self, files: &dyn Files, path: &Path) -> Result<()> {
        if self.frames.is_empty() {
            bail!("the script played no game, so there is nothing for {}", path.display();
                "replay it with the script that was recorded");
        }
        let steps = Steps::new(self.frames.len(), |i| Ok(Figure::clone(&self.frames[i])));
        files.write_with(path, |out| {
            render::gif(steps, (100.0 * Self::FRAME_SECONDS) as u16, out).map(drop)
        })
    }
}
