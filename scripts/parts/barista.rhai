//! Barista: misspell a name as badly as you can, while it still sounds the same to your rival.

/// The rules that a variant may change.
fn defaults() {
    #{
        title: "Barista",
        // Each is a bundled decade, or the path of a file with a name on each line.
        name_sets: ["1880s", "1950s", "2000s"],
        // A list of names, in place of the sets.
        names: (),
        // Each is a phonetic code, or a list of codes that must all be fooled.
        rivals: ["soundex", "nysiis", "metaphone"],
        rounds: 3,
        seconds: 30,
        metric: "damerau",
        // The points for a try that sounds right, given its distance from the name.
        score: |distance, name, attempt| distance,
        // The reason to refuse a try, or () to allow it.
        forbid: |name, attempt| (),
    }
}

/// Plays, and prints the result. An argument is a YAML file of settings, or a file of names.
fn run(changes, args) {
    for path in args {
        let is_yaml = path.to_lower().ends_with(".yaml") || path.to_lower().ends_with(".yml");
        let rules = settings(defaults(), changes);
        changes = if is_yaml {
            settings(rules, path, |rules| checked(rules))
        } else {
            rules + #{name_sets: [path], names: ()}
        };
    }
    let last = play(game(changes));
    print_results(last);
    last
}

fn print_results(last) {
    for result in last.results {
        // Shortening also takes out any sign that a terminal would obey.
        print(shorten(`${result.name}: ${result.attempt ?? "no match"}, ${result.score}`, 200));
    }
    if !last.results.is_empty() { print(`Total: ${last.rounds.total}`); }
}

/// The game under these changes to the rules, for `play` or `simulate`.
fn game(changes) {
    let rules = checked(settings(defaults(), changes));
    let sets = rules.remove("sets");
    #{
        init: || #{screen: "title", results: []},
        update: |state, event| {
            if event.key == "escape" { return quit(state); }
            if state.screen in ["title", "names", "rival"] {
                choose(rules, sets, state, event)
            } else {
                fight(rules, state, event)
            }
        },
        view: |state| view(rules, state),
        tick: |state| if state.screen in ["ready", "play", "recap"] && !state.clock.done { 0.1 },
    }
}

/// The rules as the game uses them, unless one of them is wrong.
private fn checked(rules) {
    check_setting(rules, "rounds", 1..=99);
    if !(rules.seconds > 0) { throw "the setting \"seconds\" must be above 0"; }
    if rules.rivals.is_empty() || rules.rivals.some(|rival| rival == []) {
        fail("the setting \"rivals\" is empty", "give a code, as in [\"soundex\"]");
    }
    rules.rivals = rules.rivals.map(|rival| as_list(rival));
    for codes in rules.rivals { heard("Ann", codes); }
    judge(rules, [], "Ann", "Anne");
    rules + #{sets: name_sets(rules), names: ()}
}

private fn as_list(value) {
    if type_of(value) == "array" { value } else { [value] }
}

/// A list, or a table's column of names.
private fn names_in(path) {
    let lines = read_list(path);
    let has_separator = |line| line.to_chars().some(|sign| sign in ",;\t");
    let is_table = path.split(".")[-1].to_lower() in ["csv", "tsv"] && lines.some(has_separator);
    if !is_table { return lines.filter(|line| line.to_lower() !in ["name", "names"]); }
    let rows = read_csv(path, #{text: true});
    let column = rows.get(0)?.keys()?.find(|heading| "name" in heading.to_lower());
    if column == () { fail(`${path}: no column holds names`, "head one \"name\""); }
    rows.map(column)
}

/// A decade, or the path of a file.
private fn name_set(source) {
    let is_decade = source in ["1880s", "1950s", "2000s"];
    #{
        label: source.split("/")[-1],
        names: if is_decade { dataset(`names-${source}`) } else { names_in(source) },
    }
}

private fn name_sets(rules) {
    if type_of(rules.names) !in ["()", "array", "lexicon"] {
        fail("the setting \"names\" takes a list", "as in [Ada, Alan]");
    }
    let sets = if rules.names != () {
        [#{label: "Your names", names: rules.names}]
    } else {
        rules.name_sets.map(|source| name_set(`${source}`))
    };
    if sets.is_empty() {
        fail("the setting \"name_sets\" is empty", "give a decade such as \"1950s\", or a file");
    }
    sets.map(|set| {
        let audible = set.names.map(|name| `${name}`).filter(|name| soundex(name) != "");
        let names = unique(audible, |name| bare(name));
        if names.is_empty() {
            fail(`${set.label}: there are no names to play with`, "write one name on each line");
        }
        set + #{names: names}
    })
}

/// What is scored: the letters alone, in one case.
private fn bare(text) {
    let letters = text.to_lower();
    for sign in [" ", "-", "'", "’"] { letters.remove(sign); }
    letters
}

/// A try's score, or the reason that it has none.
private fn judge(rules, codes, name, attempt) {
    let name = bare(name);
    let attempt = bare(attempt);
    let distance = edit_distance(name, attempt, #{metric: rules.metric});
    let reason = ();
    try {
        reason = rules.forbid.call(name, attempt);
    } catch (error) {
        blame("forbid: |name, attempt|", error);
    }
    if reason == true { return #{reason: "That try is not allowed"}; }
    if reason != () && reason != false { return #{reason: `${reason}`}; }
    for code in codes {
        if !sounds_like(name, attempt, code) {
            let sounds = `${heard(attempt, [code])}, not ${heard(name, [code])}`;
            return #{reason: `No match: ${called(code)} hears ${sounds}`};
        }
    }
    let score = ();
    try {
        score = rules.score.call(distance, name, attempt) ?? 0;
    } catch (error) {
        blame("score: |distance, name, attempt|", error);
    }
    if type_of(score) !in ["i64", "f64"] {
        fail(`the rule "score" gave ${score.to_debug()}`, "it must give a number");
    }
    #{score: score}
}

private fn blame(rule, error) {
    let message = if type_of(error) == "map" { error.message } else { error };
    throw `in the rule ${rule}: ${message}`;
}

private fn called(code) {
    if code == "nysiis" { return "NYSIIS"; }
    code.split("_").map(|word| word.sub_string(0, 1).to_upper() + word.sub_string(1)).join(" ")
}

private fn rival_name(codes) {
    codes.map(|code| called(code)).join(" + ")
}

private fn heard(word, codes) {
    codes.map(|code| {
        let sound = phonetic(word, code);
        if sound == "" { "nothing" } else { as_list(sound).join("/") }
    }).join(" ")
}

/// Wanders through spellings that fool the rival, a letter at a time, until one beats the player's.
private fn outdo(rules, codes, name, best) {
    const ALPHABET = "abcdefghijklmnopqrstuvwxyz";
    // The codes often drop these, or hear them alike.
    const QUIET_LETTERS = "aeiouyhwckzs";
    for walk in 0..6 {
        // A walk can get stuck, so each starts afresh: from the player's try and the name in turn.
        let letters = to_array(bare(if walk % 2 == 0 { best.attempt ?? name } else { name }));
        let score = 0;
        for step in 0..400 {
            let trial = letters;
            let at = random(trial.len());
            let letter = sample(if random(3) == 0 { ALPHABET } else { QUIET_LETTERS });
            // Changing letters before adding any keeps the answer short.
            switch random(if step < 200 { 2 } else { 4 }) {
                0 => trial[at] = letter,
                1 => {
                    trial.remove(at);
                    trial.insert(random(trial.len() + 1), letter);
                }
                _ => trial.insert(at + 1, letter),
            }
            let verdict = judge(rules, codes, name, trial.join(""));
            if verdict.score != () && verdict.score >= score && trial.len() <= 30 {
                letters = trial;
                score = verdict.score;
            }
            if score > best.score && step >= 200 {
                letters[0] = letters[0].to_upper();
                return #{attempt: letters.join(""), score: score};
            }
        }
    }
}

private fn choose(rules, sets, state, event) {
    if state.screen == "title" {
        if event.key != "enter" && event.touches != [] { return state; }
        return #{screen: "names", results: [], menu: menu(sets.map(|set| set.label))};
    }
    state.menu = handle(state.menu, event);
    if state.menu.picked == () { return state; }
    if state.screen == "names" {
        let set = sets[state.menu.index];
        let names = sample(set.names, min(rules.rounds, set.names.len()));
        return state + #{
            screen: "rival",
            menu: menu(rules.rivals.map(|codes| rival_name(codes))),
            set: set.label,
            names: names,
            rounds: rounds(names.len()),
        };
    }
    get_ready(state + #{codes: rules.rivals[state.menu.index]})
}

private fn get_ready(state) {
    state + #{
        screen: "ready",
        clock: timer(2),
        best: #{name: state.names[state.rounds.number - 1], attempt: (), score: 0},
        feedback: #{text: "", colour: "ink"},
        line: line_editor(#{letters: " -'", most: 30}),
    }
}

private fn fight(rules, state, event) {
    if state.screen == "results" {
        if event.type == "scores" { state.scores = event; }
        return if event.key == "enter" { state + #{screen: "title"} } else { state };
    }
    state.clock = handle(state.clock, event);
    if state.screen == "play" && !state.clock.done { return take_try(rules, state, event); }
    // Until the clock has run down, keys are dropped: they were meant for the round that has ended.
    if !state.clock.done { return state; }
    if state.screen == "ready" { return state + #{screen: "play", clock: timer(rules.seconds)}; }
    if state.screen == "play" {
        state.results.push(state.best);
        let better = outdo(rules, state.codes, state.best.name, state.best);
        return state + #{screen: "recap", clock: timer(1), better: better};
    }
    if event.key != "enter" { return state; }
    state.rounds = next_round(state.rounds);
    if !state.rounds.over { return get_ready(state); }
    let entry = `${state.set} v ${rival_name(state.codes)}`;
    save_score(state + #{screen: "results"}, score_table(rules.title), entry, state.rounds.total)
}

/// A table of scores is named by the letters of the game's title.
private fn score_table(title) {
    let is_letter = |sign| sign.to_upper() != sign.to_lower();
    let letters = graphemes(shorten(title, 20)).filter(is_letter).join("");
    if letters == "" { "barista" } else { letters }
}

private fn take_try(rules, state, event) {
    state.line = handle(state.line, event);
    let attempt = state.line.entered;
    if attempt == () || bare(attempt) == "" { return state; }
    let verdict = judge(rules, state.codes, state.best.name, attempt);
    if verdict.score == () { return state + #{feedback: #{text: verdict.reason, colour: "red"}}; }
    if verdict.score <= state.best.score {
        let text = `A match, for ${verdict.score}. Your best is ${state.best.score}.`;
        return state + #{feedback: #{text: text, colour: "blue"}};
    }
    state + #{
        rounds: keep_best(state.rounds, verdict.score),
        best: state.best + #{attempt: attempt, score: verdict.score},
        feedback: #{text: `NEW BEST! ${attempt} scores ${verdict.score}`, colour: "green"},
    }
}

private fn view(rules, state) {
    switch state.screen {
        "title" => title_view(rules),
        "names" => menu_view(state, "Names", "Who is in the queue today?", ""),
        "rival" => {
            let codes = rules.rivals[state.menu.index];
            menu_view(state, "Rival", "Choose your rival", boast(codes[0]))
        }
        "ready" => ready_view(state),
        "play" => play_view(state),
        "recap" => recap_view(state),
        "results" => results_view(state),
    }
}

private fn boast(code) {
    switch code {
        "soundex" => "Keeps your first letter, and stops listening after three more sounds.",
        "nysiis" => "Hears every vowel alike, but remembers where they were.",
        "metaphone" => "Knows English spelling: PH is F, and the K of KN is silent.",
        _ => "",
    }
}

private fn title_view(rules) {
    let fig = screen("Enter starts    Esc quits");
    fig.add(banner(rules.title, [0, 15], "orange"));
    fig.polygon([[-7, 4], [7, 4], [5, -9], [-5, -9]], #{fill: "white"});
    fig.rect([-8, 4], [8, 6], #{fill: "orange"});
    fig.polygon([[-6.7, 2], [6.7, 2], [5.8, -4], [-5.8, -4]], #{fill: "green"});
    fig.text([0, -1], "Aireanna", #{colour: "paper", bold: true});
    fig.text([0, -13], "Misspell the name as badly as you can,");
    fig.text([0, -15], "while it still sounds the same to your rival.");
    fig
}

private fn menu_view(state, heading, question, remark) {
    let fig = screen("← → or A D move    1-9 jump    Enter picks    Esc quits");
    fig.add(banner(heading, [0, 13], "blue"));
    fig.text([0, 5], question);
    fig.add(widget_figure(state.menu, [0, -1], "orange"));
    fig.text([0, -7], remark, #{colour: "muted"});
    fig
}

private fn ready_view(state) {
    let fig = screen("Esc quits");
    fig.add(banner(`Round ${state.rounds.number}`, [0, 11], "blue"));
    fig.text([0, 1], shorten(`YOU  v  ${rival_name(state.codes)}`, 60), #{bold: true});
    if state.clock.left > 0.8 {
        fig.add(banner("Ready?", [0, -9], "orange"));
    } else {
        fig.add(banner("Fight!", [0, -9], "red"));
    }
    fig
}

private fn play_view(state) {
    let fig = screen("Type a misspelling    Enter tries it    Esc quits");
    let round = `ROUND ${state.rounds.number} of ${state.rounds.count}`;
    fig.text([-36, 19], round, #{align: "left", bold: true});
    fig.text([0, 19], shorten(`v ${rival_name(state.codes)}`, 36), #{colour: "muted"});
    fig.text([36, 19], `TOTAL ${state.rounds.total}`, #{align: "right", bold: true});
    let clock_colour = if state.clock.left > 5 { "green" } else { "red" };
    fig.add(widget_figure(state.clock, [0, 15], clock_colour));
    fig.add(banner(state.best.name, [0, 7], "orange"));
    fig.text([0, 1], `The name is ${shorten(state.best.name, 40)}`);
    fig.add(widget_figure(state.line, [0, -5], "blue"));
    let feedback = state.feedback;
    fig.text([0, -11], shorten(feedback.text, 66), #{colour: feedback.colour, bold: true});
    fig
}

private fn recap_view(state) {
    let fig = screen(if state.clock.done { "Enter goes on    Esc quits" } else { "" });
    fig.add(banner("Time!", [0, 15], "red"));
    let best = state.best;
    let better = state.better;
    let rows = [
        #{label: "The name", word: best.name, score: "", colour: "ink"},
        #{label: "Your best", word: best.attempt, score: best.score, colour: "green"},
        #{label: "The barista's", word: better?.attempt, score: better?.score, colour: "orange"},
    ];
    for (row, i) in rows {
        let y = 7 - 6 * i;
        let style = #{colour: row.colour, bold: true};
        fig.text([-20, y], row.label, #{align: "right", colour: "muted"});
        fig.text([-17, y], shorten(row.word ?? "none found", 34), style + #{align: "left"});
        fig.text([32, y], `${row.score}`, style + #{align: "right"});
        if row.word != () {
            let sound = `sounds like ${heard(row.word, state.codes)}`;
            fig.text([-17, y - 2], shorten(sound, 48), #{align: "left"});
        }
    }
    fig.text([0, -15], `TOTAL ${state.rounds.total}`, #{bold: true});
    fig
}

private fn results_view(state) {
    let fig = screen("Enter plays again    Esc quits");
    fig.add(banner(`Total ${state.rounds.total}`, [0, 17], "orange"));
    for (result, i) in state.results.extract(-5) {
        let y = 9 - 2 * i;
        let spellings = `${result.name} → ${result.attempt ?? "no match"}`;
        fig.text([-22, y], shorten(spellings, 38), #{align: "left"});
        fig.text([22, y], `${result.score}`, #{align: "right", bold: true});
    }
    if state.scores != () { fig.add(scores_figure(state.scores, [0, -3])); }
    fig
}
