//! Whether a polygon is simple enough to have one inside.
//!
//! It may touch itself, or run back along a side, as a ring that is cut open does. What matters to
//! its area is that it goes round every place at most once, and always the same way.

use crate::support::outline::sides;
use crate::support::{Point, Result, Watch};

/// Up to this many, a sweep is quick in any direction.
const FEW_CORNERS: usize = 100;

/// A place near which the outline crosses itself, or goes round twice. Overlaps thinner than
/// `slack` do not count.
pub(super) fn self_crossing(corners: &[Point], slack: f64, watch: &Watch) -> Result<Option<Point>> {
    if corners.len() == 3 || is_star_shaped(corners) {
        return Ok(None);
    }
    if corners.len() <= FEW_CORNERS {
        return sweep(corners, slack, watch);
    }
    // The sweep takes longer the more sides it meets at once, so the teeth of a comb are stood up.
    let turn = 90.0 - prevailing_direction(corners);
    let turned: Vec<Point> = corners.iter().map(|corner| corner.turned(turn)).collect();
    Ok(sweep(&turned, slack, watch)?.map(|place| place.turned(-turn)))
}

/// In degrees: the way that the long sides mostly run.
fn prevailing_direction(corners: &[Point]) -> f64 {
    // Squaring as complex numbers doubles each angle, so that opposite sides agree.
    let mut doubled = Point::ZERO;
    for (a, b) in sides(corners) {
        let Point { x, y } = b - a;
        doubled += Point::new(x * x - y * y, 2.0 * x * y);
    }
    doubled.degrees() / 2.0
}

/// Whether it goes once round its mean and never turns back, as most polygons do.
fn is_star_shaped(corners: &[Point]) -> bool {
    let centre = Point::mean(corners);
    let way = (corners[0] - centre).cross(corners[1] - centre).signum();
    let mut passes = 0;
    for (a, b) in sides(corners) {
        if (a - centre).cross(b - centre) * way <= 0.0 {
            return false;
        }
        passes += usize::from(a.y <= centre.y && b.y > centre.y);
    }
    passes == 1
}

#[derive(Clone, Copy)]
struct Side {
    left: Point,
    right: Point,
    /// What passing it upwards adds to the winding number: 1 or -1.
    winding: i32,
    /// The height that a distance of the slack from it comes to. A steep side's is greater.
    blur: f64,
}

impl Side {
    fn new(from: Point, to: Point, slack: f64) -> Self {
        let (left, right, winding) = if from.x < to.x { (from, to, 1) } else { (to, from, -1) };
        Self { left, right, winding, blur: slack * left.distance(right) / (right.x - left.x) }
    }

    fn at(&self, x: f64) -> Point {
        self.left.towards(self.right, (x - self.left.x) / (self.right.x - self.left.x))
    }
}

/// Cuts the plane into upright slabs at the corners, and checks the sides that span each one.
fn sweep(corners: &[Point], slack: f64, watch: &Watch) -> Result<Option<Point>> {
    let mut cuts: Vec<f64> = corners.iter().map(|corner| corner.x).collect();
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();
    let mut waiting: Vec<Side> =
        sides(corners).filter(|(a, b)| a.x != b.x).map(|(a, b)| Side::new(a, b, slack)).collect();
    waiting.sort_by(|a, b| b.left.x.total_cmp(&a.left.x));

    let mut spanning: Vec<Side> = Vec::new();
    // The winding number of the inside, once some of it has been met.
    let mut inside = None;
    for &[left, right] in cuts.array_windows() {
        watch.check()?;
        spanning.retain(|side| side.right.x > left);
        while let Some(side) = waiting.pop_if(|side| side.left.x <= left) {
            spanning.push(side);
        }
        if right - left <= slack {
            continue;
        }
        let middle = left.midpoint(right);
        spanning.sort_by(|a, b| a.at(middle).y.total_cmp(&b.at(middle).y));
        let mut winding = 0;
        for [lower, upper] in spanning.array_windows() {
            let gap = |x: f64| upper.at(x).y - lower.at(x).y;
            let blur = lower.blur.max(upper.blur);
            if gap(left).min(gap(right)) < -blur {
                let share = gap(left) / (gap(left) - gap(right));
                return Ok(Some(lower.at(left).towards(lower.at(right), share)));
            }
            winding += lower.winding;
            if winding == 0 || gap(middle) <= blur {
                continue;
            }
            if winding.abs() > 1 || winding != *inside.get_or_insert(winding) {
                // The crossing is on the cut, where a corner or an upright side met an older side.
                let older = if lower.left.x < left { lower } else { upper };
                return Ok(Some(older.at(left)));
            }
        }
    }
    Ok(None)
}
