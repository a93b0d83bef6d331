//! Places words, or the nodes of a graph, in the plane.

pub mod forces;
mod guesser;
mod layers;
mod parts;
mod pivots;
mod quality;
mod rooted;
mod search;
mod source;
mod spring;
mod stress;
pub mod tidy;
mod tiers;
mod tree;

use std::collections::BTreeMap;
use std::rc::Rc;

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};

use crate::algo::graph::Node;
use crate::bail;
use crate::support::choice::Choice;
use crate::support::{Point, Result, Watch};
use guesser::Guesser;
pub use guesser::GuesserRule;
use layers::Layers;
use parts::{Parts, Relax};
pub use rooted::Forest;
pub use source::{Source, WeightsAs};
use spring::Spring;
use stress::Stress;
use tiers::Staged;
pub use tiers::{Tiered, Tiers};

crate::choice! {
    #[derive(Default)]
    pub enum Method as "layout method" {
        #[default]
        Stress = "stress",
        Spring = "spring",
        Guesser = "guesser",
        Layers = "layers",
        Tree = "tree",
    }
}

/// Coordinates beyond this would leave the kernels no digits for the distances between items.
const FURTHEST: f64 = 1e12;
/// A pin winds the schedule back to this point: warm enough for the rest to follow, and too cool
/// to scramble it.
const REHEATED_PERCENT: usize = 40;

#[derive(Debug, Default, Clone)]
pub struct Settings {
    pub method: Method,
    pub seed: u64,
    pub start: Option<Vec<Point>>,
    pub rule: GuesserRule,
    pub weights_as: Option<WeightsAs>,
    /// The top of a tree.
    pub root: Option<Node>,
}

type Pins = BTreeMap<usize, Point>;

/// What a method has prepared. It never changes: a layout's state is its positions and how far it
/// has cooled.
trait Model {
    /// The steps from hot to settled.
    fn schedule(&self) -> usize;

    fn scatter(&self, random: &mut Random, watch: &Watch) -> Result<Vec<Point>>;

    /// Makes step number `cooled` of the schedule. The caller puts the pinned items back.
    fn step(
        &self,
        positions: &mut [Point],
        pins: &Pins,
        cooled: usize,
        random: &mut Random,
        watch: &Watch,
    ) -> Result<()>;

    /// A distance too small to see, and large enough to part items that start together.
    fn nudge(&self) -> f64;

    fn cools(&self) -> bool {
        true
    }

    /// How much each item counts towards the centre, if they differ.
    fn masses(&self) -> Option<&[f64]> {
        None
    }

    fn totals(&self) -> Option<&[f64]> {
        None
    }

    /// For a method that sets items on levels. Its steps do not depend on the positions before.
    fn tiers(&self) -> Option<&dyn Tiers> {
        None
    }
}

#[derive(Clone)]
struct State {
    positions: Vec<Point>,
    pins: Pins,
    /// Where the items pinned since the last step were. That step starts from there, so it can
    /// carry the rest along.
    lifted: Pins,
    steps: usize,
    cooled: usize,
    /// Whether a script has placed items, and so may have put two together.
    disturbed: bool,
    random: Random,
}

/// An item pinned or let go before a step.
#[derive(Clone, Copy)]
struct Pinning {
    step: usize,
    item: usize,
    at: Option<Point>,
}

#[derive(Clone)]
pub struct Layout {
    source: Rc<Source>,
    method: Method,
    model: Rc<dyn Model>,
    first: Rc<State>,
    state: State,
    pinnings: Vec<Pinning>,
}

impl Layout {
    /// Words have no edges, so the spring method ties each to this many of its nearest.
    pub const SPRINGS: usize = 3;

    pub fn new(source: Source, settings: Settings, watch: &Watch) -> Result<Self> {
        if let Some(start) = &settings.start {
            if start.len() != source.count() {
                bail!(
                    "`start` has {} points for {} items", start.len(), source.count();
                    "give one point for each item"
                );
            }
            for &point in start {
                check_range(point)?;
            }
        }
        let source = match (settings.weights_as, settings.method) {
            (None, _) => source,
            (Some(meaning), Method::Stress | Method::Spring) => source.weighted(meaning)?,
            (Some(_), method @ (Method::Guesser | Method::Layers | Method::Tree)) => {
                bail!("the method \"{}\" makes no use of weights", method.name();
                    "leave out `weights_as`, or use \"stress\" or \"spring\"")
            }
        };
        let mut random = Random::seed_from_u64(settings.seed);
        let model: Rc<dyn Model> = match settings.method {
            Method::Stress => Rc::new(Stress::of(&source, &mut random, watch)?),
            Method::Spring => Rc::new(Spring::of(&source, watch)?),
            Method::Guesser => Rc::new(Guesser::new(&source, settings.rule, watch)?),
            Method::Layers => {
                Rc::new(Staged(Layers::new(source.require_graph()?, &mut random, watch)?))
            }
            Method::Tree => {
                Rc::new(Staged(Forest::new(source.require_graph()?, settings.root, watch)?))
            }
        };
        let disturbed = settings.start.is_some();
        let positions = match settings.start {
            Some(start) => start,
            None => model.scatter(&mut random, watch)?,
        };
        let state = State {
            positions,
            pins: Pins::new(),
            lifted: Pins::new(),
            steps: 0,
            cooled: 0,
            disturbed,
            random,
        };
        let first = Rc::new(state.clone());
        Ok(Self {
            source: Rc::new(source),
            method: settings.method,
            model,
            first,
            state,
            pinnings: Vec::new(),
        })
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn method(&self) -> Method {
        self.method
    }

    pub fn positions(&self) -> &[Point] {
        &self.state.positions
    }

    pub fn is_pinned(&self, item: usize) -> bool {
        self.state.pins.contains_key(&item)
    }

    pub fn steps_taken(&self) -> usize {
        self.state.steps
    }

    pub fn steps_left(&self) -> usize {
        self.model.schedule().saturating_sub(self.state.cooled)
    }

    pub fn is_settled(&self) -> bool {
        self.model.cools() && self.steps_left() == 0
    }

    pub fn centre(&self) -> Point {
        match self.model.masses() {
            Some(masses) => centre_of(self.positions(), masses),
            None => Point::mean(self.positions()),
        }
    }

    /// Each item's summed similarity to the others, if the method has such a thing.
    pub fn totals(&self) -> Option<&[f64]> {
        self.model.totals()
    }

    /// The levels that the items stand on and the stage that they have reached, unless the method
    /// has none or a script has moved an item.
    pub fn tiers(&self) -> Option<(&dyn Tiers, usize)> {
        let is_untouched = self.state.pins.is_empty() && !self.state.disturbed;
        Some((self.model.tiers().filter(|_| is_untouched)?, self.state.cooled))
    }

    pub fn stress(&self, watch: &Watch) -> Result<f64> {
        quality::stress(&self.source, self.positions(), watch)
    }

    /// Takes up to `count` steps: none once it has settled.
    pub fn step(&mut self, count: usize, watch: &Watch) -> Result<()> {
        let count = if self.model.cools() { count.min(self.steps_left()) } else { count };
        let stride = if self.model.tiers().is_some() { count.max(1) } else { 1 };
        let progress = watch.progress("layout", count);
        for _ in (0..count).step_by(stride) {
            // On a copy, so that Ctrl-C leaves a whole step behind.
            let mut next = self.state.clone();
            for (item, at) in std::mem::take(&mut next.lifted) {
                next.positions[item] = at;
            }
            if std::mem::take(&mut next.disturbed) {
                for point in &mut next.positions {
                    *point += in_disc(self.model.nudge(), &mut next.random);
                }
            }
            self.model.step(
                &mut next.positions,
                &next.pins,
                next.cooled + stride - 1,
                &mut next.random,
                watch,
            )?;
            for (&item, &at) in &next.pins {
                next.positions[item] = at;
            }
            self.state = State { steps: next.steps + stride, cooled: next.cooled + stride, ..next };
            progress.advance(stride)?;
        }
        Ok(())
    }

    pub fn settle(&mut self, watch: &Watch) -> Result<()> {
        self.step(self.steps_left(), watch)
    }

    /// Holds an item at a point, or lets it go. Either way the layout warms up, so that the rest
    /// can follow.
    pub fn pin(&mut self, item: usize, at: Option<Point>) -> Result<()> {
        let state = &mut self.state;
        if let Some(at) = at {
            check_range(at)?;
            state.pins.insert(item, at);
            let before = std::mem::replace(&mut state.positions[item], at);
            state.lifted.entry(item).or_insert(before);
        } else if state.pins.remove(&item).is_none() {
            return Ok(());
        }
        state.cooled = state.cooled.min(self.model.schedule() * REHEATED_PERCENT / 100);
        state.disturbed = true;
        self.pinnings.push(Pinning { step: state.steps, item, at });
        Ok(())
    }

    /// Brings `replay` to where this layout was after `steps` steps, or will be.
    pub fn replay<'a>(
        &self,
        replay: &'a mut Option<Self>,
        steps: usize,
        watch: &Watch,
    ) -> Result<&'a Self> {
        let past = replay.take().filter(|past| past.steps_taken() <= steps);
        let restart =
            || Self { state: (*self.first).clone(), pinnings: Vec::new(), ..self.clone() };
        let replay = replay.insert(past.unwrap_or_else(restart));
        let still_to_come = &self.pinnings[replay.pinnings.len()..];
        for pinning in still_to_come.iter().take_while(|pinning| pinning.step <= steps) {
            replay.step(pinning.step - replay.steps_taken(), watch)?;
            replay.pin(pinning.item, pinning.at)?;
        }
        replay.step(steps - replay.steps_taken(), watch)?;
        Ok(replay)
    }
}

fn check_range(point: Point) -> Result<()> {
    if point.x.abs().max(point.y.abs()) > FURTHEST {
        bail!("a point is too far out: coordinates go up to {FURTHEST:e}"; "scale the points down");
    }
    Ok(())
}

fn centre_of(points: &[Point], masses: &[f64]) -> Point {
    let total: f64 = masses.iter().sum();
    let moment =
        points.iter().zip(masses).fold(Point::ZERO, |sum, (&point, &mass)| sum + point * mass);
    if total > 0.0 { moment / total } else { Point::mean(points) }
}

fn in_disc(radius: f64, random: &mut Random) -> Point {
    loop {
        let point = Point::new(random.random_range(-1.0..1.0), random.random_range(-1.0..1.0));
        if point.dot(point) <= 1.0 {
            return point * radius;
        }
    }
}

/// The value that falls from `first` to `last` by equal factors over `steps` steps.
fn cooling(first: f64, last: f64, step: usize, steps: usize) -> f64 {
    first * (last / first).powf(step as f64 / (steps - 1) as f64)
}
