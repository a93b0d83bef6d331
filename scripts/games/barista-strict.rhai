//! Barista with padding banned: Eeeric no longer beats Soundex.

import "algoslate/barista" as barista;

/// The reason that a try counts as padded, or nothing.
fn padding(name, attempt) {
    for letter in attempt {
        let is_foreign = letter !in "abcdefghijklmnopqrstuvwxyz" && letter !in name;
        if is_foreign { return `No padding: "${letter}" is not A to Z`; }
    }
    if attempt.len() > name.len() + 3 { return "No padding: at most three extra letters"; }
    // A letter or a pair may stand twice in a row only if it does in the name.
    for start in 0..attempt.len() {
        for piece in [attempt.sub_string(start, 1), attempt.sub_string(start, 2)] {
            let twice = piece + piece;
            if twice + piece in attempt || twice in attempt && twice !in name {
                return `No padding: too many of "${piece}" in a row`;
            }
        }
    }
}

barista::run(#{
    title: "Strict",
    forbid: |name, attempt| padding(name, attempt),
}, ARGS);
