//! When is a construction right, and can a program find one? Straightedge and compass.
//
// Usage: algoslate run constructions [FOLDER]

import "algoslate/pictures" as pictures;

let folder = ARGS.get(0) ?? "constructions";
let midpoint = task("midpoint");

print("A construction is a list of named steps. Points are free; each line or circle is a move.\n");
let c = construction(midpoint);
c.circle("a", "A", "B");
c.circle("b", "B", "A");
c.meet(["C", "D"], "a", "b");
c.line("m", "C", "D");
c.line("AB", "A", "B");
c.meet("M", "m", "AB");
print(c);
c.save(pictures::place(folder, "steps.png"));
c.save(pictures::place(folder, "steps.gif"));
c.save(pictures::place(folder, "worksheet.png"), #{show: "worksheet"});
c.save(pictures::place(folder, "key.png"), #{show: "key"});
let homework = worksheet([c, solution("angle-bisector")], #{title: "Bisecting", key: true});
homework.save(pictures::place(folder, "homework.pdf"));

print("\nA point put exactly in the middle looks just as good. "
    + "So move A and B, and do the steps again:\n");
let guess = construction(midpoint);
guess.line("AB", "A", "B");
guess.pick("M", c["M"], "AB");
print(`  constructed   ${check(midpoint, c)}`);
print(`  placed        ${check(midpoint, guess)}`);
assert(check(midpoint, c).ok && !check(midpoint, guess).ok);

print("\nThe same test catches a lucky figure. "
    + "In this triangle the altitude from C is also the median:\n");
let median = task(#{
    text: "Construct the median from C.",
    free: #{A: [-4, 0], B: [4, 0], C: [0, 6]},
    given: |p| #{ABC: polygon([p.A, p.B, p.C])},
    goal: |p| [[segment(p.C, (p.A + p.B) / 2)]],
});
let altitude = construction(median);
altitude.perpendicular("h", "AB", "C");
print(`  ${check(median, altitude)}`);
assert_eq(check(median, altitude).fault, "h");
check(median, altitude).save(pictures::place(folder, "counterexample.png"));

print("\nThe solver tries every line and circle, shortest answers first. "
    + "It knows only the givens and the goal:\n");
print(solve(median));
print("");
let names = ["angle-30", "tangent", "angle-bisector", "parallel", "angle-45", "inscribed-square"];
for name in names {
    let problem = task(name);
    let start = timestamp();
    let found = solve(problem);
    let milliseconds = round(start.elapsed * 1000).to_int();
    print(`  ${name.pad_right(18)}${found.moves} moves, in ${milliseconds} ms`);
    assert_eq(found.moves, problem.par);
    found.save(pictures::place(folder, `${name}.png`), #{show: "key"});
}
print("");
print(`The pictures are in ${folder}/.`);
