// Times the functions on inputs of size n and 10 n, and marks any that grow faster than their job.
//
//     algoslate PATH/TO/growth.rhai "$PWD" [WORD]      (from an empty folder: it writes files)
//
// A case's `power` is the power of n that its job needs. Each call's value is also printed, and
// `picture` draws it. A function that takes no input of variable size is timed n times in a loop.

const WORDS = `let w = (dataset("english") + dataset("english").map(|x| x + "s")).extract(0, n);`;
const TEXTS = `
    let all = dataset("english").join(" ");
    let a = all.sub_string(0, n);
    let b = all.sub_string(n, n);
`;
const EDGES = `let e = (1..n).map(|i| [i, random(i)]); let g = digraph(e);`;
const POINTS = `let p = (0..n).map(|i| point(cos(6.28 * i / n), sin(6.28 * i / n)) * n);`;

fn each(code) { `for i in 0..n { ${code}; }` }

const CASES = [
    #{
        n: 20000,
        power: 1,
        setup: `let total = |a| { let sum = 0; for x in a { sum += x; } sum };
            let t = trace(total, [to_array(0..n)]);`,
        calls: [
            "trace(total, [to_array(0..n)])", "t.steps[-1]", "variables(t, -1)", "picture(t)",
            "growth(total, |size| [to_array(0..size)], #{sizes: [n / 4, n / 2, n]})",
        ],
    },
    #{
        n: 20000,
        power: 1,
        setup: WORDS + `let r = w.map(|x| #{word: x, size: x.len()}); let m = counts(w);`,
        calls: [
            "shuffle(w)", "sample(w, n / 2)", "sum(r, `size`)", "mean(r, `size`)", "min(w)",
            "max(w)", "sorted(w)", "reversed(w)", "unique(w)", "count(w, `cat`)", "counts(w)",
            "group_by(r, `size`)", "entries(m)", "enumerate(w)", "zip(w, w)", "to_array(0..n)",
            "repeat([1], n)", "join(w, ` `)", "pad_left(1, n)", "pad_right(1, n)",
            "assert_eq(r, r)", "assert_near(m, m)", "write_text(`f.txt`, join(w, \"\\n\"))",
            "read_text(`f.txt`)", "read_lines(`f.txt`)", "read_list(`f.txt`)",
            "write_csv(`f.csv`, r)", "read_csv(`f.csv`)", "write_yaml(`f.yaml`, r)",
            "read_yaml(`f.yaml`)", "from_json(m.to_json())", "r.map(`word`)",
            "show(r.extract(0, n / 200))", "lexicon(w)", "lexicon(w).contains(`cat`)",
            "nearest(`cat`, w)", "nearest(`cat`, w, #{max: 99})", "phonetic(w, `metaphone`)",
            "phonetic(w, `caverphone`)", "phonetic_groups(w, `soundex`)",
            "picture(histogram(r.map(|x| x.size)))", "picture(line_chart(r.map(|x| x.size)))",
            "picture(scatter(r.map(|x| x.size)))",
        ],
    },
    #{
        n: 5000,
        power: 1,
        setup: TEXTS,
        calls: [
            "hamming(a, b)", "jaro(a, b)", "jaro_winkler(a, b)", "soundex(a)", "nysiis(a)",
            "metaphone(a)", "refined_soundex(a)", "double_metaphone(a)", "caverphone(a)",
            "cologne(a)", "match_rating(a)", "daitch_mokotoff(a)", "sounds_like(a, b, `nysiis`)",
            "graphemes(a)", "text_width(a)", "shorten(a, n / 2)", "textbook_soundex(a)",
            "trimmed(a)", "replaced(a, ` `, ``)", "wrap(a, 70)", "wrap(replaced(a, ` `, ``), 70)",
        ],
    },
    #{
        n: 2000,
        power: 2,
        setup: TEXTS,
        calls: [
            "levenshtein(a, b)", "indel(a, b)", "osa(a, b)", "damerau(a, b)", "lcs_length(a, b)",
            "similarity(a, b)", "token_sort(a, b)", "token_set(a, b)", "partial(a, b)",
        ],
    },
    #{
        n: 150,
        power: 2,
        setup: TEXTS,
        calls: [
            "edit_distance(a, b, #{insert: 2})", "edit_table(a, b, #{metric: `damerau`}).edits",
            "picture(edit_table(a, b))", "memo_edit_distance(a, b)",
            "picture(call_tree(memo_edit_distance(a, b)))", "phonetic_steps(a, `nysiis`)",
        ],
    },
    #{
        n: 20,
        power: 2,
        setup: TEXTS,
        calls: [
            "textbook_levenshtein(a, b)", "textbook_lcs_length(a, b)", "textbook_indel(a, b)",
            "textbook_similarity(a, b)", "textbook_osa(a, b)", "textbook_damerau(a, b)",
            "textbook_hamming(a, b)", "textbook_jaro(a, b)", "textbook_jaro_winkler(a, b)",
        ],
    },
    #{
        n: 400,
        power: 2,
        setup: WORDS + POINTS + `let m = distance_matrix(w);`,
        calls: [
            "distance_matrix(w, #{metric: `jaro`}).sum()", "picture(heatmap(m))", "layout(w)",
            "layout(m)", "repulse(p)", "layout(w, #{method: `guesser`, steps: 5})",
            "layout(w, #{steps: 0}).stress", "m.map(|row| max(row))", "attract(p, m)",
            "picture(link(w, sorted(w)))", "picture(cluster(w))",
        ],
    },
    #{
        n: 3000,
        power: 1,
        setup: EDGES + `
            write_text("g.txt", e.map(|x| x.join(" ")).join("\n"));
            let map = layout(g, #{steps: 1});
            let r = reachability(g);
        `,
        calls: [
            "graph(e)", "digraph(e)", "read_graph(`g.txt`)", "g.edges", "layout(g)",
            "layout(g, #{method: `spring`, steps: 5})", "map.positions", "picture(map)",
            "map.step()", "map.settle()", "reachability(g).count()", "picture(r)",
            "strong_components(g)", "r.reaching(0)", each("g.neighbours(i)"),
            each("map.position(i)"), each("map.pin(i, [0, 0]); map.unpin(i)"),
            each("r.reaches(i, 0)"), each("r.reached_from(i)"), each("r.path(i, 0)"),
            each("let copy = [g, map, r]"),
        ],
    },
    #{
        n: 3000,
        power: 1,
        setup: `
            let e = (1..n).map(|i| [i / 2, i, 1 + i % 7]);
            let tree = digraph(e);
            let roads = graph(e);
            write_graph("g.dot", tree);
        `,
        calls: [
            "write_graph(`g.dot`, tree)", "read_graph(`g.dot`)", "shortest_path(roads, 0, n - 1)",
            "transitive_reduction(tree)", "layout(tree, #{method: `tree`})",
            "layout(tree, #{method: `layers`})", "textbook_bfs(tree, 0)", "textbook_dfs(tree, 0)",
            "textbook_dijkstra(tree, 0)", "textbook_topological_sort(tree)",
            "textbook_spanning_tree(roads, 0)", "for x in e { tree.weight(x[0], x[1]); }",
            "for x in e { tree.label(x[0], x[1]); }",
        ],
    },
    #{
        n: 100,
        power: 3,
        setup: EDGES,
        calls: [
            "closure_steps(g).marks(1)", "picture(closure_steps(g))",
        ],
    },
    #{
        n: 5000,
        power: 1,
        setup: `
            let r = random_railway(n);
            write_text("r.txt", r.text);
            write_yaml("r.yaml", #{a: r.text});
            let ends = r.points;
        `,
        calls: [
            "random_railway(n)", "railway(r.text).is_apr()", "read_railway(`r.txt`)",
            "read_railways(`r.yaml`)", "r.reason", "r.route(ends[0], ends[-1])",
            "train(r).settings_after(1)",
        ],
    },
    #{
        n: 16,
        power: 2,
        setup: `let r = random_railway(n);`,
        calls: [
            "picture(r)",
        ],
    },
    #{
        n: 2000,
        power: 1,
        setup: POINTS + `let s = polygon(p); let c = circle([1, 0], n);`,
        calls: [
            "polygon(p)", "intersect(s, c)", "distance(s, [0, 0])", "closest_point(s, [0, 0])",
            "contains(s, [0, 0])", "s.area", "moved(s, [1, 1])", "turned(s, 9)", "scaled(s, 2)",
            "mirrored(s, line([0, 0], [1, 1]))", "picture(sketch(p))",
            each("segment([0, 0], [1, i]); line([0, 0], [1, i]); ray([0, 0], [1, i]); "
                + "arc([0, 0], 1, 0, 9); angle([0, 1], [0, 0], [1, 0])"),
        ],
    },
    #{
        n: 90,
        power: 2,
        setup: POINTS + `let s = polygon(p);`,
        calls: [
            "congruent(s, turned(s, 9))", "similar(s, scaled(s, 2))",
        ],
    },
    #{
        n: 200,
        power: 1,
        setup: POINTS + `
            let places = p.map(|x| x.x.fixed(3) + ", " + x.y.fixed(3));
            let text = places.map(|place| "Circle { pos = (" + place + "), r = 2 }").join(" ");
            let w = workspace(problem(text));
        `,
        calls: [
            "problem(text)", "write_problem(`p.txt`, problem(text))", "read_problem(`p.txt`)",
            "workspace(problem(text))", "picture(w)", "write_workspace(`w.yaml`, w)",
            "read_workspace(`w.yaml`)", "w.set_problem(problem(text))", "w.snapped([1, 1])",
            "w.drag([0, 0], [3, 3])", "w.touch([#{id: 1, x: 3, y: 3}]); w.touch([])",
            "w.tap([1, 1])", "w.erase([9, 9])",
            "w.trace(w.shapes); w.move_paper([1, 1]); w.flip_paper(); "
                + "w.set_mode(`paper`); w.flip([0, 0]); w.stamp(); w.clear_paper()",
            "gesture_diagram(w)", "parse_workspace(w.yaml)", "w.clear()",
        ],
    },
    #{
        n: 500,
        power: 1,
        setup: `let w = workspace();`,
        calls: [
            each("w.place_ruler([0, i], [3, i]); w.rule(); w.swing(); w.move_ruler([1, i]); "
                + "w.add_text([i, 9], `x`)"),
            each("w.set_mode(`draw`); w.set_pencil(`ray`); w.set_snap(true); "
                + "w.set_view([0, 0], [9, 9], 20); w.undo(); w.redo()"),
            each("w.move_protractor([i, 0]); w.read_angle([-1, 5]); w.fold([0, 0], [1, i])"),
            "w.mark([0, 7]); w.rename(`A`, `M`)",
        ],
    },
    // Each new point or step is compared with the earlier ones, for its name and for whether it is
    // there already.
    #{
        n: 100,
        power: 2,
        setup: `let w = workspace();`,
        calls: [
            each("w.mark([i, 7]); w.mark_angle(i / 3.0)"),
        ],
    },
    #{
        n: 8,
        power: 2,
        setup: `
            let t = task("midpoint");
            let c = solution("midpoint");
            let d = construction(t);
            let e = d;
        `,
        calls: [
            each("c.pick(`P${i}`, [i, 9 + i * i % 7]); c.line((), `A`, `P${i}`); "
                + "c.circle(`k${i}`, `P${i}`, `A`); c.meet((), `k${i}`, `a`)"),
            each("d.pick(`P${i}`, [i, 9 + i * i % 7]); d.perpendicular_bisector((), `A`, `P${i}`)"),
            "e.record(c.steps.map(`shape`))", "c.steps", "c.captions", "check(t, c)",
            "c.replay(#{A: [0, 0], B: [9, 1]})", "picture(draw(c, #{show: `figure`}))",
        ],
    },
    #{
        n: 5,
        power: 1,
        setup: `let c = construction(#{m: line([0, 0], [4, 0]), A: [0, 0], B: [4, 0], P: [1, 2]});`,
        calls: [
            each("let d = c; d.compass((), `P`, `A`, `B`); "
                + "d.angle_bisector((), `P`, `A`, `B`); d.perpendicular((), `m`, `P`); "
                + "d.parallel((), `m`, `P`)"),
            each("tasks(); solve(task(`angle-60`)); task(`angle-60`).varied(i)"),
            each("help(`nearest`); exists(`.`); wait_for_enter()"),
            each("dry_run(|| 1); try { fail(`a`, `b`) } catch {}"),
            each("let q = deque([1]); q.push(2); q.push_front(0); q.pop(); q.pop_front()"),
            each("let h = heap([1]); h.peek(); h.len(); h.is_empty(); deque([1]).shift()"),
            each("[1, 2].swap(0, 1)"),
        ],
    },
    #{
        n: 1000,
        power: 1,
        setup: POINTS + `let f = figure();`,
        calls: [
            each("f.line([0, 0], p[i]); f.dot(p[i]); f.text(p[i], i); "
                + "f.rect(p[i], p[i] + [1, 1]); f.circle(p[i], 1); f.arrow(p[i], p[i] * 2)"),
            "f.path(p); f.polygon(p); f.arc([0, 0], 1, 0, 9)", "picture(f)", "f.save(`f.svg`)",
            "draw(f, #{theme: `dark`})", "f.save(`f.pdf`)",
            each("f.mark_angle([-1, 0], p[i], [0, -1]); f.mark_length([-1, 0], p[i])"),
            each("tex(`x^{${i}}`)"),
            "let g = figure(); g.add(f); g.inset([0, 0], [9, 9], f); picture(g)",
            "let g = figure(); for x in p { g.label(x, `word`); } picture(g)",
            "picture(bar_chart(to_array(0..n)))", "picture(draw(p.map(|x| [x.x])).size)",
        ],
    },
    #{
        n: 10,
        power: 1,
        setup: `let frames = (0..n).map(|i| bar_chart([1, i + 1]));`,
        calls: [
            "picture(panels(frames))", "save(frames, `f.gif`)", "worksheet(frames).save(`f.pdf`)",
        ],
    },
    #{
        n: 2000,
        power: 1,
        setup: `
            let game = #{init: || 0, update: |s, e| s + 1, view: |s| figure()};
            let t = edit_table("a", "b");
            let m = distance_matrix(["a"]);
        `,
        calls: [
            "simulate(game, [repeat(`x`, n)])",
            "memoize(|me, k| if k == 0 { 0 } else { me.call(k - 1) }).call(n / 10)",
            each("assert(true); seed(i); random(); fixed(i, 2); with_commas(i); t.cell(1, 1); "
                + "m[0].len(); quit(1); save_score(1, `a`, `b`, 1)"),
            each("handle(menu([1]), #{}); timer(1); rounds(2).keep_best(1).next_round(); "
                + "settings(#{a: 1}, #{}); check_setting(#{a: 1}, `a`, 1..=2)"),
        ],
    },
    #{
        n: 20,
        power: 1,
        setup: "",
        calls: [
            each("screen(`a`).add(banner(`a`, [0, 0], 1)); "
                + "widget_figure(line_editor(#{}), [0, 0], `red`); "
                + "draw(page([today()])); dry_run(|| remember(`a`, recall(`a`))); "
                + "railway(`A1 B1 B2 / A2 C1 C2`).rewired(`A1`, `C1`).along(`A1`, 0.5); "
                + "scores_figure(#{scores: []}, [0, 0])"),
            each("make_folder(`.`); high_scores(`none`); railways(2); dataset(`karate`)"),
        ],
    },
];

/// The seconds that each call takes, or its error.
/// Closures need a file, so the case is written to one.
fn seconds(number, n, setup, calls) {
    let script = `
        fn picture(value) { save(value, "f.png", #{scale: 1}) }
        seed(1);
        let n = ${n};
        ${setup}
        let times = [];
    `;
    for code in calls {
        let timed = "let start = timestamp(); let value = { " + code + " }; "
            + "value.to_string(); times.push(start.elapsed);";
        script += "\ntry { " + timed + " } catch (error) { times.push(error); }";
    }
    let file = `${ARGS[0]}/case-${number}-${n}.rhai`;
    write_text(file, script + "\nexport times;");
    import file as measured;
    measured::times
}

let suspects = 0;
for (job, number) in CASES {
    let calls = job.calls;
    if ARGS.len() > 1 && ARGS[1] !in calls.join(" ") { continue; }
    let small = seconds(number, job.n, job.setup, calls);
    let large = seconds(number, 10 * job.n, job.setup, calls);
    for (code, i) in calls {
        if type_of(small[i]) != "f64" || type_of(large[i]) != "f64" {
            print(`FAILED ${code}: ${small[i]} / ${large[i]}`);
            suspects += 1;
            continue;
        }
        // Room for a logarithm and for falling out of the caches; very short times are noise.
        let is_suspect = large[i] > 0.02 && large[i] / small[i] > 3 * 10 ** job.power;
        if is_suspect { suspects += 1; }
        let times = [small[i], large[i]].map(|time| fixed(time * 1000, 1).pad_left(9)).join("");
        let flag = if is_suspect { "SLOW" } else { "    " };
        print(`${flag}${pad_left(job.n, 6)}${times} ms  ${shorten(code, 80)}`);
    }
}
assert_eq(suspects, 0, "calls that failed, or grew faster than their job");
