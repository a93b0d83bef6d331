//! Nothing destroys a file or fails in silence, and a file from someone else is safe to open.

use std::collections::BTreeSet;
use std::fs;

use crate::common::{Desk, assert_mentions, project_file};
use crate::terminal::Terminal;

const WRITER: &str = r#"write_text("mine.txt", "lost"); make_folder("made"); write_csv("t.csv", [[1]]);
    write_yaml("made/y.yaml", 1); figure().save("f.svg"); high_scores("none");"#;

/// Counts keys from the number in a file, and saves the count when it ends.
const LEVELS: &str = r#"
let start = parse_int(read_text("level.txt")) + if exists("won.txt") { 100 } else { 0 };
let view = |n| screen(`level ${n}.`);
let update = |n, event| switch event.text { "q" => quit(n), "a" => n + 1, "h" => loop {}, _ => n };
let last = play(#{init: || start, update: update, view: view});
write_text("level.txt", `${last}`);
write_text("won.txt", "");
print(`ended at ${read_text("level.txt")}`);
"#;

fn names_in(desk: &Desk) -> BTreeSet<String> {
    let entries = fs::read_dir(desk.path("")).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

fn recording_levels(desk: &Desk) -> Terminal {
    desk.write("levels.rhai", LEVELS).write("level.txt", "5");
    let mut terminal = Terminal::open(desk, &["levels.rhai", "--record", "r.yaml"]);
    terminal.expect("level 5.").send("aa").expect("level 7.");
    terminal
}

#[test]
fn a_replay_or_a_task_from_someone_else_writes_nothing() {
    let desk = Desk::new();
    let task =
        "export const exercise = #{free: #{A: [0, 0], B: [3, 1]}, goal: |p| [[p.B * 2 - p.A]],
        given: |p| { write_text(`mine.txt`, `lost`); #{A: p.A, B: p.B} }};";
    desk.write("mine.txt", "kept").write("task.rhai", format!("{WRITER} {task}"));
    for script in [format!("code: {WRITER:?}"), "bundled: apr".into(), "file: task.rhai".into()] {
        desk.write("r.yaml", format!("version: 1\n{script}\nseed: 1\nevents: []"));
        let outcome = desk.run(&["--replay", "r.yaml"]);
        assert_eq!(outcome.status, Some(0), "{}", outcome.err);
    }
    assert_mentions(&desk.run(&["run", "geom", "task.rhai"]).err, &["needs a terminal"]);
    assert_eq!(names_in(&desk), ["mine.txt", "r.yaml", "task.rhai"].map(String::from).into());
    assert_eq!(desk.read("mine.txt"), "kept");
}

#[test]
fn a_replay_finds_the_files_as_the_game_did_or_says_why_it_went_astray() {
    let desk = Desk::new();
    assert_eq!(recording_levels(&desk).send("q").finish(), 0);
    let replayed = desk.run(&["--replay", "r.yaml"]);
    assert_eq!((replayed.status, &*replayed.out, &*replayed.err), (Some(0), "ended at 7\n", ""));

    desk.write("levels.rhai", LEVELS.replace("n + 1", "n + 2"));
    let replayed = desk.run(&["--replay", "r.yaml"]);
    assert_eq!(replayed.status, Some(1));
    assert_mentions(&replayed.err, &["did not reach the recorded state: levels.rhai has changed"]);
}

#[test]
fn recordings_of_version_2_open() {
    let desk = Desk::new();
    desk.write("r.yaml", fs::read(project_file("tests/data/recording-v2.yaml")).unwrap());
    let replayed = desk.run(&["--replay", "r.yaml"]);
    assert_eq!((replayed.status, &*replayed.out, &*replayed.err), (Some(0), "ended at 7\n", ""));
}

#[test]
fn a_recording_is_never_replaced_and_survives_ctrl_c_in_an_update() {
    let desk = Desk::new();
    assert_eq!(recording_levels(&desk).send("h\x03").finish(), 130);
    let recording = desk.read("r.yaml");
    assert_eq!(desk.run(&["--replay", "r.yaml", "--timeout", "60"]).out, "ended at 7\n");
    let again = desk.run(&["levels.rhai", "--record", "r.yaml"]);
    assert_mentions(&again.err, &["r.yaml already exists"]);
    assert_eq!((again.status, desk.read("r.yaml")), (Some(1), recording));
}

#[test]
fn scores_from_a_later_release_are_left_alone() {
    let desk = Desk::new();
    let later = "version: 2\nboards: []\n";
    desk.write("data/scores-mine.yaml", later);
    let game =
        "play(#{init: || 0, view: |n| screen(`ready`), update: |n, event| switch event.type {
        \"text\" => save_score(n, `mine`, `me`, 1), \"scores\" => quit(n), _ => n }})";
    Terminal::open(&desk, &["-e", game]).expect("ready").send("s").expect("upgrade").finish();
    assert_eq!(desk.read("data/scores-mine.yaml"), later);
}

#[test]
fn names_in_a_recording_cannot_steer_the_terminal() {
    let desk = Desk::new();
    let name = r#""a\e[2Jb""#;
    for fields in [format!("code: ''\nfiles: {{{name}: 1}}"), format!("file: {name}")] {
        desk.write("r.yaml", format!("version: 1\n{fields}\nseed: 1\nevents: []"));
        let said = desk.run(&["--replay", "r.yaml"]).err;
        assert!(said.contains("[2Jb") && !said.contains('\x1b'), "{said:?}");
    }
}

#[cfg(target_os = "linux")]
mod on_linux {
    use std::fs::File;
    use std::os::unix::fs::symlink;
    use std::process::Command;

    use super::*;

    #[test]
    fn a_recording_survives_a_closed_terminal() {
        let desk = Desk::new();
        let mut terminal = recording_levels(&desk);
        let id = terminal.child.process_id().unwrap();
        assert!(Command::new("sh").args(["-c", &format!("kill -HUP {id}")]).status().is_ok());
        assert_eq!(terminal.finish(), 129);
        assert_eq!(desk.run(&["--replay", "r.yaml"]).out, "ended at 7\n");
    }

    #[test]
    fn a_terminal_that_is_gone_is_not_read_for_ever() {
        let desk = Desk::new();
        let mut terminal = recording_levels(&desk);
        terminal.close_after("a");
        assert_ne!(terminal.finish(), 0);
        assert_mentions(&desk.run(&["--replay", "r.yaml"]).out, &["ended at"]);
    }

    #[test]
    fn output_that_cannot_be_written_is_a_failure() {
        let desk = Desk::new();
        desk.write("t.rhai", "fn test_it() {}");
        for args in ["-e 'print(1)'", "-e 1", "list", "test t.rhai"] {
            // A limit of no blocks makes every file a full disk.
            let line = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {args} >out.txt");
            let mut shell = Command::new("sh");
            shell.args(["-c", &line, crate::common::BINARY]).current_dir(desk.path(""));
            let output = shell.output().unwrap();
            assert_eq!(output.status.code(), Some(1), "{args}");
            assert_mentions(&String::from_utf8_lossy(&output.stderr), &["cannot write the output"]);
        }
    }

    #[test]
    fn links_survive_a_write_and_a_log_behind_one_is_added_to() {
        let desk = Desk::new();
        desk.write("log.txt", "earlier\n");
        for (link, target) in [("out", "/proc/self/fd/1"), ("new", "made.txt"), ("loop", "loop")] {
            symlink(target, desk.path(link)).unwrap();
        }
        let code = r#"write_text("out", "one\n"); print("two"); write_text("out", "three\n");
            write_text("new", "first"); write_text("new", "second");"#;
        let log = File::options().append(true).open(desk.path("log.txt")).unwrap();
        assert!(desk.command(&["-e", code]).stdout(log).status().unwrap().success());
        assert_eq!(desk.read("log.txt"), "earlier\none\ntwo\nthree\n");
        assert_eq!(desk.read("made.txt"), "second");
        assert_mentions(&desk.error(r#"write_text("loop", "")"#), &["in a circle"]);
        assert!(["out", "new", "loop"].iter().all(|link| desk.path(link).is_symlink()));
    }

    #[test]
    fn ctrl_c_ends_any_wait_and_leaves_the_keyboard_whole() {
        let desk = Desk::new();
        assert!(Command::new("mkfifo").arg(desk.path("pipe")).status().unwrap().success());
        let mut terminal = Terminal::open(&desk, &[]);
        let waits = ["read_line()", "read_text(`pipe`)", "write_text(`pipe`, `x`)"];
        for (i, wait) in waits.iter().enumerate() {
            terminal.until("a prompt", |screen| screen.bracketed_paste());
            terminal.send(&format!("print(7000 + {i} + 1); {wait}\r"));
            terminal.expect(&format!("700{}", i + 1)).send("\x03");
            terminal.until("a prompt", |screen| screen.bracketed_paste());
            terminal.send(&format!("123456780 + {i} + 1\r")).expect(&format!("12345678{}", i + 1));
        }
    }
}
