//! Huge figures are refused, cut down or called off, and never take the process with them.

use super::files::{decode_png, far_apart, play_gif, saved};
use crate::common::{Desk, assert_mentions};

#[test]
fn text_that_is_drawn_whole_has_a_limit() {
    let desk = Desk::new();
    for (code, what) in [
        ("let f = draw([[1]], #{title: long})", "the title"),
        ("let f = line_chart([1], #{caption: long})", "the caption"),
        ("let f = figure(); f.text([0, 0], long)", "a text"),
        ("let f = figure(); f.label([0, 0], long)", "a label"),
        ("let f = figure(); f.inset([0, 0], [1, 1], [[1]], #{title: long})", "the title"),
    ] {
        for output in ["f.save(`a.png`)", "f.save(`a.svg`)", "f.save(`a.gif`)", "show(f)"] {
            let report = desk.error(&format!("let long = `é`.repeat(20001); {code}; {output}"));
            assert_mentions(&report, &[what, "20,000 letters"]);
        }
    }
    desk.eval("let f = figure(); f.text([0, 0], `é`.repeat(20000)); f.size");
}

#[test]
fn text_that_is_cut_short_may_be_any_length() {
    let desk = Desk::new();
    for code in [
        "let f = figure(); f.dot([0, 0], #{legend: long})",
        "let f = line_chart([1], #{x_label: long, y_label: long})",
        "let f = bar_chart([[long, 1]])",
        "let f = draw([[long]], #{row_names: [long], col_names: [long]})",
    ] {
        // The second has no width, so counting columns never cuts it.
        for letter in ["x", "\u{200b}"] {
            let longest = "f.texts.map(|t| t.text.len()).max() < 3000";
            let code = format!("let long = `{letter}`.repeat(20000); {code}; {longest}");
            assert_eq!(desk.eval(&code), "true", "{code}");
        }
    }
}

#[test]
fn dashes_have_a_limit() {
    let code = "let f = figure(#{size: [32000, 32000], unit: 1});
        f.path((0..200).map(|i| [i % 2 * 30000, i]), #{dash: `dotted`}); f.save(`a.svg`)";
    assert_mentions(&Desk::new().error(code), &["1,000,000 dashes", "solid"]);
}

#[test]
fn one_call_stops_at_the_memory_limit() {
    let dotted = "let f = figure(#{size: [32000, 32000], unit: 1});
        f.path((0..100).map(|i| [i % 2 * 30000, i]), #{dash: `dotted`}); f.save(`a.svg`)";
    let bins = "let m = #{}; for i in 0..30000 { m[`${i}`] = [i]; } histogram(m, #{bins: 10000})";
    let gif = "save([[[1]], [[2]]], `a.gif`, #{size: [30000, 30000]})";
    for code in [dotted, bins, gif] {
        let outcome = Desk::new().run(&["--max-memory", "40M", "-e", code]);
        assert_eq!(outcome.status, Some(1), "{code}\n{}", outcome.err);
        assert_mentions(&outcome.err, &["memory limit"]);
    }
}

#[test]
fn a_gif_frame_of_many_chunks_plays_back() {
    let (desk, code, size) = (Desk::new(), "bar_chart([1, 3, 2])", "size: [500, 400]");
    let frames = play_gif(&saved(&desk, code, "a.gif", size));
    assert!(far_apart(&frames[0].1, &decode_png(&saved(&desk, code, "a.png", size)).1) < 100);
}

#[test]
fn a_polygon_filled_in_tiles_has_no_seams() {
    let desk = Desk::new();
    // The same comb, with its corners given once and given many times.
    let comb = |repeats: usize| {
        let code = format!(
            "let corners = [];
            for p in [[0, 0], [9, 0], [9, 5], [6, 1], [4, 5], [2, 1], [0, 5]] {{
                corners += [p].repeat({repeats});
            }}
            let f = figure(); f.polygon(corners, #{{fill: `blue`, opacity: 0.5}}); f"
        );
        decode_png(&saved(&desk, &code, "a.png", "size: [200, 120]")).1
    };
    assert_eq!(far_apart(&comb(1), &comb(3000)), 0);
}
