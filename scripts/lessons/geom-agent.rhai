//! An agent solves a construction task, then draws its answer with the gestures that a hand would use.
//
// Usage: algoslate run geom-agent [TASK] [FOLDER]

import "algoslate/hand" as hand;

let problem = task(ARGS.get(0) ?? "midpoint");
let folder = ARGS.get(1) ?? "geom-agent";
make_folder(folder);

let plan = solve(problem);
print(plan);

let frames = hand::perform(plan, workspace(problem.givens));
let sheet = frames[-1];
print(`${"\n"}The hand went through: ${frames.map(|frame| frame.gesture).unique().join(", ")}.`);

// The checker sees only what is on the sheet.
let verdict = check(problem, sheet);
print(`The drawing is ${verdict}.`);
assert(verdict.ok && verdict.moves == plan.moves);

sheet.save(`${folder}/drawing.png`, #{tools: false, title: problem.text});
save(frames, `${folder}/gestures.gif`, #{fps: 8, size: [640, 480]});
print(`The pictures are in ${folder}/.`);
