//! The Guesser's layout: repulse, then attract by similarity.

use super::forces::{Weights, attract, repulse};
use super::{Model, Pins, Random, Source, centre_of, in_disc};
use crate::support::Watch;
use crate::support::{Point, Result};

const STEPS: usize = 200;
/// In mean distances between similar words. It holds in words that resemble the rest only a little.
const RIM: f64 = 1.5;
/// Where the words that resemble none are parked, in rims.
const PARKING: f64 = 1.15;
/// The first of them is parked in this direction, towards a corner of the picture.
const FIRST_PARKED_DEGREES: f64 = 45.0;
/// Words are scattered well inside the rim: within this share of it.
const SCATTER: f64 = 0.8;
/// The radius of the scatter in the original game, which has no rim.
const ORIGINAL_SCATTER: f64 = 100.0;
/// Stands in for 1 over the mean similarity when no two words are alike.
const UNRELATED_SPREAD: f64 = 4.0;
/// The share of the map that a word crosses in the first step.
const FIRST_STRIDE: f64 = 0.2;
/// See [`Model::nudge`].
const NUDGE: f64 = 1e-10;

#[derive(Debug, Clone, Copy)]
pub struct GuesserRule {
    pub strength: f64,
    pub in_turn: bool,
    /// The game as first written: full steps for ever, a plain mean for the centre, and no rim.
    pub original: bool,
}

impl Default for GuesserRule {
    fn default() -> Self {
        Self { strength: 7.0, in_turn: false, original: false }
    }
}

pub(super) struct Guesser {
    rule: GuesserRule,
    /// The items under the forces. Unless their order is meant to matter they are sorted, which
    /// even evens out the rounding.
    active: Vec<usize>,
    parked: Vec<usize>,
    weights: Weights,
    totals: Vec<f64>,
    /// The share of the forces that the first step applies.
    gain: f64,
    rim: f64,
}

impl Guesser {
    pub fn new(source: &Source, rule: GuesserRule, watch: &Watch) -> Result<Self> {
        let mut items: Vec<usize> = (0..source.count()).collect();
        if !rule.in_turn {
            items.sort_by_cached_key(|&item| source.name(item));
        }
        // Each pair has a similarity and a weight.
        let pairs = items.len() * items.len();
        watch.reserve("the guesser's table of similarities", pairs, 2 * size_of::<f64>())?;
        let similarities = source.similarities(watch)?;
        let progress = watch.progress("similarities", 2 * items.len());
        let mut totals = vec![0.0; items.len()];
        let mut stiffest = 0.0_f64;
        for &item in &items {
            let mut total = 0.0;
            let mut squares = 0.0;
            for &other in items.iter().filter(|&&other| other != item) {
                let weight = similarities[item][other];
                total += weight;
                squares += weight * weight;
            }
            totals[item] = total;
            stiffest = stiffest.max(squares);
            progress.advance(1)?;
        }
        let (active, parked): (Vec<usize>, Vec<_>) =
            items.iter().partition(|&&item| rule.original || totals[item] > 0.0);
        let mut weights = Weights::zeros(active.len(), watch)?;
        for (row, &item) in active.iter().enumerate() {
            weights.set_row(row, active.iter().map(|&other| similarities[item][other]));
            progress.advance(1)?;
        }
        // At rest, pull and push do equal work, which fixes the mean distance between similar
        // words.
        let count = active.len() as f64;
        let mean_total = if count > 1.0 {
            active.iter().map(|&item| totals[item]).sum::<f64>() / count
        } else {
            0.0
        };
        let unlikeness =
            if mean_total > 0.0 { (count - 1.0) / mean_total } else { UNRELATED_SPREAD };
        let spread = rule.strength * unlikeness + 1.0;
        // Brisk enough to cross the map in a few steps, and too gentle for the most tightly held
        // word to shake.
        let gain = (FIRST_STRIDE * spread / mean_total).min((rule.strength + 1.0) / stiffest);
        Ok(Self { rule, active, parked, weights, totals, gain, rim: RIM * spread })
    }

    fn park(&self, positions: &mut [Point], centre: Point) {
        let radius = if positions.len() > 1 { PARKING * self.rim } else { 0.0 };
        for (i, &item) in self.parked.iter().enumerate() {
            let degrees = FIRST_PARKED_DEGREES + 360.0 * i as f64 / self.parked.len() as f64;
            positions[item] = centre + Point::heading(degrees) * radius;
        }
    }
}

impl Model for Guesser {
    fn schedule(&self) -> usize {
        STEPS
    }

    fn scatter(&self, random: &mut Random, _watch: &Watch) -> Result<Vec<Point>> {
        let mut positions = vec![Point::ZERO; self.totals.len()];
        let radius = if self.rule.original { ORIGINAL_SCATTER } else { SCATTER * self.rim };
        for &item in &self.active {
            positions[item] = in_disc(radius, random);
        }
        self.park(&mut positions, Point::ZERO);
        Ok(positions)
    }

    fn step(
        &self,
        positions: &mut [Point],
        pins: &Pins,
        cooled: usize,
        _: &mut Random,
        watch: &Watch,
    ) -> Result<()> {
        let GuesserRule { strength, in_turn, original } = self.rule;
        let gain = if original {
            1.0
        } else {
            self.gain * (1.0 - (cooled as f64 / STEPS as f64).powi(2)).powi(2)
        };
        let points: Vec<Point> = self.active.iter().map(|&item| positions[item]).collect();
        let repulsed = repulse(&points, strength * gain, in_turn, watch)?;
        let mut points = attract(&repulsed, &self.weights, gain, in_turn, watch)?;
        if !original {
            let masses: Vec<f64> = self.active.iter().map(|&item| self.totals[item]).collect();
            let centre = centre_of(&points, &masses);
            for point in &mut points {
                let out = *point - centre;
                *point = out * (self.rim / out.length()).min(1.0);
            }
            let mut ways_to_pins = Vec::new();
            for (item, &point) in self.active.iter().zip(&points) {
                if let Some(&pin) = pins.get(item) {
                    ways_to_pins.push(pin - point);
                }
            }
            let home = Point::mean(&ways_to_pins);
            for point in &mut points {
                *point += home;
            }
            self.park(positions, home);
        }
        for (&item, point) in self.active.iter().zip(points) {
            positions[item] = point;
        }
        Ok(())
    }

    fn nudge(&self) -> f64 {
        NUDGE
    }

    fn cools(&self) -> bool {
        !self.rule.original
    }

    fn masses(&self) -> Option<&[f64]> {
        self.totals().filter(|_| !self.rule.original)
    }

    fn totals(&self) -> Option<&[f64]> {
        Some(&self.totals)
    }
}
