//! How well the distances on the page match those in the data.

use super::Source;
use crate::support::{Point, Result};

/// Beyond this many items, the stress is estimated from the pairs of a sample.
const MOST_EXACT: usize = 10_000;
const SAMPLE: usize = 500;

/// The mean of `(s * x / d - 1)²` at the best scale `s`, over the pairs that are connected and not equal.
pub(super) fn stress(source: &Source, positions: &[Point]) -> Result<f64> {
    let count = positions.len();
    let rows = if count <= MOST_EXACT { count } else { SAMPLE };
    let items: Vec<usize> = (0..rows).map(|row| row * count / rows).collect();
    let sums = source.map_rows(&items, |item, distances| {
        let mut sums = [0.0; 3];
        for (other, distance) in distances.into_iter().enumerate() {
            if other != item && distance > 0.0 && distance.is_finite() {
                let ratio = positions[item].distance(positions[other]) / distance;
                sums = [sums[0] + 1.0, sums[1] + ratio, sums[2] + ratio * ratio];
            }
        }
        sums
    })?;
    let [pairs, ratios, squares] = [0, 1, 2].map(|i| sums.iter().map(|sums| sums[i]).sum::<f64>());
    Ok(if squares > 0.0 {
        (1.0 - ratios * ratios / (pairs * squares)).max(0.0)
    } else {
        pairs.min(1.0)
    })
}
