//! Runs each `test_*` function of the scripts in this folder, and each function's documented
//! example, as a test of its own on a host with its files in memory. Every one runs twice: compiled,
//! and by Rhai's own evaluator.

#[path = "../it/in_process.rs"]
mod in_process;

use std::fs;
use std::path::{Path, PathBuf};

use algoslate::host::Limits;
use algoslate::interpreter::{Source, catalogue};
use algoslate::system::on_large_stack;
use algoslate::vm::Evaluator;
use in_process::InProcess;
use libtest_mimic::{Arguments, Trial};
use rhai::Engine;

/// The files of `tests/data` that the scripts read.
const FIXTURES: &[&str] =
    &["algorithms.rhai", "phonetic.tsv", "shapes.geom", "workspace-v1.yaml", "workspace-v2.yaml"];
/// As the command line has them by default.
const LIMITS: Limits = Limits { memory: 2 << 30, time: None };

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(in_project(folder)).unwrap();
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.extension().is_some_and(|found| found == extension));
    files.sort();
    files
}

fn run(inputs: Vec<Source>, evaluator: Evaluator) -> Result<(), String> {
    let place = InProcess::new();
    for name in FIXTURES {
        place.files.put(Path::new(name), fs::read(in_project("tests/data").join(name)).unwrap());
    }
    let mut interpreter = place.interpreter(Engine::new(), evaluator, LIMITS);
    // A script that is run alone keeps no variables, and is compiled differently for it.
    interpreter.keeps_variables = inputs.len() > 1;
    for input in inputs {
        drop(interpreter.run(input).map_err(|report| report.render(false))?);
    }
    Ok(())
}

fn both_ways(name: &str, inputs: &[Source]) -> [Trial; 2] {
    [(Evaluator::Compiler, "compiled"), (Evaluator::Walker, "walked")].map(|(evaluator, way)| {
        let inputs = inputs.to_vec();
        let trial = move || Ok(on_large_stack(move || run(inputs, evaluator))??);
        Trial::test(format!("{name}::{way}"), trial)
    })
}

fn examples_in(markdown: &str) -> Vec<&str> {
    markdown.split("```rhai\n").skip(1).filter_map(|block| block.split("```").next()).collect()
}

fn main() {
    let mut trials = Vec::new();
    for path in files_in("tests/scripts", "rhai") {
        let topic = path.file_stem().unwrap().to_string_lossy();
        let script = Source::new(path.display().to_string(), &fs::read_to_string(&path).unwrap());
        assert!(script.text.contains("fn test_"), "{topic} has no tests");
        for rest in script.text.split("fn test_").skip(1) {
            let name = rest.split('(').next().unwrap();
            let call = Source::new("<test>", &format!("test_{name}()"));
            trials.extend(both_ways(&format!("{topic}::{name}"), &[script.clone(), call]));
        }
    }
    for entry in catalogue::own() {
        for example in examples_in(&entry.doc) {
            let name = format!("example::{}", entry.signature);
            trials.extend(both_ways(&name, &[Source::new("example.rhai", example)]));
        }
    }
    for path in files_in("docs", "md").into_iter().chain([in_project("README.md")]) {
        let page = path.file_stem().unwrap().to_string_lossy();
        let code = examples_in(&fs::read_to_string(&path).unwrap()).concat();
        if page != "reference" && !code.is_empty() {
            trials
                .extend(both_ways(&format!("guide::{page}"), &[Source::new("guide.rhai", &code)]));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
