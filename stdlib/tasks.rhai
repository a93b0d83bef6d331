//! Tasks.
//
// The New York Regents constructions, and some puzzles whose best known counts come from the game
// Euclidea. The other pars are the solver's best. A goal is computed, never constructed, so it
// tells the solver nothing. The answers are in solutions.rhai. A school par is what the usual
// textbook method takes, where that is more.

/// The names of the bundled tasks.
///
/// ```rhai
/// assert("midpoint" in tasks());
/// ```
fn tasks() {
    definitions().map(|definition| definition.name)
}

/// A bundled task, by name.
///
/// ```rhai
/// assert_eq(task("midpoint").par, 4);
/// task("incircle").save("worksheet.svg");
/// ```
fn task(name) {
    if type_of(name) == "task" { return name; }
    if type_of(name) != "string" { throw "expected a task's name, or a map that defines one"; }
    let wanted = name.to_lower();
    wanted.replace("center", "centre");
    let definition = definitions().find(|definition| definition.name == wanted);
    if definition == () {
        let closest = nearest(wanted, tasks(), #{k: 1, max: 4}).get(0);
        let guess = if closest == () { "" } else { "did you mean `" + closest.word + "`? " };
        let cure = `${guess}The choices are: ${tasks().join(", ")}`;
        fail("unknown task `" + name + "`", cure);
    }
    definition.task()
}

private fn definitions() {
    let triangle = #{A: [-5, -5], B: [4, -5], C: [1.5, 7]};
    let sides = |p| #{ABC: polygon([p.A, p.B, p.C])};
    let radius = #{O: [0, 0], A: [5, 3]};
    let disc = |p| #{O: p.O, A: p.A, circle: circle(p.O, p.A)};
    [
        #{
            name: "copy-segment",
            text: "Mark the point of the ray that is as far from C as B is from A.",
            free: #{A: [-8, 3], B: [-1, 6], C: [-7, -4], along: [7, -3]},
            given: |p| #{AB: segment(p.A, p.B), C: p.C, ray: ray(p.C, p.along)},
            goal: |p| [[toward(p.C, p.along, distance(p.A, p.B))]],
            tools: ["rigid"],
            par: 1,
        },
        #{
            name: "copy-angle",
            text: "Copy the angle ABC, with its vertex at P and one arm along the ray.",
            free: #{A: [-7, 3], B: [-11, -3], C: [-3, -4], P: [1, -3], along: [12, -2]},
            given: |p| #{
                BA: segment(p.B, p.A), BC: segment(p.B, p.C),
                P: p.P, ray: ray(p.P, p.along),
            },
            goal: |p| arms(p.P, p.along, angle(p.A, p.B, p.C)),
            tools: ["rigid"],
            par: 4,
        },
        #{
            name: "copy-triangle",
            text: "Copy the triangle ABC, with A at D and AB along the ray.",
            free: #{A: [-12, -3], B: [-3, -4], C: [-6, 3], D: [1, -3], along: [12, -2]},
            given: |p| #{ABC: polygon([p.A, p.B, p.C]), D: p.D, ray: ray(p.D, p.along)},
            goal: |p| triangles(
                p.D, p.along, distance(p.A, p.B), distance(p.A, p.C), distance(p.B, p.C)
            ),
            tools: ["rigid"],
            par: 5,
        },
        #{
            name: "triangle-from-lengths",
            text: "Construct a triangle PQR with Q on the ray, so that PQ=AB, PR=CD and QR=EF.",
            free: #{
                A: [-13, 4], B: [-4, 4], C: [-13, 0], D: [-5, 0], E: [-13, -4], F: [-7, -4],
                P: [0, -3], along: [12, -2],
            },
            given: |p| #{
                AB: segment(p.A, p.B), CD: segment(p.C, p.D), EF: segment(p.E, p.F),
                P: p.P, ray: ray(p.P, p.along),
            },
            goal: |p| triangles(
                p.P, p.along, distance(p.A, p.B), distance(p.C, p.D), distance(p.E, p.F)
            ),
            tools: ["rigid"],
            par: 5,
        },
        #{
            name: "perpendicular-bisector",
            text: "Construct the perpendicular bisector of AB.",
            free: #{A: [-5, -1], B: [5, 1]},
            given: |p| #{AB: segment(p.A, p.B)},
            goal: |p| [[square_to((p.A + p.B) / 2, p.B - p.A)]],
            par: 3,
        },
        #{
            name: "midpoint",
            text: "Construct the midpoint of A and B.",
            free: #{A: [-5, -1], B: [5, 1]},
            given: |p| #{A: p.A, B: p.B},
            goal: |p| [[(p.A + p.B) / 2]],
            par: 4,
        },
        #{
            name: "angle-bisector",
            text: "Bisect the angle at O.",
            free: #{O: [-8, -5], m: [8, -4], n: [0, 8]},
            given: |p| #{O: p.O, m: ray(p.O, p.m), n: ray(p.O, p.n)},
            goal: |p| [[ray(p.O, (toward(p.O, p.m, 1) + toward(p.O, p.n, 1)) / 2)]],
            par: 4,
        },
        #{
            name: "perpendicular-on-line",
            text: "Construct the perpendicular to the line at P.",
            free: #{left: [-8, -2], right: [8, 0]},
            given: |p| #{line: line(p.left, p.right), P: (p.left + p.right) / 2},
            goal: |p| [[square_to((p.left + p.right) / 2, p.right - p.left)]],
            par: 3,
            school_par: 4,
        },
        #{
            name: "perpendicular-off-line",
            text: "Construct the perpendicular from P to the line.",
            free: #{left: [-8, -1], right: [8, 1], P: [-1, 5]},
            given: |p| #{line: line(p.left, p.right), P: p.P},
            goal: |p| [[square_to(p.P, p.right - p.left)]],
            par: 3,
            school_par: 4,
        },
        #{
            name: "parallel",
            text: "Construct the parallel to the line through P.",
            free: #{left: [-8, -3], right: [8, -1], P: [-1, 3]},
            given: |p| #{line: line(p.left, p.right), P: p.P},
            goal: |p| [[line(p.P, p.P + p.right - p.left)]],
            par: 4,
            school_par: 5,
        },
        angle_task(60, 3, 3),
        angle_task(30, 3, 5),
        angle_task(45, 5, 7),
        #{
            name: "centroid",
            text: "Construct the centroid of the triangle, where its medians meet.",
            free: triangle,
            given: sides,
            goal: |p| [[(p.A + p.B + p.C) / 3]],
            par: 8,
        },
        #{
            name: "circumcentre",
            text: "Construct the circumcentre: the point equally far from A, B and C.",
            free: triangle,
            given: sides,
            goal: |p| [[circumcentre(p)]],
            par: 6,
        },
        #{
            name: "incentre",
            text: "Construct the incentre: "
                + "the point inside that is equally far from the three sides.",
            free: triangle,
            given: sides,
            goal: |p| [[incentre(p)]],
            par: 6,
            school_par: 8,
        },
        #{
            name: "orthocentre",
            text: "Construct the orthocentre of the triangle, where its altitudes meet.",
            free: triangle,
            given: sides,
            goal: |p| [[p.A + p.B + p.C - circumcentre(p) * 2]],
            par: 6,
            school_par: 8,
        },
        #{
            name: "circumcircle",
            text: "Construct the circle through A, B and C.",
            free: triangle,
            given: sides,
            goal: |p| [[circle(circumcentre(p), p.A)]],
            par: 7,
        },
        #{
            name: "incircle",
            text: "Construct the circle that touches all three sides of the triangle.",
            free: triangle,
            given: sides,
            goal: |p| [[circle(incentre(p), distance(incentre(p), line(p.A, p.B)))]],
            par: 8,
            school_par: 13,
        },
        #{
            name: "inscribed-triangle",
            text: "Inscribe an equilateral triangle in the circle, with a corner at A.",
            free: radius,
            given: disc,
            goal: |p| [[regular(p, 3)]],
            par: 5,
            school_par: 8,
        },
        #{
            name: "inscribed-square",
            text: "Inscribe a square in the circle, with a corner at A.",
            free: radius,
            given: disc,
            goal: |p| [[regular(p, 4)]],
            par: 7,
            school_par: 8,
        },
        #{
            name: "inscribed-hexagon",
            text: "Inscribe a regular hexagon in the circle, with a corner at A.",
            free: radius,
            given: disc,
            goal: |p| [[regular(p, 6)]],
            par: 8,
            school_par: 12,
        },
        #{
            name: "tangent",
            text: "Construct the tangent to the circle at A.",
            free: radius,
            given: disc,
            goal: |p| [[square_to(p.A, p.A - p.O)]],
            par: 3,
            school_par: 5,
        },
        #{
            name: "circle-centre",
            text: "Construct the centre of the circle.",
            free: radius,
            given: |p| #{circle: circle(p.O, p.A)},
            goal: |p| [[p.O]],
            par: 5,
            school_par: 6,
        },
        #{
            name: "square-incircle",
            text: "Construct the circle that touches all four sides of the square.",
            free: #{O: [0, 0], A: [-4, -4]},
            given: |p| #{ABCD: regular(p, 4)},
            goal: |p| [[circle(p.O, distance(p.O, p.A) / sqrt(2.0))]],
            par: 5,
        },
    ]
}

private fn angle_task(degrees, par, school_par) {
    #{
        name: `angle-${degrees}`,
        text: `Construct an angle of ${degrees}° at O, with the ray as one arm.`,
        free: #{O: [-7, -3], along: [7, -2]},
        given: |p| #{O: p.O, ray: ray(p.O, p.along)},
        goal: |p| arms(p.O, p.along, degrees),
        par: par,
        school_par: school_par,
    }
}

// The point at a distance from `start`, in the direction of `other`.
private fn toward(start, other, length) {
    start + (other - start) * (length / distance(start, other))
}

private fn square_to(place, direction) {
    line(place, place + direction.turned(90))
}

// The second arm of an angle, on either side of the first.
private fn arms(vertex, along, degrees) {
    [degrees, -degrees].map(|turn| [ray(vertex, along.turned(turn, vertex))])
}

// A triangle with its base along a ray, on either side.
// Lengths that make none give no alternatives.
private fn triangles(start, along, base, near, far) {
    let end = toward(start, along, base);
    intersect(circle(start, near), circle(end, far)).map(|apex| [polygon([start, end, apex])])
}

private fn regular(p, sides) {
    polygon((0..sides).map(|i| p.A.turned(360.0 * i / sides, p.O)))
}

private fn circumcentre(p) {
    intersect(square_to((p.A + p.B) / 2, p.B - p.A), square_to((p.A + p.C) / 2, p.C - p.A))[0]
}

private fn incentre(p) {
    let a = distance(p.B, p.C);
    let b = distance(p.C, p.A);
    let c = distance(p.A, p.B);
    (p.A * a + p.B * b + p.C * c) / (a + b + c)
}
