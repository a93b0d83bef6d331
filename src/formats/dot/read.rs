//! DOT's grammar, by recursive descent.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::labels::Label;
use super::tokens::{Token, Tokens, is_keyword};
use crate::algo::graph::{Graph, GraphBuilder, Node};
use crate::bail;
use crate::figure::maths;
use crate::support::text::shorten;
use crate::support::{Error, Result, memory, stop};

/// Subgraphs nest on the machine's stack.
const DEEPEST: usize = 100;
/// About what an edge takes while it is read.
const BYTES_PER_EDGE: usize = 100;

/// Whether a text starts as DOT does, as in `digraph roads {`.
pub fn is_dot(text: &str) -> bool {
    Parser::new(text).and_then(|mut parser| parser.heading()).is_ok()
}

/// `directed` overrules the file: arrows lose their heads, or edges lead both ways.
pub fn parse(text: &str, directed: Option<bool>) -> Result<Graph> {
    let mut parser = Parser::new(text)?;
    parser.file().map_err(|error| error.at(format_args!("line {}", parser.tokens.line())))?;
    parser.finish(directed)
}

/// The attributes that matter here.
#[derive(Clone, Default)]
struct Attributes<'a> {
    label: Option<Rc<Label<'a>>>,
    weight: Option<Rc<Label<'a>>>,
    is_record: Option<bool>,
    heads: Option<Heads>,
}

/// Which ends of an edge have an arrowhead.
#[derive(Clone, Copy, PartialEq)]
enum Heads {
    Usual,
    Back,
    Both,
}

impl Heads {
    fn named(dir: &str) -> Self {
        match dir {
            "back" => Self::Back,
            "both" => Self::Both,
            _ => Self::Usual,
        }
    }
}

impl Attributes<'_> {
    fn or(self, defaults: &Self) -> Self {
        Self {
            label: self.label.or_else(|| defaults.label.clone()),
            weight: self.weight.or_else(|| defaults.weight.clone()),
            is_record: self.is_record.or(defaults.is_record),
            heads: self.heads.or(defaults.heads),
        }
    }
}

/// What stands between two braces.
#[derive(Default)]
struct Scope<'a> {
    for_nodes: Attributes<'a>,
    for_edges: Attributes<'a>,
    members: IndexSet<Node>,
    depth: usize,
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    token: Token<'a>,
    directed: bool,
    builder: GraphBuilder,
    nodes: Vec<Attributes<'a>>,
    edges: Vec<(Node, Node, Attributes<'a>)>,
    /// A subgraph that is opened again keeps its nodes.
    subgraphs: FxHashMap<String, IndexSet<Node>>,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Result<Self> {
        let mut tokens = Tokens::new(text);
        let token =
            tokens.next().map_err(|error| error.at(format_args!("line {}", tokens.line())))?;
        let (builder, subgraphs) = Default::default();
        let (nodes, edges) = (Vec::new(), Vec::new());
        Ok(Self { tokens, token, directed: false, builder, nodes, edges, subgraphs })
    }

    fn advance(&mut self) -> Result<Token<'a>> {
        stop::check()?;
        Ok(std::mem::replace(&mut self.token, self.tokens.next()?))
    }

    /// Whether a sign or a keyword is next.
    fn is_at(&self, wanted: &str) -> bool {
        let (Token::Sign(text) | Token::Word(text)) = self.token else { return false };
        text.eq_ignore_ascii_case(wanted)
    }

    fn skip(&mut self, wanted: &str) -> Result<bool> {
        let is_there = self.is_at(wanted);
        if is_there {
            self.advance()?;
        }
        Ok(is_there)
    }

    fn expected(&self, what: &str) -> Error {
        let found = match &self.token {
            Token::Word(text) | Token::Sign(text) | Token::Html(text) => text,
            Token::Quoted(text) => &**text,
            Token::End => {
                return Error::new(format!("expected {what}, but the file ends"))
                    .hint("check that the file is whole, and that every { and [ is closed");
            }
        };
        let cure = if is_keyword(found) {
            "put a name in double quotes if it is one of DOT's own words"
        } else {
            "DOT looks like this: digraph { a -> b [label=\"x\"]; b -> {c d} }"
        };
        Error::new(format!("expected {what}, but found `{}`", shorten(found, 40))).hint(cure)
    }

    fn text(&mut self, what: &str) -> Result<Label<'a>> {
        let mut text = match self.token.clone() {
            Token::Word(word) if !is_keyword(word) => Label::Escaped(word.into()),
            Token::Quoted(text) => Label::Escaped(text),
            Token::Html(markup) => Label::Html(markup),
            Token::Word(_) | Token::Sign(_) | Token::End => return Err(self.expected(what)),
        };
        self.advance()?;
        while self.skip("+")? {
            let (Label::Escaped(start), Token::Quoted(more)) = (&mut text, &self.token) else {
                return Err(self.expected("text in quotes on both sides of `+`"));
            };
            start.to_mut().push_str(more);
            self.advance()?;
        }
        Ok(text)
    }

    /// Up to the opening brace.
    fn heading(&mut self) -> Result<()> {
        self.skip("strict")?;
        self.directed = self.skip("digraph")?;
        if !self.directed && !self.skip("graph")? {
            return Err(self.expected("`graph` or `digraph`"));
        }
        if !self.is_at("{") {
            self.text("`{`")?;
        }
        if self.is_at("{") { Ok(()) } else { Err(self.expected("`{`")) }
    }

    fn file(&mut self) -> Result<()> {
        self.heading()?;
        self.block(&mut Scope::default())?;
        self.skip(";")?;
        if self.token != Token::End {
            bail!("more follows the brace that closes the graph";
                "keep one graph in a file, and check that the braces pair up");
        }
        Ok(())
    }

    fn block(&mut self, scope: &mut Scope<'a>) -> Result<()> {
        self.advance()?;
        while !self.skip("}")? {
            if !self.skip(";")? {
                self.statement(scope)?;
            }
        }
        Ok(())
    }

    fn statement(&mut self, scope: &mut Scope<'a>) -> Result<()> {
        let defaults = [
            ("node", &mut scope.for_nodes),
            ("edge", &mut scope.for_edges),
            ("graph", &mut Attributes::default()),
        ];
        if let Some((keyword, defaults)) = defaults.into_iter().find(|(word, _)| self.is_at(word)) {
            self.advance()?;
            if !self.is_at("[") {
                bail!("`{keyword}` is one of DOT's own words, and needs attributes in [ ]";
                    "for a node of that name, write \"{keyword}\" in quotes");
            }
            *defaults = self.attributes()?.or(defaults);
            return Ok(());
        }
        let is_subgraph = self.is_at("{") || self.is_at("subgraph");
        let first = if is_subgraph {
            self.subgraph(scope)?
        } else {
            let name = self.text("a name or `}`")?;
            if self.skip("=")? {
                return self.text("a value").map(drop);
            }
            self.node_list(name, scope)?
        };
        let mut ends = vec![first];
        while self.link()? {
            ends.push(if self.is_at("{") || self.is_at("subgraph") {
                self.subgraph(scope)?
            } else {
                let name = self.text("a name at the end of the edge")?;
                self.node_list(name, scope)?
            });
        }
        let attributes = self.attributes()?;
        if let ([nodes], false) = (&ends[..], is_subgraph) {
            for &node in nodes {
                self.nodes[node as usize] = attributes.clone().or(&self.nodes[node as usize]);
            }
        }
        self.join(&ends, &attributes.or(&scope.for_edges))
    }

    /// An edge from each node of a group to each of the next.
    fn join(&mut self, groups: &[Vec<Node>], attributes: &Attributes<'a>) -> Result<()> {
        for [tails, heads] in groups.array_windows() {
            if tails.len() > 1 && heads.len() > 1 {
                memory::reserve("the graph", tails.len() * heads.len(), BYTES_PER_EDGE)?;
            }
            for &tail in tails {
                stop::check()?;
                self.edges.extend(heads.iter().map(|&head| (tail, head, attributes.clone())));
            }
        }
        Ok(())
    }

    fn link(&mut self) -> Result<bool> {
        let (kind, own, other) =
            if self.directed { ("digraph", "->", "--") } else { ("graph", "--", "->") };
        if self.is_at(other) {
            bail!("a {kind} has no `{other}`";
                "write `{own}`; `digraph` goes with `->`, and `graph` with `--`");
        }
        self.skip(own)
    }

    /// Nodes with commas between them, from one whose name has been read.
    fn node_list(&mut self, mut name: Label<'a>, scope: &mut Scope<'a>) -> Result<Vec<Node>> {
        let mut nodes = Vec::new();
        loop {
            let node = self.builder.node(name.raw());
            if node as usize == self.nodes.len() {
                self.nodes.push(scope.for_nodes.clone());
            }
            if scope.depth > 0 {
                scope.members.insert(node);
            }
            nodes.push(node);
            while self.skip(":")? {
                self.text("the name of a port")?;
            }
            if !self.skip(",")? {
                return Ok(nodes);
            }
            name = self.text("a name after the comma")?;
        }
    }

    fn subgraph(&mut self, outer: &mut Scope<'a>) -> Result<Vec<Node>> {
        if outer.depth == DEEPEST {
            bail!("subgraphs are nested more than {DEEPEST} deep"; "take out some of the braces");
        }
        let is_named = self.skip("subgraph")? && !self.is_at("{");
        let name = if is_named { Some(self.text("a name or `{`")?.raw().to_owned()) } else { None };
        let mut inner = Scope {
            for_nodes: outer.for_nodes.clone(),
            for_edges: outer.for_edges.clone(),
            members: name.as_ref().and_then(|name| self.subgraphs.remove(name)).unwrap_or_default(),
            depth: outer.depth + 1,
        };
        if self.is_at("{") {
            self.block(&mut inner)?;
        }
        let members: Vec<Node> = inner.members.iter().copied().collect();
        if outer.depth > 0 {
            outer.members.extend(&members);
        }
        self.subgraphs.extend(name.map(|name| (name, inner.members)));
        Ok(members)
    }

    fn attributes(&mut self) -> Result<Attributes<'a>> {
        let mut found = Attributes::default();
        while self.skip("[")? {
            while !self.skip("]")? {
                let name = self.text("an attribute or `]`")?;
                let has_value = self.skip("=")?;
                let value = if has_value { self.text("a value")? } else { Label::Html("true") };
                match name.raw() {
                    "label" => found.label = Some(Rc::new(value)),
                    "weight" => found.weight = Some(Rc::new(value)),
                    "shape" => found.is_record = Some(matches!(value.raw(), "record" | "Mrecord")),
                    "dir" => found.heads = Some(Heads::named(value.raw())),
                    _ => {}
                }
                let _ = self.skip(",")? || self.skip(";")?;
            }
        }
        Ok(found)
    }

    fn finish(self, directed: Option<bool>) -> Result<Graph> {
        let Self { mut builder, nodes, edges, .. } = self;
        for (attributes, node) in nodes.iter().zip(0..) {
            stop::check()?;
            let name = builder.name(node);
            // Graphviz reads a name as a label, if there is no other.
            let own = Label::Escaped(name.into());
            let label = attributes.label.as_deref().unwrap_or(&own);
            let text = label.text(&[('N', name)], attributes.is_record == Some(true));
            if text != name {
                builder.caption(node, &text);
            }
        }
        let number =
            |text: &str| text.trim().parse().ok().filter(|weight: &f64| weight.is_finite());
        // Textbook graphs in DOT have their weights as labels, since `weight` is never drawn.
        let labels_are_weights = edges.iter().all(|(.., Attributes { label, weight, .. })| {
            weight.is_none() && label.as_ref().is_some_and(|label| number(label.raw()).is_some())
        });
        for (from, to, attributes) in edges {
            stop::check()?;
            let names = [('T', builder.name(from)), ('H', builder.name(to))];
            let label = attributes.label.map(|label| label.text(&names, false)).unwrap_or_default();
            let written = attributes.weight.as_ref().map(|weight| weight.raw()).unwrap_or_default();
            let weight = number(if labels_are_weights { &label } else { written });
            if weight.is_none() && !written.is_empty() {
                let [from, to] = names.map(|(_, name)| shorten(name, 40));
                let written = shorten(written, 40);
                let doubt = format!("the edge from `{from}` to `{to}` has the weight `{written}`");
                builder.doubt_weights(|| Error::new(doubt).hint("make every weight a number"));
            }
            if self.directed && attributes.heads == Some(Heads::Back) {
                builder.edge(to, from);
            } else {
                builder.edge(from, to);
            }
            if let Some(weight) = weight {
                builder.weigh_last(weight);
            }
            if labels_are_weights || weight.is_none() || number(&label) != weight {
                builder.label_last(&maths::plain(&label));
            }
            if !self.directed || attributes.heads == Some(Heads::Both) {
                builder.mirror_last();
            }
        }
        Ok(builder.finish(directed.unwrap_or(self.directed)))
    }
}
