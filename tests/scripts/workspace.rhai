fn at(x, y) {
    [#{id: 1, x: x, y: y}]
}

/// The workspace after one finger has gone through some points, without lifting.
fn through(w, points) {
    for p in points { w.touch([#{id: 1, x: p[0], y: p[1]}]); }
    w
}

fn in_mode(mode, text) {
    let w = workspace(problem(text));
    w.set_mode(mode);
    w
}

fn triangle(flags) {
    in_mode("object", `Triangle { pos = (0, 0), b = 4, s = 3, theta = 90, ${flags} }`)
}

fn test_every_state_is_reached_as_the_table_says() {
    let scalable = triangle("manipulable = true, scalable = true");
    let rigid = triangle("manipulable = true");
    let pencil = in_mode("draw", "");
    for row in [
        [workspace(), [[1, 1]], "TranslateTool"],
        [workspace(), [[15, 0], [15.25, 0]], "TouchEndTool"],
        [workspace(), [[15, 0], [15.3, 0.1]], "ScaleTool"],
        [workspace(), [[15, 0], [15.1, 0.3], [25, 0.3]], "RotateTool"],
        [workspace(), [[7.5, 0]], "TouchEndTool"],
        [workspace(), [[0, 10.1], [0, 1]], "NoTouches"],
        [scalable, [[0, 0]], "TranslateObj"],
        [scalable, [[4, 0]], "TouchEndObj"],
        [scalable, [[4, 0], [6, 0]], "ScaleObj"],
        [scalable, [[4, 0], [4, 2]], "RotateObj"],
        [rigid, [[4, 0], [6, 0]], "RotateObj"],
        [triangle("scalable = true"), [[0, 0]], "NoTouches"],
        [in_mode("object", "Point { pos = (0, 0), manipulable = true }"), [[0, 0]], "TranslateObj"],
        [pencil, [[0, 0]], "DrawLine"],
        [pencil, [[15, 0]], "PencilEnd"],
        [pencil, [[15, 0], [12, 0]], "DrawLine"],
        [pencil, [[15, 0], [15, 2]], "DrawArc"],
        [in_mode("erase", ""), [[0, 0]], "NoTouches"],
    ] {
        assert_eq([row[1], through(row[0], row[1]).gesture], [row[1], row[2]]);
    }
    let is_state = |t| t.text != t.text.to_lower() && " " !in t.text;
    assert_eq(gesture_diagram().texts.filter(is_state).len(), 13);
}

fn test_movement_is_measured_from_touch_down() {
    assert_near(through(workspace(), [[16, 1], [16.1, 1], [19, 1]]).ruler.length, 18);
    assert_near(through(workspace(), [[12, 0], [12, 0.1], [12, 1], [0, 3]]).ruler.angle, 90);
    assert(through(workspace(), [[15, 0], [-20, 0]]).ruler.length > 0);
    let w = through(triangle("manipulable = true, scalable = true"), [[4, 0], [8, 0]]);
    assert_near(w.shapes[0].vertices, [[0, 0], [8, 0], [8, 6]]);
}

fn test_a_line_follows_the_ruler_and_stops_at_its_end() {
    let w = in_mode("draw", "");
    w.drag([0, 0], [9, 2]);
    w.drag([0, 0], [40, -3]);
    w.drag([0, 0], [-5, 0]);
    w.drag([3, 0], [3, 0]);
    w.set_pencil("ray");
    w.drag([0, 0], [4, 1]);
    assert_eq(w.lines, [segment([0, 0], [9, 0]), segment([0, 0], [15, 0]), ray([0, 0], [4, 0])]);
}

fn test_an_arc_covers_all_that_was_swept() {
    let w = in_mode("draw", "");
    w.move_ruler([0, 0], 170);
    let rim = |degrees| { let p = point(15, 0).turned(degrees); [p.x, p.y] };
    let back_and_forth = through(w, [170, 200, 230, 190, 150, 175].map(rim));
    back_and_forth.touch([]);
    let swept = back_and_forth.arcs[0];
    assert_near([swept.start, swept.sweep, swept.radius], [150, 80, 15]);
    let round = through(w, to_array(0..15).map(|i| rim.call(170 + 40 * i)));
    round.touch([]);
    assert_eq(round.arcs[0].sweep, 360);
}

fn test_a_change_of_fingers_ends_a_gesture_and_keeps_the_stroke() {
    let w = through(in_mode("draw", ""), [[0, 0], [6, 0]]);
    w.touch(at(7, 0) + [#{id: 2, x: 1, y: 1}]);
    assert_eq([w.gesture, w.lines], ["NoTouches", [segment([0, 0], [6, 0])]]);
    assert_eq(through(w, [[7, 0], [9, 0]]).gesture, "NoTouches");
}

fn test_two_fingers_flip_once() {
    let w = through(triangle("manipulable = true"), [[1, 0]]);
    for x in [1, 2, 3] { w.touch(at(x, 0) + [#{id: 2, x: 9, y: 9}]); }
    assert_eq([w.gesture, w.shapes[0].vertices[2]], ["FlipObj", [4, -3]]);
    w = through(w, [[3, 0], [5, 5]]);
    assert_eq(w.shapes[0].vertices, [[0, 0], [4, 0], [4, -3]]);
    w.undo();
    assert_eq([w.shapes[0].vertices[2], w.undos], [[4, 3], 0]);
}

fn test_taps_mark_and_erase() {
    let w = in_mode("draw", "");
    w.rule();
    for x in [1, 14, 13] { w.tap([x, 2]); }
    assert_eq(w.labels, #{A: [0, 0], B: [15, 0]});
    w.set_mode("erase");
    w.tap([7, 5]);
    w.tap([0.1, 0]);
    assert_eq([w.points, w.lines.len()], [[[15, 0]], 1]);
    w.tap([7, 0.5]);
    assert_eq(w.lines, []);
}

fn test_letters_skip_those_in_use_and_go_on_past_z() {
    let w = workspace(#{ABC: polygon([[0, 0], [4, 0], [0, 3]])});
    for i in 0..25 { w.mark([i, 9]); }
    assert_eq([w.labels.D, w.labels.B1], [[0, 9], [24, 9]]);
    let refused = false;
    try { w.rename("D", "C"); } catch { refused = true; }
    assert(refused);
}

fn test_slips_at_pick_up_and_at_drop_do_not_add_up() {
    for slip in [point(0.4, 0), point(0, -0.4), point(-0.2, 0.3)] {
        let w = workspace(#{A: point(5, 5)});
        w.drag(w.ruler.pos - slip, point(5, 5) + slip);
        assert_eq(w.ruler.pos, [5, 5]);
    }
}

fn test_a_hand_with_snapping_is_exact() {
    let a = point(-3, 0.3);
    let b = point(3, 1.7);
    let w = workspace(#{A: a, B: b});
    let slip = [0.15, -0.1];
    w.drag(w.ruler.pos, a + slip);
    w.drag(w.ruler.end, b + slip);
    w.swing();
    w.drag(w.ruler.pos, b + slip);
    w.swing();
    let crossings = intersect(w.arcs[0], w.arcs[1]);
    w.drag(w.ruler.pos, crossings[0] + slip);
    w.drag(w.ruler.end, crossings[1] + slip);
    w.set_mode("draw");
    w.drag(w.ruler.pos, w.ruler.end);
    assert_near(intersect(w.lines[0], segment(a, b)), [(a + b) / 2], 1e-12);
    assert_near(w.arcs[1].radius, distance(a, b), 1e-12);
}

fn test_the_protractor_by_hand() {
    let w = in_mode("protractor", "");
    w.tap([1, 1]);
    assert_near(w.reading, 45);
    w.drag([0, 0], [2, 0]);
    w = through(w, [[9, 0], [12, 0], [2, 5]]);
    assert_eq([w.gesture, w.protractor.length], ["RotateTool", 7]);
    w.tap([3, 0]);
    assert_near([w.reading, w.read_angle([3, 0])], [90, 270]);
}

fn test_patty_paper_by_hand() {
    let shapes = "Triangle { pos = (0, 0), b = 4, s = 3, theta = 90 } Point { pos = (2, 6) }";
    let w = in_mode("paper", shapes);
    w.tap([2, 0.2]);
    w.tap([2, 6]);
    w.drag([0, 0], [-10, 0]);
    w.drag([-6, 0], [-10, 4]);
    w.touch(at(-10, 0) + [#{id: 2, x: 0, y: 0}]);
    w.stamp();
    assert_near(w.drawing[0].vertices, [[-10, 0], [-10, 4], [-7, 4]]);
    assert_near(w.labels.A, [-4, 2]);
    w.undo();
    assert_eq([w.drawing, w.shapes[1]], [[], [2, 6]]);
    w.fold([0, 0], [4, 0]);
    assert(w.lines[0].contains(line([2, 0], [2, 1])));
}

fn test_a_copy_is_left_alone() {
    let w = workspace();
    let copy = w;
    copy.rule([0, 0], [1, 1]);
    assert_eq(w, workspace());
}

fn test_a_version_1_file_carries_on_in_mid_arc() {
    let w = read_workspace("workspace-v1.yaml");
    assert_eq([w.gesture, w.shapes.len(), w.labels.M], ["DrawArc", 2, [0, -5]]);
    w.touch(at(-5, 0));
    w.touch([]);
    assert_near([w.arcs[0].start, w.arcs[0].sweep], [0, 180]);
    while w.undos > 0 { w.undo(); }
    assert_eq([w.drawing, w.paper, w.ruler.length, w.shapes[0].vertices[0]], [[], (), 15, [8, 8]]);
}

fn test_the_compass_draws_in_one_drag_and_keeps_its_opening() {
    let w = workspace(#{A: [0, 0], B: [4, 0], C: [0, 9]});
    w.set_mode("compass");
    w.tap([0, 0]);
    w = through(w, [[0.3, 0.3], [4.5, -0.3]]);
    assert_eq([w.gesture, w.drawing], ["DrawArc", []]);
    w.touch([]);
    w.tap([0.4, 9]);
    w.drag([4, 0], [8.2, 0]);
    assert_eq(w.arcs, [[0, 0], [0, 9], [4, 0]].map(|centre| arc(centre, 4, 0, 360)));
    assert_eq([w.opening, w.undos], [4, 3]);
}

fn test_the_straightedge_catches_a_point_that_it_passes() {
    let w = workspace(#{A: [0, 0], B: [4, 1]});
    w.set_mode("straightedge");
    w.drag([0.2, 0], [6, 1.7]);
    assert(w.lines[0].contains(segment([0, 0], [4, 1])) && w.lines[0].length > 6);
}

fn test_a_drag_is_called_off_by_going_back_or_by_a_second_finger() {
    for mode in ["compass", "straightedge"] {
        let w = through(in_mode(mode, ""), [[0, 0], [5, 0], [0.1, 0]]);
        w.touch([]);
        w = through(w, [[0, 0], [5, 0]]);
        w.touch(at(5, 0) + [#{id: 2, x: 1, y: 1}]);
        w = through(w, [[6, 0], [9, 0]]);
        w.touch([]);
        assert_eq(w.drawing, []);
    }
}

fn test_a_tap_on_a_crossing_marks_it() {
    let w = workspace([segment([-9, 9], [-5, 9]), segment([-7, 7], [-7, 11])]);
    w.set_mode("draw");
    w.tap([-7.1, 9.2]);
    assert_eq(w.points, [[-7, 9]]);
}

fn test_an_overlong_ruler_has_its_handle_in_view() {
    let w = workspace();
    w.place_ruler([0, 0], [100, 0]);
    w.drag([18.8, 0], [6, 0]);
    assert_near([w.ruler.pos, w.ruler.end], [[0, 0], [6, 0]]);
}

fn test_a_moved_shape_stays_unless_its_own_statement_changes() {
    let shape = "Circle { pos = (0, 0), r = 2, manipulable = true";
    let w = in_mode("object", `${shape} } Text { pos = (0, 9), text = one }`);
    w.drag([0, 0], [5, 5]);
    let edited = w;
    w.set_problem(problem(`Point { pos = (9, 9) } ${shape}, label = c }`));
    assert_eq(w.shapes[1].centre, [5, 5]);
    w.undo();
    assert_eq(w.shapes[1].centre, [0, 0]);
    edited.set_problem(problem("Circle { pos = (1, 0), r = 2, manipulable = true }"));
    assert_eq([edited.shapes[0].centre, edited.undos], [[1, 0], 0]);
}

fn test_a_version_2_file_carries_on_in_mid_drag() {
    let w = read_workspace("workspace-v2.yaml");
    w.touch([]);
    assert_eq([w.mode, w.arcs, w.shapes[0].centre], ["compass", [arc([9, 0], 3, 0, 360)], [5, 5]]);
}

fn touch_event(touches, item) {
    #{type: "touch", touches: touches, item: item}
}

fn click(x, y) {
    [touch_event(at(x, y), ()), touch_event(at(x + 0.05, y), ()), touch_event([], ())]
}

fn played(events) {
    import "algoslate/geom" as geom;
    simulate(geom::game("shapes.geom"), events)
}

fn test_the_game_s_bar_takes_clicks() {
    let press = touch_event(at(0, 0), "bar 3");
    let w = played([press, press, touch_event(at(5, 0), ()), touch_event([], ())]).w;
    assert_eq([w.mode, w.drawing, w.undos], ["draw", [], 0]);
}

fn test_the_game_has_keys_for_every_tool() {
    let named_point = ["3"] + click(14, 1) + ["r"] + click(15, 0) + ["End<enter>"];
    let w = played(named_point + ["t"] + click(0, -12) + ["Hi there<enter>"]).w;
    assert_eq([w.labels.End, w.texts[1].text], [[15, 0], "Hi there"]);
    w = played(["2f"] + click(6, 5)).w;
    assert(w.shapes[1].vertices[2].y < 0);
    w = played(["5a30°<enter>"] + click(-9, 9)).w;
    assert_near([w.read_angle(w.points[0]), w.reading, w.protractor.pos], [30, 135, [0, 0]]);
    w = played(["6"] + click(-5, -3) + ["mo"] + click(0, 0.1) + click(5, 3)).w;
    assert_eq(w.drawing.map(|shape| shape.kind), ["circle", "line"]);
    assert(w.lines[0].contains([2.5, 1.5]));
    assert("blank" in played(["m"]).message);
    assert("not an angle" in played(["awide<enter>"]).message);
}
