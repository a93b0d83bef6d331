use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rhai::FnPtr;

use super::{Algorithm, likeness, records};
use crate::algo::trace::{MOST_STEPS, Replay, Trace};
use crate::figure::{Figure, Steps};
use crate::pictures::traces::{Picture, Survey, Wishes};
use crate::support::text::{counted, shorten};
use crate::support::{Error, Result, stop};
use crate::values::display::inline;
use crate::values::nodes::placement;
use crate::values::picture::{picture, written};
use crate::values::prelude::*;
use crate::vm::sharing::detached;
use crate::vm::{Machine, Observing};

pub const TOPIC: Topic =
    Topic { title: "Your own algorithms", functions: FUNCTIONS, kinds: &[Kind::of::<Run>()] };

const RESULT_COLUMNS: usize = 60;
const NAME_COLUMNS: usize = 30;

pub struct Run {
    name: String,
    result: Dynamic,
    pub trace: Rc<Trace>,
    survey: OnceCell<Rc<Survey>>,
    /// For calling the user's `view`.
    machine: std::rc::Weak<Machine>,
}

/// The letters of a string, or the items of an array.
struct Names(Vec<String>);

impl FromValue for Names {
    fn from_value(value: &Dynamic) -> Result<Self> {
        if let Ok(text) = Text::from_value(value) {
            return Ok(Self(text.chars().map(String::from).collect()));
        }
        let name = |item: &Dynamic| shorten(&written(item), NAME_COLUMNS);
        Ok(Self(List::of(value)?.iter().map(name).collect()))
    }
}

type Drawing = fn(&mut Picture, usize) -> Result<Figure>;

impl Run {
    fn picture(&self, options: &Options) -> Result<Picture> {
        let survey = match self.survey.get() {
            Some(known) => known.clone(),
            None => {
                let survey = Rc::new(Survey::of(&self.trace)?);
                self.survey.get_or_init(|| survey).clone()
            }
        };
        let names = |option| Ok::<_, Error>(options.get::<Names>(option)?.map(|names| names.0));
        let placement = survey.graph.as_ref().map(|graph| placement(graph, options));
        let wishes = Wishes {
            show: options.get::<OneOrMore<String>>("show")?.map_or(Vec::new(), |names| names.0),
            row_names: names("row_names")?,
            col_names: names("col_names")?,
            placement: placement.transpose()?.unwrap_or_default(),
        };
        Picture::new(&self.trace, &survey, &wishes)
    }

    /// The frames that each of `drawings` makes, or else just those without the source, or the
    /// user's own.
    fn frames(&self, options: &Options, drawings: &[Drawing]) -> Res<Vec<Steps<'_>>> {
        let count = self.trace.step_count();
        if let Some(view) = options.get::<FnPtr>("view").ok().flatten() {
            return Ok(vec![self.own_frames(view)]);
        }
        let picture = Rc::new(RefCell::new(self.picture(options)?));
        let drawings =
            if options.or("source", true)? { drawings } else { &[Picture::alone as Drawing] };
        let frames = |&draw: &Drawing| {
            let picture = picture.clone();
            Steps::new(count, move |step| draw(&mut picture.borrow_mut(), step))
        };
        Ok(drawings.iter().map(frames).collect())
    }

    fn own_frames(&self, view: FnPtr) -> Steps<'_> {
        let mut replay = Replay::new(self.trace.clone());
        Steps::new(self.trace.step_count(), move |step| {
            replay.go_to(step, stop::watch())?;
            let mut record = records::of_step(&replay);
            record.insert("number".into(), step.into_value());
            record.insert("variables".into(), records::variables(&replay)?.into());
            let machine =
                self.machine.upgrade().ok_or_else(|| Error::new("the trace has ended"))?;
            let target = machine.target_by_name(&view);
            let args = &mut [record.into()];
            let value =
                machine.call_pointer(&view, target.as_deref(), None, args, rhai::Position::NONE);
            let figure = value.and_then(|value| picture(&value, &Options::default()));
            figure.map_err(|error| {
                Error::from_script(&error).at(format_args!("`view` of step {step}"))
            })
        })
    }

    fn counts_in_words(&self) -> String {
        let counts = self.trace.counts;
        let all = [
            (counts.calls, "call"),
            (counts.reads, "read"),
            (counts.writes, "write"),
            (counts.comparisons, "comparison"),
        ];
        all.map(|(count, noun)| counted(count as usize, noun)).join(", ")
    }
}

impl Object for Run {
    const NAME: &str = "trace";

    fn summary(&self) -> String {
        let (steps, result) =
            (counted(self.trace.step_count(), "step"), inline(&self.result, RESULT_COLUMNS));
        let cut = if self.trace.is_cut { "cut after " } else { "" };
        format!("<trace of {}: {cut}{steps}, giving {result}>", self.name)
    }

    fn describe(&self) -> String {
        format!("{}\n{}", self.summary(), self.counts_in_words())
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

impl Drawable for Run {
    fn figure(&self, options: &Options) -> Res<Figure> {
        let mut frames = self.frames(options, &[Picture::with_source])?.remove(0);
        Ok((frames.frame)(frames.count - 1)?)
    }

    fn steps(&self, options: &Options) -> Res<Option<Steps<'_>>> {
        Ok(self.frames(options, &[Picture::with_source])?.pop())
    }

    fn panes(&self, options: &Options) -> Res<Vec<Steps<'_>>> {
        self.frames(options, &[Picture::alone, Picture::source, Picture::source_for_phone])
    }

    fn smaller_and_smaller(&self, options: &Options) -> Res<Vec<Steps<'_>>> {
        self.frames(options, &[Picture::with_source, Picture::with_line, Picture::alone])
    }
}

natives!(
    /// Runs a function or a closure of yours, unchanged, and records its steps. `args` is the
    /// array of its arguments.
    ///
    /// Its picture is a table, rows of items, a graph, a call tree or a table of variables, as the
    /// data suggests. Options for drawing: `show` (the names of variables, or "calls" or "table"),
    /// `source` (false leaves the code out), `row_names`, `col_names`, and `view`, your own
    /// function from a step to a picture. A graph also takes `at` and `method`.
    ///
    /// ```rhai
    /// fn fib(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } }
    /// let run = trace(fib, [5]);
    /// assert_eq([run.result, run.counts.calls, run.steps[1].text], [5, 15, "Call fib(4)."]);
    /// run.save("fib.html");
    /// ```
    fn trace(context: Context, function: Algorithm, args: Option<&Dynamic>) -> Res<Run> {
        let args = match args {
            Some(list) if list.is_array() => Array::from_value(list)?,
            lone => Vec::from_iter(lone.cloned()),
        };
        let how = Observing { keeps_steps: true, likeness, goes_on: None };
        let (result, trace) = function.observe(context, &args, how)?;
        let name = function.name().unwrap_or("a closure").to_string();
        if trace.counts.calls == 0 {
            bail!("{name} cannot be traced: it is built in, or it is not compiled";
                "trace a function of your own or a `textbook_` one, with no `eval` in it");
        }
        if trace.step_count() == 0 {
            bail!("the arguments of {name} are too large to keep in a trace";
                "trace a smaller case");
        }
        if trace.is_cut {
            let (kept, most) = (counted(trace.step_count(), "step"), counted(MOST_STEPS, "step"));
            host::current().console.notice(&format!(
                "note: the trace was cut after {kept}, since it keeps at most {most} and 150 MB; \
                 its result and its counts are exact"
            ));
        }
        // A memoized function has its own name only in its listing.
        let name = trace.listings[0].name.clone().unwrap_or_else(|| "a closure".into());
        let (trace, machine) = (Rc::new(trace), Rc::downgrade(&Machine::of(context)));
        Ok(Run { name, result, trace, survey: OnceCell::new(), machine })
    }

    /// What the function returned.
    #[script = ".result"]
    fn result(trace: Rc<Run>) -> Res<Dynamic> {
        Ok(detached(trace.result.clone()))
    }

    /// `#{calls, reads, writes, comparisons}` of the whole run, exact even if the trace was cut.
    /// Reads and writes are those of items and fields. Every comparison counts, of indices too.
    #[script = ".counts"]
    fn counts(trace: Rc<Run>) -> Res<Map> {
        let counts = trace.trace.counts;
        Ok(record! {
            "calls": counts.calls as usize,
            "reads": counts.reads as usize,
            "writes": counts.writes as usize,
            "comparisons": counts.comparisons as usize,
        })
    }

    /// Whether the run went on past the last step that was kept.
    #[script = ".cut"]
    fn cut(trace: Rc<Run>) -> Res<bool> {
        Ok(trace.trace.is_cut)
    }

    /// The variables as they were at a step, by name. The step -1 is the last.
    ///
    /// ```rhai
    /// fn gcd(a, b) { while b != 0 { let rest = a % b; a = b; b = rest; } a }
    /// assert_eq(trace(gcd, [12, 18]).variables(1), #{a: 18, b: 12, rest: 12});
    /// ```
    fn variables(trace: Rc<Run>, step: i64) -> Res<Map> {
        let mut replay = Replay::new(trace.trace.clone());
        replay.go_to(position(step, trace.trace.step_count(), "step")?, stop::watch())?;
        Ok(records::variables(&replay)?)
    }
);
