//! The bundled games and lessons replace no file that a user made, and pass on no escape sequence.

use std::collections::BTreeSet;
use std::fs;

use algoslate::interpreter::embedded::{LESSONS, in_folder};

use crate::common::{Desk, assert_mentions};

const DUMBBELL: &str = "A1 B1 B2 / A2 C1 C2";

fn pictures_in(desk: &Desk, folder: &str) -> BTreeSet<String> {
    let entries = fs::read_dir(desk.path(folder)).into_iter().flatten();
    let names = entries.map(|entry| entry.unwrap().file_name().to_string_lossy().into_owned());
    names.filter(|name| !name.starts_with('.')).collect()
}

/// Opens a drawing in geom, marks a point, saves, and gives geom's message.
fn save_in_geom(desk: &Desk, file: &str, x: i32) -> String {
    desk.eval(&format!(
        r#"import "algoslate/geom" as geom;
        if !exists("{file}") {{ write_workspace("{file}", workspace()); }}
        let state = simulate(geom::game("{file}"), []);
        state.w.mark([{x}, 0]);
        print(geom::command(state, "s").message);"#
    ))
}

#[test]
fn geom_leaves_alone_an_svg_that_it_did_not_draw() {
    for own in [&b"<svg>mine</svg>"[..], b"", b"\x1f\x8b\x00\xff"] {
        let desk = Desk::new();
        desk.write("logo.svg", own);
        for x in [1, 2] {
            assert_eq!(save_in_geom(&desk, "logo.yaml", x), "Saved logo.yaml and logo-2.svg.");
        }
        assert_eq!(fs::read(desk.path("logo.svg")).unwrap(), own);
        roxmltree::Document::parse(&desk.read("logo-2.svg")).unwrap();
    }
}

#[test]
fn geom_leaves_alone_its_own_svg_once_edited_and_that_of_another_drawing() {
    let desk = Desk::new();
    desk.write("logo.svg", "mine");
    save_in_geom(&desk, "logo.yaml", 1);
    let picture = desk.read("logo-2.svg");
    assert_mentions(&save_in_geom(&desk, "logo-2.yaml", 2), &["logo-2-2.svg"]);
    assert_eq!(desk.read("logo-2.svg"), picture);

    let edited = picture.replace("</svg>", "<text>by me</text></svg>");
    desk.write("logo-2.svg", &edited);
    assert_mentions(&save_in_geom(&desk, "./logo.yaml", 3), &["logo-3.svg"]);
    assert_eq!(desk.read("logo-2.svg"), edited);
}

#[test]
fn a_lesson_passes_over_files_that_have_the_names_of_its_pictures() {
    let desk = Desk::new();
    let mine = ["edit-distance/table.png", "edit-distance/table-2.png"];
    for path in mine {
        desk.write(path, "mine");
    }
    for _ in 0..2 {
        assert_mentions(&desk.run(&["run", "edit-distance"]).out, &["this picture is table-3.png"]);
        assert_eq!(mine.map(|path| desk.read(path)), ["mine"; 2]);
        assert_eq!(pictures_in(&desk, "edit-distance").len(), mine.len() + 3);
    }
}

#[test]
fn every_lesson_asks_for_a_place_for_each_picture() {
    // That one saves only where a request tells it to.
    for lesson in in_folder(LESSONS).filter(|lesson| lesson.name != "geom-env") {
        let code = lesson.text.lines().filter(|line| !line.trim_start().starts_with("print("));
        let count = |call| code.clone().filter(|line| line.contains(call)).count();
        assert_eq!(count("save("), count("pictures::place("), "{}", lesson.name);
        assert_eq!(count("write_"), 0, "{}", lesson.name);
    }
}

#[test]
fn apr_gives_each_layout_a_picture_of_its_own_on_every_run() {
    let long = "語".repeat(100);
    let longer = format!("{long}2");
    let names = ["a/b", "a b", "a-b-2", "Oval", "oval", "", ".", "nul", &long, &longer];
    let desk = Desk::new();
    desk.write("club.yaml", names.map(|name| format!("\"{name}\": {DUMBBELL}\n")).concat());
    for _ in 0..2 {
        let outcome = desk.run(&["run", "apr", "club.yaml"]);
        let pictures = pictures_in(&desk, "apr");
        let folded: BTreeSet<String> = pictures.iter().map(|name| name.to_lowercase()).collect();
        assert_eq!([pictures.len(), folded.len()], [names.len(); 2], "{outcome:?}");
        assert!(!folded.contains("nul.png"));
    }
}

#[test]
fn no_control_character_in_a_layout_reaches_the_terminal_or_a_file_name() {
    let is_control = |c: char| c.is_control() && c != '\n';
    for escaped in [r"\e[2J", r"\e]0;title\a", r"\u009b2J", r"\x7f", r"\0"] {
        let in_name = format!("\"a{escaped}\": {DUMBBELL}");
        let in_track = format!("oval: \"C1 A{escaped}1 B1 / A{escaped}2 B2 C2\"");
        for layouts in [&in_name, &in_track] {
            let desk = Desk::new();
            let outcome = desk.write("club.yaml", layouts).run(&["run", "apr", "club.yaml"]);
            assert!(layouts == &in_track || outcome.status == Some(0), "{outcome:?}");
            assert!(!outcome.out.contains(is_control), "{outcome:?}");
            assert!(!outcome.err.contains(is_control), "{outcome:?}");
            assert!(pictures_in(&desk, "apr").iter().all(|name| !name.contains(is_control)));
        }
    }
}

#[test]
fn no_control_character_in_a_list_of_names_reaches_the_terminal() {
    let out = Desk::new().eval(
        r#"import "algoslate/barista" as barista;
        let game = barista::game(#{names: ["Eric\x1b[2J"]});
        barista::print_results(simulate(game, ["<enter><enter><enter>", 2, 30]));"#,
    );
    assert_mentions(&out, &["Eric␛[2J: no match"]);
}
