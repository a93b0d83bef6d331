//! What happens while a line is typed: colours, completion and the signature hint.

use std::any::TypeId;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use rustyline::completion::{Completer, FilenameCompleter};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Context, Helper};

use super::COMMANDS;
use super::input::Grammar;
use super::lexer::{Kind, in_word, tokens};
use crate::interpreter::Interpreter;
use crate::interpreter::catalogue::{self, Entry};
use crate::support::text::shorten;

const KEYWORDS: &[&str] = &[
    "as", "break", "catch", "const", "continue", "do", "else", "export", "false", "fn", "for",
    "global", "if", "import", "in", "let", "loop", "private", "return", "switch", "this", "throw",
    "true", "try", "until", "while",
];

struct Variable {
    kind: TypeId,
    keys: Vec<String>,
}

pub struct Assistant {
    grammar: Grammar,
    entries: Vec<Entry>,
    variables: BTreeMap<String, Variable>,
    /// The user's own functions, with their signatures.
    functions: BTreeMap<String, String>,
}

impl Assistant {
    pub fn new(interpreter: &Interpreter) -> Self {
        let (grammar, entries) =
            (Grammar::new(interpreter.engine()), catalogue::all(interpreter.engine()));
        Self { grammar, entries, variables: BTreeMap::new(), functions: BTreeMap::new() }
    }

    pub fn refresh(&mut self, interpreter: &Interpreter) {
        let describe = |value: &rhai::Dynamic| {
            let keys = value.as_map_ref().map(|map| {
                map.keys()
                    .take(1000)
                    .filter(|key| rhai::is_valid_identifier(key))
                    .map(ToString::to_string)
                    .collect()
            });
            Variable { kind: value.type_id(), keys: keys.unwrap_or_default() }
        };
        self.variables = interpreter
            .variables
            .iter()
            .map(|(name, variable)| (name.to_string(), variable.with(describe)))
            .collect();
        self.functions = interpreter
            .user_functions()
            .iter()
            .map(|function| (function.name.to_string(), function.to_string()))
            .collect();
    }

    /// The variable that `before` ends with, just ahead of a dot.
    fn receiver(&self, before: &str) -> Option<&Variable> {
        let owner = before.strip_suffix('.')?;
        let outside = owner.trim_end_matches(in_word);
        self.variables.get(&owner[outside.len()..]).filter(|_| !outside.ends_with('.'))
    }

    /// The functions and properties that can follow `before`.
    fn fitting<'a>(&'a self, before: &'a str) -> impl Iterator<Item = &'a Entry> {
        let receiver = self.receiver(before);
        self.entries.iter().filter(move |entry| match (before.ends_with('.'), receiver) {
            (false, _) => entry.is_function(),
            (true, Some(variable)) if entry.receiver.is_some() => {
                entry.receiver == Some(variable.kind)
            }
            (true, _) => !entry.signature.ends_with("()"),
        })
    }

    fn names(&self, before: &str) -> BTreeSet<String> {
        let callable = |entry: &Entry| match entry.name.strip_prefix('.') {
            Some(property) => Some(property.to_string()),
            None => entry.is_function().then(|| format!("{}(", entry.name)),
        };
        let mut names: BTreeSet<String> = self.fitting(before).filter_map(callable).collect();
        names.extend(self.functions.keys().map(|name| format!("{name}(")));
        if before.ends_with('.') {
            names.extend(
                self.receiver(before).into_iter().flat_map(|variable| variable.keys.clone()),
            );
        } else {
            names.extend(
                self.variables.keys().cloned().chain(KEYWORDS.iter().map(ToString::to_string)),
            );
        }
        names
    }
}

impl Helper for Assistant {}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        Ok(if self.grammar.is_unfinished(context.input()) {
            ValidationResult::Incomplete
        } else {
            ValidationResult::Valid(None)
        })
    }
}

impl Completer for Assistant {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = &line[..cursor];
        let before = typed.trim_end_matches(in_word);
        let open_string =
            tokens(typed).pop().filter(|token| token.text.starts_with('"') && !token.closed);
        let names: BTreeSet<String> = match open_string {
            _ if before == ":" => COMMANDS.iter().map(|(name, ..)| name[1..].into()).collect(),
            Some(_) if before.ends_with("help(\"") => {
                self.fitting("").map(|entry| entry.name.clone()).collect()
            }
            None if !typed.starts_with(":load ") && !typed.starts_with(":save ") => {
                self.names(before)
            }
            _ => {
                let (start, paths) = FilenameCompleter::new().complete_path(line, cursor)?;
                return Ok((start, paths.into_iter().map(|path| path.replacement).collect()));
            }
        };
        Ok((
            before.len(),
            names.into_iter().filter(|name| name.starts_with(&typed[before.len()..])).collect(),
        ))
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

impl Hinter for Assistant {
    type Hint = Signature;

    fn hint(&self, line: &str, cursor: usize, _: &Context) -> Option<Signature> {
        let tokens = tokens(line);
        let last = tokens.last().filter(|_| cursor == line.len())?;
        let depth =
            (last.depth + usize::from(matches!(last.text, "(" | "[" | "{"))).checked_sub(1)?;
        let opening = tokens
            .iter()
            .rposition(|token| token.depth == depth)
            .filter(|&i| tokens[i].text == "(")?;
        let name = tokens.get(opening.checked_sub(1)?)?;
        let known = self
            .fitting(&line[..name.span.start])
            .find(|entry| entry.name == name.text)
            .map(|entry| &entry.signature);
        Some(Signature(format!("   {}", shorten(self.functions.get(name.text).or(known)?, 60))))
    }
}

fn paint(text: &str, colour: u8) -> String {
    format!("\x1b[{colour}m{text}\x1b[0m")
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        let (mut painted, mut at) = (String::new(), 0);
        for token in tokens(line) {
            let colour = match token.kind {
                Kind::Comment => 2,
                Kind::Text => 32,
                Kind::Number => 33,
                Kind::Word if KEYWORDS.contains(&token.text) => 35,
                Kind::Word if line[token.span.end..].starts_with('(') => 36,
                _ => continue,
            };
            painted += &line[at..token.span.start];
            painted += &paint(token.text, colour);
            at = token.span.end;
        }
        (painted + &line[at..]).into()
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
