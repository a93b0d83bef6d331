//! What the project promises of its own shape.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use algoslate::interpreter::catalogue::{self, Entry};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::common::project_file;

/// The names from the crate's root down to a module or an item.
type ModulePath = Vec<String>;

fn entries_of(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn folders_in(folder: &str) -> BTreeSet<String> {
    let folders = entries_of(&project_file(folder)).into_iter().filter(|path| path.is_dir());
    folders.map(|path| path.file_name().unwrap().to_string_lossy().into()).collect()
}

fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in entries_of(folder) {
        if path.is_dir() {
            files.extend(files_under(&path, extension));
        } else if path.extension().is_some_and(|ending| ending == extension) {
            files.push(path);
        }
    }
    files
}

fn is_punctuation(token: &TokenTree, sign: char) -> bool {
    matches!(token, TokenTree::Punct(found) if found.as_char() == sign)
}

/// The tokens after a leading `::`, if there is one.
fn after_separator(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    let [first, second, rest @ ..] = tokens else { return None };
    (is_punctuation(first, ':') && is_punctuation(second, ':')).then_some(rest)
}

/// Every path that the `use` tree at the start of `tokens` stands for, below `base`.
fn expand(tokens: &[TokenTree], mut base: ModulePath) -> Vec<ModulePath> {
    match tokens {
        [TokenTree::Ident(name), rest @ ..] => {
            match name.to_string().as_str() {
                "crate" => base.clear(),
                "super" => base.truncate(base.len().saturating_sub(1)),
                "self" => {}
                name => base.push(name.into()),
            }
            match after_separator(rest) {
                Some(rest) => expand(rest, base),
                None => vec![base],
            }
        }
        [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Brace => {
            let inside: Vec<TokenTree> = group.stream().into_iter().collect();
            let branches = inside.split(|token| is_punctuation(token, ','));
            let branches = branches.filter(|branch| !branch.is_empty());
            branches.flat_map(|branch| expand(branch, base.clone())).collect()
        }
        _ => vec![base],
    }
}

/// Every path in `code` that starts at `crate`, `super` or `self`, as seen from the root.
///
/// This reads tokens and not a syntax tree, so that it sees into macros such as `natives!` too.
fn paths_in(code: TokenStream, module: &ModulePath) -> Vec<ModulePath> {
    let tokens: Vec<TokenTree> = code.into_iter().collect();
    let mut paths = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let before = &tokens[at.saturating_sub(2)..at];
        if after_separator(before).is_some() {
            // The middle of a path has been read with its start.
            continue;
        }
        match token {
            TokenTree::Ident(word) if word == "crate" || word == "super" || word == "self" => {
                let is_renamed = matches!(tokens.get(at + 1), Some(TokenTree::Ident(next))
                    if next == "as" && word != "self");
                if is_renamed || after_separator(&tokens[at + 1..]).is_some() {
                    paths.extend(expand(&tokens[at..], module.clone()));
                }
            }
            TokenTree::Group(group) => {
                let mut inner = module.clone();
                if let [TokenTree::Ident(keyword), TokenTree::Ident(name)] = before
                    && keyword == "mod"
                {
                    inner.push(name.to_string());
                }
                paths.extend(paths_in(group.stream(), &inner));
            }
            TokenTree::Ident(_) | TokenTree::Punct(_) | TokenTree::Literal(_) => {}
        }
    }
    paths
}

/// Which of the folders in `parent` each one imports, with a file that does so.
fn imports_between_folders(parent: &[&str]) -> BTreeMap<(String, String), PathBuf> {
    let root = project_file("src");
    let place = format!("src/{}", parent.join("/"));
    let folders = folders_in(&place);
    let mut imports = BTreeMap::new();
    for folder in &folders {
        for file in files_under(&project_file(&place).join(folder), "rs") {
            let relative = file.strip_prefix(&root).unwrap().with_extension("");
            let names = relative.iter().map(|name| name.to_string_lossy().into());
            let module: ModulePath = names.filter(|name| name != "mod").collect();
            let code = fs::read_to_string(&file).unwrap().parse().unwrap();
            for path in paths_in(code, &module) {
                assert!(path != parent, "{file:?} takes all of {place}: name what it needs");
                let Some((target, above)) = path.get(..=parent.len()).and_then(<[_]>::split_last)
                else {
                    continue;
                };
                if above == parent && target != folder && folders.contains(target) {
                    imports.insert((folder.clone(), target.clone()), file.clone());
                }
            }
        }
    }
    imports
}

#[test]
fn every_way_to_write_an_import_is_seen() {
    let cases: &[(&str, &[&str])] = &[
        ("use crate::x::y;", &["x::y"]),
        ("use super::super::x;", &["x"]),
        ("use self::super::x as y;", &["a::x"]),
        ("use crate::{x::{self, y}, z::*,};", &["x", "x::y", "z"]),
        ("use {std::fs, super::{super::x, y}};", &["x", "a::y"]),
        ("use crate as root; use super::super::*;", &["", ""]),
        ("mod tests { use super::super::x; }", &["a::x"]),
        ("natives! { fn f(n: crate::x::N) { super::y::<u8>(self.z) } }", &["x::N", "a::y"]),
        ("// crate::x\npub(crate) const A: &str = \"crate::y\";", &[]),
    ];
    for (code, expected) in cases {
        let paths = paths_in(code.parse().unwrap(), &vec!["a".into(), "b".into()]);
        let paths: Vec<String> = paths.iter().map(|path| path.join("::")).collect();
        assert_eq!(paths, *expected, "{code}");
    }
}

#[test]
fn imports_run_one_way() {
    let page = fs::read_to_string(project_file("docs/architecture.md")).unwrap();
    let layers: Vec<&str> =
        page.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    let depth = |folder: &str| layers.iter().position(|&layer| layer == folder);
    for folder in folders_in("src") {
        assert!(depth(&folder).is_some(), "the architecture page does not list {folder}");
    }
    let imports = imports_between_folders(&[]);
    assert!(!imports.is_empty());
    for ((from, to), file) in imports {
        assert!(depth(&from) < depth(&to), "{file:?} imports {to}, which is above {from}");
    }
}

#[test]
fn the_topics_do_not_import_each_other() {
    let imports = imports_between_folders(&["bindings"]);
    assert!(imports.is_empty(), "{imports:#?}");
}

#[test]
fn algorithms_reach_nothing_that_they_are_not_handed() {
    for file in files_under(&project_file("src/algo"), "rs") {
        let code = fs::read_to_string(&file).unwrap();
        for outside in ["stop::", "memory::", "Instant", "std::fs", "std::io", "std::env", "rhai"] {
            assert!(!code.contains(outside), "{file:?} uses {outside}");
        }
    }
}

#[test]
fn no_line_is_over_100_columns() {
    let mut wide = Vec::new();
    for (folder, extension) in [("src", "rs"), ("stdlib", "rhai"), ("scripts", "rhai")] {
        for file in files_under(&project_file(folder), extension) {
            for (index, line) in fs::read_to_string(&file).unwrap().lines().enumerate() {
                if line.chars().count() > 100 {
                    wide.push(format!("{}:{}", file.display(), index + 1));
                }
            }
        }
    }
    assert!(wide.is_empty(), "{} lines are too wide:\n{}", wide.len(), wide.join("\n"));
}

#[test]
fn the_growth_benchmark_times_every_function() {
    const WAIT_FOR_A_PERSON: [&str; 3] = ["play", "read_line", "step_through"];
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
