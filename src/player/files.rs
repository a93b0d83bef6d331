//! Files in memory, with the page told of each that is written.

use std::any::Any;
use std::path::{Path, PathBuf};

use super::page;
use crate::files::{self, Entry, Files, Filler, InMemory, folder_of};
use crate::support::Result;

#[derive(Default)]
pub struct PageFiles(InMemory);

impl PageFiles {
    pub fn add(&self, path: &Path, bytes: Vec<u8>) {
        // If a file has the folder's name, this one can still be read.
        let _ = self.0.make_folder(folder_of(&self.0.identity(path)));
        self.0.put(path, bytes);
    }
}

impl Files for PageFiles {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        if self.entry(path).is_none() {
            return Err(files::cannot("read", path, "there is no such file in this page")
                .hint("export the page with --include for it, or drop it on the playground"));
        }
        self.0.read(path)
    }

    fn replace(&self, path: &Path, fill: Filler) -> Result<()> {
        self.0.replace(path, fill)?;
        page::post_file(&self.identity(path).to_string_lossy(), &self.0.read(path)?);
        Ok(())
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        self.0.entry(path)
    }

    fn make_folder(&self, path: &Path) -> Result<()> {
        self.0.make_folder(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.0.identity(path)
    }

    fn data_folder(&self) -> Result<PathBuf> {
        self.0.data_folder()
    }

    fn lock(&self, path: &Path) -> Result<Box<dyn Any>> {
        self.0.lock(path)
    }
}
