//! Errors that teach, and scripts that must not kill the process.

use algoslate::host::Limits;
use algoslate::interpreter::Source;
use algoslate::vm::Evaluator;
use rhai::Engine;

use crate::common::{Desk, assert_mentions};
use crate::in_process::InProcess;

#[test]
fn a_report_shows_the_line_the_calls_and_the_cure() {
    let desk = Desk::new();
    desk.write("lib.rhai", "fn score(word) {\n    levenstein(word, \"é\")\n}\n");
    desk.write(
        "main.rhai",
        "import \"lib\" as lib;\nfn all(words) {\n    words.map(|word| lib::score(word))\n}\n\
         all([\"a\"]);\n",
    );
    insta::assert_snapshot!(desk.run(&["main.rhai"]).err, @r#"
    error: unknown function `levenstein`
     --> lib.rhai:2:5
      |
    2 |     levenstein(word, "é")
      |     ^^^^^^^^^^
      |
      = calls: lib.rhai:2:5 in score
               main.rhai:3:27 in a closure
               main.rhai:3:11 in all
               main.rhai:5:1 at the top level
      = hint: did you mean `levenshtein`?
    "#);
}

#[test]
fn each_surprise_has_its_hint() {
    let desk = Desk::new();
    for (code, hint) in [
        ("let words = []; wrods", "did you mean `words`"),
        ("let n = 1; fn f() { n } f()", "pass `n` as a parameter"),
        ("const N = [1]; fn f() { N } f()", "global::N"),
        ("let f = |x| x; f(1)", "f.call("),
        ("fn apply(f, x) { f(x) } apply(|x| x, 1)", "f.call("),
        (r#"let s = " a"; s.trim().len()"#, "in place"),
        ("let a = [2, 1]; a.sort()[0]", "in place"),
        ("let a = [2, 1]; for x in a.sort() {}", "return ()"),
        ("let words = [1]; words.retain(|w| words.len() > 0)", "let n = words.len()"),
        ("fn twice(a) { a + a } 1.twice()", "not a method"),
        ("#{new: 1}", "reserves `new`"),
        ("let default = 1;", "reserves `default`"),
        (r#"levenshtein("a", 5)"#, "levenshtein(a, b, options?)"),
        (r#"levenshtein("a")"#, "levenshtein(a, b, options?)"),
        (r#""a".starts_with(1.5)"#, "starts_with(string: string"),
        (r#"edit_table("a", "b").distanse"#, "did you mean `distance`"),
        (r#"edit_table("a", "b").save"#, ".save()"),
        (r#"["a"].map(soundex)"#, "|x| soundex(x)"),
        ("let a = True;", "`true`"),
        ("let a = [1]; a.append(4)", "`push`"),
        (r#""-" * 10"#, "repeat("),
        ("help(nearest)", "in quotes"),
        ("for i in range(3):", "braces"),
        ("if 1 > 0 and 2 > 1 { 1 }", "&&"),
        (r#"print(f"{x}")"#, "backticks"),
        ("[1, 2][1:2]", "extract"),
        ("[x * 2 for x in [1]]", "comprehension"),
        (r#"nearest("a", ["b"], k=3)"#, "in a map"),
        ("1 # comment", "start with //"),
        ("let (a, b) = [1, 2];", "unpacking"),
        ("import math", "without an import"),
        ("total = 1", "let total"),
        ("'word'", "double quotes"),
        ("if [1].len() { 1 }", "true or false"),
    ] {
        assert_mentions(&desk.error(code), &["<-e>:1:", "^", hint]);
    }
}

#[test]
fn an_error_in_the_stdlib_points_at_the_users_call() {
    let report = Desk::new().error("1;\ntextbook_levenshtein(1.5, 2)");
    assert!(report.contains("<-e>:2:1") && !report.contains("stdlib"), "{report}");
}

#[test]
fn a_users_names_leave_the_stdlib_alone() {
    let own = "fn min(a) { 99 } fn to_array(a) { [] } fn textbook_lcs_length(a, b) { 99 }";
    let calls = r#"let a = "kitten";
        [textbook_levenshtein(a, "sitting"), a.textbook_indel("sitting"), a, min([1])]"#;
    assert_eq!(Desk::new().eval(&format!("{own} {calls}")), r#"[3, 5, "kitten", 99]"#);
}

#[test]
fn recursion_2000_deep_works_every_way() {
    let desk = Desk::new();
    desk.write(
        "m.rhai",
        "fn tag() { 1 } fn through(f, n) { let r = [n].map(|x| f.call(x))[0]; r + tag() }",
    )
    .write("n.rhai", "fn zero() { 0 }");
    for imports in ["", r#"import "m" as m;"#, r#"import "m" as m; import "n" as other;"#] {
        for step in [
            "1 + e(n - 1)",
            "1 + [n].map(|x| e(x - 1))[0]",
            "1 + [n - 1].map(e)[0]",
            r#"Fn("e").call(n - 1) + 1"#,
            "let f = |x| e(x - 1); f.call(n) + 1",
        ] {
            let code =
                format!("{imports} fn e(n) {{ if n == 0 {{ 0 }} else {{ {step} }} }} e(2000)");
            assert_eq!(desk.run(&["--max-memory", "64M", "-e", &code]).out, "2000\n", "{code}");
        }
    }
    // Each side must still find its own `tag` once the inner calls have returned.
    let crossing = "fn tag() { 1000 }
        fn e(n) { if n == 0 { 0 } else { m::through(|x| e(x - 1), n) + tag() } }
        e(2000)";
    assert_eq!(desk.eval(&format!(r#"import "m" as m; {crossing}"#)), "2002000");
}

#[test]
fn endless_recursion_through_a_native_function_is_too_deep() {
    assert_mentions(&Desk::new().error("fn f(n) { [n].map(|x| f(x)) } f(0)"), &["too deep"]);
}

#[test]
fn the_repl_survives_every_runaway() {
    for (code, message) in [
        ("fn f(n) { f(n + 1) } f(0)", "too deep"),
        ("fn f() { [1].map(|| f()) } f()", "error"),
        (&format!("fn f(n) {{ {}f(n){} }} f(0)", "[1 + ".repeat(60), "]".repeat(60)), "too deep"),
        ("memoize(|me, n| me.call(n + 1)).call(0)", "error"),
        (r#"let code = "eval(code)"; eval(code)"#, "error"),
        (&format!("{}1{}", "(".repeat(5000), ")".repeat(5000)), "complexity"),
        ("[].pad(1 << 40, 0)", "memory limit"),
        ("[].pad(100000, blob(1 << 20))", "memory limit"),
        ("blob(1 << 40)", "memory limit"),
        ("let b = blob(); b.pad(1 << 40, 1)", "memory limit"),
        (r#"let s = ""; s.pad(1 << 40, 'x')"#, "memory limit"),
        (r#"let s = repeat("a", 1000000); s.replace("a", s)"#, "memory limit"),
        (r#"repeat("a", 9000000).split("")"#, "memory limit"),
        (r#"repeat("a", 9000000).split("a", 1 << 40)"#, "memory limit"),
        ("blob(9000000).to_array()", "memory limit"),
        (r#"let s = "x"; loop { s += s }"#, "memory limit"),
        ("let a = [1]; loop { try { a = [a, a] } catch {} }", "memory limit"),
        ("let a = []; for i in 0..5000 { a = [take(a)] } write_yaml(`a.yaml`, a)", "deep"),
    ] {
        let outcome = Desk::new()
            .pipe(&["--max-memory", "96M"], &format!("let kept = 42;\n{code}\nlet a = 0;\nkept\n"));
        assert_eq!(
            (outcome.status, outcome.out.as_str()),
            (Some(1), "42\n"),
            "{code:.80}\n{:.600}",
            outcome.err
        );
        assert_mentions(&outcome.err, &[message]);
    }
}

#[test]
fn a_timeout_stops_loops_sleeps_and_native_calls() {
    for code in [
        "loop { try { 1 } catch {} }",
        "sleep(1e30)",
        r#"damerau(repeat("abc", 300000), repeat("cbd", 300000))"#,
    ] {
        let outcome = Desk::new().run(&["--timeout", "0.1", "-e", code]);
        assert_eq!(outcome.status, Some(1));
        assert_mentions(&outcome.err, &["time limit", "--timeout"]);
    }
}

#[test]
fn a_native_panic_is_an_error() {
    let mut engine = Engine::new();
    engine.register_fn("faulty", |_: i64| -> i64 { panic!("boom") });
    let mut interpreter = InProcess::new().interpreter(engine, Evaluator::Compiler, Limits::NONE);
    let report = interpreter
        .run(Source::new("a", "let kept = 42; { let kept = 0; [1].map(|x| faulty(x)) }"))
        .unwrap_err();
    assert_mentions(&report.render(false), &["internal error: boom"]);
    assert_eq!(interpreter.run(Source::new("b", "kept")).unwrap().as_int(), Ok(42));
}

#[test]
fn integers_serve_as_floats_and_constants_as_arguments() {
    let code = r#"const T = edit_table("a", "b");
        [sqrt(4), hypot(3, 4.0), floor(2), 1.ln(), T.distance, T.cell(1, 1)]"#;
    assert_eq!(Desk::new().eval(code), "[2.0, 5.0, 2, 0.0, 1, 1]");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let desk = Desk::new();
    let word = r#""\x1b[31m""#;
    for code in [
        "[W]",
        "[#{a: W}, #{a: W}]",
        "edit_table(W, W)",
        "distance_matrix([W])",
        "throw W",
        "read_text(W)",
        "help(W)",
    ] {
        let outcome = desk.run(&["-e", &code.replace('W', word)]);
        assert!(!format!("{}{}", outcome.out, outcome.err).contains('\x1b'), "{code}");
    }
}

#[test]
fn a_word_is_never_taken_for_a_functions_name() {
    let code = r#"let a = ["len", "cat", "len"];
        [a.index_of("len"), a.index_of("cat"), a.index_of("len", 1), a.index_of("x", -9)]"#;
    assert_eq!(Desk::new().eval(code), "[0, 1, 2, -1]");
}

#[test]
fn map_and_filter_take_every_kind_of_function() {
    let setup = "fn add(a, b) { a + b } const A = [-5, 6]; let k = 2;";
    let calls = r#"[A.map(|x| x * k), A.map(|x, i| i), A.map(|| this + 1),
        A.map(Fn("abs")), A.map(add.curry(1)), A.filter(|x, i| i > 0)]"#;
    assert_eq!(
        Desk::new().eval(&format!("{setup} {calls}")),
        "[[-10, 12], [0, 1], [-4, 7], [5, 6], [-4, 7], [6]]"
    );
    assert_mentions(
        &Desk::new().error("[1].map(|a, b, c| a)"),
        &["<-e>:1:", "does not take 1 argument"],
    );
}

#[test]
fn guarded_functions_answer_as_rhais_own() {
    let code = r#"let s = "a,b,c"; s.replace("c", "cc"); s.pad(9, "xy");
        let a = [1]; a.pad(2, 0); a.sort();
        `${[s, a, s.split(","), s.split(',', 2), s.split(",", 0),
        s.split_rev(","), s.split_rev(',', 2), " a b".split(), blob(2, 7).to_array()]}`"#;
    assert_eq!(Desk::new().eval(code), rhai::eval::<String>(code).unwrap());
}

#[test]
fn a_sort_that_fails_leaves_the_array_whole() {
    assert_eq!(
        Desk::new().eval("let a = [2, || 1, 1]; try { a.sort() } catch {} [a.len(), a[0]]"),
        "[3, 2]"
    );
}

#[test]
fn a_natural_guess_gets_its_own_cure() {
    let desk = Desk::new();
    for (code, cure) in [
        (r#"distance_matrix(["a"]).shape"#, "it has: rows, cols"),
        (r#"lexicon(["a"]).size"#, "no property `size`"),
        ("graph([[1, 2]]).nodes()", "write `.nodes`"),
        ("descendants(graph([[1, 2]]), 1)", "reached_from"),
        ("layout(graph([[10, 20]])).position(10)", r#"write "10""#),
        (r#"nearest("a", ["a"], #{metric: jaro})"#, r#"in quotes: "jaro""#),
        (r#"nearest("a", ["a "].map(|w| w.trim()))"#, "`trimmed`"),
        ("memoize(|n| n * 2).call(3)", "|me, n|"),
        ("graph([#{from: 1, to: 2}])", "pick its two columns"),
        ("let a = 1;\u{a0}a", "invisible character"),
    ] {
        assert_mentions(&desk.error(code), &[cure]);
    }
}
