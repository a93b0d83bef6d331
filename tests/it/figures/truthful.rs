//! Right data gives a right picture. `tests/scripts/paper.rhai` has the cases that text shows.

use super::paper::svg_of;
use crate::common::{Desk, assert_mentions};

/// The points of each line of a chart's data.
fn lines(code: &str) -> Vec<Vec<[f64; 2]>> {
    let text = svg_of(code, "legend: false");
    let svg = roxmltree::Document::parse(&text).unwrap();
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap();
        [x, y].map(|number| number.parse().unwrap())
    };
    let data = svg.descendants().filter(|node| node.attribute("stroke-width") == Some("2"));
    data.map(|line| line.attribute("points").unwrap().split(' ').map(point).collect()).collect()
}

#[test]
fn no_line_along_names_or_dates_doubles_back() {
    for series in [
        "a: [[`January`, 1], [`March`, 3]], b: [[`January`, 2], [`February`, 7], [`March`, 1]]",
        "a: [[`x`, 1], [`y`, 5], [`z`, 2]], b: [[`z`, 2], [`x`, 7], [`y`, 1]]",
        "a: [[`2024-03-01`, 1], [`2024-01-01`, 5], [`2024-02-01`, 0]], b: [[`2023-12`, 1], [`2024-05`, 2]]",
    ] {
        let lines = lines(&format!("line_chart(#{{{series}}})"));
        assert_eq!(lines.len(), 2);
        assert!(lines.iter().all(|line| line.is_sorted_by(|a, b| a[0] < b[0])), "{series}");
    }
    let outcome = Desk::new().run(&["-e", "line_chart([`a`, `b`, `a`], [1, 2, 3]).save(`a.svg`)"]);
    assert_mentions(&outcome.err, &["`a` twice", "`by`"]);
}

#[test]
fn dates_are_as_far_apart_as_their_days() {
    for (dates, share) in [
        ("`2023-01-01`, `2023-01-03`, `2023-12-31`", 2.0 / 364.0),
        ("`2024-02-28`, `2024-03-01`, `2024-03-02`", 2.0 / 3.0),
        ("`2024-01`, `2024-02`, `2025-01`", 31.0 / 366.0),
        ("`2024-01-01`, `2024-01-01 06:00`, `2024-01-02T01:00:00+01:00`", 0.25),
    ] {
        let [[a, _], [b, _], [c, _]] = lines(&format!("line_chart([{dates}], [1, 9, 2])"))[0][..]
        else {
            panic!("three points")
        };
        assert!(((b - a) / (c - a) - share).abs() < 0.0005, "{dates}");
    }
    let report = Desk::new().error("line_chart([`2023-02-28`, `2023-02-30`], [1, 2])");
    assert_mentions(&report, &["2023-02-30", "year, the month"]);
}

#[test]
fn missing_values_leave_a_gap_and_hide_no_point() {
    let stretches = lines("line_chart([1, 3, (), (), 2, 5, 1, ``, 4, 0])");
    assert_eq!(stretches.iter().map(Vec::len).collect::<Vec<_>>(), [2, 3, 2]);
    let lone = svg_of("line_chart(to_array(0..40) + [(), 7, ()])", "");
    assert_eq!(lone.matches("<circle").count(), 1);
}

#[test]
fn a_legend_shows_the_markers_of_its_lines() {
    let squares = |options| {
        svg_of("line_chart(#{a: [1, 2], b: [2, 1]})", options).matches("<polygon").count()
    };
    assert_eq!([squares("legend: false"), squares("")], [2, 3]);
}

#[test]
fn a_bar_can_have_a_colour_of_its_own() {
    for colours in ["#{b: `#f00`}", "[`blue`, `#f00`, `blue`]"] {
        let svg = svg_of(&format!("bar_chart(#{{a: 1, b: 2, c: 3}}, #{{colour: {colours}}})"), "");
        let bars = svg.lines().filter(|line| line.contains("crispEdges"));
        assert_eq!(
            bars.map(|bar| bar.contains("#ff0000")).collect::<Vec<_>>(),
            [false, true, false]
        );
    }
    let report = Desk::new().error("bar_chart(#{cats: 1, dogs: 2}, #{colour: #{dog: `red`}})");
    assert_mentions(&report, &["option `colour`", "dogs"]);
}

#[test]
fn an_svg_suits_inkscape_and_chromium() {
    let text = svg_of("heatmap([[1, 2]])", "title: `a  b`");
    let svg = roxmltree::Document::parse(&text).unwrap();
    let image = svg.descendants().find(|node| node.has_tag_name("image")).unwrap();
    assert!(image.has_attribute(("http://www.w3.org/1999/xlink", "href")));
    let title = svg.descendants().find(|node| node.text() == Some("a  b")).unwrap();
    assert_eq!(title.attribute((roxmltree::NS_XML_URI, "space")), Some("preserve"));
}

#[test]
fn an_arc_is_read_as_the_shape_is() {
    let drawn =
        |from, to| svg_of(&format!("let f = figure(); f.arc([0, 0], 1, {from}, {to}); f"), "");
    assert!(drawn(330, 30) == drawn(330, 390) && drawn(330, 30) != drawn(30, 330));
}
