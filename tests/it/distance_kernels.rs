//! Every distance kernel against the plain algorithm.

use algoslate::support::Watch;
use std::sync::Arc;

use algoslate::algo::distance::memo::MemoRun;
use algoslate::algo::distance::table::{Costs, EditTable};
use algoslate::algo::distance::{
    DistanceMatrix, Lexicon, Metric, Neighbour, Reading, Scan, Search, Shortlist, Words, measure,
    nearest,
};
use algoslate::support::choice::Choice;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::{assert_mentions, seeded};

fn plain_jaro(a: &[char], b: &[char]) -> f64 {
    let reach = (a.len().max(b.len()) / 2).saturating_sub(1);
    let (mut taken, mut matched) = (vec![false; b.len()], Vec::new());
    for (i, &letter) in a.iter().enumerate() {
        if let Some(j) = (i.saturating_sub(reach)..b.len().min(i + reach + 1))
            .find(|&j| !taken[j] && b[j] == letter)
        {
            taken[j] = true;
            matched.push(letter);
        }
    }
    let swaps = (0..b.len())
        .filter(|&j| taken[j])
        .zip(&matched)
        .filter(|&(j, letter)| b[j] != *letter)
        .count()
        / 2;
    match matched.len() as f64 {
        0.0 => f64::from(a == b),
        m => (m / a.len() as f64 + m / b.len() as f64 + (m - swaps as f64) / m) / 3.0,
    }
}

/// Slides the shorter word along the longer, from one overhang to the other.
fn plain_partial(short: &[char], long: &[char]) -> f64 {
    if short.is_empty() || short.len() > long.len() {
        return f64::from(short == long);
    }
    let score = |end: usize| {
        let window = &long[end.saturating_sub(short.len())..end.min(long.len())];
        1.0 - measured(Metric::Indel, short, window) / (short.len() + window.len()) as f64
    };
    (1..long.len() + short.len()).map(score).fold(0.0, f64::max)
}

fn plain(metric: Metric, a: &[char], b: &[char]) -> f64 {
    let table = |metric| {
        EditTable::new(a.to_vec(), b.to_vec(), metric, Costs::UNIT, Watch::idle())
            .unwrap()
            .distance()
    };
    let letters = (a.len() + b.len()) as f64;
    match metric {
        Metric::Hamming => {
            (0..a.len().max(b.len())).filter(|&i| a.get(i) != b.get(i)).count() as f64
        }
        Metric::LcsLength => (letters - table(Metric::Indel)) / 2.0,
        Metric::Similarity => (letters - table(Metric::Indel)) / (letters + 1.0),
        Metric::TokenSet if a.is_empty() || b.is_empty() => 0.0,
        // These words have no spaces.
        Metric::TokenSort | Metric::TokenSet => 1.0 - table(Metric::Indel) / letters.max(1.0),
        Metric::Partial => plain_partial(a, b).max(plain_partial(b, a)),
        Metric::Jaro => plain_jaro(a, b),
        Metric::JaroWinkler => {
            match (plain_jaro(a, b), a.iter().zip(b).take(4).take_while(|(x, y)| x == y).count()) {
                (jaro, prefix) if jaro > 0.7 + 1e-15 => jaro + prefix as f64 * 0.1 * (1.0 - jaro),
                (jaro, _) => jaro,
            }
        }
        _ => table(metric),
    }
}

/// Few letters, so that matches and swaps abound. `š` and `a` share their low byte.
fn word(length: impl Strategy<Value = usize>) -> impl Strategy<Value = Vec<char>> {
    let alphabet = prop::sample::select(vec!["ab", "abcd", "aбšж", "a語🙂é", "abcdefghijklmnop"]);
    (alphabet, length).prop_flat_map(|(alphabet, length)| {
        vec(prop::sample::select(Vec::from_iter(alphabet.chars())), length)
    })
}

fn around_lane_edges() -> impl Strategy<Value = usize> {
    prop_oneof![0..6usize, 7..10usize, 15..18usize, 31..34usize, 63..66usize, 127..130usize]
}

fn list(words: &[Vec<char>]) -> Words {
    words.iter().map(String::from_iter).collect()
}

fn metrics() -> impl Iterator<Item = Metric> {
    Metric::ALL.iter().map(|&(_, metric)| metric)
}

fn check_matrix(
    rows: &[Vec<char>],
    cols: &[Vec<char>],
    truth: impl Fn(Metric, &[char], &[char]) -> f64,
) {
    let lexicon = Arc::new(Lexicon::new(list(cols)));
    for metric in metrics() {
        let matrix = DistanceMatrix::new(metric, Some(list(rows)), lexicon.clone(), Watch::idle());
        if matches!(metric, Metric::TokenSet | Metric::Partial) && list(rows).longest() > 32_767 {
            assert_mentions(&matrix.unwrap_err().to_string(), &["32767 letters"]);
            continue;
        }
        let matrix = matrix.unwrap();
        let mut sum = 0.0;
        for (i, a) in rows.iter().enumerate() {
            for (j, b) in cols.iter().enumerate() {
                assert_eq!(matrix.get(i, j), truth(metric, a, b), "{metric:?} {a:?} {b:?}");
                sum += matrix.get(i, j);
            }
        }
        assert!((matrix.sum(Watch::idle()).unwrap() - sum).abs() < 1e-6);
    }
}

fn measured(metric: Metric, a: &[char], b: &[char]) -> f64 {
    measure(metric, a, b, Watch::idle()).unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn pairs_match_the_plain_algorithm(
        a in word(around_lane_edges()),
        b in word(around_lane_edges()),
    ) {
        for metric in metrics() {
            prop_assert_eq!(measured(metric, &a, &b), plain(metric, &a, &b), "{:?}", metric);
        }
    }

    #[test]
    fn lightly_edited_words_match_too(
        a in word(5..70usize),
        edits in vec((0..4u8, any::<prop::sample::Index>()), 1..9),
    ) {
        let mut b = a.clone();
        for (kind, place) in edits {
            let i = place.index(b.len() - 1);
            match kind {
                0 if b.len() > 2 => drop(b.remove(i)),
                1 => b.insert(i, 'z'),
                _ => b.swap(i, i + 1),
            }
        }
        for metric in metrics() {
            prop_assert_eq!(measured(metric, &a, &b), plain(metric, &a, &b), "{:?}", metric);
        }
    }

    #[test]
    fn the_traceback_spells_both_words_and_costs_the_distance(
        a in word(0..9usize),
        b in word(0..9usize),
        prices in vec(0..4u8, 4),
    ) {
        let [insert, delete, substitute, transpose] =
            [0, 1, 2, 3].map(|i| f64::from(prices[i]) / 2.0);
        let priced = Costs { insert, delete, substitute, transpose, by_letter: None };
        for (metric, costs) in [
            (Metric::Levenshtein, priced.clone()),
            (Metric::Indel, priced.clone()),
            (Metric::Osa, priced.clone()),
            (Metric::Damerau, Costs::UNIT),
        ] {
            let table = EditTable::new(a.clone(), b.clone(), metric, costs.clone(), Watch::idle()).unwrap();
            let spelled: (String, String) =
                table.path().into_iter().map(|edit| table.letters(edit)).unzip();
            prop_assert_eq!(spelled, (String::from_iter(&a), String::from_iter(&b)));
            prop_assert!(table.path().into_iter().all(|edit| table.cost(edit) >= 0.0));
            let alone = EditTable::distance_only(a.clone(), b.clone(), metric, costs.clone(), Watch::idle()).unwrap();
            prop_assert_eq!(alone, table.distance());
        }
    }

    #[test]
    fn a_distance_with_costs_is_that_of_its_table(
        a in word(0..30usize),
        b in word(0..30usize),
        prices in vec(0..30u8, 4),
    ) {
        let [insert, delete, substitute, transpose] =
            [0, 1, 2, 3].map(|i| f64::from(prices[i]) / 10.0);
        let costs = Costs { insert, delete, substitute, transpose, by_letter: None };
        for metric in [Metric::Levenshtein, Metric::Indel, Metric::Osa] {
            let table = EditTable::new(a.clone(), b.clone(), metric, costs.clone(), Watch::idle()).unwrap();
            let alone = EditTable::distance_only(a.clone(), b.clone(), metric, costs.clone(), Watch::idle()).unwrap();
            prop_assert_eq!(alone, table.distance());
        }
    }

    #[test]
    fn the_memo_counts_the_plain_recursion(a in word(0..7usize), b in word(0..7usize)) {
        fn calls(a: &[char], b: &[char], substitutes: bool) -> f64 {
            1.0 + match (a, b) {
                ([], _) | (_, []) => 0.0,
                ([x, c @ ..], [y, d @ ..]) if x == y => calls(c, d, substitutes),
                ([_, c @ ..], [_, d @ ..]) => {
                    let by_substitution = if substitutes { calls(c, d, true) } else { 0.0 };
                    calls(a, d, substitutes) + calls(c, b, substitutes) + by_substitution
                }
            }
        }
        for metric in [Metric::Indel, Metric::Levenshtein] {
            let run = MemoRun::new(a.clone(), b.clone(), metric, Watch::idle()).unwrap();
            prop_assert_eq!(f64::from(run.distance()), plain(metric, &a, &b));
            prop_assert_eq!(run.plain_calls, calls(&a, &b, metric == Metric::Levenshtein));
        }
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn stripes_of_512_letters_carry_over(a in word(500..1100usize), b in word(510..600usize)) {
        for metric in [Metric::Levenshtein, Metric::Indel, Metric::Osa, Metric::Damerau] {
            prop_assert_eq!(measured(metric, &a, &b), plain(metric, &a, &b), "{:?}", metric);
        }
    }

    #[test]
    fn long_texts_match_however_their_passages_have_moved(
        a in word(1100..1700usize),
        edits in vec(
            (0..7u8, any::<prop::sample::Index>(), prop_oneof![1..3usize, 100..700usize]),
            1..12,
        ),
    ) {
        let mut b = a.clone();
        for (kind, place, length) in edits {
            let (i, most) = (place.index(b.len() - 2), b.len());
            let passage = i..most.min(i + length + 1);
            match kind {
                0 if most > 1800 || length < 3 => drop(b.drain(passage)),
                1 => drop(b.splice(i..i, vec!['z'; length])),
                2 => b[i..].rotate_left(passage.len()),
                3 => b[passage].reverse(),
                // Swaps with letters between them, in one word or the other.
                4 => {
                    for edge in (509..most - 4).step_by(256) {
                        b.swap(edge, edge + 1);
                        b.splice(edge + 1..edge + 1, ['z'; 3]);
                    }
                }
                5 => {
                    for edge in (508..most - 9).step_by(512).rev() {
                        b.swap(edge, edge + 5);
                        b.drain(edge + 1..edge + 5);
                    }
                }
                // Swaps across the edges of stripes.
                _ => {
                    for edge in (511..most - 1).step_by(512) {
                        b.swap(edge, edge + 1);
                    }
                }
            }
        }
        // Different ends keep the stripes where they are.
        let b = [&['y'], &b[1..], &['y']].concat();
        for metric in [Metric::Levenshtein, Metric::Indel, Metric::Osa, Metric::Damerau] {
            prop_assert_eq!(measured(metric, &a, &b), plain(metric, &a, &b), "{:?}", metric);
        }
    }

    #[test]
    fn matrices_match_in_every_lane_width(
        rows in vec(word(around_lane_edges()), 0..5),
        cols in vec(word(around_lane_edges()), 0..90),
    ) {
        check_matrix(&rows, &cols, measured);
    }

    #[test]
    fn nearest_matches_a_full_sort(
        queries in vec(word(0..9usize), 2),
        words in vec(word(0..12usize), 1000..1300),
        count in 0..6usize,
        max in prop_oneof![0.0..0.4, 0.2..4.0],
    ) {
        let lexicon = Lexicon::new(list(&words));
        for search in metrics().map(|metric| Search { metric, count, max }) {
            let answers = nearest(&list(&queries), &lexicon, search, Watch::idle()).unwrap();
            for (query, found) in queries.iter().zip(answers) {
                let mut all = Vec::new();
                for (index, word) in words.iter().enumerate() {
                    let distance = search.metric.as_distance(measured(search.metric, query, word));
                    all.push(Neighbour { index, distance });
                }
                all.retain(|near| near.distance <= max + 1e-12);
                all.sort();
                all.truncate(count);
                prop_assert_eq!(&found, &all, "{:?}", search);
                let mut scan = Scan::new(search, query, Reading::default());
                for (index, word) in words.iter().enumerate() {
                    scan.offer(index, &String::from_iter(word), Watch::idle()).unwrap();
                }
                prop_assert_eq!(scan.finish(), all);
            }
        }
    }
}

fn read(texts: &[String], metric: Metric) -> Words {
    let mut words = Words::default();
    for text in texts {
        words.push(text, Reading::of(metric));
    }
    words
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn lists_of_phrases_score_as_their_pairs_do(
        queries in vec("[ab ]{0,9}", 3),
        texts in vec("[abc ]{0,12}", 1030..1100),
    ) {
        for metric in [Metric::TokenSort, Metric::TokenSet, Metric::Partial] {
            let (queries, words) = (read(&queries, metric), read(&texts, metric));
            let lexicon = Lexicon::new(words.clone());
            let search = Search { metric, count: usize::MAX, max: 1.0 };
            let answers = nearest(&queries, &lexicon, search, Watch::idle()).unwrap();
            for (query, found) in queries.iter().zip(answers) {
                prop_assert_eq!(found.len(), words.len());
                for near in found {
                    let score = measured(metric, query, words.get(near.index));
                    prop_assert_eq!(near.distance, 1.0 - score, "{:?}", metric);
                }
            }
        }
    }

    /// Many letters and close queries, so that the sieve lets few words through.
    #[test]
    fn sifting_loses_no_near_word(
        texts in vec("[a-z]{4,9}|[a-cа-я0-9A-Z]{5,12}|a{3,8}[b-z]{2}", 2100),
        typos in vec((any::<prop::sample::Index>(), "[a-z]{0,2}", 0..3usize), 4),
    ) {
        let words: Words = texts.iter().collect();
        let lexicon = Lexicon::new(words.clone());
        let misspell = |(word, added, cut): &(prop::sample::Index, String, usize)| {
            String::from_iter(word.get(&texts).chars().skip(*cut)) + added.as_str()
        };
        let queries: Words = typos.iter().map(misspell).collect();
        for metric in metrics() {
            let max = if metric.is_whole() { 3.0 } else { 0.25 };
            let search = Search { metric, count: 2, max };
            let answers = nearest(&queries, &lexicon, search, Watch::idle()).unwrap();
            for (query, found) in queries.iter().zip(answers) {
                let mut all = Shortlist::new(2, max);
                for (index, word) in words.iter().enumerate() {
                    all.offer(metric.as_distance(measured(metric, query, word)), || Some(index));
                }
                prop_assert_eq!(found, all.finish(), "{:?}", metric);
            }
        }
    }
}

#[test]
fn full_vectors_at_each_lane_edge_match_the_plain_algorithm() {
    let spell = |length: usize, seed: usize| {
        (0..length)
            .map(|i| ['a', 'b', 'ж'][(i * i / 3 + seed * i + seed / 2) % 3])
            .collect::<Vec<_>>()
    };
    for length in [8, 16, 32, 64] {
        let cols: Vec<_> = (0..=512 / length).map(|seed| spell(length, seed)).collect();
        check_matrix(&[vec![], spell(length, 1), spell(length + 1, 2)], &cols, plain);
    }
}

#[test]
fn hundreds_of_long_words_match_when_sliced() {
    let spell = |seed: usize| {
        (0..30 + seed % 45)
            .map(|i| ['a', 'b', 'ж'][(i * i / 5 + seed * i + seed / 3) % 3])
            .collect::<Vec<_>>()
    };
    let words: Vec<_> = (0..1100).map(spell).collect();
    let (queries, lexicon) =
        (list(&[vec![], vec!['b'], spell(13), spell(44)]), Arc::new(Lexicon::new(list(&words))));
    for metric in [Metric::Levenshtein, Metric::Indel, Metric::Osa, Metric::Damerau] {
        let matrix =
            DistanceMatrix::new(metric, Some(queries.clone()), lexicon.clone(), Watch::idle())
                .unwrap();
        let found = nearest(
            &queries,
            &lexicon,
            Search { metric, count: usize::MAX, max: 999.0 },
            Watch::idle(),
        )
        .unwrap();
        for (i, ranked) in found.iter().enumerate() {
            assert_eq!(ranked.len(), words.len());
            for &Neighbour { index, distance } in ranked {
                assert_eq!(
                    [distance, matrix.get(i, index)],
                    [measured(metric, queries.get(i), &words[index]); 2]
                );
            }
        }
    }
}

#[test]
fn words_too_long_for_lanes_or_narrow_cells_stay_exact() {
    let words = |lengths: &[usize]| {
        lengths
            .iter()
            .map(|&length| "abcab".chars().cycle().skip(length).take(length).collect())
            .collect::<Vec<_>>()
    };
    check_matrix(&words(&[3, 255, 256, 600]), &words(&[0, 5, 8]), measured);
    check_matrix(&words(&[0, 7]), &words(&[5, 127, 128, 2049]), measured);
    check_matrix(&words(&[32_767]), &words(&[4]), measured);
    check_matrix(&words(&[70_000]), &words(&[4]), measured);
}

fn caseless() -> Reading {
    Reading { ignores_case: true, ..Reading::default() }
}

/// Letters whose other case is longer, depends on its place, or composes with a mark as they do
/// not.
const AWKWARD_WORD: &str = "[aAiIİıjJǰsSßẞſσςΣᾳᾼǅǆ\u{301}\u{307}\u{30c}\u{345} ]{0,7}";

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn ignoring_case_never_adds_an_edit(a in AWKWARD_WORD, b in AWKWARD_WORD) {
        // Jaro pairs each letter with the first that fits, so more likeness can pair them worse.
        // `token_set` likewise takes equal words out of the order that the others are compared in.
        let is_exempt = |m: &Metric| matches!(m, Metric::Jaro | Metric::JaroWinkler | Metric::TokenSet);
        for metric in metrics().filter(|metric| !is_exempt(metric)) {
            let [sensitive, ignored] = [Reading::default(), caseless()].map(|case| {
                metric.as_distance(measure(metric, &case.letters(&a), &case.letters(&b), Watch::idle()).unwrap())
            });
            prop_assert!(ignored <= sensitive, "{metric:?}: {ignored} is above {sensitive}");
        }
    }
}

#[test]
fn every_letter_folds_as_its_other_cases_do() {
    for letter in ('\0'..='\u{1ffff}').filter(|&letter| letter != 'ı').map(String::from) {
        let folded = caseless().letters(&letter);
        assert_eq!(folded.len(), Reading::default().letters(&letter).len(), "{letter}");
        for other in [letter.to_lowercase(), letter.to_uppercase()] {
            if other.chars().count() == 1 {
                assert_eq!(caseless().letters(&other), folded, "{letter} and {other}");
            }
        }
    }
}
