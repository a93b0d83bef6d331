//! The command line: from arguments to an exit status.

mod args;
mod bundled;
mod completions;
mod editors;
mod recordings;
mod testing;
mod watch;

use std::path::Path;

use rhai::Dynamic;

use crate::bindings::{figures, games};
use crate::game::recording::Script;
use crate::interpreter::limits::{self, Limits};
use crate::interpreter::{Interpreter, Report, Source, help};
use crate::screen::live::web;
use crate::support::{Error, Result, output};
use crate::values::native::Res;
use crate::{bail, repl};
use args::{Args, Command};

const WRONG_USAGE: i32 = 2;

pub fn main() -> ! {
    crate::screen::enable_escape_codes();
    let args = Args::read();
    let started =
        limits::catch_signals().and_then(|()| limits::on_large_stack(move || dispatch(&args)));
    std::process::exit(match started {
        Ok(Ok(status)) => status,
        Ok(Err(misuse)) => fail(misuse, WRONG_USAGE),
        Err(error) => fail(Error::new(error.to_string()), 1),
    })
}

fn fail(error: Error, status: i32) -> i32 {
    Report::from(error).print();
    status
}

/// The exit status, or what is wrong with the arguments.
fn dispatch(args: &Args) -> Result<i32> {
    if args.command.is_some() && args.eval.is_some() {
        bail!("-e cannot go with a command"; "give one or the other");
    }
    let (script, script_args) = match (&args.command, &args.eval, &args.script[..]) {
        (Some(Command::List), ..) => return Ok(print(&bundled::list())),
        (Some(Command::Reference), ..) => return Ok(print(&help::reference())),
        (Some(Command::Completions { shell }), ..) => {
            return Ok(print(&completions::script(*shell)));
        }
        (Some(Command::Definitions { folder }), ..) => {
            return Ok(status(editors::write_definitions(folder)));
        }
        (Some(Command::New { name, file }), ..) => {
            return Ok(status(bundled::copy(bundled::find(name)?, file)));
        }
        (Some(Command::Test { paths }), ..) => {
            return testing::run(paths, || args.interpreter(&[], args.seed));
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
    if let Some(address) = args.web {
        output::notice(&format!("Open {}", web::serve(address)?));
    }
    Ok(match (script, &args.replay, &args.record) {
        (script, Some(path), _) => recordings::replay(args, path, script, script_args)
            .unwrap_or_else(|error| fail(error, 1)),
        (Some(script), _, Some(path)) => recordings::record(args, path, script, script_args)
            .unwrap_or_else(|error| fail(error, 1)),
        (Some(script), ..) => args.execute(&script, script_args, args.seed),
        (None, _, Some(_)) => {
            bail!("--record needs a script"; "as in: algoslate run barista --record game.yaml")
        }
        (None, ..) if args.watch => {
            bail!("--watch needs a script"; "as in: algoslate --watch FILE.rhai")
        }
        (None, ..) => repl::run(args.interpreter(&[], args.seed), None),
    })
}

fn print(text: &str) -> i32 {
    output::line(text.trim_end());
    0
}

fn status(outcome: Result<()>) -> i32 {
    outcome.map_or_else(|error| fail(error, 1), |()| 0)
}

impl Args {
    fn interpreter(&self, script_args: &[String], seed: Option<i64>) -> Interpreter {
        if let Some(seed) = seed {
            crate::values::random::seed_random(seed as u64);
        }
        Interpreter::new(Limits { memory: self.max_memory, time: self.timeout }, script_args)
    }

    fn execute(&self, script: &Script, script_args: &[String], seed: Option<i64>) -> i32 {
        let run = |interpreter: &mut Interpreter| {
            let source = match script {
                Script::File(path) => Source::read(path)?,
                Script::Bundled(name) => bundled::find(name)?.source(),
                Script::Code(code) => Source::new("<-e>", code),
            };
            let show = |value: &Dynamic| {
                if let Script::Code(_) = script { print_value(value) } else { Ok(()) }
            };
            interpreter.run_then(source.clone(), show).map(|_| source)
        };
        if self.watch {
            games::with_venue(|venue| venue.keeps_state = true);
            return watch::repeat(|| run(&mut self.interpreter(script_args, seed)).map(drop));
        }
        let mut interpreter = self.interpreter(script_args, seed);
        let outcome = run(&mut interpreter).inspect_err(Report::print);
        if self.interactive {
            return repl::run(interpreter, outcome.ok());
        }
        if outcome.is_ok() && web::page().is_some_and(web::Page::holds_picture) {
            output::notice("The figure stays on the page until Ctrl-C.");
            loop {
                std::thread::park();
            }
        }
        // The process is ending, and freeing large values one by one would only delay it.
        std::mem::forget(interpreter);
        outcome.map_or_else(|report| report.exit_status(), |_| 0)
    }
}

fn print_value(value: &Dynamic) -> Res<()> {
    if value.is_string() || value.is_char() {
        output::line(&value.to_string());
        return Ok(());
    }
    figures::present(value)
}
