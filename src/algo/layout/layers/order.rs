//! Orders each level so that few links cross.
//!
//! Sweeps up and down sort each row by where its neighbours are. Sifting then slides each vertex
//! along its row to the best place nearby. The best of several starts is sifted further.

use rand::seq::SliceRandom;

use super::{Mesh, Random, Rows, Vertex, crossings, number};
use crate::algo::graph::Node;
use crate::support::{Result, Watch};

/// A part gets as many starts as this has room for its vertices, within the bounds below.
const VERTICES_FOR_STARTS: usize = 3000;
const FEWEST_STARTS: usize = 2;
const MOST_STARTS: usize = 8;
const MOST_SWEEPS: usize = 16;
const MOST_SIFTINGS: usize = 24;
/// A huge graph gets fewer rounds of each kind: as many as this has room for its links.
const LINKS_FOR_ROUNDS: usize = 4_000_000;
/// A phase ends after this many rounds in a row that gain less than one crossing in `WORTHWHILE`.
const PATIENCE: usize = 3;
const WORTHWHILE: u64 = 200;
/// How far a vertex may slide after a sweep, and in the last rounds.
const SHORT_SLIDE: usize = 4;
const LONG_SLIDE: usize = 24;
/// The orders that are kept as steps.
const MOST_KEPT: usize = 10;

/// For each connected part, ever better orders of its levels.
pub fn untangle(
    mesh: &Mesh,
    parts: &[Vec<Node>],
    random: &mut Random,
    watch: &Watch,
) -> Result<Vec<Vec<Rows>>> {
    let count = mesh.levels.len();
    let mut sorter = Sorter {
        mesh,
        watch,
        places: vec![0; count],
        last_walk: vec![0; count],
        walks: 0,
        most_rounds: (LINKS_FOR_ROUNDS / mesh.below.arc_count().max(1)).max(2),
        ends: Vec::new(),
        sliders: Vec::new(),
    };
    parts.iter().map(|members| sorter.untangle(members, random)).collect()
}

/// The orders that were each the best of their time.
struct History {
    orders: Vec<Rows>,
    fewest: u64,
}

impl History {
    fn offer(&mut self, rows: &Rows, crossings: u64) {
        if crossings < self.fewest {
            self.orders.truncate(MOST_KEPT - 1);
            self.orders.push(rows.clone());
            self.fewest = crossings;
        }
    }
}

/// A vertex, and where the places of its neighbours above and below start and end in a list.
#[derive(Clone, Copy)]
struct Slider {
    vertex: Vertex,
    bounds: [u32; 3],
}

struct Sorter<'a> {
    mesh: &'a Mesh,
    watch: &'a Watch,
    places: Vec<u32>,
    /// Which walk last met each vertex.
    last_walk: Vec<usize>,
    walks: usize,
    most_rounds: usize,
    /// Working room for sifting.
    ends: Vec<u32>,
    sliders: Vec<Slider>,
}

impl Sorter<'_> {
    fn untangle(&mut self, members: &[Node], random: &mut Random) -> Result<Vec<Rows>> {
        let mut history = History { orders: Vec::new(), fewest: u64::MAX };
        let mut seeds = members.to_vec();
        seeds.sort_by_key(|&node| self.mesh.levels[node as usize]);
        let mut rows = self.walk(&seeds, true);
        let size: usize = rows.iter().map(Vec::len).sum();
        for start in 0..(VERTICES_FOR_STARTS / size).clamp(FEWEST_STARTS, MOST_STARTS) {
            let is_downwards = start % 2 == 0;
            match start {
                0 => {}
                1 => seeds.reverse(),
                _ => seeds.shuffle(random),
            }
            if start > 0 {
                rows = self.walk(&seeds, is_downwards);
            }
            self.repeat(&mut rows, MOST_SWEEPS, &mut history, |sorter, rows, round| {
                sorter.sweep(rows, is_downwards == (round % 2 == 0))?;
                sorter.sift(rows, SHORT_SLIDE, round)
            })?;
            if history.fewest == 0 {
                return Ok(history.orders);
            }
        }
        rows = history.orders.last().cloned().unwrap_or(rows);
        self.repeat(&mut rows, MOST_SIFTINGS, &mut history, |sorter, rows, round| {
            sorter.sift(rows, LONG_SLIDE, round)
        })?;
        Ok(history.orders)
    }

    /// Runs rounds of some work for as long as they pay.
    fn repeat(
        &mut self,
        rows: &mut Rows,
        most: usize,
        history: &mut History,
        work: impl Fn(&mut Self, &mut Rows, usize) -> Result<()>,
    ) -> Result<()> {
        for row in rows.iter() {
            number(row, &mut self.places);
        }
        let mut fewest = crossings::count(self.mesh, rows, &self.places);
        history.offer(rows, fewest);
        let mut idle = 0;
        for round in 0..most.min(self.most_rounds) {
            if fewest == 0 || idle == PATIENCE {
                break;
            }
            work(self, rows, round)?;
            let crossings = crossings::count(self.mesh, rows, &self.places);
            history.offer(rows, crossings);
            idle = if crossings < fewest - fewest / WORTHWHILE { 0 } else { idle + 1 };
            fewest = fewest.min(crossings);
        }
        Ok(())
    }

    /// The rows in the order that a depth-first walk from the first seed meets them. A tree comes
    /// out with no crossings, and with its children as they were given.
    fn walk(&mut self, seeds: &[Vertex], is_downwards: bool) -> Rows {
        let Mesh { levels, above, below } = self.mesh;
        let (onwards, back) = if is_downwards { (below, above) } else { (above, below) };
        self.walks += 1;
        let mut rows = Rows::new();
        let mut waiting = vec![seeds[0]];
        while let Some(vertex) = waiting.pop() {
            if std::mem::replace(&mut self.last_walk[vertex as usize], self.walks) == self.walks {
                continue;
            }
            let level = levels[vertex as usize] as usize;
            rows.resize(rows.len().max(level + 1), Vec::new());
            rows[level].push(vertex);
            waiting.extend(back.of(vertex).iter().rev().chain(onwards.of(vertex).iter().rev()));
        }
        rows
    }

    /// Sorts each row by the mean place of its neighbours in the row before. A vertex with none
    /// stays where it is.
    fn sweep(&mut self, rows: &mut Rows, is_downwards: bool) -> Result<()> {
        let before = if is_downwards { &self.mesh.above } else { &self.mesh.below };
        let mut keyed: Vec<(f64, Vertex)> = Vec::new();
        for turn in 1..rows.len() {
            self.watch.check()?;
            let level = if is_downwards { turn } else { rows.len() - 1 - turn };
            let row = &mut rows[level];
            let is_led = |vertex: Vertex| !before.of(vertex).is_empty();
            keyed.clear();
            for &vertex in row.iter().filter(|&&vertex| is_led(vertex)) {
                let places = before.of(vertex).iter().map(|&next| self.places[next as usize]);
                let mean = places.map(f64::from).sum::<f64>() / before.of(vertex).len() as f64;
                keyed.push((mean, vertex));
            }
            keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (slot, (_, vertex)) in row.iter_mut().filter(|slot| is_led(**slot)).zip(&keyed) {
                *slot = *vertex;
            }
            number(row, &mut self.places);
        }
        Ok(())
    }

    fn sift(&mut self, rows: &mut Rows, reach: usize, round: usize) -> Result<()> {
        for turn in 0..rows.len() {
            let level = if round.is_multiple_of(2) { rows.len() - 1 - turn } else { turn };
            self.sift_row(&mut rows[level], reach)?;
        }
        Ok(())
    }

    fn sift_row(&mut self, row: &mut [Vertex], reach: usize) -> Result<()> {
        let Self { mesh, places, ends, sliders, .. } = self;
        ends.clear();
        sliders.clear();
        for &vertex in row.iter() {
            let mut bounds = [ends.len() as u32; 3];
            for (side, links) in [&mesh.above, &mesh.below].into_iter().enumerate() {
                ends.extend(links.of(vertex).iter().map(|&next| places[next as usize]));
                ends[bounds[side] as usize..].sort_unstable();
                bounds[side + 1] = ends.len() as u32;
            }
            sliders.push(Slider { vertex, bounds });
        }
        let saved = |left: &Slider, right: &Slider| {
            let on = |slider: &Slider, side: usize| {
                &ends[slider.bounds[side] as usize..slider.bounds[side + 1] as usize]
            };
            crossings::saved_by_swapping(on(left, 0), on(right, 0))
                + crossings::saved_by_swapping(on(left, 1), on(right, 1))
        };
        for &vertex in row.iter() {
            self.watch.check()?;
            let from = places[vertex as usize] as usize;
            let slider = sliders[from];
            // A move that gains nothing is still made: it passes a crossing on to the next level,
            // where it may be undone.
            let (mut best, mut to) = (0, from);
            let mut gain = 0;
            for place in (from.saturating_sub(reach)..from).rev() {
                gain += saved(&sliders[place], &slider);
                if gain >= best {
                    (best, to) = (gain, place);
                }
            }
            gain = 0;
            for (place, other) in sliders.iter().enumerate().skip(from + 1).take(reach) {
                gain += saved(&slider, other);
                if gain > best {
                    (best, to) = (gain, place);
                }
            }
            if to < from {
                sliders[to..=from].rotate_right(1);
            } else {
                sliders[from..=to].rotate_left(1);
            }
            for place in from.min(to)..=from.max(to) {
                places[sliders[place].vertex as usize] = place as u32;
            }
        }
        for (slot, slider) in row.iter_mut().zip(sliders) {
            *slot = slider.vertex;
        }
        Ok(())
    }
}
