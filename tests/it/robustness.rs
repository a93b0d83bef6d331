//! Every public function, given the worst arguments, gives a value or a clear error.
//!
//! For each function, a seeded search finds arguments that it accepts. Each of them in turn, and
//! each option that its doc names, is then replaced by every nasty value.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout};

use algoslate::bindings::topics;
use algoslate::interpreter::catalogue::{self, Entry};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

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
    "|x| x",
    "1..=3",
    r#"#{type: "tick", dt: 1}"#,
    r#"menu(["a"])"#,
    "rounds(2)",
    "#{init: || 0, update: |s, e| s, view: |s| figure()}",
    "point(1, 1)",
    "figure()",
    r#"edit_table("ab", "ba")"#,
    r#"lexicon(["cat"])"#,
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

/// A REPL on a pipe, with the plausible values in `v0`, `v1` and so on.
struct Prompt {
    child: Child,
    answers: BufReader<ChildStdout>,
    desk: Desk,
}

impl Prompt {
    fn open() -> Self {
        let desk = Desk::new();
        let errors = File::create(desk.path("errors")).unwrap();
        let mut child = desk
            .command(&["--seed", "1", "--timeout", "0.5", "--max-memory", "200M"])
            .stderr(errors)
            .spawn()
            .unwrap();
        let mut prompt =
            Self { answers: BufReader::new(child.stdout.take().unwrap()), child, desk };
        for (i, value) in PLAUSIBLE.iter().enumerate() {
            prompt.ask(&format!("let v{i} = {value};"));
        }
        prompt
    }

    fn ask(&mut self, code: &str) -> String {
        writeln!(self.child.stdin.as_mut().unwrap(), "{code}\nprint(`@end`)").unwrap();
        let mut answer = String::new();
        while !answer.ends_with("@end\n") {
            assert!(
                self.answers.read_line(&mut answer).unwrap() > 0,
                "the process died on {code}\n{}",
                self.desk.read("errors")
            );
        }
        answer.trim_end_matches("@end\n").trim().into()
    }

    /// Whether the call succeeds. Its result is printed and drawn too, since that is where bad values surface.
    fn accepts(&mut self, entry: &Entry, args: &[String]) -> bool {
        let call = match (entry.name.as_str(), args) {
            (property, [_]) if property.starts_with('.') => format!("first{property}"),
            ("[]", [_, index]) => format!("first[{index}]"),
            (operator, [_, other]) if !entry.is_function() => format!("first {operator} ({other})"),
            (name, []) => format!("{name}()"),
            (name, _) => format!("{name}({})", [&["first".into()], &args[1..]].concat().join(", ")),
        };
        let first = args.first().map_or("()", String::as_str);
        let looked_at = "for value in [result, first] { try { value.to_string(); draw(value).size; } catch {} }";
        self.ask(&format!("try {{ let first = {first}; let result = {call}; {looked_at} print(`@ok`) }} catch {{}}"))
            .ends_with("@ok")
    }

    fn abuse(&mut self, entry: &Entry, types: &[String]) -> bool {
        let params: Vec<&str> = entry
            .signature
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .filter(|word| !word.is_empty() && *word != entry.name.trim_start_matches('.'))
            .collect();
        let takes_options = matches!(params.last(), Some(&"options" | &"style"));
        let kind =
            topics().flat_map(|topic| topic.kinds).find(|kind| entry.receiver == Some((kind.id)()));
        let receivers: Vec<usize> = (0..PLAUSIBLE.len())
            .filter(|&i| kind.is_none_or(|kind| types[i] == kind.name))
            .collect();
        assert!(!receivers.is_empty(), "add a value for {} to PLAUSIBLE", entry.signature);
        let (mut random, all) = (ChaCha8Rng::seed_from_u64(1), Vec::from_iter(0..PLAUSIBLE.len()));
        let mut args = vec![String::new(); params.len() - usize::from(takes_options)];
        let found = (0..150).any(|attempt| {
            for (i, arg) in args.iter_mut().enumerate() {
                // Most later arguments are numbers, points or words, which come first.
                let choices = if i == 0 {
                    &receivers[..]
                } else if attempt % 3 > 0 {
                    &all[..9]
                } else {
                    &all[..]
                };
                *arg = format!(
                    "v{}",
                    if i == 0 {
                        &choices[attempt % choices.len()]
                    } else {
                        choices.choose(&mut random).unwrap()
                    }
                );
            }
            self.accepts(entry, &args)
        });
        let options = entry
            .doc
            .split("```")
            .next()
            .unwrap()
            .split('`')
            .skip(1)
            .step_by(2)
            .filter(|word| takes_options && rhai::is_valid_identifier(word));
        for nasty in NASTY {
            for i in usize::from(kind.is_some())..args.len() {
                let mut spoiled = args.clone();
                spoiled[i] = nasty.to_string();
                self.accepts(entry, &spoiled);
            }
            for option in options.clone() {
                self.accepts(
                    entry,
                    &[&args[..], &[format!("#{{\"{option}\": {nasty}}}")]].concat(),
                );
            }
        }
        found
    }
}

#[test]
fn no_argument_crashes_or_hangs_a_function() {
    let mut entries = catalogue::own();
    // That one would read this test's own input.
    entries.retain(|entry| entry.name != "read_line");
    let abuse_all = |entries: &[Entry]| {
        let mut prompt = Prompt::open();
        let types: Vec<String> =
            (0..PLAUSIBLE.len()).map(|i| prompt.ask(&format!("print(type_of(v{i}))"))).collect();
        let accepted = entries.iter().filter(|entry| prompt.abuse(entry, &types)).count();
        drop(prompt.child.stdin.take());
        prompt.child.wait().unwrap();
        let errors = prompt.desk.read("errors");
        let faults: Vec<&str> = errors
            .split("\nerror")
            .filter(|report| report.contains("internal error") || report.contains("syntax"))
            .collect();
        assert!(faults.is_empty(), "{}", faults.join("\n"));
        accepted
    };
    let accepted: usize = std::thread::scope(|scope| {
        let shares: Vec<_> = entries
            .chunks(entries.len().div_ceil(4))
            .map(|share| scope.spawn(|| abuse_all(share)))
            .collect();
        shares.into_iter().map(|share| share.join().unwrap()).sum()
    });
    assert!(
        accepted * 10 > entries.len() * 8,
        "valid arguments were found for only {accepted} of {}",
        entries.len()
    );
}
