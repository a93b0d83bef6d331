//! Runs each `test_*` function of the scripts in this folder as a test of its own, on a host with
//! its files in memory.

#[path = "../it/in_process.rs"]
mod in_process;

use std::fs;
use std::path::{Path, PathBuf};

use algoslate::host::Limits;
use algoslate::interpreter::Source;
use algoslate::system::on_large_stack;
use in_process::InProcess;
use libtest_mimic::{Arguments, Trial};

/// The files of `tests/data` that the scripts read.
const FIXTURES: [&str; 3] = ["phonetic.tsv", "shapes.geom", "workspace-v1.yaml"];

/// As the command line has them by default.
const LIMITS: Limits = Limits { memory: 2 << 30, time: None };

fn tests_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests")
}

fn run(script: Source, test: &str) -> Result<(), String> {
    let place = InProcess::new();
    for name in FIXTURES {
        place.files.put(Path::new(name), fs::read(tests_folder().join("data").join(name)).unwrap());
    }
    let mut interpreter = place.interpreter(LIMITS);
    for source in [script, Source::new("<test>", &format!("{test}()"))] {
        drop(interpreter.run(source).map_err(|report| report.render(false))?);
    }
    Ok(())
}

fn trials_in(path: &Path) -> Vec<Trial> {
    let topic = path.file_stem().unwrap().to_string_lossy();
    let script = Source::new(path.display().to_string(), &fs::read_to_string(path).unwrap());
    let mut trials = Vec::new();
    for rest in script.text.split("fn test_").skip(1) {
        let name = rest.split('(').next().unwrap();
        let (script, test) = (script.clone(), format!("test_{name}"));
        let trial = move || Ok(on_large_stack(move || run(script, &test))??);
        trials.push(Trial::test(format!("{topic}::{name}"), trial));
    }
    assert!(!trials.is_empty(), "{topic} has no tests");
    trials
}

fn main() {
    let entries = fs::read_dir(tests_folder().join("scripts")).unwrap();
    let mut scripts: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    scripts.retain(|path| path.extension().is_some_and(|extension| extension == "rhai"));
    scripts.sort();
    let trials = scripts.iter().flat_map(|path| trials_in(path)).collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
