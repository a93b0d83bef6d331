//! Constructions as a person draws them: short arcs where they cross, and lines no longer than they
//! need be.

mod strokes;

use std::sync::Arc;

use strokes::{OVERSHOOT, Strokes};

use super::geometry::{Sketch, view_of};
use crate::algo::construction::{Construction, Id, Rule, Verdict};
use crate::algo::geometry::{Motion, Shape, intersect};
use crate::figure::{self, Colour, Dash, Figure, Label, Marker, Sample, Steps, Style, maths};
use crate::support::text::counted;
use crate::support::{Point, Rect, Result, stop};

const ANSWER: Colour = Colour::BLUE;
const NEWEST: Colour = Colour::RED;
/// The room around the givens of a task with no construction yet, as a share of their size.
const WORKING_ROOM: f64 = 0.45;

/// A construction laid out for drawing. Every picture of it has the same view.
pub struct Sheet {
    construction: Construction,
    stages: Vec<usize>,
    captions: Vec<String>,
    /// The steps that make the goal.
    answer: Vec<Id>,
    strokes: Vec<Vec<Shape>>,
    view: Rect,
    /// For each step that is a point, the side that is open for its label.
    open_sides: Vec<(f64, f64)>,
}

impl Sheet {
    pub fn new(construction: &Construction, whole_circles: bool) -> Result<Self> {
        let mut construction = construction.clone();
        construction.text = maths::plain(&construction.text).into();
        let answer = construction.mark_goal()?;
        let pen = Strokes { construction: &construction, answer: &answer, whole_circles };
        let strokes = stop::collect((0..construction.steps.len()).map(|id| pen.of(id)))?;
        let goal = construction.likeliest_goal().into_iter().flat_map(|goal| &goal.shapes);
        let bounded = goal.filter(|shape| shape.length().is_finite());
        let mut view = view_of(strokes.iter().flatten().chain(bounded));
        view = view.grown(
            if construction.moves() == 0 { WORKING_ROOM } else { -0.05 } * construction.case.size,
        );
        let mut sheet = Self {
            open_sides: Vec::new(),
            stages: construction.stages(),
            captions: construction.captions(),
            construction,
            answer,
            strokes,
            view,
        };
        let open_side =
            |point: Option<Point>| point.map(|p| sheet.open_side(p)).unwrap_or_default();
        let steps = sheet.construction.steps.iter();
        sheet.open_sides = stop::collect(steps.map(|step| open_side(step.point())))?;
        Ok(sheet)
    }

    /// The same problem at a slant, with every length kept.
    pub fn turned(construction: &Construction, degrees: f64) -> Result<Self> {
        let mut turned = construction.clone();
        let turn = Motion::turn(degrees, turned.case.centre);
        let case = Arc::make_mut(&mut turned.case);
        let givens = case.givens.iter_mut().map(|(_, shape)| shape);
        let goals =
            case.goals.iter_mut().flat_map(|goal| goal.shapes.iter_mut().chain(&mut goal.parts));
        for shape in givens.chain(goals).chain(turned.steps.iter_mut().map(|step| &mut step.shape))
        {
            *shape = turn.shape(shape);
        }
        Self::new(&turned, false)
    }

    /// The room that the drawing needs, in its own units.
    pub fn span(&self) -> Point {
        self.view.size()
    }

    /// The givens, and then one for each line or circle.
    pub fn frames(&self) -> usize {
        self.captions.len()
    }

    /// The drawing up to a stage, with that stage marked out and told in words.
    pub fn frame(&self, stage: usize) -> Figure {
        let caption = match stage {
            0 => format!("{} {}", self.construction.text, self.captions[0]).trim().to_string(),
            _ => format!("{stage}. {}", self.captions[stage]),
        };
        let caption = if caption.is_empty() { "The givens.".into() } else { caption };
        Figure {
            caption: Some(caption),
            ..self.sketch(stage, Some(stage).filter(|&stage| stage > 0)).figure
        }
    }

    pub fn panels(&self, page: Option<Point>) -> Result<Figure> {
        let frames = Steps::new(self.frames(), |stage| Ok(self.frame(stage)));
        Figure::panels(frames.side_by_side()?, None, page)
    }

    pub fn finished(&self) -> Figure {
        self.titled(self.sketch(self.frames() - 1, None))
    }

    /// The givens alone, with room for the construction.
    pub fn worksheet(&self) -> Figure {
        let mut sketch = Sketch::new(self.view);
        self.draw_steps(&mut sketch, 0..self.construction.case.givens.len(), |_| false, false);
        self.titled(sketch)
    }

    /// The finished figure over its numbered steps. With no steps yet, it is the goal alone.
    pub fn key(&self) -> Figure {
        let c = &self.construction;
        if let Some(goal) = c.likeliest_goal().filter(|_| c.steps.len() == c.case.givens.len()) {
            let mut sketch = self.sketch(0, None);
            for shape in &goal.shapes {
                sketch.shape(shape, Style::coloured(ANSWER).width(2.6));
            }
            return self.titled(sketch);
        }
        let numbered = |(stage, caption): (usize, &String)| {
            if stage == 0 { caption.clone() } else { format!("{stage}. {caption}") }
        };
        let lines: Vec<String> = self
            .captions
            .iter()
            .enumerate()
            .map(numbered)
            .filter(|line| !line.is_empty())
            .collect();
        let caption =
            format!("{}\n({})", lines.join("\n"), counted(self.construction.moves(), "move"));
        Figure { caption: Some(caption), caption_is_list: true, ..self.finished() }
    }

    fn titled(&self, sketch: Sketch) -> Figure {
        Figure {
            title: Some(self.construction.text.clone()).filter(|text| !text.is_empty()),
            ..sketch.figure
        }
    }

    fn sketch(&self, stage: usize, newest: Option<usize>) -> Sketch {
        let mut sketch = Sketch::new(self.view);
        let is_newest = |id: Id| Some(self.stages[id]) == newest;
        for id in (0..self.stages.len()).filter(|&id| is_newest(id)) {
            self.draw_compass(&mut sketch, id);
        }
        let is_finished = stage + 1 == self.frames();
        self.draw_steps(
            &mut sketch,
            (0..self.stages.len()).filter(|&id| self.stages[id] <= stage),
            is_newest,
            is_finished,
        );
        sketch
    }

    /// The middle and the width, in degrees, of the widest gap between the strokes that leave a
    /// point.
    fn open_side(&self, p: Point) -> (f64, f64) {
        let ring =
            Shape::Circle { centre: p, radius: OVERSHOOT / 2.0 * self.construction.case.size };
        let givens = self.construction.case.givens.iter().map(|(_, shape)| shape);
        let crossings =
            self.strokes.iter().flatten().chain(givens).flat_map(|stroke| intersect(stroke, &ring));
        let mut angles: Vec<f64> = crossings.map(|q| (q - p).degrees()).collect();
        angles.sort_by(f64::total_cmp);
        let outwards = (p - self.view.centre()).unit();
        let Some(&first) = angles.first() else { return (outwards.degrees(), 360.0) };
        angles.push(first + 360.0);
        let middle = |gap: &[f64]| (gap[0] + gap[1]) / 2.0;
        // Of two that are much alike, the outer one.
        let worth =
            |gap: &[f64]| gap[1] - gap[0] + 12.0 * Point::heading(middle(gap)).dot(outwards);
        angles
            .windows(2)
            .max_by(|a, b| worth(a).total_cmp(&worth(b)))
            .map_or((0.0, 360.0), |gap| (middle(gap), gap[1] - gap[0]))
    }

    /// The rest of a circle, faintly, and the length that the compass was set to.
    fn draw_compass(&self, sketch: &mut Sketch, id: Id) {
        let (c, faint) = (&self.construction, Style::coloured(NEWEST).width(1.0).opacity(0.45));
        if let Rule::Circle { centre: from, through: to } | Rule::Compass { from, to, .. } =
            c.steps[id].rule
        {
            sketch.figure.line(c.at(from), c.at(to), faint.dash(Dash::Dashed).opacity(0.8));
        }
        if c.steps[id].shape.circle().is_some() {
            sketch.shape(&c.steps[id].shape, faint.dash(Dash::Dotted));
        }
    }

    fn draw_steps(
        &self,
        sketch: &mut Sketch,
        ids: impl Iterator<Item = Id>,
        is_newest: impl Fn(Id) -> bool,
        is_finished: bool,
    ) {
        let c = &self.construction;
        let (points, curves): (Vec<Id>, Vec<Id>) =
            ids.partition(|&id| c.steps[id].point().is_some());
        let is_given = |id: Id| c.steps[id].rule == Rule::Given;
        let style = |id: Id| match () {
            _ if is_given(id) => Style::default().width(2.0),
            _ if is_newest(id) => Style::coloured(NEWEST).width(2.0),
            _ => Style::coloured(Colour::MUTED).width(1.2),
        };
        for &id in &curves {
            let shapes = if is_given(id) {
                std::slice::from_ref(&c.steps[id].shape)
            } else {
                &self.strokes[id]
            };
            for shape in shapes {
                sketch.shape(shape, style(id));
            }
            for extension in self.strokes[id].iter().filter(|_| is_given(id)).skip(1) {
                sketch
                    .shape(extension, Style::coloured(Colour::MUTED).width(1.0).dash(Dash::Dashed));
            }
        }
        let goal = c.goal().filter(|_| is_finished).map_or(&[][..], |goal| &goal.shapes);
        for shape in goal.iter().filter(|shape| !shape.is_point()) {
            sketch.shape(shape, Style::coloured(ANSWER).width(2.6));
        }
        for &id in &points {
            let is_answer = is_finished && self.answer.contains(&id) && !is_given(id);
            let look =
                if is_answer { Style::coloured(ANSWER).width(2.6).bold() } else { style(id) };
            sketch.shape(&c.steps[id].shape, look);
            let (towards, opening) = self.open_sides[id];
            // A narrow opening has room for a letter only further out.
            let gap = (800.0 / opening).clamp(7.0, 12.0);
            let label =
                Label { at: c.at(id), text: c.steps[id].name.clone(), gap, towards: Some(towards) };
            sketch.figure.add(label, look.text_size(16.0));
        }
        // A segment is known by its ends, and a shape called "circle" needs no label.
        for step in curves.iter().filter(|&&id| is_given(id)).map(|&id| &c.steps[id]) {
            if step.name != step.shape.kind() && !step.name.starts_with(char::is_uppercase) {
                sketch.label(&step.shape, &step.name, Style::default().text_size(16.0));
            }
        }
    }
}

/// The finished figure of a right answer. Of a wrong one, a figure where it fails, with the step at
/// fault and the goal that it misses.
pub fn verdict(verdict: &Verdict) -> Result<Figure> {
    let sheet = Sheet::new(&verdict.example, false)?;
    let c = &sheet.construction;
    let caption =
        Some(format!("{} — {}.", if verdict.ok { "Right" } else { "Wrong" }, verdict.reason));
    if verdict.ok {
        return Ok(Figure { caption, ..sheet.finished() });
    }
    let mut sketch = Sketch::new(sheet.view);
    let is_at_fault = |id: Id| Some(&c.steps[id].name) == verdict.fault.as_ref();
    sheet.draw_steps(&mut sketch, 0..c.steps.len(), is_at_fault, false);
    let sample = |shape: &Shape, marker| {
        if let Shape::Point(_) = shape { Sample::Dot(marker) } else { Sample::Line }
    };
    if let Some(id) = (0..c.steps.len()).find(|&id| is_at_fault(id)) {
        sketch.figure.key(
            "at fault",
            sample(&c.steps[id].shape, Marker::Circle),
            Style::coloured(NEWEST).width(2.0),
        );
    }
    let wanted = Style::coloured(Colour::GREEN).width(2.0).dash(Dash::Dashed);
    let goal = c.likeliest_goal().map_or(&[][..], |goal| &goal.shapes);
    for shape in goal {
        match *shape {
            Shape::Point(at) => sketch
                .figure
                .add(figure::Shape::Dot { at, radius: 6.0, marker: Marker::Diamond }, wanted),
            _ => sketch.shape(shape, wanted),
        };
    }
    if let Some(shape) = goal.first() {
        sketch.figure.key("the goal", sample(shape, Marker::Diamond), wanted);
    }
    Ok(Figure { caption, ..sheet.titled(sketch) })
}
