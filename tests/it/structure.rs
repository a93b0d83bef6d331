//! What the project promises of its own shape.

use std::fs;
use std::path::Path;

use crate::common::project_file;
use algoslate::interpreter::catalogue::{self, Entry};

fn code_in(folder: &Path) -> String {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .map(|path| if path.is_dir() { code_in(&path) } else { fs::read_to_string(path).unwrap() })
        .collect()
}

#[test]
fn imports_run_one_way() {
    let page = fs::read_to_string(project_file("docs/architecture.md")).unwrap();
    let layers: Vec<&str> =
        page.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    assert_eq!(
        layers.len(),
        fs::read_dir(project_file("src"))
            .unwrap()
            .filter(|entry| entry.as_ref().unwrap().path().is_dir())
            .count()
    );
    for (depth, layer) in layers.iter().enumerate() {
        for path in code_in(&project_file(&format!("src/{layer}"))).split("crate::").skip(1) {
            let names = path
                .strip_prefix('{')
                .map_or(path.split([':', ';']).next(), |group| group.split('}').next())
                .unwrap();
            let upward =
                names.split(',').map(str::trim).find(|name| layers[..depth].contains(name));
            assert_eq!(upward, None, "{layer} imports a layer above it");
        }
    }
}

#[test]
fn the_growth_benchmark_times_every_function() {
    const WAIT_FOR_A_PERSON: [&str; 2] = ["play", "read_line"];
    let cases = fs::read_to_string(project_file("tests/bench/growth.rhai")).unwrap();
    let called: Vec<&str> = cases
        .split('(')
        .filter_map(|before| before.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next())
        .collect();
    let names = catalogue::own().into_iter().filter(Entry::is_function).map(|entry| entry.name);
    let untimed: Vec<String> = names
        .filter(|name| {
            !called.contains(&name.as_str()) && !WAIT_FOR_A_PERSON.contains(&name.as_str())
        })
        .collect();
    assert_eq!(untimed, Vec::<String>::new());
}
