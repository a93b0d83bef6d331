//! `new --full`: a bundled script together with the parts that it imports.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::interpreter::embedded::{self, Embedded, PARTS};
use crate::support::Result;

const IMPORT: &str = "import \"algoslate/";

/// The files to write: one, unless two parts have a function of the same name.
pub fn of(script: &Embedded, path: &Path) -> Result<Vec<(PathBuf, String)>> {
    let mut parts = Vec::new();
    add_parts(script.text, &mut parts)?;
    let texts = || std::iter::once(script.text).chain(parts.iter().map(|part| part.text));
    let mut seen = HashSet::new();
    if texts().flat_map(function_names).all(|name| seen.insert(name)) {
        let whole: Vec<String> = texts().map(without_imports).collect();
        let rule = format!("\n// {}\n", "-".repeat(97));
        return Ok(vec![(path.into(), whole.join(&rule))]);
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let local = |text: &str| text.replace(IMPORT, &format!("import \"{}-", stem.escape_debug()));
    let beside = parts
        .iter()
        .map(|part| (path.with_file_name(format!("{stem}-{}.rhai", part.name)), local(part.text)));
    Ok(std::iter::once((path.into(), local(script.text))).chain(beside).collect())
}

/// The part that a line imports, and the name that it goes by.
fn import(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix(IMPORT)?.strip_suffix(';')?.split_once("\" as ")
}

fn add_parts(text: &str, parts: &mut Vec<&'static Embedded>) -> Result<()> {
    for (name, _) in text.lines().filter_map(import) {
        if parts.iter().all(|part| part.name != name) {
            let part = embedded::find("bundled part", &[PARTS], name)?;
            parts.push(part);
            add_parts(part.text, parts)?;
        }
    }
    Ok(())
}

fn function_names(text: &str) -> HashSet<&str> {
    let lines = text.lines().map(|line| line.trim_start_matches("private "));
    lines.filter_map(|line| line.strip_prefix("fn ")?.split('(').next()).collect()
}

fn without_imports(text: &str) -> String {
    let kept = text.lines().filter(|line| import(line).is_none());
    let mut code: String = kept.map(|line| format!("{line}\n")).collect();
    for (_, alias) in text.lines().filter_map(import) {
        code = code.replace(&format!("{alias}::"), "");
    }
    code.replace("\n\n\n", "\n\n").replace("private fn ", "fn ").replace("//!", "//")
}
