// A hand that carries out a construction in a workspace, with only the mode bar and one finger.
//
// `this` is the list of what the sheet has looked like after each touch.

/// The sheet after each touch, as the hand draws every line and circle of a construction.
fn perform(plan, sheet) {
    // This hand is exact, and snapping would pull its arbitrary points onto their neighbours.
    sheet.set_snap(false);
    let frames = [sheet];
    let crossings = plan.steps.filter(|step| step.tool in ["meet", "pick"]).map(|step| step.shape);
    for step in plan.steps.filter(|step| step.tool in ["line", "circle", "compass"]) {
        let points = step.from.map(|name| plan[name]);
        let wanted = points + crossings.filter(|p| distance(p, step.shape) < 1e-6);
        switch step.tool {
            "line" => frames.draw_line(points[0], points[1], wanted),
            _ => frames.draw_circle(step, points),
        }
    }
    frames
}

// The stroke runs a little past every point that is wanted on it.
private fn draw_line(a, b, wanted) {
    let way = (b - a) / distance(a, b);
    let places = wanted.map(|p| (p.x - a.x) * way.x + (p.y - a.y) * way.y);
    this.lay_ruler(a + way * (min(places) - 1), a + way * (max(places) + 1));
    let ruler = this[-1].ruler;
    this.stroke("draw", (0..=4).map(|i| ruler.pos + (ruler.end - ruler.pos) * i / 4));
}

private fn draw_circle(step, points) {
    let centre = points[0];
    switch points.len() {
        1 => this.lay_ruler(centre, centre + [step.shape.radius, 0]),
        2 => this.lay_ruler(centre, points[1]),
        3 => {
            this.lay_ruler(points[1], points[2]);
            this.carry_ruler(centre);
        }
    }
    let end = this[-1].ruler.end;
    this.stroke("draw", (0..=12).map(|i| end.turned(30 * i, centre)));
}

private fn carry_ruler(to) {
    let from = this[-1].ruler.pos;
    if distance(from, to) > 1e-12 { this.stroke("ruler", [from, (from + to) / 2, to]); }
}

// A finger on the ruler's end turns it if it first moves across,
// and stretches it if it first moves along.
private fn lay_ruler(start, end) {
    this.carry_ruler(start);
    let ruler = this[-1].ruler;
    let way = (end - start) / distance(start, end);
    let across = ruler.end + point(0, 1).turned(ruler.angle);
    this.stroke("ruler", [ruler.end, across, start + way * ruler.length]);
    let tip = this[-1].ruler.end;
    if distance(tip, end) > 1e-12 { this.stroke("ruler", [tip, tip + way, end]); }
}

private fn stroke(mode, path) {
    let sheet = this[-1];
    sheet.set_mode(mode);
    for p in path {
        sheet.touch([#{id: 1, x: p.x, y: p.y}]);
        this.push(sheet);
    }
    sheet.touch([]);
    this.push(sheet);
}
