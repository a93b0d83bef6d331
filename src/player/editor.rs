//! What the playground's editor asks of the core. It never runs the user's code.

use std::rc::Rc;

use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use super::{LIMITS, page};
use crate::files::InMemory;
use crate::host::{Host, Transcript};
use crate::interpreter::assistant::{self, Assistant};
use crate::interpreter::embedded::{self, GAMES, LESSONS};
use crate::interpreter::{Interpreter, Source};
use crate::support::Watch;

const MOST_COMPLETIONS: usize = 12;

#[wasm_bindgen]
pub struct Editor {
    console: Rc<Transcript>,
    interpreter: Interpreter,
    assistant: Assistant,
}

#[wasm_bindgen]
impl Editor {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        let (console, files) = (Rc::<Transcript>::default(), Rc::<InMemory>::default());
        let host = Host::new(console.clone(), files, &page::PageClock, Watch::new(None));
        let interpreter = Interpreter::new(host, LIMITS, &[]);
        Self { console, assistant: Assistant::new(&interpreter), interpreter }
    }

    /// The code in pieces, as JSON: `[[text, kind], …]`.
    pub fn highlight(&self, code: &str) -> String {
        json!(assistant::pieces(code)).to_string()
    }

    /// For the code before the cursor, as JSON: the word being typed, its completions, and the
    /// signature of the call that it is in.
    pub fn suggest(&mut self, before: &str, code: &str) -> String {
        self.assistant.learn_names_in(code);
        let (word, mut completions) = self.assistant.completions(before);
        completions.truncate(if word.is_empty() { 0 } else { MOST_COMPLETIONS });
        let signature = self.assistant.signature(before);
        json!({"word": word, "completions": completions, "signature": signature}).to_string()
    }

    pub fn help(&mut self, name: &str) -> String {
        let code = if name.is_empty() { "help()".into() } else { format!("help({})", json!(name)) };
        match self.interpreter.run(Source::new("help", &code)) {
            Ok(_) => self.console.printed.take(),
            Err(report) => report.render(false),
        }
    }

    /// The lessons and the games, as JSON: `[[name, code], …]`.
    pub fn examples(&self) -> String {
        let scripts = [LESSONS, GAMES].into_iter().flat_map(embedded::in_folder);
        json!(scripts.map(|script| [script.name, script.text]).collect::<Vec<_>>()).to_string()
    }
}
