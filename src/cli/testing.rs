//! `algoslate test`: each `test_*` function passes unless it fails with an error.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::bail;
use crate::files;
use crate::game::scripted::Scripted;
use crate::host::Host;
use crate::interpreter::{Interpreter, Source};
use crate::support::Result;
use crate::support::text::printable;
use crate::system::{self, Disk, output};

/// Here `play` ends at once, so that a test can import a game's own file.
pub fn host() -> Rc<Host> {
    let host = system::host(Rc::new(Disk::default()), None);
    host.venue.borrow_mut().replay = Some(Scripted::new(Vec::new()));
    host
}

pub fn run(paths: &[PathBuf], fresh: impl Fn() -> Interpreter) -> Result<i32> {
    let mut files = Vec::new();
    for path in paths {
        if !path.exists() {
            bail!("there is no file or folder {}", path.display();
                "paths are relative to the working directory");
        }
        collect_scripts(path, &mut files)?;
    }
    let (mut passed, mut failed) = (0, 0);
    for path in files {
        let mut interpreter = fresh();
        let loaded = interpreter.read(&path).and_then(|source| interpreter.run(source));
        let functions = interpreter.user_functions();
        let mut names: Vec<String> =
            functions.iter().map(|function| function.name.to_string()).collect();
        names.retain(|name| name.starts_with("test_"));
        let outcomes: Box<dyn Iterator<Item = _>> = match loaded {
            Err(report) => Box::new([("(loading)".to_string(), Err(report))].into_iter()),
            Ok(_) => Box::new(names.into_iter().map(|name| {
                let call = Source { library: true, ..Source::new("<test>", &format!("{name}()")) };
                (name, interpreter.run(call))
            })),
        };
        for (name, outcome) in outcomes {
            output::line(&format!(
                "{} {} {name}",
                if outcome.is_ok() { "ok    " } else { "FAILED" },
                printable(&path.to_string_lossy())
            ));
            let Err(report) = outcome else {
                passed += 1;
                continue;
            };
            report.print();
            failed += 1;
            if report.is_final() || report.exit_status() > system::reports::FAILED {
                return Ok(report.exit_status());
            }
        }
    }
    output::line(&format!("{passed} passed, {failed} failed"));
    if passed + failed == 0 {
        output::notice(
            "No tests were found. A test is a function with no parameters, named like `fn \
             test_something()`.",
        );
    }
    Ok(i32::from(failed > 0 || passed == 0))
}

fn collect_scripts(path: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    if !path.is_dir() {
        files.push(path.into());
        return Ok(());
    }
    let entries = path.read_dir().map_err(|error| system::failure("read", path, &error))?;
    let mut inside: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    // A link to a folder could lead in a circle.
    inside.retain(|path| {
        if path.is_dir() { !path.is_symlink() } else { files::extension(path) == "rhai" }
    });
    inside.sort();
    inside.iter().try_for_each(|path| collect_scripts(path, files))
}
