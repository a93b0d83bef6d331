//! The functions written in Rhai, each behind a native shim.
//!
//! The shim runs the function with only its own file in view. So it works as a method, and a user's
//! function of any name cannot change it. A file is compiled on its first call.

use std::any::TypeId;
use std::cell::OnceCell;
use std::rc::Rc;

use rhai::{Dynamic, Engine, EvalAltResult, FnPtr, Position};

use super::embedded::{self, Embedded, STDLIB};
use super::sources::Sources;
use crate::values::native::Res;
use crate::vm::{Library, Machine};

/// A public function, found without parsing: one whose `fn` starts a line.
pub struct Function {
    pub name: &'static str,
    pub signature: &'static str,
    /// The file's text before the function, and from it on.
    around: (&'static str, &'static str),
}

impl Function {
    fn arity(&self) -> usize {
        if self.signature.ends_with("()") { 0 } else { self.signature.matches(',').count() + 1 }
    }

    pub fn doc(&self) -> String {
        let comments = self.around.0.lines().rev().map_while(|line| line.strip_prefix("///"));
        comments.fold(String::new(), |doc, line| format!("{line}\n{doc}"))
    }

    pub fn code(&self) -> &'static str {
        let rest = self.around.1;
        let first = rest.lines().next().unwrap_or(rest);
        if first.ends_with('}') {
            first
        } else {
            rest.find("\n}").map_or(rest, |end| &rest[..end + 2])
        }
    }
}

pub fn functions(file: &Embedded) -> impl Iterator<Item = Function> {
    let text = file.text;
    text.match_indices("\nfn ").filter_map(move |(at, _)| {
        let around = text.split_at(at + 1);
        let signature = &around.1["fn ".len()..=around.1.find(')')?];
        Some(Function { name: signature.split('(').next()?, signature, around })
    })
}

/// The bare name of a textbook function is a pointer to it, as that of the user's own is.
pub fn textbook_pointers() -> impl Iterator<Item = (&'static str, Dynamic)> {
    let names = embedded::in_folder(STDLIB).flat_map(functions).map(|function| function.name);
    let names = names.filter(|name| name.starts_with("textbook_"));
    names.filter_map(|name| Some((name, FnPtr::new(name).ok()?.into())))
}

pub fn register(engine: &mut Engine, sources: &Rc<Sources>) {
    for file in embedded::in_folder(STDLIB) {
        let library = Rc::new(OnceCell::new());
        for function in functions(file) {
            let (name, library, sources) = (function.name, library.clone(), sources.clone());
            let types = vec![TypeId::of::<Dynamic>(); function.arity()];
            engine.register_raw_fn(name, types, move |context, args| {
                let machine = Machine::of(&context);
                let library = match library.get() {
                    Some(library) => library,
                    None => {
                        let parsed = parse(&machine, &sources, file)?;
                        library.get_or_init(|| parsed)
                    }
                };
                machine.call_for_native(&context, library, name, args)
            });
        }
    }
}

fn parse(machine: &Machine, sources: &Sources, file: &Embedded) -> Res<Rc<Library>> {
    let source = Rc::new(file.source());
    let in_file = |error| EvalAltResult::ErrorInModule(source.name.clone(), error, Position::NONE);
    Ok(machine.library_of(&sources.parse(machine, source.clone()).map_err(in_file)?))
}
