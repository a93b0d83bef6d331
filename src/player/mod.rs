//! The core in a browser, as WebAssembly: a host whose console, files and clock are the page's.
//!
//! A worker cannot wait for a person. So a script that must wait is left standing where it is, and
//! the worker resumes it once there is something to hear.

mod console;
mod editor;
mod files;
mod page;

use std::path::Path;
use std::rc::Rc;

use console::PageConsole;
use files::PageFiles;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::bindings::figures::present;
use crate::figure::font::built_in;
use crate::files::folder_of;
use crate::host::{Host, Limits};
use crate::interpreter::{Interpreter, Report, Source};
use crate::support::memory::CountingAllocator;
use crate::support::{Res, Watch, pool};
use crate::vm;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// A module can address 4 GiB, and a school's laptop has little more than that.
const LIMITS: Limits = Limits { memory: 1 << 30, time: None };

/// Call it for each font before making a player.
#[wasm_bindgen]
pub fn add_font(name: String, bytes: Vec<u8>) {
    built_in::give(name, bytes);
}

/// One run of one script.
#[wasm_bindgen]
pub struct Player {
    console: Rc<PageConsole>,
    files: Rc<PageFiles>,
    interpreter: Interpreter,
    shows_value: bool,
}

#[wasm_bindgen]
impl Player {
    /// `seed` is an integer, written out.
    #[wasm_bindgen(constructor)]
    pub fn new(args: Vec<String>, seed: Option<String>, shows_value: bool) -> Self {
        vm::note_top_of_stack();
        pool::claim();
        let (console, files) = (Rc::<PageConsole>::default(), Rc::<PageFiles>::default());
        let host = Host::new(console.clone(), files.clone(), &page::PageClock, Watch::new(None));
        if let Some(seed) = seed.and_then(|seed| seed.parse().ok()) {
            host.random.seed(seed);
        }
        let mut interpreter = Interpreter::new(host, LIMITS, &args);
        interpreter.keeps_variables = false;
        Self { console, files, interpreter, shows_value }
    }

    pub fn add_file(&self, path: &str, bytes: Vec<u8>) {
        self.files.add(Path::new(path), bytes);
    }

    /// Gives the milliseconds after which to resume it, or nothing once the script has ended.
    pub fn start(&mut self, name: &str, code: &str) -> Option<f64> {
        let source =
            Source { folder: folder_of(Path::new(name)).into(), ..Source::new(name, code) };
        let outcome = self.interpreter.run_then(source, finish(self.shows_value));
        self.after(outcome.err())
    }

    /// A message from a game's screen.
    pub fn hear_event(&self, message: &str) {
        self.console.hear_event(message);
    }

    pub fn hear_line(&self, line: String) {
        self.console.hear_line(line);
    }

    pub fn resume(&mut self) -> Option<f64> {
        let outcome = self.interpreter.resume_then(finish(self.shows_value));
        self.after(outcome.err())
    }

    fn after(&self, report: Option<Report>) -> Option<f64> {
        if self.interpreter.is_waiting() {
            return Some(self.console.wait().as_secs_f64() * 1000.0);
        }
        if let Some(report) = report {
            page::post("error", &report.render(false));
        }
        None
    }
}

fn finish(shows_value: bool) -> impl FnOnce(&rhai::Dynamic) -> Res<()> {
    move |value| if shows_value { present(value) } else { Ok(()) }
}
