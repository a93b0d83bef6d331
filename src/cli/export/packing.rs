//! Finding the files that an exported script will want.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::bail;
use crate::files::{self, Entry, Files, InMemory};
use crate::game::inputs::Witness;
use crate::game::recording::Log;
use crate::game::scripted::Scripted;
use crate::host::{Host, Limits, Transcript, Venue};
use crate::interpreter::lexer::{Kind, tokens};
use crate::interpreter::{Interpreter, Report, Source};
use crate::support::Result;
use crate::support::stop::Reason;
use crate::system::{self, Disk, SystemClock, output};

const LONGEST_REHEARSAL: Duration = Duration::from_secs(10);
const MOST_BYTES: usize = 100_000_000;

/// From the working directory, if it lies within that, so that a page does not name a home folder.
pub fn relative(path: &Path) -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).into()
}

/// The files that the user has named, and those in the folders.
pub fn included(paths: &[PathBuf]) -> Result<BTreeSet<PathBuf>> {
    let mut found = BTreeSet::new();
    for path in paths {
        let Ok(entries) = path.read_dir() else {
            found.insert(relative(path));
            continue;
        };
        let is_wanted = |entry: &std::fs::DirEntry| {
            let is_link = entry.file_type().is_ok_and(|kind| kind.is_symlink());
            !is_link && !entry.file_name().to_string_lossy().starts_with('.')
        };
        let inner: Vec<PathBuf> =
            entries.flatten().filter(is_wanted).map(|entry| entry.path()).collect();
        found.extend(included(&inner)?);
    }
    Ok(found)
}

pub struct Rehearsal {
    pub files: BTreeSet<PathBuf>,
    pub has_played: bool,
}

/// Runs a script so that it can write nothing and each game ends before its first event. A game may
/// read more later, so any file that its code names is taken too.
pub fn rehearse(source: &Source, args: &[String], limits: Limits) -> Result<Rehearsal, Report> {
    let disk: Rc<dyn Files> = Rc::new(Disk::default());
    let witness = Rc::new(Witness::of(Rc::new(InMemory::over(disk.clone()))));
    let console = Rc::new(Transcript { takes_pages: true, ..Transcript::default() });
    let host = Host::new(console.clone(), witness.clone(), &SystemClock, &system::WATCH);
    let (replay, log) = (Some(Scripted::without_events()), Some(Log::default()));
    host.venue.replace(Venue { replay, log, ..Venue::default() });
    let limits = Limits { time: limits.time.or(Some(LONGEST_REHEARSAL)), ..limits };
    let outcome = Interpreter::new(host.clone(), limits, args).run(source.clone());
    let has_played = host.venue.borrow().log.as_ref().is_some_and(|log| !log.endings.is_empty());
    match outcome {
        Err(report) if report.stopped == Some(Reason::TimedOut) => {
            output::notice("note: the script was still running, and may read more files later");
        }
        // Nobody has answered or played, so what follows may fail through no fault of its own.
        Err(_) if has_played || console.was_asked.get() => {}
        outcome => drop(outcome?),
    }
    let mut paths: BTreeSet<PathBuf> = witness.take_inputs().files_read().collect();
    let scripts = paths.iter().filter(|path| files::extension(path) == "rhai");
    let scripts: Vec<String> = scripts.filter_map(|path| disk.read_text(path).ok()).collect();
    let named = scripts.iter().chain([&source.text]).flat_map(|code| named_in(code));
    paths.extend(named.filter(|path| disk.entry(path) == Some(Entry::File)));
    Ok(Rehearsal { files: paths, has_played })
}

/// The files within the working directory that a script's strings name, if it reads any files. In
/// `` `level${n}.txt` ``, the middle may be anything.
fn named_in(code: &str) -> Vec<PathBuf> {
    let tokens = tokens(code);
    if !tokens.iter().any(|token| token.kind == Kind::Word && token.text.starts_with("read_")) {
        return Vec::new();
    }
    let is_only_written = |index: usize| {
        let verb = index.checked_sub(2).map_or("", |verb| tokens[verb].text);
        verb.starts_with("write_") || verb == "save"
    };
    let strings = tokens
        .iter()
        .enumerate()
        .filter(|(i, token)| token.kind == Kind::Text && !is_only_written(*i));
    let mut paths = Vec::new();
    for text in strings.map(|(_, token)| token.text.trim_matches(['"', '`'])) {
        let Some(((start, _), (_, end))) = text.split_once("${").zip(text.rsplit_once('}')) else {
            paths.push(PathBuf::from(text));
            continue;
        };
        let (folder, prefix) = start.rsplit_once('/').unwrap_or((".", start));
        let fits = |name: &String| name.starts_with(prefix) && name.ends_with(end);
        if !start.is_empty() && end.contains('.') {
            let entries = Path::new(folder).read_dir().into_iter().flatten().flatten();
            let names =
                entries.filter_map(|entry| entry.file_name().into_string().ok()).filter(fits);
            paths.extend(names.map(|name| {
                PathBuf::from(format!("{}{name}", &start[..start.len() - prefix.len()]))
            }));
        }
    }
    let is_plain = |part: Component| match part {
        Component::Normal(name) => !name.to_string_lossy().starts_with('.'),
        _ => false,
    };
    paths.retain(|path| path.components().all(is_plain));
    paths
}

/// Each as base64, by its path.
pub fn read_all(disk: &dyn Files, paths: &BTreeSet<PathBuf>) -> Result<BTreeMap<String, String>> {
    let (mut packed, mut total) = (BTreeMap::new(), 0);
    for path in paths {
        let bytes = disk.read(path)?;
        total += bytes.len();
        if total > MOST_BYTES {
            bail!("with {}, the files are too large for a page", path.display();
                "keep them under {} MB together", MOST_BYTES / 1_000_000);
        }
        packed.insert(path.to_string_lossy().replace('\\', "/"), BASE64_STANDARD.encode(bytes));
    }
    Ok(packed)
}
