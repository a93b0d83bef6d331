//! YAML and JSON. serde_yaml is archived upstream, so no other file names it.

mod builder;
mod emit;
mod names;
mod node;

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

pub use builder::Tree;
use builder::build;
pub use node::Node;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::list;
use crate::bail;
use crate::files::{self, Files};
use crate::support::{Error, Result, memory, stop, text};

/// A file as plain data: a [`Node`], or a script's value.
pub fn read_tree<T: Tree>(files: &dyn Files, path: &Path) -> Result<T> {
    files.parse(path, |text| {
        if is_json(path) {
            parse_json(text)
        } else {
            Ok(names::parse(&without_stray_spaces(text))?.into_tree())
        }
    })
}

pub fn read<T: DeserializeOwned>(files: &dyn Files, path: &Path) -> Result<T> {
    files.parse(path, parse)
}

/// YAML text as any serde type, with the same checks as [`read_tree`].
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    let text = &*without_stray_spaces(text);
    match parse_yaml(text)? {
        (Node::Null, _) => bail!("there is nothing in it"; "check that this is the right file"),
        (node, true) => {
            let value = serde_yaml::to_value(node).and_then(serde_yaml::from_value);
            stop::check().and(value.map_err(explain))
        }
        // From the text again, because only then do errors have a line.
        (_, false) => serde_yaml::from_str(text).map_err(explain),
    }
}

pub fn write(files: &dyn Files, path: &Path, value: &impl Serialize) -> Result<()> {
    let text = if is_json(path) {
        serde_json::to_string_pretty(value).map(|json| json + "\n").map_err(explain)
    } else {
        let mut text = String::new();
        emit::block(&serde_yaml::to_value(value).map_err(explain)?, "", &mut text).map(|()| text)
    };
    stop::check()?;
    files.write(path, text?.as_bytes())
}

fn is_json(path: &Path) -> bool {
    files::extension(path) == "json"
}

fn explain(error: impl fmt::Display) -> Error {
    let message = error.to_string();
    let hints = [
        (
            "cannot start any token",
            "indent with spaces, not tabs, and put text that starts with @, ` or % in quotes",
        ),
        ("tab character", "indent with spaces, not tabs"),
        (
            "mapping values are not allowed",
            "check the indentation, and put text that contains `: ` in quotes",
        ),
        (
            "did not find expected",
            "check the indentation, and that every bracket and quote is closed",
        ),
        (
            "more than one document",
            "keep one document in a file: remove the `---` lines between them",
        ),
        ("recursion limit", "values may nest at most 127 deep"),
    ];
    let error = Error::new(text::shorten(&message, 400));
    hints
        .iter()
        .filter(|(sign, _)| message.contains(sign))
        .fold(error, |error, (_, hint)| error.hint(*hint))
}

fn parse_json<T: Tree>(text: &str) -> Result<T> {
    let mut parser =
        serde_json::Deserializer::from_str(if text.trim().is_empty() { "null" } else { text });
    let tree = build(&mut parser, text).and_then(|tree| parser.end().map(|()| tree));
    stop::check().and(tree.map_err(explain))
}

/// The parser takes a tab on a blank line for indentation, and a no-break space after a number for
/// text. Where there is a block of text, either may belong to it.
fn without_stray_spaces(text: &str) -> Cow<'_, str> {
    if !text.contains(['\t', '\u{a0}']) {
        return text.into();
    }
    let opens_block = |word: &str| word.len() < 4 && word.starts_with(['|', '>']);
    let has_block = text.split_whitespace().any(opens_block);
    let kept = |line| match list::trim(line).rsplit(' ').next() {
        Some("") if !has_block || line.starts_with('\t') => "",
        Some(last) if !has_block && last.parse::<f64>().is_ok() => line.trim_end(),
        _ => line,
    };
    text.split_inclusive('\n')
        .flat_map(|line| match kept(line) {
            kept if kept.len() < line.len() => [kept, "\n"],
            _ => [line, ""],
        })
        .collect()
}

/// The tree, and whether it used a merge key.
fn parse_yaml(text: &str) -> Result<(Node, bool)> {
    refuse_deep_brackets(text)?;
    memory::reserve("the YAML document", text.len(), 16)?;
    // serde_yaml scans the whole text in one go.
    let text = text.to_owned();
    let tree = stop::abandonable(move || build(serde_yaml::Deserializer::from_str(&text), &text))?;
    let mut node: Node = stop::check().and(tree.map_err(explain))?;
    node.resolve_merges().map(|has_merged| (node, has_merged))
}

/// The scanner's time grows with the square of the number of open brackets.
fn refuse_deep_brackets(text: &str) -> Result<()> {
    const MOST_OPEN: usize = 2000;
    let mut open = 0_usize;
    for (number, line) in list::lines(text).enumerate() {
        for byte in line.bytes() {
            match byte {
                b'[' | b'{' => open += 1,
                b']' | b'}' => open = open.saturating_sub(1),
                _ => {}
            }
            if open > MOST_OPEN {
                bail!("line {}: over {MOST_OPEN} brackets are open", number + 1;
                    "values may nest at most 127 deep");
            }
        }
    }
    Ok(())
}
