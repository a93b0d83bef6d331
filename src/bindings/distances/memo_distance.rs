use std::rc::Rc;

use super::memoize::call_records;
use super::{number, quoted};
use crate::algo::distance::memo::MemoRun;
use crate::choice;
use crate::figure::{Figure, Steps};
use crate::pictures::distances::memo as picture;
use crate::support::choice::Choice;
use crate::support::stop;
use crate::values::prelude::*;
use crate::values::word_pair::WordPair;
use crate::values::words::Comparison;

pub const TOPIC: Topic =
    Topic { title: "Memoization", functions: FUNCTIONS, kinds: &[Kind::of::<MemoRun>()] };

choice! {
    enum View as "picture" {
        Tree = "tree",
        Table = "table",
    }
}

impl Object for MemoRun {
    const NAME: &str = "memo_edit_distance";

    fn summary(&self) -> String {
        let [a, b] = [&self.a, &self.b].map(|word| quoted(&self.spelling, word));
        let metric = self.metric.name();
        format!("{metric} distance {} from {a} to {b}: {}", self.distance(), picture::savings(self))
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

impl Drawable for MemoRun {
    fn figure(&self, options: &Options) -> Res<Figure> {
        Ok(match options.or("show", View::Tree)? {
            View::Tree => picture::tree(self).figure(),
            View::Table => picture::table(self, None)?,
        })
    }

    fn steps(&self, options: &Options) -> Res<Option<Steps<'_>>> {
        Ok(Some(match options.or("show", View::Tree)? {
            View::Tree => picture::tree(self).steps(),
            View::Table => Steps::new(self.log.recorded.len() + 1, |i| {
                picture::table(self, Some(i).filter(|&i| i < self.log.recorded.len()))
            }),
        }))
    }

    fn numbered_steps(&self, options: &Options) -> Res<Option<Steps<'_>>> {
        Ok(Some(match options.or("show", View::Tree)? {
            View::Tree => picture::tree(self).numbered_steps(),
            View::Table => Steps::new(self.log.recorded.len(), |i| picture::table(self, Some(i))),
        }))
    }
}

natives!(
    /// Edit distance by top-down recursion with a memory, counting its calls. It draws as its call
    /// tree, or with `#{show: "table"}` as the cells that it visited.
    ///
    /// Options: `metric` ("levenshtein" or "indel"), `ignore_case` and `ignore_accents`.
    ///
    /// ```rhai
    /// let run = memo_edit_distance("kitten", "sitting", #{metric: "indel"});
    /// assert_eq(run.distance, 5);
    /// assert(run.calls < run.plain_calls);
    /// run.save("visited.svg", #{show: "table"});
    /// ```
    fn memo_edit_distance(a: &Dynamic, b: &Dynamic, options: Options) -> Res<MemoRun> {
        let how = Comparison::read(&options)?;
        options.finish()?;
        let pair = WordPair::read(a, b, how)?;
        let mut run = MemoRun::new(pair.a, pair.b, how.metric, stop::watch())?;
        run.spelling = pair.spelling;
        Ok(run)
    }

    /// The answer.
    #[script = ".distance"]
    fn distance(run: Rc<MemoRun>) -> Res<i64> {
        Ok(run.distance().into())
    }

    /// All calls, hits included.
    #[script = ".calls"]
    fn calls(run: Rc<MemoRun>) -> Res<usize> {
        Ok(run.log.calls)
    }

    /// The calls that the memory answered.
    #[script = ".hits"]
    fn hits(run: Rc<MemoRun>) -> Res<usize> {
        Ok(run.log.hits)
    }

    /// The calls that were worked out.
    #[script = ".misses"]
    fn misses(run: Rc<MemoRun>) -> Res<usize> {
        Ok(run.log.misses())
    }

    /// The calls that the recursion would make with no memory: an integer, or a float when huge.
    #[script = ".plain_calls"]
    fn plain_calls(run: Rc<MemoRun>) -> Res<Dynamic> {
        Ok(number(run.plain_calls, true))
    }

    /// The first 20,000 calls, each `#{args, value, hit, parent}`. The arguments are how many
    /// letters of each word are already used.
    #[script = ".steps"]
    fn steps(run: Rc<MemoRun>) -> Res<Vec<Map>> {
        Ok(call_records(&run.log.map(
            |&(i, j)| vec![i.into_value(), j.into_value()],
            |&distance| i64::from(distance).into(),
        )))
    }
);
