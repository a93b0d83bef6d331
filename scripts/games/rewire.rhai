//! A railway puzzle: swap track ends until a train can get from anywhere to anywhere.
//
// Usage: algoslate run rewire [LAYOUT.txt]

/// The ends in threes are the switches, stem first.
fn track(ends) {
    railway((0..ends.len() / 3).map(|i| ends.extract(3 * i, 3)))
}

fn swapped(ends, i, j) {
    let end = ends[i];
    ends[i] = ends[j];
    ends[j] = end;
    ends
}

/// The two places of a first swap that solves it within `moves`, or () if there is none.
fn first_swap(ends, moves) {
    for i in 0..ends.len() {
        for j in 0..i {
            let after = swapped(ends, i, j);
            if track(after).is_apr() { return [j, i]; }
            if moves > 1 && first_swap(after, moves - 1) != () { return [j, i]; }
        }
    }
}

fn puzzle(layout) {
    let ends = layout.switches.reduce(|all, three| all + three, []);
    if ends.len() > 12 {
        fail(
            "the puzzle has room for four switches",
            "for larger layouts, use: algoslate run apr"
        );
    }
    let par = if layout.is_apr() {
        0
    } else {
        [1, 2].find(|moves| first_swap(ends, moves) != ()) ?? "over 2"
    };
    #{ends: ends, par: par, moves: 0, cursor: 0, held: (), hint: ""}
}

fn fresh() {
    loop {
        let layout = random_railway(4);
        if !layout.is_apr() { return puzzle(layout); }
    }
}

fn pick(state) {
    if state.held == () { return state + #{held: state.cursor}; }
    let moves = state.moves + if state.held == state.cursor { 0 } else { 1 };
    state + #{ends: swapped(state.ends, state.held, state.cursor), held: (), moves: moves, hint: ""}
}

fn hint(ends) {
    let places = first_swap(ends, 1) ?? first_swap(ends, 2);
    if places == () { return "No two swaps will do."; }
    `Swap ${ends[places[0]]} and ${ends[places[1]]}.`
}

fn update(state, event) {
    let count = state.ends.len();
    if event.key == "escape" { return quit(state); }
    if track(state.ends).is_apr() { return if event.key == "enter" { fresh() } else { state }; }
    if event.type == "touch" {
        // A click counts once, as the button goes down.
        let is_click = state.pressed != true && event.item != ();
        let clicked = if is_click { state.ends.index_of(event.item) } else { -1 };
        state.pressed = !event.touches.is_empty();
        return if clicked < 0 { state } else { pick(state + #{cursor: clicked}) };
    }
    switch event.key ?? event.text ?? "" {
        "left" | "a" => state + #{cursor: (state.cursor + count - 1) % count},
        "right" | "d" => state + #{cursor: (state.cursor + 1) % count},
        "enter" | " " => pick(state),
        "tab" => state + #{hint: hint(state.ends)},
        _ => state,
    }
}

fn view(state) {
    let layout = track(state.ends);
    let solved = layout.is_apr();
    let keys = "← → and Enter, or click, to swap two ends    Tab hints    Esc quits";
    let fig = screen(if solved { "Enter gives another    Esc quits" } else { keys });
    fig.text([-37, 21], `Swaps: ${state.moves}    Par: ${state.par}`, #{align: "left", bold: true});
    let remark = if solved { "All points reachable!" } else { state.hint };
    fig.text([37, 21], remark, #{align: "right", colour: "green", bold: true});
    fig.inset([-38, -14], [38, 20], layout, #{legend: false, title: "", rails: false});
    for (end, i) in state.ends {
        // Each switch reads stem < branch branch.
        let x = 19 * (i / 3) + [0, 7, 12][i % 3] - 19 * state.ends.len() / 6 + 3;
        let is_lit = !solved && i in [state.cursor, state.held];
        if is_lit {
            let fill = if i == state.cursor { "orange" } else { "blue" };
            fig.rect([x - 2, -18], [x + 2, -16], #{fill: fill});
        }
        let colour = if is_lit { "paper" } else { "ink" };
        fig.text([x, -17], shorten(end, 4), #{id: end, bold: true, colour: colour});
        if i % 3 == 0 { fig.text([x + 3.5, -17], "<", #{colour: "muted"}); }
    }
    fig
}

let init = || if ARGS.is_empty() { fresh() } else { puzzle(read_railway(ARGS[0])) };
let last = play(#{init: init, update: update, view: view});
if track(last.ends).is_apr() { print(`APR. Swaps: ${last.moves}, par ${last.par}.`); }
