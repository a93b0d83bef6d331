use serde::{Deserialize, Serialize};

use super::{Curve, tolerance};
use crate::bail;
use crate::support::outline::{extremes_of_arc, sides};
use crate::support::text::{brief, counted};
use crate::support::{Point, Rect, Result};

/// Squares of sizes in this range neither overflow nor vanish.
const SIZES: std::ops::RangeInclusive<f64> = 1e-100..=1e100;
const MOST_CORNERS: usize = 100_000;

/// Every method expects a shape that has passed [`Shape::checked`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Shape {
    Point(Point),
    Segment(Point, Point),
    Line(Point, Point),
    /// From the first point, through the second.
    Ray(Point, Point),
    Circle {
        centre: Point,
        radius: f64,
    },
    /// Anticlockwise from `start`, in degrees.
    Arc {
        centre: Point,
        radius: f64,
        start: f64,
        sweep: f64,
    },
    Polygon(Vec<Point>),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Labelled {
    pub shape: Shape,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
}

impl From<Shape> for Labelled {
    fn from(shape: Shape) -> Self {
        Self { shape, label: None }
    }
}

impl Labelled {
    /// The points that its label names: itself, or its corners.
    pub fn named_points(&self) -> Vec<(String, Point)> {
        let Some(label) = &self.label else { return Vec::new() };
        let named = if let Shape::Point(p) = self.shape {
            Some(vec![(&label[..], p)])
        } else {
            self.shape.named_corners(label)
        };
        named.into_iter().flatten().map(|(name, p)| (name.into(), p)).collect()
    }
}

/// "A B C" by its spaces, or "ABC" and "A'B'C'" by its capitals.
fn corner_names(text: &str) -> Vec<&str> {
    let is_name =
        |word: &&str| word.starts_with(char::is_uppercase) && !word.contains(char::is_lowercase);
    let names: Vec<&str> = if text.contains(' ') {
        text.split_whitespace().collect()
    } else {
        let starts: Vec<usize> =
            text.match_indices(char::is_uppercase).map(|(i, _)| i).chain([text.len()]).collect();
        if starts[0] > 0 {
            return Vec::new();
        }
        starts.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect()
    };
    if names.iter().all(is_name) { names } else { Vec::new() }
}

impl Shape {
    /// The arc between two angles, whichever is the larger. A full turn or more is a whole circle's
    /// worth.
    pub fn arc(centre: Point, radius: f64, from: f64, to: f64) -> Self {
        Self::Arc {
            centre,
            radius,
            start: super::wrapped(from.min(to)),
            sweep: (to - from).abs().min(360.0),
        }
    }

    /// The shape, unless it is degenerate or out of range.
    pub fn checked(self) -> Result<Self> {
        self.check()?;
        Ok(self)
    }

    pub fn check(&self) -> Result<()> {
        if let Some((_, radius)) = self.circle()
            && !SIZES.contains(&radius)
        {
            bail!(
                "the radius is {}", brief(radius);
                "a radius is above 0, between 1e-100 and 1e100"
            );
        }
        if let Self::Arc { start, sweep, .. } = *self
            && !(start.is_finite() && sweep > 0.0 && sweep <= 360.0)
        {
            bail!(
                "the arc sweeps {} degrees", brief(sweep);
                "give two different angles, at most 360 apart"
            );
        }
        if let Self::Polygon(corners) = self
            && !(3..=MOST_CORNERS).contains(&corners.len())
        {
            bail!(
                "the polygon has {}", counted(corners.len(), "point");
                "give from 3 to 100,000 corners"
            );
        }
        let in_range = |p: &Point| p.x.abs() <= *SIZES.end() && p.y.abs() <= *SIZES.end();
        let centre = self.circle().map(|(centre, _)| centre);
        if !self.vertices().iter().chain(&centre).all(in_range) {
            bail!(
                "the {} lies too far out", self.kind();
                "keep coordinates between -1e100 and 1e100"
            );
        }
        let same = |a: Point, b: Point| a.distance(b) <= tolerance(0.0, a).max(*SIZES.start());
        if let Some((a, b)) = self.straight()
            && same(a, b)
        {
            bail!(
                "both points of the {} are ({}, {})", self.kind(), brief(a.x), brief(a.y);
                "give two different points"
            );
        }
        if let Self::Polygon(corners) = self {
            if let Some(i) = sides(corners).position(|(a, b)| same(a, b)) {
                let next = (i + 1) % corners.len();
                bail!(
                    "corners {i} and {next} of the polygon are the same point";
                    "give each corner once: the polygon closes itself"
                );
            }
            let base = (corners[1] - corners[0]).unit();
            let slack = self.slack();
            if corners.iter().all(|&p| base.cross(p - corners[0]).abs() <= slack) {
                bail!("the polygon's corners are all in one line"; "move one of them off it");
            }
        }
        Ok(())
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Point(_) => "point",
            Self::Segment(..) => "segment",
            Self::Line(..) => "line",
            Self::Ray(..) => "ray",
            Self::Circle { .. } => "circle",
            Self::Arc { .. } => "arc",
            Self::Polygon(_) => "polygon",
        }
    }

    /// Its corners, its ends, or the two points that define it. A circle has none.
    pub fn vertices(&self) -> Vec<Point> {
        match *self {
            Self::Point(p) => vec![p],
            Self::Segment(a, b) | Self::Line(a, b) | Self::Ray(a, b) => vec![a, b],
            Self::Circle { .. } => Vec::new(),
            Self::Arc { centre, radius, start, sweep } => [start, start + sweep]
                .map(|degrees| centre + Point::heading(degrees) * radius)
                .into(),
            Self::Polygon(ref corners) => corners.clone(),
        }
    }

    /// A polygon's sides, as segments. Any other curve is its own one piece, and a point has none.
    pub fn pieces(&self) -> Vec<Self> {
        match self {
            Self::Point(_) => Vec::new(),
            Self::Polygon(corners) => sides(corners).map(|(a, b)| Self::Segment(a, b)).collect(),
            Self::Segment(..)
            | Self::Line(..)
            | Self::Ray(..)
            | Self::Circle { .. }
            | Self::Arc { .. } => vec![self.clone()],
        }
    }

    pub fn is_point(&self) -> bool {
        matches!(self, Self::Point(_))
    }

    /// The corners of a polygon or the ends of a segment, if the label has a name for each.
    pub fn named_corners<'a>(&self, label: &'a str) -> Option<Vec<(&'a str, Point)>> {
        let names = corner_names(label);
        let corners = self.vertices();
        let fits =
            matches!(self, Self::Polygon(_) | Self::Segment(..)) && names.len() == corners.len();
        fits.then(|| names.into_iter().zip(corners).collect())
    }

    /// The two points that define a segment, a line or a ray.
    pub fn straight(&self) -> Option<(Point, Point)> {
        match *self {
            Self::Segment(a, b) | Self::Line(a, b) | Self::Ray(a, b) => Some((a, b)),
            Self::Point(_) | Self::Circle { .. } | Self::Arc { .. } | Self::Polygon(_) => None,
        }
    }

    /// The centre and radius of a circle or an arc.
    pub fn circle(&self) -> Option<(Point, f64)> {
        match *self {
            Self::Circle { centre, radius } | Self::Arc { centre, radius, .. } => {
                Some((centre, radius))
            }
            Self::Point(_)
            | Self::Segment(..)
            | Self::Line(..)
            | Self::Ray(..)
            | Self::Polygon(_) => None,
        }
    }

    /// Its outline, piece by piece. A point has none.
    pub fn curves(&self) -> impl Iterator<Item = Curve> {
        let only = match *self {
            Self::Point(_) | Self::Polygon(_) => None,
            Self::Segment(a, b) => Some(Curve::segment(a, b)),
            Self::Line(a, b) => {
                Some(Curve::Straight { a, b, from: f64::NEG_INFINITY, to: f64::INFINITY })
            }
            Self::Ray(a, b) => Some(Curve::Straight { a, b, from: 0.0, to: f64::INFINITY }),
            Self::Circle { centre, radius } => {
                Some(Curve::Round { centre, radius, start: 0.0, sweep: 360.0 })
            }
            Self::Arc { centre, radius, start, sweep } => {
                Some(Curve::Round { centre, radius, start, sweep })
            }
        };
        let corners: &[Point] = if let Self::Polygon(corners) = self { corners } else { &[] };
        only.into_iter().chain(sides(corners).map(|(a, b)| Curve::segment(a, b)))
    }

    /// The box around it, or around the points that define a line or a ray.
    pub fn bounds(&self) -> Rect {
        match *self {
            Self::Point(p) => Rect::new(p, p),
            Self::Segment(a, b) | Self::Line(a, b) | Self::Ray(a, b) => Rect::new(a, b),
            Self::Circle { centre, radius } => Rect::new(centre, centre).grown(radius),
            Self::Arc { centre, radius, start, sweep } => {
                Rect::around(extremes_of_arc(centre, radius, start, sweep)).unwrap_or_default()
            }
            Self::Polygon(ref corners) => Rect::around(corners.iter().copied()).unwrap_or_default(),
        }
    }

    /// The distance within which two places on it are one.
    pub fn slack(&self) -> f64 {
        slack_in(self.bounds())
    }

    /// The same, for the figure that two shapes make.
    pub fn slack_with(&self, other: &Self) -> f64 {
        slack_in(self.bounds().union(other.bounds()))
    }
}

fn slack_in(bounds: Rect) -> f64 {
    tolerance(bounds.size().length(), bounds.centre())
}
