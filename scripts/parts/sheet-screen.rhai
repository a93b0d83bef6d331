//! The geometry sheet's screen: the task above the paper, and advice and buttons below it.
//
// Places on the screen are in pixels from its top left. The bars lie over the paper, so the drawing
// holds still when one of them grows.

/// The window that a resize event tells of, with the sizes of things in it.
fn window(event) {
    const NARROW = 600;
    if event.browser == () {
        return #{
            width: max(event.cols, 20) * 8, height: max(event.rows, 10) * 16,
            has_fingers: false, margin: 0, gap: point(8, 0), button: 16, padding: 16,
            body: #{size: 13, letter: 8, line: 16}, task: #{size: 13, letter: 8, line: 16},
        };
    }
    let is_narrow = min(event.browser.width, event.browser.height) < NARROW;
    #{
        width: event.browser.width, height: event.browser.height,
        has_fingers: event.browser.touch, margin: 6, gap: point(4, 4), button: 44, padding: 14,
        body: #{size: 16, letter: 9.4, line: 21},
        task: if is_narrow {
            #{size: 18, letter: 11.8, line: 23}
        } else {
            #{size: 26, letter: 17, line: 33}
        },
    }
}

// What is offered

private fn main_buttons(state) {
    let tool = if state.ask?.verb == "point" { "point" } else { tool_of(state) };
    let buttons = [
        ["v", "Compass", tool == "compass"], ["/", "Straightedge", tool == "straightedge"],
        [".", "Point", tool == "point"], ["g", "Move", tool == "move"],
        ["4", "Erase", tool == "erase"], ["u", "Undo"],
    ] + state.buttons + [["?", "More", state.shows_more]];
    if state.way_out != () { buttons.push(["escape", state.way_out]); }
    buttons
}

private fn tool_of(state) {
    if state.is_moving { "move" } else { state.w.mode }
}

private fn more_buttons(state) {
    if !state.shows_more { return []; }
    let tool = tool_of(state);
    let buttons = [
        ["1", "Ruler", tool == "ruler"], ["2", "Object", tool == "object"],
        ["3", "Draw", tool == "draw"], ["5", "Protractor", tool == "protractor"],
        ["6", "Paper", tool == "paper"], ["y", "Redo"], ["w", "Clear"],
        ["n", if state.w.snap { "Snap on" } else { "Snap off" }], ["0", "Fit"],
    ];
    if state.has_files { buttons + [["s", "Save"], ["d", "Open"]] } else { buttons }
}

private fn tool_buttons(state) {
    let pencil = ["p", `Pencil: ${state.w.pencil}`];
    switch tool_of(state) {
        "move" => [["+", "In"], ["-", "Out"]] + if state.shows_more { [] } else { [["0", "Fit"]] },
        "straightedge" if state.shows_more => [pencil],
        "ruler" => [["c", "Circle"], ["l", "Line"]],
        "object" => [["f", "Flip"]],
        "draw" => [["c", "Circle"], ["l", "Line"], pencil, ["r", "Rename"], ["t", "Text"]],
        "protractor" => [["a", "Mark an angle"]],
        "paper" => [["f", "Flip"], ["m", "Stamp"], ["o", "Fold"], ["x", "Blank sheet"]],
        _ => [],
    }
}

private fn advice(state) {
    switch tool_of(state) {
        "compass" if state.w.opening == () => "Drag from the centre outwards to draw a circle.",
        "compass" => "Drag from a centre, or tap one to keep the same opening.",
        "straightedge" => "Drag from one point to another to draw a line.",
        "move" => "Drag the sheet. Pinch it or turn the wheel to zoom.",
        "ruler" => "Drag red to move it. Drag green along to stretch it, or across to turn it.",
        "object" => "Drag red to move a shape, and green to turn it. A two-finger tap flips it.",
        "draw" => "Drag from red for a line, or green across for an arc. A tap marks a point.",
        "erase" => "Tap something that you drew.",
        "protractor" => "Drag red to move it and green to turn it. Tap a point to read its angle.",
        "paper" => "Tap things to trace them. Drag red to move the sheet, and green to turn it.",
    }
}

private fn last_line(state) {
    let line = state.ask?.line;
    if line != () {
        let letters = graphemes(line.text);
        letters.insert(line.cursor, `${line.draft}|`);
        return #{text: `${state.ask.prompt}: ${letters.join("")}`, colour: "blue"};
    }
    if state.ask != () { return #{text: state.ask.request, colour: "blue"}; }
    if state.message != "" { return #{text: state.message, colour: state.message_colour}; }
    #{text: advice(state), colour: "ink"}
}

// Where it goes

/// Too long a text loses its middle, since its end is what changes.
private fn lines_of(text, font, window, style) {
    if text == "" { return []; }
    let columns = to_int((window.width - 2 * window.margin) / font.letter);
    let lines = wrap(text, max(columns, 4));
    if lines.len() > 6 { lines = lines.extract(0, 3) + ["…"] + lines.extract(-2); }
    style += #{align: "left", size: font.size};
    lines.map(|line| #{text: line, height: font.line, style: style})
}

private fn key_name(key) {
    switch key { "escape" => "Esc", "enter" => "Enter", _ => key.to_upper() }
}

/// Rows that fit, of buttons that are each `#{key, text, left, width, is_lit}`.
private fn flowed(buttons, window) {
    let rows = [];
    let left = window.width;
    for button in buttons {
        let text = button[1];
        if !window.has_fingers { text = `${key_name(button[0])} ${text}`; }
        let width = max(text_width(text) * window.body.letter + window.padding, window.button);
        if left + width > window.width - window.margin {
            rows.push([]);
            left = window.margin;
        }
        let is_lit = button.get(2) == true;
        rows[-1].push(#{key: button[0], text: text, left: left, width: width, is_lit: is_lit});
        left += width + window.gap.x;
    }
    rows
}

private fn height_of(lines) {
    let height = 0;
    for line in lines { height += line.height; }
    height
}

/// The lines and the buttons of both bars, and the heights between which the paper shows.
fn layout(state) {
    let window = state.window;
    let body = window.body;
    let ink = if state.solved { "paper" } else { "ink" };
    let head = lines_of(state.task, window.task, window, #{bold: true, colour: ink});
    head += if state.solved {
        lines_of(`✓ ${state.status}`, window.task, window, #{bold: true, colour: ink})
    } else {
        lines_of(state.status, body, window, #{colour: "blue"})
    };
    head += lines_of(state.fault, body, window, #{colour: "red"});

    let last = last_line(state);
    let foot = lines_of(last.text, body, window, #{colour: last.colour});
    // A button's key would be typed as a letter.
    let groups = if state.ask?.line != () {
        [[["enter", "Done", true], ["escape", "Cancel"]]]
    } else {
        [tool_buttons(state), more_buttons(state), main_buttons(state)]
    };
    let rows = [];
    for group in groups { rows += flowed(group, window); }
    let buttons = rows.len() * (window.button + window.gap.y);
    let top = if head.is_empty() { 0 } else { height_of(head) + 2 * window.margin };
    let bottom = window.height - buttons - height_of(foot) - 2 * window.margin;
    #{head: head, foot: foot, rows: rows, top: top, bottom: max(bottom, top + body.line)}
}

/// The point of the paper that lies at a pixel.
fn on_paper(state, x, y) {
    state.corner + point(x, -y) / state.zoom
}

/// The workspace, told what the screen shows of it.
fn framed(state, bars) {
    let w = state.w;
    let opposite = on_paper(state, state.window.width, bars.bottom);
    w.set_view(on_paper(state, 0, bars.top), opposite, state.zoom);
    w
}

// Drawing it

fn picture(state) {
    let window = state.window;
    let bars = state.press?.bars;
    if bars?.wording != wording(state) { bars = drawn_bars(state); }
    let opposite = on_paper(state, window.width, window.height);
    let fig = figure(#{view: [state.corner, opposite], stretch: true, unit: state.zoom});
    for mark in state.marks { fig.highlight_on(state, mark.shape, mark.style); }
    fig.add(framed(state, bars));
    fig.add(bars.figure);
    fig
}

/// What the game around the sheet may change at any time.
private fn wording(state) {
    [state.task, state.status, state.solved, state.buttons, state.message, state.fault]
}

/// The bars are most of a frame's work, so a stroke keeps them in `.press.bars` while it lasts.
fn drawn_bars(state) {
    let window = state.window;
    let bars = layout(state);
    let opposite = on_paper(state, window.width, window.height);
    let fig = figure();
    let fill = if state.solved { "green" } else { "paper" };
    if bars.top > 0 {
        fig.rect(state.corner, on_paper(state, window.width, bars.top), #{fill: fill, id: "bar "});
    }
    fig.rect(on_paper(state, 0, bars.bottom), opposite, #{fill: "paper", id: "bar "});
    fig.write_lines(state, bars.head, window.margin);
    fig.write_lines(state, bars.foot, bars.bottom + window.margin);
    let top = bars.bottom + window.margin + height_of(bars.foot) + window.gap.y;
    if state.ask?.line != () {
        let field = #{fill: "blue", opacity: 0.1, id: "typing"};
        fig.rect(on_paper(state, 0, bars.bottom), on_paper(state, window.width, top), field);
    }
    for row in bars.rows {
        for button in row { fig.draw_button(state, button, top); }
        top += window.button + window.gap.y;
    }
    #{figure: fig, top: bars.top, bottom: bars.bottom, wording: wording(state)}
}

private fn write_lines(state, lines, top) {
    for line in lines {
        this.text(on_paper(state, state.window.margin, top + line.height / 2.0), line.text,
            line.style);
        top += line.height;
    }
}

private fn draw_button(state, button, top) {
    let corner = on_paper(state, button.left, top);
    let opposite = on_paper(state, button.left + button.width, top + state.window.button);
    let fill = if button.is_lit { "blue" } else { "light blue" };
    this.rect(corner, opposite, #{id: `key ${button.key}`, fill: fill});
    let colour = if button.is_lit { "paper" } else { "ink" };
    this.text((corner + opposite) / 2, button.text,
        #{size: state.window.body.size, colour: colour});
}

private fn highlight_on(state, shape, style) {
    switch shape.kind {
        "point" => this.dot(shape, #{colour: style.colour, opacity: 0.55, radius: 12}),
        "line" | "ray" => {
            let ends = shape.vertices;
            let diagonal = (state.window.width + state.window.height) / state.zoom;
            let reach = distance(ends[0], state.corner) + diagonal;
            let way = (ends[1] - ends[0]) * (reach / distance(ends[0], ends[1]));
            let start = if shape.kind == "ray" { ends[0] } else { ends[0] - way };
            this.line(start, ends[0] + way, style);
        }
        "segment" => this.path(shape.vertices, style),
        "polygon" => this.polygon(shape.vertices, style),
        _ => this.arc(shape.centre, shape.radius, shape.start, shape.start + shape.sweep, style),
    }
}
