mod algorithms;
mod files;
mod layouts;
mod pictures;

use std::rc::Rc;

use algoslate::algo::graph::{Graph, GraphBuilder};
use proptest::collection::vec;
use proptest::prelude::*;

/// The two ends and the weight of each.
type Edges = Vec<(u32, u32, u8)>;

fn edges(nodes: u32, most: usize) -> impl Strategy<Value = Edges> {
    vec((0..nodes, 0..nodes, 0..10_u8), 1..most)
}

/// The same edges, all leading from the lesser number to the greater.
fn acyclic(edges: Edges) -> Edges {
    let proper = edges.into_iter().filter(|(a, b, _)| a != b);
    proper.map(|(a, b, weight)| (a.min(b), a.max(b), weight)).collect()
}

/// Of the edges between two nodes, only the first is kept.
fn built(edges: &Edges, directed: bool, weighted: bool) -> Rc<Graph> {
    let mut builder = GraphBuilder::default();
    for (i, &(a, b, weight)) in edges.iter().enumerate() {
        if edges[..i].iter().any(|&(c, d, _)| (c, d) == (a, b) || !directed && (d, c) == (a, b)) {
            continue;
        }
        let (from, to) = (builder.numbered_node(a.into()), builder.numbered_node(b.into()));
        builder.edge(from, to);
        if weighted {
            builder.weigh_last(weight.into());
        }
    }
    Rc::new(builder.finish(directed))
}
