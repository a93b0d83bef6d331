fn test_accents_compose_before_comparing() {
    assert_eq(levenshtein("Zoe\u0308", "Zo\u00eb"), 0);
    assert_eq(nearest("Zoe\u0308", ["Zo\u00eb"])[0].distance, 0);
    assert_eq(distance_matrix(["Zoe\u0308", "Zo\u00eb"]).sum(), 0);
}

fn test_worked_values() {
    assert_eq(similarity("foo", "root"), 0.5);
    assert_eq(similarity("foo", "foo"), 6.0 / 7);
    assert_eq(similarity("", ""), 0);
    assert_eq(hamming("abc", "abcde"), 2);
    assert_eq([levenshtein('a', "b"), levenshtein("Cat", "cat")], [1, 1]);
}

fn test_costs() {
    assert_eq(edit_distance("ab", "abc", #{insert: 5, delete: 2}), 5);
    assert_eq(edit_distance("abc", "ab", #{insert: 5, delete: 2}), 2);
    assert_eq(edit_distance("a", "b", #{substitute: 0.5}), 0.5);
    assert_eq(edit_distance("a", "b", #{substitute: 9}).type_of(), "i64");
}

fn test_edits_turn_one_word_into_the_other() {
    let table = edit_table("recieve", "receive", #{metric: "damerau"});
    assert_eq(table.edits, [#{op: "transpose", from: "ie", to: "ei", i: 3, j: 3, cost: 1}]);
    assert_eq(table.alignment.map(|edit| edit.to).join(""), "receive");
    assert_eq(table.cells[-1][-1], table.distance);
}

fn test_nearest_ranks_ties_by_index_and_cuts_off_without_changing_scores() {
    let words = ["hat", "dog", "bat", "cat"];
    assert_eq(nearest("cat", words, #{k: 3}).map(|near| near.index), [3, 0, 2]);
    assert_eq(nearest("cat", words, #{max: 1}).len(), 3);
    let by_jaro = nearest("cat", words, #{metric: "jaro", max: 0.3});
    assert_eq(by_jaro[1].distance, 1 - jaro("cat", "hat"));
    let exact = nearest("CAT", words, #{ignore_case: true, max: 0});
    assert_eq(exact, [#{word: "cat", distance: 0, index: 3}]);
    assert_eq(nearest("cat", []), []);
    assert_eq(nearest([], words), []);
    assert_eq(nearest("cat", words, #{k: 0}), []);
}

fn test_a_lexicon_serves_as_its_list() {
    let list = ["hat", "Dog", "bat"];
    let words = lexicon(list);
    let ignoring = #{ignore_case: true};
    assert_eq(nearest(["dog", "at"], words, ignoring), nearest(["dog", "at"], list, ignoring));
    assert_eq(distance_matrix(words, words).sum(), distance_matrix(list).sum());
    assert_eq(sorted(words), sorted(list));
    assert_eq(phonetic(words, "soundex"), phonetic(list, "soundex"));
    assert("Dog" in words && "dog" !in words);
}

fn test_matrix_rows() {
    const M = distance_matrix(["coffee", "a"], ["toffee", "", "ab"]);
    assert_eq([M.rows, M.cols, M[-1][2], M[0].max()], [2, 3, 1, 6]);
    assert_eq(to_array(M).map(|row| to_array(row)), [[1, 6, 6], [6, 1, 1]]);
}

fn test_textbook_versions_match_the_native_ones() {
    seed(1);
    let letters = ["a", "b", "c", "é"];
    for round in 0..60 {
        let pair = [0, 1].map(|i| to_array(0..random(8)).map(|j| sample(letters)).join(""));
        for metric in [
            "levenshtein", "indel", "osa", "damerau", "hamming", "lcs_length",
            "jaro", "jaro_winkler", "similarity",
        ] {
            let textbook = Fn(`textbook_${metric}`).call(pair[0], pair[1]);
            assert_near(textbook, Fn(metric).call(pair[0], pair[1]));
        }
    }
}

fn test_case_can_be_ignored_wherever_words_are_compared() {
    let ignoring = #{ignore_case: true};
    assert_eq(levenshtein("Ab", "aB", ignoring), 0);
    assert_eq(jaro_winkler("Ab", "aB", ignoring), 1);
    assert_eq(hamming("É", "é", ignoring), 0);
    assert_eq(layout(["Ab", "cd", "AD"], ignoring).positions, layout(["ab", "cd", "ad"]).positions);
}
