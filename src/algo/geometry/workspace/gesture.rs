//! From fingers to movements and strokes.

use serde::{Deserialize, Serialize};

use super::history::Change;
use super::machine::Rules;
use super::{Drawn, Mode, Spine, State, Target, Workspace, check_point};
use crate::algo::geometry::{Shape, intersect, wrapped};
use crate::support::{Point, Result};

/// How far from a handle a finger may come down, in units.
const REACH: f64 = 10.0;
/// The same in pixels, for a sheet that is zoomed far out.
const LEAST_REACH: f64 = 20.0;
/// How far a resting finger may tremble, in pixels.
pub(super) const JITTER: f64 = 5.0;
/// How far inside the view the handle of an overlong ruler stays, in pixels.
const GRIP_INSET: f64 = 24.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Finger {
    pub id: i64,
    pub at: Point,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gesture {
    pub state: State,
    pub target: Target,
    fingers: Vec<i64>,
    /// The target's spine when the finger came down.
    before: Spine,
    down: Point,
    has_moved: bool,
    /// Degrees that the finger has turned about the spine's start: now, at least and at most. They
    /// pass 180 freely.
    pub turned: f64,
    swept: [f64; 2],
    /// The point that the handle or the pencil has snapped to.
    pub snapped: Option<Point>,
    pub stroke: Option<Drawn>,
}

impl Gesture {
    pub(super) fn check(&self) -> Result<()> {
        check_point(self.down)?;
        // The angles have the same range as coordinates.
        check_point(Point::new(self.turned, 0.0))?;
        check_point(Point::new(self.swept[0], self.swept[1]))?;
        if let Some(snapped) = self.snapped {
            check_point(snapped)?;
        }
        if let Some(stroke) = &self.stroke {
            stroke.check()?;
        }
        self.before.check()
    }

    fn turn_to(&mut self, at: Point) {
        let [from, to] = [self.down, at].map(|p| p - self.before.pos);
        if to != Point::ZERO {
            self.turned += wrapped(to.degrees() - from.degrees() - self.turned);
            self.swept = [self.swept[0].min(self.turned), self.swept[1].max(self.turned)];
        }
    }
}

impl Workspace {
    /// Takes the fingers that are down now.
    pub fn touch(&mut self, fingers: &[Finger]) {
        let is_down = |id: &i64| fingers.iter().any(|finger| finger.id == *id);
        self.spent.retain(is_down);
        if self.mode.draws_by_drag() {
            return self.touch_to_draw(fingers);
        }
        let is_same = |gesture: &mut Gesture| {
            gesture.fingers.len() == fingers.len() && gesture.fingers.iter().all(is_down)
        };
        let Some(rules) = self.mode.rules() else { return };
        if let Some(mut gesture) = self.gesture.take_if(is_same) {
            if let [finger] = fingers {
                self.follow(&mut gesture, finger.at, rules);
            }
            self.gesture = Some(gesture);
            return;
        }
        let was_at_rest = self.gesture.is_none();
        self.end_gesture();
        if fingers.iter().all(|finger| self.spent.contains(&finger.id)) {
            return;
        }
        let start = match (fingers, rules.two_fingers) {
            ([finger], _) if was_at_rest => self.handle_near(finger.at, rules),
            ([first, _], Some(state)) => {
                self.body_nearest(first.at, self.mode).map(|target| (target, state))
            }
            _ => return,
        };
        self.spent = fingers.iter().map(|finger| finger.id).collect();
        let Some((target, state)) = start else { return };
        let Some(before) = self.spine(target) else { return };
        if state == State::FlipObj {
            self.set_spine(target, before.flipped());
        }
        self.gesture = Some(Gesture {
            state,
            target,
            fingers: self.spent.clone(),
            before,
            down: fingers[0].at,
            has_moved: false,
            turned: 0.0,
            swept: [0.0; 2],
            snapped: None,
            stroke: None,
        });
    }

    /// Keeps what the gesture has done, as one step to undo.
    pub(super) fn end_gesture(&mut self) {
        let dragged = self.drag.take().and_then(|drag| drag.stroke);
        self.add(dragged);
        let Some(Gesture { target, before, stroke, .. }) = self.gesture.take() else { return };
        if let Some(spine) = self.set_spine(target, before) {
            self.commit(Change::Place { target, spine });
        }
        self.add(stroke);
    }

    /// What a mode's fingers can take hold of.
    pub fn targets(&self, mode: Mode) -> Vec<Target> {
        match mode {
            Mode::Ruler | Mode::Draw => vec![Target::Ruler],
            Mode::Protractor => vec![Target::Protractor],
            Mode::Paper if self.paper.is_some() => vec![Target::Paper],
            Mode::Object => (0..self.bodies.len())
                .filter(|&i| self.bodies[i].manipulable)
                .map(Target::Shape)
                .collect(),
            Mode::Paper | Mode::Erase | Mode::Compass | Mode::Straightedge => Vec::new(),
        }
    }

    /// Where a ruler's green handle is: at its end, or where it leaves the view on its way there.
    pub fn grip(&self, ruler: &Spine) -> Point {
        let inside = self.view.grown(-self.pixels(GRIP_INSET));
        if self.view.contains(ruler.end()) || !inside.contains(ruler.pos) {
            return ruler.end();
        }
        let border = Shape::Polygon(inside.corners().into());
        intersect(&Shape::Segment(ruler.pos, ruler.end()), &border).pop().unwrap_or(ruler.end())
    }

    fn handle_near(&self, at: Point, rules: Rules) -> Option<(Target, State)> {
        let spines: Vec<_> =
            self.targets(self.mode).into_iter().filter_map(|t| Some((t, self.spine(t)?))).collect();
        // The first of equals wins, so the ends go first.
        let ends = spines
            .iter()
            .filter(|(_, spine)| spine.length > 0.0)
            .map(|&(t, spine)| (spine.end(), t, rules.at_end));
        let grips = spines
            .iter()
            .filter(|(target, _)| *target == Target::Ruler)
            .map(|(target, spine)| (self.grip(spine), *target, rules.at_end));
        let handles = ends
            .chain(grips)
            .chain(spines.iter().map(|&(target, spine)| (spine.pos, target, rules.at_start)));
        let (handle, target, state) =
            handles.min_by(|a, b| a.0.distance(at).total_cmp(&b.0.distance(at)))?;
        (handle.distance(at) <= REACH.max(self.pixels(LEAST_REACH))).then_some((target, state))
    }

    pub(super) fn body_nearest(&self, at: Point, mode: Mode) -> Option<Target> {
        let gaps = self
            .targets(mode)
            .into_iter()
            .rev()
            .filter_map(|t| Some((t, self.body(t)?.distance_to(at))));
        gaps.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(target, _)| target)
    }

    fn follow(&mut self, gesture: &mut Gesture, at: Point, rules: Rules) {
        let Gesture { before, target, .. } = *gesture;
        let shift = at - gesture.down;
        gesture.has_moved |= shift.length() > self.pixels(JITTER);
        if gesture.state == rules.at_end && gesture.has_moved {
            let can_stretch =
                target == Target::Ruler || self.body(target).is_some_and(|body| body.scalable);
            let is_along = shift.dot(before.way()).abs() > shift.cross(before.way()).abs();
            gesture.state = if is_along && can_stretch { rules.along } else { rules.across };
        }
        // The end of a spine is drawn to a point under the finger, or else to one under itself.
        let catch = |end: Point| {
            [at, end].into_iter().find_map(|p| {
                self.snap_to_point(p, Some(target))
                    .filter(|p| p.distance(before.pos) > self.pixels(1.0))
            })
        };
        let spine = match gesture.state {
            State::TranslateTool | State::TranslateObj
                if shift != Point::ZERO || gesture.has_moved =>
            {
                let pos = before.pos + shift;
                let onto_curve = || self.snap_to_curve(pos).filter(|_| self.body(target).is_none());
                // A terminal rounds both the pick-up and the drop to a cell, so a finger on the
                // handle counts too.
                let holds_handle = gesture.down.distance(before.pos) <= self.pixels(2.0 * JITTER);
                let under_finger = || self.snap_to_point(at, Some(target)).filter(|_| holds_handle);
                gesture.snapped =
                    self.snap_to_point(pos, Some(target)).or_else(under_finger).or_else(onto_curve);
                before.moved_to(gesture.snapped.unwrap_or(pos))
            }
            State::ScaleTool | State::ScaleObj => {
                let shortest = before.length.min(self.pixels(JITTER));
                let grip = if target == Target::Ruler { self.grip(&before) } else { before.end() };
                let holds_grip = gesture.down.distance(grip) < gesture.down.distance(before.end());
                let held = if holds_grip { before.pos.distance(grip) } else { before.length };
                let free = before.stretched_to((held + shift.dot(before.way())).max(shortest));
                gesture.snapped = catch(free.end());
                gesture.snapped.map_or(free, |end| before.reaching(end))
            }
            State::RotateTool | State::RotateObj => {
                gesture.turn_to(at);
                let free = before.turned_to(before.angle + gesture.turned);
                gesture.snapped = catch(free.end());
                gesture.snapped.map_or(free, |aim| before.facing(aim))
            }
            State::DrawLine if gesture.has_moved => {
                let along = (at - before.pos).dot(before.way()).clamp(0.0, before.length);
                let end = before.pos + before.way() * along;
                gesture.snapped = self.snap_along_ruler(end);
                gesture.stroke = self.line_to(gesture.snapped.unwrap_or(end));
                before
            }
            State::DrawArc => {
                gesture.turn_to(at);
                gesture.stroke = self
                    .arc_between(before.angle + gesture.swept[0], before.angle + gesture.swept[1]);
                before
            }
            // The finger has not yet moved, or its gesture moves nothing.
            State::TranslateTool
            | State::TranslateObj
            | State::DrawLine
            | State::TouchEndTool
            | State::TouchEndObj
            | State::PencilEnd
            | State::FlipObj
            | State::NoTouches => before,
        };
        self.set_spine(target, spine);
    }
}
