//! The REPL, through a pipe and on a terminal.

use crate::common::{Desk, assert_mentions};
use crate::terminal::Terminal;

#[track_caller]
fn answers(desk: &Desk, input: &str) -> String {
    let outcome = desk.pipe(&[], input);
    assert_eq!(outcome.status, Some(0), "{input}\n{}", outcome.err);
    outcome.out
}

/// Types a line at a fresh prompt.
fn enter<'a>(terminal: &'a mut Terminal, keys: &str) -> &'a mut Terminal {
    terminal
        .until("a prompt", |screen| {
            screen.contents().trim_end().ends_with(">>>") && screen.bracketed_paste()
        })
        .send(keys)
}

#[test]
fn unfinished_input_continues() {
    let desk = Desk::new();
    for input in [
        "1 +\n2",
        "let a =\n3\na",
        "[1,\n\n2].sum()",
        "#{a\n: 3}.a",
        "#{\na:\n3\n}.a",
        "fn f(x)\n{\n x }\nf(\n3\n)",
        "/// Doc.\nfn f() { 3 }\nf()",
        "`a\nb`.len()",
        "`${\n1 + `${2}`.len()\n}ab`.len()",
        "#\"a\nb\"#.len()",
        "/* a /* b */\n*/ 3",
        "if false { 1 }\nelse { 3 }",
        "[1, 2]\n  .map(|x|\n x)\n  .sum()",
        "for x in\n[3] { print(x) }",
        "switch 1 {\n1 =>\n3 }",
        "let s = \"(\"; // [\n3",
        "\u{feff}1 + \r\n2\r\n",
    ] {
        assert_eq!(answers(&desk, input), "3\n", "{input}");
    }
}

#[test]
fn wrong_input_fails_at_once_and_the_next_line_runs() {
    for input in ["1 +* 2", "let 5", "[1, 2)", "\"open", "f(1 2", "#{a b", ":nothing", "}"] {
        let outcome = Desk::new().pipe(&[], &format!("{input}\n42\n"));
        assert_eq!((outcome.status, outcome.out.as_str()), (Some(1), "42\n"), "{input}");
    }
    assert_mentions(&Desk::new().pipe(&[], "[1,\n").err, &["syntax"]);
}

#[test]
fn everything_defined_lasts() {
    let desk = Desk::new();
    desk.write("m.rhai", "fn one() { 1 }");
    let input = "import \"m\" as m\nconst K = 10\nlet n = 1\nlet add = |x| x + n\nfn f() { m::one() + global::K }\nn = 5\nadd.call(f())\nans * 2";
    assert_eq!(answers(&desk, input), "16\n32\n");
    assert_eq!(
        desk.write("s.rhai", "let a = 4; fn g() { 3 }").pipe(&["-i", "s.rhai"], "a * g()").out,
        "12\n"
    );
}

#[test]
fn an_error_quotes_the_input_that_defined_the_function() {
    let outcome = Desk::new().pipe(&[], "fn f(x) { x.nothing() }\nfn g() { f(1) }\ng()\n");
    assert_mentions(
        &outcome.err,
        &["fn f(x) { x.nothing() }", "<input 1>:1:13 in f", "<input 2>:1:10 in g", "<input 3>"],
    );
}

#[test]
fn values_print_readably_and_shorten() {
    let desk = Desk::new();
    insta::assert_snapshot!(answers(&desk, "nearest(\"cat\", [\"cart\", \"語\"])\ndistance_matrix([\"cat\", \"dog\"])\n#{a: \"x\\ny\", \"b c\": [(), 'c']}"), @r#"
       distance  index  word
    0         1      0  cart
    1         3      1  語
    <levenshtein matrix, 2 by 2>
         cat  dog
    cat    0    3
    dog    3    0
    #{a: "x\ny", "b c": [(), 'c']}
    "#);
    for huge in [
        "to_array(0..100000)",
        "repeat([repeat([to_array(0..60)], 60)], 60)",
        "repeat([#{a: 1}], 9999)",
        "repeat(\"ab\", 99999)",
        "distance_matrix(repeat([\"a\"], 300))",
    ] {
        let shown = answers(&desk, huge);
        assert!(shown.contains('…') && shown.len() < 20_000, "{huge}: {}", shown.len());
    }
}

#[test]
fn help_comes_from_the_doc_comments() {
    let desk = Desk::new();
    for (input, part) in [
        ("help()", "edit_table"),
        ("help(\"nearest\")", "nearest(word, words, options?)"),
        ("help(\"typo\")", "nearest("),
        ("help(\"neerest\")", "help(\"nearest\")"),
        ("help(\"push\")", "push(array"),
        ("help(\"textbook_osa\")", "fn textbook_osa(a, b) {"),
        ("/// Mine.\nfn mine(x) { x }\nhelp(mine)", "mine(x)\n  Mine."),
    ] {
        assert_mentions(&answers(&desk, input), &[part]);
    }
}

#[test]
fn commands_list_time_load_and_save() {
    let desk = Desk::new();
    desk.write("lib.rhai", "let base = 100;");
    let input = ":load lib.rhai\nfn f(x) { x }\noops\nfn f(x) { x + 1 }\nlet a = 2 // two\nlet b = 1; f(a)\n:time ans + base\nprint(ans)\n:vars\n:save out.rhai\n:save lib.rhai";
    let outcome = desk.pipe(&[], input);
    assert_mentions(&outcome.out, &["103\ntook ", "base  integer  100", "f(x)"]);
    assert_mentions(&outcome.err, &["lib.rhai already exists"]);
    assert_eq!(desk.run(&["out.rhai"]).out, "103\n", "{}", desk.read("out.rhai"));
}

#[test]
fn steps_are_walked_with_the_arrow_keys_and_the_prompt_comes_back() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk, &[]);
    enter(&mut terminal, "fn fib(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } } 40 + 1\r");
    enter(terminal.expect("41"), "trace(fib, [2]).step_through()\r");
    terminal.expect("Step 1 of 6").expect("Call fib(2).");
    terminal.send("\x1b[C\x1b[C").expect("fib returns 1.").send("\x1b[D").expect("Step 2 of 6");
    enter(terminal.send("q"), "6 * 7\r").expect("42");
}

#[test]
fn ctrl_c_stops_the_work_and_keeps_the_variables() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk, &[]);
    enter(&mut terminal, "let kept = 1000\r");
    for (i, work) in
        ["loop {}", "sleep(999)", "damerau(repeat(`abc`, 300000), repeat(`cbd`, 300000))"]
            .iter()
            .enumerate()
    {
        enter(&mut terminal, &format!("print(1999 + {i} + 1); {work}\r"))
            .expect(&format!("200{i}"))
            .send("\x03");
        enter(&mut terminal, &format!("kept + {i} + 1\r")).expect(&format!("100{}", i + 1));
    }
    assert_eq!(enter(&mut terminal, "\x04").finish(), 0);
}

#[test]
fn typing_is_coloured_completed_and_hinted() {
    let desk = Desk::new();
    desk.write("wordlist.txt", "cat");
    let mut terminal = Terminal::open(&desk, &[]);
    enter(&mut terminal, "let my_table = edit_tab\t")
        .expect("edit_table(   edit_table(a, b, options?)");
    terminal.send("\"a\", \"abcde\")\r");
    enter(&mut terminal, "my_t\t.dist\t * 111\r").expect("444");
    enter(&mut terminal, "read_list(\"wordl\t").expect("wordlist.txt");
    let keyword = (0..40)
        .filter_map(|row| terminal.parser.screen().cell(row, 4))
        .find(|cell| cell.contents() == "l");
    assert_eq!(keyword.unwrap().fgcolor(), vt100::Color::Idx(5));
}

#[test]
fn values_and_help_fit_a_narrow_terminal() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk, &[]);
    terminal
        .master
        .resize(portable_pty::PtySize { cols: 60, rows: 40, ..Default::default() })
        .unwrap();
    for (input, last) in [
        ("distance_matrix(dataset(`surnames`).extract(0, 12))", "Thomas"),
        ("to_array(0..99)", "98"),
        ("help(`typo`)", "nearest("),
    ] {
        enter(&mut terminal, &format!("{input}\r")).expect(last);
    }
    assert!(
        enter(&mut terminal, "")
            .parser
            .screen()
            .contents()
            .lines()
            .skip(1)
            .all(|line| line.chars().count() <= 60)
    );
}

#[test]
fn no_color_is_respected() {
    let desk = Desk::new();
    let mut terminal = Terminal::with_env(&desk, &[], &[("NO_COLOR", "1")]);
    enter(&mut terminal, "let a = oops\r").expect("unknown variable");
    assert!(!terminal.parser.screen().contents_formatted().contains("\x1b[3"));
}

#[test]
fn pastes_run_whole_with_or_without_brackets() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk, &[]);
    enter(&mut terminal, "let a = 100\rfn f(x) {\r x + 11\r}\rf(a)\r").expect("111");
    enter(&mut terminal, "\x1b[200~let b = 200\rb +\r22\x1b[201~\r").expect("222");
}

#[test]
fn history_keeps_entries_whole_across_two_sessions() {
    let desk = Desk::new();
    let (mut first, mut second) = (Terminal::open(&desk, &[]), Terminal::open(&desk, &[]));
    enter(&mut second, "");
    enter(&mut first, "[500,\r5].sum()\r").expect("505");
    enter(&mut second, "600 + 6\r").expect("606");
    for terminal in [&mut second, &mut first] {
        enter(terminal, "\x04").finish();
    }
    let mut third = Terminal::open(&desk, &[]);
    enter(&mut third, "\x1b[A")
        .expect("600 + 6")
        .send("\x1b[A")
        .expect("[500,\n5].sum()")
        .send("\r")
        .expect("505");
}

#[test]
fn saving_warns_of_a_variable_that_a_failed_input_declared() {
    let warnings = |input| Desk::new().pipe(&[], input).err.matches("warning: it uses `q`").count();
    assert_eq!(warnings("let a = 1\nlet q = 5; nope()\nq + a\n:save s.rhai\n"), 1);
    assert_eq!(warnings("let q = 5; nope()\nlet q = 6\nq\n:save s.rhai\n"), 0);
}

#[test]
fn a_saved_script_gives_what_the_prompt_gave_though_functions_were_redefined() {
    let sessions = [
        "fn f(x) {1}\nlet a = f(0)\nfn f(x) {2}\nprint([a, f(0)])",
        "fn f(x) {1}\nfn g() { f(0) }\nlet a = g()\nfn f(x) {2}\nprint([a, g()])",
        "fn f(x) {1}\nlet a = `f(0) is ${f(0)}`\nfn f(x) {2}\nlet b = f(0)\nfn f(x) {3}\n\
         print([a, b, f(0)])",
        "fn f(n) { if n < 1 {1} else { 2 * f(n - 1) } }\nlet a = memoize(f).call(3)\n\
         fn f(n) {0}\nprint([a, f(3)])",
        "fn f() {1}\nfn f(x) {5}\nlet f_1 = f() + f(0)\nfn f() {2}\nprint([f_1, f(), f(0)])",
    ];
    for session in sessions {
        let desk = Desk::new();
        let typed = desk.pipe(&[], &format!("{session}\n:save s.rhai\n"));
        assert_eq!(typed.status, Some(0), "{}", typed.err);
        assert_eq!(desk.run(&["s.rhai"]).out, typed.out, "{}", desk.read("s.rhai"));
    }
}

#[test]
fn a_session_that_no_script_can_repeat_is_not_saved() {
    let sessions = [
        "fn f(x) {1}\nlet a = Fn(\"f\").call(0)\nfn f(x) {2}",
        "let a = sum([1, 2])\nfn sum(list) {0}",
    ];
    for session in sessions {
        let desk = Desk::new();
        let typed = desk.pipe(&[], &format!("{session}\n:save s.rhai\n"));
        assert_mentions(&typed.err, &["two meanings"]);
        assert!(!desk.path("s.rhai").exists());
    }
}
