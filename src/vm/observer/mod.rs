//! Turns the probes of observed code into a trace.
//!
//! While a machine has an observer, every function that it calls is compiled with probes. Plain
//! code has none, so tracing costs nothing until it is used.

mod changes;
mod values;

use std::rc::Rc;

use rhai::{Array, Dynamic, ImmutableString, Map};
use rustc_hash::FxHashMap;
pub use values::Likeness;
use values::{Address, address, look};

use super::Machine;
use super::code::probe::{Cost, Given, Origin, Probe, Verb};
use super::code::{Code, Index, Key, Place, Reg, Registers, Site};
use super::sharing::Scalar;
use crate::algo::trace::{
    Change, Kind, Listing, Opaque, Recording, Source, Trace, Value, Variable,
};
use crate::support::stop::Reason;
use crate::support::{Error, Res};

/// How many of the parts that were read last are remembered.
const MOST_PARTS: usize = 8;

/// How many probes pass between two calls of [`Observing::goes_on`].
const PROBES_BETWEEN_CHECKS: u32 = 1 << 12;

pub struct Observing {
    /// Otherwise it only counts.
    pub keeps_steps: bool,
    pub likeness: fn(&Dynamic) -> Likeness,
    /// Asked now and then. Once it says no, the run fails.
    pub goes_on: Option<Box<dyn Fn() -> bool>>,
}

pub struct Observer {
    recording: Recording,
    how: Observing,
    probes: u32,
    calls: Vec<Running>,
    /// The cells of captured variables, which are held so that their addresses stay their own.
    cells: FxHashMap<*const Dynamic, (usize, Dynamic)>,
    /// The arrays, maps and strings that have been read since the last change.
    parts: Vec<(Address, Source)>,
    /// What stands for an array or a map that is compared.
    elided: Value,
    passing: Option<Passing>,
    /// The call that ended in the latest event.
    ended: Option<Ended>,
}

struct Running {
    depth: usize,
    /// Whether its beginning and its end are steps.
    is_shown: bool,
}

struct Passing {
    arguments: Vec<(Address, Source)>,
    is_in_loop: bool,
}

#[derive(Clone, Copy)]
struct Ended {
    result: Option<Address>,
    this: Option<Address>,
}

impl Machine {
    /// Runs `work`, and records the script's functions that it calls.
    pub fn observe<T>(&self, how: Observing, work: impl FnOnce() -> T) -> (T, Trace) {
        let outer = self.observer.replace(Some(Box::new(Observer {
            recording: Recording::new(how.keeps_steps),
            how,
            probes: 0,
            calls: Vec::new(),
            cells: FxHashMap::default(),
            parts: Vec::new(),
            elided: Value::Other(Rc::new(Opaque { summary: "…".into(), ..Opaque::default() })),
            passing: None,
            ended: None,
        })));
        let outcome = work();
        let observer = self.observer.replace(outer);
        (outcome, observer.map(|observer| observer.recording.finish()).unwrap_or_default())
    }

    pub(super) fn is_observing(&self) -> bool {
        self.observer.borrow().is_some()
    }

    /// Tells of a call that a memory has answered.
    pub fn note_remembered(&self, name: &str, args: &[Dynamic], answer: &Dynamic) {
        let mut observer = self.observer.borrow_mut();
        let Some(observer) = observer.as_deref_mut() else { return };
        observer.recording.counts().calls += 1;
        if observer.recording.is_on() {
            observer.end_calls_past(self.depth.get());
            let passing = observer.passing.take();
            observer.begin(Kind::Remembered, 0);
            observer.recording.add_text(name);
            observer.add(answer, &Origin::Computed);
            for arg in args {
                let source = observer.argument(arg, passing.as_ref());
                observer.recording.add(source);
            }
            observer.ended = None;
            observer.recording.called_or_returned();
        }
    }
}

#[inline(never)]
pub(super) fn observe(
    machine: &Machine,
    code: &Code,
    _: &Site,
    regs: &mut Registers,
    probe: Index,
) -> Res<()> {
    let mut observer = machine.observer.borrow_mut();
    if let (Some(observer), Some(listing)) = (observer.as_deref_mut(), &code.listing) {
        let (site, probe) = (probe as usize, &code.probes[probe as usize]);
        observer.probes = observer.probes.wrapping_add(1);
        if observer.probes.is_multiple_of(PROBES_BETWEEN_CHECKS)
            && observer.how.goes_on.as_ref().is_some_and(|goes_on| !goes_on())
        {
            return Err(Error::Stopped(Reason::TimedOut).into());
        }
        observer.count(probe, regs);
        if observer.recording.is_on() {
            observer.record(probe, Spot { listing, site, regs }, machine.depth.get());
        }
    }
    Ok(())
}

/// Where a probe stands.
#[derive(Clone, Copy)]
struct Spot<'a> {
    listing: &'a Rc<Listing>,
    site: usize,
    regs: &'a Registers,
}

impl<'a> Spot<'a> {
    fn variable(&self) -> Option<Variable> {
        self.listing.sites[self.site].variable
    }

    fn value(&self, reg: Reg) -> &'a Dynamic {
        &self.regs[usize::from(reg)]
    }
}

/// Whether a place is an item of an array, a map or a string, and not a property.
#[inline]
fn is_item(place: &Place, regs: &Registers) -> bool {
    let Some((last, earlier)) = place.steps.split_last() else { return false };
    let is_owner = |owner: &Dynamic| match last.key {
        Key::Field(_) => owner.is_map(),
        _ => owner.is_array() || owner.is_string() || owner.is_map(),
    };
    look(place, earlier, regs, is_owner) == Some(true)
}

fn is_in_map(place: &Place, regs: &Registers) -> bool {
    look(place, &place.steps[..place.steps.len() - 1], regs, Dynamic::is_map) == Some(true)
}

impl Observer {
    #[inline]
    fn count(&mut self, probe: &Probe, regs: &Registers) {
        let counts = self.recording.counts();
        match probe {
            Probe::Enter(_) => counts.calls += 1,
            Probe::Read(place) => counts.reads += u64::from(is_item(place, regs)),
            Probe::Seek(place) => counts.reads += u64::from(is_in_map(place, regs)),
            Probe::Compare(..) => counts.comparisons += 1,
            Probe::Assign { place, .. } => counts.writes += u64::from(!place.steps.is_empty()),
            Probe::Changed { verb, .. } => counts.writes += verb.writes(),
            Probe::Work { cost: Cost::Unknown, .. } => counts.is_incomplete = true,
            Probe::Work { place, cost } => {
                counts.other_work +=
                    look(place, &place.steps, regs, |value| work(value, *cost)).unwrap_or(0);
            }
            Probe::BeginRound => counts.other_work += 1,
            Probe::Return { .. }
            | Probe::Passing { .. }
            | Probe::Declare { .. }
            | Probe::EndRound => {}
        }
    }

    #[inline]
    fn record(&mut self, probe: &Probe, spot: Spot, depth: usize) {
        // A call that begins at this depth also ends whichever had it before.
        self.end_calls_past(depth - usize::from(matches!(probe, Probe::Enter(_))));
        let passing = self.passing.take();
        match probe {
            Probe::Enter(inputs) => self.enter(inputs, passing, spot, depth),
            Probe::Return { result, this } => return self.leave(result, *this, spot),
            Probe::Passing { object, args, is_in_loop } => {
                self.pass(object.as_ref(), args, *is_in_loop, spot);
            }
            Probe::Declare { value, is_cell } => {
                self.begin(Kind::Declare, spot.site);
                let Given { reg, origin } = value;
                match is_cell {
                    true => {
                        self.add_cell(spot.value(*reg), |this, first| this.source(first, origin))
                    }
                    false => self.add(spot.value(*reg), origin),
                }
                self.changed(Change::Naming);
            }
            Probe::Read(place) => self.read(place, spot),
            Probe::Seek(place) if is_in_map(place, spot.regs) => self.read(place, spot),
            Probe::Seek(_) => {
                if let Some(variable) = spot.variable() {
                    self.begin(Kind::Reach, spot.site);
                    self.recording.looked_at(variable);
                }
            }
            Probe::Compare(a, b) => {
                self.begin(Kind::Compare, spot.site);
                let constant = b.constant();
                for side in [spot.value(*a), b.register().map_or(&constant, |b| spot.value(b))] {
                    self.add_side(side);
                }
                self.recording.compared();
            }
            Probe::Assign { place, origin, role } => self.assign(place, origin, *role, spot),
            Probe::Changed { place, verb } => self.apply(place, verb, spot),
            Probe::Work { .. } => {}
            Probe::BeginRound => self.recording.begin_round(),
            Probe::EndRound => self.recording.end_round(),
        }
        // The call of a method is over by now, but its result has yet to be used.
        if !matches!(probe, Probe::Changed { verb: Verb::Method, .. }) {
            self.ended = None;
        }
    }

    #[inline]
    fn begin(&mut self, kind: Kind, site: usize) {
        self.recording.begin(kind, site);
    }

    #[inline]
    fn changed(&mut self, change: Change) {
        self.parts.clear();
        self.recording.changed(change);
    }

    /// The calls that an error has ended leave no probe.
    #[inline]
    fn end_calls_past(&mut self, depth: usize) {
        while self.calls.pop_if(|call| call.depth > depth).is_some() {
            self.begin(Kind::Abandon, 0);
        }
    }

    fn pass(&mut self, object: Option<&Place>, args: &[Given], is_in_loop: bool, spot: Spot) {
        self.begin(Kind::Reach, spot.site);
        let mut arguments = Vec::new();
        for Given { reg, origin } in args {
            let value = spot.value(*reg);
            arguments.extend(address(value).and_then(|at| Some((at, self.known(value, origin)?))));
        }
        if let (Some(place), Some(variable)) = (object, spot.variable())
            && let Some(Some(address)) = look(place, &place.steps, spot.regs, address)
        {
            let keys = self.keys(&place.steps, spot.regs);
            arguments.push((address, Source::Variable(variable, keys)));
        }
        self.passing = Some(Passing { arguments, is_in_loop });
    }

    fn argument(&mut self, value: &Dynamic, passing: Option<&Passing>) -> Source {
        let known = passing.zip(address(value)).and_then(|(passing, address)| {
            passing.arguments.iter().find(|(other, _)| *other == address)
        });
        known.map_or_else(|| Source::Value(self.convert(value)), |(_, source)| source.clone())
    }

    fn enter(
        &mut self,
        inputs: &[(Reg, bool)],
        passing: Option<Passing>,
        spot: Spot,
        depth: usize,
    ) {
        let listing = spot.listing;
        let number = self.recording.number_of(listing);
        self.begin(Kind::Call, number);
        for &(reg, is_cell) in inputs {
            let argument =
                |this: &mut Self, value: &Dynamic| this.argument(value, passing.as_ref());
            if is_cell {
                self.add_cell(spot.value(reg), argument);
            } else {
                let source = argument(self, spot.value(reg));
                self.recording.add(source);
            }
        }
        // Nobody wants a step for each item of a `map`, or for each use of a helper in a loop.
        let is_shown = self.calls.is_empty()
            || match passing {
                Some(passing) => listing.makes_calls || !passing.is_in_loop,
                None => listing.name.is_some() && listing.makes_calls,
            };
        self.calls.push(Running { depth, is_shown });
        self.parts.clear();
        if is_shown {
            self.recording.called_or_returned();
        }
    }

    fn leave(&mut self, result: &Given, this: Option<Reg>, spot: Spot) {
        let value = spot.value(result.reg);
        self.begin(Kind::Return, spot.site);
        self.add(value, &result.origin);
        let this = this.and_then(|reg| address(spot.value(reg)));
        self.ended = Some(Ended { result: address(value), this });
        self.parts.clear();
        if self.calls.pop().is_some_and(|call| call.is_shown) {
            self.recording.called_or_returned();
        }
    }

    /// `first` describes the cell's value, if the trace does not know the cell yet.
    fn add_cell(&mut self, cell: &Dynamic, first: impl FnOnce(&mut Self, &Dynamic) -> Source) {
        let Some(inside) = cell.read_lock::<Dynamic>() else {
            // A method is at work on it.
            return self.recording.add(Source::Value(Value::Unit));
        };
        let source = match self.cells.get(&std::ptr::from_ref(&*inside)) {
            Some(&(number, _)) => Source::Cell(number, None),
            None => {
                let number = self.cells.len();
                self.cells.insert(std::ptr::from_ref(&*inside), (number, cell.clone()));
                self.recording.spend(size_of::<[Source; 4]>());
                Source::Cell(number, Some(Box::new(first(self, &inside))))
            }
        };
        self.recording.add(source);
    }

    #[inline]
    fn read(&mut self, place: &Place, spot: Spot) {
        let Some(variable) = spot.variable().filter(|_| is_item(place, spot.regs)) else {
            // What it gives is new, and may have the address of a part that has been freed.
            return self.parts.clear();
        };
        self.begin(Kind::Read, spot.site);
        self.add_keys(&place.steps, spot.regs);
        self.recording.looked_at(variable);
        let large = |part: &Dynamic| Scalar::of(part).map_or_else(|| address(part), |_| None);
        if let Some(Some(address)) = look(place, &place.steps, spot.regs, large) {
            if self.parts.len() == MOST_PARTS {
                self.parts.remove(0);
            }
            let keys = self.keys(&place.steps, spot.regs);
            self.parts.push((address, Source::Variable(variable, keys)));
        }
    }

    /// A comparison with () would otherwise keep a whole tree at each of its nodes.
    #[inline]
    fn add_side(&mut self, side: &Dynamic) {
        if side.is_array() || side.is_map() {
            self.recording.add(Source::Value(self.elided.clone()));
        } else {
            self.add(side, &Origin::Computed);
        }
    }
}

fn work(value: &Dynamic, cost: Cost) -> u64 {
    let items = value.read_lock::<Array>().map(|items| items.len());
    let items = items.or_else(|| Some(value.read_lock::<ImmutableString>()?.len()));
    let entries = value.read_lock::<Map>().filter(|_| cost != Cost::Search).map(|map| map.len());
    let size = items.or(entries).unwrap_or(0) as u64;
    if cost == Cost::Sort { size * u64::from(size.max(1).ilog2()) } else { size }
}
