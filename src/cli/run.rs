//! Running one script: once, under `--watch`, or ahead of the prompt.

use std::rc::Rc;

use rhai::Dynamic;

use super::args::Args;
use super::{bundled, watch};
use crate::bindings::figures::present;
use crate::files::Files;
use crate::game::recording::Script;
use crate::host::{self, Host, Limits};
use crate::interpreter::{Interpreter, Report, Source};
use crate::repl;
use crate::screen::live::web::Page;
use crate::support::Res;
use crate::system::{self, Disk, output};

pub struct Run {
    pub script: Script,
    pub args: Vec<String>,
    pub page: Option<Rc<Page>>,
}

impl Args {
    pub(super) fn limits(&self) -> Limits {
        Limits { memory: self.max_memory, time: self.timeout }
    }

    pub(super) fn interpreter(&self, host: Rc<Host>, script_args: &[String]) -> Interpreter {
        if let Some(seed) = self.seed {
            host.random.seed(seed);
        }
        Interpreter::new(host, self.limits(), script_args)
    }
}

impl Run {
    pub fn host(&self, files: Rc<dyn Files>) -> Rc<Host> {
        system::host(files, self.page.clone())
    }

    /// Runs on the computer's own files, in the way that the arguments ask.
    pub fn start(&self, args: &Args) -> i32 {
        let disk = Disk::default();
        let host = self.host(Rc::new(disk.clone()));
        if args.watch {
            host.venue.borrow_mut().keeps_state = true;
            let run = || {
                let mut interpreter = args.interpreter(host.clone(), &self.args);
                interpreter.keeps_variables = false;
                self.on(&mut interpreter).map(drop)
            };
            return watch::repeat(&disk, self.page.as_deref(), run);
        }
        if args.interactive {
            let mut interpreter = args.interpreter(host, &self.args);
            let loaded = self.on(&mut interpreter).inspect_err(Report::print);
            return repl::run(interpreter, loaded.ok());
        }
        let status = self.once(args, &host);
        if status == 0 && self.page.as_ref().is_some_and(|page| page.holds_picture()) {
            output::notice("The figure stays on the page until Ctrl-C.");
            loop {
                std::thread::park();
            }
        }
        status
    }

    /// Runs as the last script of the process, and gives the exit status.
    pub fn once(&self, args: &Args, host: &Rc<Host>) -> i32 {
        let mut interpreter = args.interpreter(host.clone(), &self.args);
        interpreter.keeps_variables = false;
        let outcome = self.on(&mut interpreter).inspect_err(Report::print);
        // Freeing large values one by one would only delay the end.
        std::mem::forget(interpreter);
        outcome.map_or_else(|report| report.exit_status(), |_| 0)
    }

    fn on(&self, interpreter: &mut Interpreter) -> Result<Source, Report> {
        let source = match &self.script {
            Script::File(path) => interpreter.read(path)?,
            Script::Bundled(name) => bundled::find(name)?.source(),
            Script::Code(code) => Source::new("<-e>", code),
        };
        let finish = |value: &Dynamic| match self.script {
            Script::Code(_) => print_value(value),
            Script::File(_) | Script::Bundled(_) => Ok(()),
        };
        interpreter.run_then(source.clone(), finish).map(|_| source)
    }
}

fn print_value(value: &Dynamic) -> Res<()> {
    if value.is_string() || value.is_char() {
        host::current().console.print(&value.to_string());
        return Ok(());
    }
    present(value)
}
