//! Small values that scripts keep from one run to the next, a file each in the user's data folder.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::scores::{file_stem, set_aside};
use crate::files::{self, Files};
use crate::formats::{versioned, yaml};
use crate::support::{Error, Result};

const VERSION: u32 = 1;
const PREFIX: &str = "saved-";

pub type Values = BTreeMap<String, Value>;

#[derive(Serialize, Deserialize)]
struct File {
    version: u32,
    value: Value,
}

#[derive(Default)]
pub struct Saved {
    /// In a test or a replay, these come before the files, and take all that is remembered.
    stand_ins: RefCell<Option<Values>>,
    first_recalled: RefCell<Values>,
}

impl Saved {
    /// Null if there is none. A file that cannot be read is reported, and never ends a game.
    pub fn recall(&self, files: &dyn Files, name: &str, warn: &dyn Fn(&str)) -> Result<Value> {
        let name = file_stem(name, "a saved value")?;
        if let Some(value) = self.stand_ins.borrow().as_ref().and_then(|held| held.get(&name)) {
            return Ok(value.clone());
        }
        let value = read(files, &name).unwrap_or_else(|error| {
            warn(&format!("nothing is recalled: {error}"));
            Value::Null
        });
        self.first_recalled.borrow_mut().entry(name).or_insert_with(|| value.clone());
        Ok(value)
    }

    pub fn remember(
        &self,
        files: &dyn Files,
        name: &str,
        value: Value,
        warn: &dyn Fn(&str),
    ) -> Result<()> {
        let name = file_stem(name, "a saved value")?;
        if let Some(held) = &mut *self.stand_ins.borrow_mut() {
            held.insert(name, value);
        } else if let Err(error) = write(files, &name, value, warn) {
            warn(&format!("`{name}` was not saved: {error}"));
        }
        Ok(())
    }

    /// Runs `work` with all that it remembers forgotten at its end.
    pub fn rehearse<T>(&self, work: impl FnOnce() -> T) -> T {
        let outer = self.stand_ins.borrow().clone();
        self.stand_ins.borrow_mut().get_or_insert_default();
        let result = work();
        self.stand_ins.replace(outer);
        result
    }

    /// What a replay must find.
    pub fn first_recalled(&self) -> Values {
        self.first_recalled.borrow().clone()
    }

    pub fn replay(&self, first_recalled: Values) {
        self.stand_ins.replace(Some(first_recalled));
    }
}

pub(super) fn is_own_file(files: &dyn Files, path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(PREFIX))
        && files.data_folder().is_ok_and(|folder| files::folder_of(path) == folder)
}

fn path_of(files: &dyn Files, name: &str) -> Result<PathBuf> {
    Ok(files.data_folder()?.join(format!("{PREFIX}{name}.yaml")))
}

fn read(files: &dyn Files, name: &str) -> Result<Value> {
    let path = path_of(files, name)?;
    if !files.exists(&path) {
        return Ok(Value::Null);
    }
    Ok(versioned::read::<File>(files, &path, "saved value", VERSION)?.value)
}

fn write(files: &dyn Files, name: &str, value: Value, warn: &dyn Fn(&str)) -> Result<()> {
    let path = path_of(files, name)?;
    files.make_folder(&files.data_folder()?)?;
    match read(files, name) {
        Err(Error::Invalid { .. }) if !versioned::is_newer(files, &path, VERSION) => {
            let spare = set_aside(files, &path)?;
            warn(&format!("what could not be read is kept in {}", spare.display()));
        }
        outcome => drop(outcome?),
    }
    yaml::write(files, &path, &File { version: VERSION, value })
}
