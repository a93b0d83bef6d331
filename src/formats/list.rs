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
