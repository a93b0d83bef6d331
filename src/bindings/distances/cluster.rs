use std::rc::Rc;

use super::finder::Finder;
use super::{metric_name, pair_record};
use crate::algo::distance::Metric;
use crate::algo::distance::cluster::Clustering;
use crate::figure::{Figure, Steps};
use crate::pictures::distances::dendrogram::{Dendrogram, MOST_LEAVES};
use crate::support::stop;
use crate::support::text::{abridged, counted};
use crate::values::display;
use crate::values::own_metric::name_of;
use crate::values::prelude::*;
use crate::values::words::word_list;

pub const TOPIC: Topic = Topic {
    title: "Matching lists",
    functions: FUNCTIONS,
    kinds: &[Kind::standing_in::<Clusters>()],
};

/// How far apart two spellings of a name usually are at most: in edits, and as 1 minus a score.
const USUAL_EDITS: f64 = 1.0;
const USUAL_SHORTFALL: f64 = 0.15;
const MOST_PRINTED: usize = 30;
const LINE_WIDTH: usize = 100;

struct Clusters {
    clustering: Clustering,
    items: Array,
    metric: Option<Metric>,
    is_whole: bool,
}

impl Clusters {
    fn group(&self, index: usize) -> Dynamic {
        self.clustering.groups[index].iter().map(|&item| self.items[item].clone()).collect()
    }

    fn picture(&self) -> Dendrogram<'_> {
        let axis = match self.metric {
            Some(metric) if metric.higher_is_better() => {
                format!("1 − {}", metric_name(self.metric))
            }
            metric => metric_name(metric).into(),
        };
        Dendrogram::new(&self.clustering, Box::new(|item| name_of(&self.items[item])), axis)
    }
}

impl Object for Clusters {
    const NAME: &str = "cluster";

    fn summary(&self) -> String {
        let (items, groups) = (counted(self.items.len(), "item"), counted(self.length(), "group"));
        format!("<{items} in {groups}>")
    }

    fn describe(&self) -> String {
        let line = |index| display::inline(&self.group(index), LINE_WIDTH);
        [vec![self.summary()], abridged(self.length(), MOST_PRINTED, line)].concat().join("\n")
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

impl StandIn for Clusters {
    fn length(&self) -> usize {
        self.clustering.groups.len()
    }

    fn item(self: &Rc<Self>, index: usize) -> Dynamic {
        self.group(index)
    }
}

impl Drawable for Clusters {
    fn prints_alike(&self) -> bool {
        true
    }

    fn figure(&self, _: &Options) -> Res<Figure> {
        Ok(self.picture().after(self.clustering.within_max))
    }

    fn steps(&self, _: &Options) -> Res<Option<Steps<'_>>> {
        let picture = self.picture();
        Ok(Some(Steps::new(self.clustering.within_max + 1, move |made| Ok(picture.after(made)))))
    }

    fn numbered_steps(&self, _: &Options) -> Res<Option<Steps<'_>>> {
        let picture = self.picture();
        Ok(Some(Steps::new(self.clustering.within_max, move |step| Ok(picture.after(step + 1)))))
    }
}

natives!(
    /// Groups the spellings of a list. It serves as an array of groups, and draws as a dendrogram.
    ///
    /// Two words share a group if a chain of words leads from one to the other, each within `max`
    /// of the next. `max` is 1 for a count of edits and 0.15 for a score, unless you give it. The
    /// other options are `metric`, `ignore_case` and `ignore_accents`, as for `nearest`.
    ///
    /// ```rhai
    /// let groups = cluster(["Smith", "Jones", "Smyth", "Smythe"]);
    /// assert_eq(groups, [["Smith", "Smyth", "Smythe"], ["Jones"]]);
    /// groups.save("spellings.svg");
    /// ```
    fn cluster(context: Context, words: &Dynamic, options: Options) -> Res<Clusters> {
        let max = options.within("max", 0.0..=f64::INFINITY)?;
        let finder = Finder::new(context, [words, words], &options)?;
        let max = match (max, finder.metric()) {
            (Some(max), _) => max,
            (None, Some(metric)) if metric.is_whole() => USUAL_EDITS,
            (None, Some(_)) => USUAL_SHORTFALL,
            (None, None) => bail!(
                "with a metric of your own, `cluster` must be told how close is close";
                "add the greatest distance between neighbours in a group, as in max: 2"
            ),
        };
        let items = word_list(words)?.to_vec();
        // A list that is drawn whole gets its whole tree.
        let reach = if items.len() <= MOST_LEAVES { f64::INFINITY } else { max };
        let clustering = Clustering::new(
            items.len(),
            max,
            &|chosen, count, wanted| finder.find(chosen, count, reach, wanted),
            stop::watch(),
        )?;
        Ok(Clusters { clustering, items, metric: finder.metric(), is_whole: finder.is_whole() })
    }

    /// One group.
    #[script = "[]"]
    fn group(cluster: Rc<Clusters>, index: Index) -> Res<Dynamic> {
        Ok(cluster.group(position(index.0, cluster.length(), "group")?))
    }

    /// For each word of the list, the index of its group.
    #[script = ".labels"]
    fn labels(cluster: Rc<Clusters>) -> Res<Vec<usize>> {
        Ok(cluster.clustering.group_of.clone())
    }

    /// The merges in order, each `#{left, right, distance, size}`. `left` and `right` are the
    /// indices of the closest words of two groups, and `size` counts the words of both.
    #[script = ".steps"]
    fn steps(cluster: Rc<Clusters>) -> Res<Vec<Map>> {
        let merges = &cluster.clustering.merges[..cluster.clustering.within_max];
        Ok(stop::collect(merges.iter().map(|merge| {
            let mut step = pair_record(merge.pair, cluster.is_whole);
            step.insert("size".into(), merge.size.into_value());
            step
        }))?)
    }
);
