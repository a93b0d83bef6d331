//! Lays a railway out as smooth track.
//!
//! Many coarse strings of beads are untangled from random starts. The few with the fewest crossings
//! are then refined into stiff wire that runs straight through each switch, and the calmest of
//! those is kept.

mod rewired;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::elastic::Wire;
use super::railway::{End, Railway, segment_of};
use crate::bail;
use crate::support::Watch;
use crate::support::text::counted;
use crate::support::{Point, Result};

const MOST_SWITCHES: usize = 200;
/// Points on the finished curve between two beads.
const SMOOTHNESS: usize = 6;
/// The energy that a square crossing is worth avoiding. One that slants or lies beside a switch
/// costs more.
const CROSSING: f64 = 12.0;
/// How many crossings more one costs if its tracks are nearly parallel, and so hard to follow.
const SLANT_COST: f64 = 3.0;

/// The links of a coarse segment. A loop needs room to turn, and a dead end needs none.
const SEGMENT_LINKS: usize = 3;
const LOOP_LINKS: usize = 6;
const DEAD_END_LINKS: usize = 2;

/// A try costs the square of the switches, and all the tries together get this much.
const TRY_BUDGET: usize = 20_000;
/// More tries than this find nothing new. Fewer than three switches need fewer still.
const MOST_TRIES: usize = 72;
const TRIES_PER_SWITCH: usize = 24;
/// One in this many coarse strings is refined.
const TRIES_PER_KEPT: usize = 6;

/// Coarse string is limp and pushes hard, so that it untangles.
const COARSE_RESISTANCE: f64 = 0.8;
const COARSE_REPULSION: f64 = 1.5;
const COARSE_STEPS: usize = 100;
/// Fine wire is stiff, so that it runs straight through the switches.
const FINE_RESISTANCE: f64 = 8.0;
/// Over the root of the switches, and within the limits below: in a large layout the push adds up,
/// and would pull the switches into corners.
const FINE_REPULSION: f64 = 0.8;
const LEAST_FINE_REPULSION: f64 = 0.15;
const MOST_FINE_REPULSION: f64 = 0.4;
const FINE_STEPS: usize = 250;
/// Just enough to hold separate pieces together. Coarse string needs more against its harder push.
const FINE_GRAVITY: f64 = 0.012;
const COARSE_GRAVITY: f64 = 3.0 * FINE_GRAVITY;
/// Refining halves each link, so the shape is enlarged to start nearer to rest.
const ENLARGEMENT: f64 = 1.5;
/// Keeps a share of a piece finite when two points of a curve coincide.
const SHORTEST_PIECE: f64 = 1e-9;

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

/// Beads numbered along each segment. The switches are the first beads, and their segments share
/// them.
struct Strings {
    chains: Vec<Vec<usize>>,
    beads: usize,
    switches: usize,
}

impl Strings {
    fn new(railway: &Railway, fineness: usize) -> Self {
        let mut beads = railway.switches().len();
        let mut chains = Vec::with_capacity(railway.segment_count());
        for segment in 0..railway.segment_count() as End {
            let [first, last] =
                [0, 1].map(|side| railway.joint(2 * segment + side).map(|joint| joint.switch));
            let coarse_links = if first.is_none() || last.is_none() {
                DEAD_END_LINKS
            } else if first == last {
                LOOP_LINKS
            } else {
                SEGMENT_LINKS
            };
            let mut new_bead = || {
                beads += 1;
                beads - 1
            };
            let mut chain = vec![first.unwrap_or_else(&mut new_bead)];
            for _ in 1..fineness * coarse_links {
                chain.push(new_bead());
            }
            chain.push(last.unwrap_or_else(new_bead));
            chains.push(chain);
        }
        Self { chains, beads, switches: railway.switches().len() }
    }

    /// The bead next to an end.
    fn beside(&self, end: End) -> usize {
        let chain = &self.chains[segment_of(end)];
        chain[if end.is_multiple_of(2) { 1 } else { chain.len() - 2 }]
    }

    fn wire(&self, railway: &Railway, resistance: f64, repulsion: f64, gravity: f64) -> Wire {
        let links = self.chains.iter().flat_map(|chain| chain.array_windows()).copied().collect();
        let mut bends = Vec::new();
        for chain in &self.chains {
            for &beads in chain.array_windows() {
                bends.push((beads, resistance));
            }
        }
        let mut forks = Vec::new();
        for (switch, ends) in railway.switches().iter().enumerate() {
            let [stem, a, b] = ends.map(|end| self.beside(end));
            bends.push(([stem, switch, a], resistance));
            bends.push(([stem, switch, b], resistance));
            forks.push([a, b]);
        }
        Wire { links, bends, forks, repulsion, gravity, pinned: 0 }
    }

    fn stiff_wire(&self, railway: &Railway, is_in_pieces: bool) -> Wire {
        let repulsion = (FINE_REPULSION / (self.switches as f64).sqrt())
            .clamp(LEAST_FINE_REPULSION, MOST_FINE_REPULSION);
        let gravity = if is_in_pieces { FINE_GRAVITY } else { 0.0 };
        self.wire(railway, FINE_RESISTANCE, repulsion, gravity)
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
        let mut links = Vec::new();
        for (segment, chain) in self.chains.iter().enumerate() {
            for (link, &[a, b]) in chain.array_windows().enumerate() {
                links.push((segment, link, a, b));
            }
        }
        let mut crossings = Vec::new();
        for (i, &(segment, link, a, b)) in links.iter().enumerate() {
            for &(.., c, d) in &links[..i] {
                if a == c || a == d || b == c || b == d {
                    continue;
                }
                let own = beads[b] - beads[a];
                let other = beads[d] - beads[c];
                let gap = beads[c] - beads[a];
                let shares = [gap.cross(other), gap.cross(own)].map(|area| area / own.cross(other));
                if shares.iter().all(|share| (0.0..1.0).contains(share)) {
                    let slant = own.unit().dot(other.unit()).powi(4);
                    let crowding =
                        [a, b, c, d].iter().filter(|&&bead| bead < self.switches).count() as f64;
                    let cost = CROSSING * (1.0 + SLANT_COST * slant + crowding);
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
        watch: &Watch,
    ) -> Result<Vec<Vec<Point>>> {
        let relax = |mut beads: Vec<Point>| {
            let energy = wire.relax(&mut beads, steps, watch)?;
            Ok((energy + self.crossings(&beads).iter().map(|met| met.cost).sum::<f64>(), beads))
        };
        let mut relaxed = starts.into_par_iter().map(relax).collect::<Result<Vec<_>>>()?;
        relaxed.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(relaxed.into_iter().take(keep).map(|(_, beads)| beads).collect())
    }

    /// The direction in which the track leaves the end `end`. All three ends of a switch lie along
    /// one line.
    fn heading(&self, railway: &Railway, beads: &[Point], end: End) -> Option<Point> {
        let joint = railway.joint(end)?;
        let [stem, a, b] = railway.switches()[joint.switch].map(|end| beads[self.beside(end)]);
        let forwards = (a.towards(b, 0.5) - stem).unit();
        Some(if joint.branch.is_some() { forwards } else { -forwards })
    }
}

impl Track {
    pub fn new(railway: &Railway, seed: u64, watch: &Watch) -> Result<Self> {
        let switches = railway.switches().len();
        if switches > MOST_SWITCHES {
            let switches = counted(switches, "switch");
            bail!(
                "{switches} are too many to draw as track: the most is {MOST_SWITCHES}";
                "draw the layout's table instead, with reachability(layout)"
            );
        }
        let coarse = Strings::new(railway, 1);
        let fine = Strings::new(railway, 2);
        let is_in_pieces = railway.pieces(watch)?.count() > 1;
        let most_tries = MOST_TRIES.min(TRIES_PER_SWITCH * switches);
        let tries = (TRY_BUDGET / (switches * switches)).clamp(2, most_tries);

        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        let starts = (0..tries).map(|_| scattered(&coarse, &mut generator)).collect();
        let gravity = if is_in_pieces { COARSE_GRAVITY } else { 0.0 };
        let wire = coarse.wire(railway, COARSE_RESISTANCE, COARSE_REPULSION, gravity);
        let untangled =
            coarse.best(&wire, starts, COARSE_STEPS, tries.div_ceil(TRIES_PER_KEPT), watch)?;

        let starts = untangled
            .iter()
            .map(|beads| coarse.refined(beads, &fine).iter().map(|&p| p * ENLARGEMENT).collect())
            .collect();
        let wire = fine.stiff_wire(railway, is_in_pieces);
        let mut beads = fine.best(&wire, starts, FINE_STEPS, 1, watch)?.remove(0);
        lay_level(&mut beads);
        Ok(Self::through(railway, &fine, &beads))
    }

    fn through(railway: &Railway, fine: &Strings, beads: &[Point]) -> Self {
        let curve = |(segment, chain): (usize, &Vec<usize>)| {
            let headings =
                [0, 1].map(|side| fine.heading(railway, beads, 2 * segment as End + side));
            Curve::through(&chain.iter().map(|&bead| beads[bead]).collect::<Vec<_>>(), headings)
        };
        let curves: Vec<Curve> = fine.chains.iter().enumerate().map(curve).collect();
        let crossing = |Meeting { segment, link, share, .. }| {
            let [from, to] =
                [link, link + 1].map(|bead| curves[segment].distances[bead * SMOOTHNESS]);
            Crossing { segment, distance: from + (to - from) * share }
        };
        Self { crossings: fine.crossings(beads).into_iter().map(crossing).collect(), curves }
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
    for bead in beads.iter_mut() {
        *bead -= centre;
    }
    // Squaring as complex numbers doubles each angle, so that the two ends of an axis agree.
    let doubled: Vec<Point> =
        beads.iter().map(|p| Point::new(p.x * p.x - p.y * p.y, 2.0 * p.x * p.y)).collect();
    let tilt = Point::mean(&doubled).degrees() / 2.0;
    let turn = if beads[0].turned(-tilt).x > 0.0 { 180.0 - tilt } else { -tilt };
    for bead in beads {
        *bead = bead.turned(turn);
    }
}

impl Curve {
    /// A Catmull-Rom spline, which leaves each end along the given heading if there is one.
    fn through(beads: &[Point], [first_heading, last_heading]: [Option<Point>; 2]) -> Self {
        let last = beads.len() - 1;
        let heading = |i: usize| {
            let fixed = if i == 0 {
                first_heading
            } else if i == last {
                last_heading.map(|away| -away)
            } else {
                None
            };
            fixed.unwrap_or((beads[last.min(i + 1)] - beads[i.saturating_sub(1)]).unit())
        };
        let mut points = vec![beads[0]];
        for (i, &[from, to]) in beads.array_windows().enumerate() {
            let [leaving, arriving] = [i, i + 1].map(|bead| heading(bead) * from.distance(to));
            for piece in 1..=SMOOTHNESS {
                // The cubic Hermite curve.
                let t = piece as f64 / SMOOTHNESS as f64;
                let on_chord = from.towards(to, t * t * (3.0 - 2.0 * t));
                let bulge = (leaving * (1.0 - t) - arriving * t) * (t * (1.0 - t));
                points.push(on_chord + bulge);
            }
        }
        let mut distances = vec![0.0];
        let mut reached = 0.0;
        for &[a, b] in points.array_windows() {
            reached += a.distance(b);
            distances.push(reached);
        }
        Self { points, distances }
    }

    fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    /// Past either end, it carries straight on.
    fn at(&self, distance: f64) -> (Point, Point) {
        let last = self.points.len() - 1;
        let to = self.distances.partition_point(|&reached| reached < distance).clamp(1, last);
        let piece = (self.distances[to] - self.distances[to - 1]).max(SHORTEST_PIECE);
        let share = (distance - self.distances[to - 1]) / piece;
        let heading =
            |i: usize| (self.points[last.min(i + 1)] - self.points[i.saturating_sub(1)]).unit();
        (
            self.points[to - 1].towards(self.points[to], share),
            heading(to - 1).towards(heading(to), share.clamp(0.0, 1.0)).unit(),
        )
    }
}
