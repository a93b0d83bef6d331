//! Splits a line of an edge list into fields.

use std::borrow::Cow;

use crate::bail;
use crate::formats::csv::unquote;
use crate::formats::list;
use crate::support::Result;

pub const MARKS: [&str; 9] = ["-->", "->", "→", " -- ", "\t", ";", ",", "|", " - "];

#[derive(Clone, Copy, PartialEq)]
pub enum Separator {
    Mark(&'static str),
    Blanks,
    /// A node, a colon, and then all that it leads to, with or without commas.
    Colon(bool),
}

impl Separator {
    /// The mark that splits the most of these lines, if it splits about as many as blanks do.
    pub fn of<'a>(lines: &[&str], mut all: impl Iterator<Item = &'a str>) -> Self {
        let has_mark = |node: &str| node.contains('{') || MARKS.iter().any(|m| node.contains(m));
        let has_colon = |line: &str| at_colon(line).is_some_and(|(node, _)| !has_mark(node));
        if 2 * lines.iter().filter(|line| has_colon(line)).count() > lines.len() {
            return Self::Colon(all.any(|line| has_colon(line) && line.contains(',')));
        }
        let split_by = |separator: Self| {
            let splits = |line: &&str| match separator {
                Self::Mark(mark) if !line.split('"').step_by(2).any(|bare| bare.contains(mark)) => {
                    false
                }
                _ if separator.is_arrow() => true,
                _ => separator.fields(line).len() > 1,
            };
            // networkx ends each line with attributes, as in `a b {'weight': 2, 'kind': 'road'}`.
            lines.iter().filter_map(|line| line.split(" {").next()).filter(splits).count()
        };
        let marks = MARKS.into_iter().rev().map(Self::Mark);
        match marks.map(|mark| (split_by(mark), mark)).max_by_key(|(count, _)| *count) {
            Some((count, mark)) if count > 0 && 2 * count >= split_by(Self::Blanks) => mark,
            _ => Self::Blanks,
        }
    }

    /// For a first look. A faulty line is reported when it is read.
    pub fn fields(self, line: &str) -> Vec<Cow<'_, str>> {
        let mut fields = Vec::new();
        self.split(line, &mut fields).map_or(Vec::new(), |()| fields)
    }

    /// The fields of a line, trimmed and unquoted, without empty ones at the end.
    pub fn split<'a>(self, mut line: &'a str, fields: &mut Vec<Cow<'a, str>>) -> Result<()> {
        if let Self::Colon(commas) = self {
            let (node, others) = at_colon(line).unwrap_or((line, ""));
            let inner = if commas { Self::Mark(",") } else { Self::Blanks };
            inner.split(others.trim().trim_matches(['[', ']']), fields)?;
            fields.insert(0, list::trim(node).trim_matches('"').into());
            return Ok(());
        }
        fields.clear();
        if self.is_arrow() {
            if line.contains("<-") {
                bail!("only arrows to the right can be read"; "write each as a -> b");
            }
            let remark = line.find(" # ").filter(|_| !line.contains('"'));
            line = line[..remark.unwrap_or(line.len())].trim_end().trim_end_matches(';');
        }
        let mut rest = Some(line);
        while let Some(text) = rest {
            let is_blanks = self == Self::Blanks;
            let text = if is_blanks { text.trim_start() } else { text.trim_start_matches(' ') };
            let (quoted, text) = match text.strip_prefix('"').map(unquote) {
                Some(Some((field, after))) => (Some(field), after),
                Some(None) => bail!("a quote is never closed"; "close it on the same line"),
                None if is_blanks && (text.starts_with("# ") || text.starts_with('{')) => break,
                None => (None, text),
            };
            let cut = match self {
                Self::Mark(mark) if mark.len() == 1 => text.split_once(mark.as_bytes()[0] as char),
                Self::Mark(mark) => text.split_once(mark),
                _ => text.split_once(char::is_whitespace),
            };
            let field = list::trim(cut.map_or(text, |(field, _)| field));
            if self.is_arrow() && field.contains(',') {
                bail!("a comma beside an arrow could part two names, or be part of one";
                    "write an edge a line, or put the name in quotes");
            }
            if quoted.is_some() && field.contains(char::is_alphabetic) {
                bail!("text follows a closing quote"; "inside quotes, write \" as \"\"");
            }
            rest = cut.map(|(_, after)| after);
            fields.push(quoted.unwrap_or(field.into()));
        }
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        Ok(())
    }

    pub fn is_arrow(self) -> bool {
        matches!(self, Self::Mark("-->" | "->" | "→" | " -- "))
    }

    /// Whether a line is a walk, as `a -> b -> c` is.
    pub fn makes_walks(self) -> bool {
        self.is_arrow() || self == Self::Mark(" - ")
    }

    /// Whether the edges are directed, if the way they are written tells.
    pub fn direction(self) -> Option<bool> {
        match self {
            Self::Mark(" -- " | " - ") => Some(false),
            _ => (self.is_arrow() || matches!(self, Self::Colon(_))).then_some(true),
        }
    }
}

fn at_colon(line: &str) -> Option<(&str, &str)> {
    line.split_once(':').filter(|(_, rest)| rest.chars().next().is_none_or(char::is_whitespace))
}

pub fn is_number(field: &str) -> bool {
    field.contains(|c: char| c.is_ascii_digit())
        && field.bytes().all(|b| b.is_ascii_digit() || b".,-+eE".contains(&b))
        && !field.starts_with(['e', 'E'])
}
