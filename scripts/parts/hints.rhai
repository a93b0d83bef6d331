//! The next move in a construction task, from what is on the sheet.
//
// Each textbook method below is followed on the pupil's own strokes, with the pupil's own openings,
// and throws a hint at the first move that is missing. `this` is the sheet's `arcs` and `lines`,
// and a count of the moves `found`.

// Places that are nearer than this are one.
const SAME = 1e-6;

/// Whether a task is a bundled one, and so has a method here.
fn has_method(problem) {
    if problem.name !in tasks() { return false; }
    let bundled = task(problem.name);
    bundled.text == problem.text && bundled.givens.keys() == problem.givens.keys()
}

/// A hint, or () if the method is at its end: `#{words, shape, points}`.
/// A triangle's corners are tried in each order, and the order that gets furthest wins.
fn from_method(problem, w) {
    let orders = if "CA" in problem.givens && problem.name != "copy-triangle" {
        ["ABC", "BCA", "CAB", "BAC", "CBA", "ACB"]
    } else {
        ["ABC"]
    };
    let newest_first = w.arcs;
    newest_first.reverse();
    let best = ();
    for arcs in [w.arcs, newest_first] {
        for order in orders {
            let sheet = #{w: w, arcs: arcs, lines: w.lines, found: 0};
            let givens = problem.givens;
            for (name, i) in graphemes(order) { givens[["A", "B", "C"][i]] = problem.givens[name]; }
            try {
                sheet.follow(problem.name, givens);
                return;
            } catch (hint) {
                if type_of(hint) != "map" || hint.words == () { throw hint; }
                if best == () || hint.found > best.found { best = hint; }
            }
        }
    }
    best
}

/// The same from a construction: its first line or circle that is not on the sheet.
fn from_plan(plan, w) {
    let sheet = #{arcs: w.arcs, lines: w.lines};
    for step in plan.steps.filter(|step| step.tool in ["line", "circle", "compass"]) {
        let shape = step.shape;
        let is_drawn = if step.tool == "line" {
            sheet.has_line(shape.vertices[0], shape.vertices[1])
        } else {
            sheet.has_circle(shape.centre, shape.radius)
        };
        if is_drawn { continue; }
        let points = step.from.map(|name| plan[name]);
        let what = if step.tool == "line" { "line" } else { "circle" };
        let words = `Draw the dashed ${what}, using the purple dots.`;
        return #{words: words, shape: shape, points: points};
    }
}

private fn follow(name, g) {
    switch name {
        "copy-segment" => this.carry(g.A, g.B, g.C),
        "copy-angle" => this.copy_angle(g.B, g.C, g.A, g.P, g.ray.vertices[1]),
        "copy-triangle" => this.build_triangle(g.ray, [g.A, g.B], [g.A, g.C], [g.B, g.C]),
        "triangle-from-lengths" => this.build_triangle(g.ray, [g.A, g.B], [g.C, g.D], [g.E, g.F]),
        "perpendicular-bisector" => this.bisect(g.A, g.B),
        "midpoint" => {
            this.bisect(g.A, g.B);
            this.need_line(g.A, g.B);
        }
        "angle-bisector" => this.bisect_angle(g.O, g.m.vertices[1], g.n.vertices[1]),
        "perpendicular-on-line" | "perpendicular-off-line" => this.drop_from(g.P, g.line),
        "parallel" => this.copy_to_parallel(g.P, g.line),
        "angle-60" => this.need_line(g.O, this.equilateral_on(g.ray)[1]),
        "angle-30" => {
            let ends = this.equilateral_on(g.ray);
            this.need_line(g.O, furthest(this.equal_arcs(ends[0], ends[1]), g.O));
        }
        "angle-45" => {
            let along = g.ray.vertices[1];
            this.drop_from(g.O, g.ray);
            this.bisect_angle(g.O, along, along.turned(90, g.O));
        }
        "centroid" => {
            for corners in [[g.A, g.B, g.C], [g.B, g.C, g.A]] {
                this.bisect(corners[0], corners[1]);
                this.need_line(corners[2], (corners[0] + corners[1]) / 2);
            }
        }
        "circumcentre" | "circumcircle" => {
            let centre = intersect(this.bisect(g.A, g.B), this.bisect(g.B, g.C))[0];
            if name == "circumcircle" { this.need_circle_through(centre, g.A); }
        }
        "incentre" | "incircle" => {
            let first = this.bisect_angle(g.A, g.B, g.C);
            let centre = intersect(first, this.bisect_angle(g.B, g.C, g.A))[0];
            if name == "incircle" { this.touch_a_side(centre, [g.AB, g.BC, g.CA]); }
        }
        "orthocentre" => {
            this.drop_from(g.A, segment(g.B, g.C));
            this.drop_from(g.B, segment(g.C, g.A));
        }
        "inscribed-triangle" => this.step_round(g.O, g.A, 3),
        "inscribed-hexagon" => this.step_round(g.O, g.A, 6),
        "inscribed-square" => {
            this.need_line(g.O, g.A);
            this.bisect(g.A, g.A.turned(180, g.O));
            this.join_up([0, 90, 180, 270].map(|degrees| g.A.turned(degrees, g.O)));
        }
        "tangent" => this.drop_from(g.A, this.need_line(g.O, g.A)),
        "circle-centre" => this.bisect_two_chords(g.circle),
        "square-incircle" => {
            this.bisect(g.A, g.B);
            this.need_line(g.A, g.C);
            this.need_circle_through((g.A + g.C) / 2, (g.A + g.B) / 2);
        }
    }
}

// The methods

private fn bisect(a, b) {
    let middle = (a + b) / 2;
    if !this.has_finished(middle, b.turned(90, middle)) {
        let ends = this.equal_arcs(a, b);
        this.need_line(ends[0], ends[1]);
    }
    line(middle, b.turned(90, middle))
}

private fn bisect_angle(vertex, p, q) {
    let inside = (toward(vertex, p, 1) + toward(vertex, q, 1)) / 2;
    if !this.has_finished(vertex, inside) {
        let arm = min(distance(vertex, p), distance(vertex, q));
        let radius = this.any_arc(vertex, 0, arm, 0.4 * arm, "that cuts both arms");
        let crossings = this.equal_arcs(toward(vertex, p, radius), toward(vertex, q, radius));
        this.need_line(vertex, furthest(crossings, vertex));
    }
    line(vertex, inside)
}

/// The perpendicular through a point, on or off a given line, ray or segment.
private fn drop_from(p, base) {
    let ends = base.vertices;
    let whole = line(ends[0], ends[1]);
    if this.has_finished(p, p + (ends[1] - ends[0]).turned(90)) { return; }
    let gap = distance(p, whole);
    let usual = if gap < global::SAME { 0.25 * distance(ends[0], ends[1]) } else { 1.3 * gap };
    let radius = this.any_arc(p, gap + global::SAME, 1e9, usual, "that cuts the line twice");
    let cuts = intersect(circle(p, radius), whole);
    if cuts.some(|cut| distance(cut, base) > global::SAME) && !this.has_line(ends[0], ends[1]) {
        this.suggest("Extend this line, so that the arc cuts it twice.", whole, ends);
    }
    this.need_line(p, furthest(this.equal_arcs(cuts[0], cuts[1]), p));
}

private fn copy_angle(vertex, p, q, at, along) {
    let arm = min(distance(vertex, p), distance(vertex, q));
    let radius = this.any_arc(vertex, 0, arm + global::SAME, 0.6 * arm, "that cuts both arms");
    this.need_same_arc(at, radius);
    let ends = [toward(vertex, p, radius), toward(vertex, q, radius)];
    let start = toward(at, along, radius);
    this.carry(ends[0], ends[1], start);
    let crossings = intersect(circle(at, radius), circle(start, distance(ends[0], ends[1])));
    // Of the two copies, this is the one that is not mirrored.
    let turn = (q - vertex).y * (p - vertex).x - (q - vertex).x * (p - vertex).y;
    this.need_line(at, crossings[if turn > 0 { 0 } else { 1 }]);
}

private fn copy_to_parallel(p, base) {
    let ends = base.vertices;
    let cuts = [];
    for drawn in this.lines.filter(|drawn| distance(p, drawn) < global::SAME) {
        cuts += intersect(drawn, base);
    }
    if cuts.is_empty() {
        let start = closest_point(base, p) + (ends[0] - ends[1]) / 4;
        this.suggest("Draw any line through P that crosses the line.", line(p, start), [p, start]);
    }
    let corner = cuts[0];
    let along = toward(corner, corner + ends[1] - ends[0], distance(corner, p));
    this.copy_angle(corner, p, along, p, p * 2 - corner);
}

private fn build_triangle(ray, base, near, far) {
    let start = ray.vertices[0];
    let end = toward(start, ray.vertices[1], distance(base[0], base[1]));
    this.carry(base[0], base[1], start);
    let apexes = intersect(this.carry(near[0], near[1], start), this.carry(far[0], far[1], end));
    let is_lower = this.has_line(start, apexes[1]) || this.has_line(end, apexes[1]);
    for corner in [start, end] { this.need_line(corner, apexes[if is_lower { 1 } else { 0 }]); }
}

/// The other two corners of an equilateral triangle at the start of a ray.
private fn equilateral_on(ray) {
    let ends = ray.vertices;
    let usual = 0.4 * distance(ends[0], ends[1]);
    let radius = this.any_arc(ends[0], 0, 1e9, usual, "that cuts the ray");
    let cut = toward(ends[0], ends[1], radius);
    this.need_same_arc(cut, radius);
    [cut, cut.turned(60, ends[0])]
}

private fn touch_a_side(centre, sides) {
    let side = sides[0];
    for other in sides {
        if this.has_line(centre, closest_point(other, centre)) { side = other; }
    }
    this.drop_from(centre, side);
    this.need_circle_through(centre, closest_point(side, centre));
}

/// The radius steps round a circle in six.
private fn step_round(centre, start, sides) {
    let corners = to_array(0..6).map(|i| start.turned(60 * i, centre));
    for i in 1..6 {
        let corner = corners[i];
        let is_cut = (this.arcs + this.lines).some(|drawn| distance(corner, drawn) < global::SAME);
        if !is_cut { this.need_circle_through(corners[i - 1], centre); }
    }
    this.join_up(corners.filter(|corner, i| i % (6 / sides) == 0));
}

private fn bisect_two_chords(rim) {
    let points = [];
    for p in this.w.points + this.w.arcs.map(|drawn| drawn.centre) {
        let is_new = points.all(|known| distance(known, p) > global::SAME);
        if is_new && distance(p, rim) < global::SAME { points.push(p); }
    }
    if points.is_empty() { points.push(rim.centre + point(rim.radius, 0).turned(170)); }
    while points.len() < 3 { points.push(points[-1].turned(-70, rim.centre)); }
    this.bisect(points[0], points[1]);
    this.bisect(points[-2], points[-1]);
}

private fn join_up(corners) {
    for (corner, i) in corners { this.need_line(corner, corners[(i + 1) % corners.len()]); }
}

// Single moves

private fn suggest(words, shape, points) {
    throw #{words: words, shape: shape, points: points, found: this.found};
}

private fn name_of(p) {
    let labels = this.w.labels;
    let names = labels.keys();
    names.find(|name| distance(labels[name], p) < global::SAME) ?? "the purple dot"
}

private fn from_to(a, b) {
    let names = [this.name_of(a), this.name_of(b)];
    if names[0] == names[1] { "one purple dot to the other" } else { names.join(" to ") }
}

private fn radii_about(centre) {
    let arcs = this.arcs.filter(|drawn| distance(drawn.centre, centre) < global::SAME);
    arcs.map(|drawn| drawn.radius)
}

private fn has_circle(centre, radius) {
    this.radii_about(centre).some(|drawn| abs(drawn - radius) < global::SAME)
}

private fn has_line(a, b) {
    let whole = line(a, b);
    this.lines.some(|drawn| drawn.vertices.all(|end| distance(end, whole) < global::SAME))
}

/// A line that is there already needs no hints, however it was made.
private fn has_finished(a, b) {
    const MOVES_IN_A_PART = 10;
    if !this.has_line(a, b) { return false; }
    this.found += MOVES_IN_A_PART;
    true
}

private fn need_line(a, b) {
    if !this.has_line(a, b) {
        this.suggest(`Draw the line from ${this.from_to(a, b)}.`, line(a, b), [a, b]);
    }
    this.found += 1;
    line(a, b)
}

private fn need_circle_through(centre, p) {
    if !this.has_circle(centre, distance(centre, p)) {
        let words = `Drag the compass from ${this.from_to(centre, p)}.`;
        this.suggest(words, circle(centre, p), [centre, p]);
    }
    this.found += 1;
}

private fn need_same_arc(centre, radius) {
    if !this.has_circle(centre, radius) {
        let name = this.name_of(centre);
        let words = if abs(this.w.opening - radius) < global::SAME {
            `Keep the opening, and tap ${name} with the compass.`
        } else {
            `Drag the compass from ${name} to the dashed arc, for the same opening as before.`
        };
        this.suggest(words, circle(centre, radius), [centre]);
    }
    this.found += 1;
}

/// The circle about a centre whose radius is the distance between two points.
private fn carry(a, b, centre) {
    let radius = distance(a, b);
    if !this.arcs.some(|drawn| abs(drawn.radius - radius) < global::SAME) {
        let words = `Take the length: drag the compass from ${this.from_to(a, b)}.`;
        this.suggest(words, circle(a, b), [a, b]);
    }
    this.need_same_arc(centre, radius);
    circle(centre, radius)
}

/// The radius of the pupil's arc about a centre, if one is within bounds.
private fn any_arc(centre, least, most, usual, purpose) {
    let radius = this.radii_about(centre).find(|radius| radius > least && radius < most);
    if radius == () {
        let words = `Draw any arc about ${this.name_of(centre)} ${purpose}.`;
        this.suggest(words, circle(centre, usual), [centre]);
    }
    this.found += 1;
    radius
}

/// Where two arcs of one opening about two points cross.
private fn equal_arcs(a, b) {
    let least = 0.51 * distance(a, b);
    let radii = (this.radii_about(a) + this.radii_about(b)).filter(|radius| radius > least);
    if radii.is_empty() {
        let words = `Drag the compass more than halfway from ${this.from_to(a, b)}.`;
        this.suggest(words, circle(a, 0.8 * distance(a, b)), [a, b]);
    }
    let opening = this.w.opening;
    let radius = radii.find(|radius| abs(radius - opening) < global::SAME) ?? radii[0];
    for other in radii {
        if this.has_circle(a, other) && this.has_circle(b, other) { radius = other; }
    }
    for centre in if this.has_circle(a, radius) { [a, b] } else { [b, a] } {
        this.need_same_arc(centre, radius);
    }
    intersect(circle(a, radius), circle(b, radius))
}

private fn toward(start, other, length) {
    start + (other - start) * (length / distance(start, other))
}

private fn furthest(points, from) {
    max(points, |p| distance(p, from))
}
