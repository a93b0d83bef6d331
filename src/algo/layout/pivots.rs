//! The distances that the stress method tries to match: from every item to each pivot, and between
//! close nodes.
//!
//! A pivot stands in for the nodes around it, after Ortmann, Klimenta and Brandes, "A Sparse Stress
//! Model" (2016).

use rand::RngExt;
use rand::seq::{SliceRandom, index::sample};
use rayon::prelude::*;

use super::search::hops_from;
use super::{Random, Source};
use crate::algo::graph::{Adjacency, Lengths, Node};
use crate::algo::reach::shortest::distances_from;
use crate::support::Result;
use crate::support::Watch;

pub(super) const LANES: usize = 8;
/// Up to this many nodes, every node is a pivot.
const ALL_PAIRS_NODES: usize = 300;
const GRAPH_PIVOTS: usize = 200;
const SECOND_NEIGHBOURS: usize = 4;
/// Pivots are chosen this many at a time, and their searches run in parallel.
const ROUND: usize = 8;
/// Fewer nodes than this are not worth waking other threads for.
pub(super) const PARALLEL_NODES: usize = 2000;
/// Distances between words are cheap and say little of one another, so a list gets more pivots than
/// a graph.
const ALL_PAIRS_ITEMS: usize = 1500;
const ITEM_PIVOTS: usize = 400;
/// How far apart equal items are set, in shortest distances: enough to see that there are two.
const EQUAL_GAP: f32 = 0.2;
/// No word is held further off than this many median distances, or one long word would squash the
/// rest.
const FURTHEST_WORD: f64 = 4.0;
/// The same for numbers, in the longest distances of the sample: only to keep them within an `f32`.
const FURTHEST_NUMBER: f64 = 1e6;
/// The unit is at least this share of the longest distance, or the cooling would have too far to
/// go.
const LEAST_UNIT: f64 = 1e-4;
/// The scale of the distances is judged from about this many rows and columns.
const SAMPLE_ROWS: usize = 64;
const SAMPLE_COLUMNS: usize = 1000;
/// 2³² over the golden ratio: multiplying by it scatters consecutive numbers.
const FIBONACCI_HASH: u32 = 0x9e37_79b9;

/// One pivot's terms, eight items at a time. A term is a distance and its weight, as two floats cut
/// to 21 and 11 bits: the sweeps are as fast as memory can feed them.
pub(super) type Row = Vec<[u32; LANES]>;

pub(super) const WEIGHT_BITS: u32 = 11;
/// Moves a term's weight up to where a float has its exponent.
pub(super) const WEIGHT_SHIFT: u32 = 31 - WEIGHT_BITS;

#[inline]
fn term(distance: f32, weight: f32) -> u32 {
    let rounded = |value: f32, dropped: u32| (value.to_bits() + (1 << (dropped - 1))) >> dropped;
    rounded(distance, WEIGHT_BITS) << WEIGHT_BITS | rounded(weight, WEIGHT_SHIFT)
}

fn row_of(terms: impl ExactSizeIterator<Item = u32>) -> Row {
    let mut row = vec![[0; LANES]; terms.len().div_ceil(LANES)];
    for (place, term) in row.as_flattened_mut().iter_mut().zip(terms) {
        *place = term;
    }
    row
}

/// Two nodes that are one or two edges apart.
#[derive(Clone, Copy)]
pub(super) struct Near {
    pub ends: [Node; 2],
    pub distance: f32,
}

pub(super) struct Terms {
    pub count: usize,
    pub pivots: Vec<usize>,
    pub rows: Vec<Row>,
    /// The rows again, for the pivots alone. It is empty if every item is a pivot.
    pub among_pivots: Vec<Row>,
    pub near: Vec<Near>,
    /// The length in the data of a distance of 1 in the terms.
    pub unit: f64,
    pub longest: f64,
}

impl Terms {
    fn new(
        count: usize,
        pivots: Vec<usize>,
        rows: Vec<Row>,
        near: Vec<Near>,
        (unit, longest): (f64, f64),
    ) -> Self {
        let among = |row: &Row| row_of(pivots.iter().map(|&pivot| row.as_flattened()[pivot]));
        let among_pivots =
            if pivots.len() < count { rows.iter().map(among).collect() } else { Vec::new() };
        Self { count, pivots, rows, among_pivots, near, unit, longest }
    }

    /// For anything but a graph.
    pub fn of_items(source: &Source, random: &mut Random, watch: &Watch) -> Result<Self> {
        let count = source.count();
        let pivots = random_pivots(count, random, watch)?;
        let [shortest, median, longest] = sampled_distances(source, &pivots, watch)?;
        let cap = if source.words().is_some() {
            FURTHEST_WORD * median
        } else {
            FURTHEST_NUMBER * longest
        };
        let unit = shortest.max(LEAST_UNIT * longest.min(cap));
        let stands_for = count as f32 / pivots.len() as f32;
        let rows = source.map_rows(
            &pivots,
            |pivot, distances| {
                row_of(distances.iter().enumerate().map(|(item, &distance)| {
                    let distance =
                        if distance > 0.0 { (distance.min(cap) / unit) as f32 } else { EQUAL_GAP };
                    if item == pivot {
                        0
                    } else {
                        term(distance, stands_for / distance.max(1.0).powi(2))
                    }
                }))
            },
            watch,
        )?;
        Ok(Self::new(count, pivots, rows, Vec::new(), (unit, longest.min(cap) / unit)))
    }

    /// For a connected graph whose edges have lengths.
    pub fn of_lengths(lengths: &Lengths, random: &mut Random, watch: &Watch) -> Result<Self> {
        let count = lengths.node_count();
        let pivots = random_pivots(count, random, watch)?;
        let Some(shortest) = lengths.arcs().map(|(_, (_, length))| length).reduce(f64::min) else {
            return Ok(Self::new(count, pivots, vec![vec![[0; LANES]]], Vec::new(), (1.0, 1.0)));
        };
        // Between half of the longest distance and all of it.
        let longest = distances_from(lengths, 0).into_iter().fold(shortest, f64::max);
        let unit = shortest.max(LEAST_UNIT * longest);
        let stands_for = count as f32 / pivots.len() as f32;
        let row = |&pivot: &usize| {
            watch.check()?;
            let distances = distances_from(lengths, pivot as Node).into_iter();
            Ok(row_of(distances.map(|distance| (distance / unit) as f32).map(|distance| {
                if distance > 0.0 {
                    term(distance, stands_for / distance.max(1.0).powi(2))
                } else {
                    0
                }
            })))
        };
        let rows = pivots.par_iter().map(row).collect::<Result<_>>()?;
        Ok(Self::new(count, pivots, rows, Vec::new(), (unit, longest / unit)))
    }

    /// For a connected graph.
    pub fn of_graph(links: &Adjacency, random: &mut Random, watch: &Watch) -> Result<Self> {
        let count = links.node_count();
        if count <= ALL_PAIRS_NODES {
            watch.check()?;
            let hops: Vec<Vec<u32>> =
                (0..count).map(|node| hops_from(links, node as Node)).collect();
            let longest = hops.iter().flatten().copied().fold(1, u32::max);
            let by_hops = terms_by_hops(longest, |hops| if hops == 0 { 0.0 } else { 1.0 });
            let rows = hops
                .iter()
                .map(|hops| row_of(hops.iter().map(|&hops| by_hops[hops as usize])))
                .collect();
            return Ok(Self::new(
                count,
                (0..count).collect(),
                rows,
                Vec::new(),
                (1.0, longest.into()),
            ));
        }
        watch.reserve("the layout", GRAPH_PIVOTS * count, size_of::<u32>())?;
        let Regions { pivots, hops, mut sizes } = Regions::of(links, random, watch)?;
        let longest =
            hops.par_iter().map(|hops| hops.iter().copied().fold(1, u32::max)).max().unwrap_or(1);
        let weigh = |(hops, within): (Vec<u32>, &mut Vec<u32>)| {
            watch.check()?;
            for radius in 1..within.len() {
                within[radius] += within[radius - 1];
            }
            // The pivot speaks for the nodes of its region that are nearer to it than to this node.
            let stands_for = |hops: u32| within[(hops as usize / 2).min(within.len() - 1)] as f32;
            let by_hops =
                terms_by_hops(longest, |hops| if hops <= 1 { 0.0 } else { stands_for(hops) });
            Ok(row_of(hops.into_iter().map(|hops| by_hops[hops as usize])))
        };
        let rows = hops.into_par_iter().zip(&mut sizes).map(weigh).collect::<Result<_>>()?;
        Ok(Self::new(count, pivots, rows, near_pairs(links, random), (1.0, longest.into())))
    }
}

fn random_pivots(count: usize, random: &mut Random, watch: &Watch) -> Result<Vec<usize>> {
    let pivots: Vec<usize> = if count <= ALL_PAIRS_ITEMS {
        (0..count).collect()
    } else {
        sample(random, count, ITEM_PIVOTS).into_vec()
    };
    watch.reserve("the layout", pivots.len() * count, size_of::<u32>())?;
    Ok(pivots)
}

/// The shortest, the median and the longest distance between unequal items, in a sample.
fn sampled_distances(source: &Source, pivots: &[usize], watch: &Watch) -> Result<[f64; 3]> {
    let row_stride = pivots.len().div_ceil(SAMPLE_ROWS).max(1);
    let column_stride = source.count().div_ceil(SAMPLE_COLUMNS);
    let probes: Vec<usize> = pivots.iter().copied().step_by(row_stride).collect();
    let sample_row = |item: usize, row: Vec<f64>| -> Vec<f64> {
        let others = row
            .into_iter()
            .enumerate()
            .filter(|&(other, distance)| other != item && distance > 0.0);
        others.map(|(_, distance)| distance).step_by(column_stride).collect()
    };
    let mut seen = source.map_rows(&probes, sample_row, watch)?.concat();
    seen.sort_unstable_by(f64::total_cmp);
    let last = seen.len().saturating_sub(1);
    Ok([0, last / 2, last].map(|rank| seen.get(rank).copied().unwrap_or(1.0)))
}

fn terms_by_hops(longest: u32, stands_for: impl Fn(u32) -> f32) -> Vec<u32> {
    (0..=longest)
        .map(|hops| term(hops as f32, stands_for(hops) / (hops.max(1) as f32).powi(2)))
        .collect()
}

/// Pivots spread over a graph, each with the nodes that are nearest to it.
struct Regions {
    pivots: Vec<usize>,
    hops: Vec<Vec<u32>>,
    /// For each pivot, the count of its nodes at each distance.
    sizes: Vec<Vec<u32>>,
}

impl Regions {
    fn of(links: &Adjacency, random: &mut Random, watch: &Watch) -> Result<Self> {
        let count = links.node_count();
        let progress = watch.progress("layout pivots", GRAPH_PIVOTS);
        let mut pivots = Vec::new();
        let mut hops: Vec<Vec<u32>> = Vec::new();
        let mut gaps = vec![count as u32; count];
        while pivots.len() < GRAPH_PIVOTS {
            // A node's chance grows with its distance from the pivots so far.
            let widest = gaps.iter().copied().fold(1, u32::max);
            let first = pivots.len();
            while pivots.len() < first + ROUND {
                let node = random.random_range(0..count);
                if random.random_range(0..widest) < gaps[node] {
                    gaps[node] = 0;
                    pivots.push(node);
                }
            }
            let searches_per_thread = if count < PARALLEL_NODES { ROUND } else { 1 };
            let round = pivots[first..].par_iter().with_min_len(searches_per_thread);
            let searches = round.map(|&pivot| {
                progress.advance(1)?;
                Ok(hops_from(links, pivot as Node))
            });
            for found in searches.collect::<Result<Vec<_>>>()? {
                for (gap, &hops) in gaps.iter_mut().zip(&found) {
                    *gap = hops.min(*gap);
                }
                hops.push(found);
            }
        }
        // Small worlds are full of ties, so a tied node goes to any of its pivots and not always
        // the first.
        let mut owners = vec![(u32::MAX, 0_u32); count];
        for (hops, pivot) in hops.iter().zip(0..) {
            let salt: u32 = random.random();
            for ((owner, (&hops, &gap)), node) in
                owners.iter_mut().zip(hops.iter().zip(&gaps)).zip(0_u32..)
            {
                if hops == gap {
                    let lot = (node ^ salt).wrapping_mul(FIBONACCI_HASH);
                    *owner = (*owner).min((lot, pivot));
                }
            }
        }
        let mut sizes = vec![Vec::new(); pivots.len()];
        for (&(_, pivot), &gap) in owners.iter().zip(&gaps) {
            let sizes = &mut sizes[pivot as usize];
            sizes.resize(sizes.len().max(gap as usize + 1), 0);
            sizes[gap as usize] += 1;
        }
        Ok(Self { pivots, hops, sizes })
    }
}

/// Every edge, and for each node a few others two edges away. Pivots alone cannot tell a node's
/// leaves apart.
fn near_pairs(links: &Adjacency, random: &mut Random) -> Vec<Near> {
    let mut near = Vec::new();
    let mut met_by = vec![Node::MAX; links.node_count()];
    for node in 0..links.node_count() as Node {
        let mut meet = |other: Node| {
            std::mem::replace(&mut met_by[other as usize], node) != node && other != node
        };
        let neighbours = links.of(node);
        for &next in neighbours {
            if meet(next) && next > node {
                near.push(Near { ends: [node, next], distance: 1.0 });
            }
        }
        for _ in 0..SECOND_NEIGHBOURS {
            let beyond = links.of(neighbours[random.random_range(0..neighbours.len())]);
            let other = beyond[random.random_range(0..beyond.len())];
            if meet(other) {
                near.push(Near { ends: [node, other], distance: 2.0 });
            }
        }
    }
    near.shuffle(random);
    near
}
