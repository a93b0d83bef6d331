//! The compiler against Rhai's own evaluator, on random programs.
//!
//! `ORACLE_SEEDS=0..1000000 cargo test --release oracle` runs more of them.

mod programs;

use std::ops::Range;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use algoslate::host::{Console, Limits};
use algoslate::interpreter::{Interpreter, Source};
use algoslate::support::stop::Reason;
use algoslate::support::{Error, Res};
use algoslate::system::on_large_stack;
use algoslate::vm::Evaluator;
use algoslate::vm::sharing::detached;
use programs::{Generator, MODULE};
use rhai::{Dynamic, Engine, EvalAltResult};

use crate::in_process::InProcess;

const USUAL_SEEDS: Range<u64> = 0..600;
/// An interpreter keeps each source that it has run, so a new one is made now and then.
const PROGRAMS_FOR_EACH_INTERPRETER: usize = 25;

struct Side {
    place: InProcess,
    interpreter: Interpreter,
}

impl Side {
    fn new(evaluator: Evaluator) -> Self {
        let place = InProcess::new();
        place.files.put(Path::new("parts.rhai"), MODULE.into());
        let mut engine = Engine::new();
        let interrupt = || -> Res<()> { Err(Error::Stopped(Reason::Interrupted).into()) };
        engine.register_fn("interrupt", interrupt);
        let console = place.console.clone();
        engine.register_fn("note", move |error| console.print(&without_sources(error)));
        // A few programs make a list grow without measure. The walker gives up on those.
        let seconds = if evaluator == Evaluator::Walker { 0.5 } else { 60.0 };
        let limits = Limits { time: Some(Duration::from_secs_f64(seconds)), ..Limits::NONE };
        Self { interpreter: place.interpreter(engine, evaluator, limits), place }
    }

    /// All that can be seen of some inputs: output, values, errors and their places.
    fn run(&mut self, inputs: &[&str]) -> String {
        self.interpreter.variables.clear();
        self.interpreter.keeps_variables = inputs.len() > 1;
        let mut seen = String::new();
        for input in inputs {
            let outcome = self.interpreter.run_raw(Rc::new(Source::new("main", input)), |_| Ok(()));
            seen += &self.place.console.printed.take();
            seen += &match outcome {
                Ok(value) => format!("value: {:?}\n", detached(value)),
                Err(error) => described(&error),
            };
        }
        seen
    }
}

/// A caught error as text. Rhai loses track of the file inside a function, and the compiler does not.
fn without_sources(error: Dynamic) -> String {
    let mut error = detached(error);
    if let Ok(mut fields) = error.as_map_mut() {
        fields.remove("source");
    }
    let mut text = format!("{error:?}");
    for source in ["main", "parts.rhai"] {
        text =
            text.replace(&format!(" @ '{source}'"), "").replace(&format!(" (from '{source}')"), "");
    }
    text
}

fn described(error: &EvalAltResult) -> String {
    match error {
        EvalAltResult::ErrorInFunctionCall(name, _, inner, at) => {
            format!("in {name} at {at}\n{}", described(inner))
        }
        EvalAltResult::ErrorTerminated(reason, _) => format!("{}\n", reason.clone_cast::<Reason>()),
        _ => format!("error: {error}\n"),
    }
}

/// Whether a program met one of the differences that the manual lists.
fn is_meant_to_differ(compiled: &str, walked: &str) -> bool {
    // Where `x[k] += 1` finds no items in `x`, Rhai names the write, and the compiler the read.
    let names_read = walked.contains("] = ") && compiled.contains("Indexer unavailable");
    let is_error = |line: &str| line.contains("error") || line.starts_with("in ");
    // Of two errors in one change to a constant, each may report another.
    let names_other_error = first_difference(compiled, walked).is_some_and(|(ours, theirs)| {
        is_error(ours) && is_error(theirs) && [ours, theirs].concat().contains("modify constant")
    });
    names_read
        || names_other_error
        || compiled.contains("cannot order text")
        || walked.contains("Data race")
}

fn first_difference<'a>(compiled: &'a str, walked: &'a str) -> Option<(&'a str, &'a str)> {
    compiled.lines().zip(walked.lines()).find(|(ours, theirs)| ours != theirs)
}

fn seeds() -> Range<u64> {
    let Ok(range) = std::env::var("ORACLE_SEEDS") else { return USUAL_SEEDS };
    let (first, end) = range.split_once("..").unwrap();
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn compiled_code_does_what_rhai_does() {
    // A few programs recurse without end.
    on_large_stack(compare_programs).unwrap();
}

fn compare_programs() {
    let seeds: Vec<u64> = seeds().collect();
    let (mut compared, mut finished) = (0, 0);
    let mut faults = Vec::new();
    for batch in seeds.chunks(PROGRAMS_FOR_EACH_INTERPRETER) {
        let [mut compiler, mut walker] = [Evaluator::Compiler, Evaluator::Walker].map(Side::new);
        for &seed in batch {
            let (program, inspection) = Generator::new(seed).program();
            // As at the prompt, where variables outlast an error, or as a script.
            let inputs = &[&*program, &inspection][..1 + seed as usize % 2];
            let walked = walker.run(inputs);
            if walked.contains(&Reason::TimedOut.to_string()) {
                continue;
            }
            let compiled = compiler.run(inputs);
            if is_meant_to_differ(&compiled, &walked) {
                continue;
            }
            let difference = first_difference(&compiled, &walked);
            if difference.is_some() {
                // A bare `catch` may have swallowed the error that would have explained it.
                let telling = program.replace("catch {", "catch (e) { note(e);");
                if is_meant_to_differ(&compiler.run(&[&telling]), &walker.run(&[&telling])) {
                    continue;
                }
            }
            compared += 1;
            finished +=
                usize::from(!walked.contains("\nerror: ") && !walked.starts_with("error: "));
            if let Some((ours, theirs)) = difference {
                faults.push((
                    format!("seed {seed}:\n  compiled: {ours}\n  walked:   {theirs}"),
                    program,
                ));
            }
        }
    }
    println!("{compared} programs were compared, and {finished} of them ran to their end");
    faults.sort_by_key(|(_, program)| program.len());
    if let Some((_, shortest)) = faults.first() {
        let list: Vec<&str> = faults.iter().take(10).map(|(fault, _)| fault.as_str()).collect();
        panic!("{} differ:\n{}\nThe shortest is:\n{shortest}", faults.len(), list.join("\n"));
    }
    assert!(compared > seeds.len() * 3 / 4 && finished > compared / 3);
}

/// A trace keeps changes and not values, so any change that it missed would show in the variables
/// that it makes again.
#[test]
fn a_traced_function_does_the_same_and_its_steps_lead_to_its_result() {
    on_large_stack(|| {
        let seeds: Vec<u64> = seeds().step_by(2).collect();
        let mut finished = 0;
        for batch in seeds.chunks(PROGRAMS_FOR_EACH_INTERPRETER) {
            let [mut plain, mut traced] = [Evaluator::Compiler; 2].map(Side::new);
            for &seed in batch {
                let code = Generator::new(seed).main_function();
                let run = |side: &mut Side, call: &str| side.run(&[&format!("{code}\n{call}")]);
                let expected = run(&mut plain, "let r = main(); [r, r]");
                if expected.contains(&Reason::TimedOut.to_string()) {
                    continue;
                }
                let got = run(&mut traced, "let t = trace(main); [t.result, t.steps[-1].result]");
                let without_callers = |text: &str| {
                    let lines = text.lines().filter(|line| !line.starts_with("in main at"));
                    lines.collect::<Vec<_>>().join("\n")
                };
                assert_eq!(
                    without_callers(&got),
                    without_callers(&expected),
                    "seed {seed}:\n{code}"
                );
                finished += usize::from(expected.contains("value: "));
            }
        }
        assert!(finished > seeds.len() / 3);
    })
    .unwrap();
}
