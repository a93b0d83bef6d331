//! The nodes and edges of a graph, as scripts name them.

use super::prelude::*;
use crate::algo::graph::{Graph, Node};
use crate::algo::layout::{GuesserRule, Method, Settings};
use crate::pictures::graphs::Placement;
use crate::support::{Error, Result, choice};

pub const NAME: &str = "a node's name, which is a string or an integer";

/// The node that a script names.
pub fn node_named(graph: &Graph, name: &Dynamic) -> Result<Node> {
    let number = name.as_int().map(|number| number.to_string().into());
    let name = number.or_else(|_| Text::from_value(name).map_err(|_| expected(NAME, name)))?;
    graph.find(&name).ok_or_else(|| choice::unknown("node", &name, graph.names()))
}

/// A node's name as the script gave it.
pub fn node_value(graph: &Graph, node: Node) -> Dynamic {
    let name = graph.name(node);
    name.parse::<i64>()
        .ok()
        .filter(|_| graph.is_numbered())
        .map_or_else(|| name.into(), Dynamic::from)
}

/// The index of the edge that a script names by its ends.
pub fn edge_named(graph: &Graph, from: &Dynamic, to: &Dynamic) -> Result<usize> {
    edge_between(graph, node_named(graph, from)?, node_named(graph, to)?)
}

pub fn edge_between(graph: &Graph, from: Node, to: Node) -> Result<usize> {
    graph.edge_between(from, to).ok_or_else(|| {
        let cure = match graph.edge_between(to, from) {
            Some(back) => format!("the arrow leads the other way: {}", graph.written_edge(back)),
            None => "`neighbours` lists where a node's edges lead".into(),
        };
        Error::new(format!("there is no edge {}", graph.written(&[from, to]))).hint(cure)
    })
}

/// A weight or a sum of weights: an integer, if all the graph's weights are whole.
pub fn weight_value(graph: &Graph, weight: f64) -> Dynamic {
    const LARGEST_EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    if graph.has_whole_weights() && weight.abs() <= LARGEST_EXACT {
        (weight as i64).into()
    } else {
        weight.into()
    }
}

/// The options that say how to lay something out. `graph` is that thing, if it is one.
pub fn layout_settings(graph: Option<&Graph>, options: &Options) -> Result<Settings> {
    let method = options.or("method", Method::default())?;
    let mut rule = GuesserRule::default();
    if method == Method::Guesser {
        rule.original = options.or("original", false)?;
        rule.in_turn = options.or("in_turn", rule.original)?;
        rule.strength = options.within("strength", 0.01..=1e6)?.unwrap_or(rule.strength);
    }
    let seed = options.or::<i64>("seed", 0)? as u64;
    let mut settings =
        Settings { method, rule, seed, start: options.get("start")?, ..Settings::default() };
    let Some(graph) = graph else { return Ok(settings) };
    settings.weights_as = options.get("weights_as")?;
    if let Some(root) = options.get::<Dynamic>("root")? {
        settings.root = Some(node_named(graph, &root).map_err(|error| error.at("option `root`"))?);
        settings.method = options.or("method", Method::Tree)?;
        if settings.method != Method::Tree {
            bail!("only a tree has a `root`"; "leave it out, or use the method \"tree\"");
        }
    }
    Ok(settings)
}

/// The options that say where a graph's nodes go in its picture.
pub fn placement(graph: &Graph, options: &Options) -> Result<Placement> {
    Ok(Placement {
        settings: layout_settings(Some(graph), options)?,
        has_method: options.get::<Method>("method")?.is_some(),
        has_seed: options.get::<i64>("seed")?.is_some(),
        at: by_node(graph, options, "at")?,
    })
}

/// An option that is a map from the names of nodes to values.
pub fn by_node<T: FromValue>(
    graph: &Graph,
    options: &Options,
    option: &'static str,
) -> Result<Vec<(Node, T)>> {
    let entry = |(name, value): (&str, &Dynamic)| -> Result<(Node, T)> {
        let node = node_named(graph, &name.into())?;
        Ok((node, T::from_value(value).map_err(|error| error.at(graph.written(&[node])))?))
    };
    let map: Map = options.or(option, Map::new())?;
    let entries = map.iter().map(|(name, value)| entry((name.as_str(), value)));
    entries.collect::<Result<_>>().map_err(|error| error.at(format_args!("option `{option}`")))
}
