//! Write what the others will write, at one screen or from your own phones under --web.
//
// Usage: algoslate run guesser [SETTINGS.yaml]
//
// These are all the rules. Change any of them; with --watch, the game changes as you save.

import "algoslate/guesser" as guesser;

export const RULES = #{
    title: "Guesser",
    aim: "Write what you think the others will write.",
    // The setup screen starts at these. Computer players fill empty places.
    players: 2,
    computers: 0,
    each: 2,
    neutral: 0,
    rounds: 3,
    // The names of the players at this screen, and neutral words that are always there.
    names: [],
    words: [],
    // What computers and neutral words draw from, such as dataset("surnames"). Empty means English.
    vocabulary: [],
    // How alike two words are, and what about them is compared.
    metric: "similarity",
    key: |word| word.to_lower(),
    // The highest score wins a round. A word has its `text`; its `matches`, the other players who
    // wrote it too; its `likeness` to the words of the rest, from 0 to 1; and their `total`.
    score: |word| word.total,
    original: false,
};

guesser::run(RULES, ARGS);
