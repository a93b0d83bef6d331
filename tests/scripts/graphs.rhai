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

fn test_dependency_lists_are_read_as_people_write_them() {
    let edges = [["app", "ui"], ["app", "db"], ["ui", "db"]];
    let texts = [
        "app: ui db\nui: db\ndb:\n", "app: ui, db\nui: db\n", "app: [ui, db]\nui: [db]\n", "package,depends_on\napp,ui\napp,db\nui,db\n",
        "Deps\n\napp: ui, db\nui: db\n", "app: ui db\nui: db\ndb\n", "app --> ui\napp --> db # both\nui --> db\n", "app -> ui 3\napp -> db 1.5\nui -> db 2\n",
        "What needs what\n\napp ui\napp db\nui db\n", "Needs\tand all\tthat\n\napp\tui\napp\tdb\nui\tdb\n",
    ];
    for text in texts {
        write_text("g.txt", text);
        assert_eq(read_graph("g.txt").edges, edges, text);
    }
    write_text("g.txt", "Our parts\nwhole,part\napp,ui\napp,db\nui,db\n");
    assert_eq(read_graph("g.txt", #{header_line: 2}).edges, edges);
    write_text("g.txt", "Ann: Bob, Mary Jane\nCy: Mary Jane\n");
    assert_eq(read_graph("g.txt").nodes, ["Ann", "Bob", "Mary Jane", "Cy"]);
    write_text("g.txt", "Room 1 -> Room 2\n");
    assert_eq(read_graph("g.txt").nodes, ["Room 1", "Room 2"]);
    write_text("g.txt", "app -> ui, db\n");
    try { read_graph("g.txt"); throw "it was read"; } catch (error) { assert("line 1: a comma" in error, error); }
}
