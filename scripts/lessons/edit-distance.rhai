//! Which word did you mean? Edit distance, its table, and a spelling checker.
//
// Usage: algoslate run edit-distance [FOLDER]

let folder = ARGS.get(0) ?? "edit-distance";
make_folder(folder);

print("How far is \"kitten\" from \"sitting\"? Count the fewest one-letter edits.\n");
let table = edit_table("kitten", "sitting");
for edit in table.edits {
    print(`  ${edit.op.pad_right(10)}  ${edit.from.pad_left(1)} → ${edit.to}`);
}

print("\nEach cell below answers the same question for the letters so far.");
print("It is the cheapest of three neighbours, plus the cost of one more edit.\n");
print(table);
table.save(`${folder}/table.png`);
table.save(`${folder}/filling.gif`);

print("\nTypists often swap two letters. Levenshtein charges twice for that, and Damerau once.\n");
let words = lexicon(dataset("english"));
for metric in ["levenshtein", "damerau"] {
    let best = nearest("recieve", words, #{metric: metric, k: 3});
    print(`  ${metric.pad_right(11)}  ${best.map(|near| `${near.word} (${near.distance})`).join(", ")}`);
}
assert_eq([levenshtein("recieve", "receive"), damerau("recieve", "receive")], [2, 1]);
edit_table("recieve", "receive", #{metric: "damerau"}).save(`${folder}/swap.png`);

print(`${"\n"}The pictures are in ${folder}/. help("textbook_levenshtein") shows the algorithm in ten lines.`);
