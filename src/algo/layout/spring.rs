//! Fruchterman and Reingold's forces: all nodes repel by 1/d, edges attract by d², and moves shrink as it cools.

use super::pivots::Terms;
use super::search::components;
use super::stress::Stress;
use super::tree::repulsion;
use super::{Layout, Parts, Random, Relax, Source, cooling, in_disc};
use crate::algo::graph::Adjacency;
use crate::support::{Point, Result};

const STEPS: usize = 150;
/// A larger part would stay tangled from a random start, so it starts from its stress layout.
const MOST_SCATTERED: usize = 100;

pub(super) struct Spring {
    links: Adjacency,
    /// Scales the push so that edges come to rest about 1 long, in parts of any size.
    push: f64,
}

impl Spring {
    pub fn of(source: &Source) -> Result<Parts<Self>> {
        let parts =
            components(&Adjacency::both_ways(source.count(), &source.links(Layout::SPRINGS)?));
        let prepare = |(members, links): (Vec<_>, Adjacency)| {
            // At rest, the cubes of the edges' lengths add up to the push times the number of pairs.
            let pairs = members.len() * (members.len() - 1);
            let push = links.arcs().count() as f64 / pairs.max(1) as f64;
            (members, Self { links, push })
        };
        Ok(Parts(parts.into_iter().map(prepare).collect()))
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

    fn scatter(&self, random: &mut Random) -> Result<Vec<Point>> {
        if self.links.node_count() <= MOST_SCATTERED {
            return Ok((0..self.links.node_count())
                .map(|_| in_disc(self.width() / 2.0, random))
                .collect());
        }
        let stress = Stress(Terms::of_graph(&self.links, random)?);
        let mut points = stress.scatter(random)?;
        (0..Stress::schedule()).try_for_each(|step| stress.relax(&mut points, step, random))?;
        Ok(points)
    }

    fn relax(&self, points: &mut [Point], cooled: usize, _: &mut Random) -> Result<()> {
        // From a scatter there is much further to go.
        let (hottest, moves) =
            if points.len() <= MOST_SCATTERED { (0.05 * self.width(), 4) } else { (1.0, 1) };
        let furthest = cooling(hottest, 0.01, cooled, STEPS);
        for _ in 0..moves {
            let mut shifts = repulsion(points)?;
            for ((shift, &point), node) in shifts.iter_mut().zip(&*points).zip(0..) {
                let (mut force, mut stiffness) = (*shift * self.push, 0.1);
                for edge in self.links.of(node).iter().map(|&next| points[next as usize] - point) {
                    force += edge * edge.length();
                    stiffness += 2.0 * edge.length();
                }
                // Moving by the whole force, as in the paper, overshoots and makes every node shake.
                *shift = force * (1.0 / stiffness).min(furthest / force.length());
            }
            points.iter_mut().zip(shifts).for_each(|(point, shift)| *point += shift);
        }
        Ok(())
    }
}
