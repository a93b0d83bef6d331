//! Sets a tree or layers on the page, and offers each edge a way through the levels.

use super::outline::Outline;
use super::words::Words;
use crate::algo::graph::Graph;
use crate::algo::layout::{Tiered, Tiers};
use crate::pictures::graphs::Direction;
use crate::support::{Point, Result, stop};

/// In pixels: between two nodes of a level, and the least and the most between two levels.
const GAP: f64 = 26.0;
const LEAST_DROP: f64 = 40.0;
const MOST_DROP: f64 = 150.0;
/// Levels move apart until edges run at most this far sideways for each pixel down.
const FLATTEST: f64 = 3.5;
/// What a label adds to the drop, beside its own depth.
const AROUND_LABEL: f64 = 34.0;
/// How far past the nodes of its level an edge runs straight, if it has to go round them.
const OVERRUN: f64 = 9.0;
/// After the smooth way: whether an edge leaves its start and enters its end upright, and how far
/// before a corner it starts to turn.
const UPRIGHT_WAYS: [([bool; 2], f64); 7] = [
    ([false, false], 90.0),
    ([false, false], 30.0),
    ([false, true], 120.0),
    ([true, false], 120.0),
    ([false, true], 40.0),
    ([true, false], 40.0),
    ([true, true], 20.0),
];
const POINTS_PER_LEVEL: u8 = 12;

pub struct Levels {
    tiered: Tiered,
    direction: Direction,
    /// The y of each level's middle, and half the depth of its nodes.
    bands: Vec<(f64, f64)>,
}

impl Levels {
    /// `growth` multiplies the room between nodes.
    pub fn new(
        graph: &Graph,
        (tiers, stage): (&dyn Tiers, usize),
        words: &Words,
        direction: Direction,
        growth: f64,
    ) -> Result<Self> {
        let measure = |outline: &Outline| direction.along_and_between(outline.bounds().size());
        let (widths, depths): (Vec<f64>, Vec<f64>) = words.shapes.iter().map(measure).unzip();
        let place = |stage| tiers.place(stage, &widths, GAP * growth, stop::watch());
        // Every stage has the levels of the finished picture.
        let finished = place(tiers.last_stage())?;
        let count = finished.levels.iter().max().map_or(0, |&deepest| deepest as usize + 1);
        let mut drops = vec![LEAST_DROP; count];
        for (edge, &(from, to)) in graph.edges().iter().enumerate() {
            let course = finished.course(edge, from as usize, to as usize);
            let label = words.labels[edge].as_ref().filter(|_| course.len() == 2);
            let for_label = label.map_or(0.0, |(_, area)| measure(area).1 + AROUND_LABEL);
            for [(x, a), (next_x, b)] in course.array_windows() {
                let drop = &mut drops[*a.min(b) as usize];
                *drop = drop.max(for_label).max(((x - next_x).abs() / FLATTEST).min(MOST_DROP));
            }
        }
        let mut halves = vec![0.0_f64; count];
        for (&level, depth) in finished.levels.iter().zip(depths) {
            halves[level as usize] = halves[level as usize].max(depth / 2.0);
        }
        let mut top = 0.0;
        let mut bands = Vec::new();
        for (half, drop) in halves.into_iter().zip(drops) {
            bands.push((top - half, half));
            top -= 2.0 * half + drop * growth.sqrt();
        }
        let tiered = if stage < tiers.last_stage() { place(stage)? } else { finished };
        Ok(Self { tiered, direction, bands })
    }

    fn point(&self, (across, level): (f64, u32)) -> Point {
        Point::new(across, self.bands[level as usize].0)
    }

    pub fn centre(&self, node: usize) -> Point {
        self.direction.turned(self.point((self.tiered.across[node], self.tiered.levels[node])))
    }

    /// Lines through the edge's bends, from the most graceful to one that cannot touch a node, as
    /// it moves sideways only between the levels.
    pub fn ways(&self, edge: usize, from: usize, to: usize) -> impl Iterator<Item = Vec<Point>> {
        let course = self.tiered.course(edge, from, to);
        let points: Vec<Point> = course.iter().map(|&place| self.point(place)).collect();
        let first = smooth(&points);
        let upright = move |(ends, corner)| rounded(&self.upright(&course, &points, ends), corner);
        let ways = [first].into_iter().chain(UPRIGHT_WAYS.into_iter().map(upright));
        ways.map(|way| way.into_iter().map(|point| self.direction.turned(point)).collect())
    }

    /// A line that runs straight through each level that it passes and, if asked, out of the levels
    /// of its ends.
    fn upright(&self, course: &[(f64, u32)], points: &[Point], ends: [bool; 2]) -> Vec<Point> {
        let last = points.len() - 1;
        let down = Point::new(0.0, (points[1].y - points[0].y).signum());
        let half = |i: usize| down * (self.bands[course[i].1 as usize].1 + OVERRUN);
        // Leaning towards the next bend fans out the edges of one node.
        let lean = |end: usize, next: usize| {
            let Point { x, y } = points[next] - points[end];
            Point::new(GAP * x / (x.abs() + y.abs()), 0.0)
        };
        let mut line = vec![points[0]];
        line.extend(ends[0].then(|| points[0] + half(0) + lean(0, 1)));
        line.extend((1..last).flat_map(|i| [points[i] - half(i), points[i] + half(i)]));
        line.extend(ends[1].then(|| points[last] - half(last) + lean(last, last - 1)));
        line.push(points[last]);
        line
    }
}

/// A line whose corners start to turn up to `reach` before their points.
fn rounded(line: &[Point], reach: f64) -> Vec<Point> {
    let mut curve = vec![line[0]];
    for &[before, corner, after] in line.array_windows() {
        let [start, end] =
            [before, after].map(|far| corner.towards(far, (reach / corner.distance(far)).min(0.5)));
        for t in (0..=POINTS_PER_LEVEL).map(|step| f64::from(step) / f64::from(POINTS_PER_LEVEL)) {
            curve.push(start.towards(corner, t).towards(corner.towards(end, t), t));
        }
    }
    curve.push(line[line.len() - 1]);
    curve
}

/// A curve through points whose y rises or falls steadily. It never overshoots sideways, as the
/// slope at each point is the harmonic mean of those on either side (Fritsch and Butland).
fn smooth(points: &[Point]) -> Vec<Point> {
    if points.len() == 2 {
        return points.to_vec();
    }
    let chords: Vec<f64> = points.array_windows().map(|[a, b]| (b.x - a.x) / (b.y - a.y)).collect();
    let slope = |i: usize| match (i.checked_sub(1).map(|before| chords[before]), chords.get(i)) {
        (Some(before), Some(after)) if before * after > 0.0 => {
            2.0 * before * after / (before + after)
        }
        (Some(_), Some(_)) => 0.0,
        (before, after) => before.or(after.copied()).unwrap_or(0.0),
    };
    let mut curve = vec![points[0]];
    for (i, [a, b]) in points.array_windows().enumerate() {
        let (early, late) = (slope(i) - chords[i], slope(i + 1) - chords[i]);
        let steps = if early == 0.0 && late == 0.0 { 1 } else { POINTS_PER_LEVEL };
        for t in (1..=steps).map(|step| f64::from(step) / f64::from(steps)) {
            let aside = (b.y - a.y) * t * (1.0 - t) * (early * (1.0 - t) - late * t);
            curve.push(a.towards(*b, t) + Point::new(aside, 0.0));
        }
    }
    curve
}
