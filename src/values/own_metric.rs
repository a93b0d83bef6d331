//! A script's function as the option `metric`. It gives a distance, and its items need be no words.

use std::cell::Cell;

use rhai::FnPtr;

use super::display;
use super::prelude::*;
use super::word_pair::as_read;
use super::words::Comparison;
use crate::algo::distance::{DistanceMatrix, Metric, Neighbour, Reading, Shortlist};
use crate::support::choice::Choice;
use crate::support::{Error, Result, memory, stop};

/// The columns of an item's name in a picture or a message.
const NAME_WIDTH: usize = 60;

pub struct OwnMetric<'a> {
    function: Callback<'a>,
    reading: Reading,
    has_given_only_integers: Cell<bool>,
}

impl<'a> OwnMetric<'a> {
    /// `None` unless the option is a function.
    pub fn read(context: Context<'a>, options: &Options) -> Result<Option<Self>> {
        let metric: Option<Dynamic> = options.get("metric")?;
        let Some(function) = metric.and_then(Dynamic::try_cast::<FnPtr>) else { return Ok(None) };
        let is_score = |&(name, metric): &(&str, Metric)| {
            name == function.fn_name() && metric.higher_is_better()
        };
        if Metric::ALL.iter().any(is_score) {
            bail!("`{0}` gives a score, but a function as the metric must give a distance",
                function.fn_name();
                "give its name in quotes, or write |a, b| 1 - {}(a, b)", function.fn_name());
        }
        Ok(Some(Self {
            function: Callback::new(context, function),
            reading: Comparison::with_metric(Metric::default(), options)?.reading,
            has_given_only_integers: Cell::new(true),
        }))
    }

    pub fn is_whole(&self) -> bool {
        self.has_given_only_integers.get()
    }

    /// The items as the function is to get them.
    pub fn items(&self, list: &[Dynamic]) -> Result<Array> {
        let read = |item: &Dynamic| match self.reading == Reading::default() {
            true => self.function.copy_of(&mut item.clone()),
            false => as_read(item, self.reading).unwrap_or_else(|| item.clone()),
        };
        stop::collect(list.iter().map(read))
    }

    fn between(&self, a: &Dynamic, b: &Dynamic) -> Res<f64> {
        stop::check()?;
        let mut result = Dynamic::UNIT;
        self.function.call_into(&[a, b], &mut result)?;
        if !result.is_int() {
            self.has_given_only_integers.set(false);
        }
        let distance = f64::from_value(&result).ok().filter(|d| (0.0..f64::INFINITY).contains(d));
        // Adding zero turns -0 into 0, which would otherwise sort before it.
        Ok(distance.map(|distance| distance + 0.0).ok_or_else(|| {
            let [result, a, b] = [&result, a, b].map(|value| display::inline(value, NAME_WIDTH));
            Error::new(format!("the metric gave {result} for {a} and {b}"))
                .hint("return a distance of 0 or more, where lower is closer, such as 1 - score")
        })?)
    }

    /// Fills a shortlist with the wanted items that are closest to one.
    pub fn nearest(
        &self,
        item: &Dynamic,
        items: &[Dynamic],
        mut shortlist: Shortlist,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Res<Vec<Neighbour>> {
        for (index, other) in items.iter().enumerate().filter(|&(index, _)| is_wanted(index)) {
            shortlist.offer(self.between(item, other)?, || Some(index));
        }
        Ok(shortlist.finish())
    }

    pub fn matrix(&self, rows: &[Dynamic], cols: &[Dynamic]) -> Res<DistanceMatrix> {
        let count = rows.len().saturating_mul(cols.len());
        let what = format!("a matrix of {} by {}", rows.len(), cols.len());
        memory::reserve(&what, count, size_of::<f64>())?;
        let mut distances = Vec::with_capacity(count);
        let across = self.items(cols)?;
        for a in self.items(rows)? {
            for b in &across {
                distances.push(self.between(&a, b)?);
            }
        }
        let [rows, cols] = [rows, cols].map(|items| items.iter().map(name_of).collect());
        Ok(DistanceMatrix::given(rows, cols, distances, self.is_whole()))
    }
}

pub fn name_of(item: &Dynamic) -> String {
    display::cell(item, NAME_WIDTH)
}
