//! The computer's own files.

use std::any::Any;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use super::stream::{Stoppable, standard_stream_at};
use crate::files::{self, Entry, Files, Filler, cannot, folder_of};
use crate::support::{Error, Result, choice, memory, stop};

/// Files are read in pieces of this size, so that an endless device meets the memory limit.
const PIECE: u64 = 4 << 20;
/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;
/// How many of a folder's names are searched for one that a typo may have meant.
const MOST_LOOKALIKES: usize = 10_000;

/// When a file was changed, and its length.
type Stamp = Option<(SystemTime, u64)>;

/// Copies share their memory of what was read.
#[derive(Clone, Default)]
pub struct Disk {
    stamps: Arc<Mutex<BTreeMap<PathBuf, Stamp>>>,
}

impl Disk {
    /// Whether someone else has changed, made or removed a file since it was last read.
    pub fn any_changed(&self) -> bool {
        self.stamps().iter().any(|(path, old)| stamp(path) != *old)
    }

    pub fn forget_reads(&self) {
        self.stamps().clear();
    }

    fn stamps(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Stamp>> {
        self.stamps.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn stamp(path: &Path) -> Stamp {
    let about = path.metadata().ok().filter(|about| about.is_file())?;
    Some((about.modified().ok()?, about.len()))
}

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        // Before the read, so that a missing file is watched too.
        if !files::is_kept_by_product(self, path) {
            self.stamps().insert(path.into(), stamp(path));
        }
        let failed = |error| failure("read", path, &error);
        let size = path.metadata().map_err(failed)?.len() as usize;
        memory::reserve(&path.display().to_string(), size, 2)?;
        let mut file = Stoppable::open(path, File::options().read(true)).map_err(failed)?;
        let mut bytes = Vec::with_capacity(size);
        while Read::by_ref(&mut file).take(PIECE).read_to_end(&mut bytes).map_err(failed)? > 0 {
            stop::check()?;
        }
        Ok(bytes)
    }

    fn replace(&self, path: &Path, fill: Filler) -> Result<()> {
        let failed = |error| failure("write", path, &error);
        // A log that collects the output is added to, as `print` does.
        if let Some(stream) = standard_stream_at(path) {
            return fill_through(stream, path, fill);
        }
        let target = match end_of_links(path).map_err(failed)? {
            Some(target) if self.entry(&target) != Some(Entry::Stream) => target,
            _ => {
                let stream = Stoppable::open(path, File::options().append(true)).map_err(failed)?;
                return fill_through(stream, path, fill);
            }
        };
        if target.is_dir() {
            return Err(files::is_a_folder("write", path));
        }
        let create = |path: &Path| File::create_new(path);
        let mut draft =
            tempfile::Builder::new().make_in(folder_of(&target), create).map_err(failed)?;
        if let Ok(old) = target.metadata() {
            if old.permissions().readonly() {
                return Err(failed(ErrorKind::PermissionDenied.into()));
            }
            draft.as_file().set_permissions(old.permissions()).map_err(failed)?;
        }
        fill_through(draft.as_file_mut(), path, fill)?;
        draft.persist(&target).map_err(|error| failed(error.error))?;
        // A script's own output is not an edit, or under --watch it would run for ever.
        if let Some(old) = self.stamps().get_mut(path) {
            *old = stamp(path);
        }
        Ok(())
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        Some(match path.metadata().ok()? {
            about if about.is_dir() => Entry::Folder,
            about if about.is_file() => Entry::File,
            _ => Entry::Stream,
        })
    }

    fn make_folder(&self, path: &Path) -> Result<()> {
        files::check_room_for_folder(self, path)?;
        fs::create_dir_all(path).map_err(|error| failure("make the folder", path, &error))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        let mut identity = PathBuf::new();
        for part in std::path::absolute(Path::new(".").join(path)).unwrap_or_default().components()
        {
            match part {
                Component::ParentDir => drop(identity.pop()),
                part => identity.push(part),
            }
            identity = identity.canonicalize().unwrap_or(identity);
        }
        identity
    }

    fn data_folder(&self) -> Result<PathBuf> {
        let named = std::env::var_os("ALGOSLATE_DATA").map(PathBuf::from);
        named.or_else(|| Some(dirs::data_dir()?.join("algoslate"))).ok_or_else(|| {
            Error::new("this user has no data folder").hint("name one in ALGOSLATE_DATA")
        })
    }

    fn lock(&self, path: &Path) -> Result<Box<dyn Any>> {
        let failed = |error| failure("write", path, &error);
        let file = File::create(path).map_err(failed)?;
        file.lock().map_err(failed)?;
        Ok(Box::new(file))
    }
}

fn fill_through(file: impl Write, path: &Path, fill: Filler) -> Result<()> {
    let mut buffer = BufWriter::new(file);
    let filled = fill(&mut buffer);
    // A write that was called off fails as any other does, so the flag tells them apart.
    stop::check()?;
    filled?;
    buffer.flush().map_err(|error| failure("write", path, &error))
}

/// Where a chain of links ends, even if nothing is there yet, so that the links survive a write.
/// `None` if it leads to a file that a process holds open, which must not be swapped under it.
fn end_of_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut end = path.to_path_buf();
    for _ in 0..MOST_LINKS {
        let Ok(next) = end.read_link() else { return Ok(Some(end)) };
        if folder_of(&end).canonicalize()?.starts_with("/proc") {
            return Ok(None);
        }
        end = folder_of(&end).join(next);
    }
    Err(io::Error::other("its links lead in a circle"))
}

pub fn failure(verb: &str, path: &Path, error: &io::Error) -> Error {
    if let Err(stopped) = stop::check() {
        return stopped;
    }
    match error.kind() {
        ErrorKind::NotFound if !folder_of(path).is_dir() => files::no_such_folder(verb, path),
        ErrorKind::NotFound => {
            let entries = fs::read_dir(folder_of(path)).into_iter().flatten().flatten();
            let names: Vec<String> = entries
                .take(MOST_LOOKALIKES)
                .map(|entry| entry.file_name().to_string_lossy().into())
                .collect();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let lookalike = choice::closest(&name, names.iter().map(String::as_str));
            files::no_such_file(verb, path, lookalike)
        }
        // Windows calls this a denied permission.
        ErrorKind::IsADirectory | ErrorKind::PermissionDenied if path.is_dir() => {
            files::is_a_folder(verb, path)
        }
        ErrorKind::PermissionDenied => cannot(verb, path, "permission denied")
            .hint("check its permissions, or use another path"),
        _ => cannot(verb, path, error),
    }
}
