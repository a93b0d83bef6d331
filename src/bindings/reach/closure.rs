use std::rc::Rc;

use super::network::Network;
use crate::algo::graph::Node;
use crate::algo::reach::closure::Closure;
use crate::algo::reach::components::Components;
use crate::algo::reach::path;
use crate::figure::Figure;
use crate::pictures::reach::table;
use crate::support::stop;
use crate::values::prelude::*;

pub const TOPIC: Topic =
    Topic { title: "Reachability", functions: FUNCTIONS, kinds: &[Kind::of::<Reachability>()] };

struct Reachability {
    network: Network,
    closure: Closure,
}

impl Object for Reachability {
    const NAME: &str = "reachability";

    fn summary(&self) -> String {
        format!(
            "<reachability: {} marked>",
            table::share(self.closure.count(), self.network.size())
        )
    }

    fn describe(&self) -> String {
        let sign = |from, to| match self.closure.reaches(from, to) {
            true if self.network.adjacency().of(from).contains(&to) => "●",
            true => "○",
            false => "·",
        };
        let share = table::share(self.closure.count(), self.network.size());
        format!(
            "{}\n{share} marked (● one step, ○ more)",
            self.network.grid(|from, to| sign(from, to).into())
        )
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

impl Drawable for Reachability {
    fn prints_alike(&self) -> bool {
        true
    }

    fn figure(&self, _: &Options) -> Res<Figure> {
        Ok(table::finished(self.network.adjacency(), &self.closure, &|node| {
            self.network.name(node)
        })?)
    }
}

natives!(
    /// The table of what reaches what, for a graph or a railway.
    ///
    /// One node reaches another when a path of one or more edges leads there, so it reaches itself
    /// only on a cycle. The table prints, and draws with its first marks bold red.
    ///
    /// ```rhai
    /// let table = reachability(digraph([[0, 1], [1, 0], [1, 2]]));
    /// assert_eq(table.count(), 6);
    /// ```
    fn reachability(graph_or_railway: Network) -> Res<Reachability> {
        Ok(Reachability {
            closure: Closure::new(graph_or_railway.adjacency(), stop::watch())?,
            network: graph_or_railway,
        })
    }

    /// Whether a path of one or more edges leads from one node to another.
    ///
    /// ```rhai
    /// let table = reachability(digraph([["egg", "hen"], ["hen", "soup"]]));
    /// assert(table.reaches("egg", "soup") && !table.reaches("egg", "egg"));
    /// ```
    fn reaches(table: Rc<Reachability>, from: &Dynamic, to: &Dynamic) -> Res<bool> {
        Ok(table.closure.reaches(table.network.find(from)?, table.network.find(to)?))
    }

    /// The number of marked cells in a reachability table, or in one node's row.
    ///
    /// ```rhai
    /// let table = reachability(railway("C1 A1 B1 / A2 B2 C2"));
    /// assert_eq([table.count(), table.count("C1")], [20, 2]);
    /// ```
    fn count(table: Rc<Reachability>, from: Option<&Dynamic>) -> Res<usize> {
        Ok(match from {
            Some(from) => table.closure.count_from(table.network.find(from)?),
            None => table.closure.count(),
        })
    }

    /// The nodes that one node reaches: its row of the table.
    ///
    /// ```rhai
    /// assert_eq(reachability(digraph([[1, 2], [2, 3], [0, 1]])).reached_from(1), [2, 3]);
    /// ```
    fn reached_from(table: Rc<Reachability>, from: &Dynamic) -> Res<Array> {
        Ok(table.network.values(table.closure.reached_from(table.network.find(from)?))?)
    }

    /// The nodes that reach one node: its column of the table.
    ///
    /// ```rhai
    /// let table = reachability(digraph([["app", "ui"], ["ui", "core"]]));
    /// assert_eq(table.reaching("core"), ["app", "ui"]);
    /// ```
    fn reaching(table: Rc<Reachability>, to: &Dynamic) -> Res<Array> {
        let (nodes, to) = (0..table.network.size() as Node, table.network.find(to)?);
        Ok(table.network.values(nodes.filter(|&from| table.closure.reaches(from, to)))?)
    }

    /// The witness of a marked cell: a shortest path, with both its ends. It is `()` if the cell is
    /// not marked.
    ///
    /// ```rhai
    /// let table = reachability(digraph([[0, 1], [1, 0], [1, 2]]));
    /// assert_eq(table.path(0, 2), [0, 1, 2]);
    /// assert_eq([table.path(0, 0), table.path(2, 0)], [[0, 1, 0], ()]);
    /// ```
    #[script = "path"]
    fn witness(table: Rc<Reachability>, from: &Dynamic, to: &Dynamic) -> Res<Option<Array>> {
        let Reachability { network, closure } = &*table;
        let (from, to) = (network.find(from)?, network.find(to)?);
        let path = path::shortest(
            network.adjacency(),
            from,
            to,
            |node| closure.reaches(node, to),
            stop::watch(),
        )?;
        Ok(path.map(|path| network.values(path)).transpose()?)
    }

    /// The names of the rows and columns, in order.
    #[script = ".nodes"]
    fn nodes(table: Rc<Reachability>) -> Res<Array> {
        Ok(table.network.values(0..table.network.size() as Node)?)
    }

    /// The groups of nodes that all reach each other. Each group comes before those that it leads
    /// to.
    ///
    /// ```rhai
    /// assert_eq(strong_components(digraph([[0, 1], [1, 0], [1, 2]])), [[0, 1], [2]]);
    /// ```
    fn strong_components(graph_or_railway: Network) -> Res<Vec<Array>> {
        let groups =
            Components::new(graph_or_railway.adjacency(), stop::watch())?.in_topological_order();
        groups.into_iter().map(|group| Ok(graph_or_railway.values(group)?)).collect()
    }
);
