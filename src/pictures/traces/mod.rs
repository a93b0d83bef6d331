//! A trace as a teacher would draw it: a table, rows of items, a graph, a call tree or a table of
//! variables, with the source beside it.

mod calls;
mod cells;
mod grid;
mod history;
mod network;
mod rows;
mod source;
pub mod story;
mod survey;
mod table;

use std::rc::Rc;

use source::{Panel, Room};
pub use survey::Survey;

use crate::algo::trace::{Replay, Trace};
use crate::bail;
use crate::figure::Figure;
use crate::pictures::graphs::Placement;
use crate::support::{Point, Result, choice};

/// The pixels between a picture and its source.
const GAP: f64 = 32.0;

/// What the user has asked for. Each part may be left to the data.
#[derive(Default)]
pub struct Wishes {
    /// Names of variables, or else "calls" or "table".
    pub show: Vec<String>,
    pub row_names: Option<Vec<String>>,
    pub col_names: Option<Vec<String>>,
    /// For a graph.
    pub placement: Placement,
}

/// One way to draw a trace.
trait View {
    /// Takes `replay` to a step and draws it, in pixels and with the same extent for every step.
    fn draw(&mut self, replay: &mut Replay, step: usize) -> Result<Figure>;

    /// Whether the picture shows a variable, so that it need not be listed too.
    fn shows(&self, name: &str) -> bool;
}

pub struct Picture {
    trace: Rc<Trace>,
    replay: Replay,
    view: Box<dyn View>,
    source: Panel,
    source_for_phone: Panel,
    title: String,
}

impl Picture {
    pub fn new(trace: &Rc<Trace>, survey: &Rc<Survey>, wishes: &Wishes) -> Result<Self> {
        let view = choose(trace, survey, wishes)?;
        let [source, source_for_phone] = [Room::USUAL, Room::PHONE]
            .map(|room| Panel::new(trace, survey, &wishes.show, room, |name| view.shows(name)));
        let (replay, title) = (Replay::new(trace.clone()), survey.title.clone());
        Ok(Self { trace: trace.clone(), replay, view, source, source_for_phone, title })
    }

    /// The picture of a step, with no source.
    pub fn alone(&mut self, step: usize) -> Result<Figure> {
        let mut figure = self.view.draw(&mut self.replay, step)?;
        let mut caption = story::of_step(&self.replay);
        if self.trace.is_cut && step + 1 == self.trace.step_count() {
            caption += " The trace was cut here.";
        }
        (figure.title, figure.caption) = (Some(self.title.clone()), Some(caption));
        figure.caption_gives_answers = true;
        Ok(figure)
    }

    /// The source and the small variables at a step.
    pub fn source(&mut self, step: usize) -> Result<Figure> {
        self.source.figure(&mut self.replay, step)
    }

    /// A few narrow lines of the same.
    pub fn source_for_phone(&mut self, step: usize) -> Result<Figure> {
        self.source_for_phone.figure(&mut self.replay, step)
    }

    pub fn with_source(&mut self, step: usize) -> Result<Figure> {
        let mut figure = self.alone(step)?;
        let area = figure.extent.unwrap_or_default();
        let corner = Point::new(area.max.x + GAP, area.max.y);
        self.source.draw(&mut figure, cells::on_the_grid(corner), &self.replay);
        Ok(figure)
    }

    /// For a small screen: the current line and the variables go in the caption.
    pub fn with_line(&mut self, step: usize) -> Result<Figure> {
        let mut figure = self.alone(step)?;
        let story = figure.caption.take().unwrap_or_default();
        figure.caption = Some(format!("{story}\n{}", self.source.in_words(&self.replay)));
        Ok(figure)
    }
}

fn choose(trace: &Rc<Trace>, survey: &Rc<Survey>, wishes: &Wishes) -> Result<Box<dyn View>> {
    let is_variable = |name: &str| survey.subject(name).is_some() || survey.names.contains(name);
    match &wishes.show[..] {
        [only] if only == "calls" => return Ok(Box::new(calls::Tree::new(survey))),
        [only] if only == "table" && survey.subject(only).is_none() => {
            return match survey.tables().next() {
                Some(subject) => Ok(Box::new(table::Table::new(trace, survey, subject, wishes)?)),
                None => Ok(Box::new(calls::Table::new(survey, wishes)?)),
            };
        }
        names => {
            if let Some(name) = names.iter().find(|name| !is_variable(name)) {
                let known = survey.names.iter().map(String::as_str).chain(["calls", "table"]);
                return Err(choice::unknown("variable", name, known).at("option `show`"));
            }
        }
    }
    let is_wanted = |name: &str| wishes.show.is_empty() || wishes.show.iter().any(|w| w == name);
    let fills_table = survey.tables().any(|table| table.is_filled_table && is_wanted(&table.label));
    if let Some(graph) = survey.graph.as_ref().filter(|_| !fills_table) {
        return Ok(Box::new(network::Network::new(trace, survey, graph, wishes)?));
    }
    if let Some(subject) = survey.tables().find(|table| is_wanted(&table.label)) {
        let is_filled = subject.is_filled_table;
        if is_filled || !wishes.show.is_empty() || !survey.changes_items() {
            return Ok(Box::new(table::Table::new(trace, survey, subject, wishes)?));
        }
    }
    if wishes.row_names.is_some() {
        bail!("option `row_names` needs a table, and this picture is not one";
            "name the table with `show`, or leave `row_names` out");
    }
    if wishes.show.is_empty() && survey.is_about_calls() {
        return Ok(Box::new(calls::Tree::new(survey)));
    }
    match rows::Rows::new(trace, survey, wishes)? {
        Some(rows) => Ok(Box::new(rows)),
        None if wishes.show.is_empty() && survey.calls.calls > 1 && !survey.has_rounds => {
            Ok(Box::new(calls::Tree::new(survey)))
        }
        None => Ok(Box::new(history::History::new(trace, survey, &wishes.show)?)),
    }
}
