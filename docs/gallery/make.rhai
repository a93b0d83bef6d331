// Makes the gallery's pictures and its page. From the project's root:
//
//     cargo run --release -- docs/gallery/make.rhai

const PICTURES = [
    ["Your own search, traced", `
fn binary_search(list, sought) {
    let low = 0;
    let high = list.len() - 1;
    while low <= high {
        let mid = (low + high) / 2;
        if list[mid] == sought { return mid; }
        if list[mid] < sought { low = mid + 1; } else { high = mid - 1; }
    }
    -1
}
trace(binary_search, [(1..=15).map(|n| n * n), 169]).save("search.png", #{step: 2, scale: 1});`],
    ["Your own sort, traced", `
fn insertion_sort(a) {
    for i in 1..a.len() {
        let key = a[i];
        let j = i - 1;
        while j >= 0 && a[j] > key {
            a[j + 1] = a[j];
            j -= 1;
        }
        a[j + 1] = key;
    }
    a
}
trace(insertion_sort, [[5, 2, 8, 1, 9, 3]]).save("sort.png", #{step: 7, scale: 1});`],
    ["How your own functions grow", `
fn has_repeats(a) {
    for i in 0..a.len() {
        for j in 0..i { if a[i] == a[j] { return true; } }
    }
    false
}
fn has_repeats_sorted(a) {
    a.sort();
    (1..a.len()).some(|i| a[i - 1] == a[i])
}
let sizes = #{sizes: [8, 16, 32, 64, 128, 256]};
growth([has_repeats, has_repeats_sorted], |n| [to_array(0..n)], sizes).save("growth.png", #{scale: 1});`],
    ["An edit table", `edit_table("kitten", "sitting").save("table.png");`],
    ["The calls of a memoized recursion", `memo_edit_distance("tea", "ate").save("calls.svg");`],
    ["Your own function, memoized", `
fn fib(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } }
let fast = memoize(fib);
fast.call(6);
call_tree(fast).save("fibonacci.svg");`],
    ["A phonetic code, rule by rule", `phonetic_steps("Ashcroft", "soundex").save("soundex.svg");`],
    ["Two lists of names, paired", `
let register = ["Ada Lovelace", "Alan Turing", "Emmy Noether", "Kurt Gödel", "Paul Erdős"];
let marks = ["Godel, Kurt", "Lovelace, Ada", "Nöther, Emmy", "Ramanujan, S.", "Turing, Alan"];
link(register, marks, #{metric: "token_sort", ignore_accents: true, max: 0.2}).save("link.svg");`],
    ["Spellings, grouped", `
let names = ["Katherine", "Catherine", "Kathryn", "Cathryn", "Stephen", "Steven", "Stefan", "Jon", "John"];
cluster(names, #{max: 2}).save("spellings.svg");`],
    ["A distance matrix", `distance_matrix(["cat", "hat", "cart", "tea", "coffee", "toffee"]).save("matrix.svg");`],
    ["A map of words, settling", `
seed(1);
layout(dataset("names-1950s").sample(40)).save("map.gif");`],
    ["A graph", `layout(dataset("lesmis")).save("lesmis.png", #{scale: 1});`],
    ["A railway, and where its train is trapped", `railway("C1 A1 B1 / A2 B2 C2").save("railway.png");`],
    ["Reachability, round by round", `closure_steps(railway("C1 A1 B1 / A2 B2 C2")).save("rounds.png");`],
    ["A figure for geometry", `
let a = point(0, 0);
let b = point(4, 0);
let triangle = polygon([a, b, intersect(circle(a, b), circle(b, a))[0]]);
sketch(#{ABC: triangle, c: circle(a, b), d: circle(b, a)}).save("triangle.svg");`],
    ["A construction task, solved on the sheet", `
import "algoslate/exercise" as exercise;
let problem = task("perpendicular-bisector");
let game = exercise::game(problem);
let window = #{type: "resize", cols: 60, rows: 24, browser: #{width: 700, height: 560, touch: true}};
let state = simulate(game, [window, "/"]);
let arcs = [circle(problem.givens.A, problem.givens.B), circle(problem.givens.B, problem.givens.A)];
for arc in arcs {
    state.w.place_ruler(arc.centre, arc.centre + [arc.radius, 0]);
    state.w.swing();
}
let ends = intersect(arcs[0], arcs[1]);
state.w.rule(ends[0], ends[1]);
game.view.call(simulate(game, ["/"], #{from: state})).save("sheet.png", #{scale: 1});`],
    ["A construction, found by search", `solve(task("perpendicular-bisector")).save("steps.png");`],
    ["A chart with a label", `
let chart = line_chart(#{square: [1, 4, 9, 16], cube: [1, 8, 27, 64]}, #{x: [1, 2, 3, 4]});
chart.label([3, 27], "27 = 3³");
chart.save("powers.svg", #{title: "Powers"});`],
    ["A shortest path", `
let roads = graph([
    ["Leeds", "York", 24], ["Leeds", "Sheffield", 36],
    ["York", "Hull", 38], ["Sheffield", "Hull", 66],
]);
roads.save("roads.svg", #{highlight: shortest_path(roads, "Leeds", "Hull")});`],
    ["What leads to what", `
let needs = digraph([["app", "ui"], ["ui", "core"], ["core", "log"], ["log", "core"]]);
panels([needs, reachability(needs)]).save("needs.svg");`],
    ["A worksheet and its key", `
let sums = draw([[2, 3, 4], [3, 4, 5]], #{
    title: "Fill in the sums.", row_names: [1, 2], col_names: [1, 2, 3], blank: 0.5,
});
let root = #{question: "Solve " + tex("x^2 = 49") + ".", answer: "7 or −7"};
let sheet = worksheet([solution("midpoint"), sums, root], #{title: "Week 3", key: true});
sheet.save("worksheet.png", #{scale: 0.6});`],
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
