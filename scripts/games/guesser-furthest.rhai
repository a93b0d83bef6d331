//! Guesser turned round: the word furthest from the others wins, over three rounds.

import "algoslate/guesser" as guesser;

guesser::run(#{
    title: "Furthest",
    aim: "Write a real word that is like nobody else's.",
    rounds: 3,
    score: |word| -word.total,
}, ARGS);
