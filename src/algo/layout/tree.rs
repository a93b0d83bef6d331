//! Barnes-Hut repulsion: a far-off crowd pushes as one heavy point.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};
use rayon::prelude::*;

use super::forces::{LANES, push};
use crate::support::Watch;
use crate::support::{Point, Rect, Result};

/// Up to this many points, every pair is counted.
const MOST_EXACT: usize = 300;
/// The points that walk the tree together.
const LEAF: usize = 2 * LANES;
/// A subtree counts as one point once its diagonal is less than this share of its distance.
const OPENING: f64 = 1.0;
/// Keeps the push between two points that coincide finite.
const SOFTENING: f64 = 1e-6;

/// A point and its index.
type Body = (Point, usize);

struct KdTree {
    area: Rect,
    centre: Point,
    count: usize,
    halves: Option<Box<[KdTree; 2]>>,
}

impl KdTree {
    /// Splits across the longer side, after a whole number of leaves.
    fn new(bodies: &mut [Body]) -> Self {
        let area = area_of(bodies);
        let count = bodies.len();
        let centre = bodies.iter().fold(Point::ZERO, |sum, body| sum + body.0) / count as f64;
        let halves = (count > LEAF).then(|| {
            let along =
                |body: &Body| if area.size().x > area.size().y { body.0.x } else { body.0.y };
            let middle = count.div_ceil(2 * LEAF) * LEAF;
            bodies.select_nth_unstable_by(middle, |a, b| along(a).total_cmp(&along(b)));
            let (low, high) = bodies.split_at_mut(middle);
            Box::new(rayon::join(|| Self::new(low), || Self::new(high)).into())
        });
        Self { area, centre, count, halves }
    }

    /// Lists what pushes on the points in `target`, with its mass.
    fn gather(&self, bodies: &[Body], target: Rect, sources: &mut Vec<(Point, f64)>) {
        let Point { x, y } = self.centre;
        let gap = Point::new(
            x - x.clamp(target.min.x, target.max.x),
            y - y.clamp(target.min.y, target.max.y),
        );
        let size = self.area.size();
        if size.dot(size) <= OPENING * OPENING * gap.dot(gap) {
            sources.push((self.centre, self.count as f64));
        } else if let Some([low, high]) = self.halves.as_deref() {
            low.gather(&bodies[..low.count], target, sources);
            high.gather(&bodies[low.count..], target, sources);
        } else {
            sources.extend(bodies.iter().map(|body| (body.0, 1.0)));
        }
    }
}

fn area_of(bodies: &[Body]) -> Rect {
    Rect::around(bodies.iter().map(|body| body.0)).unwrap_or_default()
}

/// For each point, the sum of `d / |d|²` over all others.
pub(super) fn repulsion(points: &[Point], watch: &Watch) -> Result<Vec<Point>> {
    if points.len() <= MOST_EXACT {
        return Ok(pushes(points, &points.iter().map(|&point| (point, 1.0)).collect::<Vec<_>>()));
    }
    let mut bodies: Vec<Body> = points.iter().copied().zip(0..).collect();
    let root = KdTree::new(&mut bodies);
    let on_leaf = |sources: &mut Vec<_>, leaf: &[Body]| {
        sources.clear();
        root.gather(&bodies, area_of(leaf), sources);
        watch.check()?;
        let points: Vec<Point> = leaf.iter().map(|body| body.0).collect();
        Ok(pushes(&points, sources))
    };
    let by_leaf =
        bodies.par_chunks(LEAF).map_init(Vec::new, on_leaf).collect::<Result<Vec<_>>>()?;
    let mut forces = vec![Point::ZERO; points.len()];
    for (&(_, index), force) in bodies.iter().zip(by_leaf.into_iter().flatten()) {
        forces[index] = force;
    }
    Ok(forces)
}

fn pushes(points: &[Point], sources: &[(Point, f64)]) -> Vec<Point> {
    let mut moved = points.to_vec();
    dispatch!(Level::new(), simd => for block in moved.chunks_mut(LANES) {
        let sources = sources.iter().map(
            #[inline(always)] |&(at, mass)| (at, f64x8::splat(simd, mass)),
        );
        push(simd, block, sources, false, #[inline(always)] |square| square + SOFTENING);
    });
    for (moved, &point) in moved.iter_mut().zip(points) {
        *moved -= point;
    }
    moved
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::super::{Random, in_disc};
    use super::*;

    #[test]
    fn the_tree_is_close_to_counting_every_pair() {
        let watch = Watch::idle();
        let mut random = Random::seed_from_u64(1);
        let points: Vec<Point> =
            (0..1000).map(|i| in_disc(1.0 + f64::from(i % 7), &mut random)).collect();
        let exact = pushes(&points, &points.iter().map(|&point| (point, 1.0)).collect::<Vec<_>>());
        let error: f64 = repulsion(&points, watch)
            .unwrap()
            .iter()
            .zip(&exact)
            .map(|(a, &b)| a.distance(b))
            .sum();
        let size: f64 = exact.iter().map(|force| force.length()).sum();
        assert!(error > 0.0 && error < 0.03 * size, "{}", error / size);
    }
}
