//! The user's own algorithms: their steps, their pictures and their growth.

mod growth;
mod records;
mod trace;

use std::rc::Rc;

use rhai::{EvalAltResult, FnPtr};

use crate::algo::graph::Graph;
use crate::algo::trace::{Opaque, Trace};
use crate::support::Error;
use crate::support::text::counted;
use crate::values::display::inline;
use crate::values::object::as_object;
use crate::values::prelude::*;
use crate::vm::{Likeness, Machine, Observing, is_closure};

pub const TOPICS: &[Topic] = &[trace::TOPIC, records::TOPIC, growth::TOPIC];

/// The columns for a value that a trace cannot look into.
const SUMMARY_COLUMNS: usize = 60;
/// Of a longer deque or heap, a trace keeps only the summary.
const LONGEST_QUEUE: usize = 64;

/// A function of the user's, given as itself or by its name.
#[derive(Clone)]
struct Algorithm(FnPtr);

impl FromValue for Algorithm {
    fn from_value(value: &Dynamic) -> crate::support::Result<Self> {
        let by_name = || FnPtr::new(Text::from_value(value).ok()?).ok();
        FnPtr::from_value(value).or_else(|error| by_name().ok_or(error)).map(Self).map_err(
            |error| {
                error.hint("give the function itself, without calling it, as in trace(fib, [5])")
            },
        )
    }
}

impl Algorithm {
    /// `None` for a closure.
    fn name(&self) -> Option<&str> {
        (!is_closure(&self.0)).then(|| self.0.fn_name())
    }

    fn call(&self, context: Context, args: &[Dynamic]) -> Res<Dynamic> {
        let machine = Machine::of(context);
        let target = machine.target_by_name(&self.0);
        let mut args = args.to_vec();
        let (count, position) = (args.len(), context.call_position());
        let outcome = machine.call_pointer(&self.0, target.as_deref(), None, &mut args, position);
        outcome.map_err(|error| match *error {
            EvalAltResult::ErrorFunctionNotFound(..) => {
                let name = self.name().map_or("the closure".into(), |name| format!("`{name}`"));
                Error::new(format!("{name} cannot be called with {}", counted(count, "argument")))
                    .hint(
                        "list all its arguments in one array, so that a lone array is [[3, 1, 2]]",
                    )
                    .into()
            }
            _ => error,
        })
    }

    /// Calls it with every probe at work.
    fn observe(&self, context: Context, args: &[Dynamic], how: Observing) -> Res<(Dynamic, Trace)> {
        let (result, trace) = Machine::of(context).observe(how, || self.call(context, args));
        Ok((result?, trace))
    }
}

fn likeness(value: &Dynamic) -> Likeness {
    let object = as_object(value);
    let original = match object.as_ref().and_then(|object| object.as_queue()) {
        Some(queue) if queue.count() <= LONGEST_QUEUE => return Likeness::Items(queue.waiting()),
        // A second owner would make each change to a queue copy it.
        Some(_) => None,
        None => Some(Box::new(value.clone()) as _),
    };
    let graph = value.read_lock::<Rc<Graph>>().map(|graph| graph.clone());
    Likeness::Opaque(Opaque { summary: inline(value, SUMMARY_COLUMNS), original, graph })
}
