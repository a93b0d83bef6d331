//! From a drawing back to steps: whatever passes exactly through known points was drawn through
//! them.

use std::sync::Arc;

use super::replay::crossings;
use super::task::distance_to_whole;
use super::{Case, Construction, Id, Rule, Tools};
use crate::algo::geometry::Shape;
use crate::algo::geometry::workspace::Workspace;
use crate::support::Watch;
use crate::support::{Point, Result};

/// A share of an arc at which no later stroke is likely to pass by design: the golden section.
const UNLIKELY_SHARE: f64 = 0.381_966;
/// A radius was read off the marked ruler if it has at most three decimals, but for rounding.
const MARKS_PER_UNIT: f64 = 1e3;
const MARK_ROUNDING: f64 = 1e-6;

/// How to take a stroke that could have been made in several ways.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    /// It was drawn through the oldest points that it passes.
    ThroughPoints,
    /// A circle has an earlier one's opening, and a line joins the crossings of two such circles.
    KeptOpenings,
}

impl Construction {
    /// What has been drawn on a workspace, with its shapes as the givens.
    pub fn drawn_in(workspace: &Workspace, tools: Tools, watch: &Watch) -> Result<Self> {
        let case = Case::new(workspace.givens().collect(), Vec::new())?;
        let mut construction = Self::new(String::new(), tools, Arc::new(case));
        construction.record(workspace.drawn_shapes(), watch)?;
        for (name, p) in workspace.named_points() {
            // A name that a given curve has, or a second name for one point, is left out.
            if let Some(id) = construction.point_at(p)
                && !construction.steps[id].is_chosen
            {
                construction.rename(id, &name).ok();
            }
        }
        Ok(construction)
    }

    /// Adds what was drawn, in order. Two strokes of one line or circle are one move.
    pub fn record<'a>(
        &mut self,
        drawn: impl IntoIterator<Item = &'a Shape>,
        watch: &Watch,
    ) -> Result<()> {
        self.record_as(drawn, Reading::ThroughPoints, watch)
    }

    pub(super) fn record_as<'a>(
        &mut self,
        drawn: impl IntoIterator<Item = &'a Shape>,
        reading: Reading,
        watch: &Watch,
    ) -> Result<()> {
        for shape in drawn {
            watch.check()?;
            if let Shape::Point(p) = *shape {
                self.locate(p)?;
            } else if let Shape::Polygon(_) = shape {
                self.record_as(&shape.pieces(), reading, watch)?;
            } else if self.whole_curves_like(shape).next().is_none() {
                let rule = match shape.circle() {
                    Some((centre, radius)) => match self.earlier_opening(radius) {
                        Some([from, to]) if reading == Reading::KeptOpenings => {
                            Rule::Compass { centre: self.locate(centre)?, from, to }
                        }
                        _ => self.circle_rule(shape, centre, radius)?,
                    },
                    None => match self.equal_arcs_across(shape) {
                        Some((pair, [p, q])) if reading == Reading::KeptOpenings => {
                            Rule::Line(self.add_crossing(pair, p)?, self.add_crossing(pair, q)?)
                        }
                        _ => self.line_rule(shape)?,
                    },
                };
                self.draw(rule)?;
            }
        }
        Ok(())
    }

    /// The latest two circles of one radius that cross twice on a line, and where they do.
    fn equal_arcs_across(&self, line: &Shape) -> Option<([Id; 2], [Point; 2])> {
        let (a, b) = line.straight()?;
        let circles: Vec<(Id, (Point, f64))> =
            self.curves().filter_map(|(id, shape)| Some((id, shape.circle()?))).collect();
        circles.iter().rev().find_map(|&(later, (centre, radius))| {
            let image = Shape::Line(a, b).nearest(centre) * 2.0 - centre;
            let twin = Shape::Circle { centre: image, radius };
            let earlier = self.whole_curves_like(&twin).find(|&id| id < later)?;
            Some(([earlier, later], self.crossings([earlier, later]).try_into().ok()?))
        })
    }

    fn earlier_opening(&self, radius: f64) -> Option<[Id; 2]> {
        let mut openings = self.steps.iter().rev().filter_map(|step| step.rule.opening());
        openings.find(|&[a, b]| (self.at(a).distance(self.at(b)) - radius).abs() <= self.case.slack)
    }

    /// The known points and crossings that lie on a shape's whole line or circle, the oldest first.
    fn places_on(&self, shape: &Shape) -> Vec<Point> {
        let mut places: Vec<Point> = self
            .points()
            .map(|(_, p)| p)
            .filter(|&p| distance_to_whole(shape, p) <= self.case.slack)
            .collect();
        let curves: Vec<Id> = self.curves().map(|(id, _)| id).collect();
        for (i, &b) in curves.iter().enumerate() {
            let on_shape = crossings(shape, &self.steps[b].shape, self.case.slack);
            for &p in on_shape.iter().filter(|&&p| self.reaches(b, p)) {
                let is_crossing = |&a: &Id| self.reaches(a, p) && self.cross_at([a, b], p);
                if curves[..i].iter().any(is_crossing) {
                    places.push(p);
                }
            }
        }
        places
    }

    fn line_rule(&mut self, shape: &Shape) -> Result<Rule> {
        let ends = shape.vertices();
        let mut places = self.places_on(shape);
        // Where the stroke began or ended says which points were meant, if it happens to pass
        // others.
        places.sort_by_key(|p| ends.iter().all(|end| end.distance(*p) > self.case.slack));
        places.extend(&ends);
        let second = places
            .iter()
            .find(|p| p.distance(places[0]) > self.case.crossing_slack())
            .unwrap_or(&ends[1]);
        Ok(Rule::Line(self.locate(places[0])?, self.locate(*second)?))
    }

    fn circle_rule(&mut self, shape: &Shape, centre: Point, radius: f64) -> Result<Rule> {
        let anywhere =
            shape.curves().next().map_or(centre, |arc| arc.at(arc.span()[1] * UNLIKELY_SHARE));
        let centre = self.locate(centre)?;
        if let Some(&p) = self.places_on(shape).first() {
            return Ok(Rule::Circle { centre, through: self.locate(p)? });
        }
        let places: Vec<Point> =
            self.points().map(|(_, p)| p).chain(self.unmarked_crossings()).collect();
        for (i, &q) in places.iter().enumerate() {
            for &p in &places[..i] {
                if (p.distance(q) - radius).abs() <= self.case.slack {
                    return Ok(Rule::Compass {
                        centre,
                        from: self.locate(p)?,
                        to: self.locate(q)?,
                    });
                }
            }
        }
        let marks = radius * MARKS_PER_UNIT;
        let is_on_a_mark = (marks - marks.round()).abs() < MARK_ROUNDING;
        if self.tools.marked_ruler && is_on_a_mark {
            return Ok(Rule::Measured { centre, radius });
        }
        Ok(Rule::Circle { centre, through: self.pick(anywhere, None)? })
    }

    /// The crossings of the oldest curves: enough for any drawing by hand, and few enough to try in
    /// pairs.
    fn unmarked_crossings(&self) -> impl Iterator<Item = Point> {
        const MOST: usize = 1000;
        let pairs = self.curves().flat_map(|(b, _)| {
            self.curves().take_while(move |&(a, _)| a < b).map(move |(a, _)| [a, b])
        });
        pairs.flat_map(|pair| self.crossings(pair)).take(MOST)
    }
}
