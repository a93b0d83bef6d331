//! Lines and circles in a normal form, for a figure scaled to about one unit.

use crate::support::Point;

/// Things closer than this coincide.
pub const TOUCH: f64 = 1e-9;
/// A half chord's square below this is rounding error, so the curves are tangent.
const GRAZE: f64 = 1e-11;
/// A direction that no line of a figure is likely to have.
const SKEW: Point = Point::new(0.813_7, 0.581_3);
/// A fingerprint rounds each number to a grid. Its scale and offset are odd ones, so that round
/// numbers do not fall on the edge between two cells.
const GRID_SCALE: f64 = 1.234_567e7;
const GRID_OFFSET: f64 = 0.371;
/// 2⁶⁴ over the golden ratio: multiplying by it mixes the low bits into the high ones, and the
/// rotation brings those back down.
const FIBONACCI_HASH: u64 = 0x9e37_79b9_7f4a_7c15;
const HASH_ROTATION: u32 = 26;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Curve {
    /// The points whose dot product with the unit `normal` is `offset`.
    Line {
        normal: Point,
        offset: f64,
    },
    Circle {
        centre: Point,
        radius: f64,
    },
}

impl Curve {
    /// The line through a point, at right angles to `across`.
    #[inline]
    pub fn facing(through: Point, across: Point) -> Self {
        // Either normal would do. A skew direction picks one, so that upright lines are no edge
        // case.
        let sign = across.dot(SKEW);
        let normal = across * (1.0 / across.length()).copysign(sign);
        Self::Line { normal, offset: normal.dot(through) }
    }

    #[inline]
    pub fn line(p: Point, q: Point) -> Self {
        Self::facing(p, (q - p).left())
    }

    pub fn normal(self) -> Option<Point> {
        match self {
            Self::Line { normal, .. } => Some(normal),
            Self::Circle { .. } => None,
        }
    }

    #[inline]
    pub fn passes(self, p: Point) -> bool {
        match self {
            Self::Line { normal, offset } => (normal.dot(p) - offset).abs() < TOUCH,
            Self::Circle { centre, radius } => {
                ((p - centre).dot(p - centre) - radius * radius).abs() < 2.0 * TOUCH * radius
            }
        }
    }

    #[inline]
    fn numbers(self) -> [f64; 4] {
        match self {
            Self::Line { normal, offset } => [normal.x, normal.y, offset, 0.0],
            Self::Circle { centre, radius } => [centre.x, centre.y, 0.0, radius],
        }
    }

    #[inline]
    pub fn coincides(self, other: Self) -> bool {
        self.numbers().iter().zip(other.numbers()).all(|(a, b)| (a - b).abs() < TOUCH)
    }

    /// Nearly always the same for curves that coincide. A miss costs only a repeated branch.
    #[inline]
    pub fn fingerprint(self) -> u64 {
        let mix = |hash: u64, number: &f64| {
            let cell = (number * GRID_SCALE + GRID_OFFSET) as i64 as u64;
            (hash.rotate_left(HASH_ROTATION) ^ cell).wrapping_mul(FIBONACCI_HASH)
        };
        self.numbers().iter().fold(1, mix)
    }

    /// Where two curves meet: the first `count` of the points, in no particular order.
    #[inline(always)]
    pub fn crossings(self, other: Self) -> ([Point; 2], usize) {
        const NONE: ([Point; 2], usize) = ([Point::ZERO; 2], 0);
        let (foot, along, half_squared) = match (self, other) {
            (Self::Line { normal: a, offset: p }, Self::Line { normal: b, offset: q }) => {
                let sine = a.cross(b);
                return if sine.abs() < TOUCH {
                    NONE
                } else {
                    ([(a * q - b * p).left() / sine; 2], 1)
                };
            }
            (Self::Line { normal, offset }, Self::Circle { centre, radius })
            | (Self::Circle { centre, radius }, Self::Line { normal, offset }) => {
                let height = offset - normal.dot(centre);
                (centre + normal * height, normal.left(), radius * radius - height * height)
            }
            (Self::Circle { centre: a, radius: r }, Self::Circle { centre: b, radius: s }) => {
                let apart = (b - a).dot(b - a);
                if apart < GRAZE {
                    return NONE;
                }
                let inverse = 1.0 / apart;
                let share = 0.5 + 0.5 * (r * r - s * s) * inverse;
                (a.towards(b, share), (b - a).left(), r * r * inverse - share * share)
            }
        };
        if half_squared < GRAZE {
            return ([foot; 2], usize::from(half_squared > -GRAZE));
        }
        let half = along * half_squared.sqrt();
        ([foot + half, foot - half], 2)
    }
}

/// The part of a curve that is on the page: a given segment, ray or arc ends, and all else is
/// whole.
#[derive(Debug, Clone, Copy)]
pub struct Stroke {
    pub curve: Curve,
    /// Its points lie between these two values of their dot product with `along`.
    along: Point,
    ends: [f64; 2],
}

impl Stroke {
    pub fn whole(curve: Curve) -> Self {
        Self { curve, along: Point::ZERO, ends: [f64::NEG_INFINITY, f64::INFINITY] }
    }

    pub fn ray(from: Point, through: Point) -> Self {
        let along = (through - from).unit();
        Self {
            curve: Curve::line(from, through),
            along,
            ends: [along.dot(from) - TOUCH, f64::INFINITY],
        }
    }

    pub fn segment(from: Point, to: Point) -> Self {
        let ray = Self::ray(from, to);
        Self { ends: [ray.ends[0], ray.along.dot(to) + TOUCH], ..ray }
    }

    /// The arc of a circle that lies nearer to `middle` than `end` does.
    pub fn arc(centre: Point, middle: Point, end: Point) -> Self {
        let along = (middle - centre).unit();
        let curve = Curve::Circle { centre, radius: centre.distance(middle) };
        Self { curve, along, ends: [along.dot(end) - TOUCH, f64::INFINITY] }
    }

    pub fn is_whole(&self) -> bool {
        self.along == Point::ZERO
    }

    /// Whether a point of the curve lies between the ends.
    #[inline(always)]
    pub fn spans(&self, p: Point) -> bool {
        (self.ends[0]..=self.ends[1]).contains(&self.along.dot(p))
    }
}
