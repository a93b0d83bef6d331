use std::path::PathBuf;
use std::rc::Rc;

use crate::algo::graph::Graph;
use crate::files::extension;
use crate::formats::dot;
use crate::formats::edges::{self, Weights};
use crate::support::Result;
use crate::values::prelude::*;

pub const TOPIC: Topic = Topic { title: "Graph files", functions: FUNCTIONS, kinds: &[] };

impl FromValue for Weights {
    fn from_value(value: &Dynamic) -> Result<Self> {
        match value.as_bool() {
            Ok(true) => Ok(Self::Present),
            Ok(false) => Ok(Self::Absent),
            Err(_) => String::from_value(value)
                .map(Self::Headed)
                .map_err(|_| expected("true, false or the heading of a column", value)),
        }
    }
}

fn parse(text: &str, dialect: &edges::Dialect, is_named_dot: bool) -> Result<Graph> {
    // An edge list may have any ending, but it has no braces.
    if !(dot::is_dot(text) || is_named_dot && text.contains('{')) {
        return edges::parse(text, dialect);
    }
    if dialect.header_line.is_some() || dialect.weights.is_some() {
        bail!("this is DOT, which takes neither `header_line` nor `weights`"; "leave them out");
    }
    dot::parse(text, dialect.directed)
}

natives!(
    /// Reads a graph from a DOT file, or from a file with an edge on each line.
    ///
    /// Blanks, commas, semicolons, tabs, bars or arrows may part the names, and a weight may follow
    /// them. Remarks and a heading such as `source,target` are skipped. If the file does not say
    /// whether its edges are arrows, `reachability` and its like need the option `directed`.
    /// `header_line`, from 1, gives a heading that is not recognised. `weights` says whether
    /// doubtful numbers are weights, or gives the heading of their column.
    ///
    /// ```rhai
    /// write_text("roads.csv", "from,to,km\nOslo,Bergen,463\nBergen,Voss,102\n");
    /// let roads = read_graph("roads.csv", #{directed: true});
    /// assert_eq(roads.nodes, ["Oslo", "Bergen", "Voss"]);
    /// assert_eq(roads.weight("Bergen", "Voss"), 102);
    /// ```
    fn read_graph(path: PathBuf, options: Options) -> Res<Graph> {
        let dialect = edges::Dialect {
            directed: options.get("directed")?,
            header_line: options.get("header_line")?,
            weights: options.get("weights")?,
        };
        options.finish()?;
        let is_named_dot = dot::EXTENSIONS.contains(&&*extension(&path));
        Ok(host::files().parse(&path, |text| parse(text, &dialect, is_named_dot))?)
    }

    /// Writes a graph as DOT, with its weights and labels, for Graphviz and other programs.
    ///
    /// ```rhai
    /// write_graph("steps.dot", digraph([["a", "b", 2]]));
    /// assert_eq(read_graph("steps.dot").weight("a", "b"), 2);
    /// ```
    fn write_graph(path: PathBuf, graph: Rc<Graph>) -> Res<()> {
        if !dot::EXTENSIONS.contains(&&*extension(&path)) {
            bail!("cannot write a graph to \"{}\", as its name is not that of DOT", path.display();
                "end the name with .dot or .gv; `save` makes a picture");
        }
        Ok(host::files().write(&path, dot::text_of(&graph)?.as_bytes())?)
    }
);
