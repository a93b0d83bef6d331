//! Help with code that is being typed: colours, completions and signatures, for any editor.

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::Interpreter;
use super::catalogue::{self, Entry};
use super::lexer::{Kind, in_word, tokens};

const KEYWORDS: &[&str] = &[
    "as", "break", "catch", "const", "continue", "do", "else", "export", "false", "fn", "for",
    "global", "if", "import", "in", "let", "loop", "private", "return", "switch", "this", "throw",
    "true", "try", "until", "while",
];
const MOST_KEYS: usize = 1000;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Plain,
    Comment,
    Text,
    Number,
    Keyword,
    Function,
}

/// All of the code, in pieces that each take one colour.
pub fn pieces(code: &str) -> Vec<(&str, Role)> {
    let (mut pieces, mut at) = (Vec::new(), 0);
    for token in tokens(code) {
        let role = match token.kind {
            Kind::Comment => Role::Comment,
            Kind::Text => Role::Text,
            Kind::Number => Role::Number,
            Kind::Word if KEYWORDS.contains(&token.text) => Role::Keyword,
            Kind::Word if code[token.span.end..].starts_with('(') => Role::Function,
            Kind::Word | Kind::Symbol => continue,
        };
        pieces.extend([(&code[at..token.span.start], Role::Plain), (token.text, role)]);
        at = token.span.end;
    }
    pieces.push((&code[at..], Role::Plain));
    pieces
}

#[derive(Default)]
struct Variable {
    /// Known once it has a value.
    kind: Option<TypeId>,
    keys: Vec<String>,
}

pub struct Assistant {
    entries: Vec<Entry>,
    variables: BTreeMap<String, Variable>,
    /// The user's own functions, with their signatures.
    functions: BTreeMap<String, String>,
}

impl Assistant {
    pub fn new(interpreter: &Interpreter) -> Self {
        let entries = catalogue::all(interpreter.engine());
        Self { entries, variables: BTreeMap::new(), functions: BTreeMap::new() }
    }

    /// Takes in the variables and the functions of a prompt.
    pub fn refresh(&mut self, interpreter: &Interpreter) {
        let describe = |value: &rhai::Dynamic| {
            let keys = value.as_map_ref().map(|map| {
                let keys = map.keys().take(MOST_KEYS).filter(|key| rhai::is_valid_identifier(key));
                keys.map(ToString::to_string).collect()
            });
            Variable { kind: Some(value.type_id()), keys: keys.unwrap_or_default() }
        };
        let variables = interpreter.variables.iter();
        self.variables =
            variables.map(|(name, variable)| (name.to_string(), variable.with(describe))).collect();
        let functions = interpreter.user_functions().into_iter();
        self.functions =
            functions.map(|function| (function.name.to_string(), function.to_string())).collect();
    }

    /// Takes in the names that a script declares, without running it.
    pub fn learn_names_in(&mut self, code: &str) {
        (self.variables, self.functions) = Default::default();
        for [keyword, name] in
            tokens(code).array_windows().filter(|[_, name]| name.kind == Kind::Word)
        {
            match keyword.text {
                "let" | "const" | "for" => {
                    self.variables.entry(name.text.into()).or_default();
                }
                "fn" => {
                    let signature = code[name.span.start..].split_inclusive([')', '\n']).next();
                    self.functions.insert(name.text.into(), signature.unwrap_or_default().into());
                }
                _ => {}
            }
        }
    }

    /// The word that `typed` ends with, and the names that it could become.
    pub fn completions<'a>(&self, typed: &'a str) -> (&'a str, Vec<String>) {
        let before = typed.trim_end_matches(in_word);
        let word = &typed[before.len()..];
        let is_in_prose = tokens(typed).last().is_some_and(|last| match last.kind {
            Kind::Text => !last.closed && !last.text.starts_with('`'),
            kind => kind == Kind::Comment && last.span.end == typed.len(),
        });
        let names = match is_in_prose {
            true if before.ends_with("help(\"") => {
                self.fitting("").map(|entry| entry.name.clone()).collect()
            }
            true => BTreeSet::new(),
            false => self.names(before),
        };
        (word, names.into_iter().filter(|name| name.starts_with(word)).collect())
    }

    /// That of the call which is still open at the end of `typed`.
    pub fn signature<'a>(&'a self, typed: &'a str) -> Option<&'a str> {
        let tokens = tokens(typed);
        let last = tokens.last()?;
        let depth =
            (last.depth + usize::from(matches!(last.text, "(" | "[" | "{"))).checked_sub(1)?;
        let opening = tokens.iter().rposition(|token| token.depth == depth);
        let name = tokens.get(opening.filter(|&i| tokens[i].text == "(")?.checked_sub(1)?)?;
        let known = self.fitting(&typed[..name.span.start]).find(|entry| entry.name == name.text);
        self.functions.get(name.text).or(known.map(|entry| &entry.signature)).map(String::as_str)
    }

    /// The variable that `before` ends with, just ahead of a dot.
    fn receiver(&self, before: &str) -> Option<&Variable> {
        let owner = before.strip_suffix('.')?;
        let outside = owner.trim_end_matches(in_word);
        self.variables.get(&owner[outside.len()..]).filter(|_| !outside.ends_with('.'))
    }

    /// The functions and properties that can follow `before`.
    fn fitting<'a>(&'a self, before: &'a str) -> impl Iterator<Item = &'a Entry> {
        let kind = self.receiver(before).and_then(|variable| variable.kind);
        self.entries.iter().filter(move |entry| match before.ends_with('.') {
            false => entry.is_function(),
            true if kind.is_some() && entry.receiver.is_some() => entry.receiver == kind,
            true => !entry.signature.ends_with("()"),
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
            names.extend(self.variables.keys().cloned());
            names.extend(KEYWORDS.iter().map(ToString::to_string));
        }
        names
    }
}
