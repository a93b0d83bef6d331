//! What the compiler knows of a traced function, and the same on every call.

use std::rc::Rc;

/// An index into [`Listing::variables`]. Each `let` has its own, even where names repeat.
pub type Variable = usize;

#[derive(Debug, Default)]
pub struct Listing {
    /// `None` for a closure.
    pub name: Option<String>,
    /// The text of the file or the input that it was written in.
    pub source: Rc<str>,
    pub first_line: usize,
    pub last_line: usize,
    /// A closure's captured variables come first, then the parameters, and then `this`.
    pub variables: Vec<String>,
    pub parameters: std::ops::Range<Variable>,
    pub this: Option<Variable>,
    /// Pairs of which the first is worked out from the second, as `mid` is from `low`.
    pub derivations: Vec<(Variable, Variable)>,
    /// Whether it calls any other function of a script's.
    pub makes_calls: bool,
    pub sites: Vec<Site>,
}

/// A place in the code where something is observed.
#[derive(Debug, Default)]
pub struct Site {
    pub line: usize,
    pub in_scope: Rc<[Variable]>,
    /// The one that is read or changed here.
    pub variable: Option<Variable>,
    /// For each index or field on the way into it, the variables that it mentions.
    pub indices: Vec<Vec<Variable>>,
    /// How many of those, from the first on, are fields.
    pub fields: usize,
    /// Whether the variable is changed in part here, and not replaced.
    pub changes_items: bool,
    /// The method that does so, if any.
    pub verb: String,
    /// For a push, the variable whose value is pushed.
    pub pushed: Option<Variable>,
    /// For a comparison, with each side that is a plain variable.
    pub operator: String,
    pub sides: [Option<Variable>; 2],
}

impl Listing {
    /// From 1.
    pub fn lines(&self) -> std::ops::RangeInclusive<usize> {
        let last = self.sites.iter().map(|site| site.line).fold(self.last_line, usize::max);
        self.first_line..=last
    }

    /// A closure is `f`, as in `call_tree`.
    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or("f")
    }
}
