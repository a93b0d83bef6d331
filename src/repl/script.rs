//! A script built up from inputs at the prompt.
//!
//! At the prompt a function can be defined again, but in a script each has one meaning throughout.
//! So where earlier code used an earlier meaning, that one is kept under a numbered name.

use std::collections::BTreeSet;

use crate::interpreter::catalogue;
use crate::interpreter::lexer::{Kind, Token, tokens, tokens_within_strings};
use crate::support::{Error, Result};

#[derive(Clone, PartialEq)]
struct Signature {
    name: String,
    arity: usize,
}

#[derive(Clone)]
struct Piece {
    text: String,
    /// `None` for statements.
    defines: Option<Signature>,
}

#[derive(Default)]
pub struct Script {
    pieces: Vec<Piece>,
}

impl Script {
    pub fn push(&mut self, statements: String) {
        if !statements.is_empty() {
            self.pieces.push(Piece { text: statements, defines: None });
        }
    }

    pub fn text(&self) -> String {
        self.pieces.iter().map(|piece| format!("{}\n", piece.text)).collect()
    }

    /// Adds the functions that an input defines, and gives the rest of it.
    pub fn take_definitions(&mut self, input: &str) -> Result<String> {
        let tokens = tokens(input);
        let mut rest = String::new();
        let mut taken_up_to = 0;
        for (at, token) in tokens.iter().enumerate() {
            if token.text != "fn" || token.depth > 0 {
                continue;
            }
            let is_end = |token: &&Token| token.text == "}" && token.depth == 0;
            let opening = tokens[at..].iter().position(|token| token.text == "(");
            let (Some(opening), Some(end)) = (opening, tokens[at..].iter().find(is_end)) else {
                continue;
            };
            let is_heading =
                |token: &&Token| token.text == "private" || token.text.starts_with("///");
            let first = tokens[..at].iter().rev().take_while(is_heading).last().unwrap_or(token);
            let name = tokens[at + opening - 1].text.into();
            let signature = Signature { name, arity: arity(&tokens[at + opening..]) };
            self.define(signature, &input[first.span.start..end.span.end])?;
            rest += &input[taken_up_to..first.span.start];
            taken_up_to = end.span.end;
        }
        rest += &input[taken_up_to..];
        Ok(rest.trim().into())
    }

    fn define(&mut self, signature: Signature, text: &str) -> Result<()> {
        let is_old = |piece: &Piece| piece.defines.as_ref() == Some(&signature);
        let used = self.names_in_use();
        match self.pieces.iter().find(|piece| is_old(piece)) {
            Some(old) if old.text == text => return Ok(()),
            Some(_) => {
                let outdated = &self.names_that_reach(&signature.name) & &used;
                self.keep_under_new_names(&outdated)?;
            }
            None if self.has_called_builtin(&signature, &used) => {
                return Err(two_meanings(&signature.name));
            }
            None => {}
        }
        self.pieces.retain(|piece| !is_old(piece));
        self.pieces.push(Piece { text: text.into(), defines: Some(signature) });
        Ok(())
    }

    /// The words of the statements, and of the functions that those reach.
    fn names_in_use(&self) -> BTreeSet<String> {
        let mut used = BTreeSet::new();
        loop {
            let before = used.len();
            for piece in &self.pieces {
                if piece.is_reached(&used) {
                    used.extend(names(&piece.text));
                }
            }
            if used.len() == before {
                return used;
            }
        }
    }

    /// A function's name, with those of all the functions whose meaning depends on it.
    fn names_that_reach(&self, name: &str) -> BTreeSet<String> {
        let mut reaching = BTreeSet::from([name.to_string()]);
        loop {
            let before = reaching.len();
            for piece in &self.pieces {
                if let Some(signature) = &piece.defines
                    && !names(&piece.text).is_disjoint(&reaching)
                {
                    reaching.insert(signature.name.clone());
                }
            }
            if reaching.len() == before {
                return reaching;
            }
        }
    }

    fn has_called_builtin(&self, signature: &Signature, used: &BTreeSet<String>) -> bool {
        let calls_it = |piece: &Piece| {
            let tokens = tokens_within_strings(&piece.text);
            (0..tokens.len()).any(|at| {
                tokens[at].text == signature.name
                    && !matches!(text_before(&tokens, at), "." | ":" | "fn")
                    && tokens.get(at + 1).is_some_and(|next| next.text == "(")
                    && arity(&tokens[at + 1..]) == signature.arity
            })
        };
        self.pieces.iter().any(|piece| piece.is_reached(used) && calls_it(piece))
    }

    /// Copies these functions to new names, and makes the statements so far use the copies.
    fn keep_under_new_names(&mut self, outdated: &BTreeSet<String>) -> Result<()> {
        let taken = names(&self.text());
        let mut renamings = Vec::new();
        for old in outdated {
            if catalogue::all(&rhai::Engine::new()).iter().any(|entry| entry.name == *old) {
                return Err(two_meanings(old));
            }
            let new = (1..).map(|n| format!("{old}_{n}")).find(|new| !taken.contains(new));
            renamings.push((old.as_str(), new.unwrap_or_default()));
        }
        for piece in std::mem::take(&mut self.pieces) {
            let is_outdated = piece.is_reached(outdated);
            if is_outdated {
                self.pieces.push(piece.renamed(&renamings)?);
            }
            if !is_outdated || piece.defines.is_some() {
                self.pieces.push(piece);
            }
        }
        Ok(())
    }
}

impl Piece {
    fn is_reached(&self, names: &BTreeSet<String>) -> bool {
        self.defines.as_ref().is_none_or(|signature| names.contains(&signature.name))
    }

    fn renamed(&self, renamings: &[(&str, String)]) -> Result<Self> {
        let mut piece = self.clone();
        for (old, new) in renamings {
            piece.text = renamed(&piece.text, old, new)?;
            if let Some(signature) = &mut piece.defines
                && signature.name == *old
            {
                signature.name = new.clone();
            }
        }
        Ok(piece)
    }
}

/// Every word in code, and every string, which may name a function too.
fn names(code: &str) -> BTreeSet<String> {
    let tokens = tokens_within_strings(code);
    let named = tokens.iter().filter(|token| matches!(token.kind, Kind::Word | Kind::Text));
    named.map(|token| token.text.trim_matches(['"', '`']).into()).collect()
}

fn text_before<'a>(tokens: &[Token<'a>], at: usize) -> &'a str {
    tokens[..at].last().map_or("", |token| token.text)
}

/// The number of items in the brackets that `tokens` start with.
fn arity(tokens: &[Token]) -> usize {
    let depth = tokens[0].depth;
    let inside: Vec<_> = tokens[1..].iter().take_while(|token| token.depth > depth).collect();
    let is_comma = |token: &&Token| token.text == "," && token.depth == depth + 1;
    inside.split(is_comma).filter(|item| !item.is_empty()).count()
}

/// Fails where the name might be anything but the function.
fn renamed(code: &str, old: &str, new: &str) -> Result<String> {
    let tokens = tokens_within_strings(code);
    let mut text = code.to_string();
    for (at, token) in tokens.iter().enumerate().rev() {
        if token.text.trim_matches(['"', '`']) != old {
            continue;
        }
        let before = text_before(&tokens, at);
        let after = tokens.get(at + 1).map_or("", |next| next.text);
        let is_call = after == "(";
        let is_handed_on = matches!(before, "(" | "," | "=") && matches!(after, ")" | "," | ";");
        if token.kind != Kind::Word || !(is_call || is_handed_on) {
            return Err(two_meanings(old));
        }
        text.replace_range(token.span.clone(), new);
    }
    Ok(text)
}

fn two_meanings(name: &str) -> Error {
    Error::new(format!("`{name}` has had two meanings here, and a script can give it only one"))
        .hint("your inputs are in the history: copy them into a file, and rename one of the two")
}
