//! A saved workspace: YAML, with a version.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{versioned, yaml};
use crate::algo::geometry::workspace::Workspace;
use crate::files::Files;
use crate::support::Result;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Saved<T> {
    version: u32,
    workspace: T,
}

pub fn write(files: &dyn Files, path: &Path, workspace: &Workspace) -> Result<()> {
    yaml::write(files, path, &Saved { version: VERSION, workspace })
}

pub fn read(files: &dyn Files, path: &Path) -> Result<Workspace> {
    let Saved::<Workspace> { workspace, .. } = versioned::read(files, path, "workspace", VERSION)?;
    workspace.check().map(|()| workspace).map_err(|error| error.at(path.display()))
}
