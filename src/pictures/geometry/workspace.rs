use super::{Sketch, view_of};
use crate::algo::geometry::problem::{Note, Problem};
use crate::algo::geometry::workspace::{Body, Drag, Drawn, Mode, State, Target, Tool, Workspace};
use crate::algo::geometry::{Motion, Shape};
use crate::figure::{Colour, Dash, Figure, Style};
use crate::support::{Point, Rect};

/// In pixels.
const LONGEST_DIAGONAL: f64 = 2400.0;
const SNAP_RING: f64 = 11.0;
/// Wide enough to be seen around a fingertip.
const FINGER_RING: f64 = 24.0;
const HOLE_RADIUS: f64 = 2.0;
const PAPER_MARGIN: f64 = 18.0;

const SKY: Colour = Colour::series(5);
const BROWN: Colour = Colour::series(6);
const YELLOW: Colour = Colour::series(7);

fn lettering() -> Style {
    Style::default().text_size(16.0)
}

/// A problem alone, with its spines and in a view that fits it.
pub fn problem_figure(problem: &Problem) -> Figure {
    let mut workspace = Workspace::default();
    workspace.set_problem(problem);
    let notes = problem.notes.iter().map(|note| Shape::Point(note.pos));
    let shapes: Vec<Shape> = workspace.givens().map(|given| given.shape).chain(notes).collect();
    let mut sketch = Sketch::new(view_of(&shapes));
    sketch.problem(&workspace);
    for body in workspace.bodies().iter().filter(|body| body.manipulable) {
        sketch.spine(&body.spine, true);
    }
    Figure { view: None, extent: Some(sketch.view), ..sketch.figure }
}

/// The workspace as a hand sees it, or without `tools` just the problem and the drawing.
pub fn workspace_figure(workspace: &Workspace, view: Option<Rect>, tools: bool) -> Figure {
    let mut sketch = Sketch::new(view.unwrap_or(workspace.view()));
    let mode = workspace.mode();
    if view.is_none() {
        sketch.pixel = workspace.pixels(1.0).max(sketch.view.size().length() / LONGEST_DIAGONAL);
        sketch.figure.unit = Some(1.0 / sketch.pixel);
    }
    if tools && matches!(mode, Mode::Ruler | Mode::Draw) {
        sketch.ruler(workspace.ruler());
    }
    sketch.problem(workspace);
    if let Some(sheet) = workspace.paper().filter(|_| tools) {
        sketch.paper(sheet);
    }
    let (points, lines): (Vec<_>, Vec<_>) =
        workspace.drawn().partition(|drawn| drawn.point().is_some());
    for drawn in lines.into_iter().chain(points) {
        sketch.drawn(drawn);
    }
    if tools {
        sketch.hand(workspace);
    }
    sketch.figure
}

impl Sketch {
    fn problem(&mut self, workspace: &Workspace) {
        for body in workspace.bodies() {
            for part in body.shapes() {
                let fill = if body.scalable { SKY.tint(0.45) } else { YELLOW.tint(0.55) };
                if body.manipulable && part.shape.area() > 0.0 {
                    self.shape(&part.shape, Style::filled(fill).opacity(0.8));
                } else if body.manipulable {
                    self.shape(&part.shape, Style::coloured(fill).width(7.0));
                }
                let outline = if body.manipulable {
                    Style::coloured(Colour::MUTED)
                } else {
                    Style::coloured(BROWN).width(2.2)
                };
                self.shape(&part.shape, outline);
                if let Some(text) = &part.label {
                    self.label(&part.shape, text, lettering());
                }
            }
        }
        for Note { pos, text } in workspace.notes() {
            self.figure.text(*pos, text, lettering());
        }
    }

    fn drawn(&mut self, drawn: &Drawn) {
        let style = match (drawn.tool, &drawn.shape) {
            (Tool::Text, shape) => {
                self.figure.text(shape.centre(), drawn.label.as_deref().unwrap_or(""), lettering());
                return;
            }
            (Tool::Compass, _) => Style::coloured(Colour::BLUE),
            (Tool::Paper, Shape::Line(..)) => Style::coloured(Colour::PURPLE).dash(Dash::Dashed),
            _ => Style::default().width(1.8),
        };
        self.shape(&drawn.shape, style);
        if let Some(text) = &drawn.label {
            self.label(&drawn.shape, text, lettering());
        }
    }

    fn paper(&mut self, sheet: &Body) {
        let shapes: Vec<Shape> = sheet.shapes().map(|part| part.shape).collect();
        let spine = &sheet.spine;
        let bounds_along_spine =
            |shape| Motion::turn(-spine.angle, Point::ZERO).shape(shape).bounds();
        let ends = Shape::Segment(spine.pos, spine.end());
        let area = shapes
            .iter()
            .map(bounds_along_spine)
            .fold(bounds_along_spine(&ends), Rect::union)
            .grown(PAPER_MARGIN * self.pixel);
        let corners: Vec<Point> = area.corners().map(|corner| corner.turned(spine.angle)).into();
        self.figure.polygon(corners.clone(), Style::filled(Colour::PURPLE).opacity(0.1));
        self.figure.polygon(corners, Style::coloured(Colour::GRID).width(1.0));
        for shape in &shapes {
            self.shape(shape, Style::coloured(Colour::PURPLE).width(2.0));
        }
    }

    /// The stroke to come, a ring on each point that it has caught, and the opening last used.
    fn drag(&mut self, drag: &Drag, opening: Option<f64>) {
        let wet = Style::coloured(Colour::ORANGE).width(2.5);
        if let Some(radius) = opening {
            let kept = Style::coloured(Colour::MUTED).width(1.0).dash(Dash::Dotted);
            self.figure.circle(drag.from, radius, kept);
        }
        if let Some(stroke) = &drag.stroke {
            self.figure.line(drag.from, drag.to, wet.width(1.0).dash(Dash::Dashed));
            self.shape(&stroke.shape, wet);
        }
        self.shape(&Shape::Point(drag.from), wet);
        for &at in &drag.snapped {
            self.figure.circle(at, FINGER_RING * self.pixel, wet);
        }
    }

    /// The handles of this mode, and the gesture under way.
    fn hand(&mut self, workspace: &Workspace) {
        if workspace.mode() == Mode::Protractor {
            self.protractor(workspace.protractor(), workspace.reading());
        }
        let is_tool = matches!(workspace.mode(), Mode::Ruler | Mode::Draw | Mode::Protractor);
        for target in workspace.targets(workspace.mode()) {
            let Some(mut spine) = workspace.spine(target) else { continue };
            if target == Target::Ruler {
                spine.length = spine.pos.distance(workspace.grip(&spine));
            }
            self.spine(&spine, !is_tool);
        }
        if workspace.mode().draws_by_drag() {
            let arcs = workspace.drawn().filter(|drawn| drawn.tool == Tool::Compass);
            for (hole, _) in arcs.filter_map(|arc| arc.shape.circle()) {
                self.figure.dot(hole, HOLE_RADIUS, Style::coloured(Colour::BLUE));
            }
        }
        if let Some(drag) = workspace.drag() {
            self.drag(drag, workspace.opening().filter(|_| workspace.mode() == Mode::Compass));
        }
        let Some(gesture) = workspace.gesture() else { return };
        let wet = Style::coloured(Colour::ORANGE).width(2.5);
        if gesture.state == State::DrawArc {
            let ruler = workspace.ruler();
            let pencil = ruler.pos + Point::heading(ruler.angle + gesture.turned) * ruler.length;
            self.figure.line(ruler.pos, pencil, wet.width(1.0).dash(Dash::Dashed));
        }
        if let Some(stroke) = &gesture.stroke {
            self.shape(&stroke.shape, wet);
        }
        if let Some(at) = gesture.snapped {
            self.figure.circle(at, SNAP_RING * self.pixel, wet.width(2.0));
        }
    }
}
