//! Rhai's own functions where we replace them: the same answers, and errors where Rhai is silent.

use algoslate::algo::sort::{merge_sort, sorted_indices};
use algoslate::figure::{Metrics, Style};
use algoslate::host::Limits;
use algoslate::interpreter::{Interpreter, Source};
use algoslate::support::Watch;
use algoslate::support::text::shorten;
use algoslate::vm::Evaluator;
use proptest::prelude::*;
use rhai::Engine;

use crate::common::{Desk, assert_mentions, seeded};
use crate::in_process::InProcess;

fn interpreter() -> Interpreter {
    InProcess::new().interpreter(Engine::new(), Evaluator::Compiler, Limits::NONE)
}

/// Stock Rhai is the oracle. Each piece of code is the body of a function.
#[track_caller]
fn assert_as_in_rhai(setup: &str, codes: impl IntoIterator<Item = impl AsRef<str>>) {
    let (mut ours, stock) = (interpreter(), rhai::Engine::new());
    for code in codes {
        let code = format!("{setup} let result = {{ {} }}; to_debug(result)", code.as_ref());
        let expected =
            stock.eval::<String>(&code).unwrap_or_else(|error| panic!("{code}: {error}"));
        let got = ours.run(Source::new("test", &code));
        let got = got.unwrap_or_else(|report| panic!("{}", report.render(false)));
        assert!(got.to_string() == expected, "{code}\n{got:.300}\nagainst\n{expected:.300}");
    }
}

#[test]
fn functions_that_take_a_test_answer_as_rhais_own() {
    let setup = "fn is_two(x) { x == 2 } fn sq(x) { x * x } fn same(x, y) { x / 2 == y / 2 }
        let a = [1, 2, 3, 2, 5]; let m = #{a: 1, b: 2};";
    let mut codes = Vec::new();
    for test in ["|x| x > 1", "|x, i| i > 2", "|| this == 9", "is_two", r#""is_two""#] {
        for name in ["filter", "some", "all", "index_of", "drain", "retain"] {
            codes.push(format!("let r = a.{name}({test}); [r, a, [].{name}({test})]"));
        }
    }
    for start in [-9, -2, 0, 2, 9] {
        codes.push(format!("[a.find(|x| x > 1, {start}), a.index_of(|x, i| i > 0, {start})]"));
        codes.push(format!(r#"a.index_of("is_two", {start})"#));
    }
    for test in ["|key, x| x > 1", r#"|key| key == "a" && this == 1"#] {
        for name in ["filter", "drain", "retain"] {
            codes.push(format!("let r = m.{name}({test}); [r, m]"));
        }
    }
    assert_as_in_rhai(setup, codes);
    assert_as_in_rhai(
        setup,
        [
            r#"[a.map("sq"), ["ab"].map("len"), a.index_of("is_even"), a.index_of("is_it")]"#,
            r#"[['b', 'a'].index_of("a"), a.find(|x| x > 2), a.index_of("no name")]"#,
            r#"a.dedup("same"); a"#,
            "a.dedup(|x, y| x < y); a",
            "[a.order(), a.order_desc(), a.order(|x, y| y - x), a.order_by(|x, y| x < y), a]",
            "a.sort_desc(); a",
        ],
    );
}

#[test]
fn a_name_that_may_be_data_is_data() {
    let code = r#"fn age(x) { true }
        [["x", "age"].index_of("age"), [1].index_of("exit"), [#{age: 7}].map("age")]"#;
    assert_eq!(Desk::new().eval(code), "[1, -1, [7]]");
}

#[test]
fn a_test_must_give_a_bool() {
    let mut interpreter = interpreter();
    let setup = "fn odd(x) { x % 2 } let a = [1, 2, 3]; let m = #{a: 1};";
    let mut codes = vec!["a.dedup(|x, y| x - y)".to_string(), "a.count(odd)".into()];
    for name in ["filter", "some", "all", "find", "index_of", "drain", "retain"] {
        codes.push(format!("a.{name}(|x| if x == 1 {{ {} }} else {{ x }})", name == "all"));
    }
    for name in ["filter", "some", "all", "index_of", "drain", "retain"] {
        codes.push(format!(r#"a.{name}("odd")"#));
    }
    for name in ["filter", "drain", "retain"] {
        codes.push(format!("m.{name}(|key, x| x)"));
    }
    codes.push("(1..4).filter(odd)".into());
    for code in codes {
        let outcome = interpreter.run(Source::new("test", &format!("{setup} {code}")));
        assert_mentions(&outcome.expect_err(&code).render(false), &["true or false", "!= 0"]);
        let left = interpreter.run(Source::new("test", "`${a} ${m}`")).unwrap();
        assert_eq!(left.to_string(), r#"[1, 2, 3] #{"a": 1}"#, "{code}");
    }
}

#[test]
fn every_kind_of_comparer_sorts_and_keeps_ties_in_order() {
    Desk::new().eval(
        r#"fn by_key(x, y) { x[0] - y[0] }
        let rows = (0..40).map(|i| [(i * 7 % 5) / 10.0, i]);
        let right = sorted(rows, |row| row[0]);
        for comparer in [by_key, |x, y| x[0] < y[0], |x, y| x[0] <= y[0]] {
            let a = rows; a.sort(comparer); assert_eq(a, right);
            let a = rows; a.sort_by(comparer); assert_eq(a, right);
            assert_eq([rows.order(comparer), rows.order_by(comparer)], [right, right]);
        }
        let a = rows; a.sort("by_key"); assert_eq(a, right);
        let huge = 1e308 * 10.0;
        assert_eq([huge, 1.0, huge].order(|x, y| x - y), [1.0, huge, huge]);
        assert_eq(sorted(rows.order(|x, y| x[1] * y[1] % 3 - 1), |row| row[1]), rows);
        let a = [3, 2, 1, 0];
        try { a.sort(|x, y| if x + y == 3 { throw "no" } else { x - y }) } catch {}
        assert_eq(a, [3, 2, 1, 0]);"#,
    );
    for answer in ["()", r#""less""#, "sqrt(-1.0)"] {
        let report = Desk::new().error(&format!("let a = [2, 1]; a.sort(|x, y| {answer})"));
        assert_mentions(&report, &["comparer"]);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn our_sorts_agree_with_the_standard_one(keys in prop::collection::vec(0..30_u64, 0..80)) {
        let mut expected: Vec<usize> = (0..keys.len()).collect();
        let mut merged = expected.clone();
        expected.sort_by_key(|&i| keys[i]);
        merge_sort(&mut merged, |i, j| Ok::<_, ()>(keys[i] < keys[j])).unwrap();
        prop_assert_eq!(&merged, &expected);
        prop_assert_eq!(sorted_indices(&keys, |key| key / 8, Watch::idle()).unwrap(), expected);
    }

    #[test]
    fn a_comparer_that_answers_at_random_loses_no_item(answers: Vec<bool>, count in 0..40_usize) {
        let mut items: Vec<usize> = (0..count).collect();
        let mut answers = answers.into_iter();
        merge_sort(&mut items, |_, _| Ok::<_, ()>(answers.next().unwrap_or(true))).unwrap();
        items.sort();
        prop_assert!(items.into_iter().eq(0..count));
    }
}

#[test]
fn string_functions_answer_as_rhais_own() {
    let mut calls: Vec<String> = ["split()", "to_upper()", "to_lower()", "make_upper()"]
        .into_iter()
        .chain(["make_lower()", "to_chars()"])
        .map(String::from)
        .collect();
    for part in [r#""""#, r#""é""#, r#""b ""#, "'é'"] {
        for form in ["split(P)", "split(P, 2)", "split_rev(P)", "remove(P)", "replace(P, 'x')"] {
            calls.push(form.replace('P', part));
        }
        calls.push(format!(r#"replace({part}, "xyz")"#));
    }
    for index in [-9, -6, -2, 0, 2, 6, 9] {
        for form in ["pop(N)", "truncate(N)", "split(N)", "set(N, 'x')", "index_of('é', N)"] {
            calls.push(form.replace('N', &index.to_string()));
        }
        calls.extend(["", "éß"].map(|part| format!(r#"index_of("{part}", {index})"#)));
    }
    for name in ["sub_string", "crop"] {
        for a in [-9, -2, 0, 2, 9] {
            calls.push(format!("{name}({a})"));
            for b in [-1, 0, 2, 9] {
                calls.extend([", ", "..", "..="].map(|link| format!("{name}({a}{link}{b})")));
            }
        }
    }
    for text in ["", " ", "éb éßΣ"] {
        let codes = calls.iter().map(|call| format!("let r = s.{call}; [r, s]"));
        let walk = "let all = []; for (c, i) in s { all.push([c, i]) } all".to_string();
        assert_as_in_rhai(&format!(r#"let s = "{text}";"#), codes.chain([walk]));
    }
}

#[test]
fn a_long_text_is_the_same_in_pieces() {
    for unit in ["ΟΔΟΣ ", "ΑΣΑΑ", r#"é\"\n語"#] {
        let setup = format!(r#"let s = "{unit}"; for i in 0..14 {{ s += s.to_string() }}"#);
        assert_as_in_rhai(&setup, ["s.to_lower()", "[s].to_string()", "#{s: s}.to_json()"]);
    }
    let mut interpreter = interpreter();
    for unit in ["to be  or not ", "a\r\n\nlonger line ", "unbroken"] {
        let text = unit.repeat(9000);
        interpreter
            .variables
            .insert("text".into(), algoslate::vm::Variable::new(text.clone().into()));
        let lines = interpreter.run(Source::new("test", r#"wrap(text, 11).join("\n")"#)).unwrap();
        let whole = Metrics::Cells.wrap(&text, &Style::PLAIN, 11.0 * Metrics::CELL.x);
        assert!(lines.to_string().lines().eq(whole.lines()), "{unit:?}");
        let short = interpreter.run(Source::new("test", "shorten(text, 100000)")).unwrap();
        assert!(short.to_string() == shorten(&text, 100_000), "{unit:?}");
    }
}

#[test]
fn arrays_and_maps_are_written_as_rhai_writes_them() {
    let setup = r#"let a = [1, 2.0, 1e30, 'c', "", "q\"\n'é", (), true, [[]], blob(2, 7), Fn("f")];
        let m = #{"a b": a, c: #{}, d: Fn("f").curry(1), e: sqrt(-1.0)};"#;
    let forms = ["V.to_string()", "V.to_debug()", "`<${V}>`", r#""<" + V"#, r#"V + ">""#];
    let appended = r#"let s = "<"; s += V; s.append(V); s"#;
    for value in ["a", "m", "[0..2]"] {
        assert_as_in_rhai(setup, forms.iter().chain([&appended]).map(|f| f.replace('V', value)));
    }
    assert_as_in_rhai(setup, ["m.to_json()"]);
}

#[test]
fn json_holds_what_a_yaml_file_does() {
    let desk = Desk::new();
    let json = desk.eval(r#"print(#{p: [point(1, 2)], w: lexicon(["a"])}.to_json())"#);
    assert_eq!(json, r#"{"p":[[1.0,2.0]],"w":["a"]}"#);
    for value in ["graph([[1, 2]])", "0..3", "timestamp()"] {
        assert_mentions(&desk.error(&format!("#{{x: [{value}]}}.to_json()")), &["its properties"]);
    }
}

const NATIVE_VALUES: &str = r#"let w = workspace(); let g = graph([[1, 2]]); let l = layout(g);
    let p = point(1, 2); let words = lexicon(["a "]); let m = distance_matrix(["a", "b"]);
    let state = #{w: w};"#;

#[test]
fn a_change_to_a_part_of_a_native_value_is_refused_with_the_cure() {
    let mut interpreter = interpreter();
    for (code, cure) in [
        ("w.ruler.length = 3", "place_ruler("),
        ("w.ruler.length += 1", "move_ruler("),
        (r#"state.w?.ruler["length"] = 3"#, "place_ruler("),
        ("fn grow() { this.ruler.length *= 2 } w.grow()", "place_ruler("),
        (r#"w.mode = "erase""#, "set_mode("),
        ("l.positions[0] = p", "pin"),
        ("l.positions[if true { 0 } else { 1 }] = p", "pin"),
        ("l.positions.clear()", "pin"),
        (r#"eval("l.positions[0] += p")"#, "pin"),
        ("g.nodes.push(3)", "graph("),
        ("p.x = 5", "point(x, y)"),
        ("words[0].trim()", "to_array"),
        (r#"words[0] = "b""#, "to_array"),
        ("m[0][1] = 7", "to_array"),
    ] {
        let outcome = interpreter.run(Source::new("test", &format!("{NATIVE_VALUES}\n{code}")));
        assert_mentions(&outcome.expect_err(code).render(false), &["read-only", cure]);
    }
}

#[test]
fn reading_a_part_of_a_native_value_is_no_change() {
    let reads = "let a = [0, 0]; let copy = l.positions; copy[0] = p;
        a[l.positions.len() - 1] = 7; a[g.nodes.index_of(1)] += words[0].len();
        [a, copy[0].x, m[0].len(), m[0][1].to_string()]";
    assert_eq!(Desk::new().eval(&format!("{NATIVE_VALUES} {reads}")), r#"[[2, 7], 1.0, 2, "1"]"#);
}

/// A hundred gigabytes of text in two megabytes of memory.
const SHARED: &str = r#"let a = ["x".repeat(1000000)].repeat(100000); let m = #{a: a};"#;

#[test]
fn the_memory_limit_holds_inside_a_walk_over_shared_strings() {
    for code in [
        "a.to_string()",
        "m.to_debug()",
        "print(a)",
        "debug(m)",
        "`${a}`",
        "`${m}`",
        r#""" + a"#,
        r#"m + """#,
        r#"let s = ""; s += a"#,
        "m.to_json()",
        "a.join()",
        "[a].join()",
        "pad_left(a, 1)",
        "counts([a])",
        "memoize(|me, x| 1).call(a)",
        r#"write_yaml("out.yaml", m)"#,
        r#"write_yaml("out.json", a)"#,
        r#"write_csv("out.csv", [a])"#,
    ] {
        let desk = Desk::new();
        let outcome = desk.run(&["--max-memory", "40M", "-e", &format!("{SHARED} {code}")]);
        assert_eq!(outcome.status, Some(1), "{code}");
        assert!(!outcome.out.contains("xx"), "{code}");
        assert_mentions(&outcome.err, &["memory limit"]);
        assert!(!desk.path("out.yaml").exists() && !desk.path("out.json").exists());
    }
}

#[test]
fn a_timeout_stops_comparing_and_hashing() {
    for code in [
        "let b = [a[0] + 'y', a[0] + 'z'].repeat(1000000); b.sort_desc()",
        "a.sort(|x, y| { loop {} })",
        "unique([a, a, a, a, a])",
        "assert_eq(a.repeat(9), [(a[0] + 'y').sub_string(0, 1000000)].repeat(900000))",
    ] {
        let outcome = Desk::new().run(&["--timeout", "0.5", "-e", &format!("{SHARED} {code}")]);
        assert_mentions(&outcome.err, &["time limit"]);
    }
}

#[test]
fn letters_are_found_rightly_all_through_a_long_text() {
    let code = r#"let s = "aé語🙂".repeat(300); let all = s.to_chars();
        for i in [0, 1, 101, 102, 103, 256, 1199, 1200, 5000, -1, -700] {
            let rest = all.extract(i).join("");
            assert_eq([s.sub_string(i), s.chars(i).to_array().join("")], [rest, rest]);
        }
        [s.chars.to_array() == all, (s - "é語").len(), { s -= '🙂'; s.len() }]"#;
    assert_eq!(Desk::new().eval(code), "[true, 600, 900]");
}

#[test]
fn a_name_too_long_to_code_at_once_is_refused() {
    for call in ["soundex(s)", r#"phonetic([s], "nysiis")"#, r#"sounds_like("a", s, "soundex")"#] {
        let report = Desk::new().error(&format!(r#"let s = "b".repeat(5000000); {call}"#));
        assert_mentions(&report, &["too long to be a name"]);
    }
}
