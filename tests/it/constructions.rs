//! The solver, the exercises and the agent environment, from outside.
//! tests/scripts/constructions.rhai has the rest.

use serde_json::{Value, json};

use crate::common::{Desk, assert_mentions};
use crate::terminal::Terminal;

const TRISECT: &str = "task(#{free: #{A: [0, 0], B: [4, 0]}, given: |p| p, \
    goal: |p| [[line(p.A, p.B.turned(20, p.A))]]})";

fn replies(desk: &Desk, requests: &[String]) -> Vec<Value> {
    let outcome = desk.pipe(&["run", "geom-env"], &requests.join("\r\n"));
    assert_eq!(outcome.status, Some(0), "{}", outcome.err);
    let lines: Vec<Value> =
        outcome.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect();
    assert_eq!((lines.len(), &lines[0]["protocol"]), (requests.len() + 1, &json!(1)));
    lines[1..].to_vec()
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads() {
    let answer = |threads: &str| {
        let code = r#"for name in ["angle-45", "inscribed-square"] { print(solve(task(name))) }"#;
        String::from_utf8(
            Desk::new()
                .command(&["-e", code])
                .env("RAYON_NUM_THREADS", threads)
                .output()
                .unwrap()
                .stdout,
        )
    };
    assert_mentions(&answer("1").unwrap(), &["5 moves, the fewest", "7 moves, the fewest"]);
    assert_eq!(answer("1"), answer("5"));
}

#[test]
fn a_long_search_shows_progress_and_stops_on_ctrl_c() {
    let desk = Desk::new();
    let mut terminal =
        Terminal::open(&desk, &["-e", &format!("solve({TRISECT}, #{{seconds: 600}})")]);
    terminal.expect("searching at depth").send("\x03").expect("no construction of up to");
    assert_eq!(terminal.finish(), 130);
}

#[test]
fn an_agent_plays_by_moves_and_by_touches() {
    let act = |tool: &str, args: Value, name: Value| -> Value {
        json!({"op": "act", "move": tool, "args": args, "name": name})
    };
    let finger = |x: f64, y: f64| json!({"op": "act", "touch": [{"id": 1, "x": x, "y": y}]});
    let lift = || json!({"op": "act", "touch": []});
    let requests = [
        json!({"op": "reset", "task": "midpoint"}),
        act("perpendicular_bisector", json!(["A", "B"]), json!("m")),
        // The ruler's start goes roughly to A, and its end is turned roughly to B.
        finger(0.0, 0.0),
        finger(-5.1, -0.9),
        lift(),
        finger(10.0, -1.0),
        finger(10.0, 0.0),
        finger(5.1, 1.1),
        lift(),
        json!({"op": "act", "mode": "draw"}),
        finger(-5.0, -1.0),
        finger(7.0, 1.4),
        lift(),
        json!({"op": "verdict", "picture": "verdict.svg"}),
        json!({"op": "undo"}),
        act("pick", json!([[0, 0]]), json!("M")),
        json!({"op": "verdict"}),
    ];
    let desk = Desk::new();
    let replies = replies(&desk, &requests.map(|request| request.to_string()));
    let score = |i: usize| json!([replies[i]["moves"], replies[i]["solved"]]);
    assert_eq!(replies[0]["shapes"]["A"], json!({"kind": "point", "at": [-5.0, -1.0]}));
    assert_eq!(replies[3]["gesture"], "TranslateTool");
    assert_eq!([1, 12, 14].map(score), [json!([3, false]), json!([4, true]), json!([3, false])]);
    assert_mentions(&desk.read("verdict.svg"), &["Right"]);
    assert_eq!(replies[16]["fault"], "M");
}

#[test]
fn a_bad_request_gets_an_error_and_the_environment_goes_on() {
    let cases = [
        (r#"{"op": "observe"}"#, "no task yet"),
        (r#"{"op": "reset", "task": "midpoint"}"#, ""),
        ("{oops", "not JSON"),
        ("[1]", "a request is a map"),
        (r#"{"op": "reset", "task": "nothing"}"#, "unknown task"),
        (r#"{"op": "act", "move": "save", "args": ["x.png"]}"#, "must be one of"),
        (r#"{"op": "act", "move": "line", "args": ["A"]}"#, "array of 2"),
        (r#"{"op": "act", "move": "line", "args": ["A", "\"Z\"\n"]}"#, "unknown name"),
        (r#"{"op": "act", "touch": [{"x": 1}]}"#, "finger"),
        (r#"{"op": "act", "move": "line", "args": ["A", "B"]}"#, ""),
    ];
    let replies = replies(&Desk::new(), &cases.map(|(request, _)| request.to_string()));
    for ((request, complaint), reply) in cases.iter().zip(&replies) {
        let error = reply["error"].as_str().unwrap_or_default();
        assert!(
            error.contains(complaint) && error.is_empty() == complaint.is_empty(),
            "{request}: {reply}"
        );
    }
    assert_eq!(replies[9]["moves"], 1);
}

#[test]
fn geom_sets_a_bundled_task_or_a_teachers_own() {
    let desk = Desk::new();
    let definition = "#{text: \"Reflect A in B.\", free: #{A: [0, 0], B: [4, 0]}, \
        given: |p| p, goal: |p| [[p.B * 2 - p.A]]}";
    desk.write("mine.rhai", format!("export const exercise = task({definition});"));
    for (name, text) in [("midpoint", "Construct the midpoint"), ("mine.rhai", "Reflect A in B.")] {
        let mut terminal = Terminal::open(&desk, &["run", "geom", name]);
        terminal.expect(text).send("h").expect("Hint: Dra").send("\x1b");
        assert_eq!(terminal.finish(), 0);
    }
    assert_mentions(&desk.run(&["run", "geom", "midpiont"]).err, &["did you mean `midpoint`"]);
}
