fn test_names_come_back_as_they_were_given() {
    assert_eq(graph([[3, -1], [9000000000, 3]]).nodes, [3, -1, 9000000000]);
    assert_eq(graph([["3", "03"], ['x', "3"]]).nodes, ["3", "03", "x"]);
    assert_eq(graph([[1, "a"], ["1", "b"]]).nodes, ["1", "a", "b"]);
}

fn test_a_name_is_the_same_however_it_is_composed() {
    let g = graph([["Zoë", "a"], ["Zoe\u0308", "b"]]);
    assert_eq(g.neighbours("Zoe\u0308"), ["a", "b"]);
}

fn test_a_repeated_edge_counts_once() {
    let edges = [["a", "b"], ["b", "a"], ["a", "a"], ["a", "b"], ["a", "a"]];
    assert_eq(graph(edges).edges, [["a", "b"], ["a", "a"]]);
    assert_eq(digraph(edges).edges, [["a", "b"], ["b", "a"], ["a", "a"]]);
}

fn test_arrows_lead_one_way() {
    assert_eq(digraph([["a", "b"]]).neighbours("b"), []);
    assert_eq(graph([["a", "b"]]).neighbours("b"), ["a"]);
}

fn test_a_graph_may_be_empty() {
    assert_eq(graph([]).nodes, []);
}
