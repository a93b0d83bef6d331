//! Cuts lines and areas down to what is visible, so that the work of painting never depends on what
//! is not.
//!
//! A long loop gives up when the work is called off, which the page then reports.

use crate::support::outline::sides;
use crate::support::{Point, Rect, stop};

/// How far a flattened curve may stray, in pixels.
const TOLERANCE: f64 = 0.03;

/// The parts of a line within an area.
pub fn line(points: Vec<Point>, area: Rect) -> Vec<Vec<Point>> {
    if points.iter().all(|&p| area.contains(p)) {
        return vec![points];
    }
    let mut parts: Vec<Vec<Point>> = Vec::new();
    for [from, to] in points.array_windows().filter_map(|&[a, b]| segment(a, b, area)) {
        if stop::is_requested() {
            break;
        }
        match parts.last_mut() {
            Some(part) if part.last() == Some(&from) => part.push(to),
            _ => parts.push(vec![from, to]),
        }
    }
    parts
}

fn segment(mut a: Point, mut b: Point, area: Rect) -> Option<[Point; 2]> {
    for side in Side::of(area) {
        match (side.keeps(a), side.keeps(b)) {
            (false, false) => return None,
            (false, true) => a = side.crossing(b, a),
            (true, false) => b = side.crossing(a, b),
            (true, true) => {}
        }
    }
    Some([a, b])
}

/// The part of a polygon within an area (Sutherland and Hodgman).
pub fn polygon(mut points: Vec<Point>, area: Rect) -> Vec<Point> {
    for side in Side::of(area) {
        if points.iter().all(|&p| side.keeps(p)) {
            continue;
        }
        let mut kept = Vec::new();
        for (a, b) in sides(&points) {
            if stop::is_requested() {
                return Vec::new();
            }
            match (side.keeps(a), side.keeps(b)) {
                (true, true) => kept.push(a),
                (true, false) => kept.extend([a, side.crossing(a, b)]),
                (false, true) => kept.push(side.crossing(b, a)),
                (false, false) => {}
            }
        }
        points = kept;
    }
    points
}

pub fn rect(rect: Rect, area: Rect) -> Option<Rect> {
    let min = Rect::new(rect.min, area.min).max;
    let max = Rect::new(rect.max, area.max).min;
    (min.x < max.x && min.y < max.y).then_some(Rect { min, max })
}

#[derive(Clone, Copy)]
struct Side {
    vertical: bool,
    at: f64,
    inwards: f64,
}

impl Side {
    fn of(Rect { min, max }: Rect) -> [Self; 4] {
        [(true, min.x, 1.0), (true, max.x, -1.0), (false, min.y, 1.0), (false, max.y, -1.0)]
            .map(|(vertical, at, inwards)| Self { vertical, at, inwards })
    }

    fn depth(self, p: Point) -> f64 {
        (if self.vertical { p.x } else { p.y } - self.at) * self.inwards
    }

    fn keeps(self, p: Point) -> bool {
        self.depth(p) >= 0.0
    }

    fn crossing(self, inside: Point, outside: Point) -> Point {
        let p = inside
            .towards(outside, self.depth(inside) / (self.depth(inside) - self.depth(outside)));
        if self.vertical { Point::new(self.at, p.y) } else { Point::new(p.x, self.at) }
    }
}

/// Points along a curve from 0 to 1: close together within the area, and few outside it.
pub fn flatten(curve: impl Fn(f64) -> Point, area: Rect) -> Vec<Point> {
    const FIRST_PIECES: usize = 8;
    let mut points = vec![curve(0.0)];
    let mut ends: Vec<f64> =
        (1..=FIRST_PIECES).rev().map(|i| i as f64 / FIRST_PIECES as f64).collect();
    let mut start = 0.0;
    while let Some(&end) = ends.last() {
        let (from, to, half) = (points[points.len() - 1], curve(end), (start + end) / 2.0);
        let stray = curve(half).distance(from.towards(to, 0.5));
        if stray > TOLERANCE
            && end - start > 1e-9
            && Rect::new(from, to).grown(2.0 * stray).overlaps(area)
        {
            ends.push(half);
        } else {
            points.push(to);
            start = end;
            ends.pop();
        }
    }
    points
}

/// Of each run of points within a sliver of a pixel's width, keeps the ends, the highest and the
/// lowest: the rest add nothing to the picture of a long series.
pub fn thin(points: Vec<Point>) -> Vec<Point> {
    const SLIVERS_IN_A_PIXEL: f64 = 4.0;
    const FEWEST_WORTH_THINNING: usize = 1000;
    if points.len() < FEWEST_WORTH_THINNING {
        return points;
    }
    let sliver = |p: &Point| (p.x * SLIVERS_IN_A_PIXEL) as i64;
    let mut kept = Vec::new();
    for run in points.chunk_by(|a, b| sliver(a) == sliver(b)) {
        if stop::is_requested() {
            break;
        }
        let extreme = |sign: f64| {
            (0..run.len())
                .fold(0, |best, i| if sign * run[i].y > sign * run[best].y { i } else { best })
        };
        let mut picks = [0, extreme(1.0), extreme(-1.0), run.len() - 1];
        picks.sort_unstable();
        kept.extend(picks.map(|i| run[i]));
    }
    kept.dedup();
    kept
}

/// Cuts a line into dashes. The pattern gives lengths that are drawn and skipped in turn.
pub fn dashes(points: &[Point], pattern: &[f64], mut emit: impl FnMut(Vec<Point>)) {
    let mut dash = points[..1].to_vec();
    let (mut phase, mut left) = (0, pattern[0]);
    for &[mut from, to] in points.array_windows() {
        while !stop::is_requested() {
            let length = from.distance(to);
            let ends_here = length > left;
            from = if ends_here { from.towards(to, left / length) } else { to };
            if phase % 2 == 0 {
                dash.push(from);
            }
            if !ends_here {
                left -= length;
                break;
            }
            phase += 1;
            left = pattern[phase % pattern.len()];
            if phase % 2 == 0 {
                emit(std::mem::replace(&mut dash, vec![from]));
            }
        }
    }
    emit(dash);
}

/// Takes a length off the end of a line, measured straight from its last point.
pub fn shorten(points: &mut Vec<Point>, length: f64) {
    let Some(&end) = points.last().filter(|_| length > 0.0) else { return };
    let mut inside = end;
    while let Some(&last) = points.last() {
        let (near, far) = (inside.distance(end), last.distance(end));
        if far > length {
            return points.push(inside.towards(last, (length - near) / (far - near)));
        }
        inside = last;
        points.pop();
    }
}
