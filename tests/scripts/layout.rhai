fn methods() { ["stress", "spring", "guesser"] }
fn words() { ["cat", "hat", "bat", "coffee", "toffee", "tea", "cart", "zzzz"] }
fn pairs(points) { points.map(|p| [p.x, p.y]) }
fn apart(p, q) { hypot(p.x - q.x, p.y - q.y) }

fn reach(points) {
    let furthest = 0.0;
    for p in points {
        for q in points { furthest = max(furthest, apart(p, q)); }
    }
    furthest
}

fn grid(side) {
    let edges = [];
    for i in 0..side * side {
        if (i + 1) % side > 0 { edges.push([i, i + 1]); }
        if i + side < side * side { edges.push([i, i + side]); }
    }
    graph(edges)
}

fn test_force_steps_give_the_worked_values() {
    let start = [[1, 2], [3, 7]];
    assert_near(pairs(repulse(start)), [[0.533333, 0.833333], [4.733362, 11.333405]], 1e-6);
    let summed = repulse(start, #{strength: 25, in_turn: false});
    assert_near(pairs(summed), [[-0.666667, -2.166667], [4.666667, 11.166667]], 1e-6);
    let pulled = [[1.156613, 2.391533], [2.941307, 6.853266]];
    assert_near(pairs(attract(start, [[6.0 / 7, 0.5], [0.5, 8.0 / 9]])), pulled, 1e-6);
    let likeness = distance_matrix(["foo", "root"], #{metric: "similarity"});
    assert_near(pairs(attract(start, likeness)), pulled, 1e-6);
}

fn test_a_row_of_weights_moves_its_own_point() {
    assert_near(pairs(attract([[0, 0], [1, 0]], [[0, 1], [0, 0]])), [[0.5, 0], [1, 0]]);
}

fn test_the_original_guesser_is_repulse_then_attract() {
    let names = words() + ["dog", "frog", "log"];
    let map = layout(names, #{method: "guesser", original: true, steps: 0});
    let expected = attract(repulse(map.positions), distance_matrix(names, #{metric: "similarity"}));
    map.step();
    assert_near(pairs(map.positions), pairs(expected));
    assert_near(map.centre.x, expected.map(|p| p.x).mean());
    map.step(500);
    assert(!map.settled && map.steps_taken == 501);
}

fn test_stress_recovers_a_flat_shape() {
    let triangle = layout([[0, 3, 4], [3, 0, 5], [4, 5, 0]]).positions;
    assert_near([apart(triangle[0], triangle[1]), apart(triangle[1], triangle[2])], [3, 5], 0.01);
    assert(layout(grid(8)).stress < 0.02);
    assert(layout(grid(24)).stress < 0.014, "with pivots");
    assert(layout(grid(20), #{method: "spring"}).stress < 0.03, "with the tree");
}

fn test_stress_is_measured_at_the_best_scale() {
    let corners = [[0, 0], [5, 0], [5, 5], [99, 99]];
    let bent = layout(graph([[0, 1], [1, 2], [3]]), #{start: corners, steps: 0});
    let ratios = [1.0, 1.0, sqrt(2.0) / 2];
    let scale = ratios.sum() / ratios.map(|r| r * r).sum();
    assert_near(bent.stress, ratios.map(|r| (scale * r - 1) ** 2).mean());
}

fn test_words_and_their_matrix_give_the_same_layout() {
    for method in methods() {
        let options = #{method: method};
        let metric = if method == "guesser" { "similarity" } else { "levenshtein" };
        let matrix = distance_matrix(words(), #{metric: metric});
        assert_eq(layout(matrix, options).positions, layout(words(), options).positions, method);
    }
}

fn test_stepping_leads_to_the_settled_layout_and_spares_copies() {
    for method in methods() {
        let map = layout(words(), #{method: method, steps: 2, seed: 5});
        let copy = map;
        while !map.settled { map.step(7); }
        assert_eq(map.positions, layout(words(), #{method: method, seed: 5}).positions);
        assert(map.positions != layout(words(), #{method: method, seed: 6}).positions);
        assert_eq(copy.steps_taken, 2);
    }
}

fn test_points_that_start_together_part() {
    for method in methods() {
        for items in [["cat", "cat", "hat", "cart"], graph([[0, 1], [0, 2], [0, 3]])] {
            let points = layout(items, #{method: method, start: repeat([[1, 1]], 4)}).positions;
            let gaps = (0..3).map(|i| apart(points[i], points[i + 1]));
            assert(gaps.min() > 0.05 * reach(points), method);
        }
    }
}

fn test_nodes_with_the_same_neighbours_end_apart() {
    let star = [];
    for leaf in 1..400 { star.push([0, leaf]); }
    for items in [dataset("lesmis"), graph(star)] {
        for seed in 0..3 {
            let positions = layout(items, #{seed: seed}).positions;
            let spots = positions.map(|p| `${p.x.fixed(3)} ${p.y.fixed(3)}`);
            assert_eq(spots.unique().len(), spots.len());
        }
    }
}

fn test_pins_hold_and_the_rest_follows() {
    for method in methods() {
        let map = layout(dataset("karate"), #{method: method});
        let size = reach(map.positions);
        map.pin(0, [1000.25, -7]);
        assert(!map.settled);
        map.settle();
        assert_eq(map.position(0), point(1000.25, -7));
        assert(reach(map.positions) < 2 * size, method);
    }
}

fn test_a_second_component_neither_flies_off_nor_overlaps() {
    let triangles = graph([[0, 1], [1, 2], [2, 0], [3, 4], [4, 5], [5, 3], [6]]);
    for method in methods() {
        let points = layout(triangles, #{method: method}).positions;
        let side = apart(points[0], points[1]);
        assert(reach(points) < 14 * side, method);
        for p in points.extract(0, 3) {
            for q in points.extract(3) { assert(apart(p, q) > side / 2, method); }
        }
    }
}

fn test_one_long_word_does_not_squash_the_rest() {
    let long = "";
    long.pad(300, 'q');
    for method in methods() {
        let points = layout(words() + [long], #{method: method}).positions;
        assert(reach(points) < 6 * reach(points.extract(0, 7)), method);
    }
}

fn test_the_smallest_inputs_are_fine() {
    for method in methods() {
        for items in [
            [], ["a"], ["", ""], ["a", "a", "a"], ["a", "b"],
            graph([]), graph([[1, 1]]), [[0, 0], [0, 0]],
        ] {
            let map = layout(items, #{method: method});
            assert(map.settled && map.stress < 1e-3, method);
            assert(map.positions.all(|p| abs(p.x) + abs(p.y) < 1000), method);
        }
    }
}

fn test_the_guesser_gives_no_edge_to_the_order_of_typing() {
    let options = #{method: "guesser", seed: 3};
    let backwards = layout(words().reversed(), options);
    assert_eq(backwards.positions.reversed(), layout(words(), options).positions);
}

fn test_the_guesser_parks_a_word_that_resembles_none() {
    let map = layout(words(), #{method: "guesser"});
    let centre = map.centre;
    let totals = map.totals;
    let radii = map.positions.map(|p| apart(p, centre));
    assert(radii[7] == radii.max() && radii[7] < 3 * radii.extract(0, 7).max());
    let first_seven = layout(words().extract(0, 7), #{method: "guesser"});
    assert_eq(map.positions.extract(0, 7), first_seven.positions);
    assert_eq(map.totals[7], 0);
    assert_near(map.totals[0], words().extract(1).map(|word| similarity("cat", word)).sum());
    assert_near(map.centre.x, map.positions.map(|p, i| p.x * totals[i]).sum() / map.totals.sum());
}

fn test_every_kind_of_layout_finds_its_items_by_the_names_that_it_draws() {
    let words = ["Cat", "Zoë"];
    let inputs = [words, lexicon(words), distance_matrix(words), graph([words]), [[0, 1], [1, 0]]];
    let maps = inputs.map(|items| layout(items));
    for map in maps + [layout(words, #{ignore_case: true})] {
        let names = map.draw(#{labels: true}).texts.map("text");
        let by_name = names.map(|name| map.position(name).x);
        assert_eq(sorted(by_name), sorted(map.positions.map(|p| p.x)));
    }
}
