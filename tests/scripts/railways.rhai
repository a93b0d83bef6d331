fn oval() { railway("C1 A1 B1 / A2 B2 C2") }
fn dumbbell() { railway("A1 B1 B2 / A2 C1 C2") }

fn test_the_worked_layouts() {
    let facts = |layout| [
        reachability(layout).count(),
        closure_steps(layout).rounds,
        closure_steps(layout, #{method: "previous"}).rounds,
        layout.is_apr(),
    ];
    assert_eq(facts.call(oval()), [20, 1, 2, false]);
    assert_eq(facts.call(dumbbell()), [36, 2, 2, true]);
}

fn test_a_switch_gives_four_first_marks() {
    let marks = closure_steps(railway("C1 A1 B1")).marks(0);
    assert_eq(marks, [["A2", "C1"], ["B2", "C1"], ["C2", "A1"], ["C2", "B1"]]);
}

fn test_reasons() {
    assert_eq(dumbbell().reason, ());
    assert(oval().reason.starts_with("from C1 the train circles C1, A2 for ever"));
    assert_eq(oval().trap, ["C1", "A2"]);
    assert(railway("A1 B1 B2").reason.starts_with("A2 is a dead end"));
    assert(railway("A1 B1 C1").reason.starts_with("A2, B2, C2 are dead ends"));
    assert("2 separate pieces" in railway(dumbbell().text + "D1 E1 E2 / D2 F1 F2").reason);
    assert("never turn round" in railway("A1 B1 C1 / A2 B2 C2").reason);
}

fn test_the_census() {
    let tally = |n| { let all = railways(n); [all.len, all.count(|layout| layout.is_apr())] };
    assert_eq([0, 2, 3, 4].map(tally), [[0, 0], [5, 1], [0, 0], [54, 10]]);
}

fn test_verdict_reason_and_trap_agree_with_the_table() {
    for layout in railways(4) + railways(6) {
        let table = reachability(layout);
        assert_eq(layout.is_apr(), table.count() == layout.points.len ** 2);
        assert_eq(layout.is_apr(), layout.reason == ());
        for place in layout.trap {
            assert_eq(table.reached_from(place), sorted(layout.trap));
        }
    }
}

fn test_names_go_on_past_z() {
    let layout = random_railway(20);
    assert_eq(layout.points.extract(50, 4), ["Z1", "Z2", "AA1", "AA2"]);
    assert_eq(railway(layout.text), layout);
    assert_eq(reachability(layout).count("ab2"), reachability(railway(layout.switches)).count("AB2"));
    assert_eq(railway("northwestb1 northwesta1 z1").points.extract(2), ["NORTHWESTA1", "NORTHWESTA2", "NORTHWESTB1", "NORTHWESTB2"]);
    assert_eq(railway("gare1 Île1 île2").points, ["ÎLE1", "ÎLE2", "GARE1", "GARE2"]);
}

fn test_a_route_can_be_driven_with_its_settings() {
    seed(5);
    for trial in 0..40 {
        let layout = random_railway(6);
        let ends = layout.points.sample(2);
        let route = layout.route(ends[0], ends[1]);
        assert_eq(route != (), reachability(layout).reaches(ends[0], ends[1]));
        if route == () { continue; }
        let settings = route.settings.filter(|setting| setting.facing).map(|setting| setting.branch);
        let run = train(layout, ends[0], #{switches: "sprung", settings: settings, steps: route.points.len - 1});
        assert_eq(run.points, route.points);
    }
}

fn test_lazy_switches_remember_and_sprung_ones_do_not() {
    assert_eq(train(dumbbell()).points, ["A1", "C1", "A2", "B1", "A1", "C2", "A2", "B2", "A1"]);
    assert_eq(train(dumbbell(), #{switches: "sprung", settings: ["C2"]}).points, ["A1", "C2", "A2", "B1", "A1"]);
    assert_eq(train(dumbbell(), #{switches: ["sprung", "lazy"], steps: 8}).points.extract(4), ["A1", "C2", "A2", "B1", "A1"]);
}

fn test_a_train_stops_at_a_dead_end() {
    let run = train(railway("A1 B1 B2"), "A2", #{steps: 10});
    assert_eq([run.points, run.period], [["A2", "B1", "A1"], ()]);
    assert("dead end A2" in `${run}`);
}
