//! A railway puzzle: swap track ends until a train can get from anywhere to anywhere.
//
// Usage: algoslate run rewire [LAYOUT.txt]

// The rules

/// The ends in threes are the switches, stem first.
fn ends_of(layout) { layout.switches.reduce(|all, three| all + three, []) }

/// The two ends of a first swap that solves it within `moves`, or () if there is none.
fn first_swap(layout, moves) {
    let ends = ends_of(layout);
    for (second, i) in ends {
        for first in ends.extract(0, i) {
            let after = layout.rewired(first, second);
            let solves = after.is_apr() || moves > 1 && first_swap(after, moves - 1) != ();
            if solves { return [first, second]; }
        }
    }
}

fn puzzle(layout) {
    if layout.switches.len() > 4 {
        let cure = "for larger layouts, use: algoslate run apr";
        fail("the puzzle has room for four switches", cure);
    }
    let needed = [1, 2].find(|moves| first_swap(layout, moves) != ()) ?? "over 2";
    #{
        layout: layout,
        par: if layout.is_apr() { 0 } else { needed },
        moves: 0,
        menu: menu(ends_of(layout)) + #{group: 3},
        held: (),
        hint: "",
        is_touched: false,
        train: #{from: ends_of(layout)[0], share: 0.0},
    }
}

fn fresh() {
    loop {
        let layout = random_railway(4);
        if !layout.is_apr() { return puzzle(layout); }
    }
}

fn pick(state, end) {
    state.menu.index = state.menu.choices.index_of(end);
    if state.held == () { return state + #{held: end}; }
    if state.held == end { return state + #{held: ()}; }
    state.layout = state.layout.rewired(state.held, end);
    state.menu.choices = ends_of(state.layout);
    state + #{held: (), moves: state.moves + 1, hint: ""}
}

fn hint(layout) {
    let ends = first_swap(layout, 1) ?? first_swap(layout, 2);
    if ends == () { "No two swaps will do." } else { `Swap ${ends[0]} and ${ends[1]}.` }
}

/// The train takes either branch by chance, and starts anywhere again from a dead end.
fn driven(layout, train, seconds) {
    const SECONDS_A_SEGMENT = 1.5;
    train.share += seconds / SECONDS_A_SEGMENT;
    if train.share <= 1 { return train; }
    let arrival = other_end(train.from);
    let ends = layout.switches.find(|ends| arrival in ends);
    let ways = if ends == () {
        ends_of(layout)
    } else if arrival == ends[0] {
        ends.extract(1)
    } else {
        [ends[0]]
    };
    #{from: sample(ways), share: train.share.fraction()}
}

fn other_end(end) {
    end.sub_string(0, end.len() - 1) + if end.ends_with("1") { "2" } else { "1" }
}

/// A touch counts once, as the finger comes down.
fn touched(state, event) {
    let is_new = !state.is_touched && event.item in state.menu.choices;
    state.is_touched = !event.touches.is_empty();
    if is_new && !state.layout.is_apr() { pick(state, event.item) } else { state }
}

fn update(state, event) {
    if event.key == "escape" { return quit(state); }
    if event.type == "tick" { state.train = driven(state.layout, state.train, event.dt); }
    if event.type == "touch" { return touched(state, event); }
    if state.layout.is_apr() { return if event.key == "enter" { fresh() } else { state }; }
    if event.key == "tab" { return state + #{hint: hint(state.layout)}; }
    if event.text == " " { return pick(state, state.menu.choices[state.menu.index]); }
    state.menu = handle(state.menu, event);
    if state.menu.picked == () { state } else { pick(state, state.menu.picked) }
}

// The screens

fn track_figure(state) {
    const HALF_A_SEGMENT = [0.1, 0.2, 0.3, 0.4, 0.48];
    let layout = state.layout;
    let fig = figure();
    fig.add(layout, #{rails: false, size: 17});
    // Unseen squares take the touches: first wide ones for a finger, and then close ones on top.
    for reach in [point(0.9, 0.9), point(0.35, 0.35)] {
        for end in state.menu.choices {
            for share in HALF_A_SEGMENT {
                let at = layout.along(end, share);
                fig.rect(at - reach, at + reach, #{id: end, fill: "paper", opacity: 0});
            }
        }
    }
    if state.held != () {
        let stretch = HALF_A_SEGMENT.map(|share| layout.along(state.held, share));
        fig.path(stretch, #{colour: "blue", width: 8});
    }
    fig.dot(layout.along(state.train.from, state.train.share), #{fill: "yellow", radius: 8});
    draw(fig, #{legend: false})
}

fn score(state) { `Swaps: ${state.moves}. Par: ${state.par}.` }

fn puzzle_page(state) {
    let advice = if state.held == () { "Pick an end." } else { `Swap ${state.held} with…` };
    page([
        "Swap ends until no red track can trap the train.",
        track_figure(state),
        #{text: `${score(state)} ${advice} ${state.hint}`, colour: "blue", bold: true},
        state.menu,
    ], [["enter", "Pick"], ["tab", "Hint"], ["escape", "Quit"]])
}

fn solved_page(state) {
    page([
        #{text: "All points reachable (APR)!", colour: "green", bold: true},
        score(state),
        track_figure(state),
    ], [["enter", "Another"], ["escape", "Quit"]])
}

// The game

let last = play(#{
    init: || if ARGS.is_empty() { fresh() } else { puzzle(read_railway(ARGS[0])) },
    update: update,
    view: |state| if state.layout.is_apr() { solved_page(state) } else { puzzle_page(state) },
    tick: 0.1,
});
if last.layout.is_apr() {
    print(`All points reachable (APR). Swaps: ${last.moves}, par ${last.par}.`);
}
