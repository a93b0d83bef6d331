//! What the layered and the tree layout share: nodes on levels, with room for their widths.

use super::{Model, Pins, Random};
use crate::support::{Point, Result, Watch};

/// A graph on levels, which are numbered from the top.
pub struct Tiered {
    pub levels: Vec<u32>,
    /// Each node's place along its level.
    pub across: Vec<f64>,
    /// For each edge, its place along each level that it passes, in the direction of the edge.
    pub bends: Vec<Vec<f64>>,
}

/// The levels and their order are settled once. A picture then asks for places that suit the sizes
/// of its own nodes.
pub trait Tiers {
    fn node_count(&self) -> usize;

    /// The stages run from 0 up to this one, which is the finished layout.
    fn last_stage(&self) -> usize;

    /// How many times two edges cross at a stage.
    fn crossings(&self, stage: usize) -> usize;

    /// Keeps at least `gap` between two nodes of a level.
    fn place(&self, stage: usize, widths: &[f64], gap: f64, watch: &Watch) -> Result<Tiered>;

    /// The places of nodes that are mere points, at least 1 apart.
    fn place_points(&self, stage: usize, watch: &Watch) -> Result<Tiered> {
        self.place(stage, &vec![0.0; self.node_count()], 1.0, watch)
    }
}

impl Tiered {
    /// With the top level at y = 0, and each other 1 lower.
    pub fn point(across: f64, level: u32) -> Point {
        Point::new(across, 0.0 - f64::from(level))
    }

    /// The places along an edge and their levels, with both its ends.
    pub fn course(&self, edge: usize, from: usize, to: usize) -> Vec<(f64, u32)> {
        let (first, last) = (self.levels[from], self.levels[to]);
        let level = |passed: u32| if first < last { first + passed } else { first - passed };
        let bends = self.bends[edge].iter().zip(1..).map(|(&x, passed)| (x, level(passed)));
        let start = (self.across[from], first);
        [start].into_iter().chain(bends).chain([(self.across[to], last)]).collect()
    }
}

pub(super) struct Staged<T>(pub T);

impl<T: Tiers> Staged<T> {
    fn positions(&self, stage: usize, watch: &Watch) -> Result<Vec<Point>> {
        let Tiered { levels, across, .. } = self.0.place_points(stage, watch)?;
        Ok(across.into_iter().zip(levels).map(|(x, level)| Tiered::point(x, level)).collect())
    }
}

impl<T: Tiers> Model for Staged<T> {
    fn schedule(&self) -> usize {
        self.0.last_stage()
    }

    fn scatter(&self, _: &mut Random, watch: &Watch) -> Result<Vec<Point>> {
        self.positions(0, watch)
    }

    fn step(
        &self,
        positions: &mut [Point],
        _: &Pins,
        cooled: usize,
        _: &mut Random,
        watch: &Watch,
    ) -> Result<()> {
        positions.copy_from_slice(&self.positions(cooled + 1, watch)?);
        Ok(())
    }

    fn nudge(&self) -> f64 {
        0.0
    }

    fn tiers(&self) -> Option<&dyn Tiers> {
        Some(&self.0)
    }
}

/// Sets some things in a row that is centred on 0, with `spacing` between two middles.
pub(super) fn pack_row(row: &[u32], spacing: impl Fn(usize, usize) -> f64, across: &mut [f64]) {
    let steps = row.array_windows().map(|&[a, b]| spacing(a as usize, b as usize));
    let mut x = -steps.clone().sum::<f64>() / 2.0;
    for (&item, step) in row.iter().zip(steps.chain([0.0])) {
        across[item as usize] = x;
        x += step;
    }
}
