//! What happens while a line is typed: colours, completion and the signature hint.

use std::borrow::Cow;

use rustyline::completion::{Completer, FilenameCompleter};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Context, Helper};

use super::COMMANDS;
use super::input::Grammar;
use crate::interpreter::Interpreter;
use crate::interpreter::assistant::{self, Assistant, Role};
use crate::interpreter::lexer::{in_word, tokens};
use crate::support::text::shorten;

pub struct LineHelper {
    grammar: Grammar,
    pub assistant: Assistant,
}

impl LineHelper {
    pub fn new(interpreter: &Interpreter) -> Self {
        Self { grammar: Grammar::new(interpreter.engine()), assistant: Assistant::new(interpreter) }
    }
}

impl Helper for LineHelper {}

impl Validator for LineHelper {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        Ok(if self.grammar.is_unfinished(context.input()) {
            ValidationResult::Incomplete
        } else {
            ValidationResult::Valid(None)
        })
    }
}

impl Completer for LineHelper {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = &line[..cursor];
        let before = typed.trim_end_matches(in_word);
        if before == ":" {
            let commands = COMMANDS.iter().filter(|(name, ..)| name.starts_with(typed));
            return Ok((1, commands.map(|(name, ..)| name[1..].into()).collect()));
        }
        let is_in_string =
            tokens(typed).pop().is_some_and(|token| token.text.starts_with('"') && !token.closed);
        let wants_path = typed.starts_with(":load ") || typed.starts_with(":save ");
        if wants_path || is_in_string && !before.ends_with("help(\"") {
            let (start, paths) = FilenameCompleter::new().complete_path(line, cursor)?;
            return Ok((start, paths.into_iter().map(|path| path.replacement).collect()));
        }
        Ok((before.len(), self.assistant.completions(typed).1))
    }
}

/// Shown after the cursor, and never inserted.
pub struct Signature(String);

impl Hint for Signature {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for LineHelper {
    type Hint = Signature;

    fn hint(&self, line: &str, cursor: usize, _: &Context) -> Option<Signature> {
        let signature = self.assistant.signature(line).filter(|_| cursor == line.len())?;
        Some(Signature(format!("   {}", shorten(signature, 60))))
    }
}

fn paint(text: &str, colour: u8) -> String {
    format!("\x1b[{colour}m{text}\x1b[0m")
}

impl Highlighter for LineHelper {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        let painted = assistant::pieces(line).into_iter().map(|(text, role)| match role {
            Role::Plain => text.into(),
            Role::Comment => paint(text, 2),
            Role::Text => paint(text, 32),
            Role::Number => paint(text, 33),
            Role::Keyword => paint(text, 35),
            Role::Function => paint(text, 36),
        });
        painted.collect::<String>().into()
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        paint(prompt, 1).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        paint(hint, 2).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}
