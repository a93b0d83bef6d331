//! Running the top level of a script, a module or an input at the prompt.

use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;

use indexmap::IndexMap;
use rhai::{AST, Dynamic, ImmutableString, Position};
use rustc_hash::FxBuildHasher;

use super::compile::{self, Keep};
use super::library::{Library, This};
use super::run::Stack;
use super::sharing::share;
use super::{Machine, native, walker};
use crate::support::Res;

pub struct Variable {
    pub(super) value: Dynamic,
    pub is_constant: bool,
    /// Whether a closure has captured it.
    pub(super) is_cell: bool,
}

impl Variable {
    pub fn new(value: Dynamic) -> Self {
        Self { value, is_constant: false, is_cell: false }
    }

    /// Hands `look` the variable's value.
    pub fn with<T>(&self, look: impl FnOnce(&Dynamic) -> T) -> T {
        match self.value.read_lock::<Dynamic>() {
            Some(inside) if self.is_cell => look(&inside),
            _ => look(&self.value),
        }
    }

    fn copy(&mut self) -> Dynamic {
        if self.is_cell
            && let Some(mut inside) = self.value.write_lock::<Dynamic>()
        {
            return share(&mut inside);
        }
        share(&mut self.value)
    }
}

/// The variables that last from one input to the next.
pub type Variables = IndexMap<ImmutableString, Variable, FxBuildHasher>;

impl Machine {
    /// Runs a script or an input, whose functions join those of the earlier ones. With no
    /// `variables`, none are kept, which spares the copies that an error would need.
    pub fn run(&self, ast: &AST, variables: Option<&mut Variables>) -> Res<Dynamic> {
        if ast.has_functions() {
            self.main.replace(self.adopt(self.main().extended(ast)));
        }
        self.depth.set(0);
        let outcome = match variables {
            Some(variables) => self.run_in(ast, &self.main(), variables, Keep::All),
            None => self.run_in(ast, &self.main(), &mut Variables::default(), Keep::Nothing),
        };
        if !self.is_waiting() {
            self.tidy_up();
        }
        outcome
    }

    /// Whether a script has been left standing, because it must wait and its host cannot.
    pub fn is_waiting(&self) -> bool {
        self.last_stack.borrow().as_ref().is_some_and(|stack| stack.is_waiting())
    }

    pub fn resume(&self) -> Res<Dynamic> {
        let mut stack = self.last_stack.take().unwrap_or_else(Stack::new);
        let outcome = stack.resume(self).map(|reg| stack.window()[usize::from(reg)].take());
        self.last_stack.replace(Some(stack));
        outcome
    }

    fn tidy_up(&self) {
        self.forget_unused_libraries();
        self.loans.forget();
        self.observer.take();
        self.adopted_closures.take();
        self.letters.forget();
        self.properties.forget();
        self.spare_stacks.borrow_mut().truncate(1);
    }

    /// Runs a module's top level, and gives its functions and exports.
    pub fn load(&self, ast: &AST) -> Res<Rc<Library>> {
        let library = self.library_of(ast);
        let mut exported = Variables::default();
        match self.run_in(ast, &library, &mut exported, Keep::Exports) {
            Err(error) if !matches!(*error, rhai::EvalAltResult::Exit(..)) => return Err(error),
            _ => {}
        }
        for (name, mut variable) in exported {
            library.globals.exports.borrow_mut().insert(name, variable.copy());
        }
        self.modules.borrow_mut().push((library.clone(), None));
        Ok(library)
    }

    /// The functions of a file whose top level is not run.
    pub fn library_of(&self, ast: &AST) -> Rc<Library> {
        self.adopt(Library::empty(false).extended(ast))
    }

    /// Calls a library's function for a native function, whose first argument may be the caller's
    /// own variable.
    pub fn call_for_native(
        &self,
        context: &rhai::NativeCallContext,
        library: &Rc<Library>,
        name: &str,
        args: &mut [&mut Dynamic],
    ) -> Res<Dynamic> {
        let is_compiled = super::Link::of(context).1;
        let copy =
            |arg: &mut &mut Dynamic| if is_compiled { share(arg) } else { arg.flatten_clone() };
        let mut args: super::Args = args.iter_mut().map(copy).collect();
        let function = library.function(name, args.len());
        let function = function.ok_or_else(|| native::missing(self, name, &args))?;
        let position = context.call_position();
        let result = self.call_function(&function, None, This::Unbound, &mut args, position)?;
        Ok(if is_compiled { result } else { super::sharing::detached(result) })
    }

    /// Between inputs no code runs, so only what a value leads to is still needed.
    fn forget_unused_libraries(&self) {
        self.libraries.borrow_mut().retain(|library| Rc::strong_count(library) > 1);
    }

    fn run_in(
        &self,
        ast: &AST,
        library: &Rc<Library>,
        variables: &mut Variables,
        keep: Keep,
    ) -> Res<Dynamic> {
        let Some(program) = compile::top_level(self, ast, library, variables, keep) else {
            return walker::top_level(self, ast, library, variables, keep);
        };
        let mut stack = Stack::new();
        stack.may_wait = keep == Keep::Nothing;
        for (slot, name) in stack.window().iter_mut().zip(&program.inputs) {
            if let Some(variable) = variables.get_mut(name) {
                *slot = variable.value.take();
            }
        }
        // Even a panic must not lose the variables.
        let code = Rc::new(program.code);
        let run = AssertUnwindSafe(|| stack.run(self, code.clone(), Position::NONE));
        let outcome = panic::catch_unwind(run);
        let outcome = outcome.map(|run| run.map(|reg| stack.window()[usize::from(reg)].take()));
        let reached = stack.progress_of_first_call();
        let mut outputs: Vec<_> =
            program.outputs.iter().filter(|output| output.from as usize <= reached).collect();
        // A later `let` may have taken over the name, and with it the register.
        outputs.reverse();
        let mut seen = rustc_hash::FxHashSet::default();
        outputs.retain(|output| seen.insert(&output.name));
        for output in outputs.into_iter().rev() {
            let slot = &mut stack.window()[usize::from(output.reg)];
            let value = if keep == Keep::Exports { share(slot) } else { slot.take() };
            let variable =
                Variable { value, is_constant: output.is_constant, is_cell: output.is_cell };
            variables.insert(output.name.clone(), variable);
        }
        if keep == Keep::Nothing {
            // Its values are freed with the machine, or never if the process ends first.
            self.last_stack.replace(Some(stack));
        }
        outcome.unwrap_or_else(|panic| panic::resume_unwind(panic))
    }
}
