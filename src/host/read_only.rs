//! The files as a script has them while it acts for a seat.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::files::{Entry, Files, Filler};
use crate::support::{Error, Result};

pub struct ReadOnly(pub Rc<dyn Files>);

pub fn refusal(what: impl std::fmt::Display) -> Error {
    Error::new(format!("a seat cannot save {what}"))
        .hint("keep it in the state, and save it on a tick or on an event of the host's")
}

impl Files for ReadOnly {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        self.0.read(path)
    }

    fn replace(&self, path: &Path, _: Filler) -> Result<()> {
        Err(refusal(path.display()))
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        self.0.entry(path)
    }

    fn make_folder(&self, path: &Path) -> Result<()> {
        Err(refusal(path.display()))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.0.identity(path)
    }

    fn data_folder(&self) -> Result<PathBuf> {
        self.0.data_folder()
    }

    fn lock(&self, path: &Path) -> Result<Box<dyn Any>> {
        Err(refusal(path.display()))
    }
}
