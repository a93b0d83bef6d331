use std::rc::Rc;

use super::number;
use crate::algo::distance::{self, Neighbour, Scan, Search, Words};
use crate::support::text::composed;
use crate::support::{Result, stop};
use crate::values::prelude::*;
use crate::values::words::{Comparison, Prepared, word_list};

pub const TOPIC: Topic = Topic {
    title: "Nearest words",
    functions: FUNCTIONS,
    kinds: &[Kind::standing_in::<Prepared>()],
};

/// Up to this many words are looked up without packing the list first.
const FEW_QUERIES: usize = 6;

natives!(
    /// The words of a list that are closest to `word`, best first: the cure for a typo.
    ///
    /// Each is `#{word, distance, index}`, and ties go by index. For a metric where higher is
    /// better, `distance` and `max` are 1 minus the score. Given an array of words to look up, it
    /// gives an array of answers, on all cores.
    ///
    /// Options: `metric`, `ignore_case`, `max` (the greatest distance), and `k` (how many: 5, or
    /// all within `max` if that is given).
    ///
    /// ```rhai
    /// let words = ["relieve", "receive", "deceive"];
    /// let best = nearest("recieve", words, #{metric: "damerau", k: 2});
    /// assert_eq(best[1], #{word: "receive", distance: 1, index: 1});
    /// ```
    fn nearest(word: &Dynamic, words: &Dynamic, options: Options) -> Res<Dynamic> {
        let (how, max) = (Comparison::read(&options)?, options.get("max")?);
        let count = options.or("k", if max.is_some() { usize::MAX } else { 5 })?;
        options.finish()?;
        let search = Search { metric: how.metric, count, max: max.unwrap_or(f64::INFINITY) };
        let (list, several) = (word_list(words)?, List::of(word).ok());
        let queries = match &several {
            Some(several) => how.words(several)?,
            None => {
                let word = Text::from_value(word)
                    .map_err(|_| expected("a word or an array of words", word))?;
                let mut only = Words::default();
                only.push(&word, how.case);
                only
            }
        };
        let found = if words.is_array() && queries.len() <= FEW_QUERIES {
            let scan = |query| {
                let mut scan = Scan::new(search, query, how.case);
                Comparison::each(&list, |index, text| scan.offer(index, text, stop::watch()))?;
                Ok(scan.finish())
            };
            queries.iter().map(scan).collect::<Result<_>>()?
        } else {
            distance::nearest(&queries, &*how.lexicon(words)?, search, stop::watch())?
        };
        let describe = |near: Neighbour| {
            stop::check()?;
            Ok(record! {
                "word": list[near.index].clone(),
                "distance": number(near.distance, how.metric.is_whole()),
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
        let how = Comparison::default();
        how.lexicon(&prepared.clone().into_value())?.prepare(how.metric, stop::watch())?;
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
