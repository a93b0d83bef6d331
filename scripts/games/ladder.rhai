//! Word ladder: turn one word into another, a letter at a time.
//
// Usage: algoslate run ladder [FROM TO]

const STARTS = [
    "cold", "head", "love", "work", "ship", "milk", "fish", "rain", "book", "fire", "tree", "game",
];

fn is_everyday(word) {
    word == word.to_lower() && "'" !in word
}

fn neighbours(word, words) {
    nearest(word, words, #{metric: "hamming", max: 1}).map(|near| near.word)
}

/// The steps from each word to `goal`, by breadth-first search.
fn steps_to(goal, words) {
    let steps = #{};
    steps[goal] = 0;
    let queue = [goal];
    let next = 0;
    while next < queue.len() {
        for word in neighbours(queue[next], words) {
            if steps[word] == () {
                steps[word] = steps[queue[next]] + 1;
                queue.push(word);
            }
        }
        next += 1;
    }
    steps
}

if ARGS.len() !in [0, 2] {
    fail("a ladder takes two words, or none", "algoslate run ladder cold warm");
}
let ends = if ARGS.is_empty() { sample(STARTS, 2) } else { ARGS.map(|word| word.to_lower()) };
let start = ends[0];
let goal = ends[1];
let fitting = dataset("english").filter(|word| word.len() == goal.len() && is_everyday(word));
let words = lexicon(fitting);
let steps = steps_to(goal, words);
if goal !in words || steps[start] == () || start == goal {
    fail(
        `no ladder leads from "${start}" to "${goal}"`,
        "give two different everyday words of the same length"
    );
}
let par = steps[start];

let update = |state, event| {
    let last = state.rungs[-1];
    if event.key == "escape" || last == goal && event.key == "enter" { return quit(state); }
    if last == goal { return state; }
    if event.key == "up" && state.rungs.len() > 1 { state.rungs.pop(); }
    if event.key == "tab" {
        let closest = min(neighbours(last, words), |word| steps[word]);
        state.remark = `Try "${closest}".`;
    }
    state.line = handle(state.line, event);
    let word = state.line.entered?.to_lower();
    if word == () { return state; }
    if word !in words {
        return state + #{remark: `"${word}" is not a word of ${goal.len()} letters here.`};
    }
    if hamming(word, last) != 1 {
        return state + #{remark: `Change exactly one letter of "${last}".`};
    }
    state + #{rungs: state.rungs + [word], remark: ""}
};

let view = |state| {
    let won = state.rungs[-1] == goal;
    let keys = "Enter climbs    ↑ steps back    Tab hints    Esc quits";
    let fig = screen(if won { "Enter leaves" } else { keys });
    if won {
        fig.add(banner("You made it", [0, 17], "green"));
    } else {
        fig.add(banner(`${start} - ${goal}`, [0, 17], "blue"));
    }
    fig.text([0, 11], `From ${start} to ${goal}. Steps: ${state.rungs.len() - 1}. Par: ${par}.`);
    for (word, rung) in state.rungs.extract(-8) {
        for (letter, i) in word {
            let at = point(4 * i - 2 * word.len() + 2, 7 - 2 * rung);
            let colour = if letter == goal[i] { "green" } else { "ink" };
            fig.text(at, letter.to_upper(), #{bold: true, colour: colour});
        }
    }
    if !won { fig.add(widget_figure(state.line, [0, -11], "blue")); }
    fig.text([0, -15], state.remark, #{colour: "orange"});
    fig
};

let init = || #{rungs: [start], line: line_editor(#{letters: "", most: goal.len()}), remark: ""};
let last = play(#{init: init, update: update, view: view});
if last.rungs[-1] == goal {
    print(`${last.rungs.join(" → ")}: ${last.rungs.len() - 1} steps, par ${par}`);
}
