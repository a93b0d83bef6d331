fn failure(work) {
    try { work.call(); } catch (error) { return `${error}`; }
    throw "it should have failed";
}

fn assert_fails(work, part) {
    let message = failure(work);
    assert(part in message, `no "${part}" in: ${message}`);
}

fn test_assertions_fail_when_they_should() {
    assert_fails(|| assert(false, "why"), "why");
    assert_fails(|| assert(1), "true or false");
    assert_fails(|| assert_eq(1, "1"), "integer and string");
    assert_fails(|| assert_eq([1, #{a: [2, 3]}], [1, #{a: [2, 4]}]), "at [1].a[1]: 3 against 4");
    assert_fails(|| assert_eq([1], [1, 2]), "1 item against 2");
    assert_fails(|| assert_eq(#{a: 1}, #{a: 1, b: ()}), "only the right has the key `b`");
    assert_fails(|| assert_eq(9007199254740993, 9007199254740992), "differ");
    assert_fails(|| assert_eq("x".repeat(50) + "a", "x".repeat(50) + "b"), "from letter 50");
    assert_fails(|| assert_eq(true, false), "differ");
    assert_fails(|| assert_near(1, 1.1), "more than");
    assert_fails(|| assert_near(0.0 / 0.0, 1, 100), "more than");
    assert_fails(|| assert_near(point(0, 0), [0, 0.2], 0.1), "more than");
}

fn test_equality_looks_past_types() {
    assert_eq([1, 'a', (), true, point(1, 2), 1..3], [1.0, "a", (), true, [1, 2], 1..3]);
}

fn test_deep_values_are_refused() {
    let deep = [];
    for i in 0..200 { deep = [deep]; }
    assert_fails(|| assert_eq(deep, deep), "nested more than");
    assert_fails(|| unique([deep]), "nested more than");
    assert_fails(|| write_yaml("never-written.yaml", deep), "nested more than");
}

// Recorded games rely on these staying the same.
fn test_a_seed_fixes_the_sequence() {
    seed(1);
    assert_eq(
        [random(1000), sample(0..100, 3), shuffle([1, 2, 3, 4, 5])],
        [402, [98, 8, 22], [4, 3, 2, 1, 5]]
    );
}

fn test_random_ranges() {
    seed(2);
    let rolls = (0..300).to_array();
    assert_eq(rolls.map(|_x| random(1, 3)).unique().sorted(), [1, 2, 3]);
    assert_eq(rolls.map(|_x| random(3)).unique().sorted(), [0, 1, 2]);
    assert(rolls.map(|_x| random(1, 1.5)).all(|x| x >= 1 && x <= 1.5));
    assert(sample(1 << 50..1 << 60, 5).all(|n| n >= 1 << 50));
    assert_fails(|| random(0), "no number");
    assert_fails(|| sample([1], 2), "cannot take 2 from 1 item");
}

fn test_every_order_is_equally_likely() {
    seed(3);
    for draw in [|| shuffle([1, 2, 3]), || sample([1, 2, 3], 3)] {
        let seen = counts(0..3000, |_x| draw.call().join());
        assert_eq(seen.len(), 6);
        assert(seen.values().all(|n| n in 420..580), `${seen}`);
    }
}

fn test_sums() {
    assert_eq(sum([]), 0);
    assert_eq(sum([1e100, 1, 1.0, -1e100]), 2);
    assert_eq(type_of(sum([1, 2])), "i64");
    assert_fails(|| sum([9223372036854775807, 1]), "too large");
    assert_fails(|| sum([1, "2"]), "item 1");
    assert_fails(|| mean([]), "empty");
    assert_fails(|| [#{age: 1}].sum("agee"), "did you mean `age`");
}

fn test_ordering() {
    assert_eq(sorted([2, -0.5, 1e30, -3, 0, 1.5]), [-3, -0.5, 0, 1.5, 2, 1e30]);
    assert_eq(
        sorted(["internationally", "international", "Zoo", "é"]),
        ["Zoo", "international", "internationally", "é"]
    );
    assert_eq(["bb", "a", "ab", "c"].sorted(|word| word.len), ["a", "c", "bb", "ab"]);
    assert_eq([min(3, 4), max(3.5, 4), max(1..5)], [3, 4, 4]);
    assert_fails(|| sorted([1, "a"]), "cannot be ordered");
    assert_fails(|| max([1.0, 0.0 / 0.0]), "NaN");
    assert(sample(0..70000, 70000).sorted() == (0..70000).to_array());
}

fn test_helpers_take_constants_and_captured_lists() {
    const FIXED = [3, 1, 2];
    let captured = [3, 1, 2];
    assert_eq(FIXED.sorted(), [1, 2, 3]);
    assert_eq([0].map(|_x| captured.sum() + sum(captured)), [12]);
    assert_eq(captured, FIXED);
}

fn test_huge_requests_are_refused() {
    assert_fails(|| "ab".repeat(1 << 40), "memory limit");
    assert_fails(|| [0].repeat(1 << 60), "memory limit");
    assert_fails(|| (0..1 << 60).to_array(), "memory limit");
    assert_fails(|| pad_left("", 1 << 40), "memory limit");
    assert_eq([].repeat(1 << 60), []);
}

fn test_text() {
    assert_eq(", ".join(["a", "b"]), "a, b");
    assert_eq([point(1, 2), [3]].join(" "), "(1, 2) [3]");
    assert_eq(pad_left("日本", 5), " 日本");
    assert_eq(
        [fixed(-0.001, 2), fixed(3, 1), fixed(2.5, 0), with_commas(999.6)],
        ["0.00", "3.0", "2", "1,000"]
    );
}

fn test_what_stands_in_for_an_array_reads_like_one() {
    let matrix = distance_matrix(["a", "ab", "abc"]);
    for pair in [
        [lexicon(["a", "b", "c"]), ["a", "b", "c"]],
        [matrix[0], [0, 1, 2]],
        [0..3, [0, 1, 2]],
        [0..=2, [0, 1, 2]],
    ] {
        let list = pair[0];
        let array = pair[1];
        let last = array[-1];
        assert_eq(
            [list.map(|x| x), list.filter(|x| x != last), list.extract(1)],
            [array, array.extract(0, 2), array.extract(1)]
        );
        assert_eq(
            [list.some(|x| x == last), list.all(|x| x == last), list.find(|x| x == last)],
            [true, false, last]
        );
        assert_eq(
            [list.index_of(last), list.reduce(|count, x| count + 1, 0), list.is_empty()],
            [2, 3, false]
        );
    }
    assert(matrix[0] == [0, 1, 2] && [0, 1, 2] == matrix[0] && matrix[0] != matrix[1]);
    assert(2 in matrix[0] && 3 !in matrix[0]);
    assert_eq(
        [matrix[0].get(-1), matrix[0].get(3), len(0..5), range(0, 6, 2).map(|x| x)],
        [2, (), 5, [0, 2, 4]]
    );
    assert_eq(sorted(matrix), [[0, 1, 2], [1, 0, 1], [2, 1, 0]]);
    write_yaml("m.json", matrix);
    assert_eq(layout(read_yaml("m.json")).positions, layout(matrix.map(|row| row)).positions);
    assert_eq([matrix.len, matrix.len(), matrix[0].len, lexicon(["a"]).len], [3, 3, 3, 1]);
    assert_eq(matrix.map(|row| max(row)), [2, 1, 2]);
}

fn test_a_key_that_changes_its_item_in_place_is_refused() {
    let names = ["a ", "b "];
    for work in [
        || names.unique(|n| n.trim()),
        || names.counts(|n| n.trim()),
        || names.group_by(|n| n.trim()),
        || names.sorted(|n| n.trim()),
    ] {
        assert("`trimmed`" in failure(work));
    }
    assert_eq([#{a: 1}, #{}].counts(|row| row.a).len(), 2);
    assert_eq([#{a: 1}, #{a: 2}].map("a"), [1, 2]);
}

fn test_names_in_yaml_stay_names_among_text() {
    let cases = [
        ["[Null, True, Nan, False]", ["Null", "True", "Nan", "False"]],
        ["[Null, True]", ["Null", "True"]],
        ["[True, False]", [true, false]],
        ["[1, Null]", [1, ()]],
        ["[True, null]", [true, ()]],
        ["[a, null, true, ~]", ["a", (), true, ()]],
        ["a: True\nb: x\nTrue: Null", #{a: true, b: "x", True: ()}],
        [
            "- {name: True, on: True}\n- {name: Ada, on: False}",
            [#{name: "True", on: true}, #{name: "Ada", on: false}],
        ],
        ["- [Null, True]\n- [Bob, False]", [["Null", true], ["Bob", false]]],
        ["a: !!bool True", #{a: true}],
        ["a: &Null [Null, x]\nb: *Null", #{a: ["Null", "x"], b: ["Null", "x"]}],
        ["a: 1\u00a0\n\t\nb: [1]\n", #{a: 1, b: [1]}],
    ];
    for pair in cases {
        write_text("names.yaml", pair[0]);
        assert_eq(read_yaml("names.yaml"), pair[1], pair[0]);
    }
}

fn test_a_table_with_a_doubtful_start_is_read_rightly_or_refused() {
    for separator in [",", ";", "|"] {
        write_text("t.csv", "name,n\t\nNull,1\t\nNan,2\t\n".replaced(",", separator));
        assert_eq(read_csv("t.csv"), [#{name: "Null", n: 1}, #{name: "Nan", n: 2}]);
    }
    for text in ["Class list\n\nname\nNull\nTrue\n", "Class 4, spring\nname,n\nNull,1\nTrue,2\n"] {
        write_text("t.csv", text);
        assert("could be a title" in failure(|| read_csv("t.csv")));
        let header_line = text.split("\n").len() - 3;
        let rows = read_csv("t.csv", #{header_line: header_line});
        assert_eq(rows.map("name"), ["Null", "True"]);
    }
    for text in [
        "```csv\nname\nNull\n```\n",
        "# Exported: today\n# By: hand\nname\nNull\n",
        "Here:\n\n```\nname,n\nNull,1\n```\nEnjoy",
        "name,n\n\nNull,1,\n",
        "name,\tn\nNull,\t1\n",
    ] {
        write_text("t.csv", text);
        assert_eq(read_csv("t.csv").map("name"), ["Null"]);
    }
    write_text("t.csv", "name,\nAnn,\nBob,\nDi,late\nEd,\n");
    assert("could be a title" in failure(|| read_csv("t.csv")));
    write_text("t.csv", "Layout v2\n\nstem,branch1,branch2\nC1,A1,B1\nA2,B2,C2\n");
    assert_eq(read_railway("t.csv"), railway("C1 A1 B1 / A2 B2 C2"));
    for text in ["C,A,B\nA2,B2,C2\n", "left,right,Stem\nA1,B1,C1\nB2,C2,A2\n"] {
        write_text("t.csv", text);
        assert("line 1" in failure(|| read_railway("t.csv")));
    }
}

fn test_strings_sort_and_count_alike_at_every_length() {
    seed(3);
    let words = (0..600).map(|i| repeat("a", random(18))
        + sample(["", "\x00", "é", "b", "語a"], random(3)).join());
    let by_rhai = words;
    by_rhai.sort(|a, b| if a < b { -1 } else if a > b { 1 } else { 0 });
    assert_eq(sorted(words), by_rhai);
    assert_eq(counts(words).keys(), unique(by_rhai));
    for entry in counts(words).entries() { assert_eq(entry[1], by_rhai.count(entry[0])); }
}

fn test_integers_past_32_bits_do_not_wrap_round() {
    let far = 1 << 32;
    let table = [[1, 2], [3, 4]];
    let reads = [|| table[0][far], || table[far][0], || "ab"[far], || table[0][far] = 9];
    for read in reads {
        let message = "";
        try { read.call(); } catch (error) { message = `${error}`; }
        assert(message != "");
    }
    let parts = ["abc".sub_string(1), "abc".sub_string(1, far), "abc".sub_string(far)];
    assert_eq(parts, ["bc", "bc", ""]);
    assert_eq(nearest("a", ["b", "c"], #{k: far}).len(), 2);
}

fn test_a_range_is_counted_without_being_built() {
    assert_eq(
        [(0..1_000_000_000_000).len(), (1..=5).len, (5..1).len(), range(0, 10, 3).len()],
        [1_000_000_000_000, 5, 0, 4]
    );
}

fn test_a_closure_sees_the_arguments_of_the_script() {
    let count = || || ARGS.len();
    assert_eq(count.call().call(), ARGS.len());
    assert(count.is_anonymous && !Fn("len").is_anonymous);
}

fn test_a_short_array_sorts_as_a_long_one_does() {
    for list in [[3, -1, 2, 3], "bÉa'Z".to_chars(), [2, 1.5, 1], ['b', "a"], []] {
        let expected = sorted(list);
        list.sort();
        assert_eq(list, expected);
    }
}
