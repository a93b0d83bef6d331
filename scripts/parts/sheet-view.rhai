//! Which part of the geometry sheet is in view: `.corner`, its top left, and `.zoom`.

import "algoslate/sheet-screen" as screen;

// How far the sheet can be zoomed, as multiples of the zoom that fits it.
const LEAST_ZOOM = 0.05;
const MOST_ZOOM = 200.0;

/// Two corners of the home view, widened to take in all that is on the sheet.
fn everything(state) {
    const MARGIN = 0.04;
    let home = state.home;
    let extent = state.w.extent;
    if extent == () { return home; }
    let spare = point(1, 1) * distance(extent[0], extent[1]) * MARGIN;
    let low = extent[0] - spare;
    let high = extent[1] + spare;
    [
        point(min(home[0].x, low.x), min(home[0].y, low.y)),
        point(max(home[1].x, high.x), max(home[1].y, high.y)),
    ]
}

/// Fits an area between the bars, also when the window changes, until the user moves the sheet.
fn fitted(state, area) {
    let bars = screen::layout(state);
    let size = area[1] - area[0];
    let zoom = min(state.window.width / size.x, (bars.bottom - bars.top) / size.y);
    let middle = point(state.window.width, -bars.top - bars.bottom) / 2;
    let corner = area[0] + size / 2 - middle / zoom;
    state + #{fitted: area, zoom: zoom, fitting_zoom: zoom, corner: corner}
}

fn resized(state, event) {
    let middle = middle_of(state);
    state.window = screen::window(event);
    if state.fitted != () { return fitted(state, state.fitted); }
    state.corner += middle - middle_of(state);
    state
}

fn middle_of(state) {
    screen::on_paper(state, state.window.width / 2.0, state.window.height / 2.0)
}

/// Slides the paper by some pixels, to the right and down.
fn slid(state, by) {
    state + #{fitted: (), corner: state.corner - point(by.x, -by.y) / state.zoom}
}

/// Magnifies the paper about one of its points, which stays where it is on the screen.
fn zoomed(state, about, factor) {
    let zoom = min(state.zoom * factor, state.fitting_zoom * global::MOST_ZOOM);
    zoom = max(zoom, state.fitting_zoom * global::LEAST_ZOOM);
    state + #{fitted: (), zoom: zoom, corner: about + (state.corner - about) * (state.zoom / zoom)}
}

/// The paper follows one finger or two, from some pixels to others.
fn carried(state, from, to) {
    // Fingers that are nearer than this give no steady ratio.
    const LEAST_SPREAD = 10.0;
    let start = (from[0] + from[-1]) / 2;
    let spreads = [from, to].map(|ends| max(distance(ends[0], ends[-1]), LEAST_SPREAD));
    state = zoomed(state, screen::on_paper(state, start.x, start.y), spreads[1] / spreads[0]);
    slid(state, (to[0] + to[-1]) / 2 - start)
}

fn wheeled(state, event) {
    const ZOOM_OF_A_NOTCH = 1.2;
    const MOST_NOTCHES = 5.0;
    let notches = max(min(event.notches, MOST_NOTCHES), -MOST_NOTCHES);
    zoomed(state, point(event.x, event.y), ZOOM_OF_A_NOTCH ** -notches)
}
