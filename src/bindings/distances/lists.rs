use std::rc::Rc;

use super::number;
use crate::algo::distance::{self, Neighbour, Scan, Search, Shortlist};
use crate::support::text::composed;
use crate::support::{Result, stop};
use crate::values::own_metric::OwnMetric;
use crate::values::prelude::*;
use crate::values::words::{Comparison, Prepared, word_list};

pub const TOPIC: Topic = Topic {
    title: "Nearest words",
    functions: FUNCTIONS,
    kinds: &[Kind::standing_in::<Prepared>()],
};

/// Up to this many words are looked up without packing the list first.
const FEW_QUERIES: usize = 6;

fn look_up(
    queries: &[Dynamic],
    words: &Dynamic,
    how: Comparison,
    search: Search,
) -> Result<Vec<Vec<Neighbour>>> {
    let (queries, list) = (how.words(queries)?, word_list(words)?);
    if !words.is_array() || queries.len() > FEW_QUERIES {
        return distance::nearest(&queries, &*how.lexicon(words)?, search, stop::watch());
    }
    let scan = |query| {
        let mut scan = Scan::new(search, query, how.reading);
        Comparison::each(&list, |index, text| scan.offer(index, text, stop::watch()))?;
        Ok(scan.finish())
    };
    queries.iter().map(scan).collect()
}

natives!(
    /// The words of a list that are closest to `word`, best first: the cure for a typo.
    ///
    /// Each is `#{word, distance, index}`, and ties go by index. For a metric where higher is
    /// better, `distance` and `max` are 1 minus the score. Given an array of words to look up, it
    /// gives an array of answers, on all cores.
    ///
    /// Options: `metric`, `ignore_case`, `ignore_accents`, `max` (the greatest distance), and `k`
    /// (how many: 5, or all within `max` if that is given). The metric is a name, or a function of
    /// your own that gives the distance between two items.
    ///
    /// ```rhai
    /// let words = ["relieve", "receive", "deceive"];
    /// let best = nearest("recieve", words, #{metric: "damerau", k: 2});
    /// assert_eq(best[1], #{word: "receive", distance: 1, index: 1});
    /// ```
    fn nearest(
        context: Context,
        word: &Dynamic,
        words: &Dynamic,
        options: Options,
    ) -> Res<Dynamic> {
        let max: Option<f64> = options.get("max")?;
        let count = options.or("k", if max.is_some() { usize::MAX } else { 5 })?;
        let max = max.unwrap_or(f64::INFINITY);
        let (list, several) = (word_list(words)?, List::find(word));
        let queries = several.as_deref().unwrap_or(std::slice::from_ref(word));
        let (found, is_whole) = if let Some(metric) = OwnMetric::read(context, &options)? {
            options.finish()?;
            let items = metric.items(&list)?;
            let scan = |query| metric.nearest(query, &items, Shortlist::new(count, max), |_| true);
            (metric.items(queries)?.iter().map(scan).collect::<Res<_>>()?, metric.is_whole())
        } else {
            let how = Comparison::read(&options)?;
            options.finish()?;
            if several.is_none() {
                Text::from_value(word)
                    .map_err(|_| expected("a word or an array of words", word))?;
            }
            let search = Search { metric: how.metric, count, max };
            (look_up(queries, words, how, search)?, how.metric.is_whole())
        };
        let describe = |near: Neighbour| {
            stop::check()?;
            Ok(record! {
                "word": list[near.index].clone(),
                "distance": number(near.distance, is_whole),
                "index": near.index,
            })
        };
        let mut answers = found
            .into_iter()
            .map(|near| near.into_iter().map(describe).collect())
            .collect::<Result<Vec<Vec<Map>>>>()?;
        Ok(if several.is_some() { answers.into_value() } else { answers.pop().into_value() })
    }

    /// Prepares a list of words once, for many quick calls of `nearest`. It serves wherever the
    /// list does.
    ///
    /// ```rhai
    /// let words = lexicon(["cat", "hat", "coffee"]);
    /// assert_eq(nearest("cofe", words)[0].word, words[2]);
    /// ```
    fn lexicon(words: List) -> Res<Rc<Prepared>> {
        let prepared = Rc::new(Prepared {
            words: Rc::new(words.to_vec()),
            packed: Default::default(),
            members: Default::default(),
        });
        Comparison::default().lexicon(&prepared.clone().into_value())?.prepare(stop::watch())?;
        Ok(prepared)
    }

    /// Whether a lexicon holds a word; `word in lexicon` asks the same.
    ///
    /// ```rhai
    /// assert("hat" in lexicon(["cat", "hat"]));
    /// ```
    fn contains(lexicon: Rc<Prepared>, word: Text) -> Res<bool> {
        let as_compared = |word: &Dynamic| {
            Text::from_value(word).ok().map(|word| composed(&word).as_ref().into())
        };
        let members =
            lexicon.members.get_or_init(|| lexicon.words.iter().filter_map(as_compared).collect());
        Ok(members.contains(&*composed(&word)))
    }

    /// One word.
    #[script = "[]"]
    fn word(lexicon: Rc<Prepared>, index: Index) -> Res<Dynamic> {
        Ok(lexicon.words[position(index.0, lexicon.words.len(), "word")?].clone())
    }

    /// The words, as an array.
    #[script = ".words"]
    fn words(lexicon: Rc<Prepared>) -> Res<Array> {
        Ok(lexicon.words.to_vec())
    }
);
