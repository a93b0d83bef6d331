use algoslate::algo::graph::Graph;
use algoslate::algo::reach::{reduction, shortest};
use algoslate::support::Watch;
use proptest::prelude::*;

use super::{acyclic, built, edges};
use crate::common::{Desk, assert_mentions, seeded};

/// By Floyd and Warshall.
fn all_distances(graph: &Graph) -> Vec<Vec<f64>> {
    let count = graph.node_count();
    let direct = |a: usize, b: usize| match graph.edge_between(a as u32, b as u32) {
        _ if a == b => 0.0,
        edge => edge.map_or(f64::INFINITY, |edge| graph.weight(edge)),
    };
    let mut table: Vec<Vec<f64>> =
        (0..count).map(|a| (0..count).map(|b| direct(a, b)).collect()).collect();
    for via in 0..count {
        for (a, b) in (0..count).flat_map(|a| (0..count).map(move |b| (a, b))) {
            table[a][b] = table[a][b].min(table[a][via] + table[via][b]);
        }
    }
    table
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_shortest_path_is_simple_and_as_short_as_any(
        edges in edges(12, 30), directed: bool, weighted: bool,
    ) {
        let graph = built(&edges, directed, weighted);
        for (row, from) in all_distances(&graph).into_iter().zip(0..) {
            prop_assert_eq!(&shortest::distances_from(graph.forwards(), from), &row);
            for (distance, to) in row.into_iter().zip(0..) {
                let Some(path) = shortest::path(&graph, from, to, Watch::idle()).unwrap() else {
                    prop_assert_eq!(distance, f64::INFINITY);
                    continue;
                };
                let edges = path.array_windows().map(|&[a, b]| graph.edge_between(a, b).unwrap());
                prop_assert_eq!(edges.map(|edge| graph.weight(edge)).sum::<f64>(), distance);
                prop_assert_eq!([path[0], path[path.len() - 1]], [from, to]);
                prop_assert!((0..path.len()).all(|i| !path[..i].contains(&path[i])));
            }
        }
    }

    #[test]
    fn a_reduction_keeps_just_the_arrows_with_no_way_round(edges in edges(14, 50)) {
        let graph = built(&acyclic(edges), true, true);
        let table = all_distances(&graph);
        let reduced = reduction::reduced(&graph, Watch::idle()).unwrap();
        prop_assert_eq!(reduced.node_count(), graph.node_count());
        for (edge, &(from, to)) in graph.edges().iter().enumerate() {
            let leads_round = |&via: &u32| via != to && table[via as usize][to as usize].is_finite();
            let is_needed = !graph.adjacency().of(from).iter().any(leads_round);
            let kept = reduced.edge_between(from, to).map(|edge| reduced.weight(edge));
            prop_assert_eq!(kept, is_needed.then(|| graph.weight(edge)));
        }
    }
}

#[test]
fn mistakes_show_their_culprit() {
    let desk = Desk::new();
    let setup = r#"
        let g = digraph([["a", "b", 2], ["b", "c", -1], ["c", "b", 3]]);
        let line = digraph([["a", "b"], ["b", "c"]]);"#;
    for (code, parts) in [
        (r#"shortest_path(g, "a", "c")"#, ["b -> c has the negative weight -1", "0 or more"]),
        (r#"textbook_dijkstra(g, "a")"#, ["from b to c has the negative weight -1", "0 or more"]),
        (r#"layout(g, #{weights_as: "lengths"})"#, ["b -> c", "above 0"]),
        ("transitive_reduction(g)", ["b -> c -> b", "take out"]),
        ("transitive_reduction(digraph([[1, 1]]))", ["1 -> 1", "take out"]),
        ("textbook_topological_sort(g)", ["b -> c -> b", "take out"]),
        ("transitive_reduction(graph([[1, 2]]))", ["needs arrows", "digraph"]),
        (r#"textbook_spanning_tree(g, "a")"#, ["without arrows", "not digraph"]),
        (r#"shortest_path(line, "a", "d")"#, ["unknown node `d`", "a, b, c"]),
        (r#"textbook_bfs(line, "d")"#, ["unknown node `d`", "a, b, c"]),
        (r#"g.weight("b", "a")"#, ["no edge b -> a", "the other way"]),
        ("graph([[1, 2, 3], [2, 1, 4]]).weight(1, 2)", ["weights 3 and 4", "give it once"]),
        ("graph([[1, 2, true]])", ["edge 0: its weight", "a weight, a label or both"]),
        (r#"draw(g, #{at: #{d: [0, 0]}})"#, ["option `at`", "unknown node `d`"]),
        (r#"draw(g, #{at: #{a: [1, 1], b: [1, 1]}})"#, ["`a` and `b`", "move one"]),
        (r#"draw(g, #{highlight: [["a", "c"]]})"#, ["option `highlight`", "no edge a -> c"]),
        (r#"draw(g, #{highlight: #{a: 1}})"#, ["`a` is not one of", "`notes`"]),
        (r#"draw(g, #{direction: "up"})"#, ["only layers and trees", "method"]),
        (r#"draw(g, #{method: "tree"})"#, ["not a tree", "b -> c -> b"]),
        (r#"draw(graph([[1, 2], [2, 3], [3, 1]]), #{method: "tree"})"#, ["2 -- 3", "layers"]),
        (
            r#"draw(digraph([[1, 2], [1, 3], [2, 4], [3, 4]]), #{method: "tree"})"#,
            ["`4` has the two parents `2` and `3`", "layers"],
        ),
        (r#"layout(["a"], #{method: "layers"})"#, ["edges of a graph", "digraph(edges)"]),
        (r#"draw(graph((0..401).map(|i| [i])), #{style: "textbook"})"#, ["400 nodes", "dots"]),
    ] {
        assert_mentions(&desk.error(&format!("{setup}\n{code}")), &parts);
    }
}
