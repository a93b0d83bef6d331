//! A graph as DOT.

use super::labels::escaped;
use super::tokens::{is_keyword, is_letter};
use crate::algo::graph::{Graph, Node};
use crate::bail;
use crate::figure::maths;
use crate::support::text::shorten;
use crate::support::{Result, stop};

/// Every node comes first, so that their order is kept. A weight is also written as a label, or
/// Graphviz would not show it.
pub fn text_of(graph: &Graph) -> Result<String> {
    graph.require_direction()?;
    let (kind, link) = if graph.is_directed() { ("digraph", "->") } else { ("graph", "--") };
    let names = graph.names().map(name).collect::<Result<Vec<_>>>()?;
    let mut lines = vec![format!("{kind} {{")];
    for (written, node) in names.iter().zip(0 as Node..) {
        stop::check()?;
        let caption = graph.caption(node);
        let is_plain = caption == graph.name(node) && escaped(caption) == caption;
        let label = (!is_plain).then(|| format!("label={}", quoted(&escaped(caption))));
        lines.push(statement(written, [label, None]));
    }
    for (edge, &(from, to)) in graph.edges().iter().enumerate() {
        stop::check()?;
        // A label says all there is to say of an edge whose weights disagree.
        let weight = match graph.require_weights() {
            Err(doubt) if graph.label(edge).is_none() => return Err(doubt),
            Err(_) => None,
            Ok(()) => graph.given_weight(edge).map(|weight| weight.to_string()),
        };
        let label = graph.label(edge).or(weight.as_deref()).map(maths::readable);
        let label = label.map(|label| format!("label={}", quoted(&escaped(&label))));
        let ends = format!("{} {link} {}", names[from as usize], names[to as usize]);
        lines.push(statement(&ends, [weight.map(|weight| format!("weight={weight}")), label]));
    }
    lines.push("}\n".into());
    Ok(lines.join("\n"))
}

fn statement(subject: &str, attributes: [Option<String>; 2]) -> String {
    let attributes: Vec<String> = attributes.into_iter().flatten().collect();
    if attributes.is_empty() {
        format!("    {subject};")
    } else {
        format!("    {subject} [{}];", attributes.join(", "))
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\\\""))
}

fn name(name: &str) -> Result<String> {
    let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
    let is_word = name.starts_with(char::is_alphabetic) && name.chars().all(is_letter);
    if !name.is_empty() && (is_number || is_word && !is_keyword(name)) {
        return Ok(name.into());
    }
    let unpaired = name.replace("\\\\", "");
    if unpaired.ends_with('\\') || ["\\\"", "\\\n", "\\\r\n"].iter().any(|s| unpaired.contains(s)) {
        bail!("DOT cannot hold the name `{}`", shorten(name, 40);
            "take out the backslash at its end, or before its quote or line end");
    }
    Ok(quoted(name))
}
