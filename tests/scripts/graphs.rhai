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

fn test_edges_keep_their_weights_and_labels() {
    let g = digraph([["a", "b", 2], ["b", "c", "x"], ["c", "a", 4, "y"], ["b", "c", 'z']]);
    let edges = g.edges; // Rhai's evaluator keeps a closure off the value that its method holds.
    assert_eq(edges.map(|e| g.weight(e[0], e[1])).map(|w| `${w}`), ["2", "1", "4"]);
    assert_eq(edges.map(|e| g.label(e[0], e[1])), [(), "x, z", "y"]);
    assert_eq(sorted(draw(g).texts.map(|t| t.text)), ["2", "a", "b", "c", "x, z", "y: 4"]);
    assert_eq(draw(g, #{edge_labels: false, labels: false}).texts, []);
    assert_eq(graph([[1, 2, 0.5]]).weight(2, 1), 0.5);
}

fn test_a_graph_takes_formulas_wherever_it_takes_text() {
    // The source is longer than any text that a graph shows uncut.
    let long = tex(`\varepsilon \mathord{} \mathord{} \mathord{} \mathord{}`);
    let g = digraph([["p", "q", long], ["q", "r", 2, tex("a^2")]]);
    let look = #{names: #{p: tex("q_0"), q: "next"}, notes: #{r: tex(`\pi`) + long}};
    let shown = sorted(draw(g, look).texts.map(|t| t.text));
    assert_eq(shown, [": 2", "a²", "next", "q₀", "r", "ε", "ε", "π"]);
    let dots = draw(g, look + #{style: "dots"}).texts.map(|t| t.text);
    assert("q₀" in dots && "ε" in dots, `${dots}`);
    assert_eq(g.label("p", "q"), "ε");
    write_graph("g.dot", g);
    assert_eq(read_graph("g.dot").label("q", "r"), "a²");
    try {
        graph([[tex("q_0"), "q"]]);
        throw "it was made";
    } catch (error) {
        assert("a formula cannot be the name" in error, error);
    }
}

fn random_edges(nodes, count) {
    let edges = (0..nodes).map(|node| [node]);
    for i in 0..count {
        let a = random(0, nodes - 2);
        let b = random(a + 1, nodes - 1);
        edges.push([a, b, 1 + (7 * a + 3 * b) % 9]);
    }
    edges
}

fn test_the_textbook_searches_agree_with_the_native_ones() {
    seed(1);
    for round in 0..10 {
        let g = digraph(random_edges(9, 14));
        let distance = textbook_dijkstra(g, 0);
        for node in g.nodes {
            assert_eq(distance[`${node}`], shortest_path(g, 0, node)?.length);
        }
        assert_eq(sorted(textbook_dfs(g, 0)), distance.keys());
        let plain = digraph(g.edges + [[0]]);
        let hops = textbook_bfs(g, 0).map(|node| shortest_path(plain, 0, node).length);
        assert_eq([hops, hops.len()], [sorted(hops), distance.len()]);
        let order = textbook_topological_sort(g);
        assert(g.edges.all(|e| order.index_of(`${e[0]}`) in 0..order.index_of(`${e[1]}`)));
    }
}

fn test_no_edge_outside_a_spanning_tree_would_make_it_lighter() {
    seed(2);
    let g = graph(random_edges(9, 30));
    let tree = graph(textbook_spanning_tree(g, 0));
    assert_eq([tree.nodes.len(), tree.edges.len()], [9, 8]);
    for edge in g.edges {
        let way = shortest_path(tree, edge[0], edge[1]).nodes;
        for i in 1..way.len() {
            assert(g.weight(way[i - 1], way[i]) <= g.weight(edge[0], edge[1]));
        }
    }
}

fn side(edges, parent, child) {
    let tree = layout(digraph(edges), #{method: "tree"});
    (tree.position(child).x - tree.position(parent).x).sign()
}

fn test_an_only_child_keeps_its_side() {
    assert_eq(side([["a", "b"]], "a", "b"), 0);
    assert_eq(side([["a", "b"], ["a", ()]], "a", "b"), -1);
    assert_eq(side([["a", ()], ["a", "b"]], "a", "b"), 1);
    let search_tree = [[8, 10], [8, 3], [10, 9], [3, 6]];
    let copy = search_tree;
    let sides = copy.map(|e| side(search_tree, `${e[0]}`, `${e[1]}`));
    assert_eq(sides, [1, -1, -1, 1]);
}

fn test_a_small_subtree_stands_midway_between_large_ones() {
    let leaves = (0..8).map(|i| [if i < 4 { "left" } else { "right" }, i]);
    assert_eq(side([["top", "left"], ["top", "small"], ["top", "right"]] + leaves, "top", "small"), 0);
}

fn test_a_tree_hangs_from_its_root() {
    let levels = |g, options| layout(g, options).positions.map(|p| -p.y);
    assert_eq(levels.call(digraph([["b", "a"], ["c", "a"]]), #{method: "tree"}), [1, 0, 1]);
    assert_eq(levels.call(graph([["a", "b"], ["b", "c"], ["d"]]), #{root: "c"}), [2, 1, 0, 0]);
}

fn test_layers_and_trees_have_steps() {
    let g = digraph([[1, 2], [1, 3], [2, 4], [2, 5], [2, 6]]);
    for method in ["layers", "tree"] {
        let stepped = layout(g, #{method: method, steps: 0});
        let first = stepped.positions;
        while !stepped.settled { stepped.step(); }
        assert(stepped.positions != first);
        assert_eq(stepped.positions, layout(g, #{method: method}).positions);
        for style in ["textbook", "dots"] { g.save("steps.gif", #{method: method, style: style}); }
    }
}

fn test_weights_serve_as_lengths_or_strengths() {
    let g = graph([["a", "b", 1], ["b", "c", 4], ["x", "y", 2], ["z"]]);
    for method in ["stress", "spring"] {
        let ratio = |meaning| {
            let p = layout(g, #{method: method, weights_as: meaning}).positions;
            distance(p[1], p[2]) / distance(p[0], p[1])
        };
        assert_near(ratio.call("lengths"), 4, 1);
        assert_near(ratio.call("strengths"), 0.25, 0.1);
    }
}

fn picture_of(g, highlight) {
    g.save("g.svg", #{highlight: highlight});
    read_text("g.svg")
}

fn test_highlight_takes_what_the_functions_return() {
    let g = digraph([[1, 2], [2, 1], [2, 3], [3, 4], [4, 3]]);
    let pairs = [
        [shortest_path(g, 1, 3), #{path: [1, 2, 3]}],
        [reachability(g).path(1, 3), #{nodes: [1, 2, 3], edges: [[1, 2], [2, 3]]}],
        [[1, 4], #{nodes: ["4", "1"]}],
        [digraph([[2, 3]]), [[2, 3]]],
        [strong_components(g), #{components: [[1, 2], [3, 4]]}],
        [shortest_path(g, 4, 1), []],
    ];
    for pair in pairs { assert_eq(picture_of(g, pair[0]), picture_of(g, pair[1])); }
    assert_eq(unique(pairs.map(|pair| picture_of(g, pair[0]))).len(), 5);
}

fn test_at_keeps_the_shape_that_it_is_given() {
    let g = graph([["a", "b"], ["b", "c"], ["c", "d"]]);
    let p = draw(g, #{at: #{a: [0, 0], b: [300, 0], c: [300, 100]}}).texts;
    assert_near(p[0].y, p[1].y, 1e-6);
    assert_near(p[1].x, p[2].x, 1);
    assert_near(p[1].x - p[0].x, 3 * (p[2].y - p[1].y).abs(), 1);
}
