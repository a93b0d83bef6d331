//! Barista: misspell a name so that it still sounds the same. This is the course of a game.

import "algoslate/barista-rules" as judging;
import "algoslate/barista-screens" as screens;
import "algoslate/party" as party;

fn defaults() { judging::usual_rules() }

/// Plays, and prints the result. An argument is a YAML file of settings, or a file of names.
fn run(changes, args) {
    for path in args {
        let is_yaml = path.to_lower().ends_with(".yaml") || path.to_lower().ends_with(".yml");
        let rules = settings(defaults(), changes);
        changes = if is_yaml {
            settings(rules, path, |rules| judging::checked(rules))
        } else {
            rules + #{name_sets: [path], names: ()}
        };
    }
    let last = play(game(changes));
    print_results(last);
    last
}

fn print_results(last) {
    for result in last.results {
        // Shortening also takes out any sign that a terminal would obey.
        print(shorten(`${result.name}: ${result.attempt ?? "no match"}, ${result.score}`, 200));
    }
    if last.results.is_empty() { return; }
    for player in last.players {
        let label = if last.players.len() > 1 { shorten(player.name, 20) } else { "Total" };
        print(`${label}: ${player.total}`);
    }
}

/// The game under these changes to the rules, for `play` or `simulate`.
fn game(changes) {
    let rules = judging::checked(settings(defaults(), changes));
    #{
        init: || #{screen: "title", results: [], guests: #{}},
        update: |state, event| update(rules, state, event),
        view: |state| screens::host_page(rules, state),
        seat_view: if rules.players > 1 { |state, seat| screens::seat_page(rules, state, seat) },
        seats: rules.players,
        tick: |state| if state.screen in ["ready", "play", "recap"] && !state.clock.done { 0.1 },
    }
}

private fn update(rules, state, event) {
    if event.seat != () { return hear_seat(rules, state, event); }
    if event.key == "escape" { return quit(state); }
    if event.type == "scores" { return state + #{scores: event}; }
    if event.type == "reload" && state.screen in ["names", "rival"] {
        return offer_names(rules, state);
    }
    switch state.screen {
        "title" => if event.key == "enter" { offer_names(rules, state) } else { state },
        "names" => choose_names(rules, state, event),
        "rival" => choose_rival(rules, state, event),
        "ready" => count_in(rules, state, event),
        "play" => fight(rules, state, event),
        "recap" => leave_recap(state, event),
        "results" => if event.key == "enter" { state + #{screen: "title"} } else { state },
    }
}

// Choosing

private fn offer_names(rules, state) {
    state + #{screen: "names", results: [], scores: (), menu: menu(rules.sets.map(|set| set.label))}
}

private fn choose_names(rules, state, event) {
    state.menu = handle(state.menu, event);
    if state.menu.picked == () { return state; }
    let set = rules.sets[state.menu.index];
    let names = sample(set.names, min(rules.rounds, set.names.len()));
    state + #{
        screen: "rival",
        rivals: rules.rivals,
        menu: menu(rules.rivals.map(|codes| judging::rival_name(codes))),
        set: set.label,
        names: names,
        rounds: rounds(names.len()),
    }
}

private fn choose_rival(rules, state, event) {
    state.menu = handle(state.menu, event);
    if state.menu.picked == () { return state; }
    start_round(state + #{codes: state.rivals[state.menu.index], players: line_up(rules, state)})
}

/// Guests all play at once, in the first turn. Those who share this screen have a turn each.
private fn line_up(rules, state) {
    let guests = party::named_guests(state.guests);
    let players = guests.map(|guest| #{name: guest.name, seat: guest.seat, turn: 0, total: 0});
    for turn in 0..rules.players - guests.len() {
        let name = if rules.players == 1 { "You" } else { `Player ${players.len() + 1}` };
        players.push(#{name: name, seat: (), turn: turn, total: 0});
    }
    players
}

// A round

private fn start_round(state) {
    let no_try = #{name: state.names[state.rounds.number - 1], attempt: (), score: 0};
    let afresh = #{
        best: no_try,
        is_done: false,
        feedback: #{text: "", colour: "ink"},
        line: line_editor(#{letters: " -'", most: 30}),
    };
    state.players = state.players.map(|player| player + afresh);
    state + #{screen: "ready", clock: timer(2), turn: 0, best: no_try}
}

/// Until the clock has run down, keys are dropped: they were meant for the round that has ended.
private fn count_in(rules, state, event) {
    state.clock = handle(state.clock, event);
    if state.clock.done { state + #{screen: "play", clock: timer(rules.seconds)} } else { state }
}

private fn hear_seat(rules, state, event) {
    state.guests = party::greeted(state.guests, event);
    if state.screen == "play" { fight(rules, state, event) } else { state }
}

private fn fight(rules, state, event) {
    state.clock = handle(state.clock, event);
    let turn = state.turn;
    let is_up = |player| player.turn == turn && !player.is_done;
    let i = state.players.index_of(|player| is_up.call(player) && player.seat == event.seat);
    if i >= 0 && event.key == "tab" {
        state.players[i].is_done = true;
    } else if i >= 0 {
        let player = take_try(rules, state.codes, state.players[i], event);
        state.players[i] = player;
        state.rounds = keep_best(state.rounds, player.best.score);
        if player.best.score > state.best.score { state.best = player.best; }
    }
    if state.clock.done || !state.players.some(is_up) { end_turn(rules, state) } else { state }
}

private fn take_try(rules, codes, player, event) {
    player.line = handle(player.line, event);
    let attempt = player.line.entered;
    if attempt == () || judging::bare(attempt) == "" { return player; }
    let verdict = judging::judge(rules, codes, player.best.name, attempt);
    if verdict.score == () { return player + #{feedback: #{text: verdict.reason, colour: "red"}}; }
    if verdict.score <= player.best.score {
        let text = `A match, for ${verdict.score}. Your best is ${player.best.score}.`;
        return player + #{feedback: #{text: text, colour: "blue"}};
    }
    player + #{
        total: player.total - player.best.score + verdict.score,
        best: player.best + #{attempt: attempt, score: verdict.score},
        feedback: #{text: `NEW BEST! ${attempt} scores ${verdict.score}`, colour: "green"},
    }
}

private fn end_turn(rules, state) {
    let next = state.turn + 1;
    if state.players.some(|player| player.turn == next) {
        return state + #{screen: "ready", clock: timer(4), turn: next};
    }
    state.results.push(state.best);
    let better = judging::respelt(rules, state.codes, state.best.name);
    state += #{screen: "recap", clock: timer(1), better: better};
    if !next_round(state.rounds).over || state.players.len() > 1 { return state; }
    // Saved now, so that it counts however the player leaves.
    let table = judging::score_table(rules.title, state.rounds.count);
    let entry = `${state.set} v ${judging::rival_name(state.codes)}`;
    if rules.seconds != defaults().seconds { entry += `, ${rules.seconds} s`; }
    save_score(state, table, entry, state.rounds.total)
}

private fn leave_recap(state, event) {
    state.clock = handle(state.clock, event);
    if !state.clock.done || event.key != "enter" { return state; }
    state.rounds = next_round(state.rounds);
    if state.rounds.over { state + #{screen: "results"} } else { start_round(state) }
}
