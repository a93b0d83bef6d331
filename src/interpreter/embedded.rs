//! The Rhai files inside the binary.

use super::Source;
use crate::support::{Result, choice};

pub struct Embedded {
    pub folder: &'static str,
    pub name: &'static str,
    pub text: &'static str,
}

const FILES: &[Embedded] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

pub const STDLIB: &str = "stdlib";
pub const GAMES: &str = "scripts/games";
pub const LESSONS: &str = "scripts/lessons";
/// Modules that scripts import as `algoslate/NAME`.
pub const PARTS: &str = "scripts/parts";

pub fn in_folder(folder: &str) -> impl Iterator<Item = &'static Embedded> {
    FILES.iter().filter(move |file| file.folder == folder)
}

pub fn find(kind: &str, folders: &[&str], name: &str) -> Result<&'static Embedded> {
    let files = || folders.iter().flat_map(|folder| in_folder(folder));
    files()
        .find(|file| file.name == name)
        .ok_or_else(|| choice::unknown(kind, name, files().map(|file| file.name)))
}

/// Changes whenever a bundled script does.
pub fn checksum() -> u32 {
    crc32fast::hash(FILES.iter().map(|file| file.text).collect::<String>().as_bytes())
}

impl Embedded {
    /// The `//!` comment on the first line.
    pub fn summary(&self) -> &'static str {
        self.text
            .lines()
            .next()
            .and_then(|line| line.strip_prefix("//!"))
            .unwrap_or_default()
            .trim()
    }

    pub fn source(&self) -> Source {
        let library = matches!(self.folder, STDLIB | PARTS);
        Source {
            library,
            ..Source::new(format!("<{}/{}.rhai>", self.folder, self.name), self.text)
        }
    }
}
