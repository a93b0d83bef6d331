// Reads a long string with s[i], and builds the next one piece by piece.

const TERMS = 47;

fn described(s) {
    let out = "";
    let i = 0;
    while i < s.len() {
        let start = i;
        while i < s.len() && s[i] == s[start] { i += 1; }
        out += `${i - start}${s[start]}`;
    }
    out
}

let term = "1";
for round in 1..TERMS {
    term = described(term);
}
print(`${term.len()} ${term.sub_string(0, 20)}`);
