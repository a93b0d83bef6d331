//! Places along the levels, after Brandes and Köpf (2001): each vertex lines up with a middle one
//! of its neighbours if it can. That is done from each of the four corners, and the results are
//! blended.

use rustc_hash::FxHashSet;

use super::{Mesh, Rows, Vertex, places_in};
use crate::algo::graph::Adjacency;
use crate::support::{Result, Watch};

/// Lining up can leave a node far to one side of its neighbours, which a few passes mend.
const CENTRINGS: usize = 2;

/// The least distance between the middles of two vertices that are side by side.
type Spacing<'a> = &'a dyn Fn(usize, usize) -> f64;

/// The place of each vertex. Those from `node_count` on are bends.
pub fn straighten(
    mesh: &Mesh,
    rows: &Rows,
    node_count: usize,
    spacing: Spacing,
    watch: &Watch,
) -> Result<Vec<f64>> {
    let count = mesh.levels.len();
    let barred = links_across_long_edges(mesh, rows, node_count);
    let mut layouts = Vec::new();
    for (from_top, from_left) in [(true, true), (true, false), (false, true), (false, false)] {
        watch.check()?;
        let mut turned = rows.clone();
        if !from_top {
            turned.reverse();
        }
        for row in turned.iter_mut().filter(|_| !from_left) {
            row.reverse();
        }
        let heads = line_up(&turned, if from_top { &mesh.above } else { &mesh.below }, &barred);
        let sign = if from_left { 1.0 } else { -1.0 };
        let across: Vec<f64> = compact(&turned, &heads, spacing).iter().map(|x| sign * x).collect();
        let low = across.iter().copied().fold(f64::INFINITY, f64::min);
        let high = across.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        layouts.push((across, if from_left { low } else { high }, from_left, high - low));
    }
    let narrowest = layouts.iter().map(|(.., width)| *width).fold(f64::INFINITY, f64::min);
    let blend = |vertex: usize| {
        let mut places = [0, 1, 2, 3].map(|corner| {
            let (across, edge, from_left, _) = &layouts[corner];
            across[vertex] - edge + if *from_left { -narrowest } else { narrowest } / 2.0
        });
        places.sort_unstable_by(f64::total_cmp);
        (places[1] + places[2]) / 2.0
    };
    let mut across: Vec<f64> = (0..count).map(blend).collect();
    for _ in 0..CENTRINGS {
        watch.check()?;
        for row in rows.iter().chain(rows.iter().rev()) {
            centre_nodes(mesh, row, node_count, spacing, &mut across);
        }
    }
    Ok(across)
}

/// Moves each node of a row towards the middle of its neighbours, as far as it has room and its
/// links get no longer in total.
fn centre_nodes(mesh: &Mesh, row: &[Vertex], nodes: usize, spacing: Spacing, across: &mut [f64]) {
    let mut pulls = Vec::new();
    for (place, &node) in row.iter().enumerate().filter(|(_, vertex)| (**vertex as usize) < nodes) {
        let neighbours = mesh.above.of(node).iter().chain(mesh.below.of(node));
        pulls.clear();
        pulls.extend(neighbours.map(|&next| across[next as usize]));
        if pulls.is_empty() {
            continue;
        }
        pulls.sort_unstable_by(f64::total_cmp);
        let mean = pulls.iter().sum::<f64>() / pulls.len() as f64;
        let mut x = mean.clamp(pulls[(pulls.len() - 1) / 2], pulls[pulls.len() / 2]);
        let node = node as usize;
        if let Some(&left) = row[..place].last() {
            x = x.max(across[left as usize] + spacing(left as usize, node));
        }
        if let Some(&right) = row.get(place + 1) {
            x = x.min(across[right as usize] - spacing(node, right as usize));
        }
        across[node] = x;
    }
}

/// The links that cross one between two bends, lesser end first. They must give way, so that long
/// edges run straight.
fn links_across_long_edges(
    mesh: &Mesh,
    rows: &Rows,
    node_count: usize,
) -> FxHashSet<(Vertex, Vertex)> {
    let places = places_in(rows, mesh.levels.len());
    let is_bend = |vertex: Vertex| vertex as usize >= node_count;
    let bend_above = |vertex: Vertex| match mesh.above.of(vertex) {
        &[upper] if is_bend(vertex) && is_bend(upper) => Some(places[upper as usize]),
        _ => None,
    };
    let mut barred = FxHashSet::default();
    for row in rows {
        let mut low = 0;
        for stretch in row.split_inclusive(|&vertex| bend_above(vertex).is_some()) {
            let high = stretch.last().and_then(|&last| bend_above(last)).unwrap_or(u32::MAX);
            for &vertex in stretch.iter().filter(|&&vertex| bend_above(vertex).is_none()) {
                for &upper in mesh.above.of(vertex) {
                    if !(low..=high).contains(&places[upper as usize]) {
                        barred.insert((upper.min(vertex), upper.max(vertex)));
                    }
                }
            }
            low = high;
        }
    }
    barred
}

/// Gathers vertices into upright columns, and gives the first vertex of each one's column.
fn line_up(rows: &Rows, before: &Adjacency, barred: &FxHashSet<(Vertex, Vertex)>) -> Vec<Vertex> {
    let places = places_in(rows, before.node_count());
    let mut heads: Vec<Vertex> = (0..before.node_count() as Vertex).collect();
    let mut neighbours = Vec::new();
    for row in rows {
        let mut first_free = 0;
        for &vertex in row.iter().filter(|&&vertex| !before.of(vertex).is_empty()) {
            before.of(vertex).clone_into(&mut neighbours);
            neighbours.sort_unstable_by_key(|&next| places[next as usize]);
            let middles = &neighbours[(neighbours.len() - 1) / 2..=neighbours.len() / 2];
            let is_free = |&&next: &&Vertex| {
                places[next as usize] >= first_free
                    && !barred.contains(&(next.min(vertex), next.max(vertex)))
            };
            if let Some(&next) = middles.iter().find(is_free) {
                heads[vertex as usize] = heads[next as usize];
                first_free = places[next as usize] + 1;
            }
        }
    }
    heads
}

/// Pushes the columns to the left, and then closes up any that this leaves far from the next.
fn compact(rows: &Rows, heads: &[Vertex], spacing: Spacing) -> Vec<f64> {
    let pairs = rows.iter().flat_map(|row| row.array_windows()).map(|&[left, right]| {
        let (left, right) = (left as usize, right as usize);
        (heads[left], (heads[right] as usize, spacing(left, right)))
    });
    let to_the_right = Adjacency::new(heads.len(), pairs);
    let mut awaited = vec![0; heads.len()];
    for (_, (right, _)) in to_the_right.arcs() {
        awaited[right] += 1;
    }
    let is_ready = |&column: &usize| heads[column] as usize == column && awaited[column] == 0;
    let mut order: Vec<usize> = (0..heads.len()).filter(is_ready).collect();
    let mut across = vec![0.0_f64; heads.len()];
    let mut placed = 0;
    while let Some(&column) = order.get(placed) {
        placed += 1;
        for &(right, room) in to_the_right.of(column as Vertex) {
            across[right] = across[right].max(across[column] + room);
            awaited[right] -= 1;
            if awaited[right] == 0 {
                order.push(right);
            }
        }
    }
    for &column in order.iter().rev() {
        let limits = to_the_right.of(column as Vertex).iter();
        if let Some(limit) = limits.map(|&(right, room)| across[right] - room).reduce(f64::min) {
            across[column] = limit;
        }
    }
    heads.iter().map(|&head| across[head as usize]).collect()
}
