// Drawings made by gestures, as a pupil makes them, and what the checker says of them.
// In the helpers, `this` is a workspace. Every finger lands a little off its mark.

import "algoslate/hints" as hints;

fn sheet_for(problem) {
    let w = workspace(problem.givens);
    w.set_view([-20, -20], [20, 20], 200);
    w.set_pencil("line");
    w
}

fn slip() { point(0.02, -0.015) }

fn swing_to(centre, p) {
    this.set_mode("compass");
    this.drag(centre + slip(), p - slip());
    this.arcs[-1]
}

fn swing_any(centre, radius) {
    this.swing_to(centre, centre + point(radius, 0).turned(107))
}

fn swing_same(centre) {
    this.set_mode("compass");
    this.tap(centre + slip());
    this.arcs[-1]
}

fn join_by_hand(a, b) {
    this.set_mode("straightedge");
    this.drag(a + slip(), b - slip());
    this.lines[-1]
}

fn in_order(pair, style) {
    if style.is_reversed { [pair[1], pair[0]] } else { pair }
}

/// With a width of 1, each arc passes through the other's centre.
fn two_arcs(a, b, style) {
    let ends = in_order([a, b], style);
    let first = if style.width == 1 {
        this.swing_to(ends[0], ends[1])
    } else {
        this.swing_any(ends[0], style.width * distance(a, b))
    };
    intersect(first, this.swing_same(ends[1]))
}

fn bisector(a, b, style) {
    let crossings = in_order(this.two_arcs(a, b, style), style);
    this.join_by_hand(crossings[0], crossings[1])
}

fn through_far_crossing(p, cuts, style) {
    this.join_by_hand(p, max(this.two_arcs(cuts[0], cuts[1], style), |q| distance(p, q)))
}

fn halve(vertex, arms, style) {
    let first = this.swing_any(vertex, 4 * style.width);
    this.through_far_crossing(vertex, arms.map(|arm| intersect(first, arm)[0]), style)
}

fn square_to(p, base, style) {
    let first = this.swing_any(p, distance(p, base) + 2 * style.width);
    if intersect(first, base).len() < 2 {
        base = this.join_by_hand(base.vertices[0], base.vertices[1]);
    }
    this.through_far_crossing(p, intersect(first, base), style)
}

fn carry_length(a, b, centre) {
    this.swing_to(a, b);
    this.swing_same(centre)
}

/// Gives the two places that the copy's second arm may pass through.
fn angle_copy(vertex, arms, onto, style) {
    let first = this.swing_any(vertex, 3.5 * style.width);
    let second = this.swing_same(onto.vertices[0]);
    let cuts = in_order(arms.map(|arm| intersect(first, arm)[0]), style);
    intersect(second, this.carry_length(cuts[0], cuts[1], intersect(second, onto)[0]))
}

fn triangle_on(ray, base, near, far, style) {
    let start = ray.vertices[0];
    let end = intersect(this.carry_length(base[0], base[1], start), ray)[0];
    let arcs = [];
    for side in in_order([near + [start], far + [end]], style) {
        arcs.push(this.carry_length(side[0], side[1], side[2]));
    }
    let apex = intersect(arcs[0], arcs[1])[0];
    for corner in [start, end] { this.join_by_hand(corner, apex); }
}

fn join_round(corners) {
    for (corner, i) in corners { this.join_by_hand(corner, corners[(i + 1) % corners.len()]); }
}

fn step_round(g, every, style) {
    let turn = if style.is_reversed { -60 } else { 60 };
    let corners = to_array(0..6).map(|i| g.A.turned(i * turn, g.O));
    this.swing_to(g.A, g.O);
    for i in 1..5 { this.swing_same(corners[i]); }
    this.join_round(corners.filter(|corner, i| i % every == 0));
}

fn textbook(name, g, style) {
    let t = if style.is_reversed { [g.C, g.B, g.A] } else { [g.A, g.B, g.C] };
    switch name {
        "copy-segment" => this.carry_length(g.A, g.B, g.C),
        "copy-angle" => this.join_by_hand(g.P, this.angle_copy(g.B, [g.BA, g.BC], g.ray, style)[0]),
        "copy-triangle" => this.triangle_on(g.ray, [g.A, g.B], [g.A, g.C], [g.B, g.C], style),
        "triangle-from-lengths" => {
            this.triangle_on(g.ray, [g.A, g.B], [g.C, g.D], [g.E, g.F], style);
        }
        "perpendicular-bisector" => this.bisector(g.A, g.B, style),
        "midpoint" => {
            if style.is_reversed { this.join_by_hand(g.A, g.B); }
            this.bisector(g.A, g.B, style);
            if !style.is_reversed { this.join_by_hand(g.A, g.B); }
        }
        "angle-bisector" => this.halve(g.O, [g.m, g.n], style),
        "perpendicular-on-line" | "perpendicular-off-line" => this.square_to(g.P, g.line, style),
        "parallel" => {
            let ends = g.line.vertices;
            let across = this.join_by_hand(g.P, ends[0] * 0.8 + ends[1] * 0.2);
            let corner = intersect(across, g.line)[0];
            let arms = [ray(corner, g.P), ray(corner, ends[1])];
            let places = this.angle_copy(corner, arms, ray(g.P, g.P * 2 - corner), style);
            this.join_by_hand(g.P, max(places, |p| p.x));
        }
        "centroid" => for i in 0..2 {
            this.bisector(t[i], t[i + 1], style);
            this.join_by_hand(t[(i + 2) % 3], (t[i] + t[i + 1]) / 2);
        },
        "circumcentre" | "circumcircle" => {
            let first = this.bisector(t[0], t[1], style);
            let centre = intersect(first, this.bisector(t[1], t[2], style))[0];
            if name == "circumcircle" { this.swing_to(centre, t[0]); }
        }
        "incentre" | "incircle" => {
            let first = this.halve(t[0], [ray(t[0], t[1]), ray(t[0], t[2])], style);
            let second = this.halve(t[1], [ray(t[1], t[0]), ray(t[1], t[2])], style);
            let centre = intersect(first, second)[0];
            if name == "incircle" {
                let side = segment(t[0], t[1]);
                this.swing_to(centre, intersect(this.square_to(centre, side, style), side)[0]);
            }
        }
        "orthocentre" => for i in 0..2 {
            this.square_to(t[i], segment(t[i + 1], t[(i + 2) % 3]), style);
        },
        "inscribed-triangle" => this.step_round(g, 2, style),
        "inscribed-hexagon" => this.step_round(g, 1, style),
        "inscribed-square" => {
            this.join_by_hand(g.A, g.O);
            this.bisector(g.A, g.O * 2 - g.A, style);
            this.join_round([0, 90, 180, 270].map(|degrees| g.A.turned(degrees, g.O)));
        }
        "angle-60" | "angle-30" => {
            let first = this.swing_any(g.O, 5 * style.width);
            let cut = intersect(first, g.ray)[0];
            let apex = in_order(intersect(first, this.swing_same(cut)), style)[0];
            this.join_by_hand(g.O, apex);
            if name == "angle-30" {
                this.swing_same(apex);
                this.join_by_hand(g.O, cut + apex - g.O);
            }
        }
        "angle-45" => {
            this.square_to(g.O, g.ray, style);
            let arms = [g.ray, ray(g.O, g.ray.vertices[1].turned(90, g.O))];
            let first = this.arcs[0];
            this.through_far_crossing(g.O, arms.map(|arm| intersect(first, arm)[0]), style);
        }
        "tangent" => this.square_to(g.A, this.join_by_hand(g.O, g.A), style),
        "circle-centre" => {
            let rim = [0, 90, 180].map(|degrees| point(g.circle.radius, 0).turned(degrees));
            rim = rim.map(|p| p + g.circle.centre);
            for p in rim { this.mark(p); }
            for chord in in_order([[rim[0], rim[1]], [rim[1], rim[2]]], style) {
                this.bisector(chord[0], chord[1], style);
            }
        }
        "square-incircle" => {
            this.bisector(g.A, g.B, style);
            this.join_by_hand(g.A, g.C);
            this.swing_to((g.A + g.C) / 2, (g.A + g.B) / 2);
        }
    }
}

fn assert_textbook_meets_par(style, figure) {
    for name in tasks() {
        let problem = if figure == () { task(name) } else { task(name).varied(figure) };
        let w = sheet_for(problem);
        w.textbook(name, problem.givens, style);
        let verdict = check(problem, w);
        assert(verdict.ok && verdict.moves <= problem.school_par, `${name}: ${verdict}`);
        assert(!verdict.shapes.is_empty(), name);
    }
}

fn test_the_textbook_methods_meet_par() {
    assert_textbook_meets_par(#{width: 0.7, is_reversed: false}, ());
}

fn test_the_textbook_methods_meet_par_in_the_other_order() {
    assert_textbook_meets_par(#{width: 1.2, is_reversed: true}, ());
}

fn test_the_textbook_methods_meet_par_with_tidy_openings() {
    for is_reversed in [false, true] {
        assert_textbook_meets_par(#{width: 1, is_reversed: is_reversed}, ());
    }
}

fn test_the_textbook_methods_meet_par_on_varied_givens() {
    assert_textbook_meets_par(#{width: 0.8, is_reversed: false}, 4);
}

fn test_no_task_is_solved_with_its_last_stroke_by_eye() {
    for name in tasks() {
        let problem = task(name);
        let w = sheet_for(problem);
        w.textbook(name, problem.givens, #{width: 0.7, is_reversed: false});
        let last = w.drawing[-1];
        w.undo();
        w.set_snap(false);
        if last.kind == "arc" {
            w.swing_any(last.centre, last.radius);
        } else {
            w.join_by_hand(last.vertices[0], last.vertices[1]);
        }
        let verdict = check(problem, w);
        assert(!verdict.ok && !verdict.shapes.is_empty(), `${name}: ${verdict}`);
        assert("by eye" in verdict.reason || "opening" in verdict.reason, `${name}: ${verdict}`);
    }
}

fn test_following_the_hints_solves_every_task_at_par() {
    for name in tasks() {
        let problem = task(name);
        let w = sheet_for(problem);
        for move in 0..20 {
            let hint = hints::from_method(problem, w);
            if hint == () { break; }
            if hint.shape.kind == "line" {
                w.join_by_hand(hint.points[0], hint.points[1]);
            } else if "tap" in hint.words {
                w.swing_same(hint.points[0]);
            } else if hint.points.len() == 2 && "halfway" !in hint.words {
                w.swing_to(hint.points[0], hint.points[1]);
            } else {
                w.swing_any(hint.points[0], hint.shape.radius);
            }
        }
        let verdict = check(problem, w);
        assert(verdict.ok && verdict.moves <= problem.school_par, `${name}: ${verdict}`);
    }
}

fn test_a_hint_starts_from_the_pupil_s_own_arc() {
    let problem = task("circumcentre");
    let g = problem.givens;
    let w = sheet_for(problem);
    let first = w.swing_any(g.C, 9);
    let hint = hints::from_method(problem, w);
    assert("Keep the opening" in hint.words && hint.points[0] != g.C, hint.words);
    assert_near(hint.shape.radius, first.radius);
}

fn test_unequal_openings_are_named() {
    for name in ["perpendicular-bisector", "midpoint", "circumcentre"] {
        let g = task(name).givens;
        for second in [7.2, 9] {
            let w = sheet_for(task(name));
            let crossings = intersect(w.swing_any(g.A, 7), w.swing_any(g.B, second));
            w.join_by_hand(crossings[0], crossings[1]);
            let verdict = check(name, w);
            assert_eq(verdict.reason, "these two arcs need the same opening");
            assert_near(verdict.shapes.map(|shape| shape.centre), [g.A, g.B]);
        }
    }
}

fn test_other_mistakes_are_named_without_points_that_nobody_made() {
    let problem = task("perpendicular-bisector");
    let g = problem.givens;
    let narrow = sheet_for(problem);
    narrow.swing_any(g.A, 3);
    narrow.swing_same(g.B);
    let folded = sheet_for(problem);
    folded.fold(g.A, g.B);
    let erased = sheet_for(problem);
    erased.bisector(g.A, g.B, #{width: 0.7, is_reversed: false});
    erased.erase(g.A - [erased.opening, 0]);
    let cases = [[narrow, "wider"], [folded, "folding"], [erased, "must stay on the paper"]];
    for pair in cases + [[sheet_for(problem), "not yet drawn the line"]] {
        let reason = check(problem, pair[0]).reason;
        assert(pair[1] in reason && reason.split(" ").all(|word| word !in ["C", "D", "E"]), reason);
    }
}

fn test_a_point_that_was_caught_in_place_of_its_neighbour_is_named() {
    let problem = task("perpendicular-off-line");
    let g = problem.givens;
    let w = sheet_for(problem);
    let cuts = intersect(w.swing_any(g.P, 7), g.line);
    w.rule(cuts[1] + [0.1, -3], cuts[1] + [0.1, 3]);
    let stray = intersect(w.lines[0], g.line)[0];
    let crossings = w.two_arcs(cuts[0], stray, #{width: 0.7, is_reversed: true});
    w.join_by_hand(g.P, max(crossings, |p| distance(p, g.P)));
    let verdict = check(problem, w);
    assert("just beside" in verdict.reason, verdict.reason);
    assert_near(verdict.shapes[1], stray);
}

fn test_what_is_solved_can_be_seen() {
    for name in ["midpoint", "perpendicular-bisector"] {
        let g = task(name).givens;
        let w = sheet_for(task(name));
        w.set_pencil("segment");
        let ends = w.two_arcs(g.A, g.B, #{width: 1, is_reversed: false});
        w.rule(ends[0], ends[0] * 0.9 + ends[1] * 0.1);
        if name == "midpoint" { w.rule(g.A, g.A * 0.9 + g.B * 0.1); }
        assert("short" in check(name, w).reason, check(name, w).reason);
        w.rule(ends[0], ends[1]);
        if name == "midpoint" { w.rule(g.A, g.B); }
        assert_eq([check(name, w).ok, check(name, w).moves], [true, task(name).par]);
    }
    let problem = task("circumcircle");
    let w = sheet_for(problem);
    w.textbook("circumcircle", problem.givens, #{width: 1, is_reversed: false});
    let answer = w.arcs[-1];
    w.undo();
    w.place_ruler(answer.centre, problem.givens.A);
    w.swing(0, 200);
    assert("short" in check(problem, w).reason);
}

fn test_a_circle_that_is_right_by_coincidence_is_not_used_again() {
    let problem = task("circle-centre");
    for degrees in [[0, 90, 180], [90, 0, 270], [0, 60, 120], [0, 120, 240]] {
        let c = construction(problem);
        for (name, i) in ["A", "B", "C"] { c.pick(name, point(6, 0).turned(degrees[i]), "circle"); }
        c.perpendicular_bisector("m", "A", "B");
        c.perpendicular_bisector("n", "B", "C");
        assert(check(problem, c).ok, `${degrees}: ${check(problem, c)}`);
    }
}

fn test_tidy_points_on_the_circle_are_right_by_hand_too() {
    let problem = task("circle-centre");
    let rim = problem.givens.circle;
    let choices = [[0, 90, 180], [0, 60, 120], [0, 120, 240], [0, 180, 90], [0, 90, 180, 240]];
    for degrees in choices {
        for style in [#{width: 1, is_reversed: false}, #{width: 0.7, is_reversed: true}] {
            let w = sheet_for(problem);
            let points = degrees.map(|turn| rim.centre + point(rim.radius, 0).turned(turn));
            for p in points { w.mark(p); }
            w.bisector(points[0], points[1], style);
            w.bisector(points[-2], points[-1], style);
            assert(check(problem, w).ok, `${degrees} ${style}: ${check(problem, w)}`);
        }
    }
}

fn test_every_pupil_s_givens_differ() {
    let seen = [];
    let problem = task("angle-bisector");
    for seat in 0..60 {
        let arm = problem.varied(seat).givens.m;
        assert(arm !in seen);
        seen.push(arm);
    }
}
