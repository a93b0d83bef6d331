//! Why is the obvious recursion so slow? Memoization, seen in its call trees.
//
// Usage: algoslate run memoization [FOLDER]

import "algoslate/pictures" as pictures;

let folder = ARGS.get(0) ?? "memoization";

fn fib(n) {
    if n < 2 { n } else { fib(n - 1) + fib(n - 2) }
}

print("Fibonacci's recursion asks the same questions again and again. Remember each answer:\n");
let recurrence = tex("F(n) = F(n-1) + F(n-2)");
print(`  ${recurrence}`);
print("");
let remembering = memoize(fib);
assert_eq(remembering.call(5), fib(5));
print(call_tree(remembering));
call_tree(remembering).save(pictures::place(folder, "fibonacci.png"), #{title: recurrence});

print("\nEdit distance is a recursion too: drop a first letter, and ask about what is left.\n");
let runs = [
    ["cart", "cat"],
    ["kitten", "sitting"],
    ["intention", "execution"],
    ["memoization", "optimisers"],
];
for pair in runs {
    let run = memo_edit_distance(pair[0], pair[1]);
    let plain = run.plain_calls.with_commas().pad_left(10);
    let words = pair.join(" → ").pad_right(26);
    print(`  ${words}${plain} calls, or ${run.calls.pad_left(3)} with a memory`);
    assert(run.misses <= (pair[0].len() + 1) * (pair[1].len() + 1));
}

print("\nThere is one question for each pair of word endings, so the memory is the edit table,");
print("filled only where it is needed.");
memo_edit_distance("tea", "ate").save(pictures::place(folder, "calls.png"));
memo_edit_distance("tea", "ate").save(pictures::place(folder, "calls.gif"));
let visited = memo_edit_distance("recieve", "receiver");
visited.save(pictures::place(folder, "visited.png"), #{show: "table"});
print("");
print(`The pictures are in ${folder}/.`);
