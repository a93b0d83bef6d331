//! Straightedge and compass: constructions as values, tasks, the checker and the solver.

mod build;
mod check;
mod larger;
mod marking;
mod mistakes;
mod record;
mod replay;
mod search;
mod solve;
mod start;
mod task;
mod words;

use std::sync::Arc;

pub use check::{Verdict, check};
pub use marking::check_drawing;
pub use solve::{Limits, Outcome, solve};
pub use task::{Case, Goal, Task, Tools};

use crate::algo::geometry::{self, Shape};
use crate::support::Point;

/// A step's place in its construction.
pub type Id = usize;

/// Which of two crossings a step means.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pick {
    /// By the stable order of intersections.
    Side(usize),
    /// The one that is not this earlier point.
    Besides(Id),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Rule {
    Given,
    /// An arbitrary point.
    Anywhere,
    /// An arbitrary point of a curve.
    On(Id),
    Meet([Id; 2], Pick),
    Line(Id, Id),
    Circle {
        centre: Id,
        through: Id,
    },
    /// The rigid compass.
    Compass {
        centre: Id,
        from: Id,
        to: Id,
    },
    /// A radius taken from the marked ruler.
    Measured {
        centre: Id,
        radius: f64,
    },
}

impl Rule {
    pub fn is_move(self) -> bool {
        match self {
            Self::Line(..) | Self::Circle { .. } | Self::Compass { .. } | Self::Measured { .. } => {
                true
            }
            Self::Given | Self::Anywhere | Self::On(_) | Self::Meet(..) => false,
        }
    }

    pub fn is_arbitrary(self) -> bool {
        matches!(self, Self::Anywhere | Self::On(_))
    }

    /// The two points that the compass was opened to.
    fn opening(self) -> Option<[Id; 2]> {
        match self {
            Self::Circle { centre: from, through: to } | Self::Compass { from, to, .. } => {
                Some([from, to])
            }
            Self::Given
            | Self::Anywhere
            | Self::On(_)
            | Self::Meet(..)
            | Self::Line(..)
            | Self::Measured { .. } => None,
        }
    }

    /// The earlier steps that it depends on.
    pub fn inputs(mut self) -> Vec<Id> {
        self.inputs_mut().into_iter().map(|id| *id).collect()
    }

    fn inputs_mut(&mut self) -> Vec<&mut Id> {
        match self {
            Self::Given | Self::Anywhere => vec![],
            Self::On(a) | Self::Measured { centre: a, .. } => vec![a],
            Self::Meet([a, b], Pick::Side(_))
            | Self::Line(a, b)
            | Self::Circle { centre: a, through: b } => vec![a, b],
            Self::Meet([a, b], Pick::Besides(c)) | Self::Compass { centre: a, from: b, to: c } => {
                vec![a, b, c]
            }
        }
    }
}

#[derive(Debug, Clone)]
pub struct Step {
    pub name: String,
    /// A name that the user did not choose gives way to one that they do.
    pub is_chosen: bool,
    pub rule: Rule,
    pub shape: Shape,
}

impl Step {
    pub fn point(&self) -> Option<Point> {
        if let Shape::Point(p) = self.shape { Some(p) } else { None }
    }
}

/// Named steps, each depending on earlier ones. The first are the givens of its case.
#[derive(Debug, Clone)]
pub struct Construction {
    pub text: String,
    pub tools: Tools,
    pub case: Arc<Case>,
    pub steps: Vec<Step>,
    /// The solver has shown that no construction within its rules has fewer moves than this.
    pub lower_bound: Option<usize>,
}

/// The moves that a collapsing compass needs to carry a length.
const CARRYING: usize = 5;

impl Construction {
    pub fn new(text: String, tools: Tools, case: Arc<Case>) -> Self {
        let given = |(name, shape): &(String, Shape)| Step {
            name: name.clone(),
            is_chosen: true,
            rule: Rule::Given,
            shape: shape.clone(),
        };
        Self {
            text,
            tools,
            steps: case.givens.iter().map(given).collect(),
            case,
            lower_bound: None,
        }
    }

    pub fn moves(&self) -> usize {
        self.moves_with(self.tools)
    }

    fn moves_with(&self, tools: Tools) -> usize {
        let cost = |step: &Step| match step.rule {
            Rule::Compass { .. } if !tools.rigid_compass => CARRYING,
            Rule::Line(..) | Rule::Circle { .. } | Rule::Compass { .. } | Rule::Measured { .. } => {
                1
            }
            Rule::Given | Rule::Anywhere | Rule::On(_) | Rule::Meet(..) => 0,
        };
        self.steps.iter().map(cost).sum()
    }

    /// The number of the line or circle with which each step appears; the givens have 0.
    pub fn stages(&self) -> Vec<usize> {
        let total = self.steps.iter().filter(|step| step.rule.is_move()).count();
        let mut stages: Vec<usize> = Vec::new();
        let mut drawn = 0;
        for step in &self.steps {
            drawn += usize::from(step.rule.is_move());
            stages.push(match step.rule {
                Rule::Anywhere | Rule::On(_) => total.min(drawn + 1),
                Rule::Meet(..) => {
                    step.rule.inputs().into_iter().map(|id| stages[id]).max().unwrap_or(0)
                }
                Rule::Given
                | Rule::Line(..)
                | Rule::Circle { .. }
                | Rule::Compass { .. }
                | Rule::Measured { .. } => drawn,
            });
        }
        stages
    }

    pub fn points(&self) -> impl Iterator<Item = (Id, Point)> {
        self.steps.iter().enumerate().filter_map(|(id, step)| Some((id, step.point()?)))
    }

    pub fn curves(&self) -> impl Iterator<Item = (Id, &Shape)> {
        self.steps
            .iter()
            .enumerate()
            .filter(|(_, step)| step.point().is_none())
            .map(|(id, step)| (id, &step.shape))
    }

    /// Where a step that is a point lies.
    pub fn at(&self, id: Id) -> Point {
        self.steps[id].shape.centre()
    }

    /// Which steps the `wanted` ones rest on, themselves included.
    fn ancestry(&self, wanted: impl IntoIterator<Item = Id>) -> Vec<bool> {
        let mut is_used = vec![false; self.steps.len()];
        for id in wanted {
            is_used[id] = true;
        }
        for (id, step) in self.steps.iter().enumerate().rev() {
            if is_used[id] {
                for input in step.rule.inputs() {
                    is_used[input] = true;
                }
            }
        }
        is_used
    }
}

/// The first name of A, B, … Z, A1, B1, … that is free; for a curve, in lower case.
fn unused_name(is_point: bool, is_taken: impl Fn(&str) -> bool) -> String {
    // I and O, and l and o, look like digits.
    let letters = if is_point { "ABCDEFGHJKLMNPQRSTUVWXYZ" } else { "abcdefghijkmnpqrstuvwxyz" };
    geometry::unused_name(letters, is_taken)
}
