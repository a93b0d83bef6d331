//! A game played from a list, with no screen and no clock: tests and replays. It writes nothing.

use std::collections::VecDeque;
use std::path::Path;
use std::rc::Rc;

use super::scores::{self, Score, TableName};
use super::{Event, Stage};
use crate::figure::{Figure, Steps};
use crate::files::Files;
use crate::support::Result;
use crate::{bail, render};

pub enum Cue {
    Event(Event),
    /// Seconds, passed in ticks of the game's own length for as long as it wants them.
    Wait(f64),
}

pub struct Scripted {
    cues: VecDeque<Cue>,
    /// A recording holds the score tables that the player saw.
    is_replay: bool,
    pub film: Option<Film>,
}

impl Scripted {
    pub fn new(cues: Vec<Cue>) -> Self {
        Self { cues: cues.into(), is_replay: false, film: None }
    }

    pub fn replay(events: Vec<Event>, film: Option<Film>) -> Self {
        Self { cues: events.into_iter().map(Cue::Event).collect(), is_replay: true, film }
    }

    pub fn left(&self) -> usize {
        self.cues.len()
    }
}

impl Stage for Scripted {
    fn next_event(&mut self, pace: Option<f64>) -> Result<Option<Event>> {
        let event = loop {
            match (self.cues.pop_front(), pace) {
                (None, _) => return Ok(None),
                (Some(Cue::Event(event)), _) => break event,
                (Some(Cue::Wait(seconds)), Some(pace)) if seconds > 1e-9 => {
                    self.cues.push_front(Cue::Wait(seconds - pace));
                    break Event::Tick { dt: pace.min(seconds) };
                }
                _ => {}
            }
        };
        if let Some(film) = &mut self.film {
            film.owed += if let Event::Tick { dt } = event { dt } else { Film::FRAME_SECONDS };
        }
        Ok(Some(event))
    }

    fn wants_frame(&mut self) -> Result<bool> {
        Ok(self.film.as_ref().is_some_and(|film| {
            film.frames.is_empty() || film.owed >= film.interval || self.cues.len() <= 1
        }))
    }

    fn show(&mut self, figure: Rc<Figure>) -> Result<()> {
        if let Some(film) = &mut self.film {
            film.add(figure);
        }
        Ok(())
    }

    fn save_score(&mut self, _: &TableName, score: Score) {
        if !self.is_replay {
            self.cues.push_front(Cue::Event(scores::ranked(Vec::new(), score)));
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
