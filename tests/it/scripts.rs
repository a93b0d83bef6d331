//! The lessons and the reference. `tests/scripts` runs the examples and the guides.

use std::collections::HashSet;
use std::fs;

use algoslate::bindings::topics;
use algoslate::interpreter::embedded::{LESSONS, in_folder};
use algoslate::interpreter::{catalogue, help};

use crate::common::{Desk, project_file};

#[test]
fn every_function_has_a_doc_and_an_example() {
    for entry in catalogue::own() {
        assert!(!entry.summary().is_empty(), "{} has no doc", entry.signature);
        let has_example = entry.doc.contains("```rhai\n");
        assert!(has_example || !entry.is_function(), "{} has no example", entry.signature);
    }
}

#[test]
fn the_lessons_run_from_an_empty_folder() {
    for lesson in in_folder(LESSONS) {
        let outcome = Desk::new().run(&["run", lesson.name]);
        assert_eq!(outcome.status, Some(0), "{}: {}", lesson.name, outcome.err);
        assert!(!lesson.summary().is_empty() && !outcome.out.is_empty(), "{}", lesson.name);
    }
}

#[test]
fn the_reference_is_current() {
    let saved = fs::read_to_string(project_file("docs/reference.md")).unwrap();
    assert!(
        saved.lines().eq(help::reference().trim_end().lines()),
        "run: cargo run -- reference > docs/reference.md"
    );
}

#[test]
fn no_function_hides_another() {
    let mut seen = HashSet::new();
    for native in topics().flat_map(|topic| topic.functions) {
        for types in native.overloads() {
            assert!(seen.insert((native.name, types)), "{} is declared twice", native.signature());
        }
    }
}
