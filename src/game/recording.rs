//! All that it takes to play a game again.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error as _, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::inputs::Inputs;
use super::saved::Values;
use super::{Event, Input};
use crate::files::Files;
use crate::formats::versioned;
use crate::support::Result;

const VERSION: u32 = 3;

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
    /// The CRC-32 of the bundled scripts, which tells whether a new release has changed them.
    #[serde(default)]
    pub bundle: Option<u32>,
    /// What `today` gave.
    #[serde(default)]
    pub today: Option<String>,
    /// What `recall` first found under each name.
    #[serde(default, skip_serializing_if = "Values::is_empty")]
    pub recalled: Values,
    #[serde(flatten)]
    pub inputs: Inputs,
    /// The CRC-32 of the last state of each game that was played. Version 1 has none.
    #[serde(default)]
    pub endings: Vec<u32>,
    #[serde(deserialize_with = "events")]
    pub events: Vec<Input>,
}

/// Checked while the parser is inside it, since only then does an error get the event's own line.
struct Checked(Input);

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
        let input = Input::deserialize(MapAccessDeserializer::new(fields))?;
        match &input.event {
            Event::Key { key, .. } if !Event::is_key(key) => {
                Err(A::Error::custom(format!("unknown key `{key}`")))
            }
            Event::Tick { dt } if !(*dt >= 0.0 && dt.is_finite()) => {
                Err(A::Error::custom(format!("a tick cannot last {dt} seconds")))
            }
            _ => Ok(Checked(input)),
        }
    }
}

fn events<'de, D: Deserializer<'de>>(parser: D) -> Result<Vec<Input>, D::Error> {
    Ok(Vec::deserialize(parser)?.into_iter().map(|Checked(event)| event).collect())
}

/// What has happened in the games of one run.
#[derive(Debug, Default)]
pub struct Log {
    pub events: Vec<Input>,
    pub endings: Vec<u32>,
}

impl Recording {
    pub fn new(script: Script, args: &[String], seed: i64, bundle: u32) -> Self {
        Self {
            version: VERSION,
            script,
            args: args.into(),
            seed,
            bundle: Some(bundle),
            today: None,
            recalled: Values::new(),
            inputs: Inputs::default(),
            endings: Vec::new(),
            events: Vec::new(),
        }
    }

    pub fn read(files: &dyn Files, path: &Path) -> Result<Self> {
        versioned::read(files, path, "recording", VERSION)
    }
}
