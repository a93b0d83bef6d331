//! The engine: limits, the stdlib, imports, error reports and help.

mod builtins;
pub mod catalogue;
mod closures;
pub mod embedded;
pub mod help;
mod hints;
mod imports;
pub mod limits;
mod report;
mod sources;
mod stdlib;

use std::collections::{BTreeMap, HashSet};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::rc::Rc;
use std::sync::{Mutex, Once, PoisonError};

use rhai::{
    AST, Caches, Dynamic, Engine, EvalAltResult, EvalContext, Expr, ImmutableString, Locked,
    Module, Position, Scope, Shared, StmtBlock,
};

use crate::bindings;
use crate::host::{Host, Limits};
use crate::support::stop;
use crate::values::native::{self, Res};
pub use report::Report;
pub use sources::Source;

/// Evaluates one input after another. Variables, functions, imports and constants carry over.
pub struct Interpreter {
    pub host: Rc<Host>,
    pub engine: Engine,
    pub scope: Scope<'static>,
    functions: AST,
    imports: BTreeMap<ImmutableString, Shared<Module>>,
    limits: Limits,
    sources: Rc<sources::Sources>,
    importer: imports::Importer,
    settled: Option<Rc<closures::Settled>>,
    /// Whether a script has called `exit`.
    pub exited: bool,
}

impl Interpreter {
    pub fn new(host: Rc<Host>, limits: Limits, args: &[String]) -> Self {
        let mut engine = Engine::new();
        let sources = Rc::default();
        let importer = imports::Importer::new(Rc::clone(&sources));
        limits::install(&mut engine, host.watch);
        builtins::install(&mut engine);
        native::register(&mut engine, bindings::topics().chain([&help::TOPIC]));
        stdlib::register(&mut engine, &sources);
        let mut constants = Module::new();
        constants.set_var("ARGS", args.iter().cloned().map(Dynamic::from).collect::<rhai::Array>());
        engine.register_global_module(constants.into());
        engine.set_module_resolver(importer.clone());
        let console = host.console.clone();
        engine.on_print(move |text| console.print(text));
        let console = host.console.clone();
        engine.on_debug(move |text, _, _| console.notice(text));
        Self {
            host,
            engine,
            scope: Scope::new(),
            functions: AST::empty(),
            imports: BTreeMap::new(),
            limits,
            sources,
            importer,
            settled: None,
            exited: false,
        }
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
        let entered = self.host.enter(self.limits);
        let outcome = surviving_panics(|| {
            let value = self.evaluate(source.clone())?;
            stop::check()?;
            finish(&value)?;
            stop::check()?;
            Ok(value)
        });
        drop(entered);
        self.drop_shadowed_variables();
        outcome.map_err(|error| Report::new(&error, source, self))
    }

    /// The name and parameters of each function that the user has defined.
    pub fn user_functions(&self) -> impl Iterator<Item = rhai::ScriptFnMetadata<'_>> {
        self.functions.iter_functions().filter(|function| !function.name.starts_with("anon$"))
    }

    fn evaluate(&mut self, source: Rc<Source>) -> Res<Dynamic> {
        let mut global = self.engine.new_global_runtime_state();
        global.source = Some(source.name.as_str().into());
        let ast = self.sources.compile(&self.engine, source)?;
        self.functions += ast.clone_functions_only();
        self.importer.forget();
        if self.settled.is_some() || closures::may_occur(&ast) {
            self.settled
                .get_or_insert_with(|| closures::Settled::install(&mut self.engine))
                .reset();
        }
        global.lib.push(self.functions.shared_lib().clone());
        global.extend(self.imports.clone());
        let constants = self.scope.iter_raw().filter(|(_, constant, _)| *constant);
        global.constants = Some(Shared::new(Locked::new(
            constants.map(|(name, _, value)| (name.into(), value.clone())).collect(),
        )));

        // As a block that is not rewound, since Rhai's own entry points discard the imports.
        let block = Expr::Stmt(Box::new(StmtBlock::new(
            ast.statements().iter().cloned(),
            Position::NONE,
            Position::NONE,
        )));
        let mut caches = Caches::new();
        let mut context =
            EvalContext::new(&self.engine, &mut global, &mut caches, &mut self.scope, None);
        let outcome = context.eval_expression_tree_raw(&(&block).into(), false);
        self.imports
            .extend(global.scan_imports_raw().map(|(name, module)| (name.clone(), module.clone())));
        outcome.map(Dynamic::flatten).or_else(|error| match error.unwrap_inner() {
            EvalAltResult::Return(value, _) => Ok(value.flatten_clone()),
            EvalAltResult::Exit(value, _) => {
                self.exited = true;
                Ok(value.flatten_clone())
            }
            _ => Err(error),
        })
    }

    /// A second `let a` hides the first for good, so its memory can go.
    fn drop_shadowed_variables(&mut self) {
        let mut seen = HashSet::new();
        let mut kept: Vec<_> = std::mem::take(&mut self.scope).into_iter().collect();
        kept.reverse();
        kept.retain(|(name, ..)| seen.insert(name.clone()));
        for (name, value, _) in kept.into_iter().rev() {
            self.scope.push_dynamic(name, value);
        }
    }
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
