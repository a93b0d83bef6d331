//! Guesser's rules: what a word is worth, and who wins. Nothing here draws, or reads a key.

/// The rules that a variant may change.
fn usual_rules() {
    #{
        title: "Guesser",
        aim: "Write what you think the others will write.",
        // The setup screen starts at these.
        players: 2,
        computers: 0,
        each: 2,
        neutral: 0,
        rounds: 3,
        // The names of the players at this screen.
        names: [],
        // Neutral words that are always there.
        words: [],
        // What computer players and neutral words are drawn from. Empty means everyday English.
        vocabulary: [],
        metric: "similarity",
        // What is compared, in place of the word itself.
        key: |word| word.to_lower(),
        // The highest score wins the round. See `weighed` for what a word has.
        score: |word| word.total,
        // The game's first rule: the swirl decides. It never cools, and a stray word drags it off.
        original: false,
    }
}

/// What the setup screen can change.
fn all_dials() {
    [
        #{name: "players", label: "Players here", range: 0..=6, choices: to_array(0..=6)},
        #{name: "computers", label: "Computer players", range: 0..=6, choices: to_array(0..=6)},
        #{name: "each", label: "Words each", range: 1..=9, choices: to_array(1..=5)},
        #{name: "neutral", label: "Neutral words", range: 0..=1000, choices: [0, 3, 10, 50, 200]},
        #{name: "rounds", label: "Rounds", range: 1..=99, choices: [1, 2, 3, 5, 10]},
    ]
}

fn check_rules(rules) {
    for dial in all_dials() { check_setting(rules, dial.name, dial.range); }
    let words = ["a", "b"].map(|text, i| #{text: text, player: i, key: rules.key.call(text)});
    layout(words.map(|word| word.key), #{method: "guesser", metric: rules.metric, steps: 0});
    judged(rules, words);
}

fn everyday_words() {
    dataset("english-common").filter(|word| word.len() < 8)
}

/// A computer sees nobody's words.
/// It thinks of a few, and keeps the one most like words in general.
fn computer_word(rules) {
    let few = |count| sample(rules.vocabulary, min(count, rules.vocabulary.len()));
    let ideas = few.call(20);
    let likeness = distance_matrix(ideas, few.call(200), #{metric: "similarity"});
    ideas[max(0..ideas.len(), |i| sum(likeness[i]))]
}

/// Gives each word its `matches`, the number of other players who wrote it; its `likeness`, from 0
/// to 1, to the words of those who did not; and their sum, the `total`. So one match outweighs any
/// number of shared letters, equal words are worth the same, and a player cannot help themselves.
private fn weighed(rules, words) {
    let table = distance_matrix(words.map(|word| word.key), #{metric: rules.metric});
    let is_distance = edit_distance("word", "word", #{metric: rules.metric}) == 0;
    (0..words.len()).map(|i| {
        let word = words[i];
        let writers = writers_of(word.key, words);
        let row = to_array(table[i]);
        let likenesses = [];
        for (other, j) in words {
            if j == i || other.player in writers { continue; }
            likenesses.push(if is_distance { 1.0 / (1 + row[j]) } else { row[j] });
        }
        let matches = writers.count(|player| player != word.player);
        let likeness = if likenesses.is_empty() { 0.0 } else { rounded(mean(sorted(likenesses))) };
        word + #{index: i, matches: matches, likeness: likeness, total: matches + likeness}
    })
}

private fn writers_of(key, words) {
    unique(words.filter(|word| word.key == key && word.player != ()).map(|word| word.player))
}

/// Rounding errors must not break a tie.
private fn rounded(number) { round(number * 1e9) / 1e9 }

/// The words with their scores, best first. Where they lie, and who typed first, play no part.
fn judged(rules, words) {
    let scored = weighed(rules, words).map(|word| word + #{score: rules.score.call(word)});
    for word in scored {
        if type_of(word.score) !in ["i64", "f64"] {
            fail(`the rule "score" gave ${word.score.to_debug()}`, "it must give a number");
        }
    }
    sorted(scored, |word| [-word.score, word.text])
}

/// By the original rule, a word scores by how near the centre the swirl has left it.
fn judged_by_swirl(words, swirl) {
    let places = swirl.positions;
    let centre = swirl.centre;
    let scored = words.map(|word| word + #{score: -distance(places[word.index], centre)});
    sorted(scored, |word| -word.score)
}

/// Neutral words only stir things up, unless there are no others.
fn contenders(ranked) {
    let owned = ranked.filter(|word| word.player != ());
    if owned.is_empty() { ranked } else { owned }
}

/// Equal scores share the win. So do equal words, which the original swirl may hold apart.
fn leaders(rules, ranked) {
    let field = contenders(ranked);
    let first = field[0];
    field.filter(|word| word.score == first.score || rules.original && word.key == first.key)
}

/// The players with the most points.
fn champions(players) {
    let most = max([0] + players.map(|player| player.points));
    players.filter(|player| player.points == most)
}
