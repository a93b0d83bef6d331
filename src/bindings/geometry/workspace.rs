use std::path::PathBuf;
use std::rc::Rc;

use super::problem::note_value;
use crate::algo::geometry::Shape;
use crate::algo::geometry::problem::{Note, Problem};
use crate::algo::geometry::workspace::{Finger, Mode, Spine, Tool, Workspace};
use crate::figure::Figure;
use crate::formats;
use crate::pictures::geometry as picture;
use crate::support::choice::Choice;
use crate::support::text::counted;
use crate::support::{Error, Rect, Result};
use crate::values::prelude::*;
use crate::values::shapes::read_view;
use crate::values::shapes::{labelled_shapes, shape_value};

pub const TOPIC: Topic =
    Topic { title: "The workspace", functions: FUNCTIONS, kinds: &[Kind::of::<Workspace>()] };

const MOST_FINGERS: usize = 32;

impl Object for Workspace {
    const NAME: &str = "workspace";

    fn summary(&self) -> String {
        let (shapes, drawn) =
            (counted(self.bodies().len(), "shape"), counted(self.drawn().len(), "thing"));
        format!(
            "<workspace with {shapes}, {drawn} drawn, {} mode, {}>",
            self.mode().name(),
            self.state().name()
        )
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

impl Drawable for Workspace {
    fn figure(&self, options: &Options) -> Res<Figure> {
        Ok(picture::workspace_figure(self, read_view(options), options.or("tools", true)?))
    }
}

/// A point within a workspace's range.
pub struct Spot(pub Point);

impl Spot {
    fn new(p: Point) -> Result<Self> {
        if p.x.abs().max(p.y.abs()) > 1e12 {
            bail!(
                "this point is too far out for a workspace";
                "keep coordinates between -1e12 and 1e12"
            );
        }
        Ok(Self(p))
    }
}

impl FromValue for Spot {
    fn from_value(value: &Dynamic) -> Result<Self> {
        Self::new(Point::from_value(value)?)
    }
}

impl FromValue for Finger {
    fn from_value(value: &Dynamic) -> Result<Self> {
        let cure = "a finger looks like #{id: 1, x: 0, y: 0}";
        let map = value.as_map_ref().map_err(|_| expected("a finger", value).hint(cure))?;
        let field = |key: &str| {
            map.get(key).ok_or_else(|| Error::new(format!("this finger has no `{key}`")).hint(cure))
        };
        let at =
            Spot::new(Point::new(f64::from_value(field("x")?)?, f64::from_value(field("y")?)?))?.0;
        Ok(Self { id: i64::from_value(field("id")?)?, at })
    }
}

pub fn spine_value(spine: &Spine) -> Map {
    record! { "pos": spine.pos, "angle": spine.angle, "length": spine.length, "end": spine.end() }
}

fn set_shapes(workspace: &mut Workspace, problem: &Dynamic) -> Result<()> {
    match Rc::<Problem>::from_value(problem) {
        Ok(problem) => workspace.set_problem(&problem),
        Err(_) if problem.is_string() => {
            bail!("expected a problem, got a string"; "use problem(text) or read_problem(path)")
        }
        Err(_) => workspace.set_givens(labelled_shapes(problem)?),
    }
    Ok(())
}

fn drawn_where(workspace: &Workspace, wanted: fn(&Shape) -> bool) -> Res<Array> {
    Ok(workspace.drawn_shapes().filter(|shape| wanted(shape)).cloned().map(shape_value).collect())
}

natives!(
    /// A sheet with a ruler, a pencil, a protractor and patty paper: blank, with a problem, or with
    /// fixed shapes as `sketch` takes them.
    ///
    /// It draws as a hand sees it; the option `tools: false` leaves only the problem and the
    /// drawing.
    ///
    /// ```rhai
    /// let w = workspace(#{A: [-3, 0], B: [3, 1]});
    /// assert_eq([w.mode, w.gesture, w.ruler.length], ["ruler", "NoTouches", 15]);
    /// ```
    fn workspace(problem: Option<&Dynamic>) -> Res<Workspace> {
        let mut workspace = Workspace::default();
        problem.map_or(Ok(()), |problem| set_shapes(&mut workspace, problem))?;
        Ok(workspace)
    }

    /// Replaces the problem, and keeps the drawing and the tools.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.rule();
    /// w.set_problem(problem("Circle { pos = (0, 0), r = 2 }"));
    /// assert_eq([w.shapes.len(), w.lines.len()], [1, 1]);
    /// ```
    fn set_problem(mut workspace: Mut<Workspace>, problem: &Dynamic) -> Res<()> {
        Ok(set_shapes(&mut workspace, problem)?)
    }

    /// Chooses what fingers do: "compass", "straightedge", "ruler", "object", "draw", "erase",
    /// "protractor" or "paper".
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.set_mode("draw");
    /// w.touch([#{id: 1, x: 15, y: 0}]);
    /// assert_eq(w.gesture, "PencilEnd");
    /// ```
    fn set_mode(mut workspace: Mut<Workspace>, mode: Mode) -> Res<()> {
        workspace.set_mode(mode);
        Ok(())
    }

    /// Gives the fingers that are down now, each `#{id, x, y}`. An empty array lifts them all.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.touch([#{id: 1, x: 15, y: 0}]);
    /// w.touch([#{id: 1, x: 10, y: 0}]);
    /// assert_eq([w.gesture, w.ruler.length], ["ScaleTool", 10]);
    /// ```
    fn touch(mut workspace: Mut<Workspace>, fingers: Vec<Finger>) -> Res<()> {
        if fingers.len() > MOST_FINGERS {
            bail!("there are {} fingers down", fingers.len(); "at most {MOST_FINGERS} can be");
        }
        if (1..fingers.len())
            .any(|i| fingers[..i].iter().any(|earlier| earlier.id == fingers[i].id))
        {
            bail!("two fingers have the same id"; "give each finger its own");
        }
        workspace.touch(&fingers);
        Ok(())
    }

    /// Taps. The compass draws a circle there with its last opening. Draw mode marks a crossing, or
    /// else the nearer end of the ruler, and erase mode removes what is close. The protractor reads
    /// the point's angle, and the paper traces what is there.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.set_mode("draw");
    /// w.tap([13, 1]);
    /// assert_eq(w.points, [[15, 0]]);
    /// ```
    fn tap(mut workspace: Mut<Workspace>, point: Spot) -> Res<()> {
        workspace.tap(point.0);
        Ok(())
    }

    /// One finger comes down, moves and lifts.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.drag([1, 1], [4, 6]);
    /// assert_eq(w.ruler.pos, [3, 5]);
    /// ```
    fn drag(mut workspace: Mut<Workspace>, from: Spot, to: Spot) -> Res<()> {
        let finger = |at| [Finger { id: 0, at }];
        for fingers in [&[][..], &finger(from.0), &finger(to.0), &[]] {
            workspace.touch(fingers);
        }
        Ok(())
    }

    /// Takes back the last gesture, tap or verb, if there is one.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.drag([0, 0], [3, 5]);
    /// w.undo();
    /// assert_eq(w.ruler.pos, [0, 0]);
    /// ```
    fn undo(mut workspace: Mut<Workspace>) -> Res<()> {
        workspace.undo();
        Ok(())
    }

    /// Does again what `undo` took back.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.swing(0, 90);
    /// w.undo();
    /// w.redo();
    /// assert_eq(w.arcs.len(), 1);
    /// ```
    fn redo(mut workspace: Mut<Workspace>) -> Res<()> {
        workspace.redo();
        Ok(())
    }

    /// Says what a screen shows: two opposite corners, and its pixels to a unit. Snapping is
    /// measured in pixels.
    ///
    /// ```rhai
    /// let w = workspace(#{A: [1, 1]});
    /// w.set_view([-2, -2], [2, 2], 200);
    /// assert_eq(w.snapped([1.2, 1]), [1.2, 1]);
    /// ```
    fn set_view(mut workspace: Mut<Workspace>, corner: Spot, opposite: Spot, zoom: f64) -> Res<()> {
        Ok(workspace.set_view(Rect::new(corner.0, opposite.0), zoom)?)
    }

    /// Saves all of a workspace as YAML, with its undo history and any gesture under way.
    ///
    /// ```rhai
    /// write_workspace("blank.yaml", workspace());
    /// assert_eq(read_yaml("blank.yaml").version, 2);
    /// ```
    fn write_workspace(path: PathBuf, workspace: Rc<Workspace>) -> Res<()> {
        Ok(formats::workspace::write(&*host::files(), &path, &workspace)?)
    }

    /// Loads a saved workspace, which carries on where it stopped.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.touch([#{id: 1, x: 0, y: 0}]);
    /// write_workspace("held.yaml", w);
    /// assert_eq(read_workspace("held.yaml").gesture, "TranslateTool");
    /// ```
    fn read_workspace(path: PathBuf) -> Res<Workspace> {
        Ok(formats::workspace::read(&*host::files(), &path)?)
    }

    /// The workspace in the text of a saved one, as `.yaml` gives it.
    ///
    /// ```rhai
    /// let w = workspace();
    /// w.rule();
    /// assert_eq(parse_workspace(w.yaml), w);
    /// ```
    fn parse_workspace(text: Text) -> Res<Workspace> {
        Ok(formats::workspace::parse(&text)?)
    }

    /// The state diagram of the thirteen gestures. Given a workspace, its state stands out.
    ///
    /// ```rhai
    /// assert(gesture_diagram().texts.some(|t| t.text == "DrawArc"));
    /// ```
    fn gesture_diagram(workspace: Option<Rc<Workspace>>) -> Res<Figure> {
        Ok(picture::gesture_diagram(workspace.map(|workspace| workspace.state())))
    }

    /// The name of the mode.
    #[script = ".mode"]
    fn mode(workspace: Rc<Workspace>) -> Res<&'static str> {
        Ok(workspace.mode().name())
    }

    /// The gesture machine's state: "NoTouches" at rest.
    #[script = ".gesture"]
    fn gesture(workspace: Rc<Workspace>) -> Res<&'static str> {
        Ok(workspace.state().name())
    }

    /// The ruler, as `#{pos, angle, length, end}`.
    #[script = ".ruler"]
    fn ruler(workspace: Rc<Workspace>) -> Res<Map> {
        Ok(spine_value(workspace.ruler()))
    }

    /// The problem's shapes, where they now lie.
    #[script = ".shapes"]
    fn shapes(workspace: Rc<Workspace>) -> Res<Array> {
        Ok(workspace.givens().map(|given| shape_value(given.shape)).collect())
    }

    /// The spine of each of the problem's shapes, like `.ruler`, or () if the shape is fixed.
    #[script = ".spines"]
    fn spines(workspace: Rc<Workspace>) -> Res<Vec<Option<Map>>> {
        Ok(workspace
            .bodies()
            .iter()
            .map(|body| body.manipulable.then(|| spine_value(&body.spine)))
            .collect())
    }

    /// Every shape and point that has been drawn, in order.
    #[script = ".drawing"]
    fn drawing(workspace: Rc<Workspace>) -> Res<Array> {
        drawn_where(&workspace, |_| true)
    }

    /// The drawn segments, rays and lines.
    #[script = ".lines"]
    fn lines(workspace: Rc<Workspace>) -> Res<Array> {
        drawn_where(&workspace, |shape| shape.straight().is_some())
    }

    /// The drawn arcs.
    #[script = ".arcs"]
    fn arcs(workspace: Rc<Workspace>) -> Res<Array> {
        drawn_where(&workspace, |shape| shape.circle().is_some())
    }

    /// The drawn points.
    #[script = ".points"]
    fn points(workspace: Rc<Workspace>) -> Res<Array> {
        drawn_where(&workspace, Shape::is_point)
    }

    /// A map from each name to its point, both given and drawn.
    #[script = ".labels"]
    fn labels(workspace: Rc<Workspace>) -> Res<Map> {
        Ok(workspace
            .named_points()
            .into_iter()
            .map(|(name, p)| (name.into(), p.into_value()))
            .collect())
    }

    /// The problem's texts and then the written ones, each `#{pos, text}`.
    #[script = ".texts"]
    fn texts(workspace: Rc<Workspace>) -> Res<Vec<Map>> {
        let written = workspace.drawn().filter(|drawn| drawn.tool == Tool::Text);
        let written = written.map(|drawn| Note {
            pos: drawn.shape.centre(),
            text: drawn.label.clone().unwrap_or_default(),
        });
        Ok(workspace.notes().iter().cloned().chain(written).map(|note| note_value(&note)).collect())
    }

    /// Two opposite corners of what is shown: 40 by 30 units around the origin, or more if the
    /// problem needs it.
    #[script = ".view"]
    fn view(workspace: Rc<Workspace>) -> Res<Vec<Point>> {
        Ok(vec![workspace.view().min, workspace.view().max])
    }

    /// Two opposite corners of the box around the problem and the drawing, or () if it is blank.
    #[script = ".extent"]
    fn extent(workspace: Rc<Workspace>) -> Res<Option<Vec<Point>>> {
        Ok(workspace.extent().map(|area| vec![area.min, area.max]))
    }

    /// The text that `write_workspace` would save.
    #[script = ".yaml"]
    fn yaml(workspace: Rc<Workspace>) -> Res<String> {
        Ok(formats::workspace::text(&workspace)?)
    }

    /// How many steps `undo` can take back.
    #[script = ".undos"]
    fn undos(workspace: Rc<Workspace>) -> Res<usize> {
        Ok(workspace.undos())
    }

    /// Whether two workspaces are the same in every way.
    #[script = "=="]
    fn equals(workspace: Rc<Workspace>, other: &Dynamic) -> Res<bool> {
        Ok(Rc::<Workspace>::from_value(other).is_ok_and(|other| other == workspace))
    }
);
