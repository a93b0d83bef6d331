// Matching real lists: scores for names, arrays as words, metrics of one's own, link and cluster.

fn pioneers() {
    ["Ada Lovelace", "Alan Turing", "Emmy Noether", "Kurt Gödel", "Paul Erdős", "Grace Hopper"]
}

fn some_words(count) {
    (0..count).map(|i| (0..1 + random(5)).map(|j| sample(["a", "b", "c", " "])).join(""))
}

/// Every pair within `most`, the closest first, as `[distance, left, right]`.
fn all_pairs(left, right, metric, most) {
    let is_score = edit_distance("a", "a", #{metric: metric}) != 0;
    let cells = distance_matrix(left, right, #{metric: metric});
    let pairs = [];
    for i in 0..left.len() {
        for (cell, j) in cells[i] {
            let far = if is_score { 1.0 - cell } else { cell };
            if far <= most + 1e-12 { pairs.push([far, i, j]); }
        }
    }
    sorted(pairs)
}

fn as_rows(steps) { steps.map(|step| [step.distance, step.left, step.right]) }

fn test_names_in_another_order_are_found() {
    let written = pioneers().map(|name| `${name.split(" ")[1].to_upper()}, ${name.split(" ")[0]}`);
    for metric in ["token_sort", "token_set"] {
        for list in [pioneers(), lexicon(pioneers())] {
            let how = #{metric: metric, ignore_case: true, k: 1};
            assert_eq(nearest(written, list, how).map(|best| best[0].word), pioneers());
        }
    }
}

fn test_a_jaro_score_of_exactly_seven_tenths_gets_no_bonus() {
    for pair in [["Robbin", "Roman"], ["Janyce", "James"]] {
        assert_near(jaro_winkler(pair[0], pair[1]), 0.7);
        assert_near(distance_matrix(pair, #{metric: "jaro_winkler"})[0][1], 0.7);
    }
}

fn test_accents_are_ignored_by_every_entry_point() {
    let how = #{ignore_accents: true};
    let pairs = [["Gödel", "Godel"], ["Go\u0308del", "Godel"], ["Łódź", "Lodz"], ["Nguyễn", "Nguyen"]];
    for pair in pairs {
        assert(levenshtein(pair[0], pair[1]) > 0);
        assert_eq(levenshtein(pair[0], pair[1], how), 0);
        assert_eq(levenshtein([pair[0]], [pair[1]], how), 0);
        assert_eq(edit_table(pair[0], pair[1], how).distance, 0);
        assert_eq(distance_matrix(pair, how).sum(), 0);
        assert_eq(cluster(pair, how + #{max: 0}), [pair]);
        assert_eq(link([pair[1]], [pair[0]], how)[0].distance, 0);
        for list in [[pair[0]], lexicon([pair[0]])] {
            assert_eq(nearest(pair[1], list, how), [#{word: pair[0], distance: 0, index: 0}]);
        }
    }
    // These marks spell other words.
    assert_eq([levenshtein("한", "하", how), levenshtein("कि", "क", how)], [1, 1]);
}

fn test_pictures_keep_names_as_they_are_written() {
    let how = #{metric: "token_sort", ignore_accents: true};
    assert("Kurt Gödel" in `${distance_matrix(pioneers(), how)}`);
    let map = layout(pioneers(), how);
    assert_eq(map.position("Kurt Gödel"), map.positions[3]);
}

fn test_arrays_compare_as_their_letters_would() {
    seed(1);
    let names = #{a: "one", b: 2, c: [3], " ": "four five"};
    for words in zip(some_words(30), some_words(30)) {
        let arrays = words.map(|word| graphemes(word).map(|letter| names[letter]));
        for metric in ["levenshtein", "osa", "damerau", "hamming", "jaro_winkler", "partial"] {
            let wanted = edit_distance(words[0], words[1], #{metric: metric});
            assert_eq(edit_distance(arrays[0], arrays[1], #{metric: metric}), wanted);
            assert_eq(edit_distance(words[0], graphemes(words[1]), #{metric: metric}), wanted);
        }
        assert_eq(edit_table(arrays[0], arrays[1]).cells, edit_table(words[0], words[1]).cells);
        assert_eq(memo_edit_distance(arrays[0], arrays[1]).distance, levenshtein(words[0], words[1]));
    }
    assert_eq(token_sort(["Ada", "Lovelace"], "Lovelace Ada"), 1.0);
}

fn test_a_table_of_words_names_its_edits() {
    let table = edit_table("the cat sat".split(" "), "the old dog sat".split(" "));
    assert_eq(table.edits.map(|edit| [edit.from, edit.to]), [["", "old"], ["cat", "dog"]]);
    assert(`"the cat sat" to "the old dog sat"` in `${table}`);
}

fn test_more_items_than_there_are_letters_below_the_surrogates() {
    let many = to_array(0..60000);
    assert_eq(hamming(many, many.extract(0, 59998) + [59999, 59998]), 2);
}

fn test_a_function_prices_substitutions() {
    seed(2);
    for words in zip(some_words(30), some_words(30)) {
        for metric in ["levenshtein", "osa"] {
            let flat = edit_distance(words[0], words[1], #{metric: metric, substitute: 1.5});
            let how = #{metric: metric, substitute: |x, y| 1.5};
            assert_eq(edit_distance(words[0], words[1], how), flat);
            how.substitute = |x, y| if x < y { 0.25 } else { 3 };
            let table = edit_table(words[0], words[1], how);
            assert_eq(edit_distance(words[0], words[1], how), table.distance);
            for edit in table.edits.filter(|edit| edit.op == "substitute") {
                assert(edit.from < edit.to && edit.cost == 0.25);
            }
        }
    }
    assert_eq(edit_distance([10, 20], [11, 20], #{substitute: |x, y| abs(y - x) / 4.0}), 0.25);
}

fn test_a_function_serves_as_the_metric() {
    seed(3);
    let left = some_words(50);
    let right = some_words(45);
    let own = #{metric: |a, b| levenshtein(a, b)};
    assert_eq(nearest(left, right, own), nearest(left, right));
    assert_eq(nearest("ab", lexicon(right), own + #{max: 1}), nearest("ab", right, #{max: 1}));
    assert_eq(distance_matrix(left, right, own), distance_matrix(left, right));
    assert_eq(link(left, right, own), link(left, right));
    assert_eq(cluster(left, own + #{max: 1}), cluster(left));
    assert_eq(layout(pioneers(), own).positions, layout(distance_matrix(pioneers())).positions);
    assert_eq(nearest("É", ["e"], own + #{ignore_case: true, ignore_accents: true})[0].distance, 0);

    let by_age = #{metric: |a, b| abs(a.age - b.age)};
    let pairs = link([#{age: 9}, #{age: 40}], [#{age: 38}, #{age: 10}, #{age: 70}], by_age);
    assert_eq(as_rows(pairs), [[1, 0, 1], [2, 1, 0]]);
}

fn test_link_takes_the_closest_pair_of_those_left() {
    seed(4);
    for job in [["levenshtein", 99, 60, 45], ["osa", 1, 40, 70], ["token_sort", 0.4, 50, 50]] {
        let left = some_words(job[2]);
        let right = some_words(job[3]);
        let wanted = [];
        let free = #{left: to_array(0..job[2]), right: to_array(0..job[3])};
        for pair in all_pairs(left, right, job[0], job[1]) {
            if pair[1] !in free.left || pair[2] !in free.right { continue; }
            free.left.retain(|i| i != pair[1]);
            free.right.retain(|j| j != pair[2]);
            wanted.push(pair);
        }
        let pairs = link(left, right, #{metric: job[0], max: job[1]});
        assert_eq(as_rows(pairs.steps), wanted);
        assert_eq(as_rows(pairs), sorted(wanted, |pair| pair[1]));
        assert_eq(pairs.left_over, free);
    }
}

fn test_cluster_merges_the_closest_groups() {
    seed(5);
    for job in [["levenshtein", 0, 90], ["indel", 1, 40], ["token_sort", 0.15, 80]] {
        let words = some_words(job[2]);
        let wanted = [];
        let labels = to_array(0..words.len());
        for pair in all_pairs(words, words, job[0], job[1]) {
            let ends = [labels[pair[1]], labels[pair[2]]];
            if ends[0] == ends[1] { continue; }
            labels = labels.map(|label| if label in ends { min(ends) } else { label });
            wanted.push(pair);
        }
        let groups = cluster(words, #{metric: job[0], max: job[1]});
        let firsts = unique(labels);
        assert_eq(as_rows(groups.steps), wanted);
        assert_eq(groups.labels, labels.map(|label| firsts.index_of(label)));
        assert_eq(groups, firsts.map(|first| words.filter(|word, i| labels[i] == first)));
    }
}

fn test_lists_of_any_length_have_pictures() {
    seed(6);
    for count in [0, 1, 2, 24, 25, 61, 200] {
        let words = some_words(count);
        for value in [link(words, some_words(count + 5), #{max: 1}), cluster(words)] {
            value.save("all.svg");
            if !value.steps.is_empty() { value.save("first.svg", #{step: 0}); }
            assert(" left over" in read_text("all.svg") || " within 1" in read_text("all.svg"));
        }
    }
}
