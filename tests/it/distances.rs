//! Distances through the binary: RapidFuzz's answers, errors and pictures.

use crate::common::{Desk, assert_mentions, project_file};

#[test]
fn scripts_agree_with_rapidfuzz() {
    assert_answers("tests/data/distances.tsv", 8000);
    assert_answers("tests/data/name-scores.tsv", 1500);
}

fn assert_answers(file: &str, least: usize) {
    let answers = std::fs::read_to_string(project_file(file)).unwrap();
    let mut rows = answers.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let header = rows.next().unwrap();
    let mut script = String::new();
    for row in rows {
        for (metric, answer) in header.iter().zip(&row).skip(2) {
            let (a, b) = (row[0], row[1]);
            script += &format!("assert_near({metric}(`{a}`, `{b}`), {answer}, 1e-8);\n");
            script += &format!(
                "assert_near(distance_matrix([`{a}`], [`{b}`], #{{metric: `{metric}`}})[0][0], \
                 {answer}, 1e-8);\n"
            );
        }
    }
    assert!(script.lines().count() > least);
    let outcome = Desk::new().write("answers.rhai", script).run(&["answers.rhai"]);
    assert_eq!(outcome.status, Some(0), "{}", outcome.err);
}

#[test]
fn the_packed_english_words_are_those_of_their_file() {
    let list = std::fs::read_to_string(project_file("stdlib/data/english.txt")).unwrap();
    assert!(Desk::new().eval(r#"print(dataset("english").join("\n"))"#) == list.trim_end());
}

#[test]
fn a_matrix_past_the_memory_limit_is_refused() {
    let report = Desk::new().error(r#"distance_matrix(repeat(["word"], 100000))"#);
    assert_mentions(&report, &["100000 by 100000", "9.3 GiB", "--max-memory"]);
}

#[test]
fn wrong_options_and_items_name_the_cure() {
    let desk = Desk::new();
    for (code, parts) in [
        (
            r#"nearest("a", ["b"], #{metric: "damerou"})"#,
            ["unknown metric", "did you mean `damerau`"],
        ),
        (r#"nearest("a", ["b"], #{metrik: "osa"})"#, ["unknown option", "did you mean `metric`"]),
        (r#"nearest("a", ["b", 3])"#, ["item 1", "the integer 3"]),
        (r#"nearest("a", "words.txt")"#, ["array of words", "read_list"]),
        (r#"edit_distance("a", "b", #{insert: -1})"#, ["`insert`", "from 0"]),
        (r#"edit_table("a", "b", #{metric: "jaro"})"#, ["no table", "levenshtein"]),
        (r#"distance_matrix(["a"])[0][1]"#, ["no column 1", "start at 0"]),
        (r#"shuffle(lexicon(["a"]))"#, ["got a lexicon", "to_array"]),
        (r#"shuffle(distance_matrix(["a"])[0])"#, ["got a matrix_row", "to_array"]),
        (r#"memoize("nothing")"#, ["unknown", "`nothing`"]),
        (r#"levenshtein("a", 3)"#, ["second word", "a string or an array"]),
        (r#"nearest("a", ["b"], #{metric: |a, b| -1})"#, [r#"-1 for "a" and "b""#, "0 or more"]),
        (r#"link(["a"], ["b"], #{metric: |a, b| a == b})"#, ["gave false", "lower is closer"]),
        (r#"link(["a"], ["b"], #{metric: "lcs_length"})"#, ["how far apart", "indel"]),
        (r#"cluster([1, 2], #{metric: |a, b| 1})"#, ["how close", "max: 2"]),
        (r#"cluster(["a"], #{max: -1})"#, ["`max`", "from 0"]),
        (r#"edit_table("a", "b", #{substitute: |x, y| ()})"#, ["for 'a' and 'b'", "from 0"]),
        (r#"nearest("a", ["b"], #{metric: Fn("jaro")})"#, ["gives a score", "in quotes"]),
        (r#"link(["a"], ["b", 3])"#, ["second list", "item 1"]),
        ("memoize(|me, f| 1).call(|| 2)", ["plain value", "capture"]),
    ] {
        assert_mentions(&desk.error(code), &parts);
    }
}

#[test]
fn pictures_hold_the_letters_the_legend_and_the_folds() {
    let desk = Desk::new();
    let texts = |code: &str| {
        desk.eval(&format!(r#"{code}.save("picture.svg")"#));
        let svg = desk.read("picture.svg");
        let document = roxmltree::Document::parse(&svg).unwrap();
        document
            .descendants()
            .filter(|node| node.is_text())
            .filter_map(|node| node.text())
            .collect::<Vec<_>>()
            .join("|")
    };
    assert_mentions(
        &texts(r#"edit_table("k<&n", "s<&ng")"#),
        &["k<&n → s<&ng", "substitute", "insert", "keep", "distance 2"],
    );
    assert_mentions(
        &texts(r#"memo_edit_distance("tea", "ate")"#),
        &["tea, ate", "hit", "first call"],
    );
    let folded = texts(r#"memo_edit_distance(repeat("abc", 40), repeat("xbz", 40))"#);
    assert!(folded.contains("+ ") && folded.matches("= ").count() < 200, "{folded}");
}

#[test]
fn every_entry_point_ignores_case_alike() {
    let script = r#"
        let pairs = [
            ["İzmir", "izmir", 0], ["I\u0307zmir", "İZMİR", 0], ["ΟΔΟΣ", "οδος", 0],
            ["ΟΔΟΣ", "ΟΔΟΣΑ", 1], ["STRAẞE", "straße", 0], ["ılık", "ilik", 2],
            ["J\u030Cab", "Q\u030Cab", 1], ["CAT", "cut", 1],
        ];
        let how = #{ignore_case: true};
        for pair in pairs {
            let a = pair[0];
            let b = pair[1];
            assert_eq(levenshtein(a, b, how), pair[2]);
            assert_eq(hamming(a, b, how), pair[2]);
            assert_eq(edit_table(a, b, how).distance, pair[2]);
            assert_eq(memo_edit_distance(a, b, how).distance, pair[2]);
            for metric in ["levenshtein", "indel", "osa", "damerau", "hamming", "jaro"] {
                let how = how + #{metric: metric};
                let value = edit_distance(a, b, how);
                let distance = if metric == "jaro" { 1.0 - value } else { value };
                assert_near(distance_matrix([a], [b], how)[0][0], value);
                for words in [[b], lexicon([b])] {
                    assert_near(nearest(a, words, how + #{max: distance})[0].distance, distance);
                    assert_near(nearest([a], words, how)[0][0].distance, distance);
                }
            }
            let words = [a, b, "xyz"];
            let by_matrix = layout(distance_matrix(words, how));
            assert_eq(layout(words, how).positions, by_matrix.positions);
        }
        pairs.len()"#;
    assert_eq!(Desk::new().eval(script), "8");
}
