//! Guesser by the original rule: it never settles, and a stray word drags the centre away.

import "algoslate/guesser" as guesser;

// Try cat, hat, bat, coffee, toffee, tea, cart and zzzz, and watch the lead change.
guesser::run(#{
    title: "Original",
    original: true,
    each: 4,
    key: |word| word,
}, ARGS);
