// Makes the gallery's pictures and its page. From the project's root:
//
//     cargo run --release -- docs/gallery/make.rhai

const PICTURES = [
    ["An edit table", `edit_table("kitten", "sitting").save("table.png");`],
    ["The calls of a memoized recursion", `memo_edit_distance("tea", "ate").save("calls.svg");`],
    ["Your own function, memoized", `
fn fib(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } }
let fast = memoize(fib);
fast.call(6);
call_tree(fast).save("fibonacci.svg");`],
    ["A phonetic code, rule by rule", `phonetic_steps("Ashcroft", "soundex").save("soundex.svg");`],
    ["A distance matrix", `distance_matrix(["cat", "hat", "cart", "tea", "coffee", "toffee"]).save("matrix.svg");`],
    ["A map of words, settling", `
seed(1);
layout(dataset("names-1950s").sample(40)).save("map.gif");`],
    ["A graph", `layout(dataset("lesmis")).save("lesmis.png", #{scale: 1});`],
    ["A railway, and where its train is trapped", `railway("C1 A1 B1 / A2 B2 C2").save("railway.png");`],
    ["Reachability, round by round", `closure_steps(railway("C1 A1 B1 / A2 B2 C2")).save("rounds.png");`],
    ["A construction, found by search", `solve(task("perpendicular-bisector")).save("steps.png");`],
    ["A chart", `histogram(dataset("english").map(|word| word.len()), #{x_label: "letters"}).save("lengths.svg");`],
    ["An exercise for the photocopier", `edit_table("snow", "know").save("exercise.svg", #{blank: 0.5, theme: "print"});`],
    ["A game's screen", `
import "algoslate/barista" as barista;
let game = barista::game(#{names: ["Ariana"]});
let state = simulate(game, ["<enter><enter><enter>", 9, "Aireanna<enter>"]);
game.view.call(state).save("barista.png");`],
];

let page = "# Gallery\n\nEach picture comes from the lines above it. `cargo run --release -- docs/gallery/make.rhai` makes them all.\n";
for picture in PICTURES {
    let code = picture[1];
    let file = code.split(".save(\"")[1].split("\"")[0];
    page += "\n## " + picture[0] + "\n\n```rhai\n" + code + "\n```\n\n![" + picture[0] + "](gallery/" + file + ")\n";
    code.replace(".save(\"", ".save(\"docs/gallery/");
    // Functions can be defined only by a file, so each picture is run as one.
    write_text(`target/gallery-${file}.rhai`, code);
    import `../../target/gallery-${file}.rhai`;
}
write_text("docs/gallery.md", page);
