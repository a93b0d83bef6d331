//! Finds calls whose function changes a parameter, only for the change to be thrown away.
//!
//! A parameter is a copy, so `swap(a, i, j);` does nothing to `a`. That is legal, and nearly always
//! a mistake. A function that changes its copy to work out a result, or to print it, is left alone.

use std::collections::HashSet;
use std::ptr;

use rhai::{AST, Expr, FnCallExpr, ImmutableString, Position, ScriptFuncDef, Shared, Stmt};

use super::Machine;
use super::syntax::{self, Change, Node};

/// Native functions whose point is what they do outside the script, by how their names start.
const WITH_EFFECTS: [&str; 10] =
    ["print", "debug", "show", "save", "write_", "assert", "play", "fail", "call", "sleep"];
/// Verbs that are also called for what they give.
const ALSO_READERS: [&str; 5] = ["pop", "shift", "remove", "split", "drain"];

pub struct LostChange {
    pub function: ImmutableString,
    pub parameter: ImmutableString,
    /// That of the first such call.
    pub position: Position,
}

pub fn lost_changes(machine: &Machine, ast: &AST) -> Vec<LostChange> {
    let lint = Lint { machine, ast };
    let mut found: Vec<LostChange> = Vec::new();
    for statements in
        ast.iter_fn_def().map(|function| syntax::body(function)).chain([ast.statements()])
    {
        let unused = unused_values(statements);
        syntax::visit_all(statements, &mut |node| {
            let (call, position, is_unused) = match node {
                Node::Stmt(statement @ Stmt::FnCall(call, at)) => {
                    (call, *at, unused.contains(&ptr::from_ref(statement)))
                }
                Node::Stmt(statement @ Stmt::Expr(expr))
                    if let Expr::FnCall(call, at) = &**expr =>
                {
                    (call, *at, unused.contains(&ptr::from_ref(statement)))
                }
                Node::Expr(Expr::FnCall(call, at)) => (call, *at, false),
                _ => return,
            };
            if let Some(parameter) = lint.lost_in(call, is_unused)
                && !found.iter().any(|known| known.function == call.name)
            {
                found.push(LostChange { function: call.name.clone(), parameter, position });
            }
        });
    }
    found.sort_by_key(|lost| lost.position);
    found
}

/// The statements whose values nothing gets.
fn unused_values(statements: &[Stmt]) -> HashSet<*const Stmt> {
    fn add(unused: &mut HashSet<*const Stmt>, block: &[Stmt], includes_last: bool) {
        let count = block.len().saturating_sub(usize::from(!includes_last));
        unused.extend(block[..count].iter().map(ptr::from_ref));
    }
    let mut unused = HashSet::new();
    add(&mut unused, statements, false);
    syntax::visit_all(statements, &mut |node| match node {
        Node::Stmt(statement @ (Stmt::If(flow, _) | Stmt::TryCatch(flow, _))) => {
            let is_unused = unused.contains(&ptr::from_ref(statement));
            add(&mut unused, flow.body.statements(), is_unused);
            add(&mut unused, flow.branch.statements(), is_unused);
        }
        Node::Stmt(Stmt::While(flow, _) | Stmt::Do(flow, ..)) => {
            add(&mut unused, flow.body.statements(), true);
        }
        Node::Stmt(Stmt::For(parts, _)) => add(&mut unused, parts.2.body.statements(), true),
        Node::Stmt(Stmt::Block(block)) | Node::Expr(Expr::Stmt(block)) => {
            add(&mut unused, block.statements(), false);
        }
        _ => {}
    });
    unused
}

struct Lint<'a> {
    machine: &'a Machine,
    ast: &'a AST,
}

impl Lint<'_> {
    fn function(&self, call: &FnCallExpr) -> Option<Shared<ScriptFuncDef>> {
        let earlier = self.machine.main();
        let earlier = earlier.named(&call.name).iter().map(|definition| &definition.syntax);
        let fits = |function: &&Shared<ScriptFuncDef>| {
            function.name == call.name && function.params.len() == call.args.len()
        };
        let is_plain = call.op_token.is_none() && !call.is_qualified();
        is_plain.then(|| self.ast.iter_fn_def().chain(earlier).find(fits).cloned())?
    }

    /// The parameter whose change this call loses.
    fn lost_in(&self, call: &FnCallExpr, is_unused: bool) -> Option<ImmutableString> {
        call.args.iter().find_map(syntax::root_name)?;
        let function = self.function(call)?;
        let body = syntax::body(&function);
        let loses = |(name, arg): &(&ImmutableString, &Expr)| {
            if syntax::root_name(arg).is_none() || self.count(body, name).changes == 0 {
                return false;
            }
            let returns_it = match body.last() {
                Some(Stmt::Expr(last) | Stmt::Return(Some(last), ..)) => {
                    syntax::variable_name(last) == Some(name)
                }
                _ => false,
            };
            let gives_nothing = self.gives_nothing(body) && !has_value_return(body);
            self.is_never_read(body, name)
                || is_unused && returns_it
                || (is_unused || gives_nothing) && !self.has_effects(&function, &mut Vec::new())
        };
        function.params.iter().zip(&call.args).find(loses).map(|(name, _)| name.clone())
    }

    fn is_verb(&self, call: &FnCallExpr) -> bool {
        self.machine.may_change(&call.name) && !ALSO_READERS.contains(&&*call.name)
    }

    fn count(&self, statements: &[Stmt], name: &str) -> Uses {
        let mut uses = Uses { mentions: 0, changes: 0 };
        let mut is_hidden = false;
        syntax::visit_all(statements, &mut |node| {
            let is_in_place = match (node, syntax::change(node)) {
                (_, Some((other, ..))) if other != name => false,
                (Node::Stmt(Stmt::Assignment(parts)), _) => {
                    syntax::root_name(&parts.1.lhs) == Some(name)
                        && syntax::variable_name(&parts.1.lhs).is_none()
                }
                (_, Some((_, Change::Method(call), _))) => self.is_verb(call),
                (_, Some((_, Change::FirstArgument(call), _))) => {
                    self.is_verb(call) && self.function(call).is_none()
                }
                _ => false,
            };
            uses.changes += usize::from(is_in_place);
            uses.mentions += usize::from(
                matches!(node, Node::Expr(expr) if syntax::variable_name(expr) == Some(name)),
            );
            is_hidden |= matches!(node, Node::Stmt(Stmt::Var(parts, ..)) if parts.0.name == name);
        });
        if is_hidden { Uses { changes: 0, ..uses } } else { uses }
    }

    /// Whether the last statement that names a variable only changes it, and no closure has it.
    fn is_never_read(&self, body: &[Stmt], name: &str) -> bool {
        let mut is_captured = false;
        syntax::visit_all(body, &mut |node| {
            if let Node::Stmt(Stmt::Share(names)) = node {
                is_captured |= names.iter().any(|(it, _)| it.name == name);
            }
        });
        let uses = |statement| (statement, self.count(std::slice::from_ref(statement), name));
        let last = body.iter().rev().map(uses).find(|(_, uses)| uses.mentions > 0);
        !is_captured
            && last.is_some_and(|(statement, uses)| {
                uses.changes == uses.mentions
                    || uses.changes > 0 && matches!(statement, Stmt::Assignment(_))
            })
    }

    fn gives_nothing(&self, body: &[Stmt]) -> bool {
        match body.last() {
            None | Some(Stmt::Assignment(_) | Stmt::For(..) | Stmt::Var(..)) => true,
            Some(Stmt::While(flow, _)) => {
                !matches!(flow.expr, Expr::BoolConstant(..) | Expr::Unit(_))
            }
            Some(Stmt::If(flow, _)) => {
                self.gives_nothing(flow.body.statements())
                    && self.gives_nothing(flow.branch.statements())
            }
            Some(Stmt::Expr(expr)) => {
                let change = syntax::change(Node::Expr(expr));
                matches!(change, Some((_, Change::Method(call), _)) if self.is_verb(call))
            }
            Some(_) => false,
        }
    }

    fn has_effects(&self, function: &ScriptFuncDef, seen: &mut Vec<ImmutableString>) -> bool {
        seen.push(function.name.clone());
        let mut has_effects = false;
        syntax::visit_all(syntax::body(function), &mut |node| {
            let call = match node {
                Node::Expr(Expr::MethodCall(call, _)) => Some(&**call),
                Node::Stmt(Stmt::Return(_, flags, _)) => {
                    has_effects |= flags.contains(rhai::ASTFlags::BREAK);
                    None
                }
                _ => node.call(),
            };
            let Some(call) = call else { return };
            has_effects |= match self.function(call) {
                Some(callee) => !seen.contains(&callee.name) && self.has_effects(&callee, seen),
                None => {
                    call.is_qualified()
                        || WITH_EFFECTS.iter().any(|start| call.name.starts_with(start))
                }
            };
        });
        has_effects
    }
}

struct Uses {
    mentions: usize,
    /// The mentions that change it in place.
    changes: usize,
}

fn has_value_return(body: &[Stmt]) -> bool {
    let mut found = false;
    syntax::visit_all(body, &mut |node| {
        found |= matches!(node, Node::Stmt(Stmt::Return(Some(_), ..)))
    });
    found
}
