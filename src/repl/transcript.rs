//! The inputs that worked, as a script that runs.

use std::collections::HashSet;

use super::LAST_VALUE;
use super::lexer::{Kind, Token, tokens};

#[derive(Default)]
pub struct Transcript {
    /// Each input, and whether it gave a value.
    inputs: Vec<(String, bool)>,
}

impl Transcript {
    pub fn push(&mut self, input: &str, gave_value: bool) {
        self.inputs.push((input.trim().into(), gave_value));
    }

    /// Whether a variable is used before any input declares it.
    pub fn lacks(&self, name: &str) -> bool {
        let words: Vec<&str> = self
            .inputs
            .iter()
            .flat_map(|(input, _)| tokens(input))
            .map(|token| token.text)
            .collect();
        words
            .iter()
            .position(|word| *word == name)
            .is_some_and(|i| !matches!(words[..i], [.., "let" | "const"]))
    }

    pub fn script(&self) -> String {
        let mut defined = HashSet::new();
        let mut value_is_wanted = false;
        let mut pieces = Vec::new();
        for (input, gave_value) in self.inputs.iter().rev() {
            let code = without_redefined(input, &mut defined);
            pieces.push(as_statements(&code, *gave_value && value_is_wanted));
            value_is_wanted = (value_is_wanted && !gave_value) || code.contains(LAST_VALUE);
        }
        pieces
            .iter()
            .rev()
            .filter(|piece| !piece.is_empty())
            .map(|piece| format!("{piece}\n"))
            .collect()
    }
}

/// A script may define a function only once, so the last definition stands.
fn without_redefined(input: &str, defined: &mut HashSet<(String, usize)>) -> String {
    let tokens = tokens(input);
    let mut code = input.to_string();
    for start in (0..tokens.len()).rev().filter(|&i| tokens[i].text == "fn" && tokens[i].depth == 0)
    {
        let rest = &tokens[start..];
        let (Some(name), Some(end)) =
            (rest.get(1), rest.iter().find(|token| token.text == "}" && token.depth == 0))
        else {
            continue;
        };
        let arity = rest[2..]
            .iter()
            .take_while(|token| token.text != ")")
            .filter(|token| token.kind == Kind::Word)
            .count();
        if !defined.insert((name.text.into(), arity)) {
            let belongs = |token: &&Token| token.text == "private" || token.text.starts_with("///");
            let first = tokens[..start].iter().rev().take_while(belongs).last().unwrap_or(&rest[0]);
            code.replace_range(first.span.start..end.span.end, "");
        }
    }
    code.trim().into()
}

/// Ends the code with `;`, and names its value if a later input uses that.
fn as_statements(code: &str, name_value: bool) -> String {
    let tokens: Vec<Token> =
        tokens(code).into_iter().filter(|token| token.kind != Kind::Comment).collect();
    let mut statements = code.to_string();
    let Some((last, earlier)) = tokens.split_last() else { return statements };
    let ends_statement = |(i, token): (usize, &Token)| {
        let before_word = tokens[i + 1].kind == Kind::Word
            && !matches!(tokens[i + 1].text, "else" | "catch" | "in" | "while" | "until");
        (token.depth == 0 && (token.text == ";" || token.text == "}" && before_word))
            .then_some(i + 1)
    };
    let first = &tokens[earlier.iter().enumerate().rev().find_map(ends_statement).unwrap_or(0)];
    if last.text != ";" && !matches!(first.text, "fn" | "private") {
        statements.insert(last.span.end, ';');
    }
    if name_value {
        statements.insert_str(first.span.start, &format!("let {LAST_VALUE} = "));
    }
    statements
}
