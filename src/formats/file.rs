//! The one way in and the one way out for users' files.

use std::fs;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::bail;
use crate::support::{Error, Result, choice, memory, stop, touched};

/// UTF-8, or UTF-16 with a byte-order mark.
pub fn read_text(path: &Path) -> Result<String> {
    touched::note(path);
    let failed = |error| failure("read", path, &error);
    let mut file = fs::File::open(path).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len() as usize;
    memory::reserve(&path.display().to_string(), size, 2)?;
    let mut bytes = Vec::with_capacity(size);
    // In pieces, so that an endless device meets the memory limit.
    while Read::by_ref(&mut file).take(1 << 22).read_to_end(&mut bytes).map_err(failed)? > 0 {
        stop::check()?;
    }
    let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
    if let Some(at) = text.find(if damaged { char::REPLACEMENT_CHARACTER } else { '\0' }) {
        let line = text[..at].matches('\n').count() + 1;
        bail!("{}, line {line}: this is not UTF-8 text", path.display(); "save the file again with the encoding UTF-8");
    }
    Ok(text.into_owned())
}

static DISCARDING: AtomicBool = AtomicBool::new(false);

/// Runs `work` with all that it writes thrown away.
pub fn without_writing<T>(work: impl FnOnce() -> T) -> T {
    DISCARDING.store(true, Relaxed);
    let result = work();
    DISCARDING.store(false, Relaxed);
    result
}

/// Replaces the file only once all of it is written.
pub fn write_with(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    if DISCARDING.load(Relaxed) {
        return write(&mut io::sink());
    }
    let failed = |error| failure("write", path, &error);
    // Through a link to its target, so that the link survives.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let existing = fs::metadata(&target).ok();
    if existing.as_ref().is_some_and(|old| !old.is_file()) {
        return write(&mut fs::OpenOptions::new().write(true).open(path).map_err(failed)?);
    }
    let create = |path: &Path| fs::File::create_new(path);
    let mut draft = tempfile::Builder::new().make_in(folder_of(&target), create).map_err(failed)?;
    if let Some(old) = existing {
        if old.permissions().readonly() {
            return Err(failed(ErrorKind::PermissionDenied.into()));
        }
        draft.as_file().set_permissions(old.permissions()).map_err(failed)?;
    }
    let mut buffer = BufWriter::new(draft.as_file_mut());
    write(&mut buffer)?;
    buffer.flush().map_err(failed)?;
    drop(buffer);
    draft.persist(&target).map_err(|error| failed(error.error))?;
    touched::note_own_write(path);
    Ok(())
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |out| out.write_all(bytes).map_err(|error| failure("write", path, &error)))
}

/// With any missing parents. One that exists already is left alone.
pub fn make_folder(path: &Path) -> Result<()> {
    if let Some(obstacle) = path.ancestors().find(|part| part.is_file()) {
        bail!("cannot make the folder {}: {} is a file", path.display(), obstacle.display(); "choose another name");
    }
    fs::create_dir_all(path).map_err(|error| failure("make the folder", path, &error))
}

/// Reads a file and parses its text, naming the file in any error.
pub fn parse<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    parse(&read_text(path)?).map_err(|error| error.at(path.display()))
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn failure(verb: &str, path: &Path, error: &io::Error) -> Error {
    let problem = |cause: &str| Error::new(format!("cannot {verb} {}: {cause}", path.display()));
    let folder = folder_of(path);
    match error.kind() {
        ErrorKind::NotFound if !folder.is_dir() => {
            problem(&format!("there is no folder {}", folder.display()))
                .hint("check the path, or make the folder first")
        }
        ErrorKind::NotFound => {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten().take(10_000);
            let names: Vec<String> =
                entries.map(|entry| entry.file_name().to_string_lossy().into()).collect();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            problem("there is no such file").hint(
                match choice::closest(&name, names.iter().map(String::as_str)) {
                    Some(guess) => {
                        format!("did you mean {}?", path.with_file_name(guess).display())
                    }
                    None => "paths are relative to the working directory".into(),
                },
            )
        }
        // Windows calls this a denied permission.
        _ if path.is_dir()
            && matches!(error.kind(), ErrorKind::IsADirectory | ErrorKind::PermissionDenied) =>
        {
            problem("it is a folder").hint("name a file inside it")
        }
        ErrorKind::PermissionDenied => {
            problem("permission denied").hint("check its permissions, or use another path")
        }
        _ => problem(&error.to_string()),
    }
}

/// Where history and high scores are kept. The folder is made on first use.
pub fn in_data_folder(name: &str) -> Result<PathBuf> {
    let folder = std::env::var_os("ALGOSLATE_DATA")
        .map(PathBuf::from)
        .or_else(|| Some(dirs::data_dir()?.join("algoslate")));
    let folder = folder.ok_or_else(|| {
        Error::new("this user has no data folder").hint("name one in ALGOSLATE_DATA")
    })?;
    make_folder(&folder)?;
    Ok(folder.join(name))
}
