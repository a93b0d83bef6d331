//! The two force steps of the Guesser: all points repel, and similar ones attract.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};
use rayon::prelude::*;

use crate::support::Watch;
use crate::support::{Point, Result};

pub(super) const LANES: usize = 8;
/// Fewer points than this are not worth waking other threads for.
const PARALLEL_POINTS: usize = 400;

/// A square table, stored so that eight points' weights towards one other point lie together.
pub struct Weights {
    count: usize,
    lanes: Vec<[f64; LANES]>,
}

impl Weights {
    pub fn zeros(count: usize, watch: &Watch) -> Result<Self> {
        let lanes = count.div_ceil(LANES).saturating_mul(count);
        watch.reserve(
            &format!("a table of {count} by {count} weights"),
            lanes,
            size_of::<[f64; LANES]>(),
        )?;
        Ok(Self { count, lanes: vec![[0.0; LANES]; lanes] })
    }

    pub fn set_row(&mut self, row: usize, weights: impl Iterator<Item = f64>) {
        let lanes = &mut self.lanes[row / LANES * self.count..][..self.count];
        for (lanes, weight) in lanes.iter_mut().zip(weights) {
            lanes[row % LANES] = weight;
        }
    }

    fn of_block(&self, block: usize) -> &[[f64; LANES]] {
        &self.lanes[block * self.count..][..self.count]
    }
}

/// `p += strength * d / (|d|² + 1)`. With `in_turn`, p moves after each other point; without, once
/// by the sum.
pub fn repulse(
    points: &[Point],
    strength: f64,
    in_turn: bool,
    watch: &Watch,
) -> Result<Vec<Point>> {
    by_blocks(
        points,
        |_, block| {
            dispatch!(Level::new(), simd => {
                let strength = f64x8::splat(simd, strength);
                let sources = points.iter().map(|&q| (q, strength));
                push(simd, block, sources, in_turn, #[inline(always)] |square| square + 1.0)
            })
        },
        watch,
    )
}

/// `p -= scale * weight * d / (|d| + 1)`.
pub fn attract(
    points: &[Point],
    weights: &Weights,
    scale: f64,
    in_turn: bool,
    watch: &Watch,
) -> Result<Vec<Point>> {
    by_blocks(
        points,
        |index, block| {
            dispatch!(Level::new(), simd => {
                let pulls = weights.of_block(index).iter().map(
                    #[inline(always)] |lanes| f64x8::load_array_ref(simd, lanes) * -scale,
                );
                let sources = points.iter().copied().zip(pulls);
                push(simd, block, sources, in_turn, #[inline(always)] |square| square.sqrt() + 1.0)
            })
        },
        watch,
    )
}

fn by_blocks(
    points: &[Point],
    shift: impl Fn(usize, &mut [Point]) + Sync,
    watch: &Watch,
) -> Result<Vec<Point>> {
    let mut moved = points.to_vec();
    let shift_block = |(index, block)| -> Result<()> {
        watch.check()?;
        shift(index, block);
        Ok(())
    };
    if points.len() < PARALLEL_POINTS {
        for block in moved.chunks_mut(LANES).enumerate() {
            shift_block(block)?;
        }
    } else {
        moved.par_chunks_mut(LANES).enumerate().try_for_each(shift_block)?;
    }
    Ok(moved)
}

/// Moves each of up to eight points by `d * factor / divisor(|d|²)` for every source and its
/// factors.
#[inline(always)]
pub(super) fn push<S: Simd>(
    simd: S,
    block: &mut [Point],
    sources: impl Iterator<Item = (Point, f64x8<S>)>,
    in_turn: bool,
    divisor: impl Fn(f64x8<S>) -> f64x8<S>,
) {
    let lane = |i: usize| block[i.min(block.len() - 1)];
    let start = (f64x8::from_fn(simd, |i| lane(i).x), f64x8::from_fn(simd, |i| lane(i).y));
    let (mut x, mut y) = start;
    for (source, factor) in sources {
        let from = if in_turn { (x, y) } else { start };
        let (dx, dy) = (from.0 - source.x, from.1 - source.y);
        let share = factor / divisor(dx * dx + dy * dy);
        x += dx * share;
        y += dy * share;
    }
    let (x, y) = (x.to_array(), y.to_array());
    for (i, point) in block.iter_mut().enumerate() {
        *point = Point::new(x[i], y[i]);
    }
}
