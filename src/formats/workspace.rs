//! A saved workspace: YAML, with a version.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{versioned, yaml};
use crate::algo::geometry::workspace::Workspace;
use crate::files::{Files, InMemory};
use crate::support::Result;

const VERSION: u32 = 2;
/// What errors call a workspace that is in no file.
const UNNAMED: &str = "the text";

#[derive(Serialize, Deserialize)]
struct Saved<T> {
    version: u32,
    workspace: T,
}

pub fn write(files: &dyn Files, path: &Path, workspace: &Workspace) -> Result<()> {
    yaml::write(files, path, &Saved { version: VERSION, workspace })
}

pub fn text(workspace: &Workspace) -> Result<String> {
    let files: &dyn Files = &InMemory::default();
    write(files, Path::new(UNNAMED), workspace)?;
    files.read_text(Path::new(UNNAMED))
}

pub fn parse(text: &str) -> Result<Workspace> {
    let files = InMemory::default();
    files.put(Path::new(UNNAMED), text.into());
    read(&files, Path::new(UNNAMED))
}

pub fn read(files: &dyn Files, path: &Path) -> Result<Workspace> {
    let Saved::<Workspace> { workspace, .. } = versioned::read(files, path, "workspace", VERSION)?;
    workspace.check().map(|()| workspace).map_err(|error| error.at(path.display()))
}
