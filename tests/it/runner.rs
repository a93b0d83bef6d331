//! The command line.

use std::io::{BufRead, BufReader};

use crate::common::{Desk, assert_mentions};
use crate::terminal::Terminal;

#[test]
fn a_word_list_becomes_a_picture() {
    let desk = Desk::new();
    desk.write("english.txt", "\u{feff}relieve\r\n\r\n receive \r\nrecipe\r\n").write(
        "typo.rhai",
        r#"let words = read_list("english.txt");
           let best = nearest("recieve", words, #{metric: "damerau", k: 3});
           edit_table("recieve", best[0].word).save("table.png");"#,
    );
    for (args, input) in [(&["typo.rhai"][..], String::new()), (&[], desk.read("typo.rhai"))] {
        assert_eq!(desk.pipe(args, &input).status, Some(0));
        assert!(std::fs::read(desk.path("table.png")).unwrap().starts_with(b"\x89PNG"));
        std::fs::remove_file(desk.path("table.png")).unwrap();
    }
}

#[test]
fn eval_prints_the_last_value() {
    let desk = Desk::new();
    for (code, shown) in [
        ("1 + 1", "2"),
        ("-3", "-3"),
        ("let a = 1;", ""),
        (r#""a\"b""#, "a\"b"),
        (r#"[1, "a", #{b: 2.0}]"#, r#"[1, "a", #{b: 2.0}]"#),
    ] {
        assert_eq!(desk.eval(code), shown);
    }
    assert_eq!(desk.eval(r#"repeat("x", 50000)"#).len(), 50000);
    assert_eq!(desk.eval("print(1); fn f() { exit() } f(); print(2)"), "1");
}

#[test]
fn scripts_get_their_arguments() {
    let desk = Desk::new();
    desk.write("args.rhai", "#!/usr/bin/env algoslate\nfn all() { ARGS } print(all());");
    let outcome = desk.run(&["args.rhai", "list", "--seed", "1", "--loud", "-5", "--", "--seed"]);
    assert_eq!(outcome.out, "[\"list\", \"--loud\", \"-5\", \"--seed\"]\n");
}

#[test]
fn scripts_read_however_they_were_saved() {
    let code = "// é\r\nprint(`a\r\nb`);\r\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{code}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in
        [format!("\u{feff}{code}").into_bytes(), utf16, code.replace('\n', "").into_bytes()]
    {
        assert_eq!(Desk::new().write("s.rhai", bytes).run(&["s.rhai"]).out, "a\nb\n");
    }
    assert_mentions(
        &Desk::new().write("s.rhai", b"1;\n// \xe9").run(&["s.rhai"]).err,
        &["s.rhai, line 2", "UTF-8"],
    );
}

#[test]
fn wrong_usage_exits_with_2() {
    let desk = Desk::new();
    for args in [
        &["--bogus"][..],
        &["-e"],
        &["--max-memory", "lots"],
        &["--timeout", "-1"],
        &["run", "nothing"],
        &["test"],
        &["--watch"],
    ] {
        let outcome = desk.run(args);
        assert!(
            outcome.status == Some(2) && outcome.out.is_empty() && !outcome.err.is_empty(),
            "{args:?} {outcome:?}"
        );
    }
    assert_mentions(
        &desk.write("mine.rhai", "").run(&["mnie.rhai"]).err,
        &["did you mean mine.rhai"],
    );
}

#[test]
fn a_seed_repeats_the_random_numbers() {
    let desk = Desk::new();
    let roll = |seed: &[&str]| desk.run(&[seed, &["-e", "random()"]].concat()).out;
    assert_eq!(roll(&["--seed", "3"]), roll(&["--seed=3"]));
    assert_ne!(roll(&[]), roll(&[]));
}

#[test]
fn bundled_scripts_are_listed_and_copied_but_never_over_a_file() {
    let desk = Desk::new();
    assert_mentions(&desk.run(&["list"]).out, &["edit-distance", "Which word"]);
    assert_eq!(desk.run(&["new", "edit-distance", "mine.rhai"]).status, Some(0));
    assert_mentions(&desk.read("mine.rhai"), &["edit_table"]);
    assert_eq!(
        desk.write("mine.rhai", "kept").run(&["new", "edit-distance", "mine.rhai"]).status,
        Some(1)
    );
    assert_eq!(desk.read("mine.rhai"), "kept");
}

#[test]
fn the_test_command_counts_failures() {
    let desk = Desk::new();
    desk.write("t/a.rhai", "const N = 2;\nfn test_good() { assert_eq(global::N, 2) }\nfn test_bad() { assert_eq(1, 2) }\nfn other() { throw 1 }");
    let outcome =
        desk.write("t/deeper/b.rhai", "fn test_(").write("empty.rhai", "1").run(&["test", "t"]);
    assert_eq!(outcome.status, Some(1));
    assert_mentions(&outcome.out, &["1 passed, 2 failed", "test_bad"]);
    assert_mentions(&outcome.err, &["a.rhai:3:17", "b.rhai:1"]);
    assert_eq!(desk.run(&["test", "empty.rhai"]).status, Some(1));
}

#[test]
fn imports_are_relative_to_the_importing_file() {
    let desk = Desk::new();
    desk.write(
        "app/main.rhai",
        r#"import "lib/a" as a; fn name() { "main" } print(a::get() + name());"#,
    );
    desk.write(
        "app/lib/a.rhai",
        r#"import "b.rhai" as b; fn name() { "a" } fn get() { b::WORD + name() }"#,
    );
    desk.write("app/lib/b.rhai", r#"export const WORD = "b";"#)
        .write("loop.rhai", r#"import "loop" as me;"#);
    assert_eq!(desk.run(&["app/main.rhai"]).out, "bamain\n");
    assert_mentions(&desk.run(&["loop.rhai"]).err, &["importing itself", "loop.rhai:1"]);
    assert_mentions(&desk.error(r#"import "app/lib/c" as c;"#), &["no such file", "<-e>:1"]);
}

#[test]
fn a_closed_pipe_ends_the_script_as_a_failure() {
    let desk = Desk::new();
    let mut child = desk.command(&["-e", "loop { print(1) }"]).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(141));
    assert_mentions(&String::from_utf8_lossy(&output.stderr), &["did not finish"]);
}

#[test]
#[cfg(not(feature = "export"))]
fn export_without_its_feature_gives_the_two_commands() {
    let desk = Desk::new();
    let outcome = desk.run(&["export", "barista", "page.html"]);
    assert_eq!(outcome.status, Some(1));
    assert_mentions(&outcome.err, &["rustup target add wasm32", "--features export"]);
    assert!(!desk.path("page.html").exists());
}

#[test]
fn values_outlive_a_full_pool_and_blocks_that_other_threads_free() {
    let code = r#"
        let records = (0..700000).map(|i| #{n: i});
        let words = (0..3000).map(|i| `word ${i}`);
        let found = nearest(words, words, #{k: 1}).map(|best| best[0].index);
        records.truncate(1000);
        let more = (0..50000).map(|i| #{n: `${i}`});
        [records.sum("n"), found == to_array(0..3000), more[-1].n]"#;
    assert_eq!(Desk::new().eval(code), r#"[499500, true, "49999"]"#);
}

#[test]
fn ctrl_c_exits_with_130() {
    let desk = Desk::new();
    let mut terminal =
        Terminal::open(&desk, &["-e", "print(6 * 7); loop { try { sleep(100) } catch {} }"]);
    assert_eq!(terminal.expect("42").send("\x03").finish(), 130);
}

#[test]
fn watch_follows_the_script_and_its_files_through_errors() {
    let desk = Desk::new();
    desk.write("word.txt", "first").write("s.rhai", r#"print(read_text("word.txt"));"#);
    let mut terminal = Terminal::open(&desk, &["s.rhai", "--watch"]);
    terminal.expect("first");
    for (file, contents, shown) in [
        ("word.txt", "second", "second"),
        ("s.rhai", "oops(", "syntax"),
        ("s.rhai", "print(11 * 11); loop {}", "121"),
        ("s.rhai", r#"print(read_text("later.txt"));"#, "no such file"),
        ("later.txt", "arrived", "arrived"),
    ] {
        desk.write(file, contents);
        terminal.expect(shown);
    }
    assert_eq!(terminal.send("\x03").finish(), 130);
}

#[test]
fn shells_and_editors_learn_the_names() {
    let desk = Desk::new();
    assert_mentions(&desk.run(&["completions", "bash"]).out, &["--max-memory", "barista"]);
    assert_eq!(desk.run(&["definitions", "defs"]).status, Some(0));
    let wanted = [
        "fn nearest(word: ?, words: ?) -> ?;",
        "fn nearest(word: ?, words: ?, options: ?) -> ?;",
        "fn get edits(table: ?)",
        "fn menu(choices: ?)",
    ];
    assert_mentions(&desk.read("defs/algoslate.d.rhai"), &wanted);
}

#[test]
fn many_printed_lines_all_arrive_in_their_order_before_an_error() {
    let code =
        "for i in 0..50000 { print(i); } print(`x`.repeat(100000)); print(`end`); fail(`no`)";
    let outcome = Desk::new().run(&["-e", code]);
    let expected: String = (0..50000).map(|i| format!("{i}\n")).collect();
    assert!(outcome.out == format!("{expected}{}\nend\n", "x".repeat(100000)));
    assert_eq!(outcome.status, Some(1));
}
