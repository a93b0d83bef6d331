//! How well the distances on the page match those in the data.

use super::Source;
use crate::support::Watch;
use crate::support::{Point, Result};

/// Beyond this many items, the stress is estimated from the pairs of a sample.
const MOST_EXACT: usize = 10_000;
const SAMPLE: usize = 500;

/// Of the ratios between a distance on the page and in the data.
#[derive(Default)]
struct Sums {
    pairs: f64,
    ratios: f64,
    squares: f64,
}

/// The mean of `(s * x / d - 1)²` at the best scale `s`, over the pairs that are connected and not
/// equal.
pub(super) fn stress(source: &Source, positions: &[Point], watch: &Watch) -> Result<f64> {
    let count = positions.len();
    let rows = if count <= MOST_EXACT { count } else { SAMPLE };
    let items: Vec<usize> = (0..rows).map(|row| row * count / rows).collect();
    let by_row = source.map_rows(
        &items,
        |item, distances| {
            let mut sums = Sums::default();
            for (other, distance) in distances.into_iter().enumerate() {
                if other != item && distance > 0.0 && distance.is_finite() {
                    let ratio = positions[item].distance(positions[other]) / distance;
                    sums.pairs += 1.0;
                    sums.ratios += ratio;
                    sums.squares += ratio * ratio;
                }
            }
            sums
        },
        watch,
    )?;
    let pairs: f64 = by_row.iter().map(|sums| sums.pairs).sum();
    let ratios: f64 = by_row.iter().map(|sums| sums.ratios).sum();
    let squares: f64 = by_row.iter().map(|sums| sums.squares).sum();
    Ok(if squares > 0.0 {
        (1.0 - ratios * ratios / (pairs * squares)).max(0.0)
    } else {
        pairs.min(1.0)
    })
}
