//! Barista with the repeated-letter exploit banned: Eeeric no longer beats Soundex.

import "algoslate/barista" as barista;

barista::run(#{
    title: "Strict",
    // A letter may stand twice in a row only if it does in the name, and never three times.
    forbid: |name, attempt| {
        for letter in unique(attempt) {
            let twice = `${letter}${letter}`;
            if twice + letter in attempt || twice in attempt && twice !in name {
                return `No padding: too many of "${letter}" in a row`;
            }
        }
    },
}, ARGS);
