//! Every kind of picture beside its reference image. `UPDATE_IMAGES=1 cargo test` rewrites them.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::files::{SHAPES, decode_png, far_apart, saved};
use crate::common::{Desk, project_file};

/// Colour values that may differ, as rounding does between processors. One letter is far more.
const TOLERANCE: usize = 20;

/// Its file's name, the type that implements `Drawable`, the code, and the options of `save`.
type Reference = (&'static str, &'static str, &'static str, &'static str);

const TRAP: &str = r#"railway("C1 A1 B1 / A2 B2 C2")"#;
const ROUTE: &str = r#"railway("A1 B1 B2 / A2 C1 C2").route("A1", "A2")"#;
const TRAIN: &str = r#"train(railway("A1 B1 B2 / A2 C1 C2"), "A1")"#;
const REACH: &str = r#"reachability(railway("C1 A1 B1 / A2 B2 C2"))"#;
const ROUNDS: &str = r#"closure_steps(railway("C1 A1 B1 / A2 B2 C2"))"#;
const MEMO: &str = r#"memo_edit_distance("at", "ta")"#;
const CALLS: &str = "
    let fast = memoize(|me, n| if n < 2 { n } else { me.call(n - 1) + me.call(n - 2) });
    fast.call(4);
    call_tree(fast)";
const TRACED_TABLE: &str = "trace(|n| {
    let ways = [[1].repeat(n)].repeat(n);
    for r in 1..n {
        for c in 1..n { ways[r][c] = ways[r - 1][c] + ways[r][c - 1]; }
    }
}, [3])";
const TRACED_SORT: &str = "trace(|a| {
    for j in 1..a.len() {
        if a[j - 1] > a[j] { a.swap(j - 1, j); }
    }
}, [[4, 1, 3, 2]])";
const TRACED_LOOP: &str =
    "trace(|n| { let odd = 0; while n > 0 { odd += n % 2; n /= 2; } odd }, 6)";
const GROWTH: &str = "growth(|n| { for i in 0..n {} }, |n| n, #{sizes: [10, 100, 1000]})";
const GRAPH: &str = r#"seed(1); digraph([["a", "b"], ["b", "a"], ["b", "c"], ["c", "c"]])"#;
const ROADS: &str = r#"
    let roads = graph([["Leeds", "York", 24], ["York", "Hull", 38], ["Leeds", "Hull", 70]]);
    shortest_path(roads, "Leeds", "Hull")"#;
const DIVISORS: &str = "digraph([[1, 2], [1, 3], [1, 4], [1, 6], [2, 4], [2, 6], [3, 6]])";
const SEARCH_TREE: &str = "digraph([[8, 10], [8, 3], [3, 1], [3, 6], [10, 14], [14, 13]])";
const WORD_MAP: &str = r#"seed(1); layout(["cat", "hat", "cart", "tea", "toffee"])"#;
const VERDICT: &str = r#"
    let guess = construction(task("midpoint"));
    guess.pick("M", (guess["A"] + guess["B"]) / 2);
    check(task("midpoint"), guess)"#;
const SKETCH: &str = "
    let shapes = #{ABC: polygon([[0, 0], [4, 0], [2, 3]]), c: circle([2, 1], 0.5)};
    sketch(shapes, #{size: [320, 240]})";
const WORKSPACE: &str = "
    let w = workspace(#{A: [-3, 0], B: [3, 1]});
    w.rule();
    w.swing(0, 90);
    w";
const PROBLEM: &str =
    r#"problem("Triangle { pos = (5, 3), angle = 5, b = 6, s = 10, theta = 50 }")"#;
const LINES: &str = "line_chart(#{n: [1, 2, 3], cube: [1, 8, 27]}, #{log_y: true})";
const HEATMAP: &str = r#"heatmap([[1, 2], [3, 9]], #{col_names: ["left", "right"]})"#;
const MATHS: &str = r#"
    let fig = sketch(#{ABC: polygon([[0, 0], [6, 0], [4, 3]])}, #{unit: "cm"});
    fig.mark_angle([6, 0], [0, 0], [4, 3], tex(`2\alpha`));
    fig.mark_length([0, 0], [6, 0], tex(`\sqrt{\frac{x^2}{2}}`) + " cm");
    draw(fig, #{title: "שלום, مرحبا"})"#;
const WORKSHEET: &str = r#"
    let sums = draw([[2, 3], [3, 4]], #{title: "Fill it in.", blank: 0.5});
    worksheet([sums, solution("midpoint")], #{title: "Week 3", paper: "A5", key: true})"#;

const PAGE: &str = r#"
    let parts = [#{heading: "Tea"}, menu(["milk", "lemon"]), timer(9), line_editor(#{})];
    page(parts + [#{list: [#{text: "Cups", value: 2}]}], [["enter", "Pour"]])"#;

const SENTENCES: &str = r#"edit_table(["the", "cat", "sat"], ["the", "enormous", "dog", "sat"])"#;
const LINK: &str = r#"link(["Ann", "Bob", "Cecily", "Di"], ["Cicely", "Anne", "Rob"], #{max: 2})"#;
const CLUSTER: &str = r#"cluster(["Smith", "Jon", "Smyth", "John", "Smythe", "Li", "Smith"])"#;

const NATURAL: &str = "scale: 1";
const SMALL: &str = "size: [320, 240]";

const REFERENCES: &[Reference] = &[
    ("shapes", "Figure", SHAPES, ""),
    ("lines", "Figure", LINES, r#"size: [320, 240], theme: "print""#),
    ("heatmap", "Figure", HEATMAP, r#"scale: 1, theme: "dark""#),
    ("edit-table", "EditTable", r#"edit_table("cart", "hats")"#, NATURAL),
    ("edit-table-words", "EditTable", SENTENCES, NATURAL),
    ("link", "Linked", LINK, NATURAL),
    ("cluster", "Clusters", CLUSTER, NATURAL),
    ("memo-tree", "MemoRun", MEMO, NATURAL),
    ("memo-table", "MemoRun", MEMO, r#"scale: 1, show: "table""#),
    ("trace-table", "Run", TRACED_TABLE, "scale: 1, step: 4"),
    ("trace-rows", "Run", TRACED_SORT, "scale: 1, step: 2"),
    ("trace-variables", "Run", TRACED_LOOP, NATURAL),
    ("growth", "Growth", GROWTH, SMALL),
    ("call-tree", "CallTree", CALLS, NATURAL),
    ("distance-matrix", "DistanceMatrix", r#"distance_matrix(["cat", "hat", "tea"])"#, NATURAL),
    ("phonetic-steps", "Steps", r#"phonetic_steps("Lloyd", "soundex")"#, NATURAL),
    ("graph", "Graph", GRAPH, SMALL),
    ("graph-dots", "Graph", GRAPH, r#"size: [320, 240], style: "dots""#),
    ("graph-layers", "Graph", DIVISORS, r#"scale: 1, highlight: [1, 2, 6], theme: "dark""#),
    ("graph-tree", "Graph", SEARCH_TREE, NATURAL),
    ("shortest-path", "ShortestPath", ROADS, NATURAL),
    ("layout", "Layout", WORD_MAP, SMALL),
    ("reach-table", "Reachability", REACH, NATURAL),
    ("reach-rounds", "ClosureSteps", ROUNDS, "scale: 0.6"),
    ("railway", "RailLayout", TRAP, "scale: 0.6"),
    ("route", "Route", ROUTE, "scale: 0.6"),
    ("train", "Train", TRAIN, "scale: 0.6"),
    ("train-step", "Train", TRAIN, "scale: 0.6, step: 1"),
    ("shape", "Shape", "polygon([[0, 0], [4, 0], [0, 3]])", "size: [320, 240], measures: true"),
    ("sketch", "Figure", SKETCH, ""),
    ("maths", "Figure", MATHS, NATURAL),
    ("worksheet", "Worksheet", WORKSHEET, "scale: 0.6"),
    ("problem", "Problem", PROBLEM, SMALL),
    ("workspace", "Workspace", WORKSPACE, "scale: 0.5"),
    ("gestures", "Figure", "gesture_diagram()", "scale: 0.6"),
    ("task", "Task", r#"task("midpoint")"#, SMALL),
    ("construction", "Construction", r#"solution("midpoint")"#, "scale: 0.5"),
    ("verdict", "Verdict", VERDICT, SMALL),
    ("page", "GamePage", PAGE, "size: [360, 420], touch: true"),
];

pub fn pngs_match(a: &[u8], b: &[u8]) -> bool {
    let [(a_width, a), (b_width, b)] = [a, b].map(decode_png);
    a_width == b_width && pixels_match(&a, &b)
}

pub fn pixels_match(a: &[u8], b: &[u8]) -> bool {
    a == b || (a.len() == b.len() && far_apart(a, b) < TOLERANCE)
}

#[test]
fn pictures_match_their_references() {
    let desk = Desk::new();
    let mut changed = Vec::new();
    for (name, _, code, options) in REFERENCES {
        let file = format!("{name}.png");
        let made = saved(&desk, code, &file, options);
        let path = project_file("tests/images").join(&file);
        if fs::read(&path).is_ok_and(|reference| pngs_match(&made, &reference)) {
            continue;
        }
        if std::env::var_os("UPDATE_IMAGES").is_some() {
            fs::write(path, made).unwrap();
        } else {
            changed.push(file);
        }
    }
    assert!(changed.is_empty(), "{changed:?} changed; if that is meant, set UPDATE_IMAGES=1");
}

fn add_drawables(path: &Path, types: &mut BTreeSet<String>) {
    if path.is_dir() {
        for entry in fs::read_dir(path).unwrap() {
            add_drawables(&entry.unwrap().path(), types);
        }
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        for line in fs::read_to_string(path).unwrap().lines() {
            if let Some(rest) = line.strip_prefix("impl Drawable for ") {
                types.insert(rest.trim_end_matches([' ', '{']).into());
            }
        }
    }
}

#[test]
fn every_drawable_type_has_a_reference() {
    let mut drawable = BTreeSet::new();
    add_drawables(&project_file("src"), &mut drawable);
    let covered = REFERENCES.iter().map(|(_, drawn, ..)| drawn.to_string()).collect();
    assert_eq!(drawable, covered);
}
