import "algoslate/barista" as barista;
import "algoslate/guesser" as guesser;

// From the title screen into the first round.
const START = ["<enter><enter><enter>", 2];

fn barista_after(changes, events) { simulate(barista::game(changes), global::START + events) }

fn typed(options, keys) {
    let game = #{
        init: || line_editor(options),
        update: |line, event| handle(line, event),
        view: |line| figure(),
    };
    simulate(game, [keys])
}

fn failure(work) {
    try { work.call(); } catch (error) { return `${error}`; }
    throw "it did not fail";
}

/// No text leaves the screen or covers other text.
fn assert_readable(fig) {
    let texts = fig.texts;
    let width = fig.size[0];
    for (a, i) in texts {
        assert(a.x >= 0 && a.x + a.width <= width, a.text);
        for b in texts.extract(i + 1) {
            // Rows are 16 pixels apart, so their line boxes may touch.
            let is_beside = a.x + a.width <= b.x || b.x + b.width <= a.x;
            assert(is_beside || abs(a.y - b.y) > 14, `${a.text} / ${b.text}`);
        }
    }
}

fn test_the_line_editor_works_in_whole_graphemes() {
    assert_eq(typed(#{}, "Zoe\u0308👩‍🔬<backspace><left><delete>").text, "Zo");
    let by_words = typed(#{}, "Mary-Ann Lee<ctrl-left><ctrl-left>X<home>Y<ctrl-right>Z<end>!");
    assert_eq(by_words.text, "YMaryZ-XAnn Lee!");
    let limited = typed(#{most: 3, letters: "'"}, "O'1 Brien<left><left><left><left><backspace>");
    assert_eq(limited.text, "O'B");
    assert_eq(typed(#{masked: true}, "ab").widget_figure([0, 1], "blue").texts[0].text, "••|");
}

fn test_menus_wrap_and_jump() {
    let game = #{
        init: || menu(["a", "b", "c"]),
        update: |state, event| handle(state, event),
        view: |state| figure(),
    };
    let chosen = ["<left>", "dDd", "39", "2A<enter>"].map(|keys| simulate(game, [keys]).index);
    assert_eq(chosen, [2, 0, 2, 0]);
}

fn test_barista_keeps_each_rounds_best_try() {
    let tries = ["Aireanna<enter>Bob<enter>ari-an'a<enter>Arianna<enter>", 30];
    let state = barista_after(#{names: ["Ariana"]}, tries);
    assert_eq(state.results, [#{name: "Ariana", attempt: "Aireanna", score: 3}]);
    assert(state.better.score > 3 && sounds_like(state.better.attempt, "Ariana", "soundex"));
    assert_eq(damerau(state.better.attempt.to_lower(), "ariana"), state.better.score);
}

fn test_a_whole_game_adds_its_rounds_and_never_repeats_a_name() {
    let round = ["Eeeric<enter>", 30, "dropped<enter>", 1, "<enter>dropped", 2];
    let names = ["Eric", "ERIC", "Erik", "Erick", "42"];
    let state = barista_after(#{names: names}, round + round + round);
    let results = sorted(state.results.map(|result| [result.name, result.score]));
    assert_eq(results, [["Eric", 2], ["Erick", 3], ["Erik", 3]]);
    assert_eq([state.screen, state.rounds.total], ["results", 8]);
    assert_eq(state.scores.scores, [#{name: "Your names v Soundex", score: 8}]);
}

fn test_rules_can_be_closures() {
    let rules = #{
        names: ["Eric"],
        score: |distance, name, attempt| distance * 10,
        forbid: |name, attempt| if "k" in attempt { "No K" },
    };
    let state = barista_after(rules, ["Eeeric<enter>Eeeeerik<enter>"]);
    assert_eq([state.rounds.total, state.feedback.text], [20, "No K"]);
    let two_codes = #{names: ["Eric"], rivals: [["soundex", "metaphone"]]};
    assert_eq(barista_after(two_codes, ["Eriz<enter>"]).rounds.total, 0);
}

fn test_the_baristas_search_follows_a_variants_scoring() {
    let rules = #{
        names: ["Eric"],
        score: |distance, name, attempt| distance - max(0, attempt.len() - name.len()),
    };
    for number in 0..3 {
        seed(number);
        assert_eq(barista_after(rules, ["Erok<enter>", 30]).better?.score, 3);
    }
}

fn test_wrong_settings_name_the_cure() {
    for example in [
        [#{rouds: 2}, "did you mean \"rounds\""],
        [#{rounds: 0}, "from 1 to 99"],
        [#{seconds: "long"}, "takes a number"],
        [#{names: []}, "no names"],
        [#{rivals: ["sondex"]}, "soundex"],
        [#{metric: "x"}, "unknown metric"],
    ] {
        assert(example[1] in failure(|| barista::game(example[0])), example[1]);
    }
    assert("from 0 to 6" in failure(|| guesser::game(#{players: 7})));
}

fn test_every_barista_screen_is_readable() {
    for name in ["Ariana", "Wolfeschlegelsteinhausenbergerdorff"] {
        let rivals = [["soundex", "nysiis", "metaphone"], "cologne", "daitch_mokotoff"];
        let game = barista::game(#{names: [name], rivals: rivals});
        let state = game.init.call();
        let opening = ["", "<enter>", "<enter>", "<enter>", 2];
        for event in opening + [repeat("W", 40), "<enter>", 30, 1, "<enter>"] {
            state = simulate(game, [event], #{from: state});
            assert_readable(game.view.call(state));
        }
        assert_eq(state.screen, "results");
    }
}

fn swirled(changes, words) {
    let game = guesser::game(#{players: 1, vocabulary: ["x"]} + changes);
    simulate(game, ["<enter>", words.join("<enter>"), "<enter><enter>", 60])
}

fn test_guesser_settles_on_one_winner_in_any_order() {
    let words = ["cat", "hat", "bat", "coffee", "toffee", "tea", "cart", "zzzz"];
    let winners = [words, reversed(words)].map(|order| {
        seed(1);
        let state = swirled(#{each: 8}, order);
        assert(state.map.settled);
        assert_eq(guesser::standings(state)[-1].text, "zzzz");
        guesser::winners(state).map(|word| word.text)
    });
    assert_eq(winners[0], winners[1]);
    assert(!swirled(#{original: true}, words).map.settled);
}

fn test_equal_words_share_the_win() {
    let rules = #{players: 2, each: 2, key: |word| metaphone(word)};
    let state = swirled(rules, ["night", "nut", "knight", "zebra"]);
    assert_eq(sorted(guesser::winners(state).map(|word| word.text)), ["knight", "night", "nut"]);
}

fn test_computers_and_200_words_stay_readable() {
    let game = guesser::game(#{players: 0, computers: 6, each: 3, neutral: 200});
    let state = game.init.call();
    for event in ["", "<enter>", "<enter>", 0.5] {
        state = simulate(game, [event], #{from: state});
        assert_readable(game.view.call(state));
    }
    let winner = guesser::winners(state)[0].text;
    let mentions = game.view.call(state).texts.count(|text| text.text == winner);
    assert(mentions >= 2, "on the target and in the list");
    assert_eq([state.words.len(), state.words.count(|word| word.owner == "Computer 6")], [218, 3]);
}

fn test_a_rule_may_answer_in_any_natural_way() {
    let rules = #{
        names: ["Eric"],
        forbid: |name, attempt| "y" in attempt,
        score: |distance, name, attempt| if distance > 1 { distance },
    };
    let after = |keys| barista_after(rules, [keys]);
    let tries = ["Eryc<enter>", "Erik<enter>", "Erok<enter>"];
    assert_eq(tries.map(|keys| after.call(keys).best.score), [0, 0, 2]);
    assert_eq(after.call("Eryc<enter>").feedback.text, "That try is not allowed");
    assert("the rule score" in failure(|| barista::game(#{score: |distance| 1})));
    let scored_in_words = #{score: |distance, name, attempt| name};
    assert("must give a number" in failure(|| barista::game(scored_in_words)));
}

fn test_a_wrong_setting_is_placed_in_its_file() {
    for line in [
        "rouns: 1", "rounds: three", "rounds: 0", "seconds: -1", "rivals: []", "rivals: [soundx]",
        "metric: foo", "name_sets: [1950]", "names: Ada",
    ] {
        write_text("s.yaml", `title: Mine${"\n"}${line}`);
        assert("s.yaml, line 2: " in failure(|| barista::run(#{}, ["s.yaml"])), line);
    }
    write_text("s.yaml", "each: 2\nplayers: 99");
    assert("s.yaml, line 2: " in failure(|| guesser::run(#{}, ["s.yaml"])));
}

fn test_names_come_from_a_list_or_a_column() {
    for text in ["Class list\nage;First name\n3;Null\n", "name\nNull\n", "Null\n"] {
        write_text("n.csv", text);
        assert_eq(barista_after(#{name_sets: ["n.csv"]}, []).names, ["Null"]);
    }
}
