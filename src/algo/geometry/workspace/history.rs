//! Undo and redo. Making a change gives the change that takes it back.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Body, Drawn, Spine, Target, Workspace};
use crate::support::Result;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub(super) enum Change {
    Place { target: Target, spine: Spine },
    Splice { at: usize, remove: usize, insert: Vec<Rc<Drawn>> },
    Paper { sheet: Option<Body> },
    Several(Vec<Change>),
}

impl Change {
    pub fn check(&self) -> Result<()> {
        match self {
            Self::Place { spine, .. } => spine.check()?,
            Self::Splice { insert, .. } => {
                for drawn in insert {
                    drawn.check()?;
                }
            }
            Self::Paper { sheet: Some(sheet) } => sheet.check()?,
            Self::Paper { sheet: None } => {}
            Self::Several(changes) => {
                for change in changes {
                    change.check()?;
                }
            }
        }
        Ok(())
    }
}

impl Workspace {
    fn apply(&mut self, change: Change) -> Change {
        match change {
            Change::Place { target, spine } => {
                Change::Place { target, spine: self.set_spine(target, spine).unwrap_or(spine) }
            }
            Change::Splice { at, remove, insert } => {
                let drawn = Rc::make_mut(&mut self.drawn);
                let range = at.min(drawn.len())..at.saturating_add(remove).min(drawn.len());
                Change::Splice {
                    at,
                    remove: insert.len(),
                    insert: drawn.splice(range, insert).collect(),
                }
            }
            Change::Paper { sheet } => {
                Change::Paper { sheet: std::mem::replace(&mut self.paper, sheet) }
            }
            Change::Several(changes) => {
                let mut reverse = Vec::with_capacity(changes.len());
                for change in changes {
                    reverse.push(self.apply(change));
                }
                reverse.reverse();
                Change::Several(reverse)
            }
        }
    }

    /// Makes a change that can be undone, unless it changes nothing.
    pub(super) fn commit(&mut self, change: Change) {
        let reverse = self.apply(change.clone());
        if reverse != change {
            Rc::make_mut(&mut self.past).push(Rc::new(reverse));
            self.future = Rc::default();
        }
    }

    /// Makes everything that `work` commits one step to undo.
    pub(super) fn as_one_step(&mut self, work: impl FnOnce(&mut Self)) {
        self.end_gesture();
        let earlier = self.past.len();
        work(self);
        if self.past.len() > earlier + 1 {
            let past = Rc::make_mut(&mut self.past);
            let steps = past.drain(earlier..).rev().map(Rc::unwrap_or_clone).collect();
            past.push(Rc::new(Change::Several(steps)));
        }
    }

    pub fn undo(&mut self) {
        self.end_gesture();
        if let Some(change) = Rc::make_mut(&mut self.past).pop() {
            let reverse = self.apply(Rc::unwrap_or_clone(change));
            Rc::make_mut(&mut self.future).push(Rc::new(reverse));
        }
    }

    pub fn redo(&mut self) {
        self.end_gesture();
        if let Some(change) = Rc::make_mut(&mut self.future).pop() {
            let reverse = self.apply(Rc::unwrap_or_clone(change));
            Rc::make_mut(&mut self.past).push(Rc::new(reverse));
        }
    }

    pub fn undos(&self) -> usize {
        self.past.len()
    }

    /// Forgets the moves of each shape that has no new place in the problem.
    pub(super) fn renumber_moves_of_shapes(&mut self, new_places: &[Option<usize>]) {
        for changes in [&mut self.past, &mut self.future] {
            Rc::make_mut(changes).retain_mut(|change| {
                let Change::Place { target: Target::Shape(old), spine } = **change else {
                    return true;
                };
                let Some(&Some(new)) = new_places.get(old) else { return false };
                *change = Rc::new(Change::Place { target: Target::Shape(new), spine });
                true
            });
        }
    }
}
