//! Steps as sentences.

use super::{Construction, Id, Rule};
use crate::algo::geometry::Shape;
use crate::support::text::brief;

impl Construction {
    fn name(&self, id: Id) -> &str {
        &self.steps[id].name
    }

    /// "line CD", "the circle about A through B".
    pub(super) fn mention(&self, id: Id) -> String {
        let step = &self.steps[id];
        let is_rival = |(other, shape): (Id, &Shape)| {
            other != id && shape.circle().zip(step.shape.circle()).is_some_and(|(a, b)| a.0 == b.0)
        };
        match step.rule {
            Rule::Line(a, b) => format!("line {}{}", self.name(a), self.name(b)),
            Rule::Circle { centre, through } if self.curves().any(is_rival) => {
                format!("the circle about {} through {}", self.name(centre), self.name(through))
            }
            Rule::Circle { centre, .. }
            | Rule::Compass { centre, .. }
            | Rule::Measured { centre, .. } => {
                format!("the circle about {}", self.name(centre))
            }
            Rule::Anywhere | Rule::On(_) | Rule::Meet(..) => step.name.clone(),
            Rule::Given if step.point().is_some() => step.name.clone(),
            Rule::Given if step.name == step.shape.kind() => format!("the {}", step.name),
            Rule::Given => format!("{} {}", step.shape.kind(), step.name),
        }
    }

    pub fn sentence(&self, id: Id) -> String {
        let name = |id| self.name(id);
        match self.steps[id].rule {
            Rule::Given => format!("Given: {}.", self.mention(id)),
            Rule::Anywhere => format!("Pick any point {}.", name(id)),
            Rule::On(curve) => format!("Pick any point {} on {}.", name(id), self.mention(curve)),
            Rule::Meet([a, b], _) => {
                format!("Mark {} where {} meets {}.", name(id), self.mention(a), self.mention(b))
            }
            Rule::Line(a, b) => format!("Draw the line through {} and {}.", name(a), name(b)),
            Rule::Circle { centre, through } => {
                format!("Draw the circle about {} through {}.", name(centre), name(through))
            }
            Rule::Compass { centre, from, to } => {
                format!(
                    "Draw the circle about {} with radius {}{}.",
                    name(centre),
                    name(from),
                    name(to)
                )
            }
            Rule::Measured { centre, radius } => {
                format!("Draw the circle about {} with radius {}.", name(centre), brief(radius))
            }
        }
    }

    /// What to do at each of the [stages](Self::stages). The first, for the givens, is usually
    /// empty.
    pub fn captions(&self) -> Vec<String> {
        let stages = self.stages();
        let caption = |stage: usize| {
            let ids =
                || (self.case.givens.len()..self.steps.len()).filter(|&id| stages[id] == stage);
            let drawn = ids().find(|&id| self.steps[id].rule.is_move());
            let mut sentences = Vec::new();
            // Each earlier curve that the one drawn now meets, and the names of the points.
            let mut meetings: Vec<(Id, Vec<&str>)> = Vec::new();
            for id in ids() {
                if let Rule::Meet([a, b], _) = self.steps[id].rule
                    && drawn == Some(a.max(b))
                {
                    match meetings.iter_mut().find(|(other, _)| *other == a.min(b)) {
                        Some((_, names)) => names.push(self.name(id)),
                        None => meetings.push((a.min(b), vec![self.name(id)])),
                    }
                } else {
                    sentences.push(self.sentence(id));
                }
            }
            let clause = |(other, names): &(Id, Vec<&str>)| {
                format!("{} at {}", self.mention(*other), names.join(" and "))
            };
            if !meetings.is_empty() {
                sentences.push(format!(
                    "It meets {}.",
                    meetings.iter().map(clause).collect::<Vec<_>>().join(", and ")
                ));
            }
            sentences.join(" ")
        };
        (0..=stages.iter().copied().max().unwrap_or(0)).map(caption).collect()
    }

    /// Why a rule gives no shape.
    pub(super) fn why_not(&self, rule: Rule) -> String {
        match rule {
            Rule::Meet([a, b], _) => {
                format!("{} does not meet {}", self.mention(a), self.mention(b))
            }
            Rule::Line(a, b)
            | Rule::Circle { centre: a, through: b }
            | Rule::Compass { from: a, to: b, .. } => {
                format!("{} and {} are the same point", self.name(a), self.name(b))
            }
            Rule::Given | Rule::Anywhere | Rule::On(_) | Rule::Measured { .. } => {
                "it cannot be drawn".into()
            }
        }
    }
}
