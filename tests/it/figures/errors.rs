use crate::common::{Desk, assert_mentions};

#[test]
fn bad_input_names_its_cause() {
    let cases: &[(&str, &[&str])] = &[
        (r#"save([[1]], "a.jpg")"#, &["jpg", "png, svg, gif"]),
        (r#"save([[1]], "a")"#, &[".png"]),
        (r#"save("words", "a.png")"#, &["something with a picture"]),
        (r#"save([], "a.gif")"#, &["no frames"]),
        (r#"save(|i| [[i]], "a.gif")"#, &["frames: 30"]),
        (r#"save([[1]], "a.png", #{size: [1.0 / 0.0, 9]})"#, &["size", "finite"]),
        (r#"save([[1]], "a.png", #{size: [32000, 32000], scale: 2})"#, &["64000", "smaller"]),
        (r#"save([[1]], "a.png", #{scale: 0})"#, &["scale", "from 0.05 to 16"]),
        (r#"draw([[1]], #{theme: "drak"})"#, &["did you mean `dark`"]),
        (r#"draw([[1]], #{titel: "x"})"#, &["did you mean `title`"]),
        ("draw([[1]], #{blank: [[0, 1]]})", &["no cell [0, 1]"]),
        ("draw([[1]], #{blank: 2})", &["share from 0 to 1"]),
        ("line_chart([1], #{blank: true})", &["needs a table"]),
        ("draw([[1]], #{row_names: [1, 2]})", &["2 names", "needs 1"]),
        (r#"draw([[#{text: 1, fill: "rde"}]])"#, &["cell [0, 0]", "`red`"]),
        (r#"draw([#{age: 1}], #{columns: ["aeg"]})"#, &["did you mean `age`"]),
        ("draw([])", &["empty"]),
        ("draw((0..40001).to_array())", &["40,000 cells", "heatmap"]),
        ("figure(#{view: [[0, 0], [0, 1]]})", &["not a rectangle"]),
        ("let f = figure(); f.line([0, 0], [0.0 / 0.0, 1])", &["NaN"]),
        ("let f = figure(); f.circle([0, 0], -1)", &["negative"]),
        ("let f = figure(); f.circle([0, 0], 1e300); f.size", &["1e100"]),
        (r##"let f = figure(); f.dot([0, 0], #{colour: "#12"})"##, &["three or six digits"]),
        ("let f = figure(); loop { f = panels([f, f, f]) }", &["inside each other"]),
        (r#"panels([[[1]]], #{captions: ["a", "b"]})"#, &["one for each"]),
        ("line_chart([])", &["no values"]),
        (r#"line_chart([1, "two"])"#, &["item 1", "two"]),
        ("line_chart([1, 2], [3])", &["2 xs but 1 ys"]),
        ("line_chart([1, 0], #{log_y: true})", &["log axis cannot show 0"]),
        ("scatter([#{a: 1}])", &["x:", "y:"]),
        ("histogram([1e308, -1e308])", &["log axis"]),
        ("heatmap([1, 2])", &["rows of numbers"]),
    ];
    let desk = Desk::new();
    for (code, parts) in cases {
        // The report quotes the code, which must not count.
        let report = desk.error(code);
        assert_mentions(
            &report.lines().filter(|line| !line.starts_with("1 |")).collect::<String>(),
            parts,
        );
    }
    assert!(!desk.path("a.png").exists() && !desk.path("a.gif").exists());
}

#[test]
fn a_frame_that_fails_leaves_the_old_file() {
    let desk = Desk::new();
    desk.write("a.gif", "old");
    let code = r#"let calls = 0;
        let frame = |i| { calls += 1; if calls > 15 { throw "no" + "pe" } [[i]] };
        save(frame, "a.gif", #{frames: 9})"#;
    assert_mentions(&desk.error(code), &["nope"]);
    assert_eq!(desk.read("a.gif"), "old");
}

#[test]
fn extreme_but_sound_input_is_drawn() {
    Desk::new().eval(
        r#"let far = figure(#{view: [[0, 0], [1, 1]]});
        far.circle([0.5, -1e9], 1e9 + 0.5, #{dash: "dotted"});
        let pictures = [
            far, figure(), draw([[]]), line_chart([1]), line_chart([1e15, 1e15 + 1]),
            line_chart([1e-200, 3e-200]), line_chart([1e-300, 1e300], #{log_y: true}),
            bar_chart([0, 0]), bar_chart([-1]), histogram([5]), histogram([1e90, -1e90]),
            heatmap([[1e308, -1e308]]), heatmap([[(), ()]]),
        ];
        for picture in pictures {
            for size in [[16, 16], [16, 900], [200, 150]] { picture.save("a.png", #{size: size}); }
            show(picture);
        }"#,
    );
}
