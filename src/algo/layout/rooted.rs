//! A graph as rooted trees: who is whose child, and on which side.

use std::cmp::Ordering;

use super::tidy;
use super::tiers::{Tiered, Tiers, pack_row};
use crate::algo::graph::{Adjacency, Graph, Node, Side};
use crate::bail;
use crate::support::text::shorten;
use crate::support::{Result, Watch};

/// A deeper tree settles several levels in a step.
const MOST_STAGES: usize = 24;
const CURE: &str = "the method \"layers\" takes any graph";

pub struct Forest {
    /// The graph's nodes, then one above all the roots, and then the missing children.
    children: Vec<Vec<usize>>,
    /// The sibling of each missing child, whose width it borrows.
    siblings: Vec<usize>,
    levels: Vec<u32>,
    height: usize,
    edge_count: usize,
}

impl Forest {
    /// Without a `root`, arrows lead all away from the roots or all towards them, and a tree that
    /// has no arrows hangs from its first node.
    pub fn new(graph: &Graph, root: Option<Node>, watch: &Watch) -> Result<Self> {
        let count = graph.node_count();
        let links = Adjacency::both_ways(count, graph.edges());
        let tops = if root.is_none() && graph.is_directed() { tops(graph)? } else { Vec::new() };
        let mut children = vec![Vec::new(); count + 1];
        let mut parents = vec![None; count];
        let mut levels = vec![0; count];
        let mut order = Vec::with_capacity(count);
        for top in root.into_iter().chain(tops).chain(0..count as Node).map(|top| top as usize) {
            if parents[top].is_some() {
                continue;
            }
            parents[top] = Some(count);
            children[count].push(top);
            let mut visited = order.len();
            order.push(top);
            while let Some(&node) = order.get(visited) {
                watch.check()?;
                visited += 1;
                for next in links.of(node as Node).iter().map(|&next| next as usize) {
                    if parents[next].is_none() {
                        (parents[next], levels[next]) = (Some(node), levels[node] + 1);
                        children[node].push(next);
                        order.push(next);
                    } else if parents[node] != Some(next) {
                        let edge = graph.written(&[node as Node, next as Node]);
                        bail!("this is not a tree: the edge {edge} closes a cycle"; "{CURE}");
                    }
                }
            }
        }
        let height = levels.iter().max().map_or(0, |&deepest| deepest as usize + 1);
        let edge_count = graph.edges().len();
        let mut forest = Self { children, siblings: Vec::new(), levels, height, edge_count };
        forest.take_sides(graph, &order);
        Ok(forest)
    }

    pub fn has_branches(&self) -> bool {
        self.children[..self.levels.len()].iter().any(|children| children.len() > 1)
    }

    /// Gives an only child an unseen sibling, if its side is stated or the names tell it.
    fn take_sides(&mut self, graph: &Graph, order: &[usize]) {
        let numbers: Option<Vec<f64>> = graph.names().map(|name| name.parse().ok()).collect();
        let compare = |a: usize, b: usize| match &numbers {
            Some(numbers) => numbers[a].total_cmp(&numbers[b]),
            None => graph.name(a as Node).cmp(graph.name(b as Node)),
        };
        // A plain chain of words is in order only by chance.
        let is_sorted =
            (numbers.is_some() || self.has_branches()) && self.is_search_tree(order, compare);
        for &node in order {
            let stated = graph.side_of_only_child(node as Node);
            match self.children[node][..] {
                [child] if is_sorted || stated.is_some() => {
                    let missing = self.children.len();
                    let is_left = stated.map_or(compare(child, node).is_lt(), |s| s == Side::Left);
                    self.children[node].insert(usize::from(is_left), missing);
                    self.children.push(Vec::new());
                    self.siblings.push(child);
                }
                _ if is_sorted => self.children[node].sort_by(|&a, &b| compare(a, b)),
                _ => {}
            }
        }
    }

    /// Whether the names could have been put there by a binary search. Parents lead in `order`.
    fn is_search_tree(&self, order: &[usize], compare: impl Fn(usize, usize) -> Ordering) -> bool {
        let mut bounds = vec![(None, None); self.levels.len()];
        for &node in order {
            let (low, high) = bounds[node];
            let is_within = low.is_none_or(|low| compare(low, node).is_lt())
                && high.is_none_or(|high| compare(node, high).is_lt());
            let is_less = |child: usize| compare(child, node).is_lt();
            let has_one_a_side = match self.children[node][..] {
                [] | [_] => true,
                [a, b] => is_less(a) != is_less(b),
                _ => false,
            };
            if !is_within || !has_one_a_side {
                return false;
            }
            for &child in &self.children[node] {
                bounds[child] = if is_less(child) { (low, Some(node)) } else { (Some(node), high) };
            }
        }
        true
    }
}

/// The nodes that no arrow leads to or, if the arrows lead to the parents, from.
fn tops(graph: &Graph) -> Result<Vec<Node>> {
    let nodes = 0..graph.node_count() as Node;
    let parents = graph.arrivals();
    let shared = nodes.clone().find(|&node| parents.of(node).len() > 1);
    let upwards = match shared {
        None => parents,
        Some(_) if nodes.clone().all(|node| graph.adjacency().of(node).len() < 2) => {
            graph.adjacency()
        }
        Some(node) => {
            let [child, a, b] = [node, parents.of(node)[0], parents.of(node)[1]]
                .map(|node| shorten(graph.name(node), 40));
            bail!("this is not a tree: `{child}` has the two parents `{a}` and `{b}`"; "{CURE}")
        }
    };
    for &(from, to) in graph.edges() {
        if from != to && upwards.of(from) == [to] && upwards.of(to) == [from] {
            bail!("this is not a tree: it has the cycle {}", graph.written(&[from, to, from]);
                "{CURE}");
        }
    }
    Ok(nodes.filter(|&node| upwards.of(node).is_empty()).collect())
}

impl Tiers for Forest {
    fn node_count(&self) -> usize {
        self.levels.len()
    }

    fn last_stage(&self) -> usize {
        self.height.saturating_sub(1).min(MOST_STAGES)
    }

    fn crossings(&self, _: usize) -> usize {
        0
    }

    /// The levels start as plain rows, and take their places from the leaves up.
    fn place(&self, stage: usize, widths: &[f64], gap: f64, watch: &Watch) -> Result<Tiered> {
        let count = self.levels.len();
        let width = |node: usize| match node.cmp(&count) {
            Ordering::Less => widths[node],
            Ordering::Equal => 0.0,
            Ordering::Greater => widths[self.siblings[node - count - 1]],
        };
        let places = tidy::arrange(count, &|node| &self.children[node], &width, gap).places;
        watch.check()?;
        // Packing from the right too, and taking the mean, centres a small subtree between two
        // large ones.
        let mirrored: Vec<Vec<usize>> =
            self.children.iter().map(|own| own.iter().rev().copied().collect()).collect();
        let mut across = vec![0.0; self.children.len()];
        for (node, x) in tidy::arrange(count, &|node| &mirrored[node], &width, gap).places {
            across[node] = -x;
        }
        across.truncate(count);
        let mut rows =
            vec![Vec::new(); self.height - self.height * stage / self.last_stage().max(1)];
        for (node, x) in places.into_iter().filter(|&(node, _)| node < count) {
            across[node] = (across[node] + x) / 2.0;
            if let Some(row) = rows.get_mut(self.levels[node] as usize) {
                row.push(node as Node);
            }
        }
        for row in &rows {
            pack_row(row, |a, b| (widths[a] + widths[b]) / 2.0 + gap, &mut across);
        }
        Ok(Tiered { levels: self.levels.clone(), across, bends: vec![Vec::new(); self.edge_count] })
    }
}
