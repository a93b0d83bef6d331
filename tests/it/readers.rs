//! A reader gives what the file says, or an error that names the choice. It drops nothing.

use algoslate::algo::graph::Graph;
use algoslate::formats::csv::{self, Cell, Table, Writer};
use algoslate::formats::edges;
use algoslate::formats::yaml::{self, Node};
use algoslate::system::Disk;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::{Desk, assert_mentions, seeded};

/// What a call prints, or its report, with `text` in the file `a`.
fn outcome(text: &str, code: &str) -> String {
    let outcome = Desk::new().write("a", text).run(&["-e", code]);
    [outcome.out, outcome.err].concat()
}

#[test]
fn tables_keep_every_row_and_number() {
    for (text, options, rows) in [
        (
            "name,,score\nAda,x,NA\nBo,y,3",
            "",
            r#"#{name: "Ada", column_2: "x", score: ()}, #{name: "Bo", column_2: "y", score: 3}"#,
        ),
        ("name\nLi, Jo\nDoe, Al", "header_line: 1", r#"#{name: "Li, Jo"}, #{name: "Doe, Al"}"#),
        ("Capital cities\nland,seat\nPeru,Lima", "", r#"#{land: "Peru", seat: "Lima"}"#),
        ("t;n\nAu;1.990\nBe;850", r#"decimal: ",""#, r#"#{t: "Au", n: 1990}, #{t: "Be", n: 850}"#),
        ("t;n\nAu;1.990", r#"decimal: ".""#, r#"#{t: "Au", n: 1.99}"#),
        ("t;n\na;1.125\nb;1.5", "", r#"#{t: "a", n: 1.125}, #{t: "b", n: 1.5}"#),
        ("n\n31\n\"1,245\"", r#"decimal: ".""#, "#{n: 31}, #{n: 1245}"),
        ("n\n10\n9\n-\n?", "", "#{n: 10}, #{n: 9}, #{n: ()}, #{n: ()}"),
        ("n\nTRUE\nFalse", "", "#{n: true}, #{n: false}"),
        ("n\nNan\nTrue", "", r#"#{n: "Nan"}, #{n: "True"}"#),
        ("n\n1.2\n1.2.3", "", r#"#{n: "1.2"}, #{n: "1.2.3"}"#),
        ("n\n```\nx\n```", "", r#"#{n: "```"}, #{n: "x"}, #{n: "```"}"#),
        ("# of pets,town\n3,Au", "", r##"#{"# of pets": 3, town: "Au"}"##),
    ] {
        let code = format!(r#"assert_eq(read_csv("a", #{{{options}}}), [{rows}])"#);
        assert_eq!(outcome(text, &code), "", "{text:?}");
    }
}

#[test]
fn a_table_with_two_readings_names_both() {
    let headers = ["header_line: 1", "header_line: 2"];
    for (text, parts) in [
        ("name\nSmith, John\nDoe, Jane", headers),
        ("Full name\nSmith, John\nDoe, Jane", headers),
        ("who,\nAnn,x\nBo,y", headers),
        ("name,,score\nAda,x,absent\nBo,y,3", headers),
        ("town;people\nAu;1.990\nBe;850", ["reads it as 1.990", "reads it as 1990"]),
        ("n\n31\n\"1,245\"\n7", ["line 3: `1,245`", "reads it as 1245"]),
        ("n\t m\n31\t1\n1 245\t2", ["line 3: `1 245`", "reads it as 1245"]),
        ("n\n31\n7\nabout 5", ["line 4: `about 5`", "text: true"]),
        ("n\n31\n１２", ["line 3: `１２`", "text: true"]),
        ("n\n31\n12%", ["line 3: `12%`", "text: true"]),
    ] {
        assert_mentions(&outcome(text, r#"read_csv("a")"#), &parts);
    }
}

#[test]
fn a_byte_order_mark_is_written_on_request() {
    let desk = Desk::new();
    desk.eval(
        r#"write_csv("a.csv", [#{name: "José"}], #{bom: true});
           assert_eq(read_csv("a.csv"), [#{name: "José"}])"#,
    );
    assert_eq!(desk.read("a.csv"), "\u{feff}name\nJosé\n");
}

fn written(graph: &Graph) -> String {
    let link = if graph.is_directed() { ">" } else { "-" };
    let edge = |&(a, b): &_| format!("{}{link}{}", graph.name(a), graph.name(b));
    let edges: Vec<_> = graph.edges().iter().map(edge).collect();
    format!("{}: {}", graph.node_count(), edges.join(" "))
}

#[test]
fn a_graph_file_is_taken_at_its_word() {
    let market =
        |kind| format!("%%MatrixMarket matrix coordinate real {kind}\n5 5 2\n2 1 7\n3 2 1");
    for (text, expected) in [
        ("hot cold\nup down\nstart end\nbig small", "8: hot-cold up-down start-end big-small"),
        ("Ann -> Group 1\nBo -> Group 2", "4: Ann>Group 1 Bo>Group 2"),
        ("a -> b: 3", "2: a>b"),
        ("a -- b: 3\nc -- b: 4", "3: a-b c-b"),
        ("Karate club\nu v\n1 2\n2 3\n3 4", "4: 1-2 2-3 3-4"),
        ("a - b - c", "3: a-b b-c"),
        ("1 2 5\n1 3 7\n2 3 1", "3: 1-2 1-3 2-3"),
        ("# Directed graph: a.txt\n# Nodes: 4 Edges: 2\n0\t1\n1\t0", "4: 0>1 1>0"),
        ("% asym unweighted\n1 2", "2: 1>2"),
        ("# Films directed by friends\na b", "2: a-b"),
        ("Source,Target,Type\na,b,Directed\nb,c,Undirected", "3: a>b b>c c>b"),
        (&market("general"), "5: 2>1 3>2"),
        (&market("symmetric"), "5: 2-1 3-2"),
    ] {
        let graph = edges::parse(text, &edges::Dialect::default());
        assert_eq!(graph.map(|graph| written(&graph)), Ok(expected.into()), "{text:?}");
    }
}

#[test]
fn an_edge_list_with_two_readings_names_the_choice() {
    for (text, part) in [
        ("1 2 3\n2 4 5\n3 6 7", "weights: false"),
        ("0 1 1\n1 0 0\n1 0 0", "matrix"),
        ("a b\na 0 1\nb 1 0", "matrix"),
        ("0,1,0,1\n1,0,1,0\n0,1,0,1\n1,0,1,0", "matrix"),
        ("Ann -> Room 101", "weights: false"),
        ("a -> b 3\nb -> c", "weights: true"),
        ("a -> b: calls\nb -> c: uses", "in quotes"),
        ("a b: 3\nb c: 4", "weights: false"),
        ("a-b\nb-c", "no edges"),
        ("start end\nbig small", "header_line: 0"),
        ("hot,cold\nsource,target\nbig,small", "header_line: 2"),
        ("source,target\nLi, Jo,Bo", "`Bo` is not a weight"),
        ("b,#a\n#a,c", "line 2 could be a remark"),
        ("%%MatrixMarket matrix coordinate\n5 5 3\n1 2", "declares 5 nodes and 3 edges"),
        ("%%MatrixMarket matrix coordinate\n2 2 1\n1 9", "declares 2 nodes"),
        ("%%MatrixMarket matrix array real general\n2 2\n1\n0\n0\n1", "coordinate form"),
    ] {
        assert_mentions(&outcome(text, r#"read_graph("a")"#), &[part]);
    }
    let neighbours = r#"read_graph("a", #{weights: false}).nodes.len()"#;
    assert_eq!(outcome("1 2 3\n2 4 5\n3 6 7", neighbours), "7\n");
}

#[test]
fn an_answer_that_depends_on_direction_asks_for_it() {
    for function in ["reachability", "closure_steps", "strong_components"] {
        let report = outcome("a b\nb c", &format!(r#"{function}(read_graph("a"))"#));
        assert_mentions(&report, &["directed: true", "directed: false"]);
    }
    for (text, options, answer) in [
        ("a b", "directed: true", "false\n"),
        ("a b", "directed: false", "true\n"),
        ("a b\nb a", "", "true\n"),
        ("a -- b", "", "true\n"),
        ("# Directed graph\na b", "", "false\n"),
        ("# Undirected graph\na b", "directed: true", "true\n"),
    ] {
        let code = format!(r#"reachability(read_graph("a", #{{{options}}})).reaches("b", "a")"#);
        assert_eq!(outcome(text, &code), answer, "{text:?}");
    }
    let code = r#"read_graph("a").save("a.svg"); strong_components(dataset("karate")).len()"#;
    assert_eq!(outcome("a b\nb c", code), "1\n");
}

#[test]
fn yaml_is_kept_as_it_is_and_written_for_any_reader() {
    let desk = Desk::new();
    desk.write("a.yaml", "t: |\n  a\u{a0}\n  \t\n  b\n'<<': 1\n");
    desk.eval(
        r#"assert_eq(read_yaml("a.yaml"), #{t: "a\u00a0\n\t\nb\n", "<<": 1});
           write_yaml("b.yaml", ["no", "On", "1:30", "2001-02-03", "1_000", "=", 1e30, "plain"])"#,
    );
    let items = ["no", "On", "1:30", "2001-02-03", "1_000", "="].map(|s| format!("- {s:?}\n"));
    assert_eq!(desk.read("b.yaml"), items.concat() + "- 1.0e+30\n- plain\n");
}

const AWKWARD: &str = "Ann|Mary Jane|name|# x|#|```|sep=;|NA|-|True|Null|no|null|007|12|1.990|\
    1,245|1 245|5%|1e3|1:30|<<|=1|'|\"|,|, |;|\t| |\u{a0}|\u{feff}|\u{85}|\u{2028}|\n|\r|: |[|é";

fn awkward_text() -> impl Strategy<Value = String> {
    let pieces: Vec<_> = AWKWARD.split('|').chain(["|"]).collect();
    vec(select(pieces), 1..3).prop_map(|pieces| pieces.concat())
}

fn float() -> impl Strategy<Value = f64> {
    prop_oneof![(-9999..9999).prop_map(|n| f64::from(n) / 1000.0), 0.0..1.0, prop::num::f64::NORMAL]
}

/// Cells of one type, with some missing.
fn column() -> impl Strategy<Value = Vec<Node>> {
    let sparse = |cell: BoxedStrategy<Node>| vec(prop_oneof![cell, Just(Node::Null)], 4);
    let typed = prop_oneof![
        sparse(any::<i64>().prop_map(Node::Int).boxed()),
        sparse(float().prop_map(Node::Float).boxed()),
        sparse(any::<bool>().prop_map(Node::Bool).boxed()),
    ];
    let text = prop_oneof![4 => awkward_text(), 1 => Just(String::new())].prop_map(Node::Text);
    prop_oneof![typed.prop_filter("a type", |cells| cells[0] != Node::Null), vec(text, 4)]
}

fn to_cell(node: &Node) -> Cell<'_> {
    match node {
        Node::Bool(truth) => Cell::Bool(*truth),
        Node::Int(n) => Cell::Int(*n),
        Node::Float(x) => Cell::Float(*x),
        Node::Text(text) => Cell::Text(text),
        Node::Null | Node::List(_) | Node::Map(_) => Cell::Empty,
    }
}

const NAMES: [&str; 16] = [
    "Ann",
    "Bo",
    "Mary Jane",
    "Group 1",
    "Group 2",
    "start",
    "end",
    "hot",
    "NA",
    "True",
    "1",
    "2",
    "3",
    "0",
    "a-b",
    "Li, Jo",
];

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn whatever_is_written_reads_back(
        columns in prop::collection::btree_map(awkward_text(), column(), 1..4),
        height in 1..5_usize,
        separator in select(&b",;\t|"[..]),
    ) {
        let desk = Desk::new();
        let cells = |i: usize| columns.values().map(move |cells| to_cell(&cells[i]));
        let rows: Vec<Vec<_>> = (0..height).map(|i| cells(i).collect()).collect();
        let path = desk.path("a.csv");
        let mut writer = Writer::new(&path, Some(separator));
        for row in [columns.keys().map(|name| Cell::Text(name)).collect()].iter().chain(&rows) {
            for cell in row {
                writer.push(*cell);
            }
            writer.end_row().unwrap();
        }
        writer.finish(&Disk::default(), false).unwrap();
        let text = desk.read("a.csv");
        let table = Table::parse(&text, &csv::Dialect::default());
        let table = table.map_err(|error| TestCaseError::fail(format!("{text:?}: {error}")))?;
        prop_assert!(table.columns.iter().eq(columns.keys()), "{text:?}");
        let read: Vec<Vec<_>> = table.rows().map(Iterator::collect).collect();
        prop_assert_eq!(read, rows, "{:?}", text);

        let lists = columns.iter().map(|(name, cells)| (name.clone(), Node::List(cells.clone())));
        let map = Node::Map(lists.collect());
        let nested = Node::Map(columns.keys().map(|key| (key.clone(), map.clone())).collect());
        let tree = Node::List(vec![Node::List(vec![map, Node::List(vec![])]), nested]);
        for path in ["a.yaml", "a.json"].map(|name| desk.path(name)) {
            yaml::write(&Disk::default(), &path, &tree).unwrap();
            prop_assert_eq!(&yaml::read_tree::<Node>(&Disk::default(), &path).unwrap(), &tree);
        }
    }

    #[test]
    fn no_reader_returns_less_than_was_put_in(
        header in prop::sample::subsequence(vec!["who", "", "first name", "score", ""], 2..4),
        cells in vec(vec(select(&NAMES[..]), 3), 1..6),
        mark in select(&[",", ";", "\t", " ", " -> ", " -- "][..]),
        title in select(&["", "# Spring\n", "Our class list\n\n"][..]),
    ) {
        let quoted = |name: &&str| match name.contains([',', mark.as_bytes()[0] as char]) {
            true if mark.len() == 1 || name.contains(',') => format!("\"{name}\""),
            _ => name.to_string(),
        };
        let line = |row: &[&str]| row.iter().map(quoted).collect::<Vec<_>>().join(mark) + "\n";
        let lines = |width| cells.iter().map(|row| line(&row[..width])).collect::<String>();

        // Words above columns of numbers are a heading, as the manual says.
        let is_number = |name: &&str| name.parse::<u8>().is_ok();
        let holds_numbers = |i: &usize| cells[1..].iter().all(|row| is_number(&row[*i]));
        let is_headed = cells.len() > 1 && (0..header.len()).filter(holds_numbers).count() > 1;

        let text = format!("{title}{}{}", line(&header), lines(header.len()));
        if [",", ";", "\t"].contains(&mark)
            && !is_headed
            && header.iter().any(|name| !name.is_empty())
            && let Ok(table) = Table::parse(&text, &csv::Dialect::default())
        {
            prop_assert!(table.rows().len() >= cells.len(), "{text:?}");
            prop_assert!(table.columns.len() >= header.len(), "{text:?}");
        }

        let is_numeric = cells.len() > 2 && cells[1..].iter().all(|r| r[..2].iter().all(is_number));
        let text = format!("{title}{}", lines(2));
        if !is_numeric && let Ok(graph) = edges::parse(&text, &edges::Dialect::default()) {
            for name in cells.iter().flat_map(|row| &row[..2]) {
                prop_assert!(graph.find(name).is_some(), "{name} in {text:?}");
            }
        }

        // Without its own header, each line of a sheet is a switch or a reason to stop.
        let switch = |(i, row): (usize, &Vec<&str>)| {
            let segment = "A".repeat(i + 1);
            let stem = if row[0] == "Ann" { "Ann".into() } else { format!("{segment}1") };
            format!("{stem},{segment}2,{segment}B1\n")
        };
        let desk = Desk::new();
        let switches: String = cells.iter().enumerate().map(switch).collect();
        desk.write("a.csv", format!("{title}{switches}"));
        match algoslate::formats::railway::read(&Disk::default(), &desk.path("a.csv"), None) {
            Ok(railway) => prop_assert_eq!(railway.switches().len(), cells.len()),
            Err(_) => prop_assert!(switches.contains("Ann")),
        }
    }
}
