// Formulas, worksheets, marks, and what the text of a chart shows.

fn words(figure) { draw(figure).texts.map(|t| t.text) }
fn text_of(figure, text) { figure.texts.find(|t| t.text == text) }
fn joined(lists) { lists.reduce(|all, list| all + list, []) }
fn numbers() { (0..4).map(|row| to_array(10 * row..10 * row + 5)) }
fn exercise() { draw(numbers(), #{title: "Fill it in.", blank: 0.5}) }

fn assert_legible(figure) {
    const SLACK = 0.5;
    let texts = figure.texts;
    let size = figure.size;
    for (a, i) in texts {
        let ends_inside = a.x + a.width <= size[0] && a.y + a.height <= size[1];
        assert(a.x >= 0 && a.y >= 0 && ends_inside, `${a.text} is clipped`);
        for b in texts.extract(0, i) {
            let across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x);
            let down = min(a.y + a.height, b.y + b.height) - max(a.y, b.y);
            assert(across < SLACK || down < SLACK, `${a.text} lies on ${b.text}`);
        }
    }
}

fn order(series) {
    let names = series.map(|own| own.map(|name| [name, 0.5]));
    let chart = line_chart(#{a: names[0], b: names[1]}, #{legend: false});
    chart.texts.filter(|t| t.text[0] >= 'A').sorted(|t| t.x).map(|t| t.text)
}

fn test_formulas_are_spelt_out_without_changing_what_they_say() {
    for pair in [
        [`\frac{-b \pm \sqrt{b^2 - 4ac}}{2a}`, "(−b ± √(b² − 4ac))/(2a)"],
        [`\frac12 x + x^{y/2}`, "(1/2)x + x^(y/2)"],
        [`O(n \log n) \ne |x|`, "O(n log n) ≠ |x|"],
        [`a \not= b \in \mathbb{R}`, "a ≠ b ∈ ℝ"],
        [`f(n) = \begin{cases} 1 & \text{if } n < 2 \\ n & \text{else} \end{cases}`,
            "f(n) = {1 if n < 2; n else}"],
        [`50\% \cdot 90^\circ`, "50% ⋅ 90°"],
    ] {
        assert_eq(tex(pair[0]).to_string(), pair[1]);
    }
    assert_eq(type_of("a" + tex("x") + 1 + tex("y")), "formula");
    assert(tex("x") == tex("x") && tex("x") != tex("y") && tex("x") != "x");
}

fn test_formulas_serve_wherever_text_does() {
    let tall = tex(`\dfrac{\dfrac{a}{b}}{c}`);
    let spelt = tall.to_string();
    let chart = line_chart([[tall, 1], ["b", 2]], #{
        title: "Of " + tall, caption: tall, x_label: tall, y_label: tall, names: [tall],
    });
    chart.label([0.5, 1.5], tall);
    let names = #{row_names: [tall, 1], col_names: [tall, 2]};
    let table = draw([[tall, 1], [2, #{text: tall}]], names);
    for pair in [[chart, 7], [table, 4], [draw(tall), 1]] {
        assert_eq(words(pair[0]).filter(|text| text == spelt).len(), pair[1]);
        assert_legible(pair[0]);
    }
    let wide = tex("a + ".repeat(60) + "z");
    for options in [#{}, #{size: [300, 200]}, #{paper: "A5"}] {
        let figure = draw([[1]], options + #{caption: "word ".repeat(30) + wide + " end"});
        assert(wide.to_string() in words(figure));
        assert_legible(figure);
    }
}

fn test_names_keep_one_order_whichever_series_lack_some() {
    assert_eq(order([["low", "high"], ["low", "mid", "high"]]), ["low", "mid", "high"]);
    assert_eq(order([["Feb", "Mar"], ["Jan", "Mar"]]), ["Jan", "Feb", "Mar"]);
    assert_eq(order([["Nov", "Jan", "Feb"], ["Nov", "Dec", "Feb"]]), ["Nov", "Dec", "Jan", "Feb"]);
    assert_eq(order([["Mon", "Wed"], ["Mon", "Tue"]]), ["Mon", "Tue", "Wed"]);
}

fn test_dates_get_round_ticks_and_serve_as_places() {
    for row in [
        ["1969-12-30", "1970-01-02", "31 Dec 1969"],
        ["2024-01-01", "2024-12-31", "Jul 2024"],
        ["2024-01", "2024-03", "Feb 2024"],
        ["1850-06-01", "2024-01-01", "1900"],
        ["0001-01-01", "9999-12-31", "4000"],
        ["2024-01-01 09:00", "2024-01-01 17:00", "12:00"],
        ["2024-05-05", "2024-05-05", "5 May 2024"],
        ["2010-11", "2011-12", "2010-11"],
        ["2024-01-01", "later", "2024-01-01"],
    ] {
        let chart = scatter([row[0], row[1]], [1, 2]);
        assert(row[2] in words(chart), `${row}: ${words(chart)}`);
        assert_legible(chart);
    }
    let year = line_chart(["2024-01-01", "2024-12-31"], [0, 10]);
    year.text(["2024-07-01", 8], "here");
    let middle = |t| t.x + t.width / 2;
    assert(abs(middle.call(text_of(year, "here")) - middle.call(text_of(year, "Jul 2024"))) < 0.5);
}

fn test_long_names_can_be_told_apart() {
    for start in [31, 59, 200] {
        let names = ["north", "south", "southern"].map(|end| "x".repeat(start) + " " + end);
        let series = #{};
        for name in names { series[name] = [1]; }
        for figure in [
            bar_chart(names, [1, 2, 3]),
            line_chart(series),
            draw([[1], [2], [3]], #{row_names: names}),
        ] {
            assert_eq(words(figure).filter(|text| text.starts_with("x")).unique().len(), 3);
            assert_legible(figure);
        }
    }
}

fn test_a_char_has_no_quotes() {
    assert_eq(words(draw([['A']], #{row_names: ['r'], col_names: ['c']})), ["r", "c", "A"]);
}

fn test_a_heatmap_names_its_sides() {
    let heat = heatmap([[1, 2]], #{row_names: ["a long name"], x_label: "guess", y_label: "truth"});
    assert(text_of(heat, "truth").x < text_of(heat, "a long name").x);
    assert(text_of(heat, "guess").y > text_of(heat, "1").y);
    assert_legible(heat);
}

fn test_holes_follow_the_seed_and_use_no_random_numbers() {
    let holes = |number| { seed(number); words(draw(numbers(), #{blank: 0.5})) };
    assert_eq((0..30).map(|number| holes.call(number).join(" ")).unique().len(), 30);
    assert_eq(holes.call(4), holes.call(4));
    let next = random();
    seed(4);
    assert_eq(random(), next);
}

fn test_angles_and_lengths_are_marked() {
    let dart = sketch(polygon([[0, 0], [4, 0], [2, 2], [2, 4]]), #{measures: true});
    assert("225°" in words(dart));
    let marked = figure(#{unit: "cm"});
    marked.polygon([[0, 0], [6, 0], [0, 6]]);
    marked.mark_angle([0, 0], [6, 0], [0, 6], "α");
    marked.mark_angle([0, 0], [0, 6], [6, 0], tex(`2\alpha`), #{reflex: true});
    marked.mark_angle([6, 0], [0, 0], [0, 6]);
    marked.mark_length([0, 0], [6, 0], "6 cm");
    marked.mark_length([0, 6], [0, 0], "a rather long text");
    assert_eq(words(marked), ["α", "2α", "6 cm", "a rather long text"]);
    let top = |text| text_of(marked, text).y;
    assert(top.call("2α") < top.call("α") - 200 && top.call("α") < top.call("6 cm"));
    assert_legible(marked);
}

fn test_a_key_lists_its_steps_beneath_each_other() {
    let key = draw(solution("midpoint"), #{show: "key"});
    assert_eq(key.texts.filter(|t| t.text[0] in "1234").map(|t| t.x).unique().len(), 1);
}

fn test_a_worksheet_flows_onto_numbered_pages() {
    let why = #{question: "Why?", answer: "Because."};
    let items = [solution("incircle"), exercise(), why, task("midpoint")];
    for options in [#{}, #{columns: 2}, #{paper: "A5 landscape"}] {
        let pages = worksheet(items.repeat(3), options + #{title: "Week 3"}).pages;
        let all = pages.map(|page| words(page));
        assert_eq(all[0].extract(0, 2), ["Week 3", "Name:"]);
        let feet = (1..=pages.len()).map(|n| `Page ${n} of ${pages.len()}`);
        assert_eq(all.map(|page| page[-1]), feet);
        let labels = (1..=12).map(|n| `${n}.`);
        assert_eq(joined(all).filter(|text| text in labels), labels);
        assert("Because." !in joined(all));
        for page in pages { assert_legible(page); }
    }
    let answers = worksheet(items, #{key: "only"}).pages;
    let written = joined(answers.map(|page| words(page)));
    assert(written[0] == "Key" && "Because." in written && "(10 moves)" in written);
    assert(joined(numbers()).all(|number| `${number}` in written));
    for page in answers { assert_legible(page); }
}

fn test_each_pupil_keeps_a_version_with_a_key_to_match() {
    let pupils = (0..30).map(|i| `Pupil ${i}`);
    let body = |page| {
        page.texts.filter(|t| !t.text.contains("Pupil")).map(|t| `${t.text} ${t.x}`).join("")
    };
    for item in [exercise(), solution("midpoint")] {
        let versions = worksheet([item], #{names: pupils}).pages.map(body);
        assert_eq(versions.unique().len(), 30);
        assert_eq(body.call(worksheet([item], #{names: ["Pupil 7"]}).pages[0]), versions[7]);
    }
    let sums = |name| {
        let a = random(100, 999999);
        [#{question: `Double ${a}`, answer: 2 * a}]
    };
    let sheets = worksheet(sums, #{names: ["Ann", "Bo", "Ann"], key: true});
    let pages = sheets.pages.map(|page| words(page));
    let asked = pages.extract(0, 3).map(|page| parse_int(page[1].split(" ")[1]));
    assert_eq(asked.unique().len(), 3);
    assert_eq(pages.extract(3).map(|page| page[3]), asked.map(|a| `${2 * a}`));
    assert_eq([pages[1][0], pages[4][0]], ["Name: Bo", "Key for Bo"]);
}

fn test_mistakes_are_explained() {
    for row in [
        [|| worksheet([]), "0 questions"],
        [|| worksheet(["a", 5]), "question 2"],
        [|| worksheet([#{question: "a", anwser: 1}]), "answer"],
        [|| worksheet([#{question: "a", room: "30 cm"}]), "too long for one page"],
        [|| worksheet([segment([0, 0], [40, 0])], #{unit: "cm"}), "real size"],
        [|| worksheet(["a"]).save("a.pdf", #{paper: "A5"}), "give it to `worksheet`"],
        [|| worksheet(|name| []), "names"],
        [|| worksheet(["a"], #{names: [#{name: "Ann"}]}), "pick the column"],
        [|| { let f = figure(); f.mark_angle([0, 0], [0, 0], [1, 1]) }, "no angle"],
    ] {
        let said = "nothing";
        try { row[0].call(); } catch (error) { said = error; }
        assert(said.contains(row[1]), said);
    }
}
