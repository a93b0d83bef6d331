// A native function on strings, called in a loop.

const TYPOS = 12;

fn correction(typo, words) {
    let best = "";
    let least = 99;
    for word in words {
        let edits = levenshtein(typo, word);
        if edits < least {
            best = word;
            least = edits;
        }
    }
    best
}

let words = read_list(ARGS[0]);
for i in 1..=TYPOS {
    let typo = "e" + words[i * 7919] + "h";
    print(`${typo} ${correction(typo, words)}`);
}
