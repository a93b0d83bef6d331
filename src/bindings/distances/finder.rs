//! Looking up the items of one list in another, by a built-in metric or by the user's own.

use std::sync::Arc;

use crate::algo::distance::{
    Lexicon, Metric, Neighbour, Search, Shortlist, Wanted, Words, nearest_wanted,
};
use crate::support::stop;
use crate::values::own_metric::OwnMetric;
use crate::values::prelude::*;
use crate::values::words::{Comparison, word_list};

/// A script's function is slow beside keeping more of its answers.
const LEAST_KEPT: usize = 32;

pub enum Finder<'a> {
    BuiltIn(Metric, Words, Arc<Lexicon>),
    Own(OwnMetric<'a>, Array, Array),
}

impl<'a> Finder<'a> {
    /// This reads the last of the options.
    pub fn new(context: Context<'a>, [left, right]: [&Dynamic; 2], options: &Options) -> Res<Self> {
        let (lefts, rights) = (word_list(left)?, word_list(right)?);
        if let Some(metric) = OwnMetric::read(context, options)? {
            options.finish()?;
            let (lefts, rights) = (metric.items(&lefts)?, metric.items(&rights)?);
            return Ok(Self::Own(metric, lefts, rights));
        }
        let how = Comparison::read(options)?;
        options.finish()?;
        if how.metric == Metric::LcsLength {
            bail!("`lcs_length` does not say how far apart two words are";
                "use the metric \"indel\"");
        }
        let lefts = how.words(&lefts)?;
        let rights = how.lexicon(right).map_err(|error| error.at("the second list"))?;
        Ok(Self::BuiltIn(how.metric, lefts, rights))
    }

    pub fn metric(&self) -> Option<Metric> {
        match self {
            Self::BuiltIn(metric, ..) => Some(*metric),
            Self::Own(..) => None,
        }
    }

    pub fn is_whole(&self) -> bool {
        match self {
            Self::BuiltIn(metric, ..) => metric.is_whole(),
            Self::Own(metric, ..) => metric.is_whole(),
        }
    }

    /// Serves as a [`crate::algo::distance::Find`] that reaches as far as `max`.
    pub fn find(
        &self,
        chosen: &[usize],
        count: usize,
        max: f64,
        wanted: Wanted,
    ) -> Res<Vec<Vec<Neighbour>>> {
        match self {
            Self::BuiltIn(metric, lefts, rights) => {
                let search = Search { metric: *metric, count, max };
                Ok(nearest_wanted((lefts, chosen), rights, search, wanted, stop::watch())?)
            }
            Self::Own(metric, lefts, rights) => {
                let scan = |&left: &usize| {
                    let shortlist = Shortlist::new(count.max(LEAST_KEPT), max);
                    metric.nearest(&lefts[left], rights, shortlist, |right| wanted(left, right))
                };
                chosen.iter().map(scan).collect()
            }
        }
    }
}
