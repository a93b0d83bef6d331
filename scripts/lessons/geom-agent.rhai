//! An agent solves a construction task, then draws its answer with the gestures of a hand.
//
// Usage: algoslate run geom-agent [TASK] [FOLDER]

import "algoslate/hand" as hand;
import "algoslate/pictures" as pictures;

let problem = task(ARGS.get(0) ?? "midpoint");
let folder = ARGS.get(1) ?? "geom-agent";

let plan = solve(problem);
print(plan);

let frames = hand::perform(plan, workspace(problem.givens));
let sheet = frames[-1];
let gestures = frames.map(|frame| frame.gesture).unique();
print("");
print(`The hand went through: ${gestures.join(", ")}.`);

// The checker sees only what is on the sheet.
let verdict = check(problem, sheet);
print(`The drawing is ${verdict}.`);
assert(verdict.ok && verdict.moves == plan.moves);

sheet.save(pictures::place(folder, "drawing.png"), #{tools: false, title: problem.text});
save(frames, pictures::place(folder, "gestures.gif"), #{fps: 8, size: [640, 480]});
print(`The pictures are in ${folder}/.`);
