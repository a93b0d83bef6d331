// The geometry sheet, the course and the class, played by events.

import "algoslate/class" as class;
import "algoslate/course" as course;
import "algoslate/exercise" as exercise;
import "algoslate/geom" as geom;
import "algoslate/sheet-screen" as screen;

fn touching(places) {
    #{type: "touch", touches: places.map(|p, i| #{id: i, x: p.x, y: p.y})}
}

fn stroke(from, to) {
    [touching([from]), touching([(from + to) / 2]), touching([to]), touching([])]
}

fn tap_at(p) {
    [touching([p]), touching([])]
}

/// Four gestures.
fn bisection(g) {
    let ends = intersect(circle(g.A, g.B), circle(g.B, g.A));
    stroke(g.A, g.B) + tap_at(g.B) + [#{type: "text", text: "/"}] + stroke(ends[0], ends[1])
}

fn window(width, height) {
    #{type: "resize", cols: 80, rows: 24, browser: #{width: width, height: height, touch: true}}
}

/// Unlike `simulate`, this leaves what the game remembers for its next start.
fn run(game, events) {
    let state = game.init.call();
    for event in events {
        if type_of(event) == "string" { event = #{type: "text", text: event}; }
        state = game.update.call(state, event);
    }
    state
}

fn enter() { #{type: "key", key: "enter"} }

fn words_on(screen) {
    draw(screen).texts.map(|mark| mark.text).join(" ")
}

fn test_a_bisector_takes_four_gestures_and_is_then_highlighted() {
    let problem = task("perpendicular-bisector");
    let state = simulate(exercise::game(problem), bisection(problem.givens));
    assert_eq([state.status, state.marks[0].shape.kind], ["Solved in 3 moves: par!", "line"]);
    assert(!simulate(exercise::game(problem), ["u"], #{from: state}).solved);
}

fn test_a_hint_can_be_hidden_and_check_points_at_the_mistake() {
    let game = exercise::game(task("midpoint"));
    let state = simulate(game, ["h/v"]);
    assert("halfway from A to B" in state.message && !state.marks.is_empty(), state.message);
    state = simulate(game, ["h"], #{from: state});
    assert_eq([state.message, state.marks], ["", []]);
    state = simulate(game, ["."] + tap_at(point(0, 0)) + ["k"]);
    assert("C is placed by eye" in state.message, state.message);
    assert_eq(state.marks[0].shape, [0, 0]);
}

fn test_the_wheel_and_a_pinch_zoom_about_the_pointer() {
    let game = geom::game("shapes.geom");
    let before = simulate(game, ["2"]);
    let spot = point(-15, -9);
    let pixel = |state| (spot - state.corner) * state.zoom;
    let wheel = #{type: "wheel", x: spot.x, y: spot.y, notches: -2};
    let pinch = [1, 2].map(|gap| touching([spot - [gap, 0], spot + [gap, 0]])) + [touching([])];
    for pair in [[[wheel], 1.44], [pinch, 2]] {
        let after = simulate(game, pair[0], #{from: before});
        assert_near(after.zoom / before.zoom, pair[1]);
        assert_near(pixel.call(after), pixel.call(before));
        assert_eq([after.w.shapes, after.w.undos], [before.w.shapes, 0]);
    }
}

fn test_a_drag_moves_the_sheet_once_however_late_its_frames_are() {
    let game = exercise::game(task("midpoint"));
    let before = simulate(game, ["g"]);
    let events = [0, 40, 80, 120].map(|x| touching([point(x, 0)]) + #{pixels: [[x, 0]]});
    let after = simulate(game, events + [touching([])], #{from: before});
    assert_near((before.corner - after.corner) * after.zoom, [120, 0]);
    assert_eq(after.w.drawing, []);
}

fn test_fit_and_the_saved_picture_take_in_the_whole_drawing() {
    let state = simulate(geom::game(()), ["/"] + stroke(point(50, 0), point(70, 40)) + ["0s"]);
    assert(state.corner.y > 40 && state.corner.x + state.window.width / state.zoom > 70);
    let view = read_workspace("drawing.yaml").view;
    assert(view[1].x > 70 && view[1].y > 40);
}

fn test_any_change_is_offered_at_the_next_start() {
    let game = geom::game("shapes.geom");
    let handle = game.init.call().w.spines.find(|spine| spine != ()).pos;
    let moving = ["2"] + stroke(handle, handle + [3, 3]);
    for events in [["c"], moving, ["t"] + tap_at(handle) + ["x", enter()]] {
        let left = run(game, events).w;
        assert("not saved" in words_on(game.view.call(run(game, []))));
        let back = run(game, [enter()]).w;
        assert_eq([back.drawing, back.shapes, back.texts], [left.drawing, left.shapes, left.texts]);
        let file = run(game, ["n"]).message.split(" ")[-1];
        file.pop();
        assert_eq(read_workspace(file), left);
        assert_eq(run(game, []).earlier, ());
    }
}

fn test_a_sheet_that_is_not_kept_cannot_be_left_by_one_key_twice() {
    let game = geom::game(()) + #{init: || geom::start(workspace())};
    let state = simulate(game, ["l<escape><escape><escape><escape>c<escape>qc"]);
    assert_eq(state.w.drawing.len(), 2);
}

fn test_saved_drawings_open_from_the_screen() {
    let game = geom::game(());
    run(game, ["c", "s"]);
    assert_eq(run(game, ["d", enter()]).w.arcs.len(), 1);
    write_workspace("other.yaml", workspace([circle([0, 0], 1)]));
    assert_eq(simulate(game, ["dother.yaml<enter>"]).w.shapes.len(), 1);
    assert("no such file" in simulate(game, ["dgone.yaml<enter>"]).chooser.error);
}

fn test_shortcuts_redo_and_save_what_is_being_typed() {
    let game = geom::game(());
    assert_eq(simulate(game, ["c<ctrl-z><ctrl-shift-z>"]).w.arcs.len(), 1);
    simulate(game, ["t"] + tap_at(point(0, 9)) + ["Hi<ctrl-s>"]);
    assert_eq(read_workspace("drawing.yaml").texts[0].text, "Hi");
}

fn test_the_course_remembers_and_leads_on() {
    assert_eq(sorted(course::order()), sorted(tasks()));
    let name = "perpendicular-bisector";
    let state = run(course::game(name), bisection(task(name).givens) + [enter()]);
    assert_eq(state.problem.name, "midpoint");
    let game = course::game(());
    assert("✓ Perpendicular bisector (3)" in words_on(game.view.call(run(game, []))));
    assert_eq(run(game, [enter()]).problem.name, "midpoint");
    let again = run(course::game(name), []);
    assert(again.sheet.solved && run(course::game(name), ["j"]).best[name] == 3);
}

fn test_a_class_has_a_sheet_for_each_pupil_and_writes_results() {
    let problem = task("perpendicular-bisector");
    let problems = [#{name: "first", task: problem}, #{name: "second", task: task("midpoint")}];
    let game = class::game(problems, "results.csv");
    let joining = [#{seat: 0, keys: "Ann<enter>"}, #{seat: 1, keys: "=B<enter>hs"}];
    let drawing = bisection(problem.varied(0).givens).map(|event| event + #{seat: 0});
    let state = simulate(game, joining + drawing + [#{seat: 0, keys: "<enter>"}, 1]);
    assert_eq(read_lines("results.csv"), [
        "pupil,task,solved,moves,par,hints", "Ann,first,true,3,3,0", "Ann,second,false,0,4,0",
        "'=B,first,false,0,3,1", "'=B,second,false,0,,0",
    ]);
    assert("midpoint" in words_on(game.seat_view.call(state, 0)));
    assert("1. Ann ✓●" in words_on(game.view.call(state)));
    state = simulate(game, [#{type: "tap", item: "choice 2. =B ○○"}], #{from: state});
    assert("=B: first" in words_on(game.view.call(state)));
    assert(!exists("drawing.yaml"));
}

fn test_a_long_course_is_counted_on_the_teacher_s_screen() {
    let game = class::game(tasks().map(|name| #{name: name, task: task(name)}), ());
    let words = words_on(game.view.call(simulate(game, [#{seat: 0, keys: "Ann<enter><escape>"}])));
    assert("25 tasks" in words && "1. Ann 0✓ ●2" in words, words);
}

fn test_a_task_s_ruler_starts_with_both_handles_in_view() {
    let state = simulate(exercise::game(task("angle-bisector")), [window(375, 620), "?3"]);
    let bars = screen::layout(state);
    for handle in [state.w.ruler.pos, state.w.ruler.end] {
        let x = (handle.x - state.corner.x) * state.zoom;
        let y = (state.corner.y - handle.y) * state.zoom;
        assert(x > 22 && x < 375 - 22 && y > bars.top && y < bars.bottom, `${x}, ${y}`);
    }
}

fn test_the_bars_follow_a_change_in_mid_stroke() {
    let game = geom::game(());
    let state = simulate(game, ["v"] + stroke(point(0, 0), point(5, 0)).extract(0, 3));
    assert("Five" in words_on(geom::view(state + #{status: "Five"})));
    assert("Pencil" in words_on(geom::view(simulate(game, ["/"], #{from: state}))));
}

fn test_no_text_on_the_sheet_is_cut_or_covered_and_the_task_is_the_largest() {
    let sizes = [window(375, 620), window(820, 1130), #{type: "resize", cols: 80, rows: 24}];
    for name in ["triangle-from-lengths", "incentre"] {
        let game = exercise::game(task(name));
        for size in sizes {
            for keys in ["h", "?5"] {
                let screen = game.view.call(simulate(game, [size, keys]));
                let texts = screen.texts;
                let task_height = min(texts, |mark| mark.y).height;
                for (a, i) in texts {
                    assert(a.x >= 0 && a.x + a.width <= screen.size[0], `${a.text} at ${size}`);
                    assert(size.browser == () || a.height <= task_height, a.text);
                    for b in texts.extract(0, i).filter(|b| min(a.text.len(), b.text.len()) > 3) {
                        let apart = a.x >= b.x + b.width || b.x >= a.x + a.width
                            || a.y + 2 >= b.y + b.height || b.y + 2 >= a.y + a.height;
                        assert(apart, `${a.text} and ${b.text} at ${size}`);
                    }
                }
            }
        }
    }
}
