//! High-score tables, a file each in the user's data folder.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::bail;
use crate::formats::{file, versioned, yaml};
use crate::screen::live::{Event, Score};
use crate::support::{Error, Result, output, touched};

const VERSION: u32 = 1;
const PLACES: usize = 10;

#[derive(Serialize, Deserialize)]
struct Saved {
    version: u32,
    scores: Vec<Score>,
}

/// Safe as part of a file's name.
#[derive(Debug, Clone)]
pub struct TableName(String);

impl TableName {
    pub fn new(name: &str) -> Result<Self> {
        if !(1..=60).contains(&name.len())
            || !name.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c))
        {
            bail!("`{name}` cannot name a table of scores"; "use up to 60 letters, digits, spaces and hyphens");
        }
        Ok(Self(name.to_lowercase().replace(' ', "-")))
    }

    fn path(&self) -> Result<PathBuf> {
        file::in_data_folder(&format!("scores-{}.yaml", self.0))
    }

    pub fn read(&self) -> Result<Vec<Score>> {
        read(&self.path()?)
    }
}

fn read(path: &Path) -> Result<Vec<Score>> {
    if !path.exists() {
        return Ok(Vec::new());
    }
    let saved = versioned::read::<Saved>(path, "table of scores", VERSION);
    touched::ignore(path);
    Ok(saved?.scores)
}

/// The table with a new score in its place, below those that it ties with.
pub fn ranked(mut scores: Vec<Score>, new: Score) -> Event {
    let rank = scores.iter().position(|old| old.score < new.score).unwrap_or(scores.len());
    scores.insert(rank, new);
    scores.truncate(PLACES);
    Event::Scores { scores, rank: (rank < PLACES).then_some(rank) }
}

/// A table that cannot be saved is reported, and never ends the game.
pub fn save(table: &TableName, new: Score) -> Event {
    update_file(table, new.clone()).unwrap_or_else(|error| {
        output::notice(&format!("warning: the score was not saved: {error}"));
        ranked(Vec::new(), new)
    })
}

fn update_file(table: &TableName, new: Score) -> Result<Event> {
    let path = table.path()?;
    // Two games may end at once.
    let lock_path = path.with_file_name("scores.lock");
    let lock = fs::File::create(&lock_path).and_then(|lock| lock.lock().map(|()| lock));
    let _lock = lock.map_err(|error| file::failure("write", &lock_path, &error))?;
    let old = match read(&path) {
        Err(damage @ Error::Invalid { .. }) => set_aside(&path, &damage).map(|()| Vec::new())?,
        other => other?,
    };
    let event = ranked(old, new);
    if let Event::Scores { scores, .. } = &event {
        yaml::write(&path, &Saved { version: VERSION, scores: scores.clone() })?;
    }
    Ok(event)
}

fn set_aside(path: &Path, damage: &Error) -> Result<()> {
    let spare = (1..)
        .map(|n| path.with_extension(format!("unreadable-{n}.yaml")))
        .find(|spare| !spare.exists())
        .unwrap_or_default();
    fs::rename(path, &spare).map_err(|error| file::failure("move", path, &error))?;
    output::notice(&format!(
        "warning: {damage}\nThe old scores are kept in {}, and a new table is begun.",
        spare.display()
    ));
    Ok(())
}
