//! The inputs that worked, as a script that runs.

use super::LAST_VALUE;
use super::script::Script;
use crate::interpreter::lexer::{Kind, Token, tokens};
use crate::support::Result;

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

    /// Fails where no script could give the same results.
    pub fn script(&self) -> Result<String> {
        let mut script = Script::default();
        for (i, (input, gave_value)) in self.inputs.iter().enumerate() {
            let rest = script.take_definitions(input)?;
            script.push(as_statements(&rest, *gave_value && self.is_value_used(i)));
        }
        Ok(script.text())
    }

    fn is_value_used(&self, index: usize) -> bool {
        for (input, gave_value) in &self.inputs[index + 1..] {
            if input.contains(LAST_VALUE) || *gave_value {
                return input.contains(LAST_VALUE);
            }
        }
        false
    }
}

/// Whether code has several statements or a loop, and so can fail after it has changed something.
pub fn can_fail_halfway(code: &str) -> bool {
    let tokens = tokens(code.trim_end_matches([';', ' ', '\n']));
    tokens.iter().any(|token| matches!(token.text, ";" | "for" | "while" | "loop" | "do" | "fn"))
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
    if last.text != ";" {
        statements.insert(last.span.end, ';');
    }
    if name_value {
        statements.insert_str(first.span.start, &format!("let {LAST_VALUE} = "));
    }
    statements
}
