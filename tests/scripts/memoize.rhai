fn fib(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } }
fn even(n) { n == 0 || [n].map(|m| odd(m - 1))[0] }
fn odd(n) { n != 0 && even(n - 1) }
fn abs(n) { if n == 0 { 0 } else { 1 + abs(n - 1) } }

fn test_a_named_function_is_memoized_unedited() {
    for function in [fib, "fib", Fn("fib")] {
        let fast = memoize(function);
        assert_eq([fast.call(80), fast.hits, fast.misses], [23416728348467685, 78, 81]);
    }
    assert_eq(fib(10), 55);
}

fn test_recursion_through_other_functions_and_closures_is_caught() {
    let fast = memoize(even);
    assert(fast.call(10) && fast.call(12));
    assert_eq([fast.misses, fast.hits], [7, 1]);
}

fn test_a_name_that_rhai_also_has() {
    let fast = memoize(abs);
    assert_eq([fast.call(3), fast.misses], [3, 4]);
}

fn test_keys_are_values() {
    let second = memoize(|me, a, b| b);
    assert_eq([second.call("a/b", "c"), second.call("a", "b/c")], ["c", "b/c"]);
    let same = memoize(|me, x| x);
    let keys = [
        1, 1.0, "1", '1', [1], [[1]], [1, []],
        #{a: 1}, #{a: "1"}, (), true, point(1, 1), 1..2,
    ];
    for key in keys + keys { same.call(key); }
    assert_eq([same.misses, same.hits], [keys.len(), keys.len()]);
}

fn test_a_failed_call_is_not_remembered() {
    let risky = memoize(|me, n| if n == 0 { throw "no" } else { me.call(n - 1) });
    for round in 0..2 { try { risky.call(1); } catch {} }
    assert_eq([risky.misses, risky.hits, risky.steps[2].parent], [4, 0, ()]);
}

fn test_it_recurses_deeply_and_serves_as_a_callback() {
    let total = memoize(|me, n| if n == 0 { 0 } else { n + me.call(n - 1) });
    assert_eq([2000, 3].map(total), [2001000, 6]);
}

fn test_the_native_recursion_counts_as_a_scripted_one() {
    let scripted = memoize(|me, a, b| {
        if a == "" || b == "" { return a.len() + b.len(); }
        if a[0] == b[0] { return me.call(a.sub_string(1), b.sub_string(1)); }
        1 + min(me.call(a, b.sub_string(1)), me.call(a.sub_string(1), b))
    });
    let run = memo_edit_distance("kitten", "sitting", #{metric: "indel"});
    assert_eq(
        [scripted.call("kitten", "sitting"), scripted.calls, scripted.hits],
        [run.distance, run.calls, run.hits]
    );
    assert_eq(scripted.steps.map(|step| step.parent), run.steps.map(|step| step.parent));
}
