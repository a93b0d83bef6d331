//! Where one input ends and the next begins.

use rhai::{Engine, OptimizationLevel};

use crate::interpreter::lexer::{Kind, tokens};

/// Parses without running anything.
pub struct Grammar(Engine);

impl Grammar {
    pub fn new(like: &Engine) -> Self {
        let mut engine = Engine::new_raw();
        engine
            .set_optimization_level(OptimizationLevel::None)
            .set_max_expr_depths(like.max_expr_depth(), like.max_function_expr_depth());
        Self(engine)
    }

    /// Whether more lines could make this right. Wrong input is finished, so that its error shows.
    pub fn is_unfinished(&self, input: &str) -> bool {
        let input = input.trim_start();
        let Some(code) = input.strip_prefix(":time").or((!input.starts_with(':')).then_some(input))
        else {
            return false;
        };
        let tokens = tokens(code);
        let Some(last) = tokens.last() else { return false };
        if !last.closed {
            return !last.text.starts_with(['"', '\'']) || last.text.ends_with('\\');
        }
        if last.kind == Kind::Comment
            && last.text.starts_with("///")
            && !last.text.starts_with("////")
        {
            return true;
        }
        if self.0.compile(code).is_ok() {
            return false;
        }
        // If the parser gets as far as a line of junk, nothing before it was wrong.
        let junk_line = code.matches('\n').count() + 2;
        let reaches_junk = |junk| {
            self.0
                .compile(format!("{code}\n{junk}"))
                .err()
                .is_none_or(|error| error.1.line() >= Some(junk_line))
        };
        ["@", ": @", "a: @", "{ @"].into_iter().any(reaches_junk)
    }

    /// A paste that is not one script may still be a run of inputs, as if typed line by line.
    pub fn split(&self, paste: &str) -> Vec<String> {
        if self.0.compile(paste).is_ok() {
            return vec![paste.into()];
        }
        let mut inputs: Vec<String> = Vec::new();
        for line in paste.lines() {
            match inputs.last_mut() {
                Some(last) if continues(line) || self.is_unfinished(last) => {
                    *last += &format!("\n{line}")
                }
                _ => inputs.push(line.into()),
            }
        }
        inputs
    }
}

/// Whether a line can only belong to the input before it.
pub fn continues(line: &str) -> bool {
    tokens(line)
        .first()
        .is_some_and(|first| matches!(first.text, "else" | "catch" | "." | "?" | "&" | "+" | "*"))
}
