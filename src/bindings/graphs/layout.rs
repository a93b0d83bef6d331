use std::rc::Rc;

use super::drawing::with_history;
use crate::algo::distance::{DistanceMatrix, Metric};
use crate::algo::graph::Graph;
use crate::algo::layout::{Layout, Method, Source};
use crate::support::choice::{self, Choice};
use crate::support::text::{brief, columns, counted, ends, letters, shorten};
use crate::support::{Error, Result, memory, stop};
use crate::values::nodes::{layout_settings, node_named};
use crate::values::own_metric::OwnMetric;
use crate::values::prelude::*;
use crate::values::words::Comparison;

pub const TOPIC: Topic =
    Topic { title: "Layout", functions: FUNCTIONS, kinds: &[Kind::of::<Layout>()] };

/// What a point takes as a script's value.
const BYTES_PER_POINT: usize = 100;

impl Object for Layout {
    const NAME: &str = "layout";

    fn summary(&self) -> String {
        let (items, steps) =
            (counted(self.positions().len(), "item"), counted(self.steps_taken(), "step"));
        let state = if self.is_settled() { "settled" } else { "still moving" };
        format!("{} layout of {items}, {state} after {steps}", self.method().name())
    }

    fn describe(&self) -> String {
        let row = |item: Option<usize>| match item.map(|item| (item, self.positions()[item])) {
            Some((item, at)) => {
                vec![shorten(&self.source().name(item), 40), brief(at.x), brief(at.y)]
            }
            None => vec!["…".into(); 3],
        };
        let heading = ["", "x", "y"].map(String::from).to_vec();
        let rows: Vec<_> = [heading]
            .into_iter()
            .chain(ends(self.positions().len(), 12).into_iter().map(row))
            .collect();
        format!("{}\n{}", self.summary(), columns(&rows))
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

fn source_of(items: &Dynamic, method: Method, options: &Options) -> Result<Source> {
    if let Ok(graph) = Rc::<Graph>::from_value(items) {
        return Ok(Source::Graph(graph));
    }
    if let Ok(matrix) = Rc::<DistanceMatrix>::from_value(items) {
        return Source::matrix(matrix);
    }
    let list =
        List::of(items).map_err(|_| expected("an array of words, a graph or a matrix", items))?;
    if list.first().and_then(List::find).is_some() {
        let cure = "an array of arrays is a table of distances; for edges, pass graph(edges)";
        return Source::numbers(list.convert().map_err(|error| error.hint(cure))?);
    }
    let metric = options.or(
        "metric",
        if method == Method::Guesser { Metric::Similarity } else { Metric::default() },
    )?;
    Ok(Source::Words(Comparison::with_metric(metric, options)?.lexicon(items)?, metric))
}

/// An item by its index or its name.
fn item_of(layout: &Layout, item: &Dynamic) -> Result<usize> {
    let count = layout.positions().len();
    if let Ok(index) = item.as_int() {
        return position(index, count, "item").map_err(|error| match layout.source().graph() {
            Some(graph) if graph.find(&index.to_string()).is_some() => {
                Error::new(format!("there is no item at the index {index}"))
                    .hint(format!("for the node of that name, write \"{index}\""))
            }
            _ => error,
        });
    }
    let name = Text::from_value(item).map_err(|_| expected("an item's index or name", item))?;
    if let Some(graph) = layout.source().graph() {
        return Ok(node_named(graph, item)? as usize);
    }
    let letters = letters(&name);
    let found = layout.source().words().and_then(|words| words.iter().position(|w| w == letters));
    let found = found.or_else(|| (0..count).find(|&i| layout.source().name(i) == name.as_str()));
    found.ok_or_else(|| {
        let names: Vec<String> = (0..count).map(|item| layout.source().name(item)).collect();
        choice::unknown("item", &name, names.iter().map(String::as_str))
    })
}

natives!(
    /// Places words, a graph or a matrix of distances in the plane, with like things close
    /// together.
    ///
    /// It draws as a map, and saves as a GIF of its steps. Options:
    /// - `method`: `"stress"` (distances on the page match the data; the default), `"spring"`
    ///   (Fruchterman-Reingold), `"guesser"` (`repulse`, then `attract` by similarity), and for a
    ///   graph `"layers"` (arrows lead down, with few crossings) or `"tree"` (from `root`)
    /// - `weights_as`, for a graph: `"lengths"`, or `"strengths"`, which makes heavy edges short
    /// - `steps`: stop after this many, and not when it has settled
    /// - `seed` (0) picks the scatter that it starts from; `start` gives the points instead
    /// - `metric`, for words: `"levenshtein"`, or `"similarity"` for the guesser, or a function as
    ///   for `nearest`; `ignore_accents`; and `ignore_case`, which names the words in lower case
    /// - for the guesser: `strength` (7), `in_turn` (false), and `original` (false), which goes in
    ///   turn, never cools, has the plain mean for its centre and parks no word
    ///
    /// `draw` takes `labels` and `edges` (true or false), `colour`, and `groups`, an array with a
    /// value for each item. The layout of a graph also takes those listed under `graph`.
    ///
    /// ```rhai
    /// let map = layout(["cat", "hat", "coffee", "toffee"]);
    /// assert(map.settled && map.stress < 0.05);
    /// ```
    fn layout(context: Context, items: &Dynamic, options: Options) -> Res<Layout> {
        let graph = Rc::<Graph>::from_value(items).ok();
        let settings = layout_settings(graph.as_deref(), &options)?;
        let steps = options.get("steps")?;
        let source = match List::find(items) {
            Some(list) if let Some(metric) = OwnMetric::read(context, &options)? => {
                Source::matrix(Rc::new(metric.matrix(&list, &list)?))
            }
            _ => source_of(items, settings.method, &options),
        };
        let source = source.map_err(|error| error.at("layout"))?;
        options.finish()?;
        let mut layout = Layout::new(source, settings, stop::watch())?;
        layout.step(steps.unwrap_or(layout.steps_left()), stop::watch())?;
        Ok(layout)
    }

    /// Moves a layout on by one step, or by `count`. One that has settled stays still.
    ///
    /// ```rhai
    /// let map = layout(dataset("karate"), #{steps: 0});
    /// let scattered = map.stress;
    /// map.step(20);
    /// assert(map.stress < scattered);
    /// ```
    fn step(mut layout: Mut<Layout>, count: Option<usize>) -> Res<()> {
        Ok(layout.step(count.unwrap_or(1), stop::watch())?)
    }

    /// Steps a layout until it has cooled.
    ///
    /// ```rhai
    /// let map = layout(["tea", "sea", "ink"], #{steps: 3});
    /// map.settle();
    /// assert(map.settled);
    /// ```
    fn settle(mut layout: Mut<Layout>) -> Res<()> {
        Ok(layout.settle(stop::watch())?)
    }

    /// Holds an item, given by index or name, at a point. The layout warms up, and further steps
    /// bring the rest along.
    ///
    /// ```rhai
    /// let map = layout(dataset("lesmis"));
    /// map.pin("Valjean", [10, 0]);
    /// map.settle();
    /// assert_eq(map.position("Valjean"), point(10, 0));
    /// ```
    fn pin(mut layout: Mut<Layout>, item: &Dynamic, point: Point) -> Res<()> {
        let item = item_of(&layout, item)?;
        Ok(layout.pin(item, Some(point))?)
    }

    /// Lets a pinned item go.
    ///
    /// ```rhai
    /// let map = layout(["tea", "sea"]);
    /// map.pin(0, [50, 50]);
    /// map.unpin(0);
    /// map.settle();
    /// assert(map.position(0).x < 50);
    /// ```
    fn unpin(mut layout: Mut<Layout>, item: &Dynamic) -> Res<()> {
        let item = item_of(&layout, item)?;
        Ok(layout.pin(item, None)?)
    }

    /// Where an item is, given its index or its name. An integer is always an index: the node 33 is
    /// `"33"`.
    ///
    /// ```rhai
    /// let map = layout(["tea", "sea"]);
    /// assert_eq(map.position("sea"), map.positions[1]);
    /// ```
    #[script = "position"]
    fn position_of(layout: Rc<Layout>, item: &Dynamic) -> Res<Point> {
        Ok(layout.positions()[item_of(&layout, item)?])
    }

    /// The points, in the order of the input.
    #[script = ".positions"]
    fn positions(layout: Rc<Layout>) -> Res<Vec<Point>> {
        Ok(layout.positions().to_vec())
    }

    /// How far the distances on the page are from those in the data: the mean of `(s * x / d - 1)²`
    /// at the best scale `s`. 0 is perfect. Past 10,000 items it is estimated from a sample.
    #[script = ".stress"]
    fn stress(layout: Rc<Layout>) -> Res<f64> {
        Ok(layout.stress(stop::watch())?)
    }

    /// How many times two edges cross, in a layout in layers or as a tree.
    #[script = ".crossings"]
    fn crossings(layout: Rc<Layout>) -> Res<usize> {
        let Some((tiers, stage)) = layout.tiers() else {
            bail!("crossings are counted only in layers and trees, while no node is pinned";
                "pass #{{method: \"layers\"}} to layout");
        };
        Ok(tiers.crossings(stage))
    }

    /// Whether it has cooled. The original guesser never does.
    #[script = ".settled"]
    fn settled(layout: Rc<Layout>) -> Res<bool> {
        Ok(layout.is_settled())
    }

    /// A map for the start and for each step taken: `#{step, positions}`. If none has been taken,
    /// these are the steps to come.
    #[script = ".steps"]
    fn steps(layout: Rc<Layout>) -> Res<Vec<Map>> {
        let layout = with_history((*layout).clone())?;
        let points = (layout.steps_taken() + 1).saturating_mul(layout.positions().len());
        memory::reserve("the list of steps", points, BYTES_PER_POINT)?;
        let mut replay = None;
        let describe = |step| {
            let positions = layout.replay(&mut replay, step, stop::watch())?.positions().to_vec();
            Ok(record! { "step": step, "positions": positions })
        };
        (0..=layout.steps_taken()).map(describe).collect()
    }

    /// The number of steps taken so far.
    #[script = ".steps_taken"]
    fn steps_taken(layout: Rc<Layout>) -> Res<usize> {
        Ok(layout.steps_taken())
    }

    /// The mean of the positions. The guesser weights it by `.totals`, unless it is the original.
    #[script = ".centre"]
    fn centre(layout: Rc<Layout>) -> Res<Point> {
        Ok(layout.centre())
    }

    /// Each item's total similarity to the others, in a guesser layout.
    #[script = ".totals"]
    fn totals(layout: Rc<Layout>) -> Res<Vec<f64>> {
        let lacking = || {
            Error::new("only a guesser layout has totals")
                .hint("pass #{method: \"guesser\"} to layout")
        };
        Ok(layout.totals().ok_or_else(lacking)?.to_vec())
    }
);
