use std::path::PathBuf;
use std::rc::Rc;

use crate::algo::graph::{Graph, GraphBuilder, Node};
use crate::formats::edges;
use crate::support::text::{abridged, counted, shorten};
use crate::support::{Result, memory, stop};
use crate::values::nodes::{NAME, node_named, node_value};
use crate::values::prelude::*;

pub const TOPIC: Topic =
    Topic { title: "Graphs", functions: FUNCTIONS, kinds: &[Kind::of::<Graph>()] };

impl Object for Graph {
    const NAME: &str = "graph";

    fn summary(&self) -> String {
        let kind = if self.is_directed() { "digraph" } else { "graph" };
        format!(
            "{kind} of {} and {}",
            counted(self.node_count(), "node"),
            counted(self.edges().len(), "edge")
        )
    }

    fn describe(&self) -> String {
        let link = if self.is_directed() { "->" } else { "--" };
        let edges = abridged(self.edges().len(), 12, |i| {
            let (from, to) = self.edges()[i];
            format!("{} {link} {}", shorten(self.name(from), 40), shorten(self.name(to), 40))
        });
        [vec![self.summary()], edges].concat().join("\n  ")
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

fn add_node(builder: &mut GraphBuilder, name: &Dynamic) -> Result<Node> {
    match name.as_int() {
        Ok(number) => Ok(builder.numbered_node(number)),
        Err(_) => Ok(builder.node(&Text::from_value(name).map_err(|_| expected(NAME, name))?)),
    }
}

fn add_edge(builder: &mut GraphBuilder, edge: &Dynamic) -> Result<()> {
    stop::check()?;
    match List::of(edge).as_deref() {
        Ok([lone]) => drop(add_node(builder, lone)?),
        Ok([from, to]) => {
            let (from, to) = (add_node(builder, from)?, add_node(builder, to)?);
            builder.edge(from, to);
        }
        Ok(items) => {
            bail!("an edge has two ends, not {}", items.len(); "write each edge as [from, to]")
        }
        Err(_) if edge.is_map() => {
            bail!("an edge is a pair, not a map";
                "pick its two columns, as in rows.map(|row| [row.from, row.to])")
        }
        Err(_) => return Err(expected("an edge", edge).hint("write each edge as [from, to]")),
    }
    Ok(())
}

fn build(list: &[Dynamic], directed: bool) -> Res<Graph> {
    let mut builder = GraphBuilder::default();
    for (i, edge) in list.iter().enumerate() {
        add_edge(&mut builder, edge).map_err(|error| error.at(format_args!("edge {i}")))?;
    }
    Ok(builder.finish(directed))
}

natives!(
    /// A graph whose edges have no direction, from an array of `[a, b]` pairs.
    ///
    /// Names are strings or integers. `[a]` adds a node without an edge, and a repeated edge
    /// counts once.
    ///
    /// ```rhai
    /// let g = graph([["tea", "milk"], ["milk", "tea"], ["salt"]]);
    /// assert_eq(g.nodes, ["tea", "milk", "salt"]);
    /// assert_eq(g.edges, [["tea", "milk"]]);
    /// ```
    fn graph(edges: List) -> Res<Graph> {
        build(&edges, false)
    }

    /// A graph of arrows, from an array of `[from, to]` pairs.
    ///
    /// ```rhai
    /// let g = digraph([[1, 2], [2, 1], [2, 3]]);
    /// assert_eq(g.edges.len(), 3);
    /// assert_eq(g.neighbours(2), [1, 3]);
    /// ```
    fn digraph(edges: List) -> Res<Graph> {
        build(&edges, true)
    }

    /// Reads a graph from a file with an edge on each line.
    ///
    /// Blanks, commas, semicolons, tabs, bars or arrows may part the names. Remarks, a heading such
    /// as `source,target` and weights are skipped. If the file does not say whether its edges are
    /// arrows, `reachability` and its like need the option `directed`. `header_line`, from 1, gives
    /// a heading that is not recognised, and `weights` says whether doubtful numbers are weights.
    ///
    /// ```rhai
    /// write_text("roads.csv", "from,to\nOslo,Bergen\nBergen,Voss\n");
    /// let roads = read_graph("roads.csv", #{directed: true});
    /// assert_eq(roads.nodes, ["Oslo", "Bergen", "Voss"]);
    /// ```
    fn read_graph(path: PathBuf, options: Options) -> Res<Graph> {
        let dialect = edges::Dialect {
            directed: options.get("directed")?,
            header_line: options.get("header_line")?,
            weights: options.get("weights")?,
        };
        options.finish()?;
        Ok(host::files().parse(&path, |text| edges::parse(text, &dialect))?)
    }

    /// The nodes that one edge leads to from `node`.
    ///
    /// ```rhai
    /// assert_eq(graph([["a", "b"], ["c", "a"]]).neighbours("a"), ["b", "c"]);
    /// ```
    fn neighbours(graph: Rc<Graph>, node: &Dynamic) -> Res<Array> {
        Ok(graph
            .adjacency()
            .of(node_named(&graph, node)?)
            .iter()
            .map(|&next| node_value(&graph, next))
            .collect())
    }

    /// The names, in order of first appearance.
    #[script = ".nodes"]
    fn nodes(graph: Rc<Graph>) -> Res<Array> {
        Ok((0..graph.node_count() as Node).map(|node| node_value(&graph, node)).collect())
    }

    /// The edges, each as a pair of names.
    #[script = ".edges"]
    fn edge_list(graph: Rc<Graph>) -> Res<Vec<Array>> {
        memory::reserve("the array of edges", graph.edges().len(), 112)?;
        let (names, edges) = (nodes(graph.clone())?, graph.edges().iter());
        Ok(edges
            .map(|&(from, to)| vec![names[from as usize].clone(), names[to as usize].clone()])
            .collect())
    }

    /// Whether the edges are arrows.
    #[script = ".directed"]
    fn directed(graph: Rc<Graph>) -> Res<bool> {
        Ok(graph.is_directed())
    }
);
