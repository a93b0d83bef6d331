//! When is a construction right, and can a program find one? Straightedge and compass, checked and solved.
//
// Usage: algoslate run constructions [FOLDER]

let folder = ARGS.get(0) ?? "constructions";
make_folder(folder);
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
c.save(`${folder}/steps.png`);
c.save(`${folder}/steps.gif`);
c.save(`${folder}/worksheet.png`, #{show: "worksheet"});
c.save(`${folder}/key.png`, #{show: "key"});

print("\nA point put exactly in the middle looks just as good. So move A and B, and do the steps again:\n");
let guess = construction(midpoint);
guess.line("AB", "A", "B");
guess.pick("M", c["M"], "AB");
print(`  constructed   ${check(midpoint, c)}`);
print(`  placed        ${check(midpoint, guess)}`);
assert(check(midpoint, c).ok && !check(midpoint, guess).ok);

print("\nThe same test catches a lucky figure. In this triangle the altitude from C is also the median:\n");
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
check(median, altitude).save(`${folder}/counterexample.png`);

print("\nThe solver tries every line and circle, shortest answers first. It knows only the givens and the goal:\n");
print(solve(median));
print("");
for name in ["angle-30", "tangent", "angle-bisector", "parallel", "angle-45", "inscribed-square"] {
    let problem = task(name);
    let start = timestamp();
    let found = solve(problem);
    print(`  ${name.pad_right(18)}${found.moves} moves, in ${round(start.elapsed * 1000).to_int()} ms`);
    assert_eq(found.moves, problem.par);
    found.save(`${folder}/${name}.png`, #{show: "key"});
}
print(`${"\n"}The pictures are in ${folder}/.`);
