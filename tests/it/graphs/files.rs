use algoslate::algo::graph::{Graph, GraphBuilder};
use algoslate::formats::dot;
use algoslate::formats::edges::{self, Dialect, Weights};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::{assert_mentions, seeded};

fn written(graph: &Graph) -> String {
    let edge = |edge: usize| {
        let weight = graph.given_weight(edge).map(|weight| format!("={weight}"));
        let label = graph.label(edge).map(|label| format!("({label})"));
        let ends = graph.written_edge(edge).replace(" -> ", ">").replace(" -- ", "-");
        [Some(ends), weight, label].into_iter().flatten().collect::<String>()
    };
    (0..graph.edges().len()).map(edge).collect::<Vec<_>>().join(" ")
}

#[test]
fn dot_is_read_as_graphviz_reads_it() {
    for (text, expected) in [
        ("digraph { a -> b -> c }", "a>b b>c"),
        ("/* x */ STRICT Graph \"g\" {\r\n# 1\r\na -- b; // y\r\n b--a };", "a-b"),
        ("digraph { {a b} -> {c; d} }", "a>c a>d b>c b>d"),
        ("digraph { a, b -> c }", "a>c b>c"),
        ("digraph { a -> subgraph s { b -> { c } } }", "b>c a>b a>c"),
        ("digraph { subgraph s { b } a -> subgraph s { c } }", "a>b a>c"),
        ("digraph { rankdir=LR; graph [a=b]; a:p:n -> b:s [color=red; x=y][w] }", "a>b"),
        ("digraph { -1.5 -> .5 -> Zoë }", "-1.5>.5 .5>Zoë"),
        ("digraph { \"a\\\"\\\nb\" + \"c\" -> \"node\" }", "a\"bc>node"),
        ("digraph { a -> b [weight=2.5, label=\"\\T to \\H\"] }", "a>b=2.5(a to b)"),
        ("digraph { { edge [weight=2]; a -> b } b -> c }", "a>b=2 b>c"),
        ("graph { a -- b [label=4]; b -- c [label=\" 7\"] }", "a-b=4(4) b-c=7(7)"),
        ("digraph { a -> b [label=0]; a -> b [label=x] }", "a>b(0, x)"),
        ("digraph { edge [dir=back]; a -> b; b -> c [dir=forward] }", "b>a b>c"),
        ("digraph { a -> b [dir=both, label=<<b>x</b> &lt; y>] }", "a>b(x < y) b>a(x < y)"),
    ] {
        assert!(dot::is_dot(text), "{text:?}");
        assert_eq!(dot::parse(text, None).map(|g| written(&g)), Ok(expected.into()), "{text:?}");
    }
    let text = r#"graph { a; node [shape=record, label="<p> \N|{x\|y}"]; b; a [label="1\n2"]; c }"#;
    let graph = dot::parse(text, None).unwrap();
    assert_eq!([0, 1, 2].map(|node| graph.caption(node)), ["1\n2", "b | x|y", "c | x|y"]);
    assert_eq!(written(&dot::parse("graph { a -- b }", Some(true)).unwrap()), "a>b b>a");
    assert!(!dot::is_dot("graph tree\ntree leaf"));
}

#[test]
fn faulty_dot_names_the_line_and_the_cause() {
    let deep = format!("graph {}", "{".repeat(100_000));
    for (text, cause) in [
        ("graph {\na -> b }", "line 2: a graph has no `->`"),
        ("digraph {\r\na ->\r\n}", "line 3: expected a name at the end of the edge"),
        ("digraph {\n\"a -> b\n}", "line 2: a quote is never closed"),
        ("digraph { a -> b", "the file ends"),
        ("digraph { 2nd -> b }", "`2nd` is neither"),
        ("digraph { left-pad -> b }", "in double quotes"),
        ("digraph { node -> b }", "write \"node\""),
        ("digraph { “a” -> b }", "straight double quotes"),
        ("graph {}\ngraph {}", "line 2: more follows"),
        (&deep, "nested more than 100 deep"),
    ] {
        assert_mentions(&dot::parse(text, None).unwrap_err().to_string(), &[cause]);
    }
}

#[test]
fn edge_lists_keep_their_weights() {
    for (text, expected) in [
        ("a b 2\nb c -0.5", "a-b=2 b-c=-0.5"),
        ("a -> b: 3\nb -> c (4)", "a>b=3 b>c=4"),
        ("a b {'kind': 'x', 'weight': 2}\nb c {}", "a-b=2 b-c"),
        ("From;To;Km\na;b;1,5\nb;c;1.200,5", "a-b=1.5 b-c=1200.5"),
        ("Id,Source,Target,Label,Cost,Weight\n1,a,b,A1,9,3", "a-b=3(A1)"),
        ("Source,Target,Type,Weight\na,b,Directed,1\nb,c,Undirected,2", "a>b=1 b>c=2 c>b=2"),
        ("% asym posweighted\n1 2 5 1700000000\n1 3 6 1700000001", "1>2=5 1>3=6"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 1e-3", "1>2=0.001"),
    ] {
        let graph = edges::parse(text, &Dialect::default()).unwrap();
        assert_eq!((written(&graph), graph.require_weights()), (expected.into(), Ok(())));
    }
}

#[test]
fn doubtful_weights_are_an_error_only_when_they_are_used() {
    for (text, cause) in [
        ("a b 2\nb c", "line 2 of the file has no weight"),
        ("a b 2\nb c NA", "`NA`, on line 2"),
        ("a\tb\t2\nb\tc\t1,245", "`1,245`, on line 2"),
        ("a;b;2\nb;c;1.990", "`1.990`, on line 2"),
        ("a b 2\nb a 3", "weights 2 and 3"),
        ("a b 2 7\nb c 3 8", "several numbers"),
        ("from,to,year\na,b,1999", "weights: \"year\""),
    ] {
        let graph = edges::parse(text, &Dialect::default()).unwrap();
        assert_mentions(&graph.require_weights().unwrap_err().to_string(), &[cause]);
    }
    for (weights, expected) in [(Weights::Headed("year".into()), "a-b=7"), (Weights::Absent, "a-b")]
    {
        let dialect = Dialect { weights: Some(weights), ..Dialect::default() };
        let graph = edges::parse("from,to,year\na,b,7", &dialect).unwrap();
        assert_eq!((written(&graph), graph.is_weighted()), (expected.into(), expected != "a-b"));
    }
}

#[test]
fn a_lone_name_that_could_be_an_edge_is_refused() {
    for text in ["a b\nb-c", "a,b\nc-d", "a -> b\nb=>c", "x-ray b\nb-c", "a b\nb–c"] {
        let error = edges::parse(text, &Dialect::default()).unwrap_err().to_string();
        assert_mentions(&error, &["line 2", "could be an edge", "quotes"]);
    }
    for text in ["a b\n\"b-c\"", "b-c a\nb-c", "x-ray a\nb-c", "a: b\nb-c:", "a,b\nb-c,"] {
        assert!(edges::parse(text, &Dialect::default()).unwrap().find("b-c").is_some(), "{text:?}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_graph_comes_back_from_its_dot(
        list in vec(("[aN1é \"\\\\<&;-]{0,4}|node", "[ab]", -9.0..9.0, "[xN\"\\\\&;]{0,4}"), 0..6),
        directed: bool,
    ) {
        let mut builder = GraphBuilder::default();
        for (i, (from, to, weight, label)) in list.iter().enumerate() {
            let (from, to) = (builder.node(from), builder.node(&format!("{to}{i}")));
            builder.edge(from, to);
            builder.weigh_last(*weight);
            builder.label_last(label);
        }
        let graph = builder.finish(directed);
        let Ok(text) = dot::text_of(&graph) else {
            prop_assert!(graph.names().any(|name| name.contains('\\')));
            return Ok(());
        };
        let back = dot::parse(&text, None).unwrap();
        prop_assert!(back.names().eq(graph.names()), "{text}");
        prop_assert_eq!(written(&back), written(&graph));
    }

    #[test]
    fn any_dot_gives_a_graph_or_an_error_with_its_line(
        body in "(a|é|1|->|--|[{}<>=;:,+\"\\\\ \n\\[\\]-]|label|subgraph|/\\*){0,16}",
    ) {
        match dot::parse(&format!("digraph {{ {body} }}"), None) {
            Ok(graph) => prop_assert!(graph.edges().is_empty() || body.contains("->")),
            Err(error) => prop_assert!(error.to_string().starts_with("line ")),
        }
    }
}
