//! Every word of one list against every word of another.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::{Lexicon, Metric, Words};
use crate::support::Result;
use crate::support::Watch;

/// Less work than this, in table cells, is not worth waking other threads for.
pub(super) const PARALLEL_WORK: usize = 4_000_000;
/// These share their working space.
const ROWS_PER_TASK: usize = 16;

#[derive(Debug)]
pub struct DistanceMatrix {
    /// `None` when the columns are the rows too.
    rows: Option<Words>,
    cols: Arc<Lexicon>,
    cells: Cells,
}

#[derive(Debug)]
enum Cells {
    /// Rows are in the lexicon's slot order, as the kernels write them.
    Counted(Metric, Tallies),
    /// By a metric of the user's own.
    Given { distances: Vec<f64>, is_whole: bool },
}

/// In the narrowest type that holds the highest.
#[derive(Debug)]
enum Tallies {
    Narrow(Vec<u8>),
    Medium(Vec<u16>),
    Wide(Vec<u32>),
}

macro_rules! with_cells {
    ($tallies:expr, $cells:ident => $body:expr) => {
        match $tallies {
            Tallies::Narrow($cells) => $body,
            Tallies::Medium($cells) => $body,
            Tallies::Wide($cells) => $body,
        }
    };
}

impl DistanceMatrix {
    pub fn new(
        metric: Metric,
        rows: Option<Words>,
        cols: Arc<Lexicon>,
        watch: &Watch,
    ) -> Result<Self> {
        let words = rows.as_ref().unwrap_or(cols.words());
        cols.check_lengths(metric, words)?;
        let highest = cols.highest_tally(metric, words.longest());
        let cells = if u8::try_from(highest).is_ok() {
            Tallies::Narrow(fill(metric, words, &cols, |tally| tally as u8, watch)?)
        } else if u16::try_from(highest).is_ok() {
            Tallies::Medium(fill(metric, words, &cols, |tally| tally as u16, watch)?)
        } else {
            Tallies::Wide(fill(metric, words, &cols, |tally| tally, watch)?)
        };
        Ok(Self { rows, cols, cells: Cells::Counted(metric, cells) })
    }

    /// The distances go row by row.
    pub fn given(rows: Words, cols: Words, distances: Vec<f64>, is_whole: bool) -> Self {
        let cells = Cells::Given { distances, is_whole };
        Self { rows: Some(rows), cols: Arc::new(Lexicon::new(cols)), cells }
    }

    /// `None` if the distances were given.
    pub fn metric(&self) -> Option<Metric> {
        match self.cells {
            Cells::Counted(metric, _) => Some(metric),
            Cells::Given { .. } => None,
        }
    }

    pub fn is_whole(&self) -> bool {
        match self.cells {
            Cells::Counted(metric, _) => metric.is_whole(),
            Cells::Given { is_whole, .. } => is_whole,
        }
    }

    pub fn row_words(&self) -> &Words {
        self.rows.as_ref().unwrap_or(self.cols.words())
    }

    pub fn col_words(&self) -> &Words {
        self.cols.words()
    }

    pub fn get(&self, row: usize, col: usize) -> f64 {
        let start = row * self.col_words().len();
        match &self.cells {
            Cells::Given { distances, .. } => distances[start + col],
            Cells::Counted(metric, tallies) => {
                let slot = self.cols.slot(col);
                let tally = with_cells!(tallies, cells => widened(cells[start + slot]));
                let length = self.row_words().get(row).len();
                self.cols.value(*metric, tally, length as f64, self.cols.lengths()[slot])
            }
        }
    }

    pub fn sum(&self, watch: &Watch) -> Result<f64> {
        let (metric, tallies) = match &self.cells {
            Cells::Given { distances, .. } => return Ok(sum_in_lanes(distances)),
            Cells::Counted(metric, tallies) => (*metric, tallies),
        };
        let width = self.col_words().len();
        let row_sum = |values: &mut Vec<f64>, row: usize| {
            watch.check()?;
            Ok(with_cells!(tallies, cells => {
                let tallies = &cells[row * width..][..width];
                if metric.higher_is_better() {
                    let length = self.row_words().get(row).len();
                    self.cols.values(metric, length, 0, tallies, values);
                    sum_in_lanes(values)
                } else {
                    let edits = dispatch!(Level::new(), _simd => {
                        tallies.iter().map(|&tally| u64::from(tally)).sum::<u64>()
                    });
                    edits as f64
                }
            }))
        };
        let rows = 0..self.row_words().len();
        if rows.len() * width < PARALLEL_WORK {
            let mut values = Vec::new();
            return rows.map(|row| row_sum(&mut values, row)).sum();
        }
        // Rows are added in order, so the threads leave no trace in the rounding.
        let sums: Vec<f64> =
            rows.into_par_iter().map_init(Vec::new, row_sum).collect::<Result<_>>()?;
        Ok(sums.iter().sum())
    }
}

fn widened(cell: impl Into<u32>) -> u32 {
    cell.into()
}

fn sum_in_lanes(values: &[f64]) -> f64 {
    const LANES: usize = 8;
    let (chunks, rest) = values.as_chunks::<LANES>();
    let lanes =
        chunks.iter().fold([0.0; LANES], |sums, chunk| std::array::from_fn(|i| sums[i] + chunk[i]));
    lanes.iter().chain(rest).sum()
}

fn fill<T: Copy + Default + Send>(
    metric: Metric,
    rows: &Words,
    cols: &Lexicon,
    narrow: impl Fn(u32) -> T + Sync,
    watch: &Watch,
) -> Result<Vec<T>> {
    let width = cols.words().len();
    let count = rows.len().saturating_mul(width);
    watch.reserve(&format!("a matrix of {} by {width}", rows.len()), count, size_of::<T>())?;
    let mut cells = vec![T::default(); count];
    let progress = watch.progress("distance matrix", rows.len());
    let fill_rows = |(task, cells): (usize, &mut [T])| {
        let mut query = cols.query(&[], width);
        for (row, cells) in (task * ROWS_PER_TASK..).zip(cells.chunks_mut(width)) {
            cols.ask_next(&mut query, rows.get(row));
            let tallies = cols.sweep(metric, &mut query, 0..width, watch)?;
            dispatch!(Level::new(), _simd => for (cell, &tally) in cells.iter_mut().zip(tallies) {
                *cell = narrow(tally);
            });
        }
        progress.advance(cells.len() / width)
    };
    let task_cells = ROWS_PER_TASK * width.max(1);
    if rows.total_letters().saturating_mul(cols.words().total_letters()) < PARALLEL_WORK {
        for task in cells.chunks_mut(task_cells).enumerate() {
            fill_rows(task)?;
        }
    } else {
        cells.par_chunks_mut(task_cells).enumerate().try_for_each(fill_rows)?;
    }
    Ok(cells)
}
