use std::rc::Rc;
use std::sync::Arc;

use super::tasks::task_of;
use crate::algo::construction::{Case, Construction, Rule, Task, Tools};
use crate::algo::geometry::workspace::Workspace;
use crate::choice;
use crate::figure::{Figure, Steps};
use crate::pictures::constructions::Sheet;
use crate::support::stop;
use crate::support::text::{counted, ends, printable};
use crate::support::{Error, Result};
use crate::values::prelude::*;
use crate::values::shapes::{labelled_shapes, shape_value};

pub const TOPIC: Topic =
    Topic { title: "Constructions", functions: FUNCTIONS, kinds: &[Kind::of::<Construction>()] };

choice! {
    enum Picture as "picture" {
        Steps = "steps",
        Figure = "figure",
        Worksheet = "worksheet",
        Key = "key",
    }
}

impl Object for Construction {
    const NAME: &str = "construction";

    fn summary(&self) -> String {
        let proof = match self.lower_bound {
            Some(least) if least >= self.moves() => ", the fewest within the search's rules".into(),
            Some(least) => format!("; the search ruled out fewer than {least}"),
            None => String::new(),
        };
        format!("<construction of {}{proof}>", counted(self.moves(), "move"))
    }

    fn describe(&self) -> String {
        let captions = self.captions();
        let line = |stage: Option<usize>| match stage {
            Some(0) => format!("{} {}", self.text, captions[0]).trim().to_string(),
            Some(stage) => format!("{stage:>3}. {}", captions[stage]),
            None => "     …".into(),
        };
        let lines = ends(captions.len(), 60).into_iter().map(line).filter(|line| !line.is_empty());
        lines
            .map(|line| printable(&line).into_owned())
            .chain([self.summary()])
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

fn sheet(construction: &Construction, options: &Options) -> Result<Sheet> {
    Sheet::new(construction, options.or("whole_circles", false)?)
}

impl Drawable for Construction {
    fn figure(&self, options: &Options) -> Res<Figure> {
        let sheet = sheet(self, options)?;
        Ok(match options.or("show", Picture::Steps)? {
            Picture::Steps => sheet
                .panels(options.get("size")?)
                .map_err(|error| error.hint("draw it with #{show: \"figure\"}"))?,
            Picture::Figure => sheet.finished(),
            Picture::Worksheet => sheet.worksheet(),
            Picture::Key => sheet.key(),
        })
    }

    fn steps(&self, options: &Options) -> Res<Option<Steps<'_>>> {
        if options.or("show", Picture::Steps)? != Picture::Steps {
            return Ok(None);
        }
        let sheet = sheet(self, options)?;
        Ok(Some(Steps::new(sheet.frames(), move |stage| Ok(sheet.frame(stage)))))
    }

    /// A point appears together with the line or circle that needs it.
    fn numbered_steps(&self, options: &Options) -> Res<Option<Steps<'_>>> {
        let (sheet, stages) =
            (sheet(self, options)?, self.stages().split_off(self.case.givens.len()));
        Ok(Some(Steps::new(stages.len(), move |step| Ok(sheet.frame(stages[step])))))
    }
}

/// A task's own figure, or bare givens.
fn case_of(givens: &Dynamic) -> Result<Arc<Case>> {
    match Rc::<Task>::from_value(givens) {
        Ok(task) => Ok(task.cases[0].clone()),
        Err(_) if !(givens.is_map() || givens.is_array()) => {
            Err(expected("a task or a map of givens", givens)
                .hint("as in task(\"midpoint\"), or #{A: [0, 0], B: [4, 0]}"))
        }
        Err(_) => Ok(Arc::new(Case::new(labelled_shapes(givens)?, Vec::new())?)),
    }
}

fn tool(rule: Rule) -> &'static str {
    match rule {
        Rule::Given => "given",
        Rule::Anywhere | Rule::On(_) => "pick",
        Rule::Meet(..) => "meet",
        Rule::Line(..) => "line",
        Rule::Circle { .. } | Rule::Measured { .. } => "circle",
        Rule::Compass { .. } => "compass",
    }
}

natives!(
    /// A construction with no steps yet, on a task's givens or a map of names to shapes; or the one
    /// drawn in a workspace.
    ///
    /// The ends of a segment or ray are given with it, and a polygon gives its corners and sides.
    /// Without a task, the options are `text` and `tools`, as in a task.
    ///
    /// Its picture is a panel for each move, or with `show` the finished "figure", a blank
    /// "worksheet" or its answer "key"; `whole_circles: true` draws circles in place of short arcs.
    /// It saves as a GIF too.
    ///
    /// ```rhai
    /// let c = construction(#{AB: segment([0, 0], [4, 0])}, #{text: "Bisect AB."});
    /// c.perpendicular_bisector("m", "A", "B");
    /// assert_eq(c.moves, 3);
    /// c.save("key.svg", #{show: "key"});
    /// ```
    fn construction(context: Context, givens: &Dynamic, options: Options) -> Res<Construction> {
        let own = || {
            Ok::<_, Error>((
                options.or("text", String::new())?,
                options.or("tools", Tools::default())?,
            ))
        };
        let construction = match (
            givens.is_string() || givens.is::<Rc<Task>>(),
            Rc::<Workspace>::from_value(givens),
        ) {
            (true, _) => task_of(context, givens)?.start(),
            (_, Ok(workspace)) => {
                let (text, tools) = own()?;
                Construction { text, ..Construction::drawn_in(&workspace, tools, stop::watch())? }
            }
            _ => {
                let (text, tools) = own()?;
                Construction::new(text, tools, case_of(givens)?)
            }
        };
        options.finish()?;
        Ok(construction)
    }

    /// The same steps on other givens: a task's, or a map with the same names. Arbitrary points
    /// move along.
    ///
    /// ```rhai
    /// let c = solution("midpoint").replay(#{A: [0, 0], B: [10, 4]});
    /// assert_near(c["M"], point(5, 2));
    /// ```
    fn replay(construction: Rc<Construction>, givens: &Dynamic) -> Res<Construction> {
        Ok(construction.replayed(&case_of(givens)?, stop::watch())?)
    }

    /// How many lines and circles it draws.
    #[script = ".moves"]
    fn moves(construction: Rc<Construction>) -> Res<usize> {
        Ok(construction.moves())
    }

    /// For an answer from `solve`, the fewest moves that the search has not ruled out; otherwise
    /// `()`.
    #[script = ".lower_bound"]
    fn lower_bound(construction: Rc<Construction>) -> Res<Option<usize>> {
        Ok(construction.lower_bound)
    }

    /// The steps after the givens, as `#{name, tool, from, shape, stage, text}`.
    ///
    /// `tool` is "pick", "meet", "line", "circle" or "compass"; `from` names the steps that it
    /// uses; `stage` is the number of the line or circle with which it appears.
    #[script = ".steps"]
    fn steps(construction: Rc<Construction>) -> Res<Vec<Map>> {
        let (c, stages) = (&*construction, construction.stages());
        let describe = |id: usize| {
            let step = &c.steps[id];
            let inputs = if let Rule::Meet(curves, _) = step.rule {
                curves.into()
            } else {
                step.rule.inputs()
            };
            let from: Vec<_> = inputs.into_iter().map(|id| c.steps[id].name.as_str()).collect();
            record! {
                "name": step.name.as_str(),
                "tool": tool(step.rule),
                "from": from,
                "shape": shape_value(step.shape.clone()),
                "stage": stages[id],
                "text": c.sentence(id),
            }
        };
        Ok((c.case.givens.len()..c.steps.len()).map(describe).collect())
    }

    /// What to do for each line or circle, in words.
    #[script = ".captions"]
    fn captions(construction: Rc<Construction>) -> Res<Vec<String>> {
        let mut captions = construction.captions();
        let opening = captions.remove(0);
        if let Some(first) = captions.first_mut() {
            *first = format!("{opening} {first}").trim().into();
        }
        Ok(captions)
    }

    /// Every given and step, as a map of names to shapes.
    #[script = ".shapes"]
    fn shapes(construction: Rc<Construction>) -> Res<Map> {
        Ok(construction
            .steps
            .iter()
            .map(|step| (step.name.as_str().into(), shape_value(step.shape.clone())))
            .collect())
    }

    /// The point or shape with a name.
    #[script = "[]"]
    fn shape(construction: Rc<Construction>, name: Text) -> Res<Dynamic> {
        Ok(shape_value(construction.steps[construction.find(&name)?].shape.clone()))
    }
);
