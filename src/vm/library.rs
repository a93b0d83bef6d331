//! The functions, constants and imports that a piece of code can see.

use std::cell::{OnceCell, RefCell};
use std::rc::{Rc, Weak};

use rhai::{AST, Dynamic, ImmutableString, Module, ScriptFuncDef, Shared};
use rustc_hash::FxHashMap;

use super::code::Code;
use super::syntax::{self, Node};
use super::{Machine, compile};
use crate::support::Res;

/// The value of `global::NAME`, once its `const` has run.
pub type Constant = Rc<RefCell<Option<Dynamic>>>;

/// What the top level of one file, or of the prompt, has set up so far.
#[derive(Default)]
pub struct Globals {
    pub constants: RefCell<FxHashMap<ImmutableString, Constant>>,
    pub imports: RefCell<FxHashMap<ImmutableString, Rc<Library>>>,
    pub exports: RefCell<FxHashMap<ImmutableString, Dynamic>>,
}

impl Globals {
    pub fn constant(&self, name: &ImmutableString) -> Constant {
        self.constants.borrow_mut().entry(name.clone()).or_default().clone()
    }
}

/// Takes the place of a function's body, and is handed the function that it stands in for.
pub type Wrapper = Rc<dyn Fn(&Machine, &mut [Dynamic], &Body<'_>) -> Res<Dynamic>>;
type Body<'a> = dyn Fn(&mut [Dynamic]) -> Res<Dynamic> + 'a;

#[derive(Clone)]
pub struct Definition {
    pub syntax: Shared<ScriptFuncDef>,
    /// The name of the file or the input that it was written in.
    pub source: ImmutableString,
    pub wrapper: Option<Wrapper>,
}

/// A fixed set of functions. Defining more at the prompt makes a new library, so compiled code can
/// call by address, and an old closure keeps the functions that it was made with.
pub struct Library {
    pub globals: Rc<Globals>,
    /// Whether it belongs to the script or the prompt, and not to a module.
    pub is_main: bool,
    definitions: FxHashMap<ImmutableString, Vec<Definition>>,
    functions: RefCell<FxHashMap<ImmutableString, Rc<[Rc<Function>]>>>,
    /// The functions as Rhai's evaluator needs them.
    pub(super) for_walker: OnceCell<Shared<Module>>,
}

impl Library {
    pub(super) fn empty(is_main: bool) -> Self {
        Self {
            globals: Rc::default(),
            is_main,
            definitions: FxHashMap::default(),
            functions: RefCell::default(),
            for_walker: OnceCell::new(),
        }
    }

    fn successor(&self) -> Self {
        Self {
            globals: self.globals.clone(),
            definitions: self.definitions.clone(),
            ..Self::empty(self.is_main)
        }
    }

    /// This library and the functions of a script, which replace any of the same signature.
    pub(super) fn extended(&self, ast: &AST) -> Self {
        let mut library = self.successor();
        let source = ImmutableString::from(ast.source().unwrap_or_default());
        for syntax in ast.iter_fn_def() {
            let overloads = library.definitions.entry(syntax.name.clone()).or_default();
            overloads.retain(|old| {
                old.syntax.params.len() != syntax.params.len()
                    || old.syntax.this_type != syntax.this_type
            });
            let definition =
                Definition { syntax: syntax.clone(), source: source.clone(), wrapper: None };
            // A method for one type comes before the one for any.
            overloads
                .insert(if syntax.this_type.is_some() { 0 } else { overloads.len() }, definition);
        }
        library
    }

    /// This library with every call of one function going through a wrapper, its own included.
    pub(super) fn wrapping(&self, name: &str, wrapper: &Wrapper) -> Self {
        let mut library = Self { is_main: false, ..self.successor() };
        for definition in library.definitions.get_mut(name).into_iter().flatten() {
            definition.wrapper = Some(wrapper.clone());
        }
        library
    }

    pub fn definitions(&self) -> impl Iterator<Item = &Definition> {
        self.definitions.values().flatten()
    }

    pub fn named(&self, name: &str) -> &[Definition] {
        self.definitions.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn overloads(self: &Rc<Self>, name: &str) -> Option<Rc<[Rc<Function>]>> {
        if let Some(known) = self.functions.borrow().get(name) {
            return Some(known.clone());
        }
        let (name, definitions) = self.definitions.get_key_value(name)?;
        let function =
            |definition: &Definition| Function::new(definition.clone(), self, Vec::new());
        let overloads: Rc<[_]> = definitions.iter().map(function).collect();
        self.functions.borrow_mut().insert(name.clone(), overloads.clone());
        Some(overloads)
    }

    /// The function that a plain call reaches.
    pub fn function(self: &Rc<Self>, name: &str, arity: usize) -> Option<Rc<Function>> {
        let fits = |function: &&Rc<Function>| {
            function.arity() == arity && function.definition.syntax.this_type.is_none()
        };
        self.overloads(name)?.iter().find(fits).cloned()
    }

    /// Code holds its closures, and they hold their library, so the circle is cut by hand.
    pub(super) fn release(&self) {
        self.functions.take();
        for constant in self.globals.constants.take().into_values() {
            constant.take();
        }
        self.globals.imports.take();
        self.globals.exports.take();
    }
}

/// What `this` is in one call. A function is compiled for each way that it is called.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum This {
    Unbound,
    Variable,
    Constant,
}

pub struct Function {
    pub definition: Definition,
    library: Weak<Library>,
    /// For each variable that a closure has captured, whether it is a constant. These are its
    /// first parameters.
    pub captures: Vec<bool>,
    pub uses_this: bool,
    pub(super) changes_this: OnceCell<bool>,
    /// Plain and observed, for each kind of `this`.
    code: [[OnceCell<Option<Rc<Code>>>; 3]; 2],
}

impl Function {
    pub fn new(definition: Definition, library: &Rc<Library>, captures: Vec<bool>) -> Rc<Self> {
        let mut uses_this = false;
        syntax::visit_all(syntax::body(&definition.syntax), &mut |node| {
            uses_this |=
                matches!(node, Node::Expr(rhai::Expr::ThisPtr(_))) || syntax::needs_scope(node);
        });
        let library = Rc::downgrade(library);
        Rc::new(Self {
            definition,
            library,
            captures,
            uses_this,
            changes_this: OnceCell::new(),
            code: Default::default(),
        })
    }

    pub fn arity(&self) -> usize {
        self.definition.syntax.params.len()
    }

    pub fn library(&self) -> Rc<Library> {
        self.library.upgrade().expect("whoever holds a function keeps its library")
    }

    /// Compiled on the first call. `None` if it is left to Rhai's evaluator.
    #[inline]
    pub fn code(&self, machine: &Machine, this: This) -> Option<&Rc<Code>> {
        let compile = || compile::function(machine, self, this).map(Rc::new);
        self.code[usize::from(machine.is_observing())][this as usize].get_or_init(compile).as_ref()
    }
}
