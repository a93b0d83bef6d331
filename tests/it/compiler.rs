//! What the compiler promises beyond agreeing with Rhai: its differences, its costs and its advice.

use crate::common::{Desk, assert_mentions};

#[test]
fn floats_compare_exactly_and_text_is_not_ordered_against_numbers() {
    let desk = Desk::new();
    for (code, value) in [
        ("0.5 ** 60 == 0.0", "false"),
        ("let p = 1.0; let n = 0; while p > 0.0 { p /= 2.0; n += 1; } n", "1075"),
        ("[0.1 + 0.2 == 0.3, 0.1 + 0.2 > 0.3, 1e-20 > 0]", "[false, true, true]"),
        ("[[1e-20] == [0.0], 1e-20 in [0], [0.0].index_of(1e-20)]", "[false, false, -1]"),
        ("let nan = 0.0 / 0.0; [nan == nan, nan != nan, !(nan < 1)]", "[false, true, true]"),
        (r#"["12" == 12, "12" != 12]"#, "[false, true]"),
    ] {
        assert_eq!(desk.eval(code), value, "{code}");
    }
    for code in [r#""12" > 10"#, r#"1.5 <= "2""#, "let c = '7'; c < 9"] {
        assert_mentions(&desk.error(code), &["text against a number", "parse_int"]);
    }
}

/// Each would copy or walk 200,000 items 200,000 times, and so could only time out.
#[test]
fn no_step_costs_more_than_it_does_in_python() {
    let setup = "const N = 200000; const A = to_array(0..N); let a = A; let m = counts(a);
        let s = #{a: a, m: m}; let text = `é`.repeat(N);
        fn first(list) { list[0] }
        fn swapped(list, i, j) { let t = list[i]; list[i] = list[j]; list[j] = t; list }
        fn in_constant(i) { global::A[i] }
        fn add(item) { this.a.push(item); }
        fn grown(s, i) { s.a.push(i); s.m[`new ${i}`] = 1; s.a[0] += s.a.pop(); s }
        fn split(list) { list[0] = 1; [list, 0] }";
    let loops = [
        "first(a); first(s.a);",
        "a = swapped(a, i, 0); s.a = swapped(s.a, 0, i);",
        "try { a = swapped(a, i, 0); s.a = swapped(s.a, 0, i); s = grown(s, i); } catch {}",
        "let pair = split(a); a = pair[0];",
        "`${i}` in s.m; `x` !in s.m; len(s.a); in_constant(i);",
        "(|| `x` !in m && first(a) == 0).call();",
        "text[i]; text.len(); text.sub_string(i, 2); text += 'x';",
        "s = #{item: i, next: s};",
        "s.add(i); a = a + [i];",
        "let before = s; s.n = i;",
    ];
    let others = [
        "simulate(#{init: || s, update: |s, e| { s.a[0] += 1; s }, view: |s| figure()},
            [`x`.repeat(N / 4)])",
        "let g = graph(a.map(|i| [i, i + 1])); for i in 0..N { g.nodes[i]; }",
        "let words = lexicon(m.keys()); for word in m.keys() { assert(word in words); }",
        "let q = deque(a); let h = heap(); for i in a { q.push(q.pop_front()); h.push(-i); }",
    ];
    let loops = loops.map(|body| format!("for i in 0..N {{ {body} }}"));
    for code in loops.iter().map(String::as_str).chain(others) {
        let desk = Desk::new();
        desk.write("s.rhai", format!("{setup}\n{code};"));
        let outcome = desk.run(&["s.rhai", "--timeout", "60"]);
        assert_eq!(outcome.status, Some(0), "{code}\n{}", outcome.err);
    }
}

#[test]
fn a_variable_of_the_prompt_is_lent_without_a_copy_and_survives_an_error() {
    let input = "fn added(list, x) { list[0] += 1; list.push(x); assert(x >= 0); list }
        let a = [0];
        for i in 0..300000 { a = added(a, i); }
        a = added(a, -1);
        print([a.len(), a[0], a[-1]]);";
    let outcome = Desk::new().pipe(&["--timeout", "60"], input);
    assert_eq!(outcome.out, "[300001, 300000, 299999]\n", "{}", outcome.err);
}

#[test]
fn what_is_not_compiled_works_with_what_is() {
    let desk = Desk::new();
    let many: String = (0..300).map(|i| format!("let v{i} = [{i}];")).collect();
    desk.write("m.rhai", "export const K = [1]; fn twice(x) { eval(`x * 2`) }");
    let input = format!(
        "import `m` as m; let a = [[1]]; let b = a; let add = |x| x + a.len();
        eval(`let c = b; b[0].push(2); b.push(m::K);`); print([a, b, c, add.call(m::twice(2))]);
        {many} v299.push([1].map(add)); print(v299);
        fn local(x) {{ x += 1; bump!(); x }} fn bump() {{ x *= 10; }} print(local(1));"
    );
    let outcome = desk.pipe(&[], &input);
    let expected = "[[[1]], [[1, 2], [1]], [[1]], 5]\n[299, [2]]\n20\n";
    assert_eq!(outcome.out, expected, "{}", outcome.err);
}

#[test]
fn a_change_to_a_parameter_that_is_thrown_away_gets_a_warning() {
    let swap = "let t = a[0]; a[0] = a[1]; a[1] = t;";
    let warns = |body: &str, call: &str| {
        let code = format!("fn f(a) {{ {body} }} let list = [2, 1]; {call}; ()");
        let outcome = Desk::new().run(&["-e", &code]);
        assert_eq!(outcome.status, Some(0), "{}", outcome.err);
        outcome.err.contains("`f` changes its parameter `a`")
    };
    assert!(warns(swap, "f(list)") && warns(swap, "for i in 0..2 { if i > 0 { f(list) } }"));
    assert!(warns("a.push(3); print(`added`);", "f(list)"));
    assert!(warns("for i in 0..1 { if a[0] > a[1] { a.swap(0, 1); } }", "f(list)"));
    assert!(warns(&format!("{swap} a"), "f(list)"));

    assert!(!warns(&format!("{swap} a"), "list = f(list)"));
    assert!(!warns("a.sort(); print(a);", "f(list)"));
    assert!(!warns("a.sort(); a[0]", "print(f(list))"));
    assert!(!warns("a.pop()", "print(f(list))") && !warns(swap, "f([2, 1])"));
}

#[test]
fn messages_lead_to_the_real_mistake() {
    let desk = Desk::new();
    for (code, cure) in [
        ("let item = [1]; items", "did you mean `item`?"),
        (r#"let scores = #{}; scores["ACGT"[0]]"#, "to_string()"),
        (r#"let score = #{}; score["k"] += 1"#, "?? 0"),
        ("let game = #{\n  init: || { 1,\n  view: |s| 2\n};", "`}` is missing"),
        ("let m = #{a: #{b: 1,\n c: 2};\nprint(m);", "`}` is missing"),
        (r#"import "m" as m; m::secret()"#, "private"),
    ] {
        assert_mentions(&desk.write("m.rhai", "private fn secret() {}").error(code), &[cure]);
    }
    assert_eq!(desk.eval("[log2(8), min(3, 1.5, 2), max(1, 2, 4, 3)]"), "[3.0, 1.5, 4]");
    let found = desk.eval(r#"help("dynamic")"#);
    assert!(found.contains("memoize") && found.contains("edit_table") && !found.contains("tag"));
}

#[test]
fn a_container_may_be_its_own_key_or_argument() {
    let desk = Desk::new();
    for value in ["[[1]]", "#{a: [1]}"] {
        for usage in ["c[c]", "c[copy]", "c[copy] = 1", "c[c] += 1", "c[copy].len()", "[c][0][c]"] {
            let error = desk.error(&format!("let c = {value}; let copy = c; {usage}"));
            assert_mentions(&error, &["expected"]);
        }
    }
    let searches = "[c.index_of(c), c.index_of(copy, 1), c.index_of(c[1], -1), c.contains(c)]";
    let found = desk.eval(&format!("let c = [[1], [2]]; let copy = c; {searches}"));
    assert_eq!(found, "[-1, -1, 1, false]");
}
