//! Adding steps to a construction.

use super::replay::{Choices, Replay, crossings, evaluate};
use super::task::{nudge, seeded};
use super::{Construction, Id, Pick, Rule, Step, unused_name};
use crate::algo::geometry::{ON_CURVE, Shape};
use crate::bail;
use crate::support::text::shorten;
use crate::support::{Point, Result, choice};

const MOST_STEPS: usize = 1000;
const LONGEST_NAME: usize = 40;
/// Curves that cross at a smaller angle than this, in radians, fix their crossing poorly.
const SHALLOW: f64 = 0.05;
/// A share of the figure's size that undoes a coincidence, but keeps every crossing.
const SLIGHT_MOVE: f64 = 1e-3;

impl Construction {
    pub fn find(&self, name: &str) -> Result<Id> {
        let found = self.steps.iter().position(|step| step.name == name);
        found.ok_or_else(|| {
            choice::unknown("name", name, self.steps.iter().map(|step| step.name.as_str()))
        })
    }

    pub fn rename(&mut self, id: Id, name: &str) -> Result<()> {
        if name.trim().is_empty() || name.chars().count() > LONGEST_NAME {
            bail!(
                "a name has from 1 to {LONGEST_NAME} letters";
                "points are usually capitals, such as \"P\""
            );
        }
        if let Some(holder) = self.steps.iter().position(|step| step.name == name)
            && holder != id
        {
            if self.steps[holder].is_chosen {
                bail!(
                    "the name `{}` is taken", shorten(name, LONGEST_NAME);
                    "each step needs a name of its own"
                );
            }
            self.steps[holder].name = self.fresh_name(&self.steps[holder].shape);
        }
        self.steps[id].name = name.into();
        self.steps[id].is_chosen = true;
        Ok(())
    }

    fn fresh_name(&self, shape: &Shape) -> String {
        let taken: rustc_hash::FxHashSet<&str> =
            self.steps.iter().map(|step| step.name.as_str()).collect();
        unused_name(shape.is_point(), |name| taken.contains(name))
    }

    fn push(&mut self, rule: Rule, shape: Shape) -> Result<Id> {
        if self.steps.len() >= MOST_STEPS {
            bail!("the construction is too long"; "one may have 1,000 points, lines and circles");
        }
        let shape = shape.checked()?;
        self.steps.push(Step { name: self.fresh_name(&shape), is_chosen: false, rule, shape });
        self.lower_bound = None;
        Ok(self.steps.len() - 1)
    }

    fn shape_of(&self, rule: Rule) -> Result<Shape> {
        if matches!(rule, Rule::Measured { .. }) && !self.tools.marked_ruler {
            bail!(
                "the ruler has no marks, so a radius cannot be a number";
                "name a point for the circle to pass through"
            );
        }
        match evaluate(rule, |id| &self.steps[id].shape, self.case.slack) {
            Some(shape) => Ok(shape),
            None => bail!("{}", self.why_not(rule); "use two different points"),
        }
    }

    /// Draws a line or a circle.
    pub fn draw(&mut self, rule: Rule) -> Result<Id> {
        self.push(rule, self.shape_of(rule)?)
    }

    /// As [`Self::draw`], unless the curve is there already.
    pub(super) fn draw_once(&mut self, rule: Rule) -> Result<Id> {
        let shape = self.shape_of(rule)?;
        let known = self.whole_curves_like(&shape).find(|&known| self.always_gives(rule, known));
        match known {
            Some(known) => Ok(known),
            None => self.push(rule, shape),
        }
    }

    /// Whether a rule still gives a known curve once the arbitrary points have moved a little.
    fn always_gives(&self, rule: Rule, known: Id) -> bool {
        self.slightly_moved().is_none_or(|moved| {
            let target = self.case.whole(&moved[known]);
            evaluate(rule, |id| &moved[id], self.case.slack)
                .is_some_and(|shape| self.case.gap(&shape, &target) <= self.case.crossing_slack())
        })
    }

    /// As [`Self::locate`], unless what that finds lies on the two curves only by coincidence.
    pub(super) fn crossing_of(&mut self, curves: [Id; 2], p: Point) -> Result<Id> {
        let found = self.locate(p)?;
        let stays = self.slightly_moved().is_none_or(|moved| {
            let gap = |id: Id| moved[id].distance_to(moved[found].centre());
            curves.into_iter().all(|id| gap(id) <= self.case.crossing_slack())
        });
        if stays { Ok(found) } else { self.add_crossing(curves, p) }
    }

    /// Each step's shape with every arbitrary point nudged, if there are any and all can be made.
    fn slightly_moved(&self) -> Option<Vec<Shape>> {
        if !self.steps.iter().any(|step| step.rule.is_arbitrary()) {
            return None;
        }
        let mut random = seeded();
        let nudges: Vec<Point> =
            self.steps.iter().map(|_| nudge(&mut random) * SLIGHT_MOVE * self.case.size).collect();
        let moved = Replay::new(self, &self.case).shapes(Choices { nudges: &nudges, swaps: &[] });
        (moved.len() == self.steps.len()).then_some(moved)
    }

    pub(super) fn whole_curves_like(&self, shape: &Shape) -> impl Iterator<Item = Id> + use<'_> {
        let target = self.case.whole(shape);
        let is_like = move |&(_, other): &(Id, &Shape)| {
            other.kind() == target.kind() && self.case.gap(other, &target) <= self.case.slack
        };
        self.curves().filter(is_like).map(|(id, _)| id)
    }

    /// An arbitrary point, on a curve or not.
    pub fn pick(&mut self, near: Point, on: Option<Id>) -> Result<Id> {
        match on {
            Some(curve) => {
                self.push(Rule::On(curve), Shape::Point(self.steps[curve].shape.nearest(near)))
            }
            None => self.push(Rule::Anywhere, Shape::Point(near)),
        }
    }

    pub(super) fn point_at(&self, p: Point) -> Option<Id> {
        self.points().find(|(_, q)| q.distance(p) <= self.case.slack).map(|(id, _)| id)
    }

    pub(super) fn reaches(&self, curve: Id, p: Point) -> bool {
        self.steps[curve].shape.distance_to(p) <= ON_CURVE * self.case.slack
    }

    /// Where two curves cross on the page, in their stable order.
    pub(super) fn crossings(&self, [a, b]: [Id; 2]) -> Vec<Point> {
        let all = crossings(&self.steps[a].shape, &self.steps[b].shape, self.case.slack);
        all.iter().copied().filter(|&p| self.reaches(a, p) && self.reaches(b, p)).collect()
    }

    /// Adds the crossing of two curves that is nearest to `near`.
    pub(super) fn add_crossing(&mut self, curves: [Id; 2], near: Point) -> Result<Id> {
        let all =
            crossings(&self.steps[curves[0]].shape, &self.steps[curves[1]].shape, self.case.slack);
        let pick = match all[..] {
            [p, q] => {
                let side = usize::from(q.distance(near) < p.distance(near));
                self.point_at(all[1 - side]).map_or(Pick::Side(side), Pick::Besides)
            }
            _ => Pick::Side(0),
        };
        self.draw(Rule::Meet(curves, pick))
    }

    /// Marks `count` of the places where two curves meet: those that are not yet points, or else
    /// those nearest to `near`.
    pub fn meet(&mut self, curves: [Id; 2], count: usize, near: Option<Point>) -> Result<Vec<Id>> {
        let mut found = self.crossings(curves);
        let [a, b] = curves.map(|id| &self.steps[id].name);
        if found.is_empty() {
            bail!(
                "`{a}` and `{b}` do not meet";
                "a segment or a ray ends where it ends: draw a line to extend it"
            );
        }
        if found.len() < count {
            bail!("`{a}` and `{b}` meet only once"; "give one name");
        }
        match near {
            Some(near) => found.sort_by(|p, q| p.distance(near).total_cmp(&q.distance(near))),
            None if count == 1 => found.sort_by_key(|&p| self.point_at(p).is_some()),
            None => {}
        }
        let mut marked = Vec::with_capacity(count);
        for &p in &found[..count] {
            marked.push(self.add_crossing(curves, p)?);
        }
        Ok(marked)
    }

    /// The step that is at a place: a known point, or else a new one where two curves cross.
    pub(super) fn fixed_point(&mut self, p: Point) -> Result<Option<Id>> {
        if let Some(known) = self.point_at(p) {
            return Ok(Some(known));
        }
        let through: Vec<Id> =
            self.curves().map(|(id, _)| id).filter(|&id| self.reaches(id, p)).collect();
        let heading =
            |id: Id| match (self.steps[id].shape.straight(), self.steps[id].shape.circle()) {
                (Some((a, b)), _) => (b - a).unit(),
                (_, circle) => (p - circle.unwrap_or_default().0).unit().left(),
            };
        let pairs = through
            .iter()
            .enumerate()
            .flat_map(|(i, &b)| through[..i].iter().map(move |&a| [a, b]));
        let pair = pairs
            .filter(|&pair| self.cross_at(pair, p))
            .min_by_key(|&[a, b]| heading(a).cross(heading(b)).abs() < SHALLOW);
        let Some(pair) = pair else { return Ok(None) };
        Ok(Some(self.add_crossing(pair, p)?))
    }

    pub(super) fn cross_at(&self, curves: [Id; 2], p: Point) -> bool {
        self.crossings(curves).iter().any(|q| q.distance(p) <= self.case.crossing_slack())
    }

    /// As [`Self::fixed_point`], but any other place gives an arbitrary point.
    pub(super) fn locate(&mut self, p: Point) -> Result<Id> {
        let on = self.curves().map(|(id, _)| id).find(|&id| self.reaches(id, p));
        match self.fixed_point(p)? {
            Some(fixed) => Ok(fixed),
            None => self.pick(p, on),
        }
    }

    /// Drops the steps that the `wanted` ones do not rest on, and letters the rest in the order
    /// that they appear.
    pub(super) fn keep_only(&mut self, wanted: Vec<Id>) {
        let is_used = self.ancestry(wanted.into_iter().chain(0..self.case.givens.len()));
        let mut new_ids = Vec::new();
        for (mut step, is_used) in std::mem::take(&mut self.steps).into_iter().zip(is_used) {
            new_ids.push(self.steps.len());
            if is_used {
                for id in step.rule.inputs_mut() {
                    *id = new_ids[*id];
                }
                self.steps.push(step);
            }
        }
        let stages = self.stages();
        let mut unnamed: Vec<Id> =
            (0..self.steps.len()).filter(|&id| !self.steps[id].is_chosen).collect();
        unnamed.sort_by_key(|&id| stages[id]);
        for &id in &unnamed {
            self.steps[id].name.clear();
        }
        for id in unnamed {
            self.steps[id].name = self.fresh_name(&self.steps[id].shape);
        }
    }
}
