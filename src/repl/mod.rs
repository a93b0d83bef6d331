//! The prompt: inputs from a terminal or a pipe, and the `:` commands.

mod editor;
mod input;
mod script;
mod transcript;

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, IsTerminal, stdin, stdout};
use std::path::{Path, PathBuf};
use std::time::Instant;

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{ColorMode, CompletionType, Config, Editor};

use crate::bail;
use crate::bindings::figures::present;
use crate::interpreter::{Interpreter, Report, Source};
use crate::support::text::columns;
use crate::support::{Error, choice};
use crate::system::output;
use crate::values::{display, object};
use crate::vm::Variable;
use input::Grammar;

const LAST_VALUE: &str = "ans";

const COMMANDS: &[(&str, &str, &str)] = &[
    (":help", "", "list these commands"),
    (":vars", "", "list your variables and functions"),
    (":time", "CODE", "run code and say how long it took"),
    (":load", "FILE", "run a script here, keeping what it defines"),
    (":save", "FILE", "write the inputs that worked as a script"),
    (":quit", "", "leave, as Ctrl-D does"),
];

struct Session {
    interpreter: Interpreter,
    grammar: Grammar,
    transcript: transcript::Transcript,
    inputs: usize,
    /// Variables that only an input that then failed has declared, and so a saved script lacks.
    orphans: BTreeSet<String>,
    /// The inputs that failed when they may already have changed something.
    half_done: Vec<String>,
    /// The file that `:save` made, and so may write again.
    saved: Option<PathBuf>,
}

/// Reads inputs until they end, and gives the exit status. `loaded` has already run.
pub fn run(mut interpreter: Interpreter, loaded: Option<Source>) -> i32 {
    interpreter.exited = false;
    let grammar = Grammar::new(interpreter.engine());
    let mut session = Session {
        interpreter,
        grammar,
        transcript: Default::default(),
        inputs: 0,
        orphans: BTreeSet::new(),
        half_done: Vec::new(),
        saved: None,
    };
    if let Some(source) = loaded {
        session.transcript.push(&source.text, false);
    }
    let outcome = if stdin().is_terminal() {
        session.on_terminal()
    } else {
        session.on_pipe().map_err(Into::into)
    };
    std::mem::forget(session);
    outcome.unwrap_or_else(|error| {
        Report::from(Error::new(format!("cannot read input: {error}"))).print();
        1
    })
}

impl Session {
    fn on_terminal(&mut self) -> rustyline::Result<i32> {
        let colours =
            if output::wants_colour(&stdout()) { ColorMode::Enabled } else { ColorMode::Disabled };
        let config = Config::builder()
            .max_history_size(10_000)?
            .completion_type(CompletionType::List)
            .color_mode(colours);
        let mut editor: Editor<editor::LineHelper, FileHistory> =
            Editor::with_config(config.build())?;
        editor.set_helper(Some(editor::LineHelper::new(&self.interpreter)));
        // The prompt works without a history file, so failures to keep one are passed over.
        let files = self.interpreter.host.files();
        let folder = files.data_folder().and_then(|path| files.make_folder(&path).map(|()| path));
        let history = folder.map(|folder| folder.join("history")).unwrap_or_default();
        let _ = editor.load_history(&history);
        output::notice(concat!(
            "algoslate ",
            env!("CARGO_PKG_VERSION"),
            ". help() lists the functions, :help the commands. Ctrl-D leaves."
        ));
        while !self.interpreter.exited {
            if let Some(helper) = editor.helper_mut() {
                helper.assistant.refresh(&self.interpreter);
            }
            let typed = match editor.readline(">>> ") {
                Err(ReadlineError::Interrupted) => continue,
                Err(ReadlineError::Eof) => break,
                other => other?,
            };
            if editor.add_history_entry(&typed)? {
                let _ = editor.append_history(&history);
            }
            if let Err(report) =
                self.grammar.split(&typed).iter().try_for_each(|input| self.respond(input))
            {
                report.print();
                if report.is_final() {
                    return Ok(report.exit_status());
                }
            }
        }
        Ok(0)
    }

    /// Errors do not end the session, but they show in its exit status.
    fn on_pipe(&mut self) -> std::io::Result<i32> {
        let mut reader = BufReader::with_capacity(1 << 20, stdin());
        let (mut pending, mut status) = (String::new(), 0);
        while !self.interpreter.exited {
            let ended = reader.read_line(&mut pending)? == 0;
            // Only what has already arrived is looked at, so a program can converse line by line.
            let next_line = reader.buffer().split(|&byte| byte == b'\n').next().unwrap_or_default();
            let input = pending.trim_start_matches('\u{feff}').trim_end();
            if !ended
                && (input::continues(&String::from_utf8_lossy(next_line))
                    || self.grammar.is_unfinished(input))
            {
                continue;
            }
            if let Err(report) = self.respond(input) {
                report.print();
                status = report.exit_status();
                self.interpreter.exited |= report.is_final();
            }
            pending.clear();
            if ended || status > 1 {
                break;
            }
        }
        Ok(status)
    }

    fn respond(&mut self, input: &str) -> Result<(), Report> {
        let input = input.trim();
        let (word, rest) = input
            .split_once(char::is_whitespace)
            .map_or((input, ""), |(word, rest)| (word, rest.trim()));
        let is_bare = |name: &str| input == name && !self.interpreter.variables.contains_key(name);
        match word {
            "" => {}
            _ if is_bare("exit")
                || is_bare("quit")
                || matches!(input, ":quit" | ":q" | "quit()") =>
            {
                self.interpreter.exited = true
            }
            _ if is_bare("help") => self.evaluate("help()")?,
            ":help" if !rest.is_empty() => self.evaluate(&format!("help({rest:?})"))?,
            ":help" => {
                let rows: Vec<_> = COMMANDS
                    .iter()
                    .map(|(name, argument, about)| {
                        vec![format!("{name} {argument}"), about.to_string()]
                    })
                    .collect();
                output::line(&format!(
                    "{}\nThe last value is `{LAST_VALUE}`. Tab completes, and Ctrl-C stops or \
                     clears.",
                    columns(&rows)
                ));
            }
            ":vars" => self.list_variables(),
            ":time" | ":load" | ":save" if rest.is_empty() => {
                bail!("{word} needs something after it"; ":help lists the commands")
            }
            ":time" => {
                let start = Instant::now();
                let mut elapsed = None;
                let source = self.source(rest);
                self.run_and_show(source, || elapsed = Some(start.elapsed()))?;
                output::line(&format!("took {:.2?}", elapsed.unwrap_or_default()));
            }
            ":load" => {
                let source = self.interpreter.read(Path::new(rest.trim_matches('"')))?;
                self.run_and_show(source, || ())?
            }
            ":save" => self.save(Path::new(rest.trim_matches('"')))?,
            _ if word.starts_with(':') => {
                return Err(choice::unknown(
                    "command",
                    word,
                    COMMANDS.iter().map(|(name, ..)| *name),
                )
                .into());
            }
            _ => self.evaluate(input)?,
        }
        Ok(())
    }

    fn source(&mut self, code: &str) -> Source {
        self.inputs += 1;
        Source::new(format!("<input {}>", self.inputs), code)
    }

    fn evaluate(&mut self, code: &str) -> Result<(), Report> {
        let source = self.source(code);
        self.run_and_show(source, || ())
    }

    fn run_and_show(&mut self, source: Source, on_finish: impl FnOnce()) -> Result<(), Report> {
        let code = source.text.clone();
        let name = source.name.clone();
        let declared = self.interpreter.variables.len();
        let outcome = self.interpreter.run_then(source, |value| {
            on_finish();
            present(value)
        });
        let value = outcome.inspect_err(|report| {
            self.orphans.extend(self.interpreter.variables.keys().skip(declared).map(Into::into));
            if !report.is_syntax_error && transcript::can_fail_halfway(&code) {
                self.half_done.push(name);
            }
        })?;
        self.transcript.push(&code, !value.is_unit());
        if !value.is_unit() {
            self.interpreter.variables.insert(LAST_VALUE.into(), Variable::new(value));
        }
        Ok(())
    }

    fn list_variables(&self) {
        let mut rows: Vec<Vec<String>> = Vec::new();
        for (name, variable) in &self.interpreter.variables {
            rows.push(variable.with(|value| {
                vec![name.into(), object::type_name(value).into(), display::inline(value, 70)]
            }));
        }
        for function in self.interpreter.user_functions() {
            rows.push(vec![function.name.to_string(), "fn".into(), function.to_string()]);
        }
        rows.sort();
        output::line(&if rows.is_empty() { "No variables yet.".into() } else { columns(&rows) });
    }

    fn save(&mut self, path: &Path) -> Result<(), Report> {
        if path.exists() && self.saved.as_deref() != Some(path) {
            bail!("{} already exists", path.display();
                "choose another name; :save replaces only its own file");
        }
        self.interpreter.host.files().write(path, self.transcript.script()?.as_bytes())?;
        self.saved = Some(path.into());
        output::notice(&format!("Wrote {}.", path.display()));
        if !self.half_done.is_empty() {
            let inputs = self.half_done.join(", ");
            output::notice(&format!("note: it lacks whatever {inputs} changed before failing"));
        }
        for name in self.orphans.iter().filter(|name| self.transcript.lacks(name)) {
            output::notice(&format!(
                "warning: it uses `{name}`, which was declared by an input that failed; add that \
                 declaration"
            ));
        }
        Ok(())
    }
}
