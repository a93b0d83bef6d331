//! Barista's rules: the names, and what a try is worth. Nothing here draws, or reads a key.

/// The rules that a variant may change.
fn usual_rules() {
    #{
        title: "Barista",
        // Each is a bundled decade, or the path of a file with a name on each line.
        name_sets: ["1880s", "1950s", "2000s"],
        // A list of names, in place of the sets.
        names: (),
        // Each is a phonetic code, or a list of codes that must all be fooled.
        rivals: ["soundex", "nysiis", "metaphone"],
        // Two or more make a duel, from their own devices or by turns.
        players: 1,
        rounds: 3,
        seconds: 30,
        metric: "damerau",
        // The points for a try that sounds right, given its distance from the name.
        score: |distance, name, attempt| distance,
        // The reason to refuse a try, or () to allow it.
        forbid: |name, attempt| (),
    }
}

/// The rules as the game uses them, unless one of them is wrong.
fn checked(rules) {
    check_setting(rules, "players", 1..=40);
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
fn bare(text) {
    let letters = text.to_lower();
    for sign in [" ", "-", "'", "’"] { letters.remove(sign); }
    letters
}

/// A try's score, or the reason that it has none.
fn judge(rules, codes, name, attempt) {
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
    code.split("_").map(|word| capitalised(word)).join(" ")
}

fn rival_name(codes) {
    codes.map(|code| called(code)).join(" + ")
}

fn heard(word, codes) {
    codes.map(|code| {
        let sound = phonetic(word, code);
        if sound == "" { "nothing" } else { as_list(sound).join("/") }
    }).join(" ")
}

/// Games of different lengths cannot be compared, so each length has a table of its own.
fn score_table(title, rounds) {
    let is_kept = |sign| sign.to_upper() != sign.to_lower() || sign in "0123456789";
    let signs = graphemes(shorten(title, 40));
    let name = signs.filter(|sign| sign.len() == 1).filter(is_kept).join("");
    if name == "" { name = "barista"; }
    if rounds == usual_rules().rounds { name } else { `${name} best of ${rounds}` }
}

// The barista's own try

/// The best misspelling from a few changes that a person might think of, or () if none scores.
fn respelt(rules, codes, name) {
    const MOST_CHANGES = 3;
    let best = #{pieces: sounds_of(bare(name)), score: 0};
    for change in 0..MOST_CHANGES {
        for pieces in one_change_from(best.pieces) {
            let score = judge(rules, codes, name, spelt(pieces)).score ?? 0;
            if score > best.score { best = #{pieces: pieces, score: score}; }
        }
    }
    if best.score > 0 { #{attempt: capitalised(spelt(best.pieces)), score: best.score} }
}

private fn spelt(pieces) { pieces.map(|piece| piece.text).join("") }

/// A name in pieces, each with the `others` that could be read in the same way.
private fn sounds_of(name) {
    let spellings = other_spellings();
    let pieces = [];
    while name != "" {
        let pair = name.sub_string(0, 2);
        let text = if pair in spellings { pair } else { name.sub_string(0, 1) };
        name = name.sub_string(text.len());
        let is_silent = text == "e" && name == "";
        let others = if is_silent { [] } else { spellings[text] ?? [] };
        // A double letter, or CK, comes only after a vowel.
        let follows_vowel = !pieces.is_empty() && pieces[-1].text[-1] in "aeiouy";
        if !follows_vowel { others.retain(|other| other != text + text && other != "ck"); }
        pieces.push(#{text: text, others: others});
    }
    pieces
}

/// A change leaves its neighbours alone, which keeps the name easy to say.
private fn one_change_from(pieces) {
    let changed = [];
    for (piece, i) in pieces {
        for other in piece.others {
            let trial = pieces;
            trial[i].text = other;
            for near in max(i - 1, 0)..min(i + 2, pieces.len()) { trial[near].others = []; }
            changed.push(trial);
        }
    }
    changed
}

private fn other_spellings() {
    #{
        a: ["ah", "e", "u"], e: ["eh", "a", "i"], i: ["y", "ee"], o: ["oh", "au", "a"],
        u: ["oo", "ou"], y: ["ie", "ee", "i"],
        ai: ["ay", "ei"], ay: ["ai", "eigh"], au: ["aw", "o"], ea: ["ee", "ie"], ee: ["ea", "ie"],
        ey: ["ie", "i"], ie: ["ee", "y"], oo: ["u", "ew"], ou: ["oo", "ow"], ew: ["oo", "ue"],
        c: ["k", "ck"], ce: ["se", "ss"], ci: ["si", "sy"], ch: ["tch", "k"], ck: ["k", "que"],
        f: ["ph", "ff"], ph: ["f", "ff"], j: ["dj", "g"], k: ["c", "ck", "kh"], qu: ["kw"],
        s: ["z", "ss"], sh: ["sch", "ch"], th: [], x: ["cks", "ks"], z: ["s", "zz"],
        b: ["bb"], d: ["dd"], l: ["ll"], m: ["mm"], n: ["nn"], p: ["pp"], r: ["rr"], t: ["tt"],
        bb: ["b"], dd: ["d"], ff: ["ph"], ll: ["l"], mm: ["m"], nn: ["n"], rr: ["r"], ss: ["s"],
        tt: ["t"], v: ["ph"],
    }
}

private fn capitalised(word) { word.sub_string(0, 1).to_upper() + word.sub_string(1) }
