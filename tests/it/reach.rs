//! Reachability against a plain search, and railways as users write and draw them.

use algoslate::support::Watch;
use std::collections::{BTreeSet, VecDeque};

use algoslate::algo::graph::{Adjacency, Node};
use algoslate::algo::reach::census::census;
use algoslate::algo::reach::closure::Closure;
use algoslate::algo::reach::path;
use algoslate::algo::reach::railway::{Railway, opposite};
use algoslate::algo::reach::rounds::{Method, Rounds};
use algoslate::algo::reach::track::Track;
use proptest::prelude::*;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::common::{Desk, assert_mentions, seeded};
use crate::files::saved_forms;

/// The length of the shortest path of one or more edges to each node.
fn plain_search(graph: &Adjacency, from: Node) -> Vec<Option<usize>> {
    let mut distances = vec![None; graph.node_count()];
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some((node, distance)) = queue.pop_front() {
        for &next in graph.of(node) {
            if distances[next as usize].is_none() {
                distances[next as usize] = Some(distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}

/// Checks one row, and counts its marks.
fn agrees_with_search(graph: &Adjacency, closure: &Closure, from: Node) -> usize {
    let (nodes, distances) = (0..graph.node_count() as Node, plain_search(graph, from));
    let reached: Vec<Node> = nodes.clone().filter(|&to| distances[to as usize].is_some()).collect();
    assert!(nodes.clone().all(|to| closure.reaches(from, to) == distances[to as usize].is_some()));
    assert_eq!((closure.count_from(from), &closure.reached_from(from)), (reached.len(), &reached));
    reached.len()
}

/// From sparse to dense, with no, few or many cycles.
fn graphs(most_nodes: Node) -> impl Strategy<Value = Adjacency> {
    (1..most_nodes, prop::sample::select(&[0.0, 0.02, 0.5][..])).prop_flat_map(
        |(nodes, backwards)| {
            let edge = (0..nodes, 0..nodes, prop::bool::weighted(backwards));
            prop::collection::vec(edge, 0..4 * nodes as usize).prop_map(move |edges| {
                let arcs = edges.iter().map(|&(a, b, back)| {
                    if back { (a.max(b), a.min(b)) } else { (a.min(b), a.max(b)) }
                });
                Adjacency::new(nodes as usize, arcs)
            })
        },
    )
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_closure_agrees_with_a_plain_search(graph in graphs(200)) {
        let closure = Closure::new(&graph, Watch::idle()).unwrap();
        let nodes = 0..graph.node_count() as Node;
        let pairs: usize = nodes.map(|from| agrees_with_search(&graph, &closure, from)).sum();
        prop_assert_eq!(closure.count(), pairs);
    }

    #[test]
    fn every_method_agrees_with_a_plain_search(graph in graphs(80)) {
        let [in_place, previous, warshall] =
            [Method::InPlace, Method::Previous, Method::Warshall]
                .map(|method| Rounds::new(&graph, method, Watch::idle()).unwrap());
        prop_assert!(in_place.last() <= 2);
        for from in 0..graph.node_count() {
            for (to, distance) in plain_search(&graph, from as Node).into_iter().enumerate() {
                prop_assert_eq!(in_place.marked_in(from, to).is_some(), distance.is_some());
                prop_assert_eq!(warshall.marked_in(from, to).is_some(), distance.is_some());
                // Each round doubles the length of the paths that are known.
                let doublings = distance.map(|length| length.next_power_of_two().ilog2() as usize);
                prop_assert_eq!(previous.marked_in(from, to), doublings);
            }
        }
    }

    #[test]
    fn witnesses_are_shortest_and_components_are_mutual(graph in graphs(25)) {
        let closure = Closure::new(&graph, Watch::idle()).unwrap();
        for from in 0..graph.node_count() as Node {
            for (distance, to) in plain_search(&graph, from).into_iter().zip(0..) {
                let useful = |node| closure.reaches(node, to);
                let path = path::shortest(&graph, from, to, useful, Watch::idle()).unwrap();
                prop_assert_eq!(
                    path.as_ref().map(|path| (path[0], path.len() - 1, path[path.len() - 1])),
                    distance.map(|d| (from, d, to))
                );
                for step in path.unwrap_or_default().windows(2) {
                    prop_assert!(graph.of(step[0]).contains(&step[1]));
                }
                let mutual = from == to || (distance.is_some() && closure.reaches(to, from));
                prop_assert_eq!(closure.components.of(from) == closure.components.of(to), mutual);
            }
        }
    }
}

/// Rows take the form of words, runs or bits only in graphs of some size, each in its own shape of
/// graph.
#[test]
fn large_closures_agree_with_a_plain_search() {
    const NODES: Node = 12_000;
    let mut generator = ChaCha8Rng::seed_from_u64(7);
    for (chain, jumps, reach, cycles) in
        [(3000, 40, NODES, 3), (5, 9000, NODES, 0), (1, 30_000, 300, 0), (200, 150, NODES, 30)]
    {
        let mut arcs: Vec<_> =
            (1..NODES).filter(|node| node % chain != 0).map(|node| (node, node - 1)).collect();
        for jump in 0..jumps + cycles {
            let from = generator.random_range(0..NODES);
            let to = from.saturating_sub(generator.random_range(0..reach.min(from + 1)));
            arcs.push(if jump < jumps { (from, to) } else { (from.saturating_sub(150), from) });
        }
        let mut names: Vec<Node> = (0..NODES).collect();
        names.shuffle(&mut generator);
        let graph = Adjacency::new(
            names.len(),
            arcs.iter().map(|&(a, b)| (names[a as usize], names[b as usize])),
        );
        let closure = Closure::new(&graph, Watch::idle()).unwrap();
        for from in (0..NODES).step_by(200) {
            agrees_with_search(&graph, &closure, from);
        }
    }
}

#[test]
fn a_path_of_a_million_nodes_needs_no_stack_and_little_memory() {
    let graph = Adjacency::new(1_000_000, (1..1_000_000).map(|node| (node - 1, node)));
    assert_eq!(Closure::new(&graph, Watch::idle()).unwrap().count(), 499_999_500_000);
}

/// How many of the ways to renumber the switches and swap their branches leave a layout as it is.
fn symmetries(railway: &Railway) -> usize {
    let ends = railway.switches().as_flattened();
    let mate = |place: usize| ends.iter().position(|&end| end == opposite(ends[place])).unwrap();
    let mates: Vec<usize> = (0..ends.len()).map(mate).collect();
    fn extend(mates: &[usize], image: &mut Vec<usize>) -> usize {
        let clashes =
            |place: usize| image.get(mates[place]).is_some_and(|&mate| mate != mates[image[place]]);
        if (0..image.len()).any(clashes) {
            return 0;
        }
        let unused: Vec<usize> =
            (0..mates.len()).step_by(3).filter(|stem| !image.contains(stem)).collect();
        let mut count = usize::from(unused.is_empty());
        for sides in unused.into_iter().flat_map(|s| [[s, s + 1, s + 2], [s, s + 2, s + 1]]) {
            image.extend(sides);
            count += extend(mates, image);
            image.truncate(image.len() - 3);
        }
        count
    }
    extend(&mates, &mut Vec::new())
}

/// Each layout stands for as many pairings of numbered ends as it has different renumberings, and
/// the connected pairings can be counted without listing them.
#[test]
fn the_census_accounts_for_every_pairing_of_ends() {
    let pairings = |switches: usize| (1..3 * switches).step_by(2).product::<usize>();
    let [two, four] = [pairings(2), pairings(4) - 3 * pairings(2).pow(2)];
    let six = pairings(6) - 5 * two * pairings(4) - 10 * four * pairings(2);
    for (switches, connected) in [(2, two), (4, four), (6, six)] {
        let renumberings = (1..=switches).product::<usize>() << switches;
        let total: usize = census(switches, Watch::idle())
            .unwrap()
            .iter()
            .map(|layout| renumberings / symmetries(layout))
            .sum();
        assert_eq!(total, connected);
    }
}

#[test]
fn track_runs_straight_through_each_switch() {
    for railway in census(2, Watch::idle()).unwrap() {
        let track = Track::new(&railway, 0, Watch::idle()).unwrap();
        assert!(track.crossings.is_empty());
        for &[stem, a, b] in railway.switches() {
            let (place, heading) = track.at(stem, 0.0);
            for (branch_place, branch_heading) in [a, b].map(|branch| track.at(branch, 0.0)) {
                assert!(place.distance(branch_place) < 1e-9 && heading.dot(branch_heading) < -0.99);
            }
            assert!(track.at(a, 2.0).0.distance(track.at(b, 2.0).0) > 0.5);
        }
    }
}

#[test]
fn layouts_read_the_same_however_they_are_typed() {
    let typed = ["# oval\nc1\ta1\tb1\nA2,B2; C2 # last\n", "\"C1\",\"A1\",\"B1\" / A2 B2 C2 /\n"];
    let sheet = [("a.csv", "My oval;;\nStem;Branch 1;Branch 2\nC1;A1;B1\nA2;B2;C2\n")];
    let named = [
        "oval: C1 A1 B1 / A2 B2 C2\n",
        "oval: |\n  C1 A1 B1\n  A2 B2 C2\n",
        "- [C1, A1, B1]\n- A2 B2 C2\n",
    ];
    for (name, text) in typed
        .map(|text| ("a.txt", text))
        .into_iter()
        .chain(sheet)
        .chain(named.map(|text| ("a.yaml", text)))
    {
        for bytes in saved_forms(text) {
            assert_eq!(
                Desk::new().write(name, bytes).eval(&format!("read_railway({name:?})")),
                "C1 A1 B1 / A2 B2 C2"
            );
        }
    }
}

#[test]
fn faulty_layouts_are_refused_with_their_line() {
    for (name, text, parts) in [
        ("a.txt", "C1 A1 B1\n\nA2 B2", &["a.txt", "line 3", "three ends"][..]),
        ("a.txt", "C1 A1 B1\nA2 B2 C3", &["line 2", "`C3` is not"]),
        ("a.txt", "C1 A1 B1\nA2 B2 c1", &["line 2", "C1 is used twice, first in line 1"]),
        ("a.txt", "# empty", &["no switches"]),
        ("a.yaml", "a: A1 B1 B2\nb: [A1 B1 2]", &["a.yaml", "`b`", "line 2", "`2` is not"]),
        ("a.yaml", "a: A1 B1 B2\nb: A1 B1 C1", &["2 layouts: a, b", "name one"]),
    ] {
        assert_mentions(
            &Desk::new().write(name, text).error(&format!("read_railway({name:?})")),
            parts,
        );
    }
}

#[test]
fn limits_and_wrong_names_are_explained() {
    for (code, part) in [
        ("railways(12)", "random_railway"),
        ("random_railway(1 << 50)", "memory limit"),
        ("closure_steps(random_railway(4000))", "reachability gives"),
        ("closure_steps(random_railway(2)).marks(3)", "no round 3"),
        ("closure_steps(random_railway(2), #{method: \"warshal\"})", "did you mean `warshall`"),
        ("random_railway(300).draw()", "the most is 200"),
        ("random_railway(2).route(\"A1\", \"Q1\")", "unknown point `Q1`"),
        ("train(railway(\"A1 B1 B2\"), #{settings: [\"A1\"]})", "not a branch"),
        ("reachability([[1, 2]])", "digraph(edges)"),
    ] {
        assert_mentions(&Desk::new().error(code), &[part]);
    }
}

fn texts_drawn(code: &str) -> Vec<String> {
    let desk = Desk::new();
    desk.eval(&format!("{code}.save(\"a.svg\")"));
    let svg = desk.read("a.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .map(Into::into)
        .collect()
}

#[test]
fn pictures_hold_every_mark_and_name() {
    let texts = texts_drawn("reachability(railway(\"C1 A1 B1 / A2 B2 C2\"))");
    let times = |sign: &str| texts.iter().filter(|text| *text == sign).count();
    assert_eq!(
        [times("✔"), times("✓"), times("B2")],
        [8 + 1, 12 + 1, 2],
        "the legend has one of each sign"
    );

    let texts = texts_drawn("seed(1); random_railway(8)");
    assert_eq!(texts.iter().filter(|text| text.len() == 2).collect::<BTreeSet<_>>().len(), 24);
}

#[test]
fn apr_reports_and_draws_each_layout_of_a_file() {
    let desk = Desk::new();
    desk.write("club.yaml", "oval: C1 A1 B1 / A2 B2 C2\n../up: A1 B1 B2 / A2 C1 C2\n");
    let outcome = desk.run(&["run", "apr", "club.yaml", "out"]);
    assert_mentions(&outcome.out, &["20 of 36", "circles C1, A2", "36 of 36"]);
    assert!(
        desk.path("out/oval.png").is_file() && desk.path("out/---up.png").is_file(),
        "{outcome:?}"
    );
}
