//! Do these names sound alike? Phonetic codes, rule by rule and on real surnames.
//
// Usage: algoslate run phonetics [FOLDER]

let folder = ARGS.get(0) ?? "phonetics";
make_folder(folder);
let codes = ["soundex", "nysiis", "metaphone"];

print("A clerk hears a name, and must find it however it was spelt. So file each name under its sound.\n");
print(phonetic_steps("Ashcroft", "soundex"));
panels(codes.map(|code| phonetic_steps("Knightley", code)), #{columns: 1}).save(`${folder}/rules.png`);

print("\nEach code has its own idea of what sounds alike.\n");
print(`  ${"".pad_right(20)}${codes.map(|code| code.pad_right(11)).join("")}`);
for pair in [["Smith", "Smyth"], ["Knight", "Night"], ["Catherine", "Kathryn"], ["Robert", "Rupert"]] {
    let verdicts = codes.map(|code| if sounds_like(pair[0], pair[1], code) { "alike" } else { "-" });
    print(`  ${pair.join(", ").pad_right(20)}${verdicts.map(|verdict| verdict.pad_right(11)).join("")}`);
}
assert(!sounds_like("Knight", "Night", "soundex"), "Soundex trusts the first letter");

print("\nA loose code misses less, but hands the clerk more wrong cards. Among 5,000 surnames:\n");
let surnames = dataset("surnames");
let company = #{};
for code in codes + ["refined_soundex", "caverphone", "cologne"] {
    let groups = phonetic_groups(surnames, code).values();
    let largest = groups.max(|group| group.len());
    company[code] = groups.map(|group| group.len() * (group.len() - 1)).sum().to_float() / surnames.len();
    let sample = largest.extract(0, 4).join(", ");
    print(`  ${code.pad_right(16)} ${groups.len().with_commas().pad_left(5)} groups; ${largest.len()} in one: ${sample}, …`);
}
assert(company.soundex > company.nysiis);
bar_chart(company, #{title: "Other surnames with the same code, on average"}).save(`${folder}/company.png`);

let names = phonetic_groups(surnames, "soundex")[soundex("Ross")];
let look = #{groups: phonetic(names, "metaphone"), title: "One Soundex group, split by Metaphone and placed by spelling"};
layout(names).save(`${folder}/ross.png`, look);

print(`${"\n"}The pictures are in ${folder}/. help("textbook_soundex") shows the algorithm in Rhai.`);
