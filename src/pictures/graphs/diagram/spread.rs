//! Turns the points of a free layout into places on the page, where the nodes stand apart.

use super::outline::{Outline, cross, distance_to_segment};
use super::words::Words;
use crate::algo::graph::Graph;
use crate::algo::layout::Layout;
use crate::support::{Point, Rect, Result, stop};

/// In pixels: the part of a usual edge that shows, and what it adds on either side of a label.
const BARE_EDGE: f64 = 62.0;
const BESIDE_LABEL: f64 = 18.0;
/// The least room between two nodes, which is enough for an arrow or for an edge to pass.
const ROOM: f64 = 36.0;
/// Pinned nodes that would need a wider picture than this to stand apart are moved instead.
const WIDEST: f64 = 4000.0;
/// In degrees. A greater turn would make a wide picture tall.
const MOST_TURN: f64 = 30.0;
pub const AS_IT_IS: [Point; 2] = [Point::new(1.0, 0.0), Point::new(0.0, 1.0)];
const MOST_PUSHES: usize = 200;
/// A node is in the way of an edge if it is nearer than this share of a usual edge.
const IN_THE_WAY: f64 = 0.2;

/// The pixels to a unit of the layout.
pub fn scale(graph: &Graph, layout: &Layout, words: &Words) -> f64 {
    let points = layout.positions();
    // How far apart two centres must be, along their line, to leave some room between the nodes.
    let needed = |a: usize, b: usize, room: f64| {
        words.shapes[a].swept_by(words.shapes[b]).grown(room).reach((points[b] - points[a]).unit())
    };
    let (mut wanted, mut given) = (0.0, 0.0);
    for (&(from, to), label) in graph.edges().iter().zip(&words.labels) {
        let (from, to) = (from as usize, to as usize);
        if from != to {
            let direction = (points[to] - points[from]).unit();
            let half = label.as_ref().map_or(0.0, |(_, area)| area.reach(direction));
            wanted += needed(from, to, BARE_EDGE.max(2.0 * (half + BESIDE_LABEL)));
            given += points[from].distance(points[to]);
        }
    }
    let span = Rect::around(points.iter().copied()).unwrap_or_default().size().length();
    let mut scale = if given > 0.0 { wanted / given } else { ROOM / span };
    let pinned: Vec<usize> = (0..points.len()).filter(|&node| layout.is_pinned(node)).collect();
    for (i, &a) in pinned.iter().enumerate() {
        for &b in &pinned[..i] {
            let enough = needed(a, b, ROOM + 1.0) / points[a].distance(points[b]);
            scale = scale.max(enough.min(WIDEST / span));
        }
    }
    if scale.is_finite() { scale.min(WIDEST * points.len() as f64 / span) } else { 1.0 }
}

/// Where the x and the y axis go, for a picture that is squared up and reads from its first node:
/// that lies to the left, and above.
pub fn orientation(graph: &Graph, points: &[Point]) -> [Point; 2] {
    let turn = squaring(graph, points);
    let first = points.first().map_or(Point::ZERO, |&point| point - Point::mean(points));
    let Point { x, y } = first.turned(turn);
    let flip = |axis: Point| Point::new(-axis.x * x.signum(), axis.y * y.signum());
    AS_IT_IS.map(|axis| flip(axis.turned(turn)))
}

/// The least turn, in degrees, that makes the most edges level or upright.
fn squaring(graph: &Graph, points: &[Point]) -> f64 {
    let off_square = |degrees: f64| (degrees + 45.0).rem_euclid(90.0) - 45.0;
    let edges = graph.edges().iter().filter(|(from, to)| from != to);
    let mut tilts: Vec<f64> = edges
        .map(|&(a, b)| off_square((points[b as usize] - points[a as usize]).degrees()))
        .collect();
    tilts.retain(|tilt| tilt.abs() <= MOST_TURN);
    // The last of equals is the one that is picked.
    tilts.sort_by(|a, b| b.abs().total_cmp(&a.abs()));
    let alike = |tilt: &&f64| tilts.iter().filter(|other| (*other - *tilt).abs() < 1.0).count();
    tilts.iter().max_by_key(alike).map_or(0.0, |tilt| -tilt)
}

/// Parts the nodes that are too close. A pinned one gives way only to another.
pub fn push_apart(nodes: &mut [Outline], layout: &Layout) -> Result<()> {
    for _ in 0..MOST_PUSHES {
        stop::check()?;
        let mut is_clear = true;
        for b in 0..nodes.len() {
            for a in 0..b {
                let lacking = ROOM - nodes[a].gap_to(nodes[b]);
                if lacking <= 0.0 {
                    continue;
                }
                is_clear = false;
                let push = (nodes[b].centre - nodes[a].centre).unit() * (lacking + 1.0);
                let share = match (layout.is_pinned(a), layout.is_pinned(b)) {
                    (true, false) => 0.0,
                    (false, true) => 1.0,
                    (true, true) | (false, false) => 0.5,
                };
                nodes[a].centre -= push * share;
                nodes[b].centre += push * (1.0 - share);
            }
        }
        if is_clear {
            break;
        }
    }
    Ok(())
}

/// How many pairs of straight edges would cross, and how many edges would graze a node.
pub fn tangles(graph: &Graph, points: &[Point]) -> usize {
    let edges = graph.edges().iter().filter(|(from, to)| from != to);
    let lines: Vec<[Point; 2]> = edges.map(|&(a, b)| [a, b].map(|n| points[n as usize])).collect();
    let usual = lines.iter().map(|[a, b]| a.distance(*b)).sum::<f64>() / lines.len().max(1) as f64;
    let mut count = 0;
    for (i, &line) in lines.iter().enumerate() {
        count += lines[..i].iter().filter(|&&other| cross(line, other)).count();
        let others = points.iter().filter(|point| !line.contains(point));
        count += others.filter(|&&p| distance_to_segment(p, line) < IN_THE_WAY * usual).count();
    }
    count
}
