use super::number;
use crate::algo::distance::{Metric, measure};
use crate::support::stop;
use crate::values::prelude::*;
use crate::values::words::Comparison;

pub const TOPIC: Topic = Topic { title: "Distances", functions: FUNCTIONS, kinds: &[] };

fn compare(metric: Metric, a: &str, b: &str, options: &Options) -> Res<Dynamic> {
    let how = Comparison::with_metric(metric, options)?;
    options.finish()?;
    Ok(number(measure(metric, &how.letters(a), &how.letters(b), stop::watch())?, metric.is_whole()))
}

natives!(
    /// The fewest insertions, deletions and substitutions that turn `a` into `b`.
    ///
    /// This and the other metrics take the option `ignore_case`.
    ///
    /// ```rhai
    /// assert_eq(levenshtein("kitten", "sitting"), 3);
    /// ```
    fn levenshtein(a: Text, b: Text, options: Options) -> Res<Dynamic> {
        compare(Metric::Levenshtein, &a, &b, &options)
    }

    /// The fewest insertions and deletions that turn `a` into `b`.
    ///
    /// ```rhai
    /// assert_eq(indel("kitten", "sitting"), 5);
    /// ```
    fn indel(a: Text, b: Text, options: Options) -> Res<Dynamic> {
        compare(Metric::Indel, &a, &b, &options)
    }

    /// Levenshtein, where swapping two neighbours is also one edit. No letter is edited twice: this
    /// is the optimal string alignment distance.
    ///
    /// ```rhai
    /// assert_eq([osa("teh", "the"), osa("CA", "ABC")], [1, 3]);
    /// ```
    fn osa(a: Text, b: Text, options: Options) -> Res<Dynamic> {
        compare(Metric::Osa, &a, &b, &options)
    }

    /// The unrestricted Damerau-Levenshtein distance. As `osa`, but swapped letters may be edited
    /// again.
    ///
    /// ```rhai
    /// assert_eq(damerau("CA", "ABC"), 2);
    /// ```
    fn damerau(a: Text, b: Text, options: Options) -> Res<Dynamic> {
        compare(Metric::Damerau, &a, &b, &options)
    }

    /// The number of places where the words differ. Each extra letter of the longer one counts.
    ///
    /// ```rhai
    /// assert_eq(hamming("karolin", "kathrine"), 4);
    /// ```
    fn hamming(a: Text, b: Text, options: Options) -> Res<Dynamic> {
        compare(Metric::Hamming, &a, &b, &options)
    }

    /// The length of the longest common subsequence.
    ///
    /// ```rhai
    /// assert_eq(lcs_length("kitten", "sitting"), 4);
    /// ```
    fn lcs_length(a: Text, b: Text, options: Options) -> Res<Dynamic> {
        compare(Metric::LcsLength, &a, &b, &options)
    }

    /// The Jaro similarity, from 0 (nothing shared) to 1 (equal).
    ///
    /// ```rhai
    /// assert_near(jaro("MARTHA", "MARHTA"), 0.9444, 0.0001);
    /// ```
    fn jaro(a: Text, b: Text, options: Options) -> Res<Dynamic> {
        compare(Metric::Jaro, &a, &b, &options)
    }

    /// Jaro, with a bonus for a common prefix. Above 0.7, each of up to four letters closes a tenth
    /// of the gap to 1.
    ///
    /// ```rhai
    /// assert_near(jaro_winkler("MARTHA", "MARHTA"), 0.9611, 0.0001);
    /// ```
    fn jaro_winkler(a: Text, b: Text, options: Options) -> Res<Dynamic> {
        compare(Metric::JaroWinkler, &a, &b, &options)
    }

    /// The share of letters that need no insertion or deletion:
    /// `(|a| + |b| - indel) / (|a| + |b| + 1)`. Equal words score just under 1, and the more the
    /// longer they are.
    ///
    /// ```rhai
    /// assert_eq(similarity("foo", "root"), 0.5);
    /// ```
    fn similarity(a: Text, b: Text, options: Options) -> Res<Dynamic> {
        compare(Metric::Similarity, &a, &b, &options)
    }
);
