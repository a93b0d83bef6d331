use std::any::TypeId;
use std::rc::Rc;

use rhai::FnPtr;

use crate::algo::construction::{self, Case, Construction, Limits, Task, Tools, Verdict};
use crate::algo::geometry::Shape;
use crate::algo::geometry::workspace::Workspace;
use crate::choice;
use crate::figure::Figure;
use crate::pictures::constructions::{self as pictures, Sheet};
use crate::support::choice::Choice;
use crate::support::stop;
use crate::support::text::{brief, counted, printable, shorten};
use crate::support::{Error, Result};
use crate::values::prelude::*;
use crate::values::shapes::{labelled_shapes, shape_value};

pub const TOPIC: Topic = Topic {
    title: "Checking and solving",
    functions: FUNCTIONS,
    kinds: &[Kind::of::<Task>(), Kind::of::<Verdict>()],
};

/// Unless the user says: how long to look for an answer, and how long for a shorter one.
const SECONDS: f64 = 60.0;
const SECONDS_WITH_ANSWER: f64 = 20.0;
const MOST_ARBITRARY: usize = 3;

impl Object for Task {
    const NAME: &str = "task";

    fn summary(&self) -> String {
        format!("<task \"{}\">", shorten(self.name.as_ref().unwrap_or(&self.text), 60))
    }

    fn describe(&self) -> String {
        let givens = self.cases[0].givens_in_words();
        let par =
            self.par.map(|par| format!(" Par: {}.", counted(par, "move"))).unwrap_or_default();
        printable(format!("{} Given: {givens}.{par}", self.text).trim()).into()
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

impl Drawable for Task {
    fn figure(&self, _: &Options) -> Res<Figure> {
        Ok(Sheet::new(&self.start(), false)?.worksheet())
    }
}

impl Object for Verdict {
    const NAME: &str = "verdict";

    fn summary(&self) -> String {
        let par = self.par.map(|par| format!(" (par {par})")).unwrap_or_default();
        match self.ok {
            true => format!("right in {}{par}: {}", counted(self.moves, "move"), self.reason),
            false => format!("wrong: {}", printable(&self.reason)),
        }
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

impl Drawable for Verdict {
    fn figure(&self, _: &Options) -> Res<Figure> {
        Ok(pictures::verdict(self)?)
    }
}

choice! {
    enum Tool as "tool" {
        Collapsing = "collapsing",
        Rigid = "rigid",
        Ruler = "ruler",
    }
}

/// One tool's name, or an array of them.
impl FromValue for Tools {
    fn from_value(value: &Dynamic) -> Result<Self> {
        let OneOrMore(tools) = OneOrMore::from_value(value).map_err(|error| {
            error.hint("list any of \"collapsing\" or \"rigid\", and \"ruler\"")
        })?;
        if tools.contains(&Tool::Rigid) && tools.contains(&Tool::Collapsing) {
            bail!("the compass cannot be both collapsing and rigid"; "keep one");
        }
        Ok(Self {
            rigid_compass: tools.contains(&Tool::Rigid),
            marked_ruler: tools.contains(&Tool::Ruler),
        })
    }
}

/// A map, matched as one, so that a task's name goes to the stdlib's `task`.
struct Definition(Options);

impl FromValue for Definition {
    fn from_value(value: &Dynamic) -> Result<Self> {
        Ok(Self(Options::new(Map::from_value(value)?)))
    }

    fn receiver() -> TypeId {
        TypeId::of::<Map>()
    }
}

fn required<T>(value: Option<T>, key: &str, example: &str) -> Result<T> {
    value.ok_or_else(|| {
        Error::new(format!("the task has no `{key}`"))
            .hint(format!("add it, as in {key}: {example}"))
    })
}

fn goals(value: &Dynamic) -> Result<Vec<Vec<Shape>>> {
    let cure = "return a list of alternatives, each a list of shapes: [[shape]]";
    Vec::from_value(value).map_err(|error| error.at("`goal` of the task").hint(cure))
}

fn depth_reached(lower_bound: usize) -> String {
    match lower_bound.checked_sub(1) {
        Some(depth) => format!("it found no construction of up to {}", counted(depth, "move")),
        None => "it had not begun".into(),
    }
}

natives!(
    /// A task of your own, from a map.
    ///
    /// `free` names the points that the checker moves. From them `given` computes a map of names to
    /// shapes, and `goal` a list of alternatives, each a list of shapes. Optional: `text`, `name`,
    /// `par`, and `tools`, a list with "rigid" for a compass that keeps its width and "ruler" for a
    /// marked ruler. `school_par` is the par for a drawing by hand, if that differs.
    ///
    /// ```rhai
    /// let beyond = task(#{
    ///     text: "Reflect A in B.",
    ///     free: #{A: [0, 0], B: [3, 1]},
    ///     given: |p| #{A: p.A, B: p.B},
    ///     goal: |p| [[p.B * 2 - p.A]],
    /// });
    /// assert_eq(solve(beyond).moves, 2);
    /// ```
    fn task(definition: Definition, context: Context) -> Res<Task> {
        let Definition(keys) = definition;
        let (name, text, par) =
            (keys.get("name")?, keys.or("text", String::new())?, keys.get("par")?);
        let (tools, free): (_, Option<Map>) =
            (keys.or("tools", Tools::default())?, keys.get("free")?);
        let (given, goal): (Option<FnPtr>, Option<FnPtr>) = (keys.get("given")?, keys.get("goal")?);
        let school_par = keys.get("school_par")?;
        keys.finish()?;
        let given = Callback::new(context, required(given, "given", "|p| #{A: p.A, B: p.B}")?);
        let goal = Callback::new(context, required(goal, "goal", "|p| [[(p.A + p.B) / 2]]")?);
        let place = |(name, value): (_, Dynamic)| {
            Ok((
                Point::from_value(&value)
                    .map_err(|error| error.at(format_args!("free point `{name}`")))?,
                name,
            ))
        };
        let (places, names): (Vec<Point>, Vec<_>) =
            required(free, "free", "#{A: [-3, 0], B: [3, 1]}")?
                .into_iter()
                .map(place)
                .collect::<Result<_>>()?;
        let cases = Task::cases(
            &places,
            |places| -> Res<Case> {
                let points: Map =
                    names.iter().cloned().zip(places.iter().map(|p| p.into_value())).collect();
                let givens = labelled_shapes(&given.call([points.clone().into()])?)
                    .map_err(|error| error.at("`given` of the task"))?;
                Ok(Case::new(givens, goals(&goal.call([points.into()])?)?)?)
            },
            stop::watch(),
        )?;
        Ok(Task { name, text, par, school_par, tools, cases })
    }

    /// Whether a construction, or the drawing in a workspace, answers a task wherever its givens
    /// are moved.
    ///
    /// The verdict has `.ok`, `.moves`, `.reason` and `.fault`. Its picture shows a figure where a
    /// wrong answer fails.
    ///
    /// ```rhai
    /// let midpoint = task("midpoint");
    /// let guess = construction(midpoint);
    /// guess.pick("M", (guess["A"] + guess["B"]) / 2);
    /// assert_eq(check(midpoint, guess).fault, "M");
    /// assert(check(midpoint, solution("midpoint")).ok);
    /// ```
    fn check(context: Context, task: &Dynamic, answer: &Dynamic) -> Res<Verdict> {
        let task = task_of(context, task)?;
        let answer =
            match (Rc::<Construction>::from_value(answer), Rc::<Workspace>::from_value(answer)) {
                (Ok(construction), _) => construction,
                (_, Ok(workspace)) => {
                    return Ok(construction::check_drawing(&task, &workspace, stop::watch())?);
                }
                _ => {
                    return Err(expected("a construction or a workspace", answer)
                        .at("`answer` of check")
                        .into());
                }
            };
        Ok(construction::check(&task, &answer, stop::watch())?)
    }

    /// Searches for a construction with the fewest moves, from a task's givens and goal alone.
    ///
    /// Where that is too deep, it answers with the five larger steps, and `.lower_bound` says how
    /// far it looked. Options: `seconds` (60, or 20 once it has an answer); `max_moves`;
    /// `larger_steps` (true); `arbitrary`, how many arbitrary points it may add to the givens (1,
    /// or 2 if fewer than two points are given).
    ///
    /// ```rhai
    /// let found = solve(task("angle-bisector"));
    /// assert_eq([found.moves, found.lower_bound], [4, 4]);
    /// ```
    fn solve(context: Context, task: &Dynamic, options: Options) -> Res<Construction> {
        let task = task_of(context, task)?;
        let allowed = options.get::<f64>("seconds")?;
        let clock = host::current().clock;
        let start = clock.now();
        let seconds = allowed.unwrap_or(SECONDS);
        let limits = Limits {
            seconds_left: &|| seconds - (clock.now() - start).as_secs_f64(),
            seconds_spared: allowed.map_or(SECONDS - SECONDS_WITH_ANSWER, |_| 0.0),
            most_moves: options.get("max_moves")?,
            larger_steps: options.or("larger_steps", true)?,
            arbitrary: options.within("arbitrary", 0..=MOST_ARBITRARY)?,
        };
        options.finish()?;
        if seconds <= 0.0 {
            bail!("option `seconds` cannot be {}", brief(seconds); "give a time above 0");
        }
        let outcome = construction::solve(&task, &limits, stop::watch());
        let depth = depth_reached(outcome.lower_bound);
        match (outcome.stopped, outcome.best) {
            (Some(stopped), _) => {
                host::current()
                    .console
                    .notice(&format!("note: the search stopped early, and {depth}"));
                Err(stopped.into())
            }
            (_, Some(best)) => Ok(best),
            _ if (limits.seconds_left)() > 0.0 => {
                bail!(
                    "the search is over, and {depth}";
                    "raise `max_moves`, or allow more `arbitrary` points"
                )
            }
            _ => {
                bail!(
                    "the search ran out of time after {} s, and {depth}", brief(seconds);
                    "allow more `seconds`; some goals cannot be constructed at all"
                )
            }
        }
    }

    /// A task on another figure for each number, with its givens slightly moved and turned.
    ///
    /// ```rhai
    /// let mine = task("midpoint").varied(7);
    /// assert(mine.givens.A != task("midpoint").givens.A);
    /// assert(check(mine, solution("midpoint")).ok);
    /// ```
    fn varied(task: Rc<Task>, number: usize) -> Res<Task> {
        Ok(task.varied(number))
    }

    /// What the task asks.
    #[script = ".text"]
    fn text(task: Rc<Task>) -> Res<String> {
        Ok(task.text.clone())
    }

    /// Its name, or `()`.
    #[script = ".name"]
    fn name(task: Rc<Task>) -> Res<Option<String>> {
        Ok(task.name.clone())
    }

    /// The number of moves to match, or `()`.
    #[script = ".par"]
    fn par(task: Rc<Task>) -> Res<Option<usize>> {
        Ok(task.par)
    }

    /// The number of moves to match in a drawing by hand, or `()`.
    #[script = ".school_par"]
    fn school_par(task: Rc<Task>) -> Res<Option<usize>> {
        Ok(task.school_par.or(task.par))
    }

    /// "collapsing" or "rigid", and then "ruler" if the ruler is marked.
    #[script = ".tools"]
    fn tools(task: Rc<Task>) -> Res<Vec<&'static str>> {
        let compass = if task.tools.rigid_compass { Tool::Rigid } else { Tool::Collapsing };
        Ok([compass]
            .into_iter()
            .chain(task.tools.marked_ruler.then_some(Tool::Ruler))
            .map(Tool::name)
            .collect())
    }

    /// What the pupil starts with, as a map of names to shapes.
    #[script = ".givens"]
    fn givens(task: Rc<Task>) -> Res<Map> {
        Ok(task.cases[0]
            .givens
            .iter()
            .map(|(name, shape)| (name.into(), shape_value(shape.clone())))
            .collect())
    }

    /// Whether the answer is right.
    #[script = ".ok"]
    fn ok(verdict: Rc<Verdict>) -> Res<bool> {
        Ok(verdict.ok)
    }

    /// The answer's moves, counted with the task's tools, or in a drawing with a school compass.
    #[script = ".moves"]
    fn moves(verdict: Rc<Verdict>) -> Res<usize> {
        Ok(verdict.moves)
    }

    /// Why the answer is right or wrong.
    #[script = ".reason"]
    fn reason(verdict: Rc<Verdict>) -> Res<String> {
        Ok(verdict.reason.clone())
    }

    /// What to point at on a drawing: its answer, or the strokes that the reason speaks of.
    #[script = ".shapes"]
    fn shapes(verdict: Rc<Verdict>) -> Res<Array> {
        Ok(verdict.shapes.iter().cloned().map(shape_value).collect())
    }

    /// The name of the step at fault, or `()` if no one step is.
    #[script = ".fault"]
    fn fault(verdict: Rc<Verdict>) -> Res<Option<String>> {
        Ok(verdict.fault.clone())
    }
);

/// A task, or a bundled one by its name.
pub fn task_of(context: Context, value: &Dynamic) -> Res<Rc<Task>> {
    let named = value
        .is_string()
        .then(|| context.call_native_fn("task", (value.flatten_clone(),)))
        .transpose()?;
    let cure = "make one with task(name) or task(definition); tasks() lists the names";
    Ok(Rc::from_value(named.as_ref().unwrap_or(value)).map_err(|error| error.hint(cure))?)
}
