//! Questions about Rhai's syntax tree.

use rhai::{
    ASTFlags, Expr, FlowControl, FnCallExpr, ImmutableString, Position, ScriptFuncDef,
    ScriptFuncPayload, Span, Stmt,
};

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Stmt(&'a Stmt),
    Expr(&'a Expr),
}

pub fn body(function: &ScriptFuncDef) -> &[Stmt] {
    match &function.body {
        ScriptFuncPayload::Statements(block) => block.statements(),
    }
}

/// From the start of a function's body to its end.
pub fn span(function: &ScriptFuncDef) -> Span {
    match &function.body {
        ScriptFuncPayload::Statements(block) => block.span(),
    }
}

/// `None` for a closure.
pub fn written_name(function: &ScriptFuncDef) -> Option<&str> {
    (!function.name.starts_with("anon$")).then_some(&function.name)
}

impl<'a> Node<'a> {
    /// A function's call or an operator, but not a method's call.
    pub fn call(self) -> Option<&'a FnCallExpr> {
        match self {
            Self::Stmt(Stmt::FnCall(call, _)) | Self::Expr(Expr::FnCall(call, _)) => Some(call),
            _ => None,
        }
    }
}

/// Visits every statement and expression, each before its parts. A closure's body is a function
/// of its own, and is not visited.
pub fn visit_all<'a>(statements: &'a [Stmt], visit: &mut impl FnMut(Node<'a>)) {
    for statement in statements {
        visit(Node::Stmt(statement));
        visit_parts(statement, visit);
    }
}

fn visit_parts<'a>(statement: &'a Stmt, visit: &mut impl FnMut(Node<'a>)) {
    let mut visit_flow = |flow: &'a FlowControl| {
        visit_expr(&flow.expr, visit);
        visit_all(flow.body.statements(), visit);
        visit_all(flow.branch.statements(), visit);
    };
    match statement {
        Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) | Stmt::TryCatch(flow, _) => {
            visit_flow(flow);
        }
        Stmt::For(parts, _) => visit_flow(&parts.2),
        Stmt::Switch(parts, _) => {
            visit_expr(&parts.0, visit);
            for case in &parts.1.expressions {
                visit_exprs([&case.lhs, &case.rhs], visit);
            }
        }
        Stmt::Var(parts, ..) => visit_expr(&parts.1, visit),
        Stmt::Assignment(parts) => visit_exprs([&parts.1.rhs, &parts.1.lhs], visit),
        Stmt::FnCall(call, _) => visit_exprs(&call.args, visit),
        Stmt::Block(block) => visit_all(block.statements(), visit),
        Stmt::Expr(expr) | Stmt::BreakLoop(Some(expr), ..) | Stmt::Return(Some(expr), ..) => {
            visit_expr(expr, visit);
        }
        Stmt::Import(parts, _) => visit_expr(&parts.0, visit),
        _ => {}
    }
}

fn visit_exprs<'a>(exprs: impl IntoIterator<Item = &'a Expr>, visit: &mut impl FnMut(Node<'a>)) {
    for expr in exprs {
        visit_expr(expr, visit);
    }
}

pub fn visit_expr<'a>(expr: &'a Expr, visit: &mut impl FnMut(Node<'a>)) {
    visit(Node::Expr(expr));
    match expr {
        Expr::InterpolatedString(parts, _) | Expr::Array(parts, _) => visit_exprs(parts, visit),
        Expr::Map(parts, _) => visit_exprs(parts.0.iter().map(|(_, value)| value), visit),
        Expr::FnCall(call, _) | Expr::MethodCall(call, _) => visit_exprs(&call.args, visit),
        Expr::Stmt(block) => visit_all(block.statements(), visit),
        Expr::Dot(pair, ..) | Expr::Index(pair, ..) => visit_exprs([&pair.lhs, &pair.rhs], visit),
        Expr::And(parts, _) | Expr::Or(parts, _) | Expr::Coalesce(parts, _) => {
            visit_exprs(parts.iter(), visit);
        }
        _ => {}
    }
}

/// One step of a chain such as `rows[i].name.trim()`.
pub struct Link<'a> {
    pub kind: LinkKind<'a>,
    /// Written with `?.` or `?[`.
    pub is_optional: bool,
    pub position: Position,
    pub operator_position: Position,
}

#[derive(Clone, Copy)]
pub enum LinkKind<'a> {
    Index(&'a Expr),
    Field(&'a ImmutableString),
    Method(&'a FnCallExpr),
}

/// An expression's start and its links, which Rhai nests to the right. Any other has no links.
pub fn chain(expr: &Expr) -> (&Expr, Vec<Link<'_>>) {
    let (Expr::Dot(first, ..) | Expr::Index(first, ..)) = expr else { return (expr, Vec::new()) };
    let mut links = Vec::new();
    let mut rest = Some(expr);
    while let Some(parent @ (Expr::Dot(pair, flags, at) | Expr::Index(pair, flags, at))) = rest {
        let link = match &pair.rhs {
            Expr::Dot(next, ..) | Expr::Index(next, ..) if !flags.contains(ASTFlags::BREAK) => {
                rest = Some(&pair.rhs);
                &next.lhs
            }
            last => {
                rest = None;
                last
            }
        };
        let kind = match (parent, link) {
            (Expr::Dot(..), Expr::Property(names, _)) => LinkKind::Field(&names.2),
            (Expr::Dot(..), Expr::MethodCall(call, _)) => LinkKind::Method(call),
            _ => LinkKind::Index(link),
        };
        links.push(Link {
            kind,
            is_optional: flags.contains(ASTFlags::NEGATED),
            position: link.start_position(),
            operator_position: *at,
        });
    }
    (&first.lhs, links)
}

/// The name of a variable that has no module before it, or "this".
pub fn variable_name(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::Variable(parts, ..) if parts.2.is_empty() => Some(&parts.1),
        Expr::ThisPtr(_) => Some("this"),
        _ => None,
    }
}

/// The variable that an expression is, or whose chain it is.
pub fn root_name(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::Dot(pair, ..) | Expr::Index(pair, ..) => variable_name(&pair.lhs),
        _ => variable_name(expr),
    }
}

/// A way in which a variable may be changed.
pub enum Change<'a> {
    Assignment,
    /// It, or a part of it, is the object of a method.
    Method(&'a FnCallExpr),
    /// It is the first argument of a function.
    FirstArgument(&'a FnCallExpr),
}

/// The variable that this node itself may change, how, and where it is named.
pub fn change(node: Node<'_>) -> Option<(&str, Change<'_>, Position)> {
    match node {
        Node::Stmt(Stmt::Assignment(parts)) => {
            let target = &parts.1.lhs;
            Some((root_name(target)?, Change::Assignment, target.start_position()))
        }
        Node::Expr(expr @ (Expr::Dot(..) | Expr::Index(..))) => {
            let name = root_name(expr)?;
            let method = chain(expr).1.into_iter().find_map(|link| match link.kind {
                LinkKind::Method(call) => Some(call),
                LinkKind::Index(_) | LinkKind::Field(_) => None,
            });
            Some((name, Change::Method(method?), expr.start_position()))
        }
        _ => {
            let call = node.call().filter(|call| call.op_token.is_none())?;
            let first = call.args.first()?;
            Some((variable_name(first)?, Change::FirstArgument(call), first.position()))
        }
    }
}

/// Whether code looks into its own scope as it runs, which only Rhai's evaluator can do.
pub fn needs_scope(node: Node) -> bool {
    let call = match node {
        Node::Expr(Expr::MethodCall(call, _)) => Some(&**call),
        _ => node.call(),
    };
    call.is_some_and(|call| {
        call.capture_parent_scope
            || matches!(&*call.name, "eval" | "is_def_var" | "is_def_fn" | "is_shared")
    })
}
