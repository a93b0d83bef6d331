//! Saving and opening a geometry sheet, and keeping what is unsaved for the next start.
//
// A sheet with a `.slot` is remembered under that name after every change.

import "algoslate/drawing-files" as files;
import "algoslate/sheet-view" as view;

/// All of a workspace that it would hurt to lose.
fn contents(w) {
    [w.drawing, w.shapes, w.labels, w.texts, w.paper]
}

fn is_unsaved(state) {
    contents(state.w) != state.saved
}

/// Remembers the drawing if it has changed.
fn kept(state) {
    if state.slot == () { return state; }
    let now = contents(state.w);
    if now == state.kept?.contents { return state; }
    let text = if now != state.saved || state.always_keeps { state.w.yaml };
    try {
        remember(state.slot, text);
    } catch {
        let warning = "The drawing is too large to be kept by itself. Save it.";
        state += #{message: warning, message_colour: "red"};
    }
    state + #{kept: #{contents: now, text: text}}
}

/// Whether the drawing would outlive the program.
fn is_safe(state) {
    !is_unsaved(state) || (state.kept?.text != () && recall(state.slot) == state.kept.text)
}

/// Starts to keep the sheet under a slot, and gives in `.earlier` any drawing that was left there.
fn keeping(state, origin) {
    state += #{slot: files::slot(origin), kept: #{contents: contents(state.w)}, earlier: ()};
    let text = recall(state.slot);
    if text == () { return state; }
    try {
        state.earlier = parse_workspace(text);
    } catch {
        // It may come from a later release, so it is left as it is.
        let warning = "An earlier drawing cannot be read, so this one is kept only if you save it.";
        return state + #{slot: (), message: warning, message_colour: "red"};
    }
    state
}

/// Goes on with `.earlier`.
fn resumed(state) {
    let w = state.earlier;
    w.touch([]);
    if state.problem != () { w.set_problem(state.problem); }
    let kept = #{contents: contents(w), text: recall(state.slot)};
    state + #{w: w, earlier: (), kept: kept}
}

/// Leaves `.earlier` in a file, and goes on without it.
fn declined(state) {
    let file = files::free_name();
    write_workspace(file, state.earlier);
    files::note_use(file);
    remember(state.slot, ());
    state + #{earlier: (), message: `The earlier drawing is in ${file}.`}
}

fn origin_of(path) {
    path + read_text(path)
}

fn opened(state, path) {
    let w = read_workspace(path);
    if state.givens != () && w.shapes != state.givens {
        fail(
            `${path} was drawn on other givens`,
            "open it in its own task, or alone with: algoslate run geom " + path
        );
    }
    w.touch([]);
    files::note_use(path);
    state += #{
        w: w, saved: contents(w), file: path, is_new: false, is_opened: true,
        problem: (), fault: "",
    };
    if state.givens == () { state.home = w.view; }
    keeping(state, origin_of(path))
}

fn saved(state) {
    const PICTURE_WIDTH = 800;
    if state.file == () { state += #{file: files::free_name(), is_new: true}; }
    let w = state.w;
    let area = view::everything(state);
    w.set_view(area[0], area[1], PICTURE_WIDTH / (area[1].x - area[0].x));
    write_workspace(state.file, w);
    let names = [state.file];
    // A drawing that was opened gets a picture only if it seems to have had one.
    if state.is_new || files::has_picture(state.file) {
        names.push(files::save_picture(state.file, w));
    }
    files::note_use(state.file);
    if state.is_opened && state.slot != () {
        remember(state.slot, ());
        state.slot = files::slot(origin_of(state.file));
    }
    state + #{saved: contents(w), kept: (), message: `Saved ${names.join(" and ")}.`}
}

// The pages that stand in for the sheet

fn chooser() {
    let paths = files::known();
    #{menu: if !paths.is_empty() { menu(paths) }, line: line_editor(#{most: 200}), error: ""}
}

/// The chooser after an event, with any `.path` that was picked or typed.
fn choosing(chooser, event) {
    chooser.line = handle(chooser.line, event);
    let typed = chooser.line.entered?.trimmed() ?? "";
    chooser.path = if typed != "" { typed };
    if chooser.menu != () && event.type != "text" {
        chooser.menu = handle(chooser.menu, event);
        chooser.path = chooser.path ?? chooser.menu.picked;
    }
    chooser
}

fn chooser_page(chooser) {
    let parts = [
        #{text: "Open a drawing", bold: true}, chooser.menu,
        if chooser.menu == () { "Type the name of its file." } else { "Or type a file's name." },
        chooser.line, #{text: chooser.error, colour: "red"},
    ];
    page(parts, [["enter", "Open"], ["escape", "Back"]])
}

fn offer_page(state) {
    let w = state.earlier;
    let area = view::everything(state + #{w: w});
    let parts = [
        #{text: "You left a drawing that was not saved.", bold: true},
        draw(w, #{tools: false, view: area}),
        "If you start afresh, it is put in a file.", #{text: state.message, colour: "red"},
    ];
    page(parts, [["enter", "Go on with it"], ["n", "Start afresh"], ["escape", state.way_out]])
}

// Leaving takes another key than the one that asked, so that a double click cannot do it.
fn warning_page(state) {
    let parts = [#{text: "The drawing is not saved.", bold: true}, state.message];
    page(parts, [["q", "Leave without saving"], ["s", "Save"], ["escape", "Stay"]])
}
