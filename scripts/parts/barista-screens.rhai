//! Barista's screens, one function to each.

import "algoslate/barista-rules" as judging;
import "algoslate/party" as party;

fn host_page(rules, state) {
    let me = players_up(state).find(|player| player.seat == ());
    let leave = [["escape", "Quit"]];
    switch state.screen {
        "title" => title_page(rules, state),
        "names" => menu_page(state, "Names", "Who is in the queue today?", ""),
        "rival" => {
            let codes = state.rivals[state.menu.index];
            menu_page(state, "Rival", "Choose your rival", boast(codes[0]))
        }
        "ready" => ready_page(state, me, leave),
        "play" => if me == () || me.is_done {
            race_page(state, leave)
        } else {
            play_page(state, me, leave)
        },
        "recap" => recap_page(state, [if state.clock.done { ["enter", "Go on"] }] + leave),
        "results" => results_page(state, [["enter", "Play again"]] + leave),
    }
}

/// A seat sees nobody else's tries until the round is over.
fn seat_page(rules, state, seat) {
    let guest = party::guest_at(state.guests, seat);
    if guest.name == () { return party::name_page(rules.title, guest); }
    let me = players_up(state).find(|player| player.seat == seat);
    switch state.screen {
        "ready" => ready_page(state, me, []),
        "play" => if me == () || me.is_done {
            race_page(state, [])
        } else {
            play_page(state, me, [])
        },
        "recap" => recap_page(state, []),
        "results" => results_page(state, []),
        _ => party::waiting_page(rules.title, guest, "You are in. The game will start soon."),
    }
}

private fn players_up(state) {
    let turn = state.turn;
    state.players?.filter(|player| player.turn == turn) ?? []
}

private fn is_duel(state) { state.players.len() > 1 }

private fn title_page(rules, state) {
    page([
        #{heading: rules.title},
        cup(),
        "Misspell the name as badly as you can, while it still sounds the same to your rival.",
        party::roll_call(state.guests),
    ], [["enter", "Start"], ["escape", "Quit"]])
}

private fn cup() {
    let fig = figure(#{view: [[-11, -10], [11, 7]]});
    fig.polygon([[-7, 4], [7, 4], [5, -9], [-5, -9]], #{fill: "white"});
    fig.rect([-8, 4], [8, 6], #{fill: "orange"});
    fig.polygon([[-6.7, 2], [6.7, 2], [5.8, -4], [-5.8, -4]], #{fill: "green"});
    fig.text([0, -1], "Aireanna", #{colour: "paper", bold: true, size: 17});
    fig
}

private fn menu_page(state, heading, question, remark) {
    page([
        #{heading: heading, colour: "blue"},
        question,
        state.menu,
        #{text: remark, colour: "muted"},
    ], [["enter", "Pick"], ["escape", "Quit"]])
}

private fn boast(code) {
    switch code {
        "soundex" => "Keeps your first letter, and stops listening after three more sounds.",
        "nysiis" => "Hears every vowel alike, but remembers where they were.",
        "metaphone" => "Knows English spelling: PH is F, and the K of KN is silent.",
        _ => "",
    }
}

/// The line is there already, so that a phone's keyboard can be up when the clock starts.
private fn ready_page(state, me, buttons) {
    let up = players_up(state).map(|player| player.name);
    let is_nearly_time = state.clock.left < 0.8;
    page([
        #{heading: `Round ${state.rounds.number}`, colour: "blue"},
        #{text: shorten(`${up.join(", ")} v ${judging::rival_name(state.codes)}`, 90), bold: true},
        if is_nearly_time { #{heading: "Fight!", colour: "red"} } else { #{heading: "Ready?"} },
        me?.line,
    ], buttons)
}

private fn round_parts(state, remark) {
    [
        #{list: [#{text: `Round ${state.rounds.number} of ${state.rounds.count}`, value: remark}]},
        state.clock + #{colour: if state.clock.left > 5 { "green" } else { "red" }},
        #{heading: state.best.name},
        `The name is ${shorten(state.best.name, 40)}, v ${judging::rival_name(state.codes)}`,
    ]
}

private fn play_page(state, me, buttons) {
    let parts = round_parts(state, `Total ${me.total}`) + [me.line, me.feedback + #{bold: true}];
    page(parts, [["enter", "Try it"], ["tab", "End the round"]] + buttons)
}

/// For whoever is only watching.
private fn race_page(state, buttons) {
    let rows = state.players.map(|player| {
        #{text: player.name, value: player.best.score, colour: if player.is_done { "muted" }}
    });
    page(round_parts(state, "") + [#{list: rows}], buttons)
}

private fn recap_page(state, buttons) {
    let name = state.best.name;
    let rows = sorted(state.players, |player| -player.best.score).map(|player| {
        try_row(player.name, player.best, "green")
    });
    let totals = state.players.map(|player| `${player.name} has ${player.total}.`).join(" ");
    page([
        #{heading: "Time!", colour: "red"},
        `${shorten(name, 40)} sounds like ${judging::heard(name, state.codes)}`,
        #{list: rows + [try_row("The barista", state.better, "orange")]},
        #{text: if is_duel(state) { totals } else { `Total ${state.rounds.total}` }, bold: true},
    ], buttons)
}

private fn try_row(author, best, colour) {
    #{text: `${author}: ${best?.attempt ?? "none found"}`, value: best?.score, colour: colour}
}

private fn results_page(state, buttons) {
    if is_duel(state) { return duel_results_page(state, buttons); }
    let rows = state.results.map(|result| {
        #{text: `${result.name} → ${result.attempt ?? "no match"}`, value: result.score}
    });
    page([#{heading: `Total ${state.rounds.total}`}, #{list: rows}, state.scores], buttons)
}

private fn duel_results_page(state, buttons) {
    let ranked = sorted(state.players, |player| -player.total);
    let is_draw = ranked[0].total == ranked[1].total;
    page([
        #{heading: "The end"},
        #{text: if is_draw { "It is a draw" } else { `${ranked[0].name} wins` }, bold: true},
        #{list: ranked.map(|player| #{text: player.name, value: player.total})},
    ], buttons)
}
