use super::number;
use crate::algo::distance::{Metric, measure};
use crate::support::choice::Choice;
use crate::support::stop;
use crate::values::prelude::*;
use crate::values::word_pair::WordPair;
use crate::values::words::Comparison;

pub const TOPIC: Topic = Topic { title: "Distances", functions: FUNCTIONS, kinds: &[] };

fn compare(metric: Metric, a: &Dynamic, b: &Dynamic, options: &Options) -> Res<Dynamic> {
    let how = Comparison::with_metric(metric, options)?;
    options.finish()?;
    let pair = WordPair::read(a, b, how)
        .map_err(|error| error.hint(format!("call it as {}(a, b, options?)", metric.name())))?;
    Ok(number(measure(metric, &pair.a, &pair.b, stop::watch())?, metric.is_whole()))
}

natives!(
    /// The fewest insertions, deletions and substitutions that turn `a` into `b`.
    ///
    /// This and the other metrics take the options `ignore_case` and `ignore_accents`. They also
    /// take arrays, whose items then serve as the letters.
    ///
    /// ```rhai
    /// assert_eq(levenshtein("kitten", "sitting"), 3);
    /// assert_eq(levenshtein(["the", "cat", "sat"], ["the", "dog", "sat"]), 1);
    /// ```
    fn levenshtein(a: &Dynamic, b: &Dynamic, options: Options) -> Res<Dynamic> {
        compare(Metric::Levenshtein, a, b, &options)
    }

    /// The fewest insertions and deletions that turn `a` into `b`.
    ///
    /// ```rhai
    /// assert_eq(indel("kitten", "sitting"), 5);
    /// ```
    fn indel(a: &Dynamic, b: &Dynamic, options: Options) -> Res<Dynamic> {
        compare(Metric::Indel, a, b, &options)
    }

    /// Levenshtein, where swapping two neighbours is also one edit. No letter is edited twice: this
    /// is the optimal string alignment distance.
    ///
    /// ```rhai
    /// assert_eq([osa("teh", "the"), osa("CA", "ABC")], [1, 3]);
    /// ```
    fn osa(a: &Dynamic, b: &Dynamic, options: Options) -> Res<Dynamic> {
        compare(Metric::Osa, a, b, &options)
    }

    /// The unrestricted Damerau-Levenshtein distance. As `osa`, but swapped letters may be edited
    /// again.
    ///
    /// ```rhai
    /// assert_eq(damerau("CA", "ABC"), 2);
    /// ```
    fn damerau(a: &Dynamic, b: &Dynamic, options: Options) -> Res<Dynamic> {
        compare(Metric::Damerau, a, b, &options)
    }

    /// The number of places where the words differ. Each extra letter of the longer one counts.
    ///
    /// ```rhai
    /// assert_eq(hamming("karolin", "kathrine"), 4);
    /// ```
    fn hamming(a: &Dynamic, b: &Dynamic, options: Options) -> Res<Dynamic> {
        compare(Metric::Hamming, a, b, &options)
    }

    /// The length of the longest common subsequence.
    ///
    /// ```rhai
    /// assert_eq(lcs_length("kitten", "sitting"), 4);
    /// ```
    fn lcs_length(a: &Dynamic, b: &Dynamic, options: Options) -> Res<Dynamic> {
        compare(Metric::LcsLength, a, b, &options)
    }

    /// The Jaro similarity, from 0 (nothing shared) to 1 (equal).
    ///
    /// ```rhai
    /// assert_near(jaro("MARTHA", "MARHTA"), 0.9444, 0.0001);
    /// ```
    fn jaro(a: &Dynamic, b: &Dynamic, options: Options) -> Res<Dynamic> {
        compare(Metric::Jaro, a, b, &options)
    }

    /// Jaro, with a bonus for a common prefix. Above 0.7, each of up to four letters closes a tenth
    /// of the gap to 1.
    ///
    /// ```rhai
    /// assert_near(jaro_winkler("MARTHA", "MARHTA"), 0.9611, 0.0001);
    /// ```
    fn jaro_winkler(a: &Dynamic, b: &Dynamic, options: Options) -> Res<Dynamic> {
        compare(Metric::JaroWinkler, a, b, &options)
    }

    /// The share of letters that need no insertion or deletion:
    /// `(|a| + |b| - indel) / (|a| + |b| + 1)`. Equal words score just under 1, and the more the
    /// longer they are.
    ///
    /// ```rhai
    /// assert_eq(similarity("foo", "root"), 0.5);
    /// ```
    fn similarity(a: &Dynamic, b: &Dynamic, options: Options) -> Res<Dynamic> {
        compare(Metric::Similarity, a, b, &options)
    }

    /// A score from 0 to 1 for names whose words may come in any order.
    ///
    /// The words of each text are sorted. The score is the share of their letters that need no
    /// insertion or deletion, as in RapidFuzz's `token_sort_ratio`.
    ///
    /// ```rhai
    /// assert_eq(token_sort("Ada Lovelace", "Lovelace Ada"), 1.0);
    /// assert_near(token_sort("Ada Lovelace", "Lovelace, Ada"), 0.96);
    /// ```
    fn token_sort(a: &Dynamic, b: &Dynamic, options: Options) -> Res<Dynamic> {
        compare(Metric::TokenSort, a, b, &options)
    }

    /// As `token_sort`, but extra words in one of the texts cost nothing.
    ///
    /// It is 1 if all the words of one text are in the other, as in RapidFuzz's `token_set_ratio`.
    ///
    /// ```rhai
    /// assert_eq(token_set("Ada Lovelace", "Augusta Ada King Lovelace"), 1.0);
    /// ```
    fn token_set(a: &Dynamic, b: &Dynamic, options: Options) -> Res<Dynamic> {
        compare(Metric::TokenSet, a, b, &options)
    }

    /// How well the shorter text fits somewhere in the longer, from 0 to 1.
    ///
    /// It is the best score against any stretch of its own length, which may hang over an end, as
    /// in RapidFuzz's `partial_ratio`.
    ///
    /// ```rhai
    /// assert_eq(partial("Lovelace", "Countess of Lovelace"), 1.0);
    /// assert_eq(partial("Lovelase", "Ada Lovelace, 1843"), 0.875);
    /// ```
    fn partial(a: &Dynamic, b: &Dynamic, options: Options) -> Res<Dynamic> {
        compare(Metric::Partial, a, b, &options)
    }
);
