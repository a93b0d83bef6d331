//! Guesser: write what the others will write. The word that ends nearest the centre wins.

/// The rules that a variant may change.
fn defaults() {
    #{
        title: "Guesser",
        // The setup screen starts at these.
        players: 2,
        computers: 0,
        each: 2,
        neutral: 0,
        // Neutral words that are always there.
        words: [],
        // What computer players and neutral words are drawn from. Empty means everyday English.
        vocabulary: [],
        metric: "similarity",
        // What is compared, in place of the word itself.
        key: |word| word.to_lower(),
        // The game's first rule: it never cools, and a word like no other drags the centre away.
        original: false,
    }
}

/// Plays, and prints the result. An argument is a YAML file of settings.
fn run(changes, args) {
    for path in args {
        changes = settings(settings(defaults(), changes), path, |rules| check_rules(rules));
    }
    let last = play(game(changes));
    if last.screen == "swirl" {
        print(verdict(last));
        for word in standings(last) {
            let total = word.total.fixed(2).pad_left(6);
            print(`${total}  ${shorten(word.text, 40)} (${word.owner})`);
        }
    }
    last
}

/// The game under these changes to the rules, for `play` or `simulate`.
fn game(changes) {
    let rules = settings(defaults(), changes);
    check_rules(rules);
    if rules.vocabulary.is_empty() {
        let everyday = |word| word.len() in 3..8 && word == word.to_lower() && "'" !in word;
        rules.vocabulary = sample(dataset("english"), 6000).filter(everyday);
    }
    rules.words = rules.words.map(|word| `${word}`);
    rules.vocabulary = rules.vocabulary.map(|word| `${word}`);
    let dials = all_dials().map(|dial| {
        let choices = sorted(unique(dial.choices + [rules[dial.name]]));
        #{label: dial.label, menu: menu(choices) + #{index: choices.index_of(rules[dial.name])}}
    });
    #{
        init: || #{screen: "setup", dials: dials, row: 0},
        update: |state, event| {
            if event.key == "escape" { return quit(state); }
            switch state.screen {
                "setup" => set_up(rules, state, event),
                "entry" => take_word(rules, state, event),
                "swirl" => swirl(rules, state, event),
            }
        },
        view: |state| switch state.screen {
            "setup" => setup_view(rules.title, state),
            "entry" => entry_view(state),
            "swirl" => swirl_view(state),
        },
        tick: |state| if state.screen == "swirl" && !state.map.settled { 0.033 },
    }
}

private fn all_dials() {
    [
        #{name: "players", label: "Players", range: 0..=6, choices: to_array(0..=6)},
        #{name: "computers", label: "Computer players", range: 0..=6, choices: to_array(0..=6)},
        #{name: "each", label: "Words each", range: 1..=9, choices: to_array(1..=5)},
        #{name: "neutral", label: "Neutral words", range: 0..=1000, choices: [0, 3, 10, 50, 200]},
    ]
}

private fn check_rules(rules) {
    for dial in all_dials() { check_setting(rules, dial.name, dial.range); }
    layout(["a", "b"].map(rules.key), #{method: "guesser", metric: rules.metric, steps: 0});
}

/// The words, nearest the centre first.
/// Each has its `distance`, and its `total` similarity to the rest.
fn standings(state) {
    let centre = state.map.centre;
    let totals = state.map.totals;
    let words = state.words;
    for (at, i) in state.map.positions {
        words[i] += #{index: i, at: at - centre, distance: distance(at, centre), total: totals[i]};
    }
    sorted(words, "distance")
}

/// The players' word nearest the centre, with any that equal it or stand exactly as near.
fn winners(state) { leaders(standings(state)) }

/// Neutral words only stir things up, unless there are no others.
private fn contenders(ranked) {
    let owned = ranked.filter(|word| word.owner != "Neutral");
    if owned.is_empty() { ranked } else { owned }
}

private fn leaders(ranked) {
    let ranked = contenders(ranked);
    let first = ranked[0];
    ranked.filter(|word| word.key == first.key || word.distance <= first.distance * 1.000001)
}

private fn verdict(state) { announce(winners(state), state.map.settled) }

private fn announce(best, settled) {
    let owners = unique(best.map(|word| word.owner));
    let words = unique(best.map(|word| `"${shorten(word.text, 16)}"`)).join(", ");
    let outcome = if owners.len() > 1 { "share the win" } else { "wins" };
    let verb = if settled { outcome } else { "in the lead" };
    `${owners.join(" and ")} ${verb} with ${words}`
}

private fn set_up(rules, state, event) {
    if event.key != "enter" {
        let step = switch event.key { "up" => 3, "down" | "tab" => 1, _ => 0 };
        state.row = (state.row + step) % 4;
        if event.type != "touch" {
            state.dials[state.row].menu = handle(state.dials[state.row].menu, event);
        }
        return state;
    }
    let chosen = state.dials.map(|dial| dial.menu.choices[dial.menu.index]);
    let players = chosen[0];
    let computers = chosen[1];
    let each = chosen[2];
    let extras = min(chosen[3], rules.vocabulary.len());
    let line = line_editor(#{masked: players > 0, most: 200});
    state += #{screen: "entry", turns: [], words: [], line: line, warning: ""};
    for seat in 0..players {
        state.turns += repeat([#{owner: `Player ${seat + 1}`, colour: seat}], each);
    }
    for seat in 0..computers {
        let computer = #{owner: `Computer ${seat + 1}`, colour: players + seat};
        for turn in 0..each { state.words.push(computer + #{text: computer_word(rules)}); }
    }
    let neutral = rules.words + sample(rules.vocabulary, extras);
    state.words += neutral.map(|text| #{text: text, owner: "Neutral", colour: "muted"});
    state
}

/// A computer sees nobody's words.
/// It thinks of a few, and keeps the one most like words in general.
private fn computer_word(rules) {
    let few = |count| sample(rules.vocabulary, min(count, rules.vocabulary.len()));
    let ideas = few.call(20);
    let likeness = distance_matrix(ideas, few.call(200), #{metric: "similarity"});
    ideas[max(0..ideas.len(), |i| sum(likeness[i]))]
}

private fn take_word(rules, state, event) {
    state.line = handle(state.line, event);
    let text = state.line.entered;
    if text == () { return state; }
    text.trim();
    if text != "" {
        let turn = state.turns.shift() ?? #{owner: "Neutral", colour: "muted"};
        state.words.push(turn + #{text: text});
        state.line.masked = !state.turns.is_empty();
        return state + #{warning: ""};
    }
    if state.words.len() < 2 { return state + #{warning: "It takes at least two words."}; }
    let words = state.words.map(|word| word + #{key: rules.key.call(word.text)});
    scatter(rules, state + #{words: words})
}

private fn scatter(rules, state) {
    let options = #{
        method: "guesser",
        metric: rules.metric,
        original: rules.original,
        steps: 0,
        seed: random(1000000),
    };
    state + #{screen: "swirl", map: layout(state.words.map(|word| word.key), options)}
}

private fn swirl(rules, state, event) {
    if event.key == "enter" { return scatter(rules, state); }
    if event.text in ["n", "N"] { return state + #{screen: "setup"}; }
    if event.type == "tick" { state.map.step(); }
    state
}

private fn setup_view(title, state) {
    let fig = screen("↑ ↓ choose a line    ← → change it    Enter starts    Esc quits");
    fig.add(banner(title, [0, 17], "green"));
    fig.text([0, 9], "Write what you think the others will write.");
    fig.text([0, 7], "Like words attract, and the word nearest the centre wins.");
    for (dial, row) in state.dials {
        let y = 1 - 4 * row;
        let active = row == state.row;
        let colour = if active { "orange" } else { "ink" };
        fig.text([-14, y], dial.label, #{align: "right", bold: active, colour: colour});
        fig.add(widget_figure(dial.menu, [10, y], if active { "orange" } else { "muted" }));
    }
    fig
}

private fn entry_view(state) {
    let fig = screen("Enter adds the word    An empty entry starts the swirl    Esc quits");
    let turn = state.turns.get(0);
    if turn == () {
        fig.add(banner("All in", [0, 11], "green"));
        fig.text([0, 3], "Add neutral words to stir things up, or just press Enter.");
    } else {
        let left = state.turns.count(|later| later.owner == turn.owner);
        fig.add(banner(turn.owner, [0, 11], turn.colour));
        fig.text([0, 3], `${left} more to write. The others see only dots.`);
    }
    fig.add(widget_figure(state.line, [0, -3], "blue"));
    fig.text([0, -9], `Words so far: ${state.words.len()}`, #{colour: "muted"});
    fig.text([0, -13], state.warning, #{colour: "red"});
    fig
}

private fn swirl_view(state) {
    const RIM = 17;
    let ranked = standings(state);
    let middle = point(-13, -1);
    let zoom = RIM / max(ranked[-1].distance, 1e-9);
    let fig = screen("Enter scatters them again    N starts a new game    Esc quits");
    for ring in 1..=3 {
        fig.circle(middle, RIM * ring / 3.0, #{colour: "muted", opacity: 0.5, width: 1});
    }
    let best = leaders(ranked);
    let leader = best[0];
    let is_crowded = ranked.len() > 40;
    for word in sorted(reversed(ranked), |word| word.owner != "Neutral") {
        let radius = if is_crowded && word.owner == "Neutral" { 3 } else { 7 };
        fig.dot(middle + word.at * zoom, #{fill: word.colour, radius: radius});
    }
    if is_crowded {
        // No label fits among the dots, so the leader is named from the corner.
        let style = #{align: "left", colour: leader.colour, bold: true};
        fig.text([-37, 17], shorten(leader.text, 12), style);
        fig.arrow([-33, 15], middle + leader.at * zoom, #{colour: leader.colour, gap: 7});
    } else {
        // In the order of typing, so that the same labels win the same places from frame to frame.
        for word in sorted(ranked, "index") {
            let style = #{colour: word.colour, gap: 9, size: 12};
            fig.label(middle + word.at * zoom, shorten(word.text, 12), style);
        }
    }
    let headline = shorten(announce(best, state.map.settled), 64);
    fig.text([0, 21], headline, #{bold: true, colour: leader.colour});
    fig.text([16, 17], "Nearest first", #{align: "left", colour: "muted"});
    fig.text([37, 17], "total", #{align: "right", colour: "muted"});
    let listed = if ranked.len() > 16 { contenders(ranked).extract(0, 16) } else { ranked };
    for (word, place) in listed {
        let y = 15 - 2 * place;
        fig.text([16, y], shorten(word.text, 13), #{align: "left", colour: word.colour, size: 13});
        fig.text([37, y], word.total.fixed(2), #{align: "right", size: 13});
    }
    let rest = ranked.len() - listed.len();
    if rest > 0 {
        let y = 15 - 2 * listed.len();
        fig.text([16, y], `and ${rest} more`, #{align: "left", colour: "muted", size: 13});
    }
    fig
}
