//! Looking up a key in one of Rhai's maps, which are sorted trees.

use std::borrow::Borrow;
use std::cmp::Ordering;

use ref_cast::RefCast;
use rhai::{Dynamic, Identifier, Map};

use crate::support::text::leading_bytes;

/// A key in the usual order of strings, compared without a call to `memcmp` where that can be.
#[derive(PartialEq, Eq, RefCast)]
#[repr(transparent)]
struct Probe(str);

impl Ord for Probe {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        let (a, b) = (self.0.as_bytes(), other.0.as_bytes());
        match leading_bytes(a).cmp(&leading_bytes(b)) {
            Ordering::Equal if a.len().min(b.len()) <= size_of::<u64>() => a.len().cmp(&b.len()),
            Ordering::Equal => a.cmp(b),
            order => order,
        }
    }
}

impl PartialOrd for Probe {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// As [`Probe`], for the few short names of a record, which mostly differ in their first letter.
#[derive(PartialEq, Eq, RefCast)]
#[repr(transparent)]
struct Name(str);

impl Ord for Name {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        for (a, b) in self.0.bytes().zip(other.0.bytes()) {
            if a != b {
                return a.cmp(&b);
            }
        }
        self.0.len().cmp(&other.0.len())
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Borrow<Probe> for Identifier {
    #[inline(always)]
    fn borrow(&self) -> &Probe {
        Probe::ref_cast(self)
    }
}

impl Borrow<Name> for Identifier {
    #[inline(always)]
    fn borrow(&self) -> &Name {
        Name::ref_cast(self)
    }
}

/// A map of up to this many entries is one node of the tree, and is probably a record.
const RECORD: usize = 11;

#[inline(always)]
pub fn find<'a>(entries: &'a mut Map, key: &str) -> Option<&'a mut Dynamic> {
    match entries.len() {
        ..=RECORD => entries.get_mut(Name::ref_cast(key)),
        _ => entries.get_mut(Probe::ref_cast(key)),
    }
}

#[inline(always)]
pub fn get<'a>(entries: &'a Map, key: &str) -> Option<&'a Dynamic> {
    match entries.len() {
        ..=RECORD => entries.get(Name::ref_cast(key)),
        _ => entries.get(Probe::ref_cast(key)),
    }
}
