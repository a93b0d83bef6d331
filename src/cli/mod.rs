//! The command line: from arguments to an exit status.

mod args;
mod bundled;
mod completions;
mod editors;
mod export;
mod full_copy;
mod recordings;
mod run;
mod testing;
mod watch;

use std::io::ErrorKind;
use std::path::Path;
use std::rc::Rc;

use crate::game::recording::Script;
use crate::interpreter::{Report, help};
use crate::screen::live::web;
use crate::support::{Error, Result};
use crate::system::reports::{FAILED, OUTPUT_CLOSED};
use crate::system::{self, Disk, output, signals};
use crate::{bail, repl};
use args::{Args, Command};
use run::Run;

const WRONG_USAGE: i32 = 2;

pub fn main() -> ! {
    crate::screen::enable_escape_codes();
    let args = Args::read();
    let started = signals::catch().and_then(|()| system::on_large_stack(move || dispatch(&args)));
    let status = match started {
        Ok(Ok(status)) => status,
        Ok(Err(misuse)) => fail(misuse, WRONG_USAGE),
        Err(error) => fail(Error::new(error.to_string()), FAILED),
    };
    std::process::exit(match output::failure() {
        None => status,
        Some(error) if error.kind() == ErrorKind::BrokenPipe => OUTPUT_CLOSED,
        Some(error) => {
            let error = Error::new(format!("cannot write the output: {error}"));
            fail(error.hint("make room for it, or send it somewhere else"), status.max(FAILED))
        }
    })
}

fn fail(error: impl Into<Report>, status: i32) -> i32 {
    let report = error.into();
    report.print();
    status.max(report.exit_status())
}

/// The exit status, or what is wrong with the arguments.
fn dispatch(args: &Args) -> Result<i32> {
    if args.command.is_some() && args.eval.is_some() {
        bail!("-e cannot go with a command"; "give one or the other");
    }
    let plain_host = |page| system::host(Rc::new(Disk::default()), page);
    let (script, script_args) = match (&args.command, &args.eval, &args.script[..]) {
        (Some(Command::List), ..) => return Ok(print(&bundled::list())),
        (Some(Command::Reference), ..) => return Ok(print(&help::reference())),
        (Some(Command::Completions { shell }), ..) => {
            return Ok(print(&completions::script(*shell)));
        }
        (Some(Command::Definitions { folder }), ..) => {
            return Ok(status(editors::write_definitions(folder)));
        }
        (Some(Command::New { name, file, full }), ..) => {
            return Ok(status(bundled::copy(bundled::find(name)?, file, *full)));
        }
        (Some(Command::Export(export)), ..) => {
            return Ok(export.write(args).map_or_else(|report| fail(report, FAILED), |()| 0));
        }
        (Some(Command::Test { paths }), ..) => {
            return testing::run(paths, || args.interpreter(testing::host(), &[]));
        }
        (Some(Command::Run { name, args }), ..) => {
            (Some(Script::Bundled(bundled::find(name)?.name.into())), &args[..])
        }
        (None, Some(code), rest) => (Some(Script::Code(code.clone())), rest),
        (None, None, [file, ..]) if !Path::new(file).exists() && bundled::find(file).is_ok() => {
            bail!("there is no file {file}"; "for the bundled script, type: algoslate run {file}")
        }
        (None, None, [file, rest @ ..]) => (Some(Script::File(file.into())), rest),
        (None, None, rest) => (None, rest),
    };
    let mut page = None;
    if let Some(address) = args.web {
        let (served, url) = web::serve(address)?;
        output::notice(&format!("Open {url}"));
        page = Some(Rc::new(served));
    }
    let outcome = match (script, &args.replay, &args.record) {
        (script, Some(path), _) => recordings::replay(args, path, script, script_args),
        (Some(script), None, record) => {
            let run = Run { script, args: script_args.into(), page };
            match record {
                Some(path) => recordings::record(args, path, run),
                None => Ok(run.start(args)),
            }
        }
        (None, None, Some(_)) => {
            bail!("--record needs a script"; "as in: algoslate run barista --record game.yaml")
        }
        (None, None, None) if args.watch => {
            bail!("--watch needs a script"; "as in: algoslate --watch FILE.rhai")
        }
        (None, None, None) => Ok(repl::run(args.interpreter(plain_host(page), &[]), None)),
    };
    Ok(outcome.unwrap_or_else(|error| fail(error, FAILED)))
}

fn print(text: &str) -> i32 {
    output::line(text.trim_end());
    0
}

fn status(outcome: Result<()>) -> i32 {
    outcome.map_or_else(|error| fail(error, FAILED), |()| 0)
}
