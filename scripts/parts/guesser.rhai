//! Guesser: write what the others will write. This is the course of a game, from event to event.

import "algoslate/guesser-rules" as judging;
import "algoslate/guesser-screens" as screens;
import "algoslate/party" as party;

fn defaults() { judging::usual_rules() }

/// Plays, and prints the result. An argument is a YAML file of settings.
fn run(changes, args) {
    for path in args {
        let check = |rules| judging::check_rules(rules);
        changes = settings(settings(defaults(), changes), path, check);
    }
    let last = play(game(changes));
    if last.screen in ["swirl", "verdict", "final"] { print_results(last); }
    last
}

fn print_results(last) {
    // Shortening also takes out any sign that a terminal would obey.
    print(shorten(screens::announcement(last), 200));
    for word in standings(last) {
        print(`${word.total.fixed(2).pad_left(6)}  ${shorten(`${word.text} (${word.owner})`, 70)}`);
    }
    let points = last.players.map(|player| `${shorten(player.name, 20)} has ${player.points}`);
    if !points.is_empty() { print(`Points: ${points.join(", ")}`); }
}

/// The last round's words, best first.
fn standings(state) { state.ranked }

fn winners(state) { state.winners }

/// The game under these changes to the rules, for `play` or `simulate`.
fn game(changes) {
    let rules = settings(defaults(), changes);
    judging::check_rules(rules);
    if rules.vocabulary.is_empty() { rules.vocabulary = judging::everyday_words(); }
    for list in ["names", "words", "vocabulary"] { rules[list] = rules[list].map(|x| `${x}`); }
    #{
        init: || #{screen: "setup", dials: dials(rules), row: 0, names: rules.names, guests: #{}},
        update: |state, event| update(rules, state, event),
        view: |state| screens::host_page(rules, state),
        seat_view: |state, seat| screens::seat_page(rules, state, seat),
        tick: |state| if state.screen == "swirl" { 0.033 },
    }
}

private fn update(rules, state, event) {
    if event.seat != () { return hear_seat(rules, state, event); }
    if event.key == "escape" { return quit(state); }
    switch state.screen {
        "setup" => set_up(rules, state, event),
        "names" => take_name(state, event),
        "entry" => take_entry(rules, state, event),
        "swirl" => stir(rules, state, event),
        "verdict" => if event.key == "enter" { go_on(rules, state) } else { state },
        "final" => if event.key == "enter" { state + #{screen: "setup"} } else { state },
    }
}

// Setting up

private fn dials(rules) {
    judging::all_dials().map(|dial| {
        let choices = sorted(unique(dial.choices + [rules[dial.name]]));
        let index = choices.index_of(rules[dial.name]);
        menu(choices) + #{name: dial.name, label: dial.label, index: index}
    })
}

/// Where a dial stands.
private fn dialled(state, name) {
    let dial = state.dials.find(|dial| dial.name == name);
    dial.choices[dial.index]
}

private fn set_up(rules, state, event) {
    if event.key == "enter" { return begin(rules, state); }
    if event.text in ["n", "N"] && dialled(state, "players") > 0 {
        return state + #{screen: "names", names: [], line: line_editor(#{most: 12})};
    }
    if event.type == "tap" {
        state.dials = state.dials.map(|dial| handle(dial, event));
        state.row = max(0, state.dials.index_of(|dial| dial.picked != ()));
        return state;
    }
    let step = switch event.key { "up" => -1, "down" | "tab" => 1, _ => 0 };
    state.row = (state.row + step + state.dials.len()) % state.dials.len();
    state.dials[state.row] = handle(state.dials[state.row], event);
    state
}

private fn take_name(state, event) {
    state.line = handle(state.line, event);
    if state.line.entered == () { return state; }
    state.names.push(state.line.entered.trimmed());
    if state.names.len() < dialled(state, "players") { state } else { state + #{screen: "setup"} }
}

/// The `kind` is "here", "seat" or "computer".
private fn with_player(state, name, kind, seat) {
    state.players.push(#{
        name: party::unclaimed(name, state.players.map(|player| player.name)),
        kind: kind,
        seat: seat,
        colour: state.players.len(),
        points: 0,
        words: [],
        line: line_editor(#{masked: kind == "here", most: 200}),
    });
    state
}

private fn begin(rules, state) {
    state += #{players: [], round: 0};
    for name in ["each", "neutral", "rounds"] { state[name] = dialled(state, name); }
    for guest in party::named_guests(state.guests) {
        state = with_player(state, guest.name, "seat", guest.seat);
    }
    for i in 0..dialled(state, "players") {
        let name = state.names.get(i) ?? "";
        state = with_player(state, if name == "" { `Player ${i + 1}` } else { name }, "here", ());
    }
    for i in 0..dialled(state, "computers") {
        state = with_player(state, `Computer ${i + 1}`, "computer", ());
    }
    go_on(rules, state)
}

/// To the next round, or to the end.
private fn go_on(rules, state) {
    if state.round == state.rounds { return state + #{screen: "final"}; }
    for (player, i) in state.players {
        let count = if player.kind == "computer" { state.each } else { 0 };
        state.players[i].words = (0..count).map(|turn| judging::computer_word(rules));
        state.players[i].line += #{text: "", cursor: 0, draft: ""};
    }
    state + #{
        screen: "entry",
        round: state.round + 1,
        extras: rules.words + sample(rules.vocabulary, min(state.neutral, rules.vocabulary.len())),
        line: line_editor(#{most: 200}),
        warning: "",
    }
}

// Writing

/// An empty line is no word, so one Enter too many does nothing.
private fn write(player, event) {
    player.line = handle(player.line, event);
    let word = player.line.entered?.trimmed() ?? "";
    if word != "" { player.words.push(word); }
    player
}

private fn hear_seat(rules, state, event) {
    let had_name = party::guest_at(state.guests, event.seat).name != ();
    state.guests = party::greeted(state.guests, event);
    if !had_name { return welcome(state, party::guest_at(state.guests, event.seat)); }
    if state.screen != "entry" { return state; }
    let i = state.players.index_of(|player| player.seat == event.seat);
    if i < 0 || state.players[i].words.len() == state.each { return state; }
    state.players[i] = write(state.players[i], event);
    let is_last_word = event.key == "enter" && screens::still_writing(state).is_empty();
    if is_last_word { reveal(rules, state) } else { state }
}

/// Once a guest has a name, they play from the next word on.
private fn welcome(state, guest) {
    if guest.name == () { return state; }
    // With the first guest, this screen becomes the one that everybody watches.
    if party::named_guests(state.guests).len() == 1 && state.screen == "setup" {
        state.dials[0].index = 0;
    }
    if state.players == () { state } else { with_player(state, guest.name, "seat", guest.seat) }
}

private fn take_entry(rules, state, event) {
    let writers = screens::still_writing(state);
    let here = state.players.index_of(|player| player.kind == "here" && player in writers);
    if here >= 0 {
        state.players[here] = write(state.players[here], event);
        return state;
    }
    if !writers.is_empty() { return if event.key == "tab" { reveal(rules, state) } else { state }; }
    state.line = handle(state.line, event);
    let word = state.line.entered?.trimmed();
    if word == () { return state; }
    if word == "" { reveal(rules, state) } else { state + #{extras: state.extras + [word]} }
}

// The verdict

private fn all_words(rules, state) {
    let words = [];
    for (player, i) in state.players {
        let owner = #{player: i, owner: player.name, colour: player.colour};
        words += player.words.map(|text| owner + #{text: text});
    }
    words += state.extras.map(|text| #{text: text, player: (), owner: "Neutral", colour: "muted"});
    words.map(|word| word + #{key: rules.key.call(word.text)})
}

private fn reveal(rules, state) {
    let words = all_words(rules, state);
    if words.len() < 2 { return state + #{warning: "It takes at least two words."}; }
    let swirl = layout(words.map(|word| word.key), #{
        method: "guesser",
        metric: rules.metric,
        original: rules.original,
        steps: 0,
        seed: random(1000000),
    });
    ranking(rules, state + #{screen: "swirl", map: swirl, ranked: judging::judged(rules, words)})
}

private fn ranking(rules, state) {
    if rules.original { state.ranked = judging::judged_by_swirl(state.ranked, state.map); }
    state + #{winners: judging::leaders(rules, state.ranked)}
}

private fn stir(rules, state, event) {
    let is_cut_short = event.key == "enter";
    if event.type != "tick" && !is_cut_short { return state; }
    if rules.original {
        if !is_cut_short { state.map.step(); }
        state = ranking(rules, state);
    } else if is_cut_short {
        state.map.settle();
    } else {
        state.map.step(2);
    }
    if !is_cut_short && !state.map.settled { return state; }
    for i in unique(state.winners.map(|word| word.player)) {
        if i != () { state.players[i].points += 1; }
    }
    state + #{screen: "verdict"}
}
