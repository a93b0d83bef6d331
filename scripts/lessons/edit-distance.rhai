//! Which word did you mean? Edit distance, its table, and a spelling checker.
//
// Usage: algoslate run edit-distance [FOLDER]

import "algoslate/pictures" as pictures;

let folder = ARGS.get(0) ?? "edit-distance";

print("How far is \"kitten\" from \"sitting\"? Count the fewest one-letter edits.\n");
let table = edit_table("kitten", "sitting");
for edit in table.edits {
    print(`  ${edit.op.pad_right(10)}  ${edit.from.pad_left(1)} → ${edit.to}`);
}

print("\nEach cell below answers the same question for the letters so far.");
print("It is the cheapest of three neighbours, plus the cost of one more edit:\n");
let recurrence = tex(`D(i, j) = \min \begin{cases}
    D(i-1, j) + 1 \\
    D(i, j-1) + 1 \\
    D(i-1, j-1) + [a_i \ne b_j]
\end{cases}`);
print(`  ${recurrence}`);
print("\nThe last bracket counts 1 if the two letters differ, and 0 if they are the same.\n");
print(table);
table.save(pictures::place(folder, "table.png"), #{caption: recurrence});
table.save(pictures::place(folder, "filling.gif"));

print("\nTypists often swap two letters. Levenshtein charges twice for that, and Damerau once.\n");
let words = lexicon(dataset("english"));
for metric in ["levenshtein", "damerau"] {
    let best = nearest("recieve", words, #{metric: metric, k: 3});
    let guesses = best.map(|near| `${near.word} (${near.distance})`);
    print(`  ${metric.pad_right(11)}  ${guesses.join(", ")}`);
}
assert_eq([levenshtein("recieve", "receive"), damerau("recieve", "receive")], [2, 1]);
edit_table("recieve", "receive", #{metric: "damerau"}).save(pictures::place(folder, "swap.png"));

print("");
print(`The pictures are in ${folder}/. `
    + `help("textbook_levenshtein") shows the algorithm in ten lines.`);
