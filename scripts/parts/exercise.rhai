// A construction task on the geometry sheet.
// It counts moves, recognises success, names mistakes, and gives hints.

import "algoslate/geom" as geom;
import "algoslate/hints" as hints;
import "algoslate/sheet-storage" as storage;

// How long the solver may look for hints to a task with no textbook method.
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

/// A sheet with only the givens, which keeps nothing by itself.
fn blank(problem) {
    let home = room_for(problem.givens.values());
    let size = home[1] - home[0];
    let w = workspace(problem.givens);
    // The ruler starts clear of the figure, and of the buttons that More brings up.
    let start = home[0] + [size.x * 0.1, size.y * 0.9];
    w.place_ruler(start, start + [size.x * 0.35, 0]);
    w.set_mode("compass");
    w.set_pencil("line");
    let state = geom::start(w) + #{
        task: problem.text, givens: w.shapes, home: home, shows_more: false, always_keeps: true,
        plan: (), is_hinting: false, hint: (), hints: 0, onward: [],
    };
    geom::arranged(judged(state, problem))
}

/// The sheet as it was last left, or as it was saved at `path`.
fn begun(problem, path) {
    let state = blank(problem);
    state = if path == () {
        storage::keeping(state, `${problem.text} ${problem.givens}`)
    } else {
        storage::opened(state, path)
    };
    if path == () && state.earlier?.shapes == state.givens {
        state = storage::resumed(state);
        if !state.w.drawing.is_empty() { state.message = "Here is your drawing, as you left it."; }
    }
    geom::arranged(judged(state, problem))
}

fn reloaded(state, problem) {
    state.w.set_problem(problem.givens);
    let home = room_for(problem.givens.values());
    state += #{task: problem.text, givens: state.w.shapes, home: home, plan: (), message: ""};
    geom::arranged(judged(state, problem))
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
    let is_spread = points > 4 || (points == 4 && high.x - low.x > 1.5 * (high.y - low.y));
    let reach = size * if is_spread { 0.62 } else { 1.05 };
    [-1, 1].map(|side| (low + high) / 2 + point(side, side) * reach)
}

fn update(state, event, problem) {
    if event.type == "reload" { return reloaded(state, problem); }
    // While a finger only moves, there is nothing new to judge.
    if event.type == "touch" && state.press != () && !event.touches.is_empty() {
        return geom::update(state, event);
    }
    state = geom::update(state, event);
    if type_of(state) != "map" { return state; }
    // A hint's words stay for as long as its dashes, also when the pupil takes up the tool for it.
    if state.is_hinting && state.message == "" { state += state.hint; }
    switch state.pressed {
        "h" if state.is_hinting => state + #{is_hinting: false, marks: [], message: ""},
        "h" => hinted(state, problem),
        "k" => explained(state, problem),
        "j" => {
            state.w.clear();
            storage::kept(judged(state, problem))
        }
        _ => if state.w.drawing == state.judged { state } else { judged(state, problem) },
    }
}

fn view(state) {
    geom::view(state)
}

fn moves(count) {
    if count == 1 { "1 move" } else { `${count} moves` }
}

fn highlighted(shapes, colour) {
    shapes.map(|shape| #{shape: shape, style: #{colour: colour, width: 9, opacity: 0.45}})
}

fn judged(state, problem) {
    if state.is_hinting && state.message == state.hint.message { state.message = ""; }
    state += #{
        judged: state.w.drawing, solved: false, marks: [], is_hinting: false,
        buttons: [["h", "Hint"], ["k", "Check"]],
    };
    let verdict = ();
    try {
        verdict = check(problem, state.w);
    } catch (error) {
        return geom::refused(state, geom::one_line(error));
    }
    state.moves = verdict.moves;
    if !verdict.ok {
        let par = if problem.school_par == () { "" } else { `; par is ${problem.school_par}` };
        return state + #{status: `${moves(verdict.moves)} so far${par}.`};
    }
    if problem.par != () && problem.par < min(verdict.moves, problem.school_par) {
        state += #{message: `Can you do it in ${problem.par}?`, message_colour: "blue"};
    }
    let remark = against_par(verdict.moves, problem.school_par);
    state + #{
        solved: true,
        status: `Solved in ${moves(verdict.moves)}${remark}`,
        marks: highlighted(verdict.shapes, "green"),
        buttons: [["j", "Again"]] + state.onward,
    }
}

fn against_par(count, par) {
    if par == () { return "!"; }
    if count > par { return `! Par is ${par}.`; }
    if count == par { return ": par!"; }
    `: under the par of ${par}!`
}

/// Offers more buttons once the task is solved.
fn leading_on(state, buttons) {
    state.onward = buttons;
    if state.solved { state.buttons += buttons; }
    state
}

fn explained(state, problem) {
    try {
        let verdict = check(problem, state.w);
        state += #{marks: highlighted(verdict.shapes, "red"), is_hinting: false};
        let reason = verdict.reason;
        reason[0] = reason[0].to_upper();
        return geom::refused(state, `${reason}.`);
    } catch (error) {
        return geom::refused(state, geom::one_line(error));
    }
}

/// What hints are taken from: "method", a construction, or "none".
fn plan_for(problem) {
    if hints::has_method(problem) { return "method"; }
    try {
        return solve(problem, #{seconds: global::HINT_SECONDS});
    } catch {
        return "none";
    }
}

fn hinted(state, problem) {
    state.plan = state.plan ?? plan_for(problem);
    let hint = if type_of(state.plan) != "string" {
        hints::from_plan(state.plan, state.w)
    } else if state.plan == "method" {
        hints::from_method(problem, state.w)
    } else {
        return geom::refused(state, "There is no hint for this task.");
    };
    if hint == () { return explained(state, problem); }
    let style = #{colour: "purple", dash: "dashed", width: 2};
    let words = #{message: `Hint: ${hint.words}`, message_colour: "purple"};
    state + words + #{
        marks: ([hint.shape] + hint.points).map(|shape| #{shape: shape, style: style}),
        is_hinting: true, hint: words, hints: state.hints + 1,
    }
}
