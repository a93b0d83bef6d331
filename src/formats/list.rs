//! Text as lines, whichever system ended them.

/// The lines, without their ends: LF, CRLF or a lone CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let (line, after) = rest
            .split_at(rest.bytes().position(|b| b == b'\n' || b == b'\r').unwrap_or(rest.len()));
        rest = after.strip_prefix("\r\n").or(after.get(1..)).unwrap_or("");
        Some(line)
    })
}

/// Without the spaces around it, including the invisible ones that pasting and joining files leave.
#[inline]
pub fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] => text,
        _ => text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')),
    }
}

/// The lines that hold something, trimmed.
pub fn items(text: &str) -> impl Iterator<Item = &str> {
    lines(text).map(trim).filter(|line| !line.is_empty())
}

/// For what was copied from Markdown: the line of its opening code fence, and the text up to the closing one. For any
/// other text, 0 and all of it.
pub fn fenced(text: &str) -> (usize, &str) {
    // After a quote, a fence may be part of a cell.
    let opening = lines(text)
        .take(10)
        .take_while(|line| !line.contains('"'))
        .position(|line| line.starts_with("```"));
    let inside = opening.and_then(|line| {
        let closing = text.match_indices("\n```").nth(usize::from(line > 0))?.0;
        Some((line + 1, &text[..closing]))
    });
    inside.unwrap_or((0, text))
}
