//! Reading and changing a place, such as `rows[i].name`, without copying anything on the way.

use rhai::{Array, Dynamic, EvalAltResult, Identifier, ImmutableString, Map};

use super::{errors, operators, properties};
use crate::support::Res;
use crate::vm::Machine;
use crate::vm::code::{Code, Global, Index, Key, Operator, Place, Reg, Registers, Site, Step};
use crate::vm::library::Library;
use crate::vm::sharing::{own, put, share};

/// What is about to be done at the end of a place.
#[derive(Clone, Copy, PartialEq)]
pub enum Intent {
    Read,
    /// A plain assignment, which need not read the old value.
    Replace,
    /// An assignment such as `+=`.
    Update,
    /// A call that may change its object.
    Call,
    /// Moving the value out for a while.
    Borrow,
    /// Putting it back.
    Return,
}

/// Stands in a captured variable while a method has its value.
#[derive(Clone)]
pub struct InUse;

/// Hands `act` the value at a place.
#[inline(always)]
pub fn visit<T>(
    machine: &Machine,
    place: &Place,
    regs: &mut Registers,
    intent: Intent,
    act: impl FnOnce(&mut Dynamic, &Registers) -> Res<T>,
) -> Res<T> {
    // A key may share its value with a container on the way, which is about to be locked.
    for step in place.steps.iter() {
        if let Key::Register(reg) = step.key {
            own(&mut regs[usize::from(reg)]);
        }
    }
    // The root leaves its register, so that the others can be read meanwhile.
    let mut root = regs[usize::from(place.root)].take();
    let walk = Walk { machine, place, regs, intent };
    let outcome = if !place.is_cell {
        walk.follow(&mut root, &place.steps, act)
    } else if let Some(mut inside) = root.write_lock::<Dynamic>() {
        walk.follow(&mut inside, &place.steps, act)
    } else {
        Err(errors::data_race(&place.name, place.position))
    };
    put(&mut regs[usize::from(place.root)], root);
    outcome
}

pub struct Walk<'a> {
    pub machine: &'a Machine,
    place: &'a Place,
    pub regs: &'a Registers,
    intent: Intent,
}

impl Walk<'_> {
    fn follow<T>(
        &self,
        value: &mut Dynamic,
        steps: &[Step],
        act: impl FnOnce(&mut Dynamic, &Registers) -> Res<T>,
    ) -> Res<T> {
        let Some((step, rest)) = steps.split_first() else {
            self.check_free(value)?;
            return act(value, self.regs);
        };
        if self.intent != Intent::Read {
            own(value);
        }
        if let Some(mut entries) = value.write_lock::<Map>() {
            let text;
            let key: &str = match &step.key {
                Key::Field(name) => name,
                _ => {
                    text = self.text_key(step)?;
                    &text
                }
            };
            return match super::fields::find(&mut entries, key) {
                Some(item) => self.follow(item, rest, act),
                None if rest.is_empty()
                    && matches!(self.intent, Intent::Replace | Intent::Update) =>
                {
                    step.was_new.set(true);
                    self.follow(entries.entry(Identifier::from(key)).or_default(), rest, act)
                }
                None => self.follow(&mut Dynamic::default(), rest, act),
            };
        }
        if !matches!(step.key, Key::Field(_))
            && let Some(mut items) = value.write_lock::<Array>()
        {
            let index = self.array_index(step, items.len())?;
            return self.follow(&mut items[index], rest, act);
        }
        self.follow_property(value, steps, act)
    }

    /// For a step into anything but an array or a map, which gives a copy of the part.
    #[inline(never)]
    fn follow_property<T>(
        &self,
        owner: &mut Dynamic,
        steps: &[Step],
        act: impl FnOnce(&mut Dynamic, &Registers) -> Res<T>,
    ) -> Res<T> {
        self.check_free(owner)?;
        if owner.is_shared() && owner.write_lock::<Dynamic>().is_none() {
            // A native function is reading it, and has called back.
            return self.follow(&mut owner.flatten_clone(), steps, act);
        }
        let (step, rest) = (&steps[0], &steps[1..]);
        let mut part = match self.intent {
            Intent::Replace if rest.is_empty() => Dynamic::UNIT,
            _ => properties::read(self, owner, step)?,
        };
        let result = self.follow(&mut part, rest, act)?;
        match self.intent {
            Intent::Read | Intent::Borrow => {}
            Intent::Replace | Intent::Update if rest.is_empty() => {
                properties::write(self, owner, step, part)?;
            }
            Intent::Replace | Intent::Update | Intent::Call | Intent::Return => {
                properties::write_if_possible(self, owner, step, part)?;
            }
        }
        Ok(result)
    }

    #[inline(always)]
    fn check_free(&self, value: &Dynamic) -> Res<()> {
        if value.is_variant() && self.intent != Intent::Return && value.is::<InUse>() {
            return Err(errors::data_race(&self.place.name, self.place.position));
        }
        Ok(())
    }

    pub fn key(&self, step: &Step) -> Dynamic {
        step.key.value(self.regs)
    }

    #[inline(always)]
    pub fn int_key(&self, step: &Step) -> Option<i64> {
        step.key.as_int(self.regs)
    }

    #[inline(always)]
    fn text_key(&self, step: &Step) -> Res<rhai::DynamicReadLock<'_, ImmutableString>> {
        let text = match step.key {
            Key::Register(reg) => self.regs[usize::from(reg)].read_lock(),
            Key::Int(_) | Key::Field(_) => None,
        };
        text.ok_or_else(|| self.machine.mismatch("string", &self.key(step), step.position))
    }

    #[inline(always)]
    fn array_index(&self, step: &Step, length: usize) -> Res<usize> {
        let Some(index) = self.int_key(step) else {
            return Err(self.machine.mismatch("i64", &self.key(step), step.position));
        };
        from_either_end(index, length)
            .ok_or_else(|| EvalAltResult::ErrorArrayBounds(length, index, step.position).into())
    }
}

/// A negative index counts from the end.
#[inline(always)]
pub fn from_either_end(index: i64, length: usize) -> Option<usize> {
    let index = if index < 0 { index.wrapping_add(length as i64) } else { index };
    usize::try_from(index).ok().filter(|&index| index < length)
}

#[inline]
pub fn copy_of(machine: &Machine, place: &Place, regs: &mut Registers) -> Res<Dynamic> {
    visit(machine, place, regs, Intent::Read, |value, _| Ok(share(value)))
}

#[inline(never)]
pub fn get(
    machine: &Machine,
    code: &Code,
    _: &Site,
    regs: &mut Registers,
    to: Reg,
    place: Index,
) -> Res<()> {
    let value = copy_of(machine, &code.places[place as usize], regs)?;
    put(&mut regs[usize::from(to)], value);
    Ok(())
}

#[inline(always)]
fn assignable(code: &Code, place: Index) -> Res<&Place> {
    let place = &code.places[place as usize];
    if place.is_constant {
        let name = if place.name == "this" { "" } else { &place.name };
        return Err(EvalAltResult::ErrorAssignmentToConstant(name.into(), place.position).into());
    }
    Ok(place)
}

/// The value to assign, which stays in its register if that is also one of the place's indices.
#[inline(always)]
fn assigned(site: &Site, regs: &mut Registers, from: Reg, place: &Place) -> Dynamic {
    match place.steps.iter().any(|step| matches!(step.key, Key::Register(key) if key == from)) {
        true => share(&mut regs[usize::from(from)]),
        false => operators::operand(site, regs, from),
    }
}

#[inline(never)]
pub fn set(
    machine: &Machine,
    code: &Code,
    site: &Site,
    regs: &mut Registers,
    from: Reg,
    place: Index,
) -> Res<()> {
    let place = assignable(code, place)?;
    let value = assigned(site, regs, from, place);
    visit(machine, place, regs, Intent::Replace, |slot, _| {
        put(slot, value);
        Ok(())
    })
}

#[inline(never)]
pub fn update(
    machine: &Machine,
    code: &Code,
    site: &Site,
    regs: &mut Registers,
    from: Reg,
    operator: Operator,
    place: Index,
) -> Res<()> {
    let place = assignable(code, place)?;
    let value = assigned(site, regs, from, place);
    visit(machine, place, regs, Intent::Update, |slot, _| {
        operators::update(machine, site, operator, slot, value)
    })
}

pub fn take(
    machine: &Machine,
    code: &Code,
    _: &Site,
    regs: &mut Registers,
    to: Reg,
    place: Index,
) -> Res<()> {
    let place = &code.places[place as usize];
    let value = visit(machine, place, regs, Intent::Borrow, |slot, _| Ok(slot.take()))?;
    put(&mut regs[usize::from(to)], value);
    Ok(())
}

pub fn set_constant(
    _: &Machine,
    code: &Code,
    _: &Site,
    regs: &mut Registers,
    from: Reg,
    global: Index,
) -> Res<()> {
    if let Some(constant) = &code.globals[global as usize].constant {
        constant.replace(Some(share(&mut regs[usize::from(from)])));
    }
    Ok(())
}

#[inline(never)]
pub fn get_global(
    _: &Machine,
    code: &Code,
    site: &Site,
    regs: &mut Registers,
    to: Reg,
    global: Index,
) -> Res<()> {
    let Global { path, name, constant } = &code.globals[global as usize];
    let value = match constant {
        Some(constant) => constant.borrow().clone(),
        None => {
            let module = module_at(&code.library(), path, site.position)?;
            module.and_then(|module| module.globals.exports.borrow().get(name).cloned())
        }
    };
    let missing = || {
        EvalAltResult::ErrorVariableNotFound(format!("{}::{name}", path.join("::")), site.position)
    };
    put(&mut regs[usize::from(to)], value.ok_or_else(missing)?);
    Ok(())
}

/// It is an error if the first module of the path is not there, and `None` if a later one is not.
pub fn module_at(
    library: &Library,
    path: &[ImmutableString],
    position: rhai::Position,
) -> Res<Option<std::rc::Rc<Library>>> {
    let imported = |library: &Library, name| library.globals.imports.borrow().get(name).cloned();
    let Some(first) = path.first().and_then(|name| imported(library, name)) else {
        return Err(EvalAltResult::ErrorModuleNotFound(path.join("::"), position).into());
    };
    Ok(path[1..].iter().try_fold(first, |module, name| imported(&module, name)))
}
