//! Orders each level so that few links cross.
//!
//! Sweeps up and down sort each row by where its neighbours are. Sifting then slides each vertex
//! along its row to the best place nearby. The best of several starts is sifted further.

use std::collections::VecDeque;

use rand::RngExt;

use super::{Mesh, Random, Rows, Vertex, crossings, number};
use crate::algo::graph::Node;
use crate::support::{Result, Watch};

/// A part gets as many starts as this has room for its vertices, within the bounds below.
const VERTICES_FOR_STARTS: usize = 3000;
const FEWEST_STARTS: usize = 2;
const MOST_STARTS: usize = 10;
/// Of a start's sweeps, the first few look only at the row before, and so carry one order through
/// all the levels. The rest look both ways, which leaves about a tenth fewer crossings.
const SWEEPS: usize = 10;
const ONE_SIDED_SWEEPS: usize = 3;
/// The sweeps from this one on are each followed by sifting.
const FIRST_SIFTED_SWEEP: usize = 6;
const MOST_SIFTINGS: usize = 24;
/// Sifting ends after this many rounds in a row that gain less than one crossing in `WORTHWHILE`.
const PATIENCE: usize = 2;
const WORTHWHILE: u64 = 200;
/// How far a vertex may slide after a sweep, and in the last rounds.
const SHORT_SLIDE: usize = 2;
const LONG_SLIDE: usize = 12;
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
    /// Working room for sifting.
    ends: Vec<u32>,
    sliders: Vec<Slider>,
}

impl Sorter<'_> {
    fn untangle(&mut self, members: &[Node], random: &mut Random) -> Result<Vec<Rows>> {
        let mut history = History { orders: Vec::new(), fewest: u64::MAX };
        let top = members.iter().min_by_key(|&&node| self.mesh.levels[node as usize]);
        let mut rows = self.walk(top.copied().unwrap_or_default(), true);
        history.offer(&rows, self.crossings(&rows));
        let size: usize = rows.iter().map(Vec::len).sum();
        for start in 0..(VERTICES_FOR_STARTS / size).clamp(FEWEST_STARTS, MOST_STARTS) {
            if history.fewest == 0 {
                return Ok(history.orders);
            }
            let is_downwards = start % 2 == 0;
            if start > 0 {
                rows = self.walk(members[random.random_range(0..members.len())], is_downwards);
            }
            for round in 0..SWEEPS {
                self.sweep(&mut rows, is_downwards == (round % 2 == 0), round >= ONE_SIDED_SWEEPS)?;
                if round >= FIRST_SIFTED_SWEEP {
                    self.sift(&mut rows, SHORT_SLIDE, round)?;
                }
            }
            self.sift(&mut rows, SHORT_SLIDE, SWEEPS)?;
            history.offer(&rows, self.crossings(&rows));
        }
        self.polish(&mut history)?;
        Ok(history.orders)
    }

    fn crossings(&self, rows: &Rows) -> u64 {
        crossings::count(self.mesh, rows, &self.places)
    }

    /// Sifts the best order for as long as that pays.
    fn polish(&mut self, history: &mut History) -> Result<()> {
        let mut rows = history.orders.last().cloned().unwrap_or_default();
        for row in &rows {
            number(row, &mut self.places);
        }
        let mut idle = 0;
        for round in 0..MOST_SIFTINGS {
            let before = history.fewest;
            if before == 0 || idle == PATIENCE {
                break;
            }
            self.sift(&mut rows, LONG_SLIDE, round)?;
            history.offer(&rows, self.crossings(&rows));
            idle = if history.fewest < before - before / WORTHWHILE { 0 } else { idle + 1 };
        }
        Ok(())
    }

    /// The rows in the order that a breadth-first walk meets them. From its root, a tree comes out
    /// with no crossings, and with its children as they were given.
    fn walk(&mut self, seed: Vertex, is_downwards: bool) -> Rows {
        let Mesh { levels, above, below } = self.mesh;
        let (onwards, back) = if is_downwards { (below, above) } else { (above, below) };
        self.walks += 1;
        let mut rows = Rows::new();
        let mut waiting = VecDeque::from([seed]);
        while let Some(vertex) = waiting.pop_front() {
            if std::mem::replace(&mut self.last_walk[vertex as usize], self.walks) == self.walks {
                continue;
            }
            let level = levels[vertex as usize] as usize;
            rows.resize(rows.len().max(level + 1), Vec::new());
            self.places[vertex as usize] = rows[level].len() as u32;
            rows[level].push(vertex);
            waiting.extend(back.of(vertex).iter().chain(onwards.of(vertex)));
        }
        rows
    }

    /// Sorts each row by the mean place of its neighbours, as a share of their row. A vertex with
    /// none in the row before stays where it is.
    fn sweep(&mut self, rows: &mut Rows, is_downwards: bool, looks_ahead: bool) -> Result<()> {
        let Mesh { above, below, .. } = self.mesh;
        let (before, ahead) = if is_downwards { (above, below) } else { (below, above) };
        let last = rows.len() - 1;
        let level = |turn: usize| if is_downwards { turn } else { last - turn };
        let mut keyed: Vec<(f64, Vertex)> = Vec::new();
        for turn in 1..=last {
            self.watch.check()?;
            let lengths = [turn - 1, last.min(turn + 1)].map(|turn| rows[level(turn)].len() as f64);
            let row = &mut rows[level(turn)];
            let is_led = |vertex: Vertex| !before.of(vertex).is_empty();
            let total = |neighbours: &[Vertex]| {
                neighbours.iter().map(|&next| u64::from(self.places[next as usize])).sum::<u64>()
            };
            keyed.clear();
            for &vertex in row.iter().filter(|&&vertex| is_led(vertex)) {
                let sides = [before.of(vertex), if looks_ahead { ahead.of(vertex) } else { &[] }];
                let sum = total(sides[0]) as f64 / lengths[0] + total(sides[1]) as f64 / lengths[1];
                keyed.push((sum / (sides[0].len() + sides[1].len()) as f64, vertex));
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
