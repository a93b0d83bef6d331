//! The compass and the straightedge, which draw a whole circle or line in one drag.

use serde::{Deserialize, Serialize};

use super::gesture::JITTER;
use super::{Drawn, Finger, Mode, Tool, Workspace, check_point};
use crate::algo::geometry::Shape;
use crate::support::{Point, Result};

/// How near to an earlier opening the compass must come to take it again, in pixels.
const SAME_OPENING: f64 = 8.0;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drag {
    finger: i64,
    down: Point,
    /// The centre or the first point, and where the pencil is.
    pub from: Point,
    pub to: Point,
    /// The points that it has snapped to.
    pub snapped: Vec<Point>,
    pub stroke: Option<Drawn>,
}

impl Drag {
    pub(super) fn check(&self) -> Result<()> {
        for &p in [self.down, self.from, self.to].iter().chain(&self.snapped) {
            check_point(p)?;
        }
        self.stroke.as_ref().map_or(Ok(()), Drawn::check)
    }
}

impl Workspace {
    /// The radius of the last arc, which the compass keeps.
    pub fn opening(&self) -> Option<f64> {
        Some(self.last_circle()?.1)
    }

    fn last_circle(&self) -> Option<(Point, f64)> {
        self.drawn().rfind(|drawn| drawn.tool == Tool::Compass)?.shape.circle()
    }

    /// What a tap with the compass does.
    pub(super) fn repeat_opening(&mut self, near: Point) {
        let Some((first, radius)) = self.last_circle() else { return };
        self.add(whole_circle(self.snap_second_centre(near, first), radius));
    }

    pub(super) fn touch_to_draw(&mut self, fingers: &[Finger]) {
        match (fingers, self.drag.take()) {
            ([], drag) => self.add(drag.and_then(|drag| drag.stroke)),
            ([finger], Some(drag)) if finger.id == drag.finger => {
                self.drag = Some(self.dragged(drag, finger.at));
            }
            ([finger], None) if !self.spent.contains(&finger.id) => {
                let from = self.snapped(finger.at);
                let drag = Drag {
                    finger: finger.id,
                    down: finger.at,
                    from,
                    to: from,
                    snapped: Vec::new(),
                    stroke: None,
                };
                self.drag = Some(self.dragged(drag, finger.at));
            }
            // A second finger calls the stroke off.
            _ => {}
        }
        self.spent = fingers.iter().map(|finger| finger.id).collect();
    }

    fn dragged(&self, drag: Drag, at: Point) -> Drag {
        let from = drag.from;
        let mut snapped = Vec::new();
        if from != drag.down || self.snap_to_point(from, None) == Some(from) {
            snapped.push(from);
        }
        let caught = self.snap_to_point(at, None);
        // Going back to the start draws nothing.
        let is_at_start = at.distance(drag.down) <= self.pixels(JITTER)
            || caught.unwrap_or(at).distance(from) <= self.pixels(JITTER);
        if is_at_start {
            return Drag { to: from, snapped, stroke: None, ..drag };
        }
        let (to, stroke) = if self.mode == Mode::Compass {
            snapped.extend(caught);
            let radius = match caught {
                Some(point) => from.distance(point),
                None => self.opening_near(from.distance(at)),
            };
            (caught.unwrap_or(from + (at - from).unit() * radius), whole_circle(from, radius))
        } else {
            let through = caught.or_else(|| self.snap_on_the_way(from, at));
            snapped.extend(through);
            let to = match (caught, through) {
                (None, Some(passed)) => Shape::Line(from, passed).nearest(at),
                _ => self.snapped(at),
            };
            // A line is known by the points that it was drawn through.
            let is_endless = self.pencil != super::Pencil::Segment;
            (to, self.line_between(from, through.filter(|_| is_endless).unwrap_or(to)))
        };
        Drag { to, snapped, stroke, ..drag }
    }

    fn opening_near(&self, radius: f64) -> f64 {
        let arcs = self.drawn().filter(|drawn| drawn.tool == Tool::Compass);
        let gap = |used: &f64| (used - radius).abs();
        arcs.filter_map(|arc| Some(arc.shape.circle()?.1))
            .filter(|used| self.snaps && gap(used) <= self.pixels(SAME_OPENING))
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
            .unwrap_or(radius)
    }
}

fn whole_circle(centre: Point, radius: f64) -> Option<Drawn> {
    let shape = Shape::arc(centre, radius, 0.0, 360.0).checked().ok()?;
    Some(Drawn { shape, label: None, tool: Tool::Compass })
}
