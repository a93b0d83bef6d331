// Counts the pieces of a long string with sub_string, at the top level.

const LENGTH = 500000;

let dna = "";
let x = 1;
for i in 0..LENGTH {
    x = x * 48271 % 2147483647;
    dna += "ACGT"[x % 4];
}

let seen = #{};
for i in 0..=dna.len() - 6 {
    let motif = dna.sub_string(i, 6);
    seen[motif] = (seen[motif] ?? 0) + 1;
}

let best = "";
let most = 0;
for motif in seen.keys() {
    if seen[motif] > most {
        best = motif;
        most = seen[motif];
    }
}
print(`${seen.len()} ${best} ${most}`);
