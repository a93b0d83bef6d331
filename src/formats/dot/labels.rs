//! The plain text of a DOT label.

use std::borrow::Cow;

#[derive(Clone)]
pub enum Label<'a> {
    Escaped(Cow<'a, str>),
    Html(&'a str),
}

impl Label<'_> {
    pub fn raw(&self) -> &str {
        match self {
            Self::Escaped(text) => text,
            Self::Html(text) => text,
        }
    }

    /// `names` gives what such escapes as `\N` stand for. A record's fields are parted by bars.
    pub fn text(&self, names: &[(char, &str)], is_record: bool) -> String {
        let text = match self {
            Self::Escaped(text) => unescaped(text, names, is_record),
            Self::Html(markup) => without_tags(markup),
        };
        let text = with_entities_read(&text);
        let lines: Vec<&str> = text.lines().map(str::trim).collect();
        lines.join("\n").trim().into()
    }
}

fn unescaped(text: &str, names: &[(char, &str)], is_record: bool) -> String {
    let mut fields = vec![String::new()];
    let mut letters = text.chars();
    while let (Some(letter), Some(field)) = (letters.next(), fields.last_mut()) {
        match letter {
            '\\' => match letters.next() {
                Some('n' | 'l' | 'r') => field.push('\n'),
                Some(sign) => match names.iter().find(|(known, _)| *known == sign) {
                    Some((_, name)) => *field += name,
                    None => field.push(sign),
                },
                None => {}
            },
            '|' if is_record => fields.push(String::new()),
            '{' | '}' if is_record => {}
            // The name of a port.
            '<' if is_record => _ = letters.find(|&letter| letter == '>'),
            _ => field.push(letter),
        }
    }
    let filled: Vec<&str> = fields.iter().map(|f| f.trim()).filter(|f| !f.is_empty()).collect();
    filled.join(" | ")
}

fn without_tags(markup: &str) -> String {
    let mut text = String::new();
    for piece in markup.split_inclusive('>') {
        let (words, tag) = piece.split_once('<').unwrap_or((piece, ""));
        text += &*words.replace(['\n', '\r'], " ");
        match &*tag
            .split([' ', '>'])
            .next()
            .unwrap_or_default()
            .trim_end_matches('/')
            .to_lowercase()
        {
            "br" | "/tr" => text.push('\n'),
            "/td" => text.push(' '),
            _ => {}
        }
    }
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Reads numbered entities, and those of XML.
fn with_entities_read(text: &str) -> String {
    let letter = |name: &str| match name {
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        "nbsp" => Some(' '),
        _ => char::from_u32(match name.strip_prefix("#x") {
            Some(digits) => u32::from_str_radix(digits, 16).ok()?,
            None => name.strip_prefix('#')?.parse().ok()?,
        }),
    };
    let mut pieces = text.split('&');
    let mut read = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let entity = piece.split_once(';').and_then(|(name, rest)| Some((letter(name)?, rest)));
        let (first, rest) = entity.unwrap_or(('&', piece));
        read.push(first);
        read += rest;
    }
    read
}

/// A label that reads back as this text.
pub fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('\n', "\\n").replace('&', "&amp;")
}
