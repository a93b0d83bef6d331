//! Compiles Rhai's syntax tree to register code, and runs that.
//!
//! Rhai remains the parser, the values and the library. Its own evaluator, the *walker*, is the
//! oracle that this is tested against, and runs the little that is not compiled.

mod code;
mod compile;
mod depth;
mod letters;
mod library;
pub mod lint;
mod native;
mod observer;
mod pointer;
mod run;
pub mod sharing;
mod syntax;
mod top_level;
mod walker;

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};

pub use depth::{CALL_LEVELS, STACK_BYTES, note_top_of_stack};
pub use library::{Definition, Library, Wrapper};
pub use native::RHAI_VERBS;
pub use observer::{Likeness, Observing};
pub use pointer::{Args, Callback, Target, is_closure};
use rhai::{
    AST, Dynamic, Engine, GlobalRuntimeState, ImmutableString, Module, NativeCallContext,
    OptimizationLevel, Position, Shared,
};
pub use run::equality::same;
use rustc_hash::{FxHashMap, FxHashSet};
pub use top_level::{Variable, Variables};

use crate::support::{Res, Watch};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Evaluator {
    Compiler,
    /// Rhai's own, for every function. Tests compare the two.
    Walker,
}

/// Finds and runs the module that an `import` names. It is told the importing source's name.
pub type Importer = Box<dyn Fn(&Machine, &str, &str, Position) -> Res<Rc<Library>>>;

/// What the machine must be told about the native library.
pub struct Setup {
    pub engine: Engine,
    pub watch: &'static Watch,
    pub evaluator: Evaluator,
    pub importer: Importer,
    /// Values that every function sees, such as `ARGS`.
    pub presets: Presets,
    /// The native functions beyond Rhai's own that may change their first argument.
    pub verbs: Vec<&'static str>,
    /// A module with the ways to loop over native values.
    pub iterators: fn() -> Module,
    /// The allocation behind a native value, which lasts only as long as the value is unchanged.
    pub identify: fn(&Dynamic) -> Option<Rc<dyn Any>>,
}

/// Constants that every function sees, such as `ARGS`.
type Presets = FxHashMap<&'static str, Dynamic>;

/// A module, with its form for the walker once that is made.
type Loaded = (Rc<Library>, Option<Shared<Module>>);

pub struct Machine {
    pub engine: Engine,
    watch: &'static Watch,
    evaluator: Evaluator,
    importer: Importer,
    presets: Presets,
    verbs: FxHashSet<&'static str>,
    /// What native functions see of Rhai's state, when compiled code calls them.
    native_state: GlobalRuntimeState,
    /// The latest library of the script or the prompt.
    main: RefCell<Rc<Library>>,
    /// Every library whose code may still run, since a call does not hold its own.
    libraries: RefCell<Vec<Rc<Library>>>,
    /// The text of each source, by its name, for a trace to quote.
    texts: RefCell<FxHashMap<String, Rc<str>>>,
    /// The closures of Rhai's evaluator that have been compiled, so as to be observed.
    adopted_closures: RefCell<FxHashMap<String, Rc<Target>>>,
    snippets: RefCell<FxHashMap<&'static str, Rc<AST>>>,
    modules: RefCell<Vec<Loaded>>,
    targets: RefCell<FxHashMap<*const u8, Weak<Target>>>,
    depth: Cell<usize>,
    #[expect(clippy::vec_box, reason = "a stack is taken and put back on every callback")]
    spare_stacks: RefCell<Vec<Box<run::Stack>>>,
    /// That of a script which keeps no variables, whether it has ended or is waiting.
    last_stack: RefCell<Option<Box<run::Stack>>>,
    loans: run::loans::Loans,
    observer: RefCell<Option<Box<observer::Observer>>>,
    letters: letters::Letters,
    properties: run::properties::Remembered,
    iterators: (fn() -> Module, OnceCell<GlobalRuntimeState>),
    closure_watch: Rc<walker::Settled>,
}

/// How a native function finds the machine. It travels as the tag of Rhai's state.
#[derive(Clone)]
struct Link {
    machine: Weak<Machine>,
    is_compiled: bool,
}

impl Link {
    fn of(context: &NativeCallContext) -> (Rc<Machine>, bool) {
        let link = context.tag().and_then(Dynamic::read_lock::<Self>);
        let found = link.and_then(|link| Some((link.machine.upgrade()?, link.is_compiled)));
        found.expect("a native function runs inside a machine")
    }
}

impl Machine {
    pub fn new(setup: Setup) -> Rc<Self> {
        let Setup { mut engine, watch, evaluator, importer, mut presets, verbs, .. } = setup;
        // Rhai's optimiser would compare floats its own way, and the compiler has no need of it.
        engine.set_optimization_level(OptimizationLevel::None);
        depth::install(&mut engine, watch);
        let closure_watch = walker::install(&mut engine, presets.clone());
        presets.values_mut().for_each(sharing::make_handle);
        run::errors::install(&mut engine);
        Rc::new_cyclic(|machine: &Weak<Self>| {
            let link = |is_compiled| Dynamic::from(Link { machine: machine.clone(), is_compiled });
            engine.set_default_tag(link(false));
            engine.set_module_resolver(walker::Resolver(machine.clone()));
            let mut native_state = engine.new_global_runtime_state();
            native_state.tag = link(true);
            Self {
                engine,
                watch,
                evaluator,
                importer,
                presets,
                verbs: verbs.into_iter().chain(RHAI_VERBS.iter().copied()).collect(),
                native_state,
                main: RefCell::new(Rc::new(Library::empty(true))),
                libraries: RefCell::default(),
                texts: RefCell::default(),
                adopted_closures: RefCell::default(),
                snippets: RefCell::default(),
                modules: RefCell::default(),
                targets: RefCell::default(),
                depth: Cell::new(0),
                spare_stacks: RefCell::default(),
                last_stack: RefCell::default(),
                observer: RefCell::default(),
                loans: run::loans::Loans::default(),
                letters: letters::Letters::default(),
                properties: run::properties::Remembered::new(setup.identify),
                iterators: (setup.iterators, OnceCell::new()),
                closure_watch,
            }
        })
    }

    /// The machine that called a native function.
    pub fn of(context: &NativeCallContext) -> Rc<Self> {
        Link::of(context).0
    }

    pub fn keep_text(&self, source: &str, text: &str) {
        self.texts.borrow_mut().insert(source.into(), text.into());
    }

    /// The functions of the script or the prompt.
    pub fn main(&self) -> Rc<Library> {
        self.main.borrow().clone()
    }

    /// The script's library if it has a function of this name, or else the latest module that has.
    pub fn library_with(&self, name: &str) -> Option<Rc<Library>> {
        let modules = self.modules.borrow();
        let modules = modules.iter().rev().map(|(library, _)| library.clone());
        [self.main()].into_iter().chain(modules).find(|library| !library.named(name).is_empty())
    }

    /// Whether a loaded module has a function of this name, and keeps it to itself.
    pub fn is_private(&self, name: &str) -> bool {
        let modules = self.modules.borrow();
        let mut functions = modules.iter().flat_map(|(library, _)| library.named(name));
        functions.any(|function| function.syntax.access.is_private())
    }

    /// A target for the function `name`, all of whose calls go through a wrapper. Those are its
    /// recursive calls too, and those of the other functions that it calls.
    pub fn wrapped(&self, library: &Library, name: &str, wrapper: &Wrapper) -> Target {
        Target::Named(name.into(), Rc::new(library.wrapping(name, wrapper)))
    }

    fn adopt(&self, library: Library) -> Rc<Library> {
        let library = Rc::new(library);
        self.libraries.borrow_mut().push(library.clone());
        library
    }

    #[inline]
    fn context<'a>(&'a self, name: &'a str, position: Position) -> NativeCallContext<'a> {
        (&self.engine, name, None, &self.native_state, position).into()
    }

    fn may_change(&self, native: &str) -> bool {
        self.verbs.contains(native)
    }

    /// As `type_of` gives it.
    fn type_name(&self, value: &Dynamic) -> &str {
        self.engine.map_type_name(value.type_name())
    }

    fn mismatch(&self, wanted: &str, got: &Dynamic, at: Position) -> Box<rhai::EvalAltResult> {
        // Rhai names the type as it stands in memory.
        let got = got.type_name();
        rhai::EvalAltResult::ErrorMismatchDataType(wanted.into(), got.into(), at).into()
    }

    /// A fixed piece of code for the walker, parsed once.
    fn snippet(&self, code: &'static str) -> Res<Rc<AST>> {
        if let Some(known) = self.snippets.borrow().get(code) {
            return Ok(known.clone());
        }
        let ast = Rc::new(self.engine.compile(code)?);
        self.snippets.borrow_mut().insert(code, ast.clone());
        Ok(ast)
    }

    fn import(&self, importer: &ImmutableString, path: &str, at: Position) -> Res<Rc<Library>> {
        (self.importer)(self, importer, path, at)
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.main.get_mut().release();
        for library in self.libraries.take() {
            library.release();
        }
    }
}
