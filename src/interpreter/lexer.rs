//! A forgiving scan of half-typed code. Rhai's tokenizer gives no spans, and stops at the first
//! error.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Word,
    Number,
    Text,
    Comment,
    Symbol,
}

#[derive(Debug, Clone)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Range<usize>,
    /// False for a string or comment that the input ends inside.
    pub closed: bool,
    /// Brackets open around it. A bracket itself counts as outside.
    pub depth: usize,
}

pub fn in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub fn tokens(code: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let (mut at, mut depth) = (0, 0usize);
    loop {
        at = code.len() - code[at..].trim_start().len();
        let Some((kind, length)) = scan(&code[at..], 0) else { return tokens };
        let span = at..length.map_or(code.len(), |length| at + length);
        let text = &code[span.clone()];
        at = span.end;
        depth = depth.saturating_sub(usize::from(matches!(text, ")" | "]" | "}")));
        tokens.push(Token { kind, text, span, closed: length.is_some(), depth });
        depth += usize::from(matches!(text, "(" | "[" | "{"));
    }
}

/// The tokens, with those inside the `${…}` parts of strings after each string.
pub fn tokens_within_strings(code: &str) -> Vec<Token<'_>> {
    let mut all = Vec::new();
    for token in tokens(code) {
        all.push(token.clone());
        let mut at = token.span.start;
        while token.text.starts_with('`')
            && let Some(found) = code[at..token.span.end].find("${")
        {
            let start = at + found + 1;
            let rest = tokens(&code[start..token.span.end]);
            let closing = rest.iter().find(|inner| inner.text == "}" && inner.depth == 0);
            at = closing.map_or(token.span.end, |closing| start + closing.span.end);
            for inner in tokens_within_strings(&code[start..at]) {
                let span = start + inner.span.start..start + inner.span.end;
                all.push(Token { span, ..inner });
            }
        }
    }
    all
}

/// The first token's kind, and its length if it is closed.
fn scan(rest: &str, nesting: usize) -> Option<(Kind, Option<usize>)> {
    let first = rest.chars().next()?;
    let hashes = rest.len() - rest.trim_start_matches('#').len();
    let run = |belongs: fn(char) -> bool| Some(rest.find(|c| !belongs(c)).unwrap_or(rest.len()));
    Some(match first {
        '/' if rest.starts_with("//") => (Kind::Comment, run(|c| c != '\n')),
        '/' if rest.starts_with("/*") => (Kind::Comment, block_comment(rest)),
        '"' | '\'' => (Kind::Text, quoted(rest, first)),
        '`' => (Kind::Text, template(rest, nesting)),
        '#' if rest[hashes..].starts_with('"') => {
            let closing = format!("\"{}", &rest[..hashes]);
            (Kind::Text, rest[hashes + 1..].find(&closing).map(|end| end + 2 * closing.len()))
        }
        '0'..='9' => (Kind::Number, run(in_word)),
        _ if in_word(first) => (Kind::Word, run(in_word)),
        _ => (Kind::Symbol, Some(first.len_utf8())),
    })
}

fn quoted(rest: &str, quote: char) -> Option<usize> {
    let mut letters = rest.char_indices().skip(1);
    while let Some((at, c)) = letters.next() {
        match c {
            '\\' => drop(letters.next()),
            '\n' => return Some(at),
            _ if c == quote => return Some(at + 1),
            _ => {}
        }
    }
    None
}

fn block_comment(rest: &str) -> Option<usize> {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 {
        match rest.as_bytes().get(at..at + 2)? {
            b"/*" => (at, depth) = (at + 2, depth + 1),
            b"*/" => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    Some(at)
}

/// A backtick string, whose `${…}` parts are code.
fn template(rest: &str, nesting: usize) -> Option<usize> {
    const DEEPEST: usize = 64;
    let mut at = 1;
    loop {
        at += rest[at..].find(['`', '$'])? + 1;
        if rest[..at].ends_with('`') {
            return Some(at);
        }
        let opens =
            rest[at..].starts_with('{') && !rest[..at].ends_with("\\$") && nesting < DEEPEST;
        let mut depth = usize::from(opens);
        at += depth;
        while depth > 0 {
            let length = scan(&rest[at..], nesting + 1)?.1?;
            depth = depth + usize::from(&rest[at..at + length] == "{")
                - usize::from(&rest[at..at + length] == "}");
            at += length;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(7),
            failure_persistence: None,
            ..ProptestConfig::with_cases(2000)
        })]

        #[test]
        fn tokens_cover_everything_but_spaces(code in r##"[a1é \n"'`$#{}()/*\\]{0,24}"##) {
            let visible = |text: &str| text.split_whitespace().collect::<String>();
            let scanned: String = super::tokens(&code).iter().map(|token| token.text).collect();
            prop_assert_eq!(visible(&scanned), visible(&code));
        }
    }
}
