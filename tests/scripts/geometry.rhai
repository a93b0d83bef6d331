fn failure(work) {
    try { work.call(); } catch (error) { return error; }
    throw "it did not fail";
}

fn square() {
    polygon([[0, 0], [4, 0], [4, 4], [0, 4]])
}

fn test_crossings_come_in_order_along_the_first_line() {
    let c = circle([0, 0], 5);
    assert_near(intersect(line([9, 3], [8, 3]), c), [[4, 3], [-4, 3]]);
    assert_near(intersect(c, line([8, 3], [9, 3])), [[-4, 3], [4, 3]]);
    assert_near(intersect(square(), line([9, 1], [8, 1])), [[4, 1], [0, 1]]);
    assert_near(intersect(circle([0, 0], 2), square()), [[2, 0], [0, 2]]);
}

fn test_of_two_circles_the_left_crossing_is_first() {
    assert_near(intersect(circle([0, 0], 5), circle([8, 0], 5)), [[4, 3], [4, -3]]);
    assert_near(intersect(circle([8, 0], 5), circle([0, 0], 5)), [[4, -3], [4, 3]]);
}

fn test_a_tangent_gives_one_point_at_any_size_and_place() {
    for size in [1e-9, 1e-3, 1, 1e3, 1e9] {
        for turn in [0, 17, 133] {
            let place = |shape| shape.turned(turn).moved([1000, -70]).scaled(size);
            let unit = place.call(circle([0, 0], 1));
            for touching in [
                line([-3, 1], [2, 1]), circle([0, 3], 2), circle([0, 0.5], 0.5),
                segment([0, 1], [5, 1]),
            ] {
                let found = intersect(unit, place.call(touching));
                assert_near(found, [place.call(point(0, 1))], size * 1e-6);
            }
            assert_eq(intersect(unit, place.call(line([-3, 1.00001], [2, 1.00001]))), []);
            assert_eq(intersect(unit, place.call(line([-3, 0.99999], [2, 0.99999]))).len(), 2);
        }
    }
}

fn test_shapes_end_where_they_end() {
    let wall = line([5, 0], [5, 1]);
    assert_eq(intersect(segment([0, 0], [4, 0]), wall), []);
    assert_eq(intersect(segment([0, 0], [5, 0]), wall), [[5, 0]]);
    assert_eq(intersect(ray([0, 0], [1, 0]), wall), [[5, 0]]);
    assert_eq(intersect(ray([0, 0], [-1, 0]), wall), []);
    assert_near(intersect(arc([0, 0], 5, 170, 190), line([0, 0], [1, 0])), [[-5, 0]]);
    assert_near(intersect(square(), line([0, 0], [1, 1])), [[0, 0], [4, 4]]);
}

fn test_a_shared_stretch_gives_no_points_but_a_shared_end_does() {
    assert_eq(intersect(segment([0, 0], [2, 0]), segment([1, 0], [3, 0])), []);
    assert_eq(intersect(segment([0, 0], [2, 0]), ray([2, 0], [3, 0])), [[2, 0]]);
    assert_eq(intersect(line([0, 0], [1, 0]), line([0, 1], [1, 1])), []);
    assert_eq(intersect(circle([0, 0], 1), circle([0, 0], 1)), []);
    assert_eq(intersect(arc([0, 0], 1, 0, 180), arc([0, 0], 1, 180, 360)), [[1, 0], [-1, 0]]);
    assert_eq(intersect([2, 0], square()), [[2, 0]]);
    assert_eq(intersect([2, 2], square()), []);
}

fn test_measures() {
    let dart = polygon([[0, 0], [4, 0], [1, 1], [0, 4]]);
    assert_near(sum(dart.angles), 360);
    assert(dart.angles[2] > 180);
    assert_eq([square().area, square().length, square().centre, dart.area], [16, 16, [2, 2], 4]);
    assert_near(arc([0, 0], 2, 0, 90).length, PI());
    assert_near(distance(circle([0, 0], 5), circle([1, 0], 1)), 3);
    assert_near(distance(line([0, 0], [1, 1]), line([0, 2], [1, 3])), sqrt(2));
    assert_near(distance(arc([0, 0], 1, 0, 90), [0, -1]), sqrt(2));
}

fn test_containment() {
    let notched = polygon([[0, 0], [4, 0], [4, 4], [2, 1], [0, 4]]);
    assert(notched.contains([2, 0.5]) && notched.contains([4, 2]) && !notched.contains([2, 3]));
    assert(!notched.contains(segment([0, 4], [4, 4])));
    assert(square().contains(notched));
    assert(square().contains(circle([2, 2], 2)) && !square().contains(circle([2, 2], 2.1)));
    assert(line([0, 0], [1, 0]).contains(ray([5, 0], [4, 0])));
    assert(!ray([0, 0], [1, 0]).contains(line([0, 0], [1, 0])));
}

fn test_congruence_and_similarity() {
    let t = polygon([[0, 0], [5, 0], [1, 3]]);
    let image = t.mirrored(line([1, 7], [3, 2])).turned(33, [4, 4]);
    assert(congruent(t, polygon([image.vertices[1], image.vertices[0], image.vertices[2]])));
    assert(similar(t, image.scaled(1000)) && !congruent(t, image.scaled(1.001)));
    assert(!similar(square(), polygon([[0, 0], [5, 0], [8, 4], [3, 4]])));
    assert(!similar(arc([0, 0], 1, 0, 90), arc([0, 0], 1, 0, 91)) && !similar(t, square()));
    assert_near(arc([0, 0], 1, 0, 90).mirrored(line([0, 0], [1, 0])).vertices, [[0, -1], [1, 0]]);
}

fn test_degenerate_shapes_are_errors() {
    assert("two different points" in failure(|| line([1, 1], [1, 1])));
    assert("radius" in failure(|| circle([1, 1], [1, 1])));
    assert("radius" in failure(|| circle([0, 0], -1)));
    assert("sweeps 0" in failure(|| arc([0, 0], 1, 30, 30)));
    assert("one line" in failure(|| polygon([[0, 0], [1, 1], [2, 2]])));
    assert("closes itself" in failure(|| polygon([[0, 0], [1, 0], [0, 1], [0, 0]])));
    assert("too far" in failure(|| square().scaled(1e200)));
    assert("two different points" in failure(|| angle([0, 0], [0, 0], [1, 1])));
    assert("no `length`" in failure(|| ray([0, 0], [1, 0]).length));
}

fn test_large_polygons_are_compared_or_refused_at_once() {
    let regular = |sides| polygon((0..sides).map(|i| point(1, 0).turned(i * 360.0 / sides)));
    let many = regular.call(200);
    assert_eq(intersect(many, many.turned(0.9)).len(), 400);
    assert_near(distance(many, many.moved([3, 0])), 1);
    assert(many.contains(many.scaled(0.9)));
    let huge = regular.call(1001);
    assert("too large" in failure(|| distance(huge, huge)));
    assert("too many sides" in failure(|| huge.contains(circle([0, 0], 0.5))));
}

fn test_a_sketch_names_corners_and_writes_measures() {
    let shapes = #{PQR: polygon([[0, 0], [4, 0], [0, 3]]), m: line([0, -1], [1, -1])};
    let fig = sketch(shapes, #{measures: true});
    let labels = sorted(fig.texts.map(|t| t.text));
    assert_eq(labels, ["3", "36.9°", "4", "5", "53.1°", "P", "Q", "R", "m"]);
}

fn test_a_point_that_several_shapes_name_is_labelled_once() {
    let shapes = #{A: [0, 0], AB: segment([0, 0], [4, 0]), ABC: polygon([[0, 0], [4, 0], [0, 3]])};
    for fig in [draw(shapes), draw(workspace(shapes), #{tools: false})] {
        assert_eq(sorted(fig.texts.map(|t| t.text)), ["A", "B", "C"]);
    }
}

fn test_the_problem_language_gives_the_specified_vertices() {
    let p = read_problem("shapes.geom");
    let kinds = p.shapes.map(|shape| shape.kind);
    assert_eq(kinds, ["point", "polygon", "polygon", "circle", "segment", "polygon"]);
    assert_near(p.shapes[1].vertices, [[5, 3], [10.9772, 3.5229], [3.9061, 10.5940]], 0.0001);
    let corners = p.shapes[2].vertices;
    assert_near(corners[0] + corners[2], corners[1] + corners[3]);
    assert_near(p.shapes[5].vertices, [[-16, 4], [-10, 4], [-10, 6], [-14, 4 + sqrt(12)]]);
    assert_eq(p.texts, [#{pos: [-10, 13], text: "Copy the triangle"}]);
    assert_eq(problem(p.text), p);
}

fn test_a_problem_reads_as_people_type_it() {
    let clean = problem(`Circle { pos = (-1, 2), r = 3, label = "c", manipulable = true }`);
    let untidy = "\ufeff// a disc\r\n"
        + "circle{POS=(−1,+2.0),\r\n R=3e0, label=“c”, manipulable=TRUE,}\r\n";
    assert_eq(problem(untidy), clean);
}

fn test_a_problem_s_errors_have_a_line_and_a_column() {
    for example in [
        ["Circel { }", "line 1, column 1: unknown shape"],
        [
            "Point { pos = (0, 0) }\nCircle { pos = (0, 0), radius = 2 }",
            "line 2, column 24: unknown Circle key",
        ],
        ["Point { pos = (0, 0), pos = (1, 1) }", "line 1, column 23: `pos` is given twice"],
        ["\r\r  Circle { pos = (0, 0) }", "line 3, column 3: this Circle is missing `r`"],
        ["Circle { pos = 3, r = 1 }", "line 1, column 16: `pos` takes a point"],
        ["Circle { pos = (0, 0), r = 0 }", "line 1, column 28: the length `r`"],
        ["Circle { pos = (0, 0), r = 2,5 }", "decimal with a point"],
        [
            "Point { pos = (0, 0), scalable = 1 }",
            "line 1, column 34: `scalable` takes true or false",
        ],
        ["Point { pos = (0, 0)", "line 1, column 21: expected `,` or `}`"],
        [
            "Triangle { pos = (0, 0), b = 1, s = 2, theta = 180 }",
            "line 1, column 1: this Triangle has collapsed",
        ],
    ] {
        let error = failure(|| problem(example[0]));
        assert(example[1] in error, error);
    }
}
