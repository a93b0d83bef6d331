//! The construction tasks as an environment for an agent in any language: JSON lines in and out.
//
// Usage: algoslate run geom-env
// Each request is a map with an "op", and gets one line in reply.
// docs/constructions.md has the protocol.

const OPS = ["reset", "observe", "act", "undo", "verdict"];

fn pair(p) { [p.x, p.y] }

fn described(shape) {
    if shape.kind == "point" { return #{kind: "point", at: pair(shape)}; }
    let about = #{kind: shape.kind};
    if shape.kind != "circle" { about.points = shape.vertices.map(|p| pair(p)); }
    if shape.kind in ["circle", "arc"] {
        about += #{centre: pair(shape.centre), radius: shape.radius};
    }
    about
}

fn observation(world) {
    let shapes = world.work.shapes;
    for name in shapes.keys() { shapes[name] = described(shapes[name]); }
    let ruler = world.sheet.ruler;
    #{
        text: world.problem.text,
        par: world.problem.par,
        tools: world.problem.tools,
        shapes: shapes,
        moves: world.work.moves,
        solved: check(world.problem, world.work).ok,
        mode: world.sheet.mode,
        gesture: world.sheet.gesture,
        ruler: #{start: pair(ruler.pos), end: pair(ruler.end)},
    }
}

fn after_move(world, request) {
    let arities = #{
        line: [2], circle: [2], meet: [2, 3], pick: [1, 2], compass: [3],
        perpendicular_bisector: [2], angle_bisector: [3], perpendicular: [2], parallel: [2],
    };
    if type_of(request.move) != "string" || !(request.move in arities) {
        throw `"move" must be one of: ${arities.keys().join(", ")}`;
    }
    let args = request.args;
    if type_of(args) != "array" || !(args.len() in arities[request.move]) {
        throw `"args" of ${request.move} must be an array of ${arities[request.move].join(" or ")}`;
    }
    let work = world.work;
    let verb = Fn(request.move);
    switch args.len() {
        1 => work.call(verb, request.name, args[0]),
        2 => work.call(verb, request.name, args[0], args[1]),
        3 => work.call(verb, request.name, args[0], args[1], args[2]),
    }
    world.work = work;
    // Fingers can then snap to it.
    world.sheet.set_problem(work.shapes);
    world
}

fn after_fingers(world, request) {
    let seen = world.sheet.drawing.len();
    if request.mode != () {
        if !(request.mode in ["ruler", "draw"]) { throw `"mode" must be "ruler" or "draw"`; }
        world.sheet.set_mode(request.mode);
    }
    if request.touch != () { world.sheet.touch(request.touch); }
    if request.tap != () { world.sheet.tap(request.tap); }
    world.work.record(world.sheet.drawing.extract(seen));
    world
}

fn after_action(world, request) {
    if request.move != () { return after_move(world, request); }
    if request.mode == () && request.touch == () && request.tap == () {
        throw `an act needs a "move", or any of "mode", "touch" and "tap"`;
    }
    after_fingers(world, request)
}

// The reply to a request.
// `this` is the list of worlds so far: one after each act that added a step.
fn reply(request) {
    if type_of(request) != "map" || !(request.op in global::OPS) {
        throw `a request is a map whose "op" is one of: ${global::OPS.join(", ")}`;
    }
    if request.op == "reset" {
        let problem = task(request.task);
        this = [#{problem: problem, work: construction(problem), sheet: workspace(problem.givens)}];
    }
    if this.is_empty() { throw `there is no task yet: send {"op": "reset", "task": "midpoint"}`; }
    let answer = #{};
    let pictured = ();
    switch request.op {
        "act" => {
            let world = after_action(this[-1], request);
            let known = this[-1].work.steps.len();
            answer.added = world.work.steps.extract(known).map(|step| step.name);
            if answer.added.is_empty() { this[-1] = world; } else { this.push(world); }
        }
        "undo" if this.len() > 1 => {
            this.pop();
            this[-1].sheet.cancel_gesture();
        }
        "verdict" => {
            pictured = check(this[-1].problem, this[-1].work);
            answer = #{reason: pictured.reason, fault: pictured.fault};
        }
    }
    if request.picture != () { save(pictured ?? this[-1].sheet, request.picture); }
    observation(this[-1]) + answer
}

// A stroke that was under way when this world was kept is dropped.
fn cancel_gesture() {
    if this.gesture == "NoTouches" { return; }
    let drawn = this.drawing.len();
    this.touch([]);
    if this.drawing.len() > drawn { this.undo(); }
}

print(#{protocol: 1, ops: OPS, tasks: tasks()}.to_json());
let worlds = [];
loop {
    let text = read_line();
    if text == () { break; }
    if text.trimmed() == "" { continue; }
    try {
        print(worlds.reply(from_json(text)).to_json());
    } catch (error) {
        print(#{error: if type_of(error) == "map" { error.message } else { error }}.to_json());
    }
}
