//! The one way in and the one way out for users' files, wherever they are kept.

mod in_memory;

use std::any::Any;
use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};

pub use in_memory::InMemory;

use crate::bail;
use crate::support::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    File,
    Folder,
    /// A pipe or a device, which can be read only once.
    Stream,
}

/// Writes a file's contents.
pub type Filler<'a> = Box<dyn FnOnce(&mut dyn Write) -> Result<()> + 'a>;

pub trait Files {
    fn read(&self, path: &Path) -> Result<Vec<u8>>;

    /// Replaces the file only once all of it is written.
    fn replace(&self, path: &Path, fill: Filler) -> Result<()>;

    fn entry(&self, path: &Path) -> Option<Entry>;

    /// With any missing parents. One that exists already is left alone.
    fn make_folder(&self, path: &Path) -> Result<()>;

    /// One name for all the paths that lead to a file, whether or not it exists.
    fn identity(&self, path: &Path) -> PathBuf;

    /// Where history and high scores are kept. It may not exist yet.
    fn data_folder(&self) -> Result<PathBuf>;

    /// Keeps other programs that ask for the same lock waiting, until the result is dropped.
    fn lock(&self, path: &Path) -> Result<Box<dyn Any>>;
}

/// The text, and whether a replacement character in it may stand for bytes that are no text.
#[cfg(not(target_family = "wasm"))]
fn decoded(bytes: &[u8]) -> (String, bool) {
    let (text, _, damaged) = encoding_rs::UTF_8.decode(bytes);
    (text.into_owned(), damaged)
}

/// A browser decodes by the same standard, and the crate's tables would make a page too large.
#[cfg(target_family = "wasm")]
fn decoded(bytes: &[u8]) -> (String, bool) {
    #[wasm_bindgen::prelude::wasm_bindgen(js_namespace = page)]
    extern "C" {
        fn decode(bytes: &[u8]) -> String;
    }
    (decode(bytes), str::from_utf8(bytes).is_err())
}

impl dyn Files + '_ {
    /// UTF-8, or UTF-16 with a byte-order mark.
    pub fn read_text(&self, path: &Path) -> Result<String> {
        let bytes = self.read(path)?;
        let (text, damaged) = decoded(&bytes);
        let damage = damaged.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten();
        if let Some(at) = damage.or_else(|| text.find('\0')) {
            let line = text[..at].matches('\n').count() + 1;
            bail!("{}, line {line}: this is not UTF-8 text", path.display();
                "save the file again with the encoding UTF-8");
        }
        Ok(text)
    }

    /// Reads a file and parses its text, naming the file in any error.
    pub fn parse<T>(&self, path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        parse(&self.read_text(path)?).map_err(|error| error.at(path.display()))
    }

    pub fn write_with(
        &self,
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        self.replace(path, Box::new(fill))
    }

    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.write_with(path, |out| out.write_all(bytes).map_err(|why| cannot("write", path, why)))
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.entry(path).is_some()
    }
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn cannot(verb: &str, path: &Path, cause: impl Display) -> Error {
    Error::new(format!("cannot {verb} {}: {cause}", path.display()))
}

pub fn no_such_file(verb: &str, path: &Path, lookalike: Option<&str>) -> Error {
    cannot(verb, path, "there is no such file").hint(match lookalike {
        Some(name) => format!("did you mean {}?", path.with_file_name(name).display()),
        None => "paths are relative to the working directory".into(),
    })
}

pub fn no_such_folder(verb: &str, path: &Path) -> Error {
    cannot(verb, path, format_args!("there is no folder {}", folder_of(path).display()))
        .hint("check the path, or make the folder first")
}

pub fn is_a_folder(verb: &str, path: &Path) -> Error {
    cannot(verb, path, "it is a folder").hint("name a file inside it")
}

/// Refuses to make a folder where it, or a folder above it, is a file.
pub fn check_room_for_folder(files: &dyn Files, path: &Path) -> Result<()> {
    match path.ancestors().find(|part| files.entry(part) == Some(Entry::File)) {
        Some(file) => {
            let cause = format!("{} is a file", file.display());
            Err(cannot("make the folder", path, cause).hint("choose another name"))
        }
        None => Ok(()),
    }
}

/// Whether a file is a table of scores or the like, and so no input of a script.
pub fn is_kept_by_product(files: &dyn Files, path: &Path) -> bool {
    let is_scores =
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("scores-"));
    is_scores && files.data_folder().is_ok_and(|folder| folder_of(path) == folder)
}
