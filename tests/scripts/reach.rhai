fn test_a_node_reaches_itself_only_on_a_cycle() {
    let table = reachability(digraph([[0, 1], [1, 0], [1, 2], [3, 3], [4]]));
    let nodes = table.nodes;
    assert_eq(nodes.map(|node| table.reaches(node, node)), [true, true, false, true, false]);
    assert_eq(nodes.map(|node| table.count(node)), [3, 3, 0, 1, 0]);
    assert_eq(table.path(3, 3), [3, 3]);
}

fn test_an_undirected_edge_leads_both_ways() {
    assert_eq(reachability(graph([["a", "b"], ["c"]])).count(), 4);
}

fn test_an_empty_graph() {
    assert_eq(reachability(digraph([])).count(), 0);
    assert_eq(closure_steps(digraph([])).rounds, 0);
    assert_eq(strong_components(digraph([])), []);
}

fn test_warshall_counts_only_the_pivots_that_add_marks() {
    let steps = closure_steps(digraph([["a", "b"], ["b", "c"], ["c", "d"]]), #{method: "warshall"});
    assert_eq([steps.rounds, steps.pivots, steps.added], [2, [(), "b", "c"], [3, 1, 2]]);
    assert_eq(steps.marks(2), [["a", "d"], ["b", "d"]]);
}

fn test_tables_print_with_legends_and_stay_short() {
    let lines = `${reachability(railway("C1 A1 B1 / A2 B2 C2"))}`.split("\n");
    assert_eq(lines[0].split(), ["A1", "A2", "B1", "B2", "C1", "C2"]);
    assert_eq(lines[5].split(), ["C1", "·", "●", "·", "·", "○", "·"]);
    assert(`${reachability(random_railway(2000))}`.split("\n").len < 30);
}
