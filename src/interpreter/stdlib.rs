//! The functions written in Rhai, each behind a native shim.
//!
//! The shim runs the function with only its own file in view. So it works as a method, and a user's
//! function of any name cannot change it. A file is compiled on its first call.

use std::any::TypeId;
use std::cell::OnceCell;
use std::rc::Rc;

use rhai::{
    AST, Caches, Dynamic, Engine, EvalAltResult, EvalContext, NativeCallContext, Position, Scope,
};

use super::embedded::{self, Embedded, STDLIB};
use super::sources::Sources;
use crate::values::native::Res;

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

pub fn register(engine: &mut Engine, sources: &Rc<Sources>) {
    for file in embedded::in_folder(STDLIB) {
        let compiled = Rc::new(OnceCell::new());
        for function in functions(file) {
            let (name, compiled, sources) = (function.name, compiled.clone(), sources.clone());
            engine.register_raw_fn(
                name,
                vec![TypeId::of::<Dynamic>(); function.arity()],
                move |context, args| {
                    let ast = match compiled.get() {
                        Some(ast) => ast,
                        None => {
                            let source = Rc::new(file.source());
                            let in_file = |error| {
                                EvalAltResult::ErrorInModule(
                                    source.name.clone(),
                                    error,
                                    Position::NONE,
                                )
                            };
                            let ast = sources
                                .compile(context.engine(), source.clone())
                                .map_err(in_file)?;
                            compiled.get_or_init(|| ast)
                        }
                    };
                    call(&context, ast, name, args)
                },
            );
        }
    }
}

fn call(
    context: &NativeCallContext,
    ast: &AST,
    name: &str,
    args: &mut [&mut Dynamic],
) -> Res<Dynamic> {
    let mut global = context.engine().new_global_runtime_state();
    global.level = context.call_level();
    global.lib.push(ast.shared_lib().clone());
    let (mut caches, mut scope) = (Caches::new(), Scope::new());
    let mut inside = EvalContext::new(context.engine(), &mut global, &mut caches, &mut scope, None);
    // The first argument may be the caller's own variable, which must be copied and not consumed.
    inside.call_fn_raw(name, true, false, args).map_err(|mut error| {
        if error.position().is_none() || error.is_system_exception() {
            error.set_position(context.call_position());
        }
        error
    })
}
