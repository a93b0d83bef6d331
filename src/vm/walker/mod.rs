//! Hands code to Rhai's own evaluator: that which looks into its scope, as `eval` does, that which
//! needs more registers than there are, and in tests, all of it.

mod closures;

use std::any::TypeId;
use std::rc::{Rc, Weak};

pub use closures::Settled;
use rhai::{
    AST, Caches, Dynamic, Engine, EvalAltResult, EvalContext, Expr, FnAccess, FuncRegistration,
    GlobalRuntimeState, ImmutableString, Locked, Module, ModuleResolver, NativeCallContext,
    Position, RhaiFunc, Scope, Shared, Stmt, StmtBlock,
};

use super::Presets;
use super::compile::Keep;
use super::library::{Definition, Function, Library, This};
use super::sharing::{detach, detached, make_handle};
use super::{Machine, Variable, Variables, syntax};
use crate::support::Res;

/// Hooks every use of a variable. A preset is supplied here, since a closure could not capture it
/// from a module.
pub fn install(engine: &mut rhai::Engine, presets: Presets) -> Rc<Settled> {
    let settled = Rc::new(Settled::untrimmed());
    let watched = settled.clone();
    engine.on_var(move |name, _, mut context| {
        watched.keep_trimmed(context.global_runtime_state_mut());
        Ok(presets.get(name).filter(|_| !context.scope().contains(name)).cloned())
    });
    settled
}

pub fn top_level(
    machine: &Machine,
    ast: &AST,
    library: &Rc<Library>,
    variables: &mut Variables,
    keep: Keep,
) -> Res<Dynamic> {
    let mut scope = Scope::new();
    for (name, mut variable) in variables.drain(..) {
        match variable.value.write_lock::<Dynamic>() {
            Some(mut inside) if variable.is_cell => detach(&mut inside),
            _ => {}
        }
        let value = if variable.is_cell { variable.value } else { detached(variable.value) };
        match variable.is_constant {
            true => scope.push_constant_dynamic(name.as_str(), value),
            false => scope.push_dynamic(name.as_str(), value),
        };
    }
    let mut state = state_of(machine, library, ast.source().unwrap_or_default().into());
    let outcome = walk(machine, ast.statements(), &mut state, &mut scope, None);
    for (name, module) in state.scan_imports_raw() {
        let modules = machine.modules.borrow();
        let is_it = |bridge: &Shared<Module>| Shared::ptr_eq(bridge, module);
        if let Some((imported, _)) = modules.iter().find(|(_, it)| it.as_ref().is_some_and(is_it)) {
            library.globals.imports.borrow_mut().insert(name.clone(), imported.clone());
        }
    }
    for (name, value, aliases) in scope {
        let is_constant = value.is_read_only();
        // Only a clone is rid of Rhai's mark of a constant.
        let value = if is_constant { value.clone() } else { value };
        if is_constant {
            let mut constant = value.flatten_clone();
            make_handle(&mut constant);
            library.globals.constant(&name.as_str().into()).replace(Some(constant));
        }
        let variable = |value: Dynamic| Variable { is_cell: value.is_shared(), value, is_constant };
        match keep {
            Keep::All => drop(variables.insert(name.into(), variable(value))),
            Keep::Exports => {
                variables.extend(aliases.into_iter().map(|alias| (alias, variable(value.clone()))));
            }
            Keep::Nothing => {}
        }
    }
    outcome
}

pub fn function(
    machine: &Machine,
    function: &Function,
    this: Option<&mut Dynamic>,
    mode: This,
    args: &mut [Dynamic],
) -> Res<Dynamic> {
    let Definition { syntax, source, .. } = &function.definition;
    let mut scope = Scope::new();
    for (index, (name, value)) in syntax.params.iter().zip(args).enumerate() {
        match value.write_lock::<Dynamic>() {
            Some(mut inside) if index < function.captures.len() => detach(&mut inside),
            _ => {}
        }
        if index >= function.captures.len() {
            detach(value);
        }
        scope.push_dynamic(name.as_str(), value.take());
    }
    let mut constant;
    let this = match this {
        Some(this) if mode == This::Constant => {
            constant = detached(this.clone()).into_read_only();
            Some(&mut constant)
        }
        Some(this) => {
            detach(this);
            Some(this)
        }
        None => None,
    };
    let mut state = state_of(machine, &function.library(), source.clone());
    // A function's own constants are not global ones.
    state.scope_level = 1;
    walk(machine, syntax::body(syntax), &mut state, &mut scope, this)
}

/// As a block that is not rewound, since Rhai's own entry points discard the imports.
fn walk(
    machine: &Machine,
    statements: &[Stmt],
    state: &mut GlobalRuntimeState,
    scope: &mut Scope,
    this: Option<&mut Dynamic>,
) -> Res<Dynamic> {
    let block = StmtBlock::new(statements.iter().cloned(), Position::NONE, Position::NONE);
    let block = Expr::Stmt(Box::new(block));
    let mut caches = Caches::new();
    let mut context = EvalContext::new(&machine.engine, state, &mut caches, scope, this);
    let _trimming = machine.closure_watch.for_new_state();
    match context.eval_expression_tree_raw(&(&block).into(), false).map_err(|error| *error) {
        Ok(value) | Err(EvalAltResult::Return(value, _)) => Ok(value.flatten()),
        Err(error) => Err(error.into()),
    }
}

fn state_of(
    machine: &Machine,
    library: &Rc<Library>,
    source: ImmutableString,
) -> GlobalRuntimeState {
    let mut state = machine.engine.new_global_runtime_state();
    state.source = Some(source);
    state.level = machine.depth.get();
    state.lib.push(library.for_walker.get_or_init(|| functions_of(machine, library)).clone());
    for (name, imported) in library.globals.imports.borrow().iter() {
        state.push_import(name.clone(), bridge_to(machine, imported));
    }
    let constants = library.globals.constants.borrow();
    let values = constants
        .iter()
        .filter_map(|(name, constant)| Some((name.clone(), detached(constant.borrow().clone()?))));
    state.constants = Some(Shared::new(Locked::new(values.collect())));
    state
}

fn functions_of(machine: &Machine, library: &Rc<Library>) -> Shared<Module> {
    let mut module = Module::new();
    for definition in library.definitions() {
        match definition.wrapper {
            // Only a script's function hides the native ones of its name, so one leads on to ours.
            Some(_) => {
                let name = &definition.syntax.name;
                let bridge = format!("wrapped_{name}");
                let params = definition.syntax.params.join(", ");
                let stub = format!("fn {name}({params}) {{ {bridge}({params}) }}");
                if let Ok(stub) = machine.engine.compile(stub) {
                    module.merge(stub.shared_lib());
                }
                add_bridge(&mut module, &bridge, library, definition);
            }
            None => drop(module.set_script_fn(definition.syntax.clone())),
        }
    }
    module.into()
}

/// A loaded module as one of Rhai's, whose functions lead back to the machine.
fn bridge_to(machine: &Machine, library: &Rc<Library>) -> Shared<Module> {
    let index = machine.modules.borrow().iter().position(|(other, _)| Rc::ptr_eq(other, library));
    if let Some(known) = index.and_then(|index| machine.modules.borrow()[index].1.clone()) {
        return known;
    }
    let mut module = Module::new();
    for definition in library.definitions() {
        if definition.syntax.access == FnAccess::Public && definition.syntax.this_type.is_none() {
            add_bridge(&mut module, &definition.syntax.name, library, definition);
        }
    }
    for (name, value) in library.globals.exports.borrow().iter() {
        module.set_var(name.as_str(), detached(value.clone()));
    }
    for (name, imported) in library.globals.imports.borrow().iter() {
        module.set_sub_module(name.as_str(), bridge_to(machine, imported));
    }
    module.build_index();
    let module = Shared::new(module);
    if let Some(index) = index {
        machine.modules.borrow_mut()[index].1 = Some(module.clone());
    }
    module
}

fn add_bridge(module: &mut Module, bridge: &str, library: &Rc<Library>, definition: &Definition) {
    let name = definition.syntax.name.clone();
    let registration = FuncRegistration::new(bridge);
    let library = Rc::downgrade(library);
    let call = move |context: Option<NativeCallContext>, args: &mut [&mut Dynamic]| {
        let (context, library) = context.zip(library.upgrade()).ok_or("the module has gone")?;
        Machine::of(&context).call_for_native(&context, &library, &name, args)
    };
    let func = Shared::new(call);
    let function = RhaiFunc::Method { func, has_context: true, is_pure: true, is_volatile: true };
    let types = vec![TypeId::of::<Dynamic>(); definition.syntax.params.len()];
    registration.set_into_module_raw(module, types, function);
}

/// Gives the walker's imports the same modules as compiled code gets.
pub struct Resolver(pub Weak<Machine>);

impl ModuleResolver for Resolver {
    fn resolve(
        &self,
        _: &Engine,
        importer: Option<&str>,
        path: &str,
        at: Position,
    ) -> Res<Shared<Module>> {
        let machine = self.0.upgrade().ok_or("the interpreter has gone")?;
        let library = machine.import(&importer.unwrap_or_default().into(), path, at)?;
        Ok(bridge_to(&machine, &library))
    }
}
