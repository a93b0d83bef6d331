//! Traces through the binary: their limits and their errors, and the classes of growth.

use std::fs;

use algoslate::algo::growth::{Class, class};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::common::{Desk, assert_mentions, project_file};

fn desk_with_algorithms() -> (Desk, String) {
    (Desk::new(), fs::read_to_string(project_file("tests/data/algorithms.rhai")).unwrap())
}

#[test]
fn a_trace_that_is_cut_says_so_and_keeps_exact_counts() {
    let code =
        "fn wasteful(n) { let a = []; for i in 0..n { a = [i].repeat(100000); a[1] += a[2]; } n }
        let t = trace(wasteful, [200]); t.save(`last.svg`);
        print([t.cut, t.result, t.counts.reads, t.counts.writes, t.steps.len() < 200]);";
    let outcome = Desk::new().run(&["-e", code]);
    assert_eq!(outcome.out, "[true, 200, 400, 200, true]\n", "{}", outcome.err);
    assert_mentions(&outcome.err, &["the trace was cut"]);
}

#[test]
fn passing_an_array_about_keeps_no_copies_of_it() {
    let code = "fn swapped(a, i) { a.swap(i, 0); [a, i] }
        fn shuffle(a) { for i in 0..5000 { let pair = swapped(a, i); a = pair[0]; } 0 }
        let t = trace(shuffle, [to_array(0..100000)]); [t.cut, t.counts.calls]";
    assert_eq!(Desk::new().eval(code), "[false, 5001]");
}

#[test]
fn a_long_trace_lists_its_steps_without_making_them_all() {
    let code = "let t = trace(|n| { let a = [0]; for i in 0..n { a[0] = i; } }, 60000);
        [t.steps.len(), t.steps[-2].writes[-1].value, t.steps[1].text]";
    assert_eq!(Desk::new().eval(code), r#"[60002, 59999, "a[0] = 0."]"#);
}

#[test]
fn five_hundred_steps_make_a_small_page_in_which_text_is_no_markup() {
    let (desk, algorithms) = desk_with_algorithms();
    let code = r#"let t = trace(lcs, ["</script><b>".repeat(2), "<img src=x>!".repeat(2)]);
        t.save("steps.html", #{title: "<i>"}); t.steps.len() > 500"#;
    assert_eq!(desk.eval(&format!("{algorithms}{code}")), "true");
    let page = desk.read("steps.html");
    assert!(page.len() < 1_000_000 && !page.contains("<img") && !page.contains("<i>"));
}

#[test]
fn mistakes_name_their_cure() {
    let (desk, algorithms) = desk_with_algorithms();
    for (code, words) in [
        ("trace(fib(3), [3])", "without calling it"),
        ("trace(merge_sort, [3, 1, 2])", "[[3, 1, 2]]"),
        ("trace(Fn(`levenshtein`), [`a`, `b`])", "built in"),
        ("trace(|| eval(`1`))", "eval"),
        ("trace(lcs, [1, 2])", "len"),
        ("draw(trace(lcs, [`a`, `b`]), #{show: `tabel`})", "did you mean `table`"),
        ("draw(trace(lcs, [`a`, `b`]), #{row_names: `abc`})", "needs 2"),
        ("draw(trace(fib, [2]), #{show: `table`})", "two integers"),
        ("draw(trace(fib, [2]), #{view: |step| step.variables.n.oops()})", "oops"),
        ("draw(digraph([[1, 2]]).reachability(), #{step: 1})", "has no steps"),
        ("trace(fib, [2]).step_through()", "save a page"),
        ("growth(fib, |n| [n], #{sizes: [1, 2]})", "at least 3"),
        (r#"growth(|a| levenshtein(a, a), |n| ["a".repeat(n)])"#, "seconds"),
        (r#"growth(|a| a.distance_matrix(), |n| [["a"].repeat(n)])"#, "seconds"),
        ("growth(|n| loop {}, |n| [n], #{budget: 0.05})", "larger `budget`"),
        ("growth(|n| loop { try { loop {} } catch {} }, |n| n, #{budget: 0.05})", "`budget`"),
    ] {
        let outcome = desk.write("s.rhai", format!("{algorithms}{code}")).run(&["s.rhai"]);
        assert_eq!(outcome.status, Some(1), "{code}");
        assert_mentions(&outcome.err, &[words]);
    }
}

#[test]
fn classes_survive_lower_terms_and_noise() {
    type Cost = fn(f64) -> f64;
    let curves: [(Class, Cost); 7] = [
        (Class::Constant, |_| 1.0),
        (Class::Logarithmic, |n| n.log2() + 3.0),
        (Class::SquareRoot, |n| n.sqrt() + 2.0),
        (Class::Linear, |n| n + 10.0),
        (Class::Linearithmic, |n| n * n.log2() + 4.0 * n),
        (Class::Quadratic, |n| n * n + 20.0 * n),
        (Class::Cubic, |n| n.powi(3) + n * n),
    ];
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (expected, cost) in curves.into_iter().cycle().take(700) {
        let sizes = (2..=30).map(|half_power| 2_f64.powf(f64::from(half_power) / 2.0));
        let noisy = |n: f64| (n, cost(n) * random.random_range(1.0..1.2));
        assert_eq!(class(&sizes.map(noisy).collect::<Vec<_>>()), expected);
    }
}
