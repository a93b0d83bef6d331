//! Calls: finding what is called, and passing it the arguments and its object.

use std::rc::{Rc, Weak};

use rhai::{Array, Caches, Dynamic, FnAccess, FnPtr, ImmutableString, Map, Position};
use smallvec::SmallVec;

use super::places::{self, InUse, Intent};
use super::quick::Quick;
use super::{Pause, fields, registers_from, shortcuts::pass};
use crate::support::Res;
use crate::vm::code::{Call, Callee, Code, Index, Operand, Place, Reg, Registers};
use crate::vm::library::{Function, This};
use crate::vm::pointer::{Args, Target};
use crate::vm::sharing::{detached, is_bulky, own, put, share, share_items, transfer};
use crate::vm::{Machine, native, syntax};

#[inline(always)]
pub fn operand(slots: &mut [Dynamic], operand: Operand) -> Dynamic {
    let slot = &mut slots[usize::from(operand.reg)];
    if operand.is_dying { slot.take() } else { share(slot) }
}

#[inline(always)]
pub fn gather(regs: &mut Registers, operands: &[Operand]) -> Args {
    let mut args = Args::new();
    for &each in operands {
        args.push(Dynamic::UNIT);
        if let Some(arg) = args.last_mut() {
            pass(&mut regs[usize::from(each.reg)], each.is_dying, arg);
        }
    }
    args
}

/// Passes the arguments to a script's function, if it has been called from here before.
#[inline(always)]
pub fn compiled(code: &Code, window: &mut [Dynamic], call: Index) -> Option<Rc<Code>> {
    let call = &code.calls[call as usize];
    let Callee::Script(_, known) = &call.callee else { return None };
    let callee = known.get()?.upgrade()?;
    let (regs, parameters) = window.split_at_mut(code.registers);
    for (parameter, &arg) in parameters.iter_mut().zip(&call.args) {
        pass(&mut regs[usize::from(arg.reg)], arg.is_dying, parameter);
    }
    Some(callee)
}

/// Makes any call. It gives `None` once the result is in its register.
#[inline(never)]
pub(super) fn any(
    machine: &Machine,
    code: &Code,
    window: &mut [Dynamic],
    to: Reg,
    call: Index,
) -> Res<Option<Pause>> {
    let call = &code.calls[call as usize];
    let mut args = gather(registers_from(window, 0), &call.args);
    let mut caller = Caller { machine, code, window, call };
    Ok(match caller.make(&mut args)? {
        Outcome::Done(mut value) => {
            transfer(&mut value, &mut window[usize::from(to)]);
            std::mem::forget(value);
            None
        }
        Outcome::Begun { code, has_lent } => Some(Pause::Call { code, result: to, has_lent }),
    })
}

/// Returns a method's object to its place.
pub fn give_back(machine: &Machine, call: &Call, regs: &mut Registers, this: Dynamic) -> Res<()> {
    let Some(place) = &call.receiver else { return Ok(()) };
    if place.is_plain() {
        put(&mut regs[usize::from(place.root)], this);
        return Ok(());
    }
    places::visit(machine, place, regs, Intent::Return, |slot, _| {
        put(slot, this);
        Ok(())
    })
}

enum Outcome {
    Done(Dynamic),
    Begun { code: Rc<Code>, has_lent: bool },
}

/// A function pointer, as far as calling it goes. Its curried values have joined the arguments.
enum Pointee {
    Ours(Rc<Target>),
    Foreign(FnPtr),
}

/// What a method turns out to be, once its object has been seen.
enum Method {
    Pointer(Pointee),
    Script(Rc<Function>),
    Native,
}

struct Caller<'a> {
    machine: &'a Machine,
    code: &'a Code,
    window: &'a mut [Dynamic],
    call: &'a Call,
}

impl<'a> Caller<'a> {
    #[inline(always)]
    fn regs(&mut self) -> &mut Registers {
        registers_from(self.window, 0)
    }

    #[inline(always)]
    fn make(&mut self, args: &mut Args) -> Res<Outcome> {
        let Self { machine, call, .. } = *self;
        match (&call.callee, &call.receiver) {
            (Callee::Native, Some(place)) => self.with_object(place, &[], args),
            (Callee::Methods(methods), Some(place)) => self.with_object(place, methods, args),
            (Callee::Native | Callee::Methods(_), None) => {
                let outcome = call.native.call(machine, &mut [], call.position);
                self.or_later_function(outcome, None, args)
            }
            (Callee::Script(function, known), _) => {
                let function = function.upgrade().ok_or("internal error: a function has gone")?;
                if function.definition.wrapper.is_none()
                    && let Some(code) = function.code(machine, This::Unbound)
                {
                    known.get_or_init(|| Rc::downgrade(code));
                }
                self.script(&function, None, args)
            }
            (Callee::Imported(path, at), _) => {
                let module = places::module_at(&self.code.library(), path, *at)?;
                let function = module.and_then(|module| module.function(&call.name, args.len()));
                match function
                    .filter(|function| function.definition.syntax.access == FnAccess::Public)
                {
                    Some(function) => self.script(&function, None, args),
                    None => Err(native::missing(
                        machine,
                        &format!("{}::{}", path.join("::"), call.name),
                        args,
                    )),
                }
            }
            (Callee::Pointer, Some(place)) => self.call_method(place, args),
            (Callee::Pointer, None) => {
                let pointee = self.first_as_pointer(args)?;
                self.pointer(pointee, None, args)
            }
            (Callee::Curry, place) => {
                let (first, at) = match place {
                    Some(place) => (places::copy_of(machine, place, self.regs())?, call.position),
                    None => (args.remove(0), call.first_argument_position),
                };
                let pointer = first.try_cast_result::<FnPtr>();
                let mut pointer = pointer.map_err(|other| self.not_a_pointer(&other, at))?;
                pointer.extend(args.drain(..));
                Ok(Outcome::Done(pointer.into()))
            }
            (Callee::MakePointer, _) => {
                let at = call.first_argument_position;
                let name = args[0].read_lock::<ImmutableString>();
                let name = name.ok_or_else(|| machine.mismatch("string", &args[0], at))?;
                let pointer =
                    machine.pointer(&name, Target::Named(name.clone(), self.code.library()));
                Ok(Outcome::Done(pointer.map_err(|error| super::errors::placed(error, at))?.into()))
            }
        }
    }

    /// A method, or a native function whose first argument is passed in place.
    #[inline]
    fn with_object(
        &mut self,
        place: &'a Place,
        methods: &[Weak<Function>],
        args: &mut Args,
    ) -> Res<Outcome> {
        let Self { machine, call, .. } = *self;
        let mut copy = None;
        let mut look = |object: &mut Dynamic| {
            let method = if call.is_method {
                resolve(machine, call, methods, object, args)
            } else {
                Method::Native
            };
            if matches!(method, Method::Native) && !call.may_change && !place.is_plain() {
                copy = Some(share(object));
            }
            method
        };
        let method = match place.is_plain() {
            true => look(&mut self.window[usize::from(place.root)]),
            false => places::visit(machine, place, self.regs(), Intent::Read, |object, _| {
                Ok(look(object))
            })?,
        };
        match (method, copy) {
            (Method::Pointer(pointee), _) => self.pointer(pointee, Some(place), args),
            (Method::Script(function), _) => self.script(&function, Some(place), args),
            (Method::Native, Some(mut copy)) => {
                let outcome = call_native(machine, call, &mut copy, args);
                self.or_later_function(outcome, Some(place), args)
            }
            (Method::Native, None) => {
                let outcome = self.native_in_place(place, args);
                self.or_later_function(outcome, Some(place), args)
            }
        }
    }

    #[inline]
    fn native_in_place(&mut self, place: &Place, args: &mut Args) -> Res<Dynamic> {
        let Self { machine, call, .. } = *self;
        if call.may_change && place.is_constant {
            let mut constant =
                detached(places::copy_of(machine, place, self.regs())?).into_read_only();
            let mut args: Vec<&mut Dynamic> = [&mut constant].into_iter().chain(args).collect();
            let result = native::call_once(machine, &call.name, &mut args, &mut Caches::new())?;
            // A clone is rid of the mark of a constant.
            return Ok(result.clone());
        }
        if place.is_plain() {
            return call_native(machine, call, &mut self.window[usize::from(place.root)], args);
        }
        places::visit(machine, place, self.regs(), Intent::Call, |object, _| {
            call_native(machine, call, object, args)
        })
    }

    /// Old closures and modules also reach the functions that the script has defined since.
    #[inline]
    fn or_later_function(
        &mut self,
        outcome: Res<Dynamic>,
        place: Option<&'a Place>,
        args: &mut Args,
    ) -> Res<Outcome> {
        let Self { machine, call, .. } = *self;
        let error = match outcome {
            Ok(value) => return Ok(Outcome::Done(value)),
            Err(error) if native::is_missing(&error, &call.name) => error,
            Err(error) => return Err(error),
        };
        let first = place.filter(|_| !call.is_method);
        let Some(function) =
            machine.main().function(&call.name, args.len() + usize::from(first.is_some()))
        else {
            return Err(error);
        };
        if let Some(first) = first {
            args.insert(0, places::copy_of(machine, first, self.regs())?);
        }
        self.script(&function, place.filter(|_| call.is_method), args)
    }

    /// `pointer.call(…)`, or `object.call(pointer, …)`.
    #[inline]
    fn call_method(&mut self, place: &'a Place, args: &mut Args) -> Res<Outcome> {
        let Self { machine, call, .. } = *self;
        let mut look =
            |object: &Dynamic| object.read_lock().map(|pointer| pointee(machine, &pointer, args));
        let found = match place.is_plain() {
            true => look(&self.window[usize::from(place.root)]),
            false => places::visit(machine, place, self.regs(), Intent::Read, |object, _| {
                Ok(look(object))
            })?,
        };
        if let Some(pointee) = found {
            return self.pointer(pointee, None, args);
        }
        if args.is_empty() {
            let object = places::copy_of(machine, place, self.regs())?;
            return Err(self.not_a_pointer(&object, call.position));
        }
        let pointee = self.first_as_pointer(args)?;
        self.pointer(pointee, Some(place), args)
    }

    fn first_as_pointer(&self, args: &mut Args) -> Res<Pointee> {
        let first = args.remove(0);
        let pointer = first.read_lock::<FnPtr>();
        let pointer =
            pointer.ok_or_else(|| self.not_a_pointer(&first, self.call.first_argument_position))?;
        Ok(pointee(self.machine, &pointer, args))
    }

    #[cold]
    fn not_a_pointer(&self, value: &Dynamic, at: Position) -> Box<rhai::EvalAltResult> {
        let got = self.machine.type_name(value).into();
        rhai::EvalAltResult::ErrorMismatchDataType("Fn".into(), got, at).into()
    }

    #[inline]
    fn pointer(
        &mut self,
        pointee: Pointee,
        this: Option<&'a Place>,
        args: &mut Args,
    ) -> Res<Outcome> {
        let Self { machine, call, .. } = *self;
        if let Pointee::Ours(target) = &pointee
            && let Some(function) = machine.function_of(target, args.len())
        {
            return self.script(&function, this, args);
        }
        self.with_this(this, |this| match &pointee {
            Pointee::Ours(target) => machine.call_target(target, this, args, call.position),
            Pointee::Foreign(pointer) => machine.call_foreign(pointer, this, args, call.position),
        })
    }

    /// For a call that is over when `act` returns.
    fn with_this(
        &mut self,
        place: Option<&Place>,
        act: impl FnOnce(Option<&mut Dynamic>) -> Res<Dynamic>,
    ) -> Res<Outcome> {
        let machine = self.machine;
        let result = match place {
            None => act(None),
            Some(place) if place.is_constant => {
                act(Some(&mut places::copy_of(machine, place, self.regs())?))
            }
            Some(place) => {
                places::visit(machine, place, self.regs(), Intent::Call, |this, _| act(Some(this)))
            }
        };
        result.map(Outcome::Done)
    }

    #[inline]
    fn script(
        &mut self,
        function: &Function,
        this: Option<&Place>,
        args: &mut Args,
    ) -> Res<Outcome> {
        let Self { machine, call, .. } = *self;
        let this = this.filter(|_| function.uses_this);
        let mode = match this {
            None => This::Unbound,
            Some(place) if place.is_constant => This::Constant,
            Some(_) => This::Variable,
        };
        let Some(code) =
            function.code(machine, mode).filter(|_| function.definition.wrapper.is_none())
        else {
            return self.with_this(this, |this| {
                machine.call_function(function, this, mode, args, call.position)
            });
        };
        let mut has_lent = false;
        if let Some(place) = this {
            has_lent = !place.is_constant && (place.is_plain() || changes_this(machine, function));
            let object = match has_lent {
                true => self.borrow(place)?,
                false => places::copy_of(machine, place, self.regs())?,
            };
            args.push(object);
        }
        for (parameter, arg) in self.window[self.code.registers..].iter_mut().zip(args) {
            transfer(arg, parameter);
        }
        Ok(Outcome::Begun { code: code.clone(), has_lent })
    }

    fn borrow(&mut self, place: &Place) -> Res<Dynamic> {
        if place.is_plain() {
            return Ok(self.window[usize::from(place.root)].take());
        }
        // Closures can reach a captured variable meanwhile, and must not find it empty.
        let marker = if place.is_cell { Dynamic::from(InUse) } else { Dynamic::UNIT };
        places::visit(self.machine, place, self.regs(), Intent::Borrow, |object, _| {
            Ok(std::mem::replace(object, marker))
        })
    }
}

#[inline]
pub fn has_method(object: &Dynamic, name: &str) -> bool {
    object
        .read_lock::<Map>()
        .is_some_and(|entries| fields::get(&entries, name).is_some_and(Dynamic::is_fnptr))
}

#[inline]
fn resolve(
    machine: &Machine,
    call: &Call,
    methods: &[Weak<Function>],
    object: &Dynamic,
    args: &mut Args,
) -> Method {
    if let Some(entries) = object.read_lock::<Map>()
        && let Some(pointer) = fields::get(&entries, &call.name).and_then(Dynamic::read_lock)
    {
        return Method::Pointer(pointee(machine, &pointer, args));
    }
    let fits = |function: &Rc<Function>| {
        let wanted = function.definition.syntax.this_type.as_ref();
        wanted.is_none_or(|wanted| wanted == machine.type_name(object))
    };
    methods.iter().filter_map(Weak::upgrade).find(fits).map_or(Method::Native, Method::Script)
}

#[inline]
fn pointee(machine: &Machine, pointer: &FnPtr, args: &mut Args) -> Pointee {
    let Some(target) = machine.target_by_name(pointer) else {
        return Pointee::Foreign(pointer.clone());
    };
    for (index, curried) in pointer.curry().iter().enumerate() {
        args.insert(index, curried.clone());
    }
    Pointee::Ours(target)
}

#[inline]
fn call_native(
    machine: &Machine,
    call: &Call,
    first: &mut Dynamic,
    args: &mut Args,
) -> Res<Dynamic> {
    let calls_back = args.iter().any(Dynamic::is_fnptr) || call.takes_function_name;
    if calls_back
        && first.read_lock::<Array>().is_some_and(|items| items.last().is_some_and(is_bulky))
    {
        // The function will be handed copies of the items.
        share_items(first, usize::MAX);
    }
    // A native function locks its first argument, which another owner may be reading, or may want
    // to read in a callback.
    let is_contested = first.is_shared() && (calls_back || first.write_lock::<Dynamic>().is_none());
    if call.may_change || is_contested {
        own(first);
    }
    let mut all: SmallVec<[&mut Dynamic; 4]> = SmallVec::new();
    all.push(first);
    all.extend(args.iter_mut());
    call.native.call(machine, &mut all, call.position)
}

/// False only if a method certainly leaves its object alone, and so can be given a copy.
fn changes_this(machine: &Machine, function: &Function) -> bool {
    *function.changes_this.get_or_init(|| {
        let library = function.library();
        let mut waiting = vec![function.definition.syntax.clone()];
        let mut seen = Vec::new();
        let mut changes = false;
        while let Some(method) = waiting.pop() {
            syntax::visit_all(syntax::body(&method), &mut |node| match syntax::change(node) {
                Some(("this", syntax::Change::Assignment, _)) => changes = true,
                Some(("this", syntax::Change::FirstArgument(call), _)) => {
                    changes |= machine.may_change(&call.name)
                }
                Some(("this", syntax::Change::Method(call), _)) => {
                    let others = library.named(&call.name);
                    changes |= machine.may_change(&call.name)
                        || others.is_empty() && !Quick::only_reads(call);
                    if !seen.contains(&call.name) {
                        seen.push(call.name.clone());
                        waiting.extend(others.iter().map(|other| other.syntax.clone()));
                    }
                }
                _ => {}
            });
        }
        changes
    })
}
