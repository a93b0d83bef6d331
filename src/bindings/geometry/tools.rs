use std::rc::Rc;

use super::workspace::{Spot, spine_value};
use crate::algo::geometry::Shape;
use crate::algo::geometry::workspace::{Pencil, Spine, Target, Workspace};
use crate::support::choice::Choice;
use crate::support::{Error, Result};
use crate::values::prelude::*;
use crate::values::shapes::{labelled_shapes, shape_value};

pub const TOPIC: Topic = Topic { title: "The workspace's tools", functions: FUNCTIONS, kinds: &[] };

fn between(start: Spot, end: Spot) -> Result<Spine> {
    Shape::Segment(start.0, end.0).check()?;
    Ok(Spine::between(start.0, end.0))
}

/// Moves a spine, and turns it to an angle or to face a point.
fn carry(
    mut workspace: Mut<Workspace>,
    target: Target,
    to: Spot,
    facing: Option<&Dynamic>,
) -> Res<()> {
    let moved = |spine: Spine| spine.moved_to(to.0);
    Ok(match facing {
        None => workspace.place(target, moved),
        Some(angle) if angle.is_int() || angle.is_float() => {
            let angle = f64::from_value(angle)?;
            workspace.place(target, |spine| moved(spine).turned_to(angle))
        }
        Some(point) => {
            let aim = Spot::from_value(point)
                .map_err(|_| expected("an angle or a point to face", point))?
                .0;
            Shape::Ray(to.0, aim).check()?;
            workspace.place(target, |spine| moved(spine).facing(aim))
        }
    }?)
}

natives!(
    /// Lays the ruler from one point to another, which also opens the compass that wide.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.place_ruler([1, 1], [1, 5]);
    /// assert_eq([w.ruler.angle, w.ruler.length], [90, 4]);
    /// ```
    fn place_ruler(mut workspace: Mut<Workspace>, start: Spot, end: Spot) -> Res<()> {
        let ruler = between(start, end)?;
        Ok(workspace.place(Target::Ruler, |_| ruler)?)
    }

    /// Carries the ruler's start to a point and keeps its length. It can also turn to an angle, or
    /// to face a point.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.move_ruler([2, 0], 90);
    /// assert_eq(w.ruler.end, [2, 15]);
    /// ```
    fn move_ruler(workspace: Mut<Workspace>, to: Spot, facing: Option<&Dynamic>) -> Res<()> {
        carry(workspace, Target::Ruler, to, facing)
    }

    /// Draws along the whole ruler.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.rule();
    /// assert_eq(w.lines, [segment([0, 0], [15, 0])]);
    /// ```
    fn rule(mut workspace: Mut<Workspace>) -> Res<()> {
        let ruler = *workspace.ruler();
        workspace.rule(ruler);
        Ok(())
    }

    /// Lays the ruler from one point to another, and draws along it.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.rule([0, 0], [3, 4]);
    /// assert_eq(w.lines[0].length, 5);
    /// ```
    #[script = "rule"]
    fn rule_between(mut workspace: Mut<Workspace>, start: Spot, end: Spot) -> Res<()> {
        workspace.rule(between(start, end)?);
        Ok(())
    }

    /// Draws the arc between two angles, about the ruler's start and with its length as radius.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.swing(30, -30);
    /// assert_eq(w.arcs, [arc([0, 0], 15, -30, 30)]);
    /// ```
    fn swing(mut workspace: Mut<Workspace>, from: f64, to: f64) -> Res<()> {
        Ok(workspace.swing(from, to)?)
    }

    /// Swings the compass all the way round.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.swing();
    /// assert_eq(w.arcs[0].sweep, 360);
    /// ```
    #[script = "swing"]
    fn swing_round(workspace: Mut<Workspace>) -> Res<()> {
        swing(workspace, 0.0, 360.0)
    }

    /// Chooses what a stroke along the ruler draws: a "segment", a "ray" or a "line".
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.set_pencil("ray");
    /// w.rule();
    /// assert_eq(w.lines[0].kind, "ray");
    /// ```
    fn set_pencil(mut workspace: Mut<Workspace>, pencil: Pencil) -> Res<()> {
        workspace.pencil = pencil;
        Ok(())
    }

    /// Turns snapping off or on. With it, a finger within 9 pixels of a point or a crossing lands
    /// exactly there.
    ///
    /// ```rhai
    /// let w = workspace(#{A: [3, 5]});
    /// w.set_snap(false);
    /// w.drag([0, 0], [3.25, 5]);
    /// assert_eq(w.ruler.pos, [3.25, 5]);
    /// ```
    fn set_snap(mut workspace: Mut<Workspace>, on: bool) -> Res<()> {
        workspace.snaps = on;
        Ok(())
    }

    /// Where a finger at this point lands: on a point or a crossing, on a curve, or else just
    /// there.
    ///
    /// ```rhai
    /// let w = workspace([circle([0, 0], 5), line([0, 3], [1, 3])]);
    /// assert_near(w.snapped([4.2, 3.1]), [4, 3]);
    /// ```
    fn snapped(workspace: Rc<Workspace>, point: Spot) -> Res<Point> {
        Ok(workspace.snapped(point.0))
    }

    /// Marks a point with the next free letter.
    ///
    /// ```rhai
    /// let w = workspace(#{A: [0, 0]});
    /// w.mark([2, 3]);
    /// assert_eq(w.labels.B, [2, 3]);
    /// ```
    fn mark(mut workspace: Mut<Workspace>, point: Spot) -> Res<()> {
        workspace.mark(point.0);
        Ok(())
    }

    /// Gives a drawn point another name.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.mark([2, 3]);
    /// w.rename("A", "M");
    /// assert_eq(w.labels.keys(), ["M"]);
    /// ```
    fn rename(mut workspace: Mut<Workspace>, name: Text, new_name: Text) -> Res<()> {
        Ok(workspace.rename(&name, &new_name)?)
    }

    /// Writes text on the sheet, centred on a point.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.add_text([0, 12], "Bisect the angle");
    /// assert_eq(w.texts[0].pos, [0, 12]);
    /// ```
    fn add_text(mut workspace: Mut<Workspace>, point: Spot, text: String) -> Res<()> {
        workspace.add_text(point.0, text);
        Ok(())
    }

    /// Removes the drawn thing nearest to a point, if one is within 20 pixels.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.rule();
    /// w.erase([7, 0.5]);
    /// assert_eq(w.lines, []);
    /// ```
    fn erase(mut workspace: Mut<Workspace>, point: Spot) -> Res<()> {
        workspace.erase(point.0);
        Ok(())
    }

    /// Erases the whole drawing. `undo` brings it back.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.rule();
    /// w.clear();
    /// assert_eq(w.drawing, []);
    /// ```
    fn clear(mut workspace: Mut<Workspace>) -> Res<()> {
        workspace.clear();
        Ok(())
    }

    /// What two fingers do: mirrors the nearest manipulable shape in its spine, or in paper mode
    /// the paper.
    ///
    /// ```rhai
    /// let text = "Triangle { pos = (0, 0), b = 4, s = 3, theta = 90, manipulable = true }";
    /// let w = workspace(problem(text));
    /// w.flip([1, 1]);
    /// assert_eq(w.shapes[0].vertices[2], [4, -3]);
    /// ```
    fn flip(mut workspace: Mut<Workspace>, near: Spot) -> Res<()> {
        Ok(workspace.flip(near.0)?)
    }

    /// Carries the protractor's centre to a point. Its baseline can also turn to an angle, or to
    /// face a point.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.move_protractor([1, 1], [2, 2]);
    /// assert_near(w.protractor.angle, 45);
    /// ```
    fn move_protractor(workspace: Mut<Workspace>, to: Spot, facing: Option<&Dynamic>) -> Res<()> {
        carry(workspace, Target::Protractor, to, facing)
    }

    /// The angle from the protractor's baseline to a point: anticlockwise, from 0 up to 360.
    ///
    /// ```rhai
    /// assert_near(workspace().read_angle([1, 1]), 45);
    /// ```
    fn read_angle(workspace: Rc<Workspace>, point: Spot) -> Res<f64> {
        let at_centre = || {
            Error::new("this point is the protractor's own centre")
                .hint("read a point away from it")
        };
        Ok(workspace.angle_to(point.0).ok_or_else(at_centre)?)
    }

    /// Marks a point on the protractor's rim, at an angle from its baseline.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.mark_angle(40);
    /// assert_near(w.read_angle(w.points[0]), 40);
    /// ```
    fn mark_angle(mut workspace: Mut<Workspace>, degrees: f64) -> Res<()> {
        workspace.mark_angle(degrees);
        Ok(())
    }

    /// Copies a shape, or an array of them, onto the patty paper. The first one gives the sheet its
    /// spine.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.trace(segment([1, 1], [4, 1]));
    /// assert_eq(w.paper.pos, [1, 1]);
    /// ```
    fn trace(mut workspace: Mut<Workspace>, shapes: &Dynamic) -> Res<()> {
        let shapes: Vec<Shape> =
            labelled_shapes(shapes)?.into_iter().map(|item| item.shape).collect();
        workspace.trace(&shapes);
        Ok(())
    }

    /// Carries the paper's spine to a point. It can also turn to an angle, or to face a point.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.trace(segment([1, 1], [4, 1]));
    /// w.move_paper([0, 0], 90);
    /// assert_near(w.paper.shapes[0].vertices, [[0, 0], [0, 3]]);
    /// ```
    fn move_paper(workspace: Mut<Workspace>, to: Spot, facing: Option<&Dynamic>) -> Res<()> {
        carry(workspace, Target::Paper, to, facing)
    }

    /// Turns the paper over, about its spine.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.trace(polygon([[0, 0], [4, 0], [0, 3]]));
    /// w.flip_paper();
    /// assert_eq(w.paper.shapes[0].vertices[2], [0, -3]);
    /// ```
    fn flip_paper(mut workspace: Mut<Workspace>) -> Res<()> {
        Ok(workspace.place(Target::Paper, Spine::flipped)?)
    }

    /// Copies what is on the paper into the drawing, where it now lies.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.trace(circle([0, 0], 2));
    /// w.move_paper([5, 5]);
    /// w.stamp();
    /// assert_eq(w.drawing, [circle([5, 5], 2)]);
    /// ```
    fn stamp(mut workspace: Mut<Workspace>) -> Res<()> {
        Ok(workspace.stamp()?)
    }

    /// Takes a blank sheet of patty paper.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.trace([1, 2]);
    /// w.clear_paper();
    /// assert_eq(w.paper, ());
    /// ```
    fn clear_paper(mut workspace: Mut<Workspace>) -> Res<()> {
        workspace.clear_paper();
        Ok(())
    }

    /// Folds one point onto another. The crease, their perpendicular bisector, joins `.lines`.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.fold([0, 0], [4, 0]);
    /// assert(w.lines[0].contains([2, 99]));
    /// ```
    fn fold(mut workspace: Mut<Workspace>, point: Spot, onto: Spot) -> Res<()> {
        Ok(workspace.fold(point.0, onto.0)?)
    }

    /// What a stroke along the ruler draws.
    #[script = ".pencil"]
    fn pencil(workspace: Rc<Workspace>) -> Res<&'static str> {
        Ok(workspace.pencil.name())
    }

    /// The radius of the last arc, which a tap in compass mode uses again, or ().
    #[script = ".opening"]
    fn opening(workspace: Rc<Workspace>) -> Res<Option<f64>> {
        Ok(workspace.opening())
    }

    /// Whether snapping is on.
    #[script = ".snap"]
    fn snap(workspace: Rc<Workspace>) -> Res<bool> {
        Ok(workspace.snaps)
    }

    /// The protractor, as `#{pos, angle, length, end}`.
    #[script = ".protractor"]
    fn protractor(workspace: Rc<Workspace>) -> Res<Map> {
        Ok(spine_value(workspace.protractor()))
    }

    /// The angle of the point last tapped in protractor mode, up to 180 on either side, or ().
    #[script = ".reading"]
    fn reading(workspace: Rc<Workspace>) -> Res<Option<f64>> {
        Ok(workspace.reading().map(|(_, degrees)| degrees.abs()))
    }

    /// The patty paper, as `#{pos, angle, length, end, shapes}`, or () while it is blank.
    #[script = ".paper"]
    fn paper(workspace: Rc<Workspace>) -> Res<Option<Map>> {
        Ok(workspace.paper().map(|sheet| {
            let shapes: Array = sheet.shapes().map(|part| shape_value(part.shape)).collect();
            spine_value(&sheet.spine).into_iter().chain(record! { "shapes": shapes }).collect()
        }))
    }
);
