//! Runs all the Rhai that the project ships: doc examples, guides and lessons.

use std::collections::HashSet;
use std::fs;

use algoslate::bindings::topics;
use algoslate::interpreter::embedded::{LESSONS, in_folder};
use algoslate::interpreter::{catalogue, help};
use rayon::prelude::*;

use crate::common::{Desk, project_file};

fn examples(markdown: &str) -> Vec<&str> {
    markdown.split("```rhai\n").skip(1).filter_map(|block| block.split("```").next()).collect()
}

fn run_all(scripts: Vec<(String, String)>) {
    assert!(!scripts.is_empty());
    let failure = |(name, code): &(String, String)| {
        let outcome = Desk::new().write("example.rhai", code).run(&["example.rhai"]);
        (outcome.status != Some(0)).then(|| format!("{name}:\n{}", outcome.err))
    };
    let failures: Vec<String> = scripts.par_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_function_has_an_example_that_runs() {
    let mut scripts = Vec::new();
    for entry in catalogue::own() {
        assert!(!entry.summary().is_empty(), "{} has no doc", entry.signature);
        assert!(
            !entry.is_function() || !examples(&entry.doc).is_empty(),
            "{} has no example",
            entry.signature
        );
        scripts.extend(
            examples(&entry.doc).into_iter().map(|code| (entry.signature.clone(), code.into())),
        );
    }
    run_all(scripts);
}

#[test]
fn the_guides_run() {
    let pages = fs::read_dir(project_file("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([project_file("README.md")]);
    let guides = pages.filter(|path| {
        path.extension().is_some_and(|ending| ending == "md") && !path.ends_with("reference.md")
    });
    run_all(
        guides
            .map(|path| {
                (path.display().to_string(), examples(&fs::read_to_string(path).unwrap()).concat())
            })
            .collect(),
    );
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
