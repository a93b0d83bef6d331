use crate::support::Point;

/// One piece of an outline. A place on it is a distance from `a` in lengths of `ab`, or degrees
/// past `start`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Curve {
    Straight { a: Point, b: Point, from: f64, to: f64 },
    Round { centre: Point, radius: f64, start: f64, sweep: f64 },
}

impl Curve {
    pub fn segment(a: Point, b: Point) -> Self {
        Self::Straight { a, b, from: 0.0, to: 1.0 }
    }

    /// Its first and last places, which may be infinite.
    pub fn span(self) -> [f64; 2] {
        match self {
            Self::Straight { from, to, .. } => [from, to],
            Self::Round { sweep, .. } => [0.0, sweep],
        }
    }

    pub fn at(self, place: f64) -> Point {
        match self {
            Self::Straight { b, .. } if place == 1.0 => b,
            Self::Straight { a, b, .. } => a.towards(b, place),
            Self::Round { centre, radius, start, .. } => {
                centre + Point::heading(start + place) * radius
            }
        }
    }

    /// The place on it that is nearest to a point.
    pub fn place(self, p: Point) -> f64 {
        match self {
            Self::Straight { a, b, from, to } => {
                ((p - a).dot(b - a) / (b - a).dot(b - a)).clamp(from, to)
            }
            Self::Round { centre, start, sweep, .. } => {
                let past = ((p - centre).degrees() - start).rem_euclid(360.0);
                if past <= sweep {
                    return past;
                }
                let is_nearer_the_end = past - sweep < 360.0 - past;
                if is_nearer_the_end { sweep } else { 0.0 }
            }
        }
    }

    pub fn nearest(self, p: Point) -> Point {
        match self {
            Self::Round { centre, radius, sweep: 360.0, .. } => {
                centre + (p - centre).unit() * radius
            }
            Self::Round { .. } | Self::Straight { .. } => self.at(self.place(p)),
        }
    }

    pub fn distance(self, p: Point) -> f64 {
        self.nearest(p).distance(p)
    }

    /// A quick floor under the distance between two pieces, which spares most pairs of two
    /// polygons' sides.
    #[inline]
    pub fn least_gap(self, other: Self) -> f64 {
        let (
            Self::Straight { a, b, from: 0.0, to: 1.0 },
            Self::Straight { a: c, b: d, from: 0.0, to: 1.0 },
        ) = (self, other)
        else {
            return 0.0;
        };
        let apart = |a: f64, b: f64, c: f64, d: f64| {
            ((a + b - c - d).abs() - (a - b).abs() - (c - d).abs()) / 2.0
        };
        apart(a.x, b.x, c.x, d.x).max(apart(a.y, b.y, c.y, d.y))
    }

    /// Its ends, or for a line one point of it.
    pub fn ends(self) -> impl Iterator<Item = Point> {
        let [from, to] = self.span();
        [from.max(0.0), to]
            .into_iter()
            .filter(|place| place.is_finite())
            .map(move |place| self.at(place))
    }

    pub fn length(self) -> f64 {
        match self {
            Self::Straight { a, b, from, to } => a.distance(b) * (to - from),
            Self::Round { radius, sweep, .. } => radius * sweep.to_radians(),
        }
    }
}
