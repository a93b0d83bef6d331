//! Barista for two, with the same names: by turns, or at once from their phones under --web.

import "algoslate/barista" as barista;

barista::run(#{
    title: "Duel",
    players: 2,
}, ARGS);
