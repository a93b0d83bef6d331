//! Worked solutions.
//
// One for each bundled task, as a teacher would show it. The solver never reads these.

/// The worked solution of a bundled task.
///
/// ```rhai
/// let worked = solution("perpendicular-bisector");
/// assert_eq(worked.captions[2], "Draw the line through C and D.");
/// worked.save("steps.png");
/// ```
fn solution(name) {
    let problem = task(name);
    let c = construction(problem);
    switch problem.name ?? "" {
        "copy-segment" => {
            c.compass("k", "C", "A", "B");
            c.meet("D", "k", "ray");
        }
        "copy-angle" => {
            c.circle("b", "B", "A");
            c.meet("D", "b", "BC");
            c.compass("p", "P", "B", "A");
            c.meet("Q", "p", "ray");
            c.compass("q", "Q", "D", "A");
            c.meet("R", "p", "q");
            c.line("arm", "P", "R");
        }
        "copy-triangle" => c.build_triangle(["D", "E", "F"], ["A", "B"], ["A", "C"], ["B", "C"]),
        "triangle-from-lengths" => {
            c.build_triangle(["P", "Q", "R"], ["A", "B"], ["C", "D"], ["E", "F"]);
        }
        "perpendicular-bisector" => c.perpendicular_bisector("m", "A", "B"),
        "midpoint" => {
            c.perpendicular_bisector("m", "A", "B");
            c.line("AB", "A", "B");
            c.meet("M", "m", "AB");
        }
        "angle-bisector" => {
            c.pick("A", [0, -4], "m");
            c.circle("o", "O", "A");
            c.meet("B", "o", "n");
            c.angle_bisector("bisector", "A", "O", "B");
        }
        "perpendicular-on-line" => {
            // The angle in a semicircle is right.
            c.pick("O", [3, 3]);
            c.circle("o", "O", "P");
            c.meet("A", "o", "line");
            c.line("diameter", "A", "O");
            c.meet("B", "diameter", "o");
            c.line("m", "P", "B");
        }
        "perpendicular-off-line" => c.perpendicular("m", "line", "P"),
        "parallel" => c.parallel("m", "line", "P"),
        "angle-60" => {
            c.pick("A", [2, -2], "ray");
            c.circle("o", "O", "A");
            c.circle("a", "A", "O");
            c.meet("B", "o", "a");
            c.line("arm", "O", "B");
        }
        "angle-30" => {
            // An angle at the circumference is half that at the centre.
            c.double_along_ray();
            c.circle("b", "B", "A");
            c.meet("C", "a", "b");
            c.line("arm", "O", "C");
        }
        "angle-45" => {
            c.double_along_ray();
            c.perpendicular_bisector("m", "O", "B");
            c.meet("E", "m", "a", [0, 9]);
            c.line("arm", "O", "E");
        }
        "centroid" => {
            c.perpendicular_bisector("m", "A", "B");
            c.meet("M", "m", "AB");
            c.line("CM", "C", "M");
            c.perpendicular_bisector("n", "B", "C");
            c.meet("N", "n", "BC");
            c.line("AN", "A", "N");
            c.meet("G", "CM", "AN");
        }
        "circumcentre" => c.build_circumcentre(),
        "circumcircle" => {
            c.build_circumcentre();
            c.circle("circumcircle", "O", "A");
        }
        "incentre" => c.build_incentre(),
        "incircle" => {
            c.build_incentre();
            c.perpendicular("radius", "AB", "I");
            c.meet("T", "radius", "AB");
            c.circle("incircle", "I", "T");
        }
        "orthocentre" => {
            c.perpendicular("m", "AB", "C");
            c.perpendicular("n", "BC", "A");
            c.meet("H", "m", "n");
        }
        "inscribed-triangle" => {
            c.line("diameter", "A", "O");
            c.meet("P", "diameter", "circle");
            c.circle("p", "P", "O");
            c.meet(["B", "C"], "circle", "p");
            c.join_corners(["A", "B", "C"]);
        }
        "inscribed-square" => {
            // Lines from the far corner C to the ends of a diameter of `q` meet at a right angle.
            c.circle("a", "A", "O");
            c.meet(["P", "Q"], "a", "circle");
            c.line("m", "O", "Q");
            c.circle("q", "Q", "P");
            c.meet("C", "q", "circle");
            c.meet(["E", "F"], "m", "q");
            c.line("CE", "C", "E");
            c.meet("B", "CE", "circle");
            c.line("CF", "C", "F");
            c.meet("D", "CF", "circle");
            c.line("AB", "A", "B");
            c.line("AD", "A", "D");
        }
        "inscribed-hexagon" => {
            c.circle("a", "A", "O");
            c.meet(["B", "F"], "circle", "a");
            c.line("diameter", "A", "O");
            c.meet("D", "diameter", "circle");
            c.circle("d", "D", "O");
            c.meet(["E", "C"], "circle", "d");
            c.join_corners(["A", "B", "C", "D", "E", "F"]);
        }
        "tangent" => {
            // The angle between a tangent and a chord equals the angle that the chord makes at
            // the circumference.
            c.pick("B", [2, 6], "circle");
            c.circle("b", "B", "A");
            c.meet("C", "b", "circle");
            c.circle("a", "A", "C");
            c.meet("D", "a", "b");
            c.line("tangent", "A", "D");
        }
        "circle-centre" => {
            c.pick("A", [-6, 2], "circle");
            c.pick("B", [0, 6], "circle");
            c.perpendicular_bisector("m", "A", "B");
            c.meet("E", "b", "circle");
            c.perpendicular_bisector("n", "B", "E");
            c.meet("O", "m", "n");
        }
        "square-incircle" => {
            c.perpendicular_bisector("m", "A", "B");
            c.meet("M", "m", "AB");
            c.line("diagonal", "A", "C");
            c.meet("O", "m", "diagonal");
            c.circle("incircle", "O", "M");
        }
        _ => fail("only the bundled tasks have worked solutions", "solve(task) finds one"),
    }
    c
}

// Three lengths, each a pair of points, laid out from the ray's start.
private fn build_triangle(corners, base, near, far) {
    this.compass("base", corners[0], base[0], base[1]);
    this.meet(corners[1], "base", "ray");
    this.compass("near", corners[0], near[0], near[1]);
    this.compass("far", corners[1], far[0], far[1]);
    this.meet(corners[2], "near", "far");
    this.line((), corners[0], corners[2]);
    this.line((), corners[1], corners[2]);
}

// A on the ray, and B twice as far from O.
private fn double_along_ray() {
    this.pick("A", [-2, -2], "ray");
    this.circle("a", "A", "O");
    this.meet("B", "a", "ray");
}

private fn build_circumcentre() {
    this.perpendicular_bisector("m", "A", "B");
    this.perpendicular_bisector("n", "B", "C");
    this.meet("O", "m", "n");
}

// The two bisectors share their first circles.
private fn build_incentre() {
    this.angle_bisector("m", "B", "A", "C");
    this.angle_bisector("n", "A", "B", "C");
    this.meet("I", "m", "n");
}

private fn join_corners(corners) {
    for (corner, i) in corners {
        this.line((), corner, corners[(i + 1) % corners.len()]);
    }
}
