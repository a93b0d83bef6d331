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

fn texts_of(screen) { draw(screen).texts.map(|t| t.text).join("\n") }

/// On a phone, with its keyboard up, and in a large window, no text is small, leaves the screen or
/// covers other text.
fn assert_readable(screen) {
    for size in [[360, 640], [360, 330], [1600, 900]] {
        let texts = draw(screen, #{size: size, touch: size[0] < 1000}).texts;
        for (a, i) in texts {
            assert(a.x >= 0 && a.x + a.width <= size[0], a.text);
            assert(a.height >= 16 * 1.2 || size[1] < 400, a.text);
            for b in texts.extract(i + 1) {
                let is_beside = a.x + a.width <= b.x || b.x + b.width <= a.x;
                assert(is_beside || abs(a.y - b.y) > 0.8 * a.height, `${a.text} / ${b.text}`);
            }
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

fn test_letters_that_are_being_composed_show_and_are_not_yet_text() {
    let line = typed(#{}, "Zo").handle(#{type: "compose", draft: "¨"});
    assert_eq([line.text, texts_of(page([line]))], ["Zo", "Zo¨|"]);
    assert_eq(line.widget_figure([0, 1], "blue").texts[0].text, "Zo¨|");
    assert_eq(texts_of(page([line.handle(#{type: "text", text: "ë"})])), "Zoë|");
}

fn test_a_tap_picks_from_its_own_menu_only() {
    let menus = ["Left", "Right"].map(|label| menu([1, 2]) + #{label: label});
    let tapped = menus.map(|menu| handle(menu, #{type: "tap", item: "choice Right: 2"}));
    assert_eq(tapped.map(|menu| menu.picked), [(), 2]);
}

fn test_a_page_gives_way_when_room_is_short() {
    let rows = to_array(1..=60).map(|n| #{text: repeat("long ", 30), value: n});
    let crowded = page([#{heading: "Top"}, #{list: rows}], [["n", "Next"]]);
    assert_readable(crowded);
    assert("more\nN: Next" in texts_of(crowded));
    assert_eq(draw(crowded, #{size: [360, 640], touch: true}).texts[-1].text, "Next");
}

fn test_wrong_parts_of_a_page_name_the_cure() {
    assert("`colour`" in failure(|| page([#{text: "a", colur: "red"}])));
    assert("heading" in failure(|| page([#{title: "a"}])));
    assert("`enter`" in failure(|| page([], [["entr", "Go"]])));
    assert("a key and a label" in failure(|| page([], ["enter"])));
}

fn test_a_seat_cannot_quit_or_save_anything() {
    let after = |work| {
        let update = |n, event| if event.seat == () { n + 1 } else { work.call(n + 10) };
        simulate(#{init: || 0, update: update, view: |n| figure()}, [#{seat: 3, keys: "a"}, "a"])
    };
    assert_eq(after.call(|n| quit(n)), 11);
    for work in [
        |n| write_text("seat.txt", ""), |n| make_folder("seat"), |n| figure().save("seat.svg"),
        |n| save_score(n, "table", "me", 1), |n| remember("level", n),
    ] {
        assert("a seat cannot save" in failure(|| after.call(work)));
    }
    assert(!exists("seat.txt"));
}

fn test_what_is_remembered_comes_back_but_not_from_a_simulation() {
    let value = #{level: 3, best: [1.0, 0.1, "no", (), true], "": #{}};
    remember("My game", value);
    let update = |state, event| { remember("my game", event.text); recall("my game") };
    assert_eq(simulate(#{init: || 0, update: update, view: |s| figure()}, ["x"]), "x");
    assert_eq(recall("my game"), value);
    assert_eq(type_of(recall("my game").best[0]), "f64");
    assert("finite numbers" in failure(|| remember("a", [0.0 / 0.0])));
    assert("cannot name" in failure(|| recall("../a")));
}

fn test_rewiring_leaves_the_switches_in_their_places() {
    let before = railway("A1 B1 C1 / A2 D1 E1 / B2 D2 F1 / F2 C2 E2");
    let places = |layout| (0..4).map(|i| layout.along(layout.switches[i][0], 0));
    for pair in zip(places.call(before), places.call(before.rewired("C1", "E1"))) {
        assert(distance(pair[0], pair[1]) < 1e-9);
    }
}

fn test_the_everyday_words_are_plain_english() {
    let all = lexicon(dataset("english"));
    let common = dataset("english-common");
    assert(common.len() > 10000 && common.count(|word| word !in all) < 20);
    assert(common.all(|word| word == word.to_lower() && "'" !in word));
    assert(["cat", "water", "school"].all(|word| word in common));
    assert(["rape", "bastards", "idiot"].all(|word| word !in common));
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
    assert(state.better.score >= 3 && sounds_like(state.better.attempt, "Ariana", "soundex"));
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
    assert_eq([state.rounds.total, state.players[0].feedback.text], [20, "No K"]);
    let two_codes = #{names: ["Eric"], rivals: [["soundex", "metaphone"]]};
    assert_eq(barista_after(two_codes, ["Eriz<enter>"]).rounds.total, 0);
}

fn test_the_baristas_try_is_a_plausible_spelling_under_the_variants_rules() {
    let try_for = |changes| barista_after(changes, ["<tab>"]).better?.attempt;
    for name in ["Christopher", "Mary", "Jennifer", "Eric", "Stephen"] {
        let attempt = try_for.call(#{names: [name]});
        assert(sounds_like(attempt, name, "soundex"), attempt);
        assert(damerau(attempt, name) in 2..=6, attempt);
    }
    let no_longer = |name, attempt| attempt.len() > name.len();
    assert_eq(try_for.call(#{names: ["Eric"], forbid: no_longer}).len(), 4);
}

fn test_a_round_can_be_ended_early_and_its_score_is_saved_at_once() {
    let state = barista_after(#{names: ["Eric"]}, ["Erik<enter><tab><escape>"]);
    assert_eq([state.screen, state.scores.scores[0].score], ["recap", 1]);
}

fn test_each_title_and_length_has_its_own_table() {
    import "algoslate/barista-rules" as judging;
    let games = [["Barista", 3], ["Barista 2", 3], ["Barista", 1], ["Barista 2", 1]];
    let tables = games.map(|game| judging::score_table(game[0], game[1]));
    assert_eq([tables[0], unique(tables).len()], ["Barista", games.len()]);
}

fn test_an_edit_that_removes_the_highlighted_rival_leaves_a_game() {
    let state = simulate(barista::game(#{}), ["<enter><enter>3"]);
    let edited = barista::game(#{rivals: ["cologne"]});
    assert_readable(edited.view.call(state));
    let events = [#{type: "reload"}, "<enter><enter>"];
    assert_eq(simulate(edited, events, #{from: state}).codes, ["cologne"]);
}

fn test_a_duel_is_played_by_turns_or_from_seats() {
    let rules = #{names: ["Eric"], players: 2};
    let by_turns = barista_after(rules, ["Erik<enter><tab>", 4, "Erok<enter>", 30]);
    assert_eq(by_turns.players.map(|player| player.total), [1, 2]);

    let game = barista::game(rules);
    let joining = [#{seat: 0, keys: "North<enter>"}, #{seat: 1, keys: "South<enter>"}];
    let tries = [#{seat: 1, keys: "Eeeeric<enter>"}, #{seat: 0, keys: "Erok"}];
    let state = simulate(game, joining + global::START + tries);
    for screen in [game.view.call(state), game.seat_view.call(state, 0)] {
        assert_readable(screen);
        assert("Eeeeric" !in texts_of(screen));
    }
    let ending = [#{seat: 0, keys: "<enter><tab>"}, #{seat: 1, keys: "<tab>"}, 1, "<enter>"];
    state = simulate(game, ending, #{from: state});
    assert_eq(state.players.map(|player| player.total), [2, 3]);
    assert("South wins" in texts_of(game.seat_view.call(state, 0)));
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

/// One round, in which each player writes the words of one array.
fn judged(changes, hands) {
    let usual = #{players: hands.len(), each: hands[0].len(), vocabulary: ["x"]};
    let typing = hands.map(|words| words.join("<enter>") + "<enter>");
    simulate(guesser::game(usual + changes), ["<enter>"] + typing + ["<enter><enter>"])
}

fn winning_words(state) { sorted(guesser::winners(state).map(|word| word.text)) }

fn test_a_word_that_all_the_people_wrote_beats_the_computers() {
    let game = guesser::game(#{players: 3, computers: 2});
    let wins = (0..30).count(|number| {
        seed(number);
        let typing = repeat("cat<enter>dog<enter>", 3);
        let state = simulate(game, ["<enter>", typing, "<enter><enter>"]);
        state.players.map(|player| player.points) == [1, 1, 1, 0, 0]
    });
    assert(wins >= 28, `${wins} of 30`);
}

fn test_a_players_own_words_earn_each_other_nothing() {
    let state = judged(#{}, [["qqqq", "qqqq"], ["cat", "dog"], ["hat", "fig"]]);
    assert_eq(winning_words(state), ["cat", "hat"]);
    assert_eq(guesser::standings(state)[-1].total, 0);
}

fn test_a_match_beats_any_number_of_shared_letters() {
    let hands = [["ox", "stare"], ["ox", "stares"], ["stared", "start"], ["star", "stars"]];
    assert_eq(winning_words(judged(#{}, hands)), ["ox", "ox"]);
    assert_eq(winning_words(judged(#{metric: "levenshtein"}, hands)), ["ox", "ox"]);
}

fn test_the_words_alone_decide_and_equal_scores_share_the_win() {
    for number in 0..4 {
        seed(number);
        let state = judged(#{}, sample([["cat"], ["hat"], ["bat"], ["zzzz"]], 4));
        assert_eq(winning_words(state), ["bat", "cat", "hat"]);
    }
    let by_sound = judged(#{key: |word| metaphone(word)}, [["night", "fig"], ["knight", "zebra"]]);
    assert_eq(winning_words(by_sound), ["knight", "night"]);
}

/// The centre of each circle, in the order of drawing.
fn circles_in(screen) {
    screen.save("screen.svg");
    let tags = read_text("screen.svg").split("<circle ").extract(1).map(|tag| tag.split("\""));
    tags.map(|parts| point(parse_float(parts[1]), parse_float(parts[3])))
}

fn test_the_winner_ends_nearest_the_centre() {
    const RINGS = 3;
    let hands = [["ox", "stare"], ["ox", "stares"], ["stared", "start"], ["star", "zzzz"]];
    let rules = #{players: 4, words: ["ox", "stars"]};
    // The swirl starts at random, and a label may lie on any side of its dot.
    for number in 0..5 {
        seed(number);
        let state = judged(rules, hands);
        let circles = circles_in(guesser::game(rules).view.call(state));
        // The best word is drawn last.
        let reaches = reversed(circles.extract(RINGS)).map(|dot| distance(dot, circles[0]));
        assert_eq([winning_words(state), reaches.len()], [["ox", "ox"], state.ranked.len()]);
        let won = reaches.filter(|reach, i| state.ranked[i] in state.winners);
        let lost = reaches.filter(|reach, i| state.ranked[i] !in state.winners);
        assert(max(won) + 1 < min(lost), `${won} against ${lost}`);
    }
}

fn test_one_enter_too_many_skips_nobody() {
    let state = simulate(guesser::game(#{}), ["<enter><enter>cat<enter>dog<enter><enter><enter>"]);
    assert_eq([state.screen, state.players[1].words], ["entry", []]);
}

fn test_guesser_keeps_names_and_points_over_its_rounds() {
    let game = guesser::game(#{players: 3, each: 1, rounds: 2, score: |word| -word.total});
    let round = |words| words.join("<enter>") + "<enter><enter><enter><enter>";
    let rounds = [["cat", "hat", "zoo"], ["qqq", "fig", "fog"]].map(round);
    let state = simulate(game, ["nNorth<enter><enter>North<enter><enter>"] + rounds);
    let points = state.players.map(|player| [player.name, player.points]);
    assert_eq(points, [["North", 1], ["Player 2", 0], ["North 2", 1]]);
    assert("North and North 2 share the game" in texts_of(game.view.call(state)));
}

fn test_seats_write_at_once_and_see_only_their_own_words() {
    let game = guesser::game(#{each: 1});
    let typing = |texts| texts.map(|keys, seat| #{seat: seat, keys: keys});
    let state = simulate(game, typing.call(["A<enter>", "B<enter>"]) + ["<enter>"]
        + typing.call(["ca", "zebra<enter>", "Late<enter>"]) + typing.call(["t"]));
    let screens = [game.view.call(state)] + [0, 1, 2].map(|seat| game.seat_view.call(state, seat));
    assert_eq(screens.map(|screen| "zebra" in texts_of(screen)), [false, false, true, false]);
    assert_eq(screens.map(|screen| "cat" in texts_of(screen)), [false, true, false, false]);
    let ending = typing.call(["<enter>", "more<enter>", "cat<enter>"]);
    state = simulate(game, ending + [9], #{from: state});
    assert_eq(state.players.map(|player| player.points), [1, 0, 1]);
    for screen in screens + [game.seat_view.call(state, 0)] { assert_readable(screen); }
}

fn test_the_original_swirl_never_settles() {
    let game = guesser::game(#{players: 1, each: 3, original: true});
    let state = simulate(game, ["<enter>cat<enter>hat<enter>zzzz<enter><enter>", 10]);
    assert("in the lead" in texts_of(game.view.call(state)));
}

fn test_computers_and_200_words_stay_readable() {
    let game = guesser::game(#{players: 0, computers: 6, each: 3, neutral: 200, rounds: 1});
    let state = game.init.call();
    for event in ["", "<enter>", "<enter>", "<enter>", "<enter>"] {
        state = simulate(game, [event], #{from: state});
        assert_readable(game.view.call(state));
    }
    let words = guesser::standings(state);
    assert_eq([words.len(), words.count(|word| word.owner == "Computer 6")], [218, 3]);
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
    assert_eq(after.call("Eryc<enter>").players[0].feedback.text, "That try is not allowed");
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
