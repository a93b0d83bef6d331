//! Taps, and each tool's work in one step.

use super::history::Change;
use super::{Body, Drawn, Mode, Spine, Target, Tool, Workspace};
use crate::algo::geometry::{Shape, wrapped};
use crate::bail;
use crate::support::{Error, Point, Result};

/// The spine of a sheet whose first tracing suggests none, in pixels.
const SHEET_SPINE: f64 = 80.0;
/// In degrees. A point this little below the baseline is on it, and reads 0 and not 360.
const ON_BASELINE: f64 = 1e-9;

impl Workspace {
    pub fn tap(&mut self, at: Point) {
        self.end_gesture();
        match self.mode {
            Mode::Draw => {
                let [start, end] = [self.ruler.pos, self.ruler.end()];
                let nearer = if at.distance(start) < at.distance(end) { start } else { end };
                self.mark(self.snap_to_point(at, None).unwrap_or(nearer));
            }
            Mode::Compass => self.repeat_opening(at),
            Mode::Erase => self.erase(at),
            Mode::Protractor => self.sighted = Some(self.snapped(at)),
            Mode::Paper => {
                let drawn = self.drawn_shapes().cloned();
                let shapes: Vec<Shape> =
                    self.givens().map(|given| given.shape).chain(drawn).collect();
                let inside = || shapes.iter().rposition(|shape| shape.contains(&Shape::Point(at)));
                if let Some(i) = self.tapped(shapes.iter(), at).or_else(inside) {
                    self.trace(&shapes[i..=i]);
                }
            }
            Mode::Ruler | Mode::Object | Mode::Straightedge => {}
        }
    }

    pub fn mark(&mut self, at: Point) {
        self.end_gesture();
        self.add_point(at, Tool::Pencil);
    }

    /// Changes a spine, unless that leaves its shape out of range.
    pub fn place(&mut self, target: Target, change: impl FnOnce(Spine) -> Spine) -> Result<()> {
        self.end_gesture();
        let spine = self.spine(target).map(change).ok_or_else(blank_paper)?;
        spine.check()?;
        self.commit(Change::Place { target, spine });
        Ok(())
    }

    /// Draws along the whole ruler, after laying it as given.
    pub fn rule(&mut self, ruler: Spine) {
        self.as_one_step(|workspace| {
            workspace.commit(Change::Place { target: Target::Ruler, spine: ruler });
            let exact_end =
                ruler.aim.filter(|aim| aim.distance(ruler.end()) <= workspace.slack(*aim));
            workspace.add(workspace.line_to(exact_end.unwrap_or(ruler.end())));
        });
    }

    pub fn swing(&mut self, from: f64, to: f64) -> Result<()> {
        Shape::arc(self.ruler.pos, self.ruler.length, from, to).check()?;
        self.end_gesture();
        self.add(self.arc_between(from, to));
        Ok(())
    }

    /// What two fingers do: mirrors the paper in its own mode, and otherwise the nearest shape that
    /// can move.
    pub fn flip(&mut self, near: Point) -> Result<()> {
        let target = if self.mode == Mode::Paper {
            Some(Target::Paper)
        } else {
            self.body_nearest(near, Mode::Object)
        };
        let Some(target) = target else {
            bail!(
                "there is no shape to flip";
                "only a shape with `manipulable = true` can be flipped"
            );
        };
        self.place(target, Spine::flipped)
    }

    /// Degrees anticlockwise from the protractor's baseline, from 0 up to 360. Its own centre has
    /// no angle.
    pub fn angle_to(&self, p: Point) -> Option<f64> {
        let way = self.protractor.way();
        let arm = p - self.protractor.pos;
        let signed = Point::new(way.dot(arm), way.cross(arm)).degrees();
        let degrees = if signed < -ON_BASELINE { signed + 360.0 } else { signed.abs() };
        (arm.length() > self.slack(p)).then_some(degrees)
    }

    /// The point last tapped with the protractor, and its angle: up to 180, and negative below the
    /// baseline.
    pub fn reading(&self) -> Option<(Point, f64)> {
        let sighted = self.sighted?;
        Some((sighted, wrapped(self.angle_to(sighted)?)))
    }

    /// Marks a point on the protractor's rim.
    pub fn mark_angle(&mut self, degrees: f64) {
        self.end_gesture();
        let Spine { pos, angle, length, .. } = self.protractor;
        self.add_point(pos + Point::heading(angle + degrees) * length, Tool::Protractor);
    }

    /// Copies shapes onto the paper. A blank sheet takes its spine from the first of them.
    pub fn trace(&mut self, shapes: &[Shape]) {
        self.end_gesture();
        let Some(first) = shapes.first() else { return };
        let spine = match (first.circle(), &first.vertices()[..]) {
            (Some((centre, radius)), _) => Spine::new(centre, 0.0, radius),
            (_, &[a, b, ..]) => Spine::between(a, b),
            _ => Spine::new(first.centre(), 0.0, self.pixels(SHEET_SPINE)),
        };
        let mut sheet = self.paper.clone().unwrap_or_else(|| Body::sheet(spine));
        for shape in shapes {
            sheet.take_on(shape);
        }
        self.commit(Change::Paper { sheet: Some(sheet) });
    }

    pub fn clear_paper(&mut self) {
        self.end_gesture();
        self.commit(Change::Paper { sheet: None });
    }

    /// Copies what is on the paper into the drawing, where it now lies.
    pub fn stamp(&mut self) -> Result<()> {
        let sheet = self.paper.clone().ok_or_else(blank_paper)?;
        sheet.check()?;
        self.as_one_step(|workspace| {
            for part in sheet.shapes() {
                if let Shape::Point(p) = part.shape {
                    workspace.add_point(p, Tool::Paper);
                } else {
                    workspace.add([Drawn { shape: part.shape, label: None, tool: Tool::Paper }]);
                }
            }
        });
        Ok(())
    }

    /// Leaves the crease that lays one point on another.
    pub fn fold(&mut self, from: Point, onto: Point) -> Result<()> {
        if from.distance(onto) <= self.slack(from) {
            bail!("a point cannot be folded onto itself"; "pick two different points");
        }
        let middle = from.towards(onto, 0.5);
        let shape = Shape::Line(middle, middle + (onto - middle).left()).checked()?;
        self.end_gesture();
        self.add([Drawn { shape, label: None, tool: Tool::Paper }]);
        Ok(())
    }
}

fn blank_paper() -> Error {
    Error::new("the patty paper is blank").hint("trace something onto it first")
}
