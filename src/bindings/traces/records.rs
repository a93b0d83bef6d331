//! The steps of a trace, as maps for scripts.

use std::cell::RefCell;
use std::rc::Rc;

use super::trace::Run;
use crate::algo::trace::{Access, Happening, Replay, Value};
use crate::pictures::traces::story;
use crate::support::text::counted;
use crate::support::{Result, Watch, stop};
use crate::values::prelude::*;

pub const TOPIC: Topic = Topic {
    title: "Your own algorithms",
    functions: FUNCTIONS,
    kinds: &[Kind::standing_in::<LongSteps>()],
};

/// Past this many steps, each map is made only when it is asked for.
const MOST_IN_AN_ARRAY: usize = 50_000;

fn script_value(value: &Value) -> Result<Dynamic> {
    stop::check()?;
    Ok(match value {
        Value::Unit | Value::Function => Dynamic::UNIT,
        &Value::Truth(truth) => truth.into(),
        &Value::Int(n) => n.into(),
        &Value::Float(x) => x.into(),
        &Value::Letter(letter) => letter.into(),
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => {
            Dynamic::from_array(items.iter().map(script_value).collect::<Result<_>>()?)
        }
        Value::Map(entries) => {
            let entry =
                |(key, item): (&Rc<String>, _)| Ok((key.as_str().into(), script_value(item)?));
            Dynamic::from_map(entries.iter().map(entry).collect::<Result<_>>()?)
        }
        Value::Other(other) => {
            let original = other.original.as_ref().and_then(|any| any.downcast_ref::<Dynamic>());
            original.cloned().unwrap_or_else(|| other.summary.as_str().into())
        }
    })
}

/// Being stopped is reported by whoever asked.
fn plainly(value: &Value) -> Dynamic {
    script_value(value).unwrap_or_default()
}

/// Those of the innermost call, and of the calls around it where their names are free.
pub fn variables(replay: &Replay) -> Result<Map> {
    let mut all = Map::new();
    for (_, name, value) in replay.frames.iter().rev().flat_map(|frame| replay.variables(frame)) {
        if !all.contains_key(name) && *value != Value::Function {
            all.insert(name.into(), script_value(value)?);
        }
    }
    Ok(all)
}

fn of_access(access: &Access, value: &Value) -> Map {
    let index: Array = access.keys.iter().map(plainly).collect();
    record! { "variable": access.name(), "index": index, "value": plainly(value) }
}

pub fn of_step(replay: &Replay) -> Map {
    let (mut reads, mut writes, mut compared) = (Vec::new(), Vec::new(), Vec::new());
    for happening in &replay.happenings {
        match happening {
            Happening::Read(access) => reads.push(of_access(access, &access.value)),
            Happening::Write(access) => writes.push(of_access(access, &access.value)),
            Happening::Remove(access) => writes.push(of_access(access, &Value::Unit)),
            Happening::Compare { listing, site, sides } => {
                let operator = listing.sites[*site].operator.as_str();
                compared.push(record! {
                    "left": plainly(&sides[0]),
                    "operator": operator,
                    "right": plainly(&sides[1]),
                    "holds": story::verdict(operator, sides),
                });
            }
            _ => {}
        }
    }
    let frame = replay.frames.last();
    let mut step = record! {
        "line": frame.map(|frame| frame.site().line),
        "call": frame.map(|frame| frame.listing.title()),
        "depth": replay.frames.len().saturating_sub(1),
        "text": story::of_step(replay),
        "reads": reads,
        "writes": writes,
        "compared": compared,
    };
    let all = |arguments: &[Value]| Dynamic::from_array(arguments.iter().map(plainly).collect());
    match replay.happenings.last() {
        Some(Happening::Call { arguments, .. }) => step.extend([("args".into(), all(arguments))]),
        Some(Happening::Return(result)) => step.extend([("result".into(), plainly(result))]),
        Some(Happening::Remembered { arguments, answer, .. }) => {
            step.extend([("args".into(), all(arguments)), ("result".into(), plainly(answer))]);
        }
        _ => {}
    }
    step
}

struct LongSteps(RefCell<Replay>);

impl LongSteps {
    fn step(&self, index: usize, watch: &Watch) -> Result<Dynamic> {
        let mut replay = self.0.borrow_mut();
        replay.go_to(index, watch)?;
        Ok(of_step(&replay).into())
    }
}

impl Object for LongSteps {
    const NAME: &str = "steps";

    fn summary(&self) -> String {
        format!("<{}>", counted(self.length(), "step"))
    }
}

impl StandIn for LongSteps {
    fn length(&self) -> usize {
        self.0.borrow().step_count()
    }

    fn item(self: &Rc<Self>, index: usize) -> Dynamic {
        self.step(index, stop::watch()).unwrap_or_default()
    }
}

natives!(
    /// A map for each step: `#{line, call, depth, text, reads, writes, compared}`. The step of a
    /// call also has `args`, and that of a return has `result`.
    ///
    /// A read or a write is `#{variable, index, value}`, where `index` is an array. A comparison is
    /// `#{left, operator, right, holds}`.
    #[script = ".steps"]
    fn steps(trace: Rc<Run>) -> Res<Dynamic> {
        let steps = LongSteps(RefCell::new(Replay::new(trace.trace.clone())));
        if steps.length() > MOST_IN_AN_ARRAY {
            return Ok(steps.into_value());
        }
        let all = (0..steps.length()).map(|index| steps.step(index, stop::watch()));
        Ok(Dynamic::from_array(all.collect::<Result<_>>()?))
    }

    /// One step of a trace that has too many for an array.
    #[script = "[]"]
    fn step(steps: Rc<LongSteps>, index: Index) -> Res<Dynamic> {
        Ok(steps.step(position(index.0, steps.length(), "step")?, stop::watch())?)
    }
);
