//! Taking events down, and deciding where one step ends and the next begins.
//!
//! A step is a call, a return, a run of changes to items, or a look at items. A round of a loop
//! that has none of those is a step if it has changed a variable.

use std::rc::Rc;

use super::{Counts, Kind, Listing, Source, Trace, Value, Variable};

pub const MOST_STEPS: usize = 2_000_000;
pub const MOST_BYTES: usize = 150 << 20;
/// A text of up to this many bytes is kept once, however often it is met.
const SHORT_TEXT: usize = 32;
/// About what the allocations for one text take.
const TEXT_BYTES: usize = 64;

/// What a change means to a viewer.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    /// A new variable, or the next item of a `for`.
    Naming,
    Variable,
    /// A constant or a whole row is added, as when an empty table is made.
    Preparation,
    /// Of this variable, which has this many keys on the way to the item.
    Item(Variable, usize),
    /// An item is taken out, and is probably about to be given a name.
    Taking,
}

/// Items that have been read since the last step.
#[derive(Clone, Copy)]
struct Look {
    end: u32,
    variable: Variable,
    /// Where its last comparison ends, if it has one.
    compared: Option<u32>,
}

#[derive(Default)]
pub struct Recording {
    trace: Trace,
    is_on: bool,
    /// What the log's values own.
    value_bytes: usize,
    look: Option<Look>,
    /// Whether the last step was a change, and nothing has been decided since.
    is_changing: bool,
    is_taking: bool,
    is_round_idle: bool,
    has_changed_variable: bool,
}

impl Recording {
    /// With `keeps_steps` false it only counts.
    pub fn new(keeps_steps: bool) -> Self {
        Self { is_on: keeps_steps, ..Self::default() }
    }

    #[inline]
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    #[inline]
    pub fn counts(&mut self) -> &mut Counts {
        &mut self.trace.counts
    }

    pub fn finish(self) -> Trace {
        self.trace
    }

    /// The number of a listing, for the site of a call.
    pub fn number_of(&mut self, listing: &Rc<Listing>) -> usize {
        let listings = &mut self.trace.listings;
        listings.iter().rposition(|known| Rc::ptr_eq(known, listing)).unwrap_or_else(|| {
            listings.push(listing.clone());
            listings.len() - 1
        })
    }

    /// Counts memory that is about to be taken. False if that ends the recording.
    #[inline]
    pub fn spend(&mut self, bytes: usize) -> bool {
        self.value_bytes += bytes;
        if self.value_bytes + self.trace.log.bytes() > MOST_BYTES {
            self.cut();
        }
        self.is_on
    }

    fn cut(&mut self) {
        self.trace.is_cut |= std::mem::take(&mut self.is_on);
    }

    /// Starts an event. Its operands follow, and then the call that says what it means.
    #[inline]
    pub fn begin(&mut self, kind: Kind, site: usize) {
        self.spend(0);
        self.trace.log.begin(kind, site);
    }

    #[inline]
    pub fn add(&mut self, source: Source) {
        self.trace.log.add_source(source);
    }

    pub fn add_text(&mut self, text: &str) {
        if text.len() <= SHORT_TEXT {
            self.value_bytes += usize::from(self.trace.log.add_short_text(text)) * 2 * TEXT_BYTES;
        } else {
            let value = self.text(text);
            self.trace.log.add_value(value);
        }
    }

    pub fn text(&mut self, text: &str) -> Value {
        if self.spend(TEXT_BYTES + text.len()) { Value::text(text) } else { Value::Unit }
    }

    #[inline]
    pub fn looked_at(&mut self, variable: Variable) {
        let end = self.trace.log.end();
        match &mut self.look {
            Some(look) if look.compared.is_some() => look.end = end,
            look => *look = Some(Look { end, variable, compared: None }),
        }
    }

    #[inline]
    pub fn compared(&mut self) {
        self.is_changing = false;
        if let Some(look) = &mut self.look {
            look.end = self.trace.log.end();
            look.compared = Some(look.end);
        }
    }

    #[inline]
    pub fn changed(&mut self, change: Change) {
        let end = self.trace.log.end();
        match (change, &mut self.look) {
            (Change::Naming, _) if self.is_changing && self.is_taking => self.end_change(end),
            (Change::Naming | Change::Variable, look) => {
                self.has_changed_variable |= change == Change::Variable;
                // In `total += a[i]`, the step shows the new total.
                if let Some(look) = look.as_mut().filter(|look| look.compared.is_none()) {
                    look.end = end;
                }
            }
            (Change::Preparation, None) => self.is_round_idle = false,
            (Change::Preparation | Change::Item(..) | Change::Taking, look) => {
                // Items of one row that are compared and then moved are seen in both places.
                if look.is_some_and(|look| change == Change::Item(look.variable, 1)) {
                    self.end_comparison();
                }
                self.is_taking = change == Change::Taking;
                self.end_change(end);
            }
        }
    }

    /// Changes that follow one another make one step.
    #[inline]
    fn end_change(&mut self, end: u32) {
        if self.is_changing && self.is_on {
            self.trace.step_ends.pop();
        }
        self.end_step(end);
        self.is_changing = true;
    }

    /// For a call or a return that is a step of its own.
    pub fn called_or_returned(&mut self) {
        self.end_comparison();
        self.end_step(self.trace.log.end());
    }

    #[inline]
    pub fn begin_round(&mut self) {
        self.end_comparison();
        (self.is_round_idle, self.has_changed_variable, self.is_changing) = (true, false, false);
    }

    #[inline]
    pub fn end_round(&mut self) {
        if let Some(look) = self.look {
            self.end_step(look.end);
        } else if self.is_round_idle && self.has_changed_variable {
            self.end_step(self.trace.log.end());
        }
        (self.is_round_idle, self.is_changing) = (false, false);
    }

    fn end_comparison(&mut self) {
        if let Some(end) = self.look.and_then(|look| look.compared) {
            self.end_step(end);
        }
    }

    #[inline]
    fn end_step(&mut self, end: u32) {
        if self.trace.step_ends.len() == MOST_STEPS || self.trace.log.has_overflowed {
            self.cut();
        }
        if self.is_on {
            self.trace.step_ends.push(end);
        }
        (self.look, self.is_round_idle, self.is_changing) = (None, false, false);
    }
}
