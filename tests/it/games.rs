//! The game loop on a terminal, and whole games by replay.

use algoslate::interpreter::embedded::{GAMES, in_folder};

use crate::common::{Desk, assert_mentions, project_file};
use crate::terminal::Terminal;

/// Shows the last event, and misbehaves on request.
const PROBE: &str = r#"
let update = |state, event| switch event.text ?? event.key ?? "" {
    "q" => quit(state),
    "!" => throw "broken",
    "h" => loop {},
    "s" => save_score(state, "probe", "me", 7),
    _ => #{count: state.count + 1, roll: random(1000000), last: event},
};
let view = |state| {
    let fig = screen(`語 first ${state.count} ${random()}`);
    fig.text([0, 1], `${state.last?.type} ${state.last?.item} ${state.last?.cols}`, #{id: "middle"});
    fig
};
print(play(#{init: || #{count: 0}, update: update, view: view}));
"#;

fn probe(desk: &Desk, args: &[&str]) -> Terminal {
    let mut terminal =
        Terminal::open(desk.write("probe.rhai", PROBE), &[&["probe.rhai"], args].concat());
    terminal.expect("語 first 1");
    assert!(terminal.parser.screen().alternate_screen());
    terminal
}

#[track_caller]
fn assert_restored(terminal: &Terminal) {
    let screen = terminal.parser.screen();
    assert!(!screen.alternate_screen() && !screen.hide_cursor());
    assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    #[cfg(unix)]
    assert_mentions(
        &format!("{:?}", terminal.master.get_termios().unwrap().local_flags),
        &["ICANON", "ECHO"],
    );
}

/// A recording of typed keys, with `\n` for Enter, and numbers of seconds after a `~`.
fn replay(desk: &Desk, args: &[&str], keys: &[&str]) -> String {
    let event = |key: char| {
        if key == '\n' {
            "- {type: key, key: enter}\n".into()
        } else {
            format!("- {{type: text, text: '{key}'}}\n")
        }
    };
    let events = keys.iter().map(|keys| match keys.strip_prefix('~') {
        Some(seconds) => format!("- {{type: tick, dt: {seconds}}}\n"),
        None => keys.chars().map(event).collect(),
    });
    desk.write(
        "game.yaml",
        format!("version: 1\ncode: ''\nseed: 1\nevents:\n{}", events.collect::<String>()),
    );
    let outcome = desk.run(&[args, &["--replay", "game.yaml"]].concat());
    assert_eq!(outcome.status, Some(0), "{}", outcome.err);
    outcome.out
}

#[test]
fn the_terminal_is_restored_however_the_game_ends() {
    for (keys, status, shown) in [
        ("q", 0, "count"),
        ("!", 1, "broken"),
        ("\x03", 130, "interrupted"),
        ("h\x03", 130, "interrupted"),
    ] {
        let desk = Desk::new();
        let mut terminal = probe(&desk, &[]);
        assert_eq!(terminal.send(keys).finish(), status);
        assert_restored(terminal.expect(shown));
    }
}

#[cfg(unix)]
#[test]
fn sigterm_restores_the_terminal() {
    let desk = Desk::new();
    let mut terminal = probe(&desk, &[]);
    let id = terminal.child.process_id().unwrap();
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill {id}")])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(terminal.finish(), 143);
    assert_restored(&terminal);
}

#[test]
fn clicks_and_resizes_arrive_and_a_tiny_window_says_so() {
    let desk = Desk::new();
    let mut terminal = probe(&desk, &[]);
    terminal.send("\x1b[<0;55;20M").expect("touch middle");
    for (cols, rows, shown) in
        [(12, 4, "Enlarge"), (1, 1, ""), (60, 30, "to 76 × 22"), (90, 30, "resize  90")]
    {
        terminal.master.resize(portable_pty::PtySize { cols, rows, ..Default::default() }).unwrap();
        terminal.expect(shown);
    }
}

#[test]
fn play_returns_to_the_prompt() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(desk.write("probe.rhai", PROBE), &[]);
    terminal
        .expect(">>>")
        .send(":load probe.rhai\r")
        .expect("first 1")
        .send("q")
        .expect("\"count\": 1");
    terminal.until("a prompt", |screen| screen.bracketed_paste()).send("111 * 3\r").expect("333");
}

#[test]
fn with_no_terminal_play_says_so() {
    assert_mentions(&Desk::new().run(&["run", "barista"]).err, &["needs a terminal", "--replay"]);
}

#[test]
fn a_replay_reaches_the_recorded_state_and_writes_no_score() {
    let desk = Desk::new();
    let mut terminal = probe(&desk, &["--record", "game.yaml"]);
    terminal.send("abs").expect("scores").send("c").expect("text").send("q").finish();
    std::fs::remove_dir_all(desk.path("data")).unwrap();
    let outcome = desk.run(&["--replay", "game.yaml", "--gif", "game.gif"]);
    assert_eq!(
        (outcome.out.trim(), outcome.err.as_str()),
        (terminal.parser.screen().contents().trim(), "")
    );
    assert!(
        std::fs::read(desk.path("game.gif")).unwrap().starts_with(b"GIF89a")
            && !desk.path("data").exists()
    );
    assert_mentions(
        &desk.write("probe.rhai", format!("{PROBE} ")).run(&["--replay", "game.yaml"]).err,
        &["probe.rhai has changed"],
    );
}

#[test]
fn recordings_of_version_1_open_and_later_ones_are_named() {
    let desk = Desk::new();
    let saved = std::fs::read_to_string(project_file("tests/data/recording-v1.yaml")).unwrap();
    let replayed = desk.write("r.yaml", &saved).run(&["--replay", "r.yaml"]);
    assert_eq!(replayed.out, "Ronald: no match, 0\nTotal: 0\n");
    assert_mentions(&replayed.err, &["the rules of the bundled games have changed"]);
    assert_mentions(
        &desk
            .write("r.yaml", saved.replace("version: 1", "version: 4"))
            .run(&["--replay", "r.yaml"])
            .err,
        &["version 4", "upgrade"],
    );
    assert_eq!(
        desk.write("notes.txt", "mine").run(&["run", "barista", "--record", "notes.txt"]).status,
        Some(1)
    );
}

#[test]
fn scores_are_kept_and_a_damaged_table_is_set_aside() {
    let desk = Desk::new();
    let save = || {
        probe(&desk, &[])
            .send("s")
            .expect("scores")
            .send("q")
            .expect("count")
            .parser
            .screen()
            .contents()
    };
    desk.write(
        "data/scores-probe.yaml",
        std::fs::read(project_file("tests/data/scores-v1.yaml")).unwrap(),
    );
    save();
    assert_eq!(desk.eval(r#"high_scores("probe").map(|entry| entry.score)"#), "[12.0, 7.0, 4.5]");
    desk.write("data/scores-probe.yaml", "version: 1\nscores: [oops");
    assert_mentions(&save(), &["old scores are kept"]);
    assert_eq!(desk.read("data/scores-probe.unreadable-1.yaml"), "version: 1\nscores: [oops");
}

#[test]
fn an_edit_under_watch_keeps_the_state() {
    let desk = Desk::new();
    let mut terminal = probe(&desk, &["--watch"]);
    terminal.send("ab").expect("first 3");
    desk.write("probe.rhai", "oops(");
    terminal.expect("syntax");
    desk.write(
        "probe.rhai",
        PROBE
            .replace("first", "second")
            .replace("_ => #{", r#"_ if event.type == "resize" => state, _ => #{"#)
            .replace("_ if", "\"\" if"),
    );
    terminal.expect("second 4").expect("reload");
}

#[test]
fn every_game_and_its_copy_opens_on_a_terminal() {
    for game in in_folder(GAMES).filter(|game| !game.text.contains("read_line(")) {
        let desk = Desk::new();
        desk.run(&["new", game.name, "mine.rhai"]);
        desk.run(&["new", game.name, "full.rhai", "--full"]);
        assert!(!desk.read("full.rhai").contains("algoslate/"), "{}", game.name);
        for copy in ["mine.rhai", "full.rhai"] {
            let mut terminal = Terminal::open(&desk, &[copy]);
            terminal.until(game.name, |screen| {
                screen.alternate_screen() && screen.contents().split_whitespace().count() > 5
            });
            assert_eq!(terminal.send("\x03").finish(), 130, "{}", game.name);
        }
    }
}

#[test]
fn a_full_copy_plays_as_the_game_does_and_shows_each_screen() {
    let desk = Desk::new();
    desk.write("eric.txt", "Eric").write("one.yaml", "rounds: 1");
    let barista = ["\n\n\n", "~2", "Erok\n", "~30", "~1", "\n"];
    let guesser = ["nA\nB\n\ncat\nfig\ncat\nzoo\n\n\n\n"];
    for (game, argument, keys) in
        [("barista", "eric.txt", &barista[..]), ("guesser", "one.yaml", &guesser)]
    {
        let file = format!("{game}.rhai");
        desk.run(&["new", game, &file, "--full"]);
        let copy = replay(&desk, &[&file, argument, "--gif", "screens.gif"], keys);
        assert!(!copy.is_empty() && copy == replay(&desk, &["run", game, argument], keys));
    }
    desk.write("sheet-geom.rhai", "mine");
    assert_mentions(&desk.run(&["new", "geom", "sheet.rhai", "--full"]).err, &["already exists"]);
    assert!(desk.read("sheet-geom.rhai") == "mine" && !desk.path("sheet.rhai").exists());
}

#[test]
fn the_guides_test_tests_the_readers_own_file() {
    let guide = std::fs::read_to_string(project_file("docs/first-variant.md")).unwrap();
    let block = |start: &str| {
        guide.split("```\n").find(|block| block.trim_start().starts_with(start)).unwrap()
    };
    let desk = Desk::new();
    desk.write("mine-test.rhai", block("import \"mine\"")).run(&["new", "barista", "mine.rhai"]);
    assert_mentions(&desk.run(&["test", "mine-test.rhai"]).out, &["0 passed, 1 failed"]);
    let usual = "    score: |distance, name, attempt| distance,\n";
    desk.write("mine.rhai", desk.read("mine.rhai").replace(usual, block("score:")));
    assert_mentions(&desk.run(&["test", "mine-test.rhai"]).out, &["1 passed, 0 failed"]);
}

#[test]
fn a_replay_has_the_date_and_the_saved_state_of_its_recording() {
    let desk = Desk::new();
    let game = r#"let runs = (recall("runs")?.count ?? 0) + 1;
        remember("runs", #{count: runs});
        play(#{init: || `run ${runs} of ${today()}`, view: |text| page([text]),
            update: |text, event| if event.text == "q" { quit(text) } else { text }})"#;
    let fixture = std::fs::read(project_file("tests/data/saved-v1.yaml")).unwrap();
    desk.write("data/saved-runs.yaml", fixture);
    Terminal::open(&desk, &["-e", game, "--record", "r.yaml"]).expect("run 8").send("q").finish();
    let replayed = desk.run(&["--replay", "r.yaml"]);
    let today = replayed.out.trim().strip_prefix("run 8 of ").unwrap();
    assert_eq!((today.len(), &*replayed.err), ("2031-04-09".len(), ""));
    assert_eq!(desk.eval(r#"recall("runs").count"#), "8");

    let fixture = std::fs::read(project_file("tests/data/recording-v3.yaml")).unwrap();
    let replayed = desk.write("r.yaml", fixture).run(&["--replay", "r.yaml"]);
    assert_eq!((&*replayed.out, &*replayed.err), ("2031-04-09, 7: 0 join, 0 a, 1 join\n", ""));
}

#[test]
fn saved_state_that_cannot_be_read_is_never_lost() {
    let desk = Desk::new();
    let code = r#"remember("a", 1); remember("b", 2); [recall("a"), recall("b")]"#;
    desk.write("data/saved-a.yaml", "version: 2\n").write("data/saved-b.yaml", "[oops");
    let outcome = desk.run(&["-e", code]);
    assert_eq!(outcome.out, "[(), 2]\n");
    assert_mentions(&outcome.err, &["`a` was not saved", "saved-b.unreadable-1.yaml"]);
    assert_eq!(desk.read("data/saved-a.yaml"), "version: 2\n");
}

#[test]
fn a_score_that_was_not_saved_is_not_shown_as_the_record() {
    let desk = Desk::new();
    desk.write("data", "a file, where the folder should be").write("eric.txt", "Eric");
    let mut terminal = Terminal::open(&desk, &["run", "barista", "eric.txt"]);
    terminal.expect("Start").send("\r\r\r").expect("The name is").send("Erik\r\t");
    terminal.expect("Go on").send("\r").expect("could not be saved");
    assert!(!terminal.parser.screen().contents().contains("v Soundex"));
}

#[test]
fn buttons_and_menus_take_clicks_and_keys_let_go_are_reported_on_request() {
    let game = r#"play(#{init: || [], releases: true,
        update: |seen, e| if e.key == "escape" { quit(seen) } else if e.type == "resize" { seen }
            else { seen + [e.item ?? e.released ?? e.text ?? e.type] },
        view: |seen| page([menu(["tea", "milk"])], [["n", "Next"], ["escape", "Quit"]])})"#;
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk, &["-e", game]);
    terminal.expect("Quit").send("\x1b[1;1:3D\x1b[97;1:3u");
    let screen: Vec<String> = terminal.parser.screen().rows(0, 110).collect();
    for label in ["milk", "Next", "Quit"] {
        let place = |(row, line): (usize, &String)| Some((line.find(label)? + 1, row + 1));
        let (col, row) = screen.iter().enumerate().find_map(place).unwrap();
        terminal.send(&format!("\x1b[<0;{col};{row}M\x1b[<0;{col};{row}m"));
    }
    terminal.expect(r#"["left", "a", "choice milk", "n"]"#).finish();
    assert_mentions(&String::from_utf8_lossy(&terminal.raw), &["\x1b[>3u", "\x1b[<1u"]);
}

#[test]
fn barista_is_played_on_a_terminal() {
    let desk = Desk::new();
    desk.write("names.txt", "\u{feff}Ariana\r\n\r\n").write("quick.yaml", "seconds: 3");
    let mut terminal = Terminal::open(&desk, &["run", "barista", "names.txt", "quick.yaml"]);
    terminal.expect("Enter: Start").send("\r\r\r").expect("The name is Ariana").send("Aireanna\r");
    terminal
        .expect("Enter: Go on")
        .expect("sounds like A650")
        .send("\r")
        .expect("1. names.txt v Soundex, 3 s");
    assert_eq!(terminal.send("\x1b").expect("Total: 3").finish(), 0);
}

#[test]
fn guesser_ladder_and_rewire_are_played_on_a_terminal() {
    let desk = Desk::new();
    let mut guesser = Terminal::open(&desk, &["run", "guesser"]);
    guesser
        .expect("Computer players")
        .send("\rcat")
        .expect("•••")
        .send("\rhat\rcat\rzzzz\r\r")
        .expect("share the win with \"cat\"");
    let mut ladder = Terminal::open(&desk, &["run", "ladder", "cat", "hot"]);
    ladder
        .expect("Par: 2")
        .send("dog\r")
        .expect("exactly one letter")
        .send("\t")
        .expect("Try \"hat\"")
        .send("cot\rhot\r\r")
        .expect("2 steps");
    let mut rewire = Terminal::open(
        desk.write("oval.txt", "C1 A1 B1 / A2 B2 C2"),
        &["run", "rewire", "oval.txt"],
    );
    rewire.expect("Par: ").send("\t").expect("Swap ");
}

#[test]
fn variants_score_by_their_own_rules() {
    let desk = Desk::new();
    desk.write("eric.txt", "Eric");
    for (game, total) in [("barista", 5), ("barista-gauntlet", 4), ("barista-strict", 0)] {
        let out = replay(
            &desk,
            &["run", game, "eric.txt"],
            &["\n\n\n", "~2", "Errrrric\nEahriaoz\n", "~45"],
        );
        assert_mentions(&out, &[&format!("Total: {total}\n")]);
    }
    desk.write("edward.txt", "Edward");
    for (attempt, total) in [
        ("Eeedward", 0),
        ("Edwardaeaeaeaeaeae", 0),
        ("Edwaeaerd", 0),
        ("Edwardьъ", 0),
        ("Edwurt", 2),
    ] {
        let keys = ["\n\n\n", "~2", attempt, "\n", "~30"];
        let out = replay(&desk, &["run", "barista-strict", "edward.txt"], &keys);
        assert_mentions(&out, &[&format!("Total: {total}\n")]);
    }
    let furthest = replay(&desk, &["run", "guesser-furthest"], &["\ncat\nzoo\ncat\nhat\n\n\n"]);
    assert_mentions(&furthest, &["Player 1 wins with \"zoo\""]);
    let words = ["\nnight\nzebra\nknight\nsofa\n\n"];
    assert_mentions(
        &replay(&desk, &["run", "guesser-sound"], &[&words[..], &["~0.033"; 400]].concat()),
        &["share the win", "night"],
    );
    let words = "\ncat\nhat\nbat\ncoffee\ntoffee\ntea\ncart\nzzzz\n\n";
    assert_mentions(
        &replay(&desk, &["run", "guesser-original"], &[&[words][..], &["~0.033"; 400]].concat()),
        &["in the lead"],
    );
    assert_eq!(
        replay(&desk, &["run", "ladder", "cold", "warm"], &["cord\nword\nward\nwarm\n"]),
        "cold → cord → word → ward → warm: 4 steps, par 4\n"
    );
    desk.write("near.txt", "A1 B1 C1 / A2 B2 C2");
    assert_eq!(
        replay(&desk, &["run", "rewire", "near.txt"], &["dd\ndd\n"]),
        "All points reachable (APR). Swaps: 1, par 1.\n"
    );
}

#[test]
fn a_wrong_setting_is_an_error_before_the_screen_changes() {
    let desk = Desk::new();
    desk.write("empty.txt", "\n").write("wrong.yaml", "secnods: 5");
    for (file, message) in [("empty.txt", "no names"), ("wrong.yaml", "did you mean \"seconds\"")] {
        let mut terminal = Terminal::open(&desk, &["run", "barista", file]);
        assert_eq!(terminal.expect(message).finish(), 1);
        assert!(!String::from_utf8_lossy(&terminal.raw).contains("\x1b[?1049h"));
    }
}

#[test]
fn a_damaged_recording_is_refused_at_its_line() {
    let desk = Desk::new();
    for event in [
        "{type: text}",
        "{type: text, text: [1]}",
        "{type: key, key: entr}",
        "{type: tick, dt: -1}",
        "{type: tock}",
    ] {
        desk.write(
            "r.yaml",
            format!(
                "version: 1\nbundled: ladder\nseed: 1\nevents:\n- {{type: reload}}\n- {event}\n"
            ),
        );
        assert_mentions(&desk.run(&["--replay", "r.yaml"]).err, &["r.yaml", "line 6"]);
    }
    desk.write("r.yaml", "version: 1\nbundled: lader\nseed: 1\nevents: []")
        .write("t.rhai", "let exercise = 1;");
    assert_mentions(&desk.run(&["--replay", "r.yaml"]).err, &["r.yaml", "`ladder`"]);
    assert_mentions(&desk.run(&["run", "geom", "t.rhai"]).err, &["t.rhai exports no exercise"]);
}

#[test]
fn the_daily_ladder_depends_on_the_date_alone() {
    let desk = Desk::new();
    let picture = |seed: u8, today: &str| {
        let events = "events: [{type: key, key: tab}]";
        let script = "bundled: ladder\nargs: [daily]";
        desk.write(
            "r.yaml",
            format!("version: 3\n{script}\nseed: {seed}\ntoday: {today}\n{events}"),
        );
        desk.run(&["--replay", "r.yaml", "--gif", "ladder.gif"]);
        std::fs::read(desk.path("ladder.gif")).unwrap()
    };
    let first = picture(1, "2031-04-09");
    assert!(first == picture(2, "2031-04-09") && first != picture(1, "2031-04-10"));
}
