// A construction task in the geometry workspace.
// It counts moves, recognises success, and gives hints.

import "algoslate/geom" as geom;

// How long the solver may look for hints to a task with no worked solution.
const HINT_SECONDS = 5;

fn game(problem) { game(problem, ()) }

/// Goes on with the drawing that was saved at `path`.
fn game(problem, path) {
    #{
        init: || begun(problem, path),
        update: |state, event| update(state, event, problem),
        view: |state| view(state),
    }
}

fn begun(problem, path) {
    let home = room_for(problem.givens.values());
    let size = home[1] - home[0];
    let sheet = workspace(problem.givens);
    // The ruler starts clear of the figure, and in view.
    sheet.place_ruler(home[0] + [0, size.y * 0.15], home[0] + [size.x * 0.35, size.y * 0.15]);
    if path != () {
        let blank = sheet;
        sheet = read_workspace(path);
        if !has_same_givens(sheet, blank) {
            fail(
                `${path} was drawn on other givens`,
                "name its own task, or open it alone with: algoslate run geom " + path
            );
        }
    }
    let state = geom::start(sheet) + #{
        file: path,
        home: home,
        buttons: [["h", "Hint"], ["k", "Check"]],
        plan: (),
        hints: 0,
        shown: (),
    };
    judged(geom::arranged(state), problem)
}

fn has_same_givens(sheet, other) {
    if sheet.shapes.len() != other.shapes.len() { return false; }
    zip(sheet.shapes, other.shapes).all(|pair| pair[0] == pair[1])
}

fn reloaded(state, problem) {
    state.w.set_problem(problem.givens);
    state += #{home: room_for(problem.givens.values()), plan: (), hints: 0, shown: (), message: ""};
    judged(geom::arranged(state), problem)
}

// Two corners of a view of the givens. Around a few points, circles reach far beyond them.
fn room_for(shapes) {
    let places = [];
    for shape in shapes {
        if shape.kind == "point" {
            places.push(shape);
        } else if shape.kind == "circle" {
            places += [-1, 1].map(|side| shape.centre + point(side, side) * shape.radius);
        } else {
            places += shape.vertices;
        }
    }
    let low = point(min(places.map(|p| p.x)), min(places.map(|p| p.y)));
    let high = point(max(places.map(|p| p.x)), max(places.map(|p| p.y)));
    let size = if low == high { 10 } else { max(high.x - low.x, high.y - low.y) };
    let points = shapes.count(|shape| shape.kind == "point");
    let reach = size * if points > 3 { 0.62 } else { 1.05 };
    [-1, 1].map(|side| (low + high) / 2 + point(side, side) * reach)
}

fn update(state, event, problem) {
    if event.type == "reload" { return reloaded(state, problem); }
    if state.shown != () && event.type != "resize" {
        let is_lift = event.type == "touch" && event.touches.is_empty();
        // The lift of the finger that pressed Check does not count.
        let is_dismissed = event.type in ["key", "text"] || (is_lift && state.press == ());
        if is_lift { state.press = (); }
        return if is_dismissed { state + #{shown: ()} } else { state };
    }
    let before = state.w.drawing;
    state = geom::update(state, event);
    if type_of(state) != "map" { return state; }
    switch state.pressed {
        "h" => hinted(state, problem),
        "k" => explained(state, problem),
        _ => if state.w.drawing == before { state } else { judged(state, problem) },
    }
}

fn moves(count) {
    if count == 1 { "1 move" } else { `${count} moves` }
}

fn judged(state, problem) {
    let verdict = ();
    try {
        verdict = check(problem, state.w);
    } catch (error) {
        return state + #{solved: false, message: geom::one_line(error)};
    }
    let par = if problem.par == () { "" } else { `; par is ${problem.par}` };
    let status = `${problem.text} ${moves(verdict.moves)} so far${par}.`;
    if verdict.ok {
        status = `Solved in ${moves(verdict.moves)}${against_par(verdict.moves, problem.par)}`;
        // What is solved needs no saving before Esc.
        state += #{saved: state.w.drawing, hints: 0};
    }
    let strokes = state.w.lines.len() + state.w.arcs.len();
    if problem.tools[0] == "collapsing" && verdict.moves > strokes {
        status += " This compass collapses, so carrying a radius counts as 5.";
    }
    state + #{status: status, solved: verdict.ok, moves: verdict.moves}
}

fn against_par(count, par) {
    if par == () { return "!"; }
    if count > par { return `! Par is ${par}.`; }
    if count == par { return ": par!"; }
    `: under the par of ${par}!`
}

// A wrong answer that looks right is shown failing on other givens.
fn explained(state, problem) {
    try {
        let verdict = check(problem, state.w);
        if verdict.fault != () { return state + #{shown: verdict}; }
        state.message = `${if verdict.ok { "Right" } else { "Not yet" }}: ${verdict.reason}.`;
    } catch (error) {
        state.message = geom::one_line(error);
    }
    state
}

fn plan_for(problem) {
    let has_solution = problem.name in tasks() && check(problem, solution(problem.name)).ok;
    if has_solution { return solution(problem.name).replay(problem); }
    solve(problem, #{seconds: global::HINT_SECONDS})
}

fn is_drawn(shape, sheet) {
    if shape.kind != "circle" { return sheet.lines.some(|drawn| shape.contains(drawn)); }
    sheet.arcs.some(|drawn| {
        let mismatch = distance(drawn.centre, shape.centre) + abs(drawn.radius - shape.radius);
        mismatch < 1e-9 * shape.radius
    })
}

// Each hint shows one more line or circle, passing over those that are on the sheet already.
fn hinted(state, problem) {
    try {
        state.plan = state.plan ?? plan_for(problem);
    } catch (error) {
        return state + #{message: `There is no hint: ${geom::one_line(error)}`};
    }
    let sheet = state.w;
    let given = state.hints;
    let curves = state.plan.steps.filter(|step| type_of(step.shape) == "shape");
    let next = curves.find(|step| step.stage > given && !is_drawn(step.shape, sheet));
    if next == () { return state + #{message: "There are no more hints."}; }
    state + #{hints: next.stage, message: `Hint: ${state.plan.captions[next.stage - 1]}`}
}

fn view(state) {
    if state.shown != () { return state.shown.draw(#{title: "Press a key to go back"}); }
    let sheet = geom::view(state);
    if state.hints == 0 { return sheet; }

    // The hints lie beneath the sheet and its bars.
    let opposite = state.corner + point(8 * state.cols, -16 * state.rows) / state.zoom;
    let fig = figure(#{view: [state.corner, opposite], stretch: true, unit: state.zoom});
    for step in state.plan.steps {
        if step.stage > state.hints { continue; }
        if type_of(step.shape) == "point" {
            fig.dot(step.shape, #{colour: "green"});
            fig.label(step.shape, step.name, #{colour: "green"});
        } else {
            fig.add(step.shape, #{colour: "green", dash: "dashed", width: 1});
        }
    }
    fig.add(sheet);
    fig
}
