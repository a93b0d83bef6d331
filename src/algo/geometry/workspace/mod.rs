//! A sheet with a problem on it, a ruler, a protractor, patty paper and what has been drawn: all
//! one value.

mod body;
mod drag;
mod drawing;
mod gesture;
mod history;
pub mod machine;
mod snap;
mod tools;

use std::rc::Rc;

pub use body::{Body, Spine, Target};
pub use drag::Drag;
pub use drawing::{Drawn, Pencil, Tool};
pub use gesture::{Finger, Gesture};
use history::Change;
pub use machine::{Mode, State};
use serde::{Deserialize, Serialize};

use super::problem::{Note, Problem};
use super::{Labelled, Shape};
use crate::bail;
use crate::support::{Point, Rect, Result};

const HOME: Point = Point::new(40.0, 30.0);
const PIXELS_A_UNIT: f64 = 20.0;
const RULER_LENGTH: f64 = 15.0;
const PROTRACTOR_RADIUS: f64 = 7.0;
/// The room around a problem that is too large for the usual view, as a share of the diagonal.
const VIEW_MARGIN: f64 = 0.1;
/// Beyond these, a pixel would be lost in the rounding of the coordinates.
const ZOOMS: std::ops::RangeInclusive<f64> = 1e-12..=1e12;

/// The long lists are shared, so a copy is cheap however much has been drawn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Workspace {
    mode: Mode,
    pub pencil: Pencil,
    pub snaps: bool,
    view: Rect,
    /// Pixels to a unit on the screen, which sets how near counts as on the spot.
    zoom: f64,
    ruler: Spine,
    protractor: Spine,
    /// The point whose angle the protractor shows.
    sighted: Option<Point>,
    paper: Option<Body>,
    bodies: Rc<Vec<Body>>,
    notes: Rc<Vec<Note>>,
    drawn: Rc<Vec<Rc<Drawn>>>,
    gesture: Option<Gesture>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    drag: Option<Drag>,
    /// Fingers that have had their gesture, and start no other until they are lifted.
    spent: Vec<i64>,
    past: Rc<Vec<Rc<Change>>>,
    future: Rc<Vec<Rc<Change>>>,
}

impl Default for Workspace {
    fn default() -> Self {
        Self {
            mode: Mode::Ruler,
            pencil: Pencil::Segment,
            snaps: true,
            view: Rect::centred(Point::ZERO, HOME),
            zoom: PIXELS_A_UNIT,
            ruler: Spine::between(Point::ZERO, Point::new(RULER_LENGTH, 0.0)),
            protractor: Spine::new(Point::ZERO, 0.0, PROTRACTOR_RADIUS),
            sighted: None,
            paper: None,
            bodies: Rc::default(),
            notes: Rc::default(),
            drawn: Rc::default(),
            gesture: None,
            drag: None,
            spent: Vec::new(),
            past: Rc::default(),
            future: Rc::default(),
        }
    }
}

impl Workspace {
    /// Replaces the problem. The drawing stays, and so does each shape that is stated as before.
    pub fn set_problem(&mut self, problem: &Problem) {
        self.set_bodies(
            problem.statements.iter().map(Body::stated).collect(),
            problem.notes.clone(),
        );
    }

    /// Replaces the problem with shapes that cannot be moved, and keeps the drawing.
    pub fn set_givens(&mut self, givens: Vec<Labelled>) {
        self.set_bodies(givens.into_iter().map(Body::fixed).collect(), Vec::new());
    }

    fn set_bodies(&mut self, mut bodies: Vec<Body>, notes: Vec<Note>) {
        self.end_gesture();
        let mut new_places: Vec<Option<usize>> = Vec::new();
        for old in self.bodies.iter() {
            let is_heir = |i: &usize| bodies[*i].restates(old) && !new_places.contains(&Some(*i));
            let heir = old.manipulable.then(|| (0..bodies.len()).find(is_heir)).flatten();
            if let Some(i) = heir {
                bodies[i].spine = old.spine;
            }
            new_places.push(heir);
        }
        self.bodies = Rc::new(bodies);
        self.notes = Rc::new(notes);
        self.renumber_moves_of_shapes(&new_places);
        let places = self.notes.iter().map(|note| Rect::new(note.pos, note.pos));
        let home = Rect::centred(Point::ZERO, HOME);
        let everything =
            self.givens().map(|given| given.shape.bounds()).chain(places).reduce(Rect::union);
        self.view = match everything {
            Some(bounds) if !home.encloses(bounds) => {
                home.union(bounds.grown(VIEW_MARGIN * home.union(bounds).size().length()))
            }
            _ => home,
        };
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn set_mode(&mut self, mode: Mode) {
        if mode != self.mode {
            self.end_gesture();
            self.mode = mode;
        }
    }

    pub fn ruler(&self) -> &Spine {
        &self.ruler
    }

    pub fn protractor(&self) -> &Spine {
        &self.protractor
    }

    pub fn paper(&self) -> Option<&Body> {
        self.paper.as_ref()
    }

    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The problem's shapes, where they now lie.
    pub fn givens(&self) -> impl Iterator<Item = Labelled> {
        self.bodies.iter().flat_map(Body::shapes)
    }

    /// What has been drawn, in order, without a stroke that is still under way.
    pub fn drawn(&self) -> impl DoubleEndedIterator<Item = &Drawn> + ExactSizeIterator {
        self.drawn.iter().map(|drawn| &**drawn)
    }

    /// The same, without the texts.
    pub fn drawn_shapes(&self) -> impl Iterator<Item = &Shape> {
        self.drawn().filter(|drawn| drawn.tool != Tool::Text).map(|drawn| &drawn.shape)
    }

    pub fn gesture(&self) -> Option<&Gesture> {
        self.gesture.as_ref()
    }

    pub fn drag(&self) -> Option<&Drag> {
        self.drag.as_ref()
    }

    /// The box around the problem and the drawing, unless the sheet is blank.
    pub fn extent(&self) -> Option<Rect> {
        let givens = self.givens().map(|given| given.shape.bounds());
        let notes = self.notes.iter().map(|note| Rect::new(note.pos, note.pos));
        givens
            .chain(notes)
            .chain(self.drawn().map(|drawn| drawn.shape.bounds()))
            .reduce(Rect::union)
    }

    pub fn state(&self) -> State {
        if self.drag.is_some() {
            return if self.mode == Mode::Compass { State::DrawArc } else { State::DrawLine };
        }
        self.gesture.as_ref().map_or(State::NoTouches, |gesture| gesture.state)
    }

    pub fn view(&self) -> Rect {
        self.view
    }

    pub fn set_view(&mut self, view: Rect, zoom: f64) -> Result<()> {
        check_view(view, zoom)?;
        self.view = view;
        self.zoom = zoom;
        Ok(())
    }

    /// A distance on the screen, in units.
    pub fn pixels(&self, count: f64) -> f64 {
        count / self.zoom
    }

    /// Refuses numbers that no use of a workspace leads to, as an edited file may have.
    pub fn check(&self) -> Result<()> {
        check_view(self.view, self.zoom)?;
        if let Some(sighted) = self.sighted {
            check_point(sighted)?;
        }
        for note in self.notes() {
            check_point(note.pos)?;
        }
        self.ruler.check()?;
        self.protractor.check()?;
        for body in self.bodies.iter().chain(&self.paper) {
            body.check()?;
        }
        for drawn in self.drawn() {
            drawn.check()?;
        }
        if let Some(gesture) = &self.gesture {
            gesture.check()?;
        }
        if let Some(drag) = &self.drag {
            drag.check()?;
        }
        for change in self.past.iter().chain(&*self.future) {
            change.check()?;
        }
        Ok(())
    }
}

fn check_view(view: Rect, zoom: f64) -> Result<()> {
    let is_rectangle = view.min.x < view.max.x && view.min.y < view.max.y;
    let is_in_range = Shape::Polygon(view.corners().into()).check().is_ok();
    if !(is_rectangle && is_in_range && ZOOMS.contains(&zoom)) {
        bail!(
            "the view or its zoom is out of range";
            "give corners that differ in both x and y, and a zoom from 1e-12 to 1e12"
        );
    }
    Ok(())
}

fn check_point(p: Point) -> Result<()> {
    Shape::Point(p).check()
}
