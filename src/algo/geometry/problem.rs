//! What a problem file describes: shapes, each laid out along a spine, and text.

use serde::{Deserialize, Serialize};

use super::{Motion, Shape};
use crate::choice;
use crate::support::Point;

choice! {
    pub enum Form as "shape" {
        Point = "Point",
        Line = "Line",
        Circle = "Circle",
        Triangle = "Triangle",
        Parallelogram = "Parallelogram",
        Quadrilateral = "Quadrilateral",
    }
}

impl Form {
    /// The names of its measures. The first is the length of its spine.
    pub fn measures(self) -> &'static [&'static str] {
        match self {
            Self::Point => &[],
            Self::Line => &["length"],
            Self::Circle => &["r"],
            Self::Triangle | Self::Parallelogram => &["b", "s", "theta"],
            Self::Quadrilateral => &["b", "s1", "s2", "theta", "phi"],
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Statement {
    pub form: Form,
    /// In the order of [`Form::measures`].
    pub measures: Vec<f64>,
    pub pos: Point,
    pub angle: f64,
    pub manipulable: bool,
    pub scalable: bool,
    pub label: Option<String>,
}

impl Statement {
    pub fn spine_length(&self) -> f64 {
        self.measures.first().copied().unwrap_or(0.0)
    }

    /// The shape with its spine along the x axis, from the origin.
    pub fn local_shape(&self) -> Shape {
        let (start, end) = (Point::ZERO, Point::new(self.spine_length(), 0.0));
        let side = |length: f64, degrees: f64| Point::heading(180.0 - degrees) * length;
        match (self.form, &self.measures[..]) {
            (Form::Line, _) => Shape::Segment(start, end),
            (Form::Circle, _) => Shape::Circle { centre: start, radius: end.x },
            (Form::Triangle, &[_, s, theta]) => {
                Shape::Polygon(vec![start, end, end + side(s, theta)])
            }
            (Form::Parallelogram, &[_, s, theta]) => {
                Shape::Polygon(vec![start, end, end + side(s, theta), side(s, theta)])
            }
            (Form::Quadrilateral, &[_, s1, s2, theta, phi]) => {
                Shape::Polygon(vec![start, end, end + side(s1, theta), side(s2, phi)])
            }
            (Form::Point | Form::Triangle | Form::Parallelogram | Form::Quadrilateral, _) => {
                Shape::Point(start)
            }
        }
    }

    pub fn shape(&self) -> Shape {
        Motion { axis: Point::heading(self.angle), mirrored: false, shift: self.pos }
            .shape(&self.local_shape())
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Note {
    pub pos: Point,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Default)]
pub struct Problem {
    pub statements: Vec<Statement>,
    pub notes: Vec<Note>,
}
