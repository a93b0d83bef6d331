fn words(figure) {
    figure.texts.map(|t| t.text)
}

fn box_of(figure, text) {
    figure.texts.find(|t| t.text == text)
}

fn test_a_copy_is_drawn_on_alone() {
    let a = figure();
    let b = a;
    b.text([0, 0], "only b");
    assert_eq([words(a), words(b)], [[], ["only b"]]);
}

fn test_y_points_up_and_text_stays_on_the_page() {
    let fig = figure();
    fig.text([0, 0], "a long text at the bottom left", #{align: "right"});
    fig.text([1, 1], "top", #{size: 60});
    assert(box_of(fig, "top").y < fig.texts[0].y);
    for t in fig.texts {
        assert(t.x >= 0 && t.x + t.width <= fig.size[0]);
        assert(t.y >= 0 && t.y + t.height <= fig.size[1]);
    }
}

fn test_records_are_a_table_with_numbers_to_the_right() {
    let people = [#{name: "Ann", age: 4}, #{name: "Bartholomew", age: 312}];
    let table = draw(people, #{columns: ["name", "age"]});
    assert_eq(words(table), ["name", "age", "Ann", "4", "Bartholomew", "312"]);
    let t = table.texts;
    assert_near(t[2].x, t[4].x);
    assert_near(t[3].x + t[3].width, t[5].x + t[5].width);
}

fn test_ragged_rows_and_maps_are_tables() {
    assert_eq(words(draw([[1], [2, (), 3.5]])), ["1", "2", "3.5"]);
    assert_eq(words(draw(#{a: 1, b: "two"})), ["a", "b", "1", "two"]);
}

fn test_an_exercise_is_the_same_table_with_cells_left_out() {
    let table = draw([[1, 2, 3], [4, 5, 6]], #{row_names: ["a", "b"]});
    assert_eq(words(draw(table, #{blank: true})), ["a", "b"]);
    assert_eq(words(draw(table, #{blank: 0.5})).len(), 5);
    assert_eq(words(draw(table, #{blank: [[1, 0], [0, 2]]})), ["a", "b", "1", "2", "5", "6"]);
    assert_eq(draw(table, #{blank: true}).size, table.size);
    assert_eq(words(panels([table], #{blank: true})), ["a", "b"]);
}

fn test_every_shape_of_data_gives_the_same_chart() {
    let plain = #{x_label: "", y_label: ""};
    let expected = line_chart([[1, 10], [2, 40]]).texts;
    assert_eq(line_chart([1, 2], [10, 40]).texts, expected);
    assert_eq(line_chart([10, (), 40], #{x: [1, 1.5, 2]}).texts, expected);
    assert_eq(line_chart([point(1, 10), point(2, 40)]).texts, expected);
    let records = [#{a: 1, b: 10}, #{a: 2, b: 40}];
    assert_eq(line_chart(records, plain + #{x: "a", y: "b"}).texts, expected);
}

fn test_rows_split_into_series() {
    let rows = [#{n: 1, ms: 2, kind: "fast"}, #{n: 1, ms: 9, kind: "slow"}];
    assert_eq(words(scatter(rows, #{x: "n", y: "ms", by: "kind"})).extract(-2), ["fast", "slow"]);
    assert("fast" !in words(scatter(rows, #{x: "n", y: "ms", by: "kind", legend: false})));
}

fn test_counts_of_numbers_make_bars_in_order() {
    let chart = bar_chart(#{"9": 0.5, "10": 0.25});
    assert(box_of(chart, "9").x < box_of(chart, "10").x);
}

fn test_long_names_turn_bars_on_their_sides() {
    let names = (0..8).to_array().map(|i| `a rather long name ${i}`);
    let chart = bar_chart(names, (1..9).to_array());
    assert(names.all(|name| name in words(chart)));
    assert(box_of(chart, names[0]).y < box_of(chart, names[7]).y);
}

fn test_a_histogram_reaches_its_largest_count() {
    let ticks = words(histogram([0.5].repeat(30) + [0.9], #{bins: 2}));
    assert("30" in ticks && "35" !in ticks);
}

fn test_a_log_axis_marks_powers_of_ten() {
    let ticks = words(line_chart([1, 10000], #{log_y: true}));
    assert(["1", "10", "100", "1,000", "10,000"].all(|tick| tick in ticks));
}

fn test_a_chart_is_drawn_on_in_the_coordinates_of_its_data() {
    let chart = line_chart([0, 100]);
    chart.text([0.5, 60], "here");
    let note = box_of(chart, "here");
    let tick = box_of(chart, "60");
    assert_near(note.y + note.height / 2, tick.y + tick.height / 2, 0.1);
}

fn test_panels_show_a_spread_of_steps_and_one_legend() {
    let frame = |i| line_chart(#{only: [0, i]}, #{caption: `step ${i}`});
    let grid = panels(frame, #{frames: 4, columns: 2});
    assert_eq(words(grid).filter(|word| word == "only").len(), 1);
    assert_eq(box_of(grid, "step 0").y, box_of(grid, "step 1").y);
    assert(box_of(grid, "step 2").y > box_of(grid, "step 1").y);
}

fn test_a_colour_bar_names_its_ends() {
    let shown = words(heatmap([[1.25, 8.75]]));
    assert_eq(shown, ["1.25", "8.75", "8.75", "1.25"]);
    assert_eq(words(heatmap([[0], [2]])), ["0", "2", "2", "0", "1"]);
}

fn test_a_figure_grows_until_a_few_crowded_labels_fit() {
    let graph = dataset("lesmis");
    let shown = words(draw(graph));
    assert(graph.nodes.all(|name| name in shown));
}

fn test_a_long_caption_wraps() {
    let table = draw([[1]], #{caption: "word ".repeat(60)});
    assert(table.texts.len() > 3 && table.size[0] < 600);
}

fn test_an_exercise_does_not_give_its_answer_away() {
    let texts = |value, blank| draw(value, #{blank: blank}).texts.map("text").join(" ");
    for blank in [true, 0.5, [[1, 1]]] {
        let shown = texts.call(edit_table("cat", "cut"), blank);
        assert("distance 1" !in shown && "≠" !in shown, shown);
    }
    let shown = texts.call(phonetic_steps("Ashcroft", "soundex"), true);
    assert("A261" !in shown && "Soundex of Ashcroft" in shown, shown);
    // One of each sign is in the legend.
    let shown = texts.call(reachability(digraph([[1, 2], [2, 3], [3, 4]])), true);
    assert_eq([shown.count("✔"), shown.count("✓")], [4, 1]);
}

fn test_options_that_one_picture_takes_suit_the_others() {
    for picture in [
        bar_chart([1], #{color: "#123456"}),
        histogram([1], #{colour: ["#123456"]}),
        draw(graph([[1, 2]]), #{color: "#123456"}),
    ] {
        picture.save("c.svg");
        assert("#123456" in read_text("c.svg"));
    }
    assert_eq(sketch([point(0, 0)], #{title: "T"}).texts.map("text"), ["T"]);
}

fn test_panels_are_shaped_for_their_page() {
    let tables = [[[1]], [[2]], [[3]], [[4]]];
    let rows = |size| panels(tables, #{size: size}).texts.map("y").unique().len();
    assert_eq([[800, 200], [400, 400], [200, 800]].map(rows), [1, 2, 4]);
}

fn fails(work) {
    try { work.call(); } catch { return true; }
    false
}

fn test_names_on_an_axis_never_mislead() {
    let chart = line_chart(#{a: [1, (), 3], b: [2, 5, 1]}, #{x: ["Jan", "Feb", "Mar"]});
    let labels = chart.texts.sorted("x").map("text");
    assert_eq(labels.filter(|text| text.len() == 3 && "." !in text), ["Jan", "Feb", "Mar"]);
    let bars = bar_chart([["Mon", 3], ["Tue", 5]]);
    assert(fails(|| bars.add(line_chart([["Tue", 4]]))));
    assert(!fails(|| bars.add(line_chart([["Mon", ()], ["Tue", 4]]))));
    assert(fails(|| bar_chart([["Ann", 3], ["Ann", 4]])));
    assert(fails(|| bar_chart([[2019, 3], [2020, 5]], #{view: [[2018, 0], [2021, 6]]})));
}

fn test_a_value_on_the_edge_of_a_bin_goes_to_the_right() {
    for first in 1..40 {
        let values = (0..=5).map(|i| (first + i) / 10.0);
        histogram(values, #{bins: 5, colour: "#123456"}).save("h.svg");
        assert_eq(read_text("h.svg").count("#123456"), 5, `from ${values[0]}`);
    }
}

fn test_a_table_shows_numbers_as_typed() {
    let cells = draw([[1234.56, 365.25, 3.14159, 2.0 / 3]]).texts.map("text");
    assert_eq(cells, ["1234.56", "365.25", "3.14159", "0.6667"]);
}

fn test_an_exercise_states_its_costs_and_no_sums() {
    let texts = |fig| fig.texts.map("text").join(" ");
    let costly = edit_table("cat", "cut", #{substitute: 2});
    assert("substitute 2" in texts.call(draw(costly, #{blank: true})));
    assert("=" !in texts.call(panels(edit_table("cat", "cut"), #{frames: 4, blank: true})));
    let closure = closure_steps(railway("A1 B1 B2 / A2 C1 C2"));
    assert("cells" !in texts.call(draw(closure, #{blank: true})));
}

fn test_a_long_title_wraps_before_it_shrinks_a_diagram() {
    let height = |title| draw([["Ann", 9]], #{title: title, size: [300, 300]}).texts[0].height;
    assert(height.call("Marks for the first term of the third year, by pupil") > 16);
}

fn test_eight_series_differ_in_print() {
    for chart in [|data, look| scatter(data, look), |data, look| line_chart(data, look)] {
        let looks = (0..8).map(|last| {
            // Only the last series has values, so the pictures differ only in how it is marked.
            let data = #{};
            for i in 0..=last { data[`${i}`] = if i == last { [1, 2] } else { [] }; }
            chart.call(data, #{theme: "print", legend: false}).save("p.svg");
            read_text("p.svg")
        });
        assert_eq(unique(looks).len(), 8);
    }
}
