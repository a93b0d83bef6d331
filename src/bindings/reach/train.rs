use std::rc::Rc;

use super::railway::RailLayout;
use crate::algo::reach::railway::{Joint, opposite};
use crate::algo::reach::train::{Ending, Run, SwitchKind};
use crate::algo::reach::verdict::listed;
use crate::figure::{Figure, Steps};
use crate::pictures::reach::train as pictures;
use crate::support::text::counted;
use crate::support::{Result, memory, stop};
use crate::values::prelude::*;

pub const TOPIC: Topic =
    Topic { title: "Trains", functions: FUNCTIONS, kinds: &[Kind::of::<Train>()] };

/// What the map for a step takes.
const STEP_BYTES: usize = 600;

struct Train {
    layout: Rc<RailLayout>,
    run: Run,
}

impl Train {
    fn checked(&self, step: usize) -> Result<usize> {
        if step > self.run.last_step() {
            bail!("there is no step {step}"; "the steps go from 0 to {}", self.run.last_step());
        }
        Ok(step)
    }

    fn moments(&self, frames: usize, options: &Options) -> Res<Steps<'_>> {
        let scenery = self.layout.scenery(options)?;
        let frame = move |i: usize| {
            let share = if frames == 1 { 0.7 } else { (i % frames + 1) as f64 / frames as f64 };
            Ok(pictures::moment(&scenery.picture(), &self.run, i / frames, share))
        };
        Ok(Steps::new(self.run.points.len() * frames, frame))
    }

    fn outcome(&self) -> String {
        let Self { layout, run } = self;
        let (railway, last) = (&layout.railway, run.last_step());
        let fate = match run.ending {
            Ending::DeadEnd => {
                format!("stops at the dead end {}", railway.name(opposite(run.points[last])))
            }
            Ending::Repeats { period } => {
                let cycle = listed(railway, &run.points[last - period..last]);
                format!("ends up repeating {}: {cycle}", counted(period, "step"))
            }
            Ending::StillGoing => {
                format!("has not repeated itself after {}", counted(last, "step"))
            }
        };
        format!("From {} the train {fate}.", railway.name(run.points[0]))
    }
}

impl Object for Train {
    const NAME: &str = "train";

    fn summary(&self) -> String {
        format!("<train over {}>", listed(&self.layout.railway, &self.run.points))
    }

    fn describe(&self) -> String {
        format!("{}\n{}", listed(&self.layout.railway, &self.run.points), self.outcome())
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

impl Drawable for Train {
    fn figure(&self, options: &Options) -> Res<Figure> {
        let figure = pictures::outcome(&self.layout.scenery(options)?.picture(), &self.run);
        Ok(Figure { caption: Some(self.outcome()), ..figure })
    }

    fn steps(&self, options: &Options) -> Res<Option<Steps<'_>>> {
        let frames = options.within("frames_per_step", 1..=100_usize)?.unwrap_or(6);
        Ok(Some(self.moments(frames, options)?))
    }

    fn numbered_steps(&self, options: &Options) -> Res<Option<Steps<'_>>> {
        Ok(Some(self.moments(1, options)?))
    }

    fn panes(&self, options: &Options) -> Res<Vec<Steps<'_>>> {
        Ok(Vec::from_iter(self.numbered_steps(options)?))
    }
}

/// One kind for every switch, or an array with one for each.
fn kinds(option: Option<Dynamic>, switches: usize) -> Result<Vec<SwitchKind>> {
    let kinds = match option {
        Some(each) if each.is_array() => Vec::from_value(&each)?,
        Some(all) => vec![SwitchKind::from_value(&all)?; switches],
        None => vec![SwitchKind::Lazy; switches],
    };
    if kinds.len() != switches {
        bail!(
            "{} for {}", counted(kinds.len(), "kind"), counted(switches, "switch");
            "give one for each, or one for all"
        );
    }
    Ok(kinds)
}

/// Each switch is set for its first branch, unless one of its branches is named.
fn first_settings(layout: &RailLayout, branches: &[Dynamic]) -> Result<Vec<usize>> {
    let mut settings = vec![None; layout.railway.switches().len()];
    for name in branches {
        let Some(Joint { switch, branch: Some(branch) }) =
            layout.railway.joint(layout.point(name)?)
        else {
            bail!(
                "{name} is not a branch of a switch";
                "a switch's branches are the last two of its three ends"
            );
        };
        if settings[switch].replace(branch) == Some(1 - branch) {
            bail!(
                "the switch with the branch {name} is set both ways";
                "name one branch of each switch"
            );
        }
    }
    Ok(settings.into_iter().map(Option::unwrap_or_default).collect())
}

natives!(
    /// Lets a train run from a point (default the first) until it repeats itself or meets a dead
    /// end.
    ///
    /// `switches` is `"lazy"` (the default: each stays set for the branch that a train last came
    /// from), `"sprung"` (each keeps its setting) or an array with a kind for each. `settings`
    /// names branches to set at the start, in place of each switch's first, and `steps` fixes the
    /// length of the run. It draws as the track that the train keeps to, or as one `step`, and
    /// saves as a GIF with `frames_per_step` (default 6).
    ///
    /// ```rhai
    /// let dumbbell = railway("A1 B1 B2 / A2 C1 C2");
    /// assert_eq(train(dumbbell, "A1").period, 8);
    /// let sprung = train(dumbbell, "A1", #{switches: "sprung"});
    /// assert_eq(sprung.points, ["A1", "C1", "A2", "B1", "A1"]);
    /// ```
    fn train(layout: Rc<RailLayout>, start: Option<&Dynamic>, options: Option<Map>) -> Res<Train> {
        let (start, options) = Options::after(start, options)?;
        let start = start.map(|name| layout.point(name)).transpose()?.unwrap_or(0);
        let kinds = kinds(options.get("switches")?, layout.railway.switches().len());
        let settings = first_settings(&layout, &options.or("settings", Array::new())?);
        let steps = options.get("steps")?;
        options.finish()?;
        let kinds = kinds.map_err(|error| error.at("option `switches`"))?;
        let settings = settings.map_err(|error| error.at("option `settings`"))?;
        Ok(Train {
            run: Run::new(&layout.railway, start, &kinds, settings, steps, stop::watch())?,
            layout,
        })
    }

    /// Where the train is after each step, from its start.
    #[script = ".points"]
    fn points(train: Rc<Train>) -> Res<Vec<String>> {
        train.layout.names(train.run.points.iter().copied())
    }

    /// A map for each step: `#{step, point}`.
    #[script = ".steps"]
    fn steps(train: Rc<Train>) -> Res<Vec<Map>> {
        memory::reserve("the list of steps", train.run.points.len(), STEP_BYTES)?;
        let points = train.layout.names(train.run.points.iter().copied())?.into_iter().enumerate();
        Ok(points.map(|(step, point)| record! { "step": step, "point": point }).collect())
    }

    /// The number of steps after which the train and every switch are as they were, or `()` if that
    /// never came.
    #[script = ".period"]
    fn period(train: Rc<Train>) -> Res<Option<usize>> {
        Ok(if let Ending::Repeats { period } = train.run.ending { Some(period) } else { None })
    }

    /// The branch that each switch is set for after a step.
    ///
    /// ```rhai
    /// let run = train(railway("A1 B1 B2 / A2 C1 C2"), "A1");
    /// assert_eq([run.settings_after(0), run.settings_after(2)], [["B1", "C1"], ["B1", "C2"]]);
    /// ```
    fn settings_after(train: Rc<Train>, step: usize) -> Res<Vec<String>> {
        let settings = train
            .layout
            .railway
            .switches()
            .iter()
            .zip(train.run.settings_after(train.checked(step)?));
        train.layout.names(settings.map(|(ends, branch)| ends[1 + branch]))
    }
);
