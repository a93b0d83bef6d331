use algoslate::algo::geometry::workspace::{Finger, Mode, Workspace};
use algoslate::algo::geometry::{Motion, Shape, intersect};
use algoslate::formats::{problem, workspace};
use algoslate::support::Point;
use algoslate::support::Watch;
use algoslate::support::choice::Choice;
use algoslate::system::Disk;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::common::{Desk, assert_mentions, project_file, seeded};
use crate::terminal::Terminal;

const SHAPES: &str = include_str!("../data/shapes.geom");

/// On a small grid, so that tangents, shared ends and overlaps are common.
fn point() -> impl Strategy<Value = Point> {
    (-4..=4, -4..=4).prop_map(|(x, y)| Point::new(f64::from(x), f64::from(y)))
}

fn shape() -> impl Strategy<Value = Shape> {
    let any =
        (0..7, point(), point(), point(), 0..8, 1..8).prop_map(|(kind, a, b, c, from, more)| {
            match kind {
                0 => Shape::Point(a),
                1 => Shape::Segment(a, b),
                2 => Shape::Line(a, b),
                3 => Shape::Ray(a, b),
                4 => Shape::Circle { centre: a, radius: a.distance(b) },
                5 => Shape::arc(
                    a,
                    a.distance(b),
                    f64::from(45 * from),
                    f64::from(45 * (from + more)),
                ),
                _ => Shape::Polygon(vec![a, b, c]),
            }
        });
    any.prop_filter_map("degenerate", |shape| shape.checked().ok())
}

#[derive(Debug, Clone)]
enum Act {
    Touch(Vec<Finger>),
    Tap(Point),
    Mode(Mode),
    Stamp,
    Undo,
    Redo,
}

fn act() -> impl Strategy<Value = Act> {
    let place = || point().prop_map(|p| p * 3.1);
    let fingers = |places: Vec<Point>| {
        Act::Touch(places.into_iter().zip(0..).map(|(at, id)| Finger { id, at }).collect())
    };
    prop_oneof![
        10 => place().prop_map(move |p| fingers(vec![p])),
        4 => prop::collection::vec(place(), 0..3).prop_map(fingers),
        2 => place().prop_map(Act::Tap),
        3 => select(Mode::ALL).prop_map(|(_, mode)| Act::Mode(mode)),
        2 => select(vec![Act::Stamp, Act::Undo, Act::Redo]),
    ]
}

fn after(mut workspace: Workspace, acts: &[Act]) -> Workspace {
    for act in acts {
        match act {
            Act::Touch(fingers) => workspace.touch(fingers),
            Act::Tap(at) => workspace.tap(*at),
            Act::Mode(mode) => workspace.set_mode(*mode),
            Act::Stamp => assert_eq!(workspace.stamp().is_ok(), workspace.paper().is_some()),
            Act::Undo => workspace.undo(),
            Act::Redo => workspace.redo(),
        }
    }
    workspace
}

fn with_shapes() -> Workspace {
    let mut workspace = Workspace::default();
    workspace.set_problem(&problem::parse(SHAPES).unwrap());
    workspace
}

fn sheet(workspace: &Workspace) -> String {
    let drawn: Vec<_> = workspace.drawn().collect();
    format!(
        "{:?}",
        (workspace.ruler(), workspace.protractor(), workspace.paper(), workspace.bodies(), drawn)
    )
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn crossings_lie_on_both_shapes_and_move_with_them(
        a in shape(),
        b in shape(),
        turn in 0.0..360.0,
        power in -6..=6,
    ) {
        let found = intersect(&a, &b);
        prop_assert!(found.iter().all(|&p| a.distance_to(p) < 1e-6 && b.distance_to(p) < 1e-6));
        prop_assert_eq!(found.len(), intersect(&b, &a).len());
        let size = 10_f64.powi(power);
        let shift = Point::new(31.0, -7.0) * size;
        let motion = Motion { axis: Point::heading(turn) * size, mirrored: false, shift };
        let moved = intersect(&motion.shape(&a), &motion.shape(&b));
        prop_assert_eq!(found.len(), moved.len());
        for (&p, q) in found.iter().zip(moved) {
            prop_assert!(motion.point(p).distance(q) < 1e-6 * size);
        }
        prop_assert_eq!(a.contains(&b), motion.shape(&a).contains(&motion.shape(&b)));
        prop_assert!(a.ratio_to(&motion.shape(&a)).is_some());
    }

    #[test]
    fn no_two_points_are_nearer_than_their_shapes(a in shape(), b in shape(), probe in point()) {
        let gap = a.distance(&b);
        let mut near = a.nearest(probe);
        for _ in 0..20 {
            near = a.nearest(b.nearest(near));
        }
        prop_assert!(gap <= b.distance_to(near) + 1e-6);
        prop_assert!(gap < 1e-6 || intersect(&a, &b).is_empty());
    }

    #[test]
    fn a_damaged_problem_is_read_back_exactly_or_refused_with_its_place(
        edits in prop::collection::vec(
            (any::<Index>(), 0..6_usize, "[-0-9.e{}(),=\"“\\\\#\n\r aé語]{0,3}|pos|Text|true|1e999"),
            1..4,
        ),
    ) {
        let mut letters: Vec<char> = SHAPES.chars().collect();
        for (at, cut, insert) in edits {
            let at = at.index(letters.len());
            letters.splice(at..(at + cut).min(letters.len()), insert.chars());
        }
        match problem::parse(&String::from_iter(letters)) {
            Ok(read) => prop_assert_eq!(problem::parse(&read.to_string()), Ok(read)),
            Err(error) => {
                let message = error.to_string();
                prop_assert!(message.starts_with("line ") && message.contains("hint: "));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_workspace_saved_at_any_moment_carries_on(
        acts in prop::collection::vec(act(), 1..60),
        cut in any::<Index>(),
    ) {
        let (first, rest) = acts.split_at(cut.index(acts.len()));
        let (desk, halfway) = (Desk::new(), after(with_shapes(), first));
        workspace::write(&Disk::default(), &desk.path("w.yaml"), &halfway).unwrap();
        let reopened = workspace::read(&Disk::default(), &desk.path("w.yaml")).unwrap();
        prop_assert_eq!(after(reopened, rest), after(halfway, rest));
    }

    #[test]
    fn everything_can_be_undone_and_redone(acts in prop::collection::vec(act(), 1..80)) {
        let done = after(after(with_shapes(), &acts), &[Act::Touch(Vec::new())]);
        let undone = after(done.clone(), &vec![Act::Undo; done.undos()]);
        prop_assert_eq!(sheet(&undone), sheet(&with_shapes()));
        prop_assert_eq!(sheet(&after(undone, &vec![Act::Redo; done.undos()])), sheet(&done));
    }
}

#[test]
fn an_edited_workspace_file_is_refused_or_safe() {
    let good = std::fs::read_to_string(project_file("tests/data/workspace-v1.yaml")).unwrap();
    let desk = Desk::new();
    for (from, to, complaint) in [
        ("version: 1", "version: 3", "version 3"),
        ("zoom: 20.0", "zoom: 0", "zoom"),
        ("length: 5.0", "length: .nan", "length"),
        ("radius: 5.0", "radius: -5.0", "radius"),
        ("mode: draw", "mode: paint", "paint"),
    ] {
        desk.write("w.yaml", good.replace(from, to));
        assert_mentions(&desk.error("read_workspace(\"w.yaml\")"), &["w.yaml", complaint]);
    }
    desk.write("w.yaml", good.replace("!shape 0", "!shape 99").replace("at: 0", "at: 99"));
    assert_eq!(
        desk.eval(
            "let w = read_workspace(\"w.yaml\"); for i in 0..99 { w.undo(); } draw(w); w.undos"
        ),
        "0"
    );
}

#[test]
fn a_bad_problem_file_stops_geom_before_it_starts() {
    let outcome = Desk::new()
        .write("bad.geom", "\nCircle { pos = (0, 0) }")
        .run(&["run", "geom", "bad.geom"]);
    assert_eq!(outcome.status, Some(1));
    assert_mentions(&outcome.err, &["bad.geom: line 2, column 1", "`r`"]);
}

#[test]
fn a_mouse_drawing_outlives_a_syntax_error_and_is_saved() {
    let desk = Desk::new();
    desk.write("p.geom", "Text { pos = (0, 9), text = first }").write("drawing.svg", "mine");
    let mut terminal = Terminal::open(&desk, &["--watch", "run", "geom", "p.geom"]);
    // The answer to a key shows that the game has had the terminal's size.
    terminal.expect("first").send("n").expect("Snap off");
    let (rows, cols) = terminal.parser.screen().size();
    let (col, row) = (cols.get() / 2 + 1, rows.get() / 2 + 1);
    terminal.send("/").expect("Pencil");
    terminal.send(&format!(
        "\x1b[<0;{col};{row}M\x1b[<32;{end};{row}M\x1b[<0;{end};{row}m",
        end = col + 8
    ));
    terminal.send("n").expect("Snap on");
    desk.write("p.geom", "Text { pos = (0, 9), text = }");
    terminal.expect("line 1, column 29").expect("first");
    desk.write("p.geom", "Text { pos = (0, 9), text = second }");
    terminal.expect("second").send("s").expect("Saved drawing-2.yaml");
    assert_eq!(desk.eval("read_workspace(\"drawing-2.yaml\").lines.len()"), "1");
    assert_eq!(desk.read("drawing.svg"), "mine");
}

#[test]
fn a_drawing_outlives_a_kill_and_is_offered_again() {
    let desk = Desk::new();
    let mut terminal = Terminal::open(&desk, &["run", "geom"]);
    terminal.expect("Copy segment").send("b").expect("Drag from the centre");
    terminal.send("\x1b[<64;30;8M\x1b[<0;30;8M\x1b[<32;40;8M\x1b[<0;40;8m").expect("same opening");
    drop(terminal);
    let mut terminal = Terminal::open(&desk, &["run", "geom", "blank"]);
    terminal.expect("was not saved").send("\r").expect("same opening");
    terminal.send("s").expect("Saved drawing.yaml");
    assert_eq!(desk.eval("read_workspace(\"drawing.yaml\").arcs.len()"), "1");
}

/// Were x and y scaled even a hair apart, each circle would reach the browser as a hundred points.
#[test]
fn the_geom_screen_keeps_circles_round_at_any_size() {
    let desk = Desk::new();
    for (cols, rows) in [(125, 50), (97, 31), (48, 44)] {
        desk.eval(&format!(
            r#"import "algoslate/geom" as geom;
            let circles = to_array(1..=9).map(|radius| circle([0, 0], radius));
            let state = geom::start(workspace(circles));
            let resize = #{{type: "resize", cols: {cols}, rows: {rows}}};
            geom::view(geom::update(state, resize)).save("screen.svg");"#
        ));
        assert!(desk.read("screen.svg").matches("<circle").count() >= 9, "{cols} by {rows}");
    }
}

#[test]
fn saving_an_opened_drawing_redraws_only_a_picture_that_is_beside_it() {
    let desk = Desk::new();
    desk.eval(r#"import "algoslate/geom" as geom; geom::saved(geom::start(workspace()));"#);
    let stale = desk.read("drawing.svg");
    for (name, saved) in
        [("drawing", "Saved drawing.yaml and drawing.svg."), ("alone", "Saved alone.yaml.")]
    {
        desk.eval(&format!("write_workspace(\"{name}.yaml\", workspace([circle([0, 0], 3)]))"));
        let mut terminal = Terminal::open(&desk, &["run", "geom", &format!("{name}.yaml")]);
        terminal.expect("Snap on").send("s").expect(saved);
    }
    assert_ne!(desk.read("drawing.svg"), stale);
    assert_eq!(desk.eval("exists(\"alone.svg\")"), "false");
}

/// The area and the centroid of what a polygon on the small grid contains, by counting samples.
fn sampled_inside(polygon: &Shape) -> (f64, Point) {
    const STEP: f64 = 1.0 / 8.0;
    let mut inside = Vec::new();
    for row in -32..32 {
        for col in -32..32 {
            // Off the middle, so that no sample lies on a side.
            let p = Point::new(f64::from(col) + 0.4871, f64::from(row) + 0.5237) * STEP;
            if polygon.contains(&Shape::Point(p)) {
                inside.push(p);
            }
        }
    }
    (inside.len() as f64 * STEP * STEP, Point::mean(&inside))
}

/// Whether any two sides meet, apart from neighbours at their corner.
fn has_sides_that_meet(polygon: &Shape) -> bool {
    let sides = polygon.pieces();
    let last = sides.len() - 1;
    let meet = |i: usize, j: usize| (i, j) != (last, 0) && sides[i].distance(&sides[j]) < 1e-6;
    (2..=last).any(|i| (0..i - 1).any(|j| meet(i, j)))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_polygon_is_measured_rightly_or_refused(
        corners in prop::collection::vec(point(), 4..7),
        turn in 0.0..360.0,
    ) {
        let Ok(polygon) = Shape::Polygon(corners).checked() else { return Ok(()) };
        let (area, centre) = sampled_inside(&polygon);
        for degrees in [0.0, turn] {
            let motion = Motion::turn(degrees, Point::new(31.0, -7.0));
            let turned = motion.shape(&polygon);
            if turned.check_simple("area", Watch::idle()).is_ok() {
                prop_assert!((turned.area() - area).abs() < 0.03 * polygon.length());
                prop_assert!(area < 4.0 || turned.centre().distance(motion.point(centre)) < 0.25);
            } else {
                prop_assert!(has_sides_that_meet(&polygon));
            }
        }
    }
}

#[test]
fn a_polygon_that_crosses_itself_has_no_area_centre_or_angles() {
    let desk = Desk::new();
    for (corners, place) in [
        ("[[0, 0], [5, 0], [0, 3], [5.1, 3]]", "(2.52"),
        // Through a corner that is given twice, and through an upright side.
        ("[[0, 0], [1, 1], [2, 2], [2, 0], [1, 1], [0, 2]]", "(1, 1)"),
        ("[[0, 0], [0, 4], [-1, 2], [1, 2]]", "(0, 2)"),
        // A five-pointed star, and a triangle that is gone round twice.
        ("[0, 2, 4, 1, 3].map(|i| point(1, 0).turned(72 * i))", "near"),
        ("[[0, 0], [4, 0], [0, 3], [0, 0], [4, 0], [0, 3]]", "near"),
    ] {
        for measure in ["area", "centre", "angles"] {
            let report = desk.error(&format!("polygon({corners}).{measure}"));
            assert_mentions(&report, &["crosses itself", place, "in order"]);
        }
    }
    let spike = desk.error("polygon([[0, 0], [4, 0], [4, 4], [2, 2], [4, 4], [0, 4]]).angles");
    assert_mentions(&spike, &["doubles back at corner 3"]);
}

#[test]
fn a_polygon_that_only_touches_itself_is_measured() {
    let script = "
        let ring = polygon([
            [0, 0], [4, 0], [4, 4], [0, 4], [0, 0], [1, 1], [1, 3], [3, 3], [3, 1], [1, 1],
        ]);
        assert_near(ring.centre, point(2, 2));
        assert([2, 2] !in ring && [0.5, 2] in ring);
        let wings = polygon([[0, 0], [1, 1], [2, 0], [2, 2], [1, 1], [0, 2]]);
        let bow = polygon([[0, 0], [5, 0], [0, 3], [5.1, 3]]);
        assert([2.5, 0.5] in bow && [2.5, 2.5] in bow && [0.5, 1.5] !in bow);
        assert_near([ring.area, ring.turned(33).area, wings.area], [12, 12, 2]);";
    Desk::new().eval(script);
}

#[test]
fn one_bent_tooth_is_found_in_a_long_comb_at_any_angle() {
    let zigzag = |i: i32| Point::new(f64::from(i % 2 * 500), f64::from(i));
    let mut corners: Vec<Point> = (0..=1000).map(zigzag).collect();
    corners.extend([Point::new(-1.0, 1000.0), Point::new(-1.0, 0.0)]);
    let comb = Shape::Polygon(corners.clone());
    corners[401].y += 3.0;
    let bent = Shape::Polygon(corners);
    for degrees in [0.0, 33.0, 45.0, 90.0] {
        let motion = Motion::turn(degrees, Point::ZERO);
        assert!(motion.shape(&comb).check_simple("area", Watch::idle()).is_ok(), "{degrees}");
        assert!(motion.shape(&bent).check_simple("area", Watch::idle()).is_err(), "{degrees}");
    }
}
