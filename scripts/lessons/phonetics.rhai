//! Do these names sound alike? Phonetic codes, rule by rule and on real surnames.
//
// Usage: algoslate run phonetics [FOLDER]

import "algoslate/pictures" as pictures;

let folder = ARGS.get(0) ?? "phonetics";
let codes = ["soundex", "nysiis", "metaphone"];

fn print_row(heading, cells) {
    print("  " + heading.pad_right(20) + cells.map(|cell| cell.pad_right(11)).join(""));
}

print("A clerk hears a name, and must find it however it was spelt. "
    + "So file each name under its sound.\n");
print(phonetic_steps("Ashcroft", "soundex"));
let rules = codes.map(|code| phonetic_steps("Knightley", code));
panels(rules, #{columns: 1}).save(pictures::place(folder, "rules.png"));

print("\nEach code has its own idea of what sounds alike.\n");
print_row("", codes);
let pairs = [
    ["Smith", "Smyth"], ["Knight", "Night"], ["Catherine", "Kathryn"], ["Robert", "Rupert"],
];
for pair in pairs {
    let verdict = |code| if sounds_like(pair[0], pair[1], code) { "alike" } else { "-" };
    print_row(pair.join(", "), codes.map(verdict));
}
assert(!sounds_like("Knight", "Night", "soundex"), "Soundex trusts the first letter");

print("\nA loose code misses less, but hands the clerk more wrong cards. Among 5,000 surnames:\n");
let surnames = dataset("surnames");
let company = #{};
for code in codes + ["refined_soundex", "caverphone", "cologne"] {
    let groups = phonetic_groups(surnames, code).values();
    let largest = groups.max(|group| group.len());
    let namesakes = sum(groups, |group| group.len() * (group.len() - 1));
    company[code] = namesakes.to_float() / surnames.len();
    let sample = largest.extract(0, 4).join(", ");
    let count = groups.len().with_commas().pad_left(5);
    print(`  ${code.pad_right(16)} ${count} groups; ${largest.len()} in one: ${sample}, …`);
}
assert(company.soundex > company.nysiis);
let chart = bar_chart(company, #{title: "Other surnames with the same code, on average"});
chart.save(pictures::place(folder, "company.png"));

let names = phonetic_groups(surnames, "soundex")[soundex("Ross")];
let look = #{
    groups: phonetic(names, "metaphone"),
    title: "One Soundex group, split by Metaphone and placed by spelling",
};
layout(names).save(pictures::place(folder, "ross.png"), look);

print("");
print(`The pictures are in ${folder}/. help("textbook_soundex") shows the algorithm in Rhai.`);
