//! Misspell a name as badly as you can, while it still sounds the same to your rival.
//
// Usage: algoslate run barista [NAMES.txt] [SETTINGS.yaml]
//
// These are all the rules. Change any of them; with --watch, the game changes as you save.

import "algoslate/barista" as barista;

export const RULES = #{
    // Each title has its own table of high scores.
    title: "Barista",
    // A decade, or the path of a file with a name on each line.
    // Or list your own, as in names: ["Ada", "Alan"].
    name_sets: ["1880s", "1950s", "2000s"],
    // Try "caverphone" or "cologne". A list of codes, like ["soundex", "nysiis"], is one rival.
    rivals: ["soundex", "nysiis", "metaphone"],
    // Two or more make a duel.
    players: 1,
    rounds: 3,
    seconds: 30,
    // How far a try is from the name, and the points for that. Both come as lower-case letters.
    metric: "damerau",
    score: |distance, name, attempt| distance,
    // Give a reason to refuse a try, as in: if attempt.len() > 10 { "Too long for the cup" }
    forbid: |name, attempt| (),
};

barista::run(RULES, ARGS);
