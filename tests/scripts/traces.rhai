import "algorithms" as textbook;

const NUMBERS = [5, 2, 8, 1, 9, 3, 7, 4];

fn texts(value, options) { draw(value, options).texts.map(|text| text.text) }
fn pictured(value, step) { texts(value, #{step: step, source: false}) }

fn test_a_traced_function_gives_its_plain_answer_and_every_step_can_be_drawn() {
    let numbers = global::NUMBERS;
    let sorted = sorted(numbers);
    let cases = [
        ["lcs", ["SNOWY", "SUNNY"], "SNY"],
        ["edits_by_rows", ["cat", "cuts"], 2],
        ["knapsack", [[2, 3], [3, 4], 4], [1]],
        ["floyd", [[[0, 1, 9], [9, 0, 1], [1, 9, 0]]], [[0, 1, 2], [2, 0, 1], [1, 2, 0]]],
        ["fewest_coins", [[1, 3, 4], 6], 2],
        ["insertion_sort", [numbers], sorted],
        ["bubble_sort", [[3, 1, 2]], [1, 2, 3]],
        ["selection_sort", [["b", "c", "a"]], ["a", "b", "c"]],
        ["quicksort", [[3, 1, 2]], [1, 2, 3]],
        ["merge_sort", [[3, 1, 2]], [1, 2, 3]],
        ["linear_search", [numbers, 3], 5],
        ["binary_search", [sorted, 6], -1],
        ["search_within", [sorted, 8, 0, 7], 6],
        ["sieve", [12], [2, 3, 5, 7, 11]],
        ["first_match", ["abcab", "ca"], 2],
        ["tally", [["a", "b", "a"]], #{a: 2, b: 1}],
        ["fib", [4], 3],
        ["lcs_from", ["AB", "BA", 0, 0], 1],
        ["hanoi", [2, 1, 3, 2], [[1, 2], [1, 3], [2, 3]]],
        ["gcd", [1071, 462], 21],
        ["lcs", ["", ""], ""],
        ["insertion_sort", [[]], []],
    ];
    for example in cases {
        let run = trace(example[0], example[1]);
        assert_eq([run.result, run.steps[-1].result], [example[2], example[2]]);
        run.save("steps.html");
        let middle = run.steps.len() / 2;
        assert(run.steps[middle].text in texts(run, #{step: middle, size: [2000, 1000]}));
    }
}

fn test_a_table_has_one_step_for_each_cell_with_what_it_read() {
    let run = trace("lcs", ["AB", "BAC"]);
    let cells = run.steps.filter(|step| step.writes.some(|write| write.variable == "table"));
    assert_eq(cells.len(), 6);
    let read = cells[-1].reads.filter(|read| read.variable == "table");
    assert_eq(read.map(|read| read.index), [[1, 3], [2, 2]]);
    assert_eq(cells[0].compared, [#{left: 'A', operator: "==", right: 'B', holds: false}]);
    assert_eq(pictured(run, -1).extract(0, 7), ["ε", "A", "B", "ε", "B", "A", "C"]);
    assert("walked back" in pictured(run, -1));
    assert("walked back" !in pictured(trace("floyd", [[[0, 1, 9], [9, 0, 1], [1, 9, 0]]]), -1));
    assert("x" in texts(run, #{row_names: "xy", source: false}));
}

fn test_pointers_stand_under_their_cells() {
    let picture = draw(trace("binary_search", [[10, 20, 30, 40, 50], 50]), #{step: 1, source: false});
    let middle = |words| {
        let text = picture.texts.find(|text| text.text == words);
        text.x + text.width / 2
    };
    for pair in [["low", "10"], ["mid", "30"], ["high", "50"]] {
        assert_near(middle.call(pair[0]), middle.call(pair[1]), 0.5);
    }
}

fn test_a_recursion_is_a_tree_and_two_integers_can_be_a_table() {
    let run = trace("fib", [3]);
    assert_eq(pictured(run, 1).extract(0, 4), ["fib(3)", "?", "fib(2)", "?"]);
    assert_eq(pictured(run, -1).extract(0, 2), ["fib(3)", "= 2"]);
    let fast = trace(memoize("paths"), [2, 2]);
    assert_eq(fast.counts.calls, 9);
    assert(fast.steps.some(|step| step.text == "paths(1, 1) is remembered: 2."));
    assert("6" in texts(fast, #{show: "table", source: false}));
}

fn test_a_search_is_drawn_on_its_graph() {
    let roads = graph([["Leeds", "York", 24], ["York", "Hull", 38], ["Leeds", "Hull", 70]]);
    let run = trace(textbook_dijkstra, [roads, "Leeds"]);
    let early = pictured(run, run.steps.index_of(|step| `["Hull"] = 70` in step.text));
    assert(["Leeds", "70 Hull", "queue", "distance", "in hand"].all(|words| words in early));
    assert("62" in pictured(run, -1) && "62" !in early);

    let own = trace("route", [#{a: ["b", "c"], b: ["c"], c: []}, "a", "c"]);
    assert(["a", "b", "c", "frontier", "came_from"].all(|words| words in pictured(own, 3)));
    let numbered = trace("explore", [[[1, 2], [0], [0]], 0, [false, false, false]]);
    assert(["in hand", "seen"].all(|words| words in pictured(numbered, 2)));
}

fn test_counts_are_those_of_the_textbook() {
    assert_eq(trace("fib", [10]).counts, #{calls: 177, reads: 0, writes: 0, comparisons: 177});
    let counts = trace("bubble_sort", [[5, 4, 3, 2, 1]]).counts;
    assert_eq([counts.comparisons, counts.writes], [10, 20]);
}

fn test_a_closure_is_traced_with_the_variables_that_it_captures() {
    let seen = [];
    let run = trace(|n| { for i in 0..n { seen.push(i * i); } seen.len() }, 3);
    assert_eq([run.result, run.variables(2).seen, seen], [3, [0, 1], [0, 1, 4]]);
}

fn test_a_deque_and_a_heap_show_their_items() {
    let run = trace(|| {
        let queue = deque([1]);
        let jobs = heap([5, 2]);
        queue.push(jobs.pop());
        jobs.push(1);
    });
    assert_eq(run.variables(1), #{queue: [1, 2], jobs: [1, 5]});
}

fn test_a_view_of_ones_own_gets_each_step() {
    let run = trace("bubble_sort", [[2, 1]]);
    let view = |step| [[step.number, step.variables.a[0]]];
    assert_eq([texts(run, #{view: view, step: 0}), texts(run, #{view: view})], [["0", "2"], ["3", "1"]]);
}

fn test_a_textbook_function_is_traced_by_its_bare_name() {
    assert_eq(trace(textbook_levenshtein, ["cat", "cut"]).result, 1);
}

fn test_whatever_has_steps_draws_each_by_its_number() {
    let fast = memoize("fib");
    fast.call(4);
    let oval = railway("C1 A1 B1 / A2 B2 C2");
    for value in [
        trace("gcd", [12, 18]), edit_table("ab", "ba"), edit_table("", ""), call_tree(fast),
        memo_edit_distance("ab", "b"), phonetic_steps("Ann", "soundex"),
        layout(["a", "ab", "c"], #{steps: 4}), layout(digraph([[1, 2], [1, 3]])),
        closure_steps(oval), train(oval), solution("midpoint"),
        shortest_path(graph([[1, 2], [2, 3]]), 1, 3),
    ] {
        let count = value.steps.len();
        assert(count > 0 && type_of(value.steps[-1]) == "map");
        draw(value, #{step: 0});
        assert_eq(texts(value, #{step: -1}), texts(value, #{step: count - 1}));
        let message = "";
        try { draw(value, #{step: count}); } catch (error) { message = error; }
        assert("option `step`" in message);
        value.save("steps.html");
    }
}

fn test_an_edit_table_reads_three_cells_and_walks_back() {
    let steps = edit_table("ab", "b").steps;
    assert_eq(steps.map(|step| step.phase), ["fill"].repeat(6) + ["walk", "walk"]);
    assert_eq(steps[5], #{
        phase: "fill", row: 2, col: 1, value: 1, op: "keep", reads: [[1, 0], [1, 1], [2, 0]],
    });
    assert_eq(steps[7].op, "delete");
}

fn count_down(n) { if n == 0 { 0 } else { 1 + count_down(n - 1) } }

fn test_growth_stops_short_of_the_depth_limit() {
    let measured = growth("count_down", |n| [n * 1000]);
    assert_eq([measured.classes, measured.rows[-1].n], [["linear"], 24]);
}

fn test_growth_names_the_usual_classes() {
    let sizes = #{sizes: [16, 32, 64, 128, 256]};
    let searches = growth(["linear_search", "binary_search"], |n| [to_array(0..n), n], sizes);
    assert_eq(searches.classes, ["linear", "logarithmic"]);
    let falling = |n| [to_array(range(n, 0, -1))];
    let sorts = growth(["merge_sort", "insertion_sort", |a| a[0], |a| sorted(a)], falling, sizes);
    assert_eq(sorts.classes, ["n log n", "quadratic", "constant", "n log n"]);
    assert_near(sorts.slopes[1], 2, 0.05);
    let root = |n| { let i = 0; while i * i < n * 100 { i += 1; } };
    assert_eq(growth(root, |n| n, sizes).classes, ["square root"]);
    assert_eq(growth(#{slow: "fib"}, |n| [n], #{sizes: [6, 9, 12, 15]}).classes, ["exponential"]);
    assert_eq(searches.rows[0], #{"function": "linear_search", n: 16, cost: 49});
}
