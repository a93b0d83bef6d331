//! `--record` and `--replay`.

use std::path::Path;

use super::args::Args;
use super::bundled;
use crate::bail;
use crate::bindings::games::with_venue;
use crate::formats::{file, yaml};
use crate::game::recording::{Recording, Script};
use crate::game::scripted::{Film, Scripted};
use crate::support::text::counted;
use crate::support::{Result, output};

pub fn record(args: &Args, path: &Path, script: Script, script_args: &[String]) -> Result<i32> {
    if path.exists() && Recording::read(path).is_err() {
        bail!("{} exists, and is not a recording", path.display(); "name another file for --record");
    }
    // Found out now, and not after the game has been played.
    tempfile::tempfile_in(file::folder_of(path))
        .map_err(|error| file::failure("write", path, &error))?;
    let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
    with_venue(|venue| venue.log = Some(Vec::new()));
    let status = args.execute(&script, script_args, Some(seed));
    let Some(events) = with_venue(|venue| venue.log.take()).filter(|events| !events.is_empty())
    else {
        output::notice("Nothing was played, so nothing is recorded.");
        return Ok(status);
    };
    yaml::write(path, &Recording::new(script, script_args, seed, events, path))?;
    Ok(status)
}

pub fn replay(
    args: &Args,
    path: &Path,
    script: Option<Script>,
    script_args: &[String],
) -> Result<i32> {
    let recording = Recording::read(path)?;
    if args.gif.as_ref().is_some_and(|gif| file::extension(gif) != "gif") {
        bail!("--gif writes only GIFs"; "give a name that ends in .gif");
    }
    if let (None, Script::Bundled(name)) = (&script, &recording.script) {
        bundled::find(name).map_err(|error| error.at(path.display()))?;
    }
    for changed in recording.changed_files() {
        output::notice(&format!(
            "warning: {} has changed since the recording, so the game may go another way",
            changed.display()
        ));
    }
    let script_args = if script_args.is_empty() { &recording.args } else { script_args };
    with_venue(|venue| {
        venue.replay =
            Some(Scripted::replay(recording.events, args.gif.as_ref().map(|_| Film::default())))
    });
    let status =
        args.execute(&script.unwrap_or(recording.script), script_args, Some(recording.seed));
    let Some(played) = with_venue(|venue| venue.replay.take()).filter(|_| status == 0) else {
        return Ok(status);
    };
    if played.left() > 0 {
        output::notice(&format!(
            "warning: the script ended with {} of the recording unplayed",
            counted(played.left(), "event")
        ));
    }
    if let (Some(film), Some(gif)) = (played.film, &args.gif) {
        film.save(gif)?;
    }
    Ok(status)
}
