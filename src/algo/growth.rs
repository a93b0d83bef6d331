//! Naming the growth of a cost, from its measurements at several sizes.

crate::choice! {
    pub enum Class as "class of growth" {
        Constant = "constant",
        Logarithmic = "logarithmic",
        SquareRoot = "square root",
        Linear = "linear",
        Linearithmic = "n log n",
        Quadratic = "quadratic",
        Cubic = "cubic",
        Quartic = "quartic",
        Exponential = "exponential",
    }
}

/// A size, and what it cost. Both are above zero.
pub type Measurement = (f64, f64);

pub const FEWEST_MEASUREMENTS: usize = 3;
/// Below this size, the fixed costs hide a factor of log n.
const LEAST_TELLING_SIZE: f64 = 16.0;
/// A factor of log n adds up to about this much to a slope, at the sizes that people try.
const LOG_ALLOWANCE: f64 = 0.1;
/// A cost has a factor of log n if it grows by more than this power of log n. It need not reach the
/// first power, since other terms dilute it.
const LEAST_POWER_OF_LOG: f64 = 0.3;
const SLOPES_OF_A_ROOT: std::ops::Range<f64> = 0.42..0.68;
/// Past this slope, it is worth asking whether the cost is exponential.
const STEEP: f64 = 2.5;

struct Line {
    intercept: f64,
    slope: f64,
    /// The sum of the squares of the residuals.
    misfit: f64,
}

/// By least squares.
fn fit(points: impl Iterator<Item = (f64, f64)> + Clone) -> Line {
    let count = points.clone().count() as f64;
    let mean_x = points.clone().map(|(x, _)| x).sum::<f64>() / count;
    let mean_y = points.clone().map(|(_, y)| y).sum::<f64>() / count;
    let spread: f64 = points.clone().map(|(x, _)| (x - mean_x).powi(2)).sum();
    let slope = points.clone().map(|(x, y)| (x - mean_x) * (y - mean_y)).sum::<f64>() / spread;
    let intercept = mean_y - slope * mean_x;
    let misfit = points.map(|(x, y)| (y - intercept - slope * x).powi(2)).sum();
    Line { intercept, slope, misfit }
}

/// The sizes where the leading term rules.
fn larger_half(measurements: &[Measurement]) -> &[Measurement] {
    let count = measurements.len();
    &measurements[(count / 2).min(count.saturating_sub(FEWEST_MEASUREMENTS))..]
}

fn on_log_axes(measurements: &[Measurement]) -> Line {
    fit(measurements.iter().map(|&(size, cost)| (size.ln(), cost.ln())))
}

/// The slope on log-log axes. The measurements are in rising order of size.
pub fn slope(measurements: &[Measurement]) -> f64 {
    on_log_axes(larger_half(measurements)).slope
}

pub fn class(measurements: &[Measurement]) -> Class {
    let larger = larger_half(measurements);
    let Line { slope, misfit, .. } = on_log_axes(larger);
    if slope > STEEP && fit(larger.iter().map(|&(size, cost)| (size, cost.ln()))).misfit < misfit {
        return Class::Exponential;
    }
    if SLOPES_OF_A_ROOT.contains(&slope) {
        return Class::SquareRoot;
    }
    match (slope - LOG_ALLOWANCE).round() {
        ..=0.0 if has_log_factor(measurements, 0) => Class::Logarithmic,
        ..=0.0 => Class::Constant,
        1.0 if has_log_factor(measurements, 1) => Class::Linearithmic,
        1.0 => Class::Linear,
        2.0 => Class::Quadratic,
        3.0 => Class::Cubic,
        4.0 => Class::Quartic,
        _ => Class::Exponential,
    }
}

/// Whether the cost, over this power of the size, still climbs with the logarithm of the size.
fn has_log_factor(measurements: &[Measurement], power: i32) -> bool {
    let small = measurements.partition_point(|&(size, _)| size < LEAST_TELLING_SIZE);
    let telling =
        &measurements[small.min(measurements.len().saturating_sub(FEWEST_MEASUREMENTS))..];
    let line = fit(telling.iter().map(|&(size, cost)| (size.ln(), cost / size.powi(power))));
    let [first, last] =
        [telling[0], telling[telling.len() - 1]].map(|(size, _)| size.max(2.0).ln());
    let fitted = |log: f64| line.intercept + line.slope * log;
    fitted(last) > fitted(first) * (last / first).powf(LEAST_POWER_OF_LOG)
}
