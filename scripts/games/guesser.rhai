//! Write what the others will write: the word that ends nearest the centre wins.
//
// Usage: algoslate run guesser [SETTINGS.yaml]
//
// These are all the rules. Change any of them; with --watch, the game changes as you save.

import "algoslate/guesser" as guesser;

guesser::run(#{
    title: "Guesser",
    // The setup screen starts at these. Computer players fill empty seats.
    players: 2,
    computers: 0,
    each: 2,
    neutral: 0,
    // Neutral words that are always there.
    words: [],
    // What computers and neutral words draw from, such as dataset("surnames"). Empty means English.
    vocabulary: [],
    // How alike two words are, and what about them is compared.
    metric: "similarity",
    key: |word| word.to_lower(),
    original: false,
}, ARGS);
