//! The engine: limits, the stdlib, imports, error reports and help.

pub mod assistant;
mod builtins;
pub mod catalogue;
pub mod embedded;
pub mod help;
mod hints;
mod imports;
pub mod lexer;
mod report;
mod sources;
mod stdlib;

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::rc::Rc;
use std::sync::{Mutex, Once, PoisonError};

pub use report::Report;
use rhai::{Array, Dynamic, Engine, EvalAltResult, ScriptFuncDef};
pub use sources::Source;

use crate::bindings;
use crate::host::{Host, Limits};
use crate::support::{Error, Res, stop};
use crate::values::{assignment, native, object};
use crate::vm::{Evaluator, Machine, Setup, Variables};

/// Evaluates one input after another. Variables, functions, imports and constants carry over.
pub struct Interpreter {
    pub host: Rc<Host>,
    pub variables: Variables,
    /// A script that is the last to run need not keep its variables, and is the quicker for it.
    pub keeps_variables: bool,
    /// Whether a script has called `exit`.
    pub exited: bool,
    machine: Rc<Machine>,
    limits: Limits,
    sources: Rc<sources::Sources>,
    importer: imports::Importer,
    last_source: Option<Rc<Source>>,
}

impl Interpreter {
    pub fn new(host: Rc<Host>, limits: Limits, args: &[String]) -> Self {
        Self::on_engine(Engine::new(), Evaluator::Compiler, host, limits, args)
    }

    /// For an engine that has functions of its own, or another evaluator than the usual one.
    pub fn on_engine(
        mut engine: Engine,
        evaluator: Evaluator,
        host: Rc<Host>,
        limits: Limits,
        args: &[String],
    ) -> Self {
        let sources = Rc::default();
        builtins::install(&mut engine);
        native::register(&mut engine, bindings::topics().chain([&help::TOPIC]));
        stdlib::register(&mut engine, &sources);
        let console = host.console.clone();
        engine.on_print(move |text| console.print(text));
        let console = host.console.clone();
        engine.on_debug(move |text, _, _| console.notice(text));

        let importer = imports::Importer::new(Rc::clone(&sources));
        let args: Array = args.iter().cloned().map(Dynamic::from).collect();
        let machine = Machine::new(Setup {
            engine,
            watch: host.watch,
            evaluator,
            importer: importer.for_machine(),
            presets: stdlib::textbook_pointers().chain([("ARGS", args.into())]).collect(),
            verbs: assignment::verbs().collect(),
            iterators: || builtins::with_iterators(object::iterators()),
            identify: object::identify,
        });
        let variables = Variables::default();
        Self {
            host,
            variables,
            keeps_variables: true,
            exited: false,
            machine,
            limits,
            sources,
            importer,
            last_source: None,
        }
    }

    pub fn engine(&self) -> &Engine {
        &self.machine.engine
    }

    /// Reads a script under the limits, since its file may be a pipe that never ends.
    pub fn read(&self, path: &Path) -> Result<Source, Report> {
        let _entered = self.host.enter(self.limits);
        Ok(Source::read(&*self.host.files(), path)?)
    }

    pub fn run(&mut self, source: Source) -> Result<Dynamic, Report> {
        self.run_then(source, |_| Ok(()))
    }

    /// Runs `source`, then hands its value to `finish` under the same limits.
    pub fn run_then(
        &mut self,
        source: Source,
        finish: impl FnOnce(&Dynamic) -> Res<()>,
    ) -> Result<Dynamic, Report> {
        let source = Rc::new(source);
        let outcome = self.run_raw(source.clone(), finish);
        outcome.map_err(|error| Report::new(&error, source, self))
    }

    /// As [`Self::run_then`], with the error as Rhai has it.
    pub fn run_raw(
        &mut self,
        source: Rc<Source>,
        finish: impl FnOnce(&Dynamic) -> Res<()>,
    ) -> Res<Dynamic> {
        self.last_source = Some(source.clone());
        self.guarded(|this| this.evaluate(source), finish)
    }

    /// Whether the last script is left standing, since its host could not wait for a person.
    pub fn is_waiting(&self) -> bool {
        self.machine.is_waiting()
    }

    /// Goes on with that script, as [`Self::run_then`] would have.
    pub fn resume_then(
        &mut self,
        finish: impl FnOnce(&Dynamic) -> Res<()>,
    ) -> Result<Dynamic, Report> {
        let source = self.last_source.clone().ok_or_else(|| Error::new("no script has begun"))?;
        let outcome = self.guarded(|this| this.machine.resume(), finish);
        outcome.map_err(|error| Report::new(&error, source, self))
    }

    fn guarded(
        &mut self,
        work: impl FnOnce(&mut Self) -> Res<Dynamic>,
        finish: impl FnOnce(&Dynamic) -> Res<()>,
    ) -> Res<Dynamic> {
        let _entered = self.host.enter(self.limits);
        surviving_panics(|| {
            let value = work(self).or_else(|error| match error.unwrap_inner() {
                EvalAltResult::Exit(value, _) => {
                    self.exited = true;
                    Ok(value.flatten_clone())
                }
                _ => Err(error),
            })?;
            stop::check()?;
            finish(&value)?;
            stop::check()?;
            Ok(value)
        })
    }

    /// The functions that the user has defined, in the order of their names.
    pub fn user_functions(&self) -> Vec<Rc<ScriptFuncDef>> {
        user_functions(&self.machine)
    }

    fn evaluate(&mut self, source: Rc<Source>) -> Res<Dynamic> {
        let ast = self.sources.parse(&self.machine, source)?;
        self.importer.forget();
        let variables = self.keeps_variables.then_some(&mut self.variables);
        self.machine.run(&ast, variables)
    }
}

fn user_functions(machine: &Machine) -> Vec<Rc<ScriptFuncDef>> {
    let library = machine.main();
    let mut functions: Vec<_> =
        library.definitions().map(|function| function.syntax.clone()).collect();
    functions.retain(|function| !function.name.starts_with("anon$"));
    functions.sort_by_key(|function| (function.name.clone(), function.params.len()));
    functions
}

fn surviving_panics<T>(work: impl FnOnce() -> Res<T>) -> Res<T> {
    static LAST_PANIC: Mutex<String> = Mutex::new(String::new());
    static HOOK: Once = Once::new();
    thread_local!(static CATCHING: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });
    let last_panic = || LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner);
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            *last_panic() = info.payload_as_str().unwrap_or("unknown").into();
            if !CATCHING.get() {
                usual(info);
            }
        }));
    });
    CATCHING.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(false);
    outcome.unwrap_or_else(|_| {
        crate::bail!("internal error: {}", last_panic();
            "this is a fault in algoslate and not in your script; please report it")
    })
}
