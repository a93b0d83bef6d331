//! Five minutes with each part of algoslate: a line of code, its answer, and its picture.
//
// Usage: algoslate run tour [FOLDER]

import "algoslate/pictures" as pictures;

const FOLDER = ARGS.get(0) ?? "tour";

fn fib(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } }

fn heading(title, story) {
    wait_for_enter();
    print("");
    print(title);
    print(repeat("─", title.len()));
    print(story);
}

/// Runs a line as if it were typed at the prompt.
fn try_out(code) {
    print("\n>>> " + code);
    let value = eval(code);
    if type_of(value) == "array" {
        for item in value { print(item); }
    } else {
        print(value);
    }
}

fn picture(code, file) {
    print("\n>>> " + `${code}.save("${file}")`);
    eval(code).save(pictures::place(global::FOLDER, file));
}

print("Every algorithm here comes three ways: the answer, its steps, and a picture.");
print(`Each line after >>> can be typed at the prompt. The pictures go to ${FOLDER}/.`);

heading("1. Your own algorithm",
    "Write a function as you always would. Its steps and its picture take one line each.");
print("\n>>> fn fib(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } }");
try_out(`trace(fib, [5])`);
try_out(`trace(fib, [2]).steps.map("text")`);
picture(`trace(fib, [5])`, "fib.html");

heading("2. Edit distance",
    "How many one-letter edits turn one word into another, and which word was meant?");
try_out(`levenshtein("kitten", "sitting")`);
try_out(`edit_table("kitten", "sitting")`);
try_out(`nearest("recieve", dataset("english"), #{metric: "damerau", k: 3})`);
picture(`edit_table("kitten", "sitting")`, "table.png");

heading("3. Memoization",
    "The obvious recursion asks the same questions over and over, unless it remembers.");
try_out(`memo_edit_distance("intention", "execution")`);
try_out(`memoize(fib).call(80)`);
picture(`memo_edit_distance("tea", "ate")`, "calls.png");

heading("4. Phonetic codes",
    "Names that sound alike get the same code, and each rule can be watched as it fires.");
try_out(`sounds_like("Catherine", "Kathryn", "metaphone")`);
try_out(`phonetic_steps("Ashcroft", "soundex")`);

heading("5. Force layout", "Like things attract and all things repel, until a map settles.");
try_out(`layout(dataset("karate")).stress.fixed(3)`);
picture(`layout(dataset("names-1950s").extract(0, 40))`, "names.gif");

heading("6. Reachability", "Can a train get from every point of a railway to every other?");
try_out(`railway("C1 A1 B1 / A2 B2 C2").reason`);
picture(`railway("C1 A1 B1 / A2 B2 C2")`, "railway.png");
picture(`closure_steps(railway("C1 A1 B1 / A2 B2 C2"))`, "rounds.png");

heading("7. Constructions",
    "A search finds the fewest lines and circles, and a checker moves the givens to test them.");
try_out(`solve(task("midpoint"))`);
picture(`solve(task("midpoint"))`, "midpoint.png");

heading("8. Your turn", `
algoslate                        the prompt; help() lists every function
algoslate list                   a lesson on each of these subjects, and the games
algoslate run barista            misspell a name, and fool Soundex
algoslate new barista mine.rhai  make a game of your own`);
