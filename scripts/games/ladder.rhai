//! Word ladder: turn one word into another, a letter at a time.
//
// Usage: algoslate run ladder [FROM TO | daily]

// The rules

/// Any word of the dictionary is a rung, but puzzles and hints use only everyday ones.
fn words_of_length(list, length) {
    dataset(list).filter(|word| word.len() == length && word == word.to_lower() && "'" !in word)
}

fn neighbours(word, words) {
    nearest(word, words, #{metric: "hamming", max: 1}).map(|near| near.word)
}

/// The steps from each word to `goal`, by breadth-first search.
fn steps_to(goal, words) {
    let steps = #{};
    steps[goal] = 0;
    let queue = deque([goal]);
    while !queue.is_empty() {
        let word = queue.shift();
        for next in neighbours(word, words) {
            if next in steps { continue; }
            steps[next] = steps[word] + 1;
            queue.push(next);
        }
    }
    steps
}

/// Two everyday words that are four to six steps apart.
fn random_ends() {
    let words = words_of_length("english-common", 4);
    loop {
        let goal = sample(words);
        let steps = steps_to(goal, lexicon(words));
        let starts = words.filter(|word| (steps[word] ?? 0) in 4..=6);
        if !starts.is_empty() { return [sample(starts), goal]; }
    }
}

/// Par is the shortest way through everyday words, or through any if the player chose the ends.
fn new_puzzle(start, goal, is_chosen) {
    let everyday = lexicon(unique(words_of_length("english-common", goal.len()) + [start, goal]));
    let words = lexicon(words_of_length("english", goal.len()));
    let steps = steps_to(goal, everyday);
    let par = if is_chosen { steps_to(goal, words)[start] } else { steps[start] };
    if goal !in words || par == () || start.len() != goal.len() || start == goal {
        let cure = "give two different everyday words of the same length";
        fail(`no ladder leads from "${start}" to "${goal}"`, cure);
    }
    #{start: start, goal: goal, par: par, words: words, everyday: everyday, steps: steps}
}

fn hint(puzzle, word) {
    let onward = neighbours(word, puzzle.everyday);
    onward.retain(|next| next != word && next in puzzle.steps);
    if onward.is_empty() { return "No everyday word leads on from here."; }
    `Try "${min(onward, |next| puzzle.steps[next])}".`
}

fn climb(puzzle, state, word) {
    let last = state.rungs[-1];
    if word !in puzzle.words {
        return state + #{remark: `"${word}" is not a word of ${last.len()} letters here.`};
    }
    if hamming(word, last) != 1 {
        return state + #{remark: `Change exactly one letter of "${last}".`};
    }
    state + #{rungs: state.rungs + [word], remark: ""}
}

fn is_won(puzzle, state) { state.rungs[-1] == puzzle.goal }

fn update(puzzle, state, event) {
    if event.key == "escape" { return quit(state); }
    if is_won(puzzle, state) { return if event.key == "enter" { quit(state) } else { state }; }
    if event.key == "up" && state.rungs.len() > 1 { state.rungs.pop(); }
    if event.key == "tab" { state.remark = hint(puzzle, state.rungs[-1]); }
    state.line = handle(state.line, event);
    let word = state.line.entered?.to_lower() ?? "";
    if word == "" { state } else { climb(puzzle, state, word) }
}

// The screens

fn progress(puzzle, state) {
    let steps = state.rungs.len() - 1;
    [
        `From ${puzzle.start} to ${puzzle.goal}. Steps: ${steps}. Par: ${puzzle.par}.`,
        #{text: state.rungs.extract(-12).join(" → ").to_upper(), bold: true, colour: "green"},
    ]
}

fn climbing_page(puzzle, state) {
    let heading = #{heading: `${puzzle.start} - ${puzzle.goal}`, colour: "blue"};
    let remark = #{text: state.remark, colour: "orange"};
    page(
        [heading] + progress(puzzle, state) + [state.line, remark],
        [["enter", "Climb"], ["up", "Back"], ["tab", "Hint"], ["escape", "Quit"]]
    )
}

fn won_page(puzzle, state) {
    let heading = #{heading: "You made it", colour: "green"};
    page([heading] + progress(puzzle, state), [["enter", "Leave"]])
}

// The game

let is_daily = ARGS == ["daily"];
if ARGS.len() !in [0, 2] && !is_daily {
    fail("a ladder takes two words, or daily, or nothing", "algoslate run ladder cold warm");
}
if is_daily { seed(parse_int(today().replaced("-", ""))); }
let is_chosen = ARGS.len() == 2;
let ends = if is_chosen { ARGS.map(|word| word.to_lower()) } else { random_ends() };
let ladder = new_puzzle(ends[0], ends[1], is_chosen);
let line = line_editor(#{letters: "", most: ladder.goal.len()});

let last = play(#{
    init: || #{rungs: [ladder.start], line: line, remark: ""},
    update: |state, event| update(ladder, state, event),
    view: |state| if is_won(ladder, state) {
        won_page(ladder, state)
    } else {
        climbing_page(ladder, state)
    },
});

if is_won(ladder, last) {
    print(`${last.rungs.join(" → ")}: ${last.rungs.len() - 1} steps, par ${ladder.par}`);
}
if is_won(ladder, last) && is_daily {
    let record = recall("ladder") ?? #{days: 0};
    if record.latest != today() { record = #{days: record.days + 1, latest: today()}; }
    remember("ladder", record);
    print(`Daily ladders climbed: ${record.days}`);
}
