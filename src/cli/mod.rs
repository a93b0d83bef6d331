//! The command line: from arguments to an exit status.

mod args;
mod bundled;
mod testing;
mod watch;

use std::path::Path;

use rhai::Dynamic;

use crate::bindings::native::Res;
use crate::bindings::{self, display};
use crate::interpreter::limits::{self, Limits};
use crate::interpreter::{Interpreter, Report, Source, help};
use crate::support::{Error, Result, output};
use crate::{bail, repl};
use args::{Args, Command};

const WRONG_USAGE: i32 = 2;

pub fn main() -> ! {
    let args = Args::read();
    let started = limits::catch_signals().and_then(|()| limits::on_large_stack(move || dispatch(&args)));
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
    match (&args.command, &args.eval, &args.script[..]) {
        (Some(Command::List), ..) => output::line(&bundled::list()),
        (Some(Command::Reference), ..) => output::line(help::reference().trim_end()),
        (Some(Command::New { name, file }), ..) => {
            return Ok(bundled::copy(bundled::find(name)?, file).map_or_else(|error| fail(error, 1), |()| 0));
        }
        (Some(Command::Test { paths }), ..) => return testing::run(paths, || args.interpreter(&[])),
        (Some(Command::Run { name, args: rest }), ..) => {
            let script = bundled::find(name)?;
            return Ok(args.execute(rest, || Ok(script.source())));
        }
        (None, Some(code), rest) => return Ok(args.execute(rest, || Ok(Source::new("<-e>", code)))),
        (None, None, [file, rest @ ..]) => {
            if !Path::new(file).exists() && bundled::find(file).is_ok() {
                bail!("there is no file {file}"; "for the bundled script, type: algoslate run {file}");
            }
            return Ok(args.execute(rest, || Source::read(Path::new(file))));
        }
        (None, None, []) if args.watch => bail!("--watch needs a script"; "as in: algoslate --watch FILE.rhai"),
        (None, None, []) => return Ok(repl::run(args.interpreter(&[]), None)),
    }
    Ok(0)
}

impl Args {
    fn interpreter(&self, script_args: &[String]) -> Interpreter {
        if let Some(seed) = self.seed {
            bindings::seed_random(seed as u64);
        }
        Interpreter::new(Limits { memory: self.max_memory, time: self.timeout }, script_args)
    }

    fn execute(&self, script_args: &[String], load: impl Fn() -> Result<Source>) -> i32 {
        let run = |interpreter: &mut Interpreter| {
            let show = |value: &Dynamic| if self.eval.is_some() { print_value(value) } else { Ok(()) };
            let source = load()?;
            interpreter.run_then(source.clone(), show).map(|_| source)
        };
        if self.watch {
            return watch::repeat(|| run(&mut self.interpreter(script_args)).map(drop));
        }
        let mut interpreter = self.interpreter(script_args);
        let outcome = run(&mut interpreter).inspect_err(Report::print);
        if self.interactive {
            return repl::run(interpreter, outcome.ok());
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
    display::show(value)
}
