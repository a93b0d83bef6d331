use algoslate::support::Watch;
use std::rc::Rc;

use algoslate::algo::graph::{Graph, GraphBuilder};
use algoslate::algo::layout::{Layout, Method, Settings, Source, forces};
use algoslate::figure::Shape;
use algoslate::formats::edges;
use algoslate::pictures::graphs::{Drawing, Emphasis, Look};
use algoslate::support::Point;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::{Desk, assert_mentions, seeded};

fn written(graph: &Graph) -> String {
    let link = if graph.is_directed() { ">" } else { "-" };
    let edges =
        graph.edges().iter().map(|&(a, b)| format!("{}{link}{}", graph.name(a), graph.name(b)));
    edges.collect::<Vec<_>>().join(" ")
}

fn laid_out(graph: Graph, method: Method) -> Layout {
    Layout::new(
        Source::Graph(Rc::new(graph)),
        Settings { method, ..Settings::default() },
        Watch::idle(),
    )
    .unwrap()
}

#[test]
fn edge_lists_read_as_people_save_them() {
    for (text, expected) in [
        ("a b\nb c", "a-b b-c"),
        ("  a \t b \r\n\r\nb\tc\r\n", "a-b b-c"),
        ("a b\rb c\r", "a-b b-c"),
        ("# roads\na b # first\n% x\nb c 2.5\n", "a-b b-c"),
        ("a b {}\nb c {'weight': 2, 'kind': 'x'}", "a-b b-c"),
        ("a,b\n,\nb , c,\n", "a-b b-c"),
        ("sep=;\nRoads of Norway;;\n;;\nFrom;To;Km\na;b;1,5\nb;c;2,5", "a-b b-c"),
        ("Id,Target,Source,Type\n1,b,a,Directed\n2,c,b,Directed", "a>b b>c"),
        ("New York\tSt. Paul, MN\nRome\tOslo", "New York-St. Paul, MN Rome-Oslo"),
        ("\"Lee, A\",\"say \"\"hi\"\"\"\nb,c", "Lee, A-say \"hi\" b-c"),
        ("\"New York\" Rome", "New York-Rome"),
        ("a -> b -> c", "a>b b>c"),
        ("a -> b;\nb->c;", "a>b b>c"),
        ("a -- b\nb -- c", "a-b b-c"),
        ("a - b\nb - c", "a-b b-c"),
        ("start end\nend x", "start-end end-x"),
        ("My graph of things\nu v\n1 2\n2 3\n3 4", "1-2 2-3 3-4"),
        ("%%MatrixMarket matrix coordinate\n3 3 2\n1 2\n2 3", "1-2 2-3"),
        ("```csv\na,b\n```", "a-b"),
        ("", ""),
    ] {
        assert_eq!(
            edges::parse(text, &Default::default()).map(|graph| written(&graph)),
            Ok(expected.into()),
            "{text:?}"
        );
    }
}

#[test]
fn unclear_edge_lists_name_the_line_and_the_cause() {
    for (text, cause) in [
        ("a b\nNew York Rome", "line 2: there are 3 fields, and `Rome` is not a weight"),
        ("1 2\n1 3 4 5", "line 2: there are 4 fields"),
        ("a,b\nb,c\nc;d", "line 3: `c;d` has another separator"),
        ("Roads of Norway,\na,b\nb,c", "line 1: `Roads of Norway,` could be a title"),
        ("a,b\n,c", "line 2: one end of the edge has no name"),
        ("a,b\nc,d\n\"e,f", "line 3: a quote is never closed"),
        ("digraph g {\na -> b\n}", "not an edge list"),
    ] {
        assert_mentions(
            &edges::parse(text, &Default::default()).unwrap_err().to_string(),
            &[cause],
        );
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_text_gives_an_error_or_a_graph_that_knows_its_names(
        text in "[ab1é,;\t \"#>{}\n\r-]{0,40}",
    ) {
        if let Ok(graph) = edges::parse(&text, &Default::default()) {
            for (name, node) in graph.names().zip(0..) {
                prop_assert!(!name.is_empty() && graph.find(name) == Some(node));
            }
        }
    }

    #[test]
    fn repulse_follows_its_formula(points in vec((-9.0..9.0, -9.0..9.0), 0..20), in_turn: bool) {
        let points: Vec<Point> = points.into_iter().map(|(x, y)| Point::new(x, y)).collect();
        for (&start, moved) in points.iter().zip(forces::repulse(&points, 7.0, in_turn, Watch::idle()).unwrap()) {
            let expected = points.iter().fold(start, |p, &q| {
                let d = if in_turn { p } else { start } - q;
                p + d * (7.0 / (d.dot(d) + 1.0))
            });
            prop_assert!(moved.distance(expected) < 1e-9);
        }
    }

    #[test]
    fn any_graph_settles_with_its_nodes_apart(
        pairs in vec((0..12_i64, 0..12_i64), 1..16),
        method in 0..4_usize,
    ) {
        let mut builder = GraphBuilder::default();
        for (a, b) in pairs {
            let (a, b) = (builder.numbered_node(a), builder.numbered_node(b));
            builder.edge(a, b);
        }
        let method = [Method::Stress, Method::Spring, Method::Guesser, Method::Layers][method];
        let mut layout = laid_out(builder.finish(false), method);
        layout.settle( Watch::idle()).unwrap();
        let points = layout.positions();
        for (i, p) in points.iter().enumerate() {
            prop_assert!(p.length() < 1000.0 && points[..i].iter().all(|q| q.distance(*p) > 0.01));
        }
    }
}

#[test]
fn a_replay_passes_through_the_same_positions() {
    let mut layout =
        laid_out(edges::parse("a b\nb c\nc d", &Default::default()).unwrap(), Method::Stress);
    layout.step(5, Watch::idle()).unwrap();
    let early = layout.positions().to_vec();
    layout.step(30, Watch::idle()).unwrap();
    layout.pin(1, Some(Point::new(3.0, 4.0))).unwrap();
    layout.settle(Watch::idle()).unwrap();
    let mut replay = None;
    assert_eq!(
        layout.replay(&mut replay, layout.steps_taken(), Watch::idle()).unwrap().positions(),
        layout.positions()
    );
    assert_eq!(layout.replay(&mut replay, 5, Watch::idle()).unwrap().positions(), early);
}

#[test]
fn no_method_shakes_as_it_cools() {
    for method in [Method::Stress, Method::Spring, Method::Guesser] {
        let mut layout = laid_out(
            edges::parse("a b\nb c\nc d\nd a\nd e\ne f\ne g", &Default::default()).unwrap(),
            method,
        );
        layout.step(layout.steps_left() * 3 / 4, Watch::idle()).unwrap();
        let before = layout.positions().to_vec();
        layout.step(1, Watch::idle()).unwrap();
        let moved =
            before.iter().zip(layout.positions()).map(|(a, &b)| a.distance(b)).fold(0.0, f64::max);
        assert!(moved < 0.03 * before[0].distance(before[1]), "{method:?} {moved}");
    }
}

#[test]
fn threads_leave_no_trace() {
    let code = r#"
        let edges = [];
        for i in 1..2100 { edges.push([i / 3, i]); }
        let words = dataset("surnames").extract(0, 420);
        print(layout(graph(edges), #{steps: 2}).positions.map(|p| p.x));
        for method in ["stress", "guesser"] {
            print(layout(words, #{method: method, steps: 2}).positions.map(|p| p.x));
        }
    "#;
    let run = |threads| {
        Desk::new()
            .command(&["-e", code])
            .env("RAYON_NUM_THREADS", threads)
            .output()
            .unwrap()
            .stdout
    };
    let alone = run("1");
    assert!(alone.len() > 10_000 && alone == run("3"));
}

#[test]
fn a_digraph_draws_heads_loops_and_two_way_edges() {
    let layout = laid_out(
        edges::parse("a -> b\nb -> a\nb -> c\nc -> c", &Default::default()).unwrap(),
        Method::Stress,
    );
    let figure = Drawing::new(&layout, Look::default())
        .unwrap()
        .figure(&layout, layout.positions(), &Emphasis::default())
        .unwrap();
    let kinds = figure.items.iter().filter_map(|item| match &item.shape {
        Shape::Arrow(arrow) if arrow.heads[1] => {
            Some(if arrow.bend > 0.0 { "bent" } else { "straight" })
        }
        Shape::Loop { head: true, .. } => Some("loop"),
        Shape::Label(label) => Some(&label.text),
        _ => None,
    });
    assert_eq!(kinds.collect::<Vec<_>>(), ["bent", "bent", "straight", "loop", "b", "c", "a"]);
}

#[test]
fn mistakes_name_their_cure() {
    let desk = Desk::new();
    desk.write("roads.txt", "a b\nNew York Rome\n");
    for (code, parts) in [
        (r#"read_graph("roads.txt")"#, ["roads.txt: line 2", "put a comma or a tab"]),
        (r#"graph([["a", "b"], "c"])"#, ["edge 1", "[from, to]"]),
        (r#"layout([["a", "b"]])"#, ["expected a number", "graph(edges)"]),
        (r#"layout([[0, 1], [2, 0]])"#, ["the distance back", "symmetric"]),
        (r#"layout(distance_matrix(["a"], ["b"]))"#, ["other words", "distance_matrix(words)"]),
        (
            r#"layout(["a"], #{method: "sprung"})"#,
            ["unknown layout method", "did you mean `spring`"],
        ),
        (r#"let map = layout(["a"]); map.pin(1, [0, 0])"#, ["no item 1", "start at 0"]),
        (r#"let map = layout(["a"]); map.pin(0, [1e300, 0])"#, ["too far out", "scale"]),
        (r#"attract([[0, 0], [1, 1]], [[0, 1], [1]])"#, ["row 1 has 1", "a column for each point"]),
        (r#"draw(layout(["a"]), #{groups: [1, 2]})"#, ["2 values for 1", "one value for each"]),
    ] {
        assert_mentions(&desk.error(code), &parts);
    }
}
