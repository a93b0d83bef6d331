//! How do you draw a network? Forces, stress, and a map of names.
//
// Usage: algoslate run layout [FOLDER]

import "algoslate/pictures" as pictures;

let folder = ARGS.get(0) ?? "layout";

print("Who is friends with whom in a karate club? "
    + "The data has no positions, so we must find some.");
print("Start anywhere. "
    + "Then nudge each pair towards its distance in the graph, more gently at every step.");
print("Stress is the mean squared error of those distances.\n");
let club = dataset("karate");
let map = layout(club, #{steps: 0});
let stresses = [map.stress];
while !map.settled {
    map.step();
    stresses.push(map.stress);
}
for taken in [0, 1, 10, 20, map.steps_taken] {
    print(`  step ${taken.pad_left(2)}  stress ${stresses[taken].fixed(3)}`);
}
assert(stresses[-1] < stresses[0] / 3);
line_chart(stresses, #{title: "Stress at each step"}).save(pictures::place(folder, "stress.png"));
map.save(pictures::place(folder, "settling.gif"), #{frames: 41});

print("\nThe other two methods use forces: "
    + "everything repels, and what belongs together attracts.\n");
let drawings = [];
for method in ["stress", "spring", "guesser"] {
    let start = timestamp();
    let drawing = layout(club, #{method: method});
    let milliseconds = fixed(1000 * start.elapsed, 1).pad_left(5);
    print(`  ${method.pad_right(8)} ${milliseconds} ms  stress ${drawing.stress.fixed(3)}`);
    drawings.push(draw(drawing, #{title: method}));
}
panels(drawings, #{columns: 3}).save(pictures::place(folder, "methods.png"));

print("\nThe club split in two, behind members 0 and 33. "
    + "Colour each member by the leader drawn nearer.");
let leaders = [map.position("0"), map.position("33")];
let sides = map.positions.map(|p| {
    let gaps = leaders.map(|leader| distance(p, leader));
    if gaps[0] < gaps[1] { "nearer to 0" } else { "nearer to 33" }
});
map.save(pictures::place(folder, "sides.png"), #{groups: sides});

let names = layout(dataset("names-1950s").extract(50));
print("Any distance will do. "
    + `Girls' names by their spelling fit a flat page less well: stress ${names.stress.fixed(3)}.`);
let title = "Girls' names of the 1950s, by edit distance";
names.save(pictures::place(folder, "names.png"), #{title: title});

print("");
print(`The pictures are in ${folder}/.`);
