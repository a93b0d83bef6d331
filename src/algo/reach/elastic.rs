//! Springy wire at rest: beads on links of about unit length, which resist bending and push each
//! other away.

use std::collections::VecDeque;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};

use crate::support::Watch;
use crate::support::{Point, Result};

const STIFFNESS: f64 = 6.0;
/// Keeps the push between two beads finite, so that wire can pass through wire while it untangles.
const SOFTNESS: f64 = 0.1;
const FORK_GAP: f64 = 0.7;
const LANES: usize = 8;
/// Keeps the pull of a bend finite when two of its beads coincide.
const SHORTEST_LINK: f64 = 1e-6;
/// The earlier steps from which the curvature is judged.
const MEMORY: usize = 6;
/// The step size for the first step, which has no curvature to go by.
const FIRST_STEP: f64 = 0.02;
/// If a step goes uphill at this many lengths, each half the last, the wire is at rest.
const STEP_LENGTHS: u32 = 12;
/// A step that met less curvature than this is not remembered, since it would be divided by.
const LEAST_CURVATURE: f64 = 1e-12;
/// A step that frees less energy than this for each bead changes nothing that shows.
const SETTLED_ENERGY: f64 = 1e-7;

pub struct Wire {
    pub links: Vec<[usize; 2]>,
    /// Three beads in a row, and how hard they resist a bend.
    pub bends: Vec<([usize; 3], f64)>,
    /// The first beads of two branches, which are held [`FORK_GAP`] apart.
    pub forks: Vec<[usize; 2]>,
    pub repulsion: f64,
    /// A pull to the middle, without which separate pieces would drift apart.
    pub gravity: f64,
    /// This many of the first beads stay where they are.
    pub pinned: usize,
}

impl Wire {
    /// The energy, with its gradient in `slopes`.
    fn energy(&self, beads: &[Point], slopes: &mut [Point]) -> f64 {
        let mut energy =
            dispatch!(Level::new(), simd => repel(simd, beads, self.repulsion, slopes));
        for (&bead, slope) in beads.iter().zip(&mut *slopes) {
            energy += self.gravity * bead.dot(bead) / 2.0;
            *slope += bead * self.gravity;
        }
        let links = self.links.iter().map(|link| (link, 1.0));
        let forks = self.forks.iter().map(|fork| (fork, FORK_GAP));
        for (&[a, b], rest) in links.chain(forks) {
            let link = beads[b] - beads[a];
            let stretch = link.length() - rest;
            energy += STIFFNESS * stretch * stretch / 2.0;
            slopes[b] += link.unit() * (STIFFNESS * stretch);
            slopes[a] -= link.unit() * (STIFFNESS * stretch);
        }
        for &([a, b, c], resistance) in &self.bends {
            let (into, out) = (beads[b] - beads[a], beads[c] - beads[b]);
            let (u, v) = (into.unit(), out.unit());
            // Both terms rise with the angle; the square makes one sharp kink dearer than a steady
            // curve.
            let cosine = u.dot(v);
            let bent = 1.0 - cosine;
            energy += resistance * (bent + bent * bent);
            let pull = resistance * (1.0 + 2.0 * bent);
            let by_into = (u * cosine - v) * (pull / into.length().max(SHORTEST_LINK));
            let by_out = (v * cosine - u) * (pull / out.length().max(SHORTEST_LINK));
            slopes[a] -= by_into;
            slopes[b] += by_into - by_out;
            slopes[c] += by_out;
        }
        slopes[..self.pinned].fill(Point::ZERO);
        energy
    }

    /// Moves the beads downhill by limited-memory BFGS, and gives the energy that is left.
    pub fn relax(&self, beads: &mut Vec<Point>, most_steps: usize, watch: &Watch) -> Result<f64> {
        let mut slopes = vec![Point::ZERO; beads.len()];
        let mut new_slopes = slopes.clone();
        let mut energy = self.energy(beads, &mut slopes);
        let mut history = VecDeque::new();
        for _ in 0..most_steps {
            watch.check()?;
            let direction = uphill(&slopes, &history);
            let mut lower = None;
            for halvings in 0..STEP_LENGTHS {
                let mut trial = beads.clone();
                add_scaled(&mut trial, &direction, -1.0 / f64::from(1 << halvings));
                let trial_energy = self.energy(&trial, &mut new_slopes);
                if trial_energy < energy {
                    lower = Some((trial, trial_energy));
                    break;
                }
            }
            let Some((trial, trial_energy)) = lower else { break };
            let moved = difference(&trial, beads);
            let turned = difference(&new_slopes, &slopes);
            let curvature = dot(&moved, &turned);
            if curvature > LEAST_CURVATURE {
                history.truncate(MEMORY - 1);
                history.push_front(Step { moved, turned, curvature });
            }
            let is_settled = energy - trial_energy < SETTLED_ENERGY * beads.len() as f64;
            *beads = trial;
            energy = trial_energy;
            std::mem::swap(&mut slopes, &mut new_slopes);
            if is_settled {
                break;
            }
        }
        Ok(energy)
    }
}

struct Step {
    moved: Vec<Point>,
    turned: Vec<Point>,
    curvature: f64,
}

/// The gradient, corrected for the curvature that the latest steps met.
fn uphill(slopes: &[Point], history: &VecDeque<Step>) -> Vec<Point> {
    let mut direction = slopes.to_vec();
    let mut shares = Vec::with_capacity(history.len());
    for step in history {
        let share = dot(&step.moved, &direction) / step.curvature;
        add_scaled(&mut direction, &step.turned, -share);
        shares.push(share);
    }
    let scale = match history.front() {
        Some(latest) => latest.curvature / dot(&latest.turned, &latest.turned),
        None => FIRST_STEP,
    };
    for part in &mut direction {
        *part = *part * scale;
    }
    for (step, share) in history.iter().zip(shares).rev() {
        let excess = dot(&step.turned, &direction) / step.curvature;
        add_scaled(&mut direction, &step.moved, share - excess);
    }
    direction
}

fn dot(a: &[Point], b: &[Point]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a.dot(*b)).sum()
}

fn difference(a: &[Point], b: &[Point]) -> Vec<Point> {
    a.iter().zip(b).map(|(a, b)| *a - *b).collect()
}

fn add_scaled(points: &mut [Point], more: &[Point], factor: f64) {
    for (point, more) in points.iter_mut().zip(more) {
        *point += *more * factor;
    }
}

/// Sets `slopes` to those of the Coulomb energy of all pairs, and gives that energy. Only exactly
/// rounded operations are used, in a fixed order, so that every processor draws the same track.
#[inline(always)]
fn repel<S: Simd>(simd: S, beads: &[Point], strength: f64, slopes: &mut [Point]) -> f64 {
    /// Fills the spare lanes, from where it pushes on nothing.
    const FAR_AWAY: Point = Point::new(1e50, 0.0);
    let lanes = |chunk: &[Point], part: fn(&Point) -> f64| {
        std::array::from_fn(|i| part(chunk.get(i).unwrap_or(&FAR_AWAY)))
    };
    let blocks: Vec<[[f64; LANES]; 2]> =
        beads.chunks(LANES).map(|c| [lanes(c, |p| p.x), lanes(c, |p| p.y)]).collect();
    let mut energy = 0.0;
    for (bead, slope) in beads.iter().zip(slopes) {
        let [mut potential, mut push_x, mut push_y] = [f64x8::splat(simd, 0.0); 3];
        for [xs, ys] in &blocks {
            let dx = f64x8::from_slice(simd, xs) - bead.x;
            let dy = f64x8::from_slice(simd, ys) - bead.y;
            let nearness = f64x8::splat(simd, 1.0) / (dx * dx + dy * dy + SOFTNESS).sqrt();
            let cube = nearness * nearness * nearness;
            potential += nearness;
            push_x += dx * cube;
            push_y += dy * cube;
        }
        let [potential, x, y] =
            [potential, push_x, push_y].map(|lanes| lanes.as_slice().iter().sum::<f64>());
        energy += strength * potential / 2.0;
        *slope = Point::new(x, y) * strength;
    }
    energy
}
