// The geometry workspace on a screen: bars of buttons around the sheet.
//
// `game(path)` is all of it. A game of your own keeps a state from `start` and passes it through
// `update` and `view`. It may set `.status`, a text above the sheet, and `.buttons`, each
// `[key, name]`. After `update`, `.pressed` is the key of such a button, and `.w` is the workspace.

import "algoslate/drawing-files" as files;

/// The game for a problem file, for a saved workspace (.yaml), or with () for a blank sheet.
fn game(path) {
    let is_saved = path != () && is_yaml(path);
    let problem_file = if !is_saved { path };
    #{
        init: || {
            if is_saved { return start(read_workspace(path)) + #{file: path}; }
            load(start(workspace()), problem_file)
        },
        update: |state, event| {
            if event.type == "reload" { load(state, problem_file) } else { update(state, event) }
        },
        view: |state| view(state),
    }
}

fn is_yaml(path) {
    path.to_lower().ends_with(".yaml") || path.to_lower().ends_with(".yml")
}

fn start(w) {
    // A saved workspace may have been left with a finger down.
    w.touch([]);
    arranged(#{
        w: w, saved: w.drawing, file: (), is_new: false, problem: (), fault: "",
        cols: 80, rows: 24, home: w.view, magnify: 1.0, pan: point(0, 0),
        press: (), ask: (), message: "", leaving: false,
        status: "", buttons: [], pressed: (),
    })
}

/// After a mistake in the file, the last good problem stays.
fn load(state, path) {
    if path == () { return state; }
    let found = ();
    try {
        found = read_problem(path);
        state.fault = "";
    } catch (error) {
        state.fault = error;
    }
    if found != () && found != state.problem {
        state.w.set_problem(found);
        state += #{problem: found, home: state.w.view};
    }
    arranged(state)
}

fn update(state, event) {
    state.pressed = ();
    switch event.type {
        "touch" => touched(state, event),
        "resize" => resized(state, event),
        "key" | "text" | "compose" if is_typing(state) && event.key != "escape" => {
            typed(state, event)
        }
        "key" if event.ctrl == true => command(state, #{z: "u", y: "y", s: "s"}[event.key] ?? ""),
        "key" => command(state, event.key),
        "text" => command(state, event.text.to_lower()),
        _ => state,
    }
}

fn is_typing(state) { state.ask?.line != () }

fn resized(state, event) {
    state.has_fingers = event.browser?.touch == true;
    arranged(state + #{cols: max(event.cols, 20), rows: max(event.rows, 10)})
}

// Fingers

fn touched(state, event) {
    let press = state.press;
    if event.touches.is_empty() {
        state.press = ();
        state.w.touch([]);
        return if press?.is_tap == true { tapped(state, press.at) } else { state };
    }
    let at = point(event.touches[0].x, event.touches[0].y);
    if press == () {
        let on_bar = event.item?.starts_with("bar ") == true;
        state.press = #{at: at, is_tap: !on_bar, is_hand: !on_bar && state.ask == ()};
        state.message = "";
        if on_bar { return command(state, event.item.sub_string(4)); }
    } else if event.touches.len() > 1 || distance(at, press.at) * state.zoom > 5 {
        state.press.is_tap = false;
    } else if press.is_tap {
        // A trembling tap must not nudge anything.
        return state;
    }
    if state.press.is_hand { state.w.touch(event.touches); }
    state
}

fn tapped(state, at) {
    if state.ask == () {
        state.w.tap(at);
    } else if state.ask.places.len() < state.ask.taps {
        state.ask.places.push(at);
        return asking(state);
    }
    state
}

// Keys and buttons

fn modes() {
    ["ruler", "object", "draw", "erase", "protractor", "paper"]
}

fn mode_after(mode) {
    let all = modes();
    all[(all.index_of(mode) + 1) % all.len()]
}

fn pencil_after(pencil) {
    #{segment: "ray", ray: "line", line: "segment"}[pencil]
}

fn mode_buttons(w) {
    switch w.mode {
        "ruler" => [["c", "Circle"], ["l", "Line"], [".", "Point"]],
        "object" => [["f", "Flip"]],
        "draw" => [
            ["c", "Circle"], ["l", "Line"], [".", "Point"],
            ["p", `Pencil: ${w.pencil}`], ["r", "Rename"], ["t", "Text"],
        ],
        "protractor" => [["a", "Mark an angle"]],
        "paper" => [["f", "Flip"], ["m", "Stamp"], ["o", "Fold"], ["x", "Blank sheet"]],
        _ => [],
    }
}

fn advice(mode) {
    switch mode {
        "ruler" => "Drag red to move it. Drag green along to stretch it, or across to turn it.",
        "object" => "Drag red to move a shape, and green to turn or scale it. Two fingers flip.",
        "draw" => "Drag from red for a line, or green across for an arc. A tap marks an end.",
        "erase" => "Tap something that you drew.",
        "protractor" => "Drag red to move it and green to turn it. Tap a point to read its angle.",
        "paper" => "Tap things to trace them. Drag red to move the sheet, and green to turn it.",
    }
}

fn command(state, key) {
    let was_leaving = state.leaving;
    let was_asking = state.ask != ();
    state += #{message: "", ask: (), leaving: false};
    if key == "escape" && !was_asking {
        if was_leaving || state.w.drawing == state.saved { return quit(state); }
        let warning = "The drawing is not saved. S saves it, and Esc again quits.";
        return state + #{leaving: true, message: warning};
    }
    if state.buttons.some(|button| button[0] == key) { return state + #{pressed: key}; }
    let step = (state.home[1].y - state.home[0].y) / state.magnify / 8;
    try {
        switch key {
            "1" | "2" | "3" | "4" | "5" | "6" => state.w.set_mode(modes()[parse_int(key) - 1]),
            "tab" => state.w.set_mode(mode_after(state.w.mode)),
            "u" => state.w.undo(),
            "y" => state.w.redo(),
            "n" => state.w.set_snap(!state.w.snap),
            "s" => state = saved(state),
            "c" => state.w.swing(),
            "l" => state.w.rule(),
            "p" => state.w.set_pencil(pencil_after(state.w.pencil)),
            "m" => state.w.stamp(),
            "x" => state.w.clear_paper(),
            "f" if state.w.mode == "paper" => state.w.flip_paper(),
            "f" => state = ask(state, "flip", 1, "Tap the shape to flip.", ()),
            "." => state = ask(state, "point", 1, "Tap where the point goes.", ()),
            "o" => {
                let request = "Tap a point, and then the one to fold it onto.";
                state = ask(state, "fold", 2, request, ());
            }
            "r" => state = ask(state, "rename", 1, "Tap the point to rename.", "New name"),
            "t" => state = ask(state, "text", 1, "Tap where the text goes.", "Text"),
            "a" => state = ask(state, "angle", 0, "", "Degrees"),
            "+" | "=" => state.magnify = min(state.magnify * 1.5, 200.0),
            "-" => state.magnify = max(state.magnify / 1.5, 0.05),
            "0" => state += #{magnify: 1.0, pan: point(0, 0)},
            "left" => state.pan -= [step, 0],
            "right" => state.pan += [step, 0],
            "up" => state.pan += [0, step],
            "down" => state.pan -= [0, step],
        }
    } catch (error) {
        state.message = one_line(error);
    }
    arranged(state)
}

fn one_line(error) {
    let parts = (if type_of(error) == "map" { error.message } else { error }).split("\nhint: ");
    parts.join("; ")
}

fn saved(state) {
    const PICTURE_WIDTH = 800;
    if state.file == () { state += #{file: files::free_name(), is_new: true}; }
    let w = state.w;
    w.set_view(state.home[0], state.home[1], PICTURE_WIDTH / (state.home[1].x - state.home[0].x));
    write_workspace(state.file, w);
    let names = [state.file];
    // A drawing that was opened gets a picture only if it seems to have had one.
    if state.is_new || files::has_picture(state.file) {
        names.push(files::save_picture(state.file, w));
    }
    state + #{saved: w.drawing, message: `Saved ${names.join(" and ")}.`}
}

// Commands that need taps, and then perhaps some typing

fn ask(state, verb, taps, request, prompt) {
    state.ask = #{verb: verb, taps: taps, request: request, prompt: prompt, places: [], line: ()};
    asking(state)
}

fn asking(state) {
    if state.ask.places.len() < state.ask.taps { return state; }
    if state.ask.prompt == () { return answered(state, ""); }
    state.ask.line = line_editor(#{most: 60});
    state
}

fn typed(state, event) {
    state.ask.line = state.ask.line.handle(event);
    let text = state.ask.line.entered;
    if text == () { state } else if text == "" { state + #{ask: ()} } else { answered(state, text) }
}

fn answered(state, text) {
    let w = state.w;
    let places = state.ask.places;
    try {
        switch state.ask.verb {
            "flip" => w.flip(places[0]),
            "point" => w.mark(w.snapped(places[0])),
            "fold" => w.fold(w.snapped(places[0]), w.snapped(places[1])),
            "text" => w.add_text(places[0], text),
            "angle" => w.mark_angle(degrees_in(text)),
            "rename" => w.rename(nearest_name(w.labels, places[0]), text),
        }
    } catch (error) {
        state.message = one_line(error);
    }
    state + #{w: w, ask: ()}
}

fn degrees_in(text) {
    text.replace("°", "");
    text.replace(",", ".");
    text.trim();
    try {
        return parse_float(text);
    } catch {
        throw `"${text}" is not an angle; type degrees, as in 37.5`;
    }
}

fn nearest_name(labels, at) {
    if labels.is_empty() { throw "there is no point to rename; mark one first"; }
    min(labels.keys(), |name| distance(labels[name], at))
}

// The screen, in columns and rows of 8 by 16 pixels

fn capitalised(word) {
    word.sub_string(0, 1).to_upper() + word.sub_string(1)
}

fn top_buttons(w) {
    let names = modes().map(|mode, i| [`${i + 1}`, capitalised(mode), mode == w.mode]);
    let snap = if w.snap { "Snap on " } else { "Snap off" };
    names + [
        ["u", "Undo"], ["y", "Redo"], ["n", snap],
        ["+", "In"], ["-", "Out"], ["0", "Fit"],
        ["s", "Save"], ["escape", "Quit"],
    ]
}

/// Buttons in rows that fit, each `#{key, text, col, row, width, lit}`.
fn flowed(buttons, state) {
    let cols = state.cols;
    let placed = [];
    let col = 0;
    let row = 0;
    for button in buttons {
        let key = button[0];
        let key_name = if key == "escape" { "Esc" } else { key.to_upper() };
        let text = if state.has_fingers == true { button[1] } else { `${key_name} ${button[1]}` };
        let width = text_width(text) + 2;
        if col > 0 && col + width > cols {
            col = 0;
            row += 1;
        }
        let lit = button.get(2) == true;
        placed.push(#{key: key, text: text, col: col, row: row, width: width, lit: lit});
        col += width + 1;
    }
    placed
}

/// Too long a text loses its middle, since its end is what changes.
fn wrapped(text, cols) {
    let lines = wrap(text, cols);
    if lines.len() <= 6 { lines } else { lines.extract(0, 3) + ["…"] + lines.extract(-2) }
}

/// Fits the sheet between the bars. Call it after changing `.home`.
fn arranged(state) {
    // A tall screen may be a tablet, where a finger needs a taller button.
    let tall = if state.rows >= 40 || state.has_fingers == true { 2 } else { 1 };
    let above = (flowed(top_buttons(state.w), state)[-1].row + 1) * tall;
    // On a phone, the tools take two rows of buttons and the advice three lines.
    let below = if state.cols < 50 { 2 * tall + 3 } else { tall + 1 };
    let size = point(state.cols * 8, max(state.rows - above - below, 1) * 16);
    let home = state.home[1] - state.home[0];
    let zoom = min(size.x / home.x, size.y / home.y) * state.magnify;
    let centre = state.home[0] + home / 2 + state.pan;
    state.w.set_view(centre - size / 2 / zoom, centre + size / 2 / zoom, zoom);
    let corner = centre + point(-size.x / 2, size.y / 2 + above * 16) / zoom;
    state + #{tall: tall, above: above, zoom: zoom, corner: corner}
}

fn view(state) {
    // With no good problem yet, there is nothing to keep on the screen.
    if state.problem == () && state.fault != "" { throw state.fault; }
    let cols = state.cols;
    let corner = state.corner;
    let cell = point(8, -16) / state.zoom;
    let at = |col, row| corner + [col * cell.x, row * cell.y];
    let fig = figure(#{view: [corner, at.call(cols, state.rows)], stretch: true, unit: state.zoom});
    fig.add(state.w);

    let notes = wrapped(state.status, cols - 2).map(|line| #{text: line, colour: "blue"})
        + wrapped(one_line(state.fault), cols - 2).map(|line| #{text: line, colour: "red"});
    let tools = flowed(mode_buttons(state.w) + state.buttons, state);
    let last = wrapped(last_line(state), cols - 2);
    let below = state.rows - last.len() - state.tall * ((tools.get(-1)?.row ?? 0) + 1);
    fig.rect(corner, at.call(cols, state.above + notes.len()), #{fill: "paper", id: "bar "});
    fig.rect(at.call(0, below), at.call(cols, state.rows), #{fill: "paper", id: "bar "});

    for (bar, i) in [flowed(top_buttons(state.w), state), tools] {
        for button in bar {
            let row = button.row * state.tall + i * below;
            let id = `bar ${button.key}`;
            let fill = if button.lit { "blue" } else { "light blue" };
            let opposite = at.call(button.col + button.width, row + state.tall);
            fig.rect(at.call(button.col, row), opposite, #{id: id, fill: fill});
            fig.text(at.call(button.col + button.width / 2.0, row + state.tall / 2.0), button.text,
                #{id: id, size: 13, colour: if button.lit { "paper" } else { "ink" }});
        }
    }
    for (note, i) in notes {
        let style = #{align: "left", size: 13, colour: note.colour, bold: true};
        fig.text(at.call(1, state.above + i + 0.5), note.text, style);
    }
    let colour = if state.message != "" || state.ask != () { "red" } else { "muted" };
    for (line, i) in last {
        let row = state.rows - last.len() + i;
        fig.text(at.call(1, row + 0.5), line, #{align: "left", size: 13, colour: colour});
    }
    fig
}

fn last_line(state) {
    let line = state.ask?.line;
    if line != () {
        let letters = graphemes(line.text);
        letters.insert(line.cursor, `${line.draft}|`);
        return `${state.ask.prompt}, then Enter: ${letters.join("")}`;
    }
    if state.ask != () { return `${state.ask.request} Esc cancels.`; }
    if state.message != "" { return state.message; }
    advice(state.w.mode)
}
