//! Guesser's screens, one function to each.

import "algoslate/guesser-rules" as judging;
import "algoslate/party" as party;

fn host_page(rules, state) {
    switch state.screen {
        "setup" => setup_page(rules, state),
        "names" => names_page(state),
        "entry" => entry_page(state),
        "swirl" => swirl_page(rules, state),
        "verdict" => verdict_page(rules, state),
        "final" => page(final_parts(state), [["enter", "Play again"], ["escape", "Quit"]]),
    }
}

/// A seat sees no word but its own until the round is judged.
fn seat_page(rules, state, seat) {
    let guest = party::guest_at(state.guests, seat);
    if guest.name == () { return party::name_page(rules.title, guest); }
    let me = state.players?.find(|player| player.seat == seat);
    switch state.screen {
        "entry" => writing_page(rules, state, me),
        "swirl" => party::waiting_page(rules.title, guest, "Watch the words on the big screen."),
        "verdict" => own_verdict_page(state, me),
        "final" => page(final_parts(state)),
        _ => party::waiting_page(rules.title, guest, "You are in. The game will start soon."),
    }
}

fn still_writing(state) {
    let each = state.each;
    state.players.filter(|player| player.words.len() < each)
}

/// Who has won the round, and with what.
fn announcement(state) {
    let owners = unique(state.winners.map(|word| word.owner));
    let words = unique(state.winners.map(|word| `"${shorten(word.text, 16)}"`));
    let outcome = if owners.len() > 1 { "share the win" } else { "wins" };
    let verb = if state.screen == "swirl" { "in the lead" } else { outcome };
    `${listed(owners)} ${verb} with ${listed(words)}`
}

private fn listed(names) {
    if names.len() > 4 { names = names.extract(0, 3) + [`${names.len() - 3} more`]; }
    let last = names.pop();
    if names.is_empty() { last } else { `${names.join(", ")} and ${last}` }
}

private fn round_line(state) {
    #{text: `Round ${state.round} of ${state.rounds}`, colour: "muted"}
}

private fn setup_page(rules, state) {
    let dials = state.dials.map(|dial| dial + #{colour: "muted"});
    dials[state.row].colour = "orange";
    let names = state.names.filter(|name| name != "");
    let top = [
        #{heading: rules.title, colour: "green"},
        rules.aim,
        party::roll_call(state.guests),
        if !names.is_empty() { #{text: `Here: ${names.join(", ")}`, colour: "green"} },
    ];
    page(top + dials, [["enter", "Start"], ["n", "Names"], ["escape", "Quit"]])
}

private fn names_page(state) {
    page([
        #{heading: `Player ${state.names.len() + 1}`, colour: state.names.len()},
        "What is your name?",
        state.line,
    ], [["enter", "That is me"], ["escape", "Quit"]])
}

private fn entry_page(state) {
    let writers = still_writing(state);
    let here = writers.find(|player| player.kind == "here");
    if here != () { return turn_page(state, here); }
    if writers.is_empty() { all_in_page(state) } else { progress_page(state) }
}

private fn turn_page(state, player) {
    page([
        round_line(state),
        #{heading: player.name, colour: player.colour},
        `${state.each - player.words.len()} more to write. The others see only dots.`,
        player.line,
    ], [["enter", "Add the word"], ["escape", "Quit"]])
}

private fn progress_page(state) {
    let seated = state.players.filter(|player| player.kind == "seat");
    let rows = sorted(seated, |player| player.words.len()).map(|player| {
        let away = if party::guest_at(state.guests, player.seat).is_away { " (away)" } else { "" };
        let progress = `${player.words.len()} of ${state.each}`;
        #{text: player.name + away, value: progress, colour: player.colour}
    });
    page([
        round_line(state),
        #{heading: "Write!", colour: "green"},
        #{list: rows},
        #{text: state.warning, colour: "red"},
    ], [["tab", "Stop waiting"], ["escape", "Quit"]])
}

private fn all_in_page(state) {
    let action = if state.line.text + state.line.draft == "" { "Reveal" } else { "Add the word" };
    page([
        #{heading: "All in", colour: "green"},
        "Add neutral words to stir things up, if you like.",
        state.line,
        #{text: `Neutral words: ${state.extras.len()}`, colour: "muted"},
        #{text: state.warning, colour: "red"},
    ], [["enter", action], ["escape", "Quit"]])
}

private fn writing_page(rules, state, me) {
    let left = state.each - me.words.len();
    let top = [round_line(state), #{heading: me.name, colour: me.colour}];
    let written = #{text: shorten(me.words.join(", "), 80), colour: me.colour};
    if left == 0 { return page(top + [written, "Waiting for the others."]); }
    page(top + [rules.aim, me.line, `${left} more to write.`, written], [["enter", "Add the word"]])
}

private fn swirl_page(rules, state) {
    let remark = if rules.original { announcement(state) } else { "Like words attract…" };
    let action = if rules.original { "Stop" } else { "Skip" };
    page([
        #{text: remark, bold: true},
        target(rules, state),
    ], [["enter", action], ["escape", "Quit"]])
}

private fn verdict_page(rules, state) {
    let action = if state.round < state.rounds { "Next round" } else { "Final score" };
    page([
        #{text: announcement(state), bold: true, colour: state.winners[0].colour},
        #{picture: target(rules, state), list: word_rows(judging::contenders(state.ranked))},
        points_line(state),
    ], [["enter", action], ["escape", "Quit"]])
}

private fn own_verdict_page(state, me) {
    let has_won = state.winners.some(|word| word.owner == me.name);
    page([
        #{heading: if has_won { "You win" } else { `Round ${state.round}` }, colour: me.colour},
        #{text: announcement(state), bold: true},
        #{list: word_rows(state.ranked.filter(|word| word.owner == me.name))},
        points_line(state),
    ])
}

private fn final_parts(state) {
    let best = judging::champions(state.players).map(|player| player.name);
    let outcome = if best.len() > 1 { "share the game" } else { "wins the game" };
    let rows = by_points(state).map(|player| {
        #{text: player.name, value: player.points, colour: player.colour}
    });
    [
        #{heading: "The end", colour: "green"},
        if !best.is_empty() { #{text: `${listed(best)} ${outcome}`, bold: true} },
        #{list: rows},
    ]
}

private fn by_points(state) { sorted(state.players, |player| -player.points) }

private fn points_line(state) {
    let scorers = by_points(state).filter(|player| player.points > 0).extract(0, 6);
    let points = scorers.map(|player| `${player.name} has ${player.points}.`).join(" ");
    #{text: `Round ${state.round} of ${state.rounds}. ${points}`, colour: "muted"}
}

private fn word_rows(words) {
    words.map(|word| {
        let text = `${shorten(word.text, 14)} (${word.owner})`;
        #{text: text, value: word.total.fixed(2), colour: word.colour}
    })
}

// The target. Its rim is at 1.

private fn target(rules, state) {
    const MOST_LABELS = 12;
    let fig = figure(#{view: [[-1.25, -1.1], [1.25, 1.1]]});
    for ring in [1, 2, 3] {
        fig.circle([0, 0], ring / 3.0, #{colour: "muted", opacity: 0.5, width: 1});
    }
    let places = if rules.original { swirl_places(state) } else { verdict_places(state) };
    for word in reversed(state.ranked) {
        let radius = if word.player == () { 3 } else { 7 };
        fig.dot(places[word.index], #{fill: word.colour, radius: radius});
    }
    let field = judging::contenders(state.ranked);
    for word in unique(field + state.ranked, |word| word.key).extract(0, MOST_LABELS) {
        let is_winner = state.screen == "verdict" && word in state.winners;
        let style = #{colour: word.colour, gap: 9, size: 17, bold: is_winner};
        fig.label(places[word.index], shorten(word.text, 12), style);
    }
    fig
}

/// Where the forces have put the words, with the farthest on the rim.
private fn swirl_places(state) {
    let centre = state.map.centre;
    let farthest = max(state.map.positions.map(|at| distance(at, centre)));
    state.map.positions.map(|at| (at - centre) / max(farthest, 1e-9))
}

/// The swirl gives each word its direction, and as it cools, the word's total gives its distance.
private fn verdict_places(state) {
    const STEPS_TO_COOL = 200.0;
    const BULLSEYE = 0.1;
    let cooled = min(state.map.steps_taken / STEPS_TO_COOL, 1.0);
    let top = max(judging::contenders(state.ranked).map(|word| word.total));
    let totals = unique(sorted(state.ranked.map(|word| word.total), |total| -total));
    let below_top = totals.filter(|total| total < top);
    let places = swirl_places(state);
    for word in state.ranked {
        // A neutral word cannot win, so it never gets the innermost place.
        let is_innermost = word.total == top && word.player != ();
        let rank = if is_innermost { 0 } else { max(below_top.index_of(word.total), 0) + 1 };
        let earned = BULLSEYE + (1 - BULLSEYE) * rank / max(below_top.len(), 1);
        let at = places[word.index];
        let drifted = distance(at, [0, 0]);
        let direction = if drifted > 0 { at / drifted } else { point(1, 0) };
        places[word.index] = direction * (drifted + (earned - drifted) * cooled);
    }
    places
}
