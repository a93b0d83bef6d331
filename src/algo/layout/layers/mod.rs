//! A layered drawing in the four phases of Sugiyama, Tagawa and Toda: turn the edges that close
//! cycles, give each node a level, order the levels so that few edges cross, and space them out.

mod crossings;
mod cycles;
mod levels;
mod order;
mod spacing;

use std::ops::Range;

use super::Random;
use super::search::components;
use super::tiers::{Tiered, Tiers, pack_row};
use crate::algo::graph::{Adjacency, Graph, Node};
use crate::bail;
use crate::support::text::with_commas;
use crate::support::{Result, Watch};

/// The nodes and the bends together.
const MOST_VERTICES: usize = 2_000_000;
/// About what a vertex takes, with its place in the order of each stage.
const BYTES_PER_VERTEX: usize = 200;
/// An edge needs less room beside it than a node does: this share.
const BEND_GAP: f64 = 0.6;

/// A node, or the bend of a long edge on a level that it passes.
type Vertex = u32;
/// The vertices of each level, from left to right.
type Rows = Vec<Vec<Vertex>>;

/// The graph with its long edges cut up, so that every link joins a level to the next.
struct Mesh {
    levels: Vec<u32>,
    above: Adjacency,
    below: Adjacency,
}

pub(super) struct Layers {
    node_count: usize,
    mesh: Mesh,
    /// Each edge's bends from the top down, and whether the edge leads upwards.
    chains: Vec<(Range<Vertex>, bool)>,
    /// For each connected part, the orders that it went through.
    histories: Vec<Vec<Rows>>,
}

impl Layers {
    pub fn new(graph: &Graph, random: &mut Random, watch: &Watch) -> Result<Self> {
        let count = graph.node_count();
        let downwards = cycles::without_cycles(count, graph.edges(), watch)?;
        let mut parts: Vec<Vec<Node>> = Vec::new();
        for (mut members, _) in components(&Adjacency::both_ways(count, graph.edges())) {
            members.sort_unstable();
            parts.push(members);
        }
        let mut levels = levels::assign(&parts, &downwards, watch)?;
        let span = |&(top, bottom): &(Node, Node)| levels[bottom as usize] - levels[top as usize];
        let bends: usize = downwards.iter().map(|edge| span(edge).saturating_sub(1) as usize).sum();
        if count + bends > MOST_VERTICES {
            let [size, most] = [count + bends, MOST_VERTICES].map(|n| with_commas(&n.to_string()));
            bail!("the layers would hold {size} nodes and passing edges, and the most is {most}";
                "use the method \"stress\", or drop the implied edges with transitive_reduction");
        }
        watch.reserve("the layout", count + bends, BYTES_PER_VERTEX)?;
        let mut links = Vec::with_capacity(downwards.len() + bends);
        let mut chains = Vec::with_capacity(downwards.len());
        for (&(top, bottom), &(from, _)) in downwards.iter().zip(graph.edges()) {
            let first = levels.len() as Vertex;
            levels.extend(levels[top as usize] + 1..levels[bottom as usize]);
            let chain = first..levels.len() as Vertex;
            if top != bottom {
                let (uppers, lowers) = ([top].into_iter().chain(chain.clone()), chain.clone());
                links.extend(uppers.zip(lowers.chain([bottom])));
            }
            chains.push((chain, from != top));
        }
        let mesh = Mesh {
            above: Adjacency::new(levels.len(), links.iter().map(|&(upper, lower)| (lower, upper))),
            below: Adjacency::new(levels.len(), links.iter().copied()),
            levels,
        };
        let histories = order::untangle(&mesh, &parts, random, watch)?;
        Ok(Self { node_count: count, mesh, chains, histories })
    }

    /// The parts side by side, each as far on as it was at a stage.
    fn rows(&self, stage: usize) -> Rows {
        let mut rows = Rows::new();
        for history in &self.histories {
            let part = &history[stage.min(history.len() - 1)];
            rows.resize(rows.len().max(part.len()), Vec::new());
            for (row, piece) in rows.iter_mut().zip(part) {
                row.extend(piece);
            }
        }
        rows
    }
}

impl Tiers for Layers {
    fn node_count(&self) -> usize {
        self.node_count
    }

    fn last_stage(&self) -> usize {
        self.histories.iter().map(Vec::len).max().unwrap_or(0)
    }

    fn crossings(&self, stage: usize) -> usize {
        let rows = self.rows(stage);
        crossings::count(&self.mesh, &rows, &places_in(&rows, self.mesh.levels.len())) as usize
    }

    /// The levels are plain rows while their order improves, and are spaced out at the last stage.
    fn place(&self, stage: usize, widths: &[f64], gap: f64, watch: &Watch) -> Result<Tiered> {
        let rows = self.rows(stage);
        let spacing = |a: usize, b: usize| match (widths.get(a), widths.get(b)) {
            (Some(a), Some(b)) => (a + b) / 2.0 + gap,
            (a, b) => a.or(b).map_or(0.0, |width| width / 2.0) + gap * BEND_GAP,
        };
        let mut across = vec![0.0; self.mesh.levels.len()];
        if stage < self.last_stage() {
            for row in &rows {
                pack_row(row, spacing, &mut across);
            }
        } else {
            across = spacing::straighten(&self.mesh, &rows, self.node_count, &spacing, watch)?;
        }
        let mut bends = Vec::with_capacity(self.chains.len());
        for (chain, leads_up) in &self.chains {
            let mut places = across[chain.start as usize..chain.end as usize].to_vec();
            if *leads_up {
                places.reverse();
            }
            bends.push(places);
        }
        across.truncate(self.node_count);
        Ok(Tiered { levels: self.mesh.levels[..self.node_count].to_vec(), across, bends })
    }
}

fn places_in(rows: &Rows, count: usize) -> Vec<u32> {
    let mut places = vec![0; count];
    for row in rows {
        number(row, &mut places);
    }
    places
}

/// Notes each vertex's place in its row.
fn number(row: &[Vertex], places: &mut [u32]) {
    for (&vertex, place) in row.iter().zip(0..) {
        places[vertex as usize] = place;
    }
}
