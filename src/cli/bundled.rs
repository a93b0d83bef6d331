//! `list` and `new`: the games and lessons inside the binary.

use std::path::Path;

use crate::bail;
use crate::files::Files;
use crate::interpreter::embedded::{self, Embedded, GAMES, LESSONS};
use crate::support::Result;
use crate::support::text::columns;
use crate::system::{Disk, output};

pub fn find(name: &str) -> Result<&'static Embedded> {
    embedded::find("game or lesson", &[GAMES, LESSONS], name.trim_end_matches(".rhai"))
}

pub fn list() -> String {
    let rows = [("game", GAMES), ("lesson", LESSONS)].into_iter().flat_map(|(kind, folder)| {
        embedded::in_folder(folder)
            .map(move |script| vec![script.name.into(), kind.into(), script.summary().into()])
    });
    columns(&rows.collect::<Vec<_>>())
}

pub fn copy(script: &Embedded, path: &Path) -> Result<()> {
    let files: &dyn Files = &Disk::default();
    if path.symlink_metadata().is_ok() {
        bail!("{} already exists", path.display(); "choose another name; `new` never overwrites");
    }
    files.write(path, script.text.as_bytes())?;
    output::notice(&format!("Wrote {0}. Edit it, and run it with: algoslate {0}", path.display()));
    Ok(())
}
