//! Parts for games.
//
// A widget is a plain map, so it can live in a game's state. `handle` gives it an event, and
// `page` or `widget_figure` draws it.

/// An empty screen, 76 columns by 22 rows, with the origin in its middle. A unit is one column wide
/// and half a row high, so put lines of text on odd values of y, from 21 down to -21.
/// It keeps this shape on any screen, whereas a `page` fits itself to a phone.
///
/// ```rhai
/// let fig = screen("Esc quits");
/// fig.text([0, 1], "Hello");
/// assert_eq(fig.texts.len(), 2);
/// ```
fn screen(footer) {
    let fig = figure(#{view: [[-38, -22], [38, 22]], unit: 8, theme: "dark"});
    fig.text([0, -21], shorten(footer, 76), #{colour: "muted", size: 13});
    fig
}

/// A row of choices. Left and right, or A and D, move `.index` and wrap round; 1 to 9 jump; Enter
/// or a tap sets `.picked`. Where there are several menus, give each a `.label` of its own.
///
/// ```rhai
/// let colours = menu(["red", "green", "blue"]).handle(#{type: "key", key: "left"});
/// assert_eq(colours.handle(#{type: "key", key: "enter"}).picked, "blue");
/// ```
fn menu(choices) {
    if type_of(choices) != "array" || choices.is_empty() {
        fail("a menu needs choices", "give an array, as in menu([\"yes\", \"no\"])");
    }
    #{widget: "menu", choices: choices, index: 0, picked: ()}
}

/// A line to type in, with its `.text`. Enter moves the text to `.entered`, for that event only.
///
/// Options: `masked`, to show dots; `most`, the longest text (40); and `letters`, a string of the
/// signs to take besides letters, or () to take anything.
///
/// ```rhai
/// let line = line_editor(#{letters: "-"});
/// for letter in "a-1b" { line = line.handle(#{type: "text", text: `${letter}`}); }
/// assert_eq(line.handle(#{type: "key", key: "backspace"}).text, "a-");
/// ```
fn line_editor(options) {
    let chosen = settings(#{masked: false, most: 40, letters: ()}, options);
    chosen + #{widget: "line", text: "", cursor: 0, draft: "", entered: ()}
}

/// A countdown. Ticks lower `.left`, and at zero it is `.done`.
///
/// ```rhai
/// assert(timer(1).handle(#{type: "tick", dt: 1.5}).done);
/// ```
fn timer(seconds) {
    #{widget: "timer", seconds: seconds, left: seconds, done: seconds <= 0}
}

/// A widget after an event.
///
/// ```rhai
/// assert_eq(handle(menu([10, 20]), #{type: "text", text: "2"}).index, 1);
/// ```
fn handle(widget, event) {
    switch widget.widget {
        "menu" => choose(widget, event),
        "line" => edit(widget, event),
        "timer" => count_down(widget, event),
        _ => not_a_widget(),
    }
}

/// A widget's picture, centred on `[x, y]` of a screen, to `add` to it. In a menu, each choice can
/// be clicked.
///
/// ```rhai
/// let fig = screen("");
/// fig.add(menu(["yes", "no"]).widget_figure([0, 1], "orange"));
/// assert_eq(fig.texts.map(|t| t.text), ["yes", "no"]);
/// ```
fn widget_figure(widget, at, colour) {
    let at = point(0, 0) + at;
    switch widget.widget {
        "menu" => menu_figure(widget, at, colour),
        "line" => line_figure(widget, at, colour),
        "timer" => timer_figure(widget, at, colour),
        _ => not_a_widget(),
    }
}

/// The score of a game of `count` rounds: `.number` from 1, the `.best` of each round so far, and
/// their `.total`.
///
/// ```rhai
/// let game = rounds(2).keep_best(3).keep_best(1).next_round().keep_best(4);
/// assert_eq([game.best, game.total, game.next_round().over], [[3, 4], 7, true]);
/// ```
fn rounds(count) {
    #{count: count, number: 1, best: [0], total: 0, over: false}
}

/// The rounds after a try, which counts only if it beats the others of its round.
///
/// ```rhai
/// assert_eq(rounds(3).keep_best(5).keep_best(2).total, 5);
/// ```
fn keep_best(rounds, score) {
    rounds.best[-1] = max([rounds.best[-1], score]);
    rounds.total = sum(rounds.best);
    rounds
}

/// The rounds once this one has ended. After the last, they are `.over`.
///
/// ```rhai
/// assert_eq(rounds(3).next_round().number, 2);
/// ```
fn next_round(rounds) {
    if rounds.number >= rounds.count { return rounds + #{over: true}; }
    rounds + #{number: rounds.number + 1, best: rounds.best + [0]}
}

/// The top five of a `scores` event, below `[x, y]`, with the new score picked out.
///
/// ```rhai
/// let table = scores_figure(#{scores: [#{name: "Me", score: 7.0}], rank: 0}, [0, 1]);
/// assert_eq(table.texts.map(|t| t.text), ["HIGH SCORES", "1. Me", "7"]);
/// ```
fn scores_figure(event, at) {
    let at = point(0, 0) + at;
    let fig = figure();
    let heading = if event.unsaved == true { "YOUR SCORE WAS NOT SAVED" } else { "HIGH SCORES" };
    fig.text(at, heading, #{colour: "muted"});
    for (entry, place) in event.scores.extract(0, 5) {
        let style = if place == event.rank { #{colour: "orange", bold: true} } else { #{} };
        let score = entry.score.with_commas(if entry.score.fraction() == 0 { 0 } else { 2 });
        let y = -2 * place - 2;
        let name = `${place + 1}. ${shorten(entry.name, 34)}`;
        fig.text(at + [-22, y], name, style + #{align: "left"});
        fig.text(at + [22, y], score, style + #{align: "right"});
    }
    fig
}

/// A game's defaults with some changed, by a map or by the path of a YAML file. An unknown name is
/// an error, and so is a value of another type, unless the default is ().
///
/// ```rhai
/// write_text("quick.yaml", "seconds: 10");
/// assert_eq(settings(#{rounds: 3, seconds: 30}, "quick.yaml"), #{rounds: 3, seconds: 10});
/// ```
fn settings(defaults, changes) {
    let path = if type_of(changes) == "string" { changes };
    let changes = if path == () { changes } else { read_yaml(path) ?? #{} };
    if type_of(changes) != "map" {
        fail(
            `${place_of(path, ())}settings are names with values, not ${kind_of(changes)}`,
            "as in rounds: 5"
        );
    }
    for name in changes.keys() {
        if name !in defaults {
            let options = #{metric: "osa", max: 2, k: 1, ignore_case: true};
            let closest = nearest(name, defaults.keys(), options).get(0);
            let guess = if closest == () { "" } else { `did you mean "${closest.word}"? ` };
            let cure = `${guess}The settings are: ${defaults.keys().join(", ")}`;
            fail(`${place_of(path, name)}unknown setting "${name}"`, cure);
        }
        let wanted = kind_of(defaults[name]);
        let given = kind_of(changes[name]);
        if defaults[name] != () && given != wanted {
            throw `${place_of(path, name)}the setting "${name}" takes ${wanted}, not ${given}`;
        }
    }
    defaults + changes
}

/// The settings in a YAML file, once `check` has passed them. What it throws gets the file and the
/// line of the setting at fault.
///
/// ```rhai
/// write_text("quick.yaml", "rounds: 1");
/// let check = |rules| check_setting(rules, "rounds", 1..=9);
/// assert_eq(settings(#{rounds: 3}, "quick.yaml", check), #{rounds: 1});
/// ```
fn settings(defaults, path, check) {
    let rules = settings(defaults, path);
    let problem = problem_with(rules, check);
    if problem == () { return rules; }
    if problem_with(defaults, check) == problem { throw problem; }
    // The setting at fault brings the same problem about on its own.
    for name in read_yaml(path).keys() {
        let alone = defaults;
        alone[name] = rules[name];
        if problem_with(alone, check) == problem { throw place_of(path, name) + problem; }
    }
    throw place_of(path, ()) + problem;
}

/// Stops with a clear error unless a setting is a whole number within a range.
///
/// ```rhai
/// check_setting(#{rounds: 3}, "rounds", 1..=20);
/// ```
fn check_setting(rules, name, range) {
    if type_of(rules[name]) != "i64" || rules[name] !in range {
        let cure = `give a whole number from ${range.start} to ${range.end}`;
        fail(`the setting "${name}" is ${rules[name]}`, cure);
    }
}

private fn problem_with(rules, check) {
    try {
        check.call(rules);
    } catch (error) {
        return if type_of(error) == "map" { error.message } else { error };
    }
    ()
}

/// "quick.yaml, line 2: ", or as much of that as is known.
private fn place_of(path, name) {
    if path == () { return ""; }
    let keys = read_lines(path).map(|line| line.split(":")[0].replaced(`"`, "").trimmed());
    let line = keys.index_of(|key| key == name);
    if line < 0 { `${path}: ` } else { `${path}, line ${line + 1}: ` }
}

private fn kind_of(value) {
    switch type_of(value) {
        "i64" | "f64" => "a number",
        "string" | "char" => "a string",
        "array" | "lexicon" => "a list",
        "bool" => "true or false",
        "Fn" => "a function",
        "()" => "nothing",
        _ => `a ${type_of(value)}`,
    }
}

private fn not_a_widget() {
    fail("this is not a widget", "make one with menu, line_editor or timer");
}

private fn count_down(timer, event) {
    if event.type != "tick" { return timer; }
    let left = max([0, timer.left - event.dt]);
    timer + #{left: left, done: left < 1e-9}
}

private fn choose(menu, event) {
    let count = menu.choices.len();
    let pressed = (event.key ?? event.text ?? "").to_lower();
    let digit = ["1", "2", "3", "4", "5", "6", "7", "8", "9"].index_of(pressed);
    let label = menu.label;
    let clicked = menu.choices.index_of(|choice| choice_id(label, choice) == event.item);
    menu.index = switch pressed {
        "left" | "a" => (menu.index + count - 1) % count,
        "right" | "d" => (menu.index + 1) % count,
        _ => if digit in 0..count { digit } else if clicked >= 0 { clicked } else { menu.index },
    };
    let is_tapped = event.type == "tap" && clicked >= 0;
    menu.picked = if pressed == "enter" || is_tapped { menu.choices[menu.index] };
    menu
}

private fn choice_id(label, choice) {
    if label == () { `choice ${choice}` } else { `choice ${label}: ${choice}` }
}

private fn edit(line, event) {
    line.entered = ();
    if event.type == "compose" { return line + #{draft: event.draft}; }
    if event.type !in ["text", "key"] { return line; }
    line.draft = "";
    let letters = graphemes(line.text);
    let at = line.cursor;
    if event.type == "text" {
        let typed = graphemes(event.text).filter(|letter| takes(line, letter)).join("");
        // A combining accent joins the letter before it, so count again.
        let before = graphemes(letters.extract(0, at).join("") + typed);
        let all = before + letters.extract(at);
        if all.len() > line.most { return line; }
        return line + #{text: all.join(""), cursor: before.len()};
    }
    let by_word = event.ctrl == true;
    let left = if by_word { word_edge(letters, at, -1) } else { max(at - 1, 0) };
    let right = if by_word { word_edge(letters, at, 1) } else { min(at + 1, letters.len()) };
    switch event.key {
        "left" => line + #{cursor: left},
        "right" => line + #{cursor: right},
        "home" => line + #{cursor: 0},
        "end" => line + #{cursor: letters.len()},
        "backspace" => line + #{text: without(letters, left, at), cursor: left},
        "delete" => line + #{text: without(letters, at, right)},
        "enter" => line + #{entered: line.text, text: "", cursor: 0},
        _ => line,
    }
}

private fn without(letters, from, to) {
    join(letters.extract(0, from) + letters.extract(to), "")
}

private fn takes(line, letter) {
    if line.letters == () { return true; }
    let is_letter = letter.to_upper() != letter.to_lower();
    let is_accent = graphemes(`a${letter}`).len() == 1;
    is_letter || is_accent || letter in line.letters
}

/// The cursor's place after one word's move, to the left for a step of -1.
private fn word_edge(letters, at, step) {
    let ahead = if step < 0 { -1 } else { 0 };
    for is_gap in [true, false] {
        while (at + ahead) in 0..letters.len() && (letters[at + ahead] in " -'") == is_gap {
            at += step;
        }
    }
    at
}

private fn menu_figure(menu, at, colour) {
    let fig = figure();
    let names = menu.choices.map(|choice| shorten(`${choice}`, 60));
    // When they do not all fit, those around the chosen one are shown.
    let shown = to_array(0..names.len());
    while sum(shown, |i| text_width(names[i]) + 4) > 74 {
        if menu.index - shown[0] > shown[-1] - menu.index { shown.shift(); } else { shown.pop(); }
    }
    let x = at.x - sum(shown, |i| text_width(names[i]) + 4) / 2;
    for i in shown {
        let width = text_width(names[i]) + 4;
        let is_lit = i == menu.index;
        let id = choice_id(menu.label, menu.choices[i]);
        let plate = #{id: id, fill: colour, opacity: if is_lit { 1 } else { 0 }};
        fig.rect([x, at.y - 1], [x + width, at.y + 1], plate);
        let style = if is_lit { #{size: 13, colour: "paper", bold: true} } else { #{size: 13} };
        fig.text([x + width / 2.0, at.y], names[i], style);
        x += width;
    }
    fig
}

private fn line_figure(line, at, colour) {
    const WIDTH = 44;
    let typed = graphemes(line.text);
    let before = typed.extract(0, line.cursor) + graphemes(line.draft ?? "");
    let letters = before + typed.extract(line.cursor);
    if line.masked { letters = letters.map(|letter| "•"); }
    let cursor = before.len();
    letters.insert(cursor, "|");
    // A long text scrolls to keep the cursor in view.
    while text_width(letters.join("")) > WIDTH - 6 {
        if cursor > letters.len() / 2 {
            letters.shift();
            cursor -= 1;
        } else {
            letters.pop();
        }
    }
    let fig = figure();
    fig.rect(at - [WIDTH / 2, 1], at + [WIDTH / 2, 1], #{fill: `light ${colour}`, id: "typing"});
    fig.text(at - [WIDTH / 2 - 1, 0], letters.join(""), #{align: "left", size: 13});
    fig
}

private fn timer_figure(timer, at, colour) {
    let fig = figure();
    let share = if timer.done { 0.0 } else { timer.left * 1.0 / timer.seconds };
    fig.rect(at - [22, 1], at + [22, 1], #{fill: `light ${colour}`});
    fig.rect(at - [22, 1], at + [44 * share - 22, 1], #{fill: colour});
    let seconds = ceiling(timer.left - 1e-9).to_int();
    fig.text(at + [24, 0], `${seconds} s`, #{align: "left", bold: true});
    fig
}
