//! Stress by stochastic gradient descent, after Zheng, Pawar and Goodman (2018).
//!
//! They correct one pair at a time. Here every item corrects its distance to one pivot at a time,
//! which fills vectors; and since only pivots move pivots, their path can be found first and the
//! rest follow on any thread.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, u32x8};
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::pivots::{LANES, Near, PARALLEL_NODES, Terms, WEIGHT_BITS, WEIGHT_SHIFT};
use super::search::{components, weighted_components};
use super::{Parts, Random, Relax, Source, cooling, in_disc};
use crate::algo::graph::{Adjacency, Node};
use crate::support::Watch;
use crate::support::{Point, Result};

const STEPS: usize = 40;
/// Vectors of items that follow the pivots together. Their coordinates stay in the first cache.
const BLOCK: usize = 64;
/// Keeps the length between two points that coincide above zero.
const TINY: f32 = 1e-12;
/// Gives two such points a direction to part in. Hot steps fold nodes with the same neighbours
/// exactly together.
const ASKEW: f32 = 1e-5;
/// The last step corrects at most this share of an error, so that the layout ends at rest.
const LAST_RATE: f64 = 0.02;
/// The same share of all an item's errors together. In a small world its terms add up to a large
/// weight, and the last steps must be that much smaller.
const LAST_TOTAL_RATE: f64 = 0.05;
/// Close pairs that are corrected between two looks at the stop flag.
const PAIRS_PER_CHECK: usize = 1 << 16;

/// The x and the y of eight items.
type Lanes = [[f32; LANES]; 2];

pub(super) struct Stress(pub Terms);

impl Stress {
    pub fn of(source: &Source, random: &mut Random, watch: &Watch) -> Result<Parts<Self>> {
        if let Source::Weighted(_, lengths) = source {
            let mut parts = Vec::new();
            for (members, lengths) in weighted_components(lengths) {
                parts.push((members, Self(Terms::of_lengths(&lengths, random, watch)?)));
            }
            return Ok(Parts(parts));
        }
        let Source::Graph(graph) = source else {
            let members = (0..source.count() as Node).collect();
            let terms = Terms::of_items(source, random, watch)?;
            return Ok(Parts(vec![(members, Self(terms))]));
        };
        let links = Adjacency::both_ways(graph.node_count(), graph.edges());
        let mut parts = Vec::new();
        for (members, links) in components(&links) {
            parts.push((members, Self(Terms::of_graph(&links, random, watch)?)));
        }
        Ok(Parts(parts))
    }

    fn sweep(&self, items: &mut [Lanes], order: &[usize], rate: f32, watch: &Watch) -> Result<()> {
        let Terms { pivots, rows, among_pivots, .. } = &self.0;
        // With all pairs, each is met from both ends, and half a correction from each is enough.
        let cap = if among_pivots.is_empty() { 0.5 } else { 1.0 };
        let lead = |leaders: &mut [Lanes], rows: &[Vec<_>]| -> Vec<[f32; 2]> {
            let mut path = Vec::with_capacity(order.len());
            dispatch!(Level::new(), simd => for &pivot in order {
                let anchor = get(leaders, pivot);
                correct(simd, leaders, &rows[pivot], anchor, rate, cap);
                path.push(anchor);
            });
            path
        };
        if among_pivots.is_empty() {
            lead(items, rows);
            return Ok(());
        }
        let mut leaders = in_lanes(pivots.iter().map(|&pivot| get(items, pivot)));
        let path = lead(&mut leaders, among_pivots);
        let follow = |(index, block): (usize, &mut [Lanes])| {
            dispatch!(Level::new(), simd => for (&pivot, &anchor) in order.iter().zip(&path) {
                correct(simd, block, &rows[pivot][index * BLOCK..], anchor, rate, cap);
            });
            watch.check()
        };
        if self.0.count < PARALLEL_NODES {
            return follow((0, items));
        }
        items.par_chunks_mut(BLOCK).enumerate().try_for_each(follow)
    }
}

impl Relax for Stress {
    fn schedule() -> usize {
        STEPS
    }

    fn unit(&self) -> f64 {
        self.0.unit
    }

    fn scatter(&self, random: &mut Random, _watch: &Watch) -> Result<Vec<Point>> {
        Ok((0..self.0.count).map(|_| in_disc(self.0.unit * self.0.longest / 2.0, random)).collect())
    }

    fn relax(
        &self,
        points: &mut [Point],
        cooled: usize,
        random: &mut Random,
        watch: &Watch,
    ) -> Result<()> {
        let Terms { unit, longest, count, ref pivots, ref near, .. } = self.0;
        let stands_for = count as f64 / pivots.len() as f64;
        let first = (0.5 * longest * longest / stands_for).max(1.0);
        let last = (LAST_TOTAL_RATE * longest * longest / count as f64).min(LAST_RATE);
        let rate = cooling(first, last, cooled, STEPS) as f32;
        let origin = Point::mean(points);
        let mut items =
            in_lanes(points.iter().map(|&p| (p - origin) / unit).map(|p| [p.x as f32, p.y as f32]));
        let mut order: Vec<usize> = (0..pivots.len()).collect();
        order.shuffle(random);
        self.sweep(&mut items, &order, rate, watch)?;
        for pairs in near.chunks(PAIRS_PER_CHECK) {
            watch.check()?;
            correct_near(&mut items, pairs, rate);
        }
        for (i, point) in points.iter_mut().enumerate() {
            let [x, y] = get(&items, i);
            *point = origin + Point::new(x.into(), y.into()) * unit;
        }
        Ok(())
    }
}

fn in_lanes(points: impl ExactSizeIterator<Item = [f32; 2]>) -> Vec<Lanes> {
    let mut items = vec![Lanes::default(); points.len().div_ceil(LANES)];
    for (i, point) in points.enumerate() {
        set(&mut items, i, point);
    }
    items
}

#[inline(always)]
fn get(items: &[Lanes], i: usize) -> [f32; 2] {
    let [xs, ys] = &items[i / LANES];
    [xs[i % LANES], ys[i % LANES]]
}

#[inline(always)]
fn set(items: &mut [Lanes], i: usize, [x, y]: [f32; 2]) {
    let [xs, ys] = &mut items[i / LANES];
    xs[i % LANES] = x;
    ys[i % LANES] = y;
}

/// Moves each item along its line to `anchor`, towards the distance in its term.
#[inline(always)]
fn correct<S: Simd>(
    simd: S,
    items: &mut [Lanes],
    terms: &[[u32; LANES]],
    anchor: [f32; 2],
    rate: f32,
    cap: f32,
) {
    const WEIGHT: u32 = (1 << WEIGHT_BITS) - 1;
    for ([xs, ys], terms) in items.iter_mut().zip(terms) {
        let terms = u32x8::load_array_ref(simd, terms);
        let distance: f32x8<S> = (terms & !WEIGHT).bitcast();
        let weight: f32x8<S> = ((terms & WEIGHT) << WEIGHT_SHIFT).bitcast();
        let (x, y) = (f32x8::load_array_ref(simd, xs), f32x8::load_array_ref(simd, ys));
        let (dx, dy) = (x - anchor[0] + ASKEW, y - anchor[1]);
        let length = (dx * dx + dy * dy + TINY).sqrt();
        let share = (weight * rate).min(f32x8::splat(simd, cap)) * (distance / length - 1.0);
        *xs = (x + dx * share).to_array();
        *ys = (y + dy * share).to_array();
    }
}

/// Moves both ends of each pair towards their distance.
fn correct_near(items: &mut [Lanes], near: &[Near], rate: f32) {
    // A weight is 1 / distance², and each end makes at most half of the correction.
    let shares = [1.0, 0.25].map(|weight: f32| (weight * rate).min(0.5));
    for &Near { ends: [a, b], distance } in near {
        let (p, q) = (get(items, a as usize), get(items, b as usize));
        let (dx, dy) = (p[0] - q[0] + ASKEW, p[1] - q[1]);
        let length = (dx * dx + dy * dy + TINY).sqrt();
        let share = shares[usize::from(distance > 1.0)] * (distance / length - 1.0);
        set(items, a as usize, [p[0] + dx * share, p[1] + dy * share]);
        set(items, b as usize, [q[0] - dx * share, q[1] - dy * share]);
    }
}
