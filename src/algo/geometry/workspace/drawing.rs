//! What the pencil leaves.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::Workspace;
use super::history::Change;
use crate::algo::geometry::{Labelled, Shape, unused_name};
use crate::support::text::shorten;
use crate::support::{Point, Result, choice::unknown};
use crate::{bail, choice};

/// How near a tap must be to a thing to mean it, in pixels.
const CLOSE: f64 = 20.0;
/// A point counts as nearer by this share of that, so that it wins over the line it lies on.
const POINT_ADVANTAGE: f64 = 0.25;
/// The letters of a name that a message repeats.
const QUOTED_LETTERS: usize = 40;

choice! {
    /// What a stroke along the ruler draws.
    #[derive(Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum Pencil as "pencil" {
        Segment = "segment",
        Ray = "ray",
        Line = "line",
    }
}

/// What made a thing.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    Pencil,
    Ruler,
    Compass,
    Protractor,
    /// A crease or a stamp.
    Paper,
    /// Its label, written at its point.
    Text,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drawn {
    pub shape: Shape,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    pub tool: Tool,
}

impl Drawn {
    pub(super) fn check(&self) -> Result<()> {
        self.shape.check()
    }

    /// Where it is, if it is a point and not a text.
    pub fn point(&self) -> Option<Point> {
        if let Shape::Point(p) = self.shape
            && self.tool != Tool::Text
        {
            return Some(p);
        }
        None
    }
}

impl Workspace {
    pub(super) fn add(&mut self, things: impl IntoIterator<Item = Drawn>) {
        let insert: Vec<_> = things.into_iter().map(Rc::new).collect();
        if !insert.is_empty() {
            self.commit(Change::Splice { at: self.drawn.len(), remove: 0, insert });
        }
    }

    /// The stroke from the ruler's start, unless it has no length.
    pub(super) fn line_to(&self, end: Point) -> Option<Drawn> {
        self.line_between(self.ruler.pos, end)
    }

    pub(super) fn line_between(&self, start: Point, end: Point) -> Option<Drawn> {
        if start.distance(end) <= self.slack(end) {
            return None;
        }
        let shape = match self.pencil {
            Pencil::Segment => Shape::Segment(start, end),
            Pencil::Ray => Shape::Ray(start, end),
            Pencil::Line => Shape::Line(start, end),
        };
        Some(Drawn { shape: shape.checked().ok()?, label: None, tool: Tool::Ruler })
    }

    pub(super) fn arc_between(&self, from: f64, to: f64) -> Option<Drawn> {
        let shape = Shape::arc(self.ruler.pos, self.ruler.length, from, to).checked().ok()?;
        Some(Drawn { shape, label: None, tool: Tool::Compass })
    }

    /// Every named point: the problem's, then the drawn ones.
    pub fn named_points(&self) -> Vec<(String, Point)> {
        let drawn = self.drawn().filter_map(|drawn| drawn.label.clone().zip(drawn.point()));
        self.givens().flat_map(|given: Labelled| given.named_points()).chain(drawn).collect()
    }

    /// Marks a point with the first free letter, unless one is drawn there already.
    pub(super) fn add_point(&mut self, at: Point, tool: Tool) {
        if self.drawn().filter_map(Drawn::point).any(|p| p.distance(at) <= self.slack(at)) {
            return;
        }
        let given: Vec<_> = self.givens().flat_map(|given| given.named_points()).collect();
        let drawn = self.drawn().filter_map(|drawn| drawn.label.as_deref());
        let taken: FxHashSet<&str> =
            given.iter().map(|(name, _)| name.as_str()).chain(drawn).collect();
        let label = Some(unused_name("ABCDEFGHIJKLMNOPQRSTUVWXYZ", |name| taken.contains(name)));
        self.add([Drawn { shape: Shape::Point(at), label, tool }]);
    }

    pub fn add_text(&mut self, at: Point, text: String) {
        self.end_gesture();
        self.add([Drawn { shape: Shape::Point(at), label: Some(text), tool: Tool::Text }]);
    }

    pub fn rename(&mut self, old: &str, new: &str) -> Result<()> {
        let names = || self.drawn().map(|drawn| drawn.point().and(drawn.label.as_deref()));
        let at = names()
            .position(|name| name == Some(old))
            .ok_or_else(|| unknown("drawn point", old, names().flatten()))?;
        if new.trim().is_empty() {
            bail!("the new name is empty"; "give a letter or a word");
        }
        if new != old && self.named_points().iter().any(|(name, _)| name == new) {
            bail!(
                "another point is called {}", shorten(new, QUOTED_LETTERS);
                "pick another name, or rename that point first"
            );
        }
        self.end_gesture();
        let renamed = Drawn { label: Some(new.into()), ..Drawn::clone(&self.drawn[at]) };
        self.commit(Change::Splice { at, remove: 1, insert: vec![Rc::new(renamed)] });
        Ok(())
    }

    /// Which of some shapes a tap means: the nearest and latest, with a point winning over the line
    /// it lies on.
    pub(super) fn tapped<'a>(
        &self,
        shapes: impl Iterator<Item = &'a Shape>,
        at: Point,
    ) -> Option<usize> {
        let close = self.pixels(CLOSE);
        let mut best = None;
        for (i, shape) in shapes.enumerate() {
            let gap = shape.distance_to(at);
            let rank = if shape.is_point() { gap - close * POINT_ADVANTAGE } else { gap };
            if gap <= close && best.is_none_or(|(_, lowest)| rank <= lowest) {
                best = Some((i, rank));
            }
        }
        best.map(|(i, _)| i)
    }

    /// Erases the whole drawing, as one step to undo.
    pub fn clear(&mut self) {
        self.end_gesture();
        self.commit(Change::Splice { at: 0, remove: self.drawn.len(), insert: Vec::new() });
    }

    pub fn erase(&mut self, at: Point) {
        self.end_gesture();
        if let Some(at) = self.tapped(self.drawn().map(|drawn| &drawn.shape), at) {
            self.commit(Change::Splice { at, remove: 1, insert: Vec::new() });
        }
    }
}
