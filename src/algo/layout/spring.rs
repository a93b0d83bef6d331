//! Fruchterman and Reingold's forces: all nodes repel by 1/d, edges attract by d², and moves shrink
//! as it cools.

use super::pivots::Terms;
use super::search::{components, weighted_components};
use super::stress::Stress;
use super::tree::repulsion;
use super::{Layout, Parts, Random, Relax, Source, cooling, in_disc};
use crate::algo::graph::{Adjacency, Lengths};
use crate::support::Watch;
use crate::support::{Point, Result};

const STEPS: usize = 150;
/// A larger part would stay tangled from a random start, so it starts from its stress layout.
const MOST_SCATTERED: usize = 100;
/// From a scatter there is far to go, so a step makes several moves, and the first are long: this
/// share of the part's width.
const SCATTERED_MOVES: usize = 4;
const SCATTERED_FIRST_MOVE: f64 = 0.05;
/// The longest move of the last step, in edges: too short to see.
const LAST_MOVE: f64 = 0.01;
/// Keeps the move of a node finite when its edges have no length.
const LEAST_STIFFNESS: f64 = 0.1;

pub(super) struct Spring {
    links: Adjacency,
    /// For each of the links' arcs, how hard it pulls beside a usual one. Empty if all are alike.
    pulls: Vec<f64>,
    /// Scales the push so that edges come to rest about 1 long, in parts of any size.
    push: f64,
}

impl Spring {
    pub fn of(source: &Source, watch: &Watch) -> Result<Parts<Self>> {
        if let Source::Weighted(_, lengths) = source {
            return Ok(Self::of_lengths(lengths));
        }
        let links = Adjacency::both_ways(source.count(), &source.links(Layout::SPRINGS, watch)?);
        let parts = components(&links).into_iter();
        Ok(Parts(parts.map(|(members, links)| (members, Self::new(links, Vec::new()))).collect()))
    }

    fn of_lengths(lengths: &Lengths) -> Parts<Self> {
        let logs: f64 = lengths.arcs().map(|(_, (_, length))| length.ln()).sum();
        let usual = (logs / lengths.arc_count().max(1) as f64).exp();
        let prepare = |(members, inside): (Vec<_>, Lengths)| {
            let links = Adjacency::new(members.len(), inside.arcs().map(|(a, (b, _))| (a, b)));
            // The pull grows as d² and the push falls as 1/d, so they balance at a cube root.
            let pulls = inside.arcs().map(|(_, (_, length))| (usual / length).powi(3));
            (members, Self::new(links, pulls.collect()))
        };
        Parts(weighted_components(lengths).into_iter().map(prepare).collect())
    }

    fn new(links: Adjacency, pulls: Vec<f64>) -> Self {
        // At rest, the cubes of the edges' lengths add up to the push times the number of pairs.
        let pairs = links.node_count() * (links.node_count() - 1);
        let push = links.arc_count() as f64 / pairs.max(1) as f64;
        Self { links, pulls, push }
    }

    fn width(&self) -> f64 {
        (self.links.node_count() as f64).sqrt()
    }
}

impl Relax for Spring {
    fn schedule() -> usize {
        STEPS
    }

    fn unit(&self) -> f64 {
        1.0
    }

    fn scatter(&self, random: &mut Random, watch: &Watch) -> Result<Vec<Point>> {
        if self.links.node_count() <= MOST_SCATTERED {
            return Ok((0..self.links.node_count())
                .map(|_| in_disc(self.width() / 2.0, random))
                .collect());
        }
        let stress = Stress(Terms::of_graph(&self.links, random, watch)?);
        let mut points = stress.scatter(random, watch)?;
        for step in 0..Stress::schedule() {
            stress.relax(&mut points, step, random, watch)?;
        }
        Ok(points)
    }

    fn relax(
        &self,
        points: &mut [Point],
        cooled: usize,
        _: &mut Random,
        watch: &Watch,
    ) -> Result<()> {
        let (first_move, moves) = if points.len() <= MOST_SCATTERED {
            (SCATTERED_FIRST_MOVE * self.width(), SCATTERED_MOVES)
        } else {
            (1.0, 1)
        };
        let furthest = cooling(first_move, LAST_MOVE, cooled, STEPS);
        for _ in 0..moves {
            let mut shifts = repulsion(points, watch)?;
            let mut pulls = self.pulls.iter().copied();
            for ((shift, &point), node) in shifts.iter_mut().zip(&*points).zip(0..) {
                let mut force = *shift * self.push;
                let mut stiffness = LEAST_STIFFNESS;
                for edge in self.links.of(node).iter().map(|&next| points[next as usize] - point) {
                    let tension = edge.length() * pulls.next().unwrap_or(1.0);
                    force += edge * tension;
                    stiffness += 2.0 * tension;
                }
                // Moving by the whole force, as in the paper, overshoots and makes every node
                // shake.
                *shift = force * (1.0 / stiffness).min(furthest / force.length());
            }
            for (point, shift) in points.iter_mut().zip(shifts) {
                *point += shift;
            }
        }
        Ok(())
    }
}
