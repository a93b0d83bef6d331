//! Random programs that use every kind of statement and expression, and always end.
//!
//! They are mostly well typed, so that they get somewhere, and lean towards aliasing: copies of
//! arrays and maps that are then changed, passed twice, captured, or abandoned by an error.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Int,
    Float,
    Bool,
    Text,
    List,
    Grid,
    Record,
}
use Type::{Bool, Float, Grid, Int, List, Record, Text};

const TYPES: [Type; 10] = [Int, Int, Float, Bool, Text, List, List, Grid, Record, Record];

/// In a template, `%i` stands for an integer expression and `%I` for a place that holds one, and
/// so on for each type's letter. `%x` is a small index, `%?` a value of any type, `%{` a block,
/// and `%(` a block in a loop.
const LETTERS: [(char, Type); 7] =
    [('i', Int), ('f', Float), ('b', Bool), ('t', Text), ('l', List), ('g', Grid), ('r', Record)];

fn literals(kind: Type) -> &'static [&'static str] {
    match kind {
        Int => &["0", "1", "2", "3", "-1", "7", "100", "4000000000"],
        Float => &["0.5", "2.0", "-1.25", "0.0"],
        Bool => &["true", "false"],
        Text => &[r#""""#, r#""n""#, r#""abc""#, r#""é語z""#, r#""k""#],
        List => &["[1, 2, 3]", "[5, 4, 3, 2]", "[0, 0, 9]", "[]"],
        Grid => &["[[1, 2, 3], [4, 5, 6], [7, 8, 9]]", "[[1, 2], [3, 4], []]"],
        Record => &[r#"#{n: 1, s: "x", l: [1, 2, 3], g: [[1, 2], [3, 4]]}"#],
    }
}

#[rustfmt::skip]
fn expressions(kind: Type) -> &'static [&'static str] {
    match kind {
        Int => &[
            "(%i + %i)", "(%i - %i)", "(%i * %x)", "(%i / %i)", "(%i %% 5)", "(%i + 1)", "-(%i)",
            "(%i & %i)", "(%i | 3)", "(%i ^ %i)", "(%i << %x)", "(%i >> %i)", "(%x ** %x)",
            "%l.len()", "len(%L)", "%t.len", "%L.len", "%l[%x]", "%G[%x][%x]", "%r.n", "%R[\"n\"]",
            "(%L.pop() ?? 0)", "(%R.absent ?? %i)", "(%R.absent?.n ?? %R?.n)", "(%L?[%x])",
            "max(%i, %i)", "%i.min(%i)", "abs(%i)", "%f.to_int()", "%L.index_of(%i)", "%I[0..2]",
            "%L.reduce(|a, b| a + b, %i)", "%R.bump(%i)", "%R.peek()", "%L.grow(%i)",
            "%G[%x].grow(%x)", "(loop { break %i })", "%T.to_upper().len()", "%l.sum()",
            "(switch %i { 0 => %i, 1 | 2 if %b => %i, 3..8 => %i, _ => %i })",
            "(switch %t { \"n\" => %i, \"abc\" if %b => 2, _ => 3 })",
            "(switch %l { [1, 2, 3] => 1, [] => 2, _ => %i })", "copied(global::LIMIT)",
            "copied(global::TABLE[%x])",
            "parts::twice(%i)", "parts::SIZES[%x]", "Fn(\"abs\").call(%i)", "call(down, %x)",
            "down.curry(%x).call()", "%T.chars().to_array().len()", "(|| %i).call()",
            "#{n: %i, get: || this.n}.get()",
        ],
        Float => &[
            "(%f + %f)", "(%f - %i)", "(%f * 0.5)", "(%x * %f)", "(%f / 2)", "-(%f)", "%i.to_float()",
            "max(%f, %f)", "min(%x, %f)", "abs(%f)", "floor(%f)", "(%f %% 2.0)", "(0.5 ** %x)",
        ],
        Bool => &[
            "(%i < %i)", "(%i >= 2)", "(%i == %i)", "(%f > %f)", "(%f != %x)", "(%t <= %t)",
            "(%t == %t)", "(%l == %l)", "(%r != %r)", "(%? == ())", "(%? == %?)", "(%b && %b)",
            "(%b || %b)", "(%b ^ %b)", "!%b", "!(%i < %i)", "(%i in %l)", "(%t !in %r)",
            "(%t in %T)", "(%l in %G)", "(%i in 0..3)", "%L.is_empty()", "(%T[%x] == 'a')",
            "%l.some(|x| x > %i)", "%I[%x]", "(type_of(%?) == \"array\")",
        ],
        Text => &[
            "(%t + %t).sub_string(0, 6)", "`${%i}:${%b}`", "`${%l}${%f}`.sub_string(1, 5)",
            "(%T + %x).sub_string(%x)", "%r.s", "%t.to_lower()", "%T[%x].to_string()",
            "%t[0..%x]", "type_of(%?)", "(%x + \"k\")",
        ],
        List => &[
            "[%i, %i, %i]", "%g[%x]", "%r.l", "(%l + %l).extract(0, 4)", "%l.map(|x| x + %i)",
            "%L.filter(|x, i| %b)", "sorted(%l)", "(0..%x).map(|i| i)", "copied(global::TABLE)",
            "parts::doubled(%l)", "%l.zip(%l, |a, b| a - b)", "%G.map(|row| row.len())",
        ],
        Grid => &["[%l, %l, %l]", "%r.g", "%g.map(|row| { row.push(%x); row })", "[%l].repeat(3)"],
        Record => &["#{n: %i, s: %t, l: %l, g: %g}", "#{s: \"\", g: %g, n: 2, l: %l}", "(%r + #{n: %i})"],
    }
}

fn places(kind: Type) -> &'static [&'static str] {
    match kind {
        Int => &["%L[%x]", "%G[%x][%x]", "%R.n", "%R[\"n\"]"],
        Text => &["%R.s"],
        List => &["%G[%x]", "%R.l"],
        Grid => &["%R.g"],
        Float | Bool | Record => &[],
    }
}

#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "%I = %i;", "%I += %i;", "%I -= 1;", "%I *= %x;", "%I %%= %i;", "%F += %f;", "%F = %f;",
    "%B = %b;", "%B &= %b;", "%T = %t;", "%T += \"y\";", "%T += 'z';", "%T += %x;", "%T[0] = 'q';",
    "%L = %l;", "%L = %l;", "%G = %g;", "%R = %r;", "%L.push(%i);", "%L.push(%i);", "{ let w = %l; push(w, %i); print(w); }",
    "%L += [%i];", "%L += %i;", "%L.sort();", "%L.reverse();", "%L.shift();", "%L.pad(4, %i);",
    "%L.sort(|a, b| b - a);", "%L.for_each(|| this += %x);", "%L.retain(|x| %b);", "%L.swap(%x, %x);",
    "%G.push(%l);", "%G.truncate(3);", "%R.extra = %i;", "%R[%t] ?? 0;", "%R.remove(\"extra\");",
    "%R.bump(%i);", "%R.fail_after_change();", "%T.make_upper();", "%R?.l?.push(%x);", "%I[1] = %b;",
    "print(%?);", "print(%?);", "print(`${%l} ${%r}`);", "%?;", "%{",
    "if %b %{", "if %b %{ else %{", "if %b %{ else if %b %{ else %{",
    "for x in %l.extract(0, 3) %(", "for (x, i) in %l.extract(0, 3) %(", "for x in 0..%x %(", "for x in 1..=2 %(",
    "for x in range(4, %x, -2) %(", "for c in %t.sub_string(0, 2) { print(c); }",
    "for row in %g { row.push(0); print(row); }", "for x in %L { %L.push(x); break; }",
    "for x in range(0.0, 1.0, 0.5) { print(x); }",
    "{ let n = 0; while n < 2 { n += 1; %( } }", "{ let n = 0; do { n += 1; %{ } until n > 1; }",
    "{ let n = 0; loop { n += 1; if n > 2 { break; } %( } }",
    "switch %i { 0 => %{, 1..=3 if %b => %{, _ => %{ }",
    "try %{ catch %{", "try %{ catch (e) { note(e); }", "try { %{ throw %?; } catch (e) { note(e); }",
    "try { try %{ catch { %{ throw; } } catch (e) { note(e); }",
    "if %b && %b { throw %?; }", "if %b && %b && %b { interrupt(); }",
];

/// What the templates call on.
const PRELUDE: &str = r#"import "parts" as parts;
const LIMIT = 3; const TABLE = [4, 5, 6];
fn bump(by) { this.n += by; this.l.push(by); this.n }
fn peek() { this.n + this.l.len() }
fn grow(item) { this.push(item); this.len() }
fn fail_after_change() { this.n = 77; this.g[9] = []; }
fn edited(l, i, fails) { l.push(i); l[0] += 1; l.swap(i, -1); l.pop(); if fails { l[99]; } l }
fn revised(r, key, fails) { r[key] = 5; r.g[0].push(1); r.l = edited(r.l, 1, fails); r }
// In Rhai, a value read through global:: stays a constant until it is copied.
fn copied(value) { let copy = value; copy }
fn down(n) { if n <= 0 { 0 } else { 1 + down(n - 1) } }
"#;

pub const MODULE: &str = "export const SIZES = [1, 2, 3];
fn twice(n) { n * 2 }
fn doubled(list) { for i in 0..list.len() { list[i] = twice(list[i]); } list }";

struct Variable {
    name: String,
    kind: Type,
    is_constant: bool,
}

struct Callable {
    /// What comes before the opening bracket.
    start: String,
    parameters: Vec<Type>,
    result: Type,
}

pub struct Generator {
    random: ChaCha8Rng,
    variables: Vec<Variable>,
    callables: Vec<Callable>,
    /// What `return` may give here.
    result: Option<Type>,
    is_in_loop: bool,
    names: usize,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self {
            random: ChaCha8Rng::seed_from_u64(seed),
            variables: Vec::new(),
            callables: Vec::new(),
            result: None,
            is_in_loop: false,
            names: 0,
        }
    }

    /// The functions, and the statements that use them.
    fn parts(&mut self) -> (String, String) {
        let mut functions = String::from(PRELUDE);
        for _ in 0..self.random.random_range(0..4) {
            let name = self.name("f");
            let (parameters, result, text) = self.function(Vec::new());
            functions += &format!("fn {name}({}) {}\n", text.0, text.1);
            self.callables.push(Callable { start: name, parameters, result });
        }
        let mut statements = String::new();
        for kind in [Int, Text, List, Grid, Record] {
            statements += &(self.declaration(kind, 0, false) + "\n");
        }
        for _ in 0..self.random.random_range(3..12) {
            statements += &(self.statement(3) + "\n");
        }
        (functions, statements)
    }

    /// A program, and a second input that prints the variables which it left.
    pub fn program(&mut self) -> (String, String) {
        let (functions, statements) = self.parts();
        let show =
            |variable: &Variable| format!("try {{ print({}); }} catch {{}}\n", variable.name);
        let inspection: String = self.variables.iter().map(show).collect();
        (format!("{functions}{statements}{inspection}{}", self.fill("%?", 2)), inspection)
    }

    /// A program whose function `main` returns its variables.
    pub fn main_function(&mut self) -> String {
        let (functions, statements) = self.parts();
        let names: Vec<&str> = self.variables.iter().map(|variable| &*variable.name).collect();
        format!("{functions}fn main() {{\n{statements}[{}] }}", names.join(", "))
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.random_range(0..choices.len())]
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.random.random_ratio(1, count)
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    /// The types, and the text of the parameters and the body, of a function that sees `outer`.
    fn function(&mut self, outer: Vec<Variable>) -> (Vec<Type>, Type, (String, String)) {
        let saved = std::mem::replace(&mut self.variables, outer);
        let count = self.random.random_range(1..4);
        let parameters: Vec<Type> = (0..count).map(|_| self.pick(&TYPES)).collect();
        let result = if self.one_in(3) { self.pick(&TYPES) } else { parameters[0] };
        let mut names = Vec::new();
        for &kind in &parameters {
            names.push(self.name("p"));
            self.variables.push(Variable {
                name: names[names.len() - 1].clone(),
                kind,
                is_constant: false,
            });
        }
        let outer_result = self.result.replace(result);
        let was_in_loop = std::mem::take(&mut self.is_in_loop);
        let mut body = String::from("{ ");
        if self.variable(Record, false).is_none() {
            body += &self.declaration(Record, 0, false);
        }
        body += &self.block(2, Some(result))[1..];
        (self.result, self.is_in_loop, self.variables) = (outer_result, was_in_loop, saved);
        (parameters, result, (names.join(", "), body))
    }

    fn block(&mut self, depth: usize, value: Option<Type>) -> String {
        let (variables, callables) = (self.variables.len(), self.callables.len());
        let mut code = String::from("{ ");
        for _ in 0..self.random.random_range(1..4) {
            code += &(self.statement(depth) + "\n");
        }
        if let Some(kind) = value {
            code += &self.expression(kind, 1);
        }
        self.variables.truncate(variables);
        self.callables.truncate(callables);
        code + " }"
    }

    fn declaration(&mut self, kind: Type, depth: usize, is_constant: bool) -> String {
        let value = self.expression(kind, depth);
        let hidden = self.variable(kind, false).filter(|_| !is_constant && self.one_in(5));
        let name = hidden.unwrap_or_else(|| self.name("v"));
        self.variables.push(Variable { name: name.clone(), kind, is_constant });
        format!("{} {name} = {value};", if is_constant { "const" } else { "let" })
    }

    fn statement(&mut self, depth: usize) -> String {
        let kind = self.pick(&TYPES);
        let code = match self.random.random_range(0..24) {
            0..4 => {
                let is_constant = self.one_in(6);
                return self.declaration(kind, depth.min(2), is_constant);
            }
            4 if depth > 1 => {
                let name = self.name("c");
                let copy = |v: &Variable| Variable { name: v.name.clone(), ..*v };
                let (parameters, result, text) =
                    self.function(self.variables.iter().map(copy).collect());
                self.callables.push(Callable { start: format!("{name}.call"), parameters, result });
                return format!("let {name} = |{}| {};", text.0, text.1);
            }
            5 if self.is_in_loop => {
                let verb = self.pick(&["break", "continue"]);
                format!("if {} {{ {verb}; }}", self.expression(Bool, 1))
            }
            6 if let Some(result) = self.result => {
                format!(
                    "if {} {{ return {}; }}",
                    self.expression(Bool, 1),
                    self.expression(result, 1)
                )
            }
            10 => {
                let (kind, start, rest) =
                    self.pick(&[(List, "edited", "%x, %b"), (Record, "revised", "%t, %b")]);
                let target = self.place(kind, 0);
                format!("{target} = {start}({target}, {});", self.fill(rest, 1))
            }
            7..10 if let Some(code) = self.replacement(depth) => code,
            _ => {
                let template = loop {
                    let template = self.pick(STATEMENTS);
                    if depth > 0 || !(template.contains("%{") || template.contains("%(")) {
                        break template;
                    }
                };
                self.fill(template, depth)
            }
        };
        // Most failures should leave the program running.
        if depth > 1 && !self.one_in(4) {
            format!("try {{ {code} }} catch (e) {{ note(e); }}")
        } else {
            code
        }
    }

    /// `a = f(a, …)`, where the compiler wants to move `a`.
    fn replacement(&mut self, depth: usize) -> Option<String> {
        let index = self.random.random_range(0..self.callables.len().max(1));
        let Callable { start, parameters, result } = self.callables.get(index)?;
        let (start, parameters, result) = (start.clone(), parameters.clone(), *result);
        let target = self.place(result, 1);
        let mut args = Vec::new();
        for kind in parameters {
            let is_target = kind == result && (args.is_empty() || self.one_in(2));
            args.push(if is_target { target.clone() } else { self.expression(kind, depth.min(1)) });
        }
        Some(format!("{target} = {start}({});", args.join(", ")))
    }

    fn variable(&mut self, kind: Type, may_be_constant: bool) -> Option<String> {
        let fits = |v: &&Variable| v.kind == kind && (may_be_constant || !v.is_constant);
        let names: Vec<&Variable> = self.variables.iter().filter(fits).collect();
        let index = self.random.random_range(0..names.len().max(1));
        names.get(index).map(|variable| variable.name.clone())
    }

    fn place(&mut self, kind: Type, depth: usize) -> String {
        let may_be_constant = self.one_in(12);
        let variable = self.variable(kind, may_be_constant);
        if !places(kind).is_empty() && (variable.is_none() || self.one_in(3)) {
            let template = self.pick(places(kind));
            return self.fill(template, depth.min(1));
        }
        let other = || self.variables.iter().rfind(|v| !v.is_constant).map(|v| v.name.clone());
        variable.or_else(other).unwrap_or("unknown".into())
    }

    fn expression(&mut self, kind: Type, depth: usize) -> String {
        let kind = if self.one_in(150) { self.pick(&TYPES) } else { kind };
        if depth == 0 || self.one_in(4) {
            let variable = self.variable(kind, true).filter(|_| !self.one_in(5));
            return variable.unwrap_or_else(|| format!("({})", self.pick(literals(kind))));
        }
        let callable = self.callables.iter().rfind(|callable| callable.result == kind);
        let callable =
            callable.map(|callable| (callable.start.clone(), callable.parameters.clone()));
        match (self.random.random_range(0..14), callable) {
            (0..3, Some((start, parameters))) => {
                let args: Vec<_> =
                    parameters.iter().map(|&kind| self.expression(kind, depth - 1)).collect();
                format!("{start}({})", args.join(", "))
            }
            (3, _) => {
                let [a, b] = [0, 1].map(|_| self.expression(kind, depth - 1));
                format!("(if {} {{ {a} }} else {{ {b} }})", self.expression(Bool, depth - 1))
            }
            (4, _) => {
                // A closure's body may hold this, and cannot leave the loop or function around it.
                let saved = (self.result.take(), std::mem::take(&mut self.is_in_loop));
                let block = self.block(0, Some(kind));
                (self.result, self.is_in_loop) = saved;
                format!("({block})")
            }
            _ => {
                let template = self.pick(expressions(kind));
                self.fill(template, depth)
            }
        }
    }

    fn fill(&mut self, template: &str, depth: usize) -> String {
        let inner = depth.saturating_sub(1);
        let mut code = String::new();
        let mut letters = template.chars();
        while let Some(letter) = letters.next() {
            let Some(hole) = (letter == '%').then(|| letters.next()).flatten() else {
                code.push(letter);
                continue;
            };
            let kind = LETTERS.iter().find(|(letter, _)| *letter == hole.to_ascii_lowercase());
            code += &match (hole, kind) {
                (_, Some(&(_, kind))) if hole.is_uppercase() => self.place(kind, inner),
                (_, Some(&(_, kind))) => self.expression(kind, inner),
                ('x', _) if self.one_in(4) => {
                    format!("({} % 2)", self.expression(Int, inner.min(1)))
                }
                ('x', _) => self.pick(&["0", "1", "1", "0", "2", "(-1)"]).into(),
                ('?', _) => {
                    let kind = self.pick(&TYPES);
                    self.expression(kind, inner)
                }
                ('{', _) => self.block(inner, None),
                ('(', _) => self.loop_body(template, inner),
                _ => hole.into(),
            };
        }
        code
    }

    fn loop_body(&mut self, template: &str, depth: usize) -> String {
        let count = self.variables.len();
        if template.starts_with("for") {
            self.variables.push(Variable { name: "x".into(), kind: Int, is_constant: false });
        }
        let was_in_loop = std::mem::replace(&mut self.is_in_loop, true);
        let body = self.block(depth, None);
        self.is_in_loop = was_in_loop;
        self.variables.truncate(count);
        body
    }
}
