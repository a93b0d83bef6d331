//! From the syntax tree to register code.
//!
//! Variables and temporaries take registers as from a stack. A jump names a label until `finish`
//! has put the operations in their final places.

mod calls;
mod chains;
mod expressions;
mod finish;
mod loops;
mod probes;
mod statements;

use std::rc::Rc;

use rhai::{AST, Dynamic, ImmutableString, Position, Stmt};
use rustc_hash::FxHashSet;

use super::code::{Code, Fault, Handler, Index, Op, Output, REGISTERS, Reg, RegSet, Site};
use super::library::{Function, Library, This};
use super::sharing::make_handle;
use super::syntax::{self, Node};
use super::{Evaluator, Machine, Variables};
use crate::algo::trace::{Listing, Variable};

/// Which variables of a top level outlast it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Keep {
    All,
    Exports,
    Nothing,
}

pub struct Program {
    pub code: Code,
    /// The earlier variables that it uses, which start in its first registers.
    pub inputs: Vec<ImmutableString>,
    pub outputs: Vec<Output>,
}

/// `None` if the function is left to the walker.
pub fn function(machine: &Machine, function: &Function, this: This) -> Option<Code> {
    let definition = &function.definition;
    let statements = syntax::body(&definition.syntax);
    let library = function.library();
    let mut compiler = Compiler::new(machine, &library, statements, None)?;
    compiler.code.name = Some(definition.syntax.name.clone());
    compiler.code.source = definition.source.clone();
    compiler.code.parameters = function.arity();
    let span = syntax::span(&definition.syntax);
    compiler.listing = machine.is_observing().then(|| Listing {
        name: syntax::written_name(&definition.syntax).map(Into::into),
        source: machine.texts.borrow().get(&*definition.source).cloned().unwrap_or_default(),
        first_line: span.start().line().unwrap_or(1),
        last_line: span.end().line().unwrap_or(1),
        parameters: function.captures.len()..function.arity(),
        this: (this != This::Unbound).then_some(function.arity()),
        ..Listing::default()
    });
    compiler.code.captures = function.captures.len();
    for (index, name) in definition.syntax.params.iter().enumerate() {
        let capture = function.captures.get(index);
        let reg = compiler.declare_input(name, capture == Some(&true), capture.is_some());
        if capture.is_some() {
            compiler.always_live.insert(reg);
        }
    }
    if this != This::Unbound {
        let reg = compiler.declare_input(&"this".into(), this == This::Constant, false);
        compiler.always_live.insert(reg);
    }
    compiler.line = span.start().line().unwrap_or(1);
    compiler.note_entry(span.start());
    compiler.statements(statements, Dest::Return);
    Some(compiler.finish()?.0)
}

/// `None` if the top level is left to the walker.
pub fn top_level(
    machine: &Machine,
    ast: &AST,
    library: &Rc<Library>,
    variables: &Variables,
    keep: Keep,
) -> Option<Program> {
    let mut compiler = Compiler::new(machine, library, ast.statements(), Some(keep))?;
    compiler.code.source = ast.source().unwrap_or_default().into();
    let mut mentioned = indexmap::IndexSet::new();
    syntax::visit_all(ast.statements(), &mut |node| {
        if let Node::Expr(expr) = node {
            mentioned.extend(syntax::variable_name(expr));
        }
    });
    let start = compiler.label_here();
    let mut inputs = Vec::new();
    for (name, variable) in mentioned.iter().filter_map(|&name| variables.get_key_value(name)) {
        let before = compiler.outputs.len();
        let reg = compiler.declare_input(name, variable.is_constant, variable.is_cell);
        let (is_constant, is_cell) = (variable.is_constant, variable.is_cell);
        let output = Output { name: name.clone(), reg, is_constant, is_cell, from: start };
        compiler.outputs.insert(before, output);
        compiler.keep_latest(name);
        inputs.push(name.clone());
    }
    compiler.statements(ast.statements(), Dest::Return);
    let (code, outputs) = compiler.finish()?;
    Some(Program { code, inputs, outputs })
}

/// Where the value of a statement goes.
#[derive(Clone, Copy, PartialEq)]
enum Dest {
    Discard,
    Register(Reg),
    Return,
}

type Label = Index;

#[derive(Clone, Default)]
struct Local {
    name: ImmutableString,
    reg: Reg,
    is_constant: bool,
    is_cell: bool,
    is_exported: bool,
    /// Its number in a trace.
    variable: Option<Variable>,
}

#[derive(Clone, Copy)]
struct Loop {
    again: Label,
    exit: Label,
    result: Option<Reg>,
}

struct Compiler<'a> {
    machine: &'a Machine,
    library: &'a Rc<Library>,
    code: Code,
    /// The operation that each label stands before.
    labels: Vec<Index>,
    locals: Vec<Local>,
    /// How many locals there were at the start of each block that is open.
    blocks: Vec<usize>,
    free_register: usize,
    loops: Vec<Loop>,
    handler: Option<Handler>,
    /// The names that some closure captures. Every variable of such a name lives in a cell.
    captured: FxHashSet<&'a str>,
    /// Whether the last statement announced the captures of a closure.
    is_capturing: bool,
    /// `None` inside a function.
    keep: Option<Keep>,
    outputs: Vec<Output>,
    /// What must hold its value at every point, since an error there would show it.
    always_live: RegSet,
    /// Only if the code is to be observed.
    listing: Option<Listing>,
    /// That of the latest statement.
    line: usize,
}

impl<'a> Compiler<'a> {
    fn new(
        machine: &'a Machine,
        library: &'a Rc<Library>,
        statements: &'a [Stmt],
        keep: Option<Keep>,
    ) -> Option<Self> {
        let mut captured = FxHashSet::default();
        // Only compiled code can be observed.
        let mut needs_walker = machine.evaluator == Evaluator::Walker && !machine.is_observing();
        syntax::visit_all(statements, &mut |node| {
            needs_walker |= syntax::needs_scope(node);
            if let Node::Stmt(Stmt::Share(names)) = node {
                captured.extend(names.iter().map(|(name, _)| name.as_str()));
            }
        });
        (!needs_walker).then(|| Self {
            machine,
            library,
            code: Code { library: Rc::downgrade(library), ..Code::default() },
            labels: Vec::new(),
            locals: Vec::new(),
            blocks: Vec::new(),
            free_register: 0,
            loops: Vec::new(),
            handler: None,
            captured,
            is_capturing: false,
            keep,
            outputs: Vec::new(),
            always_live: RegSet::default(),
            listing: None,
            line: 1,
        })
    }

    fn emit(&mut self, op: Op, position: Position) -> &mut Site {
        self.code.ops.push(op);
        self.code.sites.push_mut(Site { position, handler: self.handler, ..Site::default() })
    }

    /// For an operation that cannot fail.
    fn emit_sure(&mut self, op: Op) {
        self.emit(op, Position::NONE);
    }

    fn fail(&mut self, fault: Fault, position: Position) {
        let fault = add(&mut self.code.faults, fault);
        self.emit(Op::Fail { fault }, position);
    }

    fn load(&mut self, mut value: Dynamic, to: Reg) {
        if let Some(value) = value.as_int().ok().and_then(|n| n.try_into().ok()) {
            return self.emit_sure(Op::Int { to, value });
        }
        make_handle(&mut value);
        let constant = add(&mut self.code.constants, value);
        self.emit_sure(Op::Constant { to, constant });
    }

    fn label(&mut self) -> Label {
        add(&mut self.labels, 0)
    }

    fn place_label(&mut self, label: Label) {
        self.labels[label as usize] = self.code.ops.len() as Index;
    }

    fn label_here(&mut self) -> Label {
        add(&mut self.labels, self.code.ops.len() as Index)
    }

    /// Past the last register it gives that one again, and `finish` then gives up.
    fn register(&mut self) -> Reg {
        let reg = self.next_register();
        self.free_register += 1;
        self.code.registers = self.code.registers.max(self.free_register);
        reg
    }

    fn next_register(&self) -> Reg {
        self.free_register.min(REGISTERS - 1) as Reg
    }

    /// Frees the registers that `work` takes.
    fn with_temporaries<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let free_register = self.free_register;
        let result = work(self);
        self.free_register = free_register;
        result
    }

    /// Ends the variables that `work` declares.
    fn in_block(&mut self, work: impl FnOnce(&mut Self)) {
        self.blocks.push(self.locals.len());
        self.with_temporaries(work);
        let outer = self.blocks.pop().unwrap_or_default();
        self.locals.truncate(outer);
    }

    fn local(&self, name: &str) -> Option<&Local> {
        self.locals.iter().rev().find(|local| local.name == name)
    }

    /// Names the value that a register holds now.
    fn declare(&mut self, name: &ImmutableString, reg: Reg, is_constant: bool, is_cell: bool) {
        let needs_cell = self.captured.contains(name.as_str());
        if needs_cell && !is_cell {
            self.emit_sure(Op::MakeCell { reg });
        }
        let is_cell = is_cell || needs_cell;
        let variable =
            self.listing.as_mut().map(|listing| add(&mut listing.variables, name.to_string()) as _);
        self.locals.push(Local {
            name: name.clone(),
            reg,
            is_constant,
            is_cell,
            is_exported: false,
            variable,
        });
    }

    fn declare_input(&mut self, name: &ImmutableString, is_constant: bool, is_cell: bool) -> Reg {
        let reg = self.register();
        self.declare(name, reg, is_constant, is_cell);
        reg
    }

    /// Lets the variable that was last declared outlast the code, under a name.
    fn keep_latest(&mut self, name: &ImmutableString) {
        if let Some(local) = self.locals.last().cloned() {
            self.keep_local(&local, name);
        }
    }

    fn keep_local(
        &mut self,
        &Local { reg, is_constant, is_cell, .. }: &Local,
        name: &ImmutableString,
    ) {
        let from = self.label_here();
        self.always_live.insert(reg);
        self.outputs.push(Output { name: name.clone(), reg, is_constant, is_cell, from });
    }
}

fn add<T>(table: &mut Vec<T>, entry: T) -> Index {
    table.push(entry);
    (table.len() - 1) as Index
}
