//! YAML files that the product saves and must open again in every later release.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::yaml;
use crate::bail;
use crate::files::Files;
use crate::support::Result;

#[derive(Deserialize)]
struct Header {
    version: u32,
}

/// The version comes first, so that a later format is named as such and not as damage.
pub fn read<T: DeserializeOwned>(
    files: &dyn Files,
    path: &Path,
    kind: &str,
    newest: u32,
) -> Result<T> {
    let not_one = |error: crate::support::Error| {
        error.hint(format!("this should be a {kind} that algoslate saved"))
    };
    let Header { version } = yaml::read(files, path).map_err(not_one)?;
    if version > newest {
        bail!("{} is a {kind} of version {version}, and this algoslate reads up to {newest}",
            path.display(); "upgrade algoslate");
    }
    yaml::read(files, path).map_err(not_one)
}

/// Whether a later release saved the file, which is then not ours to touch.
pub fn is_newer(files: &dyn Files, path: &Path, newest: u32) -> bool {
    yaml::read(files, path).is_ok_and(|Header { version }| version > newest)
}
