//! An interpreter in the test's own process, with its files and output in memory.

use std::rc::Rc;

use algoslate::files::InMemory;
use algoslate::host::{Host, Limits, Transcript};
use algoslate::interpreter::Interpreter;
use algoslate::support::Watch;
use algoslate::system::SystemClock;
use algoslate::vm::Evaluator;
use rhai::Engine;

pub struct InProcess {
    pub files: Rc<InMemory>,
    pub console: Rc<Transcript>,
}

impl InProcess {
    pub fn new() -> Self {
        Self { files: Rc::default(), console: Rc::default() }
    }

    pub fn interpreter(&self, engine: Engine, evaluator: Evaluator, limits: Limits) -> Interpreter {
        let (console, files) = (self.console.clone(), self.files.clone());
        let host = Host::new(console, files, &SystemClock, Watch::new(None));
        Interpreter::on_engine(engine, evaluator, host, limits, &[])
    }
}
