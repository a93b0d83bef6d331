//! Barista against all three rivals at once.

import "algoslate/barista" as barista;

barista::run(#{
    title: "Gauntlet",
    // One rival, who must be fooled in three ways.
    rivals: [["soundex", "nysiis", "metaphone"]],
    seconds: 45,
}, ARGS);
