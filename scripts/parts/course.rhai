//! The bundled tasks as a course: a list to choose from, with the fewest moves for each so far.

import "algoslate/exercise" as exercise;
import "algoslate/geom" as geom;

/// Each task needs only methods from those before it.
fn order() {
    [
        "copy-segment", "perpendicular-bisector", "midpoint", "angle-60", "angle-bisector",
        "perpendicular-on-line", "perpendicular-off-line", "angle-30", "angle-45",
        "copy-angle", "parallel", "copy-triangle", "triangle-from-lengths",
        "inscribed-hexagon", "inscribed-triangle", "inscribed-square", "tangent",
        "circumcentre", "circumcircle", "circle-centre", "centroid", "orthocentre",
        "incentre", "square-incircle", "incircle",
    ]
}

/// Starts at the list, or with a task's name or "blank" on that sheet, which Esc then quits.
fn game(first) {
    #{init: || begun(first), update: |state, event| update(state, event), view: |state| view(state)}
}

fn begun(first) {
    let state = #{sheet: (), problem: (), size: (), way_out: "Tasks", best: best_so_far()};
    if first == () { return listed(state); }
    state.way_out = "Quit";
    if first == "blank" { on_blank_sheet(state) } else { on_task(state, first) }
}

/// A map from each solved task to its fewest moves.
fn best_so_far() {
    let best = recall("geom course");
    if type_of(best) != "map" { return #{}; }
    best.filter(|name, moves| name in order() && type_of(moves) == "i64")
}

/// The first unsolved task after one, or from the start; () once all are solved.
fn next_task(best, after) {
    let start = order().index_of(after ?? "") + 1;
    (order().extract(start) + order().extract(0, start)).find(|name| name !in best)
}

fn title(name) {
    name.sub_string(0, 1).to_upper() + name.sub_string(1).replaced("-", " ")
}

fn listed(state) {
    let best = state.best;
    let choices = order().map(|name| {
        if name in best { `✓ ${title(name)} (${best[name]})` } else { title(name) }
    });
    let last = state.problem?.name ?? recall("geom task");
    let is_unfinished = last in order() && last !in best;
    let next = if is_unfinished { last } else { next_task(best, if last in order() { last }) };
    let list = menu(choices) + #{index: max(order().index_of(next ?? ""), 0), colour: "blue"};
    state + #{sheet: (), problem: (), menu: list, has_drawing: geom::begun(()).earlier != ()}
}

fn showing(state, sheet) {
    sheet.way_out = state.way_out;
    state + #{sheet: if state.size == () { sheet } else { geom::update(sheet, state.size) }}
}

fn on_task(state, name) {
    state.problem = task(name);
    remember("geom task", state.problem.name);
    let sheet = exercise::begun(state.problem, ());
    showing(state, exercise::leading_on(sheet, [["enter", "Next", true]]))
}

fn on_blank_sheet(state) {
    let sheet = geom::begun(());
    sheet.w.set_mode("compass");
    showing(state + #{problem: ()}, sheet)
}

fn update(state, event) {
    if event.type == "resize" { state.size = event; }
    if state.sheet == () { return choosing(state, event); }
    let sheet = if state.problem == () {
        geom::update(state.sheet, event)
    } else {
        exercise::update(state.sheet, event, state.problem)
    };
    if type_of(sheet) != "map" { return quit(state); }
    state.sheet = sheet;
    if sheet.solved { state = credited(state, state.problem.name, sheet.moves); }
    switch sheet.pressed {
        "escape" => listed(state),
        "enter" => {
            let next = next_task(state.best, state.problem.name);
            if next == () { listed(state) } else { on_task(state, next) }
        }
        _ => state,
    }
}

fn credited(state, name, moves) {
    if name in state.best && state.best[name] <= moves { return state; }
    // Another window may have solved something since this one began.
    state.best += best_so_far();
    state.best[name] = min(moves, state.best[name] ?? moves);
    remember("geom course", state.best);
    state
}

fn choosing(state, event) {
    switch event.key ?? event.text?.to_lower() {
        "escape" => return quit(state),
        "b" => return on_blank_sheet(state),
        "o" => {
            state = on_blank_sheet(state);
            state.sheet = geom::command(state.sheet, "d");
            return state;
        }
        "up" => event.key = "left",
        "down" => event.key = "right",
    }
    state.menu = handle(state.menu, event);
    if state.menu.picked == () { state } else { on_task(state, order()[state.menu.index]) }
}

fn view(state) {
    if state.sheet != () { return geom::view(state.sheet); }
    let solved = state.best.len();
    let progress = if solved == 0 {
        "Choose a task. Each builds on those before it."
    } else {
        `${solved} of ${order().len()} solved, with your fewest moves in brackets.`
    };
    let parts = [
        #{text: "Compass and straightedge", bold: true}, progress,
        if state.has_drawing { #{text: "Your drawing is under Blank sheet.", colour: "green"} },
        state.menu,
    ];
    page(parts, [["enter", "Start"], ["b", "Blank sheet"], ["o", "Open"], ["escape", "Quit"]])
}
