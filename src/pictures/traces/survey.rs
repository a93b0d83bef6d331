//! One pass over a whole trace, to learn what it is about.

use std::collections::BTreeSet;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::story;
use crate::algo::calls::{CallLog, MOST_RECORDED};
use crate::algo::graph::Graph;
use crate::algo::trace::{Access, Frame, Happening, Keys, Listing, Replay, Trace, Value};
use crate::pictures::graphs::Diagram;
use crate::support::{Result, stop};

/// The sizes of a picture are taken from this many steps, evenly spread.
const SAMPLES: usize = 400;

/// An array, a map or a string that the code indexes. All variables of one name are one subject.
#[derive(Default)]
pub struct Subject {
    /// The variable's name, and any fields after it, as in `this.items`.
    pub label: String,
    name: String,
    fields: Keys,
    pub reads: usize,
    pub writes: usize,
    /// Whether its items are compared with `<` or its like.
    pub is_ordered: bool,
    /// Whether it is indexed twice over, by integers.
    is_table: bool,
    pub is_filled_table: bool,
    /// Whether it is written only at the parameters of its function, as a memo is.
    is_keyed_by_call: bool,
    /// The variables that index it, for each of its first two dimensions.
    pub pointers: [IndexSet<String>; 2],
    /// The array that is filled and then pushed on it, as its next row.
    pub next_row: Option<String>,
}

#[derive(Clone)]
pub struct Called {
    pub name: String,
    pub arguments: Vec<Value>,
}

#[derive(Default)]
pub struct Survey {
    pub title: String,
    pub subjects: Vec<Subject>,
    /// Of all variables, in the order that they appear.
    pub names: IndexSet<String>,
    pub reassigned: FxHashSet<String>,
    /// Without the closures that built-in functions call.
    pub calls: CallLog<Called, Value>,
    /// The replay's number for each recorded call.
    pub call_numbers: Vec<usize>,
    /// Whether any step is neither a call nor a return.
    pub has_rounds: bool,
    deepest: usize,
    pub is_recursive: bool,
    /// The graph that the function works on, if it can be drawn.
    pub graph: Option<Rc<Graph>>,
    /// The functions in which a step ends.
    pub stepped_in: IndexSet<*const Listing>,
    /// The subject of each site.
    of_sites: FxHashMap<(*const Listing, usize), Option<usize>>,
}

impl Subject {
    pub fn is_used(&self) -> bool {
        self.reads + self.writes > 0
    }

    pub fn in_frame(&self, replay: &Replay, frame: &Frame) -> Option<Value> {
        let (.., value) = replay.variables(frame).find(|&(_, name, _)| name == self.name)?;
        value
            .at(&self.fields)
            .filter(|value| value.is_container() || matches!(value, Value::Text(_)))
    }

    /// The keys that an access has within this subject.
    pub fn keys_of<'a>(&self, access: &'a Access) -> Option<&'a [Value]> {
        access.keys.strip_prefix(&self.fields[..]).filter(|_| access.name() == self.name)
    }
}

impl Survey {
    pub fn of(trace: &Rc<Trace>) -> Result<Self> {
        let mut survey = Self::default();
        let mut replay = Replay::new(trace.clone());
        // For each call that is running, its number in the log, and its function.
        let mut running: Vec<(Option<usize>, *const Listing)> = Vec::new();
        for step in 0..trace.step_count() {
            replay.go_to(step, stop::watch())?;
            survey.stepped_in.extend(replay.frames.last().map(|frame| Rc::as_ptr(&frame.listing)));
            let is_call = |happening: &&Happening| happening.is_call_or_return();
            survey.has_rounds |= replay.happenings.last().filter(is_call).is_none();
            let mut number =
                replay.calls - replay.happenings.iter().filter(|h| h.is_call()).count();
            for (index, happening) in replay.happenings.iter().enumerate() {
                let is_step = index + 1 == replay.happenings.len();
                survey.take_in_call(happening, is_step, number, &mut running);
                survey.take_in_access(happening, &replay.happenings[index + 1..]);
                number += usize::from(happening.is_call());
            }
        }
        for number in running.into_iter().rev().filter_map(|(number, _)| number) {
            survey.calls.leave(number, || None);
        }
        survey.names =
            trace.listings.iter().flat_map(|listing| &listing.variables).cloned().collect();
        let first = survey.calls.recorded.first().map(|call| &call.arguments);
        survey.title =
            first.map(|call| story::call(&call.name, &call.arguments)).unwrap_or_default();
        survey.settle_subjects(trace);
        survey.graph = survey.find_graph(trace)?;
        Ok(survey)
    }

    fn take_in_call(
        &mut self,
        happening: &Happening,
        is_step: bool,
        number: usize,
        running: &mut Vec<(Option<usize>, *const Listing)>,
    ) {
        let before = self.calls.calls;
        match happening {
            Happening::Call { listing, arguments } => {
                let function = Rc::as_ptr(listing);
                self.is_recursive =
                    self.is_recursive || running.iter().any(|&(_, other)| other == function);
                let called =
                    || Called { name: listing.title().into(), arguments: arguments.clone() };
                let logged = (is_step || listing.name.is_some()).then(|| self.calls.enter(called));
                running.push((logged, function));
                self.deepest = self.deepest.max(running.len());
            }
            Happening::Remembered { name, arguments, answer } => self.calls.hit(|| {
                let name = name.in_cell(usize::MAX);
                (Called { name, arguments: arguments.clone() }, answer.clone())
            }),
            Happening::Return(_) | Happening::Abandon => {
                let result = || match happening {
                    Happening::Return(result) => Some(result.clone()),
                    _ => None,
                };
                if let Some((Some(logged), _)) = running.pop() {
                    self.calls.leave(logged, result);
                }
            }
            _ => {}
        }
        if self.calls.calls > before && before < MOST_RECORDED {
            self.call_numbers.push(number);
        }
    }

    fn take_in_access(&mut self, happening: &Happening, later: &[Happening]) {
        let (Happening::Read(access) | Happening::Write(access) | Happening::Remove(access)) =
            happening
        else {
            return;
        };
        let site = (Rc::as_ptr(&access.listing), access.site);
        let index = match self.of_sites.get(&site) {
            Some(&known) => known,
            None => {
                let index = self.add_site(access, happening.as_read().is_none());
                *self.of_sites.entry(site).or_insert(index)
            }
        };
        let Some(subject) = index.map(|index| &mut self.subjects[index]) else { return };
        let keys = &access.keys[subject.fields.len().min(access.keys.len())..];
        let is_cell = matches!(keys, [Value::Int(_), Value::Int(_)]);
        subject.is_table |= is_cell;
        if let Happening::Read(_) = happening {
            subject.reads += 1;
            subject.is_ordered = subject.is_ordered
                || later.iter().any(|happening| match happening {
                    Happening::Compare { listing, site, sides } => {
                        listing.sites[*site].operator.starts_with(['<', '>'])
                            && sides.contains(&access.value)
                    }
                    _ => false,
                });
        } else {
            subject.writes += 1;
            subject.is_filled_table |= is_cell;
        }
    }

    /// The subject that a site reads or changes, if it has an index.
    fn add_site(&mut self, access: &Access, is_write: bool) -> Option<usize> {
        let site = access.site();
        if access.keys.is_empty() && !site.changes_items {
            self.reassigned.insert(access.name().into());
        }
        let fields = access.keys.get(..site.fields)?;
        if fields.len() == access.keys.len() && !(site.changes_items && access.value.is_container())
        {
            return None;
        }
        let parts = fields.iter().map(|field| format!(".{}", field.in_cell(usize::MAX)));
        let label: String = [access.name().to_string()].into_iter().chain(parts).collect();
        let index = self.subjects.iter().position(|subject| subject.label == label);
        let index = index.unwrap_or_else(|| {
            let (name, fields) = (access.name().into(), fields.into());
            self.subjects.push(Subject { label, name, fields, ..Subject::default() });
            self.subjects.len() - 1
        });
        let (subject, names) = (&mut self.subjects[index], &access.listing.variables);
        if is_write && site.verb != "swap" {
            let mut indices = site.indices[site.fields..].iter().flatten().peekable();
            let is_keyed =
                indices.peek().is_some() && indices.all(|i| access.listing.parameters.contains(i));
            subject.is_keyed_by_call =
                is_keyed && (subject.writes == 0 || subject.is_keyed_by_call);
        }
        for (pointers, variables) in subject.pointers.iter_mut().zip(&site.indices[site.fields..]) {
            pointers.extend(variables.iter().map(|&variable| names[variable].clone()));
        }
        if let Some(pushed) = site.pushed.filter(|_| matches!(access.value, Value::List(_))) {
            subject.next_row = Some(names[pushed].clone());
        }
        Some(index)
    }

    /// A table may be filled a row at a time, and an array may be shown though it is never indexed.
    fn settle_subjects(&mut self, trace: &Trace) {
        let rows: Vec<(String, bool)> =
            self.subjects.iter().map(|row| (row.label.clone(), row.writes > 0)).collect();
        let is_recursive = self.is_recursive;
        for subject in &mut self.subjects {
            let is_built = |row: &String| rows.contains(&(row.clone(), true));
            // A recursion that pushes an array is collecting its answers.
            if !is_recursive && subject.reads > 0 && subject.next_row.as_ref().is_some_and(is_built)
            {
                (subject.is_table, subject.is_filled_table) = (true, true);
            }
        }
        let names: BTreeSet<&String> = trace.listings.iter().flat_map(|l| &l.variables).collect();
        for name in names {
            if self.subjects.iter().all(|subject| subject.label != *name) {
                let (label, name) = (name.clone(), name.clone());
                self.subjects.push(Subject { label, name, ..Subject::default() });
            }
        }
    }

    /// Among the arguments and the captured variables, and never one that the function changes.
    fn find_graph(&self, trace: &Rc<Trace>) -> Result<Option<Rc<Graph>>> {
        let mut replay = Replay::new(trace.clone());
        replay.go_to(0, stop::watch())?;
        let variables = replay.frames.first().into_iter().flat_map(|frame| replay.variables(frame));
        let is_unchanged =
            |name: &str| self.subject(name).is_none_or(|subject| subject.writes == 0);
        let mut graphs = variables
            .filter_map(|(_, name, value)| value.as_graph().filter(|_| is_unchanged(name)));
        Ok(graphs.find(|graph| graph.node_count() > 0 && Diagram::can_draw(graph)))
    }

    /// Only if the code indexes it.
    pub fn subject(&self, label: &str) -> Option<&Subject> {
        self.used().find(|subject| subject.label == label)
    }

    pub fn used(&self) -> impl Iterator<Item = &Subject> {
        self.subjects.iter().filter(|subject| subject.is_used())
    }

    /// The busiest first.
    pub fn tables(&self) -> impl Iterator<Item = &Subject> {
        let mut tables: Vec<&Subject> = self.used().filter(|subject| subject.is_table).collect();
        tables.sort_by_key(|table| {
            std::cmp::Reverse((table.is_filled_table, table.writes, table.reads))
        });
        tables.into_iter()
    }

    pub fn changes_items(&self) -> bool {
        self.used().any(|subject| subject.writes > 0)
    }

    /// Whether it is a recursion, other than one that sorts or searches an array.
    pub fn is_about_calls(&self) -> bool {
        let is_chain = self.calls.calls <= self.deepest;
        let orders = self.used().any(|subject| subject.is_ordered);
        let rearranges = self.used().any(|subject| subject.writes > 0 && !subject.is_keyed_by_call);
        self.is_recursive && !(orders && (is_chain || rearranges))
    }
}

/// Hands `see` a spread of the steps, the first and the last among them.
pub fn sample(trace: &Rc<Trace>, mut see: impl FnMut(&Replay)) -> Result<()> {
    let mut replay = Replay::new(trace.clone());
    let count = trace.step_count();
    for step in (0..count).step_by(count.div_ceil(SAMPLES).max(1)).chain(count.checked_sub(1)) {
        replay.go_to(step, stop::watch())?;
        see(&replay);
    }
    Ok(())
}
