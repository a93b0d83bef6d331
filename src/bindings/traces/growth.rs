//! Running functions at growing sizes.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use rhai::{EvalAltResult, FnPtr};

use super::{Algorithm, likeness};
use crate::algo::growth::{self, FEWEST_MEASUREMENTS, Measurement};
use crate::algo::trace::Counts;
use crate::choice;
use crate::figure::chart::{self, Series};
use crate::figure::{Axes, Axis, Figure};
use crate::support::choice::Choice;
use crate::support::text::{columns, counted};
use crate::support::{Result, stop};
use crate::values::prelude::*;
use crate::vm::Observing;

pub const TOPIC: Topic =
    Topic { title: "Your own algorithms", functions: FUNCTIONS, kinds: &[Kind::of::<Growth>()] };

/// The usual sizes end here, before a processor's caches would bend the curve.
const LARGEST_USUAL_SIZE: usize = 1 << 15;
/// With the usual sizes, a function is done once one run has taken this many operations. That,
/// and not the clock, should end it, so that the figure is the same each time.
const ENOUGH_OPERATIONS: u64 = 1_000_000;
/// The seconds for each function, with the usual sizes and with the user's.
const USUAL_BUDGETS: [f64; 2] = [3.0, 20.0];
/// A timing repeats the call for at least this long, and the best of several timings counts.
const SHORTEST_TIMING: Duration = Duration::from_millis(1);
const SWEEPS: usize = 5;

choice! {
    enum Measure as "measure" {
        Operations = "operations",
        Seconds = "seconds",
    }
}

struct Curve {
    name: String,
    measurements: Vec<Measurement>,
}

struct Growth {
    measure: Measure,
    curves: Vec<Curve>,
}

impl Object for Growth {
    const NAME: &str = "growth";

    fn summary(&self) -> String {
        let verdict = |curve: &Curve| format!("{} is {}", curve.name, curve.class());
        format!("<growth: {}>", self.curves.iter().map(verdict).collect::<Vec<_>>().join(", "))
    }

    fn describe(&self) -> String {
        let heading = ["", self.measure.name(), "slope", "up to n"].map(String::from).to_vec();
        let row = |curve: &Curve| {
            let largest = curve.measurements.last().map_or(0.0, |last| last.0);
            let slope = format!("{:.2}", curve.slope());
            vec![curve.name.clone(), curve.class().into(), slope, largest.to_string()]
        };
        columns(&[heading].into_iter().chain(self.curves.iter().map(row)).collect::<Vec<_>>())
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

impl Curve {
    fn slope(&self) -> f64 {
        growth::slope(&self.measurements)
    }

    fn class(&self) -> &'static str {
        growth::class(&self.measurements).name()
    }
}

impl Drawable for Growth {
    fn figure(&self, _: &Options) -> Res<Figure> {
        let series = |curve: &Curve| Series {
            name: Some(format!("{}: {}, slope {:.2}", curve.name, curve.class(), curve.slope())),
            values: curve.measurements.iter().map(|&(size, cost)| Point::new(size, cost)).collect(),
            colour: None,
        };
        let axis = |name: &str| Axis { name: Some(name.into()), log: true, ..Axis::default() };
        let axes = Axes { x: axis("n"), y: axis(self.measure.name()) };
        Ok(chart::lines(self.curves.iter().map(series).collect(), axes)?)
    }
}

/// One function, an array of them, or a map from names to them.
fn named_functions(functions: &Dynamic) -> Result<Vec<(String, Algorithm)>> {
    if let Ok(by_name) = functions.as_map_ref() {
        let entry = |(name, function): (&rhai::Identifier, _)| {
            Ok((name.to_string(), Algorithm::from_value(function)?))
        };
        return by_name.iter().map(entry).collect();
    }
    let named = |(index, function): (usize, Algorithm)| {
        (function.name().map_or_else(|| format!("function {}", index + 1), Into::into), function)
    };
    Ok(OneOrMore::<Algorithm>::from_value(functions)?
        .0
        .into_iter()
        .enumerate()
        .map(named)
        .collect())
}

/// 2, 3, 4, 6, 8, 12 and so on: close enough together for an exponential cost to give a curve.
fn usual_sizes() -> Vec<usize> {
    let powers = (1..).map(|power| 1 << power).flat_map(|size| [size, size + size / 2]);
    powers.take_while(|&size| size <= LARGEST_USUAL_SIZE).collect()
}

/// The measuring of one function.
struct Trial<'a> {
    context: Context<'a>,
    function: &'a Algorithm,
    deadline: Duration,
    /// Whether the sizes are the usual ones, which go on for as long as they can.
    is_open_ended: bool,
}

impl Trial<'_> {
    fn is_over(&self) -> bool {
        host::current().clock.now() > self.deadline
    }

    /// `None` if the time ran out first, or if a size that nobody asked for recurses too deep.
    fn counts(&self, args: &[Dynamic], has_curve: bool) -> Res<Option<Counts>> {
        let (clock, deadline) = (host::current().clock, self.deadline);
        let has_given_up = Rc::new(Cell::new(false));
        let flag = has_given_up.clone();
        let goes_on = move || {
            flag.set(clock.now() > deadline);
            !flag.get()
        };
        let how = Observing { keeps_steps: false, likeness, goes_on: Some(Box::new(goes_on)) };
        match self.function.observe(self.context, args, how) {
            Ok((_, trace)) => Ok(Some(trace.counts)),
            Err(_) if has_given_up.get() => Ok(stop::check().map(|()| None)?),
            Err(error) if self.is_open_ended && has_curve && is_too_deep(&error) => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn seconds(&self, args: &[Dynamic]) -> Res<f64> {
        let clock = host::current().clock;
        let function = Callback::new(self.context, self.function.0.clone());
        let (args, mut result): (Vec<&Dynamic>, _) = (args.iter().collect(), Dynamic::UNIT);
        let mut calls = 1;
        loop {
            let start = clock.now();
            for _ in 0..calls {
                stop::check()?;
                function.call_into(&args, &mut result)?;
            }
            let taken = clock.now().saturating_sub(start);
            if taken >= SHORTEST_TIMING {
                return Ok(taken.as_secs_f64() / f64::from(calls));
            }
            calls *= 4;
        }
    }
}

fn is_too_deep(error: &EvalAltResult) -> bool {
    matches!(error.unwrap_inner(), EvalAltResult::ErrorStackOverflow(_))
}

fn can_be_counted(counts: Counts) -> bool {
    counts.operations() > 0 && !counts.is_incomplete
}

/// The arguments for each size, made once for all the functions.
struct Inputs<'a> {
    make: Callback<'a>,
    sizes: Vec<usize>,
    made: Vec<Array>,
}

impl Inputs<'_> {
    fn at(&mut self, index: usize) -> Res<&[Dynamic]> {
        if index == self.made.len() {
            let args = self.make.call([self.sizes[index].into_value()])?;
            let mut args = if args.is_array() { Array::from_value(&args)? } else { vec![args] };
            for arg in &mut args {
                *arg = self.make.copy_of(arg);
            }
            self.made.push(args);
        }
        Ok(&self.made[index])
    }
}

fn measure_one(trial: &Trial, inputs: &mut Inputs, measure: Measure) -> Res<Vec<Measurement>> {
    let mut measurements = Vec::new();
    for index in 0..inputs.sizes.len() {
        let size = inputs.sizes[index] as f64;
        // Counting can be cut short, and so also finds out which sizes are safe to time.
        let has_curve = index >= FEWEST_MEASUREMENTS;
        let Some(counts) = trial.counts(inputs.at(index)?, has_curve)? else { break };
        let operations = counts.operations();
        let cost = match measure {
            Measure::Operations if can_be_counted(counts) => operations as f64,
            Measure::Operations => {
                bail!("the operations of a built-in algorithm cannot be counted";
                "time it, with the option #{{measure: \"seconds\"}}")
            }
            Measure::Seconds => trial.seconds(inputs.at(index)?)?,
        };
        measurements.push((size, cost));
        if trial.is_over() || trial.is_open_ended && operations >= ENOUGH_OPERATIONS {
            break;
        }
    }
    // Going over all the sizes again keeps a slow spell from bending one part of the curve.
    for _ in (1..SWEEPS).take_while(|_| measure == Measure::Seconds && !trial.is_over()) {
        for (index, (_, cost)) in measurements.iter_mut().enumerate() {
            *cost = cost.min(trial.seconds(inputs.at(index)?)?);
        }
    }
    Ok(measurements)
}

natives!(
    /// Runs functions at growing sizes, and tells how their cost grows. It draws as a log-log
    /// chart.
    ///
    /// `functions` is one function, an array of them, or a map from names to them. `make_args` is a
    /// function from a size to the array of arguments. Options: `sizes`; `measure`, which is
    /// "operations" or "seconds"; and `budget`, the seconds that each function may take.
    ///
    /// ```rhai
    /// fn total(list) { let sum = 0; for x in list { sum += x; } sum }
    /// let measured = growth(total, |n| [to_array(0..n)], #{sizes: [100, 200, 400, 800]});
    /// assert_eq(measured.classes, ["linear"]);
    /// assert_near(measured.slopes[0], 1, 0.05);
    /// ```
    #[script = "growth"]
    fn measure_growth(
        context: Context,
        functions: &Dynamic,
        make_args: FnPtr,
        options: Options,
    ) -> Res<Growth> {
        let functions =
            named_functions(functions).map_err(|error| error.at("`functions` of growth"))?;
        let given: Option<Vec<usize>> = options.get("sizes")?;
        let measure = options.or("measure", Measure::Operations)?;
        let budget = options.within("budget", 0.01..=86_400.0)?;
        let budget = budget.unwrap_or(USUAL_BUDGETS[usize::from(given.is_some())]);
        options.finish()?;
        let mut sizes = given.clone().unwrap_or_else(usual_sizes);
        sizes.sort_unstable();
        sizes.dedup();
        if sizes.len() < FEWEST_MEASUREMENTS || sizes[0] == 0 {
            bail!("option `sizes` cannot give a curve";
                "give at least {FEWEST_MEASUREMENTS} different sizes above 0, as in [100, 200, \
                 400]");
        }
        if functions.is_empty() {
            bail!("there are no functions to measure"; "give at least one");
        }
        let mut inputs =
            Inputs { make: Callback::new(context, make_args), sizes, made: Vec::new() };
        let mut curves = Vec::new();
        for (name, function) in functions {
            let deadline = host::current().clock.now() + Duration::from_secs_f64(budget);
            let trial =
                Trial { context, function: &function, deadline, is_open_ended: given.is_none() };
            let measurements = measure_one(&trial, &mut inputs, measure)?;
            let (count, unfinished) = (measurements.len(), inputs.sizes.get(measurements.len()));
            if count < FEWEST_MEASUREMENTS {
                bail!("{name} got through only {} in {budget} s", counted(count, "size");
                    "give smaller `sizes`, or a larger `budget`");
            }
            if let Some(size) = unfinished.filter(|_| given.is_some()) {
                host::current().console.notice(&format!(
                    "note: the budget of {budget} s ran out before {name} finished n = {size}"
                ));
            }
            curves.push(Curve { name, measurements });
        }
        Ok(Growth { measure, curves })
    }

    /// For each function, the slope of its curve on log-log axes, over the larger half of the
    /// sizes.
    #[script = ".slopes"]
    fn slopes(growth: Rc<Growth>) -> Res<Vec<f64>> {
        Ok(growth.curves.iter().map(Curve::slope).collect())
    }

    /// For each function, the nearest of "constant", "logarithmic", "square root", "linear",
    /// "n log n", "quadratic", "cubic", "quartic" and "exponential".
    #[script = ".classes"]
    fn classes(growth: Rc<Growth>) -> Res<Vec<&'static str>> {
        Ok(growth.curves.iter().map(Curve::class).collect())
    }

    /// Every measurement, as `#{function, n, cost}`.
    #[script = ".rows"]
    fn rows(growth: Rc<Growth>) -> Res<Vec<Map>> {
        let row = |name: &str, &(size, cost): &Measurement| {
            let cost: Dynamic = match growth.measure {
                Measure::Operations => (cost as i64).into(),
                Measure::Seconds => cost.into(),
            };
            record! { "function": name, "n": size as i64, "cost": cost }
        };
        let curves = growth.curves.iter();
        Ok(curves
            .flat_map(|curve| curve.measurements.iter().map(|m| row(&curve.name, m)))
            .collect())
    }
);
