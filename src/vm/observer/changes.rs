//! Recording a change to a variable, in as few words as will make it again.

use rhai::{Array, Dynamic};

use super::values::{address, look};
use super::{Observer, Spot};
use crate::algo::trace::{Change, Kind, Source, Variable};
use crate::vm::code::probe::{Origin, Role, Verb};
use crate::vm::code::{Place, Step};

impl Verb {
    /// How many items it counts as writing.
    pub(super) fn writes(&self) -> u64 {
        match self {
            Self::Swap(..) => 2,
            Self::Push(_) | Self::Pop | Self::Shift | Self::Remove(_) => 1,
            Self::Preparing | Self::OtherNative | Self::Method | Self::Unlikely => 0,
        }
    }
}

impl Observer {
    #[inline]
    pub(super) fn assign(&mut self, place: &Place, origin: &Origin, role: Role, spot: Spot) {
        let Some(variable) = spot.variable() else { return };
        let (kind, change) = match (role, place.steps.len()) {
            (Role::AfterError, _) => (Kind::Refresh, Change::Naming),
            (Role::LoopVariable, _) => (Kind::Assign, Change::Naming),
            (Role::Assignment, 0) => (Kind::Assign, Change::Variable),
            (Role::Assignment, depth) => (Kind::Assign, Change::Item(variable, depth)),
        };
        self.copy_value(kind, place, origin, spot);
        self.changed(change);
    }

    /// Where the place is within a string or a native value, all of that is kept.
    #[inline]
    fn copy_value(&mut self, kind: Kind, place: &Place, origin: &Origin, spot: Spot) {
        for depth in (0..=place.steps.len()).rev() {
            let steps = &place.steps[..depth];
            let origin = if depth == place.steps.len() { origin } else { &Origin::Computed };
            let copy = |value: &Dynamic| {
                self.begin_at(kind, steps, spot);
                self.add(value, origin);
            };
            if look(place, steps, spot.regs, copy).is_some() {
                return;
            }
        }
    }

    #[inline]
    fn begin_at(&mut self, kind: Kind, steps: &[Step], spot: Spot) {
        self.begin(kind, spot.site);
        self.add_keys(steps, spot.regs);
    }

    pub(super) fn apply(&mut self, place: &Place, verb: &Verb, spot: Spot) {
        let Some(variable) = spot.variable() else { return };
        let told = look(place, &place.steps, spot.regs, |object| {
            self.tell_briefly(object, variable, place, verb, spot)
        });
        if told == Some(true) {
            return;
        }
        let (kind, change) = match verb {
            Verb::Unlikely if self.ended.is_none_or(|ended| ended.this.is_none()) => return,
            Verb::Method | Verb::Unlikely => (Kind::Refresh, Change::Naming),
            Verb::Preparing => (Kind::Assign, Change::Preparation),
            Verb::Pop | Verb::Shift => (Kind::Assign, Change::Taking),
            _ => (Kind::Assign, Change::Item(variable, 0)),
        };
        self.copy_value(kind, place, &Origin::Computed, spot);
        self.changed(change);
    }

    /// False if the change can be told only by keeping the whole object again.
    fn tell_briefly(
        &mut self,
        object: &Dynamic,
        variable: Variable,
        place: &Place,
        verb: &Verb,
        spot: Spot,
    ) -> bool {
        let steps = &place.steps[..];
        let mut change = Change::Item(variable, steps.len() + 1);
        let items = object.read_lock::<Array>();
        match (verb, items.as_deref().map(Vec::as_slice)) {
            (Verb::Method | Verb::Unlikely, _) if object.is_fnptr() => return true,
            (Verb::Method | Verb::Unlikely, _) => {
                let this = self.ended.and_then(|ended| ended.this);
                if this.is_none() || this != address(object) {
                    return false;
                }
                self.begin_at(Kind::Refresh, steps, spot);
                self.recording.add(Source::This);
                change = Change::Naming;
            }
            (Verb::Push(origin), Some([.., item])) => {
                self.begin_at(Kind::Push, steps, spot);
                self.add(item, origin);
                if matches!(origin, Origin::Literal) || item.is_array() {
                    change = Change::Preparation;
                }
            }
            (Verb::Pop | Verb::Shift, Some(_)) => {
                let kind = if let Verb::Pop = verb { Kind::Pop } else { Kind::Shift };
                self.begin_at(kind, steps, spot);
                change = Change::Taking;
            }
            (&Verb::Swap(i, j), Some(_)) => {
                self.begin_at(Kind::Swap, steps, spot);
                self.add(spot.value(i), &Origin::Computed);
                self.add(spot.value(j), &Origin::Computed);
            }
            (&Verb::Remove(key), None) if object.is_map() => {
                self.begin_at(Kind::Remove, steps, spot);
                self.add(spot.value(key), &Origin::Computed);
            }
            _ => return false,
        }
        self.changed(change);
        true
    }
}
