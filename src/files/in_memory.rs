//! Files that never reach a disk: for tests, for replays and for the browser.

use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::{
    Entry, Files, Filler, check_room_for_folder, folder_of, is_a_folder, no_such_file,
    no_such_folder,
};
use crate::support::Result;

#[derive(Clone)]
enum Held {
    File(Vec<u8>),
    Folder,
    /// Nothing is here, whatever lies beneath.
    Absent,
}

#[derive(Default)]
pub struct InMemory {
    held: RefCell<HashMap<PathBuf, Held>>,
    beneath: Option<Rc<dyn Files>>,
}

impl InMemory {
    /// Reads what `beneath` has, and keeps all that is written to itself.
    pub fn over(beneath: Rc<dyn Files>) -> Self {
        Self { held: RefCell::default(), beneath: Some(beneath) }
    }

    pub fn put(&self, path: &Path, bytes: Vec<u8>) {
        self.hold(path, Held::File(bytes));
    }

    pub fn hide(&self, path: &Path) {
        self.hold(path, Held::Absent);
    }

    fn hold(&self, path: &Path, held: Held) {
        self.held.borrow_mut().insert(self.identity(path), held);
    }
}

impl Files for InMemory {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let held = self.held.borrow().get(&self.identity(path)).cloned();
        match (held, &self.beneath) {
            (Some(Held::File(bytes)), _) => Ok(bytes),
            (Some(Held::Folder), _) => Err(is_a_folder("read", path)),
            (None, Some(beneath)) => beneath.read(path),
            (Some(Held::Absent), _) | (None, None) => Err(no_such_file("read", path, None)),
        }
    }

    fn replace(&self, path: &Path, fill: Filler) -> Result<()> {
        if self.entry(path) == Some(Entry::Folder) {
            return Err(is_a_folder("write", path));
        }
        if self.entry(folder_of(path)) != Some(Entry::Folder) {
            return Err(no_such_folder("write", path));
        }
        let mut bytes = Vec::new();
        fill(&mut bytes)?;
        self.put(path, bytes);
        Ok(())
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        let identity = self.identity(path);
        match (self.held.borrow().get(&identity), &self.beneath) {
            (Some(Held::File(_)), _) => Some(Entry::File),
            (Some(Held::Folder), _) => Some(Entry::Folder),
            (Some(Held::Absent), _) => None,
            (None, Some(beneath)) => beneath.entry(path),
            (None, None) => identity.parent().is_none().then_some(Entry::Folder),
        }
    }

    fn make_folder(&self, path: &Path) -> Result<()> {
        check_room_for_folder(self, path)?;
        for folder in path.ancestors() {
            self.hold(folder, Held::Folder);
        }
        Ok(())
    }

    fn identity(&self, path: &Path) -> PathBuf {
        if let Some(beneath) = &self.beneath {
            return beneath.identity(path);
        }
        let mut identity = PathBuf::from("/");
        for part in path.components() {
            match part {
                Component::Normal(name) => identity.push(name),
                Component::ParentDir => drop(identity.pop()),
                Component::Prefix(_) | Component::RootDir | Component::CurDir => {}
            }
        }
        identity
    }

    fn data_folder(&self) -> Result<PathBuf> {
        match &self.beneath {
            Some(beneath) => beneath.data_folder(),
            None => Ok("/.algoslate".into()),
        }
    }

    fn lock(&self, _: &Path) -> Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }
}
