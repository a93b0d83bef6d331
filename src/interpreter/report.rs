//! An error as the user sees it: what, where, through which calls, and the cure.

use std::ops::Range;
use std::rc::Rc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use rhai::{EvalAltResult, Position};

use super::hints::{self, Scene};
use super::{Interpreter, Source};
use crate::support::Error;
use crate::support::stop::Reason;
use crate::support::text::{counted, ends, printable, shorten};

const MOST_CALLS_SHOWN: usize = 12;

#[derive(Debug, Clone)]
struct Place {
    source: Rc<Source>,
    position: Position,
    function: Option<String>,
}

#[derive(Debug)]
pub struct Report {
    error: Error,
    hint: Option<String>,
    /// The user's own lines, innermost first.
    places: Vec<Place>,
    pub stopped: Option<Reason>,
    /// Whether the input was refused before any of it ran.
    pub is_syntax_error: bool,
}

impl From<Error> for Report {
    fn from(error: Error) -> Self {
        let (stopped, hint) = match &error {
            Error::Stopped(reason) => (Some(*reason), hints::after_stop(*reason)),
            Error::Invalid { hint, .. } => (None, hint.clone()),
        };
        Self { error, hint, places: Vec::new(), stopped, is_syntax_error: false }
    }
}

impl Report {
    pub(super) fn new(
        mut error: &EvalAltResult,
        source: Rc<Source>,
        interpreter: &Interpreter,
    ) -> Self {
        let mut here = Place { source, position: Position::NONE, function: None };
        let mut places = Vec::new();
        let is_syntax_error = matches!(error, EvalAltResult::ErrorParsing(..));
        loop {
            places.push(Place { position: error.position(), ..here.clone() });
            let (inner, source, function) = match error {
                EvalAltResult::ErrorInFunctionCall(name, claimed, inner, _) => {
                    (inner, interpreter.sources.defining(name, claimed), Some(name.clone()))
                }
                EvalAltResult::ErrorInModule(name, inner, _) => {
                    (inner, interpreter.sources.named(name), None)
                }
                _ => break,
            };
            if let Some(source) = source {
                here = Place { source, function, ..here };
            }
            error = inner;
        }
        if let Some(place) = places.last_mut().filter(|place| place.position.is_none()) {
            place.position = hints::locate(error, &place.source.text).unwrap_or(Position::NONE);
        }
        places.retain(|place| !place.position.is_none() && !place.source.library);
        places.dedup_by(|inner, outer| {
            inner.position == outer.position
                && inner.function == outer.function
                && Rc::ptr_eq(&inner.source, &outer.source)
        });
        places.reverse();
        let place = places.first().unwrap_or(&here);
        let scene = Scene {
            interpreter,
            code: &place.source.text,
            at: place.span().start,
            in_function: place.function.is_some(),
        };
        let explained = Self::from(hints::explain(error, &scene));
        Self { places, is_syntax_error, ..explained }
    }

    /// Without the quoted code, which needs letters of one width.
    pub fn in_brief(&self) -> String {
        let place = self.places.first().map(Place::line);
        let hint = self.hint.as_ref().map(|hint| format!("hint: {}", tidy(hint)));
        [Some(format!("error: {}", self.message())), place, hint]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn message(&self) -> String {
        match &self.error {
            Error::Invalid { message, .. } => tidy(message),
            stopped => stopped.to_string(),
        }
    }

    pub fn render(&self, colour: bool) -> String {
        let mut group = Group::with_title(Level::ERROR.primary_title(self.message()));
        if let Some(place) = self.places.first() {
            let snippet = Snippet::source(&place.source.text).path(printable(&place.source.name));
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(place.span())));
        }
        if self.places.len() > 1 {
            let left_out =
                counted(self.places.len().saturating_sub(MOST_CALLS_SHOWN - 1), "more call");
            let lines = ends(self.places.len(), MOST_CALLS_SHOWN)
                .into_iter()
                .map(|i| i.map_or(format!("… {left_out}"), |i| self.places[i].line()));
            group = group.element(
                Level::NOTE.with_name("calls").message(lines.collect::<Vec<_>>().join("\n")),
            );
        }
        if let Some(hint) = &self.hint {
            group = group.element(Level::HELP.with_name("hint").message(tidy(hint)));
        }
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

fn tidy(text: &str) -> String {
    text.lines().take(40).map(|line| shorten(line, 1000)).collect::<Vec<_>>().join("\n")
}

impl Place {
    /// The token that the position points at.
    fn span(&self) -> Range<usize> {
        let text = &self.source.text;
        let line_start: usize = text
            .split_inclusive('\n')
            .take(self.position.line().unwrap_or(1) - 1)
            .map(str::len)
            .sum();
        let line = text[line_start..].lines().next().unwrap_or_default();
        let column = self.position.position().unwrap_or(1) - 1;
        let start = line.char_indices().nth(column).map_or(line.len(), |(i, _)| i);
        let rest = &line[start..];
        let in_word = |c: char| c.is_alphanumeric() || c == '_';
        let length = match rest.chars().next() {
            None => 0,
            Some('"') => rest[1..].find('"').map_or(rest.len(), |end| end + 2),
            Some(c) if in_word(c) => rest.find(|c| !in_word(c)).unwrap_or(rest.len()),
            Some(c) => c.len_utf8(),
        };
        if line_start + start >= text.trim_end().len() {
            return text.trim_end().len()..text.trim_end().len();
        }
        line_start + start..line_start + start + length
    }

    fn line(&self) -> String {
        let inside = match self.function.as_deref() {
            None => "at the top level".into(),
            Some(name) if name.starts_with("anon$") => "in a closure".into(),
            Some(name) => format!("in {name}"),
        };
        let (line, column) =
            (self.position.line().unwrap_or(0), self.position.position().unwrap_or(0));
        format!("{}:{line}:{column} {inside}", printable(&self.source.name))
    }
}
