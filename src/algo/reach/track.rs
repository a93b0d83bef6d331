//! Lays a railway out as smooth track.
//!
//! Many coarse strings of beads are untangled from random starts. The few with the fewest crossings are then
//! refined into stiff wire that runs straight through each switch, and the calmest of those is kept.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::elastic::Wire;
use super::railway::{End, Railway, segment_of};
use crate::bail;
use crate::support::text::counted;
use crate::support::{Point, Result};

const MOST_SWITCHES: usize = 200;
/// Points on the finished curve between two beads.
const SMOOTHNESS: usize = 6;
/// The energy that a square crossing is worth avoiding. One that slants or lies beside a switch costs more.
const CROSSING: f64 = 12.0;

/// A unit is about a sixth of a segment.
pub struct Track {
    /// Each segment, from its end 1 to its end 2.
    curves: Vec<Curve>,
    pub crossings: Vec<Crossing>,
}

/// Where a segment passes over other track.
pub struct Crossing {
    pub segment: usize,
    /// From its end 1.
    pub distance: f64,
}

struct Curve {
    points: Vec<Point>,
    distances: Vec<f64>,
}

/// Where a link of a segment crosses another.
struct Meeting {
    segment: usize,
    link: usize,
    share: f64,
    cost: f64,
}

/// Beads numbered along each segment. The switches are the first beads, and their segments share them.
struct Strings {
    chains: Vec<Vec<usize>>,
    beads: usize,
    switches: usize,
}

impl Strings {
    fn new(railway: &Railway, fineness: usize) -> Self {
        let mut beads = railway.switches().len();
        let mut chain = |segment: End| {
            let [first, last] =
                [0, 1].map(|side| railway.joint(2 * segment + side).map(|joint| joint.switch));
            let links = fineness
                * match (first, last) {
                    (None, _) | (_, None) => 2,
                    _ if first == last => 6,
                    _ => 3,
                };
            let bead = |i| {
                let shared = if i == 0 { first } else { last.filter(|_| i == links) };
                beads += usize::from(shared.is_none());
                shared.unwrap_or(beads - 1)
            };
            (0..=links).map(bead).collect()
        };
        let chains = (0..railway.segment_count() as End).map(&mut chain).collect();
        Self { chains, beads, switches: railway.switches().len() }
    }

    /// The bead next to an end.
    fn beside(&self, end: End) -> usize {
        let chain = &self.chains[segment_of(end)];
        chain[if end.is_multiple_of(2) { 1 } else { chain.len() - 2 }]
    }

    fn wire(&self, railway: &Railway, resistance: f64, repulsion: f64, gravity: f64) -> Wire {
        let links = self.chains.iter().flat_map(|chain| chain.array_windows()).copied().collect();
        let along = self
            .chains
            .iter()
            .flat_map(|chain| chain.array_windows())
            .map(|&beads| (beads, resistance));
        let through = railway.switches().iter().enumerate().flat_map(|(switch, &[stem, a, b])| {
            [a, b].map(|branch| ([self.beside(stem), switch, self.beside(branch)], resistance))
        });
        let forks =
            railway.switches().iter().map(|&[_, a, b]| [self.beside(a), self.beside(b)]).collect();
        Wire { links, bends: along.chain(through).collect(), forks, repulsion, gravity }
    }

    /// The same shape with a bead added in the middle of each link.
    fn refined(&self, beads: &[Point], finer: &Self) -> Vec<Point> {
        let mut refined = vec![Point::ZERO; finer.beads];
        for (chain, finer_chain) in self.chains.iter().zip(&finer.chains) {
            for (i, &bead) in finer_chain.iter().enumerate() {
                refined[bead] = beads[chain[i / 2]].towards(beads[chain[i.div_ceil(2)]], 0.5);
            }
        }
        refined
    }

    fn crossings(&self, beads: &[Point]) -> Vec<Meeting> {
        let links = self.chains.iter().enumerate().flat_map(|(segment, chain)| {
            chain.array_windows().enumerate().map(move |(link, &[a, b])| (segment, link, a, b))
        });
        let links: Vec<_> = links.collect();
        let mut crossings = Vec::new();
        for (i, &(segment, link, a, b)) in links.iter().enumerate() {
            for &(.., c, d) in
                links[..i].iter().filter(|&&(.., c, d)| a != c && a != d && b != c && b != d)
            {
                let (own, other, gap) =
                    (beads[b] - beads[a], beads[d] - beads[c], beads[c] - beads[a]);
                let shares = [gap.cross(other), gap.cross(own)].map(|area| area / own.cross(other));
                if shares.iter().all(|share| (0.0..1.0).contains(share)) {
                    let slant = own.unit().dot(other.unit()).powi(4);
                    let crowding =
                        [a, b, c, d].iter().filter(|&&bead| bead < self.switches).count() as f64;
                    let cost = CROSSING * (1.0 + 3.0 * slant + crowding);
                    crossings.push(Meeting { segment, link, share: shares[0], cost });
                }
            }
        }
        crossings
    }

    /// The `keep` best of some starts, once relaxed.
    fn best(
        &self,
        wire: &Wire,
        starts: Vec<Vec<Point>>,
        steps: usize,
        keep: usize,
    ) -> Result<Vec<Vec<Point>>> {
        let relax = |mut beads: Vec<Point>| {
            let energy = wire.relax(&mut beads, steps)?;
            Ok((energy + self.crossings(&beads).iter().map(|met| met.cost).sum::<f64>(), beads))
        };
        let mut relaxed = starts.into_par_iter().map(relax).collect::<Result<Vec<_>>>()?;
        relaxed.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(relaxed.into_iter().take(keep).map(|(_, beads)| beads).collect())
    }

    /// The direction in which the track leaves the end `end`. All three ends of a switch lie along one line.
    fn heading(&self, railway: &Railway, beads: &[Point], end: End) -> Option<Point> {
        let joint = railway.joint(end)?;
        let [stem, a, b] = railway.switches()[joint.switch].map(|end| beads[self.beside(end)]);
        let forwards = (a.towards(b, 0.5) - stem).unit();
        Some(if joint.branch.is_some() { forwards } else { -forwards })
    }
}

impl Track {
    pub fn new(railway: &Railway, seed: u64) -> Result<Self> {
        let switches = railway.switches().len();
        if switches > MOST_SWITCHES {
            bail!("{} are too many to draw as track: the most is {MOST_SWITCHES}", counted(switches, "switch");
                "draw the layout's table instead, with reachability(layout)");
        }
        let (coarse, fine) = (Strings::new(railway, 1), Strings::new(railway, 2));
        let gravity = if railway.pieces()?.count() > 1 { 0.012 } else { 0.0 };
        let tries = (20_000 / (switches * switches)).clamp(2, 24 * switches.min(3));
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        let starts = (0..tries).map(|_| scattered(&coarse, &mut generator)).collect();
        let untangled = coarse.best(
            &coarse.wire(railway, 0.8, 1.5, 3.0 * gravity),
            starts,
            100,
            tries.div_ceil(6),
        )?;
        let starts = untangled
            .iter()
            .map(|beads| coarse.refined(beads, &fine).iter().map(|&p| p * 1.5).collect());
        // Less push in a large layout, where it adds up and would pull the switches into corners.
        let repulsion = (0.8 / (switches as f64).sqrt()).clamp(0.15, 0.4);
        let mut beads = fine
            .best(&fine.wire(railway, 8.0, repulsion, gravity), starts.collect(), 250, 1)?
            .remove(0);
        lay_level(&mut beads);

        let curve = |(segment, chain): (usize, &Vec<usize>)| {
            let headings =
                [0, 1].map(|side| fine.heading(railway, &beads, 2 * segment as End + side));
            Curve::through(&chain.iter().map(|&bead| beads[bead]).collect::<Vec<_>>(), headings)
        };
        let curves: Vec<Curve> = fine.chains.iter().enumerate().map(curve).collect();
        let crossing = |Meeting { segment, link, share, .. }| {
            let [from, to] =
                [link, link + 1].map(|bead| curves[segment].distances[bead * SMOOTHNESS]);
            Crossing { segment, distance: from + (to - from) * share }
        };
        Ok(Self { crossings: fine.crossings(&beads).into_iter().map(crossing).collect(), curves })
    }

    pub fn length(&self, end: End) -> f64 {
        self.curves[segment_of(end)].length()
    }

    /// The place and the direction of travel, at a distance into a segment from one of its ends.
    pub fn at(&self, end: End, distance: f64) -> (Point, Point) {
        let curve = &self.curves[segment_of(end)];
        if end.is_multiple_of(2) {
            return curve.at(distance);
        }
        let (place, heading) = curve.at(curve.length() - distance);
        (place, -heading)
    }
}

/// Switches at random places, with their segments strung loosely between them.
fn scattered(strings: &Strings, generator: &mut ChaCha8Rng) -> Vec<Point> {
    let reach = (strings.beads as f64).sqrt();
    let mut anywhere =
        || Point::new(generator.random_range(-reach..reach), generator.random_range(-reach..reach));
    let mut beads: Vec<Point> = (0..strings.beads).map(|_| anywhere()).collect();
    for chain in &strings.chains {
        let last = chain.len() - 1;
        for (i, &bead) in chain.iter().enumerate().take(last).skip(1) {
            beads[bead] = beads[chain[0]].towards(beads[chain[last]], i as f64 / last as f64)
                + beads[bead] / reach;
        }
    }
    beads
}

/// Turns the beads so that they spread most from left to right, with the first switch on the left.
fn lay_level(beads: &mut [Point]) {
    let centre = Point::mean(beads);
    beads.iter_mut().for_each(|bead| *bead -= centre);
    let doubled: Vec<Point> =
        beads.iter().map(|p| Point::new(p.x * p.x - p.y * p.y, 2.0 * p.x * p.y)).collect();
    let tilt = Point::mean(&doubled).degrees() / 2.0;
    let turn = if beads[0].turned(-tilt).x > 0.0 { 180.0 - tilt } else { -tilt };
    beads.iter_mut().for_each(|bead| *bead = bead.turned(turn));
}

impl Curve {
    /// A Catmull-Rom spline, which leaves each end along the given heading if there is one.
    fn through(beads: &[Point], [first_heading, last_heading]: [Option<Point>; 2]) -> Self {
        let last = beads.len() - 1;
        let heading = |i: usize| {
            let fixed = if i == 0 {
                first_heading
            } else {
                last_heading.filter(|_| i == last).map(|away| -away)
            };
            fixed.unwrap_or((beads[last.min(i + 1)] - beads[i.saturating_sub(1)]).unit())
        };
        let mut points = vec![beads[0]];
        for (i, &[from, to]) in beads.array_windows().enumerate() {
            let [leaving, arriving] = [i, i + 1].map(|bead| heading(bead) * from.distance(to));
            points.extend((1..=SMOOTHNESS).map(|piece| piece as f64 / SMOOTHNESS as f64).map(
                |t| {
                    from.towards(to, t * t * (3.0 - 2.0 * t))
                        + (leaving * (1.0 - t) - arriving * t) * (t * (1.0 - t))
                },
            ));
        }
        let mut distances = vec![0.0];
        points
            .array_windows()
            .for_each(|&[a, b]| distances.push(distances[distances.len() - 1] + a.distance(b)));
        Self { points, distances }
    }

    fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    /// Past either end, it carries straight on.
    fn at(&self, distance: f64) -> (Point, Point) {
        let last = self.points.len() - 1;
        let to = self.distances.partition_point(|&reached| reached < distance).clamp(1, last);
        let share = (distance - self.distances[to - 1])
            / (self.distances[to] - self.distances[to - 1]).max(1e-9);
        let heading =
            |i: usize| (self.points[last.min(i + 1)] - self.points[i.saturating_sub(1)]).unit();
        (
            self.points[to - 1].towards(self.points[to], share),
            heading(to - 1).towards(heading(to), share.clamp(0.0, 1.0)).unit(),
        )
    }
}
