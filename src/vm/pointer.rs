//! Closures and other function pointers, and calling them from native code.

use std::cell::OnceCell;
use std::rc::Rc;

use rhai::{Dynamic, FnPtr, NativeCallContext, Position};
use smallvec::SmallVec;

use super::library::{Function, Library, This};
use super::run::repeated::Repeated;
use super::sharing::{detach, detached, share};
use super::{Link, Machine, native};
use crate::support::Res;

/// The name that every compiled closure shows. Rhai keeps names like its own to itself.
pub const CLOSURE: &str = "closure";

pub fn is_closure(function: &FnPtr) -> bool {
    function.is_anonymous() || function.fn_name() == CLOSURE
}

pub type Args = SmallVec<[Dynamic; 4]>;

type NativeFunction = dyn Fn(&Machine, &mut [Dynamic]) -> Res<Dynamic>;

/// What a pointer of ours leads to.
pub enum Target {
    /// With the library that its code needs kept alive.
    Closure(Rc<Function>, Rc<Library>),
    /// The functions of this name, or else the native ones.
    Named(rhai::ImmutableString, Rc<Library>),
    Native(Box<NativeFunction>),
}

impl Machine {
    /// A pointer that Rhai's evaluator can call too. The machine knows it again by the address of
    /// its name, which copies of it share.
    pub fn pointer(&self, name: &str, target: Target) -> Res<FnPtr> {
        let target = Rc::new(target);
        let known = Rc::downgrade(&target);
        #[expect(deprecated, reason = "Rhai marks its volatile API this way")]
        let pointer = FnPtr::from_fn(name, move |context, args| {
            let machine = Machine::of(&context);
            let mut args: Args = args.iter().map(|arg| Dynamic::clone(arg)).collect();
            let position = context.call_position();
            let result = match (&*target, &mut args[..]) {
                // Rhai puts `this` before the arguments.
                (Target::Closure(function, _), [this, rest @ ..])
                    if rest.len() == function.arity() =>
                {
                    machine.call_target(&target, Some(this), rest, position)
                }
                _ => machine.call_target(&target, None, &mut args, position),
            };
            result.map(detached)
        })?;
        self.targets.borrow_mut().insert(pointer.fn_name().as_ptr(), known);
        Ok(pointer)
    }

    #[inline]
    pub(super) fn target_of(&self, pointer: &FnPtr) -> Option<Rc<Target>> {
        self.targets.borrow().get(&pointer.fn_name().as_ptr())?.upgrade()
    }

    /// As [`Self::target_of`], but a name from anywhere else finds the script's function too.
    pub fn target_by_name(&self, pointer: &FnPtr) -> Option<Rc<Target>> {
        self.target_of(pointer).or_else(|| {
            let library =
                self.library_with(pointer.fn_name()).filter(|_| !pointer.is_anonymous())?;
            Some(Rc::new(Target::Named(pointer.fn_name().into(), library)))
        })
    }

    /// The script's function that a call through a pointer reaches.
    pub(super) fn function_of(&self, target: &Target, arity: usize) -> Option<Rc<Function>> {
        match target {
            Target::Closure(function, _) => (function.arity() == arity).then(|| function.clone()),
            // At the prompt, a name means its latest definition.
            Target::Named(name, library) if library.is_main => self.main().function(name, arity),
            Target::Named(name, library) => {
                library.function(name, arity).or_else(|| self.main().function(name, arity))
            }
            Target::Native(_) => None,
        }
    }

    /// The library that has the function which a pointer names.
    pub fn library_of_pointer(&self, pointer: &FnPtr) -> Option<Rc<Library>> {
        match self.target_of(pointer).as_deref() {
            Some(Target::Named(name, library))
                if !library.is_main && !library.named(name).is_empty() =>
            {
                Some(library.clone())
            }
            _ => self.library_with(pointer.fn_name()),
        }
    }

    /// `target` is the pointer's own, which the caller has looked up once for many calls.
    #[inline]
    pub fn call_pointer(
        &self,
        pointer: &FnPtr,
        target: Option<&Target>,
        this: Option<&mut Dynamic>,
        args: &mut [Dynamic],
        position: Position,
    ) -> Res<Dynamic> {
        let Some(target) = target else { return self.call_foreign(pointer, this, args, position) };
        if !pointer.is_curried() {
            return self.call_target(target, this, args, position);
        }
        let mut all = Args::new();
        for value in pointer.curry() {
            all.push(value.clone());
        }
        for value in args {
            all.push(value.take());
        }
        self.call_target(target, this, &mut all, position)
    }

    /// `args` start with the pointer's curried values, and are used up.
    pub fn call_target(
        &self,
        target: &Target,
        this: Option<&mut Dynamic>,
        args: &mut [Dynamic],
        position: Position,
    ) -> Res<Dynamic> {
        if let Some(function) = self.function_of(target, args.len()) {
            let mode = if this.is_some() { This::Variable } else { This::Unbound };
            return self.call_function(&function, this, mode, args, position);
        }
        match target {
            Target::Closure(function, _) => {
                Err(native::missing(self, &function.definition.syntax.name, args))
            }
            Target::Named(name, _) => {
                let mut args: Vec<&mut Dynamic> = this.into_iter().chain(args).collect();
                if let Some(first) = args.first_mut()
                    && self.may_change(name)
                {
                    super::sharing::own(first);
                }
                self.context(name, position).call_native_fn_raw(name, true, &mut args)
            }
            Target::Native(function) => function(self, args),
        }
    }

    /// Only compiled code can be observed, so a closure that Rhai's evaluator made is compiled too.
    fn adopt_closure(&self, pointer: &FnPtr) -> Option<Rc<Target>> {
        let name = Some(pointer.fn_name()).filter(|_| pointer.is_anonymous())?;
        let library = self.library_with(name)?;
        let mut adopted = self.adopted_closures.borrow_mut();
        let definition = library.named(name).first()?.clone();
        let target = adopted.entry(name.into()).or_insert_with(|| {
            let cells = pointer.curry().iter().take_while(|value| value.is_shared());
            let captures = cells.map(Dynamic::is_read_only).collect();
            Rc::new(Target::Closure(Function::new(definition, &library, captures), library))
        });
        Some(target.clone())
    }

    /// For a pointer that Rhai's evaluator made.
    pub(super) fn call_foreign(
        &self,
        pointer: &FnPtr,
        mut this: Option<&mut Dynamic>,
        args: &mut [Dynamic],
        position: Position,
    ) -> Res<Dynamic> {
        if let Some(target) = self.is_observing().then(|| self.adopt_closure(pointer)).flatten() {
            let result = self.call_pointer(pointer, Some(&target), this, args, position);
            for mut cell in pointer.curry().iter().filter(|value| value.is_shared()).cloned() {
                cell.write_lock::<Dynamic>().as_deref_mut().map(detach);
            }
            return result;
        }
        for value in args.iter_mut().chain(this.as_deref_mut()) {
            detach(value);
        }
        let mut pointer = pointer.clone();
        // A closure's curried values may be its captured variables, which must stay shared.
        if !pointer.is_anonymous() {
            for value in pointer.iter_curry_mut() {
                detach(value);
            }
        }
        let mut state = self.engine.new_global_runtime_state();
        state.level = self.depth.get();
        let context = (&self.engine, pointer.fn_name(), None, &state, position).into();
        pointer.call_raw(&context, this, args).map(Dynamic::flatten)
    }
}

/// A script's function or closure, ready for a native function to call.
pub struct Callback<'a> {
    pub function: FnPtr,
    context: &'a NativeCallContext<'a>,
    machine: Rc<Machine>,
    target: Option<Rc<Target>>,
    /// Whether compiled code called the native function, so that handles may be passed about.
    is_compiled: bool,
    /// The code that the first call of [`Self::call_into`] reached.
    repeated: OnceCell<Option<Repeated>>,
}

impl Drop for Callback<'_> {
    fn drop(&mut self) {
        if let Some(Some(repeated)) = self.repeated.get() {
            repeated.retire(&self.machine);
        }
    }
}

impl<'a> Callback<'a> {
    pub fn new(context: &'a NativeCallContext<'a>, function: FnPtr) -> Self {
        let (machine, is_compiled) = Link::of(context);
        let target = match is_compiled {
            true => machine.target_by_name(&function),
            false => machine.target_of(&function),
        };
        Self { function, context, machine, target, is_compiled, repeated: OnceCell::new() }
    }

    #[inline]
    pub fn call(&self, mut args: impl AsMut<[Dynamic]>) -> Res<Dynamic> {
        self.call_on(None, args.as_mut())
    }

    /// Calls with copies of the arguments. This is the quickest way to call many times, since the
    /// result is written once, where it is wanted.
    #[inline]
    pub fn call_into(&self, args: &[&Dynamic], result: &mut Dynamic) -> Res<()> {
        let curried = self.function.curry();
        let count = curried.len() + args.len();
        match self.repeated.get_or_init(|| self.code_for(count).map(Repeated::new)) {
            Some(repeated) if repeated.arity() == count => {
                repeated.call(&self.machine, curried, args, self.context.call_position(), result)
            }
            _ => {
                *result = self.call(args.iter().map(|&arg| arg.clone()).collect::<Args>())?;
                Ok(())
            }
        }
    }

    fn code_for(&self, count: usize) -> Option<Rc<super::code::Code>> {
        let function = match self.target.as_deref().filter(|_| self.is_compiled)? {
            Target::Closure(function, _) => function.clone(),
            target => self.machine.function_of(target, count)?,
        };
        let is_plain = function.definition.wrapper.is_none();
        function.code(&self.machine, This::Unbound).filter(|_| is_plain).cloned()
    }

    pub fn call_on(&self, this: Option<&mut Dynamic>, args: &mut [Dynamic]) -> Res<Dynamic> {
        let position = self.context.call_position();
        if self.target.is_none() && !self.is_compiled {
            return self.function.call_raw(self.context, this, args).map(Dynamic::flatten);
        }
        let mut this = this;
        let target = self.target.as_deref();
        let result =
            self.machine.call_pointer(&self.function, target, this.as_deref_mut(), args, position);
        if self.is_compiled {
            return result;
        }
        if let Some(this) = this {
            detach(this);
        }
        result.map(detached)
    }

    /// A copy of a value to pass to the function, in constant time where that can be had.
    pub fn copy_of(&self, value: &mut Dynamic) -> Dynamic {
        if self.is_compiled { share(value) } else { value.clone() }
    }
}
