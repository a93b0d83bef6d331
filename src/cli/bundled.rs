//! `list` and `new`: the games and lessons inside the binary.

use std::path::Path;

use super::full_copy;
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

pub fn copy(script: &Embedded, path: &Path, is_full: bool) -> Result<()> {
    let files: &dyn Files = &Disk::default();
    let copies = match is_full {
        true => full_copy::of(script, path)?,
        false => vec![(path.into(), script.text.into())],
    };
    if let Some((path, _)) = copies.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        bail!("{} already exists", path.display(); "choose another name; `new` never overwrites");
    }
    for (path, text) in &copies {
        files.write(path, text.as_bytes())?;
    }
    let names: Vec<String> = copies.iter().map(|(path, _)| path.display().to_string()).collect();
    let (all, main) = (names.join(", "), path.display());
    output::notice(&format!("Wrote {all}. Edit it, and run it with: algoslate {main}"));
    Ok(())
}
