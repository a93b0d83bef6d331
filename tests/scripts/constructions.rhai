import "algoslate/exercise" as exercise;

fn midpoint_task(a, b) {
    task(#{free: #{A: a, B: b}, given: |p| #{A: p.A, B: p.B}, goal: |p| [[(p.A + p.B) / 2]]})
}

fn failure(action) {
    try { action.call(); } catch (error) { return error.to_string(); }
    throw "it did not fail";
}

fn test_every_worked_solution_is_right_and_no_blank_is() {
    assert_eq(tasks().len(), 25);
    for name in tasks() {
        let problem = task(name);
        let verdict = check(problem, solution(name));
        assert(verdict.ok, `${name}: ${verdict}`);
        assert(verdict.moves >= problem.par, `${name} beats its par`);
        assert(!check(problem, construction(problem)).ok, name);
    }
}

fn test_an_answer_to_another_task_is_wrong() {
    assert(!check(task("midpoint"), workspace()).ok);
    let pairs = [
        ["angle-60", "angle-30"], ["midpoint", "perpendicular-bisector"],
        ["incentre", "centroid"], ["tangent", "parallel"],
    ];
    for pair in pairs {
        assert(!check(task(pair[0]), solution(pair[1])).ok, pair[0]);
        assert(!check(task(pair[1]), solution(pair[0])).ok, pair[1]);
    }
}

fn test_the_solver_meets_the_short_pars() {
    let is_quick = |name| task(name).par <= 4 || name in ["square-incircle", "inscribed-triangle"];
    for name in tasks().filter(is_quick) {
        let problem = task(name);
        let found = solve(problem);
        assert_eq([name, found.moves, found.lower_bound], [name, problem.par, problem.par]);
        assert(check(problem, found).ok, name);
    }
}

fn test_size_place_and_direction_do_not_matter() {
    for ends in [[[0, 0], [4000, 0]], [[0, 0], [0, -0.004]], [[1e4, 1e4], [9997, 10001]]] {
        let problem = midpoint_task(ends[0], ends[1]);
        assert(check(problem, solution("midpoint")).ok);
        assert_eq(solve(problem).moves, 4);
        let guess = construction(problem);
        guess.pick("M", (guess["A"] + guess["B"]) / 2);
        assert_eq(check(problem, guess).fault, "M");
    }
}

fn test_points_placed_by_eye_are_blamed() {
    let problem = midpoint_task([0, 0], [4, 0]);
    for x in [2, 2.05] {
        let on_line = construction(problem);
        on_line.line("m", "A", "B");
        on_line.pick("M", [x, 0], "m");
        assert_eq(check(problem, on_line).fault, "M");

        let hidden = construction(problem);
        hidden.line("m", "A", "B");
        hidden.pick("P", [x, 3]);
        hidden.perpendicular("n", "m", "P");
        let verdict = check(problem, hidden);
        assert_eq([verdict.ok, verdict.fault], [false, "P"]);
        assert(verdict.draw().texts.some(|mark| mark.text == "the goal"));
    }
}

fn test_a_special_case_is_blamed() {
    let median = task(#{
        free: #{A: [-3, 0], B: [3, 0], C: [0, 5]},
        given: |p| #{ABC: polygon([p.A, p.B, p.C])},
        goal: |p| [[line(p.C, (p.A + p.B) / 2)]],
    });
    let altitude = construction(median);
    altitude.perpendicular("h", "AB", "C");
    let verdict = check(median, altitude);
    assert_eq(verdict.fault, "h");
    assert("special case" in verdict.reason, verdict.reason);
    assert(check(median, solve(median)).ok);
}

fn test_circles_that_meet_only_sometimes_are_blamed() {
    let problem = task(#{
        free: #{A: [0, 0], B: [4, 0], C: [0, 2.1]},
        given: |p| #{A: p.A, B: p.B, C: p.C},
        goal: |p| [[line((p.A + p.B) / 2, (p.A + p.B) / 2 + (p.B - p.A).turned(90))]],
        tools: ["rigid"],
    });
    let c = construction(problem);
    c.circle("a", "A", "C");
    c.compass("b", "B", "A", "C");
    c.meet(["P", "Q"], "a", "b");
    c.line("m", "P", "Q");
    let verdict = check(problem, c);
    assert_eq(verdict.fault, "P");
    assert("does not meet" in verdict.reason, verdict.reason);
}

fn test_the_wrong_crossing_is_wrong() {
    let problem = task(#{
        free: #{A: [0, 0], B: [4, 0]},
        given: |p| #{A: p.A, B: p.B},
        goal: |p| [[line(p.A, p.B.turned(60, p.A))]],
    });
    for side in [1, -1] {
        let c = construction(problem);
        c.circle("a", "A", "B");
        c.circle("b", "B", "A");
        c.meet("C", "a", "b", [2, side]);
        c.line("m", "A", "C");
        assert_eq(check(problem, c).ok, side == 1);
    }
}

fn test_a_drawing_with_any_wide_enough_compass_is_right() {
    let problem = task("perpendicular-bisector");
    for radius in [5.11, 5.2, 7, 19] {
        let circles = [problem.givens.A, problem.givens.B].map(|centre| circle(centre, radius));
        let crossings = intersect(circles[0], circles[1]);
        let c = construction(problem);
        c.record(circles + [segment(crossings[0], crossings[1])]);
        let verdict = check(problem, c);
        assert(verdict.ok, verdict.reason);
        // A collapsing compass needs five moves to carry the radius.
        assert_eq(verdict.moves, 7);
    }
}

fn test_recording_a_solution_gives_a_solution() {
    for name in tasks() {
        let worked = solution(name);
        let copy = construction(task(name));
        copy.record(worked.steps.map(|step| step.shape));
        assert(check(task(name), copy).ok, name);
        assert_eq([name, copy.moves], [name, worked.moves]);
    }
}

fn test_the_marked_ruler() {
    let definition = #{
        free: #{A: [0, 0], B: [9, 1]},
        given: |p| #{A: p.A, m: ray(p.A, p.B)},
        goal: |p| [[p.A + (p.B - p.A) * (5 / distance(p.A, p.B))]],
    };
    let unmarked = task(definition);
    definition.tools = ["ruler"];
    let found = solve(task(definition));
    assert_eq(found.moves, 1);
    assert("no marks" in check(unmarked, found).reason);
    assert("no marks" in failure(|| construction(unmarked).circle("k", "A", 5)));
}

fn test_an_impossible_task_says_how_deep_the_search_went() {
    let trisect = task(#{
        free: #{A: [0, 0], B: [4, 0]},
        given: |p| #{A: p.A, B: p.B},
        goal: |p| [[line(p.A, p.B.turned(20, p.A))]],
    });
    assert("no construction of up to 2 moves" in failure(|| solve(trisect, #{max_moves: 2})));
    assert("the search is over" in failure(|| solve(task("incentre"), #{max_moves: 4})));
    assert("out of time after 0.2 s" in failure(|| solve(trisect, #{seconds: 0.2})));
}

fn test_replay_keeps_arbitrary_points_with_the_figure() {
    let c = solution("circle-centre").replay(#{circle: circle([500, -20], 0.25)});
    assert_near(c["O"], point(500, -20));
    assert("other givens" in failure(|| c.replay(#{A: [0, 0]})));
}

fn test_a_failed_step_changes_nothing() {
    let c = construction(#{A: [0, 0], B: [4, 0]});
    let copy = c;
    try { c.perpendicular_bisector("A", "A", "B"); } catch (error) { assert("taken" in error); }
    assert_eq(c.moves, 0);
    c.line("m", "A", "B");
    assert_eq([c.moves, copy.moves], [1, 0]);
}

fn test_mistakes_are_named() {
    let c = construction(#{A: [0, 0], B: [4, 0], m: segment([0, 1], [4, 1]), k: circle([9, 9], 1)});
    assert("unknown name `Z`" in failure(|| c.line("n", "A", "Z")));
    assert("`m` is not a point" in failure(|| c.line("n", "A", "m")));
    assert("the same point" in failure(|| c.circle("n", "A", "A")));
    assert("do not meet" in failure(|| c.meet("P", "m", "k")));
    assert("did you mean `midpoint`" in failure(|| task("midpiont")));
    assert("no `goal`" in failure(|| task(#{free: #{}, given: |p| #{A: [0, 0]}})));
    assert("[[shape]]" in failure(|| task(#{free: #{A: [0, 0]}, given: |p| p, goal: |p| [p.A]})));
}

fn test_a_worksheet_gives_nothing_away() {
    let worked = solution("midpoint");
    let words = |show| worked.draw(#{show: show}).texts.map(|mark| mark.text);
    assert_eq(words.call("worksheet").filter(|text| text.len() == 1), ["A", "B"]);
    assert("M" in words.call("figure"));
    assert(words.call("key").some(|text| text.starts_with("4. ")));
    assert_eq(words.call("steps").filter(|text| text == "A").len(), 5);
}

fn test_the_hand_draws_every_worked_solution() {
    import "algoslate/hand" as hand;
    for name in tasks() {
        let worked = solution(name);
        let verdict = check(task(name), hand::perform(worked, workspace(task(name).givens))[-1]);
        assert(verdict.ok, `${name}: ${verdict}`);
        assert_eq([name, verdict.moves], [name, worked.moves]);
    }
}

fn test_a_shaky_hand_is_exact_only_with_snapping() {
    let problem = task("perpendicular-bisector");
    let ends = [problem.givens.A, problem.givens.B];
    for snap in [true, false] {
        let w = workspace(problem.givens);
        w.set_snap(snap);
        let crossings = intersect(circle(ends[0], ends[1]), circle(ends[1], ends[0]));
        for pair in [ends, [ends[1], ends[0]], crossings] {
            w.place_ruler(w.snapped(pair[0] + [0.1, -0.05]), w.snapped(pair[1] + [-0.08, 0.1]));
            if pair == crossings { w.rule(); } else { w.swing(); }
        }
        let verdict = check(problem, w);
        assert_eq([verdict.ok, verdict.fault == ()], [snap, snap]);
        assert_eq(construction(w).moves, 3);
    }
}

fn test_a_task_is_known_by_its_name_everywhere() {
    assert(check("midpoint", solve("midpoint")).ok);
    assert(!check("midpoint", construction("midpoint")).ok);
}

fn test_any_label_that_names_corners_in_a_sketch_does_so_in_a_construction() {
    let c = construction(#{
        "P1 P2 P3": polygon([[0, 0], [4, 0], [0, 3]]),
        "A'B'": segment([9, 0], [9, 1]),
    });
    assert_eq([c["P2"], c["B'"]], [[4, 0], [9, 1]]);
}

fn test_a_hint_leaves_the_screen_as_large_as_it_was() {
    let game = exercise::game(task("midpoint"));
    let resize = #{type: "resize", cols: 125, rows: 50};
    let sizes = [[], ["h"]].map(|keys| game.view.call(simulate(game, [resize] + keys)).size);
    assert_eq(sizes[0], sizes[1]);
}

fn test_a_saved_exercise_goes_on() {
    let w = workspace(task("midpoint").givens);
    w.rule(w.labels.A, w.labels.B);
    write_workspace("begun.yaml", w);
    assert("1 move so far" in simulate(exercise::game(task("midpoint"), "begun.yaml"), []).status);
    try {
        simulate(exercise::game(task("parallel"), "begun.yaml"), []);
        throw "it opened";
    } catch (error) {
        assert("other givens" in error);
    }
}
