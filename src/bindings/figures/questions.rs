//! What each item of a worksheet becomes: a question, and its answer for the key.

use std::rc::Rc;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::algo::construction::{Construction, Rule, Task};
use crate::algo::geometry::Shape;
use crate::figure::Figure;
use crate::figure::paper::{self, CM};
use crate::figure::worksheet::{Owner, Question, Stationery};
use crate::pictures::constructions::Sheet;
use crate::pictures::geometry::{Marks, textbook};
use crate::support::Result;
use crate::values::maths::{Words, is_words, words};
use crate::values::picture::{is_drawable, picture};
use crate::values::prelude::*;
use crate::values::print::Unit;
use crate::values::shapes::{is_geometry, labelled_shapes};

/// The room beneath a question that is only words, and the most that can be asked for, in pixels.
const USUAL_ROOM: f64 = 2.5 * CM;
const MOST_ROOM: f64 = 40.0 * CM;
/// A pupil's construction is turned by up to this many degrees either way.
const MOST_TURN: f64 = 25.0;

pub struct Exercise {
    pub question: Question,
    pub key: Question,
}

/// Makes the exercises of one person's sheet.
pub struct Setter<'a> {
    stationery: &'a Stationery,
    owner: Owner<'a>,
    /// Of the geometry.
    unit: Option<Unit>,
    /// Makes a version of the pupil's own.
    chance: Option<ChaCha8Rng>,
}

impl<'a> Setter<'a> {
    pub fn new(
        stationery: &'a Stationery,
        owner: Owner<'a>,
        unit: Option<Unit>,
        seed: Option<u64>,
    ) -> Self {
        Self { stationery, owner, unit, chance: seed.map(ChaCha8Rng::seed_from_u64) }
    }

    pub fn exercise(&mut self, item: &Dynamic) -> Res<Exercise> {
        let own_keys = ["question", "figure", "answer", "room"];
        let is_spelt_out = |map: &Map| own_keys.iter().any(|&key| map.contains_key(key));
        let parts = match Map::from_value(item) {
            Ok(map) if is_spelt_out(&map) => map,
            _ if is_words(item) => record! { "question": item.clone() },
            _ => record! { "figure": item.clone() },
        };
        let parts = Options::new(parts);
        let text = Words::option(&parts, "question")?;
        let (figure, answer) = (parts.get::<Dynamic>("figure")?, parts.get::<Dynamic>("answer")?);
        let room = parts.get::<Room>("room")?.map(|room| room.0);
        parts.finish()?;
        if text.is_none() && figure.is_none() {
            bail!("there is nothing to ask"; "give words, a picture, or #{{question, figure}}");
        }
        let room = room.unwrap_or(if figure.is_none() { USUAL_ROOM } else { 0.0 });
        let asked = Question { text: text.unwrap_or_default(), room, ..Question::default() };
        let mut exercise = match figure {
            Some(figure) => self.illustrated(&figure, &asked)?,
            None => Exercise { key: asked.clone(), question: asked },
        };
        exercise.key.room = 0.0;
        match answer {
            Some(answer) if has_picture(&answer) => {
                let shown = self.illustrated(&answer, &Question::default())?.key;
                (exercise.key.figure, exercise.key.answer) = (shown.figure, shown.answer);
            }
            Some(answer) => exercise.key.answer = words(&answer),
            None => {}
        }
        Ok(exercise)
    }

    fn illustrated(&mut self, value: &Dynamic, asked: &Question) -> Res<Exercise> {
        if let Ok(construction) = Rc::<Construction>::from_value(value) {
            return Ok(self.construction(&construction, asked)?);
        }
        if let Ok(task) = Rc::<Task>::from_value(value) {
            return Ok(self.construction(&task.start(), asked)?);
        }
        if is_geometry(value) || value.is::<Rc<Shape>>() {
            return Ok(self.shapes(value, asked)?);
        }
        let mut figure = picture(value, &Options::default())?;
        if let Some(chance) = self.chance.as_mut().filter(|_| figure.has_blanks()) {
            figure.scatter_holes(chance.random());
        }
        let mut key = figure.clone();
        if key.has_blanks() {
            key.show_answers();
        }
        Ok(Exercise { question: with_figure(asked, figure), key: with_figure(asked, key) })
    }

    fn fits(&self, question: &Question) -> bool {
        self.stationery.has_room_for(question, self.owner)
    }

    fn shapes(&self, value: &Dynamic, asked: &Question) -> Result<Exercise> {
        let shapes = labelled_shapes(value)?;
        let drawn = |unit: Option<Unit>| -> Result<Question> {
            // Marks on equal sides and right angles could give an answer away.
            let marks = Marks { unit: unit.map(|unit| unit.pixels), ..Marks::default() };
            Ok(with_figure(asked, in_unit(textbook(&shapes, &marks)?, unit)?))
        };
        let mut question = drawn(self.unit.or(Some(Unit::CM)))?;
        if self.unit.is_none() && !self.fits(&question) {
            question = drawn(None)?;
        }
        Ok(Exercise { key: question.clone(), question })
    }

    fn construction(&mut self, construction: &Construction, asked: &Question) -> Result<Exercise> {
        let upright = Sheet::new(construction, false)?;
        // The whole class gets one scale, so the upright figure settles it.
        let unit = self.unit.unwrap_or_else(|| self.usual_unit(construction, upright.span()));
        let turn = self.chance.as_mut().map(|chance| chance.random_range(-MOST_TURN..MOST_TURN));
        for degrees in turn.into_iter().flat_map(|turn| [turn, turn / 2.0, turn / 4.0]) {
            let turned = self.on_sheet(&Sheet::turned(construction, degrees)?, unit, asked)?;
            if self.fits(&turned.question) {
                return Ok(turned);
            }
        }
        self.on_sheet(&upright, unit, asked)
    }

    /// Centimetres, unless that takes over half a page and there is nothing to measure.
    fn usual_unit(&self, construction: &Construction, span: Point) -> Unit {
        let is_measured = construction.tools.marked_ruler
            || construction.steps.iter().any(|step| matches!(step.rule, Rule::Measured { .. }));
        let room = self.stationery.half_page();
        match (room.x / span.x).min(room.y / span.y) {
            pixels if pixels < CM && !is_measured => Unit { pixels, is_real: false },
            _ => Unit::CM,
        }
    }

    /// The key is at the scale of the question if it can be, so that it can be laid over it.
    fn on_sheet(&self, sheet: &Sheet, unit: Unit, asked: &Question) -> Result<Exercise> {
        let question = with_figure(asked, in_unit(sheet.worksheet(), Some(unit))?);
        let mut figure = in_unit(sheet.key(), Some(unit))?;
        let worked = Question {
            answer: figure.caption.take().unwrap_or_default(),
            room: 0.0,
            ..asked.clone()
        };
        let mut key = with_figure(&worked, figure.clone());
        if !self.fits(&key) {
            key = with_figure(&worked, Figure { has_real_size: false, ..figure });
        }
        Ok(Exercise { question, key })
    }
}

fn has_picture(answer: &Dynamic) -> bool {
    let is_table = List::find(answer).is_some_and(|rows| rows.iter().any(Dynamic::is_array));
    is_table || is_geometry(answer) || is_drawable(answer)
}

fn in_unit(mut figure: Figure, unit: Option<Unit>) -> Result<Figure> {
    if let Some(Unit { pixels, is_real }) = unit {
        figure.set_unit(pixels, is_real)?;
    }
    Ok(figure)
}

/// A figure's title is its question, unless it has been given another.
fn with_figure(asked: &Question, mut figure: Figure) -> Question {
    let text = match figure.title.take() {
        Some(title) if asked.text.is_empty() => title,
        _ => asked.text.clone(),
    };
    Question { text, figure: Some(figure), ..asked.clone() }
}

/// In pixels.
struct Room(f64);

impl FromValue for Room {
    fn from_value(value: &Dynamic) -> Result<Self> {
        let pixels = match Text::from_value(value) {
            Ok(length) => Some(paper::length(&length)?),
            Err(_) => f64::from_value(value).ok().filter(|&none| none == 0.0),
        };
        let room = pixels.filter(|&pixels| pixels <= MOST_ROOM).map(Self);
        room.ok_or_else(|| expected("a length that fits a page, such as \"4 cm\"", value))
    }
}
