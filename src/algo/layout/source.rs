//! What is laid out, and how far apart its items are.

use std::rc::Rc;
use std::sync::Arc;

use rayon::prelude::*;

use super::search::{UNREACHED, hops_from};
use crate::algo::distance::{DistanceMatrix, Lexicon, Metric, Search, Words, nearest};
use crate::algo::graph::{Adjacency, Graph, Lengths, Node};
use crate::algo::reach::shortest::distances_from;
use crate::bail;
use crate::support::Result;
use crate::support::Watch;

/// Fewer distances than this are not worth waking other threads for.
const PARALLEL_DISTANCES: usize = 50_000;
/// The rows of a word matrix that are held at once.
const BATCH: usize = 256;
/// The squares of distances in this range neither overflow nor vanish.
const DISTANCES: std::ops::Range<f64> = 1e-100..1e100;
/// There and back may differ by this share, as numbers that were rounded for a file do.
const ASYMMETRY: f64 = 1e-6;

/// No edge is laid out more than this many times as long as another.
const WIDEST_RATIO: f64 = 1e12;

crate::choice! {
    pub enum WeightsAs as "use of weights" {
        /// A heavy edge is long.
        Lengths = "lengths",
        /// A heavy edge is short.
        Strengths = "strengths",
    }
}

pub enum Source {
    /// With every edge of length 1.
    Graph(Rc<Graph>),
    /// With the lengths of the edges, both ways.
    Weighted(Rc<Graph>, Lengths),
    Words(Arc<Lexicon>, Metric),
    Matrix(Rc<DistanceMatrix>),
    Numbers(Vec<Vec<f64>>),
}

impl Source {
    pub fn matrix(matrix: Rc<DistanceMatrix>) -> Result<Self> {
        if !matrix.row_words().iter().eq(matrix.col_words().iter()) {
            bail!(
                "the matrix has other words in its rows than in its columns";
                "make it from one list: distance_matrix(words)"
            );
        }
        if matrix.metric().is_none() {
            // A metric of the user's own must pass the same checks as a table of numbers.
            Self::numbers((0..matrix.row_words().len()).map(|i| matrix_row(&matrix, i)).collect())?;
        }
        Ok(Self::Matrix(matrix))
    }

    pub fn numbers(rows: Vec<Vec<f64>>) -> Result<Self> {
        const CURE: &str = "distances form a symmetric square with a diagonal of zeros; \
            for edges, pass graph(edges)";
        if let Some(i) = rows.iter().position(|row| row.len() != rows.len()) {
            bail!(
                "row {i} has {} distances, but there are {} rows", rows[i].len(), rows.len();
                "{CURE}"
            );
        }
        for (i, j) in (0..rows.len()).flat_map(|i| (0..=i).map(move |j| (i, j))) {
            let (there, back) = (rows[i][j], rows[j][i]);
            let is_possible = there == 0.0 || (i != j && DISTANCES.contains(&there));
            if !is_possible {
                bail!("the distance from {i} to {j} cannot be {there:?}"; "{CURE}");
            }
            if (there - back).abs() > ASYMMETRY * there {
                bail!(
                    "the distance from {i} to {j} is {there:?}, but the distance back is {back:?}";
                    "{CURE}"
                );
            }
        }
        Ok(Self::Numbers(rows))
    }

    pub(super) fn weighted(&self, meaning: WeightsAs) -> Result<Self> {
        let graph = self.require_graph()?;
        graph.require_weights()?;
        let edges = 0..graph.edges().len();
        let heaviest = edges.clone().map(|edge| graph.weight(edge)).fold(0.0, f64::max);
        for edge in edges {
            let weight = graph.weight(edge);
            if !DISTANCES.contains(&weight) || weight * WIDEST_RATIO < heaviest {
                bail!("the edge {} cannot be laid out with the weight {weight:?}",
                    graph.written_edge(edge);
                    "lengths and strengths are above 0, and at most {WIDEST_RATIO:e} times one \
                    another; leave out `weights_as` to ignore them");
            }
        }
        let length = match meaning {
            WeightsAs::Lengths => |weight| weight,
            WeightsAs::Strengths => f64::recip,
        };
        Ok(Self::Weighted(graph.clone(), graph.lengths(true, true, length)))
    }

    pub fn graph(&self) -> Option<&Rc<Graph>> {
        match self {
            Self::Graph(graph) | Self::Weighted(graph, _) => Some(graph),
            Self::Words(..) | Self::Matrix(_) | Self::Numbers(_) => None,
        }
    }

    pub fn require_graph(&self) -> Result<&Rc<Graph>> {
        let Some(graph) = self.graph() else {
            bail!("this needs the edges of a graph, which words and matrices lack";
                "pass graph(edges) or digraph(edges)");
        };
        Ok(graph)
    }

    pub fn words(&self) -> Option<&Words> {
        match self {
            Self::Words(lexicon, _) => Some(lexicon.words()),
            Self::Matrix(matrix) => Some(matrix.col_words()),
            Self::Graph(_) | Self::Weighted(..) | Self::Numbers(_) => None,
        }
    }

    fn metric(&self) -> Option<Metric> {
        match self {
            Self::Words(_, metric) => Some(*metric),
            Self::Matrix(matrix) => matrix.metric(),
            Self::Graph(_) | Self::Weighted(..) | Self::Numbers(_) => None,
        }
    }

    pub fn count(&self) -> usize {
        match self {
            Self::Graph(graph) | Self::Weighted(graph, _) => graph.node_count(),
            Self::Numbers(rows) => rows.len(),
            Self::Words(lexicon, _) => lexicon.words().len(),
            Self::Matrix(matrix) => matrix.col_words().len(),
        }
    }

    pub fn name(&self, item: usize) -> String {
        match self {
            Self::Graph(graph) | Self::Weighted(graph, _) => graph.name(item as Node).into(),
            Self::Words(lexicon, _) => lexicon.words().text(item),
            Self::Matrix(matrix) => matrix.col_words().text(item),
            Self::Numbers(_) => item.to_string(),
        }
    }

    /// Hands each of `items` to `each` with its distances to all items. Unconnected ones are
    /// infinitely far.
    pub(super) fn map_rows<T: Send>(
        &self,
        items: &[usize],
        each: impl Fn(usize, Vec<f64>) -> T + Sync,
        watch: &Watch,
    ) -> Result<Vec<T>> {
        let progress = watch.progress("distances", items.len());
        let parallel = items.len() * self.count() > PARALLEL_DISTANCES;
        let map =
            |items: &[usize], row_of: &(dyn Fn(usize) -> Vec<f64> + Sync)| -> Result<Vec<T>> {
                let visit = |k: usize| {
                    progress.advance(1)?;
                    Ok(each(items[k], row_of(k)))
                };
                let all = 0..items.len();
                if parallel {
                    all.into_par_iter().map(visit).collect()
                } else {
                    all.map(visit).collect()
                }
            };
        match self {
            Self::Graph(graph) => {
                let links = Adjacency::both_ways(graph.node_count(), graph.edges());
                let length = |hops| if hops == UNREACHED { f64::INFINITY } else { f64::from(hops) };
                map(items, &|k| {
                    hops_from(&links, items[k] as Node).into_iter().map(length).collect()
                })
            }
            Self::Weighted(_, lengths) => {
                map(items, &|k| distances_from(lengths, items[k] as Node))
            }
            Self::Numbers(rows) => map(items, &|k| rows[items[k]].clone()),
            Self::Matrix(matrix) => {
                let matrix = &**matrix;
                map(items, &|k| matrix_row(matrix, items[k]))
            }
            Self::Words(lexicon, metric) => {
                let mut results = Vec::with_capacity(items.len());
                for batch in items.chunks(BATCH) {
                    let mut rows = Words::default();
                    for &item in batch {
                        rows.push_letters(lexicon.words().get(item));
                    }
                    let matrix = DistanceMatrix::new(*metric, Some(rows), lexicon.clone(), watch)?;
                    results.extend(map(batch, &|k| matrix_row(&matrix, k))?);
                }
                Ok(results)
            }
        }
    }

    /// From 0 to 1: a score as it is, 1 for an edge, and for a distance what it lacks of the
    /// longest one.
    pub(super) fn similarities(&self, watch: &Watch) -> Result<Vec<Vec<f64>>> {
        let all: Vec<usize> = (0..self.count()).collect();
        let mut rows = self.map_rows(&all, |_, row| row, watch)?;
        let are_scores = self.metric().is_some_and(|metric| !metric.is_whole());
        // The distance at which the similarity reaches 0, and what it would be at no distance.
        let (unrelated, scale) = if matches!(self, Self::Graph(_)) {
            (2.0, 2.0)
        } else if are_scores {
            (1.0, 1.0)
        } else {
            (rows.iter().flatten().copied().fold(f64::MIN_POSITIVE, f64::max), 1.0)
        };
        for cell in rows.iter_mut().flatten() {
            *cell = (scale * (1.0 - *cell / unrelated)).clamp(0.0, 1.0);
        }
        Ok(rows)
    }

    /// A graph's edges, or else a link from each item to its `count` nearest.
    pub fn links(&self, count: usize, watch: &Watch) -> Result<Vec<(Node, Node)>> {
        let nearest: Vec<Vec<usize>> = match self {
            Self::Graph(graph) | Self::Weighted(graph, _) => return Ok(graph.edges().to_vec()),
            Self::Words(lexicon, metric) if *metric != Metric::LcsLength => {
                let search = Search { metric: *metric, count: count + 1, max: f64::INFINITY };
                let found = nearest(lexicon.words(), lexicon, search, watch)?;
                found
                    .iter()
                    .map(|best| best.iter().map(|neighbour| neighbour.index).collect())
                    .collect()
            }
            Self::Words(..) | Self::Matrix(_) | Self::Numbers(_) => {
                let all: Vec<usize> = (0..self.count()).collect();
                self.map_rows(&all, |_, row| lowest(&row, count + 1), watch)?
            }
        };
        let mut links = Vec::new();
        for (item, nearest) in nearest.into_iter().enumerate() {
            let others = nearest.into_iter().filter(|&other| other != item).take(count);
            links.extend(others.map(|other| (item.min(other) as Node, item.max(other) as Node)));
        }
        links.sort_unstable();
        links.dedup();
        Ok(links)
    }
}

fn matrix_row(matrix: &DistanceMatrix, row: usize) -> Vec<f64> {
    let length = matrix.row_words().get(row).len();
    let words = matrix.col_words();
    let distance = |col: usize| match (matrix.metric(), matrix.get(row, col)) {
        // The letters that are not in the common subsequence.
        (Some(Metric::LcsLength), common) => (length + words.get(col).len()) as f64 - 2.0 * common,
        (Some(metric), value) => metric.as_distance(value),
        (None, distance) => distance,
    };
    (0..words.len()).map(distance).collect()
}

/// The indices of the `count` lowest values, lowest first.
fn lowest(values: &[f64], count: usize) -> Vec<usize> {
    let mut best: Vec<usize> = Vec::new();
    for (i, &value) in values.iter().enumerate() {
        if best.get(count - 1).is_none_or(|&last| value < values[last]) {
            best.insert(best.partition_point(|&other| values[other] <= value), i);
            best.truncate(count);
        }
    }
    best
}
