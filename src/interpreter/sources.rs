//! Every piece of code that has been compiled, kept so that later errors can quote it.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rhai::AST;

use crate::files::Files;
use crate::host;
use crate::support::Result;
use crate::values::native::Res;
use crate::vm::Machine;
use crate::vm::lint::{self, LostChange};

#[derive(Debug, Clone)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// Where its imports start from.
    pub folder: PathBuf,
    /// Errors point past a library's lines, at the user's call.
    pub library: bool,
}

impl Source {
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        // Rhai takes `#!` only from files that it opens itself.
        let text = text.strip_prefix("#!").map_or(text.into(), |rest| format!("// {rest}"));
        Self {
            name: name.into(),
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
            folder: PathBuf::new(),
            library: false,
        }
    }

    pub fn read(files: &dyn Files, path: &Path) -> Result<Self> {
        let folder = path.parent().unwrap_or(path).into();
        Ok(Self { folder, ..Self::new(path.display().to_string(), &files.read_text(path)?) })
    }
}

struct Compiled {
    source: Rc<Source>,
    functions: BTreeSet<String>,
}

#[derive(Default)]
pub struct Sources(RefCell<Vec<Compiled>>);

impl Sources {
    pub fn parse(&self, machine: &Machine, source: Rc<Source>) -> Res<AST> {
        let compiled = machine.engine.compile(&source.text).map(|mut ast| {
            ast.set_source(&source.name);
            ast
        });
        if compiled.as_ref().is_ok_and(AST::has_functions) {
            machine.keep_text(&source.name, &source.text);
        }
        let functions = compiled
            .iter()
            .flat_map(AST::iter_functions)
            .map(|function| function.name.into())
            .collect();
        if let (Ok(ast), false) = (&compiled, source.library) {
            for lost in lint::lost_changes(machine, ast) {
                host::current().console.notice(&warning(&source, &lost));
            }
        }
        self.0.borrow_mut().push(Compiled { source, functions });
        Ok(compiled?)
    }

    pub fn named(&self, name: &str) -> Option<Rc<Source>> {
        self.0
            .borrow()
            .iter()
            .rev()
            .find(|compiled| compiled.source.name == name)
            .map(|compiled| compiled.source.clone())
    }

    /// Where a function was written. Rhai's own answer, `claimed`, is wrong for one from an earlier
    /// input.
    pub fn defining(&self, function: &str, claimed: &str) -> Option<Rc<Source>> {
        let all = self.0.borrow();
        let candidates = all.iter().filter(|compiled| compiled.functions.contains(function));
        let best = candidates
            .max_by_key(|compiled| (compiled.source.name == claimed, !compiled.source.library));
        best.map(|compiled| compiled.source.clone())
    }
}

fn warning(source: &Source, LostChange { function, parameter, position }: &LostChange) -> String {
    let (line, column) = (position.line().unwrap_or(0), position.position().unwrap_or(0));
    format!(
        "warning: {}:{line}:{column}: `{function}` changes its parameter `{parameter}`, which is a \
         copy, so the change is lost\n  hint: end `{function}` with `{parameter}` and write \
         `{parameter} = {function}(…)`, or make it a method that changes `this`",
        source.name
    )
}
