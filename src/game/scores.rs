//! High-score tables, a file each in the user's data folder.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Event;
use crate::bail;
use crate::files::Files;
use crate::formats::{versioned, yaml};
use crate::support::text::shorten;
use crate::support::{Error, Result};

const VERSION: u32 = 1;
const PLACES: usize = 10;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub name: String,
    pub score: f64,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    version: u32,
    scores: Vec<Score>,
}

#[derive(Debug, Clone)]
pub struct TableName(String);

impl TableName {
    pub fn new(name: &str) -> Result<Self> {
        file_stem(name, "a table of scores").map(Self)
    }

    fn path(&self, files: &dyn Files) -> Result<PathBuf> {
        Ok(files.data_folder()?.join(format!("scores-{}.yaml", self.0)))
    }

    pub fn read(&self, files: &dyn Files) -> Result<Vec<Score>> {
        let path = self.path(files)?;
        if !files.exists(&path) {
            return Ok(Vec::new());
        }
        Ok(versioned::read::<Saved>(files, &path, "table of scores", VERSION)?.scores)
    }
}

/// A name that a script chose, made safe as part of a file's name.
pub(super) fn file_stem(name: &str, what: &str) -> Result<String> {
    if !(1..=60).contains(&name.chars().count())
        || !name.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c))
    {
        bail!("`{}` cannot name {what}", shorten(name, 70);
            "use up to 60 letters, digits, spaces and hyphens");
    }
    Ok(name.to_lowercase().replace(' ', "-"))
}

/// The table with a new score in its place, below those that it ties with.
pub fn ranked(mut scores: Vec<Score>, new: Score) -> Event {
    let rank = scores.iter().position(|old| old.score < new.score).unwrap_or(scores.len());
    scores.insert(rank, new);
    scores.truncate(PLACES);
    Event::Scores { scores, rank: (rank < PLACES).then_some(rank), unsaved: false }
}

/// A table that cannot be saved is reported through `warn`, and never ends the game.
pub fn save(files: &dyn Files, table: &TableName, new: Score, warn: &dyn Fn(String)) -> Event {
    update_file(files, table, new, warn).unwrap_or_else(|error| {
        warn(format!("the score was not saved: {error}"));
        Event::Scores { scores: table.read(files).unwrap_or_default(), rank: None, unsaved: true }
    })
}

fn update_file(
    files: &dyn Files,
    table: &TableName,
    new: Score,
    warn: &dyn Fn(String),
) -> Result<Event> {
    let path = table.path(files)?;
    files.make_folder(&files.data_folder()?)?;
    // Two games may end at once.
    let _lock = files.lock(&path.with_file_name("scores.lock"))?;
    let old = match table.read(files) {
        Err(damage @ Error::Invalid { .. }) if !versioned::is_newer(files, &path, VERSION) => {
            let spare = set_aside(files, &path)?;
            let spare = spare.display();
            warn(format!(
                "{damage}\nThe old scores are kept in {spare}, and a new table is begun."
            ));
            Vec::new()
        }
        outcome => outcome?,
    };
    let event = ranked(old, new);
    if let Event::Scores { scores, .. } = &event {
        yaml::write(files, &path, &Saved { version: VERSION, scores: scores.clone() })?;
    }
    Ok(event)
}

/// Copies a file to a free name beside it, and gives that name.
pub(super) fn set_aside(files: &dyn Files, path: &Path) -> Result<PathBuf> {
    let mut names = (1..).map(|n| path.with_extension(format!("unreadable-{n}.yaml")));
    let spare = names.find(|name| !files.exists(name)).unwrap_or_default();
    files.write(&spare, &files.read(path)?)?;
    Ok(spare)
}
