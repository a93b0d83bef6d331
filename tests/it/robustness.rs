//! Every public function, given the worst arguments, gives a value or a clear error.
//!
//! Each function must first succeed, with arguments that are listed here or that a seeded search
//! finds. Each of them in turn, and each option that its doc names, is then replaced by every nasty
//! value. A call that runs into the time limit has hung.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::Child;
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use algoslate::bindings::topics;
use algoslate::interpreter::catalogue::{self, Entry};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use crate::common::Desk;

const NASTY: &[&str] = &[
    "()",
    "\"\"",
    "[]",
    "#{}",
    "[[]]",
    "[()]",
    "[\"\", \"\"]",
    "true",
    "\"\\x00é語🙂\"",
    "|| 1",
    "0",
    "-1",
    "1 << 62",
    "-1 << 63",
    "1e308",
    "1e-308",
    "0.0 / 0.0",
    "-1.0 / 0.0",
    "[1e308, -1e308]",
    "[[0, 0], [0, 0], [0, 0]]",
    "[0.0 / 0.0, 1]",
];

/// Ordinary values. The objects among them must cover every type that a function takes first.
const PLAUSIBLE: &[&str] = &[
    "0",
    "1",
    "2",
    "30",
    "[1, 2]",
    "[4, 0]",
    "[-1, 3]",
    r#""A""#,
    r#""B""#,
    r#""A1""#,
    r#""soundex""#,
    r#""red""#,
    r#""a.svg""#,
    r#""draw""#,
    r#""midpoint""#,
    r#""karate""#,
    r#""A1 B1 B2 / A2 C1 C2""#,
    r#"["cat", "hat"]"#,
    "[[0, 0], [4, 0], [1, 3]]",
    "[[0, 1], [1, 0]]",
    "[#{id: 1, x: 2, y: 3}]",
    "#{a: 1}",
    "shortest_path(graph([[0, 1, 2]]), 0, 1)",
    "|x| x",
    "1..=3",
    r#"#{type: "tick", dt: 1}"#,
    r#"menu(["a"])"#,
    "rounds(2)",
    "#{init: || 0, update: |s, e| s, view: |s| figure()}",
    "deque([1, 2, 3])",
    "heap([2, 1])",
    "trace(|n| n + 1, [1])",
    "growth(|n| n, |n| [n], #{sizes: [1, 2, 3]})",
    r#"call_tree(memo_edit_distance("a", "b"))"#,
    "point(1, 1)",
    "figure()",
    r#"tex("x")"#,
    r#"worksheet(["a"])"#,
    r#"edit_table("ab", "ba")"#,
    r#"lexicon(["cat"])"#,
    r#"link(["cat", "dog"], ["cot"])"#,
    r#"cluster(["cat", "cot", "dog"])"#,
    r#"distance_matrix(["a", "b"])"#,
    r#"distance_matrix(["a", "b"])[0]"#,
    r#"memo_edit_distance("ab", "ba")"#,
    r#"phonetic_steps("Ann", "soundex")"#,
    "digraph([[0, 1], [1, 2]])",
    r#"layout(["a", "ab", "c"])"#,
    "reachability(digraph([[0, 1], [1, 2]]))",
    r#"railway("A1 B1 B2 / A2 C1 C2")"#,
    "closure_steps(digraph([[0, 1], [1, 2]]))",
    r#"train(railway("A1 B1 B2 / A2 C1 C2"))"#,
    r#"railway("A1 B1 B2 / A2 C1 C2").route("A1", "B1")"#,
    "segment([0, 0], [4, 1])",
    "circle([0, 0], 2)",
    "arc([0, 0], 2, 0, 90)",
    "polygon([[0, 0], [4, 0], [1, 3]])",
    r#"problem("Circle { pos = (0, 0), r = 2, manipulable = true }")"#,
    "workspace()",
    r#"task("angle-60")"#,
    r#"solution("perpendicular-bisector")"#,
    r#"check(task("midpoint"), solution("midpoint"))"#,
];

/// Most arguments after the first are numbers, points or words, which head `PLAUSIBLE`.
const COMMONEST: usize = 9;
const SEARCH_ATTEMPTS: usize = 150;

const PAPER: &str = "{ let w = workspace(); w.trace([circle([0, 0], 1)]); w }";
const GIVENS: &str = "construction(\
    #{A: [0, 0], B: [4, 0], P: [1, 3], m: line([0, 0], [4, 0]), c: circle([0, 0], 2)})";

/// Arguments for the functions that are too particular for the search, by signature.
const REAL_ARGUMENTS: &[(&str, &[&str])] = &[
    ("assert(condition, message?)", &["true", r#""why""#]),
    ("assert_eq(left, right, message?)", &["1", "1", r#""why""#]),
    ("swap(list, i, j)", &["[1, 2]", "0", "1"]),
    (
        "simulate(game, events, options?)",
        &["#{init: || 0, update: |s, e| s, view: |s| figure()}", r#"[#{type: "tick", dt: 1}]"#],
    ),
    ("trace(function, args?)", &["|n| n + 1", "[1]"]),
    ("steps[index]", &["trace(|| { let a = [0]; for i in 0..50000 { a[0] = i; } }).steps", "0"]),
    ("growth(functions, make_args, options?)", &["|n| n", "|n| [n]"]),
    ("dry_run(work)", &["|| 1"]),
    ("assert_near(left, right, tolerance?)", &["1", "1.1", "0.5"]),
    ("sum(list, key?)", &[r#"["cat", "hat"]"#, "|word| word.len()"]),
    ("mean(list, key?)", &[r#"["cat", "hat"]"#, "|word| word.len()"]),
    ("sorted(list, key?)", &[r#"["cat", "hat"]"#, "|word| word.len()"]),
    ("unique(list, key?)", &[r#"["cat", "hat"]"#, "|word| word.len()"]),
    ("counts(list, key?)", &[r#"["cat", "hat"]"#, "|word| word.len()"]),
    ("group_by(list, key?)", &[r#"["cat", "hat"]"#, "|word| word.len()"]),
    ("write_graph(path, graph)", &[r#""out.dot""#, "digraph([[0, 1, 2.5]])"]),
    ("transitive_reduction(graph)", &["digraph([[0, 1], [1, 2], [0, 2]])"]),
    ("textbook_topological_sort(g)", &["digraph([[0, 1], [1, 2], [0, 2]])"]),
    ("textbook_spanning_tree(g, from)", &["graph([[0, 1, 2], [1, 2, 3]])", "0"]),
    ("read_text(path)", &[r#""edges.txt""#]),
    ("read_lines(path)", &[r#""edges.txt""#]),
    ("read_list(path)", &[r#""edges.txt""#]),
    ("read_yaml(path)", &[r#""rules.yaml""#]),
    ("write_csv(path, rows, options?)", &[r#""out.csv""#, "[#{a: 1}]"]),
    ("read_csv(path, options?)", &[r#""table.csv""#]),
    ("from_json(text)", &[r#""[1]""#]),
    ("nearest(word, words, options?)", &[r#""bat""#, r#"["cat", "hat"]"#]),
    ("distance_matrix(rows, cols?, options?)", &[r#"["cat", "hat"]"#, r#"["cat", "hat"]"#]),
    ("link(left, right, options?)", &[r#"["cat", "hat"]"#, r#"["cot", "hat"]"#]),
    ("weight(graph, from, to)", &["graph([[0, 1, 2]])", "0", "1"]),
    ("label(graph, from, to)", &[r#"graph([[0, 1, "x"]])"#, "0", "1"]),
    ("layout.crossings", &[r#"layout(digraph([[0, 1], [1, 2]]), #{method: "layers"})"#]),
    ("textbook_bfs(g, from)", &["graph([[0, 1], [1, 2]])", "0"]),
    ("textbook_dfs(g, from)", &["graph([[0, 1], [1, 2]])", "0"]),
    ("textbook_dijkstra(g, from)", &["graph([[0, 1, 2], [1, 2, 3]])", "0"]),
    ("arc(centre, radius_or_point, from, to)", &["[0, 0]", "2", "0", "90"]),
    ("scaled(shape, factor, about?)", &["circle([0, 0], 2)", "2", "[1, 1]"]),
    ("set_mode(workspace, mode)", &["workspace()", r#""draw""#]),
    ("parse_workspace(text)", &["workspace().yaml"]),
    ("phonetic(names, code)", &[r#"["cat", "hat"]"#, r#""soundex""#]),
    ("sounds_like(a, b, code)", &[r#""Ann""#, r#""Anne""#, r#""soundex""#]),
    ("phonetic_groups(names, code)", &[r#"["cat", "hat"]"#, r#""soundex""#]),
    ("phonetic_steps(name, code)", &[r#""Ann""#, r#""soundex""#]),
    ("read_graph(path, options?)", &[r#""edges.txt""#]),
    ("layout.totals", &[r#"layout(["a", "ab"], #{method: "guesser"})"#]),
    ("attract(points, weights, options?)", &["[[0, 0], [4, 0]]", "[[0, 1], [1, 0]]"]),
    ("read_railway(path, name?)", &[r#""club.yaml""#, r#""oval""#]),
    ("read_railways(path)", &[r#""club.yaml""#]),
    ("route(layout, from, to)", &[r#"railway("A1 B1 B2 / A2 C1 C2")"#, r#""A1""#, r#""B1""#]),
    ("angle(a, vertex, b)", &["[4, 0]", "[0, 0]", "[1, 3]"]),
    (
        "mark_angle(figure, a, vertex, b, text?, style?)",
        &["figure()", "[4, 0]", "[0, 0]", "[1, 3]", r#""a""#],
    ),
    ("worksheet(items, options?)", &[r#"["a", task("midpoint")]"#]),
    ("angle(a, b)", &["line([0, 0], [4, 0])", "line([0, 0], [1, 3])"]),
    ("problem(text)", &[r#""Point { pos = (0, 0) }""#]),
    ("read_problem(path)", &[r#""point.geom""#]),
    ("write_problem(path, problem)", &[r#""out.geom""#, r#"problem("Point { pos = (0, 0) }")"#]),
    ("write_workspace(path, workspace)", &[r#""out.yaml""#, "workspace()"]),
    ("read_workspace(path)", &[r#""drawing.yaml""#]),
    ("set_pencil(workspace, pencil)", &["workspace()", r#""ray""#]),
    ("set_snap(workspace, on)", &["workspace()", "false"]),
    (
        "rename(workspace, name, new_name)",
        &["{ let w = workspace(); w.mark([0, 7]); w }", r#""A""#, r#""M""#],
    ),
    (
        "flip(workspace, near)",
        &[r#"workspace(problem("Circle { pos = (0, 0), r = 2, manipulable = true }"))"#, "[0, 0]"],
    ),
    ("move_paper(workspace, to, facing?)", &[PAPER, "[1, 1]", "30"]),
    ("flip_paper(workspace)", &[PAPER]),
    ("stamp(workspace)", &[PAPER]),
    ("check(task, answer)", &[r#"task("midpoint")"#, r#"solution("midpoint")"#]),
    ("replay(construction, givens)", &[r#"solution("midpoint")"#, "#{A: [0, 0], B: [9, 1]}"]),
    ("line(construction, name, a, b)", &[GIVENS, r#""k""#, r#""A""#, r#""P""#]),
    ("circle(construction, name, centre, through)", &[GIVENS, r#""k""#, r#""A""#, r#""P""#]),
    ("meet(construction, names, a, b, near?)", &[GIVENS, r#""X""#, r#""m""#, r#""c""#, "[2, 0]"]),
    ("pick(construction, name, place, on?)", &[GIVENS, r#""X""#, "[3, 0]", r#""m""#]),
    (
        "compass(construction, name, centre, from, to)",
        &[GIVENS, r#""k""#, r#""P""#, r#""A""#, r#""B""#],
    ),
    ("perpendicular_bisector(construction, name, a, b)", &[GIVENS, r#""k""#, r#""A""#, r#""B""#]),
    (
        "angle_bisector(construction, name, a, vertex, b)",
        &[GIVENS, r#""k""#, r#""P""#, r#""A""#, r#""B""#],
    ),
    ("perpendicular(construction, name, line, through)", &[GIVENS, r#""k""#, r#""m""#, r#""P""#]),
    ("parallel(construction, name, line, through)", &[GIVENS, r#""k""#, r#""m""#, r#""P""#]),
    ("save(value, path, options?)", &["bar_chart([1, 2])", r#""out.png""#]),
    ("line_editor(options)", &["#{}"]),
    ("page(parts, buttons?)", &[r#"["a", menu(["b"])]"#, r#"[["enter", "Go"]]"#]),
    ("rewired(layout, end, other)", &[r#"railway("A1 B1 B2 / A2 C1 C2")"#, r#""A1""#, r#""C1""#]),
    ("along(layout, end, share, options?)", &[r#"railway("A1 B1 B2 / A2 C1 C2")"#, r#""A1""#, "1"]),
    ("handle(widget, event)", &[r#"menu(["a"])"#, r#"#{type: "key", key: "left"}"#]),
    ("widget_figure(widget, at, colour)", &[r#"menu(["a"])"#, "[0, 1]", r#""red""#]),
    ("keep_best(rounds, score)", &["rounds(2)", "1"]),
    ("scores_figure(event, at)", &[r#"#{scores: [#{name: "Me", score: 7.0}], rank: 0}"#, "[0, 1]"]),
    ("settings(defaults, changes)", &["#{rounds: 3}", r#""rules.yaml""#]),
    ("settings(defaults, path, check)", &["#{rounds: 3}", r#""rules.yaml""#, "|rules| ()"]),
    ("check_setting(rules, name, range)", &["#{rounds: 3}", r#""rounds""#, "1..=9"]),
];

/// Makes the files that `REAL_ARGUMENTS` name.
const FILES: &[&str] = &[
    r#"write_text("edges.txt", "a -> b\nb -> c")"#,
    r#"write_text("table.csv", "name,age\nAda,36")"#,
    r#"write_text("rules.yaml", "rounds: 1")"#,
    r#"write_text("club.yaml", "oval: C1 A1 B1 / A2 B2 C2")"#,
    r#"write_text("point.geom", "Point { pos = (0, 0) }")"#,
    r#"write_workspace("drawing.yaml", workspace())"#,
];

/// `read_line` would read this test's own input, and the others need a terminal.
const WAIT_FOR_A_PERSON: [&str; 3] = ["play", "read_line", "step_through"];
const MEANT_TO_FAIL: &str = "fail(message, hint?)";

/// Far longer than any call needs, even on a busy machine.
const TIME_LIMIT: Duration = Duration::from_secs(20);

/// A REPL on a pipe, with the plausible values in `v0`, `v1` and so on.
struct Prompt {
    child: Child,
    answers: Receiver<String>,
    desk: Desk,
    /// The type of each plausible value.
    types: Vec<String>,
    /// How much of the REPL's error output has been judged.
    errors_read: usize,
    faults: Vec<String>,
}

impl Drop for Prompt {
    fn drop(&mut self) {
        // It may have died already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Prompt {
    fn open() -> Self {
        let desk = Desk::new();
        let seconds = TIME_LIMIT.as_secs().to_string();
        let mut child = desk
            .command(&["--seed", "1", "--timeout", &seconds, "--max-memory", "200M"])
            .stderr(File::create(desk.path("errors")).unwrap())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let (sender, answers) = channel();
        thread::spawn(move || lines.try_for_each(|line| sender.send(line)));
        let mut prompt =
            Self { child, answers, desk, types: vec![], errors_read: 0, faults: vec![] };
        for (i, value) in PLAUSIBLE.iter().enumerate() {
            let kind = prompt.ask(&format!("let v{i} = {value}; print(type_of(v{i}))"));
            prompt.types.push(kind.unwrap_or_else(|| panic!("{value} failed")));
        }
        prompt
    }

    /// The last line that the code prints.
    fn ask(&mut self, code: &str) -> Option<String> {
        writeln!(self.child.stdin.as_mut().unwrap(), "{code}\nprint(`@end`)").unwrap();
        let mut last = None;
        loop {
            match self.answers.recv_timeout(2 * TIME_LIMIT) {
                Ok(line) if line == "@end" => return last,
                Ok(line) => last = Some(line),
                Err(_) => panic!("the process died or froze on {code}\n{}", self.new_errors()),
            }
        }
    }

    fn new_errors(&mut self) -> String {
        let new = self.desk.read("errors").split_off(self.errors_read);
        self.errors_read += new.len();
        new
    }

    /// Whether the call succeeds. Its result is printed and drawn too, since that is where bad
    /// values surface.
    fn accepts(&mut self, entry: &Entry, args: &[String]) -> bool {
        let call = match (entry.name.as_str(), args) {
            (property, [_]) if property.starts_with('.') => format!("first{property}"),
            ("[]", [_, index]) => format!("first[{index}]"),
            (operator, [_, other]) if !entry.is_function() => format!("first {operator} ({other})"),
            (name, []) => format!("{name}()"),
            (name, _) => format!("{name}({})", [&["first".into()], &args[1..]].concat().join(", ")),
        };
        let first = args.first().map_or("()", String::as_str);
        let answer = self.ask(&format!(
            "try {{ let first = {first}; let result = {call}; \
             for value in [result, first] {{ \
             try {{ value.to_string(); draw(value).size; }} catch {{}} }} \
             print(`@ok`) }} catch {{ print(`@refused`) }}"
        ));
        match answer.as_deref() {
            Some("@ok") => return true,
            Some("@refused") => return false,
            _ => {}
        }
        // Of all that a script cannot catch, only the memory limit is a fair answer.
        let report = self.new_errors();
        if !report.contains("memory") || report.contains("internal error") {
            self.faults.push(format!("{} on {args:?}:\n{report}", entry.signature));
        }
        false
    }

    /// The plausible values that may come first in a call.
    fn receivers(&self, entry: &Entry) -> Vec<usize> {
        let kind = receiver_type(entry);
        let fits = |&i: &usize| kind.is_none_or(|kind| self.types[i] == kind);
        let receivers: Vec<usize> = (0..PLAUSIBLE.len()).filter(fits).collect();
        assert!(!receivers.is_empty(), "add a value for {} to PLAUSIBLE", entry.signature);
        receivers
    }

    fn working_arguments(&mut self, entry: &Entry) -> Option<Vec<String>> {
        let listed = REAL_ARGUMENTS.iter().find(|(signature, _)| *signature == entry.signature);
        if let Some((_, real)) = listed {
            for code in FILES {
                self.ask(code);
            }
            let args: Vec<String> = real.iter().map(|arg| arg.to_string()).collect();
            return self.accepts(entry, &args).then_some(args);
        }
        let count = parameters(entry).len() - usize::from(takes_options(entry));
        let receivers = self.receivers(entry);
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let all = Vec::from_iter(0..PLAUSIBLE.len());
        for attempt in 0..SEARCH_ATTEMPTS {
            let choices = if attempt % 3 > 0 { &all[..COMMONEST] } else { &all[..] };
            let mut chosen = vec![receivers[attempt % receivers.len()]];
            chosen.resize_with(count, || *choices.choose(&mut random).unwrap());
            let args: Vec<String> = chosen.iter().map(|i| format!("v{i}")).collect();
            if self.accepts(entry, &args) {
                return Some(args);
            }
        }
        None
    }

    fn abuse(&mut self, entry: &Entry) {
        let Some(args) = self.working_arguments(entry) else {
            let signature = &entry.signature;
            if signature != MEANT_TO_FAIL {
                self.faults.push(format!("{signature} never succeeded: see to its REAL_ARGUMENTS"));
            }
            return;
        };
        // With a first argument of another type, Rhai would not call this function at all.
        let first_to_spoil = usize::from(receiver_type(entry).is_some());
        for nasty in NASTY {
            for i in first_to_spoil..args.len() {
                let mut spoiled = args.clone();
                spoiled[i] = nasty.to_string();
                self.accepts(entry, &spoiled);
            }
            for option in options(entry) {
                let mut spoiled = args[..parameters(entry).len() - 1].to_vec();
                spoiled.push(format!("#{{\"{option}\": {nasty}}}"));
                self.accepts(entry, &spoiled);
            }
        }
    }
}

/// The name of the object type that the function takes first, if it takes one.
fn receiver_type(entry: &Entry) -> Option<&'static str> {
    let mut kinds = topics().flat_map(|topic| topic.kinds);
    kinds.find(|kind| entry.receiver == Some((kind.id)())).map(|kind| kind.name)
}

fn parameters(entry: &Entry) -> Vec<&str> {
    let words = entry.signature.split(|c: char| !c.is_alphanumeric() && c != '_');
    let mut words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    if entry.is_function() {
        words.remove(0);
    } else if entry.name.starts_with('.') {
        words.pop();
    }
    words
}

fn takes_options(entry: &Entry) -> bool {
    matches!(parameters(entry).last(), Some(&"options" | &"style"))
}

/// Every word in backticks before the doc's example, since any of them may be an option.
fn options(entry: &Entry) -> Vec<&str> {
    if !takes_options(entry) {
        return Vec::new();
    }
    let prose = entry.doc.split("```").next().unwrap();
    prose.split('`').skip(1).step_by(2).filter(|word| rhai::is_valid_identifier(word)).collect()
}

#[test]
fn no_argument_crashes_or_hangs_a_function() {
    const PROMPTS: usize = 4;
    let mut entries = catalogue::own();
    entries.retain(|entry| !WAIT_FOR_A_PERSON.contains(&entry.name.as_str()));
    for (signature, _) in REAL_ARGUMENTS {
        assert!(entries.iter().any(|entry| entry.signature == *signature), "{signature} is gone");
    }
    let faults_of = |share: &[Entry]| {
        let mut prompt = Prompt::open();
        for entry in share {
            prompt.abuse(entry);
        }
        std::mem::take(&mut prompt.faults)
    };
    let shares = entries.par_chunks(entries.len().div_ceil(PROMPTS));
    let faults: Vec<String> = shares.flat_map(faults_of).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
