//! Null and True are surnames too. Among other text in a list or a column, they stay text.

use rustc_hash::FxHashMap;

use super::{Node, parse_yaml};
use crate::support::{Result, stop};

const NAMES: [&str; 3] = ["Null", "True", "False"];

/// The parser does not tell how a null or a bool was spelt. So a copy is parsed too, in which
/// these are plain words.
pub fn parse(text: &str) -> Result<Node> {
    let mut node = parse_yaml(text)?.0;
    if NAMES.iter().any(|name| text.contains(name)) {
        let respelt = NAMES
            .iter()
            .fold(text.to_string(), |text, name| text.replace(name, &format!("{name}_")));
        // It fails where a tag insists on a bool, and then the tag has the last word.
        if let Ok((respelt, _)) = parse_yaml(&respelt) {
            restore(&mut node, &respelt);
        }
        stop::check()?;
    }
    Ok(node)
}

/// A value, and the same one in the respelt copy.
type Twins<'a> = (&'a mut Node, &'a Node);

fn restore<'a>(node: &'a mut Node, respelt: &'a Node) {
    match (node, respelt) {
        (Node::Map(entries), Node::Map(respelt)) => {
            for (node, respelt) in entries.values_mut().zip(respelt.values()) {
                restore(node, respelt);
            }
        }
        (Node::List(items), Node::List(respelt)) => {
            let width =
                |node: &Node| if let Node::List(cells) = node { Some(cells.len()) } else { None };
            let has_rows =
                items.len() > 1 && items.iter().all(|item| width(item) == width(&items[0]));
            let mut columns: FxHashMap<(Option<&str>, usize), Vec<Twins>> = FxHashMap::default();
            let mut add = |column, (cell, respelt): Twins<'a>| {
                restore(cell, respelt);
                columns.entry(column).or_default().push((cell, respelt));
            };
            for twins in items.iter_mut().zip(respelt) {
                match twins {
                    (Node::Map(row), Node::Map(respelt)) => {
                        for ((key, cell), respelt) in row.iter_mut().zip(respelt.values()) {
                            add((Some(key.as_str()), 0), (cell, respelt));
                        }
                    }
                    (row, Node::List(respelt)) if has_rows => {
                        let Node::List(row) = row else { continue };
                        for (i, twins) in row.iter_mut().zip(respelt).enumerate() {
                            add((None, i), twins);
                        }
                    }
                    twins => add((None, 0), twins),
                }
            }
            for column in columns.into_values() {
                restore_among(column);
            }
        }
        _ => {}
    }
}

fn restore_among(cells: Vec<Twins>) {
    let is_text = |node: &Node| matches!(node, Node::Text(_));
    let is_typed = |node: &Node| matches!(node, Node::Bool(_) | Node::Int(_) | Node::Float(_));
    // `[Null, True]` are names, `[True, False]` are not, and `[1, Null]` lacks a number.
    let has_text = cells.iter().any(|(node, _)| is_text(node));
    let has_null = cells.iter().any(|(node, respelt)| **node == Node::Null && is_text(respelt));
    if has_text || has_null && !cells.iter().any(|(_, respelt)| is_typed(respelt)) {
        for (node, respelt) in cells {
            if let (Node::Null | Node::Bool(_), Node::Text(name)) = (&*node, respelt) {
                *node = Node::Text(name.trim_end_matches('_').into());
            }
        }
    }
}
