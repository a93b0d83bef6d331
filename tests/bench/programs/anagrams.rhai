// Groups the words of a list by their sorted letters.

let groups = #{};
for word in read_list(ARGS[0]) {
    let letters = word.to_lower().to_chars();
    letters.sort();
    let key = "";
    for letter in letters { if letter != '\'' { key += letter; } }
    if key in groups { groups[key].push(word); } else { groups[key] = [word]; }
}
let sizes = groups.values().map(|group| group.len()).filter(|n| n > 2);
print(`${sizes.len()} ${sizes.reduce(|a, b| a + b, 0)}`);
