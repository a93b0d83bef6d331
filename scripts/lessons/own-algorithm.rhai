//! Your own algorithm, three ways: trace it, step through it, and measure its growth.
//
// Usage: algoslate run own-algorithm [FOLDER]

import "algoslate/pictures" as pictures;

let folder = ARGS.get(0) ?? "own-algorithm";

fn lcs(a, b) {
    let table = [[0].repeat(b.len() + 1)].repeat(a.len() + 1);
    for i in 1..=a.len() {
        for j in 1..=b.len() {
            if a[i - 1] == b[j - 1] {
                table[i][j] = table[i - 1][j - 1] + 1;
            } else {
                table[i][j] = max(table[i - 1][j], table[i][j - 1]);
            }
        }
    }
    let common = "";
    let i = a.len();
    let j = b.len();
    while i > 0 && j > 0 {
        if a[i - 1] == b[j - 1] {
            common = a[i - 1] + common;
            i -= 1;
            j -= 1;
        } else if table[i - 1][j] >= table[i][j - 1] {
            i -= 1;
        } else {
            j -= 1;
        }
    }
    common
}

fn linear_search(list, sought) {
    for (item, i) in list {
        if item == sought { return i; }
    }
    -1
}

fn binary_search(list, sought) {
    let low = 0;
    let high = list.len() - 1;
    while low <= high {
        let mid = (low + high) / 2;
        if list[mid] == sought { return mid; }
        if list[mid] < sought { low = mid + 1; } else { high = mid - 1; }
    }
    -1
}

fn fib(n) {
    if n < 2 { n } else { fib(n - 1) + fib(n - 2) }
}

print("This lesson's functions are plain Rhai, and draw nothing. `trace` watches one of them run.");
print("\n>>> trace(lcs, [\"SNOWY\", \"SUNNY\"])");
let common = trace(lcs, ["SNOWY", "SUNNY"]);
print(common);
print("\nEach step says what was compared and what was written:\n");
for step in common.steps.extract(0, 4) { print(`  line ${step.line}: ${step.text}`); }
print("\nIt fills a table, so its picture is that table. The page lets you step through it.");
common.save(pictures::place(folder, "lcs.png"));
common.save(pictures::place(folder, "lcs.html"));

print("\nA search is drawn as its array, with its indices as pointers. A recursion is its tree.");
let squares = (1..=15).map(|n| n * n);
trace(binary_search, [squares, 169]).save(pictures::place(folder, "search.html"));
let plain = trace(fib, [5]);
let remembering = trace(memoize(fib), [5]);
print(`fib(5) makes ${plain.counts.calls} calls, or ${remembering.counts.calls} with a memory.`);
panels([plain, remembering], #{source: false}).save(pictures::place(folder, "calls.png"));

print("\nHow do the two searches cope as the array grows? Each looks for a missing number.");
print("\n>>> growth([linear_search, binary_search], |n| [to_array(0..n), n])");
let measured = growth([linear_search, binary_search], |n| [to_array(0..n), n]);
print(measured);
measured.save(pictures::place(folder, "growth.png"));

print(`
The pictures are in ${folder}/. Open lcs.html in a browser, and use the arrow keys.`);
print("To try a function of your own, copy this lesson: algoslate new own-algorithm mine.rhai");
