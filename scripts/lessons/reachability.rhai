//! Where can a train get to, and why do two rounds always fill the table?

import "algoslate/pictures" as pictures;

fn say(lines) {
    print(lines.join("\n") + "\n");
}

/// The nodes come first, so that row i of the table is node i.
fn numbered(nodes, edges) {
    digraph((0..nodes).map(|node| [node]) + edges)
}

fn shuffled_path(nodes) {
    let order = sample(0..nodes, nodes);
    numbered(nodes, zip(order, order.extract(1)))
}

/// Checks the claim about round 1 on every row of a random graph.
/// Gives the number of cells that the claim promises.
fn check_first_round(nodes) {
    let edges = (0..2 * nodes).map(|_edge| [random(nodes), random(nodes)]);
    let steps = closure_steps(numbered(nodes, edges));
    let marked = steps.marks(0) + if steps.rounds > 0 { steps.marks(1) } else { [] };
    let promised = 0;
    for row in 0..nodes {
        let by_lower_stops = reachability(numbered(nodes, edges.filter(|edge| edge[0] <= row)));
        for column in by_lower_stops.reached_from(row) {
            assert([row, column] in marked);
            promised += 1;
        }
    }
    promised
}

let folder = ARGS.get(0) ?? "reachability";
seed(1975);

say([
    "1. THE QUESTION",
    "A train cannot reverse. On a given layout, can it get from every point to every point?",
    "The point A1 is a train that entered segment A at its end 1. Here is an oval with a diagonal:",
]);
let oval = railway("C1 A1 B1 / A2 B2 C2");
let dumbbell = railway("A1 B1 B2 / A2 C1 C2");
say([
    reachability(oval),
    `So no: ${oval.reason}.`,
    "A dumbbell, with a loop at each end, has no such trap.",
]);
assert(dumbbell.is_apr() && !oval.is_apr());
panels([oval, dumbbell]).save(pictures::place(folder, "1-layouts.png"));
train(dumbbell).save(pictures::place(folder, "1-train.gif"));

say([
    "2. FILLING THE TABLE",
    "Each switch gives four first marks. In a round we go along each row i, and wherever",
    "cell (i, j) is marked we add row j to row i, in the same table. We stop when a round",
    "changes nothing.",
]);
say([closure_steps(dumbbell)]);
let rule = "Each round: " + tex(`R_{ik} \gets R_{ik} \lor (R_{ij} \land R_{jk})`);
closure_steps(dumbbell).save(pictures::place(folder, "2-rounds.png"), #{title: rule});

say([
    "3. AN EXPERIMENT",
    "How many rounds does it take?",
    "And how many, if a round may read only the table of the round before?",
]);
let layouts = (0..1000).map(|_trial| random_railway(16));
for method in ["in_place", "previous"] {
    let tally = layouts.counts(|layout| closure_steps(layout, #{method: method}).rounds);
    let outcomes = tally.entries().map(|entry| `${entry[1]} took ${entry[0]} rounds`);
    print(`  ${pad_right(method, 9)} of ${layouts.len} random layouts of 16 switches, `
        + outcomes.join(", "));
}
say([
    "",
    "Perhaps railways are just easy.",
    "A path with its nodes in random order is as long-winded as a graph gets:",
]);
let trials = [4, 16, 64, 256, 1024].map(|nodes| {
    let path = shuffled_path(nodes);
    #{
        nodes: nodes,
        in_place: closure_steps(path).rounds,
        previous: closure_steps(path, #{method: "previous"}).rounds,
    }
});
print("  nodes  in_place  previous");
for trial in trials {
    print(pad_left(trial.nodes, 7) + pad_left(trial.in_place, 10) + pad_left(trial.previous, 10));
    assert(trial.in_place <= 2);
}
say([
    "",
    "Reading the round before doubles the length of the known paths each time.",
    "In place, it is never more than two.",
]);

say([
    "4. WHY (Warren, 1975)",
    "Call the nodes inside a path its stops, and a stop a record if it is higher than every",
    "stop before it.",
    "",
    "After round 1, row i has every path from i whose stops are all below i.",
    "  The first stop is a first mark. Its row lies above row i, so it has had its turn, and",
    "  by the same claim it holds the next record, as only lower stops lie between. That",
    "  record is further right, so the sweep still meets it. So it goes from record to",
    "  record, and the last one's row holds the end of the path.",
    "",
    "After round 2, row i has every path from i.",
    "  The sweep hops from record to record as before. All it needed was that each record's",
    "  row had had one turn, and now every row has. So a third round finds nothing new, in",
    "  any directed graph.",
]);
let promised = sum(0..40, |_trial| check_first_round(12));
say([
    `Checked on 40 random graphs: all ${with_commas(promised)} cells that the first claim promises`,
    "were there after round 1.",
]);

let way = [1, 3, 0, 5, 2, 4];
let example = closure_steps(numbered(6, zip(way, way.extract(1))));
assert([3, 5] in example.marks(1) && [5, 4] in example.marks(1) && [1, 4] in example.marks(2));
say([
    `On the path ${way.join(" → ")}, the records are 3 and 5. Round 1 gives row 3 its`,
    "way to 5, and row 5 its way to 4, but too late for row 1. In round 2, row 1 hops 3, 5, 4.",
    "",
    example,
]);
example.save(pictures::place(folder, "4-records.png"), #{title: `The path ${way.join(" → ")}`});

say(["5. HOW RARE IS APR?"]);
for switches in [2, 4, 6] {
    let census = railways(switches);
    let passing = census.count(|layout| layout.is_apr());
    print(`  ${switches} switches: ${passing} of ${with_commas(census.len)} layouts`);
}
let large = random_railway(10_000);
let start = timestamp();
let verdict = if large.is_apr() { "is" } else { "is not" };
let milliseconds = fixed(1000 * start.elapsed, 1);
say([
    "",
    "The verdict needs no table:",
    "a layout is APR when its points form one strongly connected component.",
    `Finding that a random layout of 10,000 switches ${verdict} APR took ${milliseconds} ms.`,
]);
print(`The pictures are in ${folder}.`);
