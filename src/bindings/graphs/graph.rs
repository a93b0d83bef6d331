use std::rc::Rc;

use crate::algo::graph::{Graph, GraphBuilder, Node};
use crate::figure::maths;
use crate::support::text::{abridged, counted, shorten};
use crate::support::{Result, memory, stop};
use crate::values::maths::{Tex, Words, is_words};
use crate::values::nodes::{NAME, edge_named, node_named, node_value, weight_value};
use crate::values::prelude::*;

pub const TOPIC: Topic =
    Topic { title: "Graphs", functions: FUNCTIONS, kinds: &[Kind::of::<Graph>()] };

const SHAPES: &str = "write each edge as [from, to], with a weight, a label or both after them";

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
        let edges = abridged(self.edges().len(), 12, |edge| {
            let weight = self.given_weight(edge).filter(|_| self.require_weights().is_ok());
            let weight = weight.map(|weight| format!(": {}", weight_value(self, weight)));
            let label = self.label(edge).map(maths::readable);
            let label = label.map(|label| format!(" ({})", shorten(&label, 40)));
            [Some(self.written_edge(edge)), weight, label].into_iter().flatten().collect()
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
        Err(_) if name.is::<Rc<Tex>>() => {
            bail!("a formula cannot be the name of a node";
                "use a plain name, and draw the graph with #{{names: #{{q0: tex(\"q_0\")}}}}")
        }
        Err(_) => Ok(builder.node(&Text::from_value(name).map_err(|_| expected(NAME, name))?)),
    }
}

fn add_details(builder: &mut GraphBuilder, details: &[Dynamic]) -> Result<()> {
    let (weight, label) = match details {
        [label] if is_words(label) => (None, Some(label)),
        _ => (details.first(), details.get(1)),
    };
    if let Some(weight) = weight.filter(|weight| !weight.is_unit()) {
        builder.weigh_last(f64::from_value(weight).map_err(|e| e.at("its weight").hint(SHAPES))?);
    }
    if let Some(label) = label.filter(|label| !label.is_unit()) {
        let label = Words::from_value(label).map_err(|e| e.at("its label").hint(SHAPES))?;
        builder.label_last(&label.0);
    }
    Ok(())
}

fn add_edge(builder: &mut GraphBuilder, edge: &Dynamic) -> Result<()> {
    stop::check()?;
    match List::of(edge).as_deref() {
        Ok([lone]) => drop(add_node(builder, lone)?),
        Ok([parent, child]) if child.is_unit() => {
            let parent = add_node(builder, parent)?;
            builder.missing_child(parent);
        }
        Ok([from, to, details @ ..]) if details.len() <= 2 => {
            let (from, to) = (add_node(builder, from)?, add_node(builder, to)?);
            builder.edge(from, to);
            add_details(builder, details)?;
        }
        Ok(items) => bail!("an edge has two ends, not {}", items.len(); "{SHAPES}"),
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
    /// Names are strings or integers. A weight, a label or both may follow them, as in
    /// `["Leeds", "York", 24, "A64"]`. `[a]` adds a node without an edge, `[a, ()]` keeps the place
    /// of a missing child in a binary tree, and a repeated edge counts once.
    ///
    /// A small graph draws as in a textbook. `draw` and `save` take the options of `layout`, and:
    /// - `at`: a map from names to positions
    /// - `highlight`: nodes, edges, a path, components or another graph
    /// - `notes`: a map from names to what is written beside them
    /// - `names`: a map from names to what is shown in their place, such as a formula
    /// - `direction`, for layers and trees: `"down"`, `"up"`, `"right"` or `"left"`
    /// - `style`: `"textbook"` or `"dots"`; `edge_labels`: false hides weights and labels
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
    /// Weights, labels and pictures are as for `graph`.
    ///
    /// ```rhai
    /// let g = digraph([[1, 2], [2, 1], [2, 3]]);
    /// assert_eq(g.edges.len(), 3);
    /// assert_eq(g.neighbours(2), [1, 3]);
    /// ```
    fn digraph(edges: List) -> Res<Graph> {
        build(&edges, true)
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

    /// The weight of the edge from one node to another, which is 1 if it was given none.
    ///
    /// ```rhai
    /// let roads = graph([["Leeds", "York", 24], ["York", "Hull"]]);
    /// assert_eq([roads.weight("York", "Leeds"), roads.weight("York", "Hull")], [24, 1]);
    /// ```
    fn weight(graph: Rc<Graph>, from: &Dynamic, to: &Dynamic) -> Res<Dynamic> {
        graph.require_weights()?;
        Ok(weight_value(&graph, graph.weight(edge_named(&graph, from, to)?)))
    }

    /// The label of the edge from one node to another, or () if it has none. A formula is spelt
    /// out.
    ///
    /// ```rhai
    /// assert_eq(digraph([["off", "on", "press"]]).label("off", "on"), "press");
    /// ```
    fn label(graph: Rc<Graph>, from: &Dynamic, to: &Dynamic) -> Res<Option<String>> {
        Ok(graph.label(edge_named(&graph, from, to)?).map(|label| maths::readable(label).into()))
    }

    /// The same graph with strings for names, even if they are numbers, so that they can be the
    /// keys of a map.
    #[script = ".with_text_names"]
    fn with_text_names(graph: Rc<Graph>) -> Res<Rc<Graph>> {
        Ok(if graph.is_numbered() { Rc::new(graph.with_text_names()) } else { graph })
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
