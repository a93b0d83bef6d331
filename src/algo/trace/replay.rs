//! The calls and their variables, made again from the log.

use std::collections::VecDeque;
use std::rc::Rc;

use super::log::Event;
use super::{Keys, Kind, Listing, Site, Source, Trace, Value, Variable};
use crate::support::{Result, Watch};

pub struct Replay {
    trace: Rc<Trace>,
    position: usize,
    steps_done: usize,
    /// The calls that are running, from the outermost.
    pub frames: Vec<Frame>,
    /// What happened in the latest step.
    pub happenings: Vec<Happening>,
    /// The calls so far, with those that a memory answered.
    pub calls: usize,
    cells: Vec<Value>,
    /// The result of the latest call, and its `this`.
    returned: [Value; 2],
    /// A call stays in view for as long as its return is the latest event.
    is_returning: bool,
}

pub struct Frame {
    pub listing: Rc<Listing>,
    /// Its place among all the calls.
    pub number: usize,
    site: usize,
    slots: Vec<Slot>,
}

#[derive(Clone)]
enum Slot {
    Own(Value),
    Cell(usize),
}

#[derive(Clone)]
pub enum Happening {
    Call {
        listing: Rc<Listing>,
        arguments: Vec<Value>,
    },
    Remembered {
        name: Value,
        arguments: Vec<Value>,
        answer: Value,
    },
    Return(Value),
    /// An error has ended a call.
    Abandon,
    Read(Access),
    /// To a whole variable, if it has no keys.
    Write(Access),
    /// The value is the one that was taken out.
    Remove(Access),
    Compare {
        listing: Rc<Listing>,
        site: usize,
        sides: [Value; 2],
    },
}

#[derive(Clone)]
pub struct Access {
    pub listing: Rc<Listing>,
    pub site: usize,
    /// The number of the call.
    pub call: usize,
    pub variable: Variable,
    pub keys: Keys,
    pub value: Value,
}

impl Happening {
    pub fn as_read(&self) -> Option<&Access> {
        if let Self::Read(access) = self { Some(access) } else { None }
    }

    pub fn as_write(&self) -> Option<&Access> {
        if let Self::Write(access) = self { Some(access) } else { None }
    }

    pub fn is_call(&self) -> bool {
        matches!(self, Self::Call { .. } | Self::Remembered { .. })
    }

    pub fn is_call_or_return(&self) -> bool {
        self.is_call() || matches!(self, Self::Return(_))
    }
}

impl Access {
    pub fn name(&self) -> &str {
        &self.listing.variables[self.variable]
    }

    pub fn site(&self) -> &Site {
        &self.listing.sites[self.site]
    }
}

impl Frame {
    /// Where the call has got to.
    pub fn site(&self) -> &Site {
        &self.listing.sites[self.site]
    }
}

impl Replay {
    pub fn new(trace: Rc<Trace>) -> Self {
        Self {
            trace,
            position: 0,
            steps_done: 0,
            frames: Vec::new(),
            happenings: Vec::new(),
            calls: 0,
            cells: Vec::new(),
            returned: Default::default(),
            is_returning: false,
        }
    }

    pub fn step_count(&self) -> usize {
        self.trace.step_count()
    }

    /// Goes to the end of a step. Going back means starting again.
    pub fn go_to(&mut self, step: usize, watch: &Watch) -> Result<()> {
        self.go_to_seeing(step, watch, |_| {})
    }

    /// As [`Self::go_to`], with a look at the state after each event on the way.
    pub fn go_to_seeing(
        &mut self,
        step: usize,
        watch: &Watch,
        mut see: impl FnMut(&Self),
    ) -> Result<()> {
        if step + 1 < self.steps_done {
            *self = Self::new(self.trace.clone());
        }
        let trace = self.trace.clone();
        for &end in &trace.step_ends[self.steps_done..=step] {
            self.happenings.clear();
            while self.position < end as usize {
                watch.check()?;
                let (event, next) = trace.log.event_at(self.position);
                self.position = next;
                self.apply(&event);
                see(self);
            }
            self.steps_done += 1;
        }
        Ok(())
    }

    pub fn value<'a>(&'a self, frame: &'a Frame, variable: Variable) -> &'a Value {
        match &frame.slots[variable] {
            Slot::Own(value) => value,
            Slot::Cell(number) => &self.cells[*number],
        }
    }

    /// The variables that a call can see now, without those that a later `let` hides.
    pub fn variables<'a>(
        &'a self,
        frame: &'a Frame,
    ) -> impl Iterator<Item = (Variable, &'a str, &'a Value)> {
        let names = &frame.listing.variables;
        let in_scope = frame.site().in_scope.iter();
        in_scope.map(|&variable| (variable, &*names[variable], self.value(frame, variable)))
    }

    /// The variable of this name, in the innermost call that has one.
    pub fn find(&self, name: &str) -> Option<&Value> {
        let mut all = self.frames.iter().rev().flat_map(|frame| self.variables(frame));
        all.find(|&(_, other, _)| other == name).map(|(.., value)| value)
    }

    /// `None` if the event does not fit the values, as when a read was about to fail.
    fn apply(&mut self, &Event { kind, site, operands }: &Event) -> Option<()> {
        if std::mem::take(&mut self.is_returning) {
            self.frames.pop();
        }
        let at = |this: &mut Self| this.frames.last_mut().map(|frame| frame.site = site);
        match (kind, operands) {
            (Kind::Call, _) => self.call(site, operands),
            (Kind::Remembered, [name, answer, arguments @ ..]) => {
                self.calls += 1;
                let arguments = arguments.iter().map(|&word| self.operand(word)).collect();
                let (name, answer) = (self.operand(*name), self.operand(*answer));
                self.happenings.push(Happening::Remembered { name, arguments, answer });
            }
            (Kind::Return, [result]) => {
                at(self)?;
                let frame = self.frames.last()?;
                let this = frame.listing.this.map(|this| self.value(frame, this).clone());
                self.returned = [self.operand(*result), this.unwrap_or_default()];
                self.happenings.push(Happening::Return(self.returned[0].clone()));
                self.is_returning = true;
            }
            (Kind::Abandon, _) => {
                self.frames.pop();
                self.happenings.push(Happening::Abandon);
            }
            (Kind::Reach, _) => at(self)?,
            (Kind::Compare, &[left, right]) => {
                at(self)?;
                let listing = self.frames.last()?.listing.clone();
                let sides = [left, right].map(|word| self.operand(word));
                self.happenings.push(Happening::Compare { listing, site, sides });
            }
            (Kind::Declare, [value]) => {
                at(self)?;
                let slot = self.slot(*value);
                let frame = self.frames.last_mut()?;
                let variable = frame.site().variable?;
                frame.slots[variable] = slot;
            }
            _ => {
                at(self)?;
                self.access(kind, operands)?;
            }
        }
        Some(())
    }

    fn call(&mut self, listing: usize, operands: &[u32]) {
        let listing = self.trace.listings[listing].clone();
        let mut slots: Vec<Slot> = operands.iter().map(|&word| self.slot(word)).collect();
        slots.resize(listing.variables.len(), Slot::Own(Value::Unit));
        let frame = Frame { listing: listing.clone(), number: self.calls, site: 0, slots };
        let argument = |parameter| self.value(&frame, parameter).clone();
        // A memoized closure is handed itself, which says nothing about the call.
        let arguments = listing.parameters.clone().map(argument);
        let arguments = arguments.filter(|argument| *argument != Value::Function).collect();
        self.happenings.push(Happening::Call { listing, arguments });
        self.frames.push(frame);
        self.calls += 1;
    }

    /// A read or a change of a variable.
    fn access(&mut self, kind: Kind, operands: &[u32]) -> Option<()> {
        let mut keys: Keys = operands.iter().map(|&word| self.operand(word)).collect();
        let given = match kind {
            Kind::Assign | Kind::Refresh | Kind::Push | Kind::Swap | Kind::Remove => keys.pop()?,
            _ => Value::Unit,
        };
        let frame = self.frames.last_mut()?;
        let (listing, site, call) = (frame.listing.clone(), frame.site, frame.number);
        let variable = frame.site().variable?;
        let mut place = match &mut frame.slots[variable] {
            Slot::Own(value) => value,
            Slot::Cell(number) => &mut self.cells[*number],
        };
        let access = |keys: &Keys, last: Option<Value>, value: Value| {
            let keys = keys.iter().cloned().chain(last).collect();
            Access { listing: listing.clone(), site, call, variable, keys, value }
        };
        if kind == Kind::Read {
            let mut value = place.clone();
            for key in &mut keys {
                *key = value.plain_key(key.clone());
                value = value.get(key).unwrap_or_default();
            }
            self.happenings.push(Happening::Read(access(&keys, None, value)));
            return Some(());
        }
        let first_index = if kind == Kind::Swap { keys.pop() } else { None };
        for key in &mut keys {
            *key = place.plain_key(key.clone());
            place = place.get_mut(key)?;
        }
        let index = |index: usize| Some(Value::Int(index as i64));
        let happening = match kind {
            Kind::Assign => {
                let old = std::mem::replace(place, given.clone());
                // A built-in verb is kept by its outcome, which mostly differs by one item.
                let is_verb = !listing.sites[site].verb.is_empty();
                if let Some((at, item)) = is_verb.then(|| one_more(&given, &old)).flatten() {
                    Happening::Write(access(&keys, index(at), item))
                } else if let Some((at, item)) = is_verb.then(|| one_more(&old, &given)).flatten() {
                    Happening::Remove(access(&keys, index(at), item))
                } else {
                    Happening::Write(access(&keys, None, given))
                }
            }
            Kind::Push => {
                let items = items_of(place)?;
                items.push_back(given.clone());
                Happening::Write(access(&keys, index(items.len() - 1), given))
            }
            Kind::Pop => {
                let items = items_of(place)?;
                let item = items.pop_back()?;
                Happening::Remove(access(&keys, index(items.len()), item))
            }
            Kind::Shift => {
                Happening::Remove(access(&keys, index(0), items_of(place)?.pop_front()?))
            }
            Kind::Remove => {
                let (Value::Map(entries), Value::Text(name)) = (place, &given) else { return None };
                let item = Rc::make_mut(entries).remove(name)?;
                Happening::Remove(access(&keys, Some(given), item))
            }
            Kind::Swap => {
                let [i, j] = [first_index?, given].map(|key| place.plain_key(key).as_index());
                let (i, j, items) = (i?, j?, items_of(place)?);
                (i.max(j) < items.len()).then(|| items.swap(i, j))?;
                self.happenings.push(Happening::Write(access(&keys, index(i), items[i].clone())));
                Happening::Write(access(&keys, index(j), items[j].clone()))
            }
            _ => {
                *place = given;
                return Some(());
            }
        };
        self.happenings.push(happening);
        Some(())
    }

    fn slot(&mut self, word: u32) -> Slot {
        let trace = self.trace.clone();
        let Err(Source::Cell(number, first)) = trace.log.operand(word) else {
            return Slot::Own(self.operand(word));
        };
        if let Some(first) = first {
            let value = self.resolve(first);
            self.cells.push(value);
        }
        Slot::Cell(*number)
    }

    #[inline]
    fn operand(&self, word: u32) -> Value {
        self.trace.log.operand(word).unwrap_or_else(|source| self.resolve(source))
    }

    fn resolve(&self, source: &Source) -> Value {
        match source {
            Source::Value(value) => value.clone(),
            Source::Variable(variable, keys) => {
                let whole = self.frames.last().map(|frame| self.value(frame, *variable).clone());
                let part = |value: Value, key: &Value| value.get(&value.plain_key(key.clone()));
                whole.and_then(|whole| keys.iter().try_fold(whole, part)).unwrap_or_default()
            }
            Source::Result => self.returned[0].clone(),
            Source::This => self.returned[1].clone(),
            Source::List(items) => {
                Value::List(Rc::new(items.iter().map(|item| self.resolve(item)).collect()))
            }
            Source::Map(entries) => {
                let entries = entries.iter().map(|(key, item)| (key.clone(), self.resolve(item)));
                Value::Map(Rc::new(entries.collect()))
            }
            Source::Cell(number, _) => self.cells[*number].clone(),
        }
    }
}

fn items_of(value: &mut Value) -> Option<&mut VecDeque<Value>> {
    if let Value::List(items) = value { Some(Rc::make_mut(items)) } else { None }
}

/// The place and the item by which one list is longer than another.
fn one_more(longer: &Value, shorter: &Value) -> Option<(usize, Value)> {
    let (Value::List(longer), Value::List(shorter)) = (longer, shorter) else { return None };
    let at = longer.iter().zip(shorter.iter()).take_while(|(a, b)| a == b).count();
    let is_rest_alike = longer.iter().skip(at + 1).eq(shorter.iter().skip(at));
    (longer.len() == shorter.len() + 1 && is_rest_alike).then(|| (at, longer[at].clone()))
}
