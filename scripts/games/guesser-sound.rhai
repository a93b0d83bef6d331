//! Guesser by sound: "night" and "knight" are the same word.

import "algoslate/guesser" as guesser;

guesser::run(#{
    title: "By sound",
    key: |word| metaphone(word),
}, ARGS);
