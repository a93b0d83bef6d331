// The geometry workspace on a screen: what its keys, buttons and fingers do.
//
// `game(path)` is all of it. A game of your own keeps a state from `start` and passes it through
// `update` and `view`. It may set `.task` and `.status`, the texts above the sheet, and `.buttons`,
// each `[key, name]`. After `update`, `.pressed` is the key of such a button, and `.w` is the
// workspace. If `.way_out` is not "Quit", Esc is such a button, with that name.

import "algoslate/sheet-screen" as screen;
import "algoslate/sheet-storage" as storage;
import "algoslate/sheet-view" as camera;

/// The game for a problem file, for a saved workspace (.yaml), or with () for a blank sheet.
fn game(path) {
    #{
        init: || begun(path),
        update: |state, event| {
            let follows_file = event.type == "reload" && !state.is_opened;
            if follows_file { storage::kept(load(state, path)) } else { update(state, event) }
        },
        view: |state| view(state),
    }
}

fn begun(path) {
    let state = start(workspace());
    if path != () && is_yaml(path) {
        state = storage::opened(state, path);
    } else {
        state = load(state, path);
        state.saved = storage::contents(state.w);
        state = storage::keeping(state, `sheet ${path}`);
    }
    arranged(state)
}

fn is_yaml(path) {
    path.to_lower().ends_with(".yaml") || path.to_lower().ends_with(".yml")
}

fn start(w) {
    // A saved workspace may have been left with a finger down.
    w.touch([]);
    arranged(#{
        w: w, problem: (), givens: (), fault: "",
        saved: storage::contents(w), file: (), is_new: false, is_opened: false, has_files: true,
        slot: (), kept: (), always_keeps: false, earlier: (), chooser: (), is_leaving: false,
        window: screen::window(#{cols: 80, rows: 24}), home: w.view,
        is_moving: false, shows_more: true, press: (), ask: (), message: "", message_colour: "blue",
        task: "", status: "", solved: false, marks: [], buttons: [], way_out: "Quit", pressed: (),
    })
}

/// Fits the sheet between the bars. Call it after changing `.home`.
fn arranged(state) {
    camera::fitted(state, state.home)
}

/// After a mistake in the file, the last good problem stays.
fn load(state, path) {
    if path == () { return state; }
    let found = ();
    try {
        found = read_problem(path);
        state.fault = "";
    } catch (error) {
        state.fault = one_line(error);
    }
    if found != () && found != state.problem {
        let was_saved = !storage::is_unsaved(state);
        state.w.set_problem(found);
        state += #{problem: found, home: state.w.view};
        if was_saved { state.saved = storage::contents(state.w); }
    }
    if state.fitted == () { state } else { arranged(state) }
}

fn view(state) {
    // With no good problem yet, there is nothing to keep on the screen. `init` cannot say so, since
    // it also runs after each edit under --watch.
    if state.fault != "" && state.problem == () { throw state.fault; }
    if state.earlier != () { return storage::offer_page(state); }
    if state.chooser != () { return storage::chooser_page(state.chooser); }
    if state.is_leaving { return storage::warning_page(state); }
    screen::picture(state)
}

fn update(state, event) {
    state.pressed = ();
    let key = event.key ?? event.text?.to_lower();
    if event.type != "touch" && state.press != () { state.press.bars = (); }
    if event.type == "resize" { return camera::resized(state, event); }
    if event.type == "wheel" && state.press == () { return camera::wheeled(state, event); }
    try {
        state = if state.earlier != () {
            offered(state, key)
        } else if state.chooser != () {
            choosing(state, event)
        } else if state.is_leaving {
            warned(state, key)
        } else if event.type == "touch" {
            touched(state, event)
        } else if is_typing(state) && key != "escape" && !(event.ctrl == true && key == "s") {
            typed(state, event)
        } else if event.ctrl == true {
            command(state, shortcut(event))
        } else if key != () {
            command(state, key)
        } else {
            state
        };
    } catch (error) {
        state = refused(state, one_line(error));
    }
    if type_of(state) == "map" && state.press == () { storage::kept(state) } else { state }
}

fn refused(state, why) {
    state + #{message: why, message_colour: "red", ask: ()}
}

fn one_line(error) {
    let parts = (if type_of(error) == "map" { error.message } else { error }).split("\nhint: ");
    parts.join("; ")
}

// Leaving, and the pages that stand in for the sheet

fn left(state) {
    state.is_leaving = false;
    if state.way_out == "Quit" { quit(state) } else { state + #{pressed: "escape"} }
}

fn offered(state, key) {
    switch key {
        "enter" => {
            state = storage::resumed(state);
            camera::fitted(state, camera::everything(state))
        }
        "n" => storage::declined(state),
        "escape" => left(state),
        _ => state,
    }
}

fn warned(state, key) {
    switch key {
        "q" => left(state),
        "s" => saved(state + #{is_leaving: false}),
        "escape" => state + #{is_leaving: false},
        _ => state,
    }
}

fn choosing(state, event) {
    if event.key == "escape" { return state + #{chooser: ()}; }
    state.chooser = storage::choosing(state.chooser, event);
    if state.chooser.path == () { return state; }
    try {
        return arranged(storage::opened(state, state.chooser.path) + #{chooser: ()});
    } catch (error) {
        state.chooser.error = one_line(error);
    }
    state
}

fn saved(state) {
    storage::saved(state)
}

// Fingers. A press is on a "bar", works a "tool", or carries the "paper".

fn touched(state, event) {
    const TREMBLE = 5;
    if event.touches.is_empty() { return lifted(state); }
    let pixels = pixels_of(state, event);
    let ids = event.touches.map(|finger| finger.id);
    if state.press == () {
        if event.item?.starts_with("bar ") == true {
            return command(state + #{press: #{on: "bar"}}, event.item.sub_string(4));
        }
        state = pressed_on_paper(state, event.touches[0]);
    }
    let press = state.press;
    if press.on == "bar" { return state; }
    if ids != press.ids {
        // A second finger takes back what the first began.
        if ids.len() > 1 {
            state.w = press.before;
            press += #{on: "paper", is_pair: true, bars: ()};
        }
        return state + #{press: press + #{ids: ids, pixels: pixels}};
    }
    if press.is_tap {
        let moves = zip(pixels, press.pixels).map(|pair| distance(pair[0], pair[1]));
        // A trembling tap must not nudge anything.
        if max(moves) <= TREMBLE * if state.window.has_fingers { 2 } else { 1 } { return state; }
    }
    state.press = press + #{is_tap: false, pixels: pixels};
    if press.on == "paper" { return camera::carried(state, press.pixels, pixels); }
    state.w.touch(event.touches);
    if press.bars == () { state.press.bars = screen::drawn_bars(state); }
    state
}

// Several events may come before the next frame, so only pixels are sure while the paper moves.
fn pixels_of(state, event) {
    if event.pixels != () { return event.pixels.map(|pixel| point(pixel[0], pixel[1])); }
    let corner = state.corner;
    let zoom = state.zoom;
    event.touches.map(|finger| point(finger.x - corner.x, corner.y - finger.y) * zoom)
}

fn pressed_on_paper(state, finger) {
    state.w = screen::framed(state, screen::layout(state));
    let press = #{at: point(finger.x, finger.y), before: state.w, is_tap: true, is_pair: false};
    if state.ask == () && !state.is_moving { state.w.touch([finger]); }
    press.on = if state.w.gesture == "NoTouches" { "paper" } else { "tool" };
    state + #{press: press, message: ""}
}

fn lifted(state) {
    let press = state.press;
    state.press = ();
    state.w.touch([]);
    if press?.is_tap != true { return state; }
    try {
        return tapped(state, press);
    } catch (error) {
        return refused(state, one_line(error));
    }
}

fn tapped(state, press) {
    if press.is_pair {
        if state.w.mode in ["object", "paper"] && !state.is_moving { state.w.flip(press.at); }
    } else if state.ask == () {
        if !state.is_moving { state.w.tap(press.at); }
    } else if state.ask.places.len() < state.ask.taps {
        state.ask.places.push(press.at);
        return asking(state);
    }
    state
}

// Keys and buttons

fn shortcut(event) {
    if event.key == "z" && event.shift { return "y"; }
    #{z: "u", y: "y", s: "s", o: "d"}[event.key] ?? ""
}

fn modes() {
    #{
        v: "compass", "/": "straightedge", "1": "ruler", "2": "object", "3": "draw", "4": "erase",
        "5": "protractor", "6": "paper",
    }
}

fn with_mode(state, mode) {
    state.w.set_mode(mode);
    state + #{is_moving: false}
}

fn mode_after(mode) {
    let all = modes().values();
    all[(all.index_of(mode) + 1) % all.len()]
}

fn pencil_after(pencil) {
    #{segment: "ray", ray: "line", line: "segment"}[pencil]
}

fn command(state, key) {
    const ZOOM_STEP = 1.5;
    if key == "" { return state; }
    let was_asking = state.ask != ();
    if key == "s" && is_typing(state) { state = entered(state, state.ask.line.text); }
    state += #{message: "", message_colour: "blue", ask: ()};
    if key == "escape" {
        if was_asking || state.way_out == () { return state; }
        let can_leave = !state.has_files || storage::is_safe(state);
        return if can_leave { left(state) } else { state + #{is_leaving: true} };
    }
    if state.buttons.some(|button| button[0] == key) { return state + #{pressed: key}; }
    if key in modes() { return with_mode(state, modes()[key]); }
    let step = min(state.window.width, state.window.height) / 8.0;
    switch key {
        "tab" => state = with_mode(state, mode_after(state.w.mode)),
        "g" => state.is_moving = true,
        "?" => state.shows_more = !state.shows_more,
        "u" => state.w.undo(),
        "y" => state.w.redo(),
        "w" => {
            state.w.clear();
            state.message = "The sheet is clear. Undo brings the drawing back.";
        }
        "n" => state.w.set_snap(!state.w.snap),
        "s" if state.has_files => state = saved(state),
        "d" if state.has_files && storage::is_safe(state) => state.chooser = storage::chooser(),
        "d" if state.has_files => throw "Save this drawing before you open another.",
        "c" => state.w.swing(),
        "l" => state.w.rule(),
        "p" => state.w.set_pencil(pencil_after(state.w.pencil)),
        "m" => state.w.stamp(),
        "x" => state.w.clear_paper(),
        "f" if state.w.mode == "paper" => state.w.flip_paper(),
        "f" => state = ask(state, "flip", 1, "Tap the shape to flip.", ()),
        "." => state = ask(state, "point", 1, "Tap where the point goes.", ()),
        "o" => state = ask(state, "fold", 2, "Tap a point, and then the one to fold it onto.", ()),
        "r" => state = ask(state, "rename", 1, "Tap the point to rename.", "New name"),
        "t" => state = ask(state, "text", 1, "Tap where the text goes.", "Text"),
        "a" => state = ask(state, "angle", 0, "", "Degrees"),
        "+" | "=" => state = camera::zoomed(state, camera::middle_of(state), ZOOM_STEP),
        "-" => state = camera::zoomed(state, camera::middle_of(state), 1 / ZOOM_STEP),
        "0" => state = camera::fitted(state, camera::everything(state)),
        "left" => state = camera::slid(state, point(step, 0)),
        "right" => state = camera::slid(state, point(-step, 0)),
        "up" => state = camera::slid(state, point(0, step)),
        "down" => state = camera::slid(state, point(0, -step)),
    }
    state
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

fn is_typing(state) { state.ask?.line != () }

fn typed(state, event) {
    state.ask.line = state.ask.line.handle(event);
    if state.ask.line.entered == () { state } else { entered(state, state.ask.line.entered) }
}

fn entered(state, text) {
    if text == "" { state + #{ask: ()} } else { answered(state, text) }
}

fn answered(state, text) {
    let w = state.w;
    let places = state.ask.places;
    switch state.ask.verb {
        "flip" => w.flip(places[0]),
        "point" => w.mark(w.snapped(places[0])),
        "fold" => w.fold(w.snapped(places[0]), w.snapped(places[1])),
        "text" => w.add_text(places[0], text),
        "angle" => w.mark_angle(degrees_in(text)),
        "rename" => w.rename(nearest_name(w.labels, places[0]), text),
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
