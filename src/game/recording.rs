//! All that it takes to play a game again.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error as _, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::formats::versioned;
use crate::screen::live::Event;
use crate::support::{Result, touched};

const VERSION: u32 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Script {
    File(PathBuf),
    Bundled(String),
    Code(String),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Recording {
    version: u32,
    #[serde(flatten)]
    pub script: Script,
    #[serde(default)]
    pub args: Vec<String>,
    pub seed: i64,
    /// The CRC-32 of each file that the run read.
    #[serde(default)]
    files: BTreeMap<PathBuf, u32>,
    #[serde(deserialize_with = "events")]
    pub events: Vec<Event>,
}

/// Checked while the parser is inside it, since only then does an error get the event's own line.
struct Checked(Event);

impl<'de> Deserialize<'de> for Checked {
    fn deserialize<D: Deserializer<'de>>(parser: D) -> Result<Self, D::Error> {
        parser.deserialize_map(EventVisitor)
    }
}

struct EventVisitor;

impl<'de> Visitor<'de> for EventVisitor {
    type Value = Checked;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an event")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Checked, A::Error> {
        match Event::deserialize(MapAccessDeserializer::new(fields))? {
            Event::Key { key, .. } if !Event::is_key(&key) => {
                Err(A::Error::custom(format!("unknown key `{key}`")))
            }
            Event::Tick { dt } if !(dt >= 0.0 && dt.is_finite()) => {
                Err(A::Error::custom(format!("a tick cannot last {dt} seconds")))
            }
            event => Ok(Checked(event)),
        }
    }
}

fn events<'de, D: Deserializer<'de>>(parser: D) -> Result<Vec<Event>, D::Error> {
    Ok(Vec::deserialize(parser)?.into_iter().map(|Checked(event)| event).collect())
}

fn checksum(path: &Path) -> Option<u32> {
    path.is_file().then(|| std::fs::read(path).ok()).flatten().map(|bytes| crc32fast::hash(&bytes))
}

impl Recording {
    /// `own_path` is where it will be saved, which is no input even if it was read.
    pub fn new(
        script: Script,
        args: &[String],
        seed: i64,
        events: Vec<Event>,
        own_path: &Path,
    ) -> Self {
        let inputs = touched::files().into_iter().filter(|path| path != own_path);
        let files = inputs.filter_map(|path| checksum(&path).map(|sum| (path, sum))).collect();
        Self { version: VERSION, script, args: args.into(), seed, files, events }
    }

    pub fn read(path: &Path) -> Result<Self> {
        versioned::read(path, "recording", VERSION)
    }

    pub fn changed_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().filter(|&(path, &sum)| checksum(path) != Some(sum)).map(|(path, _)| path)
    }
}
