//! `--record` and `--replay`.

use std::path::Path;
use std::rc::Rc;

use super::args::Args;
use super::bundled;
use super::run::Run;
use crate::bail;
use crate::files::{self, Files};
use crate::formats::yaml;
use crate::game::inputs::Witness;
use crate::game::recording::{Log, Recording, Script};
use crate::game::scripted::{Film, Scripted};
use crate::interpreter::embedded;
use crate::support::text::counted;
use crate::support::{Error, Result};
use crate::system::{self, Disk, output, signals};

pub fn record(args: &Args, path: &Path, run: Run) -> Result<i32> {
    let disk: Rc<dyn Files> = Rc::new(Disk::default());
    if path.symlink_metadata().is_ok() {
        bail!("{} already exists", path.display(); "name another file; --record never overwrites");
    }
    // Found out now, and not after the game has been played.
    tempfile::tempfile_in(files::folder_of(path))
        .map_err(|error| system::failure("write", path, &error))?;
    let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let mut recording = Recording::new(run.script.clone(), &run.args, seed, embedded::checksum());
    let witness = Rc::new(Witness::of(disk.clone()));
    let host = run.host(witness.clone());
    host.venue.borrow_mut().log = Some(Log::default());

    // A terminal that is closed must not end the process before the recording is written.
    let _unhurried = signals::defer_exit().map_err(|error| Error::new(error.to_string()))?;
    host.random.seed(seed);
    recording.today = Some(host.today());
    host.fixed_date.replace(recording.today.clone());
    let status = run.once(args, &host);
    let log = host.venue.take().log.unwrap_or_default();
    if log.events.is_empty() {
        output::notice("Nothing was played, so nothing is recorded.");
        return Ok(status);
    }
    recording.inputs = witness.take_inputs();
    recording.recalled = host.saved.first_recalled();
    recording.events = log.events;
    recording.endings = log.endings;
    yaml::write(&*disk, path, &recording)?;
    Ok(status)
}

/// Plays a recording on its own script, or on another that the user has named.
pub fn replay(args: &Args, path: &Path, other: Option<Script>, given: &[String]) -> Result<i32> {
    let disk: Rc<dyn Files> = Rc::new(Disk::default());
    let recording = Recording::read(&*disk, path)?;
    if args.gif.as_ref().is_some_and(|gif| files::extension(gif) != "gif") {
        bail!("--gif writes only GIFs"; "give a name that ends in .gif");
    }
    if let (None, Script::Bundled(name)) = (&other, &recording.script) {
        bundled::find(name).map_err(|error| error.at(path.display()))?;
    }
    let files = Rc::new(recording.inputs.restored(disk.clone()));
    let mut causes = recording.inputs.changes(&*files);
    for change in &causes {
        output::notice(&format!("warning: {change} since the recording"));
    }
    if recording.bundle.is_some_and(|bundle| bundle != embedded::checksum()) {
        causes.push("the rules of the bundled games have changed".into());
    }
    let is_as_recorded = other.is_none() && given.is_empty();
    if is_as_recorded && has_older_rules(&recording, &*files) {
        output::notice(
            "warning: the rules of the bundled games have changed since the recording, so the \
             replay may differ from what was played",
        );
    }
    let run = Run {
        script: other.unwrap_or(recording.script),
        args: if given.is_empty() { recording.args } else { given.into() },
        page: None,
    };
    let host = run.host(files);
    let film = args.gif.as_ref().map(|_| Film::default());
    host.venue.borrow_mut().replay = Some(Scripted::replay(recording.events, film));
    host.venue.borrow_mut().log = Some(Log::default());
    host.random.seed(recording.seed);
    host.fixed_date.replace(recording.today);
    host.saved.replay(recording.recalled);
    let status = run.once(args, &host);
    let venue = host.venue.take();
    let (0, Some(played), Some(log)) = (status, venue.replay, venue.log) else { return Ok(status) };

    let unplayed = played.left();
    if unplayed > 0 {
        let events = counted(unplayed, "event");
        output::notice(&format!(
            "warning: the script ended with {events} of the recording unplayed"
        ));
    }
    if let (Some(film), Some(gif)) = (played.film, &args.gif) {
        let _stoppable = host.enter(args.limits());
        film.save(&*disk, gif)?;
    }
    match (log.endings.starts_with(&recording.endings), is_as_recorded) {
        (true, _) => {}
        (false, true) => return Err(went_astray(&causes)),
        (false, false) => output::notice("note: the game ends otherwise than the recorded one"),
    }
    Ok(0)
}

fn has_older_rules(recording: &Recording, files: &dyn Files) -> bool {
    let imports_part = |code: &str| code.contains("import \"algoslate/");
    let is_built_on_bundle = match &recording.script {
        Script::Bundled(_) => true,
        Script::Code(code) => imports_part(code),
        Script::File(path) => files.read_text(path).is_ok_and(|code| imports_part(&code)),
    };
    is_built_on_bundle && recording.bundle != Some(embedded::checksum())
}

fn went_astray(causes: &[String]) -> Error {
    let headline = "the replay did not reach the recorded state";
    if causes.is_empty() {
        return Error::new(headline).hint(
            "no file has changed, so the game depends on something that is not an event, such as \
             timestamp(), read_line() or high_scores()",
        );
    }
    Error::new(format!("{headline}: {}", causes.join(", and ")))
        .hint("replay it with the files and the release that it was recorded with")
}
