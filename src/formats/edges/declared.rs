//! What a graph file says of itself above its edges, as Matrix Market, SNAP and KONECT do.

use crate::algo::graph::GraphBuilder;
use crate::bail;
use crate::support::stop;
use crate::support::{Result, memory};

#[derive(Default)]
pub struct Declared {
    pub directed: Option<bool>,
    pub nodes: Option<usize>,
    edges: Option<usize>,
    is_matrix: bool,
    /// KONECT has the weight third, and may have a time after it.
    pub is_konect: bool,
}

impl Declared {
    pub fn in_remarks<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let mut said = Self::default();
        for line in lines.map(|line| line.to_lowercase().replace(',', "")) {
            let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            let words: Vec<_> = words.collect();
            let is_denied = words.iter().any(|word| ["not", "non", "no", "false"].contains(word));
            let directed = match words[..] {
                ["matrixmarket", .., "general"] | ["asym", ..] => Some(true),
                ["matrixmarket", .., "symmetric" | "hermitian"] | ["sym" | "bip", ..] => {
                    Some(false)
                }
                _ if words.windows(2).any(|pair| pair == ["directed", "by"]) => None,
                _ if words.contains(&"undirected") => (!is_denied).then_some(false),
                _ if words.contains(&"directed") => (!is_denied).then_some(true),
                _ => None,
            };
            said.is_konect |= matches!(words[..], ["asym" | "sym" | "bip", ..]);
            said.directed = said.directed.or(directed);
            if let ["nodes", nodes, "edges", edges] = words[..] {
                (said.nodes, said.edges) = (nodes.parse().ok(), edges.parse().ok());
            }
        }
        said
    }

    pub fn read_matrix_size(&mut self, line: &str) -> Result<()> {
        let numbers: Vec<_> = line.split_whitespace().map(|word| word.parse().ok()).collect();
        match numbers[..] {
            [Some(rows), Some(columns), entries @ Some(_)] if rows == columns => {
                (self.nodes, self.edges, self.is_matrix) = (Some(rows), entries, true);
                Ok(())
            }
            _ => bail!("this is not the size of a square matrix in coordinate form";
                "a graph of 5 nodes and 2 edges has the size `5 5 2`"),
        }
    }

    /// Adds the nodes that no edge names.
    pub fn complete(&self, builder: &mut GraphBuilder, lines: usize) -> Result<()> {
        let Some((nodes, edges)) = self.nodes.zip(self.edges) else { return Ok(()) };
        if builder.node_count() < nodes || self.is_matrix {
            memory::reserve("the graph", nodes, 100)?;
            builder.fill_numbers(nodes, stop::watch())?;
        }
        if builder.node_count() != nodes || lines < edges {
            bail!("it declares {nodes} nodes and {edges} edges, and its lines do not fit that";
                "check that the file is whole, or mend the line that gives its size");
        }
        Ok(())
    }
}
