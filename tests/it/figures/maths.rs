//! Formulas in each format. `tests/scripts/paper.rhai` has their spelling and their places.

use algoslate::figure::{Metrics, Style};
use algoslate::support::Watch;
use algoslate::support::stop::{self, Reason};

use super::files::saved;
use super::paper::svg_of;
use crate::common::{Desk, assert_mentions};

#[test]
fn a_formula_in_an_svg_is_one_labelled_element_on_one_line() {
    let text = svg_of("[[1]]", r#"title: "<b> " + tex(`\frac{a}{2} < \text{"\&"}`)"#);
    let svg = roxmltree::Document::parse(&text).unwrap();
    let formula = svg.descendants().find(|node| node.has_tag_name("g")).unwrap();
    assert_eq!(formula.attribute("aria-label"), Some("a/2 < \"&\""));
    assert_eq!(formula.children().count(), 7);
    assert_eq!(
        text.lines().count(),
        svg.root_element().children().filter(|n| n.is_element()).count() + 2
    );
}

#[test]
fn a_terminal_spells_formulas_out() {
    let shown = Desk::new().eval(r"show([[tex(`x^2`)]], #{title: `Is ` + tex(`\sqrt{a+b}`)})");
    assert_mentions(&shown, &["Is √(a + b)", "x²"]);
}

#[test]
fn a_page_of_steps_draws_the_formula_of_its_title() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let page = saved(&Desk::new(), "[[[1]], [[2]]]", "a.html", r"title: tex(`\alpha`)");
    let page = String::from_utf8(page).unwrap();
    let data = page.split("text/plain\">").nth(1).unwrap().split('<').next().unwrap();
    let json = miniz_oxide::inflate::decompress_to_vec_zlib(&BASE64_STANDARD.decode(data).unwrap());
    let json = String::from_utf8(json.unwrap()).unwrap();
    assert!(json.contains(r#"aria-label=\"α\""#) && !json.contains("alpha"), "{json}");
}

#[test]
fn no_string_becomes_maths() {
    for text in [r"$\\alpha$ and $6", r"\uFDD0\\alpha\uFDD1"] {
        for code in [
            "draw([[s]], #{title: s, caption: s, row_names: [s], col_names: [s]})",
            "let m = #{}; m[s] = [1]; line_chart(m, #{x: [s], x_label: s, y_label: s})",
            "let m = #{}; m[s] = 1; [m, [m], bar_chart(m)]",
            "let m = #{}; m[s] = point(0, 0); sketch(m)",
            "let f = figure(); f.text([0, 0], s, #{legend: s}); f.label([1, 1], s); f",
            "graph([[s, `b`, s]])",
            "draw(graph([[s, `b`]]), #{style: `dots`, names: #{b: s}, notes: #{b: s}})",
            "layout([s, `b`])",
            "write_text(`g`, `from,to,label\na,b,${s}`); read_graph(`g`)",
            "draw(construction(#{A: [0, 0], B: [1, 0]}, #{text: s}), #{show: `worksheet`})",
            "worksheet([s], #{title: s, names: [s]})",
        ] {
            let svg = svg_of(&format!("let s = \"{text}\"; {code}"), "");
            assert!(svg.contains("\\alpha") && !svg.contains("aria-label"), "{code}");
        }
    }
}

#[test]
fn a_bad_formula_is_refused_with_its_place_and_a_cure() {
    let desk = Desk::new();
    for (source, parts) in [
        (r"`x + \alpah y`", [r"at `\alpah y`", "spelling"]),
        (r"`\frac{1}{2`", [r"\frac{1}{2", "braces"]),
        ("`50% of x`", ["hide the rest", r"\%"]),
        (r#""2 \times 3""#, [r"\times", "backticks"]),
        (r#""a \neq b""#, [r"\neq", "backticks"]),
        (r"`\def\a{\a\a}\a`", ["cannot read the formula", "hint"]),
        ("`{`.repeat(900) + `}`.repeat(900)", ["cannot read the formula", "hint"]),
        (r"`\rule{99999em}{1em}`", ["too large", "split"]),
        ("`x`.repeat(4001)", ["4,000 letters", "split"]),
    ] {
        assert_mentions(&desk.error(&format!("tex({source})")), &parts);
    }
}

#[test]
fn wrapping_and_measuring_leave_off_when_they_are_called_off() {
    let (watch, text) = (Watch::new(None), "word ".repeat(1000) + "\nmore");
    watch.begin(usize::MAX);
    watch.request_stop(Reason::Interrupted);
    for metrics in [Metrics::Font, Metrics::Cells] {
        assert_eq!(metrics.wrap(&text, &Style::PLAIN, 1e9), text);
        let _obeying = stop::obey(watch);
        assert_eq!(metrics.wrap(&text, &Style::PLAIN, 1e9), "");
        assert_eq!(metrics.width(&text, &Style::PLAIN), 0.0);
    }
    watch.end();
}
