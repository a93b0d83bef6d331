//! What a recorded run found in its files, so that a replay can find the same.

use std::any::Any;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::saved;
use crate::files::{self, Entry, Files, Filler, InMemory};
use crate::support::Result;

/// The longest file whose old text a recording keeps.
const LONGEST_KEPT: usize = 1 << 20;

/// Each file as the run first met it.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Inputs {
    /// The CRC-32 of each file that was read.
    files: BTreeMap<PathBuf, u32>,
    /// What was looked for and found.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    present: BTreeSet<PathBuf>,
    /// What was looked for and not found.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    absent: BTreeSet<PathBuf>,
    /// The old text of each file that the run read and then wrote over.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    replaced: BTreeMap<PathBuf, String>,
}

impl Inputs {
    pub fn files_read(self) -> impl Iterator<Item = PathBuf> {
        self.files.into_keys()
    }

    /// Today's files, with what the recorded run itself did to them undone. Nothing that is written
    /// to them reaches `today`.
    pub fn restored(&self, today: Rc<dyn Files>) -> InMemory {
        let restored = InMemory::over(today);
        for path in &self.absent {
            restored.hide(path);
        }
        for (path, text) in &self.replaced {
            restored.put(path, text.clone().into_bytes());
        }
        restored
    }

    /// A sentence for each file that is no longer as the run found it.
    pub fn changes(&self, files: &dyn Files) -> Vec<String> {
        let mut changes = Vec::new();
        for (path, &sum) in &self.files {
            if files.entry(path) != Some(Entry::File) {
                changes.push(format!("{} has gone", path.display()));
            } else if !files.read(path).is_ok_and(|bytes| crc32fast::hash(&bytes) == sum) {
                changes.push(format!("{} has changed", path.display()));
            }
        }
        for path in &self.present {
            if !self.files.contains_key(path) && !files.exists(path) {
                changes.push(format!("{} has gone", path.display()));
            }
        }
        changes
    }
}

/// Passes everything on to other files, and notes the [`Inputs`].
pub struct Witness {
    files: Rc<dyn Files>,
    inputs: RefCell<Inputs>,
    /// The identities of what the run has written. What it reads back is no input.
    written: RefCell<HashSet<PathBuf>>,
}

impl Witness {
    pub fn of(files: Rc<dyn Files>) -> Self {
        Self { files, inputs: RefCell::default(), written: RefCell::default() }
    }

    pub fn take_inputs(&self) -> Inputs {
        self.inputs.take()
    }

    fn is_input(&self, path: &Path) -> bool {
        !files::is_kept_by_product(self, path)
            && !saved::is_own_file(self, path)
            && !self.written.borrow().contains(&self.identity(path))
    }

    fn keep_old_text(&self, path: &Path) {
        let identity = self.identity(path);
        let inputs = &mut *self.inputs.borrow_mut();
        let Some((read_as, &sum)) =
            inputs.files.iter().find(|(read_as, _)| self.identity(read_as) == identity)
        else {
            return;
        };
        if let Ok(bytes) = self.files.read(path)
            && bytes.len() <= LONGEST_KEPT
            && crc32fast::hash(&bytes) == sum
            && let Ok(text) = String::from_utf8(bytes)
        {
            inputs.replaced.insert(read_as.clone(), text);
        }
    }
}

impl Files for Witness {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let outcome = self.files.read(path);
        match &outcome {
            Ok(bytes) if self.is_input(path) && self.files.entry(path) == Some(Entry::File) => {
                let sums = &mut self.inputs.borrow_mut().files;
                sums.entry(path.into()).or_insert_with(|| crc32fast::hash(bytes));
            }
            Ok(_) => {}
            // Looking for it notes that it is absent.
            Err(_) => drop(self.entry(path)),
        }
        outcome
    }

    fn replace(&self, path: &Path, fill: Filler) -> Result<()> {
        if self.is_input(path) {
            self.keep_old_text(path);
        }
        self.files.replace(path, fill)?;
        self.written.borrow_mut().insert(self.identity(path));
        Ok(())
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        let entry = self.files.entry(path);
        let is_input = self.is_input(path);
        let inputs = &mut *self.inputs.borrow_mut();
        if is_input && !inputs.present.contains(path) && !inputs.absent.contains(path) {
            let list = if entry.is_some() { &mut inputs.present } else { &mut inputs.absent };
            list.insert(path.into());
        }
        entry
    }

    fn make_folder(&self, path: &Path) -> Result<()> {
        self.files.make_folder(path)?;
        self.written.borrow_mut().insert(self.identity(path));
        Ok(())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.files.identity(path)
    }

    fn data_folder(&self) -> Result<PathBuf> {
        self.files.data_folder()
    }

    fn lock(&self, path: &Path) -> Result<Box<dyn Any>> {
        self.files.lock(path)
    }
}
